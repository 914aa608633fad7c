// rt/ext/standard/charmap.h: legacy character sets, as tables that the build generates. A program links those it uses.
//
// A code is a character's one or two bytes, the first being the high one. For EUC-JP's three, and the second plane of
// EUC-TW, it is the last two with bit 7 cleared, and for the third plane with bit 15 cleared. gb18030_long numbers the
// four-byte characters, from one.
#pragma once

#include "rt/ext/standard/utf8.h"

// Consecutive codes.
typedef struct CharmapRun {
    uint16_t code, count;
    uint16_t first;  // the first of their code points if those are consecutive too, and otherwise its index
    uint8_t plane;   // of Unicode, which the 16 bits of those leave out
    bool has_consecutive_points : 1;
    bool is_one_way : 1;  // they are read but never written
} CharmapRun;

typedef struct Charmap {
    const CharmapRun *runs;  // sorted by code
    const uint16_t *points;
    uint32_t run_count;
} Charmap;

INLINE uint32_t charmap_point(const Charmap *charmap, const CharmapRun *run, uint32_t offset) {
    return (uint32_t)run->plane << 16 |
           (run->has_consecutive_points ? run->first + offset : charmap->points[run->first + offset]);
}

#define CHARMAP(identifier, name) extern const Charmap charmap_##identifier;
#include "rt/ext/standard/charmap.def"
#undef CHARMAP

// Both give BAD_CHARACTER if the set has no such character. They search, which suits the sets of one byte.
uint32_t charmap_decode(const Charmap *charmap, uint32_t code);
uint32_t charmap_encode(const Charmap *charmap, uint32_t point);
