// rt/core/calls/frame.h: the record of a running call.
//
// A frame lives on the machine stack, a generator's on the heap. It owns the counted values in its variables and in the
// temporaries that its point lists as live. `request.frame` is the innermost one.
#pragma once

#include "rt/core/classes/object.h"

enum {
    FRAME_HAS_ARGUMENTS = 1 << 0,     // `arguments` is set
    FRAME_HAS_NAMED = 1 << 1,         // arguments[argument_count] is an array of extra named arguments
    FRAME_HAS_VARIABLES = 1 << 2,     // `variables` is set
    FRAME_HAS_FAST_VERSION = 1 << 3,  // generic code hands the frame back at the head of an outer loop
    FRAME_IS_GENERATOR = 1 << 4,
    FRAME_WAS_GENERIC = 1 << 5,    // generic code has run it since its fast version last did
    FRAME_HAS_ORIGINALS = 1 << 6,  // a builtin's `result` is an array, by position, of arguments as they were passed
    FRAME_HOLDS_SURPLUS = 1 << 7,  // `surplus` is set
    FRAME_IS_HIDDEN = 1 << 8,      // an operator was given an undefined variable, so traces leave it out
};

typedef enum Inclusion { INCLUDE_NONE, INCLUDE_EVAL, INCLUDE, INCLUDE_ONCE, REQUIRE, REQUIRE_ONCE } Inclusion;

// A fast version has no room for arguments beyond its parameters, which only a trace shows. They stay with its caller.
typedef struct Surplus {
    const Function *callee;
    const Value *values;
    size_t count;
} Surplus;

struct Frame {
    Frame *caller;
    Function *function;
    void *receiver;  // $this, or else the called Class, or else NULL
    uint32_t argument_count;
    uint32_t flags;
    uint32_t point;
    Inclusion inclusion;  // set only for a file
    Value *arguments;     // a builtin's arguments; for PHP code, only those past its parameters are still here
    Array *variables;     // names to values, indirect for those in slots
    const Surplus *surplus;
    Value result;
    Value slots[];
};

INLINE Object *receiver_object(void *receiver) {
    return receiver && ((Object *)receiver)->header.tag == TAG_OBJECT ? receiver : NULL;
}
INLINE Class *receiver_class(void *receiver) { return receiver ? ((Object *)receiver)->class : NULL; }
INLINE Code *frame_code(const Frame *frame) { return frame->function->code; }
INLINE bool frame_is_builtin(const Frame *frame) { return function_is_builtin(frame->function); }
INLINE uint32_t frame_line(const Frame *frame) { return code_point(frame_code(frame), frame->point).line & POINT_LINE; }
// The POINT_ bits of the operation that it is at. NULL is allowed.
INLINE uint32_t frame_marks(const Frame *frame) {
    return frame && !frame_is_builtin(frame) ? code_point(frame_code(frame), frame->point).line : 0;
}

// The present value of an argument, which may be undefined or a reference.
INLINE Value *frame_argument(Frame *frame, uint32_t position) {
    bool is_in_slot = !frame_is_builtin(frame) && position < frame_code(frame)->parameter_count;
    return is_in_slot ? &frame->slots[position] : &frame->arguments[position];
}

// The innermost frame of PHP code, or NULL.
Frame *user_frame(void);
// The class whose private members the running code sees, and the one that `static` names. A builtin function takes
// its caller's.
Class *current_scope(void);
Class *current_called_class(void);
// Whether the innermost frame is PHP code under strict_types.
bool current_is_strict(void);

// Variables by name. The table is made on first use, and its entries may be indirect and then undefined.
Array *frame_variables(Frame *frame);
Value *variables_find(Array *variables, String *name);   // NULL if undefined
Value *variables_place(Array *variables, String *name);  // may be undefined
void variables_unset(Array *variables, String *name);
Array *variables_snapshot(Array *variables);  // as get_defined_vars()
Array *global_variables(void);
// Fills in $_ENV or $_REQUEST, which are built on first use. Does nothing for any other name.
void superglobal_prepare(const String *name);
Array *environment_variables(void);
