#include "rt/ext/standard/text.h"

#include "rt/ext/api.h"

static const char *range_problem(const unsigned char *dots, const unsigned char *start, const unsigned char *end) {
    if (dots == start) return ", no character to the left of '..'";
    if (dots + 2 >= end) return ", no character to the right of '..'";
    return dots[-1] > dots[2] ? ", '..'-range needs to be incrementing" : "";
}

ByteSet byte_set_with_ranges(const String *list) {
    ByteSet set = {0};
    const unsigned char *start = (const unsigned char *)list->bytes, *end = start + list->length;
    for (const unsigned char *at = start; at < end; at++) {
        if (end - at > 3 && at[1] == '.' && at[2] == '.' && at[3] >= at[0]) {
            for (unsigned byte = at[0]; byte <= at[3]; byte++) byte_set_add(&set, (unsigned char)byte);
            at += 3;
        } else if (at[0] == '.' && at[1] == '.') {
            builtin_warning("Invalid '..'-range%s", range_problem(at, start, end));
        } else {
            byte_set_add(&set, *at);
        }
    }
    return set;
}

// memchr is quickest while the first byte is rare. When it proves common, memmem keeps the search linear.
const char *bytes_find(const char *start, const char *end, const char *needle, size_t length) {
    enum { FALSE_STARTS = 12 };
    if (length == 1) return memchr(start, *needle, (size_t)(end - start));
    if (length == 0) return start;
    if (length > (size_t)(end - start)) return NULL;
    const char *limit = end - length + 1;
    for (int attempt = 0; attempt < FALSE_STARTS; attempt++, start++) {
        start = memchr(start, *needle, (size_t)(limit - start));
        if (!start) return NULL;
        if (start[length - 1] == needle[length - 1] && (length == 2 || memcmp(start, needle, length - 1) == 0))
            return start;
    }
    return memmem(start, (size_t)(end - start), needle, length);
}

const char *bytes_find_last(const char *start, const char *end, const char *needle, size_t length) {
    if (length == 0) return end;
    if (length > (size_t)(end - start)) return NULL;
    const char *found = end - length + 1;
    while ((found = memrchr(start, *needle, (size_t)(found - start))))
        if (found[length - 1] == needle[length - 1] && memcmp(found, needle, length) == 0) break;
    return found;
}

String *string_to_hex(const void *bytes, size_t length) {
    const unsigned char *source = bytes;
    String *hex = string_allocate(2 * length);
    for (size_t i = 0; i < length; i++) {
        hex->bytes[2 * i] = LOWER_DIGITS[source[i] >> 4];
        hex->bytes[2 * i + 1] = LOWER_DIGITS[source[i] & 15];
    }
    return hex;
}

bool words_include_caseless(const char *words, const char *word, size_t length) {
    while (*words) {
        const char *end = strchrnul(words, ' ');
        if ((size_t)(end - words) == length && bytes_compare_caseless(words, length, word, length) == 0) return true;
        words = end + (*end == ' ');
    }
    return false;
}

bool secrets_equal(const String *known, const String *given) {
    if (known->length != given->length) return false;
    volatile unsigned char differences = 0;
    for (size_t i = 0; i < known->length; i++) differences |= known->bytes[i] ^ given->bytes[i];
    return !differences;
}
