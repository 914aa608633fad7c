// rt/ext/json/writer.c: values to JSON. Each writing function returns false if encoding must stop.
#include <math.h>

#include "rt/core/request/ini.h"
#include "rt/ext/json/json.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"
#include "rt/ext/standard/walk.h"

typedef struct Writer {
    Buffer text;
    int64_t flags, depth, depth_limit;
    int error;
} Writer;

static bool write_value(Writer *writer, Value value);

// Records the error, and writes what partial output has in place of the value.
COLD static bool fail(Writer *writer, int error, const char *substitute) {
    writer->error = error;
    buffer_add_c(&writer->text, substitute);
    return writer->flags & CONSTANT_JSON_PARTIAL_OUTPUT_ON_ERROR;
}

static void write_float(Buffer *text, double real, bool keeps_fraction) {
    size_t start = text->length;
    buffer_add_float(text, real, (int)ini_int(INI_SERIALIZE_PRECISION));
    char *digits = text->storage->bytes + start, *exponent = memchr(digits, 'E', text->length - start);
    if (exponent) *exponent = 'e';
    if (keeps_fraction && !memchr(digits, '.', text->length - start)) buffer_add_c(text, ".0");
}

static void write_unit(Buffer *text, uint32_t unit, const char *digits) {
    char escape[] = {'\\', 'u', digits[unit >> 12], digits[unit >> 8 & 15], digits[unit >> 4 & 15], digits[unit & 15]};
    buffer_add(text, escape, sizeof escape);
}

static void write_ascii(Writer *writer, char byte) {
    Buffer *text = &writer->text;
    int64_t hex_flag = byte == '"'                  ? CONSTANT_JSON_HEX_QUOT
                       : byte == '<' || byte == '>' ? CONSTANT_JSON_HEX_TAG
                       : byte == '&'                ? CONSTANT_JSON_HEX_AMP
                       : byte == '\''               ? CONSTANT_JSON_HEX_APOS
                                                    : 0;
    if (writer->flags & hex_flag)
        write_unit(text, (uint32_t)byte, UPPER_DIGITS);
    else if (byte >= '\b' && byte <= '\r' && byte != '\v')
        buffer_add(text, (char[]){'\\', "btnvfr"[byte - '\b']}, 2);
    else if (byte < ' ')
        write_unit(text, (uint32_t)byte, LOWER_DIGITS);
    else if (byte == '"' || byte == '\\' || (byte == '/' && !(writer->flags & CONSTANT_JSON_UNESCAPED_SLASHES)))
        buffer_add(text, (char[]){'\\', byte}, 2);
    else
        buffer_add_byte(text, byte);
}

// False if the character is malformed and the flags do not say what to do about that.
static bool write_character(Writer *writer, uint32_t point) {
    if (point == BAD_CHARACTER) {
        if (writer->flags & CONSTANT_JSON_INVALID_UTF8_IGNORE) return true;
        if (!(writer->flags & CONSTANT_JSON_INVALID_UTF8_SUBSTITUTE)) return false;
        point = REPLACEMENT_CHARACTER;
    }
    bool ends_line =
        (point == 0x2028 || point == 0x2029) && !(writer->flags & CONSTANT_JSON_UNESCAPED_LINE_TERMINATORS);
    if (writer->flags & CONSTANT_JSON_UNESCAPED_UNICODE && !ends_line) {
        buffer_add_utf8(&writer->text, point);
    } else {
        if (point > 0xFFFF) write_unit(&writer->text, high_surrogate_of(point), LOWER_DIGITS);
        write_unit(&writer->text, point > 0xFFFF ? low_surrogate_of(point) : point, LOWER_DIGITS);
    }
    return true;
}

static bool write_string(Writer *writer, const String *string, const char *substitute) {
    static const bool is_special[256] = {
        [0 ... 0x1F] = true, ['"'] = true, ['&'] = true,  ['\''] = true,         ['/'] = true,
        ['<'] = true,        ['>'] = true, ['\\'] = true, [0x80 ... 0xFF] = true};
    Buffer *text = &writer->text;
    size_t start = text->length;
    buffer_add_byte(text, '"');
    for (const char *at = string->bytes, *end = string_end(string);;) {
        const char *run = at;
        while (!is_special[(unsigned char)*at]) at++;  // the final NUL stops it
        buffer_add_between(text, run, at);
        if (at == end) break;
        if ((unsigned char)*at < 0x80) {
            write_ascii(writer, *at++);
        } else if (!write_character(writer, utf8_read_to_next_lead(&at, end))) {
            text->length = start;
            return fail(writer, CONSTANT_JSON_ERROR_UTF8, substitute);
        }
    }
    buffer_add_byte(text, '"');
    return true;
}

