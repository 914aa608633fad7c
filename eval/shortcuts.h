// eval/shortcuts.h: the commonest cases of the commonest operations, which the interpreter does without a call.
//
// Each does just what the operation's function would, or returns false having done nothing. None can throw.
#pragma once

#include "eval/instruction.h"
#include "rt/core/array.h"

INLINE bool is_plain(const Value *value) { return TYPE_MIXED >> value->tag & 1; }

INLINE bool copy_if_plain(Value *result, const Value *source) {
    if (UNLIKELY(!source || !is_plain(source))) return false;
    value_move(result, source);
    if (source->tag >= TAG_STRING) source->counted->refs++;
    return true;
}

// Overwrites a value whose release frees nothing.
INLINE bool replace_if_simple(Value *place, const Value *value) {
    if (place->tag >= TAG_INDIRECT) {
        if (UNLIKELY(!is_plain(place) || place->counted->refs == 1)) return false;
        place->counted->refs--;
    }
    value_move(place, value);
    return true;
}

INLINE bool compute_ints(Value *result, int64_t left, int64_t right, size_t operation) {
    int64_t value = 0;
    bool has_failed = false;
    switch (operation) {
    case ARITHMETIC_ADD: has_failed = __builtin_add_overflow(left, right, &value); break;
    case ARITHMETIC_SUBTRACT: has_failed = __builtin_sub_overflow(left, right, &value); break;
    case ARITHMETIC_MULTIPLY: has_failed = __builtin_mul_overflow(left, right, &value); break;
    case ARITHMETIC_MODULO: value = (has_failed = right <= 0) ? 0 : left % right; break;
    case ARITHMETIC_BIT_AND: value = left & right; break;
    case ARITHMETIC_BIT_XOR: value = left ^ right; break;
    case ARITHMETIC_SHIFT_RIGHT: value = (has_failed = (uint64_t)right > 63) ? 0 : left >> right; break;
    default: return false;
    }
    if (!has_failed) value_move(result, &(Value){.integer = value, .tag = TAG_INT});
    return !has_failed;
}

INLINE bool compute(Value *result, const Value *left, const Value *right, size_t operation) {
    if (!right)
        return operation == ARITHMETIC_INCREMENT && left->tag == TAG_INT &&
               compute_ints(result, left->integer, 1, ARITHMETIC_ADD);
    if (left->tag != right->tag) return false;
    if (left->tag == TAG_INT) return compute_ints(result, left->integer, right->integer, operation);
    if (left->tag != TAG_FLOAT || operation > ARITHMETIC_MULTIPLY) return false;
    result->real = operation == ARITHMETIC_ADD        ? left->real + right->real
                   : operation == ARITHMETIC_SUBTRACT ? left->real - right->real
                                                      : left->real * right->real;
    result->tag = TAG_FLOAT;
    return true;
}

INLINE Object *object_in(const Frame *frame, const Value *operand) {
    return !operand ? receiver_object(frame->receiver) : operand->tag == TAG_OBJECT ? operand->object : NULL;
}

INLINE Value *property_by_site(const Frame *frame, const Value *operand, const Site *site) {
    Object *object = object_in(frame, operand);
    return object && site && site->key == object->class ? &object->slots[site->detail] : NULL;
}

INLINE bool assign_property(Value *slot, const Value *value, const Property *property) {
    if (!slot || !(type_has_tag(&property->type, value->tag) || !type_is_declared(&property->type))) return false;
    bool is_writable = slot->tag ? !(property->modifiers & MODIFIER_READONLY) : slot->bits == SLOT_NEVER_SET;
    return is_writable && replace_if_simple(slot, value);
}

INLINE bool is_element_found(const Value *container, const Value *key, const Value **element) {
    if (container->tag != TAG_ARRAY || (key->tag != TAG_INT && key->tag != TAG_STRING)) return false;
    *element = array_find(container->array, key->tag == TAG_INT ? key_int(key->integer) : key_string(key->string));
    return true;
}

INLINE bool takes_only_values(const Value *callee) {
    return !(((const Function *)callee->pointer)->code->flags & CODE_HAS_REFERENCE_PARAMETER);
}

