<?php

declare(extension='Reflection');

class ReflectionException extends Exception {}

class Reflection
{
    #[Tentative] public static function getModifierNames(int $modifiers): array {}
}

interface Reflector extends Stringable {}

#[Handlers, NotSerializable, NotCloneable, StrictProperties]
final class ReflectionReference
{
    public static function fromArrayElement(array $array, string|int $key): ?ReflectionReference {}
    public function getId(): string {}
    #[Alias('ReflectionClass::__clone')] private function __clone(): void {}
    private function __construct() {}
}
