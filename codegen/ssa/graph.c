#include "codegen/ssa/graph.h"

bool loop_contains(const Loop *loop, const BasicBlock *block) {
    const Loop *around = block ? block->loop : NULL;
    while (around && around != loop) around = around->outer;
    return around != NULL;
}

size_t block_predecessor_index(const BasicBlock *block, const BasicBlock *predecessor) {
    size_t index = 0;
    while (block->predecessors.items[index] != predecessor) index++;
    return index;
}

// Values that are in no block.

static Ssa *intern(Graph *graph, Ssa model) {
    uint64_t parts[] = {model.kind | (uint64_t)model.constant.tag << 8 | (uint64_t)model.opcode << 16,
                        (uint64_t)model.number,
                        model.opcode == SSA_ADDRESS ? (uintptr_t)model.subject : model.constant.bits};
    Ssa *known = map_get(&graph->floating, (Text){(const char *)parts, sizeof parts});
    if (known) return known;
    known = ssa_new(&(Cursor){.graph = graph}, model, NO_OPERANDS);
    map_put(&graph->floating, text_copy((const char *)parts, sizeof parts), known);
    return known;
}

Ssa *graph_constant(Graph *graph, Value value) {
    Facts facts = value.tag == TAG_INT ? facts_of_range(value.integer, value.integer) : facts_of_tags(1U << value.tag);
    if (value.tag > TAG_UNDEFINED && value.tag <= TAG_TRUE) value.bits = 0;
    return intern(graph, (Ssa){.opcode = SSA_CONSTANT, .bound = facts, .constant = value});
}

Ssa *graph_address(Graph *graph, AddressKind kind, const void *subject, int64_t offset) {
    Facts facts = facts_of_tags(TAGS_POINTER);
    if (kind == ADDRESS_FUNCTION && !offset)
        facts.code = ((const Function *)subject)->code, facts.binding = BINDING_FREE;
    return intern(graph,
                  (Ssa){.opcode = SSA_ADDRESS, .bound = facts, .kind = kind, .number = offset, .subject = subject});
}

// Instructions.

static void set_operands(Ssa *instruction, Ssa *const *operands, size_t count) {
    instruction->operands.items = count ? memcpy(NEW_ARRAY(Ssa *, count), operands, count * sizeof(Ssa *)) : NULL;
    instruction->operands.count = instruction->operands.capacity = count;
}

Ssa *ssa_new(const Cursor *cursor, Ssa model, Ssa *const *operands, size_t count) {
    const InstructionInfo *info =
        model.opcode == SSA_HELPER ? &helper_info[model.kind] : &instruction_info[model.opcode];
    Ssa *instruction = NEW(Ssa);
    *instruction = model;
    instruction->traits |= info->traits;
    // A load always says what it reads, since that may be nothing that changes.
    if (model.opcode != SSA_LOAD && model.opcode != SSA_LOAD_VALUE) instruction->reads = info->reads;
    if (!model.writes) instruction->writes = info->writes;
    if (!model.bound.tags && model.opcode != SSA_REFINE) instruction->bound = facts_of_tags(info->tags);
    set_operands(instruction, operands, count);
    instruction->id = cursor->graph->id_count++;
    instruction->activation = cursor->activation;
    instruction->point = cursor->point;
    instruction->facts = ssa_infer(instruction);
    return instruction;
}

Ssa *ssa_copy(Graph *graph, const Ssa *original) {
    Ssa *copy = NEW(Ssa);
    *copy = *original;
    copy->id = graph->id_count++;
    set_operands(copy, original->operands.items, original->operands.count);
    if (!original->state) return copy;
    copy->state = NEW(State);
    *copy->state = *original->state;
    memset(&copy->state->entries, 0, sizeof copy->state->entries);
    VECTOR_FOR_EACH(entry, &original->state->entries) VECTOR_PUSH(&copy->state->entries, *entry);
    return copy;
}

Ssa *cursor_append(const Cursor *cursor, Ssa *instruction) {
    Instructions *code = &cursor->block->code;
    Ssa *terminator = code->count && ssa_has(VECTOR_LAST(code), IS_TERMINATOR) ? VECTOR_POP(code) : NULL;
    instruction->block = cursor->block;
    VECTOR_PUSH(code, instruction);
    if (terminator) VECTOR_PUSH(code, terminator);
    return instruction;
}

