// codegen/fast/calls.c: sending arguments, and calling: straight to a fast version where the callee is certain.
#include "codegen/fast/state.h"
#include "rt/core/calls/dispatch.h"

static Datum *function_slot(Fast *fast) { return slot_at(fast, fast->now.op->operands[0].index); }

static void require_flags_absent(Fast *fast, Datum *function, uint32_t flags) {
    Module *module = fast->module;
    if (tags_within(flags, function->facts.absent_flags)) return;
    Ir code = ir_load(module, module->pointer, pointer_of(fast, function), offsetof(Function, code), ALIAS_DESCRIPTION);
    Ir present = ir_load(module, module->i32, code, offsetof(Code, flags), ALIAS_DESCRIPTION);
    (op_is_call(fast->now.op) ? guard_require : guard_require_exactly)(
        fast, BUILD(module, IsNull, BUILD(module, And, present, int32(module, flags))));
    function->facts.absent_flags |= flags;
}

enum { REFERENCE_FLAGS = CODE_HAS_REFERENCE_PARAMETER | CODE_RETURNS_REFERENCE };

typedef enum Passing { PASSED_BY_VALUE, PASSED_BY_REFERENCE, PASSED_EITHER_WAY } Passing;

// Whatever the advice rules out is guarded against, since the variable is not counted among those that a loop changes.
static Passing passing_of(Fast *fast, size_t which) {
    Datum *function = function_slot(fast);
    const Code *callee = function->facts.callee;
    Value position = constant_operand(fast, which);
    bool may_be_reference = fast->now.advice->may_take_reference;
    if (callee && !(callee->flags & CODE_HAS_REFERENCE_PARAMETER)) return PASSED_BY_VALUE;
    if (callee && position.tag == TAG_INT) {
        if (!code_wants_reference(callee, (size_t)position.integer)) return PASSED_BY_VALUE;
        guard_require_exactly(fast, truth(fast->module, may_be_reference));
        return PASSED_BY_REFERENCE;
    }
    if (may_be_reference) return PASSED_EITHER_WAY;
    require_flags_absent(fast, function, REFERENCE_FLAGS);
    return PASSED_BY_VALUE;
}

bool emit_wants_reference(Fast *fast) {
    Passing passing = passing_of(fast, 1);
    if (passing != PASSED_EITHER_WAY)
        set_result(fast, datum_of_truth(fast, truth(fast->module, passing == PASSED_BY_REFERENCE)));
    return passing != PASSED_EITHER_WAY;
}

bool emit_send_variable(Fast *fast) {
    Passing passing = passing_of(fast, 2);
    if (passing == PASSED_BY_VALUE) set_result(fast, datum_take(fast, operand_datum(fast, 1)));
    return passing == PASSED_BY_VALUE || (passing == PASSED_BY_REFERENCE && refer_to_variable(fast, 1));
}

bool emit_send_result(Fast *fast) {
    if (passing_of(fast, 2) != PASSED_BY_VALUE) return false;
    set_result(fast, datum_take(fast, taken_operand(fast, 1)));
    return true;
}

bool emit_name_argument(Fast *fast) {
    const Code *callee = function_slot(fast)->facts.callee;
    if (!callee || (callee->flags & CODE_HAS_REFERENCE_PARAMETER)) return false;
    uint32_t position = parameter_position(callee, constant_operand(fast, 2).string);
    if (position < fast->now.op->detail || position == callee->parameter_count) return false;
    set_result(fast, datum_take(fast, taken_operand(fast, 1)));
    return true;
}

// Calling.

typedef struct Call {
    Datum *function, *holder, *arguments;
    uint32_t first, count;  // the arguments' slots
    const Code *callee;
    size_t flags;
} Call;

static Ir receiver_of(Fast *fast, const Call *call) {
    Module *module = fast->module;
    Binding binding = call->function->facts.binding;
    Ir function = pointer_of(fast, call->function), holder = pointer_of(fast, call->holder);
    if (binding == BINDING_FREE) return holder;
    Ir bound = ir_load(module, module->pointer, function, offsetof(Function, bound), ALIAS_DESCRIPTION);
    if (binding == BINDING_BOUND) return bound;
    Ir flags = ir_load(module, module->i32, function, offsetof(Function, flags), ALIAS_DESCRIPTION);
    return BUILD(module, Select, BUILD(module, IsNull, BUILD(module, And, flags, int32(module, FUNCTION_IS_BOUND))),
                 holder, bound);
}

// An object whose constructor threw is never destructed.
static void finish_construction(Fast *fast, const Call *call, Datum result, Ir has_thrown) {
    Module *module = fast->module;
    Datum object = datum_take(fast, call->holder);
    object.tags = TYPE_OBJECT;
    set_result(fast, object);
    fast->now.checks_result = false;
    discard_later(fast, result);
    if (!has_thrown) return;
    Block after = begin_rarely_if(module, has_thrown);
    Ir pointer = pointer_of(fast, &object),
       flags = ir_load(module, module->i16, pointer, offsetof(Counted, flags), ALIAS_ANY);
    ir_store(module, BUILD(module, Or, flags, LLVMConstInt(module->i16, OBJECT_DESTRUCTED, false)), pointer,
             offsetof(Counted, flags), ALIAS_ANY);
    leave_if_thrown(fast, truth(module, true));
    end_if(module, after);
}

