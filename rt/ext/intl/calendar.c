// rt/ext/intl/calendar.c: IntlCalendar. calendar_create.c makes them.
#include "rt/ext/date/objects.h"
#include "rt/ext/intl/instants.h"

static const char ICU_FAILED[] = "Call to ICU method has failed";

static void destroy(Object *object) { ucal_close(intl_take_handle(object)); }

static void clone_calendar(Object *copy, Object *original) {
    const UCalendar *calendar = intl_handle_to_clone(original, "IntlCalendar");
    UErrorCode status = U_ZERO_ERROR;
    if (calendar) intl_object(copy)->handle = ucal_clone(calendar, &status);
}

static Array *describe_fields(const UCalendar *calendar) {
    static const char *const names[] = {"era",
                                        "year",
                                        "month",
                                        "week of year",
                                        "week of month",
                                        "day of month",
                                        "day of year",
                                        "day of week",
                                        "day of week in month",
                                        "AM/PM",
                                        "hour",
                                        "hour of day",
                                        "minute",
                                        "second",
                                        "millisecond",
                                        "zone offset",
                                        "DST offset",
                                        "year for week of year",
                                        "localized day of week",
                                        "extended year",
                                        "julian day",
                                        "milliseconds in day",
                                        "is leap month"};
    Array *fields = array_new_hashed(LENGTH_OF(names));
    for (UCalendarDateFields i = 0; i < LENGTH_OF(names); i++) {
        // PHP shows these two in the other order.
        UCalendarDateFields field = i == UCAL_DATE ? UCAL_DAY_OF_YEAR : i == UCAL_DAY_OF_YEAR ? UCAL_DATE : i;
        UErrorCode status = U_ZERO_ERROR;
        int32_t number = ucal_get(calendar, field, &status);
        array_set_c(fields, names[field], U_SUCCESS(status) ? value_int(number) : value_from_c(u_errorName(status)));
    }
    return fields;
}

static Array *properties(Object *object, Purpose purpose) {
    if (purpose != PURPOSE_DEBUG) return ordinary_properties(object, purpose);
    const UCalendar *calendar = intl_object(object)->handle;
    Array *shown = array_new_hashed(5);
    array_set_c(shown, "valid", value_bool(calendar));
    if (!calendar) return shown;
    UErrorCode status = U_ZERO_ERROR;
    array_set_c(shown, "type", value_from_c(ucal_getType(calendar, &status)));
    array_set_c(shown, "timeZone", value_array(intl_describe_zone(icu_calendar_zone(calendar))));
    array_set_c(shown, "locale", value_from_c(ucal_getLocaleByType(calendar, ULOC_VALID_LOCALE, &status)));
    array_set_c(shown, "fields", value_array(describe_fields(calendar)));
    return shown;
}

const ObjectHandlers handlers_IntlCalendar = {INTL_NATIVE(IntlObject), .destroy = destroy, .clone = clone_calendar,
                                              .properties = properties};
ERROR_METHODS_OF_VALUES(IntlCalendar)

Value compute_IntlCalendar__FIELD_FIELD_COUNT(void) { return value_int(UCAL_FIELD_COUNT); }

// These give NULL after throwing.

static UCalendar *calendar_of(Object *self) { return intl_begin(self, "IntlCalendar"); }

static UCalendar *calendar_if(Object *self, bool is_valid, uint32_t position, const char *requirement) {
    if (is_valid) return calendar_of(self);
    throw_argument_error(CLASS(ValueError), intl_position(position), "must be %s", requirement);
    return NULL;
}

static UCalendar *calendar_with_field(Object *self, int64_t field, uint32_t position) {
    return calendar_if(self, field >= 0 && field < UCAL_FIELD_COUNT, position, "a valid field");
}

static UCalendar *calendar_with_weekday(Object *self, int64_t day) {
    return calendar_if(self, day >= UCAL_SUNDAY && day <= UCAL_SATURDAY, 1, "a valid day of the week");
}

static Value int_result(Object *self, int32_t number, const UErrorCode *status) {
    return intl_check(self, *status, ICU_FAILED) ? value_int(number) : VALUE_FALSE;
}

// Reading fields.

Value php_IntlCalendar__get(Object *self, int64_t field) {
    const UCalendar *calendar = calendar_with_field(self, field, 1);
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? int_result(self, ucal_get(calendar, (UCalendarDateFields)field, &status), &status) : VALUE_NULL;
}

static Value limit(Object *self, int64_t field, UCalendarLimitType type) {
    const UCalendar *calendar = calendar_with_field(self, field, 1);
    if (!calendar) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    return int_result(self, ucal_getLimit(calendar, (UCalendarDateFields)field, type, &status), &status);
}

#define LIMIT_METHOD(method, type) \
    Value php_IntlCalendar__##method(Object *self, int64_t field) { return limit(self, field, type); }
