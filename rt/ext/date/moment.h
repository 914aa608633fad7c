// rt/ext/date/moment.h: instants in a zone, and arithmetic on them. Everything here is a plain value.
#pragma once

#include "rt/ext/date/calendar.h"
#include "rt/ext/date/zone.h"

// A field that a text did not give, or a number of days that is not known.
#define UNSET ((int64_t)-9999999)

typedef struct Moment {
    int64_t timestamp;
    int32_t microsecond;
    Zone zone;  // ZONE_NONE in a moment that has not been set
} Moment;

typedef enum MonthEnd { MONTH_END_NONE, MONTH_FIRST_DAY, MONTH_LAST_DAY } MonthEnd;

// Where the search for a weekday starts.
typedef enum WeekdaySearch { SEARCH_AFTER_TODAY, SEARCH_FROM_TODAY, SEARCH_THIS_WEEK } WeekdaySearch;

typedef enum Special { SPECIAL_NONE, SPECIAL_WORKDAYS, SPECIAL_FROM_MONTH_START, SPECIAL_FROM_MONTH_END } Special;

// A movement in time, such as "last day of next month" or P1D.
typedef struct Shift {
    Civil by;
    MonthEnd month_end;
    bool has_weekday;
    int weekday;  // from 0 for Sunday; negative after "ago"
    WeekdaySearch search;
    Special special;
    int64_t workdays;
    // For a DateInterval.
    bool is_inverted;
    bool counts_elapsed_time;  // its hours and smaller units are added to the instant, not to the clock reading
    int64_t total_days;
} Shift;

Moment moment_now(const Zone *zone);
INLINE ZonePhase moment_phase(const Moment *moment) { return zone_span_at(&moment->zone, moment->timestamp).phase; }
Civil moment_civil(const Moment *moment);
int moments_compare(const Moment *left, const Moment *right);

// Moves to what the zone's clocks show as `civil`, and then by `shift`, unless that is NULL. A shift is added to
// the clock reading.
void moment_place(Moment *moment, Civil civil, const Shift *shift, Preference preference);
// The same, keeping to the moment's side of a change of the clocks.
void moment_set(Moment *moment, Civil civil, const Shift *shift);
// Adds an interval, or with a `sign` of -1 subtracts it.
void moment_add(Moment *moment, const Shift *interval, int sign);
Shift moments_difference(const Moment *from, const Moment *to);

// As date(). With `is_gmt`, as gmdate().
String *moment_format(const Moment *moment, const String *format, bool is_gmt);
// For a function's `?int $timestamp`, in which null means now.
Moment moment_of_argument(Value timestamp, const Zone *zone);
