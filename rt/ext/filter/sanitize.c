// rt/ext/filter/sanitize.c: the filters that drop or escape characters.
#include "rt/ext/filter/filter.h"
#include "standard_stubs.h"

static bool is_stripped(unsigned char byte, const Criteria *criteria) {
    return (byte < ' ' && HAS_FLAG(criteria, FLAG_STRIP_LOW)) ||
           (byte >= 0x7F && HAS_FLAG(criteria, FLAG_STRIP_HIGH)) ||
           (byte == '`' && HAS_FLAG(criteria, FLAG_STRIP_BACKTICK));
}

// Strips what the flags ask for. Writes references for what they ask for, and for `special`.
static String *with_references(const String *text, const Criteria *criteria, const char *special) {
    Buffer result = {0};
    for (size_t i = 0; i < text->length; i++) {
        unsigned char byte = text->bytes[i];
        if (is_stripped(byte, criteria)) continue;
        if ((byte < ' ' && HAS_FLAG(criteria, FLAG_ENCODE_LOW)) ||
            (byte >= 0x7F && HAS_FLAG(criteria, FLAG_ENCODE_HIGH)) ||
            (byte == '&' && HAS_FLAG(criteria, FLAG_ENCODE_AMP)) || byte_is_one_of(byte, special))
            buffer_add_format(&result, "&#%d;", byte);
        else
            buffer_add_byte(&result, (char)byte);
    }
    return buffer_finish(&result);
}

static Value null_if_empty(OWNED String *text, const Criteria *criteria) {
    if (text->length || !HAS_FLAG(criteria, FLAG_EMPTY_STRING_NULL)) return value_string(text);
    string_release(text);
    return VALUE_NULL;
}

Value sanitize_raw(String *text, const Criteria *criteria) {
    if (!text->length) return null_if_empty(string_empty(), criteria);
    return value_string(criteria->flags & ~CONSTANT_FILTER_REQUIRE_SCALAR ? with_references(text, criteria, "")
                                                                          : string_retain(text));
}

Value sanitize_string(String *text, const Criteria *criteria) {
    String *escaped = with_references(text, criteria, HAS_FLAG(criteria, FLAG_NO_ENCODE_QUOTES) ? "" : "'\"");
    // Here a tag may have a space after its "<", which strip_tags() would take for text.
    Buffer tight = {0};
    for (const char *at = escaped->bytes; at < string_end(escaped); at++) {
        buffer_add_byte(&tight, *at);
        if (*at == '<' && byte_is_space(at[1])) buffer_add_byte(&tight, '_');
    }
    String *tagged = buffer_finish(&tight), *plain = php_strip_tags(tagged, VALUE_NULL);
    string_release(escaped);
    string_release(tagged);
    return null_if_empty(plain, criteria);
}

Value sanitize_special_chars(String *text, const Criteria *criteria) {
    return value_string(
        with_references(text, &(Criteria){.flags = criteria->flags | CONSTANT_FILTER_FLAG_ENCODE_LOW}, "'\"<>&"));
}

Value sanitize_full_special_chars(String *text, const Criteria *criteria) {
    return value_string(php_htmlentities(
        text, HAS_FLAG(criteria, FLAG_NO_ENCODE_QUOTES) ? CONSTANT_ENT_NOQUOTES : CONSTANT_ENT_QUOTES, NULL, false));
}

Value sanitize_encoded(String *text, const Criteria *criteria) {
    Buffer result = {0};
    for (const char *at = text->bytes; at < string_end(text); at++) {
        if (byte_is_alphanumeric(*at) || byte_is_one_of(*at, "-._"))
            buffer_add_byte(&result, *at);
        else if (!is_stripped(*at, criteria))
            buffer_add_hex_escape(&result, '%', *at);
    }
    return value_string(buffer_finish(&result));
}

// Keeps digits, `others`, and perhaps letters.
static Value keep_only(const String *text, bool keeps_letters, const char *others) {
    Buffer result = {0};
    for (const char *at = text->bytes; at < string_end(text); at++)
        if (byte_is_digit(*at) || (keeps_letters && byte_is_letter(*at)) || byte_is_one_of(*at, others))
            buffer_add_byte(&result, *at);
    return value_string(buffer_finish(&result));
}

Value sanitize_email(String *text, UNUSED const Criteria *criteria) {
    return keep_only(text, true, "!#$%&'*+-=?^_`{|}~@.[]");
}
Value sanitize_url(String *text, UNUSED const Criteria *criteria) {
    return keep_only(text, true, "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~");
}
Value sanitize_int(String *text, UNUSED const Criteria *criteria) { return keep_only(text, false, "+-"); }

Value sanitize_float(String *text, const Criteria *criteria) {
    char others[sizeof "+-.,eE"] = "+-";
    if (HAS_FLAG(criteria, FLAG_ALLOW_FRACTION)) strcat(others, ".");
    if (HAS_FLAG(criteria, FLAG_ALLOW_THOUSAND)) strcat(others, ",");
    if (HAS_FLAG(criteria, FLAG_ALLOW_SCIENTIFIC)) strcat(others, "eE");
    return keep_only(text, false, others);
}

Value sanitize_slashes(String *text, UNUSED const Criteria *criteria) { return value_string(php_addslashes(text)); }
