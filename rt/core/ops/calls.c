// rt/core/ops/calls.c: the three steps of a call: finding the callee, sending arguments and calling.
#include "core_stubs.h"
#include "rt/core/calls/closure.h"
#include "rt/core/calls/dispatch.h"
#include "rt/core/calls/method_memos.h"
#include "rt/core/calls/run.h"
#include "rt/core/classes/iterator.h"
#include "rt/core/ops/fast_support.h"
#include "rt/core/ops/operations.h"
#include "rt/core/ops/quick.h"
#include "rt/core/ops/quick_call.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/reference.h"

INLINE Function *function_of(const Value *callee) { return callee[FUNCTION_SLOT].pointer; }

// A call keeps the function that it first finds. So one that fell back on a builtin lasts only if no namespace has been
// seen to take that name.
static void remember_function(Site *site, Function *function, bool is_fallback) {
    bool is_builtin = function_is_builtin(function);
    bool lasts = is_fallback ? is_builtin && lifetime_has_reset && !(function->flags & FUNCTION_WAS_SHADOWED)
                             : !function->code->operations;
    site_fill(site, NULL, function,
              !lasts        ? 0
              : is_fallback ? FUNCTION_WAS_SHADOWED
              : is_builtin  ? 0
                            : FUNCTION_IS_DECLARED,
              lasts);
}

static COLD void find_function(Value *callee, const Value *name, const Value *fallback, Site *site) {
    Function *named = function_find(name->string),
             *function = !named && fallback ? function_find(fallback->string) : named;
    if (function)
        remember_function(site, function, !named);
    else
        throw_error(CLASS(Error), "Call to undefined function %s()", name->string->bytes);
    set_callee(callee, function, value_pointer(NULL));
}

void op_begin_function(Value *callee, const Value *name, const Value *fallback, Site *site) {
    if (!quick_begin_function(callee, site)) find_function(callee, name, fallback, site);
}

static bool is_method_name(Value name) {
    if (name.tag != TAG_STRING && !has_thrown()) throw_error(CLASS(Error), "Method name must be a string");
    return !has_thrown();
}

static bool is_rememberable(const Function *method) {
    return !(method->flags & FUNCTION_IS_BOUND) && method->scope->kind != KIND_TRAIT;
}

// One that a handler supplies may differ from one object to the next.
static bool is_of_class(const Class *class, String *name) {
    return !class->handlers->missing_method || class_find_method(class, name);
}

static void begin_method_slowly(Value *callee, const Value *operand, const Value *name, Site *site) {
    Callable found = {0};
    Value method = operand_read(name), subject;
    if (is_method_name(method)) {
        if (operand)
            subject = value_retain(operand_read(operand));
        else
            op_this(&subject, FETCH_READ);
        if (subject.tag == TAG_OBJECT)
            dispatch_method(subject.object, method.string, frame_scope(), &found);
        else if (!has_thrown())
            throw_error(CLASS(Error), "Call to a member function %s() on %s", method.string->bytes,
                        value_name(subject));
        if (site && found.function && found.receiver == subject.object && is_rememberable(found.function) &&
            is_of_class(subject.object->class, method.string))
            site_fill(site, subject.object->class, found.function, 0, members_last(subject.object->class));
        value_release(subject);
    }
    set_callee(callee, found.function, found.holder);
}

// A site that has seen several classes finds the others among the memos.
static APART void begin_method_by_memo(Value *callee, const Value *operand, const Value *name, Site *site) {
    Object *object = operand_object(request.frame, operand);
    if (!object || !site) {
        begin_method_slowly(callee, operand, name, site);
        return;
    }
    const Class *class = object->class;
    const MethodMemo *memo = method_memo_for(class, site);
    if (method_memo_is_for(memo, class, site)) {
        site_fill(site, class, memo->method, 0, members_last(class));
        set_callee(callee, memo->method, value_object(object_retain(object)));
        return;
    }
    begin_method_slowly(callee, operand, name, site);
    if (site->key == class) method_memo_set(class, site, site->target, frame_scope());
}

