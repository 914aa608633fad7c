#include "rt/ext/date/zone.h"

#include <ctype.h>
#include <stdlib.h>

#include "rt/ext/date/calendar.h"

static const ZoneRules utc_rules = {.phases = &(const ZonePhase){0, false, "UTC"}};
const Zone date_utc_zone = {.kind = ZONE_NAMED, .rules = &utc_rules, .name = "UTC"};

ptrdiff_t zone_index(const char *name, size_t length) {
    for (size_t low = 0, high = zone_count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = bytes_compare_caseless(name, length, zone_names[middle], strlen(zone_names[middle]));
        if (order == 0) return (ptrdiff_t)middle;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return -1;
}

bool zone_find(const char *name, size_t length, Zone *zone) {
    ptrdiff_t index = length < ZONE_NAME_SIZE ? zone_index(name, length) : -1;
    if (index < 0) return false;
    *zone = (Zone){.kind = ZONE_NAMED, .rules = zone_rules[index]};
    memcpy(zone->name, name, length);
    return true;
}

static bool find_abbreviation(const char *name, size_t length, Zone *zone) {
    for (const ZonePhase *phase = abbreviations; phase < abbreviations + abbreviation_count; phase++) {
        if (phase->abbreviation[0] != ascii_lower(name[0]) ||
            bytes_compare_caseless(name, length, phase->abbreviation, strlen(phase->abbreviation)))
            continue;
        *zone = (Zone){.kind = ZONE_ABBREVIATION, .offset = phase->offset, .is_dst = phase->is_dst};
        for (size_t i = 0; i < length; i++) zone->name[i] = ascii_upper(name[i]);
        return true;
    }
    return false;
}

static int32_t number_at(const char *text) { return (int32_t)strtol(text, NULL, 10); }

// The form is told by the length: H, HH, HMM, H:M, HHMM, H:MM, HH:M, HH:MM, HHMMSS or HH:MM:SS.
static bool parse_offset(const char **cursor, int32_t *offset) {
    const char *text = *cursor;
    size_t length = strspn(text, "0123456789:");
    *cursor += length;
    *offset = 0;
    if (length == 0 || length == 7 || length > 8) return false;
    if ((length == 5 || length == 8) && text[2] != ':') return false;
    if (length == 8 && text[5] != ':') return false;
    int32_t number = number_at(text);
    const char *colon = memchr(text, ':', length < 3 ? length : 3);
    if (length <= 2)
        *offset = number * SECONDS_PER_HOUR;
    else if (length == 6)
        *offset = number / 10000 * SECONDS_PER_HOUR + number / 100 % 100 * 60 + number % 100;
    else if (colon)
        *offset = number * SECONDS_PER_HOUR + number_at(colon + 1) * 60 + (length == 8 ? number_at(text + 6) : 0);
    else
        *offset = number / 100 * SECONDS_PER_HOUR + number % 100 * 60;
    return true;
}

static bool parse_zone_word(const char **cursor, Zone *zone) {
    const char *word = *cursor;
    while (isalnum((unsigned char)**cursor) || (**cursor && strchr("/_-+", **cursor))) ++*cursor;
    size_t length = (size_t)(*cursor - word);
    bool is_utc = length == 3 && memcmp(word, "UTC", 3) == 0;
    return (!is_utc && find_abbreviation(word, length, zone)) || zone_find(word, length, zone);
}

bool zone_parse(const char **cursor, Zone *zone) {
    *cursor += strspn(*cursor, " \t(");
    if (strncmp(*cursor, "GMT+", 4) == 0 || strncmp(*cursor, "GMT-", 4) == 0) *cursor += 3;
    char sign = **cursor;
    bool is_known;
    if (sign == '+' || sign == '-') {
        int32_t offset;
        ++*cursor;
        is_known = parse_offset(cursor, &offset);
        *zone = zone_of_offset(sign == '-' ? -offset : offset);
    } else {
        is_known = parse_zone_word(cursor, zone);
    }
    *cursor += strspn(*cursor, ")");
    return is_known;
}

bool zones_equal(const Zone *left, const Zone *right) {
    if (left->kind != right->kind) return false;
    return left->kind == ZONE_OFFSET ? left->offset == right->offset : strcmp(left->name, right->name) == 0;
}

static ZoneSpan yearly_span(const ZoneRules *rules, int64_t year, size_t which) {
    const YearlyChange *change = &rules->yearly[which];
    int64_t first = date_day_number(year, change->month, 1);
    int64_t day = (change->weekday - weekday_of(first) + 7) % 7 + 7 * (change->week - 1);
    if (day >= date_days_in_month(year, change->month)) day -= 7;
    return (ZoneSpan){change->phase,
                      (first + day) * SECONDS_PER_DAY + change->time - rules->yearly[!which].phase.offset};
}

// The yearly span that holds at `timestamp`, and the one after it.
static void yearly_spans_around(const ZoneRules *rules, int64_t timestamp, ZoneSpan *current, ZoneSpan *next) {
    int64_t year = civil_from_seconds(timestamp, 0).year;
    *current = (ZoneSpan){rules->yearly[1].phase, INT64_MIN};
    *next = (ZoneSpan){rules->yearly[0].phase, INT64_MAX};
    for (size_t i = 0; i < 6; i++) {
        ZoneSpan span = yearly_span(rules, year - 1 + (int64_t)i / 2, i % 2);
        if (span.start <= timestamp && span.start > current->start) *current = span;
        if (span.start > timestamp && span.start < next->start) *next = span;
    }
}

static size_t changes_until(const ZoneRules *rules, int64_t timestamp) {
    size_t low = 0;
    for (size_t high = rules->change_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (rules->change_times[middle] <= timestamp)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static ZoneSpan listed_span(const ZoneRules *rules, size_t change) {
    return (ZoneSpan){rules->phases[rules->change_phases[change]], rules->change_times[change]};
}

ZoneSpan zone_span_at(const Zone *zone, int64_t timestamp) {
    if (zone->kind != ZONE_NAMED) return (ZoneSpan){{zone->offset, zone->is_dst, ""}, INT64_MIN};
    const ZoneRules *rules = zone->rules;
    size_t passed = changes_until(rules, timestamp);
    ZoneSpan listed = passed ? listed_span(rules, passed - 1) : (ZoneSpan){rules->phases[0], INT64_MIN};
    if (passed < rules->change_count || !rules->yearly[0].month) return listed;
    ZoneSpan current, next;
    yearly_spans_around(rules, timestamp, &current, &next);
    return current.start > listed.start ? current : listed;
}

bool zone_next_span(const ZoneRules *rules, int64_t timestamp, ZoneSpan *span) {
    size_t passed = changes_until(rules, timestamp);
    ZoneSpan current;
    if (passed < rules->change_count)
        *span = listed_span(rules, passed);
    else if (rules->yearly[0].month)
        yearly_spans_around(rules, timestamp, &current, span);
    else
        return false;
    return span->start != INT64_MAX;
}

// Reading `local` as a timestamp gives the later of two equal readings in the east and the earlier in the west.
static ZoneSpan preferred_span(const Zone *zone, int64_t local, ZoneSpan found, Preference preference) {
    enum { WIDEST_OVERLAP = 2 * SECONDS_PER_HOUR };
    int32_t offset = found.phase.offset;
    if (offset >= 0 && preference == PREFER_DAYLIGHT && !found.phase.is_dst) {
        ZoneSpan earlier = zone_span_at(zone, local - offset - WIDEST_OVERLAP);
        if (earlier.phase.offset != offset && local - earlier.phase.offset < found.start) return earlier;
    } else if (offset < 0 && preference == PREFER_STANDARD && found.phase.is_dst) {
        ZoneSpan later = zone_span_at(zone, local - offset + WIDEST_OVERLAP);
        if (later.phase.offset != offset && local - later.phase.offset >= later.start) return later;
    }
    return found;
}

int64_t zone_resolve(const Zone *zone, int64_t local, Preference preference) {
    int32_t guess = zone_span_at(zone, local).phase.offset;
    ZoneSpan span = zone_span_at(zone, local - guess);
    if (span.phase.offset == guess) span = preferred_span(zone, local, span, preference);
    int64_t timestamp = local - span.phase.offset;
    bool is_skipped = span.start != INT64_MIN && timestamp < span.start && local - guess >= span.start;
    return is_skipped ? local - guess : timestamp;
}

void buffer_add_offset(Buffer *buffer, int32_t offset, const char *separator) {
    buffer_add_format(buffer, "%c%02d%s%02d", offset < 0 ? '-' : '+', abs(offset) / SECONDS_PER_HOUR, separator,
                      abs(offset) / 60 % 60);
}

void buffer_add_zone_name(Buffer *buffer, const Zone *zone) {
    if (zone->kind != ZONE_OFFSET) {
        buffer_add_c(buffer, zone->name);
        return;
    }
    buffer_add_offset(buffer, zone->offset, ":");
    if (zone->offset % 60) buffer_add_format(buffer, ":%02d", abs(zone->offset) % 60);
}
