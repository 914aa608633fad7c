// rt/ext/mbstring/codec_utf7.c: UTF-7 (RFC 2152), and its form for the names of IMAP mailboxes (RFC 3501).
#include "rt/ext/mbstring/codec.h"

enum { MODE_DIRECT, MODE_BASE64 };

static bool ends_base64_alone(uint32_t point) { return point < 0x80 && byte_is_one_of(point, " \t\r\n'(),.:?"); }

static bool is_written_directly(uint32_t point, bool is_imap) {
    if (is_imap) return is_between(point, ' ', '~');
    return point < 0x80 &&
           (byte_is_alphanumeric(point) || !point || point == '/' || point == '-' || ends_base64_alone(point));
}

static bool is_read_directly(uint32_t byte, bool is_imap) {
    return is_written_directly(byte, is_imap) || (!is_imap && byte_is_one_of(byte, "!\"#$%&*;<=>@[]^_`{|}"));
}

static uint32_t *take_unit(Shift *shift, uint32_t unit, uint32_t *out, bool is_imap) {
    uint32_t high = shift->held;
    shift->held = is_high_surrogate(unit) ? unit : 0;
    if (high) *out++ = is_low_surrogate(unit) ? surrogates_join(high, unit) : BAD_CHARACTER;
    if (shift->held || (high && is_low_surrogate(unit))) return out;
    bool is_needless = is_imap && is_written_directly(unit, true) && unit != '&';
    *out++ = is_low_surrogate(unit) || is_needless ? BAD_CHARACTER : unit;
    return out;
}

// False if the run of Base64 left part of a character.
static bool leave_base64(Shift *shift) {
    bool is_clean = !shift->held && !shift->bits && shift->bit_count < 6;
    *shift = (Shift){0};
    return is_clean;
}

static uint32_t *take_base64(Reader *reader, uint32_t *out, bool is_imap) {
    Shift *shift = &reader->shift;
    int digit = base64_digit_value(peek_byte(reader), is_imap ? ',' : '/');
    if (digit < 0) {
        bool has_dash = peek_byte(reader) == '-';
        if (has_dash || is_imap) reader->cursor++;
        if (!leave_base64(shift) || (is_imap && !has_dash)) *out++ = BAD_CHARACTER;
        return out;
    }
    reader->cursor++;
    shift->bits = shift->bits << 6 | (uint32_t)digit;
    if ((shift->bit_count += 6) < 16) return out;
    shift->bit_count -= 16;
    uint32_t unit = shift->bits >> shift->bit_count;
    shift->bits &= (1U << shift->bit_count) - 1;
    return take_unit(shift, unit, out, is_imap);
}

static uint32_t *take_direct(Reader *reader, uint32_t *out, bool is_imap) {
    uint32_t byte = take_byte(reader);
    if (byte != (is_imap ? '&' : '+')) {
        bool is_tolerated = byte < 0x80 && !is_imap && !reader->is_strict;
        *out++ = is_tolerated || is_read_directly(byte, is_imap) ? byte : BAD_CHARACTER;
    } else if (bytes_left(reader) && peek_byte(reader) == '-') {
        reader->cursor++;
        *out++ = byte;
    } else if (reader->is_strict && !is_imap && bytes_left(reader) && base64_digit_value(peek_byte(reader), '/') < 0) {
        *out++ = BAD_CHARACTER;
    } else {
        reader->shift.mode = MODE_BASE64;
    }
    return out;
}

static uint32_t *take_utf7(Reader *reader, uint32_t *out, bool is_imap) {
    out = (reader->shift.mode == MODE_BASE64 ? take_base64 : take_direct)(reader, out, is_imap);
    if (!reader_is_done(reader) || reader->is_partial || reader->shift.mode != MODE_BASE64) return out;
    if (is_imap && reader->shift.held) *out++ = BAD_CHARACTER;  // half a pair, and then no dash
    if (!leave_base64(&reader->shift) || is_imap) *out++ = BAD_CHARACTER;
    return out;
}

static void put_unit(Writer *writer, uint32_t unit, bool is_imap) {
    Shift *shift = &writer->shift;
    shift->bits = shift->bits << 16 | unit;
    for (shift->bit_count += 16; shift->bit_count >= 6;)
        put_code(writer, base64_digit(shift->bits >> (shift->bit_count -= 6), is_imap ? ',' : '/'));
}

static void end_base64(Writer *writer, bool needs_dash, bool is_imap) {
    Shift *shift = &writer->shift;
    if (shift->mode != MODE_BASE64) return;
    if (shift->bit_count) put_code(writer, base64_digit(shift->bits << (6 - shift->bit_count), is_imap ? ',' : '/'));
    if (needs_dash) put_code(writer, '-');
    *shift = (Shift){0};
}

static bool put_utf7(Writer *writer, uint32_t point, bool is_imap) {
    if (point > LAST_CODE_POINT) return false;
    if (is_written_directly(point, is_imap)) {
        end_base64(writer, is_imap || !ends_base64_alone(point), is_imap);
        return put_code(writer, point == '&' ? '&' << 8 | '-' : point);
    }
    if (writer->shift.mode != MODE_BASE64) put_code(writer, is_imap ? '&' : '+');
    writer->shift.mode = MODE_BASE64;
    if (point > UINT16_MAX) put_unit(writer, high_surrogate_of(point), is_imap);
    put_unit(writer, point > UINT16_MAX ? low_surrogate_of(point) : point, is_imap);
    return true;
}

static void finish_utf7(Writer *writer) { end_base64(writer, true, writer->encoding->codec == &codec_utf7_imap); }

DEFINE_READ(read_utf7, out = take_utf7(reader, out, false))
DEFINE_READ(read_imap, out = take_utf7(reader, out, true))
DEFINE_WRITE(write_utf7, put_utf7(writer, point, false))
DEFINE_WRITE(write_imap, put_utf7(writer, point, true))
const Codec codec_utf7 = {read_utf7, write_utf7, .finish = finish_utf7};
const Codec codec_utf7_imap = {read_imap, write_imap, .finish = finish_utf7};
