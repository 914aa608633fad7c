// codegen/translate/direct.c: calls whose callee is certain, which are inlined or go straight to its fast version.
#include "codegen/translate/call.h"
#include "codegen/translate/translate.h"
#include "sema/ir/constants.h"

const Class *call_scope(const Call *call) {
    const Function *known = ssa_address(call->function, ADDRESS_FUNCTION);
    return known && call->callee->class ? known->scope : routine_scope(call->callee);
}

// Only a fast version's entry shows that a Function which is found at run time has the scope of its code.
static bool will_inline(const Builder *builder, const Call *call) {
    bool is_certain = ssa_address(call->function, ADDRESS_FUNCTION) || fast_form(call->callee) == FAST_FUNCTION;
    return is_certain && is_worth_inlining(builder, call->callee);
}

static uint32_t tags_taken(const Call *call, uint32_t position, bool is_inlined) {
    const Parameter *parameter = &call->callee->code->parameters[position];
    if (is_inlined && !(parameter->flags & PARAMETER_BY_REFERENCE)) return simple_tags_of(&parameter->type);
    return signature_parameter_tags(call->callee, position);
}

static bool has_plain_default(const Call *call, uint32_t position, bool is_inlined) {
    const Code *code = call->callee->code;
    const Initializer *omitted = &code->parameters[position].default_value;
    return position >= code->required_count && !omitted->code &&
           (tags_taken(call, position, is_inlined) & (TAGS_REFERENCE | 1U << omitted->value.tag));
}

static bool fit_argument(Builder *builder, const Call *call, uint32_t position, bool is_inlined) {
    const Code *code = call->callee->code;
    Ssa **argument = &call->arguments[position];
    uint32_t tags = tags_taken(call, position, is_inlined);
    bool is_typed = type_is_declared(&code->parameters[position].type) && tags != TAGS_REFERENCE;
    if (is_typed ? !fit_tags(builder, argument, tags) : !ssa_is(*argument, tags) && !assume(builder, argument, tags))
        return false;
    TypeCheck check = {.scope = call_scope(call), .function = call->function, .receiver = call->receiver};
    if (is_inlined) *argument = guard_argument(builder, *argument, code, position, check);
    return true;
}

bool call_prepare(Builder *builder, Call *call) {
    const Code *code = call->callee->code;
    bool is_inlined = will_inline(builder, call);
    if (!is_inlined && fast_form(call->callee) != FAST_FUNCTION) return false;
    for (uint32_t i = 0; i < code->parameter_count; i++)
        if (!call->arguments[i] && !has_plain_default(call, i, is_inlined)) return false;
    for (uint32_t i = 0; i < code->parameter_count; i++)
        if (call->arguments[i] && !fit_argument(builder, call, i, is_inlined)) return false;
    if (!signature_of(call->callee).takes_function && !ssa_address(call->function, ADDRESS_FUNCTION))
        call->function = address(builder, ADDRESS_FUNCTION, &code->function);
    return true;
}

// Returns the number of arguments that the frame shows, in which one that is skipped by name counts too.
static uint32_t supply_defaults(Builder *builder, const Call *call) {
    const Code *code = call->callee->code;
    uint32_t count = 0;
    for (uint32_t i = 0; i < code->parameter_count; i++) {
        const Parameter *parameter = &code->parameters[i];
        if (call->arguments[i]) {
            count = i + 1;
            continue;
        }
        call->arguments[i] = retain(builder, constant(builder, parameter->default_value.value));
        if (parameter->flags & PARAMETER_BY_REFERENCE) call->arguments[i] = new_reference(builder, call->arguments[i]);
    }
    return count;
}

static Facts facts_returned(const Call *call) {
    const Routine *routine = call->callee;
    Facts declared = facts_of_type(&routine->code->return_type, call_scope(call));
    uint32_t tags = TAGS_UNDEFINED;
    VECTOR_FOR_EACH(op, &routine->ops) {
        Tag tag = operand_constant(routine, op->operands[0]).tag;
        if (op->code == OP_RETURN && op->is_reachable) tags |= tag ? 1U << tag : declared.tags;
    }
    // Generic code frees a result that nobody wants before it frees the callee's variables, and gives null for it.
    declared.tags = tags | ((call->flags & CALL_DISCARDS) && (tags & TAGS_CONTAINER) ? TYPE_NULL : 0);
    return declared;
}

