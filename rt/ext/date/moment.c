#include "rt/ext/date/moment.h"

#include <stdlib.h>
#include <time.h>

#include "rt/platform/clock.h"

Moment moment_now(const Zone *zone) {
    struct timespec now = platform_now();
    return (Moment){now.tv_sec, (int32_t)(now.tv_nsec / 1000), *zone};
}

Civil moment_civil(const Moment *moment) {
    Civil civil = civil_from_seconds(moment->timestamp, moment_phase(moment).offset);
    civil.microsecond = moment->microsecond;
    return civil;
}

int moments_compare(const Moment *left, const Moment *right) {
    if (left->timestamp != right->timestamp) return left->timestamp < right->timestamp ? -1 : 1;
    return (left->microsecond > right->microsecond) - (left->microsecond < right->microsecond);
}

static void go_to_month_end(Civil *civil, MonthEnd end) {
    if (end != MONTH_END_NONE) civil->day = end == MONTH_FIRST_DAY;
    civil->month += end == MONTH_LAST_DAY;
    civil_normalize(civil);
}

static int days_to_weekday(int today, const Shift *shift) {
    if (shift->search == SEARCH_THIS_WEEK) return (shift->weekday ? shift->weekday : 7) - (today ? today : 7);
    if (shift->weekday < 0) return -shift->weekday - today - 7;
    int days = shift->weekday - today;
    bool counts_today = shift->by.day < 0 || shift->search == SEARCH_FROM_TODAY;
    return days < 0 || (days == 0 && !counts_today) ? days + 7 : days;
}

// A weekend counts as the Friday before it when going forward, and otherwise as the Monday after.
static int64_t days_for_workdays(int today, int64_t count) {
    int since_monday = (today + 6) % 7;
    int64_t workday = (since_monday < 5 ? since_monday : count > 0 ? 4 : 5) + count;
    return floor_divide(workday, 5) * 7 + floor_modulo(workday, 5) - since_monday;
}

static void shift_date(Civil *civil, const Shift *shift) {
    int64_t months = shift->by.month;
    if (shift->special == SPECIAL_FROM_MONTH_START || shift->special == SPECIAL_FROM_MONTH_END) {
        civil->day = 1;
        civil->month += months + (shift->special == SPECIAL_FROM_MONTH_END);
        months = 0;
    }
    go_to_month_end(civil, shift->month_end);
    if (shift->has_weekday) civil->day += days_to_weekday(civil_weekday(civil), shift);
    civil_normalize(civil);
    civil->year += shift->by.year;
    civil->month += months;
    civil->day += shift->by.day;
    go_to_month_end(civil, shift->month_end);
    if (shift->special == SPECIAL_WORKDAYS) civil->day += days_for_workdays(civil_weekday(civil), shift->workdays);
}

static void add_elapsed(Moment *moment, int64_t seconds, int64_t microseconds) {
    microseconds += moment->microsecond;
    carry(&microseconds, MICROSECONDS_PER_SECOND, &seconds);
    moment->timestamp += seconds;
    moment->microsecond = (int32_t)microseconds;
}

void moment_place(Moment *moment, Civil civil, const Shift *shift, Preference preference) {
    if (shift) {
        shift_date(&civil, shift);
        civil.second += civil_clock_seconds(&shift->by);
        civil.microsecond += shift->by.microsecond;
    }
    carry(&civil.microsecond, MICROSECONDS_PER_SECOND, &civil.second);
    moment->timestamp = zone_resolve(&moment->zone, civil_to_seconds(&civil), preference);
    moment->microsecond = (int32_t)civil.microsecond;
}

void moment_set(Moment *moment, Civil civil, const Shift *shift) {
    moment_place(moment, civil, shift, moment_phase(moment).is_dst ? PREFER_DAYLIGHT : PREFER_STANDARD);
}

void moment_add(Moment *moment, const Shift *interval, int sign) {
    Shift shift = *interval;
    if (sign < 0 || !(shift.has_weekday || shift.special))
        shift = (Shift){.by = civil_scaled(shift.by, shift.is_inverted ? -sign : sign)};
    Civil elapsed = {0};
    if (interval->counts_elapsed_time) {
        elapsed = shift.by;
        shift.by = (Civil){.year = elapsed.year, .month = elapsed.month, .day = elapsed.day};
    }
    if (!interval->counts_elapsed_time || elapsed.year || elapsed.month || elapsed.day)
        moment_set(moment, moment_civil(moment), &shift);
    add_elapsed(moment, civil_clock_seconds(&elapsed), elapsed.microsecond);
}

// Differences.

typedef struct Reading {
    const Moment *moment;
    Civil civil;
    ZonePhase phase;
    int64_t timestamp;
} Reading;

