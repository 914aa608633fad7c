// eval/query.h: builtins that only look at their one argument, which the interpreter answers without calling them.
#pragma once

#include "rt/core/ops/quick_call.h"

typedef struct Query {
    const Function *function;
    uint32_t tags;  // those that pass a test, or the one whose size is asked for
    bool is_size;
} Query;

// NULL if the function is none of them.
const Query *query_for(const Function *function);

// False if the callee is another function this time, or has more to do. The argument is not released.
INLINE bool query_answer(const Query *query, Value *result, const Value *callee) {
    const Value *argument = &callee[CALLEE_SLOTS];
    if (UNLIKELY(callee[FUNCTION_SLOT].pointer != query->function)) return false;
    bool has_tag = query->tags >> argument->tag & 1;
    if (!query->is_size) {
        result->tag = has_tag ? TAG_TRUE : TAG_FALSE;
        return true;
    }
    if (UNLIKELY(!has_tag)) return false;
    result->integer = argument->tag == TAG_STRING ? (int64_t)argument->string->length : array_count(argument->array);
    result->tag = TAG_INT;
    return true;
}
