// rt/ext/standard/export.c: print_r() and var_export().
#include <math.h>

#include "rt/core/request/ini.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/walk.h"
#include "standard_stubs.h"

static void print(Buffer *text, Value value, size_t indent);

static void print_key(Buffer *text, Key key, bool is_property) {
    if (!key.string) {
        buffer_add_int(text, key.index);
    } else if (!is_property) {
        buffer_add_string(text, key.string);
    } else {
        UnmangledName name = property_name_unmangle(key.string);
        buffer_add(text, name.name, name.length);
        if (name.class_name && name.class_name[0] == '*')
            buffer_add_c(text, ":protected");
        else if (name.class_name)
            buffer_add_format(text, ":%s:private", name.class_name);
    }
}

static void print_entries(Buffer *text, const Array *entries, size_t indent, bool are_properties) {
    buffer_add_repeated(text, ' ', indent);
    buffer_add_c(text, "(\n");
    ARRAY_FOR_EACH(entry, entries) {
        buffer_add_repeated(text, ' ', indent + 4);
        buffer_add_byte(text, '[');
        print_key(text, entry.key, are_properties);
        buffer_add_c(text, "] => ");
        print(text, value_deref(*entry.slot), indent + 8);
        buffer_add_byte(text, '\n');
    }
    buffer_add_repeated(text, ' ', indent);
    buffer_add_c(text, ")\n");
}

static void print_heading(Buffer *text, Value value) {
    if (value.tag == TAG_ARRAY) {
        buffer_add_c(text, "Array\n");
        return;
    }
    const Class *class = value.object->class;
    Tag backing = class->declaration->backing_tag;
    buffer_add_c(text, class->name->bytes);
    buffer_add_c(text, class->kind != KIND_ENUM ? " Object\n"
                       : backing == TAG_INT     ? " Enum:int\n"
                       : backing == TAG_STRING  ? " Enum:string\n"
                                                : " Enum\n");
}

static void print(Buffer *text, Value value, size_t indent) {
    if (value.tag != TAG_ARRAY && value.tag != TAG_OBJECT) {
        String *string = value_to_string(value);
        buffer_add_string(text, string);
        string_release(string);
        return;
    }
    print_heading(text, value);
    bool is_object = value.tag == TAG_OBJECT;
    Walk walk = is_object ? WALK_DUMP : WALK_ARRAY;
    if (!walk_enter(value.counted, walk)) {
        buffer_add_c(text, " *RECURSION*");
        return;
    }
    Array *entries = is_object ? object_properties(value.object, PURPOSE_DEBUG) : array_retain(value.array);
    print_entries(text, entries ? entries : &empty_array, indent, is_object);
    array_release(entries);
    walk_leave(value.counted, walk);
}

// Returns the text, or prints it and returns NULL.
static String *deliver(Buffer *text, bool returns) {
    String *string = buffer_finish(text);
    if (returns) return string;
    output_string(string);
    string_release(string);
    return NULL;
}

Value php_print_r(Value value, bool returns) {
    Buffer text = {0};
    print(&text, value, 0);
    String *result = deliver(&text, returns);
    return result ? value_string(result) : VALUE_TRUE;
}

static void export(Buffer *text, Value value, size_t indent);

static void export_bytes(Buffer *text, const char *bytes, size_t length, bool spells_nul) {
    buffer_add_byte(text, '\'');
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\'' || bytes[i] == '\\') buffer_add_byte(text, '\\');
        if (bytes[i] == '\0' && spells_nul)
            buffer_add_c(text, "' . \"\\0\" . '");
        else
            buffer_add_byte(text, bytes[i]);
    }
    buffer_add_byte(text, '\'');
}

static void export_float(Buffer *text, double real) {
    size_t start = text->length;
    buffer_add_float(text, real, (int)ini_int(INI_SERIALIZE_PRECISION));
    if (isfinite(real) && !memchr(text->storage->bytes + start, '.', text->length - start)) buffer_add_c(text, ".0");
}

static void export_entries(Buffer *text, const Array *entries, size_t indent, bool are_properties) {
    ARRAY_FOR_EACH(entry, entries) {
        buffer_add_repeated(text, ' ', indent + 2 + are_properties);
        if (!entry.key.string) {
            buffer_add_int(text, entry.key.index);
        } else if (are_properties) {
            UnmangledName name = property_name_unmangle(entry.key.string);
            export_bytes(text, name.name, name.length, false);
        } else {
            export_bytes(text, entry.key.string->bytes, entry.key.string->length, true);
        }
        buffer_add_c(text, " => ");
        export(text, value_deref(*entry.slot), indent + 2);
        buffer_add_c(text, ",\n");
    }
    buffer_add_repeated(text, ' ', indent);
}

static void export_object(Buffer *text, Object *object, size_t indent) {
    bool is_plain = object->class == &class_stdClass;
    if (!is_plain) {
        buffer_add_byte(text, '\\');
        buffer_add_string(text, object->class->name);
        buffer_add_c(text, "::");
    }
    if (object->class->kind == KIND_ENUM) {
        buffer_add_string(text, object->slots[0].string);
        return;
    }
    Array *properties = object_properties(object, PURPOSE_EXPORT);
    buffer_add_c(text, is_plain ? "(object) array(\n" : "__set_state(array(\n");
    export_entries(text, properties ? properties : &empty_array, indent, true);
    buffer_add_c(text, is_plain ? ")" : "))");
    array_release(properties);
}

static void export_container(Buffer *text, Value value, size_t indent) {
    Walk walk = value.tag == TAG_ARRAY ? WALK_ARRAY : WALK_EXPORT;
    if (!walk_enter(value.counted, walk)) {
        buffer_add_c(text, "NULL");
        raise_warning("var_export does not handle circular references");
        return;
    }
    if (indent) buffer_add_byte(text, '\n');
    buffer_add_repeated(text, ' ', indent);
    if (value.tag == TAG_OBJECT) {
        export_object(text, value.object, indent);
    } else {
        buffer_add_c(text, "array (\n");
        export_entries(text, value.array, indent, false);
        buffer_add_byte(text, ')');
    }
    walk_leave(value.counted, walk);
}

static void export(Buffer *text, Value value, size_t indent) {
    switch (value.tag) {
    case TAG_FALSE: buffer_add_c(text, "false"); break;
    case TAG_TRUE: buffer_add_c(text, "true"); break;
    case TAG_INT:
        // The literal for the least integer would be read as a float.
        buffer_add_int(text, value.integer + (value.integer == INT64_MIN));
        if (value.integer == INT64_MIN) buffer_add_c(text, "-1");
        break;
    case TAG_FLOAT: export_float(text, value.real); break;
    case TAG_STRING: export_bytes(text, value.string->bytes, value.string->length, true); break;
    case TAG_ARRAY:
    case TAG_OBJECT: export_container(text, value, indent); break;
    default: buffer_add_c(text, "NULL");
    }
}

String *php_var_export(Value value, bool returns) {
    Buffer text = {0};
    export(&text, value, 0);
    return deliver(&text, returns);
}
