// codegen/passes/passes.h: the passes over the SSA form. Each takes an analysed graph, and leaves it analysed.
#pragma once

#include "codegen/ssa/graph.h"

// pipeline.c: runs them all, verifying between them, and leaves the graph ready for codegen/emit.
void optimize_graph(Graph *graph);

// In the order in which they first run.
void propagate_facts(Graph *graph);
void simplify(Graph *graph);
void eliminate_loads(Graph *graph);
void remove_dead_code(Graph *graph);
void remove_allocations(Graph *graph);
void cancel_counts(Graph *graph);
// Returns whether it found a loop to copy. Each call does one more level of a nest.
bool version_loops(Graph *graph);
void hoist_invariants(Graph *graph);
void place_frames(Graph *graph);
void share_exits(Graph *graph);

// Whether an optimised frameless graph has turned out to change nothing, so that a call of it can be done over.
bool graph_has_no_effects(const Graph *graph);
