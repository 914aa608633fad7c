// rt/core/classes/property_table.c: an object's properties as a whole.
#include "rt/core/classes/lazy.h"
#include "rt/core/classes/property.h"
#include "rt/core/request/output.h"
#include "rt/core/values/array_bulk.h"

static void add_in_order(Array **ordered, const Class *class, const Class *ancestor) {
    if (ancestor->parent) add_in_order(ordered, class, ancestor->parent);
    ARRAY_FOR_EACH(entry, ancestor->properties) {
        Property *property = entry.value.pointer;
        if (property->owner != ancestor || property->static_value) continue;
        if (!(property->modifiers & MODIFIER_PRIVATE)) property = class_find_property(class, property->name);
        table_set(ordered, property->mangled_name, property);
    }
}

Array *class_properties_in_order(const Class *class) {
    Array *ordered = array_new_hashed(class->slot_count);
    add_in_order(&ordered, class, class);
    return ordered;
}

bool property_is_listed(const Object *object, const Property *property, const Class *scope) {
    return property_look_up(object->class, property->name, scope, true).property == property;
}

// Undefined if it has no value.
static Value listed_value(Object *object, const Property *property, bool calls_hooks) {
    if (calls_hooks && property->hooks[HOOK_GET]) return function_call(property->hooks[HOOK_GET], object, NO_ARGUMENTS);
    return property->slot == NO_SLOT ? VALUE_UNDEFINED : value_copy_element(object->slots[property->slot]);
}

static void add_property(Array *table, Object *object, const Property *property, bool calls_hooks) {
    Value value = listed_value(object, property, calls_hooks);
    if (value.tag) array_add_name(table, property->mangled_name, value);
}

enum { FEW_SLOTS = 32 };

static Array *table_of_few_slots(const Object *object) {
    const Class *class = object->class;
    String *names[FEW_SLOTS];
    Value values[FEW_SLOTS];
    size_t count = 0;
    for (uint32_t slot = 0, end = class->slot_count; slot < end; slot++) {
        if (!object->slots[slot].tag) continue;
        names[count] = class->slot_properties[slot]->mangled_name;
        values[count++] = value_copy_element(object->slots[slot]);
    }
    return array_of_names(names, values, count);
}

Array *ordinary_properties(Object *object, Purpose purpose) {
    const Class *class = object->class;
    if (!class->slot_count && !(class->flags & CLASS_HAS_HOOKS))
        return object->dynamic ? array_retain(object->dynamic) : array_empty();
    if (class->slot_count <= FEW_SLOTS && !object->dynamic && !(class->flags & CLASS_HAS_HOOKS))
        return table_of_few_slots(object);
    Array *table = array_new_hashed(class->slot_count + (object->dynamic ? array_count(object->dynamic) : 0));
    if ((class->flags & CLASS_HAS_HOOKS) && (purpose == PURPOSE_EXPORT || purpose == PURPOSE_JSON)) {
        Array *ordered = class_properties_in_order(class);
        ARRAY_FOR_EACH(entry, ordered) {
            const Property *property = entry.value.pointer;
            if (purpose == PURPOSE_EXPORT || (property->modifiers & MODIFIER_PUBLIC))
                add_property(table, object, property, true);
        }
        array_release(ordered);
    } else {
        for (uint32_t slot = 0; slot < class->slot_count; slot++)
            add_property(table, object, class->slot_properties[slot], false);
    }
    if (!object->dynamic) return table;
    ARRAY_FOR_EACH(entry, object->dynamic) array_set(table, entry.key, value_copy_element(*entry.slot));
    return table;
}

static Array *call_debug_info(Object *object) {
    Value info = function_call(object->class->magic.debug_info, object, NO_ARGUMENTS);
    if (info.tag == TAG_ARRAY) return info.array;
    if (info.tag != TAG_NULL || has_thrown()) fatal_error("__debuginfo() must return an array");
    raise_deprecated("Returning null from %s::__debugInfo() is deprecated, return an empty array instead",
                     object->class->name->bytes);
    return array_empty();
}

static Array *lazy_properties(Object *object, Purpose purpose) {
    if (purpose == PURPOSE_DEBUG && lazy_instance(object)) {
        Array *table = array_new_hashed(1);
        array_set_c(table, "instance", value_object(object_retain(lazy_instance(object))));
        return table;
    }
    bool initializes = purpose == PURPOSE_SERIALIZE ? lazy_initializes_on_serialize(object)
                                                    : purpose != PURPOSE_DEBUG && purpose != PURPOSE_CAST;
    object = initializes ? lazy_resolve(object) : lazy_follow(object);
    return object ? ordinary_properties(object, purpose) : array_empty();
}

Array *object_properties(Object *object, Purpose purpose) {
    const Class *class = object->class;
    if (purpose == PURPOSE_DEBUG && class->magic.debug_info) return call_debug_info(object);
    if (object_is_lazy(object)) return lazy_properties(object, purpose);
    return class->handlers->properties ? class->handlers->properties(object, purpose)
                                       : ordinary_properties(object, purpose);
}

// A builtin's virtual property has no slot and no hook, so only its class's table can show it.
static bool is_listed_apart(const Object *object, String *name, const Class *scope) {
    const Property *property = property_look_up(object->class, name, scope, true).property;
    return property && (property->slot != NO_SLOT || !(property->owner->flags & CLASS_BUILTIN));
}

static void add_visible(Array *visible, Array *table, const Object *object, const Class *scope) {
    ARRAY_FOR_EACH(entry, table) {
        Key key = entry.key.string ? key_string(entry.key.string) : entry.key;
        bool is_declared = key.string && (key.string->bytes[0] == '\0' ? table != object->dynamic && key.string->length
                                                                       : is_listed_apart(object, key.string, scope));
        if (!is_declared) array_set(visible, key, value_copy_element(*entry.slot));
    }
}

Array *object_visible_properties(Object *object, Class *scope) {
    if (!(object = lazy_resolve(object))) return array_empty();
    Array *visible = array_new(0), *ordered = class_properties_in_order(object->class);
    ARRAY_FOR_EACH(entry, ordered) {
        const Property *property = entry.value.pointer;
        Value value =
            property_is_listed(object, property, scope) ? listed_value(object, property, true) : VALUE_UNDEFINED;
        if (value.tag) array_set(visible, key_string(property->name), value);
    }
    array_release(ordered);
    const ObjectHandlers *handlers = object->class->handlers;
    Array *others = handlers->properties ? handlers->properties(object, PURPOSE_VARIABLES)
                    : object->dynamic    ? array_retain(object->dynamic)
                                         : NULL;
    if (others) add_visible(visible, others, object, scope);
    array_release(others);
    return visible;
}

UnmangledName property_name_unmangle(const String *mangled) {
    const char *separator = mangled->length > 2 && mangled->bytes[0] == '\0'
                                ? memrchr(mangled->bytes + 1, '\0', mangled->length - 1)
                                : NULL;
    if (!separator) return (UnmangledName){NULL, mangled->bytes, mangled->length};
    return (UnmangledName){mangled->bytes + 1, separator + 1,
                           mangled->length - (size_t)(separator + 1 - mangled->bytes)};
}
