// eval/part.h: runs one instruction. All of this is inlined into the interpreter's handlers, where the operation and
// its shapes are constants, so that of each `switch` one case is left.
#pragma once

#include "eval/query.h"
#include "eval/rows.h"
#include "steps/operation.h"

// What is to happen after a part.
typedef enum Flow {
    FLOW_ON,       // `now` is the next instruction
    FLOW_JUMPED,   // `now` is some other
    FLOW_GENERAL,  // nothing was done
    FLOW_FINISHED,
    FLOW_SUSPENDED,
} Flow;

typedef struct Cursor {
    Frame *frame;
    Site *sites;
    Instruction *now;
    Value *last;  // the result of the part before
} Cursor;

INLINE Value *not_null(Value *value) {
    __builtin_assume(value != NULL);
    return value;
}

INLINE Value *find_operand(const Cursor *cursor, size_t index, Shape shape) {
    Value *constant = (Value *)cursor->now->offsets[index];
    switch (shape) {
    case SHAPE_ANY: return locate(cursor->frame, cursor->now, index);
    case SHAPE_NO: return NULL;
    case SHAPE_LAST: return cursor->last;
    case SHAPE_CONST: return not_null(constant);
    case SHAPE_INT: __builtin_assume(constant->tag == TAG_INT); return not_null(constant);
    case SHAPE_NAME:
        __builtin_assume(constant->tag == TAG_STRING);
        __builtin_assume((unsigned char)constant->string->bytes[0] > '9');
        return not_null(constant);
    default: return not_null(locate_slot(cursor->frame, cursor->now, index));
    }
}

// The inliner sees only into plain arguments, so a part is passed as these.
#define SHAPE_PARAMETERS Shape shape, Shape shape_1, Shape shape_2, Shape shape_3, Variety variety
#define SHAPE_ARGUMENTS shape, shape_1, shape_2, shape_3, variety

// Whatever the operation does not use is never worked out.
INLINE Located locate_all(const Cursor *cursor, SiteUse site_use, SHAPE_PARAMETERS) {
    const Instruction *now = cursor->now;
    Value *first = find_operand(cursor, 0, shape_1);
    bool has_site = shape_has_site(site_use, shape_2) || (site_use != SITE_USE_NONE && now->site != NO_INDEX);
    Site *site = has_site ? &cursor->sites[now->site] : NULL;
    if (shape_has_site(site_use, shape_2)) __builtin_assume(site != NULL);
    return (Located){cursor->frame,
                     not_null(locate_slot(cursor->frame, now, RESULT_LOCATION)),
                     shape == SHAPE_ANY ? now->masks[RESULT_LOCATION] != 0 : shape == SHAPE_SLOT,
                     first,
                     find_operand(cursor, 1, shape_2),
                     find_operand(cursor, 2, shape_3),
                     first,
                     now->count,
                     variety >= 0 ? (size_t)variety : now->detail,
                     site};
}

// Returns whether something was freed, which may have thrown.
INLINE bool release_operand(const Cursor *cursor, size_t index, OperandMode mode, Shape shape, Value *place) {
    const Instruction *now = cursor->now;
    bool is_uncertain = shape == SHAPE_ANY || shape == SHAPE_EITHER;
    bool is_released = is_uncertain ? now->releases >> index & 1 : shape == SHAPE_TEMP || shape == SHAPE_LAST;
    if ((mode != MODE_READ && mode != MODE_PLACE) || !is_released) return false;
    Value *temporary = shape == SHAPE_LAST ? cursor->last : locate_slot(cursor->frame, now, index);
    return release_temporary(cursor->frame, now->point, temporary, place);
}

// How much of an operation was done.
typedef enum Progress {
    PROGRESS_NONE,
    PROGRESS_ALL,       // with nothing left to release
    PROGRESS_QUICKLY,   // all but the releases
    PROGRESS_MAY_THROW  // the same, by a call
} Progress;

INLINE Progress try_call(const Instruction *now, const Located *at, Variety variety) {
    if (variety == VARIETY_QUERY) {
        if (!query_answer(now->query, at->result, at->first)) return PROGRESS_NONE;
        return release_temporary(at->frame, now->point, at->first + CALLEE_SLOTS, NULL) ? PROGRESS_MAY_THROW
                                                                                        : PROGRESS_ALL;
    }
    if (UNLIKELY(!call_is_plain(at->first))) return PROGRESS_NONE;
    at->frame->point = now->point;
    call_as_checked(at->result, at->first, at->count, at->detail);
    return PROGRESS_MAY_THROW;
}

