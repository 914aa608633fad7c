// codegen/passes/frames.c: makes frames where something may look at them, and keeps track of what their cells hold.
//
// A call needs the frames linked, with their points and parameters, and no more: it comes back here even if it throws,
// and an exit then writes the rest. But a value that outlives a call would be spilt anyway. So it is stored in its
// cell, read from there afterwards, and no exit has to write it.
#include "codegen/passes/passes.h"

// Before a loop with no call, storing what it leaves alone pays only if that is so much that it would be spilt.
enum { MOST_KEPT_IN_REGISTERS = 8, MOST_ACTIVATIONS = 8 };

typedef struct Content {
    const Ssa *value;  // a root; NULL if it is not known
    uint32_t tags;
    bool is_spilt;  // a call has come since it was in a register
} Content;

// What memory holds, on one path.
typedef struct Picture {
    Content *cells;
    const Activation *linked;  // the innermost that is
    uint32_t points[MOST_ACTIVATIONS];
} Picture;

// What every edge to the head of a cycle must have stored.
typedef struct Demand {
    uint32_t cell;
    Ssa *value;
} Demand;
typedef VECTOR(Demand) Demands;

typedef struct Placer {
    Graph *graph;
    size_t cell_count;
    Picture *at_ends;              // by block
    const Activation **linked_at;  // by block, at its start
    Demands *demands;              // by block
    uint32_t last_call;            // the number of the last block that is sure to need the frame
} Placer;

typedef struct Path {
    const Placer *placer;
    Picture *picture;
    Cursor at;
} Path;

// Cells.

static Content *content_of(const Picture *picture, int64_t cell) {
    return &picture->cells[(size_t)cell / sizeof(Value)];
}

static bool holds(const Content *content, const Ssa *value) {
    bool is_just_a_tag = tags_are_single(content->tags) && (content->tags & TAGS_VALUELESS);
    return content->value && (content->value == ssa_root(value) || (is_just_a_tag && content->tags == ssa_tags(value)));
}

// The value, or else a load of it from a cell.
static Ssa *cheapest(const Path *path, Ssa *value) {
    const Ssa *root = ssa_root(value);
    if (!root->block || root == path->at.graph->receiver) return value;
    for (size_t i = 0; i < path->placer->cell_count; i++) {
        const Content *content = &path->picture->cells[i];
        if (content->value != root || !content->is_spilt) continue;
        int64_t cell = (int64_t)(i * sizeof(Value) + offsetof(Frame, slots) % sizeof(Value));
        return ssa_new(&path->at,
                       (Ssa){.opcode = SSA_RELOAD, .bound = value->facts, .expected = value->expected, .number = cell},
                       NO_OPERANDS);
    }
    return value;
}

static void store(const Path *path, int64_t cell, Ssa *value) {
    Content *content = content_of(path->picture, cell);
    if (holds(content, value)) return;
    Ssa model = {.opcode = SSA_STORE_CELL, .kind = content->value ? content->tags : TAGS_ALL, .number = cell};
    Ssa *source = cheapest(path, value);
    cursor_put(&path->at, model, SSA_LIST(source));
    *content = (Content){ssa_root(value), ssa_tags(value), source != value};
}

static void forget(const Path *path, const Activation *activation, uint32_t first, uint32_t end) {
    for (uint32_t slot = first; slot < end; slot++)
        *content_of(path->picture, activation_cell(activation, slot)) = (Content){0};
}

// Links.

static uint32_t depth_of(const Activation *linked) { return linked ? linked->depth + 1 : 0; }

static void set_point(const Path *path, const Activation *activation, uint32_t point) {
    if (path->picture->points[activation->depth] == point) return;
    cursor_put(&path->at, (Ssa){.opcode = SSA_SET_POINT, .number = point, .subject = activation}, NO_OPERANDS);
    path->picture->points[activation->depth] = point;
}

static void link(const Path *path, const Activation *activation, Ssa *function, Ssa *receiver) {
    Graph *graph = path->at.graph;
    Ssa *count = activation->caller ? graph_int(graph, activation->argument_count) : graph->argument_count;
    cursor_put(&path->at, (Ssa){.opcode = SSA_LINK, .subject = activation},
               SSA_LIST(cheapest(path, function), cheapest(path, receiver), count));
    path->picture->linked = activation;
    path->picture->points[activation->depth] = NO_INDEX;
}

static void link_outermost(const Path *path) {
    const Graph *graph = path->at.graph;
    if (!path->picture->linked) link(path, graph->outermost, graph->function, graph->receiver);
}