Ssa *cursor_put(const Cursor *cursor, Ssa model, Ssa *const *operands, size_t count) {
    Ssa *instruction = ssa_new(cursor, model, operands, count), *folded = ssa_fold(cursor, instruction);
    return folded == instruction ? cursor_append(cursor, instruction) : folded;
}

Ssa *cursor_has_tags(const Cursor *cursor, Ssa *value, uint32_t tags) {
    return cursor_put(cursor, (Ssa){.opcode = SSA_HAS_TAGS, .number = tags & TAGS_ALL}, SSA_LIST(value));
}

Ssa *cursor_refine(const Cursor *cursor, Ssa *value, Facts facts, Ssa *condition) {
    Ssa model = {
        .opcode = SSA_REFINE, .traits = condition ? 0 : IS_PINNED, .bound = facts, .expected = value->expected};
    return cursor_put(cursor, model, (Ssa *[]){value, condition}, condition ? 2 : 1);
}

Ssa *ssa_refinement_for(const Cursor *cursor, const Ssa *instruction, Ssa *value) {
    Facts facts = facts_meet(value->facts, instruction->facts);
    if (!value->block || !facts.tags || facts_are_equal(facts, value->facts)) return value;
    Ssa model = {.opcode = SSA_REFINE, .traits = IS_PINNED, .bound = facts, .expected = instruction->expected};
    return ssa_new(cursor, model, SSA_LIST(value));
}

Ssa *cursor_helper(const Cursor *cursor, Helper helper, Ssa *const *operands, size_t count) {
    return cursor_put(cursor, (Ssa){.opcode = SSA_HELPER, .kind = helper}, operands, count);
}

Ssa *cursor_phi(const Cursor *cursor, Facts bound, bool is_owned) {
    Ssa *phi =
        ssa_new(cursor, (Ssa){.opcode = SSA_PHI, .traits = is_owned ? IS_OWNED : 0, .bound = bound}, NO_OPERANDS);
    phi->facts = bound;
    phi->block = cursor->block;
    VECTOR_PUSH(&cursor->block->phis, phi);
    return phi;
}

// Blocks.

BasicBlock *graph_add_block(Graph *graph) {
    BasicBlock *block = NEW(BasicBlock);
    block->number = (uint32_t)graph->blocks.count;
    VECTOR_PUSH(&graph->blocks, block);
    return block;
}

void block_add_edge(BasicBlock *from, BasicBlock *to) {
    VECTOR_PUSH(&from->successors, to);
    VECTOR_PUSH(&to->predecessors, from);
}

void cursor_jump(const Cursor *cursor, BasicBlock *target) {
    cursor_append(cursor, ssa_new(cursor, (Ssa){.opcode = SSA_JUMP}, NO_OPERANDS));
    block_add_edge(cursor->block, target);
}

#define REMOVE_AT(vector, index)                                                                \
    memmove((void *)((vector)->items + (index)), (const void *)((vector)->items + (index) + 1), \
            (--(vector)->count - (index)) * sizeof(void *))

void block_remove_edge(BasicBlock *from, size_t successor) {
    BasicBlock *to = from->successors.items[successor];
    size_t index = block_predecessor_index(to, from);
    REMOVE_AT(&from->successors, successor);
    REMOVE_AT(&to->predecessors, index);
    FOR_EACH_SSA(phi, &to->phis) REMOVE_AT(&phi->operands, index);
}

BasicBlock *graph_split_block(Graph *graph, BasicBlock *block, size_t position) {
    BasicBlock *rest = graph_add_block(graph);
    for (size_t i = position; i < block->code.count; i++) {
        block->code.items[i]->block = rest;
        VECTOR_PUSH(&rest->code, block->code.items[i]);
    }
    block->code.count = position;
    rest->successors = block->successors;
    block->successors = (BasicBlocks){0};
    VECTOR_FOR_EACH(successor, &rest->successors)
        (*successor)->predecessors.items[block_predecessor_index(*successor, block)] = rest;
    return rest;
}

static void apply_replacements(Instructions *list) {
    size_t kept = 0;
    FOR_EACH_SSA(instruction, list) {
        if (instruction->replacement) continue;
        VECTOR_FOR_EACH(operand, &instruction->operands) *operand = ssa_resolved(*operand);
        list->items[kept++] = instruction;
    }
    list->count = kept;
}

void graph_apply_replacements(Graph *graph) {
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        apply_replacements(&block->phis);
        apply_replacements(&block->code);
    }
}
