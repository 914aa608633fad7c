// rt/ext/intl/date_formatter.c: dates and times, to and from a locale's text.
#include <math.h>
#include <unicode/udat.h>

#include "rt/ext/date/objects.h"
#include "rt/ext/intl/instants.h"

enum { CALENDAR_FROM_OBJECT = -1 };

typedef struct DateFormatter {
    IntlObject base;
    int64_t date_style, time_style;
    int64_t calendar_type;  // a UCalendarType, or CALENDAR_FROM_OBJECT
    String *locale;         // as it was asked for
} DateFormatter;

static void destroy(Object *object) {
    string_release(NATIVE(DateFormatter, object)->locale);
    udat_close(intl_take_handle(object));
}

static void clone_formatter(Object *copy, Object *original) {
    const UDateFormat *format = intl_handle_to_clone(original, "IntlDateFormatter");
    if (!format) return;
    UErrorCode status = U_ZERO_ERROR;
    DateFormatter *formatter = NATIVE(DateFormatter, copy);
    *formatter = *NATIVE(DateFormatter, original);
    formatter->base = (IntlObject){.handle = udat_clone(format, &status)};
    string_retain(formatter->locale);
}

const ObjectHandlers handlers_IntlDateFormatter = {INTL_NATIVE(DateFormatter), .destroy = destroy,
                                                   .clone = clone_formatter};
ERROR_METHODS(IntlDateFormatter)

static UDateFormat *format_of(Object *self) { return intl_begin(self, "IntlDateFormatter"); }
// ICU hands it out as constant, but it is the formatter's to change.
static UCalendar *calendar_in(UDateFormat *format) { return (UCalendar *)udat_getCalendar(format); }

// Construction.

static bool is_style(int64_t style) {
    return (style >= UDAT_NONE && style <= UDAT_SHORT) || (style >= UDAT_FULL_RELATIVE && style <= UDAT_SHORT_RELATIVE);
}

static UDateFormat *open_format(int64_t date_style, int64_t time_style, const char *locale, Utf16 pattern,
                                UErrorCode *status) {
    if (!icu_locale_is_well_formed(locale)) *status = U_ILLEGAL_ARGUMENT_ERROR;
    return udat_open((UDateFormatStyle)time_style, (UDateFormatStyle)date_style, locale, NULL, 0, pattern.units,
                     pattern.length, status);
}

static int64_t type_of_calendar(Value calendar) {
    return calendar.tag == TAG_OBJECT ? CALENDAR_FROM_OBJECT
           : calendar.tag == TAG_INT  ? calendar.integer
                                      : UCAL_GREGORIAN;
}

// A copy of an IntlCalendar, or a new one of that type in `zone`. NULL after failing.
static UCalendar *open_calendar(Object *self, Value given, const IcuZone *zone, const char *locale) {
    UErrorCode status = U_ZERO_ERROR;
    int64_t type = type_of_calendar(given);
    UCalendar *calendar = NULL;
    if (given.tag == TAG_OBJECT && intl_object(given.object)->handle)
        calendar = ucal_clone(intl_object(given.object)->handle, &status);
    else if (given.tag == TAG_OBJECT)
        intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "Found unconstructed IntlCalendar object");
    else if (type == UCAL_TRADITIONAL || type == UCAL_GREGORIAN)
        calendar = icu_calendar_open(zone, locale, (UCalendarType)type, &status);
    else
        intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR,
                  "Invalid value for calendar type; it must be one of IntlDateFormatter::TRADITIONAL (locale's default "
                  "calendar) or IntlDateFormatter::GREGORIAN. Alternatively, it can be an IntlCalendar object");
    if (U_FAILURE(status)) intl_fail(self, status, "Failure instantiating calendar");
    return calendar;
}

static const char *problem_with_styles(int64_t date_style, int64_t time_style) {
    if (!is_style(date_style) && date_style != UDAT_PATTERN) return "invalid date format style";
    if (!is_style(time_style) && time_style != UDAT_PATTERN) return "invalid time format style";
    if (date_style != UDAT_PATTERN || time_style == UDAT_PATTERN) return NULL;
    return "datefmt_create: time format must be IntlDateFormatter::PATTERN if date format is "
           "IntlDateFormatter::PATTERN";
}

