<?php

#[LooksUpNames]
class ReflectionMethod extends ReflectionFunctionAbstract
{
    public const int IS_STATIC = 16;
    public const int IS_PUBLIC = 1;
    public const int IS_PROTECTED = 2;
    public const int IS_PRIVATE = 4;
    public const int IS_ABSTRACT = 64;
    public const int IS_FINAL = 32;
    public string $class;
    public function __construct(object|string $objectOrMethod, ?string $method = null) {}
    public static function createFromMethodName(string $method): static {}
    public function __toString(): string {}
    #[Tentative] public function isPublic(): bool {}
    #[Tentative] public function isPrivate(): bool {}
    #[Tentative] public function isProtected(): bool {}
    #[Tentative] public function isAbstract(): bool {}
    #[Tentative] public function isFinal(): bool {}
    #[Tentative] public function isConstructor(): bool {}
    #[Tentative] public function isDestructor(): bool {}
    #[Tentative] public function getClosure(?object $object = null): Closure {}
    #[Tentative] public function getModifiers(): int {}
    #[Tentative, CollectsNamed] public function invoke(?object $object, mixed ...$args): mixed {}
    #[Tentative] public function invokeArgs(?object $object, array $args): mixed {}
    #[Tentative] public function getDeclaringClass(): ReflectionClass {}
    #[Tentative] public function getPrototype(): ReflectionMethod {}
    public function hasPrototype(): bool {}
    #[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.1')]
    #[Tentative] public function setAccessible(bool $accessible): void {}
}
