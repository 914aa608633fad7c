// sema/ir/op_info.h: the columns of ops.def, which are all that passes know of what an operation does.
#pragma once

#include <stdint.h>

typedef enum OpCode {
#define CONTROL(id, ...) OP_##id,
#define OP(id, ...) OP_##id,
#include "sema/ir/ops.def"
} OpCode;

typedef enum ResultMode {
    RESULT_NONE,
    RESULT_VALUE,
    RESULT_OPTIONAL,  // a value, unless nothing uses it
    RESULT_PAIR,      // two slots
    RESULT_TRUTH,     // the function returns a bool, which is either stored or decides a jump
    RESULT_CHOICE,    // the function returns an index into `cases`
    RESULT_RESUMED,   // a value; the function returns whether to suspend the frame until it is there
} ResultMode;

typedef enum OperandMode {
    MODE_NONE,
    MODE_READ,   // if it is a consumed temporary, it is released after the call
    MODE_PLACE,  // the same, but the function may write to it
    MODE_TAKE,   // a temporary or an uncounted constant, which the function takes over
    MODE_RANGE,  // consecutive temporaries, taken over; passed as a pointer and a count
} OperandMode;

// What the runtime's function may leave in the result, or in the first slot of a pair.
typedef enum Gives {
    GIVES_NONE,
    GIVES_ANY,    // even a reference, a place or nothing
    GIVES_MIXED,  // a PHP value
    GIVES_INT,
    GIVES_STRING,  // or null, after throwing
    GIVES_TEXT,    // a string or an int
    GIVES_ARRAY,
    GIVES_OBJECT,
    GIVES_REFERENCE,
    GIVES_POINTER,
    GIVES_WALK,  // what `foreach` walks, and then its position
} Gives;

typedef enum DetailKind {
    DETAIL_NONE,
    DETAIL_NUMBER,
    DETAIL_OPERATOR,  // an Arithmetic, with flags
    DETAIL_CODE,      // from here on, it points to a description
    DETAIL_CLASS,
    DETAIL_ATTRIBUTES,
} DetailKind;

// Whether it has an inline cache. One for a name is of use only where the second operand is the same each time.
typedef enum SiteUse { SITE_USE_NONE, SITE_USE_NAMED, SITE_USE_ALWAYS } SiteUse;

// What it works on, and what it does to that.
typedef enum OpSubject {
    SUBJECT_NONE,
    SUBJECT_VARIABLE,
    SUBJECT_NAMED,  // a variable that is found by its name
    SUBJECT_ELEMENT,
    SUBJECT_PROPERTY,
    SUBJECT_STATIC,  // a static property
    SUBJECT_CALL,
} OpSubject;

typedef enum OpAction {
    ACTION_NONE,
    ACTION_READ,
    ACTION_TEST,
    ACTION_PLACE,  // finds it, on the way to a write
    ACTION_ASSIGN,
    ACTION_UPDATE,
    ACTION_BIND,  // makes it a reference
    ACTION_UNSET,
    ACTION_BEGIN,  // the three steps of a call
    ACTION_SEND,
    ACTION_INVOKE,
} OpAction;

typedef enum Effects {
    PURE = 0,
    THROWS = 1 << 0,         // may warn, throw or otherwise run PHP code
    ENDS = 1 << 1,           // never reaches the next operation
    GIVES_PLACE = 1 << 2,    // the result may point into the first operand
    WRITES_FIRST = 1 << 3,   // may replace what that operand's slot holds
    WRITES_SECOND = 1 << 4,  // the same, if the callee takes a reference
    EXTENDS_FIRST = 1 << 5,  // adds to the array that is being built there
    ALLOCATES = 1 << 6,      // even in its commonest case
    MAKES_OBJECT = 1 << 7,   // a new one each time it runs
    POLLS_AFTER = 1 << 8,    // it may start a cycle, and its function leaves the collector to the caller
    COMPUTES_NAME = 1 << 9,  // finds a function or class by a name that is known only at run time
    NAMES_CALLEE = 1 << 10,  // its operands spell what is called
    NEEDS_FRAME = 1 << 11,   // it calls out as a rule, and not just on a slow path
    MARKS = 1 << 12,         // does nothing, and is only a point
    HAS_TARGET = 1 << 13,    // whatever its result
    IS_BINARY = 1 << 14,     // it releases its first operand first, where others do that last
} Effects;

enum { OPERAND_LIMIT = 3 };

typedef struct OpInfo {
    const char *name;
    const char *function;  // NULL for a CONTROL
    ResultMode result;
    Gives gives;
    OperandMode operands[OPERAND_LIMIT];
    DetailKind detail;
    SiteUse site;
    OpSubject subject;
    OpAction action;
    uint32_t effects;
} OpInfo;

extern const OpInfo op_info[];
