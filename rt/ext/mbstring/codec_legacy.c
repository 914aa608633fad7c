// rt/ext/mbstring/codec_legacy.c: the character sets of one to four bytes that have no state.
#include "rt/ext/mbstring/codec.h"

INLINE uint32_t take_ascii(Reader *reader) {
    uint32_t byte = take_byte(reader);
    return byte < 0x80 ? byte : BAD_CHARACTER;
}

DEFINE_READ(read_ascii, *out++ = take_ascii(reader))
DEFINE_READ(read_latin1, *out++ = take_byte(reader))
DEFINE_READ(read_single_byte, *out++ = point_of_code(reader->encoding->table, take_byte(reader)))
DEFINE_PLAIN_WRITE(write_ascii, point < 0x80 ? bytes_put(target, &(char){(char)point}, 1) : NULL)
DEFINE_PLAIN_WRITE(write_latin1, point <= 0xFF ? bytes_put(target, &(char){(char)point}, 1) : NULL)
DEFINE_WRITE(write_from_table, put_from_table(writer, point))
const Codec codec_ascii = {read_ascii, write_ascii, .width = 1, .extends_ascii = true};
const Codec codec_latin1 = {read_latin1, write_latin1, .width = 1, .extends_ascii = true};
const Codec codec_single_byte = {read_single_byte, write_from_table, .width = 1, .extends_ascii = true};
const Codec codec_any_byte = {read_single_byte, write_from_table, .width = 1};

static size_t shift_jis_length_of(unsigned char lead) {
    return is_between(lead, 0x81, 0x9F) || is_between(lead, 0xE0, 0xFC) ? 2 : 1;
}
static size_t double_byte_length_of(unsigned char lead) { return is_between(lead, 0x81, 0xFE) ? 2 : 1; }
static size_t euc_length_of(unsigned char lead) { return is_between(lead, 0xA1, 0xFE) ? 2 : 1; }
static size_t euc_jp_length_of(unsigned char lead) { return lead == 0x8E ? 2 : lead == 0x8F ? 3 : euc_length_of(lead); }
static size_t euc_tw_length_of(unsigned char lead) { return lead == 0x8E ? 4 : euc_length_of(lead); }

// The codes that charmap.h makes for a longer character have bit 7 clear, so that no pair of EUC's may.
INLINE uint32_t take_pair(Reader *reader, size_t (*length_of)(unsigned char), uint32_t lowest_trail) {
    uint32_t code = take_byte(reader);
    if (code < 0x80) return code;
    if (length_of(code) == 1) return lowest_trail ? BAD_CHARACTER : point_of_code(reader->encoding->table, code);
    if (!bytes_left(reader)) return cut_short(reader, 1);
    uint32_t trail = take_byte(reader);
    return trail < lowest_trail ? BAD_CHARACTER : point_of_code(reader->encoding->table, code << 8 | trail);
}

// The last two bytes of a longer character of EUC, of which `taken` are read.
static uint32_t take_supplement(Reader *reader, size_t taken, uint32_t mask) {
    if (bytes_left(reader) < 2) return cut_short(reader, taken);
    uint32_t row = take_byte(reader), cell = take_byte(reader);
    return row < 0xA1 || cell < 0xA1 ? BAD_CHARACTER : point_of_code(reader->encoding->table, (row << 8 | cell) & mask);
}

INLINE uint32_t take_euc_jp(Reader *reader) {
    if (peek_byte(reader) != 0x8F) return take_pair(reader, euc_jp_length_of, 0xA1);
    reader->cursor++;
    return take_supplement(reader, 1, 0xFF7F);
}

// mbstring follows the standard's first edition, in which that plane is the fourteenth.
static uint32_t third_plane(const Encoding *encoding) { return encoding == ENCODING_OF(EUC_TW) ? 0xAE : 0xA3; }

INLINE uint32_t take_euc_tw(Reader *reader) {
    if (peek_byte(reader) != 0x8E) return take_pair(reader, euc_length_of, 0xA1);
    if (bytes_left(reader) < 2) return cut_short(reader, 0);
    reader->cursor++;
    uint32_t plane = take_byte(reader);
    if (plane == third_plane(reader->encoding)) return take_supplement(reader, 2, 0x7FFF);
    return is_between(plane, 0xA1, 0xA2) ? take_supplement(reader, 2, plane == 0xA1 ? 0xFFFF : 0xFF7F) : BAD_CHARACTER;
}

INLINE bool put_euc(Writer *writer, uint32_t point, uint32_t supplement_prefix) {
    if (point < 0x80) return put_code(writer, point);
    uint32_t code = code_of_point(writer->encoding->table, point);
    if (code <= 0xFF) return code && code < 0x80 && put_code(writer, code);
    if (!(code & 0x80)) put_code(writer, supplement_prefix);
    return put_code(writer, code | 0x80);
}

INLINE bool put_euc_tw(Writer *writer, uint32_t point) {
    uint32_t code = code_of_point(writer->encoding->table, point);
    if (!is_between(code, 0x100, 0x7FFF)) return put_euc(writer, point, 0x8EA2);
    put_code(writer, 0x8E00 | third_plane(writer->encoding));
    return put_code(writer, code | 0x8000);
}

static bool put_euc_jp_code(Writer *writer, uint32_t code) {
    if (code <= 0xFF || code & 0x80) return put_code(writer, code);
    return put_code(writer, 0x8F) && put_code(writer, code | 0x80);
}

