// codegen/translate/loop.c: loops, and the points at which generic code hands a frame back.
//
// The tags at a loop's head are settled before its body is built: from advice, for the slots that the loop changes.
// Each path that arrives there is guarded to fit.
#include "codegen/translate/operation.h"

typedef struct OpenLoop {
    struct OpenLoop *outer;
    uint32_t start, end;
    bool has_inner_loop, has_yield;
    bool *changes;         // by slot
    bool *changes_unseen;  // by slot: in a handler, or in other code that may not be built
    uint32_t *admitted;    // by slot: the tags that may arrive at the head, or 0 for whatever does
    Ssa **phis;            // by slot
    Ssa **admissions;      // by slot: see admit_range
    BasicBlock *header;
} OpenLoop;

typedef struct Round {
    struct Round *outer;
    uint32_t start;
    Join next;
} Round;

static void note_changes(const Builder *builder, uint32_t point, bool *changes) {
    const Op *op = &builder->routine->ops.items[point];
    for (const Operand *source = op->operands; source < op->operands + OPERAND_LIMIT; source++)
        for (uint32_t slot = source->index; operand_is_slot(*source) && slot < source->index + source->count; slot++)
            changes[slot] |= op_changes_slot(op, &builder->plan->advice[point], slot);
}

static OpenLoop survey(const Builder *builder, uint32_t start) {
    const Op *ops = builder->routine->ops.items;
    uint32_t count = builder->code->slot_count + 1;
    OpenLoop loop = {builder->loop,
                     start,
                     ops[start].target,
                     .changes = NEW_ARRAY(bool, count),
                     .changes_unseen = NEW_ARRAY(bool, count),
                     .admitted = NEW_ARRAY(uint32_t, count),
                     .phis = NEW_ARRAY(Ssa *, count),
                     .admissions = NEW_ARRAY(Ssa *, count)};
    bool is_past_handler = false;
    for (uint32_t point = start + 1; point < loop.end; point++) {
        const Op *op = &ops[point];
        loop.has_inner_loop |= op->code == OP_LOOP;
        loop.has_yield |= op_info[op->code].result == RESULT_RESUMED;
        is_past_handler |= op->code == OP_CATCH;
        note_changes(builder, point, loop.changes);
        if (is_past_handler || builder->plan->advice[point].is_unvisited)
            note_changes(builder, point, loop.changes_unseen);
    }
    return loop;
}

bool loop_may_change(const Builder *builder, uint32_t slot) {
    return builder->loop ? builder->loop->changes[slot] : !builder->caller || !builder->caller->loop;
}

// Generic code would hand the frame straight back at the head, so exits go to just after it.
static void stand_at_head(Builder *builder, const OpenLoop *loop) {
    builder_stand_at(builder, loop->start);
    builder->now.resume = loop->start + 1;
}

static bool is_dead_at_head(const Builder *builder, const OpenLoop *loop, uint32_t slot) {
    return slot < builder->code->variable_count && !plan_is_live(builder->routine, loop->start, slot);
}

static uint32_t advised_tags(const Builder *builder, const OpenLoop *loop, uint32_t slot) {
    uint32_t present = ssa_tags(builder->slots[slot]);
    if (slot >= builder->code->variable_count || !loop->changes[slot]) return present;
    uint32_t tags = builder->plan->advice[loop->start].at_head[slot];
    if (!(tags & (TYPE_MIXED | TAGS_REFERENCE)) || ((tags & TAGS_REFERENCE) && tags != TAGS_REFERENCE))
        return TAGS_VARIABLE;
    if (!tags_are_worth_guarding(tags & ~(uint32_t)(TAGS_UNDEFINED | TYPE_NULL))) tags |= TYPE_MIXED;
    return tags & present ? tags : tags | present;
}

static uint32_t admitted_tags(const Builder *builder, const OpenLoop *loop, uint32_t slot) {
    return advised_tags(builder, loop, slot) | (is_dead_at_head(builder, loop, slot) ? TAGS_UNCOUNTED_VARIABLE : 0);
}

