// rt/core/ops/quick.h: the commonest case of each of the commonest operations.
//
// Each function does the whole operation, or returns false having done nothing that shows. None warns, throws or frees.
// An operation's function starts with its quick case, and the interpreter has them inline.
#pragma once

#include "rt/core/ops/operations.h"

INLINE bool is_plain(const Value *value) { return TYPE_MIXED >> value->tag & 1; }

// The source may be NULL.
INLINE bool quick_copy(Value *result, const Value *source) {
    if (UNLIKELY(!source || !is_plain(source))) return false;
    Value value = {.bits = source->bits, .tag = source->tag};
    value_move(result, &value);
    value_retain(value);
    return true;
}

INLINE bool quick_to_text(Value *result, const Value *source) {
    return (source->tag == TAG_STRING || source->tag == TAG_INT) && quick_copy(result, source);
}

INLINE bool quick_assign(Value *place, OWNED const Value *value) {
    if (UNLIKELY(!value->tag)) return false;
    if (place->tag >= TAG_INDIRECT) {
        if (UNLIKELY(!is_plain(place) || !counted_has_spare(place->counted))) return false;
        place->counted->refs--;
    }
    value_move(place, value);
    return true;
}

// Arithmetic.

INLINE bool quick_on_ints(Value *result, int64_t left, int64_t right, size_t operation) {
    int64_t value = 0;
    bool has_failed = false;
    switch (operation) {
    case ARITHMETIC_ADD: has_failed = __builtin_add_overflow(left, right, &value); break;
    case ARITHMETIC_SUBTRACT: has_failed = __builtin_sub_overflow(left, right, &value); break;
    case ARITHMETIC_MULTIPLY: has_failed = __builtin_mul_overflow(left, right, &value); break;
    case ARITHMETIC_MODULO: value = (has_failed = right <= 0) ? 0 : left % right; break;
    case ARITHMETIC_BIT_AND: value = left & right; break;
    case ARITHMETIC_BIT_OR: value = left | right; break;
    case ARITHMETIC_BIT_XOR: value = left ^ right; break;
    case ARITHMETIC_SHIFT_RIGHT: value = (has_failed = (uint64_t)right > 63) ? 0 : left >> right; break;
    default: return false;
    }
    if (!has_failed) value_move(result, &(Value){.integer = value, .tag = TAG_INT});
    return !has_failed;
}

// The result may be the left operand, and the right one is NULL for ++ and --.
INLINE bool quick_arithmetic(Value *result, const Value *left, const Value *right, size_t operation) {
    if (!right)
        return left->tag == TAG_INT && (operation == ARITHMETIC_INCREMENT || operation == ARITHMETIC_DECREMENT) &&
               quick_on_ints(result, left->integer, operation == ARITHMETIC_INCREMENT ? 1 : -1, ARITHMETIC_ADD);
    if (left->tag != right->tag) return false;
    if (left->tag == TAG_INT) return quick_on_ints(result, left->integer, right->integer, operation);
    if (left->tag != TAG_FLOAT || operation > ARITHMETIC_MULTIPLY) return false;
    result->real = operation == ARITHMETIC_ADD        ? left->real + right->real
                   : operation == ARITHMETIC_SUBTRACT ? left->real - right->real
                                                      : left->real * right->real;
    result->tag = TAG_FLOAT;
    return true;
}

INLINE bool quick_append_text(Value *place, const Value *suffix) {
    if (place->tag != TAG_STRING || suffix->tag != TAG_STRING || !place->string->length) return false;
    place->string = string_append(place->string, suffix->string->bytes, suffix->string->length);
    return true;
}

// Tests.

INLINE bool are_ints(const Value *left, const Value *right) { return left->tag == TAG_INT && right->tag == TAG_INT; }

INLINE bool quick_is_truthy(const Value *value, bool *truth) {
    if (LIKELY(value->tag >= TAG_NULL && value->tag <= TAG_TRUE))
        *truth = value->tag == TAG_TRUE;
    else if (value->tag == TAG_INT)
        *truth = value->integer != 0;
    else if (value->tag == TAG_ARRAY)
        *truth = array_count(value->array) != 0;
    else
        return false;
    return true;
}

// Most strings of one length that differ do so at once.
INLINE bool quick_strings_equal(const String *left, const String *right) {
    return left->bytes[0] == right->bytes[0] && string_equals(left, right);
}