INLINE uint32_t take_cp51932(Reader *reader) {
    uint32_t lead = take_byte(reader);
    if (lead != 0x8E && euc_length_of(lead) == 1) return lead < 0x80 ? lead : BAD_CHARACTER;
    if (!bytes_left(reader)) return cut_short(reader, 1);
    uint32_t trail = take_byte(reader);
    if (lead == 0x8E) return is_between(trail, 0xA1, 0xDF) ? trail + HALF_WIDTH_KANA_OFFSET : BAD_CHARACTER;
    return is_between(trail, 0xA1, 0xFE) ? point_of_kanji(reader->encoding->table, lead << 8 | trail) : BAD_CHARACTER;
}

INLINE bool put_cp51932(Writer *writer, uint32_t point) {
    if (point < 0x80) return put_code(writer, point);
    if (is_half_width_kana(point)) return put_code(writer, 0x8E00 | (point - HALF_WIDTH_KANA_OFFSET));
    uint32_t code = kanji_of_point(writer->encoding->table, point);
    return code && put_code(writer, code);
}

DEFINE_READ(read_shift_jis, *out++ = take_pair(reader, shift_jis_length_of, 0))
DEFINE_READ(read_double_byte, *out++ = take_pair(reader, double_byte_length_of, 0))
DEFINE_READ(read_euc, *out++ = take_pair(reader, euc_length_of, 0xA1))
DEFINE_READ(read_euc_jp, *out++ = take_euc_jp(reader))
DEFINE_READ(read_euc_tw, *out++ = take_euc_tw(reader))
DEFINE_READ(read_cp51932, *out++ = take_cp51932(reader))
DEFINE_WRITE(write_euc_jp, put_euc(writer, point, 0x8F))
DEFINE_WRITE(write_euc_tw, put_euc_tw(writer, point))
DEFINE_WRITE(write_cp51932, put_cp51932(writer, point))
const Codec codec_shift_jis = {read_shift_jis, write_from_table, .length_of = shift_jis_length_of,
                               .extends_ascii = true};
const Codec codec_double_byte = {read_double_byte, write_from_table, .length_of = double_byte_length_of,
                                 .extends_ascii = true};
const Codec codec_euc = {read_euc, write_euc_jp, .length_of = euc_length_of, .extends_ascii = true};
const Codec codec_euc_jp = {read_euc_jp, write_euc_jp, .length_of = euc_jp_length_of, .extends_ascii = true};
const Codec codec_euc_tw = {read_euc_tw, write_euc_tw, .length_of = euc_tw_length_of, .extends_ascii = true};
const Codec codec_cp51932 = {read_cp51932, write_cp51932, .length_of = euc_jp_length_of, .extends_ascii = true};

// Unlike mbstring's other forms of Shift JIS, it has a yen sign and an overline among ASCII's codes.
INLINE uint32_t take_shift_jis_2004(Reader *reader) {
    if (peek_byte(reader) < 0x80) return point_of_code(reader->encoding->table, take_byte(reader));
    return take_pair(reader, shift_jis_length_of, 0);
}

DEFINE_READ(read_shift_jis_2004, out = points_store(out, take_shift_jis_2004(reader)))
DEFINE_READ(read_euc_jp_2004, out = points_store(out, take_euc_jp(reader)))
DEFINE_PAIRING_WRITE(shift_jis_2004, put_code)
DEFINE_PAIRING_WRITE(euc_jp_2004, put_euc_jp_code)
const Codec codec_shift_jis_2004 = {read_shift_jis_2004, write_shift_jis_2004, finish_shift_jis_2004,
                                    .length_of = shift_jis_length_of};
const Codec codec_euc_jp_2004 = {read_euc_jp_2004, write_euc_jp_2004, finish_euc_jp_2004,
                                 .length_of = euc_jp_length_of};

// GB18030 numbers its four-byte codes in order. The first stand for what two bytes cannot say.
enum { GB_LAST_BASIC = 39419, GB_FIRST_ASTRAL = 189000, GB_RADIX = 126 };

static uint32_t gb_point_of(CodeTable *long_codes, uint32_t number) {
    if (is_between(number, GB_FIRST_ASTRAL, GB_FIRST_ASTRAL + 0xFFFFF)) return number - GB_FIRST_ASTRAL + 0x10000;
    return number <= GB_LAST_BASIC ? point_of_code(long_codes, number + 1) : BAD_CHARACTER;
}

INLINE uint32_t take_gb18030(Reader *reader) {
    const unsigned char *at = (const unsigned char *)reader->cursor;
    if (!is_between(at[0], 0x81, 0xFE) || bytes_left(reader) < 2 || !byte_is_digit(at[1]))
        return take_pair(reader, double_byte_length_of, 0x40);
    if (bytes_left(reader) < 4) return cut_short(reader, 0);
    reader->cursor += 4;
    if (!is_between(at[2], 0x81, 0xFE) || !byte_is_digit(at[3])) return BAD_CHARACTER;
    return gb_point_of(reader->encoding->table->long_codes,
                       (((at[0] - 0x81U) * 10 + at[1] - '0') * GB_RADIX + at[2] - 0x81) * 10 + at[3] - '0');
}

INLINE bool put_gb18030(Writer *writer, uint32_t point) {
    if (put_from_table(writer, point)) return true;
    uint32_t number = point > UINT16_MAX ? point - 0x10000 + GB_FIRST_ASTRAL
                                         : code_of_point(writer->encoding->table->long_codes, point) - 1;
    if (point > LAST_CODE_POINT || number == UINT32_MAX) return false;
    uint32_t high = number / (10 * GB_RADIX), low = number % (10 * GB_RADIX);
    put_code(writer, (high / 10 + 0x81) << 8 | (high % 10 + '0'));
    return put_code(writer, (low / 10 + 0x81) << 8 | (low % 10 + '0'));
}

DEFINE_READ(read_gb18030, *out++ = take_gb18030(reader))
DEFINE_WRITE(write_gb18030, put_gb18030(writer, point))
const Codec codec_gb18030 = {read_gb18030, write_gb18030, .extends_ascii = true};
