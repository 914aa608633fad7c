<?php

#[Handlers, NotSerializable, NotCloneable]
abstract class ReflectionType implements Stringable
{
    #[Alias('ReflectionClass::__clone')] private function __clone(): void {}
    #[Tentative] public function allowsNull(): bool {}
    public function __toString(): string {}
}

class ReflectionNamedType extends ReflectionType
{
    #[Tentative] public function getName(): string {}
    #[Tentative] public function isBuiltin(): bool {}
}

class ReflectionUnionType extends ReflectionType
{
    public function getTypes(): array {}
}

class ReflectionIntersectionType extends ReflectionType
{
    public function getTypes(): array {}
}