INLINE Progress try_quickly(OpCode code, ResultMode mode, const Instruction *now, const Located *at, Shape first,
                            Variety variety, bool *truth) {
    if (code == OP_CALL) return try_call(now, at, variety);
    if (code == OP_LOOP) return LIKELY(!request.interrupts) ? PROGRESS_ALL : PROGRESS_NONE;
    if ((code == OP_COPY && first != SHAPE_SLOT) || (code == OP_TO_TEXT && first == SHAPE_LAST)) {
        Value value = {.bits = at->first->bits, .tag = at->first->tag};
        if (code == OP_TO_TEXT && value.tag != TAG_STRING && value.tag != TAG_INT) return PROGRESS_NONE;
        value_move(at->result, &value);
        if (first == SHAPE_CONST) value_retain(value);
        return PROGRESS_ALL;
    }
    if (shortcut_needs_point(code, at->detail)) at->frame->point = now->point;
    if (UNLIKELY(!(mode == RESULT_TRUTH ? test_shortcut(code, at, truth) : shortcut(code, at)))) return PROGRESS_NONE;
    return shortcut_leaves_nothing(code, at->detail) ? PROGRESS_ALL : PROGRESS_QUICKLY;
}

// These have no shortcut, and are in rows for the sake of their neighbours and operands.
INLINE bool is_always_performed(OpCode code) { return code == OP_ECHO || code == OP_JOIN || code == OP_PLACE_ELEMENT; }

INLINE Flow go_to(Cursor *cursor, Instruction *instruction) {
    cursor->now = instruction;
    return FLOW_JUMPED;
}

// A general handler's shapes are all SHAPE_ANY, and it tries no shortcut, since the operation's function does.
INLINE Flow run_part(Cursor *cursor, OpCode code, size_t (*perform)(const Located *), ResultMode mode,
                     OperandMode mode_1, OperandMode mode_2, OperandMode mode_3, SiteUse site_use, uint32_t effects,
                     SHAPE_PARAMETERS) {
    Instruction *now = cursor->now;
    Located at = locate_all(cursor, site_use, SHAPE_ARGUMENTS);
    if (code == OP_JUMP) return go_to(cursor, now->target);
    if (code == OP_RETURN) return value_move(&at.frame->result, at.first), FLOW_FINISHED;

    bool truth = false;
    size_t answer = 0;
    Progress progress = PROGRESS_MAY_THROW;
    if (code == OP_FREE || (effects & MARKS)) {
        progress = PROGRESS_QUICKLY;
    } else if (shape == SHAPE_ANY || is_always_performed(code)) {
        at.frame->point = now->point;
        if (code == OP_LOOP) request_poll();
        truth = answer = perform(&at);
    } else {
        progress = try_quickly(code, mode, now, &at, shape_1, variety, &truth);
        if (progress == PROGRESS_NONE) return FLOW_GENERAL;
    }
    if (mode == RESULT_RESUMED && answer) return FLOW_SUSPENDED;
    bool decides_jump = mode == RESULT_TRUTH && (shape == SHAPE_ANY ? now->target != NULL : shape == SHAPE_JUMP);
    if (mode == RESULT_TRUTH && !decides_jump) at.result->tag = truth != now->is_negated ? TAG_TRUE : TAG_FALSE;

    bool may_have_thrown = progress == PROGRESS_MAY_THROW;
    if (progress != PROGRESS_ALL && (effects & IS_BINARY)) {
        may_have_thrown |= release_operand(cursor, 0, mode_1, shape_1, NULL);
        may_have_thrown |= release_operand(cursor, 1, mode_2, shape_2, NULL);
    } else if (progress != PROGRESS_ALL) {
        may_have_thrown |= release_operand(cursor, 2, mode_3, shape_3, NULL);
        may_have_thrown |= release_operand(cursor, 1, mode_2, shape_2, NULL);
        may_have_thrown |= release_operand(cursor, 0, mode_1, shape_1, effects & GIVES_PLACE ? at.result : NULL);
    }
    if (may_have_thrown && UNLIKELY(has_thrown())) return FLOW_FINISHED;
    if (mode == RESULT_CHOICE) return go_to(cursor, now - now->point + now->op->cases[answer]);
    if (decides_jump && truth != now->is_negated) return go_to(cursor, now->target);
    cursor->last = at.result;
    cursor->now = now + 1;
    return FLOW_ON;
}

// run_ID is run_part with the columns of one operation.
#define DEFINE_RUN(id, result, first, second, third, site, effects)                                                \
    INLINE Flow run_##id(Cursor *cursor, SHAPE_PARAMETERS) {                                                       \
        return run_part(cursor, OP_##id, perform_##id, RESULT_##result, MODE_##first, MODE_##second, MODE_##third, \
                        SITE_USE_##site, effects, SHAPE_ARGUMENTS);                                                \
    }
#define CONTROL(id, operand, effects) DEFINE_RUN(id, NONE, operand, NONE, NONE, NONE, effects)
#define OP(id, function, result, gives, first, second, third, detail, site, subject, action, effects) \
    DEFINE_RUN(id, result, first, second, third, site, effects)
#include "sema/ir/ops.def"
