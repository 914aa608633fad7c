<?php

class DirectoryIterator extends SplFileInfo implements SeekableIterator
{
    public function __construct(#[Path] string $directory) {}
    #[Tentative] public function getFilename(): string {}
    #[Tentative] public function getExtension(): string {}
    #[Tentative] public function getBasename(string $suffix = ''): string {}
    #[Tentative] public function isDot(): bool {}
    #[Tentative] public function rewind(): void {}
    #[Tentative] public function valid(): bool {}
    #[Tentative] public function key(): mixed {}
    #[Tentative] public function current(): mixed {}
    #[Tentative] public function next(): void {}
    #[Tentative] public function seek(int $offset): void {}
    #[Alias('DirectoryIterator::getFilename')]
    public function __toString(): string {}
}

class FilesystemIterator extends DirectoryIterator
{
    public const int CURRENT_MODE_MASK = 240;
    public const int CURRENT_AS_PATHNAME = 32;
    public const int CURRENT_AS_FILEINFO = 0;
    public const int CURRENT_AS_SELF = 16;
    public const int KEY_MODE_MASK = 3840;
    public const int KEY_AS_PATHNAME = 0;
    public const int FOLLOW_SYMLINKS = 16384;
    public const int KEY_AS_FILENAME = 256;
    public const int NEW_CURRENT_AND_KEY = 256;
    public const int OTHER_MODE_MASK = 28672;
    public const int SKIP_DOTS = 4096;
    public const int UNIX_PATHS = 8192;
    public function __construct(#[Path] string $directory, int $flags = FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO | FilesystemIterator::SKIP_DOTS) {}
    #[Tentative] public function rewind(): void {}
    #[Tentative] public function key(): string {}
    #[Tentative] public function current(): SplFileInfo|FilesystemIterator|string {}
    #[Tentative] public function getFlags(): int {}
    #[Tentative] public function setFlags(int $flags): void {}
}

class RecursiveDirectoryIterator extends FilesystemIterator implements RecursiveIterator
{
    public function __construct(#[Path] string $directory, int $flags = FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO) {}
    #[Tentative] public function hasChildren(bool $allowLinks = false): bool {}
    #[Tentative] public function getChildren(): RecursiveDirectoryIterator {}
    #[Tentative] public function getSubPath(): string {}
    #[Tentative] public function getSubPathname(): string {}
}

#[NotCloneable]
class GlobIterator extends FilesystemIterator implements Countable
{
    public function __construct(#[Path] string $pattern, int $flags = FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO) {}
    #[Tentative] public function count(): int {}
}
