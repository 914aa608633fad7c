// codegen/emit/exits.c: the ways out to generic code. An exit stores only the payloads that are in registers. All else
// is data: the steps that rt/core/calls/deoptimize.h describes.
#include "codegen/emit/emitter.h"
#include "codegen/generic/recording.h"
#include "rt/core/calls/deoptimize.h"

typedef struct Store {
    Ir value;
    uint32_t offset;  // in the area
} Store;

typedef struct Exit {
    Emitter *emitter;
    const State *state;
    Ssa *const *values;  // by entry
    uint32_t *cells;     // likewise, with scratch for those that have none
    uint32_t scratch_end;
    Map virtuals;          // to the cells where they are made
    VECTOR(Store) stores;  // which wait until all has been loaded, since cells may change places
    TextBuffer steps;
} Exit;

// Steps.

static void put_byte(Exit *exit, unsigned byte) { text_append_char(&exit->steps, (char)byte); }

static void put_number(Exit *exit, uint32_t number) {
    for (; number >= STEP_NUMBER_GOES_ON; number >>= STEP_NUMBER_BITS) put_byte(exit, number | STEP_NUMBER_GOES_ON);
    put_byte(exit, number);
}

static void put_step(Exit *exit, ExitStep step, uint32_t cell) {
    const Graph *graph = exit->emitter->graph;
    put_byte(exit, step);
    put_number(exit, exit_location(cell, graph_is_body(graph) && cell < activation_end(graph->outermost)));
}

static void store_later(Exit *exit, Ir value, size_t offset) {
    VECTOR_PUSH(&exit->stores, (Store){value, (uint32_t)offset});
}

// Returns the step that completes the entry's cell.
static unsigned fill_cell(Exit *exit, size_t index) {
    const StateEntry *entry = &exit->state->entries.items[index];
    const Ssa *value = exit->values[index];
    unsigned counting = entry->is_borrowed ? STEP_RETAINS : 0;
    if (entry->is_stored) return STEP_KEEPS_TAG | counting;
    Registers registers = registers_of(exit->emitter, value);
    // The payload of an undefined property tells why it is.
    if (entry->role == ROLE_FIELD && !registers.payload) registers.payload = emit_bits(exit->emitter, value);
    if (registers.payload) store_later(exit, registers.payload, exit->cells[index]);
    if (LLVMIsAConstantInt(registers.tag)) return (unsigned)LLVMConstIntGetZExtValue(registers.tag) | counting;
    store_later(exit, registers.tag, exit->cells[index] + offsetof(Value, tag));
    return STEP_KEEPS_TAG | counting;
}

static uint32_t take_scratch(Exit *exit, size_t count) {
    exit->scratch_end += (uint32_t)(count * sizeof(Value));
    return exit->scratch_end - (uint32_t)(count * sizeof(Value));
}

// What was never allocated.

static uint32_t make_virtual(Exit *exit, const Virtual *virtual) {
    Module *module = exit->emitter->module;
    const Ssa *allocation = virtual->allocation;
    uint32_t cell = (uint32_t)(uintptr_t)map_get_pointer(&exit->virtuals, virtual);
    if (cell) return cell;
    bool is_object = allocation->opcode == SSA_NEW_OBJECT;
    cell = take_scratch(exit, allocation->operands.count + 1);
    map_put_pointer(&exit->virtuals, virtual, (void *)(uintptr_t)cell);
    Ir id = int32(module, 0);
    put_step(exit, STEP_SEEK, cell + sizeof(Value));
    for (size_t i = 0; i < exit->state->entries.count; i++) {
        const StateEntry *entry = &exit->state->entries.items[i];
        if (entry->virtual != virtual || entry->role < ROLE_FIELD) continue;
        exit->cells[i] = cell + (entry->cell + 1) * sizeof(Value);
        if (entry->role == ROLE_ID)
            id = BUILD(module, Trunc, emit_bits(exit->emitter, exit->values[i]), module->i32);
        else
            put_byte(exit, fill_cell(exit, i));
    }
    store_later(exit,
                is_object                  ? address_of_class(module, allocation->subject)
                : allocation->constant.tag ? address_of_counted(module, allocation->constant)
                                           : null_pointer(module),
                cell);
    if (is_object) store_later(exit, id, cell + offsetof(Value, tag));
    put_step(exit, is_object ? STEP_MAKE_OBJECT : STEP_MAKE_ARRAY, cell);
    put_number(exit, (uint32_t)allocation->operands.count);
    return cell;
}