static Instructions inputs_of(Builder *builder, const Call *call, uint32_t count) {
    Instructions inputs = {0};
    VECTOR_PUSH(&inputs, call->function);
    VECTOR_PUSH(&inputs, call->receiver);
    VECTOR_PUSH(&inputs, integer(builder, count));
    for (uint32_t i = 0; i < call->callee->code->parameter_count; i++) VECTOR_PUSH(&inputs, call->arguments[i]);
    return inputs;
}

// The frameless version only borrows its arguments.
static void recurse(Builder *builder, const Call *call, const Instructions *inputs) {
    uint32_t tags = guess_tags(call->callee->plan->returned);
    Ssa model = {.opcode = SSA_RECURSE, .bound = facts_of_tags(tags | TAGS_UNDEFINED), .subject = call->callee};
    Ssa *result =
        guard_tags(builder, cursor_put(&builder->at, model, inputs->items, inputs->count), tags, guard_exactly);
    for (uint32_t i = 0; i < call->callee->code->parameter_count; i++)
        discard_later(builder, call->arguments[i], NO_CELL);
    call_finish(builder, call->flags, result, THROWS_NOT);
}

// The object becomes the result before its constructor runs.
static void give_object(Builder *builder) {
    Ssa **holder = &builder->slots[builder->now.op->operands[0].index + 1];
    set_result(builder, cursor_refine(&builder->at, *holder, facts_of_tags(TYPE_OBJECT), NULL));
    *holder = NULL;
}

void call_finish(Builder *builder, size_t flags, Ssa *result, Throwing throwing) {
    Current *now = &builder->now;
    if (flags & CALL_CONSTRUCTS) give_object(builder);
    if (now->op->result.kind && !(flags & CALL_CONSTRUCTS)) {
        set_result(builder, result);
        now->throwing = throwing;
        now->checks_result = true;
        return;
    }
    discard_later(builder, result, NO_CELL);
    now->is_over = true;
    if (throwing)
        exit_if_thrown(builder, throwing == THROWS_MAYBE ? has_thrown_value(builder)
                                                         : has_tags(builder, result, TAGS_UNDEFINED));
}

void call_directly(Builder *builder, const Call *call) {
    const Graph *graph = builder->at.graph;
    if (builder->is_dead) return;
    uint32_t count = supply_defaults(builder, call);
    if (will_inline(builder, call)) {
        if (call->flags & CALL_CONSTRUCTS) give_object(builder);
        inline_call(builder, call, count);
        return;
    }
    Instructions inputs = inputs_of(builder, call, count);
    if (graph->is_frameless && call->callee == graph->outermost->routine) {
        recurse(builder, call, &inputs);
        return;
    }
    for (uint32_t i = 0; i < call->callee->code->parameter_count; i++) transfer(builder, call->arguments[i]);
    Ssa model = {.opcode = SSA_CALL_FAST, .bound = facts_returned(call), .subject = call->callee};
    call_finish(builder, call->flags, put_with_state(builder, model, inputs.items, inputs.count), THROWS_IF_UNDEFINED);
}

bool call_implied(Builder *builder, Ssa *object, const Function *method, Ssa *const *arguments, size_t count) {
    const Code *code = method ? method->code : NULL;
    if (!code || (code->flags & (CODE_HAS_REFERENCE_PARAMETER | CODE_NO_DISCARD)) || count > code->parameter_count)
        return false;
    Call call = {routine_of(code), address(builder, ADDRESS_FUNCTION, method), object,
                 NEW_ARRAY(Ssa *, code->parameter_count + 1), 0};
    for (size_t i = 0; i < count; i++) call.arguments[i] = arguments[i];
    if (!call_prepare(builder, &call)) return false;
    for (size_t i = 0; i < count; i++) retain(builder, call.arguments[i]);
    builder->now.pinned = retain(builder, object);
    call_directly(builder, &call);
    return true;
}

bool call_implied_method(Builder *builder, Ssa *object, const char *name, Ssa *const *arguments, size_t count) {
    const Function *method = certain_method(builder, &object, literal_intern(text_of(name)));
    return call_implied(builder, object, method, arguments, count);
}
