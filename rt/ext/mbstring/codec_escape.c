// rt/ext/mbstring/codec_escape.c: the seven-bit encodings that switch between character sets: ISO 2022's, and HZ.
#include "rt/ext/mbstring/codec.h"

enum { ESCAPE = 0x1B, SHIFT_OUT = 0x0E, SHIFT_IN = 0x0F, YEN_SIGN = 0xA5, OVERLINE = 0x203E };
typedef enum Set { SET_ASCII, SET_DOUBLE, SET_ROMAN, SET_KANA, SET_SUPPLEMENT, SET_SHIFTED_KANA } Set;

static const struct {
    const char *text;
    Set set;
} designations[] = {
    [SET_ASCII] = {"\033(B", SET_ASCII},
    [SET_DOUBLE] = {"\033$B", SET_DOUBLE},
    [SET_ROMAN] = {"\033(J", SET_ROMAN},
    [SET_KANA] = {"\033(I", SET_KANA},
    [SET_SUPPLEMENT] = {"\033$(D", SET_SUPPLEMENT},
    [SET_SHIFTED_KANA] = {"\016", SET_SHIFTED_KANA},
    {"\017", SET_ASCII},
    {"\033$@", SET_DOUBLE},
    {"\033$(B", SET_DOUBLE},
    {"\033$(@", SET_DOUBLE},
    {"\033(H", SET_ASCII},
};

static bool take_text(Reader *reader, const char *text) {
    size_t length = strlen(text);
    if (bytes_left(reader) < length || memcmp(reader->cursor, text, length) != 0) return false;
    reader->cursor += length;
    return true;
}

// Of an escape sequence that means nothing here, only the first byte is malformed.
static uint32_t take_unknown_escape(Reader *reader) {
    const char *start = reader->cursor++;
    while (bytes_left(reader) && byte_is_one_of(peek_byte(reader), "$()")) reader->cursor++;
    if (!bytes_left(reader)) return cut_short(reader, (size_t)(reader->cursor - start));
    reader->cursor = start + 1;
    return BAD_CHARACTER;
}

static uint32_t take_double(Reader *reader, uint32_t lead, uint32_t high_bits) {
    if (!bytes_left(reader)) return cut_short(reader, 1);
    uint32_t trail = take_byte(reader);
    if (!is_between(trail, '!', '~')) return BAD_CHARACTER;
    return point_of_kanji(reader->encoding->table, lead << 8 | trail | high_bits);
}

static uint32_t take_in_set(Reader *reader) {
    uint32_t byte = take_byte(reader);
    if (byte >= 0x80) {
        bool allows_kana = !reader->is_strict || reader->encoding != ENCODING_OF(ISO_2022_JP);
        return allows_kana && is_between(byte, 0xA1, 0xDF) ? byte + HALF_WIDTH_KANA_OFFSET : BAD_CHARACTER;
    }
    if (!is_between(byte, '!', '~')) return byte;
    switch ((Set)reader->shift.mode) {
    case SET_ASCII: return byte;
    case SET_ROMAN: return byte == '\\' ? YEN_SIGN : byte == '~' ? OVERLINE : byte;
    case SET_DOUBLE: return take_double(reader, byte, 0x8080);
    case SET_SUPPLEMENT: return take_double(reader, byte, 0x8000);
    default: return byte < 0x60 ? byte + 0x80 + HALF_WIDTH_KANA_OFFSET : BAD_CHARACTER;
    }
}

static bool allows_set(const Encoding *encoding, Set set) {
    if (encoding == ENCODING_OF(ISO_2022_JP)) return set <= SET_ROMAN;
    return set != SET_SUPPLEMENT || encoding == ENCODING_OF(JIS);
}

static bool take_designation(Reader *reader) {
    for (size_t i = 0; i < LENGTH_OF(designations); i++) {
        Set set = designations[i].set;
        bool is_tolerated = !reader->is_strict && reader->encoding == ENCODING_OF(ISO_2022_JP);
        if ((is_tolerated || allows_set(reader->encoding, set)) && take_text(reader, designations[i].text)) {
            reader->shift.mode = set;
            return true;
        }
    }
    return false;
}

// Reading is lenient, but a check wants SO to leave ASCII and only SI to end it.
static bool is_misplaced_shift(const Reader *reader, uint32_t byte) {
    if (byte == SHIFT_OUT) return reader->shift.mode != SET_ASCII;
    if (byte == SHIFT_IN) return reader->shift.mode != SET_SHIFTED_KANA;
    bool is_obsolete = bytes_left(reader) >= 3 && memcmp(reader->cursor, "\033(H", 3) == 0;
    return byte == ESCAPE &&
           (reader->shift.mode == SET_SHIFTED_KANA || (is_obsolete && reader->encoding != ENCODING_OF(JIS)));
}

static uint32_t *take_jis(Reader *reader, uint32_t *out) {
    uint32_t byte = peek_byte(reader);
    bool is_checked = reader->is_strict && reader->encoding->table == &table_mb_jis;
    if (is_checked && is_misplaced_shift(reader, byte)) *out++ = BAD_CHARACTER;
    if (byte != ESCAPE && byte != SHIFT_OUT && byte != SHIFT_IN)
        *out++ = take_in_set(reader);
    else if (!take_designation(reader))
        *out++ = take_unknown_escape(reader);
    if (is_checked && reader_is_done(reader) && reader->shift.mode != SET_ASCII) *out++ = BAD_CHARACTER;
    return out;
}

static void designate(Writer *writer, Set set) {
    if (writer->shift.mode == set) return;
    bool was_shifted = writer->shift.mode == SET_SHIFTED_KANA;
    if (was_shifted) put_code(writer, SHIFT_IN);
    if (!was_shifted || set != SET_ASCII) buffer_add_c(&writer->text, designations[set].text);
    writer->shift.mode = set;
}

