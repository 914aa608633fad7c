--TEST--
ZipArchive and zip://
--FILE--
<?php
require __DIR__ . '/archives.inc';
file_put_contents('source.txt', 'from a file');
$zip = new ZipArchive;
show(fn () => [$zip->open('none.zip'), $zip->open('a.zip', ZipArchive::CREATE)]);
$zip->addFromString('../../up.txt', str_repeat('up', 1000));
$zip->addFromString('secret', 'hidden');
$zip->addEmptyDir('empty');
show(fn () => [$zip->addFile('source.txt', 'part', 5, 3), $zip->addGlob('*.txt', 0, ['add_path' => 'all/']), $zip->lastId]);
show(fn () => [$zip->addFile('none'), $zip->addEmptyDir('empty'), $zip->getStatusString()]);
$zip->setEncryptionName('secret', ZipArchive::EM_AES_256, 'word');
$zip->setCompressionIndex(0, ZipArchive::CM_BZIP2);
$zip->setMtimeName('part', 1000000000);
$zip->setCommentName('part', 'three bytes');
$zip->setArchiveComment('whole');
$zip->registerProgressCallback(1.0, function ($part) use (&$reached) { $reached = $part; });
show(fn () => $zip->numFiles = 1);
show(fn () => [$zip->close(), $reached]);
show(fn () => $zip->close());

$zip->open('a.zip');
show(fn () => [$zip, $zip->statName('part'), $zip->getCommentName('part'), $zip->statIndex(0)['comp_method']]);
show(fn () => [$zip->getFromName('secret'), $zip->status, $zip->setPassword('word'), $zip->getFromName('secret')]);
show(fn () => stream_get_contents($zip->getStream('all/source.txt')));
show(fn () => file_get_contents('zip://a.zip#secret', context: stream_context_create(['zip' => ['password' => 'word']])));
$zip->extractTo('deep/out');
$files = files_under('deep');
sort($files);
show(fn () => [$files, filemtime('deep/out/part')]);

$before = md5_file('a.zip');
$zip->deleteName('part');
$zip->registerCancelCallback(fn () => 1);
show(fn () => [$zip->close(), md5_file('a.zip') === $before]);

$listing = @zip_open('a.zip');
$entry = @zip_read($listing);
show(fn () => @[zip_entry_name($entry), zip_entry_filesize($entry), zip_entry_read($entry, 4)]);
--EXPECT--
[9,true]
[true,["source.txt"],4]
warning: ZipArchive::addFile(): No such file or directory
[false,false,"File already exists"]
Error: Cannot write read-only property ZipArchive::$numFiles
[true,null]
ValueError: Invalid or uninitialized Zip object
[{"lastId":-1,"status":0,"statusSys":0,"numFiles":5,"filename":"/a.zip","comment":"whole"},{"name":"part","index":3,"crc":2265028810,"size":3,"mtime":1000000000,"comp_size":3,"comp_method":0,"encryption_method":0},"three bytes",12]
[false,26,true,"hidden"]
"from a file"
"hidden"
[["deep/out/all/source.txt","deep/out/part","deep/out/secret","deep/out/up.txt"],1000000000]
warning: ZipArchive::close(): Operation cancelled
[false,true]
["../../up.txt",2000,"upup"]
