// rt/ext/mbstring/detect.c: guessing an encoding. The best is that which reads as the fewest and commonest characters.
#include "rt/ext/mbstring/codec.h"
#include "rt/ext/mbstring/mbstring.h"

enum { COST_COMMON = 1, COST_PUNCTUATION = 6, COST_RARE = 30, COST_ASTRAL = 40, COST_MALFORMED = 1000 };

// The letters and marks of widely written languages, apart from the ideographs and Hangul.
static const uint16_t common_ranges[][2] = {
    {0x20, 0x7E},     {0xA1, 0xAC},     {0xAE, 0xFF},     {0x101, 0x101},   {0x104, 0x107},   {0x10C, 0x10F},
    {0x113, 0x113},   {0x118, 0x11B},   {0x11F, 0x11F},   {0x12B, 0x12B},   {0x130, 0x131},   {0x141, 0x144},
    {0x147, 0x148},   {0x14D, 0x14D},   {0x150, 0x151},   {0x158, 0x15B},   {0x15F, 0x161},   {0x164, 0x165},
    {0x16B, 0x16B},   {0x16E, 0x171},   {0x179, 0x17E},   {0x300, 0x30A},   {0x370, 0x4FF},   {0x591, 0x5F4},
    {0x600, 0x6FF},   {0xE01, 0xE5B},   {0x1100, 0x11FF}, {0x2010, 0x2022}, {0x2026, 0x2026}, {0x2032, 0x2034},
    {0x20AC, 0x20AC}, {0x2150, 0x216F}, {0x2190, 0x21FF}, {0x3000, 0x301F}, {0x3041, 0x309C}, {0x30A0, 0x30FF},
    {0x3131, 0x318E}, {0x3300, 0x33FF}, {0xFF01, 0xFF9F},
};

// The national standards put the ideographs and syllables of everyday use first.
static bool is_common(uint32_t point) {
    if (is_between(point, 0x4E00, 0x9FFF))
        return is_between(kanji_of_point(&table_euc_jp, point), 0xB0A1, 0xCFD3) ||
               is_between(code_of_point(&table_gb2312, point), 0xB0A1, 0xD7F9) ||
               is_between(code_of_point(&table_big5, point), 0xA440, 0xC67E);
    if (is_between(point, 0xAC00, 0xD7A3)) return code_of_point(&table_euc_kr, point);
    static uint8_t bits[(UINT16_MAX + 1) / 8];
    for (size_t i = bits[' ' / 8] ? LENGTH_OF(common_ranges) : 0; i < LENGTH_OF(common_ranges); i++)
        for (uint32_t member = common_ranges[i][0]; member <= common_ranges[i][1]; member++)
            bits[member / 8] |= 1 << member % 8;
    return bits[point / 8] >> point % 8 & 1;
}

static uint64_t cost_of(uint32_t point) {
    if (is_between(point, '0', '~') || point == ' ') return COST_COMMON;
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

static bool all_are_valid(String *const *texts, size_t count, const Encoding *encoding) {
    for (size_t i = 0; i < count; i++)
        if (!text_is_valid(texts[i], encoding)) return false;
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
        uint64_t cost = is_valid[i] || !encoding->codec->finish ? 0 : COST_MALFORMED / 2;
        for (size_t j = 0; j < count; j++) cost += cost_of_text(texts[j], encoding);
        cost = (uint64_t)((double)cost * (float)(1 + penalty * (double)i));
        if (cost < lowest) best = encoding, lowest = cost;
    }
    return best;
}

Value php_mb_detect_encoding(String *text, Value names, bool is_strict) {
    EncodingList candidates;
    if (names.tag == TAG_NULL)
        candidates = detect_order();
    else if (!encoding_list_argument(names, 2, &candidates))
        return VALUE_NULL;
    if (builtin_argument_count() < 3) is_strict = ini_bool(INI_MBSTRING_STRICT_DETECTION);
    const Encoding *encoding = encoding_detect(&text, 1, &candidates, is_strict);
    return encoding ? value_from_c(encoding->name) : VALUE_FALSE;
}

Array *php_mb_list_encodings(void) {
    Array *names = array_new(ENCODING_COUNT);
    for (size_t i = 0; i < ENCODING_COUNT; i++) array_append(names, value_from_c(encodings[i].name));
    return names;
}
