// rt/ext/session/encoding.c: the formats of session.serialize_handler.
//
// php_serialize is serialize() of the whole. The other two are each variable's name and then its value, numbered as one
// text, so that a value may refer to an earlier one. In php a bar follows the name, and in php_binary its length
// goes before it.
#include <inttypes.h>

#include "rt/ext/session/session.h"
#include "rt/ext/standard/serialize.h"
#include "rt/ext/standard/text.h"

typedef enum Format { FORMAT_BARS, FORMAT_BINARY, FORMAT_WHOLE, FORMAT_UNKNOWN } Format;
enum { LONGEST_BINARY_NAME = 127 };

static Format format_named(const String *name) {
    static const char *const names[] = {"php", "php_binary", "php_serialize"};
    Format format = 0;
    while (format < FORMAT_UNKNOWN && !(name && string_is_caseless(name, names[format]))) format++;
    return format;
}

bool session_has_format(const String *name) { return format_named(name) != FORMAT_UNKNOWN; }
static Format chosen_format(void) { return format_named(ini_string(INI_SESSION_SERIALIZE_HANDLER)); }

static bool add_variables(Serializer *serializer, Buffer *text, const Array *variables, Format format) {
    ARRAY_FOR_EACH(entry, variables) {
        const String *name = entry.key.string;
        if (!name) builtin_warning("Skipping numeric key %" PRId64, entry.key.index);
        if (!name || (format == FORMAT_BINARY && name->length > LONGEST_BINARY_NAME)) continue;
        if (format == FORMAT_BARS && memchr(name->bytes, '|', name->length))
            return builtin_warning("Failed to write session data. Data contains invalid key \"%s\"", name->bytes),
                   false;
        if (format == FORMAT_BINARY) buffer_add_byte(text, (char)name->length);
        buffer_add_string(text, name);
        if (format == FORMAT_BARS) buffer_add_byte(text, '|');
        serializer_add(serializer, text, *entry.slot);
    }
    return true;
}

String *session_encode_variables(void) {
    if (!session_variables()) return NULL;
    Array *variables = array_retain(*session_variables());
    Serializer *serializer = serializer_begin();
    Buffer text = {0};
    if (chosen_format() == FORMAT_WHOLE)
        serializer_add(serializer, &text, value_array(variables));
    else if (!add_variables(serializer, &text, variables, chosen_format()))
        text.length = 0;
    serializer_end(serializer);
    array_release(variables);
    if (text.length && !has_thrown()) return buffer_finish(&text);
    buffer_discard(&text);
    return NULL;
}

// NULL if there is none.
static String *read_name(const char **cursor, const char *end, Format format) {
    const char *start = *cursor + (format == FORMAT_BINARY);
    const char *stop =
        format == FORMAT_BINARY ? start + (**cursor & LONGEST_BINARY_NAME) : memchr(start, '|', (size_t)(end - start));
    if (!stop || stop > end) return NULL;
    *cursor = stop + (format == FORMAT_BARS);
    return string_between(start, stop);
}

// A later value may make a reference of an earlier one, so none is taken until all are read.
static bool read_variables(const String *data, Format format) {
    Unserializer *unserializer = unserializer_begin();
    Array *roots = array_new_hashed(0);
    bool is_sound = true;
    for (const char *cursor = data->bytes; is_sound && cursor < string_end(data);) {
        String *name = read_name(&cursor, string_end(data), format);
        int64_t root = name ? unserializer_read_root(unserializer, &cursor, string_end(data)) : -1;
        if ((is_sound = root >= 0)) array_set(roots, key_string(name), value_int(root));
        string_release(name);
    }
    ARRAY_FOR_EACH(entry, roots) {
        if (session_variables())
            array_set(array_separate(session_variables()), entry.key,
                      unserializer_root(unserializer, entry.value.integer));
    }
    array_release(roots);
    unserializer_end(unserializer);
    return is_sound;
}

static bool read_whole(const String *data) {
    Unserializer *unserializer = unserializer_begin();
    const char *cursor = data->bytes;
    Value whole;
    bool is_sound = unserializer_read(unserializer, &cursor, string_end(data), &whole);
    unserializer_end(unserializer);
    session_bind_variables(whole.tag == TAG_NULL ? value_array(array_new(0)) : whole);
    return is_sound || !data->length;
}

bool session_decode_variables(const String *data) {
    if (chosen_format() == FORMAT_WHOLE ? read_whole(data) : read_variables(data, chosen_format())) return true;
    session_remove();
    session_bind_variables(value_array(array_new(0)));
    builtin_warning("Failed to decode session object. Session has been destroyed");
    return false;
}
