// rt/ext/date/parse.h: reading dates, times and intervals from text.
#pragma once

#include "rt/core/values/array.h"
#include "rt/ext/date/moment.h"

typedef struct Problems {
    int64_t count;
    Array *by_position;  // the last message at each; NULL if there are none
    // The first one.
    const char *message;
    size_t position;
    char byte;
} Problems;

// What a text says. Release it with parsed_release.
typedef struct Parsed {
    Civil civil;  // UNSET where it says nothing
    Zone zone;
    Shift shift;
    int time_count, zone_count;  // how often each was given
    bool has_date, has_shift;
    bool is_local;  // something was read as a zone, known or not
    Problems warnings, errors;
} Parsed;

// As strtotime() and DateTime::createFromFormat() read it.
Parsed date_parse_text(const String *text);
Parsed date_parse_by_format(const String *format, const String *text);
void parsed_release(Parsed *parsed);
// Takes what the text leaves out from `now`, and moves that to the result.
void parsed_resolve(const Parsed *parsed, Moment *now, bool keeps_time_of_day);

// An ISO 8601 interval, whose parts may each be absent.
typedef struct ParsedInterval {
    Moment start, end;
    bool has_duration;
    Shift duration;
    int64_t recurrences;
} ParsedInterval;

bool date_parse_interval(const String *text, ParsedInterval *interval);

// For the parsers.

Parsed parsed_new(void);
void date_add_problem(Problems *problems, const char *message, size_t position, char byte);
// Skips to the next digit and reads at most `width` of them. UNSET if there is none. `length` may be NULL.
int64_t date_scan_number(const char **cursor, int width, int *length);
// The same after any signs. False if there is none; *is_too_large if it does not fit.
bool date_scan_signed_number(const char **cursor, int width, int64_t *number, bool *is_too_large);
// These read a word, and give 0, or -1 for a weekday, if it is not one of theirs.
int date_scan_month(const char **cursor);
int date_weekday_named(const char *word, size_t length);
size_t date_letter_count(const char *text);
INLINE int64_t year_from_two_digits(int64_t year) { return year + (year < 70 ? 2000 : 1900); }
INLINE int64_t hour_from_twelve(int64_t hour, bool is_afternoon) { return (hour == 12 ? 0 : hour) + 12 * is_afternoon; }
