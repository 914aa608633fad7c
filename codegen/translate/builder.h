// codegen/translate/builder.h: the state of the walk that turns one activation's operations into SSA form.
//
// The builder visits the operations in order, holding a value for each slot, and each slot has a count on its value.
// Advice says what to assume, and a guard checks that. When one fails, generic code does the operation over. So an
// operation passes all of its guards before it counts or changes anything.
#pragma once

#include "codegen/ssa/graph.h"

// Paths that are to meet. Each ends in a block that is still open, and may bring a value along.
typedef struct Edge {
    BasicBlock *block;
    Ssa **slots;
    Ssa *value;
} Edge;
typedef VECTOR(Edge) Join;

typedef struct Garbage {
    Ssa *value;
    uint32_t cell;  // that it was in, or NO_CELL
} Garbage;

typedef enum Throwing { THROWS_NOT, THROWS_MAYBE, THROWS_IF_UNDEFINED } Throwing;

// The operation being built.
typedef struct Current {
    const Op *op;
    const Advice *advice;
    uint32_t resume;          // where generic code goes on after an exit: here, until the operation is over
    bool is_over;             // what it consumes is garbage
    Join slow;                // the paths that leave it to the runtime
    VECTOR(Garbage) garbage;  // to release before its operands
    Ssa *pinned;              // the same, for an object whose method it calls
    Join done;                // the paths on which it is finished
    Ssa *answer;              // of a test or a choice
    bool answers_by_key;      // a choice's answer is a key of its table, and not the index of a case
    Throwing throwing;
    bool checks_result;  // against the advice
    bool polls;          // for a collection
    bool is_no_failure;  // to exit
} Current;

typedef struct Builder {
    Cursor at;
    bool is_dead;  // nothing leads here
    const Routine *routine;
    const Code *code;
    const Plan *plan;
    struct Builder *caller;  // NULL unless the routine is being inlined
    const Class *scope;
    bool knows_scope;  // as it does not in a trait
    Ssa *function, *sites;
    Ssa *
        *slots;  // NULL for a temporary that is not live and for an exposed variable; after the last comes the receiver
    Current now;

    bool *may_be_reference;  // advice, by variable
    const Advice *
        *origins;   // by temporary: of the operation that began a call there, or that last stepped a loop there
    Join *joins;    // by point
    Join returns;   // the paths that share the epilogue, each with its result
    Join returned;  // in the caller's terms, those that have left an inlined routine
    struct OpenLoop *loop;
    struct Round *round;    // the innermost of a loop that is being unrolled
    bool exits_are_costly;  // generic code would run an inner loop before it handed the frame back
    size_t *inlining_budget;
} Builder;

#define PUT(builder, id, ...) CURSOR_PUT(&(builder)->at, id, __VA_ARGS__)
#define PUT_HELPER(builder, function, ...) cursor_helper(&(builder)->at, HELPER_##function, SSA_LIST(__VA_ARGS__))

static inline Ssa *constant(const Builder *builder, Value value) { return graph_constant(builder->at.graph, value); }
static inline Ssa *integer(const Builder *builder, int64_t number) { return graph_int(builder->at.graph, number); }
static inline Ssa *boolean(const Builder *builder, bool truth) { return graph_bool(builder->at.graph, truth); }
static inline Ssa *address(const Builder *builder, AddressKind kind, const void *subject) {
    return graph_address(builder->at.graph, subject ? kind : ADDRESS_NULL, subject, 0);
}
static inline Ssa *null_address(const Builder *builder) { return address(builder, ADDRESS_NULL, NULL); }
static inline Ssa *has_tags(const Builder *builder, Ssa *value, uint32_t tags) {
    return cursor_has_tags(&builder->at, value, tags);
}
static inline Ssa *differs(const Builder *builder, Ssa *left, Ssa *right) {
    return PUT(builder, NOT, PUT(builder, EQUAL, left, right));
}

static inline uint32_t expected_tags(const Ssa *value) {
    return value->expected & ssa_tags(value) ? value->expected & ssa_tags(value) : ssa_tags(value);
}
static inline Ssa **receiver_slot(const Builder *builder) { return &builder->slots[builder->code->slot_count]; }
static inline uint32_t cell_of(const Builder *builder, uint32_t slot) {
    return activation_cell(builder->at.activation, slot);
}
static inline Value constant_operand(const Builder *builder, size_t index) {
    return operand_constant(builder->routine, builder->now.op->operands[index]);
}
static inline bool is_method(const Builder *builder) {
    return builder->routine->class && !(builder->code->flags & (CODE_CLOSURE | CODE_FILE));
}
static inline bool is_in_loop(const Builder *builder) {
    return builder && (builder->loop || is_in_loop(builder->caller));
}
// Whether the code is so likely to be hot that more of it is worth having.
static inline bool is_favoured(const Builder *builder) {
    return builder->at.graph->outermost->routine->plan->is_favoured;
}

// translate.c

// Its variables are undefined, and its receiver is known to be of its scope.
Builder *builder_new(Cursor at, const Class *scope, Ssa *function, Ssa *receiver);
void builder_stand_at(Builder *builder, uint32_t point);
// Goes on from a new way into the graph, with no slot loaded yet.
void builder_enter_from_outside(Builder *builder, EntryKind kind, uint32_t point);

// join.c: where paths part and meet.

typedef enum Odds { EVEN, RARELY, USUALLY } Odds;

enum { WITHIN_OPERATION = UINT32_MAX, AT_RETURN = UINT32_MAX - 1 };

Ssa **slots_copy(const Builder *builder);
// Building goes on, into a block that nothing reaches.
void path_end(Builder *builder);
// Ends the present path. The value may be NULL.
void join_add(Builder *builder, Join *join, Ssa *value);
// Returns the branch, if it took one.
Ssa *join_add_if(Builder *builder, Join *join, Ssa *condition, Odds odds);
// Goes on where the paths meet, before the operation at `point`, and gives the value that they bring. That has a count
// only AT_RETURN. The present path must have ended.
Ssa *join_enter(Builder *builder, Join *join, uint32_t point);

// An `if` within an operation. Its arms may have guards.
typedef struct Fork {
    Join other, done;
} Fork;
Fork fork_if(Builder *builder, Ssa *condition, Odds odds);
void fork_else(Builder *builder, Fork *fork, Ssa *value);
Ssa *fork_end(Builder *builder, Fork *fork, Ssa *value);
// For a fork whose second arm only gives a value.
Ssa *fork_end_or(Builder *builder, Fork *fork, Ssa *value, Ssa *otherwise);

// flow.c and loop.c

void translate_range(Builder *builder, uint32_t start, uint32_t end);
void translate_loop(Builder *builder, uint32_t point);
// False unless this is the head of a loop that is being built.
bool loop_repeat(Builder *builder, uint32_t point);
// Whether the innermost loop may change the slot; true outside loops.
bool loop_may_change(const Builder *builder, uint32_t slot);

// rounds.c: of the loop that starts here; 0 if it is not to be unrolled.
uint32_t rounds_to_unroll(const Builder *builder, uint32_t start);

// return.c

void translate_return(Builder *builder);
void translate_shared_epilogue(Builder *builder);
// Gives the frame all that is in the slots, and returns from a body.
void finish_body(Builder *builder, Outcome outcome);
