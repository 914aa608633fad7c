// rt/ext/ctype/ctype.c: byte classes, as in the C locale.
#include "ctype_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"

typedef bool ByteClass(unsigned char byte);

static bool is_visible(unsigned char byte) { return byte > ' ' && byte < 0x7F; }
static bool is_printable(unsigned char byte) { return byte == ' ' || is_visible(byte); }
static bool is_punctuation(unsigned char byte) { return is_visible(byte) && !byte_is_alphanumeric(byte); }

// A small integer stands for one byte, any other for its digits.
COLD static bool test_non_string(Value value, ByteClass *is_member) {
    builtin_deprecated("Argument of type %s will be interpreted as string in the future", value_type_name(value));
    if (value.tag != TAG_INT) return false;
    if (value.integer >= INT8_MIN && value.integer <= UINT8_MAX) return is_member((unsigned char)value.integer);
    return is_member('0') && (value.integer > 0 || is_member('-'));
}

INLINE bool test(Value text, ByteClass *is_member) {
    if (text.tag != TAG_STRING) return test_non_string(text, is_member);
    for (size_t i = 0; i < text.string->length; i++)
        if (!is_member(text.string->bytes[i])) return false;
    return text.string->length > 0;
}

bool php_ctype_alnum(Value text) { return test(text, byte_is_alphanumeric); }
bool php_ctype_alpha(Value text) { return test(text, byte_is_letter); }
bool php_ctype_cntrl(Value text) { return test(text, byte_is_control); }
bool php_ctype_digit(Value text) { return test(text, byte_is_digit); }
bool php_ctype_lower(Value text) { return test(text, byte_is_lower); }
bool php_ctype_graph(Value text) { return test(text, is_visible); }
bool php_ctype_print(Value text) { return test(text, is_printable); }
bool php_ctype_punct(Value text) { return test(text, is_punctuation); }
bool php_ctype_space(Value text) { return test(text, byte_is_space); }
bool php_ctype_upper(Value text) { return test(text, byte_is_upper); }
bool php_ctype_xdigit(Value text) { return test(text, byte_is_hex); }
