// codegen/passes/pipeline.c: the order of the passes.
#include "codegen/passes/passes.h"

enum { DEEPEST_VERSIONING = 3 };

#define RUN(pass) (pass(graph), graph_verify(graph, #pass))

static void optimize_values(Graph *graph) {
    RUN(propagate_facts);
    RUN(simplify);
    RUN(eliminate_loads);
    RUN(simplify);
}

// Copying a loop comes after counting, since the phis that join two copies could not tell how many counts they take.
static void optimize_loops(Graph *graph) {
    for (int level = 0; level < DEEPEST_VERSIONING && version_loops(graph); level++) {
        graph_verify(graph, "version_loops");
        RUN(simplify);
        optimize_values(graph);
        RUN(remove_dead_code);
        RUN(hoist_invariants);
        optimize_values(graph);
        RUN(remove_dead_code);
    }
}

void optimize_graph(Graph *graph) {
    bool is_favoured = graph->outermost->routine->plan->is_favoured;
    graph_verify(graph, "translate_routine");
    optimize_values(graph);
    if (is_favoured) {
        RUN(remove_dead_code);
        RUN(remove_allocations);
        optimize_values(graph);
    }
    RUN(cancel_counts);
    RUN(simplify);
    RUN(remove_dead_code);
    if (is_favoured && !graph->is_recording && !graph->is_frameless) optimize_loops(graph);
    RUN(place_frames);
    if (!graph->is_recording) RUN(share_exits);  // a profile puts each failure down to its own line
    RUN(remove_dead_code);
}

bool graph_has_no_effects(const Graph *graph) {
    GRAPH_FOR_EACH_BLOCK(block, graph) {
        FOR_EACH_SSA(instruction, &block->code) {
            Opcode opcode = instruction->opcode;
            bool is_harmless = ssa_has(instruction, IS_TERMINATOR | MAY_EXIT) || opcode == SSA_ARGUMENT ||
                               opcode == SSA_RECURSE ||
                               (opcode == SSA_HELPER && instruction->kind == HELPER_constant_confirm);
            if (ssa_has(instruction, HAS_EFFECT) && !is_harmless) return false;
        }
    }
    return true;
}
