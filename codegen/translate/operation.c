// codegen/translate/operation.c: what is common to all operations: their operands, their slow paths and their ends.
#include "codegen/translate/call.h"

// Operands and results.

static Ssa *dereference(Builder *builder, Ssa *value, uint32_t expected) {
    if (ssa_tags(value) == TAGS_REFERENCE)
        return load_value(builder, value, offsetof(Reference, value), MEMORY_REFERENCE, facts_of_tags(TYPE_MIXED),
                          expected);
    return cursor_put(&builder->at, (Ssa){.opcode = SSA_DEREFERENCE, .expected = expected}, SSA_LIST(value));
}

// It may still be a reference, where none is expected.
static Ssa *read_operand(Builder *builder, size_t index) {
    Operand source = builder->now.op->operands[index];
    uint32_t expected = builder->now.advice->operands[index];
    if (source.kind == OPERAND_CONSTANT) return constant(builder, constant_operand(builder, index));
    Ssa *value = builder->slots[source.index];
    if (!value) {
        Ssa *cell = cell_address(builder, cell_of(builder, source.index));
        return dereference(
            builder, load_value(builder, cell, 0, MEMORY_VARIABLE, facts_of_tags(TAGS_VARIABLE), expected), expected);
    }
    if (expected && value->block) value->expected = expected;
    bool is_unexpected = source.kind == OPERAND_VARIABLE && !builder->may_be_reference[source.index];
    return is_unexpected && ssa_tags(value) != TAGS_REFERENCE ? value : dereference(builder, value, expected);
}

Ssa *operand_or_undefined(Builder *builder, size_t index) {
    return guard_tags(builder, read_operand(builder, index), TAGS_ALL & ~TAGS_REFERENCE, guard);
}

Ssa *operand_value(Builder *builder, size_t index) {
    Ssa *value = read_operand(builder, index);
    return ssa_is(value, TYPE_MIXED) || assume(builder, &value, TYPE_MIXED)
               ? value
               : guard_tags(builder, value, TYPE_MIXED, guard);
}

Ssa *taken_operand(Builder *builder, size_t index) {
    Operand source = builder->now.op->operands[index];
    if (source.kind == OPERAND_TEMPORARY) guard_tags(builder, builder->slots[source.index], TYPE_MIXED, guard);
    return operand_value(builder, index);
}

void consume(Builder *builder, size_t index) {
    Operand source = builder->now.op->operands[index];
    for (uint32_t i = 0; source.is_consumed && i < source.count; i++) builder->slots[source.index + i] = NULL;
}

bool set_result(Builder *builder, Ssa *value) {
    Current *now = &builder->now;
    ResultMode mode = op_info[now->op->code].result;
    if (now->advice->result && value->block) value->expected = now->advice->result;
    if (mode == RESULT_TRUTH || mode == RESULT_CHOICE)
        now->answer = value;
    else
        builder->slots[now->op->result.index] = value;
    return true;
}

bool set_borrowed_result(Builder *builder, Ssa *value) {
    return !builder->now.op->result.kind || set_result(builder, retain(builder, value));
}

bool op_changes_slot(const Op *op, const Advice *advice, uint32_t slot) {
    uint32_t offset = slot - op->operands[0].index;
    bool is_in_first = operand_is_slot(op->operands[0]) && offset < op->operands[0].count;
    if (op->code == OP_ITERATE_NEXT) return is_in_first && offset == 1;
    if (op_has(op, EXTENDS_FIRST)) return is_in_first;
    for (size_t i = 0; i < OPERAND_LIMIT; i++)
        if (op_may_write(op, advice, i) && op->operands[i].index == slot) return true;
    return false;
}

// Ending an operation.

void release_garbage(Builder *builder) {
    Current *now = &builder->now;
    while (now->garbage.count) {
        Ssa *value = now->garbage.items[0].value;
        now->garbage.items++, now->garbage.count--, now->garbage.capacity--;
        release(builder, value);
    }
}

void release_operands(Builder *builder) {
    const Op *op = builder->now.op;
    Ssa *pinned = builder->now.pinned;
    builder->now.pinned = NULL;
    if (pinned) release(builder, pinned);
    for (size_t turn = 0; turn < OPERAND_LIMIT; turn++) {
        const Operand *source = &op->operands[operand_released_at(op, turn)];
        for (uint32_t slot = source->index; source->is_consumed && slot < source->index + source->count; slot++) {
            Ssa *value = builder->slots[slot];
            builder->slots[slot] = NULL;
            if (value) release(builder, value);
        }
    }
}

