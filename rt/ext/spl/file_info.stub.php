<?php

#[Handlers, NotSerializable]
class SplFileInfo implements Stringable
{
    public function __construct(#[Path] string $filename) {}
    #[Tentative] public function getPath(): string {}
    #[Tentative] public function getFilename(): string {}
    #[Tentative] public function getExtension(): string {}
    #[Tentative] public function getBasename(string $suffix = ''): string {}
    #[Tentative] public function getPathname(): string {}
    #[Tentative] public function getPerms(): int|false {}
    #[Tentative] public function getInode(): int|false {}
    #[Tentative] public function getSize(): int|false {}
    #[Tentative] public function getOwner(): int|false {}
    #[Tentative] public function getGroup(): int|false {}
    #[Tentative] public function getATime(): int|false {}
    #[Tentative] public function getMTime(): int|false {}
    #[Tentative] public function getCTime(): int|false {}
    #[Tentative] public function getType(): string|false {}
    #[Tentative] public function isWritable(): bool {}
    #[Tentative] public function isReadable(): bool {}
    #[Tentative] public function isExecutable(): bool {}
    #[Tentative] public function isFile(): bool {}
    #[Tentative] public function isDir(): bool {}
    #[Tentative] public function isLink(): bool {}
    #[Tentative] public function getLinkTarget(): string|false {}
    #[Tentative] public function getRealPath(): string|false {}
    #[LooksUpNames, Tentative] public function getFileInfo(?string $class = null): SplFileInfo {}
    #[LooksUpNames, Tentative] public function getPathInfo(?string $class = null): ?SplFileInfo {}
    #[Tentative, OpensUrl] public function openFile(string $mode = 'r', bool $useIncludePath = false, $context = null): SplFileObject {}
    #[LooksUpNames, Tentative] public function setFileClass(string $class = SplFileObject::class): void {}
    #[LooksUpNames, Tentative] public function setInfoClass(string $class = SplFileInfo::class): void {}
    #[Alias('SplFileInfo::getPathname')]
    public function __toString(): string {}
    #[Tentative] public function __debugInfo(): array {}
    #[\Deprecated(since: '8.2')] final public function _bad_state_ex(): void {}
}
