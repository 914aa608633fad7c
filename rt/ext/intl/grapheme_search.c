// rt/ext/intl/grapheme_search.c: finding and comparing graphemes. A locale's collator says which differences count.
#include <unicode/usearch.h>

#include "rt/ext/intl/grapheme.h"

// Where a match may start, counted in graphemes.
typedef struct Range {
    size_t first, last;
} Range;

static bool range_of(const String *haystack, int64_t offset, bool is_from_end, Range *range) {
    int64_t count = (int64_t)grapheme_count(haystack), place = offset < 0 ? count + offset : offset;
    if (place < 0 || place > count) {
        throw_argument_error(CLASS(ValueError), 3, "must be contained in argument #1 ($haystack)");
        return false;
    }
    *range = is_from_end && offset < 0 ? (Range){0, (size_t)place} : (Range){(size_t)place, (size_t)count};
    return true;
}

static Value find_bytes(const String *haystack, const String *needle, Range range, bool is_from_end) {
    size_t end = range.last + needle->length < haystack->length ? range.last + needle->length : haystack->length;
    const char *found = (is_from_end ? bytes_find_last : bytes_find)(
        haystack->bytes + range.first, haystack->bytes + end, needle->bytes, needle->length);
    return found ? value_int(found - haystack->bytes) : VALUE_FALSE;
}

static Value find_caseless_bytes(String *haystack, String *needle, Range range, bool is_from_end) {
    String *lower_haystack = string_lower(haystack), *lower_needle = string_lower(needle);
    Value position = find_bytes(lower_haystack, lower_needle, range, is_from_end);
    string_release(lower_haystack);
    string_release(lower_needle);
    return position;
}

// A place in a text, in the three units that are needed.
typedef struct Place {
    const char *byte;
    int32_t unit;
    size_t grapheme;
} Place;

static void advance(Place *place, const char *end) {
    for (const char *next = grapheme_end(place->byte, end); place->byte < next; place->byte++)
        place->unit += !utf8_is_continuation(*place->byte) + ((unsigned char)*place->byte >= 0xF0);
    place->grapheme++;
}

static Value find_match(UStringSearch *search, const String *haystack, Range range, bool is_from_end,
                        UErrorCode *status) {
    Place place = {.byte = haystack->bytes};
    while (place.grapheme < range.first) advance(&place, string_end(haystack));
    Value found = VALUE_FALSE;
    for (int32_t match = usearch_following(search, place.unit, status); match != USEARCH_DONE;
         match = usearch_next(search, status)) {
        while (place.unit < match) advance(&place, string_end(haystack));
        if (place.grapheme > range.last) break;
        if (place.unit == match) found = value_int((int64_t)place.grapheme);
        if (place.unit == match && !is_from_end) break;
    }
    return found;
}

static Value find_collated(const String *haystack, const String *needle, Range range, bool ignores_case,
                           bool is_from_end, const String *locale) {
    SCOPED_UTF16 text = utf16_of(haystack);
    SCOPED_UTF16 sought = utf16_of(needle);
    UErrorCode status = U_ZERO_ERROR;
    UCollator *collator = ucol_open(locale->bytes, &status);
    if (collator && ignores_case) ucol_setStrength(collator, UCOL_SECONDARY);
    UBreakIterator *boundaries = ubrk_open(UBRK_CHARACTER, "", text.units, text.length, &status);
    UStringSearch *search =
        usearch_openFromCollator(sought.units, sought.length, text.units, text.length, collator, boundaries, &status);
    if (search && is_from_end) usearch_setAttribute(search, USEARCH_OVERLAP, USEARCH_ON, &status);
    Value position = search ? find_match(search, haystack, range, is_from_end, &status) : VALUE_FALSE;
    usearch_close(search);
    ubrk_close(boundaries);
    ucol_close(collator);
    if (U_FAILURE(status)) intl_fail(NULL, status, "Error creating search object");
    return position;
}

