// rt/ext/mbstring/unicode.h: the case, width and normal forms of characters, as tables that the build generates.
#pragma once

#include "rt/ext/standard/utf8.h"

typedef enum Case { CASE_UPPER, CASE_LOWER, CASE_TITLE, CASE_FOLD, CASE_COUNT } Case;
enum { UNICODE_BLOCK_SIZE = 128, LONGEST_EXPANSION = 3 };

typedef struct Character {
    int32_t offsets[CASE_COUNT];  // from it to its simple mappings
    uint8_t expansion;            // its row in unicode_expansions, whose entries are empty where the simple one serves
    bool is_cased, is_case_ignorable, is_wide;
    uint8_t unsettled;  // a bit for each of NFD, NFKD, NFC and NFKC that may change it or join it to the one before
} Character;

extern const uint8_t unicode_block_numbers[];
extern const uint16_t unicode_blocks[][UNICODE_BLOCK_SIZE];
extern const Character unicode_characters[];
extern const uint16_t unicode_expansions[][CASE_COUNT][LONGEST_EXPANSION];

// Any number is allowed.
INLINE const Character *character_of(uint32_t point) {
    if (point > LAST_CODE_POINT) return unicode_characters;
    const uint16_t *block = unicode_blocks[unicode_block_numbers[point / UNICODE_BLOCK_SIZE]];
    return &unicode_characters[block[point % UNICODE_BLOCK_SIZE]];
}

INLINE size_t character_width(uint32_t point) { return point < 0x1100 ? 1 : 1U + character_of(point)->is_wide; }
