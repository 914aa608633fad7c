// codegen/passes/allocations.c: escape analysis. An object or array that nothing else comes to see is never made.
//
// Its fields become values, and it lives on only as a Virtual in the states of exits. The ids of objects can be seen,
// so in a program that may look, it still takes one.
#include "codegen/passes/passes.h"

enum { MOST_FIELDS = 12, MOST_ALLOCATIONS = 64 };

typedef struct Contents {
    uint32_t count;  // of its holders
    Ssa *fields[MOST_FIELDS];
} Contents;

typedef struct Removal {
    Graph *graph;
    Ssa *allocation;
    Contents *at_starts, *at_ends;  // by block
    bool is_rewriting;
    const Virtual *virtual;
    Ssa *id;  // or NULL
} Removal;

// Uses.

static size_t field_of(const Ssa *access) { return ((size_t)access->number - offsetof(Object, slots)) / sizeof(Value); }

static bool is_harmless_input(const Ssa *user, size_t index) {
    if (index) return false;
    const Ssa *allocation = ssa_root(ssa_operand(user, 0));
    if (user->opcode == SSA_LOAD_VALUE || user->opcode == SSA_STORE_VALUE)
        return allocation->opcode == SSA_NEW_OBJECT && field_of(user) < allocation->operands.count;
    return user->opcode == SSA_REFINE || user->opcode == SSA_RETAIN || user->opcode == SSA_RELEASE;
}

// A call can see the parameters and receivers of the frames above it, in a trace.
static bool is_harmless_entry(const Ssa *user, const StateEntry *entry) {
    if (user->state->is_whole || entry->role == ROLE_FIELD) return false;
    return !ssa_has(user, MAY_RUN_CODE) || entry->role == ROLE_SLOT || entry->role == ROLE_GARBAGE;
}

static bool *find_escapes(const Graph *graph) {
    bool *escapes = NEW_ARRAY(bool, graph->id_count);
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_SSA(phi, &block->phis) VECTOR_FOR_EACH(operand, &phi->operands) escapes[ssa_root(*operand)->id] = true;
        FOR_EACH_SSA(user, &block->code) {
            size_t inputs = ssa_input_count(user);
            for (size_t i = 0; i < user->operands.count; i++)
                if (!(i < inputs ? is_harmless_input(user, i)
                                 : is_harmless_entry(user, &user->state->entries.items[i - inputs])))
                    escapes[ssa_root(ssa_operand(user, i))->id] = true;
        }
    }
    return escapes;
}

static bool is_candidate(const Ssa *instruction) {
    if (instruction->operands.count > MOST_FIELDS) return false;
    return instruction->opcode == SSA_NEW_ARRAY ||
           (instruction->opcode == SSA_NEW_OBJECT && !((const Class *)instruction->subject)->magic.destruct);
}

// Rewriting.

static void add_entry(const Removal *removal, Ssa *user, Role role, size_t position, Ssa *value) {
    VECTOR_PUSH(&user->state->entries,
                (StateEntry){role, user->state->activation, (uint32_t)position, .virtual = removal->virtual});
    VECTOR_PUSH(&user->operands, value);
}

static void describe_in_state(const Removal *removal, const Contents *contents, Ssa *user) {
    bool is_mentioned = false;
    for (size_t i = 0; i < user->state->entries.count; i++) {
        if (ssa_root(ssa_state_values(user)[i]) != removal->allocation) continue;
        ssa_state_values(user)[i] = graph_constant(removal->graph, VALUE_UNDEFINED);
        user->state->entries.items[i].virtual = removal->virtual;
        is_mentioned = true;
    }
    if (!is_mentioned || (!ssa_has(user, MAY_EXIT) && user->opcode != SSA_RELEASE)) return;
    if (removal->id) add_entry(removal, user, ROLE_ID, 0, removal->id);
    for (size_t i = 0; i < removal->allocation->operands.count; i++)
        add_entry(removal, user, ROLE_FIELD, i, contents->fields[i]);
}

// False if that might run a destructor, for which it would need a state.
static bool free_fields(const Removal *removal, const Contents *contents, const Ssa *release) {
    Cursor at = cursor_at(removal->graph, release);
    for (size_t i = 0; i < removal->allocation->operands.count; i++) {
        Ssa *field = contents->fields[i];
        if (release->state && ssa_may_be(field, TAGS_CONTAINER) && field->opcode != SSA_CONSTANT) return false;
        if (!removal->is_rewriting) continue;
        CURSOR_PUT(&at, ADOPT, field);
        CURSOR_PUT(&at, RELEASE, field);
    }
    if (removal->is_rewriting && removal->id) cursor_helper(&at, HELPER_object_id_free, SSA_LIST(removal->id));
    return true;
}

