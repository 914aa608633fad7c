// rt/ext/mbstring/codec.h: what the codecs are made of. Each is written as steps that handle one character.
#pragma once

#include "rt/ext/mbstring/encoding.h"

#define ENCODING(id, name, mime_name, aliases, codec, table) extern const Codec codec_##codec;
#include "rt/ext/mbstring/encoding.def"
#undef ENCODING

extern const Codec codec_any_byte, codec_table, codec_ascii_table, codec_table_with_pairs;  // for iconv

// A few codes stand for a letter and a mark that Unicode does not join. A table holds the two as one number.
#define POINT_PAIR(first, second) ((first) << 16 | (second))
INLINE bool is_point_pair(uint32_t point) { return point > LAST_CODE_POINT && point != BAD_CHARACTER; }

// A change of tools/charmap_amendments.txt. A list of them ends with a zero count.
typedef struct Amendment {
    uint32_t point;
    uint16_t code, count;
    bool is_read, is_written;
} Amendment;

#define CHARMAP(identifier, name) extern CodeTable table_##identifier;
#include "rt/ext/standard/charmap.def"
#undef CHARMAP
extern CodeTable table_mb_windows_1252, table_mb_armscii_8, table_mb_shift_jis, table_mb_cp932, table_mb_euc_jp,
    table_mb_euc_jp_ms, table_mb_shift_jis_2004, table_mb_euc_jp_2004, table_mb_cp936, table_mb_gb18030,
    table_mb_gb18030_2022, table_mb_big5, table_mb_cp950, table_mb_euc_kr, table_mb_sjis_win, table_mb_cp5022x,
    table_mb_jis;

enum { TABLE_POINT_LIMIT = 0x30000 };

void code_table_build(CodeTable *table);

// BAD_CHARACTER if there is none.
INLINE uint32_t point_of_code(CodeTable *table, uint32_t code) {
    if (UNLIKELY(!table->points)) code_table_build(table);
    return table->points[code] || !code ? table->points[code] : BAD_CHARACTER;
}

// Zero if there is none.
INLINE uint32_t code_of_point(CodeTable *table, uint32_t point) {
    if (UNLIKELY(!table->points)) code_table_build(table);
    return point < TABLE_POINT_LIMIT ? table->codes[point] : 0;
}

uint32_t code_of_pair(const CodeTable *table, uint32_t first, uint32_t second);
// Whether a code of two bytes starts with this one.
bool table_has_lead(CodeTable *table, uint32_t byte);

// Stores what a table gave, and returns the next place.
INLINE uint32_t *points_store(uint32_t *out, uint32_t point) {
    if (UNLIKELY(is_point_pair(point))) *out++ = point >> 16, point &= UINT16_MAX;
    *out = point;
    return out + 1;
}

// JIS X 0208 as EUC-JP codes it, through a table of EUC-JP or of code page 932.
uint32_t point_of_kanji(CodeTable *table, uint32_t code);
uint32_t kanji_of_point(CodeTable *table, uint32_t point);

enum { FIRST_NARROW = 0xFF61, VOICED_MARK = 0xFF9E, HALF_VOICED_MARK = 0xFF9F };
enum { HALF_WIDTH_KANA_OFFSET = 0xFEC0 };  // from JIS X 0201 to Unicode
INLINE bool is_between(uint32_t number, uint32_t first, uint32_t last) { return number - first <= last - first; }
INLINE bool is_half_width_kana(uint32_t point) { return is_between(point, FIRST_NARROW, HALF_VOICED_MARK); }
// The full-width katakana for a half-width one, and what that makes with a voicing mark, or else zero.
uint32_t kana_widen(uint32_t point);
uint32_t kana_widen_with_mark(uint32_t point, uint32_t mark);

INLINE uint32_t take_byte(Reader *reader) { return (unsigned char)*reader->cursor++; }
INLINE uint32_t peek_byte(const Reader *reader) { return (unsigned char)*reader->cursor; }
INLINE size_t bytes_left(const Reader *reader) { return (size_t)(reader->end - reader->cursor); }

