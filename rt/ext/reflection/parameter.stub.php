<?php

#[Handlers, NotSerializable, NotCloneable, LooksUpNames]
class ReflectionParameter implements Reflector
{
    public string $name;
    #[Alias('ReflectionClass::__clone')] private function __clone(): void {}
    public function __construct($function, string|int $param) {}
    public function __toString(): string {}
    #[Tentative] public function getName(): string {}
    #[Tentative] public function isPassedByReference(): bool {}
    #[Tentative] public function canBePassedByValue(): bool {}
    #[Tentative] public function getDeclaringFunction(): ReflectionFunctionAbstract {}
    #[Tentative] public function getDeclaringClass(): ?ReflectionClass {}
    #[\Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
    #[Tentative] public function getClass(): ?ReflectionClass {}
    #[Tentative] public function hasType(): bool {}
    #[Tentative] public function getType(): ?ReflectionType {}
    #[\Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
    #[Tentative] public function isArray(): bool {}
    #[\Deprecated(since: '8.0', message: 'use ReflectionParameter::getType() instead')]
    #[Tentative] public function isCallable(): bool {}
    #[Tentative] public function allowsNull(): bool {}
    #[Tentative] public function getPosition(): int {}
    #[Tentative] public function isOptional(): bool {}
    #[Tentative] public function isDefaultValueAvailable(): bool {}
    #[Tentative] public function getDefaultValue(): mixed {}
    #[Tentative] public function isDefaultValueConstant(): bool {}
    #[Tentative] public function getDefaultValueConstantName(): ?string {}
    #[Tentative] public function isVariadic(): bool {}
    public function isPromoted(): bool {}
    public function getAttributes(?string $name = null, int $flags = 0): array {}
}
