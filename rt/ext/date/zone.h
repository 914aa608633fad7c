// rt/ext/date/zone.h: time zones. A Zone is a plain value that owns nothing.
#pragma once

#include "rt/core/values/buffer.h"
#include "rt/ext/date/zone_database.h"

// Programs see these numbers as `timezone_type`.
typedef enum ZoneKind { ZONE_NONE, ZONE_OFFSET, ZONE_ABBREVIATION, ZONE_NAMED } ZoneKind;

enum { ZONE_NAME_SIZE = 40 };

typedef struct Zone {
    ZoneKind kind;
    int32_t offset;  // this and `is_dst` hold unless it is named
    bool is_dst;
    const ZoneRules *rules;
    char name[ZONE_NAME_SIZE];  // a name as it was spelt, or an abbreviation in upper case
} Zone;

// A stretch of time in which a zone's clocks do not change.
typedef struct ZoneSpan {
    ZonePhase phase;
    int64_t start;  // INT64_MIN if it has always been so
} ZoneSpan;

extern const Zone date_utc_zone;
INLINE Zone zone_of_offset(int32_t offset) { return (Zone){.kind = ZONE_OFFSET, .offset = offset}; }

// The index into the database, or -1.
ptrdiff_t zone_index(const char *name, size_t length);
bool zone_find(const char *name, size_t length, Zone *zone);
// Reads an offset, an abbreviation or a name, perhaps in brackets. If it is none of them, sets only the kind of *zone.
bool zone_parse(const char **cursor, Zone *zone);
bool zones_equal(const Zone *left, const Zone *right);

ZoneSpan zone_span_at(const Zone *zone, int64_t timestamp);
// The first span that starts after `timestamp`. False if the clocks never change again.
bool zone_next_span(const ZoneRules *rules, int64_t timestamp, ZoneSpan *span);

// When a clock reading occurs twice, which one to take.
typedef enum Preference { PREFER_NEITHER, PREFER_STANDARD, PREFER_DAYLIGHT } Preference;
// The timestamp at which the zone's clocks show `local`, which counts seconds as a timestamp does.
int64_t zone_resolve(const Zone *zone, int64_t local, Preference preference);

// "+01:00" with a `separator` of ":".
void buffer_add_offset(Buffer *buffer, int32_t offset, const char *separator);
void buffer_add_zone_name(Buffer *buffer, const Zone *zone);

// What date_default_timezone_get() names.
const Zone *date_default_zone(void);
