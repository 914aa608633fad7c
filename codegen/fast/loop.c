// codegen/fast/loop.c: loops, and the points at which generic code hands a frame back.
//
// The state at a loop's head is settled before its body is built: from advice, for the slots that the loop changes.
// Each path that arrives there is guarded to fit. A small innermost loop is built twice, so that the first round
// absorbs what changes only once, such as a sum that starts as the int 0, and later rounds find its guards done.
//
// If such a loop indexes lists, it is first built on the hope that they are packed and unshared. With no call left in
// it, LLVM can hoist their fields. When the hope fails, the round is finished, and the loop goes on, in a careful copy.
#include "codegen/fast/state.h"

enum { LONGEST_PEELED_LOOP = 90, LONGEST_HOPEFUL_LOOP = 50 };

typedef struct Loop {
    struct Loop *outer;
    uint32_t start, end;
    bool has_inner_loop, has_yield, has_call, uses_lists, uses_tables;
    bool *changes;  // by slot
    Join repeats;   // from a peeled first round
    Block head;     // NULL during that round
    Datum *shapes;
} Loop;

static void forget_all(Fast *fast) {
    for (uint32_t slot = 0; slot < fast->code->slot_count; slot++) {
        const Datum *datum = &fast->state.slots[slot];
        if (datum->tags) slot_forget(fast, slot, slot < fast->code->variable_count ? TAGS_VARIABLE : TAGS_ALL);
    }
    fast->self->facts = (Facts){0};
    if (fast->scope && fast->self->tags == TYPE_OBJECT) note_kinship(fast->self, fast->scope, KIN_INSTANCE);
    fast->state = (State){fast->state.slots, .is_framed = true};
}

void reenter_at(Fast *fast, uint32_t point) {
    Block block = block_new(fast->module);
    LLVMAddCase(fast->dispatch, int32(fast->module, point), block);
    fast->is_reentered[point] = true;
    block_enter(fast->module, block);
    forget_all(fast);
}

static Loop survey(Fast *fast, uint32_t start) {
    const Op *ops = fast->routine->ops.items;
    Loop loop = {fast->loop, start, ops[start].target, .changes = NEW_ARRAY(bool, fast->datum_count)};
    for (uint32_t point = start + 1; point < loop.end; point++) {
        const Op *op = &ops[point];
        const Advice *advice = &fast->plan->advice[point];
        loop.has_inner_loop |= op->code == OP_LOOP;
        if (op->code == OP_ITERATE_NEXT || (op_subject(op) == SUBJECT_ELEMENT && op_action(op) != ACTION_TEST &&
                                            op_action(op) != ACTION_UNSET && op->operands[1].kind)) {
            uint32_t key_tags = op->code == OP_ITERATE_NEXT ? advice->held : advice->operands[1];
            loop.uses_lists |= advice->operands[0] == TYPE_ARRAY && key_tags == TYPE_INT;
            loop.uses_tables |=
                op->code == OP_ITERATE_NEXT && (advice->operands[0] != TYPE_ARRAY || key_tags != TYPE_INT);
        }
        loop.has_yield |= op_info[op->code].result == RESULT_RESUMED;
        loop.has_call |= op_info[op->code].result == RESULT_PAIR && !calls_leaf(advice) &&
                         !(advice->callee && (advice->callee->flags & CODE_BUILTIN));
        for (const Operand *source = op->operands; source < op->operands + OPERAND_LIMIT; source++)
            for (uint32_t i = 0; operand_is_slot(*source) && i < source->count; i++)
                loop.changes[source->index + i] |= op_changes_slot(op, advice, source->index + i);
    }
    return loop;
}

bool loop_is_left_unless(const Fast *fast, const Op *test) {
    Operand bound = test->operands[1];
    return test->is_negated && test->target == fast->loop->end &&
           !(bound.kind == OPERAND_VARIABLE && fast->loop->changes[bound.index]);
}

// Guards that fail at the head exit to just after it, since generic code would hand the frame straight back there.
static void stand_at_head(Fast *fast, const Loop *loop) {
    fast->now = (Current){loop->start, &fast->routine->ops.items[loop->start], .exit_point = loop->start + 1};
}

static void require_shape(Fast *fast, uint32_t slot, const Datum *shape) {
    bool takes_any_scalar = shape->is_unread && !tags_within(shape->tags, TAGS_COUNTED);
    require_tags(fast, slot, shape->tags | (takes_any_scalar ? TAGS_UNCOUNTED_VARIABLE : 0));
}