static void finish_call(Fast *fast, const Call *call, Datum result, Throwing throwing) {
    if (call->flags & CALL_CONSTRUCTS) {
        *call->function = (Datum){0};
        finish_construction(fast, call, result,
                            throwing == THROWS_MAYBE ? has_thrown_ir(fast->module)
                                                     : has_tags(fast, &result, TAGS_UNDEFINED));
        return;
    }
    set_result(fast, result);
    fast->now.throwing = throwing;
    fast->now.checks_result = true;
}

// NULL if it is omitted.
static Datum *argument_at(const Fast *fast, const Call *call, uint32_t position) {
    uint32_t index = argument_for_parameter(fast->routine, fast->now.op, call->callee, position);
    return index == NO_INDEX ? NULL : &call->arguments[index];
}

// One that is skipped by name counts too.
static Ir count_for_frame(const Fast *fast, const Call *call) {
    uint32_t count = call->callee->parameter_count;
    while (count && !argument_at(fast, call, count - 1)) count--;
    return int32(fast->module, count);
}

static bool has_plain_default(const Code *callee, uint32_t position) {
    const Initializer *omitted = &callee->parameters[position].default_value;
    return position >= callee->required_count && !omitted->code &&
           (parameter_tags(routine_of(callee), position) & (TAGS_REFERENCE | 1U << omitted->value.tag));
}

static bool can_call_directly(const Fast *fast, const Call *call) {
    const Code *callee = call->callee;
    uint32_t placed = 0;
    if (fast_form(routine_of(callee)) != FAST_FUNCTION) return false;
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        if (argument_at(fast, call, i))
            placed++;
        else if (!has_plain_default(callee, i))
            return false;
    }
    return placed == call->count;
}

static Datum default_argument(Fast *fast, const Parameter *parameter) {
    Datum value = datum_of_constant(fast, parameter->default_value.value);
    if (!(parameter->flags & PARAMETER_BY_REFERENCE)) return value;
    datum_own(fast, &value);
    return new_reference(fast, &value);
}

// It is undefined if the head declined.
static Datum call_with_loans(Fast *fast, const Call *call, Ir head, uint32_t tags) {
    const Code *code = call->callee;
    Datum arguments[code->parameter_count + 1];
    for (uint32_t i = 0; i < code->parameter_count; i++)
        arguments[i] = argument_at(fast, call, i) ? *argument_at(fast, call, i)
                                                  : datum_of_constant(fast, code->parameters[i].default_value.value);
    Datum result = call_fast_version(fast, routine_of(code), head, pointer_of(fast, call->function),
                                     receiver_of(fast, call), count_for_frame(fast, call), arguments);
    result.tags = tags | TAGS_UNDEFINED;
    return result;
}

static void finish_loans(Fast *fast, const Call *call, Datum result) {
    result.tags &= ~(uint32_t)TAGS_UNDEFINED;
    if ((result.tags & TAGS_COUNTED) && !result.lender) note_change(fast);
    for (uint32_t i = 0; i < call->count; i++) discard_later(fast, datum_take(fast, &call->arguments[i]));
    finish_call(fast, call, result, THROWS_NOT);
}

// The base case is inlined, so that half of the calls are never made.
static bool recurse(Fast *fast, const Call *call) {
    const Head *head = head_of(fast, fast->routine);
    uint32_t tags = guess_tags(fast->plan->returned);
    Join done = {0};
    if (head && tags_within(head->tags, tags)) {
        *fast->answer = call_with_loans(fast, call, head->function, tags);
        join_add_if(fast, &done, BUILD(fast->module, IsNotNull, fast->answer->tag));
    }
    *fast->answer = call_with_loans(fast, call, fast->module->function, tags);
    guard_require_exactly(fast, BUILD(fast->module, IsNotNull, fast->answer->tag));
    join_add(fast, &done);
    join_enter(fast, &done, WITHIN_OPERATION);
    Datum result = *fast->answer;
    *fast->answer = (Datum){0};
    finish_loans(fast, call, result);
    return true;
}

static bool call_head(Fast *fast, const Call *call) {
    const Routine *callee = routine_of(call->callee);
    if (fast->is_recursion && callee == fast->routine) return recurse(fast, call);
    const Head *head = fast->now.has_tried_head || (call->flags & CALL_CONSTRUCTS) ? NULL : head_of(fast, callee);
    if (!head || (fast->declines && !(head->is_whole && head->lends))) return false;
    fast->now.has_tried_head = true;
    Datum result = call_with_loans(fast, call, head->function, head->tags);
    Ir has_declined = has_tags(fast, &result, TAGS_UNDEFINED);
    if (head->is_whole && head->lends)
        guard_require(fast, BUILD(fast->module, Not, has_declined));
    else if (!callee->plan->is_leaf)
        join_add_if(fast, &fast->now.declined, has_declined);
    else if (!guard_hope_exactly(fast, BUILD(fast->module, Not, has_declined)))
        join_add_rarely_if(fast, &fast->now.declined, has_declined);
    result.lender = head->lends ? LENDER_HEAP : LENDER_NONE;
    finish_loans(fast, call, result);
    return true;
}

