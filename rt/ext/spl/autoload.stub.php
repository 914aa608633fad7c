<?php

declare(extension='SPL');

#[LooksUpNames] function class_implements($object_or_class, bool $autoload = true): array|false {}
#[LooksUpNames] function class_parents($object_or_class, bool $autoload = true): array|false {}
#[LooksUpNames] function class_uses($object_or_class, bool $autoload = true): array|false {}
function spl_autoload(string $class, ?string $file_extensions = null): void {}
#[LooksUpNames] function spl_autoload_call(string $class): void {}
function spl_autoload_extensions(?string $file_extensions = null): string {}
function spl_autoload_functions(): array {}
function spl_autoload_register(?callable $callback = null, bool $throw = true, bool $prepend = false): bool {}
function spl_autoload_unregister(callable $callback): bool {}
#[Pure] function spl_object_hash(object $object): string {}
#[Pure] function spl_object_id(object $object): int {}
#[LooksUpNames] function spl_classes(): array {}
