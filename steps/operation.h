// steps/operation.h: does one operation whose operands have been found. The steps and the interpreter are made of
// these.
//
// They are meant to be inlined with a constant `code`, which leaves only what that operation needs.
#pragma once

#include "rt/core/ops/quick.h"
#include "sema/ir/op_info.h"

typedef struct Located {
    Frame *frame;
    Value *result;  // meaningless without `has_result`
    bool has_result;
    Value *first, *second, *third;  // NULL if absent
    Value *slot;                    // the first again, for operations at which it is always a slot
    size_t count;                   // of a first operand that is a range
    size_t detail;
    Site *site;
} Located;

// perform_ID calls the runtime's function, and gives what that returns, if anything.

// Each column of the table adds its arguments, with a comma in front.
#define RESULT_ARGUMENT_NONE
#define RESULT_ARGUMENT_TRUTH
#define RESULT_ARGUMENT_CHOICE
#define RESULT_ARGUMENT_VALUE , at->result
#define RESULT_ARGUMENT_PAIR RESULT_ARGUMENT_VALUE
#define RESULT_ARGUMENT_RESUMED RESULT_ARGUMENT_VALUE
#define RESULT_ARGUMENT_OPTIONAL , at->has_result ? at->result : NULL
#define OPERAND_ARGUMENT_NONE(which)
#define OPERAND_ARGUMENT_READ(which) , at->which
#define OPERAND_ARGUMENT_PLACE OPERAND_ARGUMENT_READ
#define OPERAND_ARGUMENT_TAKE OPERAND_ARGUMENT_READ
#define OPERAND_ARGUMENT_RANGE(which) , at->which, at->count
#define DETAIL_ARGUMENT_NONE
#define DETAIL_ARGUMENT_NUMBER , at->detail
#define DETAIL_ARGUMENT_OPERATOR DETAIL_ARGUMENT_NUMBER
#define DETAIL_ARGUMENT_CODE , (void *)at->detail
#define DETAIL_ARGUMENT_CLASS DETAIL_ARGUMENT_CODE
#define DETAIL_ARGUMENT_ATTRIBUTES DETAIL_ARGUMENT_CODE
#define SITE_ARGUMENT_NONE
#define SITE_ARGUMENT_NAMED , at->site
#define SITE_ARGUMENT_ALWAYS SITE_ARGUMENT_NAMED
#define CALL_WITHOUT_FIRST(function, first, ...) function(__VA_ARGS__)
#define CALL_WITH_COLUMNS(function, ...) CALL_WITHOUT_FIRST(function, __VA_ARGS__)
#define ANSWER_OF_NONE(call) ((call), 0)
#define ANSWER_OF_VALUE ANSWER_OF_NONE
#define ANSWER_OF_OPTIONAL ANSWER_OF_NONE
#define ANSWER_OF_PAIR ANSWER_OF_NONE
#define ANSWER_OF_TRUTH(call) (call)
#define ANSWER_OF_CHOICE ANSWER_OF_TRUTH
#define ANSWER_OF_RESUMED ANSWER_OF_TRUTH

#define CONTROL(id, operand, effects) \
    INLINE size_t perform_##id(UNUSED const Located *at) { return 0; }
#define OP(id, function, result, gives, mode_1, mode_2, mode_3, detail, site, subject, action, effects)             \
    INLINE size_t perform_##id(UNUSED const Located *at) {                                                          \
        return ANSWER_OF_##result(CALL_WITH_COLUMNS(                                                                \
            function, 0 RESULT_ARGUMENT_##result OPERAND_ARGUMENT_##mode_1(first) OPERAND_ARGUMENT_##mode_2(second) \
                          OPERAND_ARGUMENT_##mode_3(third) DETAIL_ARGUMENT_##detail SITE_ARGUMENT_##site));         \
    }
#include "sema/ir/ops.def"

// A shortcut is one of the runtime's quick cases, tried in place of the call. It needs no point, and cannot throw.