static uint32_t advised_tags(const Fast *fast, const uint16_t *advice, uint32_t slot) {
    uint32_t present = fast->state.slots[slot].tags;
    if (slot >= fast->code->variable_count) return present;
    uint32_t tags = advice[slot] & TAGS_REFERENCE && advice[slot] != TAGS_REFERENCE ? TAGS_VARIABLE : advice[slot];
    if (!(tags & (TYPE_MIXED | TAGS_REFERENCE))) return TAGS_VARIABLE;
    if (!is_worth_guarding(tags & ~(uint32_t)(TAGS_UNDEFINED | TYPE_NULL))) tags |= TYPE_MIXED;
    return tags & present ? tags : tags | present;
}

// The frame is taken back if it holds what the first arrival did, or what the loop is expected to make of that.
static void admit_reentry(Fast *fast, const Loop *loop) {
    const Advice *advice = &fast->plan->advice[loop->start];
    Join arrivals = {0};
    Datum *shapes = state_copy(fast).slots;
    for (uint32_t slot = 0; slot < fast->code->variable_count; slot++) {
        if (loop->changes[slot]) shapes[slot].tags |= advised_tags(fast, advice->at_head, slot);
        if (!plan_is_live(fast->routine, loop->start, slot))
            shapes[slot] = shape_of_unread(fast, shapes[slot].tags, true);
    }
    join_add(fast, &arrivals);
    reenter_at(fast, loop->start);
    require_sample(fast);
    for (uint32_t slot = 0; slot < fast->code->slot_count && !loop->has_yield; slot++) {
        if (!shapes[slot].tags || (slot < fast->code->variable_count && fast->plan->is_exposed[slot])) continue;
        require_shape(fast, slot, &shapes[slot]);
        if (shapes[slot].tag && shapes[slot].tags != TAGS_UNDEFINED) slot_at(fast, slot);
    }
    join_add(fast, &arrivals);
    join_enter(fast, &arrivals, loop->start);
}

static Datum shape_at_head(Fast *fast, const Loop *loop, const uint16_t *advice, uint32_t slot) {
    const Datum *datum = &fast->state.slots[slot];
    bool is_variable = slot < fast->code->variable_count;
    if (is_variable && fast->plan->is_exposed[slot]) return *datum;
    if (loop->has_yield)
        return (Datum){.tags = is_variable ? TAGS_VARIABLE : TAGS_ALL,
                       .is_stored = true,
                       .is_unread = is_variable && !plan_is_live(fast->routine, loop->start, slot)};
    uint32_t tags = advised_tags(fast, advice, slot);
    if (is_variable && !plan_is_live(fast->routine, loop->start, slot)) return shape_of_unread(fast, tags, true);
    return (Datum){tags, is_variable ? advice[slot] : 0, int32(fast->module, 0), .is_stored = tags & TAGS_COUNTED};
}

static bool is_reshaped(const Fast *fast, const Loop *loop, uint32_t slot) {
    return loop->shapes[slot].tags && (loop->changes[slot] || loop->has_yield) &&
           (slot >= fast->code->variable_count || !fast->plan->is_exposed[slot]);
}

static void fit_head(Fast *fast, const Loop *loop) {
    stand_at_head(fast, loop);
    for (uint32_t slot = 0; slot < fast->code->slot_count; slot++)
        if (is_reshaped(fast, loop, slot)) require_shape(fast, slot, &loop->shapes[slot]);
    for (uint32_t slot = 0; slot < fast->code->slot_count; slot++)
        if (is_reshaped(fast, loop, slot)) slot_conform(fast, slot, &loop->shapes[slot]);
}

static void jump_to_head(Fast *fast, const Loop *loop) {
    Block from = block_current(fast->module);
    for (uint32_t slot = 0; slot < fast->code->slot_count; slot++) {
        const Datum *shape = &loop->shapes[slot], *datum = &fast->state.slots[slot];
        if (!is_reshaped(fast, loop, slot) || !shape->tag) continue;
        if (!is_single(shape->tags)) LLVMAddIncoming(shape->tag, (Ir[]){tag_of(fast, datum)}, &from, 1);
        if (shape->payload)
            LLVMAddIncoming(shape->payload, (Ir[]){payload_as(fast, datum, LLVMTypeOf(shape->payload))}, &from, 1);
    }
    ir_jump(fast->module, loop->head);
}