static void put_virtual(Exit *exit, ExitStep step, const Virtual *virtual, uint32_t target) {
    uint32_t source = make_virtual(exit, virtual);
    put_step(exit, STEP_SEEK, target);
    put_step(exit, step, source);
}

// Frames.

static void store_context(Exit *exit, const Activation *activation, Role role, const Ssa *value) {
    size_t offset = role == ROLE_FUNCTION ? offsetof(Frame, function) : offsetof(Frame, receiver);
    store_later(exit, emit_pointer(exit->emitter, value), activation->offset + offset);
}

static void begin_frame(Exit *exit, const Activation *activation, uint32_t point) {
    const Graph *graph = exit->emitter->graph;
    const Ssa *count = graph->argument_count;
    bool is_made = activation->caller || !exit->state->linked;
    if (is_made && !activation->caller) {
        store_context(exit, activation, ROLE_FUNCTION, graph->function);
        store_context(exit, activation, ROLE_RECEIVER, graph->receiver);
        if (count->block)
            store_later(
                exit, BUILD(exit->emitter->module, Trunc, emit_bits(exit->emitter, count), exit->emitter->module->i32),
                offsetof(Frame, argument_count));
    }
    put_step(exit, is_made ? STEP_LINK_FRAME : STEP_FRAME, activation->offset);
    put_number(exit, point);
    if (is_made)
        put_number(exit, activation->caller ? activation->argument_count + 1
                         : count->block     ? 0
                                            : (uint32_t)count->constant.integer + 1);
}

static void put_slots(Exit *exit, const Activation *activation) {
    const Code *code = activation->routine->code;
    char *steps = memory_allocate_bytes(code->slot_count + 1);
    size_t count = code->slot_count;
    for (uint32_t slot = 0; slot < count; slot++)
        steps[slot] = slot < code->variable_count && !activation->routine->plan->is_exposed[slot] ? TAG_UNDEFINED
                                                                                                  : STEP_KEEPS_TAG;
    for (size_t i = 0; i < exit->state->entries.count; i++) {
        const StateEntry *entry = &exit->state->entries.items[i];
        if (entry->activation == activation && entry->role <= ROLE_PARAMETER)
            steps[(entry->cell - activation_cell(activation, 0)) / sizeof(Value)] = (char)fill_cell(exit, i);
    }
    while (count && steps[count - 1] == STEP_KEEPS_TAG) count--;
    text_append_bytes(&exit->steps, steps, count);
}

static void put_frames(Exit *exit, const Activation *activation, uint32_t point) {
    if (activation->caller) put_frames(exit, activation->caller, activation->call_point);
    begin_frame(exit, activation, point);
    put_slots(exit, activation);
}

static void put_other_entry(Exit *exit, size_t index) {
    const StateEntry *entry = &exit->state->entries.items[index];
    if (entry->role >= ROLE_FIELD) return;
    if (entry->role == ROLE_GARBAGE && entry->cell == NO_CELL) exit->cells[index] = take_scratch(exit, 1);
    if (entry->virtual && entry->role == ROLE_RECEIVER) {
        put_virtual(exit, STEP_COPY_POINTER, entry->virtual, entry->activation->offset + offsetof(Frame, receiver));
    } else if (entry->virtual) {
        put_virtual(exit, STEP_COPY, entry->virtual, exit->cells[index]);
    } else if (entry->role > ROLE_GARBAGE && !entry->is_stored) {
        store_context(exit, entry->activation, entry->role, exit->values[index]);
    } else if (entry->role == ROLE_GARBAGE && (!entry->is_stored || entry->is_borrowed)) {
        put_step(exit, STEP_SEEK, exit->cells[index]);
        put_byte(exit, fill_cell(exit, index));
    }
}

// Finishing.

