<?php

#[NotCloneable]
class SplFileObject extends SplFileInfo implements RecursiveIterator, SeekableIterator
{
    public const int DROP_NEW_LINE = 1;
    public const int READ_AHEAD = 2;
    public const int SKIP_EMPTY = 4;
    public const int READ_CSV = 8;
    #[OpensUrl] public function __construct(#[Path] string $filename, string $mode = 'r', bool $useIncludePath = false, $context = null) {}
    #[Tentative] public function rewind(): void {}
    #[Tentative] public function eof(): bool {}
    #[Tentative] public function valid(): bool {}
    #[Tentative] public function fgets(): string {}
    #[Tentative] public function fread(int $length): string|false {}
    #[Tentative] public function fgetcsv(string $separator = ',', string $enclosure = '"', string $escape = '\\'): array|false {}
    #[Tentative] public function fputcsv(array $fields, string $separator = ',', string $enclosure = '"', string $escape = '\\', string $eol = "\n"): int|false {}
    #[Tentative] public function setCsvControl(string $separator = ',', string $enclosure = '"', string $escape = '\\'): void {}
    #[Tentative] public function getCsvControl(): array {}
    #[Tentative] public function flock(int $operation, &$wouldBlock = null): bool {}
    #[Tentative] public function fflush(): bool {}
    #[Tentative] public function ftell(): int|false {}
    #[Tentative] public function fseek(int $offset, int $whence = SEEK_SET): int {}
    #[Tentative] public function fgetc(): string|false {}
    #[Tentative] public function fpassthru(): int {}
    #[Tentative] public function fscanf(string $format, mixed &...$vars): array|int|null {}
    #[Tentative] public function fwrite(string $data, ?int $length = null): int|false {}
    #[Tentative] public function fstat(): array {}
    #[Tentative] public function ftruncate(int $size): bool {}
    #[Tentative] public function current(): array|string|false {}
    #[Tentative] public function key(): int {}
    #[Tentative] public function next(): void {}
    #[Tentative] public function setFlags(int $flags): void {}
    #[Tentative] public function getFlags(): int {}
    #[Tentative] public function setMaxLineLen(int $maxLength): void {}
    #[Tentative] public function getMaxLineLen(): int {}
    #[Tentative] public function hasChildren(): false {}
    #[Tentative] public function getChildren(): null {}
    #[Tentative] public function seek(int $line): void {}
    #[Alias('SplFileObject::fgets')]
    #[Tentative] public function getCurrentLine(): string {}
    public function __toString(): string {}
}

class SplTempFileObject extends SplFileObject
{
    public function __construct(int $maxMemory = 2097152) {}
}