static void poll(Fast *fast, const Loop *loop) {
    if (plan_reenters_at(fast->routine, loop->start)) require_sample(fast);
    if (!plan_hazards().interrupts) return;
    fast->now.exit_point = loop->start;
    note_change(fast);
    require_no_interrupt(fast);
    note_change(fast);
}

bool loop_repeat(Fast *fast, uint32_t point) {
    Loop *loop = fast->loop;
    while (loop && loop->start != point) loop = loop->outer;
    if (!loop) return false;
    if (!loop->head) {
        join_add(fast, &loop->repeats);
        return true;
    }
    fit_head(fast, loop);
    if (!fast->state.is_dead) poll(fast, loop);
    if (!fast->state.is_dead) jump_to_head(fast, loop);
    state_die(fast);
    return true;
}

static void emit_rounds(Fast *fast, Loop *loop, const uint16_t *advice) {
    loop->shapes = state_copy(fast).slots;
    for (uint32_t slot = 0; slot < fast->code->slot_count; slot++)
        if (is_reshaped(fast, loop, slot)) loop->shapes[slot] = shape_at_head(fast, loop, advice, slot);
    fit_head(fast, loop);
    if (fast->state.is_dead) return;
    Block entry = block_current(fast->module);
    loop->head = block_new(fast->module);
    LLVMPositionBuilderAtEnd(fast->module->builder, loop->head);
    for (uint32_t slot = 0; slot < fast->code->slot_count; slot++)
        if (is_reshaped(fast, loop, slot) && loop->shapes[slot].tag) shape_add_phis(fast, &loop->shapes[slot]);
    LLVMPositionBuilderAtEnd(fast->module->builder, entry);
    jump_to_head(fast, loop);
    LLVMPositionBuilderAtEnd(fast->module->builder, loop->head);
    if (loop->has_yield) forget_all(fast);
    for (uint32_t slot = 0; slot < fast->code->slot_count; slot++)
        if (is_reshaped(fast, loop, slot)) fast->state.slots[slot] = loop->shapes[slot];
    note_change(fast);
    emit_range(fast, loop->start + 1, loop->end);
}

// What the loop does not change is counted and stored once, here.
static void prepare_frame(Fast *fast, const Loop *loop) {
    frame_push(fast);
    for (uint32_t slot = 0; slot < fast->code->slot_count; slot++) {
        bool is_temporary = slot >= fast->code->variable_count;
        if (!fast->state.slots[slot].tags || !(is_temporary || slot < code_parameter_total(fast->code))) continue;
        datum_own(fast, &fast->state.slots[slot]);
        if (!loop->changes[slot]) slot_store(fast, slot);
    }
}

static void emit_peeled(Fast *fast, Loop *loop) {
    loop->head = NULL;
    note_change(fast);
    emit_range(fast, loop->start + 1, loop->end);
    join_enter(fast, &loop->repeats, loop->start);
    if (!fast->state.is_dead) emit_rounds(fast, loop, fast->plan->advice[loop->start].in_later_rounds);
}

// Leaves the setbacks as the only ways into the copy that is built next.
static void emit_hopefully(Fast *fast, Loop *loop) {
    Join *setbacks = fast->setbacks = NEW_ARRAY(Join, loop->end);
    emit_peeled(fast, loop);
    fast->setbacks = NULL;
    for (uint32_t point = loop->start + 1; point < loop->end; point++) fast->joins[point] = setbacks[point];
}

void emit_loop(Fast *fast, uint32_t point) {
    Loop loop = survey(fast, point);
    bool were_exits_costly = fast->exits_are_costly;
    stand_at_head(fast, &loop);
    prepare_frame(fast, &loop);
    if (plan_reenters_at(fast->routine, point) && (point || fast->plan->form == FAST_FUNCTION))
        admit_reentry(fast, &loop);
    fast->loop = &loop;
    fast->exits_are_costly |= loop.has_inner_loop;
    bool is_small = !loop.has_inner_loop && !loop.has_yield && !loop.has_call;
    if (is_small && loop.uses_lists && !loop.uses_tables && loop.end - point <= LONGEST_HOPEFUL_LOOP &&
        fast->plan->is_favoured)
        emit_hopefully(fast, &loop);
    if (is_small && loop.end - point <= LONGEST_PEELED_LOOP)
        emit_peeled(fast, &loop);
    else if (!fast->state.is_dead)
        emit_rounds(fast, &loop, fast->plan->advice[point].at_head);
    fast->exits_are_costly = were_exits_costly;
    fast->loop = loop.outer;
}
