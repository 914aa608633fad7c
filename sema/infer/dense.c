// sema/infer/dense.c: finds the variables that are worth keeping as dense lists (rt/core/values/dense.h).
//
// Such a variable is filled with one scalar and then only indexed, with scalars of that type. Any other use inflates
// the list, which costs as much as filling it, so those must come last and outside every loop.
#include "base/memory.h"
#include "sema/infer/plan.h"

typedef struct Usage {
    uint32_t tags;  // of all that is put in it
    bool is_filled, is_indexed_in_loop, is_spent, is_unfit;
} Usage;

bool op_indexes_list(const Op *op) {
    return op->operands[1].kind && op_subject(op) == SUBJECT_ELEMENT && op_action(op) != ACTION_PLACE &&
           op_action(op) != ACTION_UNSET;
}

static bool calls_array_fill(const Routine *routine, const Op *call) {
    const Op *begin = call - 1;
    while (op_info[begin->code].result != RESULT_PAIR || begin->result.index != call->operands[0].index) begin--;
    const Code *callee = routine->plan->advice[begin - routine->ops.items].callee;
    return callee && (callee->flags & CODE_BUILTIN) && string_is(callee->function.name, "array_fill");
}

uint32_t variable_filled_by(const Routine *routine, uint32_t point) {
    const Op *call = &routine->ops.items[point], *next = call + 1;
    bool is_assigned = call->code == OP_CALL && next->code == OP_ASSIGN && !next->result.kind &&
                       next->operands[0].kind == OPERAND_VARIABLE && op_consumes(next, call->result.index);
    return is_assigned && calls_array_fill(routine, call) ? next->operands[0].index : NO_INDEX;
}

static uint32_t tags_at_element(const Op *op, const Advice *advice) {
    uint32_t held = advice->held & ~(uint32_t)TAGS_UNDEFINED;
    return held | (op->code == OP_ASSIGN_ELEMENT ? advice->operands[2] : 0);
}

static void note_use(Usage *usage, const Routine *routine, uint32_t point, size_t operand, bool is_in_loop) {
    const Op *op = &routine->ops.items[point];
    const Advice *advice = &routine->plan->advice[point];
    if (operand == 0 && op->code == OP_ASSIGN && point && variable_filled_by(routine, point - 1) != NO_INDEX) {
        usage->is_filled = true;
    } else if (operand == 0 && op_indexes_list(op) && (advice->operands[1] & TYPE_INT)) {
        usage->tags |= tags_at_element(op, advice);
        usage->is_indexed_in_loop |= is_in_loop;
        usage->is_unfit |= is_in_loop && usage->is_spent;
    } else {
        usage->is_spent = true;
        usage->is_unfit |= is_in_loop;
    }
}

static uint16_t dense_tags_for(const Usage *usage) {
    if (!usage->is_filled || !usage->is_indexed_in_loop || usage->is_unfit || !usage->tags) return 0;
    if (!(usage->tags & ~(uint32_t)TYPE_BOOL)) return TYPE_BOOL;
    return usage->tags == TYPE_INT || usage->tags == TYPE_FLOAT ? (uint16_t)usage->tags : 0;
}

// Parameters show in traces.
void find_dense_variables(Routine *routine) {
    const Code *code = routine->code;
    Usage *usages = NEW_ARRAY(Usage, code->variable_count);
    uint32_t loop_end = 0;
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        if (op->code == OP_LOOP && op->target > loop_end) loop_end = op->target;
        for (size_t i = 0; i < OPERAND_LIMIT && plan_builds(routine, point); i++)
            if (op->operands[i].kind == OPERAND_VARIABLE)
                note_use(&usages[op->operands[i].index], routine, point, i, point < loop_end);
    }
    routine->plan->dense_tags = NEW_ARRAY(uint16_t, code->variable_count);
    for (uint32_t slot = code_parameter_total(code); slot < code->variable_count; slot++)
        if (!routine->plan->is_exposed[slot] && !(code->flags & CODE_GENERATOR))
            routine->plan->dense_tags[slot] = dense_tags_for(&usages[slot]);
}
