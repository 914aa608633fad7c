--TEST--
Wrappers and filters, built in and written in PHP, see the calls that PHP makes
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}

class Noting {
    public $context;
    private int $reads = 0;
    function __call($method, $arguments) {
        show($method, ...($method === "stream_open" ? [$arguments[1], $this->context ? stream_context_get_options($this->context) : null] : $arguments));
        return match ($method) {
            "stream_read" => ["<?php return", " 42;", ""][$this->reads++],
            "stream_eof" => $this->reads > 1,
            "stream_write" => min(2, strlen($arguments[0])),
            "stream_tell" => 7,
            "stream_stat", "url_stat" => ["mode" => 0100644, "size" => 16],
            "dir_readdir" => $this->reads++ ? false : "entry",
            default => true,
        };
    }
}
class Bare { public $context; }
stream_context_set_default(["noting" => ["key" => 1]]);
show(stream_wrapper_register("noting", "Noting"), stream_wrapper_register("noting", "Bare"), stream_wrapper_register("bare", "Bare"));
$stream = fopen("noting://a", "r+");
show(fgets($stream, 5), fwrite($stream, "abc"), fseek($stream, 3), ftell($stream), flock($stream, LOCK_UN), ftruncate($stream, 2));
fclose($stream);
$url = "noting://" . "b";
show(include $url, filesize($url), is_file($url), scandir($url));
show(rename($url, "noting://c"), rename($url, "c"), mkdir($url, 0700, true), touch($url, 5), chown($url, "me"), unlink($url));
show(fopen("bare://a", "r"), unlink("bare://a"), stream_wrapper_unregister("bare"), stream_wrapper_restore("bare"));

class Numbering extends php_user_filter {
    private string $text = "";
    function filter($in, $out, &$consumed, $closing): int {
        while ($bucket = stream_bucket_make_writeable($in)) {
            $this->text .= $bucket->data;
            $consumed += $bucket->datalen;
        }
        if (!$closing) return PSFS_FEED_ME;
        stream_bucket_append($out, stream_bucket_new($this->stream, "$this->filtername $this->params $this->text\n"));
        return PSFS_PASS_ON;
    }
}
stream_filter_register("held.*", "Numbering");
$output = fopen("php://output", "w");
stream_filter_append($output, "string.toupper");
$filter = stream_filter_prepend($output, "held.back", params: "#1");
show(fwrite($output, "one "), fwrite($output, "two"), stream_filter_append($output, "unknown"));
stream_filter_remove($filter);

function filtered(string $text, string $name, array $options = []) {
    $stream = fopen("php://memory", "w+");
    $filter = stream_filter_append($stream, $name, STREAM_FILTER_WRITE, $options);
    foreach (str_split($text, 5) as $piece) fwrite($stream, $piece);
    stream_filter_remove($filter);
    return stream_get_contents($stream, offset: 0);
}
$text = "caf\xC3\xA9 = a longer line\r\nand its end";
foreach (["base64", "quoted-printable"] as $coding) {
    $encoded = filtered($text, "convert.$coding-encode", ["line-length" => 12, "line-break-chars" => "\r\n"]);
    show($encoded, filtered($encoded, "convert.$coding-decode") === $text);
}
show(filtered("a=zz", "convert.quoted-printable-decode"), filtered("3;x\r\nabc\r\nA\r\n0123456789\r\n0\r\n\r\n", "dechunk"));
show(file_get_contents("php://filter/read=string.rot13|convert.base64-encode/resource=data:text/plain;base64,YWJj"));
show(stream_get_line(fopen("data:,one--two", "r"), 0, "--"), fopen("data:nonsense", "r"));
--EXPECT--
! stream_wrapper_register(): Protocol noting:// is already defined.
[true,false,true]
["stream_open","r+",{"noting":{"key":1}}]
["stream_read",8192]
["stream_eof"]
["stream_seek",4,0]
["stream_tell"]
["stream_write","abc"]
["stream_write","c"]
["stream_seek",3,0]
["stream_tell"]
["stream_lock",3]
["stream_truncate",2]
["<?ph",3,0,7,true,true]
["stream_flush"]
["stream_close"]
["stream_open","rb",null]
["stream_set_option",2,0,8192]
["stream_stat"]
["stream_read",8192]
["stream_eof"]
["stream_read",8192]
["stream_eof"]
["stream_close"]
["url_stat","noting://b",4]
["dir_opendir","noting://b",0]
["dir_readdir"]
["dir_readdir"]
["dir_closedir"]
[42,16,true,["entry"]]
["rename","noting://b","noting://c"]
! rename(): Cannot rename a file across wrapper types
["mkdir","noting://b",448,9]
["stream_metadata","noting://b",1,[5,5]]
["stream_metadata","noting://b",2,"me"]
["unlink","noting://b"]
[true,false,true,true,true,true]
! fopen(bare://a): Failed to open stream: "Bare::stream_open" is not implemented
! unlink(): Bare::unlink is not implemented!
! stream_wrapper_restore(): bare:// never existed, nothing to restore
[false,false,true,false]
! stream_filter_append(): Unable to locate filter "unknown"
[4,3,false]
HELD.BACK #1 ONE TWO
["Y2Fmw6kgPSBh\r\nIGxvbmdlciBs\r\naW5lDQphbmQg\r\naXRzIGVuZA==",true]
["caf=C3=A9 =\r\n=3D a=20lon=\r\nger line\r\nand its end",true]
! fwrite(): Stream filter (convert.quoted-printable-decode): invalid byte sequence
["","abc0123456789"]
["bm9w"]
! fopen(data:nonsense): Failed to open stream: rfc2397: no comma in URL
["one",false]
