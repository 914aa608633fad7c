#include "rt/core/calls/run.h"

#include <alloca.h>

#include "core_stubs.h"
#include "rt/core/calls/fiber.h"
#include "rt/core/calls/generator.h"
#include "rt/core/calls/unwind.h"
#include "rt/core/ops/operations.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

// Running.

size_t frame_run_generic(Frame *frame) {
    Body generic = frame_code(frame)->generic;
    frame->flags |= FRAME_WAS_GENERIC;
    for (;;) {
        if (has_thrown() && !frame_unwind(frame)) return OUTCOME_FINISHED;
        size_t outcome = generic(frame);
        if (outcome != OUTCOME_FINISHED || !has_thrown()) return outcome;
    }
}

size_t frame_resume(Frame *frame) {
    if (!has_thrown()) frame->point++;
    return frame_run_generic(frame);
}

static void release_extras(Frame *frame) {
    if (frame->flags & FRAME_HAS_VARIABLES) array_release(frame->variables);
    if (!(frame->flags & FRAME_HAS_ARGUMENTS)) return;
    for (uint32_t i = frame_code(frame)->parameter_count; i < frame->argument_count; i++)
        value_release(frame->arguments[i]);
    if (frame->flags & FRAME_HAS_NAMED) value_release(frame->arguments[frame->argument_count]);
}

INLINE void leave(Frame *frame, const Code *code) {
    request.frame = frame->caller;
    for (Value *slot = frame->slots, *end = slot + code->variable_count; slot < end; slot++) value_release(*slot);
    if (UNLIKELY(frame->flags & (FRAME_HAS_ARGUMENTS | FRAME_HAS_VARIABLES))) release_extras(frame);
}

void frame_leave(Frame *frame) { leave(frame, frame_code(frame)); }

// Binding arguments.

String *function_exact_name(const Function *function) {
    if (!function->scope) return string_retain(function->name);
    String *name = string_concat(function->scope->name, LITERAL("::"));
    return string_append(name, function->name->bytes, function->name->length);
}

String *argument_description(const Function *function, size_t position) {
    String *name = function_exact_name(function), *description;
    if (position < function->code->parameter_count)
        description = string_format("%s(): Argument #%zu ($%s)", name->bytes, position + 1,
                                    function->code->parameters[position].name->bytes);
    else
        description = string_format("%s(): Argument #%zu", name->bytes, position + 1);
    string_release(name);
    return description;
}

static String *call_site(const Frame *frame, const char *introduction) {
    const Frame *caller = frame->caller;
    if (!caller || frame_is_builtin(caller)) return string_empty();
    return string_format("%s in %s on line %u", introduction, frame_code(caller)->file->bytes, frame_line(caller));
}

static COLD void throw_too_few(const Frame *frame) {
    const Code *code = frame_code(frame);
    String *name = function_full_name(frame->function), *site = call_site(frame, "");
    throw_error(CLASS(ArgumentCountError), "Too few arguments to function %s(), %u passed%s and %s %u expected",
                name->bytes, frame->argument_count, site->bytes,
                code->required_count == code->parameter_count ? "exactly" : "at least", code->required_count);
    string_release(name);
    string_release(site);
}

static bool admit_argument(Frame *frame, const Parameter *parameter, size_t position, Value *argument) {
    const Type *type = &parameter->type;
    Value *value = slot_deref(argument);
    if (!type_is_declared(type) || type_accepts(type, *value, frame->function->scope, NULL)) return true;
    bool is_strict = frame->caller && (frame_code(frame->caller)->flags & CODE_STRICT_TYPES);
    bool is_constrained = argument->tag == TAG_REFERENCE && argument->reference->sources;
    if (!is_constrained && coerce_scalar(type->mask, value, is_strict)) return true;
    if (has_thrown()) return false;
    String *subject = argument_description(frame->function, position), *site = call_site(frame, ", called");
    String *wanted = type_to_string(type, frame->function->scope);
    throw_error(CLASS(TypeError), "%s must be of type %s, %s given%s", subject->bytes, wanted->bytes,
                value_name(*value), site->bytes);
    string_release(subject);
    string_release(site);
    string_release(wanted);
    return false;
}

