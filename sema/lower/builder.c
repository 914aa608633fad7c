// sema/lower/builder.c: slots, labels and operations for the routine being lowered.
#include "base/memory.h"
#include "rt/core/values/convert.h"
#include "sema/lower/lower.h"

enum { SLOT_FREE, SLOT_IN_USE, SLOT_HELD };

Lowering lowering_start(Surroundings around, Text name, uint32_t flags, const Node *node) {
    Routine *routine = NEW(Routine);
    Code *code = NEW(Code);
    *routine = (Routine){.code = code, .file = around.file->file, .class = around.class};
    *code = (Code){
        .function = {.code = code, .entry = generic_entry, .name = literal_intern(name)},
        .flags = flags | (around.file->is_strict ? CODE_STRICT_TYPES : 0),
        .file = routine->file->unit->path,
        .line = node->line,
        .end_line = node->span.end_line,
        .lexical_scope = around.class ? around.class->storage : NULL,
        .operations = routine,
    };
    return (Lowering){.around = around, .routine = routine, .line = node->line};
}

static void renumber(Operand *operand, uint32_t variable_count) {
    if (operand->kind == OPERAND_TEMPORARY) operand->index += variable_count;
}

static void resolve_op(const Lowering *lowering, Op *op) {
    uint32_t variable_count = (uint32_t)lowering->variables.count;
    renumber(&op->result, variable_count);
    for (size_t i = 0; i < OPERAND_LIMIT; i++) renumber(&op->operands[i], variable_count);
    if (op->target != NO_INDEX) op->target = lowering->labels.items[op->target];
    for (uint32_t i = 0; i < op->case_count; i++) op->cases[i] = lowering->labels.items[op->cases[i]];
}

void lowering_finish(Lowering *lowering) {
    Routine *routine = lowering->routine;
    Code *code = routine->code;
    code->variable_names = NEW_ARRAY(String *, lowering->variables.count);
    MAP_FOR_EACH(entry, &lowering->variables) code->variable_names[code->variable_count++] = literal_intern(entry->key);
    code->slot_count = code->variable_count + (uint32_t)lowering->temporaries.count;
    VECTOR_FOR_EACH(op, &routine->ops) resolve_op(lowering, op);
    VECTOR_FOR_EACH(region, &lowering->regions) {
        region->exception_slot += code->variable_count;
        region->target =
            region->kind == REGION_IN_FINALLY ? region->exception_slot : lowering->labels.items[region->target];
    }
    code->regions = lowering->regions.items;
    code->region_count = (uint32_t)lowering->regions.count;
    code->statics = lowering->statics.items;
    code->static_count = (uint32_t)lowering->statics.count;
    code->function.sites = NEW_ARRAY(Site, code->site_count);
    ir_finish(routine);
    VECTOR_PUSH(&routine->file->routines, routine);
}

Operand operand_of_value(Lowering *lowering, Value value) {
    VECTOR_PUSH(&lowering->routine->constants, value);
    return (Operand){OPERAND_CONSTANT, false, (uint32_t)lowering->routine->constants.count - 1, 1};
}

Operand text_constant(Lowering *lowering, Text text) {
    return operand_of_value(lowering, value_string(literal_intern(text)));
}

Operand operand_of_variable(Lowering *lowering, Text name) {
    map_add(&lowering->variables, name, (void *)(lowering->variables.count + 1));
    return (Operand){OPERAND_VARIABLE, false, (uint32_t)(uintptr_t)map_get(&lowering->variables, name) - 1, 1};
}

static void mark(Lowering *lowering, Operand operand, uint8_t state) {
    if (operand.kind != OPERAND_TEMPORARY) return;
    memset(lowering->temporaries.items + operand.index, state, operand.count);
    if (state == SLOT_FREE && operand.index < lowering->taken_below) lowering->taken_below = operand.index;
}

Operand operand_reserve(Lowering *lowering, uint32_t count) {
    if (count == 0) return NO_OPERAND;
    while (lowering->taken_below < lowering->temporaries.count &&
           lowering->temporaries.items[lowering->taken_below] != SLOT_FREE)
        lowering->taken_below++;
    uint32_t start = lowering->taken_below;
    for (uint32_t slot = start; slot < lowering->temporaries.count && slot < start + count; slot++)
        if (lowering->temporaries.items[slot] != SLOT_FREE) start = slot + 1;
    while (lowering->temporaries.count < start + count) VECTOR_PUSH(&lowering->temporaries, SLOT_FREE);
    Operand range = {OPERAND_TEMPORARY, true, start, count};
    mark(lowering, range, SLOT_IN_USE);
    return range;
}

Operand operand_hold(Lowering *lowering, Operand operand) {
    mark(lowering, operand, SLOT_HELD);
    return operand;
}

Operand operand_reclaim(Lowering *lowering, Operand operand) {
    mark(lowering, operand, SLOT_IN_USE);
    return operand;
}

