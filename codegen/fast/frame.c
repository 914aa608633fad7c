// codegen/fast/frame.c: keeps the frame as true as it needs to be, and builds the ways out of the fast version.
#include "codegen/fast/state.h"

State state_copy(const Fast *fast) {
    State copy = fast->state;
    copy.slots = memcpy(NEW_ARRAY(Datum, fast->datum_count), fast->state.slots, fast->datum_count * sizeof(Datum));
    return copy;
}

// The slots stay where they are, so pointers to them hold.
void state_restore(Fast *fast, const State *state) {
    Datum *slots = memcpy(fast->state.slots, state->slots, fast->datum_count * sizeof(Datum));
    fast->state = *state;
    fast->state.slots = slots;
}

// Slots.

Datum *slot_at(Fast *fast, uint32_t slot) {
    Datum *datum = &fast->state.slots[slot];
    if (datum->tag) return datum;
    Ir address = slot_address(fast->module, &fast->view, slot);
    Datum loaded = datum_load(fast, address, ALIAS_FRAME, datum->tags, datum->expected);
    datum->tag = loaded.tag;
    datum->payload = loaded.payload;
    return datum;
}

void slot_store(Fast *fast, uint32_t slot) {
    Datum *datum = &fast->state.slots[slot];
    if (!datum->is_stored)
        datum_store(fast, datum, slot_address(fast->module, &fast->view, slot), ALIAS_FRAME, TAGS_ALL);
    datum->is_stored = true;
}

void slot_forget(Fast *fast, uint32_t slot, uint32_t tags) {
    fast->state.slots[slot] = (Datum){.tags = tags, .is_stored = true};
}

void variable_set(Fast *fast, Datum *variable, Datum value) {
    uint32_t slot = (uint32_t)(variable - fast->state.slots),
             old_tags = variable->is_stored ? variable->tags : TAGS_ALL;
    bool must_store = fast->state.is_framed && ((variable->tags | value.tags) & TAGS_COUNTED);
    // A dead variable's slot may hold any scalar.
    if (!tags_within(old_tags, TAGS_COUNTED)) old_tags = TAGS_ALL;
    *variable = value;
    variable->is_stored = must_store;
    if (must_store) datum_store(fast, variable, slot_address(fast->module, &fast->view, slot), ALIAS_FRAME, old_tags);
}

void own_loans(Fast *fast, uint32_t lender) {
    for (Datum *datum = fast->state.slots + fast->code->variable_count; datum <= fast->answer; datum++)
        if (datum->tags && datum->lender == lender) datum_own(fast, datum);
}

// The frame.

static void check_stack(Fast *fast) {
    Module *module = fast->module;
    Ir limit = load_request(module, module->pointer, offsetof(Request, stack_limit));
    if (!fast->overflow) {
        Block here = block_current(module);
        LLVMPositionBuilderAtEnd(module->builder, fast->overflow = block_new(module));
        call_named(module, module->nothing, "stack_overflow", NULL, 0);
        LLVMPositionBuilderAtEnd(module->builder, here);
    }
    leave_rarely_if(module, COMPARE(module, ULT, fast->view.frame, limit), fast->overflow);
}

void frame_link_by_call(Fast *fast) {
    Module *module = fast->module;
    CALL_RUNTIME(module, nothing, frame_link, fast->view.frame, fast->function, pointer_of(fast, fast->self),
                 BUILD(module, ZExt, fast->argument_count, module->i64));
}

static void link_inline(Fast *fast) {
    Module *module = fast->module;
    Ir frame = fast->view.frame;
    ir_store(module, load_request(module, module->pointer, offsetof(Request, frame)), frame, offsetof(Frame, caller),
             ALIAS_FRAME);
    ir_store(module, fast->function, frame, offsetof(Frame, function), ALIAS_FRAME);
    ir_store(module, pointer_of(fast, fast->self), frame, offsetof(Frame, receiver), ALIAS_FRAME);
    ir_store(module, fast->argument_count, frame, offsetof(Frame, argument_count), ALIAS_FRAME);
    ir_store(module, int32(module, 0), frame, offsetof(Frame, flags), ALIAS_FRAME);
    check_stack(fast);
    store_request(module, frame, offsetof(Request, frame));
}

