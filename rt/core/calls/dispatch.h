// rt/core/calls/dispatch.h: finds the function that a call means. Shared by the call operations and by callables.
#pragma once

#include "rt/core/calls/call.h"
#include "rt/core/calls/frame.h"

// The method that `scope` reaches by this name: its own private one, if the class hides that. It may not be visible.
Function *method_look_up(const Class *class, String *name, const Class *scope);

// Each of these fills in an owned Callable, or throws as PHP does and returns false.
bool dispatch_method(Object *object, String *name, Class *scope, Callable *callee);
// `self` is the caller's $this, which a non-static method then runs on. `called` is what `static` is to mean.
bool dispatch_static(Class *class, String *name, Class *scope, Object *self, Class *called, Callable *callee);
// As `$value(...)`.
bool dispatch_value(Value value, Class *scope, Callable *callee);

// A callable for `function` on `receiver` that holds the receiver if it is an object.
INLINE Callable callable_of(Function *function, void *receiver) {
    if (function->modifiers & MODIFIER_STATIC) receiver = receiver_class(receiver);
    return (Callable){function, receiver,
                      receiver_object(receiver) ? value_object(object_retain(receiver)) : value_pointer(receiver)};
}
// Stands for `name` by calling `magic`, which is __call or __callStatic.
void callable_set_trampoline(Callable *callable, Function *magic, String *name, void *receiver);

// False after throwing, if the function looks at its caller and so must be called by name.
bool function_allows_dynamic_call(const Function *function);
// The position of the parameter with this name; `parameter_count` if there is none.
uint32_t parameter_position(const Code *code, const String *name);
// Calls with an array whose elements are already references or not as the parameters want.
void call_with_names(Value *result, Function *function, void *receiver, OWNED Value *arguments, size_t positional_count,
                     const Array *names);
void call_with_prepared_array(Value *result, Function *function, void *receiver, Array *arguments);
// Fills an empty array for that, as a callback's arguments are passed. May throw.
void arguments_prepare(Array *prepared, const Function *function, Array *arguments);
// Whether a named argument may be added to these. Throws if not.
bool named_argument_fits(const Code *code, const String *name, bool is_repeated);
bool named_argument_is_allowed(const Code *code, const Array *arguments, String *name);
COLD void warn_value_for_reference(const Function *function, size_t position);

// The quick case of spreading: false, having done nothing, if there are names or references to consider.
bool arguments_add_plain_list(Array *prepared, const Function *function, const Array *list);

INLINE void function_enter(Value *result, Function *function, void *receiver, Value *arguments, size_t count) {
    function->entry(result, function, function->flags & FUNCTION_IS_BOUND ? function->bound : receiver, arguments,
                    count);
}
