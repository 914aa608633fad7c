<?php

#[Alias('ResourceBundle::create')] function resourcebundle_create(?string $locale, ?string $bundle, bool $fallback = true): ?ResourceBundle {}
#[Alias('ResourceBundle::get')] function resourcebundle_get(ResourceBundle $bundle, string|int $index, bool $fallback = true): ResourceBundle|array|string|int|null {}
#[Alias('ResourceBundle::count')] function resourcebundle_count(ResourceBundle $bundle): int {}
#[Alias('ResourceBundle::getLocales')] function resourcebundle_locales(string $bundle): array|false {}
#[Alias('ResourceBundle::getErrorCode')] function resourcebundle_get_error_code(ResourceBundle $bundle): int {}
#[Alias('ResourceBundle::getErrorMessage')] function resourcebundle_get_error_message(ResourceBundle $bundle): string {}

#[Handlers, NotSerializable, NotCloneable]
class ResourceBundle implements IteratorAggregate, Countable {
    public function __construct(?string $locale, ?string $bundle, bool $fallback = true) {}
    #[Tentative] public static function create(?string $locale, ?string $bundle, bool $fallback = true): ?ResourceBundle {}
    #[Tentative] public function get(string|int $index, bool $fallback = true): ResourceBundle|array|string|int|null {}
    #[Tentative] public function count(): int {}
    #[Tentative] public static function getLocales(string $bundle): array|false {}
    #[Tentative] public function getErrorCode(): int {}
    #[Tentative] public function getErrorMessage(): string {}
    public function getIterator(): Iterator {}
}
