// rt/core/library/builtin.c: binds the arguments of builtins, when the adaptor's quick tests do not pass.
#include "rt/core/library/builtin.h"

#include "core_stubs.h"
#include "rt/core/calls/run.h"
#include "rt/core/library/adaptor.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

static bool check_count(const Frame *frame) {
    const Code *code = frame_code(frame);
    uint32_t given = frame->argument_count;
    bool is_variadic = code->flags & CODE_VARIADIC, is_too_few = given < code->required_count;
    bool has_unknown_names = (frame->flags & FRAME_HAS_NAMED) && !(code->flags & CODE_COLLECTS_NAMED);
    bool count_fits = !is_too_few && (is_variadic || given <= code->parameter_count);
    if (count_fits && !has_unknown_names) return true;
    String *name = function_full_name(frame->function);
    uint32_t wanted = is_too_few ? code->required_count : code->parameter_count;
    const char *bound = code->required_count == code->parameter_count && !is_variadic ? "exactly"
                        : is_too_few                                                  ? "at least"
                                                                                      : "at most";
    if (count_fits)
        throw_error(CLASS(ArgumentCountError), "%s() does not accept unknown named parameters", name->bytes);
    else
        throw_error(CLASS(ArgumentCountError), "%s() expects %s %u argument%s, %u given", name->bytes, bound, wanted,
                    wanted == 1 ? "" : "s", given);
    string_release(name);
    return false;
}

static bool supply_skipped(Frame *frame, uint32_t position) {
    const Parameter *parameter = &frame_code(frame)->parameters[position];
    if (initializer_exists(&parameter->default_value)) {
        frame->arguments[position] = initializer_evaluate(&parameter->default_value, frame->function->scope);
        if (parameter->flags & PARAMETER_BY_REFERENCE) slot_make_reference(&frame->arguments[position]);
    } else {
        bool is_required = position < frame_code(frame)->required_count;
        throw_argument_error(CLASS(ArgumentCountError), position + 1,
                             is_required ? "not passed"
                                         : "must be passed explicitly, because the default value is not known");
    }
    return !has_thrown();
}

// Builtins still take null for a scalar, as zero, false or the empty string.
static bool coerce_null(const Frame *frame, uint32_t position, const Type *type, Value *value) {
    const Code *code = frame_code(frame);
    bool is_named = position < code->parameter_count;
    String *name = function_full_name(frame->function),
           *wanted = type_to_string(is_named ? &code->parameters[position].type : type, NULL);
    raise_deprecated("%s(): Passing null to parameter #%u%s%s%s of type %s is deprecated", name->bytes, position + 1,
                     is_named ? " ($" : "", is_named ? code->parameters[position].name->bytes : "", is_named ? ")" : "",
                     wanted->bytes);
    string_release(name);
    string_release(wanted);
    *value = type->mask & TYPE_INT      ? value_int(0)
             : type->mask & TYPE_FLOAT  ? value_float(0)
             : type->mask & TYPE_STRING ? value_string(string_empty())
                                        : VALUE_FALSE;
    return !has_thrown();
}

static bool coerce(const Frame *frame, uint32_t position, const Type *type, Value *value) {
    bool is_strict = frame->caller && (frame_code(frame->caller)->flags & CODE_STRICT_TYPES);
    // Unlike PHP code, a builtin that takes int|string prefers the int even if a fraction is lost.
    if (value->tag == TAG_FLOAT && !is_strict &&
        (type->mask & (TYPE_NUMBER | TYPE_STRING)) == (TYPE_INT | TYPE_STRING) && float_fits_int(value->real))
        return coerce_scalar(TYPE_INT, value, false) && !has_thrown();
    if (type_admit(type, value, frame->function->scope, NULL, is_strict)) return true;
    if (value->tag == TAG_NULL && !is_strict && (type->mask & (TYPE_NUMBER | TYPE_STRING | TYPE_TRUE)))
        return coerce_null(frame, position, type, value);
    if (has_thrown()) return false;
    // PHP's own checks for "array or object" mention only the array.
    bool is_array_like = type->mask == (TYPE_ARRAY | TYPE_OBJECT);
    String *wanted = type_to_string(is_array_like ? &(Type){.mask = TYPE_ARRAY} : type, NULL);
    throw_argument_error(CLASS(TypeError), position + 1, "must be of type %s, %s given", wanted->bytes,
                         value_name(*value));
    string_release(wanted);
    return false;
}

