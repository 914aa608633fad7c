// codegen/translate/inline.c: builds a callee's operations into its caller, as a further activation.
//
// No frame is made for it until it calls out or exits. An exit makes the frames of all activations, and generic code
// then finishes them from the innermost out. So nothing that it does can tell that it was inlined.
#include "codegen/translate/call.h"

// In operations. Inlining a routine that calls others saves less, since it needs its frame anyway.
enum { LARGEST_LEAF = 12, LARGEST_FAVOURED_LEAF = 60, LARGEST_FAVOURED_CALLER = 24, DEEPEST = 4 };

typedef struct Measure {
    size_t size;
    bool calls_out;
} Measure;

// What leads straight to a `throw` is seldom run, and is left out. So are marks and moves, which cost nothing.
static Measure measure(const Routine *routine, uint32_t depth) {
    Measure found = {0};
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        const Advice *advice = &routine->plan->advice[point];
        const Code *callee = advice->callee;
        if (!plan_builds(routine, point) || advice->leads_to_throw || op_has(op, MARKS) || op->code == OP_COPY)
            continue;
        found.size++;
        if (!op_has(op, NEEDS_FRAME) || (callee && builtin_needs_no_frame(callee))) continue;
        const Routine *inner = callee && !(callee->flags & CODE_BUILTIN) ? routine_of(callee) : NULL;
        bool is_near = inner && inner->plan->is_inlinable && inner->ops.count <= LARGEST_FAVOURED_CALLER && depth < 2;
        Measure nested = is_near ? measure(inner, depth + 1) : (Measure){.calls_out = true};
        found.calls_out |= nested.calls_out;
        found.size += nested.calls_out ? 0 : nested.size;
    }
    return found;
}

// A routine may be inlined into itself once, which spares half of the calls of a recursion.
static bool is_open_twice(const Builder *builder, const Routine *routine) {
    size_t count = 0;
    for (; builder; builder = builder->caller) count += builder->routine == routine;
    return count > 1;
}

bool is_worth_inlining(const Builder *builder, const Routine *callee) {
    if (!callee->plan->is_inlinable || builder->at.graph->is_recording || builder->at.activation->depth >= DEEPEST ||
        callee->ops.count > *builder->inlining_budget || is_open_twice(builder, callee))
        return false;
    Measure found = measure(callee, 0);
    if (!is_favoured(builder)) return !found.calls_out && found.size <= LARGEST_LEAF;
    return found.size <= (found.calls_out ? LARGEST_FAVOURED_CALLER : LARGEST_FAVOURED_LEAF);
}

// The variables are the caller's garbage, as they are released from its frame.
void inline_return(Builder *builder, Ssa *result) {
    Builder *caller = builder->caller;
    const Activation *activation = builder->at.activation;
    Ssa **slots = slots_copy(caller);
    caller->at.block = builder->at.block;
    caller->is_dead = false;
    bool is_wanted = activation->result_cell != NO_CELL;
    bool is_dropped =
        op_is_call(caller->now.op) && (caller->now.op->detail & CALL_DISCARDS) && ssa_may_be(result, TAGS_CONTAINER);
    if (!is_wanted || is_dropped) discard_later(caller, result, NO_CELL);
    if (is_wanted) set_result(caller, is_dropped ? constant(caller, VALUE_NULL) : result);
    for (uint32_t slot = 0; slot < builder->code->variable_count; slot++)
        discard_later(caller, builder->slots[slot], cell_of(builder, slot));
    release_garbage(caller);
    cursor_put(&caller->at, (Ssa){.opcode = SSA_LEAVE, .subject = activation}, NO_OPERANDS);
    join_add(caller, &builder->returned, NULL);
    memcpy((void *)caller->slots, (void *)slots, (caller->code->slot_count + 1) * sizeof(Ssa *));
    path_end(builder);
}

void inline_call(Builder *builder, const Call *call, uint32_t argument_count) {
    Graph *graph = builder->at.graph;
    const Activation *outer = builder->at.activation;
    const Op *op = builder->now.op;
    bool wants_result = op->result.kind && !(call->flags & CALL_CONSTRUCTS);
    Activation *activation = NEW(Activation);
    *activation = (Activation){call->callee,
                               outer,
                               outer->depth + 1,
                               activation_end(outer),
                               builder->at.point,
                               argument_count,
                               wants_result ? cell_of(builder, op->result.index) : NO_CELL};
    if (activation_end(activation) > graph->area_size) graph->area_size = activation_end(activation);
    *builder->inlining_budget -= call->callee->ops.count;
    plan_prepare_for_inlining(call->callee);

    builder->now.is_over = true;
    builder->now.resume = builder->at.point + 1;
    Builder *callee = builder_new((Cursor){graph, builder->at.block, activation, 0}, call_scope(call), call->function,
                                  call->receiver);
    callee->caller = builder;
    callee->exits_are_costly = builder->exits_are_costly;
    callee->inlining_budget = builder->inlining_budget;
    for (uint32_t i = 0; i < callee->code->parameter_count; i++) callee->slots[i] = call->arguments[i];
    path_end(builder);
    translate_range(callee, 0, (uint32_t)callee->routine->ops.count);
    translate_shared_epilogue(callee);
    join_enter(builder, &callee->returned, WITHIN_OPERATION);
}
