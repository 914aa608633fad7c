// codegen/passes/loads.c: reuses what was read or written earlier, where nothing can have changed it since.
#include "codegen/passes/passes.h"

enum { MOST_REMEMBERED = 48 };

// What `reader` would give here.
typedef struct Available {
    const Ssa *reader;
    Ssa *value;
    uint32_t tags;  // that guards have left it with
} Available;
typedef VECTOR(Available) Availables;

static Available *find(const Availables *known, const Ssa *reader) {
    VECTOR_FOR_EACH(each, known) {
        if (ssa_are_congruent(each->reader, reader)) return each;
    }
    return NULL;
}

static void remember(Availables *known, const Ssa *reader, Ssa *value) {
    if (known->count == MOST_REMEMBERED) known->items++, known->count--, known->capacity--;
    VECTOR_PUSH(known, (Available){reader, value, ssa_tags(value)});
}

static void forget_clobbered(Availables *known, const Ssa *writer) {
    size_t kept = 0;
    if (!writer->writes) return;
    VECTOR_FOR_EACH(each, known) {
        if (!ssa_may_clobber(writer, each->reader, each->tags)) known->items[kept++] = *each;
    }
    known->count = kept;
}

static void remember_stored(Graph *graph, Availables *known, Ssa load, Ssa *base, Ssa *value) {
    Ssa *reader = ssa_new(&(Cursor){.graph = graph}, load, SSA_LIST(base));
    Available *older = find(known, reader);
    if (older) *older = known->items[--known->count];
    remember(known, reader, value);
}

static void note_effects(Graph *graph, Availables *known, Ssa *instruction) {
    Opcode opcode = instruction->opcode;
    forget_clobbered(known, instruction);
    if (opcode == SSA_STORE || opcode == SSA_STORE_VALUE) {
        Ssa load = {.opcode = opcode == SSA_STORE ? SSA_LOAD : SSA_LOAD_VALUE,
                    .reads = instruction->writes,
                    .kind = instruction->kind,
                    .number = instruction->number};
        remember_stored(graph, known, load, ssa_operand(instruction, 0), ssa_operand(instruction, 1));
    }
    for (uint32_t slot = 0; opcode == SSA_NEW_OBJECT && slot < instruction->operands.count; slot++) {
        Ssa load = {.opcode = SSA_LOAD_VALUE,
                    .reads = memory_of_property(slot),
                    .number = (int64_t)(offsetof(Object, slots) + slot * sizeof(Value))};
        remember_stored(graph, known, load, instruction, ssa_operand(instruction, slot));
    }
    if (opcode == SSA_REFINE)
        VECTOR_FOR_EACH(each, known)
            if (ssa_root(each->value) == ssa_root(instruction)) each->tags &= ssa_tags(instruction);
}

static void visit(Graph *graph, BasicBlock *block, Availables *known) {
    Instructions code = block->code;
    block->code = (Instructions){0};
    FOR_EACH_SSA(instruction, &code) {
        Cursor at = cursor_at(graph, instruction);
        VECTOR_FOR_EACH(operand, &instruction->operands) *operand = ssa_resolved(*operand);
        bool is_reader = instruction->reads && ssa_is_repeatable(instruction);
        const Available *found = is_reader ? find(known, instruction) : NULL;
        if (found) {
            instruction->replacement = ssa_refinement_for(&at, instruction, found->value);
            if (instruction->replacement != found->value) cursor_append(&at, instruction->replacement);
            continue;
        }
        cursor_append(&at, instruction);
        if (is_reader)
            remember(known, instruction, instruction);
        else
            note_effects(graph, known, instruction);
    }
}

static void keep_common(Availables *known, const Availables *other) {
    size_t kept = 0;
    VECTOR_FOR_EACH(each, known) {
        const Available *same = find(other, each->reader);
        if (same && same->value == each->value)
            known->items[kept++] = (Available){each->reader, each->value, each->tags | same->tags};
    }
    known->count = kept;
}

static Availables on_entry(const BasicBlock *block, const Availables *at_ends) {
    Availables known = {0};
    bool is_first = true;
    if (block->has_back_edge && !block_heads_loop(block)) return known;
    VECTOR_FOR_EACH(predecessor, &block->predecessors) {
        if ((*predecessor)->number >= block->number) continue;
        if (is_first)
            VECTOR_FOR_EACH(each, &at_ends[(*predecessor)->number]) VECTOR_PUSH(&known, *each);
        if (!is_first) keep_common(&known, &at_ends[(*predecessor)->number]);
        is_first = false;
    }
    for (size_t i = 0; block->has_back_edge && known.count && i < block->loop->blocks.count; i++)
        FOR_EACH_SSA(instruction, &block->loop->blocks.items[i]->code) forget_clobbered(&known, instruction);
    return known;
}

void eliminate_loads(Graph *graph) {
    Availables *at_ends = NEW_ARRAY(Availables, graph->blocks.count);
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        at_ends[block->number] = on_entry(block, at_ends);
        visit(graph, block, &at_ends[block->number]);
    }
    graph_apply_replacements(graph);
}
