// rt/core/calls/unwind.h: takes a frame from the point that threw to its handler. The frame owns the temporaries that
// are live at its point, and each one that is released is left null.
#pragma once

#include "rt/core/calls/frame.h"

// Moves the frame to the point that handles the pending exception. False if there is none.
bool frame_unwind(Frame *frame);
// Releases the temporaries that are live at its point, as when a suspended generator is freed.
void frame_release_temporaries(Frame *frame);
// Whether a `finally` block encloses its point.
bool frame_has_pending_finally(const Frame *frame);
// The function whose arguments are being computed at its point, which must be among some.
const Function *frame_pending_callee(const Frame *frame);
