// rt/ext/intl_text/grapheme_search.c: finding and comparing graphemes.
//
// PHP does that with one of ICU's collators, whose strength says which differences count. Here each grapheme is reduced
// to a key, by Unicode's decompositions, that lacks the differences which do not.
#include <utf8proc.h>

#include "rt/ext/intl_text/grapheme.h"
#include "rt/ext/mbstring/unicode.h"

// What counts: letters, then accents, then case and width, then invisible characters.
typedef enum Strength { PRIMARY, SECONDARY, TERTIARY, IDENTICAL } Strength;

typedef struct Collation {
    Strength strength;
    bool has_dotless_i;
} Collation;

// False after throwing, for a locale whose rules only ICU has.
static bool collation_of(const String *locale, bool ignores_case, Collation *collation) {
    static const char *const strengths[] = {"-u-ks-level1", "-u-ks-level2", "-u-ks-level3", "-u-ks-identic"};
    const char *name = locale->bytes, *keywords = strcasestr(name, "-u-");
    size_t length = strcspn(name, "-_.@");
    *collation = (Collation){TERTIARY, words_include_caseless("tr az", name, length)};
    bool is_known = !keywords && !strchr(name, '@');
    for (Strength strength = PRIMARY; keywords && strength <= IDENTICAL; strength++)
        if (!strcasecmp(keywords, strengths[strength])) collation->strength = strength, is_known = true;
    if (ignores_case) collation->strength = SECONDARY;
    // Other languages count some letters with accents as letters of their own.
    if (collation->strength == PRIMARY) is_known &= words_include_caseless("und root de en fr it nl pt", name, length);
    if (!is_known) throw_error(CLASS(ValueError), "Comparing graphemes in the locale \"%s\" is not supported", name);
    return is_known;
}

// The keys of a text's graphemes, joined. That of grapheme i runs from starts[i] to starts[i + 1], and may be empty.
typedef struct Keys {
    String *text;
    size_t *starts, count;
} Keys;

static uint32_t without_case(uint32_t point) {
    enum { KATAKANA_OFFSET = 0x30A1 - 0x3041 };
    return point >= 0x30A1 && point <= 0x30F6 ? point - KATAKANA_OFFSET : character_in_case(point, CASE_FOLD);
}

static bool is_ignored(uint32_t point, Strength strength) {
    if (point < 0x80) return strength < IDENTICAL && byte_is_control(point) && !byte_is_space(point);
    const utf8proc_property_t *property = utf8proc_get_property((utf8proc_int32_t)point);
    return (strength < IDENTICAL && property->ignorable) || (strength == PRIMARY && point >= 0x300 && point <= 0x36F);
}

static void add_key(Buffer *keys, const char *start, const char *end, Collation collation) {
    bool is_caseless = collation.strength < TERTIARY;
    String *grapheme = string_between(start, end);
    String *normal = intl_normalize(grapheme, is_caseless ? CONSTANT_Normalizer__NFKD : CONSTANT_Normalizer__NFD);
    const char *at = normal->bytes;
    if (is_caseless && collation.has_dotless_i && *at == 'I') {
        bool has_dot = !strncmp(at, "I\u0307", strlen("I\u0307"));
        buffer_add_c(keys, has_dot ? "i" : "\u0131");
        at += has_dot ? strlen("I\u0307") : 1;
    }
    while (at < string_end(normal)) {
        uint32_t point = utf8_read(&at, string_end(normal));
        if (!is_ignored(point, collation.strength)) buffer_add_utf8(keys, is_caseless ? without_case(point) : point);
    }
    string_release(grapheme);
    string_release(normal);
}

static Keys keys_of(const String *text, Collation collation) {
    Keys keys = {.starts = heap_allocate(heap_checked_size(text->length + 1, sizeof(size_t), 0))};
    Buffer joined = {0};
    for (const char *at = text->bytes, *next; at < string_end(text); at = next) {
        next = grapheme_end(at, string_end(text));
        keys.starts[keys.count++] = joined.length;
        if (next == at + 1 && !byte_is_control(*at) && !collation.has_dotless_i)
            buffer_add_byte(&joined, collation.strength < TERTIARY ? ascii_lower(*at) : *at);
        else
            add_key(&joined, at, next, collation);
    }
    keys.starts[keys.count] = joined.length;
    keys.text = buffer_finish(&joined);
    return keys;
}

static void keys_release(Keys keys) {
    string_release(keys.text);
    heap_free(keys.starts);
}

