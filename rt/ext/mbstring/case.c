// rt/ext/mbstring/case.c: upper, lower and title case, and case folding.
#include "rt/ext/mbstring/mbstring.h"
#include "rt/ext/mbstring/unicode.h"

enum { CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2, DOTTED_CAPITAL_I = 0x130, DOTLESS_SMALL_I = 0x131 };

// Zero if Turkish does as other languages do.
static uint32_t in_turkish(uint32_t point, Case wanted) {
    if (wanted == CASE_UPPER || wanted == CASE_TITLE) return point == 'i' ? DOTTED_CAPITAL_I : 0;
    return point == 'I' ? DOTLESS_SMALL_I : point == DOTTED_CAPITAL_I ? 'i' : 0;
}

static bool word_goes_on(const uint32_t *next, const uint32_t *end) {
    while (next < end && character_of(*next)->is_case_ignorable) next++;
    return next < end && character_of(*next)->is_cased;
}

Points points_change_case(Points points, int64_t mode, const Encoding *encoding) {
    bool is_full = mode < CASE_COUNT, is_turkish = encoding == ENCODING_OF(ISO_8859_9), is_in_word = false;
    uint32_t *result =
        heap_allocate(heap_checked_size(points.count, (is_full ? LONGEST_EXPANSION : 1) * sizeof *result, 1));
    uint32_t *out = result;
    for (const uint32_t *at = points.items, *end = at + points.count; at < end; at++) {
        const Character *character = character_of(*at);
        Case wanted = mode % CASE_COUNT == CASE_TITLE && is_in_word ? CASE_LOWER : (Case)(mode % CASE_COUNT);
        const uint16_t *expansion = unicode_expansions[character->expansion][wanted];
        if (is_turkish && in_turkish(*at, wanted))
            *out++ = in_turkish(*at, wanted);
        else if (*at == CAPITAL_SIGMA && is_full && wanted == CASE_LOWER && is_in_word && !word_goes_on(at + 1, end))
            *out++ = FINAL_SIGMA;
        else if (is_full && expansion[0])
            for (size_t i = 0; i < LONGEST_EXPANSION && expansion[i]; i++) *out++ = expansion[i];
        else
            *out++ = *at + (uint32_t)character->offsets[wanted];
        if (!character->is_case_ignorable && *at != BAD_CHARACTER) is_in_word = character->is_cased;
    }
    points_release(points);
    return (Points){result, (size_t)(out - result)};
}

static String *change_case(String *text, int64_t mode, const Encoding *encoding) {
    if (!encoding) return NULL;
    if (encoding == ENCODING_OF(UTF_8) && mode % CASE_COUNT != CASE_TITLE && string_is_ascii(text))
        return mode % CASE_COUNT == CASE_UPPER ? string_upper(text) : string_lower(text);
    Points points = points_change_case(points_read(encoding, text), mode, encoding);
    String *result = points_to_string(points.items, points.count, encoding);
    points_release(points);
    return result;
}

String *php_mb_convert_case(String *text, int64_t mode, String *name) {
    const Encoding *encoding = encoding_argument(name, 3);
    if (!encoding || (mode >= 0 && mode <= CONSTANT_MB_CASE_FOLD_SIMPLE)) return change_case(text, mode, encoding);
    throw_argument_error(CLASS(ValueError), 2, "must be one of the MB_CASE_* constants");
    return NULL;
}

String *php_mb_strtoupper(String *text, String *name) {
    return change_case(text, CONSTANT_MB_CASE_UPPER, encoding_argument(name, 2));
}
String *php_mb_strtolower(String *text, String *name) {
    return change_case(text, CONSTANT_MB_CASE_LOWER, encoding_argument(name, 2));
}

static String *change_first(String *text, int64_t mode, const Encoding *encoding) {
    if (!encoding) return NULL;
    String *first = mb_text_slice_characters(text, 0, 1, encoding), *changed = change_case(first, mode, encoding);
    String *rest = string_equals(first, changed) ? NULL : mb_text_slice_characters(text, 1, SIZE_MAX, encoding);
    String *result = rest ? string_concat(changed, rest) : string_retain(text);
    string_release(first);
    string_release(changed);
    string_release(rest);
    return result;
}

String *php_mb_ucfirst(String *text, String *name) {
    return change_first(text, CONSTANT_MB_CASE_TITLE, encoding_argument(name, 2));
}
String *php_mb_lcfirst(String *text, String *name) {
    return change_first(text, CONSTANT_MB_CASE_LOWER, encoding_argument(name, 2));
}
