<?php

declare(extension='Phar', heavy=1, needs='bz2 openssl', offers=1);

class PharException extends Exception {}

class Phar extends RecursiveDirectoryIterator implements Countable, ArrayAccess
{
    public const int BZ2 = 8192;
    public const int GZ = 4096;
    public const int NONE = 0;
    public const int PHAR = 1;
    public const int TAR = 2;
    public const int ZIP = 3;
    public const int COMPRESSED = 61440;
    public const int PHP = 0;
    public const int PHPS = 1;
    public const int MD5 = 1;
    public const int OPENSSL = 16;
    public const int OPENSSL_SHA256 = 17;
    public const int OPENSSL_SHA512 = 18;
    public const int SHA1 = 2;
    public const int SHA256 = 3;
    public const int SHA512 = 4;
    public function __construct(#[Path] string $filename, int $flags = FilesystemIterator::SKIP_DOTS | FilesystemIterator::UNIX_PATHS, ?string $alias = null) {}
    public function __destruct() {}
    #[Tentative] public function addEmptyDir(#[Path] string $directory): void {}
    #[Tentative, OpensUrl] public function addFile(#[Path] string $filename, ?string $localName = null): void {}
    #[Tentative] public function addFromString(#[Path] string $localName, string $contents): void {}
    #[Tentative] public function buildFromDirectory(#[Path] string $directory, string $pattern = ""): array {}
    #[Tentative] public function buildFromIterator(Traversable $iterator, ?string $baseDirectory = null): array {}
    #[Tentative] public function compressFiles(int $compression): void {}
    #[Tentative] public function decompressFiles(): true {}
    #[Tentative] public function compress(int $compression, ?string $extension = null): ?Phar {}
    #[Tentative] public function decompress(?string $extension = null): ?Phar {}
    #[Tentative] public function convertToExecutable(?int $format = null, ?int $compression = null, ?string $extension = null): ?Phar {}
    #[Tentative] public function convertToData(?int $format = null, ?int $compression = null, ?string $extension = null): ?PharData {}
    #[Tentative] public function copy(#[Path] string $from, #[Path] string $to): true {}
    #[Tentative] public function count(int $mode = COUNT_NORMAL): int {}
    #[Tentative] public function delete(#[Path] string $localName): true {}
    #[Tentative] public function delMetadata(): true {}
    #[Tentative] public function extractTo(#[Path] string $directory, array|string|null $files = null, bool $overwrite = false): bool {}
    #[Tentative] public function getAlias(): ?string {}
    #[Tentative] public function getPath(): string {}
    #[Tentative, LooksUpNames] public function getMetadata(array $unserializeOptions = []): mixed {}
    #[Tentative] public function getModified(): bool {}
    #[Tentative] public function getSignature(): array|false {}
    #[Tentative] public function getStub(): string {}
    #[Tentative] public function getVersion(): string {}
    #[Tentative] public function hasMetadata(): bool {}
    #[Tentative] public function isBuffering(): bool {}
    #[Tentative] public function isCompressed(): int|false {}
    #[Tentative] public function isFileFormat(int $format): bool {}
    #[Tentative] public function isWritable(): bool {}
    #[Tentative] public function offsetExists($localName): bool {}
    #[Tentative] public function offsetGet($localName): SplFileInfo {}
    #[Tentative] public function offsetSet($localName, $value): void {}
    #[Tentative] public function offsetUnset($localName): void {}
    #[Tentative] public function setAlias(string $alias): true {}
    #[Tentative] public function setDefaultStub(?string $index = null, ?string $webIndex = null): true {}
    #[Tentative] public function setMetadata(mixed $metadata): void {}
    #[Tentative] public function setSignatureAlgorithm(int $algo, ?string $privateKey = null): void {}
    #[Tentative] public function setStub($stub, int $length = UNKNOWN): true {}
    #[Tentative] public function startBuffering(): void {}
    #[Tentative] public function stopBuffering(): void {}
    final public static function apiVersion(): string {}
    final public static function canCompress(int $compression = 0): bool {}
    final public static function canWrite(): bool {}
    final public static function createDefaultStub(#[Path] ?string $index = null, #[Path] ?string $webIndex = null): string {}
    final public static function getSupportedCompression(): array {}
    final public static function getSupportedSignatures(): array {}
    final public static function interceptFileFuncs(): void {}
    final public static function isValidPharFilename(#[Path] string $filename, bool $executable = true): bool {}
    final public static function loadPhar(#[Path] string $filename, ?string $alias = null): bool {}
    final public static function mapPhar(?string $alias = null, int $offset = 0): bool {}
    final public static function running(bool $returnPhar = true): string {}
    final public static function mount(#[Path] string $pharPath, #[Path] string $externalPath): void {}
    final public static function mungServer(array $variables): void {}
    final public static function unlinkArchive(#[Path] string $filename): true {}
    final public static function webPhar(?string $alias = null, ?string $index = null, ?string $fileNotFoundScript = null, array $mimeTypes = [], ?callable $rewrite = null): void {}
}

class PharData extends RecursiveDirectoryIterator implements Countable, ArrayAccess
{
    public function __construct(#[Path] string $filename, int $flags = FilesystemIterator::SKIP_DOTS | FilesystemIterator::UNIX_PATHS, ?string $alias = null, int $format = 0) {}
    #[Alias('Phar::__destruct')] public function __destruct() {}
    #[Alias('Phar::addEmptyDir'), Tentative] public function addEmptyDir(#[Path] string $directory): void {}
    #[Alias('Phar::addFile'), Tentative, OpensUrl] public function addFile(#[Path] string $filename, ?string $localName = null): void {}
    #[Alias('Phar::addFromString'), Tentative] public function addFromString(#[Path] string $localName, string $contents): void {}
    #[Alias('Phar::buildFromDirectory'), Tentative] public function buildFromDirectory(#[Path] string $directory, string $pattern = ""): array {}
    #[Alias('Phar::buildFromIterator'), Tentative] public function buildFromIterator(Traversable $iterator, ?string $baseDirectory = null): array {}
    #[Alias('Phar::compressFiles'), Tentative] public function compressFiles(int $compression): void {}
    #[Alias('Phar::decompressFiles'), Tentative] public function decompressFiles(): true {}
    #[Alias('Phar::compress'), Tentative] public function compress(int $compression, ?string $extension = null): ?PharData {}
    #[Alias('Phar::decompress'), Tentative] public function decompress(?string $extension = null): ?PharData {}
    #[Alias('Phar::convertToExecutable'), Tentative] public function convertToExecutable(?int $format = null, ?int $compression = null, ?string $extension = null): ?Phar {}
    #[Alias('Phar::convertToData'), Tentative] public function convertToData(?int $format = null, ?int $compression = null, ?string $extension = null): ?PharData {}
    #[Alias('Phar::copy'), Tentative] public function copy(#[Path] string $from, #[Path] string $to): true {}
    #[Alias('Phar::count'), Tentative] public function count(int $mode = COUNT_NORMAL): int {}
    #[Alias('Phar::delete'), Tentative] public function delete(#[Path] string $localName): true {}
    #[Alias('Phar::delMetadata'), Tentative] public function delMetadata(): true {}
    #[Alias('Phar::extractTo'), Tentative] public function extractTo(#[Path] string $directory, array|string|null $files = null, bool $overwrite = false): bool {}
    #[Alias('Phar::getAlias'), Tentative] public function getAlias(): ?string {}
    #[Alias('Phar::getPath'), Tentative] public function getPath(): string {}
    #[Alias('Phar::getMetadata'), Tentative, LooksUpNames] public function getMetadata(array $unserializeOptions = []): mixed {}
    #[Alias('Phar::getModified'), Tentative] public function getModified(): bool {}
    #[Alias('Phar::getSignature'), Tentative] public function getSignature(): array|false {}
    #[Alias('Phar::getStub'), Tentative] public function getStub(): string {}
    #[Alias('Phar::getVersion'), Tentative] public function getVersion(): string {}
    #[Alias('Phar::hasMetadata'), Tentative] public function hasMetadata(): bool {}
    #[Alias('Phar::isBuffering'), Tentative] public function isBuffering(): bool {}
    #[Alias('Phar::isCompressed'), Tentative] public function isCompressed(): int|false {}
    #[Alias('Phar::isFileFormat'), Tentative] public function isFileFormat(int $format): bool {}
    #[Alias('Phar::isWritable'), Tentative] public function isWritable(): bool {}
    #[Alias('Phar::offsetExists'), Tentative] public function offsetExists($localName): bool {}
    #[Alias('Phar::offsetGet'), Tentative] public function offsetGet($localName): SplFileInfo {}
    #[Alias('Phar::offsetSet'), Tentative] public function offsetSet($localName, $value): void {}
    #[Alias('Phar::offsetUnset'), Tentative] public function offsetUnset($localName): void {}
    #[Tentative] public function setAlias(string $alias): bool {}
    #[Tentative] public function setDefaultStub(?string $index = null, ?string $webIndex = null): bool {}
    #[Alias('Phar::setMetadata'), Tentative] public function setMetadata(mixed $metadata): void {}
    #[Alias('Phar::setSignatureAlgorithm'), Tentative] public function setSignatureAlgorithm(int $algo, ?string $privateKey = null): void {}
    #[Alias('Phar::setStub')] public function setStub($stub, int $length = UNKNOWN): true {}
    #[Alias('Phar::startBuffering'), Tentative] public function startBuffering(): void {}
    #[Alias('Phar::stopBuffering'), Tentative] public function stopBuffering(): void {}
    #[Alias('Phar::apiVersion')] final public static function apiVersion(): string {}
    #[Alias('Phar::canCompress')] final public static function canCompress(int $compression = 0): bool {}
    #[Alias('Phar::canWrite')] final public static function canWrite(): bool {}
    #[Alias('Phar::createDefaultStub')] final public static function createDefaultStub(#[Path] ?string $index = null, #[Path] ?string $webIndex = null): string {}
    #[Alias('Phar::getSupportedCompression')] final public static function getSupportedCompression(): array {}
    #[Alias('Phar::getSupportedSignatures')] final public static function getSupportedSignatures(): array {}
    #[Alias('Phar::interceptFileFuncs')] final public static function interceptFileFuncs(): void {}
    #[Alias('Phar::isValidPharFilename')] final public static function isValidPharFilename(#[Path] string $filename, bool $executable = true): bool {}
    #[Alias('Phar::loadPhar')] final public static function loadPhar(#[Path] string $filename, ?string $alias = null): bool {}
    #[Alias('Phar::mapPhar')] final public static function mapPhar(?string $alias = null, int $offset = 0): bool {}
    #[Alias('Phar::running')] final public static function running(bool $returnPhar = true): string {}
    #[Alias('Phar::mount')] final public static function mount(#[Path] string $pharPath, #[Path] string $externalPath): void {}
    #[Alias('Phar::mungServer')] final public static function mungServer(array $variables): void {}
    #[Alias('Phar::unlinkArchive')] final public static function unlinkArchive(#[Path] string $filename): true {}
    #[Alias('Phar::webPhar')] final public static function webPhar(?string $alias = null, ?string $index = null, ?string $fileNotFoundScript = null, array $mimeTypes = [], ?callable $rewrite = null): void {}
}

class PharFileInfo extends SplFileInfo
{
    public function __construct(#[Path] string $filename) {}
    #[Alias('Phar::__destruct')] public function __destruct() {}
    #[Tentative] public function chmod(int $perms): void {}
    #[Tentative] public function compress(int $compression): true {}
    #[Tentative] public function decompress(): true {}
    #[Tentative] public function delMetadata(): true {}
    #[Tentative] public function getCompressedSize(): int {}
    #[Tentative] public function getCRC32(): int {}
    #[Tentative] public function getContent(): string {}
    #[Tentative, LooksUpNames] public function getMetadata(array $unserializeOptions = []): mixed {}
    #[Tentative] public function getPharFlags(): int {}
    #[Tentative] public function hasMetadata(): bool {}
    #[Tentative] public function isCompressed(?int $compression = null): bool {}
    #[Tentative] public function isCRCChecked(): bool {}
    #[Tentative] public function setMetadata(mixed $metadata): void {}
}
