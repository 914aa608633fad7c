// codegen/translate/rounds.c: finds the loops that have so few rounds that each can be built by itself, such as those
// over the neighbours of a cell. This is only a guess: a loop that turns out to go on is then built as any other.
#include "codegen/translate/operation.h"

enum { MOST_ROUNDS = 9, MOST_OPERATIONS = 320 };

static const Op *op_at(const Builder *builder, uint32_t point) { return &builder->routine->ops.items[point]; }

// The constant that an operand is, or that the operation just before is likely to have put there.
static Value likely_constant(const Builder *builder, uint32_t point, size_t index) {
    const Op *op = op_at(builder, point);
    if (op->operands[index].kind != OPERAND_TEMPORARY) return operand_constant(builder->routine, op->operands[index]);
    if (op[-1].code == OP_COPY) return operand_constant(builder->routine, op[-1].operands[0]);
    return builder->plan->advice[point - 1].constant;
}

static uint32_t rounds_of_foreach(const Builder *builder, uint32_t start) {
    const Op *source = op_at(builder, start - 2);
    if (op_at(builder, start - 1)->detail) return 0;
    if (source->code == OP_ARRAY) return source->operands[0].count;
    if (source->code == OP_COPY && source->operands[0].kind == OPERAND_VARIABLE) {
        const Ssa *variable = builder->slots[source->operands[0].index];
        return variable ? literal_length(variable) : 0;
    }
    Value subject = likely_constant(builder, start - 1, 0);
    return subject.tag == TAG_ARRAY ? literal_length(constant(builder, subject)) : 0;
}

static bool is_variable(Operand operand, uint32_t slot) {
    return operand.kind == OPERAND_VARIABLE && operand.index == slot;
}

// What a round adds to the counter, or 0 unless it changes only at the round's end.
static int64_t step_of(const Builder *builder, uint32_t start, uint32_t counter) {
    uint32_t last = op_at(builder, start)->target - 2;
    for (uint32_t point = start; point < last; point++)
        if (op_changes_slot(op_at(builder, point), &builder->plan->advice[point], counter)) return 0;
    const Op *update = op_at(builder, last);
    if (update->code != OP_UPDATE || !is_variable(update->operands[0], counter)) return 0;
    Value amount = operand_constant(builder->routine, update->operands[1]);
    switch (update->detail) {
    case ARITHMETIC_INCREMENT: return 1;
    case ARITHMETIC_DECREMENT: return -1;
    case ARITHMETIC_ADD: return amount.tag == TAG_INT ? amount.integer : 0;
    case ARITHMETIC_SUBTRACT: return amount.tag == TAG_INT ? (int64_t)-amount.bits : 0;
    default: return 0;
    }
}

static uint32_t rounds_of_for(const Builder *builder, uint32_t start) {
    uint32_t counter = op_at(builder, start - 1)->operands[0].index;
    uint32_t point = start + 1 + (builder->plan->advice[start + 1].constant.tag == TAG_INT);
    const Op *test = op_at(builder, point);
    bool is_left = is_variable(test->operands[0], counter);
    if (!builder->slots[counter] || builder->may_be_reference[counter] ||
        (test->code != OP_LESS && test->code != OP_LESS_OR_EQUAL) || test->target != op_at(builder, start)->target ||
        !is_variable(test->operands[!is_left], counter))
        return 0;
    Value first = likely_constant(builder, start - 1, 1), limit = likely_constant(builder, point, is_left);
    __int128 step = step_of(builder, start, counter), distance = (__int128)limit.integer - first.integer;
    if (!is_left) step = -step, distance = -distance;
    if (first.tag != TAG_INT || limit.tag != TAG_INT || step <= 0 || distance < 0 || distance / step > MOST_ROUNDS)
        return 0;
    return (uint32_t)((distance + step - (test->code == OP_LESS)) / step);
}

// 0 if it is not known.
static uint32_t rounds_of(const Builder *builder, uint32_t start) {
    const Op *before = start ? op_at(builder, start - 1) : NULL;
    if (before && before->code == OP_ITERATE && start > 1) return rounds_of_foreach(builder, start);
    return before && before->code == OP_ASSIGN && before->operands[0].kind == OPERAND_VARIABLE
               ? rounds_of_for(builder, start)
               : 0;
}

// In operations, with its inner loops unrolled too; more than the most, if it cannot be.
static uint32_t unrolled_size(const Builder *builder, uint32_t start) {
    uint32_t rounds = rounds_of(builder, start), size = 0;
    if (!rounds || rounds > MOST_ROUNDS) return MOST_OPERATIONS + 1;
    for (uint32_t point = start + 1; point < op_at(builder, start)->target && size <= MOST_OPERATIONS; point++) {
        const Op *op = op_at(builder, point);
        if (op_info[op->code].result == RESULT_RESUMED) return MOST_OPERATIONS + 1;
        size += op->code == OP_LOOP ? unrolled_size(builder, point) : 1;
        if (op->code == OP_LOOP) point = op->target - 1;
    }
    return rounds * size;
}

uint32_t rounds_to_unroll(const Builder *builder, uint32_t start) {
    bool is_worth_it =
        is_favoured(builder) && !builder->at.graph->is_recording && unrolled_size(builder, start) <= MOST_OPERATIONS;
    return is_worth_it ? rounds_of(builder, start) : 0;
}