LIMIT_METHOD(getMinimum, UCAL_MINIMUM)
LIMIT_METHOD(getMaximum, UCAL_MAXIMUM)
LIMIT_METHOD(getGreatestMinimum, UCAL_GREATEST_MINIMUM)
LIMIT_METHOD(getLeastMaximum, UCAL_LEAST_MAXIMUM)
LIMIT_METHOD(getActualMinimum, UCAL_ACTUAL_MINIMUM)
LIMIT_METHOD(getActualMaximum, UCAL_ACTUAL_MAXIMUM)

bool php_IntlCalendar__isSet(Object *self, int64_t field) {
    const UCalendar *calendar = calendar_with_field(self, field, 1);
    return calendar && ucal_isSet(calendar, (UCalendarDateFields)field);
}

Value php_IntlCalendar__fieldDifference(Object *self, double instant, int64_t field) {
    UCalendar *calendar = calendar_with_field(self, field, 2);
    if (!calendar) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    return int_result(self, ucal_getFieldDifference(calendar, instant, (UCalendarDateFields)field, &status), &status);
}

// Changing fields.

void php_IntlCalendar__setDate(Object *self, int64_t year, int64_t month, int64_t day) {
    intl_calendar_set_fields(calendar_of(self), (Value[]){value_int(year), value_int(month), value_int(day)}, 3, 1);
}

void php_IntlCalendar__setDateTime(Object *self, int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                                   Value second) {
    Value fields[] = {value_int(year), value_int(month), value_int(day), value_int(hour), value_int(minute), second};
    intl_calendar_set_fields(calendar_of(self), fields, second.tag == TAG_INT ? 6 : 5, 1);
}

bool intl_calendar_set_fields(UCalendar *calendar, const Value *numbers, uint32_t count, uint32_t first_position) {
    static const UCalendarDateFields fields[] = {UCAL_YEAR,        UCAL_MONTH,  UCAL_DATE,
                                                 UCAL_HOUR_OF_DAY, UCAL_MINUTE, UCAL_SECOND};
    for (uint32_t i = 0; calendar && i < count; i++)
        if (!intl_is_int32(numbers[i].integer, first_position + i)) return false;
    for (uint32_t i = 0; calendar && i < count && i < LENGTH_OF(fields); i++)
        ucal_set(calendar, fields[i], (int32_t)numbers[i].integer);
    return calendar != NULL;
}

// With two arguments, they are a field and its value.
void php_IntlCalendar__set(Object *self, int64_t year, int64_t month, Value day, Value hour, Value minute,
                           Value second) {
    uint32_t count = builtin_argument_count() + 1 - intl_position(1);
    if (count == 2) {
        bool fits = intl_is_int32(year, intl_position(1)) && intl_is_int32(month, intl_position(2));
        UCalendar *calendar = fits ? calendar_with_field(self, year, 1) : NULL;
        if (calendar) ucal_set(calendar, (UCalendarDateFields)year, (int32_t)month);
        return;
    }
    if (request.frame->function->scope)
        raise_deprecated("Calling IntlCalendar::set() with more than 2 arguments is deprecated, use either "
                         "IntlCalendar::setDate() or IntlCalendar::setDateTime() instead");
    if (has_thrown()) return;
    if (count == 4)
        throw_error(CLASS(ArgumentCountError), "IntlCalendar::set() has no variant with exactly 4 parameters");
    else
        intl_calendar_set_fields(calendar_of(self),
                                 (Value[]){value_int(year), value_int(month), day, hour, minute, second}, count,
                                 intl_position(1));
}

void php_IntlCalendar__clear(Object *self, Value field) {
    UCalendar *calendar = field.tag == TAG_INT ? calendar_with_field(self, field.integer, 1) : calendar_of(self);
    if (calendar && field.tag == TAG_INT)
        ucal_clearField(calendar, (UCalendarDateFields)field.integer);
    else if (calendar)
        ucal_clear(calendar);
}

bool php_IntlCalendar__add(Object *self, int64_t field, int64_t amount) {
    UCalendar *calendar = calendar_with_field(self, field, 1);
    if (!calendar || !intl_is_int32(amount, intl_position(2))) return false;
    UErrorCode status = U_ZERO_ERROR;
    ucal_add(calendar, (UCalendarDateFields)field, (int32_t)amount, &status);
    return intl_check(self, status, "Error calling underlying method");
}

bool php_IntlCalendar__roll(Object *self, int64_t field, Value given) {
    UCalendar *calendar = calendar_with_field(self, field, 1);
    if (!calendar) return false;
    if (value_is_bool(given)) builtin_deprecated("Passing bool is deprecated, use 1 or -1 instead");
    int64_t amount = given.tag == TAG_FALSE ? -1 : value_to_int(given);
    if (!intl_is_int32(amount, intl_position(2))) return false;
    UErrorCode status = U_ZERO_ERROR;
    ucal_roll(calendar, (UCalendarDateFields)field, (int32_t)amount, &status);
    return intl_check(self, status, "Error calling ICU Calendar::roll");
}

