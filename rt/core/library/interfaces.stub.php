<?php
// The interfaces that the language itself knows, and stdClass.

interface Traversable {}

interface IteratorAggregate extends Traversable
{
    #[Tentative] public function getIterator(): Traversable;
}

interface Iterator extends Traversable
{
    #[Tentative] public function current(): mixed;
    #[Tentative] public function next(): void;
    #[Tentative] public function key(): mixed;
    #[Tentative] public function valid(): bool;
    #[Tentative] public function rewind(): void;
}

interface Serializable
{
    public function serialize();
    public function unserialize(string $data);
}

interface ArrayAccess
{
    #[Tentative] public function offsetExists(mixed $offset): bool;
    #[Tentative] public function offsetGet(mixed $offset): mixed;
    #[Tentative] public function offsetSet(mixed $offset, mixed $value): void;
    #[Tentative] public function offsetUnset(mixed $offset): void;
}

interface Countable
{
    #[Tentative] public function count(): int;
}

interface Stringable
{
    public function __toString(): string;
}

#[Handlers, NotSerializable, NotCloneable]
final class InternalIterator implements Iterator
{
    private function __construct() {}
    public function current(): mixed {}
    public function key(): mixed {}
    public function next(): void {}
    public function valid(): bool {}
    public function rewind(): void {}
}

interface UnitEnum
{
    public static function cases(): array;
}

interface BackedEnum extends UnitEnum
{
    public static function from(int|string $value): static;
    public static function tryFrom(int|string $value): ?static;
}

#[\AllowDynamicProperties]
class stdClass {}
