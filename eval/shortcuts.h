// eval/shortcuts.h: which of the runtime's quick cases the interpreter tries, in place of a call, for each operation.
#pragma once

#include "eval/instruction.h"
#include "rt/core/ops/quick.h"

INLINE bool shortcut(OpCode code, Frame *frame, const Instruction *instruction) {
    Value *first = locate(frame, instruction, 0), *second = locate(frame, instruction, 1);
    Value *slot = locate_slot(frame, instruction, 0), *result = locate_slot(frame, instruction, RESULT_LOCATION);
    bool has_result = instruction->masks[RESULT_LOCATION];
    const Site *site = site_of(frame, instruction);
    switch (code) {
    case OP_COPY:
    case OP_COPY_QUIETLY: return quick_copy(result, first);
    case OP_TO_TEXT: return quick_to_text(result, first);
    case OP_ARITHMETIC: return quick_arithmetic(result, first, second, instruction->detail);
    case OP_ASSIGN: return !has_result && quick_assign(slot, second);
    case OP_UPDATE: return !has_result && quick_arithmetic(slot, slot, second, instruction->detail & DETAIL_KIND);
    case OP_READ_ELEMENT: return quick_read_element(result, first, second);
    case OP_ITERATE_VALUE: return quick_iterate_value(result, slot);
    case OP_READ_PROPERTY: return quick_read_property(frame, result, first, site);
    case OP_ASSIGN_PROPERTY:
        return !has_result && quick_assign_property(frame, first, locate(frame, instruction, 2), site);
    case OP_BEGIN_FUNCTION: return quick_begin_function(result, site);
    case OP_BEGIN_METHOD: return quick_begin_method(frame, result, first, site);
    case OP_SEND_VARIABLE: return quick_send_variable(result, slot, second);
    case OP_SEND_RESULT: return quick_send_result(result, slot, second);
    case OP_CHECK_RETURN: return type_has_tag(&frame_code(frame)->return_type, slot->tag);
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
