// rt/ext/intl/calendar_create.c: the ways to make an IntlCalendar, and its other static methods.
#include "rt/ext/date/objects.h"
#include "rt/ext/intl/instants.h"

Object *intl_calendar_object(UCalendar *calendar) {
    return intl_wrap(icu_calendar_is_gregorian(calendar) ? CLASS(IntlGregorianCalendar) : CLASS(IntlCalendar),
                     calendar);
}

static bool read_date(Object *date, UDate *instant) {
    const Moment *moment = moment_of(date);
    if (!moment) return false;
    int32_t milliseconds = moment->microsecond / 1000;
    *instant = (double)moment->timestamp * MILLISECONDS_PER_SECOND + milliseconds;
    return true;
}

static String *read_calendar(const UCalendar *calendar, UDate *instant) {
    if (!calendar) return string_from_c("IntlCalendar object is not properly constructed");
    UErrorCode status = U_ZERO_ERROR;
    *instant = ucal_getMillis(calendar, &status);
    return U_SUCCESS(status) ? NULL : string_from_c("call to internal Calendar::getTime() has failed");
}

bool intl_read_instant(Value time, UDate *instant, String **problem) {
    *problem = NULL;
    if (value_is_instance(time, CLASS(DateTimeInterface))) return read_date(time.object, instant);
    if (value_is_instance(time, CLASS(IntlCalendar))) {
        *problem = read_calendar(intl_object(time.object)->handle, instant);
    } else if (time.tag == TAG_OBJECT) {
        *problem =
            string_from_c("invalid object type for date/time (only IntlCalendar and DateTimeInterface permitted)");
    } else if (time.tag == TAG_STRING) {
        NumericPrefix prefix = parse_numeric_prefix(time.string->bytes, time.string->length);
        *instant = value_to_float(prefix.number) * MILLISECONDS_PER_SECOND;
        if (!value_is_number(prefix.number) || !prefix.is_whole)
            *problem = string_format("string '%s' is not numeric, which would be required for it to be a valid date",
                                     time.string->bytes);
    } else if (value_is_number(time)) {
        *instant = value_to_float(time) * MILLISECONDS_PER_SECOND;
    } else {
        *problem = string_from_c("invalid PHP type for date");
    }
    return !*problem;
}

// Closes the zone, which is NULL if something has failed already.
static UCalendar *open_calendar(IcuZone *zone, const char *locale, UCalendarType type) {
    if (!zone) return NULL;
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = icu_calendar_open(zone, locale, type, &status);
    icu_zone_close(zone);
    if (!calendar) intl_fail(NULL, status, "Error creating ICU Calendar object");
    return calendar;
}

static const char *locale_or_default(const String *locale) { return locale ? locale->bytes : intl_default_locale(); }

void php_IntlCalendar____construct(UNUSED Object *self) {
    throw_error(CLASS(Exception), "An object of this type cannot be created with the new operator");
}

Object *php_IntlCalendar__createInstance(UNUSED Class *called, Value zone, String *locale) {
    intl_clear(NULL);
    UCalendar *calendar = open_calendar(intl_open_zone(NULL, zone), locale_or_default(locale), UCAL_TRADITIONAL);
    return calendar ? intl_calendar_object(calendar) : NULL;
}

Object *php_IntlCalendar__fromDateTime(UNUSED Class *called, Value given, String *locale) {
    intl_clear(NULL);
    Object *date =
        given.tag == TAG_OBJECT ? object_retain(given.object) : object_construct(CLASS(DateTime), ARGUMENTS(given));
    if (!date) return NULL;
    UCalendar *calendar =
        open_calendar(intl_open_zone_of_date(NULL, date), locale_or_default(locale), UCAL_TRADITIONAL);
    UErrorCode status = U_ZERO_ERROR;
    if (calendar) ucal_setMillis(calendar, (double)moment_of(date)->timestamp * MILLISECONDS_PER_SECOND, &status);
    object_release(date);
    return calendar ? intl_calendar_object(calendar) : NULL;
}

double php_IntlCalendar__getNow(UNUSED Class *called) { return ucal_getNow(); }

Array *php_IntlCalendar__getAvailableLocales(UNUSED Class *called) {
    Array *locales = array_new(0);
    for (int32_t i = 0; i < ucal_countAvailable(); i++)
        if (intl_has_locale(ucal_getAvailable(i))) array_append(locales, value_from_c(ucal_getAvailable(i)));
    return locales;
}