void op_begin_method(Value *callee, const Value *operand, const Value *name, Site *site) {
    if (!quick_begin_method(request.frame, callee, operand, site)) begin_method_by_memo(callee, operand, name, site);
}

static bool dispatch_constructor(Class *class, Object *self, Callable *found) {
    Function *constructor = class->magic.construct;
    if (!constructor)
        throw_error(CLASS(Error), "Cannot call constructor");
    else if (self && self->class != constructor->scope && (constructor->modifiers & MODIFIER_PRIVATE))
        throw_error(CLASS(Error), "Cannot call private %s::__construct()", class->name->bytes);
    else
        return dispatch_static(class, constructor->name, constructor->scope, self, class, found);
    return false;
}

static APART void begin_static_slowly(Value *callee, const Value *operand, const Value *name, Site *site, Class *class,
                                      Class *called) {
    Object *self = receiver_object(request.frame->receiver);
    Callable found = {0};
    Value method = class ? operand_read(name) : VALUE_NULL;
    if (class && is_method_name(method)) {
        if (site && string_is_caseless(method.string, "__construct"))
            dispatch_constructor(class, self, &found);
        else
            dispatch_static(class, method.string, frame_scope(), self, called, &found);
        if (site && found.function && is_rememberable(found.function))
            site_fill(site, class, found.function, 0, name_lasts(class, operand));
        else if (site && found.function && site->key != class)
            site_fill(site, class, NULL, 0, name_lasts(class, operand));  // so that only the method is looked for again
    }
    set_callee(callee, found.function, found.holder);
}

// `self::` and `parent::` pass on the called class.
void op_begin_static(Value *callee, const Value *operand, const Value *name, Site *site) {
    void *receiver = request.frame->receiver;
    Class *class = class_by_site(site, operand, CLASS_LINKED);
    Class *called = operand->tag == TAG_INT && receiver ? receiver_class(receiver) : class;
    Function *method = site && site->key == class ? site->target : NULL;
    if (method && (method->modifiers & MODIFIER_STATIC))
        set_callee(callee, method, value_pointer(called));
    else if (method && receiver_object(receiver) && object_is(receiver, class))
        set_callee(callee, method, value_object(object_retain(receiver)));
    else
        begin_static_slowly(callee, operand, name, site, class, called);
}

void op_begin_dynamic(Value *callee, const Value *operand) {
    Value value = value_retain(operand_read(operand));
    if (LIKELY(value.tag == TAG_OBJECT && value.object->class == &class_Closure)) {
        set_callee(callee, closure_function(value.object), value);
        return;
    }
    Callable found = {0};
    if (dispatch_value(value, frame_scope(), &found)) function_allows_dynamic_call(found.function);
    set_callee(callee, found.function, found.holder);
    value_release(value);
}

void op_begin_callback(Value *callee, const Value *operand, size_t takes_array) {
    Callable found = {0};
    String *problem = NULL;
    if (callable_resolve(operand_read(operand), &found, &problem))
        function_allows_dynamic_call(found.function);
    else if (!has_thrown())
        throw_error(CLASS(TypeError), "call_user_func%s(): Argument #1 ($callback) must be a valid callback, %s",
                    takes_array ? "_array" : "", problem->bytes);
    string_release(problem);
    set_callee(callee, found.function, found.holder);
}

// `parent::$name::get()` where the parent has no such hook reaches the backing value. The calling hook names it.
static void backing_value_entry(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    Frame frame;
    Object *object = receiver;
    const String *hook = request.frame->function->name;
    String *name = string_new(hook->bytes + 1, hook->length - strlen("$::get"));
    Function named = *function;
    named.name = request.frame->function->name;
    named.scope = frame_scope()->parent;
    builtin_enter(&frame, &named, receiver, arguments, count);
    bool is_bound = builtin_bind(&frame);
    request.frame = frame.caller;
    *result = VALUE_NULL;
    if (is_bound && count)
        object_write(object, name, frame_scope(), value_retain(*result = value_retain(arguments[0])));
    else if (is_bound)
        *result = object_read(object, name, frame_scope(), FETCH_READ);
    builtin_leave(&frame);
    string_release(name);
}