// Handing back. The frame is taken if it holds what the first arrival did, or what the loop is expected to make of
// that.

static void guard_as_before(Builder *builder, uint32_t slot, Ssa *before) {
    Ssa *value = builder->slots[slot];
    if (before->opcode == SSA_CONSTANT && value_is_number(before->constant)) {
        guard(builder, PUT(builder, EQUAL, PUT(builder, BITS_OF, value), integer(builder, before->constant.integer)));
        builder->slots[slot] = before;
    } else if (ssa_tags(before) == TYPE_OBJECT && before->facts.class) {
        guard_class(builder, value, before->facts.class, before->facts.relation, guard);
    }
}

// The range of an int that the loop changes is not known yet. passes/facts.c fills it in, from the phi at the head.
static void admit_range(Builder *builder, const OpenLoop *loop, uint32_t slot) {
    Ssa test = {.opcode = SSA_IS_WITHIN, .number = INT64_MIN, .constant = value_int(INT64_MAX)};
    Ssa *is_within = cursor_append(&builder->at, ssa_new(&builder->at, test, SSA_LIST(builder->slots[slot])));
    guard_exactly(builder, is_within);
    Ssa *admission = ssa_new(&builder->at, (Ssa){.opcode = SSA_REFINE, .bound = facts_of_tags(TYPE_INT)},
                             SSA_LIST(builder->slots[slot], is_within));
    builder->slots[slot] = loop->admissions[slot] = cursor_append(&builder->at, admission);
}

static void admit_handing_back(Builder *builder, const OpenLoop *loop) {
    uint32_t count = builder->code->slot_count, *tags = NEW_ARRAY(uint32_t, count + 1);
    Ssa **before = slots_copy(builder);
    Join arrivals = {0};
    for (uint32_t slot = 0; slot < count; slot++)
        if (before[slot]) tags[slot] = admitted_tags(builder, loop, slot) | ssa_tags(before[slot]);
    join_add(builder, &arrivals, NULL);
    builder_enter_from_outside(builder, ENTRY_HANDED_BACK, loop->start);
    for (uint32_t slot = 0; slot < count; slot++) {
        Facts facts = facts_of_tags(slot < builder->code->variable_count ? TAGS_VARIABLE : TAGS_ALL);
        if (before[slot]) builder->slots[slot] = load_cell(builder, cell_of(builder, slot), facts);
    }
    guard_sample(builder);
    for (uint32_t slot = 0; slot < count; slot++) {
        if (!before[slot]) continue;
        builder->slots[slot]->expected = before[slot]->expected;
        guard_tags(builder, builder->slots[slot], tags[slot], guard);
        if (builder->is_dead || is_dead_at_head(builder, loop, slot)) continue;
        if (!loop->changes[slot])
            guard_as_before(builder, slot, before[slot]);
        else if (tags[slot] == TYPE_INT && !loop->changes_unseen[slot])
            admit_range(builder, loop, slot);
    }
    join_add(builder, &arrivals, NULL);
    join_enter(builder, &arrivals, loop->start);
}

// The head.

static void fit_head(Builder *builder, const OpenLoop *loop) {
    stand_at_head(builder, loop);
    for (uint32_t slot = 0; slot < builder->code->slot_count; slot++) {
        if (!loop->admitted[slot]) continue;
        guard_tags(builder, builder->slots[slot], loop->admitted[slot], guard);
        if (is_dead_at_head(builder, loop, slot) && !ssa_may_be(builder->slots[slot], TAGS_COUNTED))
            builder->slots[slot] = constant(builder, VALUE_UNDEFINED);
    }
}

static void jump_to_head(Builder *builder, const OpenLoop *loop) {
    for (uint32_t slot = 0; slot < builder->code->slot_count; slot++)
        if (loop->phis[slot]) VECTOR_PUSH(&loop->phis[slot]->operands, builder->slots[slot]);
    cursor_jump(&builder->at, loop->header);
}