static bool is_calendar_argument(Value calendar) {
    static const Type integer = {.mask = TYPE_INT};
    if (calendar.tag == TAG_NULL || value_is_instance(calendar, CLASS(IntlCalendar))) return true;
    bool is_scalar = calendar.tag < TAG_STRING ||
                     (calendar.tag == TAG_STRING &&
                      value_is_number(parse_numeric_prefix(calendar.string->bytes, calendar.string->length).number));
    if (is_scalar) return builtin_coerce(request.frame, 4, &integer);
    throw_argument_error(CLASS(TypeError), 5, "must be of type IntlCalendar|int|null, %s given", value_name(calendar));
    return false;
}

// An IntlCalendar brings its own zone, unless one is given.
static UCalendar *open_first_calendar(Object *self, Value given, Value zone_given, const char *locale) {
    bool needs_zone = given.tag != TAG_OBJECT || zone_given.tag != TAG_NULL;
    IcuZone *zone = needs_zone ? intl_open_zone(self, zone_given) : NULL;
    UCalendar *calendar = zone || !needs_zone ? open_calendar(self, given, zone, locale) : NULL;
    if (calendar && zone) icu_calendar_set_zone(calendar, zone);
    icu_zone_close(zone);
    return calendar;
}

void php_IntlDateFormatter____construct(Object *self, String *locale, int64_t date_style, int64_t time_style,
                                        Value zone, Value calendar_given, String *pattern) {
    intl_clear(self);
    if (!is_calendar_argument(calendar_given)) return;
    if (calendar_given.tag != TAG_NULL) calendar_given = request.frame->arguments[4];
    const char *problem =
        intl_object(self)->handle ? "cannot call constructor twice" : problem_with_styles(date_style, time_style);
    if (problem) intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "%s", problem);
    const char *name = problem ? NULL : intl_checked_locale(locale);
    if (!name || (locale && locale->length && !string_is(locale, "C") && !intl_is_known_locale(name))) return;
    SCOPED_UTF16 units = pattern ? utf16_of(pattern) : (Utf16){0};
    if (pattern && !intl_accepts(self, units, "error converting pattern to UTF-16")) return;
    UCalendar *calendar = open_first_calendar(self, calendar_given, zone, name);
    if (!calendar) return;
    UErrorCode status = U_ZERO_ERROR;
    UDateFormat *format = open_format(date_style, time_style, name, units, &status);
    if (format) {
        if (units.length) udat_applyPattern(format, true, units.units, units.length);
        udat_setCalendar(format, calendar);
        *NATIVE(DateFormatter, self) = (DateFormatter){
            {format, {status, NULL}}, date_style, time_style, type_of_calendar(calendar_given), string_from_c(name)};
    }
    ucal_close(calendar);
    if (!format) intl_fail(self, status, "date formatter creation failed");
}

Object *php_IntlDateFormatter__create(UNUSED Class *called, String *locale, int64_t date_style, int64_t time_style,
                                      Value zone, Value calendar, String *pattern) {
    Object *self = object_new(CLASS(IntlDateFormatter));
    php_IntlDateFormatter____construct(self, locale, date_style, time_style, zone, calendar, pattern);
    return intl_if_constructed(self);
}

// Attributes.

Value php_IntlDateFormatter__getDateType(Object *self) {
    return format_of(self) ? value_int(NATIVE(DateFormatter, self)->date_style) : VALUE_NULL;
}

Value php_IntlDateFormatter__getTimeType(Object *self) {
    return format_of(self) ? value_int(NATIVE(DateFormatter, self)->time_style) : VALUE_NULL;
}

Value php_IntlDateFormatter__getCalendar(Object *self) {
    int64_t type = NATIVE(DateFormatter, self)->calendar_type;
    return format_of(self) && type != CALENDAR_FROM_OBJECT ? value_int(type) : VALUE_FALSE;
}

