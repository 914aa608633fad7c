// sema/infer/calls.c: who may be called at each call, what goes in and what comes out.
#include "base/memory.h"
#include "sema/infer/inference.h"

enum { MOST_CALLEES = 24 };

void infer_unknown_caller(Subject *subject) {
    for (uint32_t i = 0; i < code_parameter_total(subject->routine->code); i++)
        cell_write(&subject->parameters[i], guess_anything());
}

static void add_callee(Callees *callees, Code *code) {
    VECTOR_FOR_EACH(each, &callees->codes) {
        if (*each == code) return;
    }
    if (code) VECTOR_PUSH(&callees->codes, code);
    callees->are_incomplete |= !code;
}

// A class may meet an interface with a method that it inherits from elsewhere, so the test is loose.
static bool may_serve(const Class *owner, const Class *class) {
    if (!class || class_is_subtype(owner, class) || owner->kind == KIND_TRAIT || !class_is_linked(owner)) return true;
    return class->kind == KIND_INTERFACE && (owner->flags & CLASS_ABSTRACT);
}

static void find_methods(const Step *step, Callees *callees, const Class *class, bool is_exact, String *name) {
    const Class *scope = step->subject->scope;
    const Function *own = class ? method_look_up(class, name, scope) : NULL;
    bool has_body = own && !(own->modifiers & MODIFIER_ABSTRACT);
    if (has_body) add_callee(callees, own->code);
    if (has_body && (is_exact || (own->modifiers & (MODIFIER_PRIVATE | MODIFIER_FINAL)))) return;
    VECTOR_FOR_EACH(method, methods_named(name)) {
        const Class *owner = (*method)->lexical_scope;
        bool is_visible =
            !scope || owner->kind == KIND_TRAIT || member_is_visible((*method)->function.modifiers, owner, scope);
        if (is_visible && may_serve(owner, class)) add_callee(callees, *method);
    }
    bool takes_reference = false;
    bool may_be_builtin =
        (!class || (class->declaration->extension && !has_body)) && builtins_have_method(name, &takes_reference);
    step->advice->may_take_reference |= takes_reference;
    callees->are_incomplete |= may_be_builtin || !callees->codes.count;
}

static void find_functions(const Step *step, Callees *callees) {
    const String *name = step_constant(step, 0).string;
    Value fallback = step_constant(step, 1);
    if (fallback.tag && !program_declares_function(name)) name = fallback.string;
    Code *only = function_named(name);
    if (only || !program_declares_function(name))
        add_callee(callees, only);
    else
        VECTOR_FOR_EACH(each, functions_named(name)) add_callee(callees, *each);
}

static const Guess *find_callees(const Step *step, Callees *callees) {
    Advice *advice = step->advice;
    Value name = step_constant(step, 1);
    const Guess *object = step_read(step, 0);
    switch (step->op->code) {
    case OP_BEGIN_FUNCTION: find_functions(step, callees); return NULL;
    case OP_BEGIN_DYNAMIC:
        if (object) add_callee(callees, object->tags & (TYPE_STRING | TYPE_ARRAY) ? NULL : (Code *)object->closure);
        return NULL;
    case OP_BEGIN_NEW:
        advice->class = step_class(step);
        const Function *constructor = advice->class ? advice->class->magic.construct : NULL;
        if (constructor || !advice->class) add_callee(callees, constructor ? constructor->code : NULL);
        return guess_of_instance(advice->class, advice->is_class_exact);
    case OP_BEGIN_STATIC: advice->class = step_class(step); break;
    case OP_BEGIN_METHOD:
        if (!object) return NULL;
        advice->class = object->class;
        advice->is_class_exact = object->is_class_exact;
        break;
    default: name = VALUE_UNDEFINED; break;
    }
    if (name.tag == TAG_STRING)
        find_methods(step, callees, advice->class, advice->is_class_exact, name.string);
    else
        callees->are_incomplete = true;
    return guess_of_instance(advice->class, advice->is_class_exact);
}

const Guess *infer_begin(const Step *step) {
    Callees *callees = &step->subject->callees[step->point];
    Routines *routines = NEW(Routines);
    *callees = (Callees){0};
    const Guess *receiver = find_callees(step, callees);
    const Observation *observed = step_observation(step);
    if (observed && observed->callee) *callees = (Callees){0}, add_callee(callees, observed->callee);
    VECTOR_FOR_EACH(code, &callees->codes) {
        Subject *callee = subject_of(*code);
        step->advice->may_take_reference |= !!((*code)->flags & CODE_HAS_REFERENCE_PARAMETER);
        if (callee) VECTOR_PUSH(routines, callee->routine);
    }
    step->advice->possible_callees = routines;
    step->advice->callee = callees->codes.count == 1 && !callees->are_incomplete ? callees->codes.items[0] : NULL;
    if (observed && !observed->callee && step->op->code != OP_BEGIN_FUNCTION) step->advice->callee = NULL;
    if (observed) step->advice->may_take_reference = observed->flags & OBSERVED_REFERENCE_PARAMETER;
    return receiver;
}

static const Callees *callees_for(const Step *step) { return &step->subject->callees[step_producing(step, 0).point]; }

bool infer_takes_reference(const Step *step, size_t which) {
    Value position = step_constant(step, which);
    const Observation *observed = step_observation(step);
    if (!step_producing(step, 0).advice->may_take_reference) return false;
    if (observed && ((observed->result & TAGS_REFERENCE) || observed->true_count)) return true;
    VECTOR_FOR_EACH(code, &callees_for(step)->codes) {
        if (position.tag != TAG_INT || code_wants_reference(*code, (size_t)position.integer)) return true;
    }
    return callees_for(step)->are_incomplete;
}

