// codegen/passes/version.c: gives a loop that makes no call a second copy, without its rare paths.
//
// Every round starts at the head of the original, which goes on to the copy if a VERSION_TEST passes. The copy then
// loops by itself. On a rare path it crosses over to the original, which finishes that round and tries again. So the
// copy may assume whatever the test checks, and hoist.c fills that in: where it is wrong, the original runs every
// round.
#include "codegen/passes/passes.h"

enum { LARGEST_INNERMOST = 900, LARGEST_NEST = 500, MOST_GROWTH = 6000 };

// Choosing.

// The position of its LOOP_HEAD, if it has one that has not been versioned yet.
static size_t find_marker(const BasicBlock *header) {
    for (size_t i = 0; i < header->code.count; i++)
        if (header->code.items[i]->opcode == SSA_LOOP_HEAD)
            return header->code.items[i]->kind == LOOP_PLAIN ? i : SIZE_MAX;
    return SIZE_MAX;
}

// A loop whose first round is expected to fail its test would send each round of the outer one to the original.
static bool is_obstacle(const Ssa *instruction) {
    return instruction->opcode == SSA_LOOP_HEAD && instruction->kind != LOOP_VERSIONED;
}

// Of what would be copied; 0 if the loop is not to be.
static size_t measure(const Loop *loop) {
    size_t size = 0;
    bool has_inner = false, has_latch = false;
    if (loop->has_call || loop->header->is_cold || find_marker(loop->header) == SIZE_MAX) return 0;
    VECTOR_FOR_EACH(each, &loop->blocks) {
        const BasicBlock *block = *each;
        if (block->is_cold) continue;
        size += block->code.count;
        has_inner |= block->loop != loop;
        has_latch |= block->successors.count == 1 && block->successors.items[0] == loop->header;
        if (block != loop->header) FOR_EACH_SSA(instruction, &block->code) if (is_obstacle(instruction)) return 0;
    }
    return has_latch && size <= (has_inner ? LARGEST_NEST : LARGEST_INNERMOST) ? size : 0;
}

// Copying.

typedef struct Copier {
    Graph *graph;
    BasicBlocks originals;
    Map blocks, values;  // originals to copies
} Copier;

static Ssa *copy_of(const Copier *copier, Ssa *value) {
    Ssa *copy = map_get_pointer(&copier->values, value);
    return copy ? copy : value;
}

static void copy_list(Copier *copier, const Instructions *list, BasicBlock *block, Instructions *copies) {
    FOR_EACH_SSA(original, list) {
        Ssa *copy = ssa_copy(copier->graph, original);
        copy->block = block;
        if (original->opcode == SSA_PHI) copy->operands.count = 0;
        VECTOR_FOR_EACH(operand, &copy->operands) *operand = copy_of(copier, *operand);
        map_put_pointer(&copier->values, original, copy);
        VECTOR_PUSH(copies, copy);
    }
}

static void jump(Graph *graph, BasicBlock *from, BasicBlock *to, const Ssa *like) {
    cursor_jump(&(Cursor){graph, from, like->activation, like->point}, to);
}

// Returns a new block that leads to this one, which can then be given further predecessors.
static BasicBlock *give_own_edge(Graph *graph, BasicBlock *block) {
    BasicBlock *edge = graph_add_block(graph), *from = block->predecessors.items[0];
    VECTOR_FOR_EACH(successor, &from->successors)
        if (*successor == block) *successor = edge;
    VECTOR_PUSH(&edge->predecessors, from);
    block->predecessors.count = 0;
    edge->is_rare = block->is_rare;
    edge->is_cold = block->is_cold;
    block->is_rare = false;
    jump(graph, edge, block, block->code.items[0]);
    return edge;
}

static void copy_edge(const Copier *copier, BasicBlock *original, size_t successor) {
    BasicBlock *from = map_get_pointer(&copier->blocks, original), *target = original->successors.items[successor];
    BasicBlock *to = map_get_pointer(&copier->blocks, target);
    size_t index = block_predecessor_index(target, original);
    if (!to && block_terminator(original)->opcode != SSA_JUMP) {
        BasicBlock *edge = graph_add_block(copier->graph);
        edge->is_rare = give_own_edge(copier->graph, target)->is_cold;
        block_add_edge(from, edge);
        jump(copier->graph, edge, target, target->code.items[0]);
        return;
    }
    block_add_edge(from, to ? to : target);
    FOR_EACH_SSA(phi, &target->phis)
    VECTOR_PUSH(&(to ? copy_of(copier, phi) : phi)->operands, copy_of(copier, ssa_operand(phi, index)));
}

static void copy_blocks(Copier *copier) {
    VECTOR_FOR_EACH(original, &copier->originals) {
        BasicBlock *copy = graph_add_block(copier->graph);
        map_put_pointer(&copier->blocks, *original, copy);
        copy_list(copier, &(*original)->phis, copy, &copy->phis);
        copy_list(copier, &(*original)->code, copy, &copy->code);
    }
    VECTOR_FOR_EACH(original, &copier->originals)
        for (size_t i = 0; i < (*original)->successors.count; i++) copy_edge(copier, *original, i);
}

static void add_test(const Copier *copier, BasicBlock *header) {
    Graph *graph = copier->graph;
    BasicBlock *copy = map_get_pointer(&copier->blocks, header), *preheader = graph_add_block(graph);
    size_t position = find_marker(header);
    Ssa *marker = header->code.items[position];
    marker->kind = copy_of(copier, marker)->kind = LOOP_VERSIONED;
    BasicBlock *rest = graph_split_block(graph, header, position + 1);
    Cursor at = cursor_at(graph, marker);
    CURSOR_PUT(&at, BRANCH, cursor_put(&at, (Ssa){.opcode = SSA_VERSION_TEST}, NO_OPERANDS));
    block_add_edge(header, preheader);
    block_add_edge(header, rest);
    rest->is_rare = true;
    jump(graph, preheader, copy, marker);
    FOR_EACH_SSA(phi, &header->phis) VECTOR_PUSH(&copy_of(copier, phi)->operands, phi);
}

