<?php

interface DateTimeInterface
{
    public const string ATOM = 'Y-m-d\\TH:i:sP';
    public const string COOKIE = 'l, d-M-Y H:i:s T';
    public const string ISO8601 = 'Y-m-d\\TH:i:sO';
    public const string ISO8601_EXPANDED = 'X-m-d\\TH:i:sP';
    public const string RFC822 = 'D, d M y H:i:s O';
    public const string RFC850 = 'l, d-M-y H:i:s T';
    public const string RFC1036 = 'D, d M y H:i:s O';
    public const string RFC1123 = 'D, d M Y H:i:s O';
    #[\Deprecated(since: '8.5', message: 'as this format ignores the associated timezone and always uses GMT')]
    public const string RFC7231 = 'D, d M Y H:i:s \\G\\M\\T';
    public const string RFC2822 = 'D, d M Y H:i:s O';
    public const string RFC3339 = 'Y-m-d\\TH:i:sP';
    public const string RFC3339_EXTENDED = 'Y-m-d\\TH:i:s.vP';
    public const string RSS = 'D, d M Y H:i:s O';
    public const string W3C = 'Y-m-d\\TH:i:sP';

    #[Tentative] public function format(string $format): string;
    #[Tentative] public function getTimezone(): DateTimeZone|false;
    #[Tentative] public function getOffset(): int;
    #[Tentative] public function getTimestamp(): int;
    public function getMicrosecond(): int;
    #[Tentative] public function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval;
    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Tentative] public function __wakeup(): void;
    public function __serialize(): array;
    public function __unserialize(array $data): void;
}

#[Handlers]
class DateTime implements DateTimeInterface
{
    public function __construct(string $datetime = "now", ?DateTimeZone $timezone = null) {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Tentative] public function __wakeup(): void {}
    #[Tentative] public static function __set_state(array $array): DateTime {}
    #[Alias('DateTime::createFromInterface')]
    #[Tentative] public static function createFromImmutable(DateTimeImmutable $object): static {}
    public static function createFromInterface(DateTimeInterface $object): DateTime {}
    #[Tentative] public static function createFromFormat(string $format, #[Path] string $datetime, ?DateTimeZone $timezone = null): DateTime|false {}
    #[Tentative] public static function createFromTimestamp(int|float $timestamp): static {}
    #[Tentative] public static function getLastErrors(): array|false {}
    #[Tentative] public function format(string $format): string {}
    #[Tentative] public function modify(string $modifier): DateTime {}
    #[Tentative] public function add(DateInterval $interval): DateTime {}
    #[Tentative] public function sub(DateInterval $interval): DateTime {}
    #[Tentative] public function getTimezone(): DateTimeZone|false {}
    #[Tentative] public function setTimezone(DateTimeZone $timezone): DateTime {}
    #[Tentative] public function getOffset(): int {}
    public function getMicrosecond(): int {}
    #[Tentative] public function setTime(int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTime {}
    #[Tentative] public function setDate(int $year, int $month, int $day): DateTime {}
    #[Tentative] public function setISODate(int $year, int $week, int $dayOfWeek = 1): DateTime {}
    #[Tentative] public function setTimestamp(int $timestamp): DateTime {}
    public function setMicrosecond(int $microsecond): static {}
    #[Tentative] public function getTimestamp(): int {}
    #[Tentative] public function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval {}
}

