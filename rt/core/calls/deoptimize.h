// rt/core/calls/deoptimize.h: how a fast version hands its calls over to generic code.
//
// It keeps its frames, one for itself and one for each call that it has inlined, in an area of the stack, and fills in
// only what it must. An exit stores the payloads that were in registers, and passes *steps* that say the rest. Those up
// to STEP_END complete the frames, from the outermost in. The others finish them, from the innermost out.
#pragma once

#include "rt/core/calls/frame.h"

// The steps start with a number: 0, or for a body, whose own frame is elsewhere, one more than the frames above that.
// A byte below STEP_SEEK completes the value at the cursor and moves on: it is a tag or STEP_KEEPS_TAG, perhaps with
// STEP_RETAINS. The other steps are followed by numbers, as the comments say.
typedef enum ExitStep {
    STEP_KEEPS_TAG = TAG_BOX + 1,
    STEP_RETAINS = 0x10,
    STEP_SEEK = 0x20,   // location: of the cursor
    STEP_FRAME,         // location, point: a frame that is linked. The cursor goes to its slots
    STEP_LINK_FRAME,    // location, point, one more than the argument count or 0 if that is stored: one that is not
    STEP_MAKE_OBJECT,   // location of a class and an id or 0, count of the slots that follow: it takes their place
    STEP_MAKE_ARRAY,    // location of a shape or NULL, count of the elements that follow: likewise
    STEP_COPY,          // location: of what was made so, to copy to the cursor and count
    STEP_COPY_POINTER,  // location: the same, but just its address
    STEP_END,
    STEP_ABANDON_OBJECT,    // location: if an exception is pending, its constructor threw
    STEP_RELEASE,           // location
    STEP_FINISH_CALL,       // point: runs the innermost frame from there, and drops its result
    STEP_FINISH_CALL_INTO,  // location, point: the same, but keeps it
    STEP_RESUME,            // point: runs the outermost
} ExitStep;

// A number is written seven bits at a time, from the lowest.
enum { STEP_NUMBER_BITS = 7, STEP_NUMBER_GOES_ON = 1 << STEP_NUMBER_BITS };

INLINE uint32_t exit_location(uint32_t offset, bool is_in_body_frame) {
    return (uint32_t)(offset / sizeof(void *)) << 1 | is_in_body_frame;
}

enum { OUTCOME_STAYED = OUTCOME_SWITCHED + 1 };

// Returns an Outcome, as frame_resume or frame_resume_call does.
size_t deoptimize(char *area, const uint8_t *steps);
// Frees a block whose count has run out. If that comes to run PHP code, it deoptimises, and otherwise gives
// OUTCOME_STAYED. So a fast version need not fear that freeing changes anything.
size_t destroy_or_deoptimize(Counted *counted, char *area, const uint8_t *steps);
// Whatever is being freed must call this before it runs PHP code or reports anything.
void frames_complete(void);
