// rt/ext/standard/dump.c: var_dump() and debug_zval_dump().
#include <inttypes.h>

#include "rt/core/request/ini.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/walk.h"
#include "standard_stubs.h"

typedef struct Dumper {
    Buffer text;
    bool shows_counts;
} Dumper;

static void dump(Dumper *dumper, Value value, size_t indent, uint32_t own_counts);

static void flush(Dumper *dumper) {
    String *text = buffer_finish(&dumper->text);
    output_string(text);
    string_release(text);
}

static void add_line(Dumper *dumper, size_t indent, const char *line) {
    buffer_add_repeated(&dumper->text, ' ', indent);
    buffer_add_c(&dumper->text, line);
}

// `own_counts` are those that the dump itself holds.
static void add_count(Dumper *dumper, const Counted *counted, uint32_t own_counts) {
    if (!dumper->shows_counts) return;
    if (counted->flags & COUNTED_STATIC)
        buffer_add_c(&dumper->text, " interned");
    else
        buffer_add_format(&dumper->text, " refcount(%" PRIu32 ")", counted_holders(counted) - own_counts);
}

static void open_brace(Dumper *dumper, const Counted *counted, uint32_t own_counts) {
    add_count(dumper, counted, own_counts);
    buffer_add_c(&dumper->text, dumper->shows_counts && !(counted->flags & COUNTED_STATIC) ? "{\n" : " {\n");
}

static void add_key(Dumper *dumper, Key key, size_t indent, bool is_property) {
    Buffer *text = &dumper->text;
    add_line(dumper, indent, key.string ? "[\"" : "[");
    UnmangledName name = key.string && is_property ? property_name_unmangle(key.string) : (UnmangledName){0};
    if (!key.string) {
        buffer_add_int(text, key.index);
    } else if (!name.class_name) {
        buffer_add_string(text, key.string);
        buffer_add_byte(text, '"');
    } else if (name.class_name[0] == '*') {
        buffer_add_format(text, "%s\":protected", name.name);
    } else {
        buffer_add_format(text, "%s\":\"%s\":private", name.name, name.class_name);
    }
    buffer_add_c(text, "]=>\n");
}

static void dump_array(Dumper *dumper, Array *array, size_t indent, uint32_t own_counts) {
    buffer_add_format(&dumper->text, "array(%" PRIu32 ")", array_count(array));
    if (dumper->shows_counts && array_count(array) && !array_is_hashed(array)) buffer_add_c(&dumper->text, " packed");
    open_brace(dumper, &array->header, own_counts + 1);
    ARRAY_FOR_EACH(entry, array) {
        add_key(dumper, entry.key, indent + 2, false);
        dump(dumper, *entry.slot, indent + 2, 0);
    }
}

// Lists the typed properties without a value among the slots from *slot on, up to the one that is named `key`.
static void dump_uninitialized(Dumper *dumper, const Object *object, uint32_t *slot, const String *key, size_t indent) {
    while (*slot < object->class->slot_count) {
        const Property *property = object->class->slot_properties[*slot];
        bool is_set = object->slots[(*slot)++].tag != TAG_UNDEFINED;
        if (!property) continue;
        if (key && string_equals(key, property->mangled_name)) return;
        bool is_computed = object->class->handlers->read_property && (property->owner->flags & CLASS_BUILTIN);
        if (is_set || is_computed || !type_is_declared(&property->type)) continue;
        String *type = type_to_string(&property->type, NULL);
        add_key(dumper, key_name(property->mangled_name), indent, true);
        buffer_add_repeated(&dumper->text, ' ', indent);
        buffer_add_format(&dumper->text, "uninitialized(%s)\n", type->bytes);
        string_release(type);
    }
}

static void dump_object(Dumper *dumper, Object *object, const Array *properties, size_t indent, uint32_t own_counts) {
    bool is_proxy = object->header.flags & OBJECT_PROXY;
    if (object->header.flags & OBJECT_LAZY) buffer_add_c(&dumper->text, is_proxy ? "lazy proxy " : "lazy ghost ");
    buffer_add_format(&dumper->text, "object(%s)#%" PRIu32 " (%" PRIu32 ")", object->class->name->bytes, object->id,
                      array_count(properties));
    open_brace(dumper, &object->header, own_counts + 1);
    bool shows_slots = !object->class->magic.debug_info && !object->class->handlers->properties &&
                       !(is_proxy && array_find_c(properties, "instance"));
    uint32_t slot = shows_slots ? 0 : object->class->slot_count;
    ARRAY_FOR_EACH(entry, properties) {
        dump_uninitialized(dumper, object, &slot, entry.key.string, indent + 2);
        add_key(dumper, entry.key, indent + 2, true);
        dump(dumper, *entry.slot, indent + 2, !object->class->magic.debug_info && properties != object->dynamic);
    }
    dump_uninitialized(dumper, object, &slot, NULL, indent + 2);
}

