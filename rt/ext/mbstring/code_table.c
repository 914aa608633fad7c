// rt/ext/mbstring/code_table.c: direct tables for the legacy character sets.
#include <stdlib.h>
#include <uchar.h>

#include "rt/core/errors/errors.h"
#include "rt/ext/mbstring/codec.h"

#define CHARMAP(identifier, name) PER_PROCESS CodeTable table_##identifier = {.charmap = &charmap_##identifier};
#include "rt/ext/standard/charmap.def"
#undef CHARMAP

static void amend(CodeTable *table, const Amendment *change) {
    for (uint32_t i = 0; i < change->count; i++) {
        if (change->is_read) table->points[change->code + i] = change->point ? change->point + i : 0;
        if (change->is_written && !is_point_pair(change->point))
            table->codes[change->point + i] = change->code ? (uint16_t)(change->code + i) : 0;
    }
}

// The pages that a small set leaves untouched cost nothing.
void code_table_build(CodeTable *table) {
    enum { CODE_COUNT = UINT16_MAX + 1 };
    table->points = calloc(1, CODE_COUNT * sizeof *table->points + TABLE_POINT_LIMIT * sizeof *table->codes);
    if (!table->points) fatal_error("Out of memory");
    table->codes = (uint16_t *)(table->points + CODE_COUNT);
    const Charmap *charmap = table->charmap;
    for (const CharmapRun *run = charmap->runs + charmap->run_count; run-- > charmap->runs;) {
        for (uint32_t i = run->count; i--;) {
            uint32_t point = table->points[run->code + i] = charmap_point(charmap, run, i);
            if (!run->is_one_way) table->codes[point] = (uint16_t)(run->code + i);
        }
    }
    for (const Amendment *change = table->amendments; change && change->count; change++) amend(table, change);
}

bool table_has_lead(CodeTable *table, uint32_t byte) {
    for (uint32_t trail = 0; trail <= UINT8_MAX; trail++)
        if (point_of_code(table, byte << 8 | trail) != BAD_CHARACTER) return true;
    return false;
}

uint32_t code_of_pair(const CodeTable *table, uint32_t first, uint32_t second) {
    bool could_combine = is_between(second, 0x2E5, 0x30C) || second == 0x309A;
    for (const Amendment *change = table->amendments; could_combine && first <= UINT16_MAX && change->count; change++)
        if (change->point == POINT_PAIR(first, second)) return change->code;
    return 0;
}

uint32_t point_of_kanji(CodeTable *table, uint32_t code) {
    if (table->charmap != &charmap_cp932) return point_of_code(table, code);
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
    if (table->charmap != &charmap_cp932) return code >= 0xA1A1 && code & 0x80 ? code : 0;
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
