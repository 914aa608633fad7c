--TEST--
Types of strings, files and streams, and a database of one's own
--FILE--
<?php
$finder = new finfo(FILEINFO_MIME_TYPE);
foreach (['', "text\n", "%PDF-1.4\n", "GIF89a\1\0\1\0\0\0\0;", gzencode('text'), '{"a": [1]}'] as $bytes) {
    echo $finder->buffer($bytes), ', ', $finder->buffer($bytes, FILEINFO_MIME_ENCODING), "\n";
}
echo $finder->file(sys_get_temp_dir()), ' ', finfo_file($finder, 'data:,%25PDF-1.4'), "\n";
$stream = fopen('php://memory', 'w+');
fwrite($stream, "<?php echo 1;\n");
echo mime_content_type($stream), ' ', ftell($stream), "\n";

$path = tempnam(sys_get_temp_dir(), 'magic');
file_put_contents($path, "0 string TUSK a tooth\n!:mime animal/tooth\n");
$own = finfo_open(FILEINFO_NONE, $path);
echo $own->buffer('TUSKS'), "\n";
finfo_set_flags($own, FILEINFO_MIME_TYPE);
echo $own->buffer('TUSKS'), ' ', $finder->buffer('TUSKS'), "\n";
unlink($path);

var_dump(@$finder->file('/no/such/file'));
foreach ([fn() => new finfo(0, '/no/such/file'), fn() => mime_content_type(''), fn() => mime_content_type(1)] as $call) {
    try { $call(); } catch (Throwable $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
application/x-empty, binary
text/plain, us-ascii
application/pdf, us-ascii
image/gif, binary
application/gzip, binary
application/json, us-ascii
directory application/pdf
text/x-php 14
a tooth
animal/tooth text/plain
bool(false)
finfo::__construct(/no/such/file): Failed to open stream: No such file or directory
mime_content_type(): Argument #1 ($filename) must not be empty
mime_content_type(): Argument #1 ($filename) must be of type resource|string, int given
