// codegen/passes/exits.c: lets a guard take the exit of an earlier one, where nothing has been changed between the two.
// Generic code then does a few operations over, and the fast version is much the smaller.
#include "codegen/passes/passes.h"

static Ssa *exit_on_entry(const BasicBlock *block, Ssa *const *at_ends) {
    if (block->has_back_edge || !block->predecessors.count) return NULL;
    Ssa *common = at_ends[block->predecessors.items[0]->number];
    VECTOR_FOR_EACH(predecessor, &block->predecessors) {
        if (at_ends[(*predecessor)->number] != common) return NULL;
    }
    return common;
}

// Returns the exit that is good for what follows.
static Ssa *visit(Ssa *instruction, Ssa *earlier) {
    if (!ssa_has(instruction, MAY_EXIT))
        return ssa_has(instruction, HAS_EFFECT) && !ssa_has(instruction, IS_TERMINATOR) ? NULL : earlier;
    if (!instruction->state || instruction->state->resume == NO_INDEX) return earlier;
    if (!earlier) return instruction;
    ssa_drop_state(instruction);
    return instruction->shared_exit = earlier;
}

void share_exits(Graph *graph) {
    Ssa **at_ends = NEW_ARRAY(Ssa *, graph->blocks.count);
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        Ssa *exit = exit_on_entry(block, at_ends);
        FOR_EACH_SSA(instruction, &block->code) exit = visit(instruction, exit);
        at_ends[block->number] = exit;
    }
}