static void unlink_down_to(const Path *path, uint32_t depth) {
    const Activation *first = path->picture->linked;
    if (depth_of(first) <= depth) return;
    while (first->depth > depth) first = first->caller;
    cursor_put(&path->at, (Ssa){.opcode = SSA_UNLINK, .subject = first}, NO_OPERANDS);
    path->picture->linked = first->caller;
}

// Of the frames that are linked, for an instruction that is in this activation and at this point.
static void set_points(const Path *path, const Activation *activation, uint32_t point) {
    for (; activation; point = activation->call_point, activation = activation->caller)
        if (activation->depth < depth_of(path->picture->linked)) set_point(path, activation, point);
}

// Instructions.

static void store_state(const Path *path, const Ssa *instruction, bool stores_more) {
    const State *state = instruction->state;
    for (size_t i = 0; i < state->entries.count; i++) {
        const StateEntry *entry = &state->entries.items[i];
        Ssa *value = ssa_state_values(instruction)[i];
        bool is_needed = entry->role == ROLE_PARAMETER || state->is_whole || (stores_more && ssa_root(value)->block);
        if (is_needed && entry->role <= ROLE_GARBAGE && entry->cell != NO_CELL && !entry->virtual)
            store(path, entry->cell, value);
    }
}

static void prepare_for_call(const Path *path, const Ssa *call) {
    const State *state = call->state;
    store_state(path, call, !call->block->is_cold);
    link_outermost(path);
    for (size_t i = 0; i < state->entries.count; i++) {
        const StateEntry *entry = &state->entries.items[i];
        if (entry->role == ROLE_FUNCTION && entry->activation->depth >= depth_of(path->picture->linked))
            link(path, entry->activation, ssa_state_values(call)[i], ssa_state_values(call)[i + 1]);
    }
    set_points(path, state->activation, state->point);
}

// The runtime may do as it likes with the slots that it takes over, and with those of the result.
static void after_call(const Path *path, const Ssa *call) {
    const Op *op = &call->activation->routine->ops.items[call->point];
    for (size_t i = 0; !call->block->is_cold && i < path->placer->cell_count; i++)
        path->picture->cells[i].is_spilt = true;
    if (call->opcode != SSA_OPERATE && call->opcode != SSA_CALL_ENTRY) return;
    forget(path, call->activation, op->result.index, op->result.index + op->result.count);
    for (size_t i = 0; i < OPERAND_LIMIT; i++) {
        Operand source = op->operands[i];
        uint32_t kept = call->opcode == SSA_CALL_ENTRY ? CALLEE_SLOTS : 0;
        if (source.is_consumed && op_info[op->code].operands[i] != MODE_READ)
            forget(path, call->activation, source.index + kept, source.index + source.count);
    }
}

// A release that frees something writes the cells of its exit, even if it then goes on.
static void describe_exit(const Path *path, Ssa *exit) {
    State *state = exit->state;
    state->linked = path->picture->linked;
    for (size_t i = 0; i < state->entries.count; i++) {
        StateEntry *entry = &state->entries.items[i];
        Ssa **value = &ssa_state_values(exit)[i];
        if (entry->role <= ROLE_GARBAGE)
            entry->is_stored = entry->cell != NO_CELL && !entry->virtual &&
                               holds(content_of(path->picture, entry->cell), *value);
        else if (entry->role <= ROLE_RECEIVER)
            entry->is_stored = entry->activation->depth < depth_of(state->linked) && !entry->virtual;
        *value = entry->is_stored ? graph_constant(path->at.graph, VALUE_UNDEFINED) : cheapest(path, *value);
    }
    VECTOR_FOR_EACH(entry, &state->entries) {
        if (exit->opcode == SSA_RELEASE && entry->role <= ROLE_GARBAGE && entry->cell != NO_CELL && !entry->is_stored)
            *content_of(path->picture, entry->cell) = (Content){0};
    }
}

static void leave(const Path *path, const Activation *activation) {
    unlink_down_to(path, activation->depth);
    for (size_t i = activation->offset / sizeof(Value); activation->caller && i < path->placer->cell_count; i++)
        path->picture->cells[i] = (Content){0};
}

// Returns whether it has been done with.
static bool absorb(const Path *path, Ssa *instruction) {
    switch (instruction->opcode) {
    case SSA_STORE_CELL: store(path, instruction->number, ssa_operand(instruction, 0)); return true;
    case SSA_STORE_FRAME:
        store_state(path, instruction, true);
        set_point(path, instruction->activation, instruction->point);
        return true;
    case SSA_LEAVE: leave(path, instruction->subject); return true;
    case SSA_LOOP_HEAD: return true;
    default: return false;
    }
}