// A builtin that wants an array by reference is taken to leave the same kind of things in it, unless it is given more.
static const Guess *left_by_builtin(const Code *builtin, const Parameter *parameter) {
    bool only_rearranges =
        (parameter->type.mask & TYPE_ARRAY) && !(builtin->flags & CODE_VARIADIC) && builtin->parameter_count < 3;
    return only_rearranges ? NULL : guess_anything();
}

const Guess *infer_send(const Step *step) {
    Value position = step_constant(step, 2);
    Cell *referent = step->subject->referents[step->op->operands[1].index];
    if (!step->advice->may_take_reference) return step_read(step, 1);
    if (position.tag != TAG_INT || callees_for(step)->are_incomplete) cell_write(referent, guess_anything());
    VECTOR_FOR_EACH(code, &callees_for(step)->codes) {
        const Parameter *parameter =
            position.tag == TAG_INT ? code_parameter_for(*code, (size_t)position.integer) : NULL;
        Subject *callee = subject_of(*code);
        if (!parameter || !(parameter->flags & PARAMETER_BY_REFERENCE)) continue;
        if (callee)
            step_share(step, 1, callee->referents[parameter - (*code)->parameters]);
        else
            cell_write(referent, left_by_builtin(*code, parameter));
    }
    const Guess *sent = step_read(step, 1);
    return guess_with_tags(sent, guess_tags(sent) | TAGS_REFERENCE);
}

uint32_t argument_for_parameter(const Routine *routine, const Op *call, const Code *callee, uint32_t position) {
    const Array *names = call->code == OP_CALL ? &empty_array : operand_constant(routine, call->operands[1]).array;
    uint32_t positional = call->operands[0].count - CALLEE_SLOTS - array_count(names);
    if (position < positional) return position;
    ARRAY_FOR_EACH(name, names) {
        if (position < callee->parameter_count && string_equals(name.value.string, callee->parameters[position].name))
            return positional + (uint32_t)name.key.index;
    }
    return NO_INDEX;
}

static void pass_arguments(const Step *step, Subject *callee, const Guess **arguments, uint32_t count) {
    const Code *code = callee->routine->code;
    const Parameter *parameter;
    for (uint32_t i = 0; (i < count || i < code->parameter_count) && (parameter = code_parameter_for(code, i)); i++) {
        uint32_t index = argument_for_parameter(step->subject->routine, step->op, code, i);
        const Initializer *omitted = &parameter->default_value;
        const Guess *argument = index != NO_INDEX                             ? without_references(arguments[index])
                                : omitted->code || i >= code->parameter_count ? guess_anything()
                                                                              : guess_of_value(omitted->value);
        if (!argument && (parameter->flags & PARAMETER_BY_REFERENCE)) argument = guess_of_tags(TYPE_NULL);
        cell_write(&callee->parameters[parameter - code->parameters], argument);
    }
}

// An argument that is an element or property may have been sent by reference, on the branch that made it last.
static void share_places(const Step *step, const Code *code, Subject *callee) {
    Operand range = step->op->operands[0];
    for (uint32_t point = step_producing(step, 0).point; point < step->point; point++) {
        const Op *op = &step->subject->routine->ops.items[point];
        uint32_t position = op->result.index - range.index - CALLEE_SLOTS;
        if (op->code != OP_MAKE_REFERENCE || position >= range.count - CALLEE_SLOTS ||
            !code_wants_reference(code, position))
            continue;
        const Parameter *parameter = code_parameter_for(code, position);
        Step maker = {step->subject, op, point, &step->subject->routine->plan->advice[point], step->slots};
        step_widen(&maker, 0,
                   callee ? cell_read(step, callee->referents[parameter - code->parameters])
                          : left_by_builtin(code, parameter));
    }
}

static const Guess *call_one(const Step *step, const Code *code) {
    Operand range = step->op->operands[0];
    const Guess **arguments = step->slots + range.index + CALLEE_SLOTS;
    uint32_t count = step->op->code == OP_CALL ? range.count - CALLEE_SLOTS : 0;
    Subject *callee = subject_of(code);
    if (code->flags & CODE_HAS_REFERENCE_PARAMETER) share_places(step, code, callee);
    if (!callee) return infer_builtin_result(step, code, arguments, count);
    callee->has_caller = true;
    if (step->op->code != OP_CALL_WITH_ARRAY)
        pass_arguments(step, callee, arguments, range.count - CALLEE_SLOTS);
    else
        infer_unknown_caller(callee);
    if (code->flags & CODE_GENERATOR) return guess_of_instance(class_named(LITERAL("Generator")), true);
    return guess_through_type(or_anything(cell_read(step, &callee->returned)), &code->return_type, callee->scope);
}

const Guess *infer_call(const Step *step) {
    const Callees *callees = callees_for(step);
    const Guess *result = callees->are_incomplete ? guess_anything() : NULL;
    step->advice->may_take_reference = step_producing(step, 0).advice->may_take_reference;
    VECTOR_FOR_EACH(code, &callees->codes) {
        if (callees->codes.count <= MOST_CALLEES)
            result = guess_join(result, call_one(step, *code));
        else if (subject_of(*code))
            result = guess_anything(), infer_unknown_caller(subject_of(*code));
    }
    return step->op->detail & CALL_CONSTRUCTS ? step->slots[step->op->operands[0].index + 1] : or_anything(result);
}
