// codegen/translate/calls.c: sending arguments, and making a call.
#include "codegen/translate/call.h"

enum { REFERENCE_FLAGS = CODE_HAS_REFERENCE_PARAMETER | CODE_RETURNS_REFERENCE };

static Ssa **callee_slots(const Builder *builder) { return &builder->slots[builder->now.op->operands[0].index]; }

static void guard_flags_absent(Builder *builder, Ssa *function, uint32_t flags, Guard *how) {
    Ssa *code = load_pointer(builder, function, offsetof(Function, code), MEMORY_NONE);
    how(builder, lacks_flags(builder, code, offsetof(Code, flags), flags, MEMORY_NONE));
}

// Sending.

typedef enum Passing { PASSED_BY_VALUE, PASSED_BY_REFERENCE, PASSED_EITHER_WAY } Passing;

// Whatever the advice rules out must exit, since the variable is not counted among those that a loop changes.
static Passing passing_of(Builder *builder, size_t which) {
    Ssa *function = callee_slots(builder)[0];
    const Code *callee = function->facts.code;
    Value position = constant_operand(builder, which);
    bool may_be_reference = builder->now.advice->may_take_reference;
    if (callee && !(callee->flags & CODE_HAS_REFERENCE_PARAMETER)) return PASSED_BY_VALUE;
    if (callee && position.tag == TAG_INT) {
        if (!code_wants_reference(callee, (size_t)position.integer)) return PASSED_BY_VALUE;
        guard_exactly(builder, boolean(builder, may_be_reference));
        return PASSED_BY_REFERENCE;
    }
    if (may_be_reference) return PASSED_EITHER_WAY;
    const Advice *origin = builder->origins[builder->now.op->operands[0].index];
    if (origin && origin->may_take_reference && position.tag == TAG_INT)
        guard_exactly(builder, PUT_HELPER(builder, takes_by_value, function, integer(builder, position.integer)));
    else
        guard_flags_absent(builder, function, REFERENCE_FLAGS, guard_exactly);
    return PASSED_BY_VALUE;
}

bool translate_wants_reference(Builder *builder) {
    Passing passing = passing_of(builder, 1);
    return passing != PASSED_EITHER_WAY && set_result(builder, boolean(builder, passing == PASSED_BY_REFERENCE));
}

bool translate_send_variable(Builder *builder) {
    Passing passing = passing_of(builder, 2);
    if (passing == PASSED_BY_VALUE) return set_borrowed_result(builder, operand_value(builder, 1));
    return passing == PASSED_BY_REFERENCE && refer_to_variable(builder, 1);
}

static bool pass_on(Builder *builder) {
    Ssa *value = taken_operand(builder, 1);
    consume(builder, 1);
    return set_result(builder, value);
}

bool translate_send_result(Builder *builder) { return passing_of(builder, 2) == PASSED_BY_VALUE && pass_on(builder); }

bool translate_name_argument(Builder *builder) {
    const Code *callee = callee_slots(builder)[0]->facts.code;
    if (!callee || (callee->flags & CODE_HAS_REFERENCE_PARAMETER)) return false;
    uint32_t position = parameter_position(callee, constant_operand(builder, 2).string);
    return position >= builder->now.op->detail && position != callee->parameter_count && pass_on(builder);
}

// Calling.

static uint32_t argument_count(const Builder *builder) { return builder->now.op->operands[0].count - CALLEE_SLOTS; }

static Ssa *receiver_of(Builder *builder, Ssa *function, Ssa *holder) {
    if (function->facts.binding == BINDING_FREE) return holder;
    Ssa *bound = load_pointer(builder, function, offsetof(Function, bound), MEMORY_NONE);
    if (function->facts.binding == BINDING_BOUND) return bound;
    Ssa *is_free = lacks_flags(builder, function, offsetof(Function, flags), FUNCTION_IS_BOUND, MEMORY_NONE);
    return PUT(builder, SELECT, is_free, offset_address(builder, holder, 0), bound);
}

static uint32_t awkward_flags(const Builder *builder) {
    return CODE_RETURNS_REFERENCE | (builder->now.op->detail & CALL_DISCARDS ? CODE_NO_DISCARD : 0);
}

static bool try_directly(Builder *builder) {
    const Op *op = builder->now.op;
    Ssa **slots = callee_slots(builder);
    const Code *code = slots[0]->facts.code;
    Call call = {routine_of(code), slots[0], .arguments = NEW_ARRAY(Ssa *, code->parameter_count + 1),
                 .flags = op->detail};
    uint32_t placed = 0;
    for (uint32_t i = 0; i < code->parameter_count; i++) {
        uint32_t index = argument_for_parameter(builder->routine, op, code, i);
        if (index != NO_INDEX && index < argument_count(builder))
            call.arguments[i] = slots[CALLEE_SLOTS + index], placed++;
    }
    call.receiver = receiver_of(builder, slots[0], slots[1]);
    if (placed != argument_count(builder) || !call_prepare(builder, &call)) return false;
    for (uint32_t i = 0; i < op->operands[0].count; i++)
        if (i != 1) slots[i] = NULL;
    call_directly(builder, &call);
    return true;
}

