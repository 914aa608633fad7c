#include "eval/instruction.h"

#include "eval/eval.h"

static void set_location(Instruction *instruction, size_t index, const Routine *routine, Operand operand) {
    instruction->masks[index] = operand_is_slot(operand) ? -1 : 0;
    if (operand_is_slot(operand)) instruction->offsets[index] = offsetof(Frame, slots) + operand.index * sizeof(Value);
    if (operand.kind == OPERAND_CONSTANT)
        instruction->offsets[index] = (uintptr_t)&routine->constants.items[operand.index];
}

// A jump to a jump goes straight on, unless a profile is to count both.
static uint32_t final_target(const Routine *routine, uint32_t target) {
    enum { MOST_HOPS = 4 };
    for (int hops = 0; hops < MOST_HOPS && !routine->record && target < routine->ops.count; hops++)
        if (routine->ops.items[target].code == OP_JUMP) target = routine->ops.items[target].target;
    return target;
}

Instruction *instructions_for(const Routine *routine, const void *handler) {
    Instruction *instructions = evaluator_allocate(routine->ops.count * sizeof(Instruction));
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        Instruction *instruction = &instructions[point];
        *instruction =
            (Instruction){handler,
                          .is_negated = op->is_negated,
                          .point = point,
                          .site = op->site,
                          .target = op->target == NO_INDEX ? NULL : &instructions[final_target(routine, op->target)],
                          .detail = op->detail,
                          .op = op};
        if (op_info[op->code].operands[0] == MODE_RANGE) instruction->count = op->operands[0].count;
        set_location(instruction, RESULT_LOCATION, routine, op->result);
        for (size_t i = 0; i < OPERAND_LIMIT; i++) {
            set_location(instruction, i, routine, op->operands[i]);
            instruction->releases |= operand_is_released(op, i) << i;
        }
    }
    return instructions;
}
