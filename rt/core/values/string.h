// rt/core/values/string.h: counted byte strings.
//
// `bytes[length]` is always NUL. Only the sole owner of a string may change it, and must then clear `hash`.
#pragma once

#include <stdarg.h>

#include "rt/core/values/value.h"

struct String {
    Counted header;
    size_t length;
    uint32_t hash;  // zero until computed; then STRING_HASH_BIT is set
    char bytes[];
};

#define STRING_HASH_BIT 0x80000000U
enum {
    STRING_VALID_UTF8 = COUNTED_FIRST_FREE_FLAG,  // a memo that extensions may set; changing the bytes clears it
    STRING_LASTS = COUNTED_FIRST_FREE_FLAG << 1,  // it is in the executable, so nothing depends on its count
};
#define LASTING_STRING_HEADER {.refs = STATIC_REFS, .tag = TAG_STRING, .flags = COUNTED_STATIC | STRING_LASTS}

#define STRING_STORAGE(size) \
    struct {                 \
        Counted header;      \
        size_t length;       \
        uint32_t hash;       \
        char bytes[size];    \
    }
#define STRING_CONTENTS(text) {LASTING_STRING_HEADER, sizeof(text) - 1, 0, text}

// A borrowed String for a C literal: LITERAL in a function, FILE_SCOPE_LITERAL in a static initializer.
#define LITERAL(text)                                                         \
    __extension__({                                                           \
        static STRING_STORAGE(sizeof(text)) literal_ = STRING_CONTENTS(text); \
        (String *)&literal_;                                                  \
    })
#define FILE_SCOPE_LITERAL(text) ((String *)&(STRING_STORAGE(sizeof(text)))STRING_CONTENTS(text))

typedef STRING_STORAGE(4) ShortString;
extern ShortString one_byte_strings[256];
extern ShortString empty_string;

INLINE String *string_retain(String *string) {
    string->header.refs++;
    return string;
}

void string_destroy(String *string);

// NULL is allowed.
INLINE void string_release(OWNED String *string) {
    if (string && --string->header.refs == 0) string_destroy(string);
}

INLINE String *string_empty(void) { return string_retain((String *)&empty_string); }
INLINE String *string_of_byte(unsigned char byte) { return string_retain((String *)&one_byte_strings[byte]); }

// memcpy, without a call for the short lengths that most strings have.
INLINE void bytes_copy(char *target, const char *source, size_t length) {
    if (length > 16) {
        memcpy(target, source, length);
    } else if (length >= 8) {
        memcpy(target, source, 8);
        memcpy(target + length - 8, source + length - 8, 8);
    } else if (length >= 4) {
        memcpy(target, source, 4);
        memcpy(target + length - 4, source + length - 4, 4);
    } else if (length) {
        target[0] = source[0];
        target[length / 2] = source[length / 2];
        target[length - 1] = source[length - 1];
    }
}

// A new unshared string whose bytes the caller fills in.
String *string_allocate(size_t length);
// Changes the length, keeping the bytes that fit; copies if shared. Repeated growth takes amortised linear time.
String *string_resize(OWNED String *string, size_t length);
// These may return a shared string, so do not write to the result.
String *string_new(const char *bytes, size_t length);
String *string_from_c(const char *text);
String *string_from_int(int64_t integer);
String *string_slice(String *string, size_t start, size_t length);
String *string_concat(String *left, String *right);
String *string_append(OWNED String *string, const char *bytes, size_t length);
String *string_lower(String *string);  // ASCII only
String *string_upper(String *string);
String *string_format(const char *format, ...) PRINTF_LIKE(1);
String *string_format_list(const char *format, va_list arguments);

// The same on every target, since hashes of literals are worked out at build time.
uint32_t hash_bytes(const char *bytes, size_t length);
uint32_t hash_lowered_bytes(const char *bytes, size_t length);  // that of their lower case
uint32_t string_compute_hash(String *string);
INLINE uint32_t string_hash(String *string) {
    return LIKELY(string->hash) ? string->hash : string_compute_hash(string);
}

// As memcmp, but quicker for the short lengths that most strings have.
bool bytes_equal(const char *left, const char *right, size_t length);
INLINE bool string_equals(const String *left, const String *right) {
    return left == right || (left->length == right->length && bytes_equal(left->bytes, right->bytes, left->length));
}

INLINE bool string_is(const String *string, const char *text) {
    return string->length == strlen(text) && memcmp(string->bytes, text, string->length) == 0;
}

INLINE char ascii_lower(char byte) { return byte >= 'A' && byte <= 'Z' ? (char)(byte + ('a' - 'A')) : byte; }
INLINE char ascii_upper(char byte) { return byte >= 'a' && byte <= 'z' ? (char)(byte - ('a' - 'A')) : byte; }

// The difference of the first bytes that differ, or else -1, 0 or 1 by length.
int bytes_compare(const char *left, size_t left_length, const char *right, size_t right_length);
int bytes_compare_caseless(const char *left, size_t left_length, const char *right, size_t right_length);
bool bytes_equal_caseless(const char *left, const char *right, size_t length);
INLINE bool string_equals_caseless(const String *left, const String *right) {
    return left->length == right->length && bytes_equal_caseless(left->bytes, right->bytes, left->length);
}
INLINE bool string_is_caseless(const String *string, const char *text) {
    return string->length == strlen(text) && bytes_equal_caseless(string->bytes, text, string->length);
}
INLINE bool string_has_nul(const String *string) { return strlen(string->bytes) != string->length; }

INLINE Value value_from_bytes(const char *bytes, size_t length) { return value_string(string_new(bytes, length)); }
INLINE Value value_from_c(const char *text) { return value_string(string_from_c(text)); }

// In a variadic function whose last named parameter is `format`: the formatted String.
#define FORMAT_REST(format)                                \
    __extension__({                                        \
        va_list rest_;                                     \
        va_start(rest_, format);                           \
        String *text_ = string_format_list(format, rest_); \
        va_end(rest_);                                     \
        text_;                                             \
    })