#[Handlers]
class DateTimeImmutable implements DateTimeInterface
{
    #[Alias('DateTime::__construct')]
    public function __construct(string $datetime = "now", ?DateTimeZone $timezone = null) {}
    #[Alias('DateTime::__serialize')]
    public function __serialize(): array {}
    #[Alias('DateTime::__unserialize')]
    public function __unserialize(array $data): void {}
    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Alias('DateTime::__wakeup')]
    #[Tentative] public function __wakeup(): void {}
    #[Alias('DateTime::__set_state')]
    #[Tentative] public static function __set_state(array $array): DateTimeImmutable {}
    #[Alias('DateTime::createFromFormat')]
    #[Tentative] public static function createFromFormat(string $format, #[Path] string $datetime, ?DateTimeZone $timezone = null): DateTimeImmutable|false {}
    #[Alias('DateTime::createFromTimestamp')]
    #[Tentative] public static function createFromTimestamp(int|float $timestamp): static {}
    #[Alias('DateTime::getLastErrors')]
    #[Tentative] public static function getLastErrors(): array|false {}
    #[Alias('DateTime::format')]
    #[Tentative] public function format(string $format): string {}
    #[Alias('DateTime::getTimezone')]
    #[Tentative] public function getTimezone(): DateTimeZone|false {}
    #[Alias('DateTime::getOffset')]
    #[Tentative] public function getOffset(): int {}
    #[Alias('DateTime::getTimestamp')]
    #[Tentative] public function getTimestamp(): int {}
    #[Alias('DateTime::getMicrosecond')]
    public function getMicrosecond(): int {}
    #[Alias('DateTime::diff')]
    #[Tentative] public function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval {}
    #[\NoDiscard(message: 'as DateTimeImmutable::modify() does not modify the object itself')]
    #[Alias('DateTime::modify')]
    #[Tentative] public function modify(string $modifier): DateTimeImmutable {}
    #[\NoDiscard(message: 'as DateTimeImmutable::add() does not modify the object itself')]
    #[Alias('DateTime::add')]
    #[Tentative] public function add(DateInterval $interval): DateTimeImmutable {}
    #[\NoDiscard(message: 'as DateTimeImmutable::sub() does not modify the object itself')]
    #[Alias('DateTime::sub')]
    #[Tentative] public function sub(DateInterval $interval): DateTimeImmutable {}
    #[\NoDiscard(message: 'as DateTimeImmutable::setTimezone() does not modify the object itself')]
    #[Alias('DateTime::setTimezone')]
    #[Tentative] public function setTimezone(DateTimeZone $timezone): DateTimeImmutable {}
    #[\NoDiscard(message: 'as DateTimeImmutable::setTime() does not modify the object itself')]
    #[Alias('DateTime::setTime')]
    #[Tentative] public function setTime(int $hour, int $minute, int $second = 0, int $microsecond = 0): DateTimeImmutable {}
    #[\NoDiscard(message: 'as DateTimeImmutable::setDate() does not modify the object itself')]
    #[Alias('DateTime::setDate')]
    #[Tentative] public function setDate(int $year, int $month, int $day): DateTimeImmutable {}
    #[\NoDiscard(message: 'as DateTimeImmutable::setISODate() does not modify the object itself')]
    #[Alias('DateTime::setISODate')]
    #[Tentative] public function setISODate(int $year, int $week, int $dayOfWeek = 1): DateTimeImmutable {}
    #[\NoDiscard(message: 'as DateTimeImmutable::setTimestamp() does not modify the object itself')]
    #[Alias('DateTime::setTimestamp')]
    #[Tentative] public function setTimestamp(int $timestamp): DateTimeImmutable {}
    #[\NoDiscard(message: 'as DateTimeImmutable::setMicrosecond() does not modify the object itself')]
    #[Alias('DateTime::setMicrosecond')]
    public function setMicrosecond(int $microsecond): static {}
    #[Alias('DateTime::createFromInterface')]
    #[Tentative] public static function createFromMutable(DateTime $object): static {}
    #[Alias('DateTime::createFromInterface')]
    public static function createFromInterface(DateTimeInterface $object): DateTimeImmutable {}
}

#[Handlers]
class DateTimeZone
{
    public const int AFRICA = 1;
    public const int AMERICA = 2;
    public const int ANTARCTICA = 4;
    public const int ARCTIC = 8;
    public const int ASIA = 16;
    public const int ATLANTIC = 32;
    public const int AUSTRALIA = 64;
    public const int EUROPE = 128;
    public const int INDIAN = 256;
    public const int PACIFIC = 512;
    public const int UTC = 1024;
    public const int ALL = 2047;
    public const int ALL_WITH_BC = 4095;
    public const int PER_COUNTRY = 4096;

    public function __construct(#[Path] string $timezone) {}
    #[Tentative] public function getName(): string {}
    #[Tentative] public function getOffset(DateTimeInterface $datetime): int {}
    #[Tentative] public function getTransitions(int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647): array|false {}
    #[Tentative] public function getLocation(): array|false {}
    #[Tentative] public static function listAbbreviations(): array {}
    #[Tentative] public static function listIdentifiers(int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null): array {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Tentative] public function __wakeup(): void {}
    #[Tentative] public static function __set_state(array $array): DateTimeZone {}
}

#[Handlers]
class DateInterval
{
    public function __construct(string $duration) {}
    #[Tentative] public static function createFromDateString(string $datetime): DateInterval {}
    #[Tentative] public function format(string $format): string {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Tentative] public function __wakeup(): void {}
    #[Tentative] public static function __set_state(array $array): DateInterval {}
}

#[Handlers]
class DatePeriod implements IteratorAggregate
{
    public const int EXCLUDE_START_DATE = 1;
    public const int INCLUDE_END_DATE = 2;
    #[Virtual] public ?DateTimeInterface $start;
    #[Virtual] public ?DateTimeInterface $current;
    #[Virtual] public ?DateTimeInterface $end;
    #[Virtual] public ?DateInterval $interval;
    #[Virtual] public int $recurrences;
    #[Virtual] public bool $include_start_date;
    #[Virtual] public bool $include_end_date;

    public static function createFromISO8601String(string $specification, int $options = 0): static {}
    public function __construct($start, $interval = UNKNOWN, $end = UNKNOWN, $options = UNKNOWN) {}
    #[Tentative] public function getStartDate(): DateTimeInterface {}
    #[Tentative] public function getEndDate(): ?DateTimeInterface {}
    #[Tentative] public function getDateInterval(): DateInterval {}
    #[Tentative] public function getRecurrences(): ?int {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Tentative] public function __wakeup(): void {}
    #[Tentative] public static function __set_state(array $array): DatePeriod {}
    public function getIterator(): Iterator {}
}

class DateError extends Error {}

class DateObjectError extends DateError {}

class DateRangeError extends DateError {}

class DateException extends Exception {}

class DateInvalidTimeZoneException extends DateException {}

class DateInvalidOperationException extends DateException {}

class DateMalformedStringException extends DateException {}

class DateMalformedIntervalStringException extends DateException {}

class DateMalformedPeriodStringException extends DateException {}
