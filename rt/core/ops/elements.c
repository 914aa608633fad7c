// rt/core/ops/elements.c: operations on the elements of arrays, strings and ArrayAccess objects.
//
// A diagnostic may run an error handler that changes or frees the container. So the container is pinned around it, and
// a write is abandoned if the handler let go of the array or shared it.
#include <inttypes.h>

#include "core_stubs.h"
#include "rt/core/classes/iterator.h"
#include "rt/core/classes/property.h"
#include "rt/core/library/callback.h"
#include "rt/core/ops/operations.h"
#include "rt/core/ops/quick.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/number.h"
#include "rt/core/values/reference.h"

// Objects.

static Function *array_access(const Object *object, Function *method) {
    if (!method) throw_error(CLASS(Error), "Cannot use object of type %s as array", object->class->name->bytes);
    return method;
}

INLINE Value call_array_access(Object *object, Function *method, size_t count, Value key, Value value) {
    if (!array_access(object, method)) return VALUE_NULL;
    return function_call_inline(method, object, count, (Value[]){key.tag ? key : VALUE_NULL, value});
}

static bool call_for_truth(Object *object, Function *method, Value key) {
    Value answer = call_array_access(object, method, 1, key, VALUE_NULL);
    bool truth = value_to_bool(answer);
    value_release(answer);
    return truth;
}

Value ordinary_read_element(Object *object, Value key, Fetch fetch) {
    if (fetch == FETCH_QUIET && !call_for_truth(object, object->class->magic.offset_exists, key)) return VALUE_NULL;
    return call_array_access(object, object->class->magic.offset_get, 1, key, VALUE_NULL);
}

void ordinary_write_element(Object *object, Value key, Value value) {
    value_release(call_array_access(object, object->class->magic.offset_set, 2, key, value));
}

bool ordinary_has_element(Object *object, Value key, Presence presence) {
    const MagicMethods *magic = &object->class->magic;
    return call_for_truth(object, magic->offset_exists, key) &&
           (presence != PRESENCE_TRUTHY || call_for_truth(object, magic->offset_get, key));
}

void ordinary_unset_element(Object *object, Value key) {
    value_release(call_array_access(object, object->class->magic.offset_unset, 1, key, VALUE_NULL));
}

#define HANDLER(object, name) ((object)->class->handlers->name ? (object)->class->handlers->name : ordinary_##name)

// An owned object and key, for a handler that may run PHP code.
typedef struct Pinned {
    Object *object;
    Value key;
} Pinned;

static Pinned pin(Object *object, const Value *key) {
    object_retain(object);
    return (Pinned){object, key ? value_retain(operand_read(key)) : VALUE_UNDEFINED};
}

static void unpin(Pinned pinned) {
    value_release(pinned.key);
    object_release(pinned.object);
}

static Value place_in_object(Object *object, const Value *key, Fetch fetch) {
    Pinned pinned = pin(object, key);
    Value place = HANDLER(object, read_element)(object, pinned.key, fetch);
    if (place.tag != TAG_REFERENCE && place.tag != TAG_INDIRECT && place.tag != TAG_OBJECT && !has_thrown())
        raise_notice("Indirect modification of overloaded element of %s has no effect", object->class->name->bytes);
    unpin(pinned);
    return place;
}

static Value read_from_object(Pinned pinned, Fetch fetch) {
    Value value = HANDLER(pinned.object, read_element)(pinned.object, pinned.key, fetch);
    return value.tag == TAG_INDIRECT ? value_copy(*value.indirect) : value_unwrap(value);
}

// Strings.

static bool string_offset(const Value *key, Fetch fetch, int64_t *offset) {
    Value value = operand_read(key);
    if (value.tag == TAG_STRING) {
        NumericPrefix parsed = parse_numeric_prefix(value.string->bytes, value.string->length);
        if (parsed.number.tag == TAG_INT && !parsed.is_whole && fetch != FETCH_UNSET)
            raise_warning("Illegal string offset \"%s\"", value.string->bytes);
        else if (parsed.number.tag != TAG_INT && fetch == FETCH_QUIET)
            return false;
        if (parsed.number.tag == TAG_INT) value = parsed.number;
    }
    if (value.tag > TAG_FLOAT) {
        throw_error(CLASS(TypeError), "Cannot access offset of type %s on string", value_type_name(value));
        return false;
    }
    if (value.tag != TAG_INT && fetch != FETCH_QUIET) raise_warning("String offset cast occurred");
    *offset = value.tag == TAG_FLOAT ? float_to_int(value.real) : value_to_int(value);
    return !has_thrown();
}

