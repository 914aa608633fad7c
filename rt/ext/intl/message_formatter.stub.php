<?php

#[Alias('MessageFormatter::create')] function msgfmt_create(string $locale, string $pattern): ?MessageFormatter {}
#[Alias('MessageFormatter::format')] function msgfmt_format(MessageFormatter $formatter, array $values): string|false {}
#[Alias('MessageFormatter::formatMessage')] function msgfmt_format_message(string $locale, string $pattern, array $values): string|false {}
#[Alias('MessageFormatter::parse')] function msgfmt_parse(MessageFormatter $formatter, string $string): array|false {}
#[Alias('MessageFormatter::parseMessage')] function msgfmt_parse_message(string $locale, string $pattern, string $message): array|false {}
#[Alias('MessageFormatter::setPattern')] function msgfmt_set_pattern(MessageFormatter $formatter, string $pattern): bool {}
#[Alias('MessageFormatter::getPattern')] function msgfmt_get_pattern(MessageFormatter $formatter): string|false {}
#[Alias('MessageFormatter::getLocale')] function msgfmt_get_locale(MessageFormatter $formatter): string {}
#[Alias('MessageFormatter::getErrorCode')] function msgfmt_get_error_code(MessageFormatter $formatter): int {}
#[Alias('MessageFormatter::getErrorMessage')] function msgfmt_get_error_message(MessageFormatter $formatter): string {}

#[Handlers, NotSerializable, Tentative]
class MessageFormatter {
    public function __construct(string $locale, string $pattern) {}
    public static function create(string $locale, string $pattern): ?MessageFormatter {}
    public function format(array $values): string|false {}
    public static function formatMessage(string $locale, string $pattern, array $values): string|false {}
    public function parse(string $string): array|false {}
    public static function parseMessage(string $locale, string $pattern, string $message): array|false {}
    public function setPattern(string $pattern): bool {}
    public function getPattern(): string|false {}
    public function getLocale(): string {}
    public function getErrorCode(): int {}
    public function getErrorMessage(): string {}
}
