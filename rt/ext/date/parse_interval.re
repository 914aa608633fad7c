// rt/ext/date/date_parse_interval.re: ISO 8601 durations and repeating intervals, such as R4/2012-07-01T00:00:00Z/P7D.
#include <ctype.h>

#include "rt/ext/date/parse.h"

static Civil read_civil(const char *text) {
    Civil civil = {.year = date_scan_number(&text, 4, NULL)};
    int64_t *const fields[] = {&civil.month, &civil.day, &civil.hour, &civil.minute, &civil.second};
    for (size_t i = 0; i < LENGTH_OF(fields); i++) *fields[i] = date_scan_number(&text, 2, NULL);
    return civil;
}

static void read_bound(ParsedInterval *interval, const char *text) {
    Moment *bound = interval->start.zone.kind || interval->has_duration ? &interval->end : &interval->start;
    Civil civil = read_civil(text);
    *bound = (Moment){civil_to_seconds(&civil), 0, zone_of_offset(0)};
}

static bool read_duration(Civil *by, const char *text, const char *end) {
    bool is_in_time = false;
    for (text++; text < end;) {
        if (*text == 'T') {
            is_in_time = true;
            text++;
        }
        if (!isdigit((unsigned char)*text)) return false;
        int64_t amount = date_scan_number(&text, 12, NULL);
        switch (*text++) {
        case 'Y': by->year = amount; break;
        case 'M': *(is_in_time ? &by->minute : &by->month) = amount; break;
        case 'W': by->day += 7 * amount; break;
        case 'D': by->day += amount; break;
        case 'H': by->hour = amount; break;
        case 'S': by->second = amount; break;
        default: return false;
        }
    }
    return true;
}

bool date_parse_interval(const String *text, ParsedInterval *interval) {
    *interval = (ParsedInterval){.duration.total_days = UNSET};
    const char *cursor = text->bytes, *marker = cursor, *end = cursor + text->length;
    while (cursor < end) {
        const char *start = cursor;
        /*!re2c
            re2c:define:YYCTYPE = char;
            re2c:define:YYCURSOR = cursor;
            re2c:define:YYMARKER = marker;
            re2c:yyfill:enable = 0;

            number = [0-9]+;
            year = [0-9]{4};
            month = "0" [1-9] | "1" [0-2];
            day = "0" [1-9] | [12] [0-9] | "3" [01];
            hour = [01] [0-9] | "2" [0-4];
            sixty = [0-5] [0-9];
            clock = "T" hour ":" sixty ":" sixty;
            date_amounts = (number "Y")? (number "M")? (number "W")? (number "D")?;
            time_amounts = "T" (number "H")? (number "M")? (number "S")?;

            "R" number {
                interval->recurrences = date_scan_number(&start, 9, NULL);
                continue;
            }
            (year month day "T" hour sixty sixty | year "-" month "-" day clock) "Z" {
                read_bound(interval, start);
                continue;
            }
            "P" date_amounts time_amounts? {
                if (cursor == start + 1 || !read_duration(&interval->duration.by, start, cursor)) return false;
                interval->has_duration = true;
                continue;
            }
            "P" year "-" (month | "00") "-" (day | "00") clock {
                interval->duration.by = read_civil(start);
                interval->has_duration = true;
                continue;
            }
            [\x00\n .,\t/] { continue; }
            * { return false; }
        */
    }
    return text->length > 0;
}