static bool is_within(const String *string, int64_t offset) {
    return offset < (int64_t)string->length && offset >= -(int64_t)string->length;
}
static char byte_at(const String *string, int64_t offset) {
    return string->bytes[offset < 0 ? offset + (int64_t)string->length : offset];
}

static Value read_from_string(String *string, const Value *key, Fetch fetch) {
    int64_t offset;
    if (!string_offset(key, fetch, &offset)) return VALUE_NULL;
    if (is_within(string, offset)) return value_string(string_of_byte((unsigned char)byte_at(string, offset)));
    if (fetch == FETCH_QUIET) return VALUE_NULL;
    raise_warning("Uninitialized string offset %" PRId64, offset);
    return value_string(string_empty());
}

static bool byte_to_store(Value *value, char *byte) {
    if (!value->tag) read_assigned(value);
    const Object *earlier = request.exception;
    String *text = value_to_string(*value);
    size_t length = text->length;
    *byte = text->bytes[0];
    string_release(text);
    if (length == 0 && request.exception == earlier)
        throw_error(CLASS(Error), "Cannot assign an empty string to a string offset");
    else if (length > 1 && !has_thrown())
        raise_warning("Only the first byte will be assigned to the string offset");
    return !has_thrown();
}

static Value assign_to_string(Value *place, const Value *key, Value *value) {
    // Unshared, its count tells whether a handler has let go of it, and so perhaps freed the place.
    if (place->counted->refs > 1) place->string = string_resize(place->string, place->string->length);
    String *string = string_retain(place->string);
    int64_t offset = 0, length = (int64_t)string->length;
    char byte = 0;
    bool is_valid = string_offset(key, FETCH_WRITE, &offset);
    if (is_valid && offset < -length) raise_warning("Illegal string offset %" PRId64, offset);
    is_valid = is_valid && offset >= -length && byte_to_store(value, &byte) && string->header.refs > 1 &&
               place->tag == TAG_STRING && place->string == string;
    string_release(string);
    if (!is_valid) return VALUE_NULL;
    if (offset < 0) offset += length;
    place->string = string = string_resize(string, (size_t)(offset < length ? length : offset + 1));
    if (offset > length) memset(string->bytes + length, ' ', (size_t)(offset - length));
    string->bytes[offset] = byte;
    return value_string(string_of_byte((unsigned char)byte));
}

static void refuse_string_place(const Value *key, size_t detail, const char *otherwise) {
    int64_t offset;
    const char *message = !key                           ? "[] operator not supported for strings"
                          : detail & PLACE_FOR_ELEMENT   ? "Cannot use string offset as an array"
                          : detail & PLACE_FOR_PROPERTY  ? "Cannot use string offset as an object"
                          : detail & PLACE_FOR_INCREMENT ? "Cannot increment/decrement string offsets"
                                                         : otherwise;
    if (!key || string_offset(key, (detail & DETAIL_KIND) == FETCH_UNSET ? FETCH_UNSET : FETCH_WRITE, &offset))
        throw_error(CLASS(Error), "%s", message);
}

// Arrays.

static COLD void warn_undefined_key(Key key) {
    if (key.string)
        raise_warning("Undefined array key \"%s\"", key.string->bytes);
    else
        raise_warning("Undefined array key %" PRId64, key.index);
}

static COLD void throw_no_next_index(void) {
    throw_error(CLASS(Error), "Cannot add element to the array as the next element is already occupied");
}

static bool unpin_for_writing(Array *array) {
    bool is_still_ours = counted_holders(&array->header) == 2;
    array_release(array);
    return is_still_ours && !has_thrown();
}

static bool key_for_writing(Array *array, const Value *operand, Key *key, KeyUse use) {
    if (LIKELY(is_plain_key(operand, key))) return true;
    array_retain(array);
    value_to_key(operand_read(operand), key, use);
    return unpin_for_writing(array);
}

static COLD Value *add_after_warning(Array *array, Key key) {
    Value held = key_to_value(key);
    array_retain(array);
    warn_undefined_key(key);
    Value *place = unpin_for_writing(array) ? array_place(array, key) : NULL;
    value_release(held);
    return place;
}

