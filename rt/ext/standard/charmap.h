// rt/ext/standard/charmap.h: legacy character sets, as tables that the build generates. A program links those it uses.
//
// A code is a character's one or two bytes, the first being the high one. For EUC-JP's three, and the second plane of
// EUC-TW, it is the last two with bit 7 cleared. gb18030_long numbers the four-byte characters, from one.
#pragma once

#include "rt/ext/standard/utf8.h"

typedef struct CharmapPair {
    uint16_t code, point;
} CharmapPair;

typedef struct Charmap {
    const CharmapPair *pairs;  // sorted by code
    const uint16_t *by_point;  // indexes of the pairs that are used for writing, sorted by code point
    uint32_t pair_count, point_count;
} Charmap;

#define CHARMAP(identifier, name) extern const Charmap charmap_##identifier;
#include "rt/ext/standard/charmap.def"
#undef CHARMAP

// Both give BAD_CHARACTER if the set has no such character.
uint32_t charmap_decode(const Charmap *charmap, uint32_t code);
uint32_t charmap_encode(const Charmap *charmap, uint32_t point);
