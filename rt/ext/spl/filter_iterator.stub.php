<?php

#[Tentative]
abstract class FilterIterator extends IteratorIterator
{
    abstract public function accept(): bool;
    #[Alias('NoRewindIterator::__construct')]
    public function __construct(Iterator $iterator) {}
    public function rewind(): void {}
    public function next(): void {}
}

#[Tentative]
abstract class RecursiveFilterIterator extends FilterIterator implements RecursiveIterator
{
    #[Alias('NoRewindIterator::__construct')]
    public function __construct(RecursiveIterator $iterator) {}
    public function hasChildren(): bool {}
    public function getChildren(): ?RecursiveFilterIterator {}
}

#[Tentative]
class CallbackFilterIterator extends FilterIterator
{
    public function __construct(Iterator $iterator, callable $callback) {}
    public function accept(): bool {}
}

#[Tentative]
class RecursiveCallbackFilterIterator extends CallbackFilterIterator implements RecursiveIterator
{
    #[Alias('CallbackFilterIterator::__construct')]
    public function __construct(RecursiveIterator $iterator, callable $callback) {}
    #[Alias('RecursiveFilterIterator::hasChildren')]
    public function hasChildren(): bool {}
    public function getChildren(): RecursiveCallbackFilterIterator {}
}

#[Tentative]
class ParentIterator extends RecursiveFilterIterator
{
    #[Alias('NoRewindIterator::__construct')]
    public function __construct(RecursiveIterator $iterator) {}
    #[Alias('RecursiveFilterIterator::hasChildren')]
    public function accept(): bool {}
}
