// steps/steps.c: a function for each row of steps.def. All else here is inlined into those, where the forms are
// constants, so that of each `switch` one case is left.
#include "steps/step.h"

// After a shortcut these are seldom called, which LLVM learns only from this. It must come before their first use.
#define SELDOM_CALLED(function) __attribute__((cold)) __typeof__(function) function
SELDOM_CALLED(op_copy);
SELDOM_CALLED(op_to_text);
SELDOM_CALLED(op_arithmetic);
SELDOM_CALLED(op_assign);
SELDOM_CALLED(op_read_element);
SELDOM_CALLED(op_assign_element);
SELDOM_CALLED(op_iterate_value);
SELDOM_CALLED(op_read_property);
SELDOM_CALLED(op_assign_property);
SELDOM_CALLED(op_begin_function);
SELDOM_CALLED(op_begin_method);
SELDOM_CALLED(op_send_variable);
SELDOM_CALLED(op_send_result);
SELDOM_CALLED(op_check_return);
SELDOM_CALLED(op_constant);
SELDOM_CALLED(op_call);
SELDOM_CALLED(op_is_truthy);
SELDOM_CALLED(op_identical);
SELDOM_CALLED(op_less);
SELDOM_CALLED(op_less_or_equal);
SELDOM_CALLED(op_has_element);
SELDOM_CALLED(op_iterate_next);
SELDOM_CALLED(op_wants_reference);

#include "steps/operation.h"

#define INTS_4(first) \
    {{(first)}, TAG_INT}, {{(first) + 1}, TAG_INT}, {{(first) + 2}, TAG_INT}, { {(first) + 3}, TAG_INT }
#define INTS_16(first) INTS_4(first), INTS_4((first) + 4), INTS_4((first) + 8), INTS_4((first) + 12)
#define INTS_64(first) INTS_16(first), INTS_16((first) + 16), INTS_16((first) + 32), INTS_16((first) + 48)

const Value common_values[] = {{{0}, TAG_UNDEFINED}, {{0}, TAG_NULL}, {{0}, TAG_FALSE}, {{0}, TAG_TRUE},
                               INTS_64(0),           INTS_64(64),     INTS_64(128),     INTS_64(192)};

// A step that is under way.
typedef struct Step {
    Frame *frame;
    uint64_t word, numbers;
    void *description;
    unsigned width;  // of all the fields in the word
    bool has_site;
    unsigned bits_read, numbers_read, sites_used, parts_done;
    Value *last, *next, *first;  // what the forms of those names mean
    bool may_have_thrown, truth;
} Step;

INLINE uint64_t bits_of(uint64_t word, unsigned first, unsigned count) {
    return word >> first & (((uint64_t)1 << count) - 1);
}

INLINE uint32_t current_point(const Step *step) {
    uint64_t rest = step->word >> step->width;
    unsigned low = step_low_point_bits(step->width);
    if (step->has_site) rest = bits_of(rest, 0, low) | rest >> (low + STEP_SITE_BITS) << low;
    return (uint32_t)rest + step->parts_done;
}

INLINE Site *take_site(Step *step) {
    size_t first = bits_of(step->word, step->width + step_low_point_bits(step->width), STEP_SITE_BITS);
    return &step->frame->function->sites[first + step->sites_used++];
}

INLINE size_t take_bits(Step *step, unsigned count) {
    step->bits_read += count;
    return bits_of(step->word, step->bits_read - count, count);
}

INLINE size_t take_number(Step *step) {
    return bits_of(step->numbers, step->numbers_read++ * STEP_NUMBER_BITS, STEP_NUMBER_BITS);
}

INLINE const Value *constants_of(const Frame *frame) {
    return ((const CompiledCode *)((const char *)frame_code(frame) - offsetof(CompiledCode, code)))->constants;
}

INLINE void *never_null(void *pointer) {
    __builtin_assume(pointer != NULL);
    return pointer;
}

// What the word says of an operand or a result.
typedef struct Found {
    Value *value;
    size_t extra;  // the count of a range, or whether it is consumed or negated
} Found;

