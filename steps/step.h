// steps/step.h: what generic code and the steps that it calls agree on.
//
// A step does one operation, or a few that follow each other, on request.frame. It is specialised for the forms of
// their operands, so that a call of it is two or three instructions. `$a = $b->c` is
//
//     step_READ_PROPERTY_TEMP_SLOT_CONST_NO_NO_ASSIGN_NO_SLOT_LAST_NO_NO(word, numbers)
//
// The word has the slots, from its lowest bit up in the order of the forms, and then the point and the site. The
// numbers are those of its constants, and any details, in the same order. As a rule each of the two fits in 32 bits. A
// detail that is a description follows them.
//
// A step does nothing while an exception is pending. So generic code seldom tests for one: it runs on to a return, or
// to the next test, with the frame still at the point that threw.
#pragma once

#include "rt/core/ops/quick_call.h"
#include "rt/core/values/arithmetic.h"
#include "sema/ir/op_info.h"

// Every Code that has a generic version lies in one of these.
typedef struct CompiledCode {
    const Value *constants;  // of its file
    Code code;
} CompiledCode;

// How a step finds an operand or a result.
typedef enum Form {
    FORM_NO,
    FORM_SLOT,    // one that is not consumed
    FORM_TEMP,    // one that is, or a result
    FORM_EITHER,  // a slot, and a bit for whether it is consumed
    FORM_RANGE,   // a slot and a count
    FORM_CONST,   // its number in the table of constants
    FORM_NIL,
    FORM_TAG,       // null, false or true
    FORM_INT,       // a small one
    FORM_POSITION,  // that of the argument which the result is, in the call that the first operand has begun
    FORM_LAST,      // the result of the operation before, consumed
    FORM_KEPT,      // the same, not consumed
    FORM_FIRST,     // the first operand of the operation before, which is not released
    FORM_NEXT,      // a result that follows that of the operation before
    FORM_JUMP,      // the step returns the answer
    FORM_BOOL,      // a slot for the answer, and a bit for whether it is negated
} Form;

// The details that a step may be specialised for.
typedef enum StepDetail {
    STEP_ANY = -1,  // the call gives it
    STEP_NO = 0,
    STEP_ADD = ARITHMETIC_ADD,
    STEP_SUBTRACT = ARITHMETIC_SUBTRACT,
    STEP_MULTIPLY = ARITHMETIC_MULTIPLY,
    STEP_CONCAT = ARITHMETIC_CONCAT,
    STEP_INCREMENT = ARITHMETIC_INCREMENT,
    STEP_QUIET = FETCH_QUIET,
    STEP_KEEPS_REFERENCE = CALL_KEEPS_REFERENCE,
    STEP_DISCARDS = CALL_DISCARDS,
    STEP_CONSTRUCTS = CALL_CONSTRUCTS,
} StepDetail;

enum { STEP_PART_LIMIT = 3, STEP_FIELD_BITS = 8, STEP_TAG_BITS = 2, STEP_NUMBER_BITS = 16, STEP_SITE_BITS = 16 };

INLINE unsigned form_width(Form form) {
    if (form == FORM_RANGE) return 2 * STEP_FIELD_BITS;
    if (form == FORM_EITHER || form == FORM_BOOL) return STEP_FIELD_BITS + 1;
    if (form == FORM_TAG) return STEP_TAG_BITS;
    return form == FORM_SLOT || form == FORM_TEMP || form == FORM_INT ? STEP_FIELD_BITS : 0;
}

INLINE bool is_description(DetailKind kind) { return kind >= DETAIL_CODE; }

INLINE bool part_has_site(SiteUse use, Form second) {
    return use == SITE_USE_ALWAYS || (use == SITE_USE_NAMED && second == FORM_CONST);
}

// Such a part cannot fail, and so needs no point.
INLINE bool part_only_moves(OpCode code, Form first) {
    return code == OP_RETURN || (code == OP_COPY && first != FORM_SLOT);
}

// Points and sites both grow with a function. So the point is split around the site, which a quick case needs whole.
INLINE unsigned step_low_point_bits(unsigned width) { return width <= STEP_FIELD_BITS ? 12 : 8; }

// The values that need no room in a program: those without a payload by their tags, and then the small ints.
enum { FIRST_SMALL_INT = TAG_INT, SMALL_INT_COUNT = 1 << STEP_FIELD_BITS };
extern const Value common_values[FIRST_SMALL_INT + SMALL_INT_COUNT];

// For the rows of steps.def. EACH_PART(F, (a), (b)) is `F(a) F(b)`.
#define FOURTH_OF(a, b, c, d, ...) d
#define EACH_OF_1(macro, a) macro a
#define EACH_OF_2(macro, a, b) macro a macro b
#define EACH_OF_3(macro, a, b, c) macro a macro b macro c
#define EACH_PART(macro, ...) FOURTH_OF(__VA_ARGS__, EACH_OF_3, EACH_OF_2, EACH_OF_1, )(macro, __VA_ARGS__)
#define PART_NAME(id, result, first, second, third, detail) _##id##_##result##_##first##_##second##_##third##_##detail,
#define PASTE_FOUR(a, b, c, d, ...) a##b##c##d
#define PASTE_EXPANDED(...) PASTE_FOUR(__VA_ARGS__)
#define STEP_NAME(...) PASTE_EXPANDED(step, EACH_PART(PART_NAME, __VA_ARGS__), , , )