static void visit(const Path *path, Ssa *instruction) {
    if (absorb(path, instruction)) return;
    bool is_call = ssa_has(instruction, MAY_RUN_CODE) && instruction->state;
    if (is_call) prepare_for_call(path, instruction);
    if (is_call) ssa_drop_state(instruction);
    if (ssa_has(instruction, MAY_ALLOCATE)) set_points(path, instruction->activation, instruction->point);
    // Nothing moves from here on, so what kept an instruction in its place is no longer needed.
    if (instruction->opcode == SSA_REFINE || instruction->opcode == SSA_DEPEND)
        instruction->operands.count = 1;
    else
        for (size_t i = 0; i < ssa_input_count(instruction); i++)
            instruction->operands.items[i] = cheapest(path, ssa_operand(instruction, i));
    if (instruction->state) describe_exit(path, instruction);
    cursor_append(&path->at, instruction);
    if (is_call) after_call(path, instruction);
    if (instruction->opcode != SSA_LOAD_CELL) return;
    instruction->traits = IS_PINNED;
    *content_of(path->picture, instruction->number) =
        (Content){instruction, ssa_tags(instruction), instruction->block->dominator->number == 0};
}

// Edges.

static bool is_forward(const BasicBlock *block, size_t index) {
    return block->predecessors.items[index]->number < block->number;
}

static Path path_into(const Placer *placer, const BasicBlock *block, size_t index) {
    const BasicBlock *predecessor = block->predecessors.items[index];
    return (Path){placer, &placer->at_ends[predecessor->number],
                  cursor_at(placer->graph, block_terminator(predecessor))};
}

static Ssa *value_on_edge(const BasicBlock *block, Ssa *value, size_t index) {
    const Ssa *root = ssa_root(value);
    return root->opcode == SSA_PHI && root->block == block ? ssa_operand(root, index) : value;
}

static bool is_held_on_all_edges(const Placer *placer, const BasicBlock *block, size_t position, Ssa *value) {
    for (size_t i = 0; i < block->predecessors.count; i++)
        if (is_forward(block, i) &&
            !holds(&path_into(placer, block, i).picture->cells[position], value_on_edge(block, value, i)))
            return false;
    return true;
}

// A cycle that is no Loop is either within one, or a generator's.
static bool loop_calls_out(const BasicBlock *block) {
    return block->has_back_edge && (!block->loop || block->loop->has_call);
}

// Linking the frame on the paths without one is wasted unless a call is still to come. A rare path has no say.
static const Activation *agree_on_links(const Placer *placer, const BasicBlock *block) {
    const Activation *outermost = placer->graph->outermost, *agreed = NULL;
    bool is_first = true, is_any_linked = false;
    for (size_t i = 0; i < block->predecessors.count; i++) {
        if (!is_forward(block, i)) continue;
        const Activation *linked = path_into(placer, block, i).picture->linked;
        if (block->predecessors.items[i]->is_cold && !block->is_cold && !linked)
            linked = outermost;
        else if (!block->predecessors.items[i]->is_cold || block->is_cold)
            is_any_linked |= linked != NULL;
        if (is_first || depth_of(linked) < depth_of(agreed)) agreed = linked;
        is_first = false;
    }
    bool is_needed_later = block->number <= placer->last_call || (block->loop && block->loop->has_call);
    return !agreed && (loop_calls_out(block) || (is_any_linked && is_needed_later)) ? outermost : agreed;
}

static void conform(const Placer *placer, const BasicBlock *block, size_t index) {
    Path path = path_into(placer, block, index);
    const Activation *linked = placer->linked_at[block->number];
    VECTOR_FOR_EACH(demand, &placer->demands[block->number])
        store(&path, demand->cell, value_on_edge(block, demand->value, index));
    unlink_down_to(&path, depth_of(linked));
    if (!linked || path.picture->linked) return;
    link_outermost(&path);
    set_points(&path, path.at.activation, path.at.point);
}

static void reload_for_phis(const Placer *placer, const BasicBlock *block, size_t index) {
    Path path = path_into(placer, block, index);
    FOR_EACH_SSA(phi, &block->phis) phi->operands.items[index] = cheapest(&path, ssa_operand(phi, index));
}

static const Ssa *loop_marker(const BasicBlock *block) {
    FOR_EACH_SSA(instruction, &block->code) if (instruction->opcode == SSA_LOOP_HEAD) return instruction;
    return NULL;
}

static void find_demands(const Placer *placer, const BasicBlock *block) {
    const Ssa *marker = loop_marker(block);
    for (size_t i = 0; marker && marker->state && i < marker->state->entries.count; i++) {
        const StateEntry *entry = &marker->state->entries.items[i];
        Ssa *value = ssa_state_values(marker)[i];
        const Ssa *root = ssa_root(value);
        bool varies = root->block == block,
             is_crowded = marker->state->entries.count > MOST_KEPT_IN_REGISTERS && !(block->loop && block->loop->outer);
        if (entry->virtual || (varies && root->opcode != SSA_PHI)) continue;
        bool is_wanted = root->block && (loop_calls_out(block) || (is_crowded && !varies));
        if (is_wanted || (!varies && is_held_on_all_edges(placer, block, entry->cell / sizeof(Value), value)))
            VECTOR_PUSH(&placer->demands[block->number],
                        (Demand){entry->cell, root->opcode == SSA_PHI && varies ? (Ssa *)root : value});
    }
}

