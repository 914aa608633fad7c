// codegen/ssa/print.c: the listing of `--emit=ssa`.
#include <inttypes.h>

#include "codegen/ssa/graph.h"

static const char *subject_name(const Ssa *instruction) {
    const void *subject = instruction->subject;
    switch (instruction->opcode) {
    case SSA_HELPER: return helper_info[instruction->kind].name;
    case SSA_FLOAT_FUNCTION: return subject;
    case SSA_IS_INSTANCE:
    case SSA_NEW_OBJECT: return ((const Class *)subject)->declaration->name->bytes;
    case SSA_CALL_PURE: return ((const Code *)subject)->function.name->bytes;
    case SSA_CALL_FAST:
    case SSA_RECURSE: return routine_name(subject).bytes;
    case SSA_LEAVE:
    case SSA_LINK:
    case SSA_UNLINK: return routine_name(((const Activation *)subject)->routine).bytes;
    case SSA_HAS_TAGS: return tags_to_text((uint32_t)instruction->number).bytes;
    case SSA_OPERATE:
        return text_lower(text_of(op_info[instruction->activation->routine->ops.items[instruction->point].code].name))
            .bytes;
    default: return instruction->number ? text_format("%" PRId64, instruction->number).bytes : NULL;
    }
}

static const char *address_name(const Ssa *address) {
    const void *subject = address->subject;
    switch ((AddressKind)address->kind) {
    case ADDRESS_NULL: return "null";
    case ADDRESS_SYMBOL: return subject;
    case ADDRESS_FUNCTION: return ((const Function *)subject)->name->bytes;
    case ADDRESS_ENTRY: return routine_name(subject).bytes;
    case ADDRESS_SITES: return "sites";
    case ADDRESS_CLASS: return ((const Class *)subject)->declaration->name->bytes;
    case ADDRESS_PROPERTY: return ((const Property *)subject)->name->bytes;
    default: return ((const ClassConstant *)subject)->declaration->name->bytes;
    }
}

static void print_value(FILE *stream, const Ssa *value) {
    if (value->opcode == SSA_CONSTANT)
        ir_print_constant(stream, value->constant);
    else if (value->opcode == SSA_ADDRESS)
        fprintf(stream, value->number ? "&%s+%" PRId64 : "&%s", address_name(value), value->number);
    else if (value->opcode == SSA_RELOAD)
        fprintf(stream, "cell %" PRId64, value->number);
    else
        fprintf(stream, "v%u", value->id);
}

static void print_entry(FILE *stream, const StateEntry *entry, const Ssa *value) {
    static const char *const roles[] = {"", "", "garbage", "function", "receiver", "field", "id"};
    const Code *code = entry->activation->routine->code;
    uint32_t slot = (entry->cell - activation_cell(entry->activation, 0)) / sizeof(Value);
    if (entry->role > ROLE_PARAMETER)
        fprintf(stream, " %s=", roles[entry->role]);
    else if (slot < code->variable_count)
        fprintf(stream, " $%s=", code->variable_names[slot]->bytes);
    else
        fprintf(stream, " T%u=", slot - code->variable_count);
    if (entry->virtual && entry->role < ROLE_FIELD)
        fprintf(stream, "virtual v%u", entry->virtual->allocation->id);
    else
        print_value(stream, value);
    if (entry->is_borrowed) fputs("(borrowed)", stream);
}

// What the frames hold already is left out.
static void print_state(FILE *stream, const Ssa *instruction) {
    const State *state = instruction->state;
    fprintf(stream, "  {%s at %u:", routine_name(state->activation->routine).bytes, state->point);
    for (size_t i = 0; i < state->entries.count; i++)
        if (!state->entries.items[i].is_stored)
            print_entry(stream, &state->entries.items[i], ssa_state_values(instruction)[i]);
    fputc('}', stream);
}

static void print_instruction(FILE *stream, const Ssa *instruction) {
    const char *subject = subject_name(instruction);
    fputs("    ", stream);
    if (instruction->bound.tags || instruction->opcode == SSA_GUARD) fprintf(stream, "v%u = ", instruction->id);
    fputs(text_lower(text_of(instruction_info[instruction->opcode].name)).bytes, stream);
    if (subject) fprintf(stream, " [%s]", subject);
    for (size_t i = 0; i < ssa_input_count(instruction); i++) {
        fputs(i ? ", " : " ", stream);
        print_value(stream, ssa_operand(instruction, i));
    }
    if (instruction->bound.tags) fprintf(stream, " : %s", facts_to_text(instruction->facts).bytes);
    if (instruction->state) print_state(stream, instruction);
    if (instruction->shared_exit) fprintf(stream, "  {as v%u}", instruction->shared_exit->id);
    if (ssa_has(instruction, IS_TERMINATOR))
        VECTOR_FOR_EACH(successor, &instruction->block->successors) fprintf(stream, " -> b%u", (*successor)->number);
    fputc('\n', stream);
}

void graph_print(FILE *stream, const Graph *graph) {
    fprintf(stream, "%s%s:\n", routine_name(graph->outermost->routine).bytes,
            graph->is_frameless ? ", without frames" : "");
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        fprintf(stream, "  b%u:", block->number);
        VECTOR_FOR_EACH(predecessor, &block->predecessors) fprintf(stream, " <- b%u", (*predecessor)->number);
        if (block->loop) fprintf(stream, ", in loop b%u", block->loop->header->number);
        fputs(block->is_cold ? ", cold\n" : "\n", stream);
        FOR_EACH_SSA(phi, &block->phis) print_instruction(stream, phi);
        FOR_EACH_SSA(instruction, &block->code) print_instruction(stream, instruction);
    }
    fputc('\n', stream);
}