Value php_IntlDateFormatter__getCalendarObject(Object *self) {
    UDateFormat *format = format_of(self);
    UErrorCode status = U_ZERO_ERROR;
    return value_object_or_null(format ? intl_calendar_object(ucal_clone(calendar_in(format), &status)) : NULL);
}

bool php_IntlDateFormatter__setCalendar(Object *self, Value given) {
    UDateFormat *format = format_of(self);
    if (!format) return false;
    DateFormatter *formatter = NATIVE(DateFormatter, self);
    UCalendar *calendar = open_calendar(self, given, icu_calendar_zone(calendar_in(format)), formatter->locale->bytes);
    if (!calendar) return false;
    udat_setCalendar(format, calendar);
    ucal_close(calendar);
    formatter->calendar_type = type_of_calendar(given);
    return true;
}

Value php_IntlDateFormatter__getTimeZoneId(Object *self) {
    UDateFormat *format = format_of(self);
    return value_string_or_false(format ? intl_zone_id(icu_calendar_zone(calendar_in(format))) : NULL);
}

Value php_IntlDateFormatter__getTimeZone(Object *self) {
    UDateFormat *format = format_of(self);
    return value_object_or_null(format ? intl_zone_object(icu_calendar_zone(calendar_in(format))) : NULL);
}

bool php_IntlDateFormatter__setTimeZone(Object *self, Value given) {
    UDateFormat *format = format_of(self);
    IcuZone *zone = format ? intl_open_zone(self, given) : NULL;
    if (zone) icu_calendar_set_zone(calendar_in(format), zone);
    icu_zone_close(zone);
    return zone != NULL;
}

Value php_IntlDateFormatter__getPattern(Object *self) {
    const UDateFormat *format = format_of(self);
    if (!format) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    String *pattern = ICU_TEXT(status, udat_toPattern(format, false, target, capacity, &status));
    return intl_result(self, pattern, &status, "Error getting formatter pattern");
}

bool php_IntlDateFormatter__setPattern(Object *self, String *pattern) {
    UDateFormat *format = format_of(self);
    SCOPED_UTF16 units = utf16_of(pattern);
    if (!format || !intl_accepts(self, units, "Error converting pattern to UTF-16")) return false;
    udat_applyPattern(format, false, units.units, units.length);
    return true;
}

Value php_IntlDateFormatter__getLocale(Object *self, int64_t type) {
    const UDateFormat *format = format_of(self);
    if (!format) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    return intl_name_result(self, udat_getLocaleByType(format, (ULocDataLocaleType)type, &status), &status,
                            "Error getting locale");
}

bool php_IntlDateFormatter__isLenient(Object *self) {
    const UDateFormat *format = format_of(self);
    return format && udat_isLenient(format);
}

void php_IntlDateFormatter__setLenient(Object *self, bool is_lenient) {
    UDateFormat *format = format_of(self);
    if (format) udat_setLenient(format, is_lenient);
}

// Formatting.

// The keys of localtime()'s array, in its order. ICU's number is PHP's plus `shift`.
static const struct {
    const char *key;
    UCalendarDateFields field;
    int shift;
} tm_fields[] = {
    {"tm_sec", UCAL_SECOND, 0},       {"tm_min", UCAL_MINUTE, 0}, {"tm_hour", UCAL_HOUR_OF_DAY, 0},
    {"tm_year", UCAL_YEAR, 1900},     {"tm_mday", UCAL_DATE, 0},  {"tm_wday", UCAL_DAY_OF_WEEK, 1},
    {"tm_yday", UCAL_DAY_OF_YEAR, 0}, {"tm_mon", UCAL_MONTH, 0},
};

