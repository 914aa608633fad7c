// eval/interpret.c: does what the generic version of compiled code does, from the same table of operations.
// Each operation has a general handler, and each row of rows.def a specialised one. An instruction gets its handler
// when it first runs. Each handler ends in its own jump to the next, which the processor predicts far better than one
// shared `switch`.
#include "eval/eval.h"
#include "eval/part.h"
#include "eval/recorder.h"

// The empty statement is unlike any other, so that the compiler cannot make handlers share their jump.
#define DISPATCH()                                                  \
    do {                                                            \
        __asm__ volatile("" : "+r"(cursor.now) : "i"(__COUNTER__)); \
        goto *cursor.now->handler;                                  \
    } while (0)

#define RUN_PART(id, result, first, second, third, variety)                                                       \
    switch (run_##id(&cursor, SHAPE_##result, SHAPE_##first, SHAPE_##second, SHAPE_##third, VARIETY_##variety)) { \
    case FLOW_ON: break;                                                                                          \
    case FLOW_JUMPED: DISPATCH();                                                                                 \
    case FLOW_GENERAL: goto general_##id;                                                                         \
    case FLOW_FINISHED: return OUTCOME_FINISHED;                                                                  \
    case FLOW_SUSPENDED: return OUTCOME_SUSPENDED;                                                                \
    }

#define LABEL_PART(id, result, first, second, third, variety) \
    _##id##_##result##_##first##_##second##_##third##_##variety,
#define PASTE_FIVE(a, b, c, d, e, ...) a##b##c##d##e
#define PASTE_ALL(...) PASTE_FIVE(__VA_ARGS__)
#define ROW_LABEL(...) PASTE_ALL(row, FOR_PARTS(LABEL_PART, __VA_ARGS__), , , , )

size_t eval_interpret(Frame *frame) {
    static const void *const general[] = {
#define CONTROL(id, ...) &&general_##id,
#define OP(id, ...) &&general_##id,
#include "sema/ir/ops.def"
    };
    static const void *const specialized[] = {
#define ROW(...) &&ROW_LABEL(__VA_ARGS__),
#include "eval/rows.def"
    };
    Routine *routine = routine_of(frame_code(frame));
    if (UNLIKELY(!routine->instructions))
        routine->instructions = instructions_for(routine, routine->record ? &&record : &&choose);
    const Instruction *volatile recorded = NULL;
    uint32_t row, start = frame->point ? frame->point : routine->code->parameter_count;
    Cursor cursor = {frame, frame->function->sites, (Instruction *)&routine->instructions[start], NULL};
    DISPATCH();

choose:
    row = row_for(frame, cursor.now);
    cursor.now->handler = row == NO_INDEX ? general[cursor.now->op->code] : specialized[row];
    DISPATCH();
record:
    request.image->recorder->step(frame, cursor.now, recorded);
    recorded = cursor.now;
    if (cursor.now->op->code != OP_COPY || !cursor.now->releases) goto *general[cursor.now->op->code];
    RUN_PART(COPY, SLOT, TEMP, NO, NO, NO)
    DISPATCH();

#define GENERAL_HANDLER(id) general_##id : RUN_PART(id, ANY, ANY, ANY, ANY, ANY) DISPATCH();
#define CONTROL(id, ...) GENERAL_HANDLER(id)
#define OP(id, ...) GENERAL_HANDLER(id)
#include "sema/ir/ops.def"

#define ROW(...) ROW_LABEL(__VA_ARGS__) : FOR_PARTS(RUN_PART, __VA_ARGS__) DISPATCH();
#include "eval/rows.def"
}
