// rt/ext/standard/text.h: the small vocabulary that text functions share. Byte classes are ASCII's, in any locale.
#pragma once

#include "rt/core/values/buffer.h"

INLINE bool byte_is_digit(unsigned char byte) { return (unsigned)(byte - '0') < 10; }
INLINE bool byte_is_lower(unsigned char byte) { return (unsigned)(byte - 'a') < 26; }
INLINE bool byte_is_upper(unsigned char byte) { return (unsigned)(byte - 'A') < 26; }
INLINE bool byte_is_letter(unsigned char byte) { return byte_is_lower(byte | 0x20); }
INLINE bool byte_is_alphanumeric(unsigned char byte) { return byte_is_letter(byte) || byte_is_digit(byte); }
INLINE bool byte_is_hex(unsigned char byte) { return byte_is_digit(byte) || (unsigned)((byte | 0x20) - 'a') < 6; }
INLINE bool byte_is_space(unsigned char byte) { return byte == ' ' || (unsigned)(byte - '\t') < 5; }
INLINE bool byte_is_control(unsigned char byte) { return byte < ' ' || byte == 0x7F; }
// Unlike strchr, never finds NUL.
INLINE bool byte_is_one_of(unsigned char byte, const char *choices) {
    return memchr(choices, byte, strlen(choices)) != NULL;
}

enum { NOT_A_DIGIT = 36 };

// The value of a digit in any base up to 36.
INLINE int digit_value(unsigned char byte) {
    return byte_is_digit(byte) ? byte - '0' : byte_is_letter(byte) ? (byte | 0x20) - 'a' + 10 : NOT_A_DIGIT;
}

#define LOWER_DIGITS "0123456789abcdefghijklmnopqrstuvwxyz"
#define UPPER_DIGITS "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

INLINE bool is_hex_pair(const char *text) { return byte_is_hex(text[0]) && byte_is_hex(text[1]); }
INLINE char hex_pair_value(const char *text) { return (char)(digit_value(text[0]) << 4 | digit_value(text[1])); }

// As "%2F" or "=2F".
INLINE void buffer_add_hex_escape(Buffer *buffer, char mark, unsigned char byte) {
    buffer_add(buffer, (char[]){mark, UPPER_DIGITS[byte >> 4], UPPER_DIGITS[byte & 15]}, 3);
}

// Writes the digits so that they end just before `end`, and returns their start.
INLINE char *unsigned_to_text(uint64_t number, unsigned base, const char *digits, char *end) {
    do *--end = digits[number % base];
    while (number /= base);
    return end;
}

INLINE uint64_t int_magnitude(int64_t integer) { return integer < 0 ? -(uint64_t)integer : (uint64_t)integer; }

typedef struct ByteSet {
    uint64_t words[4];
} ByteSet;

INLINE void byte_set_add(ByteSet *set, unsigned char byte) { set->words[byte >> 6] |= (uint64_t)1 << (byte & 63); }
INLINE bool byte_set_has(const ByteSet *set, unsigned char byte) { return set->words[byte >> 6] >> (byte & 63) & 1; }

INLINE ByteSet byte_set_of(const char *bytes, size_t length) {
    ByteSet set = {0};
    for (size_t i = 0; i < length; i++) byte_set_add(&set, bytes[i]);
    return set;
}

// Reads a list in which "a..z" is a range, and warns about malformed ranges.
ByteSet byte_set_with_ranges(const String *list);

// The first or last occurrence of the needle in [start, end), or NULL.
const char *bytes_find(const char *start, const char *end, const char *needle, size_t length);
const char *bytes_find_last(const char *start, const char *end, const char *needle, size_t length);

INLINE const char *string_end(const String *string) { return string->bytes + string->length; }
INLINE String *string_between(const char *start, const char *end) { return string_new(start, (size_t)(end - start)); }
INLINE void buffer_add_between(Buffer *buffer, const char *start, const char *end) {
    buffer_add(buffer, start, (size_t)(end - start));
}
// The buffer's bytes so far, which are not NUL-terminated.
INLINE char *buffer_bytes(Buffer *buffer) { return buffer_reserve(buffer, 0) - buffer->length; }

// Copies bytes and returns the end of the copy.
INLINE char *bytes_put(char *target, const char *source, size_t length) {
    bytes_copy(target, source, length);
    return target + length;
}

// Shortens a string that was allocated for the worst case and written up to `end`.
INLINE String *string_truncate(OWNED String *string, const char *end) {
    return string_resize(string, (size_t)(end - string->bytes));
}

// An unshared copy, whose bytes may be changed.
INLINE String *string_duplicate(const String *string) {
    String *copy = string_allocate(string->length);
    bytes_copy(copy->bytes, string->bytes, string->length);
    return copy;
}

String *string_to_hex(const void *bytes, size_t length);

typedef struct Stretch {
    size_t start, length;
} Stretch;

// What substr() selects of `total` items. `length` is an int, or null for the rest.
INLINE Stretch stretch_select(size_t total, int64_t offset, Value length) {
    size_t distance = int_magnitude(offset) < total ? int_magnitude(offset) : total;
    size_t start = offset < 0 ? total - distance : distance, rest = total - start;
    if (length.tag != TAG_INT) return (Stretch){start, rest};
    size_t count = int_magnitude(length.integer) < rest ? int_magnitude(length.integer) : rest;
    return (Stretch){start, length.integer < 0 ? rest - count : count};
}

// Whether a list of words, separated by single spaces, has this one.
bool words_include_caseless(const char *words, const char *word, size_t length);

// Takes a time that does not depend on where the bytes differ.
bool secrets_equal(const String *known, const String *given);
