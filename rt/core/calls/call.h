// rt/core/calls/call.h: calling PHP functions from C.
//
// Arguments are borrowed. One that is a reference stays so for a by-reference parameter; a plain value there gives
// PHP's warning. Results are owned and never references; they are null after a throw. Nothing is called while an
// exception is pending.
#pragma once

#include "rt/core/calls/frame.h"

// The `count, arguments` of the functions below, from a list of values.
#define ARGUMENTS(...) \
    sizeof((Value[]){__VA_ARGS__}) / sizeof(Value), (Value[]) { __VA_ARGS__ }
#define NO_ARGUMENTS 0, NULL

Value function_call(Function *function, void *receiver, size_t count, const Value *arguments);
// The same, but gives a reference if the function returns one.
Value function_call_for_reference(Function *function, void *receiver, size_t count, const Value *arguments);
// Integer keys are positional and string keys are names.
Value function_call_with_array(Function *function, void *receiver, Array *arguments);
// The method must exist; its visibility is ignored.
Value method_call_by_name(Object *object, String *name, size_t count, const Value *arguments);
// The same for a literal name.
#define method_call(object, name, ...) method_call_by_name(object, LITERAL(name), __VA_ARGS__)

// A resolved callable. It owns what keeps its function and receiver alive, so it can be stored.
typedef struct Callable {
    Function *function;  // NULL in an empty one
    void *receiver;
    Value holder;  // report it in a `visit` handler
} Callable;

// Resolves a value as the running code sees it. On failure gives PHP's reason in *problem, if that is not NULL.
bool callable_resolve(Value value, Callable *callable, String **problem);
bool value_is_callable(Value value);
// As is_callable() names it.
String *callable_name(Value value);
// The closure, string or array that stands for it, as spl_autoload_functions() shows.
Value callable_to_value(const Callable *callable);
bool callables_equal(const Callable *left, const Callable *right);

INLINE Callable callable_copy(const Callable *callable) {
    value_retain(callable->holder);
    return *callable;
}

INLINE void callable_release(Callable *callable) {
    Value holder = callable->holder;
    *callable = (Callable){0};
    value_release(holder);
}

INLINE Value callable_call(const Callable *callable, size_t count, const Value *arguments) {
    return function_call(callable->function, callable->receiver, count, arguments);
}
