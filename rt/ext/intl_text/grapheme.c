// rt/ext/intl_text/grapheme.c: text as the characters that a reader sees. Boundaries do not depend on the locale.
#include <utf8proc.h>

#include "rt/ext/intl_text/intl.h"
#include "rt/ext/mbstring/unicode.h"

static const char *grapheme_end(const char *at, const char *end) {
    if (at + 1 == end || ((unsigned char)(at[0] | at[1]) < 0x80 && at[0] != '\r')) return at + 1;
    utf8proc_int32_t state = 0;
    for (uint32_t previous = utf8_read(&at, end), point; at < end; previous = point) {
        const char *next = at;
        point = utf8_read(&next, end);
        if (previous == BAD_CHARACTER || point == BAD_CHARACTER ||
            utf8proc_grapheme_break_stateful((utf8proc_int32_t)previous, (utf8proc_int32_t)point, &state))
            break;
        at = next;
    }
    return at;
}

static const char *graphemes_skip(const char *at, const char *end, size_t count) {
    for (; count && at < end; count--) at = grapheme_end(at, end);
    return at;
}

static bool has_one_per_byte(const String *text) {
    return string_is_ascii(text) && !memchr(text->bytes, '\r', text->length);
}

static size_t grapheme_count(const String *text) {
    if (has_one_per_byte(text)) return text->length;
    size_t count = 0;
    for (const char *at = text->bytes, *end = string_end(text); at < end; at = grapheme_end(at, end)) count++;
    return count;
}

Value php_grapheme_strlen(String *text) {
    return intl_accepts(text) ? value_int((int64_t)grapheme_count(text)) : VALUE_NULL;
}

static bool fits_int32(int64_t number, uint32_t position) {
    if (number != (int32_t)number) throw_argument_error(CLASS(ValueError), position, "is too large");
    return !has_thrown();
}

Value php_grapheme_substr(String *text, int64_t offset, Value length, UNUSED String *locale) {
    if (!fits_int32(offset, 2) || (length.tag == TAG_INT && !fits_int32(length.integer, 3)) || !intl_accepts(text))
        return VALUE_FALSE;
    bool counts_from_end = offset < 0 || (length.tag == TAG_INT && length.integer < 0);
    Stretch span = stretch_select(counts_from_end ? grapheme_count(text) : text->length, offset, length);
    const char *start = graphemes_skip(text->bytes, string_end(text), span.start);
    return value_string(string_between(start, graphemes_skip(start, string_end(text), span.length)));
}

Value php_grapheme_str_split(String *text, int64_t length) {
    if (length <= 0 || length > UINT32_MAX / 4) {
        throw_argument_error(CLASS(ValueError), 2, "must be greater than 0 and less than or equal to %u",
                             UINT32_MAX / 4);
        return VALUE_NULL;
    }
    Array *pieces = array_new(0);
    for (const char *at = text->bytes, *next; at < string_end(text); at = next)
        array_append(pieces,
                     value_string(string_between(at, next = graphemes_skip(at, string_end(text), (size_t)length))));
    return value_array(pieces);
}

Value php_grapheme_extract(String *text, int64_t size, int64_t type, int64_t offset, Reference *next) {
    intl_error_clear();
    if (offset < 0) offset += (int64_t)text->length;
    if (!reference_assign(next, value_int(offset)) && next) return VALUE_NULL;
    if (type < CONSTANT_GRAPHEME_EXTR_COUNT || type > CONSTANT_GRAPHEME_EXTR_MAXCHARS) {
        throw_argument_error(CLASS(ValueError), 3,
                             "must be one of GRAPHEME_EXTR_COUNT, GRAPHEME_EXTR_MAXBYTES, or GRAPHEME_EXTR_MAXCHARS");
        return VALUE_NULL;
    }
    const char *end = string_end(text), *start = (uint64_t)offset < text->length ? text->bytes + offset : end;
    while (utf8_is_continuation(*start)) start++;
    if (start == end) {
        intl_error_set(CONSTANT_U_ILLEGAL_ARGUMENT_ERROR, "start not contained in string");
        return VALUE_FALSE;
    }
    if (size < 0) throw_argument_error(CLASS(ValueError), 2, "must be greater than or equal to 0");
    if (!fits_int32(size, 2)) return VALUE_NULL;
    const char *stop = start;
    for (const char *after; stop < end; stop = after) {
        after = grapheme_end(stop, end);
        size -= type == CONSTANT_GRAPHEME_EXTR_COUNT      ? 1
                : type == CONSTANT_GRAPHEME_EXTR_MAXBYTES ? after - stop
                                                          : (int64_t)utf8_count(stop, after);
        if (size < 0) break;
    }
    reference_assign(next, value_int(stop - text->bytes));
    return value_string(string_between(start, stop));
}

// A text as one number for each grapheme, equal for those that are canonically equivalent. `numbers` holds those given
// out for graphemes of several code points.
static Points graphemes_numbered(const String *text, bool ignores_case, Array *numbers) {
    Points result = {heap_allocate(heap_checked_size(text->length, sizeof(uint32_t), 1)), 0};
    for (const char *at = text->bytes, *next; at < string_end(text); at = next) {
        next = grapheme_end(at, string_end(text));
        const char *after = at;
        uint32_t first = utf8_read(&after, next);
        if (after == next && !(character_of(first)->unsettled & CONSTANT_Normalizer__NFC / CONSTANT_Normalizer__NFD)) {
            result.items[result.count++] = ignores_case ? character_in_case(first, CASE_FOLD) : first;
            continue;
        }
        String *grapheme = string_between(at, next), *normal = text_normalize(grapheme, CONSTANT_Normalizer__NFC);
        const char *rest = normal->bytes;
        uint32_t number = utf8_read(&rest, string_end(normal));
        if (ignores_case) number = character_in_case(number, CASE_FOLD);
        if (rest < string_end(normal)) {
            String *key = string_append(string_format("%u:", number), rest, (size_t)(string_end(normal) - rest));
            Value *known = array_place_name(numbers, key);
            if (known->tag == TAG_NULL) *known = value_int(LAST_CODE_POINT + array_count(numbers));
            number = (uint32_t)known->integer;
            string_release(key);
        }
        result.items[result.count++] = number;
        string_release(grapheme);
        string_release(normal);
    }
    return result;
}