bool loop_repeat(Builder *builder, uint32_t point) {
    for (Round *round = builder->round; round; round = round->outer)
        if (round->start == point) return join_add(builder, &round->next, NULL), true;
    const OpenLoop *loop = builder->loop;
    while (loop && loop->start != point) loop = loop->outer;
    if (!loop) return false;
    fit_head(builder, loop);
    if (plan_reenters_at(builder->routine, point)) guard_sample(builder);
    builder->now.resume = point;  // which serves the interrupt
    guard_no_interrupt(builder);
    if (!builder->is_dead) jump_to_head(builder, loop);
    path_end(builder);
    return true;
}

// After a `yield` every slot has been loaded anew, and so needs a phi.
static Ssa *phi_for(const Builder *builder, const OpenLoop *loop, uint32_t slot) {
    const Ssa *value = builder->slots[slot];
    uint32_t tags = loop->admitted[slot];
    if (!value || (!tags && !loop->has_yield) || (is_dead_at_head(builder, loop, slot) && !(tags & TAGS_COUNTED)))
        return NULL;
    Cursor header = builder->at;
    header.block = loop->header;
    Ssa *phi = cursor_phi(&header, tags ? facts_of_tags(tags) : value->facts, true);
    phi->expected = slot < builder->code->variable_count ? builder->plan->advice[loop->start].at_head[slot] : 0;
    return phi;
}

static void enter_head(Builder *builder, OpenLoop *loop) {
    uint32_t count = builder->code->slot_count;
    for (uint32_t slot = 0; slot < count; slot++) {
        bool is_forgotten = builder->slots[slot] && is_dead_at_head(builder, loop, slot) &&
                            (loop->has_yield || !ssa_may_be(builder->slots[slot], TAGS_COUNTED));
        if (builder->slots[slot] && (loop->changes[slot] || is_forgotten))
            loop->admitted[slot] = admitted_tags(builder, loop, slot);
    }
    fit_head(builder, loop);
    if (builder->is_dead) return;
    loop->header = graph_add_block(builder->at.graph);
    for (uint32_t slot = 0; slot < count; slot++) {
        loop->phis[slot] = phi_for(builder, loop, slot);
        if (loop->admissions[slot]) loop->admissions[slot]->subject = loop->phis[slot];
    }
    jump_to_head(builder, loop);
    builder->at.block = loop->header;
    for (uint32_t slot = 0; slot < count; slot++)
        if (loop->phis[slot]) builder->slots[slot] = loop->phis[slot];
    if (loop->has_yield) *receiver_slot(builder) = builder->at.graph->receiver;
    put_with_state(builder, (Ssa){.opcode = SSA_LOOP_HEAD}, NO_OPERANDS);
}

static void translate_round(Builder *builder, uint32_t start) {
    Round round = {builder->round, .start = start};
    builder->round = &round;
    translate_range(builder, start + 1, builder->routine->ops.items[start].target);
    builder->round = round.outer;
    builder->at.point = start;
    join_enter(builder, &round.next, start);
}

void translate_loop(Builder *builder, uint32_t point) {
    uint32_t rounds = rounds_to_unroll(builder, point);
    // One more is begun, in which the test fails.
    for (uint32_t round = 0; rounds && round <= rounds && !builder->is_dead; round++) translate_round(builder, point);
    if (builder->is_dead) return;
    OpenLoop loop = survey(builder, point);
    bool were_exits_costly = builder->exits_are_costly;
    stand_at_head(builder, &loop);
    if (plan_reenters_at(builder->routine, point) && !builder->at.graph->is_frameless && !builder->caller)
        admit_handing_back(builder, &loop);
    builder->loop = &loop;
    builder->exits_are_costly |= loop.has_inner_loop;
    enter_head(builder, &loop);
    translate_range(builder, point + 1, loop.end);
    builder->exits_are_costly = were_exits_costly;
    builder->loop = loop.outer;
}