INLINE bool begin_method(Value *callee, Object *object, const Site *site) {
    if (!object || !site || site->key != object->class) return false;
    value_move(&callee[0], &(Value){.pointer = site->target, .tag = TAG_POINTER});
    value_move(&callee[1], &(Value){.object = object_retain(object), .tag = TAG_OBJECT});
    return true;
}

INLINE bool shortcut(OpCode code, Frame *frame, const Instruction *instruction) {
    Value *first = locate(frame, instruction, 0), *second = locate(frame, instruction, 1);
    Value *slot = locate_slot(frame, instruction, 0), *result = locate_slot(frame, instruction, RESULT_LOCATION);
    bool has_result = instruction->masks[RESULT_LOCATION];
    const Site *site = site_of(frame, instruction);
    const Value *element;
    switch (code) {
    case OP_COPY:
    case OP_COPY_QUIETLY: return copy_if_plain(result, first);
    case OP_TO_TEXT: return (first->tag == TAG_STRING || first->tag == TAG_INT) && copy_if_plain(result, first);
    case OP_ARITHMETIC: return compute(result, first, second, instruction->detail);
    case OP_ASSIGN: return !has_result && replace_if_simple(slot, second);
    case OP_UPDATE: return !has_result && compute(slot, slot, second, instruction->detail);
    case OP_READ_ELEMENT: return is_element_found(first, second, &element) && copy_if_plain(result, element);
    case OP_READ_PROPERTY: return copy_if_plain(result, property_by_site(frame, first, site));
    case OP_ASSIGN_PROPERTY:
        return !has_result && site &&
               assign_property(property_by_site(frame, first, site), locate(frame, instruction, 2), site->target);
    case OP_BEGIN_METHOD: return begin_method(result, object_in(frame, first), site);
    case OP_SEND_VARIABLE: return takes_only_values(slot) && copy_if_plain(result, second);
    case OP_SEND_RESULT: return takes_only_values(slot) && is_plain(second) && (value_move(result, second), true);
    case OP_CHECK_RETURN: return type_has_tag(&frame_code(frame)->return_type, slot->tag);
    case OP_CONSTANT: return copy_if_plain(result, site->target);
    default: return false;
    }
}

INLINE bool are_identical(const Value *left, const Value *right, bool *truth) {
    if (!is_plain(left) || !is_plain(right)) return false;
    if (left->tag != right->tag || left->tag <= TAG_TRUE)
        *truth = left->tag == right->tag;
    else if (left->tag == TAG_STRING)
        *truth = string_equals(left->string, right->string);
    else
        *truth = left->bits == right->bits;
    return left->tag != TAG_FLOAT && left->tag != TAG_ARRAY;
}

INLINE bool test_shortcut(OpCode code, Frame *frame, const Instruction *instruction, bool *truth) {
    const Value *first = locate(frame, instruction, 0), *second = locate(frame, instruction, 1), *element;
    switch (code) {
    case OP_IS_TRUTHY: return *truth = first->tag == TAG_TRUE, first->tag >= TAG_NULL && first->tag <= TAG_TRUE;
    case OP_IS_SET: return *truth = first->tag > TAG_NULL, first->tag != TAG_REFERENCE;
    case OP_IDENTICAL: return are_identical(first, second, truth);
    case OP_EQUAL:
        return first->tag == TAG_INT && second->tag == TAG_INT && (*truth = first->integer == second->integer, true);
    case OP_LESS:
        return first->tag == TAG_INT && second->tag == TAG_INT && (*truth = first->integer < second->integer, true);
    case OP_LESS_OR_EQUAL:
        return first->tag == TAG_INT && second->tag == TAG_INT && (*truth = first->integer <= second->integer, true);
    case OP_HAS_ELEMENT:
        return instruction->detail == PRESENCE_NOT_NULL && is_element_found(first, second, &element) &&
               (*truth = element && value_deref(*element).tag > TAG_NULL, true);
    case OP_WANTS_REFERENCE: return *truth = false, takes_only_values(first);
    default: return false;
    }
}
