// codegen/translate/call.h: calls whose callee is certain, be they written as calls or implied by another operation.
#pragma once

#include "codegen/translate/operation.h"

typedef struct Call {
    const Routine *callee;
    Ssa *function, *receiver;
    Ssa **arguments;  // by parameter; NULL where it is omitted
    size_t flags;     // CALL_
} Call;

// callees.c

// The method that a call from here finds in the object, which a guard may have to make sure of; or NULL.
const Function *certain_method(Builder *builder, Ssa **object, String *name);
// The class that the first operand is sure to mean, or for `static` one whose method of this name all of its subclasses
// are sure to share; or NULL.
const Class *class_for_method(Builder *builder, String *name);
// After a call has been begun in any way: makes sure of the callee that the advice names.
void settle_callee(Builder *builder);
// Whether a Function is one that runs this code in its own scope.
Ssa *is_function_of(Builder *builder, Ssa *function, const Code *code);
Ssa *refine_function(Builder *builder, Ssa *function, const Code *code, Ssa *condition);

// direct.c

// Whether `call_directly` can make it. If so, the arguments have been checked and converted.
bool call_prepare(Builder *builder, Call *call);
// Takes over a count on each argument, and sets the result. The caller has a count on the receiver.
void call_directly(Builder *builder, const Call *call);
// Sets the result of an operation that has called something.
void call_finish(Builder *builder, size_t flags, Ssa *result, Throwing throwing);
// The operation's result is that of a method or hook of the object, given these borrowed values. False if it is NULL.
bool call_implied(Builder *builder, Ssa *object, const Function *method, Ssa *const *arguments, size_t count);
// The same by name, if one is certain.
bool call_implied_method(Builder *builder, Ssa *object, const char *name, Ssa *const *arguments, size_t count);
// NULL if it may differ from one call to the next.
const Class *call_scope(const Call *call);

// inline.c

bool is_worth_inlining(const Builder *builder, const Routine *callee);
// Every parameter has its argument.
void inline_call(Builder *builder, const Call *call, uint32_t argument_count);
// Ends the path with the epilogue of an inlined routine.
void inline_return(Builder *builder, Ssa *result);

// intrinsics.c: builtins that need no frame. It sets the result, and leaves the arguments to be released.
bool call_builtin_inline(Builder *builder, const Code *builtin, Ssa **arguments, uint32_t count);
// For a call that `is_compact`. The builtin would look in slots that do not hold the variables, so this never calls it.
bool translate_compact(Builder *builder);
bool builtin_needs_no_frame(const Code *builtin);
