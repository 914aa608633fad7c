#include "rt/core/calls/closure.h"

#include "rt/core/calls/run.h"

#include "core_stubs.h"
#include "rt/core/calls/dispatch.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/compare.h"

INLINE Object *allocate(Function function, void *receiver, Function *origin) {
    function.flags |= FUNCTION_IS_CLOSURE | FUNCTION_IS_BOUND;
    function.modifiers = (function.modifiers & ~(uint32_t)MODIFIER_VISIBILITY) | MODIFIER_PUBLIC;
    function.bound = function.modifiers & MODIFIER_STATIC ? receiver_class(receiver) : receiver;
    Object *object = object_allocate_native(CLASS(Closure), NATIVE_SIZE(Closure));
    *NATIVE(Closure, object) = (Closure){function, origin};
    string_retain(function.name);
    if (receiver_object(function.bound)) object_retain(receiver);
    return object;
}

Object *closure_new(Code *code, Class *scope, void *receiver, const Value *captures) {
    Function function = code_instantiate(code, scope);
    Value *statics = function.statics = code->static_count ? heap_take(code->static_count * sizeof(Value)) : NULL;
    for (uint32_t i = 0; i < code->static_count; i++)
        value_move(&statics[i], i < code->capture_count ? &captures[i] : &VALUE_UNDEFINED);
    return allocate(function, receiver, NULL);
}

static void refuse_dynamic_call(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    Frame frame;
    builtin_enter(&frame, function, receiver, arguments, count);
    function_allows_dynamic_call(function);
    *result = VALUE_NULL;
    builtin_leave(&frame);
}

Object *closure_from_function(Function *function, void *receiver) {
    if (function->flags & FUNCTION_IS_CLOSURE) return object_retain(closure_of_function(function));
    if (receiver_class(receiver) == &class_Closure && string_is(function->name, "__invoke"))
        return object_retain(receiver);
    if (function->code->static_count) function_statics(function);
    Function copy = *function;
    copy.flags |= FUNCTION_IS_FROM_CALLABLE;
    if (function->code->flags & CODE_USES_CALLER_FRAME) copy.entry = refuse_dynamic_call;
    return allocate(copy, receiver, function->flags & FUNCTION_IS_TRAMPOLINE ? function->prototype : function);
}

static void destroy_closure(Object *object) {
    Closure *closure = NATIVE(Closure, object);
    Function *function = &closure->function;
    if (!function->code) return;
    if (!closure->origin) function_release_statics(function);
    string_release(function->name);
    object_release(receiver_object(function->bound));
}

static void visit_closure(Object *object, Visitor *visitor) {
    const Closure *closure = NATIVE(Closure, object);
    const Function *function = &closure->function;
    visit_value(visitor, value_object_or_null(receiver_object(function->bound)));
    for (uint32_t i = 0; function->statics && !closure->origin && i < function->code->static_count; i++)
        visit_value(visitor, function->statics[i]);
}

static void copy_statics(Function *copy, const Function *original) {
    if (!original->statics) return;
    copy->statics = NULL;
    function_statics(copy);
    for (uint32_t i = 0; i < original->code->static_count; i++)
        copy->statics[i] = value_copy_element(original->statics[i]);
}

static void clone_closure(Object *copy, Object *original) {
    Closure *closure = NATIVE(Closure, copy);
    *closure = *NATIVE(Closure, original);
    string_retain(closure->function.name);
    if (receiver_object(closure->function.bound)) object_retain(closure->function.bound);
    if (!closure->origin) copy_statics(&closure->function, closure_function(original));
}

static int compare_closures(Value left, Value right) {
    if (left.tag != right.tag || left.object->class != right.object->class) return ordinary_compare(left, right);
    const Closure *first = NATIVE(Closure, left.object), *second = NATIVE(Closure, right.object);
    bool is_same = first->origin && first->origin == second->origin &&
                   first->function.bound == second->function.bound &&
                   string_equals(first->function.name, second->function.name);
    return is_same ? 0 : UNCOMPARABLE;
}

static Array *describe_statics(const Function *function) {
    Array *statics = array_new(0);
    for (uint32_t i = 0; i < function->code->static_count; i++) {
        const StaticVariable *variable = &function->code->statics[i];
        Value value =
            function->statics[i].tag || i < function->code->capture_count ? function->statics[i] : variable->initial;
        if (value.tag) array_set(statics, key_name(variable->name), value_copy_element(value));
    }
    return statics;
}

