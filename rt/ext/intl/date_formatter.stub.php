<?php

#[Alias('IntlDateFormatter::create')] function datefmt_create(?string $locale, int $dateType = IntlDateFormatter::FULL, int $timeType = IntlDateFormatter::FULL, IntlTimeZone|DateTimeZone|string|null $timezone = null, IntlCalendar|int|null $calendar = null, ?string $pattern = null): ?IntlDateFormatter {}
#[Alias('IntlDateFormatter::getDateType')] function datefmt_get_datetype(IntlDateFormatter $formatter): int|false {}
#[Alias('IntlDateFormatter::getTimeType')] function datefmt_get_timetype(IntlDateFormatter $formatter): int|false {}
#[Alias('IntlDateFormatter::getCalendar')] function datefmt_get_calendar(IntlDateFormatter $formatter): int|false {}
#[Alias('IntlDateFormatter::setCalendar')] function datefmt_set_calendar(IntlDateFormatter $formatter, IntlCalendar|int|null $calendar): bool {}
#[Alias('IntlDateFormatter::getTimeZoneId')] function datefmt_get_timezone_id(IntlDateFormatter $formatter): string|false {}
#[Alias('IntlDateFormatter::getCalendarObject')] function datefmt_get_calendar_object(IntlDateFormatter $formatter): IntlCalendar|false|null {}
#[Alias('IntlDateFormatter::getTimeZone')] function datefmt_get_timezone(IntlDateFormatter $formatter): IntlTimeZone|false {}
#[Alias('IntlDateFormatter::setTimeZone')] function datefmt_set_timezone(IntlDateFormatter $formatter, IntlTimeZone|DateTimeZone|string|null $timezone): bool {}
#[Alias('IntlDateFormatter::setPattern')] function datefmt_set_pattern(IntlDateFormatter $formatter, string $pattern): bool {}
#[Alias('IntlDateFormatter::getPattern')] function datefmt_get_pattern(IntlDateFormatter $formatter): string|false {}
#[Alias('IntlDateFormatter::getLocale')] function datefmt_get_locale(IntlDateFormatter $formatter, int $type = ULOC_ACTUAL_LOCALE): string|false {}
#[Alias('IntlDateFormatter::setLenient')] function datefmt_set_lenient(IntlDateFormatter $formatter, bool $lenient): void {}
#[Alias('IntlDateFormatter::isLenient')] function datefmt_is_lenient(IntlDateFormatter $formatter): bool {}
#[Alias('IntlDateFormatter::format')] function datefmt_format(IntlDateFormatter $formatter, $datetime): string|false {}
#[Alias('IntlDateFormatter::formatObject')] function datefmt_format_object($datetime, $format = null, ?string $locale = null): string|false {}
#[Alias('IntlDateFormatter::parse')] function datefmt_parse(IntlDateFormatter $formatter, string $string, &$offset = null): int|float|false {}
#[Alias('IntlDateFormatter::localtime')] function datefmt_localtime(IntlDateFormatter $formatter, string $string, &$offset = null): array|false {}
#[Alias('IntlDateFormatter::getErrorCode')] function datefmt_get_error_code(IntlDateFormatter $formatter): int {}
#[Alias('IntlDateFormatter::getErrorMessage')] function datefmt_get_error_message(IntlDateFormatter $formatter): string {}

#[Handlers, NotSerializable]
class IntlDateFormatter {
    public const int FULL = 0;
    public const int LONG = 1;
    public const int MEDIUM = 2;
    public const int SHORT = 3;
    public const int NONE = -1;
    public const int RELATIVE_FULL = 128;
    public const int RELATIVE_LONG = 129;
    public const int RELATIVE_MEDIUM = 130;
    public const int RELATIVE_SHORT = 131;
    public const int PATTERN = -2;
    public const int GREGORIAN = 1;
    public const int TRADITIONAL = 0;

    public function __construct(?string $locale, int $dateType = IntlDateFormatter::FULL, int $timeType = IntlDateFormatter::FULL, IntlTimeZone|DateTimeZone|string|null $timezone = null, $calendar = null, ?string $pattern = null) {}
    #[Tentative] public static function create(?string $locale, int $dateType = IntlDateFormatter::FULL, int $timeType = IntlDateFormatter::FULL, IntlTimeZone|DateTimeZone|string|null $timezone = null, IntlCalendar|int|null $calendar = null, ?string $pattern = null): ?IntlDateFormatter {}
    #[Tentative] public function getDateType(): int|false {}
    #[Tentative] public function getTimeType(): int|false {}
    #[Tentative] public function getCalendar(): int|false {}
    #[Tentative] public function setCalendar(IntlCalendar|int|null $calendar): bool {}
    #[Tentative] public function getTimeZoneId(): string|false {}
    #[Tentative] public function getCalendarObject(): IntlCalendar|false|null {}
    #[Tentative] public function getTimeZone(): IntlTimeZone|false {}
    #[Tentative] public function setTimeZone(IntlTimeZone|DateTimeZone|string|null $timezone): bool {}
    #[Tentative] public function setPattern(string $pattern): bool {}
    #[Tentative] public function getPattern(): string|false {}
    #[Tentative] public function getLocale(int $type = ULOC_ACTUAL_LOCALE): string|false {}
    #[Tentative] public function setLenient(bool $lenient): void {}
    #[Tentative] public function isLenient(): bool {}
    #[Tentative] public function format($datetime): string|false {}
    #[Tentative] public static function formatObject($datetime, $format = null, ?string $locale = null): string|false {}
    #[Tentative] public function parse(string $string, &$offset = null): int|float|false {}
    public function parseToCalendar(string $string, &$offset = null): int|float|false {}
    #[Tentative] public function localtime(string $string, &$offset = null): array|false {}
    #[Tentative] public function getErrorCode(): int {}
    #[Tentative] public function getErrorMessage(): string {}
}

#[Handlers, NotSerializable]
class IntlDatePatternGenerator {
    public function __construct(?string $locale = null) {}
    public static function create(?string $locale = null): ?IntlDatePatternGenerator {}
    public function getBestPattern(string $skeleton): string|false {}
}
