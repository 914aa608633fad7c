<?php

declare(strict_types=1);

namespace Wordstat;

final class Command
{
    /** @param list<string> $paths */
    public static function run(array $paths): int
    {
        $tally = new Tally(file(__DIR__ . '/../data/stop-words.txt', FILE_IGNORE_NEW_LINES));
        foreach ($paths ?: ['php://stdin'] as $path) {
            $text = @file_get_contents($path);
            if ($text === false) {
                fwrite(STDERR, "wordstat: cannot read $path\n");
                return 1;
            }
            $tally->add($text);
        }
        foreach ($tally->commonest(10) as $word => $count) {
            printf("%6d %s\n", $count, $word);
        }
        return 0;
    }
}