INLINE bool quick_identical(const Value *left, const Value *right, bool *truth) {
    if (!is_plain(left) || !is_plain(right)) return false;
    if (left->tag != right->tag || left->tag <= TAG_TRUE)
        *truth = left->tag == right->tag;
    else if (left->tag == TAG_STRING)
        *truth = quick_strings_equal(left->string, right->string);
    else if (left->tag == TAG_FLOAT || left->tag == TAG_ARRAY)
        return false;
    else
        *truth = left->bits == right->bits;
    return true;
}

// Elements.

INLINE bool is_plain_key(const Value *operand, Key *key) {
    if (operand->tag == TAG_INT)
        *key = key_int(operand->integer);
    else if (operand->tag == TAG_STRING)
        *key = key_string(operand->string);
    else
        return false;
    return true;
}

// As a global variable has.
INLINE const Value *past_reference(const Value *value) {
    return UNLIKELY(value->tag == TAG_REFERENCE) ? &value->reference->value : value;
}

INLINE bool quick_read_element(Value *result, const Value *container, const Value *operand, size_t fetch) {
    Key key;
    container = past_reference(container);
    if (container->tag != TAG_ARRAY || !is_plain_key(operand, &key)) return false;
    // A hole is not plain, so a list's element needs only the one test of its tag.
    if (!key.string && (uint64_t)key.index < container->array->packed_used)
        return quick_copy(result, &container->array->values[key.index]);
    const Value *element = array_find(container->array, key);
    if (element || fetch != FETCH_QUIET) return quick_copy(result, element);
    result->tag = TAG_NULL;
    return true;
}

INLINE bool quick_has_element(const Value *container, const Value *operand, size_t presence, bool *truth) {
    Key key;
    container = past_reference(container);
    if (container->tag != TAG_ARRAY || !is_plain_key(operand, &key)) return false;
    const Value *element = array_find(container->array, key);
    *truth = element && past_reference(element)->tag > TAG_NULL;
    return presence == PRESENCE_NOT_NULL || !element;
}

// The key is NULL for `$a[] = $value`.
INLINE bool quick_assign_element(Value *container, const Value *operand, OWNED const Value *value) {
    Key key;
    container = slot_deref(operand_place(container));
    if (container->tag != TAG_ARRAY || container->counted->refs != 1 || !value->tag) return false;
    Array *array = container->array;
    if (operand) return is_plain_key(operand, &key) && quick_assign(array_place(array, key), value);
    return !array_is_hashed(array) && array->next_index <= array->used &&
           array_append(array, (Value){.bits = value->bits, .tag = value->tag});
}

INLINE bool quick_iterate_next(Value *loop, bool *truth) {
    if (loop->tag != TAG_ARRAY) return false;
    uint32_t position = (uint32_t)loop[1].integer;
    *truth = position < array_end(loop->array);
    if (*truth && UNLIKELY(!array_slot_at(loop->array, position)->tag)) return false;
    loop[1].integer++;
    return true;
}

// NULL unless the Iterator has told where its value and key are.
INLINE const Value *shown_by_iterator(const Value *loop) {
    return loop[1].integer > LOOP_HAS_STEPPED ? (const Value *)loop[1].integer : NULL;
}

INLINE bool quick_iterate_value(Value *result, const Value *loop) {
    return quick_copy(result, loop->tag == TAG_ARRAY ? array_slot_at(loop->array, (uint32_t)loop[1].integer - 1)
                                                     : shown_by_iterator(loop));
}

INLINE bool quick_iterate_key(Value *result, const Value *loop) {
    if (loop->tag != TAG_ARRAY) return shown_by_iterator(loop) && quick_copy(result, shown_by_iterator(loop) + 1);
    Value key = key_to_value(array_key_at(loop->array, (uint32_t)loop[1].integer - 1));
    value_move(result, &key);
    return true;
}

// Objects.

INLINE Object *operand_object(const Frame *frame, const Value *operand) {
    return !operand                                     ? receiver_object(frame->receiver)
           : past_reference(operand)->tag == TAG_OBJECT ? past_reference(operand)->object
                                                        : NULL;
}

// NULL unless the operand is an object of the class that the site remembers.
INLINE Object *object_known_to(const Site *site, const Frame *frame, const Value *operand) {
    Object *object = operand_object(frame, operand);
    return object && site && site->key == object->class ? object : NULL;
}

