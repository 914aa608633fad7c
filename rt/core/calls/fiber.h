// rt/core/calls/fiber.h: Fiber objects. A fiber owns a machine stack from its start until it finishes.
//
// The pending exception crosses a switch as it is, which is how errors pass in both directions.
#pragma once

#include "rt/core/calls/call.h"
#include "rt/core/memory/stack.h"

typedef enum FiberStatus {
    FIBER_NEW,
    FIBER_RUNNING,  // or waiting for a fiber that it has resumed
    FIBER_SUSPENDED,
    FIBER_RETURNED,
    FIBER_THREW,
    FIBER_ABORTED,  // by a fatal error
} FiberStatus;

typedef struct Fiber {
    FiberStatus status;    // read it through fiber_status()
    uint32_t abort_count;  // the request's, when it was last resumed
    bool is_closing;
    Callable callable;
    Value callback;    // as the program wrote it
    Array *arguments;  // until it starts
    Value transfer;    // what a switch carries, and in the end the result
    Stack stack;
    void *context, *resumer_context;
    Frame *bottom;  // an invisible frame under its callback's, whose caller is whoever resumed it
    Frame *top;     // its innermost frame, while another fiber or the main program runs
} Fiber;

FiberStatus fiber_status(const Fiber *fiber);
// NULL in the main program.
Fiber *fiber_current(void);
