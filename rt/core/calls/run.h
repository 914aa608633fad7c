// rt/core/calls/run.h: starts, runs and ends the frames of PHP code. Compiled code calls these too.
#pragma once

#include "rt/core/calls/frame.h"

#define BEFORE_FIRST_POINT UINT32_MAX
// In the count of a call between generic_entry and a fast version's entry: every parameter has its value.
#define COUNT_IS_BOUND ((size_t)1 << 30)

INLINE size_t frame_size(const Code *code) { return sizeof(Frame) + code->slot_count * sizeof(Value); }

// As frame_run, but it starts in the generic version, and may give OUTCOME_SWITCHED.
size_t frame_run_generic(Frame *frame);
// Runs the frame from its point until it finishes or yields, catching what it can. With an exception pending, the
// operation at that point is taken to have thrown it. Returns an Outcome other than OUTCOME_SWITCHED.
INLINE size_t frame_run(Frame *frame, bool is_exception_pending) {
    bool is_fast = (frame->flags & (FRAME_HAS_FAST_VERSION | FRAME_WAS_GENERIC)) == FRAME_HAS_FAST_VERSION;
    size_t outcome = is_fast && !is_exception_pending ? OUTCOME_SWITCHED : frame_run_generic(frame);
    return outcome == OUTCOME_SWITCHED ? frame_code(frame)->fast(frame) : outcome;
}

// For a fast version that gives up, or meets an exception: the operation at the frame's point is over, and the generic
// version goes on. It may hand the frame back at the head of a loop, with OUTCOME_SWITCHED.
size_t frame_resume(Frame *frame);
// The same for a frame that the fast version made itself. Unless it is handed back, the frame is then left, and its
// result is undefined if an exception is pending.
size_t frame_resume_call(Frame *frame);
// Leaves such a frame once it has finished.
void frame_finish_call(Frame *frame);
// Whether the caller, which may be NULL, will not use the result of the call that it is making.
bool call_is_discarded(const Frame *caller);
// Pops the frame, and releases its variables and surplus arguments.
void frame_leave(Frame *frame);

// As function_full_name, with all of an anonymous class's name. Printed as C text, it ends after "class@anonymous".
String *function_exact_name(const Function *function);
// "f(): Argument #1 ($x) " and the rest. `position` counts from 0.
String *argument_description(const Function *function, size_t position);
COLD void raise_deprecated_call(const Function *function);
