<?php

declare(strict_types=1);

namespace Wordstat;

final class Tally
{
    /** @var array<string, int> */
    private array $counts = [];

    /** @param list<string> $ignored */
    public function __construct(private readonly array $ignored)
    {
    }

    public function add(string $text): void
    {
        foreach (str_word_count(strtolower($text), 1) as $word) {
            $this->counts[$word] = ($this->counts[$word] ?? 0) + 1;
        }
    }

    /** @return array<string, int> */
    public function commonest(int $limit): array
    {
        $counts = array_diff_key($this->counts, array_flip($this->ignored));
        arsort($counts);
        return array_slice($counts, 0, $limit);
    }
}
