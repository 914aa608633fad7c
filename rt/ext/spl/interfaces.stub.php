<?php

declare(extension='SPL');

#[Tentative]
interface RecursiveIterator extends Iterator
{
    public function hasChildren(): bool;
    public function getChildren(): ?RecursiveIterator;
}

#[Tentative]
interface OuterIterator extends Iterator
{
    public function getInnerIterator(): ?Iterator;
}

#[Tentative]
interface SeekableIterator extends Iterator
{
    public function seek(int $offset): void;
}

#[Tentative]
interface SplObserver
{
    public function update(SplSubject $subject): void;
}

#[Tentative]
interface SplSubject
{
    public function attach(SplObserver $observer): void;
    public function detach(SplObserver $observer): void;
    public function notify(): void;
}