static Facts facts_returned_by(const Code *callee) {
    bool is_declared = callee && !(callee->flags & (CODE_GENERATOR | CODE_TENTATIVE_RETURN_TYPE));
    return facts_of_tags(is_declared ? tags_of_type(&callee->return_type) | TYPE_NULL : TYPE_MIXED);
}

static bool call_through_entry(Builder *builder) {
    const Op *op = builder->now.op;
    Ssa **slots = callee_slots(builder), *function = slots[0], *receiver = receiver_of(builder, function, slots[1]);
    slots[0] = NULL;
    for (uint32_t i = CALLEE_SLOTS; i < op->operands[0].count; i++) {
        store_cell(builder, cell_of(builder, op->operands[0].index + i), transfer(builder, slots[i]));
        slots[i] = NULL;
    }
    put_with_state(builder, (Ssa){.opcode = SSA_CALL_ENTRY}, SSA_LIST(function, receiver));
    Ssa *result = load_cell(builder, cell_of(builder, op->result.index), facts_returned_by(function->facts.code));
    call_finish(builder, op->detail, result, THROWS_MAYBE);
    return true;
}

static bool arguments_suit_parameters(Builder *builder, const Code *callee) {
    for (uint32_t i = 0; i < argument_count(builder); i++) {
        Ssa *argument = callee_slots(builder)[CALLEE_SLOTS + i];
        if (code_wants_reference(callee, i) && !narrow(builder, &argument, TAGS_REFERENCE)) return false;
    }
    return true;
}

static bool call_known(Builder *builder, const Code *callee) {
    bool is_builtin = callee->flags & CODE_BUILTIN;
    if (callee->flags & awkward_flags(builder)) return false;
    if (builder->now.op->code == OP_CALL_WITH_NAMES)
        return !is_builtin && !(callee->flags & CODE_HAS_REFERENCE_PARAMETER) && try_directly(builder);
    if (!arguments_suit_parameters(builder, callee)) return false;
    if (is_builtin ? call_builtin_inline(builder, callee, callee_slots(builder) + CALLEE_SLOTS, argument_count(builder))
                   : try_directly(builder))
        return true;
    return call_through_entry(builder);
}

// Each of a few likely callees that is worth inlining gets a path of its own.
static void call_likely_ones(Builder *builder) {
    enum { MOST_CALLEES = 4 };
    const Advice *origin = builder->origins[builder->now.op->operands[0].index];
    const Routines *likely = origin ? origin->possible_callees : NULL;
    if (!likely || likely->count > MOST_CALLEES || !is_favoured(builder)) return;
    VECTOR_FOR_EACH(each, likely) {
        const Code *code = (*each)->code;
        if (fast_form(*each) != FAST_FUNCTION || (code->flags & (REFERENCE_FLAGS | awkward_flags(builder)))) continue;
        Ssa *function = callee_slots(builder)[0], *is_this_one = is_function_of(builder, function, code);
        Join others = {0};
        join_add_if(builder, &others, PUT(builder, NOT, is_this_one), EVEN);
        refine_function(builder, function, code, is_this_one);
        if (builder->is_dead || try_directly(builder))
            finish_path(builder);
        else
            join_add(builder, &others, NULL);
        join_enter(builder, &others, WITHIN_OPERATION);
    }
}

bool translate_call(Builder *builder) {
    Ssa *function = callee_slots(builder)[0];
    const Facts *holder = &callee_slots(builder)[1]->facts;
    bool is_positional = builder->now.op->code == OP_CALL;
    if (builder->now.op->is_compact) return translate_compact(builder);
    if (is_positional && (builder->now.op->detail & CALL_CONSTRUCTS) && holder->relation == RELATION_EXACT &&
        class_is_linked(holder->class) && !holder->class->magic.construct) {
        call_finish(builder, CALL_CONSTRUCTS, constant(builder, VALUE_NULL), THROWS_NOT);
        return true;
    }
    if (function->facts.code) return call_known(builder, function->facts.code);
    if (!is_positional || builder->now.advice->may_take_reference) return false;
    call_likely_ones(builder);
    guard_flags_absent(builder, callee_slots(builder)[0], REFERENCE_FLAGS | awkward_flags(builder), guard);
    return builder->is_dead || call_through_entry(builder);
}
