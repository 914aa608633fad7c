--TEST--
A file that is included again and again is seen to change
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), 'view');
function thrice($path) { for ($i = 0; $i < 3; $i++) echo include $path; echo "\n"; }
file_put_contents($path, '<?php return 1;');
thrice($path);
file_put_contents($path, '<?php return 2;');
thrice($path);
$stream = fopen($path, 'r+');
fseek($stream, 13);
thrice($path);
fwrite($stream, '3');
thrice($path);
file_put_contents($path, '<?php return (new class { static $n = 0; })::class;');
var_dump(count(array_unique([include $path, include $path, include $path])));
fclose($stream);
unlink($path);
var_dump(@include $path);
--EXPECT--
111
222
222
333
int(3)
bool(false)