static bool write_text_or_number(Writer *writer, const String *string) {
    if (UNLIKELY(writer->flags & CONSTANT_JSON_NUMERIC_CHECK)) {
        NumericPrefix prefix = parse_numeric_prefix(string->bytes, string->length);
        bool is_usable =
            prefix.number.tag == TAG_INT || (prefix.number.tag == TAG_FLOAT && isfinite(prefix.number.real));
        if (prefix.is_whole && is_usable) return write_value(writer, prefix.number);
    }
    return write_string(writer, string, "null");
}

INLINE void start_line(Writer *writer) {
    if (!(writer->flags & CONSTANT_JSON_PRETTY_PRINT)) return;
    buffer_add_byte(&writer->text, '\n');
    buffer_add_repeated(&writer->text, ' ', 4 * (size_t)writer->depth);
}

static bool write_key(Writer *writer, Key key) {
    if (!key.string) {
        buffer_add_byte(&writer->text, '"');
        buffer_add_int(&writer->text, key.index);
        buffer_add_byte(&writer->text, '"');
    } else if (!write_string(writer, key.string, "\"\"")) {
        return false;
    }
    buffer_add_byte(&writer->text, ':');
    if (writer->flags & CONSTANT_JSON_PRETTY_PRINT) buffer_add_byte(&writer->text, ' ');
    return true;
}

static bool write_entries(Writer *writer, const Array *entries, bool are_properties) {
    bool is_list = !are_properties && !(writer->flags & CONSTANT_JSON_FORCE_OBJECT) && array_is_list(entries);
    if (is_list && !array_count(entries)) {
        buffer_add_c(&writer->text, "[]");
        return true;
    }
    bool is_empty = true;
    buffer_add_byte(&writer->text, is_list ? '[' : '{');
    writer->depth++;
    ARRAY_FOR_EACH(entry, entries) {
        if (are_properties && entry.key.string && entry.key.string->length && !entry.key.string->bytes[0]) continue;
        if (!is_empty) buffer_add_byte(&writer->text, ',');
        is_empty = false;
        start_line(writer);
        if ((!is_list && !write_key(writer, entry.key)) || !write_value(writer, entry.value)) return false;
    }
    if (writer->depth-- > writer->depth_limit && !fail(writer, CONSTANT_JSON_ERROR_DEPTH, "")) return false;
    if (!is_empty) start_line(writer);
    buffer_add_byte(&writer->text, is_list ? ']' : '}');
    return true;
}

static bool write_properties(Writer *writer, Object *object) {
    Array *properties = object_properties(object, PURPOSE_JSON);
    bool goes_on = !has_thrown() && write_entries(writer, properties ? properties : &empty_array, true);
    array_release(properties);
    return goes_on;
}

static bool write_object(Writer *writer, Object *object) {
    if (object_is(object, CLASS(JsonSerializable))) {
        Value data = method_call(object, "jsonSerialize", NO_ARGUMENTS);
        bool is_itself = data.tag == TAG_OBJECT && data.object == object;
        bool goes_on = !has_thrown() && (is_itself ? write_properties(writer, object) : write_value(writer, data));
        value_release(data);
        return goes_on;
    }
    if (object->class->kind != KIND_ENUM) return write_properties(writer, object);
    if (object->class->declaration->backing_tag) return write_value(writer, object->slots[1]);
    return fail(writer, CONSTANT_JSON_ERROR_NON_BACKED_ENUM, "0");
}

static bool write_container(Writer *writer, Value value) {
    Walk walk = value.tag == TAG_ARRAY ? WALK_ARRAY : WALK_JSON;
    if (!walk_enter(value.counted, walk)) return fail(writer, CONSTANT_JSON_ERROR_RECURSION, "null");
    bool goes_on =
        value.tag == TAG_ARRAY ? write_entries(writer, value.array, false) : write_object(writer, value.object);
    walk_leave(value.counted, walk);
    return goes_on;
}

static bool write_value(Writer *writer, Value value) {
    switch (value.tag) {
    case TAG_NULL: buffer_add_c(&writer->text, "null"); return true;
    case TAG_FALSE: buffer_add_c(&writer->text, "false"); return true;
    case TAG_TRUE: buffer_add_c(&writer->text, "true"); return true;
    case TAG_INT: buffer_add_int(&writer->text, value.integer); return true;
    case TAG_FLOAT:
        if (!isfinite(value.real)) return fail(writer, CONSTANT_JSON_ERROR_INF_OR_NAN, "0");
        write_float(&writer->text, value.real, writer->flags & CONSTANT_JSON_PRESERVE_ZERO_FRACTION);
        return true;
    case TAG_STRING: return write_text_or_number(writer, value.string);
    case TAG_ARRAY:
    case TAG_OBJECT: return write_container(writer, value);
    default: return fail(writer, CONSTANT_JSON_ERROR_UNSUPPORTED_TYPE, "null");
    }
}

int json_write(Buffer *text, Value value, int64_t flags, int64_t depth) {
    Writer writer = {.text = *text, .flags = flags, .depth_limit = (int)depth};
    write_value(&writer, value);
    *text = writer.text;
    return writer.error;
}