// PHP computes any other default again for each call, which shows if it names something deprecated.
static bool is_worth_remembering(Value value) {
    if (value.tag != TAG_OBJECT) return !value_is_counted(value) || (value.counted->flags & COUNTED_STATIC);
    const Class *class = value.object->class;
    return class->kind == KIND_ENUM &&
           !class_find_constant(class, value.object->slots[0].string)->declaration->attributes.count;
}

// A fast version's entry finds a remembered default just as it does a literal one.
static Value evaluate_default(Initializer *initializer, const Function *function) {
    Class *scope = function->scope;
    bool may_remember = initializer->code && !(initializer->code->flags & CODE_MAKES_OBJECTS) &&
                        scope == function->code->lexical_scope && !(scope && scope->kind == KIND_TRAIT);
    if (may_remember && initializer->value.tag) return value_retain(initializer->value);
    Value value = initializer_evaluate(initializer, scope);
    if (!may_remember || has_thrown() || !is_worth_remembering(value)) return value;
    UNDO_SAVE(initializer->value);
    return initializer->value = value_retain(value);
}

static bool supply_default(Frame *frame, uint32_t position) {
    Parameter *parameter = &frame_code(frame)->parameters[position];
    if (initializer_exists(&parameter->default_value)) {
        frame->slots[position] = evaluate_default(&parameter->default_value, frame->function);
    } else if (position < frame->argument_count) {
        String *subject = argument_description(frame->function, position);
        throw_error(CLASS(ArgumentCountError), "%s not passed", subject->bytes);
        string_release(subject);
    } else {
        throw_too_few(frame);
    }
    return !has_thrown();
}

INLINE bool collect_plain_variadic(Frame *frame, const Code *code) {
    uint32_t first = code->parameter_count, count = frame->argument_count > first ? frame->argument_count - first : 0;
    const Type *type = &code->parameters[first].type;
    const Value *arguments = frame->arguments + first;
    if (!count || (frame->flags & FRAME_HAS_NAMED)) return false;
    for (uint32_t i = 0; type_is_declared(type) && i < count; i++)
        if (!type_plainly_accepts(type, &arguments[i])) return false;
    Array *rest = array_new_unfilled(count);
    for (uint32_t i = 0; i < count; i++) {
        value_move(&rest->values[i], &arguments[i]);
        if (value_is_counted(arguments[i])) arguments[i].counted->refs++;
    }
    value_move(&frame->slots[first], &(Value){.array = rest, .tag = TAG_ARRAY});
    return true;
}

static APART bool collect_variadic(Frame *frame) {
    uint32_t first = frame_code(frame)->parameter_count, count = frame->argument_count;
    const Parameter *parameter = &frame_code(frame)->parameters[first];
    bool is_empty = count <= first && !(frame->flags & FRAME_HAS_NAMED);
    Array *rest = is_empty ? array_empty() : array_new(count > first ? count - first : 0);
    frame->slots[first] = value_array(rest);
    frame->point = first;
    for (uint32_t i = first; i < count; i++) {
        if (!admit_argument(frame, parameter, i, &frame->arguments[i])) return false;
        array_append(rest, value_retain(frame->arguments[i]));
    }
    if (!(frame->flags & FRAME_HAS_NAMED)) return true;
    ARRAY_FOR_EACH(entry, frame->arguments[count].array) {
        if (!admit_argument(frame, parameter, count > first ? count : first, entry.slot)) return false;
        array_set(rest, entry.key, value_retain(*entry.slot));
    }
    return true;
}

// The first points of a function are its parameters, so an error is reported on the parameter's line.
static APART bool bind_slowly(Frame *frame, uint32_t position) {
    Value *slot = &frame->slots[position];
    frame->point = position;
    bool is_bound = (slot->tag || supply_default(frame, position)) &&
                    admit_argument(frame, &frame_code(frame)->parameters[position], position, slot);
    if (is_bound) frame->point = 0;
    return is_bound;
}