static bool call_directly(Fast *fast, const Call *call) {
    const Routine *callee = routine_of(call->callee);
    Datum arguments[callee->code->parameter_count + 1];
    for (uint32_t i = 0; i < callee->code->parameter_count; i++)
        if (argument_at(fast, call, i) && !fit_argument(fast, callee, i, argument_at(fast, call, i))) return false;
    if (call_head(fast, call)) return true;
    if (fast->declines) return false;
    for (uint32_t i = 0; i < callee->code->parameter_count; i++) {
        Datum *given = argument_at(fast, call, i);
        arguments[i] = given ? datum_take(fast, given) : default_argument(fast, &callee->code->parameters[i]);
        datum_own(fast, &arguments[i]);
    }
    enter_runtime(fast);
    Datum result = call_fast_version(fast, callee, NULL, pointer_of(fast, call->function), receiver_of(fast, call),
                                     count_for_frame(fast, call), arguments);
    // Generic code frees a result that nobody wants before it frees the callee's variables, and gives null for it.
    if ((call->flags & CALL_DISCARDS) && (result.tags & TAGS_CONTAINER)) result.tags |= TYPE_NULL;
    finish_call(fast, call, result, THROWS_IF_UNDEFINED);
    return true;
}

static bool arguments_suit_parameters(Fast *fast, const Call *call) {
    for (uint32_t i = 0; i < call->count; i++)
        if (code_wants_reference(call->callee, i) && !datum_narrow(fast, &call->arguments[i], TAGS_REFERENCE))
            return false;
    return true;
}

static uint32_t tags_returned_by(const Code *callee) {
    bool is_declared = callee && !(callee->flags & (CODE_GENERATOR | CODE_TENTATIVE_RETURN_TYPE));
    return is_declared ? tags_of_type(&callee->return_type) | TYPE_NULL : TYPE_MIXED;
}

static void call_through_entry(Fast *fast, const Call *call) {
    Module *module = fast->module;
    for (uint32_t i = 0; i < call->count; i++) {
        datum_own(fast, &call->arguments[i]);
        slot_store(fast, call->first + i);
        datum_take(fast, &call->arguments[i]);
    }
    enter_runtime(fast);
    Ir function = pointer_of(fast, call->function),
       result = slot_address(module, &fast->view, fast->now.op->result.index);
    call_pointer(module, module->nothing,
                 ir_load(module, module->pointer, function, offsetof(Function, entry), ALIAS_DESCRIPTION),
                 IR_LIST(result, function, receiver_of(fast, call), slot_address(module, &fast->view, call->first),
                         int64(module, call->count)));
    Datum returned = datum_load(fast, result, ALIAS_FRAME, tags_returned_by(call->callee), fast->now.advice->result);
    returned.lender = LENDER_NONE;
    finish_call(fast, call, returned, THROWS_MAYBE);
}

static bool lacks_constructor(const Call *call) {
    const Class *class = call->holder->facts.class;
    return (call->flags & CALL_CONSTRUCTS) && call->holder->facts.kinship == KIN_EXACT && class_is_linked(class) &&
           !class->magic.construct;
}

bool emit_call(Fast *fast) {
    Operand range = fast->now.op->operands[0];
    for (uint32_t i = 0; i < range.count; i++) slot_at(fast, range.index + i);
    Datum *function = function_slot(fast);
    Call call = {function,
                 function + 1,
                 function + CALLEE_SLOTS,
                 range.index + CALLEE_SLOTS,
                 range.count - CALLEE_SLOTS,
                 function->facts.callee,
                 fast->now.op->detail};
    uint32_t awkward = CODE_RETURNS_REFERENCE | (call.flags & CALL_DISCARDS ? CODE_NO_DISCARD : 0);
    if (fast->now.op->code == OP_CALL_WITH_NAMES)
        return call.callee && !(call.callee->flags & (awkward | CODE_BUILTIN | CODE_HAS_REFERENCE_PARAMETER)) &&
               can_call_directly(fast, &call) && call_directly(fast, &call);
    if (lacks_constructor(&call)) {
        finish_construction(fast, &call, datum_of(fast, TAG_NULL, NULL), NULL);
        return true;
    }
    if (!call.callee) {
        if (fast->now.advice->may_take_reference && !(function->facts.absent_flags & CODE_HAS_REFERENCE_PARAMETER))
            return false;
        require_flags_absent(fast, function, REFERENCE_FLAGS | awkward);
    } else if ((call.callee->flags & awkward) || !arguments_suit_parameters(fast, &call)) {
        return false;
    } else if (call.callee->flags & CODE_BUILTIN ? emit_builtin(fast, call.callee, call.arguments, call.count)
                                                 : can_call_directly(fast, &call) && call_directly(fast, &call)) {
        return true;
    }
    if (!fast->declines) call_through_entry(fast, &call);
    return !fast->declines;
}
