#include "codegen/translate/operation.h"

// Guards.

static void exit_unless(Builder *builder, Ssa *condition, uint32_t traits) {
    if (builder->is_dead || ssa_tags(condition) == TYPE_TRUE) return;
    if (ssa_tags(condition) != TYPE_FALSE) {
        put_with_state(builder, (Ssa){.opcode = SSA_GUARD, .traits = traits}, SSA_LIST(condition));
        return;
    }
    put_with_state(builder, (Ssa){.opcode = SSA_EXIT}, NO_OPERANDS);
    path_end(builder);
}

void guard_exactly(Builder *builder, Ssa *condition) { exit_unless(builder, condition, 0); }

void guard(Builder *builder, Ssa *condition) {
    const Current *now = &builder->now;
    bool has_slow_path = op_info[now->op->code].function && now->resume == builder->at.point && !now->is_over;
    if (now->advice->fails_often && has_slow_path)
        guard_or_slow_path(builder, condition);
    else
        exit_unless(builder, condition, IS_SPECULATION);
}

void guard_or_slow_path(Builder *builder, Ssa *condition) {
    if (builder->at.graph->is_frameless) {
        exit_unless(builder, condition, IS_SPECULATION);
        return;
    }
    Ssa *branch = join_add_if(builder, &builder->now.slow, PUT(builder, NOT, condition), RARELY);
    if (branch) branch->traits |= IS_SPECULATION;
}

// Each request of a site loads its classes anew, and runs most of its functions once.
void guard_warm(Builder *builder, Ssa *condition) {
    bool is_often_cold = builder->at.graph->program->options->web_root.bytes;
    (builder->exits_are_costly || is_often_cold ? guard_or_slow_path : guard)(builder, condition);
}

Ssa *has_thrown_value(Builder *builder) {
    Ssa *exception = load_pointer(builder, address(builder, ADDRESS_SYMBOL, "request"), offsetof(Request, exception),
                                  MEMORY_REQUEST);
    return differs(builder, exception, null_address(builder));
}

void exit_if_thrown(Builder *builder, Ssa *has_thrown) {
    Current *now = &builder->now;
    Current before = *now;
    now->resume = NO_INDEX;
    now->is_no_failure = true;
    guard_exactly(builder, PUT(builder, NOT, has_thrown));
    *now = before;
}

void guard_sample(Builder *builder) {
    if (!builder->at.graph->is_recording) return;
    builder->now.is_no_failure = true;
    guard_exactly(builder, cursor_put(&builder->at, (Ssa){.opcode = SSA_IS_SAMPLED}, NO_OPERANDS));
    builder->now.is_no_failure = false;
}

static Ssa *is_interrupted(Builder *builder, uint32_t bits) {
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_IS_INTERRUPTED, .number = bits}, NO_OPERANDS);
}

void guard_no_interrupt(Builder *builder) {
    if (plan_hazards().interrupts)
        exit_unless(builder, PUT(builder, NOT, is_interrupted(builder, ~(uint32_t)INTERRUPT_COLLECT)), IS_SPECULATION);
}

void poll_for_collection(Builder *builder) {
    Fork fork = fork_if(builder, is_interrupted(builder, UINT32_MAX), RARELY);
    put_with_state(builder, (Ssa){.opcode = SSA_INTERRUPT}, NO_OPERANDS);
    exit_if_thrown(builder, has_thrown_value(builder));
    fork_end_or(builder, &fork, NULL, NULL);
}

// What guards show.

Ssa *refine(Builder *builder, Ssa *value, Facts facts, Ssa *condition) {
    Ssa *refined = cursor_refine(&builder->at, value, facts, condition), *root = ssa_root(value);
    if (refined == value || !value->block || builder->is_dead) return refined;
    for (Ssa **slot = builder->slots; slot <= receiver_slot(builder); slot++)
        if (*slot == value || *slot == root) *slot = refined;
    return refined;
}

Ssa *guard_tags(Builder *builder, Ssa *value, uint32_t tags, Guard *how) {
    Ssa *condition = has_tags(builder, value, tags);
    how(builder, condition);
    return refine_tags(builder, value, tags, condition);
}

static bool guard_expected(Builder *builder, Ssa **value, uint32_t tags, Guard *how) {
    uint32_t expected = expected_tags(*value) & tags;
    if (expected) *value = guard_tags(builder, *value, tags_are_worth_guarding(expected) ? expected : tags, how);
    return expected;
}

bool assume(Builder *builder, Ssa **value, uint32_t tags) { return guard_expected(builder, value, tags, guard); }

bool narrow(Builder *builder, Ssa **value, uint32_t tags) {
    return guard_expected(builder, value, tags, tags_within(expected_tags(*value), tags) ? guard : guard_or_slow_path);
}

// Counts.

Ssa *retain(Builder *builder, Ssa *value) {
    if (ssa_may_be(value, TAGS_COUNTED)) PUT(builder, RETAIN, value);
    return value;
}

Ssa *transfer(Builder *builder, Ssa *value) {
    if (ssa_may_be(value, TAGS_COUNTED)) PUT(builder, TRANSFER, value);
    return value;
}

bool release_may_run_code(const Ssa *value) { return ssa_may_be(value, TAGS_CONTAINER) && plan_hazards().destructors; }

void release(Builder *builder, Ssa *value) {
    if (release_may_run_code(value))
        put_with_state(builder, (Ssa){.opcode = SSA_RELEASE}, SSA_LIST(value));
    else if (ssa_may_be(value, TAGS_COUNTED))
        PUT(builder, RELEASE, value);
}

void discard_later(Builder *builder, Ssa *value, uint32_t cell) {
    if (ssa_may_be(value, TAGS_COUNTED)) VECTOR_PUSH(&builder->now.garbage, (Garbage){value, cell});
}