static Content merge_cell(const Placer *placer, const BasicBlock *block, size_t position) {
    Content merged = path_into(placer, block, 0).picture->cells[position];
    bool is_same = true, is_spilt = true;
    for (size_t i = 0; i < block->predecessors.count; i++) {
        const Content *content = &path_into(placer, block, i).picture->cells[position];
        if (!content->value) return (Content){0};
        is_same &= content->value == merged.value;
        is_spilt &=
            content->is_spilt || !content->value->block || (block->predecessors.items[i]->is_cold && !block->is_cold);
        merged.tags |= content->tags;
    }
    merged.is_spilt = is_spilt;
    if (is_same || (tags_are_single(merged.tags) && (merged.tags & TAGS_VALUELESS)))
        return is_same ? merged : (Content){merged.value, merged.tags, false};
    FOR_EACH_SSA(phi, &block->phis) {
        if (is_held_on_all_edges(placer, block, position, phi)) return (Content){phi, merged.tags, is_spilt};
    }
    return (Content){0};
}

static void merge(const Placer *placer, const BasicBlock *block, Picture *picture) {
    picture->linked = placer->linked_at[block->number] = agree_on_links(placer, block);
    if (block->has_back_edge) find_demands(placer, block);
    for (size_t i = 0; i < block->predecessors.count; i++)
        if (is_forward(block, i)) conform(placer, block, i);
    VECTOR_FOR_EACH(demand, &placer->demands[block->number])
        *content_of(picture, demand->cell) =
            (Content){ssa_root(demand->value), ssa_tags(demand->value), loop_calls_out(block)};
    for (size_t position = 0; !block->has_back_edge && position < placer->cell_count; position++)
        picture->cells[position] = merge_cell(placer, block, position);
    for (size_t depth = 0; !block->has_back_edge && depth < depth_of(picture->linked); depth++) {
        picture->points[depth] = path_into(placer, block, 0).picture->points[depth];
        for (size_t i = 1; i < block->predecessors.count; i++)
            if (path_into(placer, block, i).picture->points[depth] != picture->points[depth])
                picture->points[depth] = NO_INDEX;
    }
    for (size_t i = 0; i < block->predecessors.count; i++)
        if (is_forward(block, i)) reload_for_phis(placer, block, i);
}

// Blocks.

static Picture on_entry(const Placer *placer, const BasicBlock *block) {
    Content *cells = NEW_ARRAY(Content, placer->cell_count);
    Picture picture = {.cells = cells};
    for (size_t depth = 0; depth < MOST_ACTIVATIONS; depth++) picture.points[depth] = NO_INDEX;
    if (block->predecessors.count > 1) {
        merge(placer, block, &picture);
    } else if (block->number && block->dominator->number) {
        picture = placer->at_ends[block->dominator->number];
        picture.cells = memcpy(cells, picture.cells, placer->cell_count * sizeof(Content));
    } else if (graph_is_body(placer->graph) || block->entry != ENTRY_START) {
        picture.linked = placer->graph->outermost;
    }
    return picture;
}

static void visit_block(const Placer *placer, BasicBlock *block) {
    Picture *picture = &placer->at_ends[block->number];
    *picture = on_entry(placer, block);
    Instructions code = block->code;
    block->code = (Instructions){0};
    FOR_EACH_SSA(instruction, &code)
    visit(&(Path){placer, picture, cursor_at(placer->graph, instruction)}, instruction);
    VECTOR_FOR_EACH(successor, &block->successors) {
        if ((*successor)->number > block->number) continue;
        conform(placer, *successor, block_predecessor_index(*successor, block));
        reload_for_phis(placer, *successor, block_predecessor_index(*successor, block));
    }
}

void place_frames(Graph *graph) {
    size_t count = graph->blocks.count;
    Placer placer = {graph,
                     graph->area_size / sizeof(Value),
                     NEW_ARRAY(Picture, count),
                     NEW_ARRAY(const Activation *, count),
                     NEW_ARRAY(Demands, count),
                     0};
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_SSA(instruction, &block->code)
        if (!block->is_cold && ssa_has(instruction, MAY_RUN_CODE)) placer.last_call = block->number;
    }
    GRAPH_FOR_EACH_BLOCK(block, graph) visit_block(&placer, block);
}
