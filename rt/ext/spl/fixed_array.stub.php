<?php

#[Handlers]
class SplFixedArray implements IteratorAggregate, ArrayAccess, Countable, JsonSerializable
{
    public function __construct(int $size = 0) {}
    #[\Deprecated(since: '8.4', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Tentative] public function __wakeup(): void {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[Alias('SplFixedArray::getSize')]
    #[Tentative] public function count(): int {}
    #[Tentative] public function toArray(): array {}
    #[Tentative] public static function fromArray(array $array, bool $preserveKeys = true): SplFixedArray {}
    #[Tentative] public function getSize(): int {}
    #[Tentative] public function setSize(int $size): true {}
    #[Tentative] public function offsetExists($index): bool {}
    #[Tentative] public function offsetGet($index): mixed {}
    #[Tentative] public function offsetSet($index, mixed $value): void {}
    #[Tentative] public function offsetUnset($index): void {}
    public function getIterator(): Iterator {}
    #[Alias('SplFixedArray::toArray')]
    public function jsonSerialize(): array {}
}
