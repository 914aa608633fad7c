// rt/ext/mbstring/web.c: converting a query string that comes in, and the output that goes out.
#include "rt/ext/mbstring/mbstring.h"
#include "rt/ext/pcre/pattern.h"
#include "rt/ext/standard/basic_headers.h"
#include "rt/ext/standard/input.h"
#include "standard_stubs.h"

static const Encoding *identify(String *const *parts, size_t count) {
    EncodingList list = mb_input_encodings();
    if (list.count <= 1) return list.count ? list.items[0] : &mb_pass_encoding;
    const Encoding *encoding = encoding_detect(parts, count, &list, ini_bool(INI_MBSTRING_STRICT_DETECTION));
    if (!encoding) builtin_warning("Unable to detect encoding");
    return encoding ? encoding : &mb_pass_encoding;
}

static void translate(Array *pairs, char source) {
    size_t count = array_count(pairs);
    String **parts = (String **)heap_allocate(heap_checked_size(count + 1, sizeof(String *), 0));
    for (size_t i = 0; i < count; i++) parts[i] = array_find_int(pairs, (int64_t)i)->string;
    const Encoding *from = count ? identify(parts, count) : NULL;
    for (size_t i = 0; from != &mb_pass_encoding && i < count; i++)
        array_set(pairs, key_int((int64_t)i), value_string(mb_text_convert(parts[i], from, internal_encoding())));
    heap_free((void *)parts);
    if (from || source == 'S') settings()->identified_input = from;
    if (source != 'S') settings()->identified_by_source[strchr(MB_INPUT_SOURCES, source) - MB_INPUT_SOURCES] = from;
}

const Offer offers_mbstring[] = {{"input translator", "mbstring", &(const InputTranslator){translate}}, {0}};

bool php_mb_parse_str(String *query, Reference *result) {
    bool is_cut;
    int64_t limit = ini_int(INI_MAX_INPUT_VARS);
    Array *pairs = input_split(query->bytes, strlen(query->bytes), ini_text(INI_ARG_SEPARATOR_INPUT), limit, &is_cut);
    translate(pairs, 'S');
    if (is_cut) {
        String *message = input_describe_excess(limit);
        builtin_warning("%s", message->bytes);
        string_release(message);
    }
    reference_assign(result, value_array(is_cut ? array_empty() : input_assemble(pairs, false)));
    array_release(pairs);
    return !is_cut && settings()->identified_input;
}

typedef struct OutputConversion {
    bool is_on;
    Shift read_shift, write_shift;
} OutputConversion;

static bool output_is_text(void) {
    String *type = response_declared_type();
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