static Array *describe_parameters(const Code *code) {
    Array *parameters = array_new(0);
    for (uint32_t i = 0; i < code_parameter_total(code); i++) {
        const Parameter *parameter = &code->parameters[i];
        String *name =
            string_format("%s$%s", parameter->flags & PARAMETER_BY_REFERENCE ? "&" : "", parameter->name->bytes);
        array_set(parameters, key_name(name), value_from_c(i < code->required_count ? "<required>" : "<optional>"));
        string_release(name);
    }
    return parameters;
}

static void set_unless_empty(Array *info, const char *name, OWNED Array *part) {
    if (array_count(part))
        array_set_c(info, name, value_array(part));
    else
        array_release(part);
}

static Array *describe_closure(Object *object, Purpose purpose) {
    if (purpose != PURPOSE_DEBUG) return array_empty();
    const Function *function = closure_function(object);
    Array *info = array_new(0);
    if (function->flags & FUNCTION_IS_FROM_CALLABLE) {
        array_set_c(info, "function", value_string(function_exact_name(function)));
    } else {
        array_set_c(info, "name", value_string(string_retain(function->name)));
        array_set_c(info, "file", value_string(string_retain(function->code->file)));
        array_set_c(info, "line", value_int(function->code->line));
    }
    set_unless_empty(info, "static", describe_statics(function));
    if (receiver_object(function->bound)) array_set_c(info, "this", value_object(object_retain(function->bound)));
    set_unless_empty(info, "parameter", describe_parameters(function->code));
    return info;
}

const ObjectHandlers handlers_Closure = {
    .native_size = NATIVE_SIZE(Closure),
    .destroy = destroy_closure,
    .clone = clone_closure,
    .visit = visit_closure,
    .properties = describe_closure,
    .compare = compare_closures,
    .refuses_new = "Instantiation of class Closure is not allowed",
};

// __invoke.

typedef struct Invoker {
    Box box;
    Code code;  // the closure's signature, as a builtin method's
} Invoker;

static void invoke_entry(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    Frame frame;
    builtin_enter(&frame, function, receiver, arguments, count);
    size_t total = frame.argument_count + !!(count & COUNT_HAS_NAMED);
    Value *copies = heap_allocate(total * sizeof(Value));
    for (size_t i = 0; i < total; i++) copies[i] = value_retain(arguments[i]);
    function_enter(result, closure_function(receiver), NULL, copies, count);
    heap_free(copies);
    builtin_leave(&frame);
}

static void destroy_invoker(Box *box) {
    Object *closure = ((Invoker *)box)->code.function.bound;
    heap_give(box, sizeof(Invoker));
    object_release(closure);
}

Callable closure_invoke_method(Object *closure) {
    static const struct BoxKind kind = {.destroy = destroy_invoker};
    const Code *signature = closure_function(closure)->code;
    Invoker *invoker = heap_take(sizeof(Invoker));
    invoker->box = (Box){{.refs = 1, .tag = TAG_BOX}, &kind};
    invoker->code = (Code){
        .function = {&invoker->code, invoke_entry, LITERAL("__invoke"), closure->class, MODIFIER_PUBLIC,
                     FUNCTION_IS_BOUND, .bound = object_retain(closure)},
        .flags =
            CODE_BUILTIN | (signature->flags & (CODE_VARIADIC | CODE_RETURNS_REFERENCE | CODE_HAS_REFERENCE_PARAMETER)),
        .parameter_count = signature->parameter_count,
        .required_count = signature->required_count,
        .parameters = signature->parameters,
        .return_type = signature->return_type,
        .attributes = signature->attributes,
    };
    return (Callable){&invoker->code.function, closure, value_box(&invoker->box)};
}

// Binding.

static PRINTF_LIKE(1) bool refuse_binding(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    String *reason = string_format_list(format, arguments);
    va_end(arguments);
    raise_warning("%s, this will be an error in PHP 9", reason->bytes);
    string_release(reason);
    return false;
}

