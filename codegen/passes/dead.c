// codegen/passes/dead.c: removes the instructions that no effect depends on.
#include "codegen/passes/passes.h"

typedef struct Marker {
    bool *is_live;  // by id
    Instructions pending;
} Marker;

static void mark(Marker *marker, Ssa *instruction) {
    if (marker->is_live[instruction->id]) return;
    marker->is_live[instruction->id] = true;
    VECTOR_PUSH(&marker->pending, instruction);
}

// A value that was counted, and has since turned out to be a scalar, is not released. cancel_counts must see why.
static bool must_stay(const Graph *graph, const Ssa *instruction) {
    if (graph->has_final_counts || instruction->opcode != SSA_REFINE) return ssa_has(instruction, HAS_EFFECT);
    return !ssa_may_be(instruction, TAGS_COUNTED) && ssa_may_be(ssa_root(instruction), TAGS_COUNTED);
}

static void sweep(const Marker *marker, Instructions *list) {
    size_t kept = 0;
    FOR_EACH_SSA(instruction, list) {
        if (marker->is_live[instruction->id]) list->items[kept++] = instruction;
    }
    list->count = kept;
}

void remove_dead_code(Graph *graph) {
    Marker marker = {.is_live = NEW_ARRAY(bool, graph->id_count)};
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_SSA(instruction, &block->code) if (must_stay(graph, instruction)) mark(&marker, instruction);
    }
    while (marker.pending.count) {
        const Ssa *user = VECTOR_POP(&marker.pending);
        VECTOR_FOR_EACH(operand, &user->operands) mark(&marker, *operand);
    }
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        sweep(&marker, &block->phis);
        sweep(&marker, &block->code);
    }
}
