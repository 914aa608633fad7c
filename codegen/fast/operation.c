// codegen/fast/operation.c: builds one operation: inline where it can, and as a call to the runtime where it cannot.
#include "codegen/fast/state.h"

// Operands and results.

static Datum *read_slot(Fast *fast, Operand source, size_t index) {
    Datum *scratch = &fast->now.scratch[index];
    uint32_t expected = fast->now.advice->operands[index];
    bool is_variable = source.kind == OPERAND_VARIABLE;
    if (is_variable && fast->plan->is_exposed[source.index]) {
        Ir address = slot_address(fast->module, &fast->view, source.index);
        *scratch = datum_dereference(fast, datum_load(fast, address, ALIAS_ANY, TAGS_VARIABLE, expected));
        return scratch;
    }
    Datum *datum = slot_at(fast, source.index);
    if (expected) datum->expected = expected;
    if (is_variable && !fast->may_be_reference[source.index] && datum->tags != TAGS_REFERENCE) {
        guard_require(fast, has_tags(fast, datum, ~(uint32_t)TAGS_REFERENCE));
        datum->tags &= ~(uint32_t)TAGS_REFERENCE;
    }
    if (!(datum->tags & TAGS_REFERENCE)) return datum;
    *scratch = datum_dereference(fast, *datum);
    return scratch;
}

Datum *operand_or_undefined(Fast *fast, size_t index) {
    Current *now = &fast->now;
    Operand source = now->op->operands[index];
    if (now->operands[index]) return now->operands[index];
    if (source.kind != OPERAND_CONSTANT) return now->operands[index] = read_slot(fast, source, index);
    now->scratch[index] = datum_of_constant(fast, constant_operand(fast, index));
    return now->operands[index] = &now->scratch[index];
}

Datum *operand_datum(Fast *fast, size_t index) {
    Datum *datum = operand_or_undefined(fast, index);
    if (!tags_within(datum->tags, TYPE_MIXED) && !datum_insist(fast, datum, TYPE_MIXED)) {
        guard_require(fast, has_tags(fast, datum, TYPE_MIXED));
        datum->tags = datum->tags & TYPE_MIXED ? datum->tags & TYPE_MIXED : TYPE_NULL;
    }
    return datum;
}

Datum *taken_operand(Fast *fast, size_t index) {
    Operand source = fast->now.op->operands[index];
    if (source.kind == OPERAND_TEMPORARY) require_tags(fast, source.index, TYPE_MIXED);
    return operand_datum(fast, index);
}

Datum datum_take(Fast *fast, Datum *datum) {
    Datum value = *datum;
    value.is_stored = value.is_unread = false;
    if (datum < fast->state.slots || datum >= fast->answer) return value;
    uint32_t slot = (uint32_t)(datum - fast->state.slots);
    if (is_variable(fast, datum)) {
        value.lender = LENDER_FIRST_VARIABLE + slot;
    } else if (op_consumes(fast->now.op, slot)) {
        *datum = (Datum){0};
    } else if (!value.lender) {
        value.lender = LENDER_HEAP;
        datum_own(fast, &value);
    }
    return value;
}

Datum *result_slot(Fast *fast, uint32_t offset) { return &fast->state.slots[fast->now.op->result.index + offset]; }

void set_result(Fast *fast, Datum datum) {
    ResultMode mode = op_info[fast->now.op->code].result;
    datum.is_stored = false;
    if (fast->now.advice->result) datum.expected = fast->now.advice->result;
    *(mode == RESULT_TRUTH || mode == RESULT_CHOICE ? fast->answer : result_slot(fast, 0)) = datum;
}

void discard_later(Fast *fast, Datum datum) {
    if (!datum.lender && (datum.tags & TAGS_COUNTED)) VECTOR_PUSH(&fast->now.garbage, datum);
}

Ir site_field(Fast *fast, LLVMTypeRef type, size_t offset) {
    return ir_load(fast->module, type, site_address(fast->module, &fast->view, fast->now.op), offset, ALIAS_SITE);
}

// Ending an operation.

