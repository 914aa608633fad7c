// rt/ext/standard/encodings.c: bytes as text: hexadecimal, Base64, quoted-printable, uuencode and Latin-1.
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"
#include "standard_stubs.h"

String *php_bin2hex(String *string) { return string_to_hex(string->bytes, string->length); }

Value php_hex2bin(String *string) {
    if (string->length % 2) {
        builtin_warning("Hexadecimal input string must have an even length");
        return VALUE_FALSE;
    }
    String *result = string_allocate(string->length / 2);
    for (size_t i = 0; i < result->length; i++) {
        if (!is_hex_pair(string->bytes + 2 * i)) {
            string_release(result);
            builtin_warning("Input string must be hexadecimal string");
            return VALUE_FALSE;
        }
        result->bytes[i] = hex_pair_value(string->bytes + 2 * i);
    }
    return value_string(result);
}

// Writes each three bytes as four digits. A short last group is filled with zero bits.
INLINE char *put_sextets(char *target, const char *source, size_t length, const char *alphabet) {
    const unsigned char *bytes = (const unsigned char *)source;
    for (size_t i = 0; i < length; i += 3) {
        uint32_t group = (uint32_t)bytes[i] << 16;
        if (LIKELY(i + 2 < length))
            group |= (uint32_t)bytes[i + 1] << 8 | bytes[i + 2];
        else if (i + 1 < length)
            group |= (uint32_t)bytes[i + 1] << 8;
        for (int shift = 18; shift >= 0; shift -= 6) *target++ = alphabet[group >> shift & 63];
    }
    return target;
}

INLINE char *put_group(char *target, uint32_t group) {
    return bytes_put(target, (char[]){(char)(group >> 16), (char)(group >> 8), (char)group}, 3);
}