// NULL if there is none, or the write is abandoned.
INLINE Value *place_in_array(Array *array, const Value *operand, Fetch fetch) {
    Key key;
    if (!operand) {
        Value *place = array_place_next(array);
        if (!place) throw_no_next_index();
        return place;
    }
    if (!key_for_writing(array, operand, &key, KEY_FOR_ACCESS)) return NULL;
    if (fetch == FETCH_WRITE) return array_place(array, key);
    Value *place = array_find(array, key);
    return place || fetch == FETCH_UNSET ? place : add_after_warning(array, key);
}

static bool reference_allows_array(const Reference *reference) {
    for (uint32_t i = 0; reference->sources && i < reference->sources->count; i++) {
        const Property *property = reference->sources->properties[i];
        if (property->type.mask & TYPE_ARRAY) continue;
        String *type = type_to_string(&property->type, NULL);
        throw_error(CLASS(TypeError),
                    "Cannot auto-initialize an array inside a reference held by property %s::$%s of type %s",
                    property->owner->name->bytes, property->name->bytes, type->bytes);
        string_release(type);
        return false;
    }
    return true;
}

// Makes an array of a place that holds none, if PHP does. On the way to a place, it overlooks a false in a reference.
static Array *conjure_array(Value *place, Fetch fetch, bool is_for_place) {
    if (!place->tag && fetch != FETCH_WRITE) read_undefined(place);
    Value *target = slot_deref(place);
    if (target->tag > TAG_FALSE) {
        throw_error(CLASS(Error), fetch == FETCH_UNSET ? "Cannot unset offset in a non-array variable"
                                                       : "Cannot use a scalar value as an array");
        return NULL;
    }
    if (fetch != FETCH_UNSET && place->tag == TAG_REFERENCE && !reference_allows_array(place->reference)) return NULL;
    bool was_false = (is_for_place ? place : target)->tag == TAG_FALSE;
    Array *array = fetch == FETCH_UNSET ? NULL : array_new(0);
    if (array) *target = value_array(array_retain(array));
    if (was_false) raise_deprecated("Automatic conversion of false to array is deprecated");
    return array && unpin_for_writing(array) ? array : NULL;
}

INLINE Array *array_for_writing(Value *container, Fetch fetch, bool is_for_place) {
    Value *target = slot_deref(container);
    return LIKELY(target->tag == TAG_ARRAY) ? array_separate(&target->array)
                                            : conjure_array(container, fetch, is_for_place);
}

// The operations.

static Value read_slowly(Value container, const Value *operand, size_t detail) {
    Fetch fetch = detail & DETAIL_KIND;
    Key key;
    if (container.tag == TAG_ARRAY) {
        if (!value_to_key(operand_read(operand), &key, KEY_FOR_ACCESS)) return VALUE_NULL;
        const Value *found = array_find(container.array, key);
        if (!found && fetch == FETCH_READ) warn_undefined_key(key);
        return found ? value_copy(*found) : VALUE_NULL;
    }
    if (container.tag == TAG_OBJECT) {
        Pinned pinned = pin(container.object, operand);
        Value value = read_from_object(pinned, fetch);
        unpin(pinned);
        return value;
    }
    if (container.tag == TAG_STRING && !(detail & FETCH_FOR_LIST))
        return read_from_string(container.string, operand, fetch);
    operand_read(operand);
    if (!(detail & FETCH_FOR_LIST) && fetch == FETCH_READ)
        raise_warning("Trying to access array offset on %s", value_name(container));
    else if (fetch == FETCH_READ && container.tag != TAG_NULL)
        raise_warning("Cannot use %s as array", value_type_name(container));
    return VALUE_NULL;
}

static APART void read_element_slowly(Value *result, const Value *container, const Value *operand, size_t detail) {
    Value pinned = value_retain(detail == FETCH_QUIET && !container->tag ? VALUE_NULL : operand_read(container));
    *result = read_slowly(pinned, operand, detail);
    value_release(pinned);
}

void op_read_element(Value *result, const Value *container, const Value *operand, size_t detail) {
    if (!quick_read_element(result, container, operand, detail))
        read_element_slowly(result, container, operand, detail);
}

