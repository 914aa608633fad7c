<?php

#[Handlers, Tentative]
class ArrayObject implements IteratorAggregate, ArrayAccess, Serializable, Countable
{
    public const int STD_PROP_LIST = 1;
    public const int ARRAY_AS_PROPS = 2;

    public function __construct(array|object $array = [], int $flags = 0, string $iteratorClass = ArrayIterator::class) {}
    public function offsetExists(mixed $key): bool {}
    public function offsetGet(mixed $key): mixed {}
    public function offsetSet(mixed $key, mixed $value): void {}
    public function offsetUnset(mixed $key): void {}
    public function append(mixed $value): void {}
    public function getArrayCopy(): array {}
    public function count(): int {}
    public function getFlags(): int {}
    public function setFlags(int $flags): void {}
    public function asort(int $flags = SORT_REGULAR): true {}
    public function ksort(int $flags = SORT_REGULAR): true {}
    public function uasort(callable $callback): true {}
    public function uksort(callable $callback): true {}
    public function natsort(): true {}
    public function natcasesort(): true {}
    #[LooksUpNames] public function unserialize(string $data): void {}
    public function serialize(): string {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    public function getIterator(): Iterator {}
    public function exchangeArray(array|object $array): array {}
    #[LooksUpNames] public function setIteratorClass(string $iteratorClass): void {}
    public function getIteratorClass(): string {}
    public function __debugInfo(): array {}
}

#[Handlers, Tentative]
class ArrayIterator implements SeekableIterator, ArrayAccess, Serializable, Countable
{
    public const int STD_PROP_LIST = 1;
    public const int ARRAY_AS_PROPS = 2;

    public function __construct(array|object $array = [], int $flags = 0) {}
    #[Alias('ArrayObject::offsetExists')]
    public function offsetExists(mixed $key): bool {}
    #[Alias('ArrayObject::offsetGet')]
    public function offsetGet(mixed $key): mixed {}
    #[Alias('ArrayObject::offsetSet')]
    public function offsetSet(mixed $key, mixed $value): void {}
    #[Alias('ArrayObject::offsetUnset')]
    public function offsetUnset(mixed $key): void {}
    #[Alias('ArrayObject::append')]
    public function append(mixed $value): void {}
    #[Alias('ArrayObject::getArrayCopy')]
    public function getArrayCopy(): array {}
    #[Alias('ArrayObject::count')]
    public function count(): int {}
    #[Alias('ArrayObject::getFlags')]
    public function getFlags(): int {}
    #[Alias('ArrayObject::setFlags')]
    public function setFlags(int $flags): void {}
    #[Alias('ArrayObject::asort')]
    public function asort(int $flags = SORT_REGULAR): true {}
    #[Alias('ArrayObject::ksort')]
    public function ksort(int $flags = SORT_REGULAR): true {}
    #[Alias('ArrayObject::uasort')]
    public function uasort(callable $callback): true {}
    #[Alias('ArrayObject::uksort')]
    public function uksort(callable $callback): true {}
    #[Alias('ArrayObject::natsort')]
    public function natsort(): true {}
    #[Alias('ArrayObject::natcasesort')]
    public function natcasesort(): true {}
    #[Alias('ArrayObject::unserialize')]
    #[LooksUpNames] public function unserialize(string $data): void {}
    #[Alias('ArrayObject::serialize')]
    public function serialize(): string {}
    #[Alias('ArrayObject::__serialize')]
    public function __serialize(): array {}
    #[Alias('ArrayObject::__unserialize')]
    public function __unserialize(array $data): void {}
    public function rewind(): void {}
    public function current(): mixed {}
    public function key(): string|int|null {}
    public function next(): void {}
    public function valid(): bool {}
    public function seek(int $offset): void {}
    #[Alias('ArrayObject::__debugInfo')]
    public function __debugInfo(): array {}
}

#[Tentative]
class RecursiveArrayIterator extends ArrayIterator implements RecursiveIterator
{
    public const int CHILD_ARRAYS_ONLY = 4;

    public function hasChildren(): bool {}
    public function getChildren(): ?RecursiveArrayIterator {}
}
