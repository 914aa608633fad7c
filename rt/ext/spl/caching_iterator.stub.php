<?php

class CachingIterator extends IteratorIterator implements ArrayAccess, Countable
{
    public const int CALL_TOSTRING = 1;
    public const int CATCH_GET_CHILD = 16;
    public const int TOSTRING_USE_KEY = 2;
    public const int TOSTRING_USE_CURRENT = 4;
    public const int TOSTRING_USE_INNER = 8;
    public const int FULL_CACHE = 256;

    public function __construct(Iterator $iterator, int $flags = CachingIterator::CALL_TOSTRING) {}
    #[Tentative] public function rewind(): void {}
    #[Tentative] public function valid(): bool {}
    #[Tentative] public function next(): void {}
    #[Tentative] public function hasNext(): bool {}
    public function __toString(): string {}
    #[Tentative] public function getFlags(): int {}
    #[Tentative] public function setFlags(int $flags): void {}
    #[Tentative] public function offsetGet($key): mixed {}
    #[Tentative] public function offsetSet($key, mixed $value): void {}
    #[Tentative] public function offsetUnset($key): void {}
    #[Tentative] public function offsetExists($key): bool {}
    #[Tentative] public function getCache(): array {}
    #[Tentative] public function count(): int {}
}

#[Tentative]
class RecursiveCachingIterator extends CachingIterator implements RecursiveIterator
{
    public function __construct(#[Unchecked] Iterator $iterator, int $flags = RecursiveCachingIterator::CALL_TOSTRING) {}
    public function hasChildren(): bool {}
    public function getChildren(): ?RecursiveCachingIterator {}
}
