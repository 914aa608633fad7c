// rt/core/calls/closure.h: Closure objects. A closure owns its Function, that function's bound object and its statics.
#pragma once

#include "rt/core/calls/call.h"

typedef struct Closure {
    Function function;
    Function *origin;  // what it was made from, whose static variables it shares; NULL for a closure expression
} Closure;

INLINE Function *closure_function(Object *closure) { return &NATIVE(Closure, closure)->function; }
// The object that holds a function with FUNCTION_IS_CLOSURE. Borrowed.
INLINE Object *closure_of_function(Function *function) { return OBJECT_OF_NATIVE((Closure *)function); }

// A closure for a closure expression.
Object *closure_new(Code *code, Class *scope, void *receiver, OWNED const Value *captures);
// As `function(...)`.
Object *closure_from_function(Function *function, void *receiver);
// The closure's __invoke method, which has the closure's own signature. The caller releases it.
Callable closure_invoke_method(Object *closure);