static PER_PROCESS Parameter value_parameter = {.name = FILE_SCOPE_LITERAL("value")};
static PER_PROCESS Code accessors[] = {
    {.function = {&accessors[HOOK_GET], backing_value_entry, .name = FILE_SCOPE_LITERAL("get")}, .flags = CODE_BUILTIN},
    {.function = {&accessors[HOOK_SET], backing_value_entry, .name = FILE_SCOPE_LITERAL("set")},
     .flags = CODE_BUILTIN,
     .parameter_count = 1,
     .required_count = 1,
     .parameters = &value_parameter},
};

void op_begin_parent_hook(Value *callee, const Value *name, size_t kind) {
    const Class *parent = frame_scope()->parent;
    const Property *property = parent ? class_find_property(parent, name->string) : NULL;
    Function *hook = property && property->hooks[kind] ? property->hooks[kind] : &accessors[kind].function;
    if (!parent)
        throw_error(CLASS(Error), "Cannot use \"parent\" when current class scope has no parent");
    else if (!property)
        throw_error(CLASS(Error), "Undefined property %s::$%s", parent->name->bytes, name->string->bytes);
    else if (property->modifiers & MODIFIER_PRIVATE)
        throw_error(CLASS(Error), "Cannot access private property %s::$%s", parent->name->bytes, name->string->bytes);
    else if (hook->modifiers & MODIFIER_ABSTRACT)
        throw_error(CLASS(Error), "Cannot call abstract method %s::%s()", hook->scope->name->bytes, hook->name->bytes);
    set_callee(callee, hook, value_object(object_retain(request.frame->receiver)));
}

static void ignore_arguments(Value *result, UNUSED Function *function, UNUSED void *receiver, Value *arguments,
                             size_t count) {
    for (size_t i = 0; i < count; i++) value_release(arguments[i]);
    *result = VALUE_NULL;
}

PER_PROCESS Code no_constructor = {
    .function = {&no_constructor, ignore_arguments, .name = FILE_SCOPE_LITERAL("__construct")}, .flags = CODE_BUILTIN};

static Function *visible_constructor(const Class *class) {
    Function *constructor = class->magic.construct;
    const Class *scope = frame_scope();
    if (class->handlers->refuses_new)
        throw_error(CLASS(Error), "%s", class->handlers->refuses_new);
    else if (constructor && !method_is_visible(constructor, scope))
        throw_error(CLASS(Error), "Call to %s %s::%s() from %s%s", visibility_name(constructor->modifiers),
                    constructor->scope->name->bytes, constructor->name->bytes, scope ? "scope " : "global scope",
                    scope ? scope->name->bytes : "");
    return constructor ? constructor : &no_constructor.function;
}

void op_begin_new(Value *callee, const Value *operand, Site *site) {
    request_poll();
    Class *class = class_by_site(site, operand, CLASS_LINKED);
    Object *object = class && !has_thrown() ? object_new(class) : NULL;
    Function *constructor = !object ? NULL : site->key == class ? site->target : visible_constructor(class);
    if (!has_thrown() && site->key != class) site_fill(site, class, constructor, 0, name_lasts(class, operand));
    set_callee(callee, constructor, value_object_or_null(object));
}

// Sending.

INLINE size_t position_of(const Value *callee, const Value *which) {
    return which->tag == TAG_INT ? (size_t)which->integer
                                 : parameter_position(function_of(callee)->code, which->string);
}

bool op_wants_reference(Value *callee, const Value *which) {
    const Code *code = function_of(callee)->code;
    return (code->flags & CODE_HAS_REFERENCE_PARAMETER) && code_wants_reference(code, position_of(callee, which));
}

static APART void send_slowly(Value *result, Value *callee, Value *variable, const Value *which) {
    if (op_wants_reference(callee, which))
        op_make_reference(result, variable);
    else
        *result =
            function_is_builtin(function_of(callee)) ? read_argument(variable) : value_retain(operand_read(variable));
}

