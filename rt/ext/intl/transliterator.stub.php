<?php

#[Alias('Transliterator::create')] function transliterator_create(string $id, int $direction = Transliterator::FORWARD): ?Transliterator {}
#[Alias('Transliterator::createFromRules')] function transliterator_create_from_rules(string $rules, int $direction = Transliterator::FORWARD): ?Transliterator {}
#[Alias('Transliterator::listIDs')] function transliterator_list_ids(): array|false {}
#[Alias('Transliterator::createInverse')] function transliterator_create_inverse(Transliterator $transliterator): ?Transliterator {}
function transliterator_transliterate(Transliterator|string $transliterator, string $string, int $start = 0, int $end = -1): string|false {}
#[Alias('Transliterator::getErrorCode')] function transliterator_get_error_code(Transliterator $transliterator): int {}
#[Alias('Transliterator::getErrorMessage')] function transliterator_get_error_message(Transliterator $transliterator): string {}

#[Handlers, NotSerializable, Tentative]
class Transliterator {
    public const int FORWARD = 0;
    public const int REVERSE = 1;
    public readonly string $id;

    final private function __construct() {}
    public static function create(string $id, int $direction = Transliterator::FORWARD): ?Transliterator {}
    public static function createFromRules(string $rules, int $direction = Transliterator::FORWARD): ?Transliterator {}
    public function createInverse(): ?Transliterator {}
    public static function listIDs(): array|false {}
    public function transliterate(string $string, int $start = 0, int $end = -1): string|false {}
    public function getErrorCode(): int {}
    public function getErrorMessage(): string {}
}
