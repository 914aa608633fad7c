<?php

#[Alias('IntlTimeZone::countEquivalentIDs')] function intltz_count_equivalent_ids(string $timezoneId): int|false {}
#[Alias('IntlTimeZone::createDefault')] function intltz_create_default(): IntlTimeZone {}
#[Alias('IntlTimeZone::createEnumeration')] function intltz_create_enumeration(string|int|null $countryOrRawOffset = null): IntlIterator|false {}
#[Alias('IntlTimeZone::createTimeZone')] function intltz_create_time_zone(string $timezoneId): ?IntlTimeZone {}
#[Alias('IntlTimeZone::createTimeZoneIDEnumeration')] function intltz_create_time_zone_id_enumeration(int $type, ?string $region = null, ?int $rawOffset = null): IntlIterator|false {}
#[Alias('IntlTimeZone::fromDateTimeZone')] function intltz_from_date_time_zone(DateTimeZone $timezone): ?IntlTimeZone {}
#[Alias('IntlTimeZone::getCanonicalID')] function intltz_get_canonical_id(string $timezoneId, &$isSystemId = null): string|false {}
#[Alias('IntlTimeZone::getDisplayName')] function intltz_get_display_name(IntlTimeZone $timezone, bool $dst = false, int $style = IntlTimeZone::DISPLAY_LONG, ?string $locale = null): string|false {}
#[Alias('IntlTimeZone::getDSTSavings')] function intltz_get_dst_savings(IntlTimeZone $timezone): int {}
#[Alias('IntlTimeZone::getEquivalentID')] function intltz_get_equivalent_id(string $timezoneId, int $offset): string|false {}
#[Alias('IntlTimeZone::getErrorCode')] function intltz_get_error_code(IntlTimeZone $timezone): int|false {}
#[Alias('IntlTimeZone::getErrorMessage')] function intltz_get_error_message(IntlTimeZone $timezone): string|false {}
#[Alias('IntlTimeZone::getGMT')] function intltz_get_gmt(): IntlTimeZone {}
#[Alias('IntlTimeZone::getID')] function intltz_get_id(IntlTimeZone $timezone): string|false {}
#[Alias('IntlTimeZone::getOffset')] function intltz_get_offset(IntlTimeZone $timezone, float $timestamp, bool $local, &$rawOffset, &$dstOffset): bool {}
#[Alias('IntlTimeZone::getRawOffset')] function intltz_get_raw_offset(IntlTimeZone $timezone): int {}
#[Alias('IntlTimeZone::getRegion')] function intltz_get_region(string $timezoneId): string|false {}
#[Alias('IntlTimeZone::getTZDataVersion')] function intltz_get_tz_data_version(): string|false {}
#[Alias('IntlTimeZone::getUnknown')] function intltz_get_unknown(): IntlTimeZone {}
#[Alias('IntlTimeZone::getWindowsID')] function intltz_get_windows_id(string $timezoneId): string|false {}
#[Alias('IntlTimeZone::getIDForWindowsID')] function intltz_get_id_for_windows_id(string $timezoneId, ?string $region = null): string|false {}
#[Alias('IntlTimeZone::hasSameRules')] function intltz_has_same_rules(IntlTimeZone $timezone, IntlTimeZone $other): bool {}
#[Alias('IntlTimeZone::toDateTimeZone')] function intltz_to_date_time_zone(IntlTimeZone $timezone): DateTimeZone|false {}
#[Alias('IntlTimeZone::useDaylightTime')] function intltz_use_daylight_time(IntlTimeZone $timezone): bool {}

#[Handlers, NotSerializable, Tentative]
class IntlTimeZone {
    public const int DISPLAY_SHORT = 1;
    public const int DISPLAY_LONG = 2;
    public const int DISPLAY_SHORT_GENERIC = 3;
    public const int DISPLAY_LONG_GENERIC = 4;
    public const int DISPLAY_SHORT_GMT = 5;
    public const int DISPLAY_LONG_GMT = 6;
    public const int DISPLAY_SHORT_COMMONLY_USED = 7;
    public const int DISPLAY_GENERIC_LOCATION = 8;
    public const int TYPE_ANY = 0;
    public const int TYPE_CANONICAL = 1;
    public const int TYPE_CANONICAL_LOCATION = 2;

    private function __construct() {}
    public static function countEquivalentIDs(string $timezoneId): int|false {}
    public static function createDefault(): IntlTimeZone {}
    public static function createEnumeration(string|int|null $countryOrRawOffset = null): IntlIterator|false {}
    public static function createTimeZone(string $timezoneId): ?IntlTimeZone {}
    public static function createTimeZoneIDEnumeration(int $type, ?string $region = null, ?int $rawOffset = null): IntlIterator|false {}
    public static function fromDateTimeZone(DateTimeZone $timezone): ?IntlTimeZone {}
    public static function getCanonicalID(string $timezoneId, &$isSystemId = null): string|false {}
    public function getDisplayName(bool $dst = false, int $style = IntlTimeZone::DISPLAY_LONG, ?string $locale = null): string|false {}
    public function getDSTSavings(): int {}
    public static function getEquivalentID(string $timezoneId, int $offset): string|false {}
    public function getErrorCode(): int|false {}
    public function getErrorMessage(): string|false {}
    public static function getGMT(): IntlTimeZone {}
    public function getID(): string|false {}
    public function getOffset(float $timestamp, bool $local, &$rawOffset, &$dstOffset): bool {}
    public function getRawOffset(): int {}
    public static function getRegion(string $timezoneId): string|false {}
    public static function getTZDataVersion(): string|false {}
    public static function getUnknown(): IntlTimeZone {}
    public static function getWindowsID(string $timezoneId): string|false {}
    public static function getIDForWindowsID(string $timezoneId, ?string $region = null): string|false {}
    public function hasSameRules(IntlTimeZone $other): bool {}
    public function toDateTimeZone(): DateTimeZone|false {}
    public function useDaylightTime(): bool {}
}