static void push_with(Fast *fast, void (*link)(Fast *fast)) {
    if (fast->state.is_framed) return;
    fast->has_failed = true;
    note_change(fast);
    fast->state.is_framed = true;
    for (uint32_t slot = 0; slot < fast->code->variable_count; slot++) slot_store(fast, slot);
    link(fast);
}

void frame_push(Fast *fast) { push_with(fast, fast->now.is_on_rare_path ? frame_link_by_call : link_inline); }

static void unlink_frame(Fast *fast) {
    Module *module = fast->module;
    note_change(fast);
    store_request(module, ir_load(module, module->pointer, fast->view.frame, offsetof(Frame, caller), ALIAS_FRAME),
                  offsetof(Request, frame));
}

void frame_pop(Fast *fast) {
    if (!fast->state.is_framed) return;
    for (uint32_t slot = 0; slot < fast->code->slot_count; slot++)
        if (fast->state.slots[slot].tags) slot_at(fast, slot)->is_stored = false;
    unlink_frame(fast);
    fast->state.is_framed = false;
}

// They show in traces.
static void store_parameters(Fast *fast) {
    for (uint32_t slot = 0; slot < code_parameter_total(fast->code); slot++) slot_store(fast, slot);
}

void enter_runtime(Fast *fast) {
    own_loans(fast, LENDER_HEAP);
    frame_push(fast);
    store_parameters(fast);
    // Storing these now spares each later way out from doing so.
    for (uint32_t slot = fast->code->variable_count; slot < fast->code->slot_count; slot++) {
        const Datum *datum = &fast->state.slots[slot];
        if (datum->tags && !datum->lender && !op_consumes(fast->now.op, slot)) slot_store(fast, slot);
    }
    set_point(fast->module, &fast->view, fast->now.point);
    note_change(fast);
}

static void store_temporaries(Fast *fast) {
    for (uint32_t slot = fast->code->variable_count; slot < fast->code->slot_count; slot++) {
        if (!fast->state.slots[slot].tags) continue;
        datum_own(fast, &fast->state.slots[slot]);
        slot_store(fast, slot);
    }
}

bool is_live_at_exit(const Fast *fast, uint32_t variable) {
    return plan_is_live(fast->routine, fast->now.point, variable) ||
           plan_is_live(fast->routine, fast->now.exit_point, variable);
}

void write_back(Fast *fast) {
    inflate_live_lists(fast);
    for (uint32_t slot = 0; slot < fast->code->variable_count; slot++)
        if (!fast->state.is_framed || is_live_at_exit(fast, slot)) slot_store(fast, slot);
    store_temporaries(fast);
}

// Ways out.

static Block build_aside(Fast *fast, void (*build)(Fast *fast)) {
    State state = state_copy(fast);
    Block here = block_current(fast->module), block = block_new(fast->module);
    LLVMPositionBuilderAtEnd(fast->module->builder, block);
    build(fast);
    LLVMPositionBuilderAtEnd(fast->module->builder, here);
    state_restore(fast, &state);
    return block;
}

// The frame's point is that of the last operation that is over.
static void build_exit(Fast *fast) {
    Module *module = fast->module;
    fast->plan->is_exit[fast->now.exit_point] = true;
    if (!fast->now.exits_on_purpose) record_failure(module, fast->routine, fast->now.point);
    write_back(fast);
    ir_store(module, int32(module, fast->now.exit_point - 1), fast->view.frame, offsetof(Frame, point), ALIAS_FRAME);
    ir_jump(module, fast->state.is_framed ? fast->resume : fast->push_and_resume);
}

