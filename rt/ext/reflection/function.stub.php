<?php

#[Handlers, NotSerializable, NotCloneable]
abstract class ReflectionFunctionAbstract implements Reflector
{
    public string $name;
    #[Alias('ReflectionClass::__clone')] private function __clone(): void {}
    #[Tentative] public function inNamespace(): bool {}
    #[Tentative] public function isClosure(): bool {}
    #[Tentative] public function isDeprecated(): bool {}
    #[Tentative] public function isInternal(): bool {}
    #[Tentative] public function isUserDefined(): bool {}
    #[Tentative] public function isGenerator(): bool {}
    #[Tentative] public function isVariadic(): bool {}
    #[Tentative] public function isStatic(): bool {}
    #[Tentative] public function getClosureThis(): ?object {}
    #[Tentative] public function getClosureScopeClass(): ?ReflectionClass {}
    #[Tentative] public function getClosureCalledClass(): ?ReflectionClass {}
    public function getClosureUsedVariables(): array {}
    #[Tentative] public function getDocComment(): string|false {}
    #[Tentative] public function getEndLine(): int|false {}
    #[Tentative] public function getExtension(): ?ReflectionExtension {}
    #[Tentative] public function getExtensionName(): string|false {}
    #[Tentative] public function getFileName(): string|false {}
    #[Tentative] public function getName(): string {}
    #[Tentative] public function getNamespaceName(): string {}
    #[Tentative] public function getNumberOfParameters(): int {}
    #[Tentative] public function getNumberOfRequiredParameters(): int {}
    #[Tentative] public function getParameters(): array {}
    #[Tentative] public function getShortName(): string {}
    #[Tentative] public function getStartLine(): int|false {}
    #[Tentative] public function getStaticVariables(): array {}
    #[Tentative] public function returnsReference(): bool {}
    #[Tentative] public function hasReturnType(): bool {}
    #[Tentative] public function getReturnType(): ?ReflectionType {}
    public function hasTentativeReturnType(): bool {}
    public function getTentativeReturnType(): ?ReflectionType {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}

#[LooksUpNames]
class ReflectionFunction extends ReflectionFunctionAbstract
{
    public const int IS_DEPRECATED = 2048;
    public function __construct(Closure|string $function) {}
    public function __toString(): string {}
    public function isAnonymous(): bool {}
    #[\Deprecated(since: '8.0', message: 'as ReflectionFunction can no longer be constructed for disabled functions')]
    #[Tentative] public function isDisabled(): bool {}
    #[Tentative, CollectsNamed] public function invoke(mixed ...$args): mixed {}
    #[Tentative] public function invokeArgs(array $args): mixed {}
    #[Tentative] public function getClosure(): Closure {}
}
