// rt/core/library/callback.h: the calls of call.h, inline, for the loops that make one in each round.
#pragma once

#include "rt/core/calls/dispatch.h"
#include "rt/core/errors/errors.h"

enum { ARGUMENTS_ON_STACK = 8 };

// The rare cases of what follows.
Value function_call_with_care(Function *function, void *receiver, size_t count, const Value *arguments);
COLD Value result_after_throw(OWNED Value result);

// As function_call_for_reference.
INLINE Value function_call_inline(Function *function, void *receiver, size_t count, const Value *arguments) {
    if (UNLIKELY(count > ARGUMENTS_ON_STACK || has_thrown() ||
                 (function->code->flags & (CODE_HAS_REFERENCE_PARAMETER | CODE_USES_CALLER_FRAME))))
        return function_call_with_care(function, receiver, count, arguments);
    Value result, copies[ARGUMENTS_ON_STACK];
    for (size_t i = 0; i < count; i++) copies[i] = value_copy(arguments[i]);
    function_enter(&result, function, receiver, copies, count);
    return UNLIKELY(has_thrown()) ? result_after_throw(result) : result;
}

// As callable_call.
INLINE Value callable_call_inline(const Callable *callable, size_t count, const Value *arguments) {
    return value_unwrap(function_call_inline(callable->function, callable->receiver, count, arguments));
}
