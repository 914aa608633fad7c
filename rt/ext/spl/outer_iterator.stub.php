<?php

#[Handlers, NotCloneable, Tentative]
class IteratorIterator implements OuterIterator
{
    public function __construct(Traversable $iterator, ?string $class = null) {}
    public function getInnerIterator(): ?Iterator {}
    public function rewind(): void {}
    public function valid(): bool {}
    public function key(): mixed {}
    public function current(): mixed {}
    public function next(): void {}
}

#[Tentative]
class LimitIterator extends IteratorIterator
{
    public function __construct(Iterator $iterator, int $offset = 0, int $limit = -1) {}
    public function rewind(): void {}
    public function valid(): bool {}
    public function next(): void {}
    public function seek(int $offset): int {}
    public function getPosition(): int {}
}

#[Tentative]
class NoRewindIterator extends IteratorIterator
{
    public function __construct(Iterator $iterator) {}
    public function rewind(): void {}
    public function valid(): bool {}
    public function key(): mixed {}
    public function current(): mixed {}
    public function next(): void {}
}

#[Tentative]
class InfiniteIterator extends IteratorIterator
{
    #[Alias('NoRewindIterator::__construct')]
    public function __construct(Iterator $iterator) {}
    public function next(): void {}
}

#[Tentative]
class AppendIterator extends IteratorIterator
{
    public function __construct() {}
    public function append(Iterator $iterator): void {}
    public function rewind(): void {}
    #[Alias('IteratorIterator::valid')]
    public function valid(): bool {}
    public function current(): mixed {}
    public function next(): void {}
    public function getIteratorIndex(): ?int {}
    public function getArrayIterator(): ArrayIterator {}
}