INLINE bool bind_parameters(Frame *frame, const Code *code) {
    const Parameter *parameter = code->parameters;
    for (Value *slot = frame->slots, *end = slot + code->parameter_count; slot < end; slot++, parameter++) {
        const Initializer *fallback = &parameter->default_value;
        if (!slot->tag && !fallback->code) *slot = value_retain(fallback->value);
        if (UNLIKELY(!type_plainly_accepts(&parameter->type, slot)) &&
            !bind_slowly(frame, (uint32_t)(slot - frame->slots)))
            return false;
    }
    return true;
}

INLINE bool bind_arguments(Frame *frame, const Code *code) {
    return bind_parameters(frame, code) &&
           (!(code->flags & CODE_VARIADIC) || collect_plain_variadic(frame, code) || collect_variadic(frame));
}

// A recursion may run for long with no loop in it.
INLINE bool serve_interrupts(void) {
    if (LIKELY(!request.interrupts)) return true;
    request_interrupt();
    return !has_thrown();
}

bool call_is_discarded(const Frame *caller) { return frame_marks(caller) & POINT_DISCARDS; }

// In PHP, a result that nobody wants goes before the variables do.
INLINE void drop_unwanted_result(Frame *frame) {
    if (frame->result.tag > TAG_STRING && counted_holders(frame->result.counted) <= 2 &&
        call_is_discarded(frame->caller) && !(frame_code(frame)->flags & CODE_INITIALIZER))
        value_replace(&frame->result, VALUE_NULL);
}

static void end_call(Frame *frame) {
    frame_leave(frame);
    if (!has_thrown()) return;
    value_release(frame->result);
    frame->result = VALUE_UNDEFINED;
}

void frame_finish_call(Frame *frame) {
    drop_unwanted_result(frame);
    end_call(frame);
}

// A fast version that gives up at once may have found an argument that needs converting, or is wrong.
size_t frame_resume_call(Frame *frame) {
    frame->flags |= FRAME_HAS_FAST_VERSION;
    if (frame->point == BEFORE_FIRST_POINT) {
        frame->point = 0;
        frame->result = VALUE_NULL;
        if (!bind_arguments(frame, frame_code(frame)) || !serve_interrupts()) {
            end_call(frame);
            return OUTCOME_FINISHED;
        }
        frame->point = BEFORE_FIRST_POINT;
    }
    if (frame_resume(frame) == OUTCOME_SWITCHED) return OUTCOME_SWITCHED;
    frame_finish_call(frame);
    return OUTCOME_FINISHED;
}

void raise_deprecated_call(const Function *function) {
    const Class *scope = function->scope;
    if (scope && (function == scope->magic.call || function == scope->magic.call_static))
        return;  // see trampoline_entry
    String *name = function_full_name(function);
    String *subject = string_format("%s %s()", function->scope ? "Method" : "Function", name->bytes);
    raise_deprecated_use(subject->bytes, &function->code->attributes, function->scope, function_is_builtin(function));
    string_release(subject);
    string_release(name);
}

// The fast version's entry turned the arguments down, but now that they are converted and complete it may take them.
static void try_fast_version(Value *result, Frame *frame) {
    const Code *code = frame_code(frame);
    for (uint32_t i = 0; i < code->parameter_count; i++)
        if (code_wants_reference(code, i)) slot_make_reference(&frame->slots[i]);
    request.frame = frame->caller;
    frame->function->entry(result, frame->function, frame->receiver, frame->slots,
                           frame->argument_count | COUNT_IS_BOUND);
}

// Makes the frame the innermost, with the first `moved` arguments in their slots.
INLINE void enter(Frame *frame, Function *function, void *receiver, const Value *arguments, size_t moved) {
    if (UNLIKELY((char *)frame < request.stack_limit)) stack_overflow();
    frame->caller = request.frame;
    frame->function = function;
    frame->receiver = receiver;
    frame->point = 0;
    frame->result.tag = TAG_NULL;
    Value *slot = frame->slots, *end = slot + function->code->variable_count;
    // Most of these loops end within three rounds, before an unrolled one would have started.
#pragma clang loop unroll(disable) vectorize(disable)
    for (; slot < frame->slots + moved; slot++) value_move(slot, arguments++);
#pragma clang loop unroll(disable) vectorize(disable)
    for (; slot < end; slot++) slot->tag = TAG_UNDEFINED;
    request.frame = frame;
}

