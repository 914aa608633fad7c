--TEST--
intl's calendars, time zones and date formats
--FILE--
<?php
require __DIR__ . '/attempt.inc';
date_default_timezone_set('Europe/Lisbon');
Locale::setDefault('en_GB');
$format = new IntlDateFormatter('de_DE', IntlDateFormatter::LONG, IntlDateFormatter::SHORT, 'Europe/Berlin');
$day = IntlGregorianCalendar::createFromDateTime(2020, 0, 31, 10, 30);
$zone = IntlTimeZone::createTimeZone('America/New_York');
attempt(
    fn() => [$format->format(86400), $format->format(new DateTime('2020-07-01 UTC')), $format->format($day)],
    fn() => $format->format(['tm_year' => 99, 'tm_mon' => 11, 'tm_mday' => 31]),
    fn() => [$format->parse('2. Januar 1970 um 01:00', $at), $at, array_slice($format->localtime('1. Juli 2020 um 02:00'), 1)],
    fn() => $format->format('later'),
    fn() => $format->setTimeZone('Mars/Base'),
    function () use ($format) {
        $copy = clone $format;
        $copy->setPattern('G y MMMM VV');
        $copy->setCalendar(IntlCalendar::createInstance(new DateTimeZone('+03:00'), '@calendar=buddhist'));
        return [$copy->format(0), $copy->getCalendar(), $format->getCalendar(), $format->getTimeZoneId()];
    },
    fn() => datefmt_create('ja@calendar=japanese', 0, 0, null, IntlDateFormatter::TRADITIONAL, 'Gy')->format(1e9),
    fn() => IntlDateFormatter::formatObject($day, [IntlDateFormatter::FULL, IntlDateFormatter::NONE], 'fr'),
    fn() => new IntlDatePatternGenerator('de')->getBestPattern('yMMMd'),
    function () use ($day) {
        $next = clone $day;
        $next->add(IntlCalendar::FIELD_MONTH, 1);
        return [$next->toDateTime()->format('c e'), $next->after($day), $next->isWeekend(), $next->isLeapYear(1900),
                $next->getActualMaximum(IntlCalendar::FIELD_DATE), $next->fieldDifference($day->getTime(), IntlCalendar::FIELD_DATE)];
    },
    fn() => [($hebrew = IntlCalendar::fromDateTime('2020-09-19 12:00', 'he@calendar=hebrew'))::class, $hebrew->get(1)],
    fn() => new IntlGregorianCalendar([]),
    fn() => iterator_to_array(new IntlIterator()),
    fn() => intlcal_get($day, 99),
    fn() => $day->setDate(2020, 1 << 40, 1),
    fn() => [$zone->getOffset(1.5936e12, false, $raw, $daylight), $raw, $daylight, $zone->getDisplayName(true, locale: 'fr')],
    fn() => [$zone == clone $zone, $zone == IntlTimeZone::getGMT(), $zone->toDateTimeZone()->getName()],
    fn() => [IntlTimeZone::getCanonicalID('Portugal'), IntlTimeZone::getRegion('Portugal'), IntlTimeZone::getWindowsID('Asia/Tokyo')],
    fn() => iterator_to_array(IntlTimeZone::createEnumeration('NL')),
    fn() => IntlTimeZone::getRegion('Nowhere'),
);
--EXPECT--
["2. Januar 1970 um 01:00","1. Juli 2020 um 02:00","31. Januar 2020 um 11:30"]
"31. Dezember 1999 um 00:00"
[86400,23,{"tm_min":0,"tm_hour":2,"tm_year":120,"tm_mday":1,"tm_wday":3,"tm_yday":183,"tm_mon":6,"tm_isdst":1}]
false [IntlDateFormatter::format(): string 'later' is not numeric, which would be required for it to be a valid date: U_ILLEGAL_ARGUMENT_ERROR]
IntlException: IntlDateFormatter::setTimeZone(): No such time zone: "Mars/Base"
["BE 2513 Januar GMT+03:00",false,1,"Europe/Berlin"]
"平成13"
"vendredi 31 janvier 2020"
"d. MMM y"
["2020-02-29T10:30:00+00:00 Europe/Lisbon",true,true,false,29,-29]
["IntlCalendar",5781]
TypeError: IntlGregorianCalendar::__construct(): Argument #1 ($timezoneOrYear) must be of type object|string|null, array given
Exception: The IntlIterator is not properly constructed
ValueError: intlcal_get(): Argument #2 ($field) must be a valid field
ValueError: IntlCalendar::setDate(): Argument #2 ($month) must be between -2147483648 and 2147483647
[true,-18000000,3600000,"heure d’été de l’Est nord-américain"]
[true,false,"America/New_York"]
["Europe/Lisbon","PT","Tokyo Standard Time"]
["Europe/Amsterdam"]
false [IntlTimeZone::getRegion(): error obtaining region: U_ILLEGAL_ARGUMENT_ERROR]