// False if either is malformed, or after throwing.
static bool keys_of_both(String *left, String *right, const String *locale, bool ignores_case, Keys both[2]) {
    Collation collation;
    if (!intl_accepts(left) || !intl_accepts(right) || !collation_of(locale, ignores_case, &collation)) return false;
    both[0] = keys_of(left, collation);
    both[1] = keys_of(right, collation);
    return true;
}

static bool keys_equal(Keys left, size_t i, Keys right, size_t j) {
    size_t length = left.starts[i + 1] - left.starts[i];
    return length == right.starts[j + 1] - right.starts[j] &&
           !memcmp(left.text->bytes + left.starts[i], right.text->bytes + right.starts[j], length);
}

// A match starts and ends with a grapheme.
static bool matches_at(Keys haystack, size_t position, const String *needle) {
    size_t start = haystack.starts[position], end = start + needle->length;
    if (!needle->length) return true;
    if (end > haystack.text->length || haystack.starts[position + 1] == start ||
        memcmp(haystack.text->bytes + start, needle->bytes, needle->length) != 0)
        return false;
    while (haystack.starts[position] < end) position++;
    return haystack.starts[position] == end;
}

static int64_t find_keys(Keys haystack, const String *needle, int64_t offset, bool is_from_end) {
    int64_t last = (int64_t)haystack.count, first = offset < 0 ? last + offset : offset;
    if (first < 0 || first > last) {
        throw_argument_error(CLASS(ValueError), 3, "must be contained in argument #1 ($haystack)");
        return -1;
    }
    if (is_from_end && offset < 0) last = first, first = 0;
    for (int64_t at = is_from_end ? last : first; at >= first && at <= last; at += is_from_end ? -1 : 1)
        if (matches_at(haystack, (size_t)at, needle)) return at;
    return -1;
}

static Value find(String *haystack, String *needle, int64_t offset, bool ignores_case, bool is_from_end,
                  const String *locale) {
    if (!offset && !ignores_case && !locale->length && has_grapheme_per_byte(haystack) &&
        has_grapheme_per_byte(needle)) {
        intl_error_clear();
        const char *found = (is_from_end ? bytes_find_last : bytes_find)(haystack->bytes, string_end(haystack),
                                                                         needle->bytes, needle->length);
        return found ? value_int(found - haystack->bytes) : VALUE_FALSE;
    }
    Keys both[2];
    if (!keys_of_both(haystack, needle, locale, ignores_case, both)) return VALUE_FALSE;
    int64_t position = find_keys(both[0], both[1].text, offset, is_from_end);
    keys_release(both[0]);
    keys_release(both[1]);
    return position < 0 ? VALUE_FALSE : value_int(position);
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

static int64_t least(int64_t left, int64_t right) { return left < right ? left : right; }

static int64_t edit_distance(Keys from, Keys to, int64_t insertion, int64_t replacement, int64_t deletion) {
    int64_t *row = heap_allocate(heap_checked_size(to.count + 1, sizeof *row, 0));
    for (size_t j = 0; j <= to.count; j++) row[j] = (int64_t)j * insertion;
    for (size_t i = 0; i < from.count; i++) {
        int64_t diagonal = row[0];
        row[0] += deletion;
        for (size_t j = 0; j < to.count; j++) {
            int64_t replacing = diagonal + (keys_equal(from, i, to, j) ? 0 : replacement);
            diagonal = row[j + 1];
            row[j + 1] = least(replacing, least(diagonal + deletion, row[j] + insertion));
        }
    }
    int64_t distance = row[to.count];
    heap_free(row);
    return distance;
}

Value php_grapheme_levenshtein(String *from, String *to, int64_t insertion, int64_t replacement, int64_t deletion,
                               String *locale) {
    const int64_t costs[] = {insertion, replacement, deletion};
    for (uint32_t i = 0; i < LENGTH_OF(costs) && !has_thrown(); i++)
        if (costs[i] <= 0 || costs[i] > UINT32_MAX / 4)
            throw_argument_error(CLASS(ValueError), 3 + i, "must be greater than 0 and less than or equal to %u",
                                 UINT32_MAX / 4);
    Keys both[2];
    if (has_thrown() || !keys_of_both(from, to, locale, false, both)) return VALUE_FALSE;
    int64_t distance = edit_distance(both[0], both[1], insertion, replacement, deletion);
    keys_release(both[0]);
    keys_release(both[1]);
    return value_int(distance);
}
