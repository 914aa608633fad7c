// rt/ext/date/format.c: the format letters of date(), idate() and strftime().
#include <stdlib.h>
#include <time.h>

#include "date_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/date/moment.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/platform/time_text.h"

typedef struct View {
    const Moment *moment;
    Civil civil;
    ZonePhase phase;
    bool is_gmt;
} View;

static View view_of(const Moment *moment, bool is_gmt) {
    return (View){moment, moment_civil(moment), moment_phase(moment), is_gmt};
}

// The value of a letter that stands for a number, and the width to which date() pads it. Zero for any other letter.
static int number_for(const View *view, char letter, int64_t *number) {
    const Civil *civil = &view->civil;
    switch (letter) {
    case 'd':
    case 'j': *number = civil->day; return letter == 'd' ? 2 : 1;
    case 'm':
    case 'n': *number = civil->month; return letter == 'm' ? 2 : 1;
    case 'H':
    case 'G': *number = civil->hour; return letter == 'H' ? 2 : 1;
    case 'h':
    case 'g': *number = (civil->hour + 11) % 12 + 1; return letter == 'h' ? 2 : 1;
    case 'i': *number = civil->minute; return 2;
    case 's': *number = civil->second; return 2;
    case 'u': *number = civil->microsecond; return 6;
    case 'v': *number = civil->microsecond / 1000; return 3;
    case 'Y': *number = civil->year; return 4;
    case 'y': *number = floor_modulo(civil->year, 100); return 2;
    case 'L': *number = is_leap_year(civil->year); return 1;
    case 't': *number = date_days_in_month(civil->year, civil->month); return 1;
    case 'w': *number = civil_weekday(civil); return 1;
    case 'N': *number = (civil_weekday(civil) + 6) % 7 + 1; return 1;
    case 'z': *number = civil_day_of_year(civil); return 1;
    case 'W': *number = civil_iso_week(civil).week; return 2;
    case 'o': *number = civil_iso_week(civil).year; return 1;
    case 'B': *number = floor_modulo(view->moment->timestamp + SECONDS_PER_HOUR, SECONDS_PER_DAY) * 10 / 864; return 3;
    case 'I': *number = view->phase.is_dst; return 1;
    case 'Z': *number = view->phase.offset; return 1;
    case 'U': *number = view->moment->timestamp; return 1;
    default: return 0;
    }
}

static void add_padded(Buffer *text, int64_t number, int width) {
    char digits[INT_TEXT_SIZE], *end = digits + sizeof digits, *start = int_to_text(number, end);
    if (*start == '-') buffer_add_byte(text, *start++);
    while (end - start < width) *--start = '0';
    buffer_add(text, start, (size_t)(end - start));
}

static const char *ordinal_suffix(int64_t day) {
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    return suffixes[day / 10 == 1 || day % 10 > 3 ? 0 : day % 10];
}

static void add_abbreviation(Buffer *text, const View *view) {
    const Zone *zone = &view->moment->zone;
    bool is_offset = zone->kind == ZONE_OFFSET;
    buffer_add_c(text, view->is_gmt || is_offset  ? "GMT"
                       : zone->kind == ZONE_NAMED ? view->phase.abbreviation
                                                  : zone->name);
    if (is_offset) buffer_add_offset(text, zone->offset, "");
}

static bool is_universal(const View *view) {
    const Zone *zone = &view->moment->zone;
    const char *name = zone->kind == ZONE_NAMED ? view->phase.abbreviation : zone->name;
    return zone->kind == ZONE_OFFSET ? abs(zone->offset) < 60 && zone->offset >= 0
                                     : !strcmp(name, "UTC") || !strcmp(name, "Z");
}

static void add_formatted(Buffer *text, const View *view, const char *format, size_t length);

// The standard formats give a year four places, its sign included.
static void add_around_year(Buffer *text, const View *view, const char *before, const char *after) {
    add_formatted(text, view, before, strlen(before));
    add_padded(text, view->civil.year, view->civil.year < 0 ? 3 : 4);
    add_formatted(text, view, after, strlen(after));
}

