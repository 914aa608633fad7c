// codegen/translate/flow.c: follows the flow of control, forwards. Handlers and backward `goto` are left to generic
// code.
#include "codegen/translate/operation.h"
#include "sema/infer/profile.h"

enum { LONGEST_ROUTE = 8 };

// How far building has come, and how many operations before that have been built again.
typedef struct Progress {
    uint32_t position, route_length;
} Progress;

static void translate_step(Builder *builder, uint32_t point, Progress progress);

static void exit_at(Builder *builder, uint32_t point) {
    builder_stand_at(builder, point);
    guard_exactly(builder, boolean(builder, false));
}

// A `finally` block jumps back to the few operations that finish what it interrupted. They are built again here.
static void follow_route(Builder *builder, uint32_t point, Progress progress) {
    for (; !builder->is_dead; point++) {
        OpCode code = builder->routine->ops.items[point].code;
        if (++progress.route_length <= LONGEST_ROUTE &&
            (code == OP_FREE || code == OP_COPY || code == OP_JUMP || code == OP_RETURN))
            translate_step(builder, point, progress);
        else
            exit_at(builder, point);
    }
}

static void go_to(Builder *builder, uint32_t target, Progress progress) {
    if (builder->is_dead) return;
    if (target > progress.position)
        join_add(builder, &builder->joins[target], NULL);
    else if (!loop_repeat(builder, target))
        follow_route(builder, target, progress);
}

// Tests.

// What a loop does not change is left as it is, or nothing that is made from it could be hoisted.
static void learn_order(Builder *builder, const Ssa *side, Ssa *condition) {
    for (uint32_t slot = 0; slot < builder->code->variable_count; slot++) {
        Ssa *value = builder->slots[slot];
        if (value && value->block && ssa_root(value) == ssa_root(side) && loop_may_change(builder, slot)) {
            refine_tags(builder, value, TYPE_INT, condition);
            return;
        }
    }
}

// The condition is true here.
static void learn_from(Builder *builder, Ssa *condition) {
    bool is_negated = condition->opcode == SSA_NOT;
    const Ssa *test = is_negated ? ssa_operand(condition, 0) : condition;
    if (test->opcode == SSA_HAS_TAGS) {
        uint32_t tags = (uint32_t)test->number;
        refine_tags(builder, ssa_operand(test, 0), is_negated ? TAGS_ALL & ~tags : tags, condition);
    } else if (test->opcode == SSA_IS_INSTANCE && !is_negated) {
        refine(builder, ssa_operand(test, 0), facts_of_instance(TYPE_OBJECT, test->subject, (Relation)test->kind),
               condition);
    } else if (test->opcode == SSA_LESS) {
        for (size_t i = 0; i < 2; i++) learn_order(builder, ssa_operand(test, i), condition);
    }
}

// The operands are released only now, since a destructor would have generic code go on from the destination.
static void take_side(Builder *builder, uint32_t point, Ssa *condition, uint32_t destination) {
    if (builder->is_dead) return;
    builder_stand_at(builder, point);
    builder->now.is_over = true;
    builder->now.resume = destination;
    if (condition) learn_from(builder, condition);
    release_operands(builder);
}

static void weigh_branch(const Builder *builder, Ssa *branch, bool is_taken_if_true) {
    const Observation *observed = builder->plan->observations ? &builder->plan->observations[builder->at.point] : NULL;
    if (!branch || !observed || !observed->count) return;
    double share = (double)observed->true_count / (double)observed->count;
    branch->constant = value_float(is_taken_if_true ? share : 1 - share);
}

static void translate_test(Builder *builder, uint32_t point, Progress progress) {
    const Op *op = builder->now.op;
    Ssa *answer = builder->now.answer, *negation = PUT(builder, NOT, answer);
    Ssa *jumps = op->is_negated ? negation : answer, *goes_on = op->is_negated ? answer : negation;
    Join onward = {0};
    weigh_branch(builder, join_add_if(builder, &onward, goes_on, EVEN), op->is_negated);
    take_side(builder, point, jumps, op->target);
    go_to(builder, op->target, progress);
    join_enter(builder, &onward, WITHIN_OPERATION);
    take_side(builder, point, goes_on, point + 1);
}

// Choices.

typedef VECTOR(uint32_t) Targets;

static uint32_t successor_for(Targets *targets, uint32_t target) {
    VECTOR_FOR_EACH(each, targets) {
        if (*each == target) return (uint32_t)(each - targets->items);
    }
    VECTOR_PUSH(targets, target);
    return (uint32_t)targets->count - 1;
}

static Cases *find_cases(const Builder *builder, Targets *targets) {
    const Op *op = builder->now.op;
    Cases *cases = NEW(Cases);
    successor_for(targets, op->cases[SWITCH_NO_MATCH]);
    if (builder->now.answers_by_key) {
        ARRAY_FOR_EACH(entry, constant_operand(builder, 1).array)
            VECTOR_PUSH(cases, (Case){entry.key.index, successor_for(targets, op->cases[entry.value.integer])});
        return cases;
    }
    for (uint32_t i = 0; i < op->case_count; i++) VECTOR_PUSH(cases, (Case){i, successor_for(targets, op->cases[i])});
    return cases;
}

static void translate_choice(Builder *builder, uint32_t point, Progress progress) {
    Targets targets = {0};
    cursor_put(&builder->at, (Ssa){.opcode = SSA_SWITCH, .subject = find_cases(builder, &targets)},
               SSA_LIST(builder->now.answer));
    BasicBlock *from = builder->at.block;
    Ssa **slots = slots_copy(builder);
    path_end(builder);
    VECTOR_FOR_EACH(target, &targets) {
        Join arm = {0};
        VECTOR_PUSH(&arm, (Edge){graph_add_block(builder->at.graph), slots, NULL});
        block_add_edge(from, arm.items[0].block);
        join_enter(builder, &arm, WITHIN_OPERATION);
        take_side(builder, point, NULL, *target);
        go_to(builder, *target, progress);
    }
}

// Steps.

static void translate_step(Builder *builder, uint32_t point, Progress progress) {
    const Op *op = &builder->routine->ops.items[point];
    if (op_has(op, MARKS)) return;
    builder_stand_at(builder, point);
    if (builder->now.advice->is_unvisited) {
        exit_at(builder, point);
    } else if (op->code == OP_JUMP) {
        go_to(builder, op->target, progress);
    } else if (op->code == OP_RETURN) {
        translate_return(builder);
    } else {
        translate_operation(builder, point);
        if (!builder->is_dead && op->case_count) translate_choice(builder, point, progress);
        if (!builder->is_dead && op->target != NO_INDEX) translate_test(builder, point, progress);
    }
}

void translate_range(Builder *builder, uint32_t start, uint32_t end) {
    for (uint32_t point = start; point < end; point++) {
        const Op *op = &builder->routine->ops.items[point];
        if (builder->joins[point].count) {
            join_add(builder, &builder->joins[point], NULL);
            builder->at.point = point;
            join_enter(builder, &builder->joins[point], point);
        }
        if (builder->is_dead) continue;
        if (op->code == OP_LOOP && !builder->plan->advice[point].is_unvisited) {
            translate_loop(builder, point);
            point = op->target - 1;
        } else {
            translate_step(builder, point, (Progress){point, 0});
        }
    }
}
