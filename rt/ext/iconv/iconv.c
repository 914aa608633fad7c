// rt/ext/iconv/iconv.c: conversion, the functions on strings, and the settings.
#include "rt/ext/iconv/iconv.h"

#include "rt/core/library/offer.h"
#include "rt/ext/mbstring/mbstring.h"
#include "rt/ext/standard/basic_headers.h"
#include "rt/ext/standard/basic_output.h"
#include "standard_stubs.h"

enum { CHARSET_NAME_LIMIT = 64 };

static const struct {
    const char *name;
    Setting own, general;
} roles[] = {
    {"input_encoding", INI_ICONV_INPUT_ENCODING, INI_INPUT_ENCODING},
    {"output_encoding", INI_ICONV_OUTPUT_ENCODING, INI_OUTPUT_ENCODING},
    {"internal_encoding", INI_ICONV_INTERNAL_ENCODING, INI_INTERNAL_ENCODING},
};
enum { ROLE_OUTPUT = 1, ROLE_INTERNAL };

static const char *charset_for(size_t role) {
    if (*ini_text(roles[role].own)) return ini_text(roles[role].own);
    if (*ini_text(roles[role].general)) return ini_text(roles[role].general);
    return *ini_text(INI_DEFAULT_CHARSET) ? ini_text(INI_DEFAULT_CHARSET) : "UTF-8";
}

const char *charset_argument(const String *name) {
    if (!name) return charset_for(ROLE_INTERNAL);
    if (name->length < CHARSET_NAME_LIMIT) return name->bytes;
    builtin_warning("Encoding parameter exceeds the maximum allowed length of %d characters", CHARSET_NAME_LIMIT);
    return NULL;
}

static bool accept_charset(const String *value, IniStage stage, const char *role) {
    if (value && value->length >= CHARSET_NAME_LIMIT) return false;
    if (stage == INI_STAGE_RUNTIME) builtin_deprecated("Use of iconv.%s_encoding is deprecated", role);
    return true;
}

bool ini_accept_ICONV_INPUT_ENCODING(String *value, IniStage stage) { return accept_charset(value, stage, "input"); }
bool ini_accept_ICONV_OUTPUT_ENCODING(String *value, IniStage stage) { return accept_charset(value, stage, "output"); }
bool ini_accept_ICONV_INTERNAL_ENCODING(String *value, IniStage stage) {
    return accept_charset(value, stage, "internal");
}

bool php_iconv_set_encoding(String *type, String *name) {
    if (!charset_argument(name)) return false;
    for (size_t i = 0; i < LENGTH_OF(roles); i++)
        if (string_is_caseless(type, roles[i].name)) return ini_set(roles[i].own, name);
    return false;
}

Value php_iconv_get_encoding(String *type) {
    for (size_t i = 0; i < LENGTH_OF(roles); i++)
        if (string_is_caseless(type, roles[i].name)) return value_from_c(charset_for(i));
    if (!string_is_caseless(type, "all")) return VALUE_FALSE;
    Array *all = array_new_hashed(LENGTH_OF(roles));
    for (size_t i = 0; i < LENGTH_OF(roles); i++) array_set_c(all, roles[i].name, value_from_c(charset_for(i)));
    return value_array(all);
}

bool converter_open_or_warn(Converter *converter, const char *from, const char *to) {
    if (converter_open(converter, from, to)) return true;
    builtin_warning("Wrong encoding, conversion from \"%s\" to \"%s\" is not allowed", from, to);
    return false;
}

bool conversion_report(Conversion outcome) {
    if (outcome != CONVERTED)
        builtin_notice("Detected an %s character in input string",
                       outcome == ILLEGAL_CHARACTER ? "illegal" : "incomplete multibyte");
    return outcome == CONVERTED;
}

static Value convert(const String *text, const char *from, const char *to) {
    Converter converter;
    if (!converter_open_or_warn(&converter, from, to)) return VALUE_FALSE;
    const char *cursor = text->bytes;
    if (conversion_report(converter_run(&converter, &cursor, string_end(text))))
        return value_string(writer_finish(&converter.writer));
    buffer_discard(&converter.writer.text);
    return VALUE_FALSE;
}

