// rt/ext/mbstring/codec_transfer.c: the ways of spelling bytes or characters in ASCII that mbstring counts as
// encodings.
#include "rt/ext/mbstring/codec.h"
#include "rt/ext/standard/html_entities.h"

static uint32_t *take_sextet(Shift *shift, uint32_t sextet, uint32_t *out) {
    shift->bits = shift->bits << 6 | (sextet & 63);
    if ((shift->bit_count += 6) >= 8) *out++ = shift->bits >> (shift->bit_count -= 8) & 0xFF;
    return out;
}

static uint32_t *take_base64(Reader *reader, uint32_t *out) {
    uint32_t byte = take_byte(reader);
    int digit = base64_digit_value(byte, '/');
    if (digit >= 0) return take_sextet(&reader->shift, (uint32_t)digit, out);
    if (!byte_is_one_of(byte, " \t\r\n=")) *out++ = BAD_CHARACTER;
    return out;
}

// `held` is the column.
static bool put_base64(Writer *writer, uint32_t point) {
    Shift *shift = &writer->shift;
    if (!shift->bit_count && shift->held > 72) {
        buffer_add_c(&writer->text, "\r\n");
        shift->held = 0;
    }
    shift->bits = shift->bits << 8 | (point & 0xFF);
    for (shift->bit_count += 8; shift->bit_count >= 6; shift->held++)
        put_code(writer, base64_digit(shift->bits >> (shift->bit_count -= 6), '/'));
    return true;
}

static void finish_base64(Writer *writer) {
    Shift *shift = &writer->shift;
    if (shift->bit_count) {
        put_code(writer, base64_digit(shift->bits << (6 - shift->bit_count), '/'));
        buffer_add_c(&writer->text, shift->bit_count == 2 ? "==" : "=");
    }
    *shift = (Shift){0};
}

DEFINE_READ(read_base64, out = take_base64(reader, out))
DEFINE_WRITE(write_base64, put_base64(writer, point))
const Codec codec_base64 = {read_base64, write_base64, finish_base64,
                            .deprecation =
                                "Handling Base64 via mbstring is deprecated; use base64_encode/base64_decode instead"};

static uint32_t *take_quoted(Reader *reader, uint32_t *out) {
    uint32_t byte = take_byte(reader);
    if (byte != '=' || !bytes_left(reader)) {
        *out++ = byte;
    } else if (bytes_left(reader) >= 2 && is_hex_pair(reader->cursor)) {
        *out++ = (unsigned char)hex_pair_value(reader->cursor);
        reader->cursor += 2;
    } else if ((byte = take_byte(reader)) == '\r') {
        reader->cursor += bytes_left(reader) && peek_byte(reader) == '\n';
    } else if (byte != '\n') {
        *out++ = '=';
        *out++ = byte;
        if (byte_is_hex(byte) && bytes_left(reader)) *out++ = take_byte(reader);
    }
    return out;
}

// `held` is the column.
static bool put_quoted(Writer *writer, uint32_t point) {
    uint32_t *column = &writer->shift.held;
    if (point == '\r') return true;
    if (!point || point == '\n') {
        *column = 0;
        return put_code(writer, point ? '\r' << 8 | '\n' : 0);
    }
    if (*column >= 72) {
        buffer_add_c(&writer->text, "=\r\n");
        *column = 0;
    }
    bool is_plain = point < 0x80 && point != '=';
    *column += is_plain ? 1 : 3;
    if (is_plain) return put_code(writer, point);
    buffer_add_hex_escape(&writer->text, '=', (unsigned char)point);
    return true;
}

DEFINE_READ(read_quoted, out = take_quoted(reader, out))
DEFINE_WRITE(write_quoted, put_quoted(writer, point))
const Codec codec_quoted_printable = {
    read_quoted, write_quoted,
    .deprecation =
        "Handling QPrint via mbstring is deprecated; use quoted_printable_encode/quoted_printable_decode instead"};

enum { UUENCODE_LINE = 45 };

static void skip_line(Reader *reader) {
    while (bytes_left(reader) && take_byte(reader) != '\n') {
    }
}