void op_send_variable(Value *result, Value *callee, Value *variable, const Value *which) {
    if (!quick_send_variable(result, callee, variable, which)) send_slowly(result, callee, variable, which);
}

static bool only_prefers_reference(const Code *code, size_t position) {
    return code_parameter_for(code, position)->flags & PARAMETER_PREFERS_REFERENCE;
}

void op_send_result(Value *result, Value *callee, Value *value, const Value *which) {
    if (quick_send_result(result, callee, value)) return;
    value_move(result, value);
    if (LIKELY(!op_wants_reference(callee, which))) {
        *result = value_unwrap(*result);
    } else if (result->tag != TAG_REFERENCE) {
        slot_make_reference(result);
        if (!only_prefers_reference(function_of(callee)->code, position_of(callee, which)))
            raise_notice("Only variables should be passed by reference");
    }
}

static bool admit_for_reference(const Function *function, size_t position, Value *argument) {
    if (argument->tag == TAG_REFERENCE || !code_wants_reference(function->code, position)) return true;
    slot_make_reference(argument);
    if (only_prefers_reference(function->code, position)) return true;
    String *subject = argument_description(function, position);
    throw_error(CLASS(Error), "%s could not be passed by reference", subject->bytes);
    string_release(subject);
    return false;
}

void op_name_argument(Value *result, Value *callee, Value *value, const Value *name, size_t positional_count) {
    const Code *code = function_of(callee)->code;
    size_t position = position_of(callee, name);
    value_move(result, value);
    if (named_argument_fits(code, name->string, position < positional_count && position < code->parameter_count))
        admit_for_reference(function_of(callee), position, result);
}

void op_add_argument(Value *callee, const Value *name, Value *value) {
    Array *arguments = callee[CALLEE_SLOTS].array;
    if (!name && takes_only_values(callee) && !array_is_hashed(arguments)) {
        array_append(arguments, (Value){.bits = value->bits, .tag = value->tag});
        return;
    }
    size_t position = name ? position_of(callee, name) : array_count(arguments);
    if ((name && !named_argument_is_allowed(function_of(callee)->code, arguments, name->string)) ||
        !admit_for_reference(function_of(callee), position, value))
        value_release(*value);
    else
        array_set(arguments, name ? key_name(name->string) : key_int((int64_t)position), *value);
}

static bool spread_one(Value *callee, Value key, Value *slot, bool is_from_array) {
    const Function *function = function_of(callee);
    Array *arguments = callee[CALLEE_SLOTS].array;
    bool is_named = key.tag == TAG_STRING && key_string(key.string).string;
    if (key.tag != TAG_STRING && key.tag != TAG_INT)
        throw_error(CLASS(Error), "Keys must be of type int|string during argument unpacking");
    else if (!is_named && array_is_hashed(arguments))
        throw_error(CLASS(Error), "Cannot use positional argument after named argument during unpacking");
    if (has_thrown()) return false;
    size_t position = is_named ? position_of(callee, &key) : array_count(arguments);
    bool wants_reference = code_wants_reference(function->code, position);
    Value argument =
        wants_reference && is_from_array ? value_retain(value_reference(slot_make_reference(slot))) : value_copy(*slot);
    if (wants_reference && !is_from_array) {
        String *name = function_full_name(function);
        slot_make_reference(&argument);
        raise_warning(
            "Cannot pass by-reference argument %zu of %s() by unpacking a Traversable, passing by-value instead",
            position + 1, name->bytes);
        string_release(name);
    }
    op_add_argument(callee, is_named ? &key : NULL, &argument);
    return !has_thrown();
}

static bool spread_from_iterator(Value key, Value value, void *callee) {
    return spread_one(callee, key, &value, false);
}

