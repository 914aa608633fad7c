// rt/ext/calendar/calendar.c: the functions that convert and name dates.
#include "rt/ext/date/calendar.h"

#include <inttypes.h>
#include <limits.h>

#include "calendar_stubs.h"
#include "rt/ext/calendar/systems.h"
#include "rt/platform/clock.h"

enum { ABBREVIATION = 3 };

typedef struct Calendar {
    const char *name, *symbol;
    int64_t (*to_day)(CalendarDate date);
    CalendarDate (*from_day)(int64_t day);
    const char *const *months;
    int month_count, longest_month;
} Calendar;

static const char *const jewish_months[] = {"Tishri", "Heshvan", "Kislev", "Tevet",  "Shevat", "Adar I", "Adar II",
                                            "Nisan",  "Iyyar",   "Sivan",  "Tammuz", "Av",     "Elul"};
static const char *const french_months[] = {"Vendemiaire", "Brumaire",  "Frimaire", "Nivose",   "Pluviose",
                                            "Ventose",     "Germinal",  "Floreal",  "Prairial", "Messidor",
                                            "Thermidor",   "Fructidor", "Extra"};

static const Calendar calendars[CONSTANT_CAL_NUM_CALS] = {
    {"Gregorian", "CAL_GREGORIAN", gregorian_to_day, gregorian_from_day, date_month_names, 12, 31},
    {"Julian", "CAL_JULIAN", julian_to_day, julian_from_day, date_month_names, 12, 31},
    {"Jewish", "CAL_JEWISH", jewish_to_day, jewish_from_day, jewish_months, 13, 30},
    {"French", "CAL_FRENCH", french_to_day, french_from_day, french_months, 13, 30},
};

static const Calendar *calendar_argument(int64_t id, uint32_t position) {
    if (id >= 0 && id < CONSTANT_CAL_NUM_CALS) return &calendars[id];
    throw_argument_error(CLASS(ValueError), position, "must be a valid calendar ID");
    return NULL;
}

static bool check_range(int64_t value, uint32_t position, int lowest, int highest) {
    if (value >= lowest && value <= highest) return true;
    throw_argument_error(CLASS(ValueError), position, "must be between %d and %d", lowest, highest);
    return false;
}

static bool check_year(int64_t year, uint32_t position) {
    if (year >= INT_MAX) throw_argument_error(CLASS(ValueError), position, "must be less than %d", INT_MAX - 1);
    return year < INT_MAX;
}

// PHP keeps only the low 32 bits of each.
static CalendarDate date_of(int64_t month, int64_t day, int64_t year) {
    return (CalendarDate){(int)year, (int)month, (int)day};
}

static String *date_text(CalendarDate date) { return string_format("%d/%d/%" PRId64, date.month, date.day, date.year); }

static String *month_name(const Calendar *calendar, CalendarDate date, bool is_short) {
    if (!date.month) return string_empty();
    if (calendar->months == jewish_months && date.month == LAST_ADAR && !jewish_is_leap(date.year))
        return string_from_c("Adar");
    const char *name = calendar->months[date.month - 1];
    return is_short && calendar->months == date_month_names ? string_new(name, ABBREVIATION) : string_from_c(name);
}

int64_t php_gregoriantojd(int64_t month, int64_t day, int64_t year) {
    return gregorian_to_day(date_of(month, day, year));
}
int64_t php_juliantojd(int64_t month, int64_t day, int64_t year) { return julian_to_day(date_of(month, day, year)); }
int64_t php_frenchtojd(int64_t month, int64_t day, int64_t year) { return french_to_day(date_of(month, day, year)); }

int64_t php_jewishtojd(int64_t month, int64_t day, int64_t year) {
    return check_range(year, 3, INT_MIN, INT_MAX) ? jewish_to_day(date_of(month, day, year)) : 0;
}

String *php_jdtogregorian(int64_t julian_day) { return date_text(gregorian_from_day(julian_day)); }
String *php_jdtojulian(int64_t julian_day) { return date_text(julian_from_day(julian_day)); }
String *php_jdtofrench(int64_t julian_day) { return date_text(french_from_day(julian_day)); }

String *php_jdtojewish(int64_t julian_day, bool hebrew, int64_t flags) {
    CalendarDate date = jewish_from_day(julian_day);
    if (!hebrew) return date_text(date);
    if (date.year >= 1 && date.year <= 9999) return jewish_in_hebrew(date, flags);
    throw_error(CLASS(ValueError), "Year out of range (0-9999)");
    return NULL;
}

Value php_jddayofweek(int64_t julian_day, int64_t mode) {
    int weekday = weekday_of(julian_day % 7 - EPOCH_DAY);
    if (mode == CONSTANT_CAL_DOW_SHORT) return value_from_bytes(date_weekday_names[weekday], ABBREVIATION);
    return mode == CONSTANT_CAL_DOW_LONG ? value_from_c(date_weekday_names[weekday]) : value_int(weekday);
}

