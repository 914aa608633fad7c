// rt/core/ops/quick_call.h: the last step of a call. Unlike those in quick.h, its common case runs PHP code.
#pragma once

#include "rt/core/calls/dispatch.h"
#include "rt/core/ops/operations.h"

INLINE void finish_call(Value *result, Value *callee, size_t flags) {
    Value holder = callee[HOLDER_SLOT];
    if (UNLIKELY(flags & CALL_CONSTRUCTS)) {
        if (has_thrown()) holder.object->header.flags |= OBJECT_DESTRUCTED;
        value_replace(result, holder);
        return;
    }
    if (UNLIKELY(result->tag == TAG_REFERENCE) && !(flags & CALL_KEEPS_REFERENCE)) *result = value_unwrap(*result);
    value_release(holder);
}

// Whether op_call has nothing to check first.
INLINE bool call_is_plain(const Value *callee) {
    const Function *function = callee[FUNCTION_SLOT].pointer;
    return !(function->code->flags & (CODE_HAS_REFERENCE_PARAMETER | CODE_NO_DISCARD));
}

INLINE void call_as_checked(Value *result, Value *callee, size_t count, size_t flags) {
    function_enter(result, callee[FUNCTION_SLOT].pointer, callee[HOLDER_SLOT].pointer, callee + CALLEE_SLOTS,
                   count - CALLEE_SLOTS);
    finish_call(result, callee, flags);
}