static bool may_bind(const Function *function, const Object *self, const Class *scope) {
    bool is_named = function->flags & FUNCTION_IS_FROM_CALLABLE, is_method = is_named && function->scope;
    if (self && (function->modifiers & MODIFIER_STATIC))
        return refuse_binding("Cannot bind an instance to a static closure");
    if (self && is_method && !object_is(self, function->scope))
        return refuse_binding("Cannot bind method %s::%s() to object of class %s", function->scope->name->bytes,
                              function->name->bytes, self->class->name->bytes);
    if (!self && is_method && !(function->modifiers & MODIFIER_STATIC))
        return refuse_binding("Cannot unbind $this of method");
    if (!self && !is_named && receiver_object(function->bound) && (function->code->flags & CODE_USES_THIS))
        return refuse_binding("Cannot unbind $this of closure using $this");
    if (scope && scope != function->scope && (scope->flags & CLASS_BUILTIN))
        return refuse_binding("Cannot bind closure to scope of internal class %s", scope->name->bytes);
    if (is_named && scope != function->scope)
        return refuse_binding("Cannot rebind scope of closure created from %s", is_method ? "method" : "function");
    return true;
}

static Object *bind(Object *object, Object *self, Class *scope) {
    const Closure *closure = NATIVE(Closure, object);
    if (!may_bind(&closure->function, self, scope)) return NULL;
    Function function = closure->function;
    if (!closure->origin) {
        function = code_instantiate(function.code, scope || !self ? scope : CLASS(Closure));
        copy_statics(&function, &closure->function);
    }
    return allocate(function, !function.scope ? NULL : self ? (void *)self : scope, closure->origin);
}

Object *php_Closure__bindTo(Object *self, Object *new_this, Value new_scope) {
    Class *scope = new_scope.tag == TAG_OBJECT ? new_scope.object->class : NULL;
    if (new_scope.tag == TAG_STRING && string_is(new_scope.string, "static")) {
        scope = closure_function(self)->scope;
    } else if (new_scope.tag == TAG_STRING && !(scope = class_load(new_scope.string))) {
        raise_warning("Class \"%s\" not found", new_scope.string->bytes);
        return NULL;
    }
    return bind(self, new_this, scope);
}

Object *php_Closure__bind(UNUSED Class *called, Object *closure, Object *new_this, Value new_scope) {
    return php_Closure__bindTo(closure, new_this, new_scope);
}

Value php_Closure__call(Object *self, Object *new_this, Variadic arguments) {
    Function *original = closure_function(self);
    if (!may_bind(original, new_this, new_this->class)) return VALUE_NULL;
    Array *list = array_new(arguments.count);
    for (size_t i = 0; i < arguments.count; i++) array_append(list, value_retain(arguments.values[i]));
    if (arguments.named)
        ARRAY_FOR_EACH(entry, arguments.named) array_set(list, entry.key, value_retain(entry.value));
    // A generator outlives this call, so it needs a closure of its own.
    Object *kept = original->code->flags & CODE_GENERATOR ? bind(self, new_this, new_this->class) : NULL;
    Function function =
        original->flags & FUNCTION_IS_FROM_CALLABLE ? *original : code_instantiate(original->code, new_this->class);
    function.statics = original->statics;
    function.flags &= ~(uint32_t)(FUNCTION_IS_CLOSURE | FUNCTION_IS_BOUND);
    Value result = function_call_with_array(kept ? closure_function(kept) : &function, new_this, list);
    object_release(kept);
    array_release(list);
    return result;
}

Object *php_Closure__fromCallable(UNUSED Class *called, Value callback) {
    Callable callable;
    String *problem = NULL;
    if (!callable_resolve(callback, &callable, &problem)) {
        if (!has_thrown()) throw_error(CLASS(TypeError), "Failed to create closure from callable: %s", problem->bytes);
        string_release(problem);
        return NULL;
    }
    Object *closure = closure_from_function(callable.function, callable.receiver);
    callable_release(&callable);
    return closure;
}

Object *php_Closure__getCurrent(UNUSED Class *called) {
    Function *function = request.frame->caller ? request.frame->caller->function : NULL;
    if (function && (function->flags & (FUNCTION_IS_CLOSURE | FUNCTION_IS_FROM_CALLABLE)) == FUNCTION_IS_CLOSURE)
        return object_retain(closure_of_function(function));
    throw_error(CLASS(Error), "Current function is not a closure");
    return NULL;
}

void php_Closure____construct(UNUSED Object *self) { throw_error(CLASS(Error), "%s", handlers_Closure.refuses_new); }