static void put_finish(Exit *exit, const Activation *activation, uint32_t point, uint32_t resume) {
    const Op *op = &activation->routine->ops.items[point];
    bool has_constructed = op_is_call(op) && (op->detail & CALL_CONSTRUCTS) && resume != point;
    if (has_constructed) put_step(exit, STEP_ABANDON_OBJECT, activation_cell(activation, op->result.index));
    for (size_t i = 0; i < exit->state->entries.count; i++) {
        const StateEntry *entry = &exit->state->entries.items[i];
        if (entry->activation == activation && entry->role == ROLE_GARBAGE)
            put_step(exit, STEP_RELEASE, exit->cells[i]);
    }
    if (resume != NO_INDEX) activation->routine->plan->is_exit[resume] = true;
    if (!activation->caller)
        put_byte(exit, STEP_RESUME);
    else if (activation->result_cell == NO_CELL)
        put_byte(exit, STEP_FINISH_CALL);
    else
        put_step(exit, STEP_FINISH_CALL_INTO, activation->result_cell);
    put_number(exit, resume == NO_INDEX ? 0 : resume);
    if (activation->caller) put_finish(exit, activation->caller, activation->call_point, activation->call_point + 1);
}

// Builds the stores, and returns the steps.
static Ir describe(Emitter *emitter, const Ssa *instruction) {
    const State *state = instruction->state;
    const Graph *graph = emitter->graph;
    Exit exit = {emitter, state, ssa_state_values(instruction), NEW_ARRAY(uint32_t, state->entries.count + 1),
                 .scratch_end = graph->area_size + sizeof(Value)};
    for (size_t i = 0; i < state->entries.count; i++) exit.cells[i] = state->entries.items[i].cell;
    put_number(&exit, graph_is_body(graph) ? state->linked->depth + 1 : 0);
    put_frames(&exit, state->activation, state->point);
    for (size_t i = 0; i < state->entries.count; i++) put_other_entry(&exit, i);
    put_byte(&exit, STEP_END);
    put_finish(&exit, state->activation, state->point, state->resume);
    VECTOR_FOR_EACH(store, &exit.stores)
        ir_store(emitter->module, store->value, emit_cell(emitter, store->offset), 0, ALIAS_FRAME);
    if (exit.scratch_end > emitter->area_size) emitter->area_size = exit.scratch_end;
    return shared_bytes(emitter->module, text_finish(&exit.steps));
}

// The blocks that all exits go through.

static Block block_with_phi(Module *module, LLVMTypeRef type, Ir *phi) {
    Block here = block_current(module), block = block_new(module);
    LLVMPositionBuilderAtEnd(module->builder, block);
    *phi = BUILD(module, Phi, type);
    LLVMPositionBuilderAtEnd(module->builder, here);
    return block;
}

static Block left_with(Emitter *emitter, Ir outcome) {
    Block here = block_current(emitter->module);
    if (!emitter->left) emitter->left = block_with_phi(emitter->module, emitter->module->i64, &emitter->outcome);
    LLVMAddIncoming(emitter->outcome, &outcome, &here, 1);
    return emitter->left;
}

static void leave_by(Emitter *emitter, Ir steps) {
    Module *module = emitter->module;
    Block here = block_current(module);
    if (!emitter->leaving) {
        emitter->leaving = block_with_phi(module, module->pointer, &emitter->steps);
        LLVMPositionBuilderAtEnd(module->builder, emitter->leaving);
        Ir outcome = CALL_RUNTIME(module, i64, deoptimize, emitter->area, emitter->steps);
        add_call_attribute(module, outcome, "cold");
        ir_jump(module, left_with(emitter, outcome));
        LLVMPositionBuilderAtEnd(module->builder, here);
    }
    LLVMAddIncoming(emitter->steps, &steps, &here, 1);
    ir_jump(module, emitter->leaving);
}

Block emit_exit(Emitter *emitter, const Ssa *guard) {
    Module *module = emitter->module;
    if (guard->shared_exit) return emitter->exits[guard->shared_exit->id];
    Block here = block_current(module), block = emitter->exits[guard->id] = block_new(module);
    LLVMPositionBuilderAtEnd(module->builder, block);
    if (!guard->state) {
        return_registers(module, int32(module, TAG_UNDEFINED), LLVMGetUndef(module->i64));
    } else {
        if (!guard->state->is_no_failure) record_failure(module, emitter->routine, guard->state->point);
        leave_by(emitter, describe(emitter, guard));
    }
    LLVMPositionBuilderAtEnd(module->builder, here);
    return block;
}

void emit_destroy_or_exit(Emitter *emitter, const Ssa *release, Ir counted) {
    Module *module = emitter->module;
    Ir steps = describe(emitter, release),
       outcome = CALL_RUNTIME(module, i64, destroy_or_deoptimize, counted, emitter->area, steps);
    leave_rarely_if(module, COMPARE(module, NE, outcome, int64(module, OUTCOME_STAYED)), left_with(emitter, outcome));
}