static void consume_operands(Fast *fast) {
    const Op *op = fast->now.op;
    for (size_t i = OPERAND_LIMIT; i-- > 0;) {
        for (uint32_t j = 0; op->operands[i].is_consumed && j < op->operands[i].count; j++) {
            uint32_t slot = op->operands[i].index + j;
            if (fast->state.slots[slot].tags & TAGS_COUNTED) discard_later(fast, *slot_at(fast, slot));
            fast->state.slots[slot] = (Datum){0};
        }
    }
}

static void store_answer(Fast *fast) {
    const Op *op = fast->now.op;
    if (op_info[op->code].result != RESULT_TRUTH || !op->result.kind) return;
    *result_slot(fast, 0) = datum_of_truth(fast, has_tags(fast, fast->answer, op->is_negated ? TYPE_FALSE : TYPE_TRUE));
    *fast->answer = (Datum){0};
}

// An exception is looked for only when all is released, or the rest would leak.
static void release_garbage(Fast *fast) {
    Current *now = &fast->now;
    VECTOR_FOR_EACH(datum, &now->garbage) {
        bool is_last = datum == &VECTOR_LAST(&now->garbage);
        datum_release(fast, *datum, is_last && now->throwing == THROWS_NOT);
        if (release_may_throw(datum) && (!is_last || now->throwing)) {
            if (!now->throwing) enter_runtime(fast);
            now->throwing = THROWS_MAYBE;
        }
    }
    now->garbage.count = 0;
}

static void check_result(Fast *fast) {
    Current *now = &fast->now;
    Datum *result = slot_at(fast, now->op->result.index);
    uint32_t possible = result->tags & ~(uint32_t)(now->throwing == THROWS_NOT ? 0 : TAGS_UNDEFINED);
    uint32_t expected = now->advice->result & possible;
    if (is_worth_guarding(expected))
        guard_require(fast, has_tags(fast, result, expected));
    else if (now->throwing == THROWS_IF_UNDEFINED)
        leave_if_thrown(fast, has_tags(fast, result, TAGS_UNDEFINED));
    if (is_worth_guarding(expected))
        result->tags = expected;
    else if (now->throwing == THROWS_IF_UNDEFINED)
        result->tags = possible ? possible : TYPE_NULL;
    // The path that fills a site must not cost the other its constant, when they meet.
    if (now->advice->constant.tag == TAG_INT && now->advice->is_class_exact && result->tags == TYPE_INT) {
        Ir constant = int64(fast->module, now->advice->constant.bits);
        guard_require(fast, COMPARE(fast->module, EQ, bits_of(fast, result), constant));
        result->payload = constant;
    }
    if (now->throwing == THROWS_MAYBE && op_is_call(now->op) && result->tags != TAGS_UNDEFINED)
        result->tags &= ~(uint32_t)TAGS_UNDEFINED;
}

static void finish_operation(Fast *fast) {
    Current *now = &fast->now;
    consume_operands(fast);
    store_answer(fast);
    now->exit_point = now->point + !op_has(now->op, ENDS);
    release_garbage(fast);
    if (now->throwing == THROWS_MAYBE) leave_if_thrown(fast, has_thrown_ir(fast->module));
    if (now->checks_result) check_result(fast);
    if (now->polls) run_if_interrupted(fast);
}

// Leaving it to the runtime.

static uint32_t tags_from_runtime(const Op *op, uint32_t offset) {
    static const uint32_t tags[] = {
        [GIVES_NONE] = TAGS_ALL,
        [GIVES_ANY] = TAGS_ALL,
        [GIVES_MIXED] = TYPE_MIXED,
        [GIVES_INT] = TYPE_INT,
        [GIVES_STRING] = TYPE_STRING | TYPE_NULL,
        [GIVES_TEXT] = TYPE_STRING | TYPE_INT,
        [GIVES_ARRAY] = TYPE_ARRAY,
        [GIVES_OBJECT] = TYPE_OBJECT,
        [GIVES_REFERENCE] = TAGS_REFERENCE,
        [GIVES_POINTER] = TAGS_POINTER,
        [GIVES_WALK] = TYPE_ARRAY | TYPE_OBJECT | TYPE_NULL | TAGS_BOX,
    };
    Gives gives = op_info[op->code].gives;
    if (offset) return gives == GIVES_WALK ? TYPE_INT : TAGS_ALL;
    if (op->code == OP_CAST) return 1U << op->detail;
    return tags[gives] | (op_is_call(op) && (op->detail & CALL_KEEPS_REFERENCE) ? TAGS_REFERENCE : 0);
}

