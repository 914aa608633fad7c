// rt/ext/date/calendar.h: the Gregorian calendar, extended backwards and with a year zero. Day 0 is 1970-01-01.
#pragma once

#include "rt/core/values/value.h"

enum { SECONDS_PER_HOUR = 3600, SECONDS_PER_DAY = 86400, MICROSECONDS_PER_SECOND = 1000000 };

// A reading of a clock, or an amount of time. A field may lie outside its usual range, and then carries.
typedef struct Civil {
    int64_t year, month, day, hour, minute, second, microsecond;
} Civil;

extern const char *const date_month_names[12];
extern const char *const date_weekday_names[7];  // from Sunday

INLINE int64_t floor_divide(int64_t value, int64_t divisor) { return value / divisor - (value % divisor < 0); }
INLINE int64_t floor_modulo(int64_t value, int64_t divisor) { return (value % divisor + divisor) % divisor; }

// Brings *low into the range from 0 up to `base`, and adds what it loses to *high.
INLINE void carry(int64_t *low, int64_t base, int64_t *high) {
    *high += floor_divide(*low, base);
    *low = floor_modulo(*low, base);
}

INLINE bool is_leap_year(int64_t year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
int date_days_in_month(int64_t year, int64_t month);
bool date_is_valid(int64_t year, int64_t month, int64_t day);

int64_t date_day_number(int64_t year, int64_t month, int64_t day);
INLINE int64_t civil_day_number(const Civil *civil) { return date_day_number(civil->year, civil->month, civil->day); }
INLINE int weekday_of(int64_t day) { return (int)floor_modulo(day + 4, 7); }
INLINE int civil_weekday(const Civil *civil) { return weekday_of(civil_day_number(civil)); }
INLINE int64_t civil_day_of_year(const Civil *civil) {
    return civil_day_number(civil) - date_day_number(civil->year, 1, 1);
}

INLINE int64_t civil_clock_seconds(const Civil *civil) {
    return civil->hour * SECONDS_PER_HOUR + civil->minute * 60 + civil->second;
}
INLINE int64_t civil_to_seconds(const Civil *civil) {
    return civil_day_number(civil) * SECONDS_PER_DAY + civil_clock_seconds(civil);
}

Civil civil_from_seconds(int64_t seconds, int32_t offset);
void civil_normalize(Civil *civil);
Civil civil_scaled(Civil by, int factor);

typedef struct IsoWeek {
    int64_t year;
    int week;
} IsoWeek;

IsoWeek civil_iso_week(const Civil *civil);
// How many days after 1 January a day of an ISO week is. Monday is day 1.
int64_t iso_week_day_of_year(int64_t year, int64_t week, int64_t day);