String *php_base64_encode(String *string) {
    String *result = string_allocate((string->length + 2) / 3 * 4);
    char *end = put_sextets(result->bytes, string->bytes, string->length,
                            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
    for (size_t missing = (3 - string->length % 3) % 3; missing; missing--) *--end = '=';
    return result;
}

#define SEXTET(byte)                                      \
    ((byte) >= 'A' && (byte) <= 'Z'   ? (byte) - 'A'      \
     : (byte) >= 'a' && (byte) <= 'z' ? (byte) - 'a' + 26 \
     : (byte) >= '0' && (byte) <= '9' ? (byte) - '0' + 52 \
     : (byte) == '+'                  ? 62                \
     : (byte) == '/'                  ? 63                \
                                      : -1)
#define SEXTETS_4(first) SEXTET(first), SEXTET((first) + 1), SEXTET((first) + 2), SEXTET((first) + 3)
#define SEXTETS_16(first) SEXTETS_4(first), SEXTETS_4((first) + 4), SEXTETS_4((first) + 8), SEXTETS_4((first) + 12)
#define SEXTETS_64(first) \
    SEXTETS_16(first), SEXTETS_16((first) + 16), SEXTETS_16((first) + 32), SEXTETS_16((first) + 48)
static const int16_t sextets[256] = {SEXTETS_64(0), SEXTETS_64(64), [128 ... 255] = -1};

Value php_base64_decode(String *string, bool strict) {
    String *result = string_allocate(string->length / 4 * 3 + 3);
    char *target = result->bytes;
    const unsigned char *at = (const unsigned char *)string->bytes, *end = at + string->length;
    for (; end - at >= 4 && (sextets[at[0]] | sextets[at[1]] | sextets[at[2]] | sextets[at[3]]) >= 0; at += 4)
        target = put_group(
            target, (uint32_t)(sextets[at[0]] << 18 | sextets[at[1]] << 12 | sextets[at[2]] << 6 | sextets[at[3]]));
    uint32_t bits = 0;
    size_t count = 0, padding = 0;
    bool is_clean = true;
    for (; at < end; at++) {
        if (sextets[*at] < 0) {
            padding += *at == '=';
            is_clean &= byte_is_one_of(*at, "= \t\r\n");
            continue;
        }
        is_clean &= !padding;
        bits = bits << 6 | (uint32_t)sextets[*at];
        if (count++ % 4) *target++ = (char)(bits >> (4 - count % 4) % 4 * 2);
    }
    if (!strict || (is_clean && count % 4 != 1 && (!padding || (padding <= 2 && (count + padding) % 4 == 0))))
        return value_string(string_truncate(result, target));
    string_release(result);
    return VALUE_FALSE;
}

// The room that a byte asks for on its line: a UTF-8 character is not split.
static size_t escaped_room(unsigned char byte) { return byte < 0x80 ? 3 : byte < 0xE0 ? 6 : byte < 0xF0 ? 9 : 12; }

String *php_quoted_printable_encode(String *string) {
    enum { LINE_LENGTH = 75, LAST_LEAD_BYTE = 0xF4 };
    Buffer text = {0};
    size_t column = 0;
    for (const char *at = string->bytes, *end = string_end(string); at < end; at++) {
        unsigned char byte = *at;
        if (byte == '\r' && at[1] == '\n') {
            buffer_add(&text, at++, 2);
            column = 0;
            continue;
        }
        bool is_escaped = byte_is_control(byte) || byte >= 0x80 || byte == '=' || (byte == ' ' && at[1] == '\r');
        if (byte <= LAST_LEAD_BYTE && column + (is_escaped ? escaped_room(byte) : 1) > LINE_LENGTH) {
            buffer_add_c(&text, "=\r\n");
            column = 0;
        }
        column += is_escaped ? 3 : 1;
        if (is_escaped)
            buffer_add_hex_escape(&text, '=', byte);
        else
            buffer_add_byte(&text, *at);
    }
    return buffer_finish(&text);
}

// The end of the soft line break that starts at this "=", or NULL.
static const char *skip_soft_break(const char *at) {
    at += 1 + strspn(at + 1, " \t");
    if (at[0] == '\r' && at[1] == '\n') return at + 2;
    return byte_is_one_of(*at, "\r\n") ? at + 1 : *at ? NULL : at;
}

String *php_quoted_printable_decode(String *string) {
    String *result = string_allocate(string->length);
    char *target = result->bytes;
    for (const char *at = string->bytes, *after; *at;) {
        if (*at == '=' && is_hex_pair(at + 1)) {
            *target++ = hex_pair_value(at + 1);
            at += 3;
        } else if (*at == '=' && (after = skip_soft_break(at))) {
            at = after;
        } else {
            *target++ = *at++;
        }
    }
    return string_truncate(result, target);
}

enum { UUENCODED_LINE = 45 };

String *php_convert_uuencode(String *string) {
    static const char alphabet[] = "`!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_";
    size_t lines = (string->length + UUENCODED_LINE - 1) / UUENCODED_LINE;
    String *result = string_allocate((string->length + 2) / 3 * 4 + 2 * (lines + 1));
    char *target = result->bytes;
    for (size_t start = 0; start < string->length; start += UUENCODED_LINE) {
        size_t length = string->length - start < UUENCODED_LINE ? string->length - start : UUENCODED_LINE;
        *target++ = alphabet[length];
        target = put_sextets(target, string->bytes + start, length, alphabet);
        *target++ = '\n';
    }
    bytes_put(target, "`\n", 2);
    return result;
}

static uint32_t uudigit(char digit) { return (uint32_t)(digit - ' ') & 63; }

Value php_convert_uudecode(String *string) {
    Buffer bytes = {0};
    const char *at = string->bytes, *end = string_end(string);
    for (size_t length = UUENCODED_LINE; (at < end || !string->length) && length >= UUENCODED_LINE; at++) {
        length = uudigit(*at++);
        size_t groups = (length + 2) / 3;
        if (!string->length || groups * 4 > (size_t)(end - at)) {
            buffer_discard(&bytes);
            builtin_warning("Argument #1 ($data) is not a valid uuencoded string");
            return VALUE_FALSE;
        }
        for (char *target = buffer_reserve(&bytes, 3 * groups); groups; groups--, at += 4)
            target =
                put_group(target, uudigit(at[0]) << 18 | uudigit(at[1]) << 12 | uudigit(at[2]) << 6 | uudigit(at[3]));
        bytes.length += length;
    }
    return value_string(buffer_finish(&bytes));
}

String *php_utf8_encode(String *string) {
    Buffer text = {0};
    for (size_t i = 0; i < string->length; i++) buffer_add_utf8(&text, (unsigned char)string->bytes[i]);
    return buffer_finish(&text);
}

String *php_utf8_decode(String *string) {
    Buffer text = {0};
    for (const char *at = string->bytes, *end = string_end(string); at < end;) {
        uint32_t point = utf8_read_to_next_lead(&at, end);
        buffer_add_byte(&text, (char)(point > UINT8_MAX ? '?' : point));
    }
    return buffer_finish(&text);
}