// Whether what the running code finds in a class is the same in every request.
INLINE bool members_last(const Class *class) { return class_lasts(class) && class_lasts(frame_scope()); }

// The same for a class that an operand names, which it would not be under an alias.
INLINE bool name_lasts(const Class *class, const Value *operand) {
    return undo_is_kept && members_last(class) &&
           (operand->tag != TAG_STRING || string_equals(class->name, operand->string));
}

// The class that the operand means, from the site if that has it and it has these flags. NULL after throwing.
INLINE Class *class_by_site(const Site *site, const Value *operand, uint32_t flags) {
    Class *class = site && operand->tag == TAG_STRING ? (Class *)site->key : NULL;
    return LIKELY(class && (class->flags & flags)) ? class : operand_class(operand);
}

INLINE bool quick_read_property(const Frame *frame, Value *result, const Value *operand, const Site *site) {
    const Object *object = object_known_to(site, frame, operand);
    return object && quick_copy(result, &object->slots[site->detail]);
}

INLINE bool quick_has_property(const Frame *frame, const Value *operand, size_t presence, const Site *site,
                               bool *truth) {
    const Object *object = presence == PRESENCE_NOT_NULL ? object_known_to(site, frame, operand) : NULL;
    if (!object || !is_plain(&object->slots[site->detail])) return false;
    *truth = object->slots[site->detail].tag != TAG_NULL;
    return true;
}

// The site holds the last class that was tested as `key`, the wanted one as `target` and the answer as `detail`.
INLINE bool quick_instanceof(const Value *value, const Site *site, bool *truth) {
    if (value->tag != TAG_OBJECT) return *truth = false, is_plain(value);
    if (!site || site->key != value->object->class) return false;
    *truth = site->detail;
    return ((const Class *)site->target)->flags & CLASS_LINKED;
}

INLINE bool is_directly_writable(const Value *slot, const Property *property) {
    if (!slot->tag) return slot->bits == SLOT_NEVER_SET;
    return slot->tag != TAG_REFERENCE && !(property->modifiers & MODIFIER_READONLY);
}

INLINE bool quick_assign_property(const Frame *frame, const Value *operand, OWNED const Value *value,
                                  const Site *site) {
    Object *object = object_known_to(site, frame, operand);
    const Property *property = object ? site->target : NULL;
    return object && type_plainly_accepts(&property->type, value) &&
           is_directly_writable(&object->slots[site->detail], property) &&
           quick_assign(&object->slots[site->detail], value);
}

// Calls.

INLINE void set_callee(Value *callee, Function *function, OWNED Value holder) {
    value_move(&callee[0], &(Value){.pointer = function, .tag = TAG_POINTER});
    value_move(&callee[1], &holder);
}

INLINE bool quick_begin_function(Value *callee, const Site *site) {
    Function *function = site->target;
    // The detail has those of the two flags that matter.
    if (UNLIKELY(!function || ((function->flags ^ FUNCTION_IS_DECLARED) & site->detail))) return false;
    set_callee(callee, function, value_pointer(NULL));
    return true;
}

INLINE bool quick_begin_method(const Frame *frame, Value *callee, const Value *operand, const Site *site) {
    Object *object = object_known_to(site, frame, operand);
    if (object) set_callee(callee, site->target, value_object(object_retain(object)));
    return object != NULL;
}

INLINE bool takes_only_values(const Value *callee) {
    return !(((const Function *)callee->pointer)->code->flags & CODE_HAS_REFERENCE_PARAMETER);
}

// `which` is a position or a name.
INLINE bool quick_send_variable(Value *result, const Value *callee, const Value *variable, const Value *which) {
    const Code *code = ((const Function *)callee->pointer)->code;
    if (LIKELY(takes_only_values(callee))) return quick_copy(result, past_reference(variable));
    if (which->tag != TAG_INT) return false;
    if (!code_wants_reference(code, (size_t)which->integer)) return quick_copy(result, past_reference(variable));
    if (variable->tag != TAG_REFERENCE) return false;
    *result = value_retain(value_reference(variable->reference));
    return true;
}

INLINE bool quick_send_result(Value *result, const Value *callee, OWNED const Value *value) {
    if (!takes_only_values(callee) || !is_plain(value)) return false;
    value_move(result, value);
    return true;
}
