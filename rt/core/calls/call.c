#include "rt/core/calls/call.h"

#include "core_stubs.h"
#include "rt/core/calls/dispatch.h"
#include "rt/core/calls/method_memos.h"
#include "rt/core/calls/run.h"
#include "rt/core/library/builtin.h"
#include "rt/core/library/callback.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/reference.h"

bool function_allows_dynamic_call(const Function *function) {
    if (LIKELY(!(function->code->flags & CODE_USES_CALLER_FRAME))) return true;
    throw_error(CLASS(Error), "Cannot call %s() dynamically", function->name->bytes);
    return false;
}

void warn_value_for_reference(const Function *function, size_t position) {
    if (code_parameter_for(function->code, position)->flags & PARAMETER_PREFERS_REFERENCE) return;
    String *subject = argument_description(function, position);
    raise_warning("%s must be passed by reference, value given", subject->bytes);
    string_release(subject);
}

static Value prepare_argument(const Function *function, size_t position, Value argument) {
    if (UNLIKELY(function->flags & FUNCTION_IS_TRAMPOLINE)) return value_retain(argument);  // __call gets references
    if (LIKELY(!code_wants_reference(function->code, position))) return value_copy(argument);
    if (argument.tag == TAG_REFERENCE) return value_retain(argument);
    Value reference = value_reference(reference_new(value_retain(argument)));
    warn_value_for_reference(function, position);
    return reference;
}

// In PHP such a builtin refuses only once it has been entered, and has checked its arguments.
static COLD void enter_to_refuse(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    Frame frame;
    builtin_enter(&frame, function, receiver, arguments, count);
    if (builtin_bind(&frame)) function_allows_dynamic_call(function);
    *result = VALUE_NULL;
    builtin_leave(&frame);
}

// The function itself, or else `copy`, made to refuse.
static Function *as_called_dynamically(Function *function, Function *copy) {
    if (LIKELY(!(function->code->flags & CODE_USES_CALLER_FRAME))) return function;
    *copy = *function;
    copy->entry = enter_to_refuse;
    return copy;
}

Value result_after_throw(Value result) {
    value_release(result);
    return VALUE_NULL;
}

static Value null_if_thrown(Value result) { return has_thrown() ? result_after_throw(result) : result; }

Value function_call_with_care(Function *function, void *receiver, size_t count, const Value *arguments) {
    Value result = VALUE_NULL;
    if (has_thrown()) return result;
    Value *copies = heap_allocate(count * sizeof(Value));
    for (size_t i = 0; i < count; i++) copies[i] = prepare_argument(function, i, arguments[i]);
    Function refusal;
    if (!has_thrown())
        function_enter(&result, as_called_dynamically(function, &refusal), receiver, copies, count);
    else
        for (size_t i = 0; i < count; i++) value_release(copies[i]);
    heap_free(copies);
    return null_if_thrown(result);
}

Value function_call(Function *function, void *receiver, size_t count, const Value *arguments) {
    return value_unwrap(function_call_inline(function, receiver, count, arguments));
}

Value function_call_for_reference(Function *function, void *receiver, size_t count, const Value *arguments) {
    return function_call_inline(function, receiver, count, arguments);
}

Value method_call_by_name(Object *object, String *name, size_t count, const Value *arguments) {
    Function *method = class_recall_method(object->class, name);
    return function_call(method, method->modifiers & MODIFIER_STATIC ? (void *)object->class : object, count,
                         arguments);
}

uint32_t parameter_position(const Code *code, const String *name) {
    uint32_t position = 0;
    while (position < code->parameter_count && !string_equals(code->parameters[position].name, name)) position++;
    return position;
}

bool named_argument_fits(const Code *code, const String *name, bool is_repeated) {
    if (!(code->flags & CODE_VARIADIC) && parameter_position(code, name) == code->parameter_count)
        throw_error(CLASS(Error), "Unknown named parameter $%s", name->bytes);
    else if (is_repeated)
        throw_error(CLASS(Error), "Named parameter $%s overwrites previous argument", name->bytes);
    return !has_thrown();
}

bool named_argument_is_allowed(const Code *code, const Array *arguments, String *name) {
    uint32_t position = parameter_position(code, name);
    bool is_positional = position < code->parameter_count && array_find_int(arguments, position);
    return named_argument_fits(code, name, is_positional || array_find_name(arguments, name));
}

