// codegen/translate/guards.h: assumptions, and what is done when one is wrong.
//
// A guard *exits*, so that generic code runs the rest of the call. That is right for what is rare, since the path that
// goes on learns the most from it. What does happen takes a *slow path*, on which the runtime does just that operation.
#pragma once

#include "codegen/translate/builder.h"

// state.c: adds an instruction with the state of all the frames. A `whole` one has an entry for each variable.
Ssa *put_with_state(Builder *builder, Ssa model, Ssa *const *inputs, size_t count);
Ssa *put_with_whole_state(Builder *builder, Ssa model);

void guard(Builder *builder, Ssa *condition);
// For a guard that the profile may not turn into a slow path, nor --fail-guards make fail.
void guard_exactly(Builder *builder, Ssa *condition);
void guard_or_slow_path(Builder *builder, Ssa *condition);
// For a condition that the first run of this operation makes true.
void guard_warm(Builder *builder, Ssa *condition);
typedef void Guard(Builder *builder, Ssa *condition);

// After the operation is over.
void exit_if_thrown(Builder *builder, Ssa *has_thrown);
Ssa *has_thrown_value(Builder *builder);
// While a profile is being recorded, exits most of the time.
void guard_sample(Builder *builder);
// In a program that can have signals or a time limit.
void guard_no_interrupt(Builder *builder);
// A cycle needs an object or a reference, so what makes one serves the collector.
void poll_for_collection(Builder *builder);

// The value, known better wherever the slots hold it. The condition is true here, and is what shows that.
Ssa *refine(Builder *builder, Ssa *value, Facts facts, Ssa *condition);
static inline Ssa *refine_tags(Builder *builder, Ssa *value, uint32_t tags, Ssa *condition) {
    return refine(builder, value, facts_of_tags(tags), condition);
}
Ssa *guard_tags(Builder *builder, Ssa *value, uint32_t tags, Guard *how);
// Both leave the value with only those of these tags that are expected, and return false if none is. Any other tag
// exits, but `narrow` has a slow path if one is expected.
bool assume(Builder *builder, Ssa **value, uint32_t tags);
bool narrow(Builder *builder, Ssa **value, uint32_t tags);

// Counts. Each does nothing to a value that is surely not counted.
Ssa *retain(Builder *builder, Ssa *value);
Ssa *transfer(Builder *builder, Ssa *value);
void release(Builder *builder, Ssa *value);
void discard_later(Builder *builder, Ssa *value, uint32_t cell);
bool release_may_run_code(const Ssa *value);
