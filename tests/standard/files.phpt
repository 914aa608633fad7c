--TEST--
Files and directories are read, written, listed and examined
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

show(file_put_contents("a b.txt", ["one\r\n", "\n", "two"]), file_put_contents("a b.txt", "!", FILE_APPEND | LOCK_EX));
show(file("a b.txt"), file("a b.txt", FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES), md5_file("a b.txt"));
show(file_get_contents("a b.txt", offset: -4, length: 3), file_get_contents("missing"));
$file = fopen("a b.txt", "r+");
show(fgets($file), ftell($file), fwrite($file, "#"), fgetc($file), fread($file, 99), feof($file));
show(fseek($file, -1), fseek($file, -2, SEEK_END), ftruncate($file, 7), fstat($file)["size"], flock($file, LOCK_EX));
show(flock(fopen("a b.txt", "r"), LOCK_SH | LOCK_NB, $blocked), $blocked, stream_get_meta_data($file));
fclose($file);
attempt(fn() => fread($file, 1));
attempt(fn() => fopen("a\0b", "r"));
show(fopen("a b.txt", "x"), fwrite(fopen("a b.txt", "r"), "x"));

$table = fopen("php://temp/maxmemory:8", "w+");
fputcsv($table, ["a,b", 'say "hi"', "two\nlines", 3], escape: "");
fprintf($table, "%d apples\n", 12);
rewind($table);
show(fgetcsv($table, escape: ""), fscanf($table, "%d %s"), fgets($table));

show(mkdir("x/y/z", recursive: true), mkdir("x"), rmdir("x"), copy("a b.txt", "x/c.txt"), rename("x/c.txt", "x/d.md"));
show(filetype("x/d.md"), realpath("x/y/../d.md") === realpath("x/d.md"));
show(scandir("x"), scandir("x", SCANDIR_SORT_DESCENDING), glob("{x,.}/*.{md,txt}", GLOB_BRACE), glob("x/*", GLOB_ONLYDIR));
show(touch("x/d.md", 1000, 2000), filemtime("x/d.md"), chmod("x/d.md", 0640), decoct(fileperms("x/d.md")));
show(unlink("x/d.md"), file_exists("x/d.md"), filesize("x/d.md"), is_dir("x/y"), is_file("x\0"));
$listing = dir("x/y");
for ($names = []; ($name = $listing->read()) !== false;) $names[] = $name;
sort($names);
$listing->close();
show($names);
attempt(fn() => $listing->read());

foreach (["/a/b.tar.gz", "a//", "/", "", ".rc"] as $path) show(basename($path), dirname($path), pathinfo($path));
show(dirname("/a/b/c", 2), basename("a.php", ".php"), fnmatch("*.tx?", "a.txt"));

$source = "made" . ".php";
file_put_contents("x/$source", '<?php return basename(__FILE__);');
set_include_path("x/y" . PATH_SEPARATOR . "x");
show(include $source, include_once $source, include "data:,remote");

ini_set("open_basedir", "x");
set_error_handler(function ($level, $message) { echo strtok($message, "."), "\n"; });
show(file_exists("x/$source"), file_exists("x/../a b.txt"), chdir("x/y"), is_file("../$source"), ini_set("open_basedir", "/"));
--EXPECT--
[9,1]
[["one\r\n","\n","two!"],["one","two!"],"2ae49cc4ae0b09d6a16b0170c25f25d2"]
! file_get_contents(missing): Failed to open stream: No such file or directory
["two",false]
["one\r\n",5,1,"t","wo!",true]
[-1,0,true,7,true]
[false,1,{"timed_out":false,"blocked":true,"eof":false,"wrapper_type":"plainfile","stream_type":"STDIO","mode":"r+","unread_bytes":0,"seekable":true,"uri":"a b.txt"}]
TypeError: fread(): Argument #1 ($stream) must be an open stream resource
ValueError: fopen(): Argument #1 ($filename) must not contain any null bytes
! fopen(a b.txt): Failed to open stream: File exists
! fwrite(): Write of 1 bytes failed with errno=9 Bad file descriptor
[false,false]
[["a,b","say \"hi\"","two\nlines","3"],[12,"apples"],false]
! mkdir(): File exists
! rmdir(x): Directory not empty
[true,false,false,true,true]
["file",true]
[[".","..","d.md","y"],["y","d.md","..","."],["x/d.md","./a b.txt"],["x/y"]]
[true,1000,true,"100640"]
! filesize(): stat failed for x/d.md
[true,false,false,true,false]
[[".","..","z"]]
TypeError: Directory::read(): cannot use Directory resource after it has been closed
["b.tar.gz","/a",{"dirname":"/a","basename":"b.tar.gz","extension":"gz","filename":"b.tar"}]
["a",".",{"dirname":".","basename":"a","filename":"a"}]
["","/",{"dirname":"/","basename":"","filename":""}]
["","",{"basename":"","filename":""}]
[".rc",".",{"dirname":".","basename":".rc","extension":"rc","filename":""}]
["/a","a",true]
! include(): data:// wrapper is disabled in the server configuration by allow_url_include=0
! include(data:,remote): Failed to open stream: no suitable wrapper could be found
! include(): Failed opening 'data:,remote' for inclusion (include_path='x/y:x')
["made.php",true,false]
file_exists(): open_basedir restriction in effect
[true,false,true,true,false]
--ON_WINDOWS--
-[true,1000,true,"100640"]
+[true,1000,true,"100666"]
-["","/",{"dirname":"/","basename":"","filename":""}]
+["","\\",{"dirname":"\\","basename":"","filename":""}]
-! include(): Failed opening 'data:,remote' for inclusion (include_path='x/y:x')
+! include(): Failed opening 'data:,remote' for inclusion (include_path='x/y;x')