INLINE Found find(Step *step, Form form, const Located *so_far) {
    switch (form) {
    case FORM_NO:
    case FORM_JUMP: return (Found){NULL, false};
    case FORM_CONST: return (Found){never_null((void *)&constants_of(step->frame)[take_number(step)]), false};
    case FORM_NIL: return (Found){(Value *)&common_values[TAG_NULL], false};
    case FORM_TAG: {
        size_t tag = take_bits(step, STEP_TAG_BITS);
        __builtin_assume(tag != TAG_UNDEFINED && common_values[tag].tag == tag);
        return (Found){(Value *)&common_values[tag], false};
    }
    case FORM_INT: {
        const Value *value = &common_values[FIRST_SMALL_INT + take_bits(step, STEP_FIELD_BITS)];
        __builtin_assume(value->tag == TAG_INT);
        return (Found){(Value *)value, false};
    }
    case FORM_POSITION:
        return (Found){(Value *)&common_values[FIRST_SMALL_INT + (so_far->result - so_far->first - CALLEE_SLOTS)], 0};
    case FORM_LAST:
    case FORM_KEPT: return (Found){step->last, form == FORM_LAST};
    case FORM_FIRST: return (Found){step->first, false};
    case FORM_NEXT: return (Found){step->next, false};
    default: {
        Value *slot = never_null(&step->frame->slots[take_bits(step, STEP_FIELD_BITS)]);
        return (Found){slot, form == FORM_TEMP ? true : take_bits(step, form_width(form) - STEP_FIELD_BITS)};
    }
    }
}

typedef struct Operands {
    Located at;
    Found result, first, second, third;
} Operands;

// The inliner sees only into plain arguments, so a part is passed as these.
#define PART_PARAMETERS Form form, Form form_1, Form form_2, Form form_3, StepDetail detail
#define PART_ARGUMENTS form, form_1, form_2, form_3, detail

INLINE void find_all(Step *step, Operands *all, DetailKind kind, SiteUse site_use, PART_PARAMETERS) {
    Located *at = &all->at;
    *at = (Located){.frame = step->frame, .has_result = form != FORM_NO};
    at->result = (all->result = find(step, form, at)).value;
    at->first = at->slot = (all->first = find(step, form_1, at)).value;
    at->count = all->first.extra;
    at->second = (all->second = find(step, form_2, at)).value;
    at->third = (all->third = find(step, form_3, at)).value;
    at->detail = detail != STEP_ANY     ? (size_t)detail
                 : is_description(kind) ? (size_t)step->description
                                        : take_number(step);
    if (part_has_site(site_use, form_2)) at->site = never_null(take_site(step));
}

INLINE void release(Step *step, Found operand, OperandMode mode, Value *place) {
    if ((mode == MODE_READ || mode == MODE_PLACE) && operand.extra)
        step->may_have_thrown |= release_temporary(step->frame, current_point(step), operand.value, place);
}

INLINE void move(Step *step, OpCode code, Form form, const Located *at) {
    Value value = {.bits = at->first->bits, .tag = at->first->tag};
    value_move(code == OP_RETURN ? &step->frame->result : at->result, &value);
    if (code == OP_COPY && form == FORM_CONST) value_retain(value);
}

INLINE bool takes_shortcut(Step *step, OpCode code, ResultMode mode, const Located *at) {
    if (shortcut_needs_point(code, at->detail)) step->frame->point = current_point(step);
    return mode == RESULT_TRUTH ? test_shortcut(code, at, &step->truth) : shortcut(code, at);
}