// `held` is how many bytes the line still has.
static uint32_t *take_uuencoded(Reader *reader, uint32_t *out) {
    Shift *shift = &reader->shift;
    if (!shift->has_begun) {
        const char *header = bytes_find(reader->cursor, reader->end, "begin ", strlen("begin "));
        reader->cursor = header ? header : reader->end;
        skip_line(reader);
        shift->has_begun = true;
    } else if (!shift->held) {
        *shift = (Shift){.has_begun = true, .held = (take_byte(reader) - ' ') & 63};
        if (!shift->held) reader->cursor = reader->end;
    } else {
        uint32_t *next = take_sextet(shift, take_byte(reader) - ' ', out);
        if (next != out && !--shift->held) skip_line(reader);
        out = next;
    }
    return out;
}

static void put_uudigit(Writer *writer, uint32_t value) { put_code(writer, value & 63 ? (value & 63) + ' ' : '`'); }

// `held` is how many bytes the line has, and `mode` how far back its length is to be filled in.
static void finish_uuencode(Writer *writer) {
    Shift *shift = &writer->shift;
    if (!shift->held) return;
    buffer_bytes(&writer->text)[writer->text.length - shift->mode] = (char)(shift->held + ' ');
    if (shift->bit_count) put_uudigit(writer, shift->bits << (6 - shift->bit_count));
    if (shift->bit_count) buffer_add_c(&writer->text, shift->bit_count == 2 ? "``" : "`");
    put_code(writer, '\n');
    *shift = (Shift){.has_begun = true};
}

static bool put_uuencoded(Writer *writer, uint32_t point) {
    Shift *shift = &writer->shift;
    if (!shift->has_begun) buffer_add_c(&writer->text, "begin 0644 filename\n");
    shift->has_begun = true;
    if (!shift->held++) shift->mode = put_code(writer, ' ');
    shift->bits = shift->bits << 8 | (point & 0xFF);
    for (shift->bit_count += 8; shift->bit_count >= 6; shift->mode++)
        put_uudigit(writer, shift->bits >> (shift->bit_count -= 6));
    if (shift->held == UUENCODE_LINE) finish_uuencode(writer);
    return true;
}

DEFINE_READ(read_uuencode, out = take_uuencoded(reader, out))
DEFINE_WRITE(write_uuencode, put_uuencoded(writer, point))
const Codec codec_uuencode = {
    read_uuencode, write_uuencode, finish_uuencode, .width = 1,
    .deprecation = "Handling Uuencode via mbstring is deprecated; use convert_uuencode/convert_uudecode instead"};

static uint32_t point_of_reference(const char *start, const char *end) {
    if (*start != '#') {
        const Entity *entity = entity_named(&html4_entities, start, (size_t)(end - start));
        return entity ? entity->first : BAD_CHARACTER;
    }
    uint32_t base = ascii_lower(start[1]) == 'x' ? 16 : 10, point = 0;
    start += base == 16 ? 2 : 1;
    if (start == end) return BAD_CHARACTER;
    for (; start < end; start++) {
        uint32_t digit = (uint32_t)digit_value(*start);
        if (digit >= base || (point = point * base + digit) > LAST_CODE_POINT) return BAD_CHARACTER;
    }
    return point;
}

static uint32_t take_html(Reader *reader) {
    uint32_t byte = take_byte(reader);
    if (byte != '&') return byte;
    const char *end = reader->cursor;
    while (end < reader->end && (byte_is_alphanumeric(*end) || *end == '#')) end++;
    uint32_t point = end < reader->end && *end == ';' ? point_of_reference(reader->cursor, end) : BAD_CHARACTER;
    if (point == BAD_CHARACTER) return byte;
    reader->cursor = end + 1;
    return point;
}

static bool put_html(Writer *writer, uint32_t point) {
    if (point < 0x80) return put_code(writer, point);
    if (point == BAD_CHARACTER) return false;
    const Entity *entity = entity_for(&html4_entities, point, 0);
    if (entity)
        buffer_add_format(&writer->text, "&%s;", entity->name);
    else
        buffer_add_format(&writer->text, "&#%u;", point);
    return true;
}

DEFINE_READ(read_html, *out++ = take_html(reader))
DEFINE_WRITE(write_html, put_html(writer, point))
const Codec codec_html = {
    read_html, write_html,
    .deprecation = "Handling HTML entities via mbstring is deprecated; use htmlspecialchars, htmlentities, or "
                   "mb_encode_numericentity/mb_decode_numericentity instead"};
