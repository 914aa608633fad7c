#include "rt/ext/standard/utf8.h"

static bool could_start_character(unsigned char byte) { return byte < 0x80 || (byte >= 0xC2 && byte <= 0xF4); }

uint32_t utf8_read_to_next_lead(const char **cursor, const char *end) {
    const char *start = *cursor;
    uint32_t point = utf8_read(cursor, end);
    unsigned char lead = *start;
    if (point != BAD_CHARACTER || !could_start_character(lead)) return point;
    int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    while (*cursor < end && *cursor - start < length && !could_start_character(**cursor)) ++*cursor;
    return BAD_CHARACTER;
}

bool utf8_validate(String *string) {
    const char *at = string->bytes, *end = at + string->length;
    while ((at = ascii_skip(at, end)) < end)
        if (utf8_read(&at, end) == BAD_CHARACTER) return false;
    string->header.flags |= STRING_VALID_UTF8;
    return true;
}

size_t utf8_count(const char *start, const char *end) {
    const uint64_t ones = 0x0101010101010101U;
    size_t count = (size_t)(end - start);
    for (uint64_t word; end - start >= 8; start += 8) {
        memcpy(&word, start, sizeof word);
        count -= (word >> 7 & ~word >> 6 & ones) * ones >> 56;  // sums one bit for each continuation byte
    }
    for (; start < end; start++) count -= utf8_is_continuation(*start);
    return count;
}
