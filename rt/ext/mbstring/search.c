// rt/ext/mbstring/search.c: finding text. Every search is made in UTF-8, where no character is part of another.
#include "rt/ext/mbstring/mbstring.h"

enum { NOT_FOUND = -1, BAD_OFFSET = -2 };

// So that a malformed character matches only another.
static void mark_malformed(Writer *writer, UNUSED uint32_t point) { buffer_add_byte(&writer->text, '\xFF'); }

static String *searchable(String *text, const Encoding *encoding, bool ignores_case, bool keeps_malformed) {
    if (encoding == ENCODING_OF(UTF_8)) {
        if (!ignores_case && (keeps_malformed || string_is_utf8(text))) return string_retain(text);
        if (string_is_ascii(text)) return string_lower(text);
    }
    Points points = points_read(encoding, text);
    if (ignores_case) points = points_change_case(points, CONSTANT_MB_CASE_FOLD_SIMPLE, encoding);
    Writer writer = {.encoding = ENCODING_OF(UTF_8), .reject = mark_malformed};
    writer_write(&writer, points.items, points.count);
    points_release(points);
    return writer_finish(&writer);
}

static const char *place_of_offset(const char *start, const char *end, int64_t offset) {
    if (offset > 0) {
        const char *last = utf8_skip(start, end, (size_t)offset - 1);
        return last == end ? NULL : utf8_skip(last, end, 1);
    }
    if (!offset) return start;
    while (offset < 0 && end > start) offset += !utf8_is_continuation(*--end);
    return offset ? NULL : end;
}

static int64_t find_in_utf8(const String *haystack, const String *needle, int64_t offset, bool is_from_end) {
    const char *start = haystack->bytes, *end = string_end(haystack), *place = place_of_offset(start, end, offset);
    if (!place) return BAD_OFFSET;
    const char *found;
    if (!is_from_end)
        found = bytes_find(place, end, needle->bytes, needle->length);
    else if (offset >= 0)
        found = bytes_find_last(place, end, needle->bytes, needle->length);
    else
        found = bytes_find_last(start, utf8_skip(place, end, utf8_count(needle->bytes, string_end(needle))),
                                needle->bytes, needle->length);
    return found ? (int64_t)utf8_count(start, found) : NOT_FOUND;
}

int64_t mb_text_find(String *haystack, String *needle, int64_t offset, const Encoding *encoding, int how) {
    haystack = searchable(haystack, encoding, how & FIND_IGNORES_CASE, true);
    needle = searchable(needle, encoding, how & FIND_IGNORES_CASE, true);
    int64_t position = find_in_utf8(haystack, needle, offset, how & FIND_FROM_END);
    string_release(haystack);
    string_release(needle);
    return position;
}

static Value position_of(String *haystack, String *needle, int64_t offset, String *name, int how) {
    const Encoding *encoding = encoding_argument(name, 4);
    int64_t position = encoding ? mb_text_find(haystack, needle, offset, encoding, how) : NOT_FOUND;
    if (position == BAD_OFFSET)
        throw_argument_error(CLASS(ValueError), 3, "must be contained in argument #1 ($haystack)");
    return position < 0 ? VALUE_FALSE : value_int(position);
}

static Value part_at(String *haystack, String *needle, bool is_before, String *name, int how) {
    const Encoding *encoding = encoding_argument(name, 4);
    int64_t position = encoding ? mb_text_find(haystack, needle, 0, encoding, how) : NOT_FOUND;
    if (position < 0) return VALUE_FALSE;
    return value_string(mb_text_slice_characters(haystack, is_before ? 0 : (size_t)position,
                                                 is_before ? (size_t)position : SIZE_MAX, encoding));
}

Value php_mb_strpos(String *haystack, String *needle, int64_t offset, String *name) {
    return position_of(haystack, needle, offset, name, 0);
}
Value php_mb_strrpos(String *haystack, String *needle, int64_t offset, String *name) {
    return position_of(haystack, needle, offset, name, FIND_FROM_END);
}
Value php_mb_stripos(String *haystack, String *needle, int64_t offset, String *name) {
    return position_of(haystack, needle, offset, name, FIND_IGNORES_CASE);
}
Value php_mb_strripos(String *haystack, String *needle, int64_t offset, String *name) {
    return position_of(haystack, needle, offset, name, FIND_FROM_END | FIND_IGNORES_CASE);
}
Value php_mb_strstr(String *haystack, String *needle, bool is_before, String *name) {
    return part_at(haystack, needle, is_before, name, 0);
}
Value php_mb_strrchr(String *haystack, String *needle, bool is_before, String *name) {
    return part_at(haystack, needle, is_before, name, FIND_FROM_END);
}
Value php_mb_stristr(String *haystack, String *needle, bool is_before, String *name) {
    return part_at(haystack, needle, is_before, name, FIND_IGNORES_CASE);
}
Value php_mb_strrichr(String *haystack, String *needle, bool is_before, String *name) {
    return part_at(haystack, needle, is_before, name, FIND_FROM_END | FIND_IGNORES_CASE);
}

int64_t php_mb_substr_count(String *haystack, String *needle, String *name) {
    if (!needle->length) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    const Encoding *encoding = needle->length ? encoding_argument(name, 3) : NULL;
    if (!encoding) return 0;
    haystack = searchable(haystack, encoding, false, false);
    needle = searchable(needle, encoding, false, false);
    if (!needle->length) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    int64_t count = 0;
    const char *at = haystack->bytes;
    for (; needle->length && (at = bytes_find(at, string_end(haystack), needle->bytes, needle->length)); count++)
        at += needle->length;
    string_release(haystack);
    string_release(needle);
    return count;
}