static void keep_original(Frame *frame, uint32_t position, Value original) {
    if (!(frame->flags & FRAME_HAS_ORIGINALS)) frame->result = value_array(array_new(frame->argument_count));
    frame->flags |= FRAME_HAS_ORIGINALS;
    if (!array_find(frame->result.array, key_int(position)))
        array_set(frame->result.array, key_int(position), value_retain(original));
}

// PHP's traces show an argument as it was passed, unless it has become a string or an int|float.
bool builtin_coerce(Frame *frame, uint32_t position, const Type *type) {
    Value *value = slot_deref(&frame->arguments[position]);
    if (argument_has_type(*value, type->mask)) return true;
    Value original = value_retain(*value);
    bool fits = coerce(frame, position, type, value);
    if (value->tag != original.tag && value->tag != TAG_STRING && (type->mask & TYPE_NUMBER) != TYPE_NUMBER)
        keep_original(frame, position, original);
    value_release(original);
    return fits;
}

void builtin_release_extras(Frame *frame) {
    if (frame->flags & FRAME_HAS_NAMED) value_release(frame->arguments[frame->argument_count]);
    if (frame->flags & FRAME_HAS_ORIGINALS) value_release(frame->result);
}

static bool is_checked_by_binding(const Parameter *parameter) {
    uint32_t mask = parameter->type.mask;
    if (!type_is_declared(&parameter->type) || (parameter->flags & PARAMETER_UNCHECKED) ||
        (mask & ~(uint32_t)TYPE_NULL) == TYPE_CALLABLE)
        return false;
    return !(parameter->flags & PARAMETER_BY_REFERENCE) || (mask & ~(uint32_t)TYPE_OBJECT) == TYPE_ARRAY;
}

// An argument is undefined if names skipped it, or it is an operator's undefined variable. PHP then shows no call.
static bool supply_undefined(Frame *frame, uint32_t position) {
    if (!(frame_marks(frame->caller) & POINT_IS_OPERATOR)) return supply_skipped(frame, position);
    frame->arguments[position] = VALUE_NULL;
    frame->flags |= FRAME_IS_HIDDEN;
    return true;
}

bool builtin_bind(Frame *frame) {
    for (uint32_t i = 0; i < frame->argument_count; i++)
        if (!frame->arguments[i].tag && !supply_undefined(frame, i)) return false;
    if (!check_count(frame)) return false;
    for (uint32_t i = 0; i < frame->argument_count; i++) {
        const Parameter *parameter = code_parameter_for(frame_code(frame), i);
        if (parameter->flags & PARAMETER_BY_REFERENCE) slot_make_reference(&frame->arguments[i]);
        if (is_checked_by_binding(parameter) && !builtin_coerce(frame, i, &parameter->type)) return false;
    }
    return true;
}

bool builtin_callable(Frame *frame, uint32_t position, Callable *callable) {
    String *problem = NULL;
    if (LIKELY(callable_resolve(frame->arguments[position], callable, &problem))) return true;
    bool is_nullable = code_parameter_for(frame_code(frame), position)->type.mask & TYPE_NULL;
    if (!has_thrown())
        throw_argument_error(CLASS(TypeError), position + 1, "must be a valid callback%s, %s",
                             is_nullable ? " or null" : "", problem->bytes);
    string_release(problem);
    return false;
}

bool argument_is_path(const String *string, uint32_t position) {
    if (!string_has_nul(string)) return true;
    throw_argument_error(CLASS(ValueError), position, "must not contain any null bytes");
    return false;
}
