// rt/core/library/builtin.h: what the code generated from stubs is made of. docs/builtins.md describes that code.
#pragma once

#include "base/name_index.h"
#include "rt/core/calls/call.h"
#include "rt/core/errors/errors.h"
#include "rt/core/request/symbols.h"

typedef struct Extension {
    const char *name;
    uint32_t function_count, class_count, constant_count;
    Code *const *functions;
    Class *const *classes;
    Constant *const *constants;
    NameIndex function_index, class_index, constant_index;
    const struct Offer *offers;  // see offer.h; may be NULL
} Extension;

// Among those linked into the program, whatever the case; NULL if there is none.
const Extension *extension_find(const String *name);

// What a variadic parameter received. Borrowed; the values are references if the parameter is by reference.
typedef struct Variadic {
    Value *values;
    size_t count;
    Array *named;  // NULL if there are none; only with #[CollectsNamed]
} Variadic;

// The positional arguments, then the named ones.
INLINE Array *variadic_to_array(Variadic variadic) {
    Array *array = array_new(variadic.count);
    for (size_t i = 0; i < variadic.count; i++) array_append(array, value_retain(variadic.values[i]));
    ARRAY_FOR_EACH(entry, variadic.named ? variadic.named : &empty_array)
        array_set(array, entry.key, value_retain(*entry.slot));
    return array;
}

// Checks the count, fills in skipped arguments and coerces every argument in place to its parameter's type, apart
// from `callable` ones. False after throwing. An adaptor calls it only when its own quick tests fail.
bool builtin_bind(Frame *frame);
// Coerces argument `position` (from 0) to a type, or throws PHP's TypeError and returns false.
bool builtin_coerce(Frame *frame, uint32_t position, const Type *type);
// Resolves argument `position` (from 0), or throws PHP's TypeError and returns false.
bool builtin_callable(Frame *frame, uint32_t position, Callable *callable);

INLINE void builtin_enter(Frame *frame, Function *function, void *receiver, Value *arguments, size_t count) {
    frame->caller = request.frame;
    frame->function = function;
    frame->receiver = receiver;
    frame->argument_count = (uint32_t)(count & ~COUNT_HAS_NAMED);
    frame->flags = FRAME_HAS_ARGUMENTS | (count & COUNT_HAS_NAMED ? FRAME_HAS_NAMED : 0);
    frame->arguments = arguments;
    request.frame = frame;
}

void builtin_release_extras(Frame *frame);

INLINE void builtin_leave(Frame *frame) {
    request.frame = frame->caller;
    for (uint32_t i = 0, count = frame->argument_count; i < count; i++) value_release(frame->arguments[i]);
    if (UNLIKELY(frame->flags & (FRAME_HAS_NAMED | FRAME_HAS_ORIGINALS))) builtin_release_extras(frame);
}

INLINE Variadic builtin_variadic(const Frame *frame, uint32_t first) {
    uint32_t count = frame->argument_count;
    return (Variadic){
        .values = frame->arguments + first,
        .count = count > first ? count - first : 0,
        .named = frame->flags & FRAME_HAS_NAMED ? frame->arguments[count].array : NULL,
    };
}

// How many arguments the running builtin was given.
INLINE uint32_t builtin_argument_count(void) { return request.frame->argument_count; }
// Throws "must not contain any null bytes" for argument `position` (from 1) and returns false, if it has any.
bool argument_is_path(const String *string, uint32_t position);
