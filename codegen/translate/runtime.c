// codegen/translate/runtime.c: has the runtime do an operation, on the frame's slots as generic code would.
#include "codegen/translate/operation.h"

static uint32_t result_tags(const Op *op, uint32_t offset) {
    static const uint32_t tags[] = {
        [GIVES_NONE] = TAGS_ALL,
        [GIVES_ANY] = TAGS_ALL,
        [GIVES_MIXED] = TYPE_MIXED,
        [GIVES_INT] = TYPE_INT,
        [GIVES_STRING] = TYPE_STRING | TYPE_NULL,
        [GIVES_TEXT] = TYPE_STRING | TYPE_INT,
        [GIVES_ARRAY] = TYPE_ARRAY,
        [GIVES_OBJECT] = TYPE_OBJECT,
        [GIVES_REFERENCE] = TAGS_REFERENCE,
        [GIVES_POINTER] = TAGS_POINTER,
        [GIVES_WALK] = TYPE_ARRAY | TYPE_NULL | TAGS_BOX,
    };
    Gives gives = op_info[op->code].gives;
    if (offset) return gives == GIVES_WALK ? TYPE_INT : op->code == OP_BEGIN_FUNCTION ? TAGS_POINTER : TAGS_ALL;
    if (op->code == OP_CAST) return 1U << op->detail;
    return tags[gives] | (op_is_call(op) && (op->detail & CALL_KEEPS_REFERENCE) ? TAGS_REFERENCE : 0);
}

typedef struct Change {
    uint32_t slot, tags;
} Change;
typedef VECTOR(Change) Changes;

#define FOR_EACH_SLOT(slot, operand)                                                                              \
    for (uint32_t slot = (operand).index; operand_is_slot(operand) && (slot) < (operand).index + (operand).count; \
         (slot)++)

// Gives the runtime the counts of what it takes over or may replace. Returns whether it is to release a place.
static bool hand_over(Builder *builder, size_t index, Changes *changes) {
    const Op *op = builder->now.op;
    Operand source = op->operands[index];
    OperandMode mode = op_info[op->code].operands[index];
    bool releases = false;
    FOR_EACH_SLOT(slot, source) {
        Ssa *value = builder->slots[slot];
        if (!value || mode == MODE_READ || (!source.is_consumed && !op_changes_slot(op, builder->now.advice, slot)))
            continue;
        releases |= mode == MODE_PLACE && source.is_consumed && ssa_may_be(value, TAGS_COUNTED);
        uint32_t tags = source.kind == OPERAND_VARIABLE ? TAGS_VARIABLE
                        : op->code == OP_ITERATE_NEXT   ? TYPE_INT
                        : op_has(op, EXTENDS_FIRST)     ? TYPE_ARRAY
                                                        : TAGS_ALL;
        if (!source.is_consumed) VECTOR_PUSH(changes, (Change){slot, tags});
        transfer(builder, value);
        builder->slots[slot] = NULL;
    }
    return releases;
}

static void load_results(Builder *builder) {
    const Op *op = builder->now.op;
    for (uint32_t i = 0; i < op->result.count; i++) {
        uint32_t slot = op->result.index + i;
        builder->slots[slot] = load_cell(builder, cell_of(builder, slot), facts_of_tags(result_tags(op, i)));
    }
    if (op->result.count == 1) builder->slots[op->result.index]->expected = builder->now.advice->result;
}

void call_runtime(Builder *builder) {
    Current *now = &builder->now;
    const Op *op = now->op;
    ResultMode mode = op_info[op->code].result;
    Changes changes = {0};
    uint32_t released = 0;
    for (const Operand *source = op->operands; source < op->operands + OPERAND_LIMIT; source++)
        FOR_EACH_SLOT(slot, *source)
    if (builder->slots[slot]) store_cell(builder, cell_of(builder, slot), builder->slots[slot]);
    for (size_t i = 0; i < OPERAND_LIMIT; i++) released |= (uint32_t)hand_over(builder, i, &changes) << i;
    Ssa model = {
        .opcode = SSA_OPERATE, .bound = facts_of_tags(mode == RESULT_CHOICE ? TYPE_INT : TYPE_BOOL), .kind = released};
    now->answer = put_with_state(builder, model, SSA_LIST(builder->sites));
    VECTOR_FOR_EACH(change, &changes)
        builder->slots[change->slot] = load_cell(builder, cell_of(builder, change->slot), facts_of_tags(change->tags));
    if (mode != RESULT_TRUTH) load_results(builder);
    now->throwing = op_has(op, THROWS) || released ? THROWS_MAYBE : THROWS_NOT;
    now->checks_result =
        op->result.kind && (mode == RESULT_VALUE || mode == RESULT_OPTIONAL) && !op_has(op, GIVES_PLACE);
    now->polls = op_has(op, POLLS_AFTER) || (op->code == OP_CAST && op->detail == TAG_OBJECT);
}