INLINE void run_from_start(Frame *frame, const Code *code) {
    if (UNLIKELY(code->generic(frame) != OUTCOME_FINISHED || has_thrown())) frame_run_generic(frame);
}

INLINE void finish(Value *result, Frame *frame, const Code *code) {
    drop_unwanted_result(frame);
    value_move(result, &frame->result);
    leave(frame, code);
}

static APART void enter_with_care(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    const Code *code = function->code;
    if (UNLIKELY(code->flags & CODE_DEPRECATED)) raise_deprecated_call(function);
    Frame *frame = alloca(frame_size(code));
    bool is_bound = count & COUNT_IS_BOUND;
    count &= ~COUNT_IS_BOUND;
    uint32_t given = (uint32_t)(count & ~COUNT_HAS_NAMED),
             moved = given < code->parameter_count && !is_bound ? given : code->parameter_count;
    enter(frame, function, receiver, arguments, moved);
    frame->argument_count = given;
    frame->flags = (count > moved ? FRAME_HAS_ARGUMENTS : 0) | (count & COUNT_HAS_NAMED ? FRAME_HAS_NAMED : 0);
    frame->arguments = arguments;
    if (!has_thrown() && bind_arguments(frame, code) && serve_interrupts()) {
        frame->point = 0;
        if (UNLIKELY(code->flags & CODE_GENERATOR)) {
            *result = value_object(generator_new(frame));
            request.frame = frame->caller;
            return;
        }
        if (UNLIKELY(function->entry != generic_entry) && !is_bound && !frame->flags) {
            try_fast_version(result, frame);
            return;
        }
        if (code->fast && code_fits_scope(code, function->scope)) {
            frame->flags |= FRAME_HAS_FAST_VERSION;
            code->fast(frame);
        } else {
            run_from_start(frame, code);
        }
    }
    finish(result, frame, code);
}

// Callbacks often declare fewer parameters than they are given. The collector would not see these in a fiber.
INLINE bool may_leave_surplus(const Function *function, size_t count) {
    return function->entry != generic_entry && count > function->code->parameter_count && count < COUNT_IS_BOUND &&
           request.frame && !(request.frame->flags & FRAME_HOLDS_SURPLUS) && !(request.has_fibers && fiber_current());
}

static APART void enter_without_surplus(Value *result, Function *function, void *receiver, Value *arguments,
                                        size_t count) {
    Frame *caller = request.frame;
    size_t taken = function->code->parameter_count;
    Surplus surplus = {function, arguments + taken, count - taken};
    caller->surplus = &surplus;
    caller->flags |= FRAME_HOLDS_SURPLUS;
    function->entry(result, function, receiver, arguments, taken);
    caller->flags &= ~(uint32_t)FRAME_HOLDS_SURPLUS;
    for (size_t i = taken; i < count; i++) value_release(arguments[i]);
}

static APART void enter_plainly(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    const Code *code = function->code;
    Frame *frame = alloca(frame_size(code));
    enter(frame, function, receiver, arguments, count);
    frame->argument_count = (uint32_t)count;
    frame->flags = 0;
    if (LIKELY(bind_parameters(frame, code))) run_from_start(frame, code);
    finish(result, frame, code);
}

// It only chooses, so that it needs no frame of its own.
void generic_entry(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    const Code *code = function->code;
    bool needs_care = count > code->parameter_count ||
                      (code->flags & (CODE_DEPRECATED | CODE_GENERATOR | CODE_VARIADIC)) ||
                      function->entry != generic_entry || code->fast || request.interrupts || has_thrown();
    if (LIKELY(!needs_care))
        enter_plainly(result, function, receiver, arguments, count);
    else if (may_leave_surplus(function, count))
        enter_without_surplus(result, function, receiver, arguments, count);
    else
        enter_with_care(result, function, receiver, arguments, count);
}