void operand_let_go(Lowering *lowering, Operand operand) { mark(lowering, operand, SLOT_FREE); }

static void note_consumed(Lowering *lowering, Operand operand) {
    if (operand.is_consumed && lowering->temporaries.items[operand.index] != SLOT_HELD)
        operand_let_go(lowering, operand);
}

Label label_new(Lowering *lowering) {
    VECTOR_PUSH(&lowering->labels, NO_INDEX);
    return (Label)lowering->labels.count - 1;
}

void label_place(Lowering *lowering, Label label) {
    lowering->last_label_position = lowering->routine->ops.count;
    lowering->labels.items[label] = (uint32_t)lowering->last_label_position;
}

static bool needs_site(const Lowering *lowering, const Op *op) {
    if (op_info[op->code].site != SITE_USE_NAMED) return op_info[op->code].site == SITE_USE_ALWAYS;
    Value name = operand_constant(lowering->routine, op->operands[1]);
    return name.tag == TAG_STRING ||
           (op->code == OP_INSTANCEOF && name.tag == TAG_INT && name.integer != RELATIVE_STATIC);
}

Operand emit_op(Lowering *lowering, Op op) {
    ResultMode mode = op_info[op.code].result;
    if (!op.result.kind && mode != RESULT_NONE && mode != RESULT_CHOICE)
        op.result = operand_reserve(lowering, mode == RESULT_PAIR ? 2 : 1);
    for (size_t i = 0; i < OPERAND_LIMIT; i++) note_consumed(lowering, op.operands[i]);
    if (!op_has(&op, HAS_TARGET)) op.target = NO_INDEX;
    op.site = needs_site(lowering, &op) ? lowering->routine->code->site_count++ : NO_INDEX;
    if (!op.line) op.line = lowering->line;
    op.region = lowering->region;
    VECTOR_PUSH(&lowering->routine->ops, op);
    return op.result;
}

void emit_jump(Lowering *lowering, Label label) { EMIT(lowering, JUMP, .target = label); }

Op *producer_of(Lowering *lowering, Operand operand) {
    Routine *routine = lowering->routine;
    if (!operand.is_consumed || routine->ops.count <= lowering->last_label_position) return NULL;
    Op *last = &VECTOR_LAST(&routine->ops);
    return last->result.count == 1 && operand.count == 1 && last->result.index == operand.index ? last : NULL;
}

Operand to_temporary(Lowering *lowering, Operand operand) {
    return operand.is_consumed ? operand : EMIT(lowering, COPY, WITH(operand));
}

Operand operand_owned(Lowering *lowering, Operand operand) {
    bool is_scalar =
        operand.kind == OPERAND_CONSTANT && !value_is_counted(operand_constant(lowering->routine, operand));
    return is_scalar ? operand : to_temporary(lowering, operand);
}

static bool reads_slot(const Op *op, uint32_t slot) {
    for (const Operand *operand = op->operands; operand < op->operands + OPERAND_LIMIT; operand++)
        if (operand->kind == OPERAND_TEMPORARY && slot - operand->index < operand->count) return true;
    return false;
}

// A consumed temporary that is copied is simply moved, a reference included.
void move_into(Lowering *lowering, Operand target, Operand operand) {
    Op *producer = producer_of(lowering, operand);
    if (!producer || reads_slot(producer, target.index)) {
        EMIT(lowering, COPY, .result = target, WITH(operand));
        return;
    }
    producer->result = target;
    note_consumed(lowering, operand);
}

void operand_discard(Lowering *lowering, Operand operand) {
    Op *producer = producer_of(lowering, operand);
    if (producer && op_info[producer->code].result == RESULT_OPTIONAL) {
        producer->result = NO_OPERAND;
        if (op_info[producer->code].detail == DETAIL_OPERATOR) producer->detail &= ~(size_t)UPDATE_GIVES_OLD;
        note_consumed(lowering, operand);
    } else if (operand.is_consumed) {
        EMIT(lowering, FREE, WITH(operand));
    }
}

static Op *test_of(Lowering *lowering, Operand operand) {
    Op *producer = producer_of(lowering, operand);
    if (!producer || op_info[producer->code].result != RESULT_TRUTH) EMIT(lowering, IS_TRUTHY, WITH(operand));
    return &VECTOR_LAST(&lowering->routine->ops);
}

void branch_on(Lowering *lowering, Operand condition, bool when, Label label) {
    Value known = operand_constant(lowering->routine, condition);
    if (known.tag && known.tag != TAG_FLOAT) {
        if (value_to_bool(known) == when) emit_jump(lowering, label);
        return;
    }
    Op *test = test_of(lowering, condition);
    note_consumed(lowering, test->result);
    test->result = NO_OPERAND;
    test->target = label;
    test->is_negated ^= !when;
}

Operand operand_negate(Lowering *lowering, Operand operand) {
    Op *test = test_of(lowering, operand);
    test->is_negated ^= true;
    return test->result;
}