void op_spread_arguments(Value *callee, Value *source) {
    Value value = operand_read(source);
    if (value.tag == TAG_ARRAY) {
        if (arguments_add_plain_list(callee[CALLEE_SLOTS].array, function_of(callee), value.array)) return;
        bool may_refer = function_of(callee)->code->flags & CODE_HAS_REFERENCE_PARAMETER;
        Array *array = may_refer ? array_separate(&slot_deref(source)->array) : value.array;
        ARRAY_FOR_EACH(entry, array) {
            if (!spread_one(callee, entry.key.string ? value_string(entry.key.string) : value_int(0), entry.slot, true))
                break;
        }
    } else if (value_is_instance(value, CLASS(Traversable))) {
        iterable_for_each(value, true, spread_from_iterator, callee);
    } else {
        throw_error(CLASS(TypeError), "Only arrays and Traversables can be unpacked, %s given", value_name(value));
    }
}

void op_send_array(Value *callee, const Value *source) {
    Value value = value_retain(operand_read(source));
    if (value.tag == TAG_ARRAY)
        arguments_prepare(callee[CALLEE_SLOTS].array, function_of(callee), value.array);
    else
        throw_error(CLASS(TypeError), "call_user_func_array(): Argument #2 ($args) must be of type array, %s given",
                    value_name(value));
    value_release(value);
}

// Calling.

static APART bool may_call(const Function *function, Value *arguments, size_t count, size_t flags) {
    for (size_t i = 0; i < count; i++) {
        bool is_ready = arguments[i].tag == TAG_REFERENCE && !(flags & CALL_AS_CALLBACK);
        if (is_ready || !code_wants_reference(function->code, i) || has_thrown()) continue;
        if (!(flags & CALL_AS_CALLBACK)) {
            admit_for_reference(function, i, &arguments[i]);
        } else {
            slot_make_reference(&arguments[i]);
            warn_value_for_reference(function, i);
        }
    }
    if (has_thrown()) return false;
    if ((flags & CALL_DISCARDS) && (function->code->flags & CODE_NO_DISCARD)) raise_discarded_result(function);
    return !has_thrown();
}

void op_call(Value *result, Value *callee, size_t count, size_t flags) {
    Function *function = function_of(callee);
    Value *arguments = callee + CALLEE_SLOTS;
    if (LIKELY(call_is_plain(callee)) || may_call(function, arguments, count - CALLEE_SLOTS, flags)) {
        call_as_checked(result, callee, count, flags);
        return;
    }
    ignore_arguments(result, function, NULL, arguments, count - CALLEE_SLOTS);
    finish_call(result, callee, flags);
}

void op_call_with_names(Value *result, Value *callee, size_t count, const Value *names, size_t flags) {
    Function *function = function_of(callee);
    Value *arguments = callee + CALLEE_SLOTS;
    size_t total = count - CALLEE_SLOTS, positional = total - array_count(names->array);
    if (may_call(function, arguments, positional, flags))
        call_with_names(result, function, callee[HOLDER_SLOT].pointer, arguments, positional, names->array);
    else
        ignore_arguments(result, function, NULL, arguments, total);
    finish_call(result, callee, flags);
}

void op_call_with_array(Value *result, Value *callee, UNUSED size_t count, size_t flags) {
    *result = VALUE_NULL;
    if (!(function_of(callee)->code->flags & CODE_NO_DISCARD) || may_call(function_of(callee), NULL, 0, flags))
        call_with_prepared_array(result, function_of(callee), callee[HOLDER_SLOT].pointer, callee[CALLEE_SLOTS].array);
    value_release(callee[CALLEE_SLOTS]);
    finish_call(result, callee, flags);
}

void op_callable(Value *result, Value *callee, UNUSED size_t count) {
    Function *function = function_of(callee);

    *result = value_object(closure_from_function(
        function, function->flags & FUNCTION_IS_BOUND ? function->bound : callee[HOLDER_SLOT].pointer));
    value_release(callee[HOLDER_SLOT]);
}

void op_closure(Value *result, Value *captures, UNUSED size_t count, Code *code) {
    request_poll();
    *result = value_object(closure_new(code, frame_scope(), request.frame->receiver, captures));
}
