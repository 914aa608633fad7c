// rt/ext/mbstring/code_table.c: direct tables for the legacy character sets.
#include <stdlib.h>
#include <uchar.h>

#include "rt/core/errors/errors.h"
#include "rt/ext/mbstring/codec.h"

#define BOTH(code, point) {code, point, true, true}
#define READ(code, point) {code, point, true, false}
#define WRITTEN(code, point) {code, point, false, true}

#define CHARMAP(identifier, name) CodeTable table_##identifier = {.charmap = &charmap_##identifier};
#include "rt/ext/standard/charmap.def"
#undef CHARMAP

// mbstring fills the gaps of code page 1252 with control characters, as Windows does.
static const Amendment windows_1252[] = {BOTH(0x81, 0x81), BOTH(0x8D, 0x8D), BOTH(0x8F, 0x8F),
                                         BOTH(0x90, 0x90), BOTH(0x9D, 0x9D), {0}};
CodeTable table_windows_1252 = {.charmap = &charmap_cp1252, .amendments = windows_1252};

static const struct {
    const CodeTable *table;
    const Amendment *amendments;
} departures[] = {
    {&table_shift_jis, (const Amendment[]){WRITTEN(0x5C, 0x5C),
                                           WRITTEN(0x7E, 0x7E),
                                           WRITTEN(0x818F, 0xA5),
                                           WRITTEN(0x8150, 0xAF),
                                           WRITTEN(0x8150, 0x203E),
                                           WRITTEN(0x8161, 0x2225),
                                           WRITTEN(0x817C, 0xFF0D),
                                           WRITTEN(0x8160, 0xFF5E),
                                           WRITTEN(0x8191, 0xFFE0),
                                           WRITTEN(0x8192, 0xFFE1),
                                           WRITTEN(0x81CA, 0xFFE2),
                                           {0}}},
    {&table_cp932, (const Amendment[]){WRITTEN(0x8191, 0xA2),
                                       WRITTEN(0x8192, 0xA3),
                                       WRITTEN(0x5C, 0xA5),
                                       WRITTEN(0x81CA, 0xAC),
                                       WRITTEN(0x8150, 0xAF),
                                       WRITTEN(0x8161, 0x2016),
                                       WRITTEN(0x7E, 0x203E),
                                       WRITTEN(0x817C, 0x2212),
                                       WRITTEN(0x8160, 0x301C),
                                       {0}}},
    {&table_euc_jp, (const Amendment[]){READ(0xA237, 0x7E),
                                        WRITTEN(0xA1B1, 0x203E),
                                        WRITTEN(0xA1C2, 0x2225),
                                        WRITTEN(0xA1DD, 0xFF0D),
                                        WRITTEN(0xA1C1, 0xFF5E),
                                        WRITTEN(0xA1F1, 0xFFE0),
                                        WRITTEN(0xA1F2, 0xFFE1),
                                        WRITTEN(0xA2CC, 0xFFE2),
                                        {0}}},
    {&table_euc_jp_ms, (const Amendment[]){WRITTEN(0xA1F1, 0xA2),
                                           WRITTEN(0xA1F2, 0xA3),
                                           WRITTEN(0x5C, 0xA5),
                                           WRITTEN(0xA243, 0xA6),
                                           WRITTEN(0xA2CC, 0xAC),
                                           WRITTEN(0xA1BD, 0x2014),
                                           WRITTEN(0xA1C2, 0x2016),
                                           WRITTEN(0x7E, 0x203E),
                                           WRITTEN(0xA1DD, 0x2212),
                                           WRITTEN(0xA1C1, 0x301C),
                                           {0}}},
};

static void amend(CodeTable *table, const Amendment *amendment) {
    for (; amendment && amendment->point; amendment++) {
        if (amendment->is_read) table->points[amendment->code] = amendment->point;
        if (amendment->is_written) table->codes[amendment->point] = amendment->code;
    }
}

// The pages that a small set leaves untouched cost nothing.
void code_table_build(CodeTable *table) {
    enum { SIZE = UINT16_MAX + 1 };
    table->points = calloc(2 * (size_t)SIZE, sizeof(uint16_t));
    if (!table->points) fatal_error("Out of memory");
    table->codes = table->points + SIZE;
    const Charmap *charmap = table->charmap;
    for (const CharmapRun *run = charmap->runs + charmap->run_count; run-- > charmap->runs;) {
        for (uint32_t i = run->count; i--;) {
            uint16_t point = table->points[run->code + i] = (uint16_t)charmap_point(charmap, run, i);
            if (!run->is_one_way) table->codes[point] = (uint16_t)(run->code + i);
        }
    }
    amend(table, table->amendments);
    for (size_t i = 0; i < LENGTH_OF(departures); i++)
        if (departures[i].table == table) amend(table, departures[i].amendments);
}

uint32_t point_of_kanji(CodeTable *table, uint32_t code) {
    if (table != &table_cp932) return point_of_code(table, code);
    uint32_t row = (code >> 8) - 0xA1, cell = (code & 0xFF) - 0xA1;
    uint32_t lead = row / 2 + (row < 62 ? 0x81 : 0xC1), trail = cell + (row % 2 ? 0x9F : cell < 63 ? 0x40 : 0x41);
    return point_of_code(table, lead << 8 | trail);
}

// Code page 932 has IBM's additions twice, and writes the copy that lies outside JIS X 0208's 94 rows.
static uint32_t code_within_rows(CodeTable *table, uint32_t point) {
    for (uint32_t code = 0xED40; code <= 0xEEFC; code++)
        if (table->points[code] == point) return code;
    return 0;
}

uint32_t kanji_of_point(CodeTable *table, uint32_t point) {
    uint32_t code = code_of_point(table, point);
    if (table != &table_cp932) return code >= 0xA1A1 && code & 0x80 ? code : 0;
    if (code >= 0xF000) code = code_within_rows(table, point);
    if (code <= 0xFF) return 0;
    uint32_t lead = code >> 8, trail = code & 0xFF;
    uint32_t row = (lead - (lead < 0xA0 ? 0x81 : 0xC1)) * 2 + (trail >= 0x9F);
    return (row + 0xA1) << 8 | (trail + 0xA1 - (trail >= 0x9F ? 0x9F : trail < 0x7F ? 0x40 : 0x41));
}

static const char16_t wide_kana[] =
    u"。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノ"
    u"ハヒフヘホマミムメモヤユヨラリルレロワン゛゜";

uint32_t kana_widen(uint32_t point) { return wide_kana[point - FIRST_NARROW]; }

uint32_t kana_widen_with_mark(uint32_t point, uint32_t mark) {
    bool is_h_row = is_between(point, u'ﾊ', u'ﾎ');
    if (mark == HALF_VOICED_MARK) return is_h_row ? kana_widen(point) + 2 : 0;
    if (mark != VOICED_MARK) return 0;
    return point == u'ｳ' ? u'ヴ' : is_h_row || is_between(point, u'ｶ', u'ﾄ') ? kana_widen(point) + 1 : 0;
}