bool op_changes_slot(const Op *op, const Advice *advice, uint32_t slot) {
    uint32_t offset = slot - op->operands[0].index;
    bool is_in_first = operand_is_slot(op->operands[0]) && offset < op->operands[0].count;
    if (op->code == OP_ITERATE_NEXT) return is_in_first && offset == 1;
    if (op_has(op, EXTENDS_FIRST)) return is_in_first;
    for (size_t i = 0; i < OPERAND_LIMIT; i++)
        if (op_may_write(op, advice, i) && op->operands[i].index == slot) return true;
    return false;
}

static void hand_over(Fast *fast, Operand source, OperandMode mode) {
    for (uint32_t slot = source.index; operand_is_slot(source) && slot < source.index + source.count; slot++) {
        Datum *datum = &fast->state.slots[slot];
        if (mode != MODE_READ) datum_own(fast, datum);
        if (source.kind == OPERAND_VARIABLE && op_changes_slot(fast->now.op, fast->now.advice, slot))
            own_loans(fast, LENDER_FIRST_VARIABLE + slot);
        slot_store(fast, slot);
    }
}

static void take_back(Fast *fast, Operand source, OperandMode mode) {
    const Current *now = &fast->now;
    for (uint32_t slot = source.index;
         mode != MODE_READ && operand_is_slot(source) && slot < source.index + source.count; slot++) {
        if (source.is_consumed)
            fast->state.slots[slot] = (Datum){0};
        else if (op_changes_slot(now->op, now->advice, slot))
            slot_forget(fast, slot,
                        source.kind == OPERAND_VARIABLE    ? TAGS_VARIABLE
                        : now->op->code == OP_ITERATE_NEXT ? TYPE_INT
                                                           : TAGS_ALL);
    }
}

// Temporaries that are only read are released here, where their tags are known and they may be merely lent.
static Ir call_runtime(Fast *fast) {
    Op op = *fast->now.op;
    const OpInfo *info = &op_info[op.code];
    inflate_operands(fast);
    for (size_t i = 0; i < OPERAND_LIMIT; i++) hand_over(fast, op.operands[i], info->operands[i]);
    enter_runtime(fast);
    if (info->result == RESULT_RESUMED) write_back(fast);
    for (size_t i = 0; i < OPERAND_LIMIT; i++) {
        if (info->operands[i] == MODE_READ) op.operands[i].is_consumed = false;
        if (operand_is_released(&op, i)) fast->now.throwing = THROWS_MAYBE;
    }
    Ir answer = call_operation(fast->module, &fast->view, &op);
    for (size_t i = 0; i < OPERAND_LIMIT; i++) take_back(fast, op.operands[i], info->operands[i]);
    if (info->effects & THROWS) fast->now.throwing = THROWS_MAYBE;
    return answer;
}

static void check_written_variable(Fast *fast) {
    const Current *now = &fast->now;
    for (const Operand *source = now->op->operands; source < now->op->operands + OPERAND_LIMIT; source++)
        if (source->kind == OPERAND_VARIABLE && !fast->plan->is_exposed[source->index] &&
            is_worth_guarding(now->advice->written) && op_changes_slot(now->op, now->advice, source->index))
            datum_insist(fast, slot_at(fast, source->index), now->advice->written);
}

static void suspend(Fast *fast, Ir is_suspended) {
    Module *module = fast->module;
    Block after = begin_if(module, is_suspended);
    LLVMBuildRet(module->builder, int64(module, OUTCOME_SUSPENDED));
    block_enter(module, after);
    Block resumed = block_new(module);
    ir_jump(module, resumed);
    reenter_at(fast, fast->now.point + 1);
    ir_jump(module, resumed);
    block_enter(module, resumed);
}

