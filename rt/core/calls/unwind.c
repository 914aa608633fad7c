#include "rt/core/calls/unwind.h"

#include "core_stubs.h"
#include "rt/core/calls/generator.h"
#include "rt/core/ops/operations.h"

// Releases those in `list` that are not in `kept`, and `excepted` too, from the lowest slot up: the lists' reverse.
static void release_temporaries(Frame *frame, uint32_t list, uint32_t kept, uint32_t excepted) {
    if (!list) return;
    const LiveTemporary *all = frame_code(frame)->live, *live = &all[list - 1];
    while (kept && all[kept - 1].slot > live->slot) kept = all[kept - 1].next;
    stack_check();
    release_temporaries(frame, live->next, kept, excepted);
    if (live->slot != excepted && kept && all[kept - 1].slot == live->slot) return;
    Value *slot = &frame->slots[live->slot];
    if (live->kind == LIVE_SILENCE) op_end_silence(slot);
    if (live->kind == LIVE_UNCONSTRUCTED && slot->tag == TAG_OBJECT) slot->object->header.flags |= OBJECT_DESTRUCTED;
    value_replace(slot, VALUE_NULL);
}

static uint32_t live_at(const Frame *frame, uint32_t point) { return code_point(frame_code(frame), point).live; }

// From left to right. `list` starts at or above the call's last argument.
static void release_arguments(Frame *frame, uint32_t list, const LiveTemporary *call) {
    const LiveTemporary *live = &frame_code(frame)->live[list - 1];
    if (live->slot < call->slot + CALLEE_SLOTS) return;
    stack_check();
    release_arguments(frame, live->next, call);
    if (live->slot < call->slot + call->call_slots) value_replace(&frame->slots[live->slot], VALUE_NULL);
}

// PHP gives up the calls that were begun before any other temporary, from the innermost out: first the arguments, then
// the receiver. The object of a `new` waits for the rest.
static void abandon_calls(Frame *frame) {
    const LiveTemporary *all = frame_code(frame)->live;
    uint32_t above = live_at(frame, frame->point);
    for (uint32_t list = above, before = 0; list; before = list, list = all[list - 1].next) {
        const LiveTemporary *live = &all[list - 1];
        if (!live->call_slots) continue;
        release_arguments(frame, above, live);
        if (all[before - 1].kind != LIVE_UNCONSTRUCTED)
            value_replace(&frame->slots[live->slot + HOLDER_SLOT], VALUE_NULL);
        above = list;
    }
}

void frame_release_temporaries(Frame *frame) {
    abandon_calls(frame);
    release_temporaries(frame, live_at(frame, frame->point), 0, NO_SLOT);
}

const Function *frame_pending_callee(const Frame *frame) {
    const LiveTemporary *all = frame_code(frame)->live, *live = &all[live_at(frame, frame->point) - 1];
    while (!live->call_slots) live = &all[live->next - 1];
    return frame->slots[live->slot + FUNCTION_SLOT].pointer;
}

static bool region_takes(const TryRegion *region, const Object *exception) {
    if (region->kind == REGION_CATCH) return !exception_is_unwind(exception);
    return region->kind == REGION_FINALLY && exception != &unwind_for_exit;
}

// A generator that is being closed goes on normally from the end of a finally block, into those around it.
static bool gives_way_to_held_exception(Frame *frame) {
    if (request.exception != &unwind_for_close || !(frame->flags & FRAME_IS_GENERATOR)) return false;
    const Generator *generator = NATIVE(Generator, generator_of_frame(frame));
    return generator->is_closing && generator->has_run_finally;
}

// An exception that leaves a finally block replaces the one that the block was holding.
static void chain_held_exception(Frame *frame, const TryRegion *region) {
    Value *held = &frame->slots[region->target];
    if (held[1].integer != ROUTE_RETHROW || held->tag != TAG_OBJECT) return;
    if (exception_is_unwind(held->object)) return;
    if (gives_way_to_held_exception(frame))
        request.exception = held->object;
    else if (exception_is_unwind(request.exception))
        return;
    else
        throwable_chain(request.exception, held->object);
    *held = VALUE_NULL;
}

bool frame_unwind(Frame *frame) {
    const Code *code = frame_code(frame);
    for (uint32_t index = code_point(code, frame->point).guard; index; index = code->regions[index - 1].outer) {
        const TryRegion *region = &code->regions[index - 1];
        if (region->kind == REGION_IN_FINALLY) chain_held_exception(frame, region);
        if (!region_takes(region, request.exception)) continue;
        abandon_calls(frame);
        release_temporaries(frame, live_at(frame, frame->point), live_at(frame, region->target),
                            region->exception_slot);
        frame->point = region->target;
        return true;
    }
    frame_release_temporaries(frame);
    frame->result = VALUE_NULL;
    return false;
}

bool frame_has_pending_finally(const Frame *frame) {
    const Code *code = frame_code(frame);
    uint32_t index = code_point(code, frame->point).guard;
    while (index && code->regions[index - 1].kind != REGION_FINALLY) index = code->regions[index - 1].outer;
    return index != 0;
}
