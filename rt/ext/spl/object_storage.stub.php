<?php

#[Handlers]
class SplObjectStorage implements Countable, SeekableIterator, Serializable, ArrayAccess
{
    #[\Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetSet() instead')]
    #[Tentative] public function attach(object $object, mixed $info = null): void {}
    #[\Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetUnset() instead')]
    #[Tentative] public function detach(object $object): void {}
    #[\Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetExists() instead')]
    #[Tentative] public function contains(object $object): bool {}
    #[Tentative] public function addAll(SplObjectStorage $storage): int {}
    #[Tentative] public function removeAll(SplObjectStorage $storage): int {}
    #[Tentative] public function removeAllExcept(SplObjectStorage $storage): int {}
    #[Tentative] public function getInfo(): mixed {}
    #[Tentative] public function setInfo(mixed $info): void {}
    #[Tentative] public function count(int $mode = COUNT_NORMAL): int {}
    #[Tentative] public function rewind(): void {}
    #[Tentative] public function valid(): bool {}
    #[Tentative] public function key(): int {}
    #[Tentative] public function current(): object {}
    #[Tentative] public function next(): void {}
    public function seek(int $offset): void {}
    #[LooksUpNames, Tentative] public function unserialize(string $data): void {}
    #[Tentative] public function serialize(): string {}
    #[Tentative] public function offsetExists($object): bool {}
    #[Tentative] public function offsetGet($object): mixed {}
    #[Tentative] public function offsetSet($object, mixed $info = null): void {}
    #[Tentative] public function offsetUnset($object): void {}
    #[Tentative] public function getHash(object $object): string {}
    #[Tentative] public function __serialize(): array {}
    #[Tentative] public function __unserialize(array $data): void {}
    #[Tentative] public function __debugInfo(): array {}
}

#[Handlers, Tentative]
class MultipleIterator implements Iterator
{
    public const int MIT_NEED_ANY = 0;
    public const int MIT_NEED_ALL = 1;
    public const int MIT_KEYS_NUMERIC = 0;
    public const int MIT_KEYS_ASSOC = 2;

    public function __construct(int $flags = MultipleIterator::MIT_NEED_ALL | MultipleIterator::MIT_KEYS_NUMERIC) {}
    public function getFlags(): int {}
    public function setFlags(int $flags): void {}
    public function attachIterator(Iterator $iterator, string|int|null $info = null): void {}
    #[Alias('SplObjectStorage::detach')]
    public function detachIterator(Iterator $iterator): void {}
    #[Alias('SplObjectStorage::contains')]
    public function containsIterator(Iterator $iterator): bool {}
    public function countIterators(): int {}
    public function rewind(): void {}
    public function valid(): bool {}
    public function key(): array {}
    public function current(): array {}
    public function next(): void {}
    #[Alias('SplObjectStorage::__debugInfo')]
    public function __debugInfo(): array {}
}