static void emit_slowly(Fast *fast) {
    Current *now = &fast->now;
    const Op *op = now->op;
    ResultMode mode = op_info[op->code].result;
    now->exit_point = now->point;
    now->throwing = THROWS_NOT;
    now->is_forgiving = false;
    now->polls = op_has(op, POLLS_AFTER) || (op->code == OP_CAST && op->detail == TAG_OBJECT);
    now->checks_result =
        op->result.kind && (mode == RESULT_VALUE || mode == RESULT_OPTIONAL) && !op_has(op, GIVES_PLACE);
    Ir answer = call_runtime(fast);
    if (mode == RESULT_TRUTH) set_result(fast, datum_of_truth(fast, answer));
    if (mode == RESULT_CHOICE) set_result(fast, datum_of(fast, TAG_INT, answer));
    for (uint32_t i = 0; mode != RESULT_TRUTH && i < op->result.count; i++) {
        slot_forget(fast, op->result.index + i, tags_from_runtime(op, i));
        if (!i && mode != RESULT_PAIR) result_slot(fast, 0)->expected = now->advice->result;
    }
    finish_operation(fast);
    if (mode == RESULT_RESUMED) suspend(fast, answer);
    if (op_has(op, ENDS)) {
        LLVMBuildUnreachable(fast->module->builder);
        state_die(fast);
    }
    check_written_variable(fast);
}

static void begin_again(Fast *fast, Join *done) {
    Current *now = &fast->now;
    join_add(fast, done);
    join_enter(fast, &now->declined, WITHIN_OPERATION);
    now->exit_point = now->point;
    now->is_on_rare_path = true;
    memset(now->operands, 0, sizeof now->operands);
}

// False if the present path is left to the runtime. Paths that are over before it go to `done`.
static bool emit_inline(Fast *fast, Join *done) {
    static bool (*const emitters[])(Fast *fast) = {
#define EMITTER(id, function) [OP_##id] = (function),
#include "codegen/fast/operations.def"
    };
    Current *now = &fast->now;
    OpCode code = now->op->code;
    bool is_dense = emit_densely(fast);
    if (is_dense) finish_operation(fast);
    if (is_dense && !now->declined.count) return true;
    if (now->declined.count) begin_again(fast, is_dense ? done : &now->declined);
    if (code >= COUNT_OF(emitters) || !emitters[code]) return false;
    inflate_operands(fast);
    if (!emitters[code](fast)) return false;
    finish_operation(fast);
    if (!now->declined.count) return true;
    begin_again(fast, done);
    emit_call(fast);
    finish_operation(fast);
    return true;
}

void emit_operation(Fast *fast, uint32_t point) {
    const Op *op = &fast->routine->ops.items[point];
    Current *now = &fast->now;
    Join done = {0};
    *now = (Current){point, op, &fast->plan->advice[point], .exit_point = point};
    now->is_forgiving = now->advice->fails_often;
    if (fast->module->options->profile_path) note_change(fast);  // so that each failure is put down to its own line
    if (pushes_frame(fast, op, now->advice)) frame_push(fast);
    bool is_inline = emit_inline(fast, &done);
    bool has_slow_path = !is_inline || now->slow.count;
    if (now->slow.count) {
        join_add(fast, is_inline ? &done : &now->slow);
        join_enter(fast, &now->slow, WITHIN_OPERATION);
    }
    now->is_on_rare_path = is_inline;
    if (has_slow_path && fast->declines) head_give_up(fast);
    if (has_slow_path && !fast->state.is_dead) emit_slowly(fast);
    if (done.count) {
        join_add(fast, &done);
        join_enter(fast, &done, WITHIN_OPERATION);
    }
    if (op->site != NO_INDEX) fast->state.warmed |= (uint64_t)1 << op->site % 64;
    if (!fast->state.is_dead && op_info[op->code].result == RESULT_PAIR && op->code != OP_ITERATE) settle_callee(fast);
}
