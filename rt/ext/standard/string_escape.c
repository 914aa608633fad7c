// rt/ext/standard/string_escape.c: adding and removing backslashes.
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

static const char control_letters[] = "abtnvfr";  // for the bytes from '\a' on

// Puts a backslash before each byte in the set. NUL becomes "\0".
static String *escape_set(String *string, ByteSet set) {
    size_t count = 0, length = string->length;
    for (size_t i = 0; i < length; i++) count += byte_set_has(&set, string->bytes[i]);
    if (!count) return string_retain(string);
    String *result = string_allocate(length + count);
    char *target = result->bytes;
    for (size_t i = 0; i < length; i++) {
        char byte = string->bytes[i];
        bool is_escaped = byte_set_has(&set, byte);
        if (is_escaped) *target++ = '\\';
        *target++ = (char)(is_escaped && !byte ? '0' : byte);
    }
    return result;
}

String *php_addslashes(String *string) {
    static const char special[] = {'\'', '"', '\\', '\0'};
    return escape_set(string, byte_set_of(special, sizeof special));
}

String *php_quotemeta(String *string) {
    static const char special[] = ".\\+*?[^$()]";
    return escape_set(string, byte_set_of(special, strlen(special)));
}

String *php_stripslashes(String *string) {
    if (!memchr(string->bytes, '\\', string->length)) return string_retain(string);
    String *result = string_allocate(string->length);
    char *target = result->bytes;
    for (const char *at = string->bytes, *end = string_end(string); at < end; at++) {
        if (*at != '\\')
            *target++ = *at;
        else if (++at < end)
            *target++ = (char)(*at == '0' ? '\0' : *at);
    }
    return string_truncate(result, target);
}

String *php_addcslashes(String *string, String *characters) {
    if (!string->length) return string_empty();
    ByteSet set = byte_set_with_ranges(characters);
    Buffer result = {0};
    const char *copied = string->bytes, *end = string_end(string);
    for (const char *at = copied; at < end; at++) {
        unsigned char byte = *at;
        if (!byte_set_has(&set, byte)) continue;
        buffer_add_between(&result, copied, at);
        copied = at + 1;
        buffer_add_byte(&result, '\\');
        if (byte >= ' ' && byte <= '~')
            buffer_add_byte(&result, *at);
        else if (byte >= '\a' && byte <= '\r')
            buffer_add_byte(&result, control_letters[byte - '\a']);
        else
            buffer_add(&result, (char[]){LOWER_DIGITS[byte >> 6], LOWER_DIGITS[byte >> 3 & 7], LOWER_DIGITS[byte & 7]},
                       3);
    }
    if (!result.storage) return string_retain(string);
    buffer_add_between(&result, copied, end);
    return buffer_finish(&result);
}

static char read_code(const char **cursor, int base, int most_digits) {
    int code = 0;
    for (; most_digits && digit_value(**cursor) < base; most_digits--) code = code * base + digit_value(*(*cursor)++);
    return (char)code;
}

// The cursor is just past a backslash.
static char read_escape(const char **cursor) {
    if (digit_value(**cursor) < 8) return read_code(cursor, 8, 3);
    char byte = *(*cursor)++;
    if (byte == 'x' && byte_is_hex(**cursor)) return read_code(cursor, 16, 2);
    const char *letter = memchr(control_letters, byte, strlen(control_letters));
    return (char)(letter ? '\a' + (letter - control_letters) : byte);
}

String *php_stripcslashes(String *string) {
    if (!memchr(string->bytes, '\\', string->length)) return string_retain(string);
    String *result = string_allocate(string->length);
    char *target = result->bytes;
    for (const char *at = string->bytes, *end = string_end(string); at < end;) {
        char byte = *at++;
        *target++ = (char)(byte == '\\' && at < end ? read_escape(&at) : byte);
    }
    return string_truncate(result, target);
}