static void dump_container(Dumper *dumper, Value value, const char *mark, size_t indent, uint32_t own_counts) {
    Walk walk = value.tag == TAG_ARRAY ? WALK_ARRAY : WALK_DUMP;
    if (!walk_enter(value.counted, walk)) {
        buffer_add_c(&dumper->text, "*RECURSION*\n");
        return;
    }
    if (value.tag == TAG_ARRAY) {
        buffer_add_c(&dumper->text, mark);
        dump_array(dumper, value.array, indent, own_counts);
    } else {
        flush(dumper);  // __debugInfo may print
        Array *properties = object_properties(value.object, PURPOSE_DEBUG);
        buffer_add_c(&dumper->text, mark);
        dump_object(dumper, value.object, properties ? properties : &empty_array, indent, own_counts);
        array_release(properties);
    }
    add_line(dumper, indent, "}\n");
    walk_leave(value.counted, walk);
}

static void dump_leaf(Dumper *dumper, Value value, uint32_t own_counts) {
    Buffer *text = &dumper->text;
    switch (value.tag) {
    case TAG_FALSE: buffer_add_c(text, "bool(false)"); break;
    case TAG_TRUE: buffer_add_c(text, "bool(true)"); break;
    case TAG_INT: buffer_add_format(text, "int(%" PRId64 ")", value.integer); break;
    case TAG_FLOAT:
        buffer_add_c(text, "float(");
        buffer_add_float(text, value.real, (int)ini_int(INI_SERIALIZE_PRECISION));
        buffer_add_byte(text, ')');
        break;
    case TAG_STRING:
        buffer_add_format(text, "string(%zu) \"", value.string->length);
        buffer_add_string(text, value.string);
        buffer_add_byte(text, '"');
        add_count(dumper, value.counted, own_counts);
        break;
    case TAG_OBJECT:
        buffer_add_format(text, "enum(%s::%s)", value.object->class->name->bytes, value.object->slots[0].string->bytes);
        break;
    case TAG_RESOURCE:
        buffer_add_format(text, "resource(%" PRId64 ") of type (%s)", value.resource->id,
                          resource_type_name(value.resource));
        add_count(dumper, value.counted, own_counts);
        break;
    default: buffer_add_c(text, "NULL");
    }
    buffer_add_byte(text, '\n');
}

static void dump(Dumper *dumper, Value value, size_t indent, uint32_t own_counts) {
    buffer_add_repeated(&dumper->text, ' ', indent);
    if (value.tag == TAG_REFERENCE && dumper->shows_counts) {
        buffer_add_format(&dumper->text, "reference refcount(%" PRIu32 ") {\n",
                          counted_holders(value.counted) - own_counts);
        dump(dumper, value.reference->value, indent + 2, 0);
        add_line(dumper, indent, "}\n");
        return;
    }
    const char *mark = value.tag == TAG_REFERENCE && counted_holders(value.counted) > 1 ? "&" : "";
    value = value_deref(value);
    if (value.tag == TAG_ARRAY ||
        (value.tag == TAG_OBJECT && (value.object->class->kind != KIND_ENUM || dumper->shows_counts))) {
        dump_container(dumper, value, mark, indent, own_counts);
    } else {
        buffer_add_c(&dumper->text, mark);
        dump_leaf(dumper, value, own_counts);
    }
}

static void dump_all(Value first, Variadic rest, bool shows_counts) {
    Dumper dumper = {.shows_counts = shows_counts};
    dump(&dumper, first, 0, 0);
    for (size_t i = 0; i < rest.count; i++) dump(&dumper, rest.values[i], 0, 0);
    flush(&dumper);
}

void php_var_dump(Value value, Variadic values) { dump_all(value, values, false); }
void php_debug_zval_dump(Value value, Variadic values) { dump_all(value, values, true); }