static bool read_tm_fields(Object *self, UDateFormat *format, const Array *fields, UDate *instant) {
    UErrorCode status = U_ZERO_ERROR;
    UCalendar *calendar = ucal_clone(calendar_in(format), &status);
    for (size_t i = 0; i < LENGTH_OF(tm_fields); i++) {
        if (tm_fields[i].field == UCAL_DAY_OF_WEEK || tm_fields[i].field == UCAL_DAY_OF_YEAR) continue;
        const Value *found = array_find_c(fields, tm_fields[i].key);
        Value number = found ? value_deref(*found) : value_int(0);
        if (number.tag != TAG_INT || number.integer != (int32_t)number.integer)
            status = U_ILLEGAL_ARGUMENT_ERROR;
        else
            ucal_set(calendar, tm_fields[i].field, intl_clamp(number.integer + tm_fields[i].shift));
    }
    *instant = ucal_getMillis(calendar, &status);
    ucal_close(calendar);
    return intl_check(self, status, "date formatting failed");
}

static bool read_instant(Object *self, Value time, UDate *instant) {
    String *problem;
    if (intl_read_instant(time, instant, &problem)) return true;
    if (problem) intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "%s", problem->bytes);
    string_release(problem);
    return false;
}

static Value format_instant(Object *self, const UDateFormat *format, UDate instant) {
    UErrorCode status = U_ZERO_ERROR;
    String *text = ICU_TEXT(status, udat_format(format, instant, target, capacity, NULL, &status));
    return intl_result(self, text, &status, "Date formatting failed");
}

Value php_IntlDateFormatter__format(Object *self, Value time) {
    UDateFormat *format = format_of(self);
    if (!format || (time.tag == TAG_ARRAY && !array_count(time.array))) return VALUE_FALSE;
    UDate instant;
    bool is_read =
        time.tag == TAG_ARRAY ? read_tm_fields(self, format, time.array, &instant) : read_instant(self, time, &instant);
    return is_read ? format_instant(self, format, instant) : VALUE_FALSE;
}

// Reads the date's style and the time's. Gives what is wrong, or NULL.
static const char *read_styles(Value given, int64_t styles[2]) {
    static const char *const problems[] = {"bad format; the date format (first element of the array) is not valid",
                                           "bad format; the time format (second element of the array) is not valid"};
    styles[0] = styles[1] = given.tag == TAG_INT ? given.integer : UDAT_DEFAULT;
    if (!is_style(styles[0])) return "the date/time format type is invalid";
    if (given.tag != TAG_ARRAY) return NULL;
    if (array_count(given.array) != 2) return "bad format; if array, it must have two elements";
    size_t i = 0;
    ARRAY_FOR_EACH(entry, given.array) {
        if (entry.value.tag != TAG_INT || !is_style(entry.value.integer)) return problems[i % 2];
        styles[i++ % 2] = entry.value.integer;
    }
    return NULL;
}

// From formatObject()'s `$format`. NULL after failing.
static UDateFormat *open_described_format(Value given, const char *locale) {
    int64_t styles[2];
    const char *problem = read_styles(given, styles);
    String *pattern =
        given.tag == TAG_NULL || given.tag == TAG_INT || given.tag == TAG_ARRAY ? NULL : value_to_string(given);
    if (pattern && !pattern->length) problem = "the format is empty";
    SCOPED_UTF16 units = pattern ? utf16_of(pattern) : (Utf16){0};
    if (pattern && !units.units) problem = "could not create SimpleDateFormat";
    string_release(pattern);
    UErrorCode status = problem ? U_ILLEGAL_ARGUMENT_ERROR : U_ZERO_ERROR;
    if (styles[1] != UDAT_NONE) styles[1] &= ~UDAT_RELATIVE;
    if (units.length) styles[0] = styles[1] = UDAT_PATTERN;
    UDateFormat *format = open_format(styles[0], styles[1], locale, units, &status);
    if (!format) intl_fail(NULL, status, "%s", problem ? problem : "could not create DateFormat");
    return format;
}

static UCalendar *open_calendar_of(Object *time, const char *locale) {
    if (object_is(time, CLASS(IntlCalendar))) return open_calendar(NULL, value_object(time), NULL, locale);
    if (!object_is(time, CLASS(DateTimeInterface))) {
        intl_fail(NULL, U_ZERO_ERROR,
                  "the passed object must be an instance of either IntlCalendar or DateTimeInterface");
        return NULL;
    }
    IcuZone *zone = intl_open_zone_of_date(NULL, time);
    UCalendar *calendar = zone ? open_calendar(NULL, VALUE_NULL, zone, locale) : NULL;
    icu_zone_close(zone);
    return calendar;
}