// Only a handler in this frame, or the scope that included this file, will look at its scalars.
static void build_throw(Fast *fast) {
    if (fast->now.op->region || (fast->code->flags & CODE_FILE)) write_back(fast);
    store_temporaries(fast);
    ir_jump(fast->module, fast->resume);
}

static Ir sabotage(Fast *fast, Ir condition) {
    Module *module = fast->module;
    if (!module->options->fails_guards || LLVMIsAConstantInt(condition)) return condition;
    return BUILD(module, And, condition,
                 BUILD(module, Not, call_named(module, module->i1, "guard_must_fail", NULL, 0)));
}

void guard_require_exactly(Fast *fast, Ir condition) {
    if (condition == truth(fast->module, true) || fast->state.is_dead) return;
    if (!fast->state.exit && fast->declines) fast->has_failed = true, fast->state.exit = fast->declines;
    if (!fast->state.exit) {
        Block exit = build_aside(fast, build_exit);
        fast->state.exit = exit;
    }
    if (condition != truth(fast->module, false)) {
        leave_rarely_if(fast->module, BUILD(fast->module, Not, condition), fast->state.exit);
        return;
    }
    ir_jump(fast->module, fast->state.exit);
    state_die(fast);
}

void guard_require(Fast *fast, Ir condition) {
    const Current *now = &fast->now;
    if (now->is_forgiving && now->exit_point == now->point)
        guard_prefer(fast, condition);
    else
        guard_require_exactly(fast, sabotage(fast, condition));
}

void require_sample(Fast *fast) {
    if (!fast->module->options->profile_path) return;
    fast->now.exits_on_purpose = true;
    note_change(fast);
    guard_require_exactly(fast, is_sampled(fast->module, fast->routine));
    note_change(fast);
    fast->now.exits_on_purpose = false;
}

void guard_prefer(Fast *fast, Ir condition) {
    fast->head.is_whole &= condition == truth(fast->module, true);
    if (fast->declines)
        guard_require_exactly(fast, sabotage(fast, condition));
    else
        join_add_rarely_if(fast, &fast->now.slow, BUILD(fast->module, Not, sabotage(fast, condition)));
}

bool guard_hope_exactly(Fast *fast, Ir condition) {
    if (fast->setbacks) join_add_rarely_if(fast, &fast->setbacks[fast->now.point], BUILD(fast->module, Not, condition));
    return fast->setbacks != NULL;
}

bool guard_hope(Fast *fast, Ir condition) {
    return fast->setbacks && guard_hope_exactly(fast, sabotage(fast, condition));
}

void expect_warm(Fast *fast, Ir condition) {
    bool is_warm = fast->state.warmed >> fast->now.op->site % 64 & 1;
    // Each request of a site loads its classes anew, and runs most of its functions once.
    bool is_often_cold = fast->program->options->web_root.bytes && !fast->declines;
    ((fast->exits_are_costly || is_often_cold) && !is_warm ? guard_prefer : guard_require)(fast, condition);
}

void leave_if_thrown(Fast *fast, Ir has_thrown) {
    if (!fast->state.is_dead && !fast->declines)
        leave_rarely_if(fast->module, has_thrown, build_aside(fast, build_throw));
}

void require_tags(Fast *fast, uint32_t slot, uint32_t tags) {
    if (tags_within(fast->state.slots[slot].tags, tags)) return;
    Datum *datum = slot_at(fast, slot);
    guard_require(fast, has_tags(fast, datum, tags));
    datum->tags = datum->tags & tags ? datum->tags & tags : tags;
}

static bool guard_tags(Fast *fast, Datum *datum, uint32_t tags, void (*guard)(Fast *fast, Ir condition)) {
    uint32_t expected = expected_tags(datum) & tags;
    if (!expected) return false;
    tags = is_worth_guarding(expected) ? expected : tags & datum->tags;
    guard(fast, has_tags(fast, datum, tags));
    datum->tags = tags;
    return true;
}

