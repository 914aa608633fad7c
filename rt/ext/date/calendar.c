// Days are counted in eras of 400 years that start on 1 March, which puts each leap day at the end of a year.
#include "rt/ext/date/calendar.h"

enum { DAYS_PER_ERA = 146097, EPOCH_DAY_OF_ERAS = 719468 };

const char *const date_month_names[12] = {"January", "February", "March",     "April",   "May",      "June",
                                          "July",    "August",   "September", "October", "November", "December"};
const char *const date_weekday_names[7] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                           "Thursday", "Friday", "Saturday"};

int date_days_in_month(int64_t year, int64_t month) {
    return (int)(date_day_number(year, month + 1, 1) - date_day_number(year, month, 1));
}

bool date_is_valid(int64_t year, int64_t month, int64_t day) {
    return month >= 1 && month <= 12 && day >= 1 && day <= date_days_in_month(year, month);
}

int64_t date_day_number(int64_t year, int64_t month, int64_t day) {
    int64_t era = 0;
    month -= 3;
    carry(&month, 12, &year);
    carry(&year, 400, &era);
    return era * DAYS_PER_ERA + year * 365 + year / 4 - year / 100 + (153 * month + 2) / 5 + day - 1 -
           EPOCH_DAY_OF_ERAS;
}

static void set_date(Civil *civil, int64_t day) {
    int64_t era = 0;
    day += EPOCH_DAY_OF_ERAS;
    carry(&day, DAYS_PER_ERA, &era);
    int64_t year = (day - day / 1460 + day / 36524 - day / (DAYS_PER_ERA - 1)) / 365;
    day -= year * 365 + year / 4 - year / 100;
    int64_t month = (5 * day + 2) / 153;
    civil->day = day - (153 * month + 2) / 5 + 1;
    civil->month = month < 10 ? month + 3 : month - 9;
    civil->year = era * 400 + year + (month >= 10);
}

Civil civil_from_seconds(int64_t seconds, int32_t offset) {
    int64_t day = 0;
    seconds += offset;
    carry(&seconds, SECONDS_PER_DAY, &day);
    Civil civil = {.hour = seconds / SECONDS_PER_HOUR, .minute = seconds / 60 % 60, .second = seconds % 60};
    set_date(&civil, day);
    return civil;
}

void civil_normalize(Civil *civil) {
    carry(&civil->microsecond, MICROSECONDS_PER_SECOND, &civil->second);
    carry(&civil->second, 60, &civil->minute);
    carry(&civil->minute, 60, &civil->hour);
    carry(&civil->hour, 24, &civil->day);
    if (civil->month < 1 || civil->month > 12 || civil->day < 1 || civil->day > 28)
        set_date(civil, civil_day_number(civil));
}

// A week belongs to the year that has its Thursday.
IsoWeek civil_iso_week(const Civil *civil) {
    int64_t day = civil_day_number(civil);
    Civil thursday;
    set_date(&thursday, day - (weekday_of(day) + 6) % 7 + 3);
    return (IsoWeek){thursday.year, (int)(civil_day_of_year(&thursday) / 7 + 1)};
}

int64_t iso_week_day_of_year(int64_t year, int64_t week, int64_t day) {
    int first = weekday_of(date_day_number(year, 1, 1));
    return (week - 1) * 7 + day - (first > 4 ? first - 7 : first);
}

Civil civil_scaled(Civil by, int factor) {
    return (Civil){by.year * factor,   by.month * factor,  by.day * factor,        by.hour * factor,
                   by.minute * factor, by.second * factor, by.microsecond * factor};
}
