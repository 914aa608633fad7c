// codegen/translate/join.c: branches, and the phis where paths meet again.
#include "codegen/translate/builder.h"

Ssa **slots_copy(const Builder *builder) {
    size_t count = builder->code->slot_count + 1;
    return memcpy(NEW_ARRAY(Ssa *, count), builder->slots, count * sizeof(Ssa *));
}

void path_end(Builder *builder) {
    builder->is_dead = true;
    builder->at.block = graph_add_block(builder->at.graph);
}

void join_add(Builder *builder, Join *join, Ssa *value) {
    if (builder->is_dead) return;
    VECTOR_PUSH(join, (Edge){builder->at.block, slots_copy(builder), value});
    path_end(builder);
}

Ssa *join_add_if(Builder *builder, Join *join, Ssa *condition, Odds odds) {
    if (ssa_tags(condition) == TYPE_TRUE) join_add(builder, join, NULL);
    if (builder->is_dead || ssa_tags(condition) == TYPE_FALSE) return NULL;
    BasicBlock *taken = graph_add_block(builder->at.graph), *onward = graph_add_block(builder->at.graph);
    Ssa *branch = PUT(builder, BRANCH, condition);
    taken->is_rare = odds == RARELY;
    onward->is_rare = odds == USUALLY;
    block_add_edge(builder->at.block, taken);
    block_add_edge(builder->at.block, onward);
    VECTOR_PUSH(join, (Edge){taken, slots_copy(builder), NULL});
    builder->at.block = onward;
    return branch;
}

// Merging.

static bool refines(const Ssa *value, const Ssa *ancestor) {
    while (value != ancestor && value->opcode == SSA_REFINE) value = ssa_operand(value, 0);
    return value == ancestor;
}

// The best refinement that all of the values are refinements of, or NULL if they differ.
static Ssa *common_refinement(Ssa *const *values, size_t count) {
    Ssa *common = values[0];
    for (size_t i = 1; i < count; i++) {
        if (ssa_root(values[i]) != ssa_root(common)) return NULL;
        while (!refines(values[i], common)) common = ssa_operand(common, 0);
    }
    return common;
}

static Ssa *merge_values(Builder *builder, Ssa *const *values, size_t count, bool is_owned) {
    Facts facts = {0};
    uint32_t expected = 0;
    bool are_same = true;
    for (size_t i = 0; i < count; i++) {
        if (!values[i]) return NULL;
        are_same &= values[i] == values[0];
    }
    if (are_same) return values[0];
    for (size_t i = 0; i < count; i++)
        facts = facts_join(facts, values[i]->facts), expected |= expected_tags(values[i]);
    Ssa *common = common_refinement(values, count);
    if (common) return cursor_refine(&builder->at, common, facts, NULL);
    Ssa *phi = cursor_phi(&builder->at, facts, is_owned);
    for (size_t i = 0; i < count; i++) VECTOR_PUSH(&phi->operands, values[i]);
    phi->expected = expected;
    return phi;
}

// One scalar that nothing will read is as good as another.
static bool is_dead(const Builder *builder, uint32_t slot, uint32_t point) {
    if (slot >= builder->code->variable_count || point == WITHIN_OPERATION) return false;
    return point == AT_RETURN || !plan_is_live(builder->routine, point, slot);
}

static Ssa *merge(Builder *builder, const Join *join, uint32_t point) {
    BasicBlock *merged = graph_add_block(builder->at.graph);
    Ssa **values = NEW_ARRAY(Ssa *, join->count), *undefined = constant(builder, VALUE_UNDEFINED);
    VECTOR_FOR_EACH(edge, join) {
        builder->at.block = edge->block;
        cursor_jump(&builder->at, merged);
    }
    builder->at.block = merged;
    for (uint32_t slot = 0; slot <= builder->code->slot_count; slot++) {
        bool forgets_scalars = is_dead(builder, slot, point);
        for (size_t i = 0; i < join->count; i++) {
            Ssa *value = join->items[i].slots[slot];
            values[i] = forgets_scalars && value && !ssa_may_be(value, TAGS_COUNTED) ? undefined : value;
        }
        builder->slots[slot] = merge_values(builder, values, join->count, slot < builder->code->slot_count);
    }
    for (size_t i = 0; i < join->count; i++) values[i] = join->items[i].value;
    return merge_values(builder, values, join->count, point == AT_RETURN);
}

Ssa *join_enter(Builder *builder, Join *join, uint32_t point) {
    assert(builder->is_dead);
    Ssa *value = join->count ? join->items[0].value : constant(builder, VALUE_UNDEFINED);
    if (join->count == 1) {
        builder->at.block = join->items[0].block;
        memcpy((void *)builder->slots, (void *)join->items[0].slots, (builder->code->slot_count + 1) * sizeof(Ssa *));
    }
    if (join->count > 1) value = merge(builder, join, point);
    builder->is_dead = !join->count;
    *join = (Join){0};
    return value;
}

// Forks.

Fork fork_if(Builder *builder, Ssa *condition, Odds odds) {
    Fork fork = {0};
    join_add_if(builder, &fork.other, PUT(builder, NOT, condition),
                odds == EVEN     ? EVEN
                : odds == RARELY ? USUALLY
                                 : RARELY);
    return fork;
}

void fork_else(Builder *builder, Fork *fork, Ssa *value) {
    join_add(builder, &fork->done, value);
    join_enter(builder, &fork->other, WITHIN_OPERATION);
}

Ssa *fork_end(Builder *builder, Fork *fork, Ssa *value) {
    join_add(builder, &fork->done, value);
    return join_enter(builder, &fork->done, WITHIN_OPERATION);
}

Ssa *fork_end_or(Builder *builder, Fork *fork, Ssa *value, Ssa *otherwise) {
    fork_else(builder, fork, value);
    return fork_end(builder, fork, otherwise);
}
