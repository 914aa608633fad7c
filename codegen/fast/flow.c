// codegen/fast/flow.c: follows the flow of control, forwards. Handlers and backward `goto` are left to generic code.
#include "codegen/fast/state.h"
#include "rt/core/calls/run.h"
#include "sema/infer/profile.h"

enum { LONGEST_ROUTE = 8 };

static void emit_step(Fast *fast, uint32_t point, uint32_t position);

static void exit_at(Fast *fast, uint32_t point) {
    fast->now = (Current){point, &fast->routine->ops.items[point], .exit_point = point};
    if (fast->module->options->profile_path) note_change(fast);
    guard_require(fast, truth(fast->module, false));
}

// A `finally` block jumps back to the few operations that finish what it interrupted. They are built again here.
static void follow_route(Fast *fast, uint32_t point, uint32_t position) {
    static uint32_t length;
    uint32_t outer_length = length;
    for (; !fast->state.is_dead; point++) {
        OpCode code = fast->routine->ops.items[point].code;
        if (++length <= LONGEST_ROUTE && (code == OP_FREE || code == OP_COPY || code == OP_JUMP || code == OP_RETURN))
            emit_step(fast, point, position);
        else
            exit_at(fast, point);
    }
    length = outer_length;
}

// `position` is how far building has come.
static void go_to(Fast *fast, uint32_t target, uint32_t position) {
    if (fast->state.is_dead) return;
    if (target > position)
        join_add(fast, &fast->joins[target]);
    else if (!loop_repeat(fast, target))
        follow_route(fast, target, position);
}

static void weigh_branch(Fast *fast, Block from) {
    const Observation *observed = fast->plan->observations ? &fast->plan->observations[fast->now.point] : NULL;
    Ir branch = LLVMGetBasicBlockTerminator(from);
    if (!observed || !observed->count || !branch || !LLVMIsABranchInst(branch) || !LLVMIsConditional(branch)) return;
    double share = (double)observed->true_count / (double)observed->count;
    set_likelihood(fast->module, branch, fast->now.op->is_negated ? 1 - share : share);
}

static void go_to_if(Fast *fast, Ir condition, uint32_t target, uint32_t position) {
    if (target > position) {
        Block from = block_current(fast->module);
        join_add_if(fast, &fast->joins[target], condition);
        weigh_branch(fast, from);
        return;
    }
    Join onwards = {0};
    join_add_if(fast, &onwards, BUILD(fast->module, Not, condition));
    go_to(fast, target, position);
    join_enter(fast, &onwards, WITHIN_OPERATION);
}

static void choose(Fast *fast, const Op *op, Ir index) {
    Module *module = fast->module;
    State state = state_copy(fast);
    Ir choice = NULL;
    Block from = block_current(module);
    for (uint32_t i = 0; i < op->case_count; i++) {
        Join *join = &fast->joins[op->cases[i]];
        uint32_t same = 0;
        while (op->cases[same] != op->cases[i]) same++;
        if (same == i) VECTOR_PUSH(join, (Edge){state, block_new(module)});
        if (i == 0) choice = LLVMBuildSwitch(module->builder, index, VECTOR_LAST(join).block, op->case_count);
        if (i > 0) LLVMAddCase(choice, int64(module, i), VECTOR_LAST(join).block);
    }
    LLVMPositionBuilderAtEnd(module->builder, from);
    state_die(fast);
}

static void emit_step(Fast *fast, uint32_t point, uint32_t position) {
    const Op *op = &fast->routine->ops.items[point];
    if (op_has(op, MARKS)) return;
    if (fast->plan->advice[point].is_unvisited)
        exit_at(fast, point);
    else if (fast->declines && !head_can_build(fast, point))
        head_give_up(fast);
    if (fast->state.is_dead) return;
    if (op->code == OP_JUMP) {
        go_to(fast, op->target, position);
        return;
    }
    if (op->code == OP_RETURN) {
        fast->now = (Current){point, op, &fast->plan->advice[point], .exit_point = point};
        emit_return(fast);
        return;
    }
    emit_operation(fast, point);
    Datum answer = *fast->answer;
    *fast->answer = (Datum){0};
    if (fast->state.is_dead) return;
    if (op->case_count) choose(fast, op, bits_of(fast, &answer));
    if (op->target == NO_INDEX) return;
    go_to_if(fast, has_tags(fast, &answer, op->is_negated ? TYPE_FALSE : TYPE_TRUE), op->target, position);
    note_test_passed(fast);
}

void emit_range(Fast *fast, uint32_t start, uint32_t end) {
    for (uint32_t point = start; point < end; point++) {
        const Op *op = &fast->routine->ops.items[point];
        if (fast->joins[point].count) {
            join_add(fast, &fast->joins[point]);
            join_enter(fast, &fast->joins[point], point);
        }
        if (fast->state.is_dead) continue;
        if (op->code == OP_LOOP && !fast->declines && !fast->plan->advice[point].is_unvisited) {
            emit_loop(fast, point);
            point = op->target - 1;
        } else {
            emit_step(fast, point, point);
        }
    }
}

// Returning.

// A loan from a variable is that variable's value only while it is counted: `$found ? $object : 0` may be the scalar.
static Datum *variable_holding(Fast *fast, const Datum *loan) {
    if (loan->lender < LENDER_FIRST_VARIABLE) return NULL;
    Datum *variable = &fast->state.slots[loan->lender - LENDER_FIRST_VARIABLE];
    bool is_copy = loan->tag == variable->tag && loan->payload == variable->payload;
    return is_copy || tags_within(loan->tags, TAGS_COUNTED) ? variable : NULL;
}

