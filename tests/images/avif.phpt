--TEST--
AVIF is written and read, with transparency
--FILE--
<?php
$image = imagecreatetruecolor(32, 16);
imagealphablending($image, false);
imagefilledrectangle($image, 0, 0, 15, 15, imagecolorallocatealpha($image, 200, 40, 90, 0));
imagefilledrectangle($image, 16, 0, 31, 15, imagecolorallocatealpha($image, 10, 220, 30, 64));
$file = tempnam(sys_get_temp_dir(), 'avif');
var_dump(imageavif($image, $file, 100, 10), gd_info()['AVIF Support'], (bool) (imagetypes() & IMG_AVIF));
foreach ([imagecreatefromavif($file), imagecreatefromstring(file_get_contents($file))] as $copy) {
    echo imagesx($copy), 'x', imagesy($copy);
    foreach ([4, 28] as $x) echo ' ', implode(',', array_map(fn ($level) => round($level / 10), imagecolorsforindex($copy, imagecolorat($copy, $x, 8))));
    echo "\n";
}
file_put_contents($file, substr(file_get_contents($file), 0, -20));
var_dump(@imagecreatefromavif($file));
unlink($file);
--EXPECT--
bool(true)
bool(true)
bool(true)
32x16 20,4,9,0 1,22,3,6
32x16 20,4,9,0 1,22,3,6
bool(false)