// The instant and the zone.

Value php_IntlCalendar__getTime(Object *self) {
    const UCalendar *calendar = calendar_of(self);
    if (!calendar) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    UDate instant = ucal_getMillis(calendar, &status);
    return intl_check(self, status, "error calling ICU Calendar::getTime") ? value_float(instant) : VALUE_FALSE;
}

bool php_IntlCalendar__setTime(Object *self, double instant) {
    UCalendar *calendar = calendar_of(self);
    if (!calendar) return false;
    UErrorCode status = U_ZERO_ERROR;
    ucal_setMillis(calendar, instant, &status);
    return intl_check(self, status, "Call to underlying method failed");
}

Value php_IntlCalendar__getTimeZone(Object *self) {
    const UCalendar *calendar = calendar_of(self);
    return value_object_or_null(calendar ? intl_zone_object(icu_calendar_zone(calendar)) : NULL);
}

bool php_IntlCalendar__setTimeZone(Object *self, Value given) {
    UCalendar *calendar = calendar_of(self);
    if (!calendar || given.tag == TAG_NULL) return true;
    IcuZone *zone = intl_open_zone(self, given);
    if (zone) icu_calendar_set_zone(calendar, zone);
    icu_zone_close(zone);
    return zone != NULL;
}

bool php_IntlCalendar__inDaylightTime(Object *self) {
    const UCalendar *calendar = calendar_of(self);
    if (!calendar) return false;
    UErrorCode status = U_ZERO_ERROR;
    bool is_daylight = ucal_inDaylightTime(calendar, &status);
    return intl_check(self, status, "Error calling ICU method") && is_daylight;
}

Value php_IntlCalendar__toDateTime(Object *self) {
    Value instant = php_IntlCalendar__getTime(self);
    if (instant.tag != TAG_FLOAT) return instant;
    double seconds = instant.real / MILLISECONDS_PER_SECOND;
    if (!float_fits_int(seconds))
        return value_bool(
            intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "The calendar date is out of the range for a 64-bit integer"));
    Object *zone = intl_zone_to_date_zone(icu_calendar_zone(intl_object(self)->handle));
    if (!zone) return VALUE_NULL;
    Moment moment = {.timestamp = (int64_t)seconds, .zone = *zone_of(zone)};
    Object *date = date_object_new(CLASS(DateTime), &moment);
    object_release(zone);
    return value_object_or_null(date);
}

// Comparing.

static bool are_constructed(Object *self, Object *other) {
    if (calendar_of(self) && !intl_object(other)->handle)
        throw_argument_error(CLASS(Error), intl_position(1), "is uninitialized");
    return !has_thrown();
}

static bool instants_compare_as(Object *self, Object *other, int sign) {
    if (!are_constructed(self, other)) return false;
    UErrorCode status = U_ZERO_ERROR;
    UDate own = ucal_getMillis(intl_object(self)->handle, &status);
    UDate theirs = ucal_getMillis(intl_object(other)->handle, &status);
    return intl_check(self, status, "Error calling ICU method") && (own > theirs) - (own < theirs) == sign;
}

bool php_IntlCalendar__before(Object *self, Object *other) { return instants_compare_as(self, other, -1); }
bool php_IntlCalendar__equals(Object *self, Object *other) { return instants_compare_as(self, other, 0); }
bool php_IntlCalendar__after(Object *self, Object *other) { return instants_compare_as(self, other, 1); }

bool php_IntlCalendar__isEquivalentTo(Object *self, Object *other) {
    return are_constructed(self, other) && ucal_equivalentTo(intl_object(self)->handle, intl_object(other)->handle);
}

// The week.

Value php_IntlCalendar__getDayOfWeekType(Object *self, int64_t day) {
    const UCalendar *calendar = calendar_with_weekday(self, day);
    if (!calendar) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    return int_result(self, (int32_t)ucal_getDayOfWeekType(calendar, (UCalendarDaysOfWeek)day, &status), &status);
}

Value php_IntlCalendar__getWeekendTransition(Object *self, int64_t day) {
    const UCalendar *calendar = calendar_with_weekday(self, day);
    if (!calendar) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    int32_t time = ucal_getWeekendTransition(calendar, (UCalendarDaysOfWeek)day, &status);
    return intl_check(self, status, "Error calling ICU method") ? value_int(time) : VALUE_FALSE;
}

