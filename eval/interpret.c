// eval/interpret.c: does what the generic version of compiled code does, from the same table of operations.
#include "eval/eval.h"
#include "sema/ir.h"

INLINE Value *locate(Frame *frame, const Routine *routine, Operand operand) {
    if (operand.kind == OPERAND_CONSTANT) return &routine->constants.items[operand.index];
    return operand.kind == OPERAND_NONE ? NULL : &frame->slots[operand.index];
}

INLINE void release_operand(Frame *frame, const Op *op, size_t index, OperandMode mode, uint32_t effects) {
    Operand operand = op->operands[index];
    if ((mode != MODE_READ && mode != MODE_PLACE) || !operand.is_consumed) return;
    Value *slot = &frame->slots[operand.index];
    if (!value_is_counted(*slot)) return;
    if (index == 0 && (effects & GIVES_PLACE))
        op_release_container(slot, &frame->slots[op->result.index]);
    else
        counted_release(slot->counted);
}

// Returns the next point.
INLINE uint32_t use_truth(Frame *frame, const Op *op, uint32_t point, bool truth) {
    if (op->result.kind)
        frame->slots[op->result.index].tag = truth != op->is_negated ? TAG_TRUE : TAG_FALSE;
    else if (truth != op->is_negated)
        return op->target;
    return point + 1;
}

// Each column of the table adds its arguments, with a comma in front.
#define RESULT_ARGUMENT_NONE
#define RESULT_ARGUMENT_TRUTH
#define RESULT_ARGUMENT_CHOICE
#define RESULT_ARGUMENT_VALUE , &frame->slots[op->result.index]
#define RESULT_ARGUMENT_PAIR RESULT_ARGUMENT_VALUE
#define RESULT_ARGUMENT_RESUMED RESULT_ARGUMENT_VALUE
#define RESULT_ARGUMENT_OPTIONAL , locate(frame, routine, op->result)
#define OPERAND_ARGUMENT_NONE(index)
#define OPERAND_ARGUMENT_READ(index) , locate(frame, routine, op->operands[index])
#define OPERAND_ARGUMENT_PLACE OPERAND_ARGUMENT_READ
#define OPERAND_ARGUMENT_TAKE OPERAND_ARGUMENT_READ
#define OPERAND_ARGUMENT_RANGE(index) OPERAND_ARGUMENT_READ(index), op->operands[index].count
#define DETAIL_ARGUMENT_NONE
#define DETAIL_ARGUMENT_NUMBER , op->detail
#define DETAIL_ARGUMENT_CODE , op->description
#define DETAIL_ARGUMENT_CLASS DETAIL_ARGUMENT_CODE
#define DETAIL_ARGUMENT_ATTRIBUTES DETAIL_ARGUMENT_CODE
#define SITE_ARGUMENT_NONE
#define SITE_ARGUMENT_SITE , op->site == NO_INDEX ? NULL : &frame->function->sites[op->site]
#define CALL_WITHOUT_FIRST(function, first, ...) function(__VA_ARGS__)
#define CALL(function, ...) CALL_WITHOUT_FIRST(function, __VA_ARGS__)

#define RUN_NONE(call) (call, point++)
#define RUN_VALUE RUN_NONE
#define RUN_OPTIONAL RUN_NONE
#define RUN_PAIR RUN_NONE
#define RUN_TRUTH(call) point = use_truth(frame, op, point, call)
#define RUN_CHOICE(call) point = op->cases[call]
#define RUN_RESUMED(call) \
    if (point++, call) return OUTCOME_SUSPENDED

static bool run_control(Frame *frame, const Routine *routine, const Op *op) {
    if (op->code == OP_RETURN)
        frame->result = *locate(frame, routine, op->operands[0]);
    else if (op->code == OP_FREE)
        release_operand(frame, op, 0, MODE_READ, 0);
    else if (op->code == OP_LOOP && request.interrupts)
        request_interrupt();
    return op->code != OP_RETURN;
}

size_t interpret(Frame *frame) {
    const Routine *routine = routine_of(frame_code(frame));
    for (uint32_t point = frame->point;;) {
        const Op *op = &routine->ops.items[point];
        frame->point = point;
        if (op->code == OP_COPY && op->operands[0].is_consumed) {
            frame->slots[op->result.index] = frame->slots[op->operands[0].index];
            point++;
            continue;
        }
        switch (op->code) {
#define CONTROL(id, operand, effects)
#define OP(id, function, result, first, second, third, detail, site, effects)                                 \
    case OP_##id:                                                                                             \
        RUN_##result(CALL(function,                                                                           \
                          0 RESULT_ARGUMENT_##result OPERAND_ARGUMENT_##first(0) OPERAND_ARGUMENT_##second(1) \
                              OPERAND_ARGUMENT_##third(2) DETAIL_ARGUMENT_##detail SITE_ARGUMENT_##site));    \
        release_operand(frame, op, 2, MODE_##third, effects);                                                 \
        release_operand(frame, op, 1, MODE_##second, effects);                                                \
        release_operand(frame, op, 0, MODE_##first, effects);                                                 \
        break;
#include "sema/ops.def"
        default:
            if (!run_control(frame, routine, op)) return OUTCOME_FINISHED;
            point = op->code == OP_JUMP ? op->target : point + 1;
        }
        if (has_thrown()) return OUTCOME_FINISHED;
    }
}