// Arguments on their way to their parameters' positions.
typedef struct Arrangement {
    const Code *code;
    Value *values;
    size_t count;
    Array *unknown;
} Arrangement;

static Arrangement arrangement_for(const Code *code, size_t argument_count) {
    return (Arrangement){code,
                         .values = heap_allocate_zeroed((argument_count + code->parameter_count + 1) * sizeof(Value))};
}

// The name is NULL for a positional argument.
INLINE void arrange(Arrangement *arrangement, String *name, OWNED Value value) {
    size_t position = name ? parameter_position(arrangement->code, name) : arrangement->count;
    if (name && position == arrangement->code->parameter_count) {
        if (!arrangement->unknown) arrangement->unknown = array_new_hashed(0);
        array_set(arrangement->unknown, key_name(name), value);
        return;
    }
    arrangement->values[position] = value;
    if (position >= arrangement->count) arrangement->count = position + 1;
}

static void call_as_arranged(Value *result, Function *function, void *receiver, const Arrangement *arrangement) {
    if (arrangement->unknown) arrangement->values[arrangement->count] = value_array(arrangement->unknown);
    function_enter(result, function, receiver, arrangement->values,
                   arrangement->count | (arrangement->unknown ? COUNT_HAS_NAMED : 0));
    heap_free(arrangement->values);
}

void call_with_names(Value *result, Function *function, void *receiver, Value *arguments, size_t positional_count,
                     const Array *names) {
    Arrangement arrangement = arrangement_for(function->code, positional_count);
    for (size_t i = 0; i < positional_count; i++) arrange(&arrangement, NULL, *arguments++);
    ARRAY_FOR_EACH(name, names) arrange(&arrangement, name.value.string, *arguments++);
    call_as_arranged(result, function, receiver, &arrangement);
}

// Takes the elements out of `arguments`, so that they die with the callee's frame.
void call_with_prepared_array(Value *result, Function *function, void *receiver, Array *arguments) {
    if (LIKELY(!array_is_hashed(arguments))) {
        size_t count = array_count(arguments);
        function_enter(result, function, receiver, array_give_up_elements(arguments), count);
        return;
    }
    Arrangement arrangement = arrangement_for(function->code, array_count(arguments));
    ARRAY_FOR_EACH(entry, arguments) {
        arrange(&arrangement, entry.key.string, *entry.slot);
        *entry.slot = VALUE_NULL;
    }
    call_as_arranged(result, function, receiver, &arrangement);
}

bool arguments_add_plain_list(Array *prepared, const Function *function, const Array *list) {
    if (!array_count(list)) return true;
    if (array_is_hashed(prepared) || list->packed_used != array_count(list) ||
        (function->code->flags & CODE_HAS_REFERENCE_PARAMETER))
        return false;
    Value *room = array_extend(prepared, array_count(list));
    for (const Value *each = list->values, *end = each + array_count(list); each != end; each++, room++) {
        Value argument = value_copy(*each);
        value_move(room, &argument);
    }
    return true;
}

void arguments_prepare(Array *prepared, const Function *function, Array *arguments) {
    if (!(function->flags & FUNCTION_IS_TRAMPOLINE) && arguments_add_plain_list(prepared, function, arguments)) return;
    ARRAY_FOR_EACH(entry, arguments) {
        String *name = entry.key.string;
        if (!name && array_is_hashed(prepared))
            throw_error(CLASS(Error), "Cannot use positional argument after named argument");
        if (has_thrown() || (name && !named_argument_is_allowed(function->code, prepared, name))) break;
        size_t position = name ? parameter_position(function->code, name) : array_count(prepared);
        array_set(prepared, name ? entry.key : key_int((int64_t)position),
                  prepare_argument(function, position, *entry.slot));
    }
}

Value function_call_with_array(Function *function, void *receiver, Array *arguments) {
    Value result = VALUE_NULL;
    if (has_thrown()) return result;
    Function refusal;
    function = as_called_dynamically(function, &refusal);
    Array *prepared = array_new(array_count(arguments));
    arguments_prepare(prepared, function, arguments);
    if (!has_thrown()) call_with_prepared_array(&result, function, receiver, prepared);
    array_release(prepared);
    return null_if_thrown(value_unwrap(result));
}
