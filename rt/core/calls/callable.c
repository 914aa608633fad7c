// rt/core/calls/callable.c: values as callbacks. The rules are older and looser than those of `$value(...)`.
#include "core_stubs.h"
#include "rt/core/calls/closure.h"
#include "rt/core/calls/dispatch.h"
#include "rt/core/calls/method_memos.h"
#include "rt/core/values/convert.h"

typedef struct Resolution {
    Class *scope, *static_class;  // of the PHP code that asks
    Object *self;
    Class *class, *called;  // where to look for the method, and what `static` is to mean
    Object *object;
    bool is_exact;  // the class was named, so a private method of the scope is not preferred
    String **problem;
} Resolution;

static PRINTF_LIKE(2) bool refuse(const Resolution *resolution, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (resolution->problem) *resolution->problem = string_format_list(format, arguments);
    va_end(arguments);
    return false;
}

static bool resolve_relative_class(Resolution *resolution, RelativeClass relative, Class *scope, bool is_quiet) {
    const char *word = relative == RELATIVE_SELF ? "self" : relative == RELATIVE_PARENT ? "parent" : "static";
    Class *class = relative == RELATIVE_STATIC ? resolution->static_class : scope;
    if (!class) return refuse(resolution, "cannot access \"%s\" when no class scope is active", word);
    if (relative == RELATIVE_PARENT && !(class = class->parent))
        return refuse(resolution, "cannot access \"parent\" when current class scope has no parent");
    if (!is_quiet) raise_deprecated("Use of \"%s\" in callables is deprecated", word);
    resolution->class = class;
    resolution->called = resolution->static_class && class_is_subtype(resolution->static_class, class)
                             ? resolution->static_class
                             : class;
    if (!resolution->object) resolution->object = resolution->self;
    resolution->is_exact = relative != RELATIVE_SELF;
    return true;
}

static bool resolve_class(Resolution *resolution, String *name, Class *scope, bool is_quiet) {
    RelativeClass relative = relative_class_named(name);
    if (relative) return resolve_relative_class(resolution, relative, scope, is_quiet);
    Class *class = class_load(name);
    if (!class) return refuse(resolution, "class \"%s\" not found", name->bytes);
    if (!resolution->object && resolution->self && resolution->scope && class_is_subtype(resolution->scope, class))
        resolution->object = resolution->self;
    resolution->class = class;
    resolution->called = resolution->object ? resolution->object->class : class;
    resolution->is_exact = true;
    return true;
}

static bool resolve_magic(const Resolution *resolution, String *name, Callable *callable) {
    Class *class = resolution->class;
    Object *object = resolution->object                                       ? resolution->object
                     : resolution->self && object_is(resolution->self, class) ? resolution->self
                                                                              : NULL;
    Function *missing = NULL;
    if (object && object->class == &class_Closure && string_is_caseless(name, "__invoke"))
        *callable = closure_invoke_method(object);
    else if (object && class->magic.call)
        callable_set_trampoline(callable, class->magic.call, name, object);
    else if (!resolution->object && class->magic.call_static)
        callable_set_trampoline(callable, class->magic.call_static, name, resolution->called);
    else if (object && class->handlers->missing_method && (missing = class->handlers->missing_method(&object, name)))
        *callable = callable_of(missing, object);
    else
        return false;
    return true;
}

static bool resolve_method(const Resolution *resolution, String *name, Callable *callable) {
    const char *class_name = resolution->class->name->bytes;
    Function *method = method_look_up(resolution->class, name, resolution->is_exact ? NULL : resolution->scope);
    bool is_visible = method && method_is_visible(method, resolution->scope);
    if (!is_visible && resolve_magic(resolution, name, callable)) return true;
    if (!method) return refuse(resolution, "class %s does not have a method \"%s\"", class_name, name->bytes);
    if (method->modifiers & MODIFIER_ABSTRACT)
        return refuse(resolution, "cannot call abstract method %s::%s()", class_name, method->name->bytes);
    if (!resolution->object && !(method->modifiers & MODIFIER_STATIC))
        return refuse(resolution, "non-static method %s::%s() cannot be called statically", class_name, name->bytes);
    if (!is_visible)
        return refuse(resolution, "cannot access %s method %s::%s()", visibility_name(method->modifiers), class_name,
                      name->bytes);
    *callable = callable_of(method, resolution->object ? (void *)resolution->object : resolution->called);
    return true;
}

static bool resolve_qualified(Resolution *resolution, String *name, size_t class_length, Callable *callable) {
    if (class_length == 0) return refuse(resolution, "invalid function name");
    Class *outer = resolution->class;
    String *class = string_slice(name, 0, class_length),
           *method = string_slice(name, class_length + 2, name->length - class_length - 2);
    bool is_found = resolve_class(resolution, class, outer ? outer : resolution->scope, outer != NULL);
    if (is_found && outer && !class_is_subtype(outer, resolution->class))
        is_found =
            refuse(resolution, "class %s is not a subclass of %s", outer->name->bytes, resolution->class->name->bytes);
    if (is_found && outer)
        raise_deprecated("Callables of the form [\"%s\", \"%s\"] are deprecated", outer->name->bytes, name->bytes);
    is_found = is_found && resolve_method(resolution, method, callable);
    string_release(class);
    string_release(method);
    return is_found;
}

