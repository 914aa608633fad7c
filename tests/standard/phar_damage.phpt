--TEST--
A damaged or hostile archive does no harm
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/archives.inc';
function tar_entry(string $name, string $contents, string $type = '0', string $link = ''): string {
    $header = pack('a100a24a12a12A8aa100a255', $name, '0000644', decoct(strlen($contents)), '0', '', $type, $link, 'ustar');
    $header = substr_replace($header, sprintf("%07o\0", array_sum(unpack('C*', $header))), 148, 8);
    return $header . str_pad($contents, (strlen($contents) + 511) & ~511, "\0");
}
file_put_contents('hostile.tar', tar_entry('../../up.txt', 'a') . tar_entry('/root.txt', 'b') . str_repeat("\0", 1024));
(new PharData('hostile.tar'))->extractTo('deep/out');
$files = files_under('deep');
sort($files);
show(fn () => $files);

file_put_contents('link.tar', tar_entry('link', '', '1', 'nowhere') . str_repeat("\0", 1024));
show(fn () => new PharData('link.tar'));

// A failed change leaves the file as it was.
$tar = new PharData('kept.tar');
$tar['a'] = 'one';
$before = md5_file('kept.tar');
show(fn () => $tar[str_repeat('n', 300)] = 'two');
show(fn () => md5_file('kept.tar') === $before);

// Whichever byte is wrong or is the last, reading either throws or gives what was stored.
foreach (['phar', 'phar.zip'] as $ending) {
    $phar = new Phar("whole.$ending");
    $phar->setStub('<?php __HALT_COMPILER();');
    $phar['a'] = 'contents';
    $phar->compressFiles(Phar::GZ);
    $bytes = file_get_contents("whole.$ending");
    $wrong = 0;
    for ($i = 1; $i < strlen($bytes); $i += 2) {
        foreach ([substr($bytes, 0, $i), substr_replace($bytes, ~$bytes[$i], $i, 1)] as $kind => $damaged) {
            file_put_contents($path = "$i-$kind.$ending", $damaged);
            try {
                $wrong += (new Phar($path))['a']->getContent() !== 'contents';
            } catch (Exception) {
            }
        }
    }
    show(fn () => $wrong);
}
--EXPECT--
["deep/out/root.txt","deep/out/up.txt"]
UnexpectedValueException: phar error: "/link.tar" is a corrupted tar file - hard link to non-existent file "nowhere"
PharException: tar-based phar "/kept.tar" cannot be created, filename "nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn" is too long for tar file format
true
0
0
