// eval/interpret.c: does what the generic version of compiled code does, from the same table of operations.
// Each handler ends in its own jump to the next, which the processor predicts far better than one shared `switch`.
#include "eval/eval.h"
#include "eval/recorder.h"
#include "steps/operation.h"

// The operators that are common enough to have handlers of their own.
#define SPECIALIZED_OPERATORS(X) \
    X(ARITHMETIC, ADD)           \
    X(ARITHMETIC, SUBTRACT)      \
    X(ARITHMETIC, MULTIPLY)      \
    X(UPDATE, ADD)               \
    X(UPDATE, CONCAT)            \
    X(UPDATE, INCREMENT)

// Whatever the operation does not use is never worked out.
INLINE Located locate_all(Frame *frame, const Instruction *instruction, size_t detail) {
    return (Located){frame,
                     locate_slot(frame, instruction, RESULT_LOCATION),
                     instruction->masks[RESULT_LOCATION],
                     locate(frame, instruction, 0),
                     locate(frame, instruction, 1),
                     locate(frame, instruction, 2),
                     locate_slot(frame, instruction, 0),
                     instruction->op->operands[0].count,
                     detail,
                     site_of(frame, instruction)};
}

INLINE bool takes_shortcut(OpCode code, size_t detail, Frame *frame, const Instruction *instruction) {
    if (shortcut_needs_point(code, detail)) frame->point = instruction->point;
    Located at = locate_all(frame, instruction, detail);
    return shortcut(code, &at);
}

INLINE bool takes_test_shortcut(OpCode code, Frame *frame, const Instruction *instruction, bool *truth) {
    Located at = locate_all(frame, instruction, instruction->detail);
    return test_shortcut(code, &at, truth);
}

INLINE size_t perform(size_t (*function)(const Located *), Frame *frame, const Instruction *instruction) {
    frame->point = instruction->point;
    Located at = locate_all(frame, instruction, instruction->detail);
    return function(&at);
}

// Returns whether something was freed, which may have thrown.
INLINE bool release_operand(Frame *frame, const Instruction *instruction, size_t index, OperandMode mode,
                            uint32_t effects) {
    if ((mode != MODE_READ && mode != MODE_PLACE) || !(instruction->releases >> index & 1)) return false;
    Value *place = index == 0 && (effects & GIVES_PLACE) ? locate_slot(frame, instruction, RESULT_LOCATION) : NULL;
    return release_temporary(frame, instruction->point, locate_slot(frame, instruction, index), place);
}

INLINE bool is_jump_taken(const Instruction *instruction, bool truth) {
    return instruction->target && truth != instruction->is_negated;
}

INLINE const Instruction *use_truth(Frame *frame, const Instruction *instruction, bool truth) {
    if (!instruction->target)
        locate_slot(frame, instruction, RESULT_LOCATION)->tag = truth != instruction->is_negated ? TAG_TRUE : TAG_FALSE;
    return is_jump_taken(instruction, truth) ? instruction->target : instruction + 1;
}

// The empty statement is unlike any other, so that the compiler cannot make handlers share their jump.
#define GO_TO(instruction)                                   \
    do {                                                     \
        now = (instruction);                                 \
        __asm__ volatile("" : "+r"(now) : "i"(__COUNTER__)); \
        goto * now->handler;                                 \
    } while (0)

// After a shortcut, there is as a rule nothing to release.
#define GO_ON_IF_DONE(code, detail, instruction) \
    if (shortcut_leaves_nothing(code, detail) || LIKELY(!now->releases)) GO_TO(instruction)

// Each of these runs the operation, and either goes on or sets `next`.
#define RUN_NONE(code, call)                                     \
    if (LIKELY(takes_shortcut(code, now->detail, frame, now))) { \
        GO_ON_IF_DONE(code, now->detail, now + 1);               \
    } else {                                                     \
        (void)(call);                                            \
    }                                                            \
    next = now + 1
