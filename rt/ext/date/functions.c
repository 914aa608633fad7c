// rt/ext/date/functions.c: the functions that deal in timestamps and arrays rather than objects.
#include "rt/ext/date/objects.h"

int64_t php_time(void) { return moment_now(&date_utc_zone).timestamp; }

bool php_checkdate(int64_t month, int64_t day, int64_t year) {
    return year >= 1 && year <= INT16_MAX && date_is_valid(year, month, day);
}

Value php_strtotime(String *text, Value base) {
    Parsed parsed = date_parse_text(text);
    Moment moment = moment_of_argument(base, date_default_zone());
    if (!parsed.errors.count) parsed_resolve(&parsed, &moment, false);
    parsed_release(&parsed);
    return parsed.errors.count ? VALUE_FALSE : value_int(moment.timestamp);
}

static int64_t given_or(Value argument, int64_t fallback) {
    return argument.tag == TAG_NULL ? fallback : argument.integer;
}

static Value make_time(const Zone *zone, int64_t hour, Value minute, Value second, Value month, Value day, Value year) {
    Moment moment = moment_now(zone);
    Civil now = moment_civil(&moment);
    Civil civil = {given_or(year, now.year),
                   given_or(month, now.month),
                   given_or(day, now.day),
                   hour,
                   given_or(minute, now.minute),
                   given_or(second, now.second),
                   0};
    if (civil.year >= 0 && civil.year <= 100) civil.year = year_from_two_digits(civil.year);
    moment_place(&moment, civil, NULL, PREFER_NEITHER);
    return value_int(moment.timestamp);
}

Value php_mktime(int64_t hour, Value minute, Value second, Value month, Value day, Value year) {
    return make_time(date_default_zone(), hour, minute, second, month, day, year);
}

Value php_gmmktime(int64_t hour, Value minute, Value second, Value month, Value day, Value year) {
    return make_time(&date_utc_zone, hour, minute, second, month, day, year);
}

typedef struct NamedInt {
    const char *name;
    int64_t value;
} NamedInt;

static Array *array_of_ints(const NamedInt *fields, size_t count, bool has_names) {
    Array *array = array_new(count);
    for (size_t i = 0; i < count; i++) {
        if (has_names)
            array_set_c(array, fields[i].name, value_int(fields[i].value));
        else
            array_append(array, value_int(fields[i].value));
    }
    return array;
}

Array *php_localtime(Value timestamp, bool associative) {
    Moment moment = moment_of_argument(timestamp, date_default_zone());
    Civil civil = moment_civil(&moment);
    const NamedInt fields[] = {
        {"tm_sec", civil.second},
        {"tm_min", civil.minute},
        {"tm_hour", civil.hour},
        {"tm_mday", civil.day},
        {"tm_mon", civil.month - 1},
        {"tm_year", civil.year - 1900},
        {"tm_wday", civil_weekday(&civil)},
        {"tm_yday", civil_day_of_year(&civil)},
        {"tm_isdst", moment_phase(&moment).is_dst},
    };
    return array_of_ints(fields, LENGTH_OF(fields), associative);
}

Array *php_getdate(Value timestamp) {
    Moment moment = moment_of_argument(timestamp, date_default_zone());
    Civil civil = moment_civil(&moment);
    const NamedInt fields[] = {
        {"seconds", civil.second}, {"minutes", civil.minute},           {"hours", civil.hour},
        {"mday", civil.day},       {"wday", civil_weekday(&civil)},     {"mon", civil.month},
        {"year", civil.year},      {"yday", civil_day_of_year(&civil)},
    };
    Array *date = array_of_ints(fields, LENGTH_OF(fields), true);
    array_set_c(date, "weekday", value_from_c(date_weekday_names[civil_weekday(&civil)]));
    array_set_c(date, "month", value_from_c(date_month_names[civil.month - 1]));
    array_append(date, value_int(moment.timestamp));
    return date;
}

static Array *describe_civil(const Civil *civil) {
    const NamedInt fields[] = {{"year", civil->year}, {"month", civil->month},   {"day", civil->day},
                               {"hour", civil->hour}, {"minute", civil->minute}, {"second", civil->second}};
    return array_of_ints(fields, LENGTH_OF(fields), true);
}

static Value messages_of(const Problems *problems) {
    return value_array(problems->count ? array_retain(problems->by_position) : array_empty());
}

void date_describe_problems(Array *description, const Parsed *parsed) {
    array_set_c(description, "warning_count", value_int(parsed->warnings.count));
    array_set_c(description, "warnings", messages_of(&parsed->warnings));
    array_set_c(description, "error_count", value_int(parsed->errors.count));
    array_set_c(description, "errors", messages_of(&parsed->errors));
}

static void describe_zone(Array *description, const Zone *zone) {
    array_set_c(description, "zone_type", value_int(zone->kind));
    if (zone->kind == ZONE_OFFSET || zone->kind == ZONE_ABBREVIATION) {
        array_set_c(description, "zone", value_int(zone->offset - zone->is_dst * SECONDS_PER_HOUR));
        array_set_c(description, "is_dst", value_bool(zone->is_dst));
    }
    if (zone->kind == ZONE_ABBREVIATION || strcmp(zone->name, "UTC") == 0)
        array_set_c(description, "tz_abbr", value_from_c(zone->name));
    if (zone->kind == ZONE_NAMED) array_set_c(description, "tz_id", value_from_c(zone->name));
}

static Array *describe_shift(const Shift *shift) {
    Array *description = describe_civil(&shift->by);
    if (shift->has_weekday) array_set_c(description, "weekday", value_int(shift->weekday));
    if (shift->special == SPECIAL_WORKDAYS) array_set_c(description, "weekdays", value_int(shift->workdays));
    if (shift->month_end)
        array_set_c(description, shift->month_end == MONTH_FIRST_DAY ? "first_day_of_month" : "last_day_of_month",
                    VALUE_TRUE);
    return description;
}

static Array *describe(OWNED Parsed parsed) {
    Array *description = describe_civil(&parsed.civil);
    ARRAY_FOR_EACH(entry, description) {
        if (entry.value.integer == UNSET) *entry.slot = VALUE_FALSE;
    }
    int64_t microsecond = parsed.civil.microsecond;
    array_set_c(description, "fraction",
                microsecond == UNSET ? VALUE_FALSE : value_float((double)microsecond / MICROSECONDS_PER_SECOND));
    date_describe_problems(description, &parsed);
    array_set_c(description, "is_localtime", value_bool(parsed.is_local));
    if (parsed.is_local) describe_zone(description, &parsed.zone);
    if (parsed.has_shift) array_set_c(description, "relative", value_array(describe_shift(&parsed.shift)));
    parsed_release(&parsed);
    return description;
}

Array *php_date_parse(String *text) { return describe(date_parse_text(text)); }
Array *php_date_parse_from_format(String *format, String *text) { return describe(date_parse_by_format(format, text)); }
