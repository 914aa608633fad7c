// rt/ext/ctype/ctype.c: byte classes, as the locale has them.
#include <ctype.h>

#include "ctype_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/text.h"

typedef bool ByteClass(unsigned char byte);
typedef int LocaleClass(int byte, locale_t locale);

static bool is_visible(unsigned char byte) { return byte > ' ' && byte < 0x7F; }
static bool is_printable(unsigned char byte) { return byte == ' ' || is_visible(byte); }
static bool is_punctuation(unsigned char byte) { return is_visible(byte) && !byte_is_alphanumeric(byte); }

INLINE bool belongs(unsigned char byte, ByteClass *is_member, LocaleClass *in_locale) {
    return is_member(byte) || (byte >= 0x80 && locale_has_high_byte(byte, in_locale));
}

// A small integer stands for one byte, any other for its digits.
COLD static bool test_non_string(Value value, ByteClass *is_member, LocaleClass *in_locale) {
    builtin_deprecated("Argument of type %s will be interpreted as string in the future", value_type_name(value));
    if (value.tag != TAG_INT) return false;
    if (value.integer >= INT8_MIN && value.integer <= UINT8_MAX)
        return belongs((unsigned char)value.integer, is_member, in_locale);
    return is_member('0') && (value.integer > 0 || is_member('-'));
}

INLINE bool test(Value text, ByteClass *is_member, LocaleClass *in_locale) {
    if (text.tag != TAG_STRING) return test_non_string(text, is_member, in_locale);
    for (size_t i = 0; i < text.string->length; i++)
        if (!belongs(text.string->bytes[i], is_member, in_locale)) return false;
    return text.string->length > 0;
}

bool php_ctype_alnum(Value text) { return test(text, byte_is_alphanumeric, isalnum_l); }
bool php_ctype_alpha(Value text) { return test(text, byte_is_letter, isalpha_l); }
bool php_ctype_cntrl(Value text) { return test(text, byte_is_control, iscntrl_l); }
bool php_ctype_digit(Value text) { return test(text, byte_is_digit, isdigit_l); }
bool php_ctype_lower(Value text) { return test(text, byte_is_lower, islower_l); }
bool php_ctype_graph(Value text) { return test(text, is_visible, isgraph_l); }
bool php_ctype_print(Value text) { return test(text, is_printable, isprint_l); }
bool php_ctype_punct(Value text) { return test(text, is_punctuation, ispunct_l); }
bool php_ctype_space(Value text) { return test(text, byte_is_space, isspace_l); }
bool php_ctype_upper(Value text) { return test(text, byte_is_upper, isupper_l); }
bool php_ctype_xdigit(Value text) { return test(text, byte_is_hex, isxdigit_l); }