#define RUN_VALUE RUN_NONE
#define RUN_OPTIONAL RUN_NONE
#define RUN_PAIR RUN_NONE
#define RUN_TRUTH(code, call)                                     \
    if (LIKELY(takes_test_shortcut(code, frame, now, &truth))) {  \
        if (is_jump_taken(now, truth)) {                          \
            GO_ON_IF_DONE(code, 0, now->target);                  \
        } else {                                                  \
            GO_ON_IF_DONE(code, 0, use_truth(frame, now, truth)); \
        }                                                         \
    } else {                                                      \
        truth = call;                                             \
    }                                                             \
    next = use_truth(frame, now, truth)
#define RUN_CHOICE(code, call) next = now - now->point + now->op->cases[call]
#define RUN_RESUMED(code, call)         \
    if (call) return OUTCOME_SUSPENDED; \
    next = now + 1

size_t eval_interpret(Frame *frame) {
    static const void *const by_code[] = {
#define CONTROL(id, ...) &&run_##id,
#define OP(id, ...) &&run_##id,
#include "sema/ir/ops.def"
    };
    static const Specialization specializations[] = {
#define SPECIALIZATION(id, operator) {OP_##id, ARITHMETIC_##operator, && run_##id##_##operator},
        SPECIALIZED_OPERATORS(SPECIALIZATION){0}};
    static const Handlers handlers = {by_code, specializations, &&move, &&record};
    Routine *routine = routine_of(frame_code(frame));
    if (UNLIKELY(!routine->instructions)) routine->instructions = instructions_for(routine, &handlers);
    const Instruction *now, *next, *volatile recorded = NULL;
    UNUSED bool truth, may_have_thrown;
    GO_TO(&routine->instructions[frame->point ? frame->point : routine->code->parameter_count]);

#define CONTROL(id, operand, effects)
#define OP(id, function, result, gives, first, second, third, detail, site, subject, action, effects) \
    run_##id : may_have_thrown = false;                                                               \
    RUN_##result(OP_##id, (may_have_thrown = true, perform(perform_##id, frame, now)));               \
    may_have_thrown |= release_operand(frame, now, 2, MODE_##third, effects);                         \
    may_have_thrown |= release_operand(frame, now, 1, MODE_##second, effects);                        \
    may_have_thrown |= release_operand(frame, now, 0, MODE_##first, effects);                         \
    if (may_have_thrown && has_thrown()) return OUTCOME_FINISHED;                                     \
    GO_TO(next);
#include "sema/ir/ops.def"

#define SPECIAL_HANDLER(id, operator)                                                                               \
    run_##id##_##operator: if (!takes_shortcut(OP_##id, ARITHMETIC_##operator, frame, now)) goto run_##id;          \
    if (!shortcut_leaves_nothing(OP_##id, ARITHMETIC_##operator) && release_operand(frame, now, 1, MODE_READ, 0) && \
        has_thrown())                                                                                               \
        return OUTCOME_FINISHED;                                                                                    \
    GO_TO(now + 1);
    SPECIALIZED_OPERATORS(SPECIAL_HANDLER)

record:
    request.image->recorder->step(frame, now, recorded);
    recorded = now;
    goto *handler_for(now->op, &handlers);
move:
    value_move(locate_slot(frame, now, RESULT_LOCATION), locate_slot(frame, now, 0));
    GO_TO(now + 1);
run_PARAMETER:
run_TRY:
    GO_TO(now + 1);
run_JUMP:
    GO_TO(now->target);
run_FREE:
    if (release_operand(frame, now, 0, MODE_READ, 0) && has_thrown()) return OUTCOME_FINISHED;
    GO_TO(now + 1);
run_LOOP:
    if (LIKELY(!request.interrupts)) GO_TO(now + 1);
    frame->point = now->point;
    request_interrupt();
    if (has_thrown()) return OUTCOME_FINISHED;
    GO_TO(now + 1);
run_RETURN:
    value_move(&frame->result, locate(frame, now, 0));
    return OUTCOME_FINISHED;
}