static Reading reading_of(const Moment *moment) {
    return (Reading){moment, moment_civil(moment), moment_phase(moment), moment->timestamp};
}

static int64_t microseconds_of_day(const Civil *civil) {
    return civil_clock_seconds(civil) * MICROSECONDS_PER_SECOND + civil->microsecond;
}

static bool reads_later(const Reading *left, const Reading *right) {
    int64_t days = civil_day_number(&left->civil) - civil_day_number(&right->civil);
    return days ? days > 0 : microseconds_of_day(&left->civil) > microseconds_of_day(&right->civil);
}

static int64_t whole_days_between(const Reading *early, const Reading *late, bool is_same_clock) {
    if (!is_same_clock) return llabs((late->timestamp - early->timestamp) / SECONDS_PER_DAY);
    int64_t days = llabs(civil_day_number(&late->civil) - civil_day_number(&early->civil));
    return days - (days > 0 && microseconds_of_day(&early->civil) > microseconds_of_day(&late->civil));
}

// Missing days are borrowed from the months before the later date, or if inverted from the earlier date's month on.
static void normalize_difference(Shift *difference, const Civil *early, const Civil *late) {
    Civil *by = &difference->by;
    carry(&by->microsecond, MICROSECONDS_PER_SECOND, &by->second);
    carry(&by->second, 60, &by->minute);
    carry(&by->minute, 60, &by->hour);
    carry(&by->hour, 24, &by->day);
    for (int borrowed = 0; by->day < 0; borrowed++, by->month--)
        by->day += difference->is_inverted ? date_days_in_month(early->year, early->month + borrowed)
                                           : date_days_in_month(late->year, late->month - 1 - borrowed);
    carry(&by->month, 12, &by->year);
}

// Within a day of a change of the clocks, hours count as they elapse rather than as they read.
static void correct_for_clock_change(Civil *by, const Reading *early, const Reading *late) {
    const Zone *zone = &late->moment->zone;
    int64_t change = late->phase.offset - early->phase.offset, elapsed = late->timestamp - early->timestamp;
    bool counts_elapsed = false;
    if (early->phase.is_dst && !late->phase.is_dst) {
        counts_elapsed = elapsed + change < SECONDS_PER_DAY;
    } else if (!early->phase.is_dst && late->phase.is_dst) {
        int64_t start = zone_span_at(zone, late->timestamp).start, day_later = early->timestamp + SECONDS_PER_DAY;
        bool lands_in_gap = day_later > start && day_later <= start + change;
        counts_elapsed = !lands_in_gap && (elapsed + change) % SECONDS_PER_DAY > late->timestamp - start;
    } else if (elapsed >= SECONDS_PER_DAY) {
        ZoneSpan next = zone_span_at(zone, late->timestamp - late->phase.offset);
        if (late->timestamp < next.start && late->timestamp >= next.start - (early->phase.offset - next.phase.offset)) {
            by->day--;
            by->hour = 24;
        }
    }
    if (!counts_elapsed) return;
    by->hour -= change / SECONDS_PER_HOUR;
    by->minute -= change % SECONDS_PER_HOUR / 60;
}

Shift moments_difference(const Moment *from, const Moment *to) {
    bool has_names = from->zone.kind == ZONE_NAMED || to->zone.kind == ZONE_NAMED;
    bool is_same_place = has_names && zones_equal(&from->zone, &to->zone);
    Reading first = reading_of(from), second = reading_of(to);
    Shift difference = {.is_inverted = is_same_place ? reads_later(&first, &second) : moments_compare(from, to) > 0};
    const Reading *early = difference.is_inverted ? &second : &first, *late = difference.is_inverted ? &first : &second;
    const Civil *start = &early->civil, *end = &late->civil;
    int32_t change = late->phase.offset - early->phase.offset;
    difference.by = (Civil){end->year - start->year,
                            end->month - start->month,
                            end->day - start->day,
                            end->hour - start->hour,
                            end->minute - start->minute,
                            end->second - start->second,
                            end->microsecond - start->microsecond};
    difference.total_days = whole_days_between(early, late, has_names ? is_same_place : change == 0);
    if (!is_same_place) {
        difference.by.second -= change;
    } else if (late->timestamp < early->timestamp) {  // both lie in an hour that came twice
        difference.by.second = llabs(difference.by.minute * 60 + difference.by.second - change);
        difference.by.hour = difference.by.minute = 0;
        difference.is_inverted = !difference.is_inverted;
    }
    normalize_difference(&difference, start, end);
    if (is_same_place) correct_for_clock_change(&difference.by, early, late);
    return difference;
}
