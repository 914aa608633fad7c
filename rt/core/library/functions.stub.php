<?php

function clone(object $object, array $withProperties = []): object {}
function exit(string|int $status = 0): never {}
#[Alias('exit')] function die(string|int $status = 0): never {}
#[Pure] function zend_version(): string {}
#[UsesCallerFrame, Traceless] function func_num_args(): int {}
#[UsesCallerFrame] function func_get_arg(int $position): mixed {}
#[UsesCallerFrame, Traceless] function func_get_args(): array {}
#[Pure, Traceless] function strlen(string $string): int {}
#[Pure] function strcmp(string $string1, string $string2): int {}
function strncmp(string $string1, string $string2, int $length): int {}
#[Pure] function strcasecmp(string $string1, string $string2): int {}
function strncasecmp(string $string1, string $string2, int $length): int {}
function error_reporting(?int $error_level = null): int {}
function define(string $constant_name, mixed $value, bool $case_insensitive = false): bool {}
#[LooksUpNames] function defined(string $constant_name): bool {}
#[Traceless] function get_class(object $object = UNKNOWN): string {}
#[Traceless] function get_called_class(): string {}
#[LooksUpNames] function get_parent_class(#[Unchecked] object|string $object_or_class = UNKNOWN): string|false {}
#[LooksUpNames] function is_subclass_of(mixed $object_or_class, string $class, bool $allow_string = true): bool {}
#[LooksUpNames] function is_a(mixed $object_or_class, string $class, bool $allow_string = false): bool {}
#[LooksUpNames] function get_class_vars(string $class): array {}
function get_object_vars(object $object): array {}
function get_mangled_object_vars(object $object): array {}
#[LooksUpNames] function get_class_methods(#[Unchecked] object|string $object_or_class): array {}
#[LooksUpNames] function method_exists($object_or_class, string $method): bool {}
#[LooksUpNames, ReadsLate(2)] function property_exists($object_or_class, string $property): bool {}
#[LooksUpNames, ReadsLate(2)] function class_exists(string $class, bool $autoload = true): bool {}
#[LooksUpNames] function interface_exists(string $interface, bool $autoload = true): bool {}
#[LooksUpNames] function trait_exists(string $trait, bool $autoload = true): bool {}
#[LooksUpNames] function enum_exists(string $enum, bool $autoload = true): bool {}
#[LooksUpNames] function function_exists(string $function): bool {}
#[LooksUpNames] function class_alias(string $class, string $alias, bool $autoload = true): bool {}
function get_included_files(): array {}
#[Alias('get_included_files')] function get_required_files(): array {}
function trigger_error(string $message, int $error_level = E_USER_NOTICE): true {}
#[Alias('trigger_error')] function user_error(string $message, int $error_level = E_USER_NOTICE): true {}
function set_error_handler(?callable $callback, int $error_levels = E_ALL) {}
function restore_error_handler(): true {}
function get_error_handler(): ?callable {}
function set_exception_handler(?callable $callback) {}
function restore_exception_handler(): true {}
function get_exception_handler(): ?callable {}
#[LooksUpNames] function get_declared_classes(): array {}
#[LooksUpNames] function get_declared_traits(): array {}
#[LooksUpNames] function get_declared_interfaces(): array {}
#[LooksUpNames] function get_defined_functions(bool $exclude_disabled = true): array {}
#[UsesCallerFrame] function get_defined_vars(): array {}
function get_resource_type($resource): string {}
function get_resource_id($resource): int {}
function get_resources(?string $type = null): array {}
#[LooksUpNames] function get_loaded_extensions(bool $zend_extensions = false): array {}
#[LooksUpNames] function get_defined_constants(bool $categorize = false): array {}
function debug_backtrace(int $options = DEBUG_BACKTRACE_PROVIDE_OBJECT, int $limit = 0): array {}
function debug_print_backtrace(int $options = 0, int $limit = 0): void {}
#[LooksUpNames] function extension_loaded(string $extension): bool {}
#[LooksUpNames] function get_extension_funcs(string $extension): array|false {}
function gc_mem_caches(): int {}
function gc_collect_cycles(): int {}
function gc_enabled(): bool {}
function gc_enable(): void {}
function gc_disable(): void {}
function gc_status(): array {}
