#include "rt/core/calls/dispatch.h"

#include "rt/core/calls/run.h"

#include "core_stubs.h"
#include "rt/core/calls/closure.h"
#include "rt/core/calls/method_memos.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/convert.h"

// Trampolines.

typedef struct Trampoline {
    Box box;
    Function function;
} Trampoline;

static void trampoline_entry(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    if (function->code->flags & CODE_DEPRECATED) raise_deprecated_call(function);
    size_t positional = count & ~COUNT_HAS_NAMED;
    Array *list = count ? array_new_unfilled(positional) : array_empty();
    for (size_t i = 0; i < positional; i++) value_move(&list->values[i], &arguments[i]);
    if (count & COUNT_HAS_NAMED) {
        ARRAY_FOR_EACH(entry, arguments[positional].array) array_set(list, entry.key, value_retain(*entry.slot));
        value_release(arguments[positional]);
    }
    Value forwarded[] = {value_string(string_retain(function->name)), value_array(list)};
    function->prototype->entry(result, function->prototype, receiver, forwarded, LENGTH_OF(forwarded));
}

static PER_PROCESS Parameter trampoline_parameter = {
    .name = FILE_SCOPE_LITERAL("arguments"), .flags = PARAMETER_VARIADIC, .type.mask = TYPE_MIXED};
static PER_PROCESS Code trampoline_code = {.flags = CODE_BUILTIN | CODE_VARIADIC | CODE_COLLECTS_NAMED,
                                           .parameters = &trampoline_parameter};

// A trampoline has the attributes of its magic method, and so is deprecated under the name that was called.
static Code *code_standing_for(const Code *magic) {
    static StateKey codes_key = {.size = sizeof(Array *)};
    if (LIKELY(!magic->attributes.count)) return &trampoline_code;
    Array **codes = request_state(&codes_key);
    if (!*codes) *codes = array_new_hashed(0);
    Value *entry = array_place_int(*codes, (int64_t)(intptr_t)magic);
    if (entry->tag == TAG_POINTER) return entry->pointer;
    Code *code = memcpy(heap_allocate(sizeof(Code)), &trampoline_code, sizeof(Code));
    code->flags |= magic->flags & (CODE_DEPRECATED | CODE_NO_DISCARD);
    code->attributes = magic->attributes;
    *entry = value_pointer(code);
    return code;
}

static void destroy_trampoline(Box *box) {
    Function function = ((Trampoline *)box)->function;
    heap_give(box, sizeof(Trampoline));
    string_release(function.name);
    object_release(receiver_object(function.bound));
}

static void visit_trampoline(Box *box, Visitor *visitor) {
    visit_value(visitor, value_object_or_null(receiver_object(((Trampoline *)box)->function.bound)));
}

void callable_set_trampoline(Callable *callable, Function *magic, String *name, void *receiver) {
    static const struct BoxKind kind = {destroy_trampoline, visit_trampoline};
    Trampoline *trampoline = heap_take(sizeof(Trampoline));
    trampoline->box = (Box){{.refs = 1, .tag = TAG_BOX}, &kind};
    trampoline->function = (Function){
        .code = code_standing_for(magic->code),
        .entry = trampoline_entry,
        .name = string_retain(name),
        .scope = magic->scope,
        .modifiers = MODIFIER_PUBLIC | (magic->modifiers & MODIFIER_STATIC),
        .flags = FUNCTION_IS_TRAMPOLINE | FUNCTION_IS_BOUND,
        .prototype = magic,
        .bound = receiver,
    };
    if (receiver_object(receiver)) object_retain(receiver);
    *callable = (Callable){&trampoline->function, receiver, value_box(&trampoline->box)};
}

// Methods.

Function *method_look_up(const Class *class, String *name, const Class *scope) {
    Function *method = class_recall_method(class, name);
    if (!method || !(method->modifiers & MODIFIER_SHADOWS_PRIVATE) || !scope || !class_is_subtype(class, scope))
        return method;
    Function *own = class_find_method(scope, name);
    return own && own->scope == scope && (own->modifiers & MODIFIER_PRIVATE) ? own : method;
}

static COLD bool throw_unreachable(const Class *class, const Function *method, const String *name, const Class *scope) {
    if (has_thrown()) return false;
    if (!method)
        throw_error(CLASS(Error), "Call to undefined method %s::%s()", class->name->bytes, name->bytes);
    else
        throw_error(CLASS(Error), "Call to %s method %s::%s() from %s%s", visibility_name(method->modifiers),
                    method->scope->name->bytes, name->bytes, scope ? "scope " : "global scope",
                    scope ? scope->name->bytes : "");
    return false;
}

