<?php

#[Handlers, NotSerializable, NotCloneable, LooksUpNames]
class ReflectionExtension implements Reflector
{
    public string $name;
    #[Alias('ReflectionClass::__clone')] private function __clone(): void {}
    public function __construct(string $name) {}
    public function __toString(): string {}
    #[Tentative] public function getName(): string {}
    #[Tentative] public function getVersion(): ?string {}
    #[Tentative] public function getFunctions(): array {}
    #[Tentative] public function getConstants(): array {}
    #[Tentative] public function getINIEntries(): array {}
    #[Tentative] public function getClasses(): array {}
    #[Tentative] public function getClassNames(): array {}
    #[Tentative] public function getDependencies(): array {}
    #[Tentative] public function info(): void {}
    #[Tentative] public function isPersistent(): bool {}
    #[Tentative] public function isTemporary(): bool {}
}

#[Handlers, NotSerializable, NotCloneable]
class ReflectionZendExtension implements Reflector
{
    public string $name;
    #[Alias('ReflectionClass::__clone')] private function __clone(): void {}
    public function __construct(string $name) {}
    #[Alias('ReflectionZendExtension::getName')] public function __toString(): string {}
    #[Tentative] public function getName(): string {}
    #[Tentative, Alias('ReflectionZendExtension::getName')] public function getVersion(): string {}
    #[Tentative, Alias('ReflectionZendExtension::getName')] public function getAuthor(): string {}
    #[Tentative, Alias('ReflectionZendExtension::getName')] public function getURL(): string {}
    #[Tentative, Alias('ReflectionZendExtension::getName')] public function getCopyright(): string {}
}