static bool put_in_set(Writer *writer, Set set, uint32_t code) {
    if (!allows_set(writer->encoding, set)) return false;
    designate(writer, set);
    return put_code(writer, code & 0x7F7F);
}

static bool put_jis_now(Writer *writer, uint32_t point) {
    const Encoding *encoding = writer->encoding;
    if (point < 0x80) return put_in_set(writer, SET_ASCII, point);
    bool writes_roman = encoding != ENCODING_OF(ISO_2022_JP_MS);
    if (point == YEN_SIGN && writes_roman) return put_in_set(writer, SET_ROMAN, '\\');
    if (point == OVERLINE && writes_roman && encoding != ENCODING_OF(ISO_2022_JP))
        return put_in_set(writer, SET_ROMAN, '~');
    if (is_half_width_kana(point))
        return put_in_set(writer, encoding == ENCODING_OF(CP50222) ? SET_SHIFTED_KANA : SET_KANA,
                          point - HALF_WIDTH_KANA_OFFSET);
    uint32_t code = kanji_of_point(encoding->table, point);
    if (code) return put_in_set(writer, SET_DOUBLE, code);
    code = code_of_point(encoding->table, point);
    return code > 0xFF && put_in_set(writer, SET_SUPPLEMENT, code);
}

static void put_held_kana(Writer *writer) {
    if (writer->shift.held) put_jis_now(writer, kana_widen(writer->shift.held));
    writer->shift.held = 0;
}

// Code page 50220 has no half-width katakana. It widens each, once it knows whether a voicing mark follows.
static bool put_jis(Writer *writer, uint32_t point) {
    if (writer->encoding != ENCODING_OF(CP50220)) return put_jis_now(writer, point);
    uint32_t joined = kana_widen_with_mark(writer->shift.held, point);
    if (joined) writer->shift.held = 0;
    put_held_kana(writer);
    if (joined || !is_half_width_kana(point)) return put_jis_now(writer, joined ? joined : point);
    writer->shift.held = point;
    return true;
}

static void finish_jis(Writer *writer) {
    put_held_kana(writer);
    designate(writer, SET_ASCII);
}

DEFINE_READ(read_jis, out = take_jis(reader, out))
DEFINE_WRITE(write_jis, put_jis(writer, point))
const Codec codec_jis = {read_jis, write_jis, .finish = finish_jis};

static uint32_t take_single_or_double(Reader *reader) {
    uint32_t byte = take_byte(reader);
    if (reader->shift.mode == SET_DOUBLE && is_between(byte, '!', '~')) return take_double(reader, byte, 0x8080);
    return byte < 0x80 ? byte : BAD_CHARACTER;
}

static void switch_with(Writer *writer, Set set, const char *to_ascii, const char *to_double) {
    if (writer->shift.mode != set) buffer_add_c(&writer->text, set == SET_ASCII ? to_ascii : to_double);
    writer->shift.mode = set;
}

static const char korean_header[] = "\033$)C";

static uint32_t *take_korean(Reader *reader, uint32_t *out) {
    uint32_t byte = peek_byte(reader);
    if (byte == SHIFT_OUT || byte == SHIFT_IN)
        reader->shift.mode = take_byte(reader) == SHIFT_OUT ? SET_DOUBLE : SET_ASCII;
    else if (!take_text(reader, korean_header))
        *out++ = byte == ESCAPE ? take_unknown_escape(reader) : take_single_or_double(reader);
    return out;
}

static bool put_korean(Writer *writer, uint32_t point) {
    uint32_t code = point < 0x80 ? point : kanji_of_point(writer->encoding->table, point);
    if (!code && point) return false;
    if (!writer->shift.has_begun) buffer_add_c(&writer->text, korean_header);
    writer->shift.has_begun = true;
    switch_with(writer, code < 0x80 ? SET_ASCII : SET_DOUBLE, "\017", "\016");
    return put_code(writer, code & 0x7F7F);
}

static void finish_korean(Writer *writer) { switch_with(writer, SET_ASCII, "\017", NULL); }

DEFINE_READ(read_korean, out = take_korean(reader, out))
DEFINE_WRITE(write_korean, put_korean(writer, point))
const Codec codec_iso_2022_kr = {read_korean, write_korean, .finish = finish_korean};

static uint32_t *take_hz(Reader *reader, uint32_t *out) {
    if (!take_text(reader, "~")) {
        *out++ = take_single_or_double(reader);
    } else if (bytes_left(reader)) {
        uint32_t command = take_byte(reader);
        bool is_ascii = reader->shift.mode == SET_ASCII;
        if (command == (is_ascii ? '{' : '}'))
            reader->shift.mode = is_ascii ? SET_DOUBLE : SET_ASCII;
        else if (command != '\n')
            *out++ = command == '~' && is_ascii ? command : BAD_CHARACTER;
    }
    return out;
}

static bool put_hz(Writer *writer, uint32_t point) {
    uint32_t code = point < 0x80 ? point : kanji_of_point(writer->encoding->table, point);
    if (!code && point) return false;
    switch_with(writer, code < 0x80 ? SET_ASCII : SET_DOUBLE, "~}", "~{");
    return put_code(writer, code == '~' ? code << 8 | code : code & 0x7F7F);
}

static void finish_hz(Writer *writer) { switch_with(writer, SET_ASCII, "~}", NULL); }

DEFINE_READ(read_hz, out = take_hz(reader, out))
DEFINE_WRITE(write_hz, put_hz(writer, point))
const Codec codec_hz = {read_hz, write_hz, .finish = finish_hz};
