<?php

#[Handlers, Tentative]
abstract class SplHeap implements Iterator, Countable
{
    public function extract(): mixed {}
    public function insert(mixed $value): true {}
    public function top(): mixed {}
    public function count(): int {}
    public function isEmpty(): bool {}
    public function rewind(): void {}
    public function current(): mixed {}
    public function key(): int {}
    public function next(): void {}
    public function valid(): bool {}
    public function recoverFromCorruption(): true {}
    abstract protected function compare(mixed $value1, mixed $value2): int;
    public function isCorrupted(): bool {}
    public function __debugInfo(): array {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
}

#[Tentative]
class SplMinHeap extends SplHeap
{
    protected function compare(mixed $value1, mixed $value2): int {}
}

#[Tentative]
class SplMaxHeap extends SplHeap
{
    protected function compare(mixed $value1, mixed $value2): int {}
}

#[Handlers, Tentative]
class SplPriorityQueue implements Iterator, Countable
{
    public const int EXTR_BOTH = 3;
    public const int EXTR_PRIORITY = 2;
    public const int EXTR_DATA = 1;

    #[Alias('SplMaxHeap::compare')]
    public function compare(mixed $priority1, mixed $priority2): int {}
    public function insert(mixed $value, mixed $priority): true {}
    public function setExtractFlags(int $flags): int {}
    #[Alias('SplHeap::top')]
    public function top(): mixed {}
    #[Alias('SplHeap::extract')]
    public function extract(): mixed {}
    #[Alias('SplHeap::count')]
    public function count(): int {}
    #[Alias('SplHeap::isEmpty')]
    public function isEmpty(): bool {}
    #[Alias('SplHeap::rewind')]
    public function rewind(): void {}
    #[Alias('SplHeap::current')]
    public function current(): mixed {}
    #[Alias('SplHeap::key')]
    public function key(): int {}
    #[Alias('SplHeap::next')]
    public function next(): void {}
    #[Alias('SplHeap::valid')]
    public function valid(): bool {}
    #[Alias('SplHeap::recoverFromCorruption')]
    public function recoverFromCorruption(): true {}
    #[Alias('SplHeap::isCorrupted')]
    public function isCorrupted(): bool {}
    public function getExtractFlags(): int {}
    #[Alias('SplHeap::__debugInfo')]
    public function __debugInfo(): array {}
    #[Alias('SplHeap::__serialize')]
    public function __serialize(): array {}
    #[Alias('SplHeap::__unserialize')]
    public function __unserialize(array $data): void {}
}
