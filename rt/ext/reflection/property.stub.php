<?php

enum PropertyHookType: string
{
    case Get = 'get';
    case Set = 'set';
}

#[Handlers, NotSerializable, NotCloneable, LooksUpNames]
class ReflectionProperty implements Reflector
{
    public const int IS_STATIC = 16;
    public const int IS_READONLY = 128;
    public const int IS_PUBLIC = 1;
    public const int IS_PROTECTED = 2;
    public const int IS_PRIVATE = 4;
    public const int IS_ABSTRACT = 64;
    public const int IS_PROTECTED_SET = 2048;
    public const int IS_PRIVATE_SET = 4096;
    public const int IS_VIRTUAL = 512;
    public const int IS_FINAL = 32;
    public string $name;
    public string $class;
    #[Alias('ReflectionClass::__clone')] private function __clone(): void {}
    public function __construct(object|string $class, string $property) {}
    public function __toString(): string {}
    #[Tentative] public function getName(): string {}
    public function getMangledName(): string {}
    #[Tentative] public function getValue(?object $object = null): mixed {}
    #[Tentative] public function setValue(mixed $objectOrValue, mixed $value = UNKNOWN): void {}
    public function getRawValue(object $object): mixed {}
    public function setRawValue(object $object, mixed $value): void {}
    public function setRawValueWithoutLazyInitialization(object $object, mixed $value): void {}
    public function skipLazyInitialization(object $object): void {}
    public function isLazy(object $object): bool {}
    #[Tentative] public function isInitialized(?object $object = null): bool {}
    #[Tentative] public function isPublic(): bool {}
    #[Tentative] public function isPrivate(): bool {}
    #[Tentative] public function isProtected(): bool {}
    public function isPrivateSet(): bool {}
    public function isProtectedSet(): bool {}
    #[Tentative] public function isStatic(): bool {}
    public function isReadOnly(): bool {}
    #[Tentative] public function isDefault(): bool {}
    public function isDynamic(): bool {}
    public function isAbstract(): bool {}
    public function isVirtual(): bool {}
    public function isPromoted(): bool {}
    #[Tentative] public function getModifiers(): int {}
    #[Tentative] public function getDeclaringClass(): ReflectionClass {}
    #[Tentative] public function getDocComment(): string|false {}
    #[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]
    #[Tentative] public function setAccessible(bool $accessible): void {}
    #[Tentative] public function getType(): ?ReflectionType {}
    public function getSettableType(): ?ReflectionType {}
    #[Tentative] public function hasType(): bool {}
    public function hasDefaultValue(): bool {}
    #[Tentative] public function getDefaultValue(): mixed {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
    public function hasHooks(): bool {}
    public function getHooks(): array {}
    public function hasHook(PropertyHookType $type): bool {}
    public function getHook(PropertyHookType $type): ?ReflectionMethod {}
    public function isFinal(): bool {}
}