// A result that is undefined fails the guard on its tags, so that also serves to notice an exception.
static void check_result(Builder *builder) {
    const Current *now = &builder->now;
    Ssa *result = builder->slots[now->op->result.index];
    uint32_t possible = ssa_tags(result) & ~(uint32_t)(now->throwing == THROWS_IF_UNDEFINED ? TAGS_UNDEFINED : 0);
    bool may_be_dropped =
        op_is_call(now->op) && (now->op->detail & CALL_DISCARDS) && (now->advice->result & TAGS_CONTAINER);
    if (tags_are_worth_guarding(now->advice->result & possible) && !may_be_dropped) {
        guard_tags(builder, result, now->advice->result & possible, guard);
    } else if (now->throwing == THROWS_IF_UNDEFINED) {
        Ssa *is_defined = has_tags(builder, result, possible);
        exit_if_thrown(builder, PUT(builder, NOT, is_defined));
        refine_tags(builder, result, possible, is_defined);
    }
}

static void check_written_variables(Builder *builder) {
    const Current *now = &builder->now;
    for (const Operand *source = now->op->operands; source < now->op->operands + OPERAND_LIMIT; source++) {
        Ssa *value = source->kind == OPERAND_VARIABLE ? builder->slots[source->index] : NULL;
        if (value && value->opcode == SSA_LOAD_CELL && tags_are_worth_guarding(now->advice->written) &&
            op_changes_slot(now->op, now->advice, source->index))
            guard_tags(builder, value, now->advice->written, guard);
    }
}

static bool op_jumps(const Op *op) { return op->target != NO_INDEX || op->case_count; }

static void finish(Builder *builder) {
    Current *now = &builder->now;
    const Op *op = now->op;
    ResultMode mode = op_info[op->code].result;
    now->is_over = true;
    now->resume = op_has(op, ENDS) || op_jumps(op) ? NO_INDEX : builder->at.point + 1;
    if (mode == RESULT_TRUTH && op->result.kind)
        builder->slots[op->result.index] = op->is_negated ? PUT(builder, NOT, now->answer) : now->answer;
    if (now->throwing == THROWS_MAYBE)
        exit_if_thrown(builder, op_has(op, ENDS) ? boolean(builder, true) : has_thrown_value(builder));
    if (now->checks_result) check_result(builder);
    if (!op_jumps(op)) {
        release_garbage(builder);
        release_operands(builder);
        check_written_variables(builder);
    }
    if (now->polls) poll_for_collection(builder);
    if (op_action(op) == ACTION_BEGIN && !builder->is_dead) settle_callee(builder);
    join_add(builder, &now->done, op_jumps(op) || mode == RESULT_RESUMED ? now->answer : NULL);
}

void finish_path(Builder *builder) {
    Current *now = &builder->now;
    if (!builder->is_dead) finish(builder);
    *now = (Current){now->op,           now->advice,       builder->at.point,
                     .slow = now->slow, .done = now->done, .answers_by_key = now->answers_by_key};
}

// Paths.

static void translate_paths(Builder *builder) {
    static bool (*const translations[])(Builder *builder) = {
#define TRANSLATION(id, function) [OP_##id] = (function),
#include "codegen/translate/operations.def"
    };
    Current *now = &builder->now;
    OpCode code = now->op->code;
    if (builder->is_dead) return;
    if (code >= COUNT_OF(translations) || !translations[code] || !translations[code](builder))
        join_add(builder, &now->slow, NULL);
    finish_path(builder);
    if (!now->slow.count) return;
    join_enter(builder, &now->slow, WITHIN_OPERATION);
    call_runtime(builder);
    finish_path(builder);
}

// A variable that is written is either in registers or behind a reference, so where it may be both there are two paths.
static Ssa *variable_in_doubt(const Builder *builder) {
    const Op *op = builder->now.op;
    Operand first = op->operands[0];
    bool writes_through =
        op_stores(op) && op_has(op, WRITES_FIRST) && op_action(op) != ACTION_BIND && op_action(op) != ACTION_UNSET;
    Ssa *variable = writes_through && first.kind == OPERAND_VARIABLE ? builder->slots[first.index] : NULL;
    bool is_in_doubt = variable && builder->may_be_reference[first.index] && ssa_may_be(variable, TAGS_REFERENCE);
    return is_in_doubt && ssa_tags(variable) != TAGS_REFERENCE ? variable : NULL;
}

void translate_operation(Builder *builder, uint32_t point) {
    Join plain = {0};
    builder_stand_at(builder, point);
    const Op *op = builder->now.op;
    if (op_action(op) == ACTION_BEGIN) builder->origins[op->result.index] = builder->now.advice;
    Ssa *variable = variable_in_doubt(builder);
    if (variable) {
        Ssa *is_reference = has_tags(builder, variable, TAGS_REFERENCE), *is_plain = PUT(builder, NOT, is_reference);
        join_add_if(builder, &plain, is_plain, EVEN);
        refine_tags(builder, variable, TAGS_REFERENCE, is_reference);
        translate_paths(builder);
        join_enter(builder, &plain, WITHIN_OPERATION);
        refine_tags(builder, variable, TAGS_ALL & ~TAGS_REFERENCE, is_plain);
    }
    translate_paths(builder);
    builder->now.answer = join_enter(builder, &builder->now.done, WITHIN_OPERATION);
    if (op_info[op->code].result == RESULT_RESUMED && !builder->is_dead) suspend(builder);
}
