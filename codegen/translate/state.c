// codegen/translate/state.c: records what the frames would hold if generic code had come this far.
#include "codegen/translate/guards.h"

typedef struct Recorder {
    Ssa *instruction;
    bool is_whole;
} Recorder;

static void add_entry(const Recorder *recorder, const Builder *builder, Role role, uint32_t cell, Ssa *value) {
    VECTOR_PUSH(&recorder->instruction->state->entries,
                (StateEntry){.role = role, .activation = builder->at.activation, .cell = cell});
    VECTOR_PUSH(&recorder->instruction->operands, value);
}

// After a throw, only a handler in this frame, or the scope that included this file, will look at a scalar.
static bool may_be_read(const Builder *builder, uint32_t variable) {
    const Current *now = &builder->now;
    if (now->resume != NO_INDEX && plan_is_live(builder->routine, now->resume, variable)) return true;
    bool may_be_handled = now->op->region || (builder->code->flags & CODE_FILE);
    return may_be_handled && plan_is_live(builder->routine, builder->at.point, variable);
}

static void record_variables(const Recorder *recorder, const Builder *builder) {
    for (uint32_t slot = 0; slot < builder->code->variable_count; slot++) {
        Ssa *value = builder->slots[slot];
        if (!value) continue;
        if (slot < code_parameter_total(builder->code))
            add_entry(recorder, builder, ROLE_PARAMETER, cell_of(builder, slot), value);
        else if (ssa_may_be(value, TAGS_COUNTED) || (!ssa_is(value, TAGS_UNDEFINED) && may_be_read(builder, slot)))
            add_entry(recorder, builder, ROLE_SLOT, cell_of(builder, slot), value);
        else if (recorder->is_whole)
            add_entry(recorder, builder, ROLE_SLOT, cell_of(builder, slot), constant(builder, VALUE_UNDEFINED));
    }
}

static void record_garbage(const Recorder *recorder, const Builder *builder) {
    const Op *op = builder->now.op;
    VECTOR_FOR_EACH(garbage, &builder->now.garbage)
        add_entry(recorder, builder, ROLE_GARBAGE, garbage->cell, garbage->value);
    if (builder->now.pinned) add_entry(recorder, builder, ROLE_GARBAGE, NO_CELL, builder->now.pinned);
    for (const Operand *source = op->operands + OPERAND_LIMIT; source-- > op->operands;) {
        for (uint32_t slot = source->index; source->is_consumed && slot < source->index + source->count; slot++)
            if (builder->slots[slot] && ssa_may_be(builder->slots[slot], TAGS_COUNTED))
                add_entry(recorder, builder, ROLE_GARBAGE, cell_of(builder, slot), builder->slots[slot]);
    }
}

static void record_frames(const Recorder *recorder, const Builder *builder) {
    const Current *now = &builder->now;
    if (builder->caller) {
        record_frames(recorder, builder->caller);
        add_entry(recorder, builder, ROLE_FUNCTION, NO_CELL, builder->function);
        add_entry(recorder, builder, ROLE_RECEIVER, NO_CELL, *receiver_slot(builder));
    }
    record_variables(recorder, builder);
    for (uint32_t slot = builder->code->variable_count; slot < builder->code->slot_count; slot++)
        if (builder->slots[slot] && !(now->is_over && op_consumes(now->op, slot)))
            add_entry(recorder, builder, ROLE_SLOT, cell_of(builder, slot), builder->slots[slot]);
    if (now->is_over) record_garbage(recorder, builder);
}

static Ssa *put_recorded(Builder *builder, Ssa *instruction, bool is_whole) {
    if (builder->is_dead || builder->at.graph->is_frameless) return cursor_append(&builder->at, instruction);
    instruction->state = NEW(State);
    *instruction->state = (State){builder->at.activation, builder->at.point, builder->now.resume,
                                  .is_no_failure = builder->now.is_no_failure, .is_whole = is_whole};
    record_frames(&(Recorder){instruction, is_whole}, builder);
    return cursor_append(&builder->at, instruction);
}

// The collector looks through the frames of a suspended fiber, which may be any that have called out.
Ssa *put_with_state(Builder *builder, Ssa model, Ssa *const *inputs, size_t count) {
    Ssa *instruction = ssa_new(&builder->at, model, inputs, count);
    return put_recorded(builder, instruction, ssa_has(instruction, MAY_RUN_CODE) && plan_hazards().fibers);
}

Ssa *put_with_whole_state(Builder *builder, Ssa model) {
    return put_recorded(builder, ssa_new(&builder->at, model, NO_OPERANDS), true);
}