bool datum_insist(Fast *fast, Datum *datum, uint32_t tags) { return guard_tags(fast, datum, tags, guard_require); }

bool datum_narrow(Fast *fast, Datum *datum, uint32_t tags) {
    return guard_tags(fast, datum, tags, tags_within(expected_tags(datum), tags) ? guard_require : guard_prefer);
}

// Rare calls that may run PHP code. A function without a frame has one just for the call.

static void call_in_frame(Fast *fast, const char *name, Ir argument, bool checks_for_throw) {
    State state = state_copy(fast);
    push_with(fast, frame_link_by_call);
    enter_runtime(fast);
    call_named(fast->module, fast->module->nothing, name, &argument, argument != NULL);
    if (checks_for_throw) leave_if_thrown(fast, has_thrown_ir(fast->module));
    if (!state.is_framed) unlink_frame(fast);
    state_restore(fast, &state);
}

bool release_may_throw(const Datum *datum) {
    return !datum->lender && (datum->tags & TAGS_CONTAINER) && plan_hazards().destructors;
}

static void destroy_if(Fast *fast, const Datum *datum, Ir condition, bool checks_for_throw) {
    Module *module = fast->module;
    Block kept = begin_rarely_if(module, condition);
    if (release_may_throw(datum) && fast->now.op)
        call_in_frame(fast, "counted_destroy", pointer_of(fast, datum), checks_for_throw);
    else if (datum->tags & TAGS_CONTAINER)
        CALL_RUNTIME(module, nothing, counted_destroy, pointer_of(fast, datum));
    else
        CALL_RUNTIME(module, nothing, string_destroy, pointer_of(fast, datum));
    end_if(module, kept);
}

void datum_release(Fast *fast, Datum datum, bool checks_for_throw) {
    Module *module = fast->module;
    if (datum.lender || !(datum.tags & TAGS_COUNTED)) return;
    fast->has_failed = true;
    if (datum.tags & TAGS_CONTAINER) own_loans(fast, LENDER_HEAP);
    note_change(fast);
    Block after = tags_within(datum.tags, TAGS_COUNTED) ? NULL : begin_if(module, has_tags(fast, &datum, TAGS_COUNTED));
    Ir counted = pointer_of(fast, &datum);
    Ir refs = BUILD(module, Sub, ir_load(module, module->i32, counted, 0, ALIAS_COUNT), int32(module, 1));
    ir_store(module, refs, counted, 0, ALIAS_COUNT);
    bool may_be_quiet = (datum.tags & TAGS_CONTAINER) && !fast->program->image.hides_releases;
    Ir is_last = may_be_quiet ? COMPARE(module, SLE, refs, int32(module, 0)) : BUILD(module, IsNull, refs);
    if (!datum.facts.has_other_holder) destroy_if(fast, &datum, is_last, checks_for_throw);
    if (after) end_if(module, after);
}

// Collections are asked for by allocating, and are served there.
void require_no_interrupt(Fast *fast) {
    Module *module = fast->module;
    if (!plan_hazards().interrupts) return;
    Ir interrupts = load_request(module, module->i32, offsetof(Request, interrupts));
    LLVMSetVolatile(interrupts, true);
    guard_require(fast,
                  BUILD(module, IsNull, BUILD(module, And, interrupts, int32(module, ~(uint32_t)INTERRUPT_COLLECT))));
}

void run_if_interrupted(Fast *fast) {
    Module *module = fast->module;
    own_loans(fast, LENDER_HEAP);
    Ir interrupts = load_request(module, module->i32, offsetof(Request, interrupts));
    Block after = begin_rarely_if(module, BUILD(module, IsNotNull, interrupts));
    call_in_frame(fast, "request_interrupt", NULL, true);
    end_if(module, after);
    note_change(fast);
}