static bool resolve_name(Resolution *resolution, String *name, Callable *callable) {
    size_t class_length;
    if (name_is_qualified(name, &class_length)) return resolve_qualified(resolution, name, class_length, callable);
    if (resolution->class) return resolve_method(resolution, name, callable);
    Function *function = function_find(name);
    if (!function) return refuse(resolution, "function \"%s\" not found or invalid function name", name->bytes);
    *callable = callable_of(function, NULL);
    return true;
}

static bool resolve_member(Resolution *resolution, String *name, Callable *callable) {
    const uint32_t awkward = MODIFIER_PROTECTED | MODIFIER_PRIVATE | MODIFIER_SHADOWS_PRIVATE | MODIFIER_ABSTRACT;
    Function *method = class_recall_method(resolution->class, name);
    if (!method || (method->modifiers & awkward) || !(resolution->object || (method->modifiers & MODIFIER_STATIC)))
        return resolve_name(resolution, name, callable);
    *callable = callable_of(method, resolution->object ? (void *)resolution->object : resolution->called);
    return true;
}

static Value member_of(const Array *pair, int64_t index) {
    Value *member = array_find_int(pair, index);
    return member ? value_deref(*member) : VALUE_UNDEFINED;
}

static bool resolve_array(Resolution *resolution, const Array *pair, Callable *callable) {
    if (array_count(pair) != 2) return refuse(resolution, "array callback must have exactly two members");
    Value target = member_of(pair, 0), method = member_of(pair, 1);
    if (!target.tag || !method.tag) return refuse(resolution, "array callback has to contain indices 0 and 1");
    if (target.tag != TAG_STRING && target.tag != TAG_OBJECT)
        return refuse(resolution, "first array member is not a valid class name or object");
    if (method.tag != TAG_STRING) return refuse(resolution, "second array member is not a valid method");
    if (target.tag == TAG_OBJECT) {
        resolution->object = target.object;
        resolution->class = resolution->called = target.object->class;
    } else if (!resolve_class(resolution, target.string, resolution->scope, false)) {
        return false;
    }
    return resolve_member(resolution, method.string, callable);
}

bool callable_resolve(Value value, Callable *callable, String **problem) {
    value = value_deref(value);
    *callable = (Callable){0};
    if (LIKELY(value.tag == TAG_OBJECT && value.object->class == &class_Closure)) {
        Function *function = closure_function(value.object);
        *callable = (Callable){function, function->bound, value_retain(value)};
        return true;
    }
    if (value.tag == TAG_OBJECT && value.object->class->magic.invoke) {
        *callable = callable_of(value.object->class->magic.invoke, value.object);
        return true;
    }
    Frame *frame = user_frame();
    Resolution resolution = {.problem = problem};
    if (frame)
        resolution = (Resolution){frame->function->scope, receiver_class(frame->receiver),
                                  receiver_object(frame->receiver), .problem = problem};
    if (value.tag != TAG_STRING && value.tag != TAG_ARRAY) return refuse(&resolution, "no array or string given");
    value_retain(value);  // an autoloader or error handler may overwrite the variable that holds it
    bool is_found = value.tag == TAG_STRING ? resolve_name(&resolution, value.string, callable)
                                            : resolve_array(&resolution, value.array, callable);
    value_release(value);
    return is_found;
}

bool value_is_callable(Value value) {
    Callable callable;
    bool is_callable = callable_resolve(value, &callable, NULL);
    callable_release(&callable);
    return is_callable;
}

// An anonymous class's name has a NUL in it.
static String *qualified_name(const String *class, const String *method) {
    Buffer name = {0};
    buffer_add_string(&name, class);
    buffer_add_c(&name, "::");
    buffer_add_string(&name, method);
    return buffer_finish(&name);
}

String *callable_name(Value value) {
    value = value_deref(value);
    if (value.tag == TAG_OBJECT && value.object->class == &class_Closure) {
        const Function *function = closure_function(value.object);
        return function->flags & FUNCTION_IS_FROM_CALLABLE ? function_full_name(function)
                                                           : string_retain(function->name);
    }
    if (value.tag == TAG_OBJECT) return qualified_name(value.object->class->name, LITERAL("__invoke"));
    if (value.tag != TAG_ARRAY) return value_to_string(value);
    Value target = member_of(value.array, 0), method = member_of(value.array, 1);
    if (array_count(value.array) != 2 || method.tag != TAG_STRING ||
        (target.tag != TAG_STRING && target.tag != TAG_OBJECT))
        return string_retain(LITERAL("Array"));
    return qualified_name(target.tag == TAG_STRING ? target.string : target.object->class->name, method.string);
}

Value callable_to_value(const Callable *callable) {
    Function *function = callable->function;
    if (function->flags & FUNCTION_IS_CLOSURE) return value_object(object_retain(closure_of_function(function)));
    if (!callable->receiver) return value_string(string_retain(function->name));
    Object *object = receiver_object(callable->receiver);
    Array *pair = array_new(2);
    array_append(pair,
                 value_retain(object ? value_object(object) : value_string(receiver_class(callable->receiver)->name)));
    array_append(pair, value_string(string_retain(function->name)));
    return value_array(pair);
}

bool callables_equal(const Callable *left, const Callable *right) {
    const Function *first = left->function, *second = right->function;
    if (left->receiver != right->receiver) return false;
    return first == second || (first && second && (first->flags & second->flags & FUNCTION_IS_TRAMPOLINE) &&
                               string_equals(first->name, second->name));
}