// False if either is malformed.
static bool number_both(String *left, String *right, bool ignores_case, Points both[2]) {
    if (!intl_accepts(left) || !intl_accepts(right)) return false;
    Array *numbers = array_new(0);
    both[0] = graphemes_numbered(left, ignores_case, numbers);
    both[1] = graphemes_numbered(right, ignores_case, numbers);
    array_release(numbers);
    return true;
}

static int64_t find_numbers(Points haystack, Points needle, int64_t offset, bool is_from_end) {
    int64_t count = (int64_t)haystack.count, first = offset < 0 ? count + offset : offset,
            last = count - (int64_t)needle.count;
    if (first < 0 || first > count) {
        throw_argument_error(CLASS(ValueError), 3, "must be contained in argument #1 ($haystack)");
        return -1;
    }
    if (is_from_end && offset < 0) last = first < last ? first : last, first = 0;
    for (int64_t at = is_from_end ? last : first; at >= first && at <= last; at += is_from_end ? -1 : 1)
        if ((!needle.count || haystack.items[at] == needle.items[0]) &&
            !memcmp(haystack.items + at, needle.items, needle.count * sizeof *needle.items))
            return at;
    return -1;
}

static Value find(String *haystack, String *needle, int64_t offset, bool ignores_case, bool is_from_end) {
    if (!offset && !ignores_case && has_one_per_byte(haystack) && has_one_per_byte(needle)) {
        intl_error_clear();
        const char *found = (is_from_end ? bytes_find_last : bytes_find)(haystack->bytes, string_end(haystack),
                                                                         needle->bytes, needle->length);
        return found ? value_int(found - haystack->bytes) : VALUE_FALSE;
    }
    Points both[2];
    if (!number_both(haystack, needle, ignores_case, both)) return VALUE_FALSE;
    int64_t position = find_numbers(both[0], both[1], offset, is_from_end);
    points_release(both[0]);
    points_release(both[1]);
    return position < 0 ? VALUE_FALSE : value_int(position);
}

static Value part_at(const String *text, Value position, bool is_before) {
    if (position.tag != TAG_INT) return position;
    const char *place = graphemes_skip(text->bytes, string_end(text), (size_t)position.integer);
    return value_string(is_before ? string_between(text->bytes, place) : string_between(place, string_end(text)));
}

Value php_grapheme_strpos(String *haystack, String *needle, int64_t offset, UNUSED String *locale) {
    return find(haystack, needle, offset, false, false);
}
Value php_grapheme_stripos(String *haystack, String *needle, int64_t offset, UNUSED String *locale) {
    return find(haystack, needle, offset, true, false);
}
Value php_grapheme_strrpos(String *haystack, String *needle, int64_t offset, UNUSED String *locale) {
    return find(haystack, needle, offset, false, true);
}
Value php_grapheme_strripos(String *haystack, String *needle, int64_t offset, UNUSED String *locale) {
    return find(haystack, needle, offset, true, true);
}
Value php_grapheme_strstr(String *haystack, String *needle, bool is_before, UNUSED String *locale) {
    return part_at(haystack, find(haystack, needle, 0, false, false), is_before);
}
Value php_grapheme_stristr(String *haystack, String *needle, bool is_before, UNUSED String *locale) {
    return part_at(haystack, find(haystack, needle, 0, true, false), is_before);
}

static int64_t least(int64_t left, int64_t right) { return left < right ? left : right; }

static int64_t edit_distance(Points from, Points to, int64_t insertion, int64_t replacement, int64_t deletion) {
    int64_t *row = heap_allocate(heap_checked_size(to.count + 1, sizeof *row, 0));
    for (size_t j = 0; j <= to.count; j++) row[j] = (int64_t)j * insertion;
    for (size_t i = 0; i < from.count; i++) {
        int64_t diagonal = row[0];
        row[0] += deletion;
        for (size_t j = 0; j < to.count; j++) {
            int64_t replacing = diagonal + (from.items[i] == to.items[j] ? 0 : replacement);
            diagonal = row[j + 1];
            row[j + 1] = least(replacing, least(diagonal + deletion, row[j] + insertion));
        }
    }
    int64_t distance = row[to.count];
    heap_free(row);
    return distance;
}

Value php_grapheme_levenshtein(String *from, String *to, int64_t insertion, int64_t replacement, int64_t deletion,
                               UNUSED String *locale) {
    const int64_t costs[] = {insertion, replacement, deletion};
    for (uint32_t i = 0; i < LENGTH_OF(costs) && !has_thrown(); i++)
        if (costs[i] <= 0 || costs[i] > UINT32_MAX / 4)
            throw_argument_error(CLASS(ValueError), 3 + i, "must be greater than 0 and less than or equal to %u",
                                 UINT32_MAX / 4);
    Points both[2];
    if (has_thrown() || !number_both(from, to, false, both)) return VALUE_FALSE;
    int64_t distance = edit_distance(both[0], both[1], insertion, replacement, deletion);
    points_release(both[0]);
    points_release(both[1]);
    return value_int(distance);
}
