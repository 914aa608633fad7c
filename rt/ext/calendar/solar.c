// rt/ext/calendar/solar.c: the Gregorian, Julian and French Republican calendars.
#include <limits.h>

#include "rt/ext/calendar/systems.h"
#include "rt/ext/date/calendar.h"

enum { DAYS_IN_4_YEARS = 1461, DAYS_IN_400_YEARS = 146097, DAYS_IN_5_MONTHS = 153 };
// The last of February in 4801 BC. From there, a leap day always ends a year.
enum { BASE_YEAR = -4800, GREGORIAN_BASE_DAY = -32045, JULIAN_BASE_DAY = -32083 };
enum { FRENCH_BASE_DAY = 2375474, FRENCH_YEARS = 14, FRENCH_MONTHS = 13, FRENCH_MONTH_DAYS = 30 };

static bool is_plausible(CalendarDate date) {
    return date.year && date.year > BASE_YEAR && date.month >= 1 && date.month <= 12 && date.day >= 1 && date.day <= 31;
}

static int64_t with_year_zero(int64_t year) { return year + (year < 0); }

int64_t gregorian_to_day(CalendarDate date) {
    int64_t day =
        is_plausible(date) ? date_day_number(with_year_zero(date.year), date.month, 1) + date.day - 1 + EPOCH_DAY : 0;
    return day > 0 ? day : 0;
}

int64_t julian_to_day(CalendarDate date) {
    if (!is_plausible(date)) return 0;
    int64_t years = with_year_zero(date.year) - BASE_YEAR - (date.month < 3), months = (date.month + 9) % 12;
    int64_t day = years * DAYS_IN_4_YEARS / 4 + (months * DAYS_IN_5_MONTHS + 2) / 5 + date.day + JULIAN_BASE_DAY;
    return day > 0 ? day : 0;
}

// The date that lies some quarters of a day after the start of March in `year`, with a leap day every fourth year.
static CalendarDate after_march(int64_t year, int64_t quarters) {
    int fifths = (int)(quarters % DAYS_IN_4_YEARS / 4) * 5 + 2, month = (fifths / DAYS_IN_5_MONTHS + 2) % 12 + 1;
    year += quarters / DAYS_IN_4_YEARS + (month < 3);
    return year > INT_MAX ? (CalendarDate){0}
                          : (CalendarDate){year - (year <= 0), month, fifths % DAYS_IN_5_MONTHS / 5 + 1};
}

static bool is_countable(int64_t day) { return day > 0 && day < INT64_MAX / 8; }

CalendarDate gregorian_from_day(int64_t day) {
    if (!is_countable(day)) return (CalendarDate){0};
    int64_t quarters = (day - GREGORIAN_BASE_DAY) * 4 - 1;
    CalendarDate date = after_march(BASE_YEAR + quarters / DAYS_IN_400_YEARS * 100, quarters % DAYS_IN_400_YEARS | 3);
    return date.year > INT_MAX + BASE_YEAR ? (CalendarDate){0} : date;
}

CalendarDate julian_from_day(int64_t day) {
    return is_countable(day) ? after_march(BASE_YEAR, (day - JULIAN_BASE_DAY) * 4 - 1) : (CalendarDate){0};
}

int64_t french_to_day(CalendarDate date) {
    if (date.year < 1 || date.year > FRENCH_YEARS || date.month < 1 || date.month > FRENCH_MONTHS || date.day < 1 ||
        date.day > FRENCH_MONTH_DAYS)
        return 0;
    return date.year * DAYS_IN_4_YEARS / 4 + (int64_t)(date.month - 1) * FRENCH_MONTH_DAYS + date.day + FRENCH_BASE_DAY;
}

CalendarDate french_from_day(int64_t day) {
    if (!is_countable(day)) return (CalendarDate){0};
    int64_t quarters = (day - FRENCH_BASE_DAY) * 4 - 1, year = quarters / DAYS_IN_4_YEARS;
    int days = (int)(quarters % DAYS_IN_4_YEARS / 4);
    if (year < 1 || year > FRENCH_YEARS) return (CalendarDate){0};
    return (CalendarDate){year, days / FRENCH_MONTH_DAYS + 1, days % FRENCH_MONTH_DAYS + 1};
}
