<?php

const DATE_ATOM = 'Y-m-d\\TH:i:sP';
const DATE_COOKIE = 'l, d-M-Y H:i:s T';
const DATE_ISO8601 = 'Y-m-d\\TH:i:sO';
const DATE_ISO8601_EXPANDED = 'X-m-d\\TH:i:sP';
const DATE_RFC822 = 'D, d M y H:i:s O';
const DATE_RFC850 = 'l, d-M-y H:i:s T';
const DATE_RFC1036 = 'D, d M y H:i:s O';
const DATE_RFC1123 = 'D, d M Y H:i:s O';
#[\Deprecated(since: '8.5', message: 'as this format ignores the associated timezone and always uses GMT')]
const DATE_RFC7231 = 'D, d M Y H:i:s \\G\\M\\T';
const DATE_RFC2822 = 'D, d M Y H:i:s O';
const DATE_RFC3339 = 'Y-m-d\\TH:i:sP';
const DATE_RFC3339_EXTENDED = 'Y-m-d\\TH:i:s.vP';
const DATE_RSS = 'D, d M Y H:i:s O';
const DATE_W3C = 'Y-m-d\\TH:i:sP';
#[\Deprecated(since: '8.4', message: 'as date_sunrise() and date_sunset() were deprecated in 8.1')]
const SUNFUNCS_RET_TIMESTAMP = 0;
#[\Deprecated(since: '8.4', message: 'as date_sunrise() and date_sunset() were deprecated in 8.1')]
const SUNFUNCS_RET_STRING = 1;
#[\Deprecated(since: '8.4', message: 'as date_sunrise() and date_sunset() were deprecated in 8.1')]
const SUNFUNCS_RET_DOUBLE = 2;

function strtotime(string $datetime, ?int $baseTimestamp = null): int|false {}
function date(string $format, ?int $timestamp = null): string {}
function idate(string $format, ?int $timestamp = null): int|false {}
function gmdate(string $format, ?int $timestamp = null): string {}
function mktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, ?int $year = null): int|false {}
function gmmktime(int $hour, ?int $minute = null, ?int $second = null, ?int $month = null, ?int $day = null, ?int $year = null): int|false {}
#[Pure] function checkdate(int $month, int $day, int $year): bool {}
#[\Deprecated(since: '8.1', message: 'use IntlDateFormatter::format() instead')]
function strftime(string $format, ?int $timestamp = null): string|false {}
#[\Deprecated(since: '8.1', message: 'use IntlDateFormatter::format() instead')]
function gmstrftime(string $format, ?int $timestamp = null): string|false {}
function time(): int {}
function localtime(?int $timestamp = null, bool $associative = false): array {}
function getdate(?int $timestamp = null): array {}
function date_create(string $datetime = "now", ?DateTimeZone $timezone = null): DateTime|false {}
function date_create_immutable(string $datetime = "now", ?DateTimeZone $timezone = null): DateTimeImmutable|false {}
function date_create_from_format(string $format, #[Path] string $datetime, ?DateTimeZone $timezone = null): DateTime|false {}
function date_create_immutable_from_format(string $format, #[Path] string $datetime, ?DateTimeZone $timezone = null): DateTimeImmutable|false {}
function date_parse(string $datetime): array {}
function date_parse_from_format(string $format, #[Path] string $datetime): array {}
function date_get_last_errors(): array|false {}
#[Alias('DateTime::format')]
function date_format(DateTimeInterface $object, string $format): string {}
function date_modify(DateTime $object, string $modifier): DateTime|false {}
#[Alias('DateTime::add')]
function date_add(DateTime $object, DateInterval $interval): DateTime {}
#[Alias('DateTime::sub')]
function date_sub(DateTime $object, DateInterval $interval): DateTime {}
#[Alias('DateTime::getTimezone')]
function date_timezone_get(DateTimeInterface $object): DateTimeZone|false {}
#[Alias('DateTime::setTimezone')]
function date_timezone_set(DateTime $object, DateTimeZone $timezone): DateTime {}
#[Alias('DateTime::getOffset')]
function date_offset_get(DateTimeInterface $object): int {}
#[Alias('DateTime::diff')]
function date_diff(DateTimeInterface $baseObject, DateTimeInterface $targetObject, bool $absolute = false): DateInterval {}
#[Alias('DateTime::setTime')]
function date_time_set(DateTime $object, int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTime {}
#[Alias('DateTime::setDate')]
function date_date_set(DateTime $object, int $year, int $month, int $day): DateTime {}
#[Alias('DateTime::setISODate')]
function date_isodate_set(DateTime $object, int $year, int $week, int $dayOfWeek = 1): DateTime {}
#[Alias('DateTime::setTimestamp')]
function date_timestamp_set(DateTime $object, int $timestamp): DateTime {}
#[Alias('DateTime::getTimestamp')]
function date_timestamp_get(DateTimeInterface $object): int {}
function timezone_open(#[Path] string $timezone): DateTimeZone|false {}
#[Alias('DateTimeZone::getName')]
function timezone_name_get(DateTimeZone $object): string {}
function timezone_name_from_abbr(string $abbr, int $utcOffset = -1, int $isDST = -1): string|false {}
#[Alias('DateTimeZone::getOffset')]
function timezone_offset_get(DateTimeZone $object, DateTimeInterface $datetime): int {}
#[Alias('DateTimeZone::getTransitions')]
function timezone_transitions_get(DateTimeZone $object, int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647): array|false {}
#[Alias('DateTimeZone::getLocation')]
function timezone_location_get(DateTimeZone $object): array|false {}
function timezone_identifiers_list(int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null): array {}
function timezone_abbreviations_list(): array {}
function timezone_version_get(): string {}
function date_interval_create_from_date_string(string $datetime): DateInterval|false {}
#[Alias('DateInterval::format')]
function date_interval_format(DateInterval $object, string $format): string {}
function date_default_timezone_set(string $timezoneId): bool {}
function date_default_timezone_get(): string {}
#[\Deprecated(since: '8.1', message: 'use date_sun_info() instead')]
function date_sunrise(int $timestamp, int $returnFormat = SUNFUNCS_RET_STRING, ?float $latitude = null, ?float $longitude = null, ?float $zenith = null, ?float $utcOffset = null): string|int|float|false {}
#[\Deprecated(since: '8.1', message: 'use date_sun_info() instead')]
function date_sunset(int $timestamp, int $returnFormat = SUNFUNCS_RET_STRING, ?float $latitude = null, ?float $longitude = null, ?float $zenith = null, ?float $utcOffset = null): string|int|float|false {}
function date_sun_info(int $timestamp, float $latitude, float $longitude): array {}
