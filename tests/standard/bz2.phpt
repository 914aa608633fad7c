--TEST--
bzip2 as strings, files and filters
--FILE--
<?php
require __DIR__ . '/archives.inc';
$text = str_repeat("a line\n", 30000);
$packed = bzcompress($text, 1);
show(fn () => [md5($packed), bzdecompress($packed, true) === $text, bzdecompress('nonsense')]);
show(fn () => bzcompress('', 10));
file_put_contents('compress.bzip2://a.bz2', $text);
show(fn () => [md5_file('a.bz2'), count(file('compress.bzip2://a.bz2'))]);
$file = bzopen(fopen('a.bz2', 'r'), 'r');
show(fn () => [bzread($file, 9), bzerror($file), bzclose($file)]);
show(fn () => bzopen(fopen('a.bz2', 'r'), 'w'));
file_put_contents('cut.bz2', substr($packed, 0, 30));
$file = bzopen('cut.bz2', 'r');
show(fn () => [bzread($file), bzerrstr($file)]);
file_put_contents('php://filter/write=bzip2.compress/resource=b.bz2', 'one');
file_put_contents('b.bz2', bzcompress('two'), FILE_APPEND);
foreach ([false, true] as $concatenated) {
    $file = fopen('b.bz2', 'r');
    stream_filter_append($file, 'bzip2.decompress', params: compact('concatenated'));
    show(fn () => stream_get_contents($file));
}
--EXPECT--
["e2f283c5d17608acfebb575ead8b3309",true,-5]
ValueError: bzcompress(): Argument #2 ($block_size) must be between 1 and 9
["81b408d1f147ac111d0fa438b131976e",30000]
["a line\na ",{"errno":0,"errstr":"OK"},true]
warning: bzopen(): cannot write to a stream opened in read only mode
false
[false,"UNEXPECTED_EOF"]
"one"
"onetwo"
