// codegen/translate/return.c: how a fast version ends.
#include "codegen/translate/call.h"

// A return with more variables than this to release shares its epilogue with the others.
enum { MOST_OWN_RELEASES = 2 };

void finish_body(Builder *builder, Outcome outcome) {
    put_with_whole_state(builder, (Ssa){.opcode = SSA_STORE_FRAME});
    cursor_put(&builder->at, (Ssa){.opcode = SSA_FINISH, .number = outcome}, NO_OPERANDS);
    path_end(builder);
}

// As in PHP, the variables are released from the caller's frame.
static void translate_epilogue(Builder *builder, Ssa *result) {
    if (builder->caller) {
        inline_return(builder, result);
        return;
    }
    cursor_put(&builder->at, (Ssa){.opcode = SSA_LEAVE, .subject = builder->at.activation}, NO_OPERANDS);
    for (uint32_t slot = 0; slot < builder->code->variable_count; slot++)
        if (ssa_may_be(builder->slots[slot], TAGS_COUNTED)) PUT(builder, RELEASE, builder->slots[slot]);
    PUT(builder, RETURN, transfer(builder, result));
    path_end(builder);
}

void translate_shared_epilogue(Builder *builder) {
    Ssa *result = join_enter(builder, &builder->returns, AT_RETURN);
    if (!builder->is_dead) translate_epilogue(builder, result);
}

// Generic code frees a result that nobody wants before the variables, which shows if both have destructors. That is
// left to it, unless a variable holds the result too.
static void drop_if_unwanted(Builder *builder, Ssa *result) {
    bool has_others = false, is_held = false;
    for (uint32_t slot = 0; slot < builder->code->variable_count; slot++) {
        bool is_same = ssa_root(builder->slots[slot]) == ssa_root(result);
        is_held |= is_same;
        has_others |= !is_same && release_may_run_code(builder->slots[slot]);
    }
    if (!has_others || !ssa_may_be(result, TYPE_OBJECT | TYPE_ARRAY) || ssa_has(ssa_root(result), IS_LASTING)) return;
    Ssa *is_container = has_tags(builder, result, TYPE_OBJECT | TYPE_ARRAY);
    Fork container = fork_if(builder, is_container, EVEN);
    Ssa *counted = cursor_refine(&builder->at, result, facts_of_tags(TYPE_OBJECT | TYPE_ARRAY), is_container);
    Ssa *is_unwanted = PUT_HELPER(builder, result_is_unwanted, counted, cell_address(builder, 0));
    if (is_held) {
        Fork unwanted = fork_if(builder, is_unwanted, RARELY);
        consume(builder, 0);
        PUT(builder, RELEASE, counted);
        join_add(builder, &builder->returns, constant(builder, VALUE_NULL));
        fork_end_or(builder, &unwanted, NULL, NULL);
    } else {
        guard_exactly(builder, PUT(builder, NOT, is_unwanted));
    }
    fork_end_or(builder, &container, NULL, NULL);
}

static Ssa *returned_value(Builder *builder) {
    const Graph *graph = builder->at.graph;
    Operand source = builder->now.op->operands[0];
    Ssa *value = source.kind == OPERAND_CONSTANT ? constant(builder, constant_operand(builder, 0))
                                                 : builder->slots[source.index];
    if (graph_is_body(graph) && !builder->caller) return value;
    bool is_for_recursion = graph->is_frameless && !builder->caller;
    value = guard_tags(builder, value, is_for_recursion ? guess_tags(builder->plan->returned) : TYPE_MIXED, guard);
    if (!builder->caller) drop_if_unwanted(builder, value);
    return value;
}

void translate_return(Builder *builder) {
    Ssa *result = returned_value(builder);
    size_t release_count = 0;
    consume(builder, 0);
    if (builder->is_dead) return;
    if (graph_is_body(builder->at.graph) && !builder->caller) {
        store_cell(builder, offsetof(Frame, result), transfer(builder, result));
        finish_body(builder, OUTCOME_FINISHED);
        return;
    }
    for (uint32_t slot = 0; slot < builder->code->variable_count; slot++)
        release_count += ssa_may_be(builder->slots[slot], TAGS_COUNTED);
    if (release_count > MOST_OWN_RELEASES)
        join_add(builder, &builder->returns, result);
    else
        translate_epilogue(builder, result);
}
