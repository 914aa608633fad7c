// codegen/ssa/verify.c: the rules that every pass must leave standing.
#include <stdlib.h>

#include "codegen/ssa/graph.h"

typedef struct Verifier {
    const Graph *graph;
    const char *pass;
    const BasicBlock **homes;  // by id: the block that the instruction has been seen in
} Verifier;

static void require(const Verifier *verifier, bool holds, const Ssa *instruction, const char *rule) {
    if (holds) return;
    graph_print(stderr, verifier->graph);
    fprintf(stderr, "tusk: internal error after the pass \"%s\", at v%u in b%u: %s\n", verifier->pass, instruction->id,
            instruction->block->number, rule);
    abort();
}

static void check_use(const Verifier *verifier, const Ssa *user, const Ssa *value, const BasicBlock *where) {
    const BasicBlock *home = verifier->homes[value->id];
    bool is_floating = value->opcode <= SSA_RELOAD;
    require(verifier, is_floating || (home && block_dominates(home, where)), user,
            "an operand does not dominate its use");
}

static void check_instruction(const Verifier *verifier, const BasicBlock *block, const Ssa *instruction) {
    require(verifier, instruction->block == block, instruction, "it does not know its block");
    require(verifier, ssa_has(instruction, IS_TERMINATOR) == (instruction == block_terminator(block)), instruction,
            "a block must end in its only terminator");
    require(verifier,
            !ssa_has(instruction, MAY_EXIT) || instruction->state || instruction->shared_exit ||
                verifier->graph->is_frameless,
            instruction, "an exit has no state");
    VECTOR_FOR_EACH(operand, &instruction->operands) check_use(verifier, instruction, *operand, block);
    if (instruction->shared_exit) check_use(verifier, instruction, instruction->shared_exit, block);
    verifier->homes[instruction->id] = block;
}

static void check_edges(const Verifier *verifier, const BasicBlock *block) {
    const Ssa *terminator = block_terminator(block);
    size_t count = block->successors.count;
    bool is_count_right = terminator->opcode == SSA_JUMP     ? count == 1
                          : terminator->opcode == SSA_BRANCH ? count == 2
                                                             : (count > 0) == (terminator->opcode < SSA_EXIT);
    require(verifier, is_count_right, terminator, "it has the wrong number of successors");
    VECTOR_FOR_EACH(successor, &block->successors)
        require(verifier, terminator->opcode == SSA_JUMP || (*successor)->predecessors.count == 1, terminator,
                "an edge is critical");
    FOR_EACH_SSA(phi, &block->phis) {
        require(verifier, phi->operands.count == block->predecessors.count, phi,
                "a phi needs an operand for each edge");
        for (size_t i = 0; i < phi->operands.count; i++)
            check_use(verifier, phi, ssa_operand(phi, i), block->predecessors.items[i]);
    }
}

void graph_verify(const Graph *graph, const char *pass) {
    Verifier verifier = {graph, pass, NEW_ARRAY(const BasicBlock *, graph->id_count)};
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_SSA(phi, &block->phis) verifier.homes[phi->id] = block;
        FOR_EACH_SSA(instruction, &block->code) check_instruction(&verifier, block, instruction);
    }
    GRAPH_FOR_EACH_BLOCK(block, graph) check_edges(&verifier, block);
}
