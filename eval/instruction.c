#include "eval/instruction.h"

#include "eval/eval.h"

static void set_location(Instruction *instruction, size_t index, const Routine *routine, Operand operand) {
    instruction->masks[index] = operand_is_slot(operand) ? -1 : 0;
    if (operand_is_slot(operand)) instruction->offsets[index] = offsetof(Frame, slots) + operand.index * sizeof(Value);
    if (operand.kind == OPERAND_CONSTANT)
        instruction->offsets[index] = (uintptr_t)&routine->constants.items[operand.index];
}

const void *handler_for(const Op *op, const Handlers *handlers) {
    if (op->code == OP_COPY && operand_is_released(op, 0)) return handlers->move;
    for (const Specialization *each = handlers->specializations; each->handler; each++)
        if (each->code == op->code && each->detail == op->detail) return each->handler;
    return handlers->by_code[op->code];
}

const Instruction *instructions_for(const Routine *routine, const Handlers *handlers) {
    size_t size = routine->ops.count * sizeof(Instruction);
    Instruction *instructions = memset(evaluator_allocate(size), 0, size);
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        Instruction *instruction = &instructions[point];
        *instruction = (Instruction){routine->record ? handlers->record : handler_for(op, handlers),
                                     .is_negated = op->is_negated,
                                     .point = point,
                                     .site = op->site,
                                     .target = op->target == NO_INDEX ? NULL : &instructions[op->target],
                                     .detail = op->detail,
                                     .op = op};
        set_location(instruction, RESULT_LOCATION, routine, op->result);
        for (size_t i = 0; i < OPERAND_LIMIT; i++) {
            set_location(instruction, i, routine, op->operands[i]);
            instruction->releases |= operand_is_released(op, i) << i;
        }
    }
    return instructions;
}
