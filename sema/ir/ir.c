// sema/ir/ir.c: the table of operations, and the verifier, which also finds the live temporaries at each point.
#include "sema/ir/ir.h"

#include <stdlib.h>

#include "base/memory.h"

const OpInfo op_info[] = {
#define CONTROL(id, operand, its_effects) {.name = #id, .operands = {MODE_##operand}, .effects = (its_effects)},
#define OP(id, function, result, gives, first, second, third, detail, site, subject, action, effects) \
    {#id,                                                                                             \
     #function,                                                                                       \
     RESULT_##result,                                                                                 \
     GIVES_##gives,                                                                                   \
     {MODE_##first, MODE_##second, MODE_##third},                                                     \
     DETAIL_##detail,                                                                                 \
     SITE_USE_##site,                                                                                 \
     SUBJECT_##subject,                                                                               \
     ACTION_##action,                                                                                 \
     effects},
#include "sema/ir/ops.def"
};

void op_for_each_successor(const Routine *routine, uint32_t index, void (*visit)(uint32_t successor, void *context),
                           void *context) {
    const Op *op = &routine->ops.items[index];
    if (op->target != NO_INDEX && op->code != OP_LOOP) visit(op->target, context);
    for (uint32_t i = 0; i < op->case_count; i++) visit(op->cases[i], context);
    if (!op_has(op, ENDS) && !op->case_count) visit(index + 1, context);
}

bool routine_writes_output(const Routine *routine) {
    VECTOR_FOR_EACH(op, &routine->ops) {
        if (op->code == OP_ECHO) return true;
    }
    return false;
}

Text routine_name(const Routine *routine) {
    const Code *code = routine->code;
    if (!routine->class || (code->flags & CODE_CLOSURE)) return text_of(code->function.name->bytes);
    return text_format("%s::%s", routine->class->declaration->name->bytes, code->function.name->bytes);
}

// A set of temporaries is a list from the highest slot down, where most changes are. Equal lists are one list, so sets
// are compared by index.
typedef struct Verifier {
    Routine *routine;
    uint32_t index;  // of the operation being checked
    VECTOR(LiveTemporary) lists;
    Map known_lists;
    uint32_t *live_before;
    uint32_t live;
    VECTOR(uint32_t) pending;
} Verifier;

static void require(const Verifier *verifier, bool holds, const char *rule) {
    if (holds) return;
    const Routine *routine = verifier->routine;
    fprintf(stderr, "tusk: internal error in %s (%s): %s:\n", routine_name(routine).bytes, routine->code->file->bytes,
            rule);
    ir_print_op(stderr, routine, verifier->index);
    abort();
}

static uint32_t prepend(Verifier *verifier, LiveTemporary head, uint32_t rest) {
    head.next = rest;
    Text key = text_copy((const char *)&head, sizeof head);
    uint32_t list = (uint32_t)(uintptr_t)map_get(&verifier->known_lists, key);
    if (list) return list;
    VECTOR_PUSH(&verifier->lists, head);
    map_put(&verifier->known_lists, key, (void *)verifier->lists.count);
    return (uint32_t)verifier->lists.count;
}

static uint32_t with_slot(Verifier *verifier, uint32_t list, LiveTemporary added) {
    if (!list || verifier->lists.items[list - 1].slot < added.slot) return prepend(verifier, added, list);
    LiveTemporary head = verifier->lists.items[list - 1];
    require(verifier, head.slot != added.slot, "a live temporary is written");
    return prepend(verifier, head, with_slot(verifier, head.next, added));
}

static uint32_t after_use(Verifier *verifier, uint32_t list, uint32_t slot, bool is_consumed) {
    require(verifier, list != 0, "a dead temporary is used");
    LiveTemporary head = verifier->lists.items[list - 1];
    if (head.slot == slot) return is_consumed ? head.next : list;
    uint32_t rest = after_use(verifier, head.next, slot, is_consumed);
    return is_consumed ? prepend(verifier, head, rest) : list;
}

static LiveTemporary live_result(const Op *op, uint32_t offset) {
    LiveTemporary live = {.slot = op->result.index + offset, .kind = LIVE_VALUE};
    if (op->code == OP_BEGIN_SILENCE) live.kind = LIVE_SILENCE;
    if (op->code == OP_BEGIN_NEW && offset == HOLDER_SLOT) live.kind = LIVE_UNCONSTRUCTED;
    if (op_info[op->code].action == ACTION_BEGIN && offset == FUNCTION_SLOT) live.call_slots = op->call_slots;
    return live;
}

static void check_op(Verifier *verifier, const Op *op) {
    for (uint32_t i = 0; i < op->result.count; i++)
        verifier->live = with_slot(verifier, verifier->live, live_result(op, i));
    for (size_t i = 0; i < OPERAND_LIMIT; i++) {
        Operand operand = op->operands[i];
        OperandMode mode = op_info[op->code].operands[i];
        require(verifier, mode != MODE_NONE || operand.kind == OPERAND_NONE, "an operand too many");
        require(verifier, mode != MODE_PLACE || operand.kind != OPERAND_CONSTANT, "a constant is written to");
        if (mode == MODE_TAKE || mode == MODE_RANGE)
            require(verifier,
                    operand_is_slot(operand) ? operand.is_consumed
                                             : !value_is_counted(operand_constant(verifier->routine, operand)),
                    "what is taken is not owned");
        for (uint32_t offset = operand.count; operand.kind == OPERAND_TEMPORARY && offset-- > 0;)
            verifier->live = after_use(verifier, verifier->live, operand.index + offset, operand.is_consumed);
    }
    require(verifier, op->code != OP_RETURN || !verifier->live, "a temporary outlives the function");
}

static void reach(uint32_t successor, void *context) {
    Verifier *verifier = context;
    require(verifier, successor < verifier->routine->ops.count, "control runs off the end");
    Op *op = &verifier->routine->ops.items[successor];
    require(verifier, !op->is_reachable || verifier->live_before[successor] == verifier->live,
            "paths disagree about temporaries");
    if (!op->is_reachable) VECTOR_PUSH(&verifier->pending, successor);
    op->is_reachable = true;
    verifier->live_before[successor] = verifier->live;
}

static uint32_t marked_line(const Op *op) {
    uint32_t inclusion = op->code == OP_INCLUDE ? (uint32_t)op->detail : 0;
    bool discards = op_is_call(op) && (op->detail & CALL_DISCARDS);
    return (op->line & POINT_LINE) | (discards ? POINT_DISCARDS : 0) | (op->is_operator ? POINT_IS_OPERATOR : 0) |
           (op->is_assigned ? POINT_IS_ASSIGNED : 0) | inclusion << POINT_INCLUSION_SHIFT;
}

void ir_finish(Routine *routine) {
    Code *code = routine->code;
    Verifier verifier = {.routine = routine, .live_before = NEW_ARRAY(uint32_t, routine->ops.count)};
    code->point_count = (uint32_t)routine->ops.count;
    code->whole_points = NEW_ARRAY(Point, code->point_count);
    reach(0, &verifier);
    while (verifier.pending.count) {
        verifier.index = VECTOR_POP(&verifier.pending);
        const Op *op = &routine->ops.items[verifier.index];
        verifier.live = verifier.live_before[verifier.index];
        check_op(&verifier, op);
        code->whole_points[verifier.index] = (Point){marked_line(op), op->region, verifier.live};
        op_for_each_successor(routine, verifier.index, reach, &verifier);
    }
    code->live = verifier.lists.items;
    code->live_count = (uint32_t)verifier.lists.count;
}
