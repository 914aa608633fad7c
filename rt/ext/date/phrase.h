// rt/ext/date/phrase.h: the meaning of each phrase that the scanner in date_parse_text.re recognises.
#pragma once

#include "rt/ext/date/parse.h"

typedef struct Phrase {
    Parsed *parsed;
    const char *text;  // ends in NUL; the functions below move through it
    size_t position;   // of its start
    char first_byte;
} Phrase;

// Reads the fields that a recipe lists in order. Whatever lies between them is skipped.
//   D, T  claims the date or the time, each of which may be given once
//   y     a year, of which two digits mean 1970 to 2069      Y, X  a year as it stands; X may be signed or long
//   m, M  a month as a number or a name                      d, j  a day of the month, or of the year
//   1     the day is the first                               W     an ISO week, and then a day in it if there is one
//   h, i, s, f  hour, minute, second and fraction, which after the hour may be absent
//   a     "am" or "pm"                                       z     a zone, if there is one
void phrase_read(Phrase *phrase, const char *recipe);

void phrase_error(Phrase *phrase, const char *message);
// Midnight, some days from today.
void phrase_day_word(Phrase *phrase, int days);
void phrase_noon(Phrase *phrase);
void phrase_timestamp(Phrase *phrase);
void phrase_month_end(Phrase *phrase, MonthEnd end);
// "back of 7pm" and "front of 7pm".
void phrase_quarter(Phrase *phrase, int minutes);
// Four digits are a time, or a year if the time has been given.
void phrase_time_or_year(Phrase *phrase);
void phrase_zone(Phrase *phrase);
void phrase_weekday(Phrase *phrase);
// "second monday of", "next month", "this week", "-3 days" and "ago".
void phrase_weekday_of_month(Phrase *phrase);
void phrase_ordinal_shift(Phrase *phrase);
void phrase_week_shift(Phrase *phrase);
void phrase_numeric_shift(Phrase *phrase);
void phrase_ago(Phrase *phrase);
