// rt/ext/standard/string_search.c: finding one string in another.
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

static Value position_or_false(const String *haystack, const char *found) {
    return found ? value_int(found - haystack->bytes) : VALUE_FALSE;
}

static bool check_contained(uint64_t distance, size_t length, uint32_t position) {
    if (LIKELY(distance <= length)) return true;
    throw_argument_error(CLASS(ValueError), position, "must be contained in argument #1 ($haystack)");
    return false;
}

static const char *at_offset(const String *string, int64_t offset) {
    return (offset < 0 ? string_end(string) : string->bytes) + offset;
}

Value php_strpos(String *haystack, String *needle, int64_t offset) {
    if (!check_contained(int_magnitude(offset), haystack->length, 3)) return VALUE_FALSE;
    const char *found = bytes_find(at_offset(haystack, offset), string_end(haystack), needle->bytes, needle->length);
    return position_or_false(haystack, found);
}

Value php_strrpos(String *haystack, String *needle, int64_t offset) {
    if (!check_contained(int_magnitude(offset), haystack->length, 3)) return VALUE_FALSE;
    const char *start = haystack->bytes, *end = string_end(haystack);
    if (offset >= 0)
        start += offset;
    else if (int_magnitude(offset) > needle->length)
        end -= int_magnitude(offset) - needle->length;
    return position_or_false(haystack, bytes_find_last(start, end, needle->bytes, needle->length));
}

static Value search_caseless(Value (*search)(String *, String *, int64_t), String *haystack, String *needle,
                             int64_t offset) {
    String *lower_haystack = string_lower(haystack), *lower_needle = string_lower(needle);
    Value position = search(lower_haystack, lower_needle, offset);
    string_release(lower_haystack);
    string_release(lower_needle);
    return position;
}

// Works in place, so that scanning a long text match by match stays linear.
static const char *find_caseless(const char *start, const char *end, const String *needle) {
    size_t length = needle->length;
    if (!length) return start;
    char first = ascii_lower(needle->bytes[0]), last = ascii_lower(needle->bytes[length - 1]);
    for (; (size_t)(end - start) >= length; start++) {
        if (ascii_lower(*start) != first || ascii_lower(start[length - 1]) != last) continue;
        if (bytes_compare_caseless(start, length, needle->bytes, length) == 0) return start;
    }
    return NULL;
}

Value php_stripos(String *haystack, String *needle, int64_t offset) {
    if (!check_contained(int_magnitude(offset), haystack->length, 3)) return VALUE_FALSE;
    return position_or_false(haystack, find_caseless(at_offset(haystack, offset), string_end(haystack), needle));
}

Value php_strripos(String *haystack, String *needle, int64_t offset) {
    return search_caseless(php_strrpos, haystack, needle, offset);
}

static Value part_at(String *haystack, const char *found, bool is_before) {
    if (!found) return VALUE_FALSE;
    size_t position = (size_t)(found - haystack->bytes);
    return value_string(is_before ? string_slice(haystack, 0, position)
                                  : string_slice(haystack, position, haystack->length - position));
}

static const char *find(const String *haystack, const String *needle) {
    return bytes_find(haystack->bytes, string_end(haystack), needle->bytes, needle->length);
}

Value php_strstr(String *haystack, String *needle, bool before_needle) {
    return part_at(haystack, find(haystack, needle), before_needle);
}

Value php_stristr(String *haystack, String *needle, bool before_needle) {
    return part_at(haystack, find_caseless(haystack->bytes, string_end(haystack), needle), before_needle);
}

Value php_strrchr(String *haystack, String *needle, bool before_needle) {
    return part_at(haystack, memrchr(haystack->bytes, needle->bytes[0], haystack->length), before_needle);
}

bool php_str_contains(String *haystack, String *needle) { return find(haystack, needle) != NULL; }

// Most affixes are a few bytes long, and most tests of them fail at one of their ends.
INLINE bool is_spelt_at(const char *text, const String *affix) {
    size_t length = affix->length;
    if (!length) return true;
    if (text[0] != affix->bytes[0] || text[length - 1] != affix->bytes[length - 1]) return false;
    if (length <= 4)
        return text[length / 2] == affix->bytes[length / 2] && text[length / 3] == affix->bytes[length / 3];
    return memcmp(text, affix->bytes, length) == 0;
}

bool php_str_starts_with(String *haystack, String *needle) {
    return needle->length <= haystack->length && is_spelt_at(haystack->bytes, needle);
}

bool php_str_ends_with(String *haystack, String *needle) {
    return needle->length <= haystack->length && is_spelt_at(string_end(haystack) - needle->length, needle);
}

int64_t php_substr_count(String *haystack, String *needle, int64_t offset, Value length) {
    if (!needle->length) {
        throw_argument_error(CLASS(ValueError), 2, "must not be empty");
        return 0;
    }
    if (!check_contained(int_magnitude(offset), haystack->length, 3)) return 0;
    const char *at = at_offset(haystack, offset), *end = string_end(haystack);
    if (length.tag == TAG_INT) {
        if (!check_contained(int_magnitude(length.integer), (size_t)(end - at), 4)) return 0;
        end = (length.integer < 0 ? end : at) + length.integer;
    }
    int64_t count = 0;
    for (; (at = bytes_find(at, end, needle->bytes, needle->length)); at += needle->length) count++;
    return count;
}

INLINE int64_t measure_run(const String *string, const String *characters, Stretch span, bool is_inside) {
    const unsigned char *bytes = (const unsigned char *)string->bytes + span.start;
    bool is_listed[256] = {0};
    for (size_t i = 0; i < characters->length; i++) is_listed[(unsigned char)characters->bytes[i]] = true;
    size_t count = 0;
    while (count < span.length && is_listed[bytes[count]] == is_inside) count++;
    return (int64_t)count;
}

int64_t php_strspn(String *string, String *characters, int64_t offset, Value length) {
    return measure_run(string, characters, stretch_select(string->length, offset, length), true);
}

int64_t php_strcspn(String *string, String *characters, int64_t offset, Value length) {
    return measure_run(string, characters, stretch_select(string->length, offset, length), false);
}

Value php_strpbrk(String *string, String *characters) {
    if (!characters->length) {
        throw_argument_error(CLASS(ValueError), 2, "must be a non-empty string");
        return VALUE_FALSE;
    }
    size_t position = (size_t)php_strcspn(string, characters, 0, VALUE_NULL);
    return part_at(string, position < string->length ? string->bytes + position : NULL, false);
}