static COLD bool throw_about_method(const char *before, const Function *method, const char *after) {
    throw_error(CLASS(Error), "%s %s::%s()%s", before, method->scope->name->bytes, method->name->bytes, after);
    return false;
}

// A builtin class may have an instance method behind a static one of its own, as XMLReader has for open().
static Function *as_called_on(Object *object, Function *method) {
    if (LIKELY(!(method->modifiers & MODIFIER_STATIC)) || !function_is_builtin(method)) return method;
    const ObjectHandlers *handlers = object->class->handlers;
    Function *twin = handlers->missing_method ? handlers->missing_method(&object, method->name) : NULL;
    return twin ? twin : method;
}

bool dispatch_method(Object *object, String *name, Class *scope, Callable *callee) {
    Class *class = object->class;
    Function *method = method_look_up(class, name, scope);
    if (method && method_is_visible(method, scope))
        *callee = callable_of(as_called_on(object, method), object);
    else if (class == &class_Closure && string_is_caseless(name, "__invoke"))
        *callee = closure_invoke_method(object);
    else if (class->magic.call)
        callable_set_trampoline(callee, class->magic.call, name, object);
    else if (!method && class->handlers->missing_method && (method = class->handlers->missing_method(&object, name)))
        *callee = callable_of(method, object);
    else
        return throw_unreachable(class, method, name, scope);
    return true;
}

bool dispatch_static(Class *class, String *name, Class *scope, Object *self, Class *called, Callable *callee) {
    Function *method = class_recall_method(class, name);
    if (self && !object_is(self, class)) self = NULL;
    if (!method || !method_is_visible(method, scope)) {
        if (self && class->magic.call)
            callable_set_trampoline(callee, self->class->magic.call, name, self);
        else if (class->magic.call_static)
            callable_set_trampoline(callee, class->magic.call_static, name, called);
        else
            return throw_unreachable(class, method, name, scope);
        method = callee->function;
    } else {
        if (method->modifiers & MODIFIER_ABSTRACT) return throw_about_method("Cannot call abstract method", method, "");
        if (!self && !(method->modifiers & MODIFIER_STATIC))
            return throw_about_method("Non-static method", method, " cannot be called statically");
        *callee = callable_of(method, method->modifiers & MODIFIER_STATIC ? (void *)called : self);
    }
    if (class->kind == KIND_TRAIT)
        raise_deprecated(
            "Calling static trait method %s::%s is deprecated, it should only be called on a class using the trait",
            class->name->bytes, method->name->bytes);
    return true;
}

static bool dispatch_by_class_name(String *class_name, String *method, Class *scope, Callable *callee) {
    Class *class = class_require(class_name);
    return class && dispatch_static(class, method, scope, NULL, class, callee);
}

static bool dispatch_string(String *name, Class *scope, Callable *callee) {
    size_t length;
    if (name_is_qualified(name, &length)) {
        String *class = string_slice(name, 0, length),
               *method = string_slice(name, length + 2, name->length - length - 2);
        bool is_found = dispatch_by_class_name(class, method, scope, callee);
        string_release(class);
        string_release(method);
        return is_found;
    }
    Function *function = function_find(name);
    if (!function)
        throw_error(CLASS(Error), "Call to undefined function %s()", name->bytes);
    else
        *callee = callable_of(function, NULL);
    return function != NULL;
}

static bool fail(const char *message) {
    throw_error(CLASS(Error), "%s", message);
    return false;
}

static bool dispatch_array(const Array *pair, Class *scope, Callable *callee) {
    if (array_count(pair) != 2) return fail("Array callback must have exactly two elements");
    Value *first = array_find_int(pair, 0), *second = array_find_int(pair, 1);
    if (!first || !second) return fail("Array callback has to contain indices 0 and 1");
    Value target = value_deref(*first), method = value_deref(*second);
    if (target.tag != TAG_STRING && target.tag != TAG_OBJECT)
        return fail("First array member is not a valid class name or object");
    if (method.tag != TAG_STRING) return fail("Second array member is not a valid method");
    if (target.tag == TAG_OBJECT) return dispatch_method(target.object, method.string, scope, callee);
    return dispatch_by_class_name(target.string, method.string, scope, callee);
}

bool dispatch_value(Value value, Class *scope, Callable *callee) {
    if (value.tag == TAG_STRING) return dispatch_string(value.string, scope, callee);
    if (value.tag == TAG_ARRAY) return dispatch_array(value.array, scope, callee);
    if (value.tag == TAG_OBJECT && callable_resolve(value, callee, NULL)) return true;
    if (!has_thrown())
        throw_error(CLASS(Error), "%s of type %s is not callable", value.tag == TAG_OBJECT ? "Object" : "Value",
                    value_type_name(value));
    return false;
}
