// rt/ext/calendar/easter.c: the date of Easter. As in PHP, times here are in the system's zone, not the program's.
#include <inttypes.h>

#include "calendar_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/date/calendar.h"
#include "rt/platform/clock.h"

enum { LAST_JULIAN_IN_ROME = 1582, LAST_JULIAN_IN_BRITAIN = 1752, EQUINOX = 21, TM_BASE_YEAR = 1900 };

static bool is_julian(int64_t year, int64_t mode) {
    if (mode == CONSTANT_CAL_EASTER_ALWAYS_JULIAN) return true;
    if (mode == CONSTANT_CAL_EASTER_ALWAYS_GREGORIAN) return false;
    return year <= (mode == CONSTANT_CAL_EASTER_ROMAN ? LAST_JULIAN_IN_ROME : LAST_JULIAN_IN_BRITAIN);
}

static int64_t days_after_equinox(int64_t year, int64_t mode) {
    int64_t golden = year % 19 + 1, dominical = year + year / 4 + 5, full_moon = 3 - 11 * golden - 7;
    if (!is_julian(year, mode)) {
        int64_t solar = (year - 1600) / 100 - (year - 1600) / 400, lunar = (year - 1400) / 100 * 8 / 25;
        dominical = year + year / 4 - year / 100 + year / 400;
        full_moon = 3 - 11 * golden + solar - lunar;
    }
    full_moon = floor_modulo(full_moon, 30);
    if (full_moon == 29 || (full_moon == 28 && golden > 11)) full_moon--;
    return full_moon + floor_modulo(4 - full_moon - dominical % 7, 7) + 1;
}

// Zero after throwing.
static int64_t year_argument(Value year) {
    const int64_t last = INT64_MAX / 5 * 4;
    if (year.tag == TAG_NULL) {
        time_t now = platform_now().tv_sec;
        struct tm parts = {0};
        localtime_r(&now, &parts);
        return parts.tm_year + TM_BASE_YEAR;
    }
    if (year.integer > 0 && year.integer <= last) return year.integer;
    throw_argument_error(CLASS(ValueError), 1, "must be between 1 and %" PRId64, last);
    return 0;
}

int64_t php_easter_days(Value year, int64_t mode) { return days_after_equinox(year_argument(year), mode); }

int64_t php_easter_date(Value year, int64_t mode) {
    int64_t number = year_argument(year);
    if (number && (number < 1970 || number > 2000000000))
        throw_argument_error(CLASS(ValueError), 1, "must be a year %s (inclusive)",
                             number < 1970 ? "after 1970" : "before 2.000.000.000");
    if (has_thrown()) return 0;
    return mktime(&(struct tm){.tm_year = (int)number - TM_BASE_YEAR,
                               .tm_mon = 2,
                               .tm_mday = EQUINOX + (int)days_after_equinox(number, mode),
                               .tm_isdst = -1});
}