// Each value now has two definitions, and so needs phis wherever those meet.

typedef struct Repair {
    Graph *graph;
    const Copier *copier;
    BasicBlocks *frontiers;  // by block: its dominance frontier
    Map meetings;            // by defining block: a bool for each block, whether it needs a phi
    Map phis;                // by value: a phi, or NULL, for each block
    uint32_t first_new_id;
} Repair;

static BasicBlocks *find_frontiers(const Graph *graph) {
    BasicBlocks *frontiers = NEW_ARRAY(BasicBlocks, graph->blocks.count);
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        for (size_t i = 0; block->predecessors.count > 1 && i < block->predecessors.count; i++) {
            for (BasicBlock *runner = block->predecessors.items[i]; runner != block->dominator;
                 runner = runner->dominator) {
                BasicBlocks *frontier = &frontiers[runner->number];
                if (!frontier->count || VECTOR_LAST(frontier) != block) VECTOR_PUSH(frontier, block);
            }
        }
    }
    return frontiers;
}

static const bool *meetings_of(Repair *repair, const Ssa *original, const Ssa *copy) {
    Text key = text_copy((const char *)(const BasicBlock *[]){original->block, copy->block}, 2 * sizeof(void *));
    bool *meets = map_get(&repair->meetings, key);
    BasicBlocks pending = {0};
    if (meets) return meets;
    meets = NEW_ARRAY(bool, repair->graph->blocks.count);
    VECTOR_PUSH(&pending, original->block);
    VECTOR_PUSH(&pending, copy->block);
    while (pending.count) {
        const BasicBlocks *frontier = &repair->frontiers[VECTOR_POP(&pending)->number];
        VECTOR_FOR_EACH(block, frontier) {
            if (!meets[(*block)->number]) VECTOR_PUSH(&pending, *block);
            meets[(*block)->number] = true;
        }
    }
    map_put(&repair->meetings, key, meets);
    return meets;
}

// The definition that holds at the end of the block.
static Ssa *reaching(Repair *repair, Ssa *original, BasicBlock *block) {
    Ssa *copy = copy_of(repair->copier, original);
    const bool *meets = meetings_of(repair, original, copy);
    while (block != original->block && block != copy->block && !meets[block->number]) block = block->dominator;
    if (block == original->block || block == copy->block) return block == copy->block ? copy : original;
    if (!map_has_pointer(&repair->phis, original)) map_put_pointer(&repair->phis, original, NEW(Map));
    Map *phis = map_get_pointer(&repair->phis, original);
    Ssa *phi = map_get_pointer(phis, block);
    if (phi) return phi;
    phi = cursor_phi(&(Cursor){repair->graph, block, original->activation, original->point}, original->facts, false);
    map_put_pointer(phis, block, phi);
    VECTOR_FOR_EACH(predecessor, &block->predecessors)
        VECTOR_PUSH(&phi->operands, reaching(repair, original, *predecessor));
    return phi;
}

static void repair_uses(Repair *repair, Ssa *user) {
    for (size_t i = 0; i < user->operands.count; i++) {
        Ssa *value = ssa_operand(user, i);
        BasicBlock *where = user->opcode == SSA_PHI ? user->block->predecessors.items[i] : user->block;
        if (value->block != where && map_has_pointer(&repair->copier->values, value))
            user->operands.items[i] = reaching(repair, value, where);
    }
}

static void repair_values(Graph *graph, const Copier *copier) {
    Repair repair = {graph, copier, find_frontiers(graph), .first_new_id = graph->id_count};
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        for (size_t i = 0; i < block->phis.count && block->phis.items[i]->id < repair.first_new_id; i++)
            repair_uses(&repair, block->phis.items[i]);
        FOR_EACH_SSA(instruction, &block->code) repair_uses(&repair, instruction);
    }
}

static void version(Graph *graph, const Loop *loop) {
    Copier copier = {.graph = graph};
    VECTOR_FOR_EACH(block, &loop->blocks)
        if (!(*block)->is_cold) VECTOR_PUSH(&copier.originals, *block);
    copy_blocks(&copier);
    add_test(&copier, loop->header);
    graph_analyze_as_it_is(graph);
    repair_values(graph, &copier);
    graph_analyze(graph);
}

// One that is around a loop which has just been copied waits, so that its own copy gets what is hoisted from that.
static bool has_test(const Loop *loop) {
    VECTOR_FOR_EACH(block, &loop->blocks) {
        const Ssa *terminator = block_terminator(*block);
        if (terminator->opcode == SSA_BRANCH && ssa_operand(terminator, 0)->opcode == SSA_VERSION_TEST) return true;
    }
    return false;
}

static const Loop *next_candidate(const Graph *graph) {
    VECTOR_FOR_EACH(loop, &graph->loops) {
        size_t size = measure(*loop);
        if (size && size + graph->copied_size <= MOST_GROWTH && !has_test(*loop)) return *loop;
    }
    return NULL;
}

bool version_loops(Graph *graph) {
    bool has_copied = false;
    for (const Loop *loop; (loop = next_candidate(graph)); has_copied = true) {
        graph->copied_size += measure(loop);
        version(graph, loop);
    }
    return has_copied;
}
