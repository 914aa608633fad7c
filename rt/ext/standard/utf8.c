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

// Whether a byte cannot follow the three before it. It has no branches, so that a loop over it uses vectors.
INLINE uint8_t is_misplaced(const uint8_t *at) {
    uint8_t byte = at[0], last = at[-1];
    uint8_t must_continue = (last >= 0xC0) | (at[-2] >= 0xE0) | (at[-3] >= 0xF0);
    return (must_continue ^ ((byte & 0xC0) == 0x80)) | ((byte & 0xFE) == 0xC0) | (byte > 0xF4) |
           ((last == 0xE0) & (byte < 0xA0)) | ((last == 0xED) & (byte > 0x9F)) | ((last == 0xF0) & (byte < 0x90)) |
           ((last == 0xF4) & (byte > 0x8F));
}

// Passes whole blocks of valid text, which follows three bytes of it. Stops at the start of a character.
static const char *skip_valid_blocks(const char *at, const char *end) {
    enum { BLOCK = 32 };
    for (uint8_t errors = 0; end - at >= BLOCK; at += BLOCK) {
#pragma clang loop vectorize(enable) unroll(disable)
        for (int i = 0; i < BLOCK; i++) errors |= is_misplaced((const uint8_t *)at + i);
        if (errors) break;
    }
    do at--;
    while (utf8_is_continuation(*at));
    return at;
}

bool utf8_validate(String *string) {
    const char *end = string->bytes + string->length, *at = ascii_skip(string->bytes, end);
    while (at < end && at < string->bytes + UTF8_MAX_LENGTH)
        if (utf8_read(&at, end) == BAD_CHARACTER) return false;
    if (at < end) at = skip_valid_blocks(at, end);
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
