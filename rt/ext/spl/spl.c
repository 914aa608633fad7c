#include "rt/ext/spl/spl.h"

#include <inttypes.h>

bool spl_overrides_iteration(const Object *object) {
    return OVERRIDE_OF(object, "rewind") || OVERRIDE_OF(object, "valid") || OVERRIDE_OF(object, "current") ||
           OVERRIDE_OF(object, "key") || OVERRIDE_OF(object, "next");
}

bool spl_require_iteration_by_value(bool by_reference) {
    if (by_reference) throw_error(CLASS(Error), "An iterator cannot be used with foreach by reference");
    return !by_reference;
}

bool spl_coerce_first_argument(uint32_t mask, const char *type_name, Value *value) {
    Value *argument = request.frame->arguments;
    const Frame *caller = request.frame->caller;
    bool is_strict = caller && frame_code(caller)->flags & CODE_STRICT_TYPES;
    if (argument->tag == TAG_NULL && !(mask & TYPE_NULL) && (mask & TYPE_SCALAR) && !is_strict) {
        builtin_deprecated("Passing null to parameter #1 ($%s) of type %s is deprecated",
                           frame_code(request.frame)->parameters->name->bytes, type_name);
        *argument = mask & TYPE_STRING ? value_string(string_empty()) : value_int(0);
    }
    if (!(mask & 1U << argument->tag) && !coerce_scalar(mask, argument, is_strict) && !has_thrown())
        throw_argument_error(CLASS(TypeError), 1, "must be of type %s, %s given", type_name, value_name(*argument));
    *value = *argument;
    return !has_thrown();
}

bool store_under(Array *array, Value key, Value value) {
    Key converted;
    if (!value_to_key(key, &converted, KEY_FOR_ACCESS)) return false;
    array_set(array, converted, value_retain(value));
    return true;
}

void spl_warn_undefined_key(Key key) {
    if (key.string)
        raise_warning("Undefined array key \"%s\"", key.string->bytes);
    else
        raise_warning("Undefined array key %" PRId64, key.index);
}

Array *spl_list_taking(size_t count, const Value *values) {
    Array *list = array_new(count);
    for (size_t i = 0; i < count; i++) array_append(list, values[i]);
    return list;
}

Array *spl_members_of(Object *object) {
    Array *table = ordinary_properties(object, PURPOSE_SERIALIZE), *members = property_table_to_array(table);
    array_release(table);
    return array_separate(&members);
}

static const Property *declared_member(const Class *class, const String *key) {
    UnmangledName parts = property_name_unmangle(key);
    for (uint32_t slot = 0; slot < class->slot_count; slot++)
        if (string_equals(class->slot_properties[slot]->mangled_name, key)) return class->slot_properties[slot];
    const Value *found = class->properties ? array_find_bytes(class->properties, parts.name, parts.length) : NULL;
    return found && ((Property *)found->pointer)->slot != NO_SLOT ? found->pointer : NULL;
}

static void load_member(Object *object, String *key, Value value) {
    const Property *property = declared_member(object->class, key);
    if (property) {
        property_write_raw(object, property, value_copy(value));
        return;
    }
    if (!(object->class->flags & CLASS_ALLOWS_DYNAMIC_PROPERTIES))
        raise_deprecated("Creation of dynamic property %s::$%s is deprecated", object->class->name->bytes,
                         property_name_unmangle(key).name);
    array_set(object_dynamic_properties(object), key_name(key), value_copy_element(value));
}

void spl_load_members(Object *object, const Array *members) {
    ARRAY_FOR_EACH(entry, members) {
        String *key = entry.key.string ? string_retain(entry.key.string) : string_from_int(entry.key.index);
        load_member(object, key, *entry.slot);
        string_release(key);
        if (has_thrown()) return;
    }
}

void spl_add_private_member(Array *members, const Class *owner, const char *name, Value value) {
    Buffer buffer = {0};
    buffer_add_byte(&buffer, '\0');
    buffer_add(&buffer, owner->name->bytes, owner->name->length + 1);
    buffer_add_c(&buffer, name);
    String *key = buffer_finish(&buffer);
    array_set(members, key_name(key), value);
    string_release(key);
}

bool spl_read_fields(const Array *data, size_t count, const Tag *tags, Value *fields) {
    for (size_t i = 0; i < count; i++) {
        const Value *field = array_find_int(data, (int64_t)i);
        if (!field || (tags[i] && field->tag != tags[i])) return false;
        fields[i] = value_deref(*field);
    }
    return true;
}

void spl_throw_ill_typed_data(void) {
    throw_error(CLASS(UnexpectedValueException), "Incomplete or ill-typed serialization data");
}