// Generic code frees a result that nobody wants before the variables, which shows if both have destructors.
static void require_result_wanted(Fast *fast, const Datum *value) {
    Module *module = fast->module;
    const Datum *holder = variable_holding(fast, value);
    bool has_others = false;
    for (const Datum *variable = fast->state.slots; is_variable(fast, variable); variable++)
        has_others |= variable != holder && release_may_throw(variable);
    bool may_be_last = !value->lender || value->lender >= LENDER_FIRST_VARIABLE;
    if (!has_others || !may_be_last || !(value->tags & TAGS_CONTAINER) || fast->declines || fast->state.is_dead) return;
    Detour counted = detour_if(fast, has_tags(fast, value, TYPE_OBJECT | TYPE_ARRAY), truth(module, false));
    Ir refs = ir_load(module, module->i32, pointer_of(fast, value), 0, ALIAS_COUNT);
    Detour last = detour_if(fast, COMPARE(module, SLE, refs, int32(module, 1)), truth(module, false));
    Ir caller = fast->state.is_framed
                    ? ir_load(module, module->pointer, fast->view.frame, offsetof(Frame, caller), ALIAS_FRAME)
                    : load_request(module, module->pointer, offsetof(Request, frame));
    Ir is_discarded = CALL_READER(fast, i1, call_is_discarded, caller);
    guard_require_exactly(fast, BUILD(module, Not, detour_end(fast, counted, detour_end(fast, last, is_discarded))));
}

static Datum returned_value(Fast *fast) {
    Operand source = fast->now.op->operands[0];
    if (source.kind == OPERAND_CONSTANT) return datum_of_constant(fast, constant_operand(fast, 0));
    if (fast->plan->form == FAST_FUNCTION)
        require_tags(fast, source.index, fast->is_recursion ? guess_tags(fast->plan->returned) : TYPE_MIXED);
    if (fast->plan->form == FAST_FUNCTION) require_result_wanted(fast, slot_at(fast, source.index));
    Datum value = datum_take(fast, slot_at(fast, source.index));
    // A head's caller can borrow what the head did, unless that is one of the arguments.
    if (fast->declines && (value.lender == LENDER_HEAP || value.lender == LENDER_PROGRAM)) {
        value.lender = LENDER_HEAP;
        return value;
    }
    Datum *variable = variable_holding(fast, &value);
    if (variable && fast->plan->form == FAST_FUNCTION && !fast->declines) {
        // The variable is about to go, so its count passes to the result.
        variable_set(fast, variable, datum_of(fast, TAG_NULL, NULL));
        value.lender = LENDER_NONE;
    }
    datum_own(fast, &value);
    return value;
}

void emit_return(Fast *fast) {
    Module *module = fast->module;
    Datum value = returned_value(fast);
    if (fast->plan->form == FAST_FUNCTION) {
        *fast->answer = value;
        join_add(fast, &fast->returns[fast->state.is_framed]);
        return;
    }
    if (fast->code->flags & CODE_FILE) write_back(fast);
    datum_store(fast, &value, offset_by(module, fast->view.frame, offsetof(Frame, result)), ALIAS_FRAME, TAGS_ALL);
    LLVMBuildRet(module->builder, int64(module, OUTCOME_FINISHED));
    state_die(fast);
}

// As in PHP, the variables are released from the caller's frame.
static void release_variables(Fast *fast, size_t counted) {
    enum { MOST_INLINE_RELEASES = 5 };
    Module *module = fast->module;
    if (fast->state.is_framed && counted > MOST_INLINE_RELEASES) {
        CALL_RUNTIME(module, nothing, frame_leave, fast->view.frame);
        return;
    }
    if (fast->state.is_framed)
        store_request(module, ir_load(module, module->pointer, fast->view.frame, offsetof(Frame, caller), ALIAS_FRAME),
                      offsetof(Request, frame));
    for (uint32_t slot = 0; slot < fast->code->variable_count; slot++)
        if (fast->state.slots[slot].tags & TAGS_COUNTED) datum_release(fast, *slot_at(fast, slot), false);
}

static void emit_epilogue(Fast *fast) {
    Module *module = fast->module;
    bool may_throw = false;
    size_t counted = 0;
    fast->now = (Current){0};
    for (const Datum *variable = fast->state.slots; is_variable(fast, variable); variable++) {
        may_throw |= release_may_throw(variable);
        counted += !!(variable->tags & TAGS_COUNTED);
    }
    release_variables(fast, counted);
    if (may_throw) {
        Block after = begin_rarely_if(module, has_thrown_ir(module));
        datum_release(fast, *fast->answer, false);
        return_datum(fast, (Datum[]){datum_of(fast, TAG_UNDEFINED, NULL)});
        block_enter(module, after);
    }
    return_datum(fast, fast->answer);
}

void emit_epilogues(Fast *fast) {
    for (Join *join = fast->returns; join < fast->returns + COUNT_OF(fast->returns); join++) {
        // Alone, a path would keep its variables in registers all the way here.
        for (uint32_t slot = 0; join->count == 1 && slot < fast->code->variable_count; slot++) {
            Datum *variable = &join->items[0].state.slots[slot];
            if (variable->is_stored && !variable->is_unread) variable->tag = NULL;
        }
        join_enter(fast, join, AT_RETURN);
        if (fast->state.is_dead) continue;
        if (fast->declines)
            head_return(fast);
        else
            emit_epilogue(fast);
        state_die(fast);
    }
}
