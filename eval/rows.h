// eval/rows.h: the terms in which rows.def describes the interpreter's handlers, and the choice among them.
#pragma once

#include "eval/instruction.h"
#include "rt/core/values/arithmetic.h"

// What a handler knows of an operand or a result.
typedef enum Shape {
    SHAPE_ANY,
    SHAPE_NO,
    SHAPE_SLOT,    // one that is not released afterwards
    SHAPE_TEMP,    // one that is
    SHAPE_EITHER,  // one of those two
    SHAPE_LAST,    // the result of the part before, consumed
    SHAPE_CONST,
    SHAPE_INT,   // a constant int
    SHAPE_NAME,  // a constant string whose first byte shows that it spells no int
    SHAPE_JUMP,  // the answer of a test decides a jump
} Shape;

// What it knows of the detail.
typedef enum Variety {
    VARIETY_QUERY = -2,  // the callee was one of those in query.h when the call first ran
    VARIETY_ANY = -1,
    VARIETY_NO = 0,
    VARIETY_ADD = ARITHMETIC_ADD,
    VARIETY_SUBTRACT = ARITHMETIC_SUBTRACT,
    VARIETY_MULTIPLY = ARITHMETIC_MULTIPLY,
    VARIETY_CONCAT = ARITHMETIC_CONCAT,
    VARIETY_INCREMENT = ARITHMETIC_INCREMENT,
    VARIETY_QUIET = FETCH_QUIET,
} Variety;

INLINE bool is_plainly_name(const Value *value) {
    return value->tag == TAG_STRING && (unsigned char)value->string->bytes[0] > '9';
}

// Whether a handler may count on a site.
INLINE bool shape_has_site(SiteUse use, Shape second) {
    return use == SITE_USE_ALWAYS || (use == SITE_USE_NAMED && second == SHAPE_CONST);
}

// The index of the first row that fits an instruction which is about to run, or NO_INDEX. It may set its `query`.
uint32_t row_for(Frame *frame, Instruction *instruction);

// FOR_PARTS(F, (a), (b)) is `F(a) F(b)`.
#define FIFTH_OF(a, b, c, d, e, ...) e
#define FOR_1(macro, a) macro a
#define FOR_2(macro, a, b) macro a macro b
#define FOR_3(macro, a, b, c) macro a macro b macro c
#define FOR_4(macro, a, b, c, d) macro a macro b macro c macro d
#define FOR_PARTS(macro, ...) FIFTH_OF(__VA_ARGS__, FOR_4, FOR_3, FOR_2, FOR_1, )(macro, __VA_ARGS__)
enum { ROW_PART_LIMIT = 4 };
