#include "rt/core/calls/deoptimize.h"

#include "rt/core/calls/run.h"
#include "rt/core/errors/errors.h"
#include "rt/core/ops/operations.h"

typedef struct Exit {
    char *area;
    const uint8_t *steps;
    Frame *body;  // the outermost frame, if that is not in the area
} Exit;

// The exit of a fast version that is freeing something, until its frames are needed.
static PER_REQUEST Exit *pending;

static uint32_t read_number(Exit *exit) {
    uint32_t number = 0;
    for (int shift = 0;; shift += STEP_NUMBER_BITS) {
        uint8_t byte = *exit->steps++;
        number |= (uint32_t)(byte & ~STEP_NUMBER_GOES_ON) << shift;
        if (byte < STEP_NUMBER_GOES_ON) return number;
    }
}

static void *read_location(Exit *exit) {
    uint32_t location = read_number(exit);
    return (location & 1 ? (char *)exit->body : exit->area) + (location >> 1) * sizeof(void *);
}

// Completing.

// Neither has a holder yet.
static void make_object(Value *cells, uint32_t count) {
    Object *object = object_allocate_bare(cells->pointer, sizeof(Object) + count * sizeof(Value));
    if (cells->tag) {
        object_id_free(object->id);
        object->id = cells->tag;
        request.objects[object->id] = (uintptr_t)object;
    }
    memcpy(object->slots, cells + 1, count * sizeof(Value));
    object->header.refs = 0;
    *cells = value_object(object);
}

static void make_array(Value *cells, uint32_t count) {
    op_array(cells, cells + 1, count, cells->pointer ? (Value[]){value_array(cells->array)} : NULL);
    cells->counted->refs = 0;
}

static Value *enter_frame(Exit *exit, bool must_link) {
    Frame *frame = read_location(exit);
    frame->point = read_number(exit);
    if (must_link) {
        uint32_t count = read_number(exit);
        if (count) frame->argument_count = count - 1;
        frame->caller = request.frame;
        frame->flags = 0;
    }
    request.frame = frame;
    return frame->slots;
}

static Value *take_step(Exit *exit, ExitStep step, Value *cursor) {
    if (step == STEP_FRAME || step == STEP_LINK_FRAME) return enter_frame(exit, step == STEP_LINK_FRAME);
    Value *location = read_location(exit);
    if (step == STEP_MAKE_OBJECT) make_object(location, read_number(exit));
    if (step == STEP_MAKE_ARRAY) make_array(location, read_number(exit));
    if (step == STEP_COPY) *cursor = value_retain(*location);
    if (step == STEP_COPY_POINTER) cursor->pointer = location->pointer;
    return location;
}

static void complete(Exit *exit) {
    Value *cursor = (Value *)exit->area;
    for (uint32_t depth = read_number(exit); depth; depth--)
        exit->body = exit->body ? exit->body->caller : request.frame;
    for (uint8_t step; (step = *exit->steps++) != STEP_END;) {
        if (step >= STEP_SEEK) {
            cursor = take_step(exit, step, cursor);
            continue;
        }
        if ((step & ~STEP_RETAINS) != STEP_KEEPS_TAG) cursor->tag = step & ~STEP_RETAINS;
        if (step & STEP_RETAINS) value_retain(*cursor);
        cursor++;
    }
}

// Finishing.

// Generic code goes on after the frame's point, unless that is where an exception came from.
static Frame *frame_to_resume(Exit *exit) {
    uint32_t point = read_number(exit);
    if (!has_thrown()) request.frame->point = point - 1;
    return request.frame;
}

static Value finish_call(Exit *exit) {
    Frame *frame = frame_to_resume(exit);
    frame_resume(frame);
    frame_finish_call(frame);
    return frame->result.tag ? frame->result : VALUE_NULL;
}

static size_t finish(Exit *exit) {
    for (;;) {
        ExitStep step = *exit->steps++;
        if (step == STEP_RESUME) return (exit->body ? frame_resume : frame_resume_call)(frame_to_resume(exit));
        Value *location = step == STEP_FINISH_CALL ? NULL : read_location(exit);
        if (!location)
            value_release(finish_call(exit));
        else if (step == STEP_FINISH_CALL_INTO)
            *location = finish_call(exit);
        else if (step == STEP_RELEASE)
            value_release(*location);
        else if (has_thrown() && location->tag == TAG_OBJECT)
            location->object->header.flags |= OBJECT_DESTRUCTED;
    }
}

size_t deoptimize(char *area, const uint8_t *steps) {
    Exit exit = {area, steps, NULL};
    complete(&exit);
    return finish(&exit);
}

size_t destroy_or_deoptimize(Counted *counted, char *area, const uint8_t *steps) {
    Exit exit = {area, steps, NULL};
    pending = &exit;
    counted_destroy(counted);
    if (UNLIKELY(!pending)) return finish(&exit);
    pending = NULL;
    return OUTCOME_STAYED;
}

void frames_complete(void) {
    Exit *exit = pending;
    pending = NULL;
    if (exit) complete(exit);
}