static bool string_has_element(const String *string, Value key, Presence presence) {
    if (key.tag == TAG_STRING) {
        NumericPrefix parsed = parse_numeric_prefix(key.string->bytes, key.string->length);
        if (parsed.number.tag != TAG_INT || !parsed.is_whole) return false;
    } else if (key.tag > TAG_FLOAT) {
        return false;
    }
    int64_t offset = value_to_int(key);
    // Unlike an array's key, a float that is out of range gets this as well as the cast's warning.
    if (key.tag == TAG_FLOAT && (double)offset != key.real) deprecate_lost_precision(key.real);
    return is_within(string, offset) && (presence != PRESENCE_TRUTHY || byte_at(string, offset) != '0');
}

static APART bool has_element_slowly(const Value *container, const Value *operand, size_t presence) {
    Value subject = value_copy(*container), index = value_retain(operand_read(operand));
    bool is_present = false;
    Key key;
    if (subject.tag == TAG_ARRAY && (is_plain_key(&index, &key) || value_to_key(index, &key, KEY_FOR_ISSET))) {
        const Value *found = array_find(subject.array, key);
        is_present = found && value_has_presence(*found, (Presence)presence);
    } else if (subject.tag == TAG_OBJECT) {
        is_present = HANDLER(subject.object, has_element)(subject.object, index, (Presence)presence);
    } else if (subject.tag == TAG_STRING) {
        is_present = string_has_element(subject.string, index, (Presence)presence);
    }
    value_release(index);
    value_release(subject);
    return is_present;
}

bool op_has_element(const Value *container, const Value *operand, size_t presence) {
    bool truth;
    return quick_has_element(container, operand, presence, &truth) ? truth
                                                                   : has_element_slowly(container, operand, presence);
}

void op_place_element(Value *result, Value *container, const Value *key, size_t detail) {
    Fetch fetch = detail & DETAIL_KIND;
    container = operand_place(container);
    Value subject = value_deref(*container);
    *result = VALUE_NULL;
    if (subject.tag == TAG_OBJECT) {
        *result = place_in_object(subject.object, key, fetch);
    } else if (subject.tag == TAG_STRING) {
        refuse_string_place(key, detail, "Cannot create references to/from string offsets");
    } else {
        Array *array = array_for_writing(container, fetch, true);
        Value *place = array ? place_in_array(array, key, fetch) : NULL;
        if (place) *result = value_indirect(place);
    }
}

static APART void assign_element_slowly(Value *result, Value *container, const Value *key, Value *value) {
    container = operand_place(container);
    Value *target = slot_deref(container), stored = VALUE_NULL;
    if (target->tag == TAG_OBJECT) {
        Pinned pinned = pin(target->object, key);
        if (!value->tag) read_assigned(value);
        HANDLER(pinned.object, write_element)(pinned.object, pinned.key, *value);
        stored = value_retain(*value);
        unpin(pinned);
    } else if (target->tag == TAG_STRING) {
        if (key)
            stored = assign_to_string(target, key, value);
        else
            refuse_string_place(key, 0, "");
    } else {
        Array *array = array_for_writing(container, FETCH_WRITE, false);
        Value *place = array ? place_in_array(array, key, FETCH_WRITE) : NULL;
        if (LIKELY(place)) {
            op_assign(result, value->tag ? place : &(Value){.indirect = place, .tag = TAG_INDIRECT}, value);
            return;
        }
    }
    if (result)
        *result = stored;
    else
        value_release(stored);
    value_release(*value);
}

void op_assign_element(Value *result, Value *container, const Value *key, Value *value) {
    if (result || !quick_assign_element(container, key, value)) assign_element_slowly(result, container, key, value);
}

static void update_in_object(Value *result, Object *object, const Value *key, const Value *right, size_t detail) {
    Pinned pinned = pin(object, key);
    Value operand = value_retain(operand_read(right));
    bool reads = !has_thrown();
    Value value = reads ? read_from_object(pinned, FETCH_READ) : VALUE_NULL;
    // PHP takes a read that throws to mean that the object has no elements, and throws that on top.
    if (reads && has_thrown() && !object->class->handlers->read_element) array_access(object, NULL);
    if (!has_thrown()) update_place(result, &value, NULL, &operand, detail);
    if (!has_thrown()) HANDLER(object, write_element)(object, pinned.key, value);
    value_release(value);
    value_release(operand);
    unpin(pinned);
}