bool php_IntlCalendar__isWeekend(Object *self, Value instant) {
    const UCalendar *calendar = calendar_of(self);
    if (!calendar) return false;
    UErrorCode status = U_ZERO_ERROR;
    bool is_weekend =
        ucal_isWeekend(calendar, instant.tag == TAG_FLOAT ? instant.real : ucal_getMillis(calendar, &status), &status);
    return intl_check(self, status, "Error calling ICU method") && is_weekend;
}

// Attributes.

static int32_t get_attribute(Object *self, UCalendarAttribute attribute) {
    const UCalendar *calendar = calendar_of(self);
    return calendar ? ucal_getAttribute(calendar, attribute) : 0;
}

static void set_attribute(UCalendar *calendar, UCalendarAttribute attribute, int64_t value) {
    if (calendar) ucal_setAttribute(calendar, attribute, (int32_t)value);
}

bool php_IntlCalendar__isLenient(Object *self) { return get_attribute(self, UCAL_LENIENT); }
Value php_IntlCalendar__getFirstDayOfWeek(Object *self) {
    return value_int(get_attribute(self, UCAL_FIRST_DAY_OF_WEEK));
}
Value php_IntlCalendar__getMinimalDaysInFirstWeek(Object *self) {
    return value_int(get_attribute(self, UCAL_MINIMAL_DAYS_IN_FIRST_WEEK));
}
int64_t php_IntlCalendar__getRepeatedWallTimeOption(Object *self) {
    return get_attribute(self, UCAL_REPEATED_WALL_TIME);
}
int64_t php_IntlCalendar__getSkippedWallTimeOption(Object *self) { return get_attribute(self, UCAL_SKIPPED_WALL_TIME); }

void php_IntlCalendar__setLenient(Object *self, bool is_lenient) {
    set_attribute(calendar_of(self), UCAL_LENIENT, is_lenient);
}

void php_IntlCalendar__setFirstDayOfWeek(Object *self, int64_t day) {
    set_attribute(calendar_with_weekday(self, day), UCAL_FIRST_DAY_OF_WEEK, day);
}

void php_IntlCalendar__setMinimalDaysInFirstWeek(Object *self, int64_t days) {
    set_attribute(calendar_if(self, days >= 1 && days <= 7, 1, "between 1 and 7"), UCAL_MINIMAL_DAYS_IN_FIRST_WEEK,
                  days);
}

void php_IntlCalendar__setRepeatedWallTimeOption(Object *self, int64_t option) {
    set_attribute(calendar_if(self, option == UCAL_WALLTIME_FIRST || option == UCAL_WALLTIME_LAST, 1,
                              "either IntlCalendar::WALLTIME_FIRST or IntlCalendar::WALLTIME_LAST"),
                  UCAL_REPEATED_WALL_TIME, option);
}

void php_IntlCalendar__setSkippedWallTimeOption(Object *self, int64_t option) {
    set_attribute(calendar_if(self, option >= UCAL_WALLTIME_LAST && option <= UCAL_WALLTIME_NEXT_VALID, 1,
                              "one of IntlCalendar::WALLTIME_FIRST, IntlCalendar::WALLTIME_LAST, or "
                              "IntlCalendar::WALLTIME_NEXT_VALID"),
                  UCAL_SKIPPED_WALL_TIME, option);
}

String *php_IntlCalendar__getType(Object *self) {
    const UCalendar *calendar = calendar_of(self);
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? string_from_c(ucal_getType(calendar, &status)) : NULL;
}

Value php_IntlCalendar__getLocale(Object *self, int64_t type) {
    const UCalendar *calendar = calendar_if(self, type == ULOC_ACTUAL_LOCALE || type == ULOC_VALID_LOCALE, 1,
                                            "either Locale::ACTUAL_LOCALE or Locale::VALID_LOCALE");
    if (!calendar) return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    return intl_name_result(self, ucal_getLocaleByType(calendar, (ULocDataLocaleType)type, &status), &status,
                            ICU_FAILED);
}

// What only the Gregorian calendar has.

bool php_IntlGregorianCalendar__setGregorianChange(Object *self, double instant) {
    UCalendar *calendar = calendar_of(self);
    if (!calendar) return false;
    UErrorCode status = U_ZERO_ERROR;
    ucal_setGregorianChange(calendar, instant, &status);
    return intl_check(self, status, "error calling ICU method");
}

double php_IntlGregorianCalendar__getGregorianChange(Object *self) {
    const UCalendar *calendar = calendar_of(self);
    UErrorCode status = U_ZERO_ERROR;
    return calendar ? ucal_getGregorianChange(calendar, &status) : 0;
}

bool php_IntlGregorianCalendar__isLeapYear(Object *self, int64_t year) {
    const UCalendar *calendar = intl_is_int32(year, intl_position(1)) ? calendar_of(self) : NULL;
    return calendar && icu_calendar_is_leap_year(calendar, (int32_t)year);
}
