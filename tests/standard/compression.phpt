--TEST--
zlib compresses strings, streams and files, and refuses damaged data
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$home = tempnam(__DIR__, "tusk");
unlink($home);
mkdir($home);
chdir($home);

$text = str_repeat("a line of text\n", 5000);
show(gzinflate(gzdeflate($text)) === $text, gzuncompress(gzcompress($text, 1)) === $text, gzdecode(gzencode($text, 0)) === $text);
foreach ([ZLIB_ENCODING_RAW, ZLIB_ENCODING_DEFLATE, ZLIB_ENCODING_GZIP] as $encoding) show(zlib_decode(zlib_encode("abc", $encoding)));
show(bin2hex(gzcompress("abc")), gzuncompress(gzcompress($text), 100), gzinflate(substr(gzdeflate($text), 0, -5)), gzdecode("x"));
attempt(fn() => gzdeflate("", 10));

$options = ["dictionary" => ["line", "text"]];
$deflating = deflate_init(ZLIB_ENCODING_DEFLATE, $options);
$packed = deflate_add($deflating, "a line ") . deflate_add($deflating, "of text", ZLIB_FINISH);
$inflating = inflate_init(ZLIB_ENCODING_DEFLATE, $options);
show(implode(array_map(fn($byte) => inflate_add($inflating, $byte), str_split($packed))), inflate_get_status($inflating));
show(inflate_get_read_len($inflating) === strlen($packed), inflate_add(inflate_init(ZLIB_ENCODING_DEFLATE), $packed));
attempt(fn() => deflate_init(ZLIB_ENCODING_RAW, ["window" => 3]));
attempt(fn() => new InflateContext());

show(file_put_contents("compress.zlib://text.gz", $text), gzdecode(file_get_contents("text.gz")) === $text, count(gzfile("text.gz")));
$file = gzopen("text.gz", "r");
show(gzseek($file, 17), gzgets($file), gztell($file), gzeof($file), gzclose($file), gzopen("text.gz", "r+"));
file_put_contents("php://filter/write=zlib.deflate/resource=raw", $text);
show(gzinflate(file_get_contents("raw")) === $text, file_get_contents("php://filter/read=zlib.inflate/resource=raw") === $text);
show(file_get_contents("php://filter/read=zlib.inflate/resource=text.gz"));
--EXPECT--
[true,true,true]
["abc"]
["abc"]
["abc"]
! gzuncompress(): insufficient memory
! gzinflate(): data error
! gzdecode(): data error
["789c4b4c4a0600024d0127",false,false,false]
ValueError: gzdeflate(): Argument #2 ($level) must be between -1 and 9
["a line of text",1]
! inflate_add(): Inflating this data requires a preset dictionary, please specify it in the options array of inflate_init()
[false,false]
ValueError: deflate_init(): "window" option must be between 8 and 15
Error: Cannot directly construct InflateContext, use inflate_init() instead
[75000,true,5000]
! gzopen(): Cannot open a zlib stream for reading and writing at the same time!
[0,"line of text\n",30,false,true,false]
[true,true]
! file_get_contents(): zlib: data error
[""]
