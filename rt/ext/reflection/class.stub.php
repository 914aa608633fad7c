<?php

#[Handlers, NotSerializable, NotCloneable, LooksUpNames]
class ReflectionClass implements Reflector
{
    public const int IS_IMPLICIT_ABSTRACT = 16;
    public const int IS_EXPLICIT_ABSTRACT = 64;
    public const int IS_FINAL = 32;
    public const int IS_READONLY = 65536;
    public const int SKIP_INITIALIZATION_ON_SERIALIZE = 8;
    public const int SKIP_DESTRUCTOR = 16;
    public string $name;
    private function __clone(): void {}
    public function __construct(object|string $objectOrClass) {}
    public function __toString(): string {}
    #[Tentative] public function getName(): string {}
    #[Tentative] public function isInternal(): bool {}
    #[Tentative] public function isUserDefined(): bool {}
    #[Tentative] public function isAnonymous(): bool {}
    #[Tentative] public function isInstantiable(): bool {}
    #[Tentative] public function isCloneable(): bool {}
    #[Tentative] public function getFileName(): string|false {}
    #[Tentative] public function getStartLine(): int|false {}
    #[Tentative] public function getEndLine(): int|false {}
    #[Tentative] public function getDocComment(): string|false {}
    #[Tentative] public function getConstructor(): ?ReflectionMethod {}
    #[Tentative] public function hasMethod(string $name): bool {}
    #[Tentative] public function getMethod(string $name): ReflectionMethod {}
    #[Tentative] public function getMethods(?int $filter = null): array {}
    #[Tentative] public function hasProperty(string $name): bool {}
    #[Tentative] public function getProperty(string $name): ReflectionProperty {}
    #[Tentative] public function getProperties(?int $filter = null): array {}
    #[Tentative] public function hasConstant(string $name): bool {}
    #[Tentative] public function getConstants(?int $filter = null): array {}
    #[Tentative] public function getReflectionConstants(?int $filter = null): array {}
    #[Tentative] public function getConstant(string $name): mixed {}
    #[Tentative] public function getReflectionConstant(string $name): ReflectionClassConstant|false {}
    #[Tentative] public function getInterfaces(): array {}
    #[Tentative] public function getInterfaceNames(): array {}
    #[Tentative] public function isInterface(): bool {}
    #[Tentative] public function getTraits(): array {}
    #[Tentative] public function getTraitNames(): array {}
    #[Tentative] public function getTraitAliases(): array {}
    #[Tentative] public function isTrait(): bool {}
    public function isEnum(): bool {}
    #[Tentative] public function isAbstract(): bool {}
    #[Tentative] public function isFinal(): bool {}
    public function isReadOnly(): bool {}
    #[Tentative] public function getModifiers(): int {}
    #[Tentative] public function isInstance(object $object): bool {}
    #[Tentative, CollectsNamed] public function newInstance(mixed ...$args): object {}
    #[Tentative] public function newInstanceWithoutConstructor(): object {}
    #[Tentative] public function newInstanceArgs(array $args = []): ?object {}
    public function newLazyGhost(callable $initializer, int $options = 0): object {}
    public function newLazyProxy(callable $factory, int $options = 0): object {}
    public function resetAsLazyGhost(object $object, callable $initializer, int $options = 0): void {}
    public function resetAsLazyProxy(object $object, callable $factory, int $options = 0): void {}
    public function initializeLazyObject(object $object): object {}
    public function isUninitializedLazyObject(object $object): bool {}
    public function markLazyObjectAsInitialized(object $object): object {}
    public function getLazyInitializer(object $object): ?callable {}
    #[Tentative] public function getParentClass(): ReflectionClass|false {}
    #[Tentative] public function isSubclassOf(ReflectionClass|string $class): bool {}
    #[Tentative] public function getStaticProperties(): array {}
    #[Tentative] public function getStaticPropertyValue(string $name, mixed $default = UNKNOWN): mixed {}
    #[Tentative] public function setStaticPropertyValue(string $name, mixed $value): void {}
    #[Tentative] public function getDefaultProperties(): array {}
    #[Tentative] public function isIterable(): bool {}
    #[Tentative, Alias('ReflectionClass::isIterable')] public function isIterateable(): bool {}
    #[Tentative] public function implementsInterface(ReflectionClass|string $interface): bool {}
    #[Tentative] public function getExtension(): ?ReflectionExtension {}
    #[Tentative] public function getExtensionName(): string|false {}
    #[Tentative] public function inNamespace(): bool {}
    #[Tentative] public function getNamespaceName(): string {}
    #[Tentative] public function getShortName(): string {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}

class ReflectionObject extends ReflectionClass
{
    public function __construct(object $object) {}
}
