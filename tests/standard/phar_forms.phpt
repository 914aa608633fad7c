--TEST--
Phar writes each form, and reads it back
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/archives.inc';
class Noisy { function __wakeup() { echo "woken\n"; } }
$key = openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']);
openssl_pkey_export($key, $private);
foreach (['phar', 'phar.tar', 'phar.zip'] as $ending) {
    $phar = new Phar("a.$ending");
    $phar['src/main.php'] = '<?php Phar::interceptFileFuncs(); return [Phar::running(), include "part.php", is_file("./part.php")];';
    $phar['src/part.php'] = '<?php return __FILE__;';
    $phar['big.txt'] = str_repeat('0123456789', 10000);
    $phar['big.txt']->setMetadata(new Noisy);
    $phar->setMetadata(['version' => 1]);
    $phar->setStub('<?php return "stub"; __HALT_COMPILER();');
    show(fn () => $phar->compressFiles(Phar::BZ2));
    $phar->setSignatureAlgorithm(Phar::OPENSSL_SHA256, $private);
    copy("a.$ending", "b.$ending");
    file_put_contents("b.$ending.pubkey", openssl_pkey_get_details($key)['key']);
    $copy = new Phar("b.$ending");
    show(fn () => [count($copy), $copy->getMetadata(), $copy->getSignature()['hash_type'], include "b.$ending"]);
    show(fn () => [md5($copy['big.txt']->getContent()), $copy['big.txt']->getCompressedSize()]);
    show(fn () => get_class($copy['big.txt']->getMetadata(['allowed_classes' => false])));
    show(fn () => include "phar://$folder/b.$ending/src/main.php");
    $url = "phar://$folder/a.$ending";
    show(fn () => [rename("$url/src", "$url/lib"), mkdir("$url/empty"), unlink("$url/big.txt"), scandir($url)]);
    show(fn () => [rmdir("$url/lib"), fopen("$url/none", 'r'), file_put_contents("$url/new", 'text'), filesize("$url/new")]);
    Phar::mount("$url/outside.inc", __DIR__ . '/archives.inc');
    show(fn () => md5_file("$url/outside.inc") === md5_file(__DIR__ . '/archives.inc'));
}
$copy->convertToData(Phar::TAR, Phar::GZ)->extractTo('out');
show(fn () => count(files_under('out')));
show(fn () => (new PharData('again.zip'))->buildFromDirectory('out', '/main/'));
--EXPECT--
null
[3,{"version":1},"OpenSSL_SHA256","stub"]
["13572e9e296cff52b79c52148313c3a5",69]
"__PHP_Incomplete_Class"
["phar:///b.phar","phar:///b.phar/src/part.php",true]
[true,true,true,["empty","lib"]]
warning: rmdir(): phar error: Directory not empty
warning: fopen(phar:///a.phar/none): Failed to open stream: phar error: "none" is not a file in phar "/a.phar"
[false,false,4,4]
true
BadMethodCallException: Cannot compress with Gzip compression, tar archives cannot compress individual files, use compress() to compress the whole archive
[6,{"version":1},"OpenSSL_SHA256","stub"]
["13572e9e296cff52b79c52148313c3a5",100000]
"__PHP_Incomplete_Class"
["phar:///b.phar.tar","phar:///b.phar.tar/src/part.php",true]
[true,true,true,["empty","lib"]]
warning: rmdir(): phar error: Directory not empty
warning: fopen(phar:///a.phar.tar/none): Failed to open stream: phar error: "none" is not a file in phar "/a.phar.tar"
[false,false,4,4]
true
null
[4,{"version":1},"OpenSSL_SHA256","stub"]
["13572e9e296cff52b79c52148313c3a5",69]
"__PHP_Incomplete_Class"
["phar:///b.phar.zip","phar:///b.phar.zip/src/part.php",true]
[true,true,true,["empty","lib"]]
warning: rmdir(): phar error: Directory not empty
warning: fopen(phar:///a.phar.zip/none): Failed to open stream: phar error: "none" is not a file in phar "/a.phar.zip"
[false,false,4,4]
true
3
{"src/main.php":"/out/src/main.php"}
