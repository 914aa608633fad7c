// rt/ext/mbstring/detect.c: guessing an encoding. The best is that which reads as the fewest and commonest characters.
#include "rt/ext/mbstring/codec.h"
#include "rt/ext/mbstring/mbstring.h"

enum { COST_COMMON = 1, COST_PUNCTUATION = 6, COST_RARE = 30, COST_ASTRAL = 40, COST_MALFORMED = 1000 };

extern const uint8_t common_character_bits[(UINT16_MAX + 1) / 8];  // from tools/common_characters.txt

static bool is_common(uint32_t point) { return common_character_bits[point / 8] >> point % 8 & 1; }

static uint64_t cost_of(uint32_t point) {
    if (point > UINT16_MAX) return point == BAD_CHARACTER ? COST_MALFORMED : COST_ASTRAL;
    return is_between(point, '!', '/') ? COST_PUNCTUATION : is_common(point) ? COST_COMMON : COST_RARE;
}

static uint64_t cost_of_text(const String *text, const Encoding *encoding) {
    const char *mark = encoding == ENCODING_OF(UTF_8)      ? "\xEF\xBB\xBF"
                       : encoding == ENCODING_OF(UTF_16BE) ? "\xFE\xFF"
                       : encoding == ENCODING_OF(UTF_16LE) ? "\xFF\xFE"
                                                           : "";
    Reader reader = reader_of(encoding, text->bytes, text->length);
    if (strncmp(text->bytes, mark, strlen(mark)) == 0) reader.cursor += strlen(mark);
    uint64_t cost = 0;
    for (uint32_t points[READ_BATCH]; !reader_is_done(&reader);)
        for (size_t i = reader_read(&reader, points, READ_BATCH); i--;) cost += cost_of(points[i]);
    return cost;
}

static bool is_candidate(const Encoding *encoding) {
    return !encoding->codec->deprecation && encoding != ENCODING_OF(7BIT) && encoding != ENCODING_OF(8BIT);
}

// Whether a text can be malformed as a whole, with no malformed character.
static bool has_rules_of_state(const Encoding *encoding) {
    return encoding == ENCODING_OF(UTF_7) || encoding == ENCODING_OF(UTF7_IMAP) || encoding == ENCODING_OF(JIS) ||
           encoding == ENCODING_OF(ISO_2022_JP);
}

static bool all_are_valid(String *const *texts, size_t count, const Encoding *encoding) {
    for (size_t i = 0; i < count; i++)
        if (!mb_text_is_valid(texts[i], encoding)) return false;
    return true;
}

// Where nothing can read ASCII as anything else, the first candidate is as good as any.
static bool is_plain_ascii(String *const *texts, size_t count, const EncodingList *candidates) {
    for (size_t i = 0; i < candidates->count; i++)
        if (!candidates->items[i]->codec->extends_ascii || !is_candidate(candidates->items[i])) return false;
    return all_are_valid(texts, count, ENCODING_OF(ASCII));
}

const Encoding *encoding_detect(String *const *texts, size_t count, const EncodingList *candidates, bool is_strict) {
    if (is_plain_ascii(texts, count, candidates)) return candidates->items[0];
    bool is_valid[ENCODING_COUNT];
    size_t valid_count = 0, last_valid = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        is_valid[i] = is_candidate(candidates->items[i]) && all_are_valid(texts, count, candidates->items[i]);
        if (is_valid[i]) valid_count++, last_valid = i;
    }
    // Well-formed UTF-8 costs less than one error for each byte outside ASCII.
    bool is_default_order = candidates->count == 2 && candidates->items[0] == ENCODING_OF(ASCII) &&
                            candidates->items[1] == ENCODING_OF(UTF_8);
    if (valid_count == 1 && (is_strict || is_default_order || candidates->count == 1))
        return candidates->items[last_valid];
    if (candidates->count == 1) return is_strict ? NULL : candidates->items[0];
    // A program that passes every encoding has not ranked them.
    double penalty = candidates->count == ENCODING_COUNT ? 0 : 0.3 / (double)candidates->count;
    const Encoding *best = NULL;
    uint64_t lowest = UINT64_MAX;
    for (size_t i = 0; i < candidates->count; i++) {
        const Encoding *encoding = candidates->items[i];
        if (is_strict ? !is_valid[i] : !is_candidate(encoding)) continue;
        uint64_t cost = is_valid[i] || !has_rules_of_state(encoding) ? 0 : COST_MALFORMED / 2;
        for (size_t j = 0; j < count; j++) cost += cost_of_text(texts[j], encoding);
        cost = (uint64_t)((double)cost * (float)(1 + penalty * (double)i));
        if (cost < lowest) best = encoding, lowest = cost;
    }
    return best;
}

Value php_mb_detect_encoding(String *text, Value names, bool is_strict) {
    EncodingList candidates;
    if (names.tag == TAG_NULL)
        candidates = mb_detect_order();
    else if (!encoding_list_argument(names, 2, &candidates))
        return VALUE_NULL;
    if (builtin_argument_count() < 3) is_strict = ini_bool(INI_MBSTRING_STRICT_DETECTION);
    const Encoding *encoding = encoding_detect(&text, 1, &candidates, is_strict);
    return encoding ? value_from_c(encoding->name) : VALUE_FALSE;
}

Array *php_mb_list_encodings(void) {
    Array *names = array_new(ENCODING_COUNT);
    for (size_t i = 0; i < ENCODING_COUNT; i++) array_append(names, value_from_c(mb_encodings[i].name));
    return names;
}
