<?php

function iterator_apply(Traversable $iterator, callable $callback, ?array $args = null): int {}
function iterator_count(Traversable|array $iterator): int {}
function iterator_to_array(Traversable|array $iterator, bool $preserve_keys = true): array {}

#[Tentative]
class EmptyIterator implements Iterator
{
    public function current(): never {}
    public function next(): void {}
    public function key(): never {}
    public function valid(): false {}
    public function rewind(): void {}
}
