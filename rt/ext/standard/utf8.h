// rt/ext/standard/utf8.h: reading and writing UTF-8. Surrogates and overlong forms are malformed.
#pragma once

#include "rt/core/values/buffer.h"

#define BAD_CHARACTER UINT32_MAX
enum { LAST_CODE_POINT = 0x10FFFF, REPLACEMENT_CHARACTER = 0xFFFD, UTF8_MAX_LENGTH = 4 };

INLINE bool is_surrogate(uint32_t point) { return point - 0xD800 < 0x800; }
INLINE bool is_high_surrogate(uint32_t point) { return point - 0xD800 < 0x400; }
INLINE bool is_low_surrogate(uint32_t point) { return point - 0xDC00 < 0x400; }
INLINE uint32_t surrogates_join(uint32_t high, uint32_t low) {
    return 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
}
INLINE uint32_t high_surrogate_of(uint32_t point) { return 0xD800 | (point - 0x10000) >> 10; }
INLINE uint32_t low_surrogate_of(uint32_t point) { return 0xDC00 | (point & 0x3FF); }
INLINE bool utf8_is_continuation(unsigned char byte) { return (byte & 0xC0) == 0x80; }

// Reads one character at *cursor, which is before `end`. A malformed one gives BAD_CHARACTER, and the cursor passes
// the longest prefix that could have been valid, as Unicode recommends.
INLINE uint32_t utf8_read(const char **cursor, const char *end) {
    uint32_t lead = (unsigned char)*(*cursor)++;
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return BAD_CHARACTER;
    int remaining = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t point = lead & (0x3FU >> remaining);
    unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (; remaining; remaining--, low = 0x80, high = 0xBF) {
        if (*cursor == end || (unsigned char)**cursor < low || (unsigned char)**cursor > high) return BAD_CHARACTER;
        point = point << 6 | (*(*cursor)++ & 0x3F);
    }
    return point;
}

// The same, for the functions of PHP whose malformed character runs up to the next byte that could start a valid one.
uint32_t utf8_read_to_next_lead(const char **cursor, const char *end);

// Returns the end of what it wrote.
INLINE char *utf8_write(char *target, uint32_t point) {
    if (point < 0x80) {
        *target = (char)point;
        return target + 1;
    }
    int remaining = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    *target++ = (char)(0xFF80 >> remaining | point >> 6 * remaining);
    while (remaining--) *target++ = (char)(0x80 | (point >> 6 * remaining & 0x3F));
    return target;
}

INLINE void buffer_add_utf8(Buffer *buffer, uint32_t point) {
    char *start = buffer_reserve(buffer, UTF8_MAX_LENGTH);
    buffer->length += (size_t)(utf8_write(start, point) - start);
}

// The first byte in [start, end) that is not ASCII, or `end`.
INLINE const char *ascii_skip(const char *start, const char *end) {
    for (uint64_t word; end - start >= 8; start += 8) {
        memcpy(&word, start, sizeof word);
        if (word & 0x8080808080808080U) break;
    }
    while (start < end && (unsigned char)*start < 0x80) start++;
    return start;
}

bool utf8_validate(String *string);
// A positive answer is remembered in the string.
INLINE bool string_is_utf8(String *string) { return string->header.flags & STRING_VALID_UTF8 || utf8_validate(string); }
// The number of characters in valid UTF-8.
size_t utf8_count(const char *start, const char *end);