Value php_iconv(String *from, String *to, String *text) {
    return charset_argument(from) && charset_argument(to) ? convert(text, from->bytes, to->bytes) : VALUE_FALSE;
}

// ob_iconv_handler, which is no function.

static void announce_charset(const char *charset) {
    String *type = response_declared_type();
    if (!type || strncasecmp(type->bytes, "text/", strlen("text/")) == 0) {
        const char *suffix = strstr(charset, "//");
        String *line =
            string_format("Content-Type:%s; charset=%.*s", type ? type->bytes : ini_text(INI_DEFAULT_MIMETYPE),
                          (int)(suffix ? (size_t)(suffix - charset) : strlen(charset)), charset);
        php_header(line, true, 0);
        string_release(line);
    }
    string_release(type);
}

// What comes before an error is kept.
static String *convert_output(String *text, int64_t phase) {
    bool is_dropped = (phase & CONSTANT_PHP_OUTPUT_HANDLER_CLEAN) && (phase & CONSTANT_PHP_OUTPUT_HANDLER_FINAL);
    if ((phase & CONSTANT_PHP_OUTPUT_HANDLER_START) && output_start.has_happened) return NULL;
    if ((phase & CONSTANT_PHP_OUTPUT_HANDLER_START) && !is_dropped) announce_charset(charset_for(ROLE_OUTPUT));
    Converter converter;
    if (!text->length || !converter_open_or_warn(&converter, charset_for(ROLE_INTERNAL), charset_for(ROLE_OUTPUT)))
        return string_empty();
    conversion_report(converter_run(&converter, &(const char *){text->bytes}, string_end(text)));
    return writer_finish(&converter.writer);
}

const Offer offers_iconv[] = {{"output handler", "ob_iconv_handler",
                               &(const NamedHandler){convert_output, {"ob_iconv_handler", "mb_output_handler"}}},
                              {0}};

// The encoding in which the text is well formed. NULL after a diagnostic.
static const Encoding *check(String *text, const char *charset) {
    const Encoding *encoding = charset ? charset_named(charset) : NULL;
    if (!charset || (encoding == ENCODING_OF(UTF_8) && string_is_utf8(text))) return encoding;
    Value converted = convert(text, charset, "UCS-4LE");
    value_release(converted);
    return converted.tag == TAG_STRING ? encoding : NULL;
}

bool points_read_strictly(const String *text, const char *charset, Points *points) {
    const Encoding *encoding = check((String *)text, charset);
    *points = encoding ? points_read(encoding, text) : (Points){0};
    return encoding;
}

Value php_iconv_strlen(String *text, String *name) {
    const Encoding *encoding = check(text, charset_argument(name));
    return encoding ? value_int((int64_t)mb_text_length(text, encoding)) : VALUE_FALSE;
}

Value php_iconv_substr(String *text, int64_t offset, Value length, String *name) {
    const Encoding *encoding = check(text, charset_argument(name));
    if (!encoding) return VALUE_FALSE;
    Stretch span = stretch_select(mb_text_length(text, encoding), offset, length);
    return value_string(mb_text_slice_characters(text, span.start, span.length, encoding));
}

static Value find(String *haystack, String *needle, int64_t offset, const String *name, bool is_from_end) {
    const char *charset = charset_argument(name);
    const Encoding *encoding = check(haystack, charset);
    if (!encoding || !check(needle, charset)) return VALUE_FALSE;
    int64_t length = offset ? (int64_t)mb_text_length(haystack, encoding) : 0;
    if (offset < 0) offset += length;
    if (offset < 0 || (offset > length && needle->length))
        throw_argument_error(CLASS(ValueError), 3, "must be contained in argument #1 ($haystack)");
    int64_t position = has_thrown() || !needle->length
                           ? -1
                           : mb_text_find(haystack, needle, offset, encoding, is_from_end ? FIND_FROM_END : 0);
    return position < 0 ? VALUE_FALSE : value_int(position);
}

Value php_iconv_strpos(String *haystack, String *needle, int64_t offset, String *name) {
    return find(haystack, needle, offset, name, false);
}
Value php_iconv_strrpos(String *haystack, String *needle, String *name) {
    return find(haystack, needle, 0, name, true);
}
