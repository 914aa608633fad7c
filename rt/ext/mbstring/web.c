// rt/ext/mbstring/web.c: converting a query string that comes in, and the output that goes out.
#include "rt/ext/mbstring/mbstring.h"
#include "rt/ext/pcre/pattern.h"
#include "standard_stubs.h"

static String *url_decoded(const char *start, const char *end) {
    String *part = string_between(start, end), *decoded = php_urldecode(part);
    string_release(part);
    return decoded;
}

// Names and values by turns. Returns how many there are.
static size_t split_query(const String *query, String **parts) {
    size_t count = 0;
    for (const char *start = query->bytes; *start;) {
        const char *end = start + strcspn(start, ini_text(INI_ARG_SEPARATOR_INPUT));
        const char *equals = memchr(start, '=', (size_t)(end - start));
        if (end > start) {
            parts[count++] = url_decoded(start, equals ? equals : end);
            parts[count++] = url_decoded(equals ? equals + 1 : end, end);
        }
        start = *end ? end + 1 : end;
    }
    return count;
}

static const Encoding *identify(String *const *parts, size_t count) {
    EncodingList list = mb_input_encodings();
    if (list.count <= 1) return list.count ? list.items[0] : &mb_pass_encoding;
    const Encoding *encoding = encoding_detect(parts, count, &list, ini_bool(INI_MBSTRING_STRICT_DETECTION));
    if (!encoding) builtin_warning("Unable to detect encoding");
    return encoding ? encoding : &mb_pass_encoding;
}

bool php_mb_parse_str(String *query, Reference *result) {
    String **parts = heap_allocate(heap_checked_size(query->length + 2, sizeof(String *), 0));
    size_t count = split_query(query, parts);
    const Encoding *from = query->length ? identify(parts, count) : NULL;
    Buffer converted = {0};
    for (size_t i = 0; i < count; i++) {
        String *part =
            from == &mb_pass_encoding ? string_retain(parts[i]) : mb_text_convert(parts[i], from, internal_encoding());
        for (size_t j = 0; j < part->length; j++) buffer_add_hex_escape(&converted, '%', part->bytes[j]);
        buffer_add_byte(&converted, i % 2 ? *ini_text(INI_ARG_SEPARATOR_INPUT) : '=');
        string_release(part);
        string_release(parts[i]);
    }
    heap_free((void *)parts);
    String *text = buffer_finish(&converted);
    php_parse_str(text, result);
    string_release(text);
    settings()->identified_input = from;
    return from;
}

typedef struct OutputConversion {
    bool is_on;
    Shift read_shift, write_shift;
} OutputConversion;

// What the program gave as its Content-Type, without parameters. NULL if it gave none.
static String *declared_type(void) {
    static const char prefix[] = "Content-Type:";
    Array *headers = php_headers_list();
    String *type = NULL;
    ARRAY_FOR_EACH(entry, headers) {
        const char *line = entry.value.string->bytes;
        if (type || strncasecmp(line, prefix, strlen(prefix)) != 0) continue;
        line += strlen(prefix) + strspn(line + strlen(prefix), " ");
        type = string_new(line, strcspn(line, ";"));
    }
    array_release(headers);
    return type;
}

static bool output_is_text(void) {
    String *type = declared_type();
    if (!type) return true;
    String *source = string_format("\1%s\1i", ini_text(INI_MBSTRING_HTTP_OUTPUT_CONV_MIMETYPES));
    Pattern *pattern = pattern_compile(source);
    bool is_text = pattern && pattern_matches(pattern, type);
    if (pattern) pattern_release(pattern);
    string_release(source);
    string_release(type);
    return is_text;
}

String *php_mb_output_handler(String *text, int64_t status) {
    static StateKey key = {.size = sizeof(OutputConversion)};
    OutputConversion *conversion = request_state(&key);
    const Encoding *to = mb_output_encoding();
    if (status & CONSTANT_PHP_OUTPUT_HANDLER_START && to != &mb_pass_encoding) conversion->is_on = output_is_text();
    if (!conversion->is_on || to == &mb_pass_encoding) return string_retain(text);
    Reader reader = reader_of(internal_encoding(), text->bytes, text->length);
    Writer writer = substituting_writer(to);
    reader.shift = conversion->read_shift;
    writer.shift = conversion->write_shift;
    writer_copy(&writer, &reader);
    settings()->illegal_count += (int64_t)writer.rejected;
    bool is_last = status & CONSTANT_PHP_OUTPUT_HANDLER_END;
    *conversion = is_last ? (OutputConversion){0} : (OutputConversion){true, reader.shift, writer.shift};
    return is_last ? writer_finish(&writer) : buffer_finish(&writer.text);
}