static void add_word(Buffer *text, const View *view, char letter) {
    const Civil *civil = &view->civil;
    switch (letter) {
    case 'D': buffer_add(text, date_weekday_names[civil_weekday(civil)], 3); break;
    case 'l': buffer_add_c(text, date_weekday_names[civil_weekday(civil)]); break;
    case 'M': buffer_add(text, date_month_names[civil->month - 1], 3); break;
    case 'F': buffer_add_c(text, date_month_names[civil->month - 1]); break;
    case 'S': buffer_add_c(text, ordinal_suffix(civil->day)); break;
    case 'a': buffer_add_c(text, civil->hour < 12 ? "am" : "pm"); break;
    case 'A': buffer_add_c(text, civil->hour < 12 ? "AM" : "PM"); break;
    case 'x':
    case 'X':
        if (civil->year >= (letter == 'x' ? 10000 : 0)) buffer_add_byte(text, '+');
        add_padded(text, civil->year, 4);
        break;
    case 'e': buffer_add_zone_name(text, &view->moment->zone); break;
    case 'T': add_abbreviation(text, view); break;
    case 'O': buffer_add_offset(text, view->phase.offset, ""); break;
    case 'p':
    case 'P':
        if (letter == 'p' && is_universal(view))
            buffer_add_byte(text, 'Z');
        else
            buffer_add_offset(text, view->phase.offset, ":");
        break;
    case 'c': add_around_year(text, view, "", "-m-d\\TH:i:sP"); break;
    case 'r': add_around_year(text, view, "D, d M ", " H:i:s O"); break;
    default: buffer_add_byte(text, letter);
    }
}

static void add_formatted(Buffer *text, const View *view, const char *format, size_t length) {
    for (size_t i = 0; i < length; i++) {
        int64_t number;
        int width = number_for(view, format[i], &number);
        if (width)
            add_padded(text, number, width);
        else if (format[i] == '\\')
            buffer_add_byte(text, format[++i]);
        else
            add_word(text, view, format[i]);
    }
}

String *moment_format(const Moment *moment, const String *format, bool is_gmt) {
    View view = view_of(moment, is_gmt);
    Buffer text = {0};
    add_formatted(&text, &view, format->bytes, format->length);
    return buffer_finish(&text);
}

Moment moment_of_argument(Value timestamp, const Zone *zone) {
    return (Moment){timestamp.tag == TAG_NULL ? php_time() : timestamp.integer, 0, *zone};
}

String *php_date(String *format, Value timestamp) {
    Moment moment = moment_of_argument(timestamp, date_default_zone());
    return moment_format(&moment, format, false);
}

String *php_gmdate(String *format, Value timestamp) {
    Moment moment = moment_of_argument(timestamp, &date_utc_zone);
    return moment_format(&moment, format, true);
}

Value php_idate(String *format, Value timestamp) {
    Moment moment = moment_of_argument(timestamp, date_default_zone());
    View view = view_of(&moment, false);
    int64_t number;
    if (format->length != 1)
        builtin_warning("idate format is one char");
    else if (!number_for(&view, format->bytes[0], &number) || strchr("uv", format->bytes[0]))
        builtin_warning("Unrecognized date format token");
    else
        return value_int((int32_t)number);
    return VALUE_FALSE;
}

static Value format_as_c_does(const String *format, Value timestamp, const Zone *zone) {
    enum { LONGEST_RESULT = 8192 };
    Moment moment = moment_of_argument(timestamp, zone);
    View view = view_of(&moment, false);
    const Civil *civil = &view.civil;
    struct tm fields = {
        .tm_sec = (int)civil->second,
        .tm_min = (int)civil->minute,
        .tm_hour = (int)civil->hour,
        .tm_mday = (int)civil->day,
        .tm_mon = (int)civil->month - 1,
        .tm_year = (int)civil->year - 1900,
        .tm_wday = civil_weekday(civil),
        .tm_yday = (int)civil_day_of_year(civil),
        .tm_isdst = view.phase.is_dst,
    };
    ZonedTime time = {fields, view.phase.offset, zone == &date_utc_zone ? "GMT" : view.phase.abbreviation};
    char text[LONGEST_RESULT];
    size_t length = platform_format_time(text, sizeof text, format->bytes, &time, locale_handle());
    return length ? value_from_bytes(text, length) : VALUE_FALSE;
}

Value php_strftime(String *format, Value timestamp) { return format_as_c_does(format, timestamp, date_default_zone()); }
Value php_gmstrftime(String *format, Value timestamp) { return format_as_c_does(format, timestamp, &date_utc_zone); }
