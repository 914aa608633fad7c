// rt/ext/date/zone_database.h: tzdata, as the tables that tools/zone_database.py writes at build time.
//
// Each table is a section of its own, so a program carries only those that it can reach.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ZonePhase {
    int32_t offset;  // seconds east of UTC
    bool is_dst;
    char abbreviation[7];
} ZonePhase;

// At `time` by the clock until then, on a weekday in a week of a month, in which week 5 is the last.
typedef struct YearlyChange {
    uint8_t month, week, weekday;
    int32_t time;
    ZonePhase phase;
} YearlyChange;

typedef struct ZoneRules {
    size_t change_count;
    const int64_t *change_times;
    const uint8_t *change_phases;  // indexes into `phases`, whose first holds before any change
    const ZonePhase *phases;
    YearlyChange yearly[2];  // after the listed changes; their month is zero if there are none
} ZoneRules;

typedef struct ZonePlace {
    char country[3];               // "??" for a zone that is not listed under any
    uint32_t latitude, longitude;  // in hundred-thousandths of a degree from 90 south and 180 west
    const char *comment;
} ZonePlace;

typedef struct AbbreviationUse {
    ZonePhase phase;
    const char *zone;  // NULL for a military letter
} AbbreviationUse;

extern const char zone_database_version[];

// In parallel, sorted by name without regard to case.
extern const size_t zone_count;
extern const char *const zone_names[];
extern const ZoneRules *const zone_rules[];
extern const ZonePlace zone_places[];

// In lower case: what each means by default, and all their uses, grouped, with the default first.
extern const size_t abbreviation_count, abbreviation_use_count;
extern const ZonePhase abbreviations[];
extern const AbbreviationUse abbreviation_uses[];
