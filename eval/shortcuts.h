// eval/shortcuts.h: which of the runtime's quick cases the interpreter tries, in place of a call, for each operation.
#pragma once

#include "eval/instruction.h"
#include "rt/core/ops/quick.h"

INLINE bool shortcut(OpCode code, size_t detail, Frame *frame, const Instruction *instruction) {
    Value *first = locate(frame, instruction, 0), *second = locate(frame, instruction, 1);
    Value *slot = locate_slot(frame, instruction, 0), *result = locate_slot(frame, instruction, RESULT_LOCATION);
    bool has_result = instruction->masks[RESULT_LOCATION];
    const Site *site = site_of(frame, instruction);
    // Memory may run out in these, and the error has a line.
    if (code == OP_ASSIGN_ELEMENT || (code == OP_UPDATE && detail == ARITHMETIC_CONCAT))
        frame->point = instruction->point;
    switch (code) {
    case OP_COPY:
    case OP_COPY_QUIETLY: return quick_copy(result, first);
    case OP_TO_TEXT: return quick_to_text(result, first);
    case OP_ARITHMETIC: return quick_arithmetic(result, first, second, detail);
    case OP_ASSIGN: return !has_result && quick_assign(slot, second);
    case OP_UPDATE:
        if (detail == ARITHMETIC_CONCAT) return !has_result && quick_append_text(slot, second);
        return !has_result && quick_arithmetic(slot, slot, second, detail & DETAIL_KIND);
    case OP_READ_ELEMENT: return quick_read_element(result, first, second, detail);
    case OP_ASSIGN_ELEMENT: return !has_result && quick_assign_element(slot, second, locate(frame, instruction, 2));
    case OP_ITERATE_VALUE: return quick_iterate_value(result, slot);
    case OP_READ_PROPERTY: return quick_read_property(frame, result, first, site);
    case OP_ASSIGN_PROPERTY:
        return !has_result && quick_assign_property(frame, first, locate(frame, instruction, 2), site);
    case OP_BEGIN_FUNCTION: return quick_begin_function(result, site);
    case OP_BEGIN_METHOD: return quick_begin_method(frame, result, first, site);
    case OP_SEND_VARIABLE: return quick_send_variable(result, slot, second);
    case OP_SEND_RESULT: return quick_send_result(result, slot, second);
    case OP_CHECK_RETURN: return type_plainly_accepts(&frame_code(frame)->return_type, slot);
    case OP_CONSTANT: return quick_copy(result, site->target);
    default: return false;
    }
}

INLINE bool test_shortcut(OpCode code, Frame *frame, const Instruction *instruction, bool *truth) {
    Value *first = locate(frame, instruction, 0), *second = locate(frame, instruction, 1);
    switch (code) {
    case OP_IS_TRUTHY: return quick_is_truthy(first, truth);
    case OP_IS_SET: return *truth = first->tag > TAG_NULL, first->tag != TAG_REFERENCE;
    case OP_IDENTICAL: return quick_identical(first, second, truth);
    case OP_EQUAL: return are_ints(first, second) && (*truth = first->integer == second->integer, true);
    case OP_LESS: return are_ints(first, second) && (*truth = first->integer < second->integer, true);
    case OP_LESS_OR_EQUAL: return are_ints(first, second) && (*truth = first->integer <= second->integer, true);
    case OP_HAS_ELEMENT: return quick_has_element(first, second, instruction->detail, truth);
    case OP_ITERATE_NEXT: return quick_iterate_next(first, truth);
    case OP_WANTS_REFERENCE: return *truth = false, takes_only_values(first);
    default: return false;
    }
}

// Whether an operation that took its shortcut has read only values that are not counted.
INLINE bool shortcut_leaves_nothing(OpCode code, size_t detail) {
    return code == OP_ARITHMETIC || code == OP_EQUAL || code == OP_LESS || code == OP_LESS_OR_EQUAL ||
           (code == OP_UPDATE && detail != ARITHMETIC_CONCAT);
}

// The operators that are common enough to have handlers of their own.
#define SPECIALIZED_OPERATORS(X) \
    X(ARITHMETIC, ADD)           \
    X(ARITHMETIC, SUBTRACT)      \
    X(ARITHMETIC, MULTIPLY)      \
    X(UPDATE, ADD)               \
    X(UPDATE, CONCAT)            \
    X(UPDATE, INCREMENT)
