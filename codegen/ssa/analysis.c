// codegen/ssa/analysis.c: the shape of a graph. Dominators are found as Cooper, Harvey and Kennedy do.
#include "codegen/ssa/graph.h"

enum { UNSEEN = UINT32_MAX, SEEN = UINT32_MAX - 1 };

// Order.

typedef struct Visit {
    BasicBlock *block;
    size_t next;
} Visit;

static BasicBlocks find_postorder(const Graph *graph) {
    BasicBlocks postorder = {0};
    VECTOR(Visit) stack = {0};
    GRAPH_FOR_EACH_BLOCK(block, graph) block->number = UNSEEN;
    graph->blocks.items[0]->number = SEEN;
    VECTOR_PUSH(&stack, (Visit){graph->blocks.items[0], 0});
    while (stack.count) {
        Visit *visit = &VECTOR_LAST(&stack);
        if (visit->next == visit->block->successors.count) {
            VECTOR_PUSH(&postorder, VECTOR_POP(&stack).block);
            continue;
        }
        BasicBlock *successor = visit->block->successors.items[visit->next++];
        if (successor->number != UNSEEN) continue;
        successor->number = SEEN;
        VECTOR_PUSH(&stack, (Visit){successor, 0});
    }
    return postorder;
}

static bool can_absorb_successor(const BasicBlock *block) {
    return block_terminator(block)->opcode == SSA_JUMP && block->successors.items[0]->predecessors.count == 1;
}

static void absorb_successor(BasicBlock *block) {
    BasicBlock *next = block->successors.items[0];
    FOR_EACH_SSA(phi, &next->phis) phi->replacement = ssa_operand(phi, 0);
    block->code.count--;
    FOR_EACH_SSA(instruction, &next->code) {
        instruction->block = block;
        VECTOR_PUSH(&block->code, instruction);
    }
    block->successors = next->successors;
    VECTOR_FOR_EACH(successor, &block->successors)
        (*successor)->predecessors.items[block_predecessor_index(*successor, next)] = block;
    next->number = UNSEEN;
}

static void put_in_order(Graph *graph, bool joins_blocks) {
    BasicBlocks postorder = find_postorder(graph);
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        while (block->number == UNSEEN && block->successors.count)
            block_remove_edge(block, block->successors.count - 1);
    }
    graph->blocks.count = 0;
    while (postorder.count) {
        BasicBlock *block = VECTOR_POP(&postorder);
        if (block->number == UNSEEN) continue;
        while (joins_blocks && can_absorb_successor(block)) absorb_successor(block);
        block->number = (uint32_t)graph->blocks.count;
        VECTOR_PUSH(&graph->blocks, block);
    }
    graph_apply_replacements(graph);
}

static void find_cold_blocks(const Graph *graph) {
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        block->is_cold = block->predecessors.count;
        block->has_back_edge = false;
        VECTOR_FOR_EACH(predecessor, &block->predecessors) {
            bool is_behind = (*predecessor)->number >= block->number;
            block->has_back_edge |= is_behind;
            block->is_cold &= is_behind || (*predecessor)->is_cold;
        }
        block->is_cold |= block->is_rare;
    }
}

// Dominators.

static BasicBlock *common_dominator(BasicBlock *left, BasicBlock *right) {
    while (left != right) {
        while (left->number > right->number) left = left->dominator;
        while (right->number > left->number) right = right->dominator;
    }
    return left;
}

static bool update_dominator(BasicBlock *block) {
    BasicBlock *found = NULL, *old = block->dominator;
    VECTOR_FOR_EACH(predecessor, &block->predecessors) {
        if ((*predecessor)->dominator || !(*predecessor)->number)
            found = found ? common_dominator(found, *predecessor) : *predecessor;
    }
    block->dominator = found;
    return found != old;
}

static void find_dominators(const Graph *graph) {
    GRAPH_FOR_EACH_BLOCK(block, graph) block->dominator = NULL, block->tree_size = 1;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        GRAPH_FOR_EACH_BLOCK(block, graph) has_changed |= update_dominator(block);
    }
    for (size_t i = graph->blocks.count; i-- > 1;)
        graph->blocks.items[i]->dominator->tree_size += graph->blocks.items[i]->tree_size;
    uint32_t *taken = NEW_ARRAY(uint32_t, graph->blocks.count);
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        const BasicBlock *above = block->dominator;
        block->tree_start = above ? above->tree_start + 1 + taken[above->number] : 0;
        if (above) taken[above->number] += block->tree_size;
    }
}

// Loops.

static bool is_natural_header(const BasicBlock *block) {
    VECTOR_FOR_EACH(predecessor, &block->predecessors) {
        if ((*predecessor)->number >= block->number && !block_dominates(block, *predecessor)) return false;
    }
    return block->has_back_edge;
}

static void add_loop(Graph *graph, BasicBlock *header) {
    Loop *loop = NEW(Loop);
    BasicBlocks pending = {0};
    *loop = (Loop){.header = header, .outer = header->loop};
    header->loop = loop;
    VECTOR_FOR_EACH(predecessor, &header->predecessors) {
        if ((*predecessor)->number >= header->number) VECTOR_PUSH(&pending, *predecessor);
    }
    while (pending.count) {
        BasicBlock *block = VECTOR_POP(&pending);
        if (block->loop == loop) continue;
        block->loop = loop;
        VECTOR_FOR_EACH(predecessor, &block->predecessors) VECTOR_PUSH(&pending, *predecessor);
    }
    VECTOR_PUSH(&graph->loops, loop);
}

static void find_loops(Graph *graph) {
    graph->loops.count = 0;
    GRAPH_FOR_EACH_BLOCK(block, graph) block->loop = NULL;
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        if (is_natural_header(block)) add_loop(graph, block);
    }
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        bool has_call = false;
        if (block->loop) FOR_EACH_SSA(instruction, &block->code) has_call |= ssa_has(instruction, MAY_RUN_CODE);
        for (Loop *loop = block->loop; loop; loop = loop->outer) {
            VECTOR_PUSH(&loop->blocks, block);
            loop->has_call |= has_call && !block->is_cold;
        }
    }
}

static void analyze(Graph *graph, bool joins_blocks) {
    put_in_order(graph, joins_blocks);
    find_cold_blocks(graph);
    find_dominators(graph);
    find_loops(graph);
}

void graph_analyze(Graph *graph) { analyze(graph, true); }
void graph_analyze_as_it_is(Graph *graph) { analyze(graph, false); }
