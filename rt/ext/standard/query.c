// rt/ext/standard/query.c: building query strings.
#include "rt/core/request/ini.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/walk.h"
#include "standard_stubs.h"

typedef struct QueryBuilder {
    Buffer text, name;
    const String *numeric_prefix, *separator;
    String *(*encode)(String *string);
} QueryBuilder;

static void add_container(QueryBuilder *builder, Value container, bool is_nested);

static void add_encoded(const QueryBuilder *builder, Buffer *text, OWNED String *string) {
    String *encoded = builder->encode(string);
    buffer_add_string(text, encoded);
    string_release(encoded);
    string_release(string);
}

static bool is_enum(Value value) { return value.tag == TAG_OBJECT && value.object->class->kind == KIND_ENUM; }

static void add_field(QueryBuilder *builder, Value value) {
    if (value.tag == TAG_NULL || value.tag == TAG_RESOURCE) return;
    if (is_enum(value)) {
        if (value.object->class->declaration->backing_tag)
            add_field(builder, value.object->slots[1]);
        else
            throw_error(CLASS(ValueError), "Unbacked enum %s cannot be converted to a string",
                        value.object->class->name->bytes);
    } else if (value.tag == TAG_ARRAY || value.tag == TAG_OBJECT) {
        add_container(builder, value, true);
    } else {
        if (builder->text.length) buffer_add_string(&builder->text, builder->separator);
        buffer_add(&builder->text, buffer_bytes(&builder->name), builder->name.length);
        buffer_add_byte(&builder->text, '=');
        add_encoded(builder, &builder->text, value.tag == TAG_FALSE ? string_of_byte('0') : value_to_string(value));
    }
}

static void add_container(QueryBuilder *builder, Value container, bool is_nested) {
    if (!walk_enter(container.counted, WALK_ARRAY)) return;
    Array *entries = container.tag == TAG_ARRAY ? array_retain(container.array)
                                                : object_visible_properties(container.object, current_scope());
    size_t prefix_length = builder->name.length;
    ARRAY_FOR_EACH(entry, entries) {
        builder->name.length = prefix_length;
        if (is_nested) buffer_add_c(&builder->name, "%5B");
        if (!is_nested && !entry.key.string && container.tag == TAG_ARRAY)
            buffer_add_string(&builder->name, builder->numeric_prefix);
        add_encoded(builder, &builder->name,
                    entry.key.string ? string_retain(entry.key.string) : string_from_int(entry.key.index));
        if (is_nested) buffer_add_c(&builder->name, "%5D");
        add_field(builder, entry.value);
        if (has_thrown()) break;
    }
    array_release(entries);
    walk_leave(container.counted, WALK_ARRAY);
}

String *php_http_build_query(Value data, String *numeric_prefix, String *separator, int64_t encoding_type) {
    if (is_enum(data)) {
        throw_argument_error(CLASS(TypeError), 1, "must not be an enum, %s given", value_name(data));
        return NULL;
    }
    if (!separator)
        separator = *ini_text(INI_ARG_SEPARATOR_OUTPUT) ? ini_string(INI_ARG_SEPARATOR_OUTPUT) : LITERAL("&");
    QueryBuilder builder = {.numeric_prefix = numeric_prefix,
                            .separator = string_retain(separator),
                            .encode = encoding_type == CONSTANT_PHP_QUERY_RFC3986 ? php_rawurlencode : php_urlencode};
    add_container(&builder, data, false);
    string_release(separator);
    buffer_discard(&builder.name);
    return buffer_finish(&builder.text);
}
