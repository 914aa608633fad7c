<?php
// Archives in the forms phar, tar and zip. One that opens is read, extracted and saved again.

// Takes what is extracted, and keeps none of it.
class Target
{
    public $context;

    private static function check(string $path): bool
    {
        assert(str_starts_with($path, 'target://root') && !str_contains("$path/", '/../'), $path);
        return true;
    }

    public function stream_open(string $path): bool { return self::check($path); }
    public function stream_write(string $bytes): int { return strlen($bytes); }
    public function mkdir(string $path): bool { return self::check($path); }
    public function url_stat(): false { return false; }
}

function with_tar_checksums(string $bytes): string
{
    for ($at = 0; $at + 512 <= strlen($bytes); $at += 512) {
        if (substr($bytes, $at + 257, 2) === 'us') {
            $header = substr_replace(substr($bytes, $at, 512), '        ', 148, 8);
            $bytes = substr_replace($bytes, sprintf("%07o\0", array_sum(unpack('C*', $header))), $at + 148, 8);
        }
    }
    return $bytes;
}

function attempt(Closure $action): void
{
    try {
        $action();
    } catch (Exception | ValueError) {
    }
}

function use_archive(Phar|PharData $archive): void
{
    attempt(fn() => [$archive->getSignature(), $archive->getAlias(), $archive->getVersion(), $archive->getStub()]);
    attempt(fn() => $archive->getMetadata(['allowed_classes' => false]));
    attempt(function () use ($archive) {
        foreach (new RecursiveIteratorIterator($archive) as $url => $member) {
            attempt(fn() => [stat($url), file_get_contents($url), $member->getMetadata(['allowed_classes' => false])]);
        }
    });
    attempt(fn() => $archive->extractTo('target://root'));
    attempt(fn() => $archive->addFromString('new', 'text'));
}

function fuzz(string $input): void
{
    static $count = 0;
    // An archive that has been opened is known by its path from then on.
    $path = sys_get_temp_dir() . '/' . $count++ . '.phar';
    file_put_contents($path, with_tar_checksums($input));
    attempt(fn() => use_archive(new Phar($path)));
    attempt(fn() => Phar::unlinkArchive($path));
    @unlink($path);
}

function write_seeds(string $corpus): void
{
    foreach (['phar', 'phar.tar', 'phar.zip'] as $ending) {
        $archive = new Phar($path = sys_get_temp_dir() . "/seed.$ending");
        $archive->setStub('<?php __HALT_COMPILER();');
        $archive['a/b'] = 'contents';
        copy($path, "$corpus/seed-small.$ending");
        $archive->setAlias("alias-$ending");
        $archive->setMetadata([1]);
        $archive['a/b']->setMetadata('about');
        $archive->addEmptyDir('folder');
        foreach ($ending === 'phar.tar' ? [] : ['gz' => Phar::GZ, 'bz2' => Phar::BZ2] as $name => $compression) {
            $archive[$name] = str_repeat($name, 20);
            $archive[$name]->compress($compression);
        }
        $bytes = file_get_contents($path);
        // Nothing that is signed can be changed and still be opened.
        $unsigned = $ending === 'phar'
            ? substr_replace($bytes, "\0", strpos($bytes, "\n") + 13, 1)
            : str_replace('signature.bin', 'signature.bak', $bytes);
        foreach ([$bytes, $unsigned, gzencode($unsigned), bzcompress($unsigned)] as $number => $variant) {
            file_put_contents("$corpus/seed-$number.$ending", $variant);
        }
    }
    $header = fn($name, $type, $link = '', $size = 0)
        => pack('a124a32a1a100a255', $name, decoct($size), $type, $link, 'ustar');
    file_put_contents("$corpus/seed-links.tar", $header('././@LongLink', 'L', size: 6) . pack('a512', '../a/b')
        . $header('a', '0') . $header('c/soft', '2', '../hard') . $header('hard', '1', '../a/b'));
}

stream_wrapper_register('target', Target::class);
if (is_dir(end($argv))) {
    write_seeds(end($argv));
}
