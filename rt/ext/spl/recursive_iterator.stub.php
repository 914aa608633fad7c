<?php

#[Handlers, NotCloneable, Tentative]
class RecursiveIteratorIterator implements OuterIterator
{
    public const int LEAVES_ONLY = 0;
    public const int SELF_FIRST = 1;
    public const int CHILD_FIRST = 2;
    public const int CATCH_GET_CHILD = 16;

    public function __construct(#[Unchecked] Traversable $iterator, int $mode = RecursiveIteratorIterator::LEAVES_ONLY, int $flags = 0) {}
    public function rewind(): void {}
    public function valid(): bool {}
    public function key(): mixed {}
    public function current(): mixed {}
    public function next(): void {}
    public function getDepth(): int {}
    public function getSubIterator(?int $level = null): ?RecursiveIterator {}
    public function getInnerIterator(): RecursiveIterator {}
    public function beginIteration(): void {}
    #[Alias('RecursiveIteratorIterator::beginIteration')]
    public function endIteration(): void {}
    public function callHasChildren(): bool {}
    public function callGetChildren(): ?RecursiveIterator {}
    #[Alias('RecursiveIteratorIterator::beginIteration')]
    public function beginChildren(): void {}
    #[Alias('RecursiveIteratorIterator::beginIteration')]
    public function endChildren(): void {}
    #[Alias('RecursiveIteratorIterator::beginIteration')]
    public function nextElement(): void {}
    public function setMaxDepth(int $maxDepth = -1): void {}
    public function getMaxDepth(): int|false {}
}

#[Tentative]
class RecursiveTreeIterator extends RecursiveIteratorIterator
{
    public const int BYPASS_CURRENT = 4;
    public const int BYPASS_KEY = 8;
    public const int PREFIX_LEFT = 0;
    public const int PREFIX_MID_HAS_NEXT = 1;
    public const int PREFIX_MID_LAST = 2;
    public const int PREFIX_END_HAS_NEXT = 3;
    public const int PREFIX_END_LAST = 4;
    public const int PREFIX_RIGHT = 5;

    public function __construct(#[Unchecked] RecursiveIterator|IteratorAggregate $iterator, int $flags = RecursiveTreeIterator::BYPASS_KEY, int $cachingIteratorFlags = CachingIterator::CATCH_GET_CHILD, int $mode = RecursiveTreeIterator::SELF_FIRST) {}
    public function key(): mixed {}
    public function current(): mixed {}
    public function getPrefix(): string {}
    public function setPostfix(string $postfix): void {}
    public function setPrefixPart(int $part, string $value): void {}
    public function getEntry(): string {}
    public function getPostfix(): string {}
}