static void begin(Removal *removal, Contents *contents) {
    const Ssa *allocation = removal->allocation;
    Cursor at = cursor_at(removal->graph, allocation);
    contents->count = 1;
    for (size_t i = 0; i < allocation->operands.count; i++) contents->fields[i] = ssa_operand(allocation, i);
    if (removal->is_rewriting && allocation->opcode == SSA_NEW_OBJECT && plan_hazards().object_ids)
        removal->id = cursor_helper(&at, HELPER_object_id_reserve, NO_OPERANDS);
}

static void read_field(const Removal *removal, const Contents *contents, Ssa *load) {
    Cursor at = cursor_at(removal->graph, load);
    Ssa *field = contents->fields[field_of(load)];
    if (!removal->is_rewriting) return;
    load->replacement = ssa_refinement_for(&at, load, field);
    if (load->replacement != field) cursor_append(&at, load->replacement);
}

// For an instruction whose first operand is the allocation. False if it cannot be done without.
static bool apply(const Removal *removal, Contents *contents, Ssa *user) {
    if (user->opcode == SSA_RETAIN) contents->count++;
    if (user->opcode == SSA_LOAD_VALUE) read_field(removal, contents, user);
    if (user->opcode == SSA_STORE_VALUE) contents->fields[field_of(user)] = ssa_operand(user, 1);
    return user->opcode != SSA_RELEASE || --contents->count || free_fields(removal, contents, user);
}

static bool visit(Removal *removal, BasicBlock *block, Contents *contents) {
    Instructions code = block->code;
    if (removal->is_rewriting) block->code = (Instructions){0};
    FOR_EACH_SSA(instruction, &code) {
        if (instruction == removal->allocation) {
            begin(removal, contents);
        } else if (ssa_input_count(instruction) && ssa_root(ssa_operand(instruction, 0)) == removal->allocation) {
            if (!apply(removal, contents, instruction)) return false;
        } else if (removal->is_rewriting) {
            if (instruction->state) describe_in_state(removal, contents, instruction);
            VECTOR_PUSH(&block->code, instruction);
        }
    }
    return true;
}

static bool are_same(const Contents *one, const Contents *other) {
    return one->count == other->count &&
           (!one->count || memcmp((const void *)one->fields, (const void *)other->fields, sizeof one->fields) == 0);
}

// False if its fields differ where paths meet.
static bool follow(Removal *removal) {
    const BasicBlock *home = removal->allocation->block;
    GRAPH_FOR_EACH_BLOCK(block, removal->graph) {
        if (!block_dominates(home, block)) continue;
        Contents *start = &removal->at_starts[block->number];
        *start = (Contents){0};
        VECTOR_FOR_EACH(predecessor, &block->predecessors) {
            if (block != home && (*predecessor)->number < block->number)
                *start = removal->at_ends[(*predecessor)->number];
        }
        removal->at_ends[block->number] = *start;
        if (!visit(removal, block, &removal->at_ends[block->number])) return false;
    }
    GRAPH_FOR_EACH_BLOCK(block, removal->graph) {
        if (block == home || !block_dominates(home, block)) continue;
        VECTOR_FOR_EACH(predecessor, &block->predecessors) {
            if (!are_same(&removal->at_starts[block->number], &removal->at_ends[(*predecessor)->number])) return false;
        }
    }
    return true;
}

void remove_allocations(Graph *graph) {
    const bool *escapes = find_escapes(graph);
    Instructions candidates = {0};
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_SSA(instruction, &block->code) {
            if (is_candidate(instruction) && !escapes[instruction->id] && candidates.count < MOST_ALLOCATIONS)
                VECTOR_PUSH(&candidates, instruction);
        }
    }
    if (!candidates.count) return;
    Contents *at_starts = NEW_ARRAY(Contents, graph->blocks.count), *at_ends = NEW_ARRAY(Contents, graph->blocks.count);
    FOR_EACH_SSA(allocation, &candidates) {
        Virtual *virtual = NEW(Virtual);
        Removal removal = {graph, allocation, at_starts, at_ends, .virtual = virtual};
        virtual->allocation = allocation;
        if (!follow(&removal)) continue;
        removal.is_rewriting = true;
        follow(&removal);
        graph_apply_replacements(graph);
    }
}