Value php_IntlCalendar__getKeywordValuesForLocale(UNUSED Class *called, String *keyword, String *locale,
                                                  bool only_common) {
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *values = ucal_getKeywordValuesForLocale(keyword->bytes, locale->bytes, only_common, &status);
    return intl_iterator_new(values, status, "error calling underlying method");
}

// Gregorian calendars.

static void construct_from_fields(Object *self, const Value *numbers, uint32_t count) {
    UCalendar *calendar = open_calendar(intl_open_zone(NULL, VALUE_NULL), uloc_getDefault(), UCAL_GREGORIAN);
    if (!calendar) return;
    ucal_clear(calendar);
    ucal_set(calendar, UCAL_ERA, 1);
    if (intl_calendar_set_fields(calendar, numbers, count, 1))
        intl_object(self)->handle = calendar;
    else
        ucal_close(calendar);
}

static Object *create_from_fields(const Value *numbers, uint32_t count) {
    intl_clear(NULL);
    Object *self = object_new(CLASS(IntlGregorianCalendar));
    construct_from_fields(self, numbers, count);
    return intl_if_constructed(self);
}

Object *php_IntlGregorianCalendar__createFromDate(UNUSED Class *called, int64_t year, int64_t month, int64_t day) {
    return create_from_fields((Value[]){value_int(year), value_int(month), value_int(day)}, 3);
}

Object *php_IntlGregorianCalendar__createFromDateTime(UNUSED Class *called, int64_t year, int64_t month, int64_t day,
                                                      int64_t hour, int64_t minute, Value second) {
    Value fields[] = {value_int(year), value_int(month), value_int(day), value_int(hour), value_int(minute), second};
    return create_from_fields(fields, second.tag == TAG_INT ? 6 : 5);
}

static void construct_in_zone(Object *self, const Value *arguments, uint32_t count) {
    static const Type zone = {.mask = TYPE_OBJECT | TYPE_STRING | TYPE_NULL},
                      locale = {.mask = TYPE_STRING | TYPE_NULL};
    if ((count && !builtin_coerce(request.frame, 0, &zone)) ||
        (count > 1 && !builtin_coerce(request.frame, 1, &locale)))
        return;
    IcuZone *opened = intl_open_zone(NULL, count ? arguments[0] : VALUE_NULL);
    intl_object(self)->handle =
        open_calendar(opened, locale_or_default(count > 1 ? arguments[1].string : NULL), UCAL_GREGORIAN);
}

// The arguments are a zone and a locale, or else the fields. Nulls at the end do not count.
static void construct_from_arguments(Object *self) {
    static const Type integer = {.mask = TYPE_INT};
    const Value *arguments = request.frame->arguments;
    uint32_t count = builtin_argument_count();
    while (count && arguments[count - 1].tag <= TAG_NULL) count--;
    if (count == 4) throw_error(CLASS(ArgumentCountError), "No variant with 4 arguments (excluding trailing NULLs)");
    for (uint32_t i = 0; count > 2 && i < count && !has_thrown(); i++) builtin_coerce(request.frame, i, &integer);
    if (has_thrown() || !intl_begin_construction(self, "IntlGregorianCalendar")) return;
    (count > 2 ? construct_from_fields : construct_in_zone)(self, arguments, count);
}

#define SIX_ARGUMENTS \
    UNUSED Value year, UNUSED Value month, UNUSED Value day, UNUSED Value hour, UNUSED Value minute, UNUSED Value second

void php_IntlGregorianCalendar____construct(Object *self, SIX_ARGUMENTS) {
    if (builtin_argument_count() > 2)
        raise_deprecated("Calling IntlGregorianCalendar::__construct() with more than 2 arguments is deprecated, use "
                         "either IntlGregorianCalendar::createFromDate() or "
                         "IntlGregorianCalendar::createFromDateTime() instead");
    if (!has_thrown()) construct_from_arguments(self);
}

Object *php_intlgregcal_create_instance(SIX_ARGUMENTS) {
    Object *self = object_new(CLASS(IntlGregorianCalendar));
    construct_from_arguments(self);
    return intl_if_constructed(self);
}