// Anything but arithmetic on numbers and joining strings may run PHP code, so the array is pinned for it.
static void update_in_array(Value *result, Array *array, Value *place, const Value *right, size_t detail) {
    array_retain(array);
    Value operand = right ? value_retain(operand_read(right)) : VALUE_NULL;
    update_place(result, place, NULL, right ? &operand : NULL, detail);
    value_release(operand);
    array_release(array);
}

void op_update_element(Value *result, Value *container, const Value *key, const Value *right, size_t detail) {
    container = operand_place(container);
    Value subject = value_deref(*container);
    if (result) *result = VALUE_NULL;
    if (subject.tag == TAG_OBJECT && right) {
        update_in_object(result, subject.object, key, right, detail);
    } else if (subject.tag == TAG_OBJECT) {
        Value place = place_in_object(subject.object, key, FETCH_UPDATE);
        if (!has_thrown()) update_place(result, operand_place(&place), NULL, NULL, detail);
        value_release(place);
    } else if (subject.tag == TAG_STRING) {
        refuse_string_place(key, right ? 0 : PLACE_FOR_INCREMENT, "Cannot use assign-op operators with string offsets");
    } else {
        Array *array = array_for_writing(container, FETCH_UPDATE, false);
        Value *place = array ? place_in_array(array, key, FETCH_UPDATE) : NULL;
        if (place && !result && quick_arithmetic(place, place, right, detail & DETAIL_KIND)) return;
        if (place)
            update_in_array(result, array, place, right, detail);
        else if (!right && !has_thrown())  // as in PHP, ++ and -- go on with a null that nothing holds
            update_place(result, &VALUE_NULL, NULL, NULL, detail);
    }
}

void op_unset_element(Value *container, const Value *operand) {
    container = operand_place(container);
    Value subject = value_deref(*container);
    Key key;
    if (subject.tag == TAG_OBJECT) {
        Pinned pinned = pin(subject.object, operand);
        HANDLER(pinned.object, unset_element)(pinned.object, pinned.key);
        unpin(pinned);
    } else if (subject.tag == TAG_STRING) {
        operand_read(operand);
        throw_error(CLASS(Error), "Cannot unset string offsets");
    } else {
        Array *array = array_for_writing(container, FETCH_UNSET, false);
        if (!array)
            operand_read(operand);
        else if (key_for_writing(array, operand, &key, KEY_FOR_UNSET))
            array_remove(array, key);
    }
}

// Literals. A shape is an array that already has the keys, in order and without holes.

void op_array(Value *result, Value *values, size_t count, const Value *shape) {
    Array *array = shape ? array_of_shape(shape->array) : array_new(count);
    for (uint32_t i = 0; i < count; i++) {
        if (shape)
            value_move(array_slot_at(array, i), &values[i]);
        else
            array_append(array, (Value){.bits = values[i].bits, .tag = values[i].tag});
    }
    *result = value_array(array);
}

void op_array_add(Value *array, const Value *key, Value *value) {
    const Value empty_key = value_string((String *)&empty_string);
    if (key && !key->tag) {  // it gets the warning for an undefined variable, but not the one for null
        operand_read(key);
        key = &empty_key;
    }
    Value *place = place_in_array(array->array, key, FETCH_WRITE);
    if (place)
        value_replace(place, *value);
    else
        value_release(*value);
}

static bool add_spread(Value key, Value value, void *array) {
    if (key.tag != TAG_INT && key.tag != TAG_STRING)
        throw_error(CLASS(Error), "Keys must be of type int|string during array unpacking");
    else if (key.tag == TAG_STRING && key_string(key.string).string)
        array_set(array, key_name(key.string), value_retain(value));
    else if (!array_append(array, value_retain(value)))
        throw_no_next_index();
    return !has_thrown();
}

void op_array_spread(Value *array, const Value *source) {
    Value value = operand_read(source);
    if (value.tag == TAG_ARRAY) {
        if (!array_merge_in(array->array, value.array)) throw_no_next_index();
    } else if (value_is_instance(value, CLASS(Traversable))) {
        iterable_for_each(value, true, add_spread, array->array);
    } else {
        throw_error(value.tag == TAG_OBJECT ? CLASS(TypeError) : CLASS(Error),
                    "Only arrays and Traversables can be unpacked, %s given", value_name(value));
    }
}

// `f($a[])`, where f turns out to take its argument by value.
void op_read_appended(Value *result, UNUSED const Value *container) {
    *result = VALUE_NULL;
    throw_error(CLASS(Error), "Cannot use [] for reading");
}
