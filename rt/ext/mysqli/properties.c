// rt/ext/mysqli/properties.c: the handlers for the properties of all of mysqli's classes.
#include "rt/ext/mysqli/mysqli.h"

static const MysqliProperties *properties_of(const Object *object) {
    const ObjectHandlers *handlers = object->class->handlers;
    if (handlers == &handlers_mysqli) return &mysqli_link_properties;
    if (handlers == &handlers_mysqli_result) return &mysqli_result_properties;
    if (handlers == &handlers_mysqli_stmt) return &mysqli_statement_properties;
    return handlers == &handlers_mysqli_warning ? &mysqli_warning_properties : &mysqli_driver_properties;
}

static Property *find(const Object *object, String *name) {
    return class_find_property(properties_of(object)->class, name);
}

// Undefined if the object is not at a stage that has it.
static Value read_if_possible(Object *object, uint32_t slot) {
    const MysqliProperties *properties = properties_of(object);
    MysqliStage needed = properties->needed ? properties->needed(slot) : STAGE_USABLE;
    return properties->stage(object) >= needed ? properties->read(object, slot) : VALUE_UNDEFINED;
}

static bool is_of_driver(const Object *object, uint32_t slot, uint32_t driver_slot) {
    return object->class == &class_mysqli_driver && slot == driver_slot;
}

// Whether PHP's error for it is the same on a closed object as on one that is not ready.
static bool ignores_closing(const Property *property) {
    return string_is(property->name, "lengths") || string_is(property->name, "type") ||
           string_is(property->name, "affected_rows") || string_is(property->name, "id") ||
           string_is(property->name, "error_list");
}

Value mysqli_read_property(Object *object, String *name, Class *scope, Fetch fetch) {
    const Property *property = find(object, name);
    if (!property) return ordinary_read_property(object, name, scope, fetch);
    Value value = read_if_possible(object, property->slot);
    if (value.tag != TAG_UNDEFINED) return value;
    if (fetch == FETCH_QUIET) return VALUE_NULL;
    if (ignores_closing(property) || mysqli_has_reached(object, properties_of(object)->stage(object), STAGE_CREATED))
        throw_error(CLASS(Error), "Property access is not allowed yet");
    return VALUE_NULL;
}

void mysqli_write_property(Object *object, String *name, Class *scope, Value value) {
    const Property *property = find(object, name);
    if (!property) {
        ordinary_write_property(object, name, scope, value);
    } else if (is_of_driver(object, property->slot, SLOT_mysqli_driver__report_mode)) {
        Value mode = value_retain(value);
        if (property_admit(property, &mode, current_is_strict())) php_mysqli_report(mode.integer);
        value_release(mode);
    } else {
        throw_error(CLASS(Error), "Cannot write read-only property %s::$%s", object->class->name->bytes, name->bytes);
    }
}

Value *mysqli_property_place(Object *object, String *name, Class *scope, Fetch fetch) {
    return find(object, name) ? NULL : ordinary_property_place(object, name, scope, fetch);
}

bool mysqli_has_property(Object *object, String *name, Class *scope, Presence presence) {
    if (!find(object, name)) return ordinary_has_property(object, name, scope, presence);
    if (presence == PRESENCE_EXISTS) return true;
    Value value = mysqli_read_property(object, name, scope, FETCH_QUIET);
    bool is_present = value_has_presence(value, presence);
    value_release(value);
    return is_present;
}

Array *mysqli_list_properties(Object *object, Purpose purpose) {
    if (purpose != PURPOSE_DEBUG) return ordinary_properties(object, purpose);
    Array *table = array_new_hashed(0);
    ARRAY_FOR_EACH(entry, properties_of(object)->class->properties) {
        const Property *property = entry.value.pointer;
        if (is_of_driver(object, property->slot, SLOT_mysqli_driver__driver_version)) continue;
        Value value = read_if_possible(object, property->slot);
        if (value.tag != TAG_UNDEFINED) array_add_name(table, property->name, value);
    }
    return table;
}
