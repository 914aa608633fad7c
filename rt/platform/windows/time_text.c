// rt/platform/windows/time_text.c: the C library's strftime() is that of C89. This adds what C99 did.
#include "rt/platform/time_text.h"

#include <stdio.h>

enum { LONGEST_PIECE = 64, DAYS_IN_WEEK = 7 };

static int days_in_year(int year) { return year % 4 == 0 && (year % 100 || year % 400 == 0) ? 366 : 365; }

// In ISO 8601 a week belongs to the year of its Thursday.
static int iso_week(const struct tm *fields, int *year) {
    int thursday = fields->tm_yday - (fields->tm_wday + 6) % DAYS_IN_WEEK + 3;
    *year = fields->tm_year + 1900;
    if (thursday < 0) thursday += days_in_year(--*year);
    if (thursday >= days_in_year(*year)) thursday -= days_in_year((*year)++);
    return thursday / DAYS_IN_WEEK + 1;
}

static const char *expansion_of(char letter) {
    switch (letter) {
    case 'c': return "%a %b %e %T %Y";
    case 'D': return "%m/%d/%y";
    case 'F': return "%Y-%m-%d";
    case 'h': return "%b";
    case 'n': return "\n";
    case 'r': return "%I:%M:%S %p";
    case 'R': return "%H:%M";
    case 't': return "\t";
    case 'T': return "%H:%M:%S";
    default: return NULL;
    }
}

static size_t format_one(char piece[LONGEST_PIECE], char letter, const ZonedTime *time) {
    const struct tm *fields = &time->fields;
    int year, week = iso_week(fields, &year), minutes = abs(time->seconds_east) / 60;
    if (expansion_of(letter)) return platform_format_time(piece, LONGEST_PIECE, expansion_of(letter), time, NULL);
    switch (letter) {
    case 'C': return (size_t)sprintf(piece, "%02d", fields->tm_year / 100 + 19);
    case 'e': return (size_t)sprintf(piece, "%2d", fields->tm_mday);
    case 'g': return (size_t)sprintf(piece, "%02d", year % 100);
    case 'G': return (size_t)sprintf(piece, "%d", year);
    case 'u': return (size_t)sprintf(piece, "%d", fields->tm_wday ? fields->tm_wday : DAYS_IN_WEEK);
    case 'V': return (size_t)sprintf(piece, "%02d", week);
    case 'z':
        return (size_t)sprintf(piece, "%c%02d%02d", time->seconds_east < 0 ? '-' : '+', minutes / 60, minutes % 60);
    case 'Z': return (size_t)sprintf(piece, "%.*s", LONGEST_PIECE - 1, time->zone_name);
    default: return strftime(piece, LONGEST_PIECE, (char[]){'%', letter, '\0'}, fields);
    }
}

size_t platform_format_time(char *text, size_t room, const char *format, const ZonedTime *time, locale_t locale) {
    (void)locale;
    size_t length = 0;
    for (; *format; format++) {
        char piece[LONGEST_PIECE] = {*format};
        size_t size = format[0] == '%' && format[1] ? format_one(piece, *++format, time) : 1;
        if (length + size >= room) return 0;
        memcpy(text + length, piece, size);
        length += size;
    }
    return length;
}