// Except that memory may run out in these, and the error has a line.
INLINE bool shortcut_needs_point(OpCode code, size_t detail) {
    return code == OP_ASSIGN_ELEMENT || (code == OP_UPDATE && detail == ARITHMETIC_CONCAT);
}

INLINE bool shortcut(OpCode code, const Located *at) {
    switch (code) {
    case OP_COPY:
    case OP_COPY_QUIETLY: return quick_copy(at->result, at->first);
    case OP_TO_TEXT: return quick_to_text(at->result, at->first);
    case OP_ARITHMETIC: return quick_arithmetic(at->result, at->first, at->second, at->detail);
    case OP_ASSIGN: return !at->has_result && quick_assign(at->slot, at->second);
    case OP_UPDATE:
        if (at->detail == ARITHMETIC_CONCAT) return !at->has_result && quick_append_text(at->slot, at->second);
        return !at->has_result && quick_arithmetic(at->slot, at->slot, at->second, at->detail & DETAIL_KIND);
    case OP_READ_ELEMENT: return quick_read_element(at->result, at->first, at->second, at->detail);
    case OP_ASSIGN_ELEMENT: return !at->has_result && quick_assign_element(at->slot, at->second, at->third);
    case OP_ITERATE_VALUE: return quick_iterate_value(at->result, at->slot);
    case OP_ITERATE_KEY: return quick_iterate_key(at->result, at->slot);
    case OP_READ_PROPERTY: return quick_read_property(at->frame, at->result, at->first, at->site);
    case OP_ASSIGN_PROPERTY: return !at->has_result && quick_assign_property(at->frame, at->first, at->third, at->site);
    case OP_BEGIN_FUNCTION: return quick_begin_function(at->result, at->site);
    case OP_BEGIN_METHOD: return quick_begin_method(at->frame, at->result, at->first, at->site);
    case OP_SEND_VARIABLE: return quick_send_variable(at->result, at->slot, at->second, at->third);
    case OP_SEND_RESULT: return quick_send_result(at->result, at->slot, at->second);
    case OP_CHECK_RETURN: return type_plainly_accepts(&frame_code(at->frame)->return_type, at->slot);
    case OP_CONSTANT: return quick_copy(at->result, at->site->target);
    case OP_FREE: return true;
    default: return false;
    }
}

INLINE bool test_shortcut(OpCode code, const Located *at, bool *truth) {
    Value *first = at->first, *second = at->second;
    switch (code) {
    case OP_IS_TRUTHY: return quick_is_truthy(first, truth);
    case OP_IS_SET: return *truth = first->tag > TAG_NULL, first->tag != TAG_REFERENCE;
    case OP_IDENTICAL: return quick_identical(first, second, truth);
    case OP_EQUAL: return are_ints(first, second) && (*truth = first->integer == second->integer, true);
    case OP_LESS: return are_ints(first, second) && (*truth = first->integer < second->integer, true);
    case OP_LESS_OR_EQUAL: return are_ints(first, second) && (*truth = first->integer <= second->integer, true);
    case OP_HAS_ELEMENT: return quick_has_element(first, second, at->detail, truth);
    case OP_HAS_PROPERTY: return quick_has_property(at->frame, first, at->detail, at->site, truth);
    case OP_INSTANCEOF: return quick_instanceof(first, at->site, truth);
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

// Releases a temporary that was only read. `place` is the result, if that may point into it, and otherwise NULL.
// Returns whether something was freed, which may have thrown.
INLINE bool release_temporary(Frame *frame, uint32_t point, Value *temporary, Value *place) {
    if (!value_is_counted(*temporary)) return false;
    if (LIKELY(counted_has_spare(temporary->counted))) return temporary->counted->refs--, false;
    frame->point = point;
    if (place)
        op_release_container(temporary, place);
    else
        counted_release(temporary->counted);
    return true;
}