String *php_jdmonthname(int64_t julian_day, int64_t mode) {
    static const int ids[] = {CONSTANT_CAL_GREGORIAN, CONSTANT_CAL_GREGORIAN, CONSTANT_CAL_JULIAN,
                              CONSTANT_CAL_JULIAN,    CONSTANT_CAL_JEWISH,    CONSTANT_CAL_FRENCH};
    if (mode < 0 || mode >= (int64_t)COUNT_OF(ids)) mode = CONSTANT_CAL_MONTH_GREGORIAN_SHORT;
    const Calendar *calendar = &calendars[ids[mode]];
    return month_name(calendar, calendar->from_day(julian_day),
                      mode == CONSTANT_CAL_MONTH_GREGORIAN_SHORT || mode == CONSTANT_CAL_MONTH_JULIAN_SHORT);
}

int64_t php_cal_to_jd(int64_t calendar, int64_t month, int64_t day, int64_t year) {
    bool is_valid = calendar_argument(calendar, 1) && check_range(month, 2, 1, INT_MAX - 1) &&
                    check_range(day, 3, INT_MIN, INT_MAX) && check_year(year, 4);
    return is_valid ? calendars[calendar].to_day(date_of(month, day, year)) : 0;
}

Array *php_cal_from_jd(int64_t julian_day, int64_t calendar) {
    const Calendar *system = calendar_argument(calendar, 2);
    if (!system) return NULL;
    CalendarDate date = system->from_day(julian_day);
    bool has_weekday = calendar != CONSTANT_CAL_JEWISH || date.year;
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "date", value_string(date_text(date)));
    array_set_c(fields, "month", value_int(date.month));
    array_set_c(fields, "day", value_int(date.day));
    array_set_c(fields, "year", value_int(date.year));
    array_set_c(fields, "dow", has_weekday ? php_jddayofweek(julian_day, CONSTANT_CAL_DOW_DAYNO) : VALUE_NULL);
    array_set_c(fields, "abbrevdayname",
                has_weekday ? php_jddayofweek(julian_day, CONSTANT_CAL_DOW_SHORT) : value_from_c(""));
    array_set_c(fields, "dayname", has_weekday ? php_jddayofweek(julian_day, CONSTANT_CAL_DOW_LONG) : value_from_c(""));
    array_set_c(fields, "abbrevmonth", value_string(month_name(system, date, true)));
    array_set_c(fields, "monthname", value_string(month_name(system, date, false)));
    return fields;
}

int64_t php_cal_days_in_month(int64_t calendar, int64_t month, int64_t year) {
    enum { AFTER_FRENCH_CALENDAR = 2380953 };
    const Calendar *system = calendar_argument(calendar, 1);
    if (!system || !check_range(month, 2, 1, INT_MAX - 1) || !check_year(year, 3)) return 0;
    int64_t start = system->to_day(date_of(month, 1, year)), end = system->to_day(date_of(month + 1, 1, year));
    if (!start) throw_error(CLASS(ValueError), "Invalid date");
    if (!end) end = system->to_day(date_of(1, 1, year == -1 ? 1 : year + 1));
    return (end ? end : AFTER_FRENCH_CALENDAR) - start;
}

static Value month_names(const Calendar *calendar, bool is_short) {
    enum { JEWISH_LEAP_YEAR = 3 };
    Array *names = array_new(0);
    for (int month = 1; month <= calendar->month_count; month++)
        array_set(names, key_int(month),
                  value_string(month_name(calendar, date_of(month, 1, JEWISH_LEAP_YEAR), is_short)));
    return value_array(names);
}

static Array *describe(const Calendar *calendar) {
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "months", month_names(calendar, false));
    array_set_c(fields, "abbrevmonths", month_names(calendar, true));
    array_set_c(fields, "maxdaysinmonth", value_int(calendar->longest_month));
    array_set_c(fields, "calname", value_from_c(calendar->name));
    array_set_c(fields, "calsymbol", value_from_c(calendar->symbol));
    return fields;
}

Array *php_cal_info(int64_t calendar) {
    if (calendar != -1) return calendar_argument(calendar, 1) ? describe(&calendars[calendar]) : NULL;
    Array *all = array_new(COUNT_OF(calendars));
    for (size_t i = 0; i < COUNT_OF(calendars); i++) array_append(all, value_array(describe(&calendars[i])));
    return all;
}

int64_t php_jdtounix(int64_t julian_day) {
    const int64_t last = EPOCH_DAY + INT64_MAX / SECONDS_PER_DAY;
    if (julian_day >= EPOCH_DAY && julian_day <= last) return (julian_day - EPOCH_DAY) * SECONDS_PER_DAY;
    throw_error(CLASS(ValueError), "jday must be between %d and %" PRId64, EPOCH_DAY, last);
    return 0;
}

// As in PHP, the day is that of the system's zone.
Value php_unixtojd(Value timestamp) {
    time_t moment = timestamp.tag == TAG_INT ? timestamp.integer : platform_now().tv_sec;
    struct tm parts;
    if (moment < 0) throw_argument_error(CLASS(ValueError), 1, "must be greater than or equal to 0");
    if (moment < 0 || !localtime_r(&moment, &parts)) return VALUE_FALSE;
    return value_int(php_gregoriantojd(parts.tm_mon + 1, parts.tm_mday, (int64_t)parts.tm_year + 1900));
}