Value php_IntlDateFormatter__formatObject(UNUSED Class *called, Value time, Value description, String *locale) {
    if (time.tag != TAG_OBJECT) {
        throw_argument_error(CLASS(TypeError), 1, "must be of type object, %s given", value_name(time));
        return VALUE_NULL;
    }
    UDateFormat *format = open_described_format(description, intl_locale(locale));
    UCalendar *calendar = format ? open_calendar_of(time.object, intl_locale(locale)) : NULL;
    if (calendar) udat_setCalendar(format, calendar);
    UDate instant;
    Value text = calendar && read_instant(NULL, time, &instant) ? format_instant(NULL, format, instant) : VALUE_FALSE;
    ucal_close(calendar);
    udat_close(format);
    return text;
}

// Parsing.

// Into the formatter's calendar, or without touching that if `instant` is not NULL.
static bool parse(Object *self, const String *text, Reference *offset, UDate *instant, const char *message) {
    int64_t start = offset ? value_to_int(offset->value) : 0;
    UDateFormat *format = format_of(self);
    if (!format) return false;
    if (start != (int32_t)start)
        return intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "String index is out of valid range.");
    SCOPED_UTF16 units = utf16_of(text);
    if ((uint64_t)start > text->length || !intl_accepts(self, units, "Error converting timezone to UTF-16"))
        return false;
    int32_t position = (int32_t)start;
    UErrorCode status = U_ZERO_ERROR;
    if (instant)
        *instant = udat_parse(format, units.units, units.length, &position, &status);
    else
        udat_parseCalendar(format, calendar_in(format), units.units, units.length, &position, &status);
    reference_assign(offset, value_int(position));
    return intl_check(self, status, message);
}

static Value timestamp_of(UDate instant) {
    double seconds = trunc(instant / MILLISECONDS_PER_SECOND);
    return float_fits_int(seconds) ? value_int((int64_t)seconds) : value_float(seconds);
}

Value php_IntlDateFormatter__parse(Object *self, String *text, Reference *offset) {
    UDate instant = 0;
    return parse(self, text, offset, &instant, "Date parsing failed") ? timestamp_of(instant) : VALUE_FALSE;
}

Value php_IntlDateFormatter__parseToCalendar(Object *self, String *text, Reference *offset) {
    if (offset && offset->value.tag > TAG_STRING) {
        throw_argument_error(CLASS(TypeError), 2, "must be of type int, %s given", value_name(offset->value));
        return VALUE_NULL;
    }
    if (!parse(self, text, offset, NULL, "Calendar parsing failed")) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    UDate instant = ucal_getMillis(calendar_in(intl_object(self)->handle), &status);
    return intl_check(self, status, "Date parsing failed") ? timestamp_of(instant) : VALUE_FALSE;
}

Value php_IntlDateFormatter__localtime(Object *self, String *text, Reference *offset) {
    if (!parse(self, text, offset, NULL, "Date parsing failed")) return VALUE_FALSE;
    const UCalendar *calendar = calendar_in(intl_object(self)->handle);
    UErrorCode status = U_ZERO_ERROR;
    Array *fields = array_new_hashed(LENGTH_OF(tm_fields) + 1);
    for (size_t i = 0; i < LENGTH_OF(tm_fields); i++)
        array_set_c(fields, tm_fields[i].key,
                    value_int((int64_t)ucal_get(calendar, tm_fields[i].field, &status) - tm_fields[i].shift));
    array_set_c(fields, "tm_isdst", value_int(ucal_inDaylightTime(calendar, &status)));
    if (intl_check(self, status, "Date parsing - localtime failed : could not get a field from calendar"))
        return value_array(fields);
    array_release(fields);
    return VALUE_FALSE;
}