static Value find(String *haystack, String *needle, int64_t offset, bool ignores_case, bool is_from_end,
                  const String *locale) {
    Range range;
    if (!graphemes_accept(haystack) || !graphemes_accept(needle) || !range_of(haystack, offset, is_from_end, &range))
        return VALUE_FALSE;
    if (!needle->length) return value_int((int64_t)(is_from_end ? range.last : range.first));
    if (!haystack->length) return VALUE_FALSE;
    if (locale->length || !has_grapheme_per_byte(haystack) || !has_grapheme_per_byte(needle))
        return find_collated(haystack, needle, range, ignores_case, is_from_end, locale);
    return ignores_case ? find_caseless_bytes(haystack, needle, range, is_from_end)
                        : find_bytes(haystack, needle, range, is_from_end);
}

static Value part_at(const String *text, Value position, bool is_before) {
    if (position.tag != TAG_INT) return position;
    const char *place = graphemes_skip(text->bytes, string_end(text), (size_t)position.integer);
    return value_string(is_before ? string_between(text->bytes, place) : string_between(place, string_end(text)));
}

Value php_grapheme_strpos(String *haystack, String *needle, int64_t offset, String *locale) {
    return find(haystack, needle, offset, false, false, locale);
}
Value php_grapheme_stripos(String *haystack, String *needle, int64_t offset, String *locale) {
    return find(haystack, needle, offset, true, false, locale);
}
Value php_grapheme_strrpos(String *haystack, String *needle, int64_t offset, String *locale) {
    return find(haystack, needle, offset, false, true, locale);
}
Value php_grapheme_strripos(String *haystack, String *needle, int64_t offset, String *locale) {
    return find(haystack, needle, offset, true, true, locale);
}
Value php_grapheme_strstr(String *haystack, String *needle, bool is_before, String *locale) {
    return part_at(haystack, find(haystack, needle, 0, false, false, locale), is_before);
}
Value php_grapheme_stristr(String *haystack, String *needle, bool is_before, String *locale) {
    return part_at(haystack, find(haystack, needle, 0, true, false, locale), is_before);
}

// Edit distance.

typedef struct Costs {
    int64_t insertion, replacement, deletion;
} Costs;

static int64_t least(int64_t left, int64_t right) { return left < right ? left : right; }

static int64_t edit_distance(const UCollator *collator, const String *from, const String *to, Costs costs) {
    size_t count = grapheme_count(to);
    const char **starts = heap_allocate(heap_checked_size(count + 1, sizeof *starts, 0));
    int64_t *row = heap_allocate(heap_checked_size(count + 1, sizeof *row, 0));
    for (size_t j = 0; j <= count; j++) {
        starts[j] = j ? grapheme_end(starts[j - 1], string_end(to)) : to->bytes;
        row[j] = (int64_t)j * costs.insertion;
    }
    for (const char *at = from->bytes, *next; at < string_end(from); at = next) {
        next = grapheme_end(at, string_end(from));
        int64_t diagonal = row[0];
        row[0] += costs.deletion;
        for (size_t j = 0; j < count; j++) {
            UErrorCode status = U_ZERO_ERROR;
            bool differs = ucol_strcollUTF8(collator, at, (int32_t)(next - at), starts[j],
                                            (int32_t)(starts[j + 1] - starts[j]), &status) != UCOL_EQUAL;
            int64_t replacing = diagonal + (differs ? costs.replacement : 0);
            diagonal = row[j + 1];
            row[j + 1] = least(replacing, least(diagonal + costs.deletion, row[j] + costs.insertion));
        }
    }
    int64_t distance = row[count];
    heap_free(row);
    heap_free((void *)starts);
    return distance;
}

Value php_grapheme_levenshtein(String *from, String *to, int64_t insertion, int64_t replacement, int64_t deletion,
                               String *locale) {
    const int64_t costs[] = {insertion, replacement, deletion};
    for (uint32_t i = 0; i < LENGTH_OF(costs) && !has_thrown(); i++)
        if (costs[i] <= 0 || costs[i] > UINT32_MAX / 4)
            throw_argument_error(CLASS(ValueError), 3 + i, "must be greater than 0 and less than or equal to %u",
                                 UINT32_MAX / 4);
    if (has_thrown() || !graphemes_accept(from) || !graphemes_accept(to)) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    UCollator *collator = ucol_open(locale->bytes, &status);
    if (!collator) return value_bool(intl_fail(NULL, status, "Error on ucol_open"));
    int64_t distance = edit_distance(collator, from, to, (Costs){insertion, replacement, deletion});
    ucol_close(collator);
    return value_int(distance);
}
