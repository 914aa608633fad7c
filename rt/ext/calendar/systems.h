// rt/ext/calendar/systems.h: four calendars, each converting to and from Julian day numbers.
//
// Zero stands for a date that is not valid: as a day number, and in every field of a date. No calendar has a year zero.
#pragma once

#include "base/memory.h"
#include "rt/ext/api.h"

typedef struct CalendarDate {
    int64_t year;
    int month, day;
} CalendarDate;

enum { EPOCH_DAY = 2440588 };  // 1970-01-01

int64_t gregorian_to_day(CalendarDate date);
CalendarDate gregorian_from_day(int64_t day);
int64_t julian_to_day(CalendarDate date);
CalendarDate julian_from_day(int64_t day);
int64_t french_to_day(CalendarDate date);
CalendarDate french_from_day(int64_t day);

// jewish.c. The months count from Tishri. Adar is the seventh, and only a leap year has a sixth.
enum { FIRST_ADAR = 6, LAST_ADAR = 7 };
int64_t jewish_to_day(CalendarDate date);
CalendarDate jewish_from_day(int64_t day);
bool jewish_is_leap(int64_t year);
// In ISO 8859-8, for a year from 1 to 9999. It takes the CAL_JEWISH_ADD_ flags.
String *jewish_in_hebrew(CalendarDate date, int64_t flags);
