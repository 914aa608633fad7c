#include "rt/ext/date/objects.h"

void date_throw_unconstructed(const Class *class) {
    static const char *const problem =
        "has not been correctly initialized by calling parent::__construct() in its constructor";
    const Class *base = class;
    while (!(base->flags & CLASS_BUILTIN)) base = base->parent;
    if (base == class)
        throw_error(CLASS(DateObjectError), "Object of type %s %s", class->name->bytes, problem);
    else
        throw_error(CLASS(DateObjectError), "Object of type %s (inheriting %s) %s", class->name->bytes,
                    base->name->bytes, problem);
}

static COLD void throw_invalid_data(const char *class_name) {
    if (!has_thrown()) throw_error(CLASS(Error), "Invalid serialization data for %s object", class_name);
}

void date_refuse(Class *exception, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    String *message = string_format_list(format, arguments);
    va_end(arguments);
    const Function *running = request.frame->function;
    if (running->scope)
        throw_error(exception, "%s::%s(): %s", running->scope->name->bytes, running->name->bytes, message->bytes);
    else
        builtin_warning("%s", message->bytes);
    string_release(message);
}

void date_add_zone_fields(Array *fields, const Zone *zone) {
    Buffer name = {0};
    buffer_add_zone_name(&name, zone);
    array_set_c(fields, "timezone_type", value_int(zone->kind));
    array_set_c(fields, "timezone", value_string(buffer_finish(&name)));
}

const Value *date_field_with_tag(const Array *fields, const char *name, Tag tag) {
    Value *field = array_find_c(fields, name);
    return field && slot_deref(field)->tag == tag ? slot_deref(field) : NULL;
}

Array *fields_list(const Fields *fields, Object *object, Purpose purpose) {
    Array *properties = ordinary_properties(object, purpose);
    fields->add(object, array_separate(&properties));
    return properties;
}

Array *fields_serialize(const Fields *fields, Object *object) {
    Array *data = array_new_hashed(0), *properties = ordinary_properties(object, PURPOSE_SERIALIZE);
    fields->add(object, data);
    ARRAY_FOR_EACH(entry, properties) {
        if (!array_find(data, entry.key)) array_set(data, entry.key, value_retain(*entry.slot));
    }
    array_release(properties);
    return data;
}

static bool is_field(const Fields *fields, const String *name) {
    for (const char *const *field = fields->names; *field; field++)
        if (string_is(name, *field)) return true;
    return false;
}

static void restore_property(Object *object, const String *key, Value value) {
    UnmangledName parts = property_name_unmangle(key);
    Class *scope = object->class;
    if (parts.class_name && *parts.class_name != '*')
        while (scope && strcasecmp(scope->name->bytes, parts.class_name)) scope = scope->parent;
    String *name = string_new(parts.name, parts.length);
    if (scope) object_write(object, name, scope, value_retain(value));
    string_release(name);
}

void fields_unserialize(const Fields *fields, Object *object, Array *data) {
    if (!fields->restore(object, data)) throw_invalid_data(fields->class_name);
    ARRAY_FOR_EACH(entry, data) {
        if (has_thrown()) return;
        if (entry.key.string && entry.slot->tag != TAG_REFERENCE && !is_field(fields, entry.key.string))
            restore_property(object, entry.key.string, entry.value);
    }
}

void fields_wake_up(const Fields *fields, Object *object) {
    Array *properties = object_properties(object, PURPOSE_VARIABLES);
    if (!fields->restore(object, properties)) throw_invalid_data(fields->class_name);
    array_release(properties);
}

Object *fields_set_state(const Fields *fields, Class *class, Array *data) {
    Object *object = object_new(class);
    if (fields->restore(object, data)) return object;
    object_release(object);
    throw_invalid_data(fields->class_name);
    return NULL;
}
