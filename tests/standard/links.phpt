--TEST--
Symbolic links are made, followed, listed and left dangling
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES), "\n"; }
$home = tempnam(__DIR__, "tusk");
unlink($home);
mkdir($home);
chdir($home);

mkdir("x/y", recursive: true);
touch("x/y/d.md");
show(symlink("x/y/d.md", "link"), readlink("link"), filetype("link"), realpath("x/y/../../link") === realpath("x/y/d.md"));
show(touch("x/y/d.md", 1000, 2000), filemtime("link"), fileatime("link"), chmod("link", 0640), decoct(fileperms("link")));

symlink("y", "x/link");
show(array_keys(iterator_to_array(new GlobIterator("x/*/*.md"))));
foreach ([0, FilesystemIterator::FOLLOW_SYMLINKS] as $flags) {
    $all = new RecursiveIteratorIterator(new RecursiveDirectoryIterator("x", $flags | FilesystemIterator::SKIP_DOTS));
    $found = [];
    foreach ($all as $entry) $found[$all->getSubPathname()] = $entry->getType();
    ksort($found);
    show($found);
}
$info = new SplFileInfo("x/link/");
show($info->getLinkTarget(), $info->isDir());
show(unlink("x/y/d.md"), is_link("link"), file_exists("link"), filesize("link"));
--EXPECT--
[true,"x/y/d.md","link",true]
[true,1000,2000,true,"100640"]
[["x/link/d.md","x/y/d.md"]]
[{"link":"link","y/d.md":"file"}]
[{"link/d.md":"file","y/d.md":"file"}]
["y",true]
! filesize(): stat failed for link
[true,true,false,false]