// For a character of which `taken` bytes were read, and which the end cuts short.
INLINE uint32_t cut_short(Reader *reader, size_t taken) {
    reader->unfinished = reader->cursor - taken;
    reader->cursor = reader->end;
    return BAD_CHARACTER;
}

// One byte, or two with the high one first.
INLINE bool put_code(Writer *writer, uint32_t code) {
    if (code > 0xFF) buffer_add_byte(&writer->text, (char)(code >> 8));
    buffer_add_byte(&writer->text, (char)code);
    return true;
}

INLINE bool put_from_table(Writer *writer, uint32_t point) {
    uint32_t code = code_of_point(writer->encoding->table, point);
    return (code || !point) && put_code(writer, code);
}

typedef bool CodeWriter(Writer *writer, uint32_t code);

INLINE void put_held(Writer *writer, CodeWriter *put) {
    if (writer->shift.held) put(writer, code_of_point(writer->encoding->table, writer->shift.held));
    writer->shift.held = 0;
}

// For a table with pairs: a character beyond ASCII is held until the next shows whether they share a code.
INLINE bool put_or_hold(Writer *writer, uint32_t point, CodeWriter *put) {
    uint32_t code = code_of_pair(writer->encoding->table, writer->shift.held, point);
    if (code) writer->shift.held = 0;
    put_held(writer, put);
    if (code) return put(writer, code);
    code = code_of_point(writer->encoding->table, point);
    if (!code && point) return false;
    if (point < 0x80) return put(writer, code);
    writer->shift.held = point;
    return true;
}

INLINE int base64_digit_value(uint32_t byte, uint32_t last_digit) {
    if (is_between(byte, 'A', 'Z')) return (int)byte - 'A';
    if (is_between(byte, 'a', 'z')) return (int)byte - 'a' + 26;
    if (is_between(byte, '0', '9')) return (int)byte - '0' + 52;
    return byte == '+' ? 62 : byte == last_digit ? 63 : -1;
}

INLINE char base64_digit(uint32_t value, char last_digit) {
    value &= 63;
    return value == 63 ? last_digit : "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+"[value];
}

// `step` advances `reader` and stores up to READ_STEP points through `out`.
#define DEFINE_READ(name, step)                                           \
    static size_t name(Reader *shared, uint32_t *points, size_t room) {   \
        Reader local = *shared, *reader = &local;                         \
        uint32_t *out = points, *last = points + room - READ_STEP;        \
        while (reader->cursor < reader->end && out <= last) (void)(step); \
        *shared = local;                                                  \
        return (size_t)(out - points);                                    \
    }

// `step` adds `point` to `writer`, or is false.
#define DEFINE_WRITE(name, step)                                             \
    static void name(Writer *writer, const uint32_t *points, size_t count) { \
        for (size_t i = 0; i < count; i++) {                                 \
            uint32_t point = points[i];                                      \
            if (UNLIKELY(!(step))) writer->reject(writer, point);            \
        }                                                                    \
    }

// Defines write_NAME and finish_NAME, for a table with pairs.
#define DEFINE_PAIRING_WRITE(name, put)                         \
    DEFINE_WRITE(write_##name, put_or_hold(writer, point, put)) \
    static void finish_##name(Writer *writer) { put_held(writer, put); }

// As DEFINE_WRITE, for an encoding without state. `step` writes at most four bytes at `target` and gives their end, or
// NULL.
#define DEFINE_PLAIN_WRITE(name, step)                                                                    \
    static void name(Writer *writer, const uint32_t *points, size_t count) {                              \
        for (size_t i = 0; i < count;) {                                                                  \
            size_t limit = count - i > READ_BATCH ? i + READ_BATCH : count;                               \
            char *start = buffer_reserve(&writer->text, (limit - i) * sizeof(uint32_t)), *target = start; \
            for (; i < limit; i++) {                                                                      \
                uint32_t point = points[i];                                                               \
                char *next = (step);                                                                      \
                if (UNLIKELY(!next)) break;                                                               \
                target = next;                                                                            \
            }                                                                                             \
            writer->text.length += (size_t)(target - start);                                              \
            if (i < limit) writer->reject(writer, points[i++]);                                           \
        }                                                                                                 \
    }
