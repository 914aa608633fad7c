// codegen/ssa/graph.h: the blocks of one fast version, and how to add to them.
//
// A block that has several successors is the only predecessor of each, so there is always a block to put something on
// an edge. After graph_analyze, and until an edge changes, the blocks are in reverse postorder and know their
// dominators and loops. A generator's loops can be entered in the middle, and are then no Loop.
#pragma once

#include <stdio.h>

#include "base/memory.h"
#include "codegen/ssa/ssa.h"

typedef VECTOR(Ssa *) Instructions;
typedef VECTOR(BasicBlock *) BasicBlocks;

typedef struct Loop {
    BasicBlock *header;
    struct Loop *outer;
    BasicBlocks blocks;  // with those of inner loops, in order
    bool has_call;       // outside its cold blocks
} Loop;

// How a successor of the first block is entered.
typedef enum EntryKind {
    ENTRY_START,
    ENTRY_RESUMED,     // after a `yield` at which this version left the frame
    ENTRY_HANDED_BACK  // by generic code, at the head of a loop
} EntryKind;

struct BasicBlock {
    Instructions phis;
    Instructions code;  // the last is a terminator
    BasicBlocks predecessors, successors;
    bool is_rare;  // the edge that leads here is seldom taken
    EntryKind entry;
    uint32_t entry_point;

    uint32_t number;
    bool is_cold;  // every path here has a rare edge
    bool has_back_edge;
    BasicBlock *dominator;
    uint32_t tree_start, tree_size;  // the blocks that it dominates, in a preorder of that tree
    Loop *loop;                      // the innermost
};

typedef struct Graph {
    const Program *program;
    const Activation *outermost;
    bool is_frameless;                          // the version that RECURSE calls, whose exits only decline
    bool is_recording;                          // a profile
    Ssa *function, *receiver, *argument_count;  // of the outermost activation
    uint32_t area_size;                         // that its frames need
    BasicBlocks blocks;                         // the first ends in ENTRY
    VECTOR(Loop *) loops;                       // outer ones first
    uint32_t id_count;
    bool has_final_counts;
    size_t copied_size;  // of the loops that have been versioned
    Map floating;        // its constants and addresses
} Graph;

static inline Ssa *block_terminator(const BasicBlock *block) { return VECTOR_LAST(&block->code); }
static inline bool block_dominates(const BasicBlock *upper, const BasicBlock *lower) {
    return lower->tree_start - upper->tree_start < upper->tree_size;
}
static inline bool block_heads_loop(const BasicBlock *block) { return block->loop && block->loop->header == block; }
static inline bool graph_is_body(const Graph *graph) { return graph->outermost->routine->plan->form == FAST_BODY; }
// NULL is allowed, for an instruction that is in no block.
bool loop_contains(const Loop *loop, const BasicBlock *block);
size_t block_predecessor_index(const BasicBlock *block, const BasicBlock *predecessor);

#define GRAPH_FOR_EACH_BLOCK(block, graph)                   \
    for (BasicBlock **next_ = (graph)->blocks.items, *block; \
         next_ < (graph)->blocks.items + (graph)->blocks.count && (block = *next_); next_++)
// The body must not add to the list.
#define FOR_EACH_SSA(instruction, list)             \
    for (Ssa **each_ = (list)->items, *instruction; \
         each_ && each_ < (list)->items + (list)->count && (instruction = *each_); each_++)

// Values that are in no block. Equal ones are one.

Ssa *graph_constant(Graph *graph, Value value);
static inline Ssa *graph_int(Graph *graph, int64_t integer) { return graph_constant(graph, value_int(integer)); }
static inline Ssa *graph_bool(Graph *graph, bool truth) { return graph_constant(graph, value_bool(truth)); }
Ssa *graph_address(Graph *graph, AddressKind kind, const void *subject, int64_t offset);

// Instructions.

// Where they are added: at the end of a block, before any terminator that it has.
typedef struct Cursor {
    Graph *graph;
    BasicBlock *block;
    const Activation *activation;
    uint32_t point;
} Cursor;

#define SSA_LIST(...) (Ssa *[]){__VA_ARGS__}, sizeof((Ssa *[]){__VA_ARGS__}) / sizeof(Ssa *)
#define NO_OPERANDS NULL, 0

// A new instruction like `model`, with the table's columns for what that leaves empty. It is in no block yet.
Ssa *ssa_new(const Cursor *cursor, Ssa model, Ssa *const *operands, size_t count);
// With the same operands, and a state of its own.
Ssa *ssa_copy(Graph *graph, const Ssa *original);
Ssa *cursor_append(const Cursor *cursor, Ssa *instruction);
// Adds a new instruction, unless it folds to some other value. Returns the value.
Ssa *cursor_put(const Cursor *cursor, Ssa model, Ssa *const *operands, size_t count);
#define CURSOR_PUT(cursor, id, ...) cursor_put(cursor, (Ssa){.opcode = SSA_##id}, SSA_LIST(__VA_ARGS__))
Ssa *cursor_has_tags(const Cursor *cursor, Ssa *value, uint32_t tags);
// The condition may be NULL, where the facts follow from the paths that lead here.
Ssa *cursor_refine(const Cursor *cursor, Ssa *value, Facts facts, Ssa *condition);
// What is to stand for an instruction that is known to give `value`: that itself, or if less is known of it, a
// refinement that is in no block yet.
Ssa *ssa_refinement_for(const Cursor *cursor, const Ssa *instruction, Ssa *value);
Ssa *cursor_helper(const Cursor *cursor, Helper helper, Ssa *const *operands, size_t count);
// Its operands are added with the edges.
Ssa *cursor_phi(const Cursor *cursor, Facts bound, bool is_owned);
// Before or for this instruction.
static inline Cursor cursor_at(Graph *graph, const Ssa *instruction) {
    return (Cursor){graph, instruction->block, instruction->activation, instruction->point};
}

// fold.c: a simpler value that the instruction gives, or else itself, which it may have made simpler.
Ssa *ssa_fold(const Cursor *cursor, Ssa *instruction);

// Blocks.

BasicBlock *graph_add_block(Graph *graph);
void block_add_edge(BasicBlock *from, BasicBlock *to);
// Ends the cursor's block.
void cursor_jump(const Cursor *cursor, BasicBlock *target);
// With the operands of phis that came by it.
void block_remove_edge(BasicBlock *from, size_t successor);
// Moves the block's code from this position on, and its successors, to a new block.
BasicBlock *graph_split_block(Graph *graph, BasicBlock *block, size_t position);

static inline Ssa *ssa_resolved(Ssa *value) {
    while (value->replacement) value = value->replacement;
    return value;
}
// Removes each instruction that has been given a `replacement`, and has its users use that.
void graph_apply_replacements(Graph *graph);

// analysis.c: drops the blocks that nothing reaches, joins those in a row, and finds order, dominators and loops.
void graph_analyze(Graph *graph);
// The same, but it joins none.
void graph_analyze_as_it_is(Graph *graph);

// print.c
void graph_print(FILE *stream, const Graph *graph);
// verify.c: stops the compiler, naming the pass, unless the graph is well formed.
void graph_verify(const Graph *graph, const char *pass);