// The slow case finds the operands for itself, and is kept from knowing that they are the same. Otherwise the quick
// case would work out all that only the slow one needs.
INLINE void run_part(Step *step, OpCode code, size_t (*perform)(const Located *), ResultMode mode, OperandMode mode_1,
                     OperandMode mode_2, OperandMode mode_3, DetailKind kind, SiteUse site_use, uint32_t effects,
                     PART_PARAMETERS) {
    Step again = *step;
    Operands all, slow;
    find_all(step, &all, kind, site_use, PART_ARGUMENTS);
    bool may_hold_counts = !part_only_moves(code, form_1);
    step->may_have_thrown = false;
    if (part_only_moves(code, form_1)) {
        move(step, code, form_1, &all.at);
    } else if (LIKELY(takes_shortcut(step, code, mode, &all.at))) {
        may_hold_counts = !shortcut_leaves_nothing(code, all.at.detail);
    } else if (code == OP_CALL && LIKELY(call_is_plain(all.at.first))) {
        step->frame->point = current_point(step);
        call_as_checked(all.at.result, all.at.first, all.at.count, all.at.detail);
        step->may_have_thrown = true;
    } else {
        __asm__ volatile("" : "+r"(again.frame));
        find_all(&again, &slow, kind, site_use, PART_ARGUMENTS);
        again.frame->point = current_point(&again);
        step->truth = perform(&slow.at);
        step->may_have_thrown = true;
    }
    if (may_hold_counts && (effects & IS_BINARY)) {
        release(step, all.first, mode_1, NULL);
        release(step, all.second, mode_2, NULL);
    } else if (may_hold_counts) {
        release(step, all.third, mode_3, NULL);
        release(step, all.second, mode_2, NULL);
        release(step, all.first, mode_1, effects & GIVES_PLACE ? all.at.result : NULL);
    }
    if (form == FORM_BOOL) all.at.result->tag = step->truth != all.result.extra ? TAG_TRUE : TAG_FALSE;
    step->last = all.at.result;
    step->next = step->last ? step->last + (mode == RESULT_PAIR ? 2 : 1) : NULL;
    step->first = all.at.first;
    step->parts_done++;
}

// run_ID is run_part with the columns of one operation.
#define DEFINE_RUN(id, result, first, second, third, kind, site, effects)                                 \
    enum { SITE_USE_OF_##id = SITE_USE_##site };                                                          \
    INLINE void run_##id(Step *step, PART_PARAMETERS) {                                                   \
        run_part(step, OP_##id, perform_##id, RESULT_##result, MODE_##first, MODE_##second, MODE_##third, \
                 DETAIL_##kind, SITE_USE_##site, effects, PART_ARGUMENTS);                                \
    }
#define CONTROL(id, operand, effects) DEFINE_RUN(id, NONE, operand, NONE, NONE, NONE, NONE, effects)
#define OP(id, function, result, gives, first, second, third, detail, site, subject, action, effects) \
    DEFINE_RUN(id, result, first, second, third, detail, site, effects)
#include "sema/ir/ops.def"

// These two make the terms of a sum.
#define ADD_WIDTH(id, result, first, second, third, detail) \
    +form_width(FORM_##result) + form_width(FORM_##first) + form_width(FORM_##second) + form_width(FORM_##third)
#define ADD_SITE(id, result, first, second, third, detail) +part_has_site((SiteUse)SITE_USE_OF_##id, FORM_##second)
#define RUN_PART(id, result, first, second, third, detail)     \
    if (step.may_have_thrown && UNLIKELY(has_thrown())) break; \
    run_##id(&step, FORM_##result, FORM_##first, FORM_##second, FORM_##third, STEP_##detail);

#define DEFINE_STEP(Result, ending, ...)                                                \
    Result STEP_NAME(__VA_ARGS__)(uint64_t word, uint64_t numbers, void *description) { \
        Step step = {request.frame,                                                     \
                     word,                                                              \
                     numbers,                                                           \
                     description,                                                       \
                     EACH_PART(ADD_WIDTH, __VA_ARGS__),                                 \
                     EACH_PART(ADD_SITE, __VA_ARGS__),                                  \
                     .may_have_thrown = true};                                          \
        do {                                                                            \
            EACH_PART(RUN_PART, __VA_ARGS__)                                            \
        } while (0);                                                                    \
        ending;                                                                         \
    }
#define STEP(...) DEFINE_STEP(void, (void)0, __VA_ARGS__)
#define TEST(...) DEFINE_STEP(bool, return step.truth, __VA_ARGS__)
#include "steps/steps.def"
