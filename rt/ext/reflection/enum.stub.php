<?php

#[LooksUpNames]
class ReflectionEnum extends ReflectionClass
{
    public function __construct(object|string $objectOrClass) {}
    public function hasCase(string $name): bool {}
    public function getCase(string $name): ReflectionEnumUnitCase {}
    public function getCases(): array {}
    public function isBacked(): bool {}
    public function getBackingType(): ?ReflectionNamedType {}
}

#[LooksUpNames]
class ReflectionEnumUnitCase extends ReflectionClassConstant
{
    public function __construct(object|string $class, string $constant) {}
    public function getEnum(): ReflectionEnum {}
    public function getValue(): UnitEnum {}
}

#[LooksUpNames]
class ReflectionEnumBackedCase extends ReflectionEnumUnitCase
{
    public function __construct(object|string $class, string $constant) {}
    public function getBackingValue(): string|int {}
}
