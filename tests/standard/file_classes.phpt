--TEST--
SPL's file classes walk directories and read lines and records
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

mkdir("tree/inner", recursive: true);
file_put_contents("tree/inner/table.csv", "a,\"b\nc\"\n\n1,2\n");
file_put_contents("tree/top.txt", "one\r\ntwo\n\nthree");

function walk(Traversable $entries, Closure $describe) {
    $found = [];
    foreach ($entries as $key => $entry) $found[] = json_encode($describe($entry, $key), JSON_UNESCAPED_SLASHES);
    sort($found);
    echo implode(" ", $found), "\n";
}
walk(new DirectoryIterator("tree/"), fn($entry) => [$entry->getPathname(), $entry->isDot(), $entry->getExtension()]);
walk(new GlobIterator("tree/*/*.csv"), fn($entry, $key) => [$key, $entry->getPath(), $entry->getSize()]);
foreach ([0, FilesystemIterator::UNIX_PATHS] as $flags) {
    $all = new RecursiveIteratorIterator(new RecursiveDirectoryIterator("tree", $flags | FilesystemIterator::SKIP_DOTS));
    echo "$flags ";
    walk($all, fn($entry) => [$all->getSubPathname(), $entry->getFilename(), $entry->getType()]);
}
attempt(fn() => new FilesystemIterator("nowhere"));
attempt(fn() => (new DirectoryIterator("tree"))->seek(9));

$info = new SplFileInfo("tree/inner/");
print_r($info);
show($info->isDir(), (string) $info->getPathInfo(), $info->getBasename("er"));
attempt(fn() => (new SplFileInfo("nowhere"))->getMTime());
attempt(fn() => $info->openFile());
attempt(fn() => $info->setInfoClass("stdClass"));

$text = new SplFileObject("tree/top.txt");
show(iterator_to_array($text));
$text->setFlags(SplFileObject::DROP_NEW_LINE | SplFileObject::READ_AHEAD | SplFileObject::SKIP_EMPTY);
show(iterator_to_array($text));
$text->seek(1);
show($text->key(), $text->current(), $text->fgets(), $text->fread(9), $text->eof());
attempt(fn() => $text->fgets());
attempt(fn() => clone $text);
$table = new SplFileObject("tree/inner/table.csv");
$table->setFlags(SplFileObject::READ_CSV);
show(iterator_to_array($table));
$scratch = new SplTempFileObject();
$scratch->setCsvControl(";", escape: "");
show($scratch->fputcsv(["a;b", 2]), $scratch->fseek(0), $scratch->fgetcsv(), $scratch->getCsvControl());
--EXPECT--
["tree/.",true,""] ["tree/..",true,""] ["tree/inner",false,""] ["tree/top.txt",false,"txt"]
["tree/inner/table.csv","tree/inner",13]
0 ["inner/table.csv","table.csv","file"] ["top.txt","top.txt","file"]
8192 ["inner/table.csv","table.csv","file"] ["top.txt","top.txt","file"]
UnexpectedValueException: FilesystemIterator::__construct(nowhere): Failed to open directory: No such file or directory
OutOfBoundsException: Seek position 9 is out of range
SplFileInfo Object
(
    [pathName:SplFileInfo:private] => tree/inner
    [fileName:SplFileInfo:private] => inner
)
[true,"tree","inn"]
RuntimeException: SplFileInfo::getMTime(): stat failed for nowhere
LogicException: Cannot use SplFileObject with directories
TypeError: SplFileInfo::setInfoClass(): Argument #1 ($class) must be a class name derived from SplFileInfo, stdClass given
[["one\r\n","two\n","\n","three"]]
[["one","two","three"]]
[1,"two","","three",true]
RuntimeException: Cannot read from file tree/top.txt
Error: Trying to clone an uncloneable object of class SplFileObject
[[["a","b\nc"],[null],["1","2"],[null]]]
[8,0,["a;b","2"],[";","\"",""]]
--ON_WINDOWS--
-["tree/.",true,""] ["tree/..",true,""] ["tree/inner",false,""] ["tree/top.txt",false,"txt"]
+["tree\\.",true,""] ["tree\\..",true,""] ["tree\\inner",false,""] ["tree\\top.txt",false,"txt"]
-["tree/inner/table.csv","tree/inner",13]
+["tree/inner\\table.csv","tree/inner",13]
-0 ["inner/table.csv","table.csv","file"] ["top.txt","top.txt","file"]
+0 ["inner\\table.csv","table.csv","file"] ["top.txt","top.txt","file"]
