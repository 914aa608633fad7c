// sema/infer/heat.c: guesses where a program spends its time, when there is no profile to say.
//
// A routine runs as often as its busiest caller does, times the rounds of the loops around the call. That finds a
// program's inner loops, but not the helpers that a framework calls from everywhere and never in a loop. So a routine
// also has a popularity, which is the sum of its callers' likelihoods.
#include <math.h>

#include "base/memory.h"
#include "sema/infer/plan.h"
#include "sema/program/inputs.h"

enum { ROUNDS_PER_LOOP = 8, DEEPEST_COUNTED_LOOP = 3, PASSES = 6, MOST_RUNS = 64 };
enum { POPULARITY_PASSES = 3, CALLERS_THAT_LIKELIHOOD_IS_WORTH = 4, SIZE_OF_ANY_ROUTINE = 16 };

// A project runs most of its own code, and little of its dependencies'.
enum { WORTH_OF_OWN_CODE = 8 };

typedef void Visit(Routine *routine, uint32_t point, double rounds);

static void for_each_op_with_rounds(Routine *routine, Visit *visit) {
    VECTOR(uint32_t) ends = {0};
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        double rounds = 1;
        while (ends.count && VECTOR_LAST(&ends) <= point) ends.count--;
        if (routine->ops.items[point].code == OP_LOOP) VECTOR_PUSH(&ends, routine->ops.items[point].target);
        for (size_t depth = 0; depth < ends.count && depth < DEEPEST_COUNTED_LOOP; depth++) rounds *= ROUNDS_PER_LOOP;
        visit(routine, point, rounds);
    }
}

static double likelihood(const Routine *routine) { return ldexp(1, -(int)routine->plan->doubt); }

// Runs.

static void pass_runs_on(Routine *routine, uint32_t point, double rounds) {
    const Routines *callees = routine->plan->advice[point].possible_callees;
    for (size_t i = 0; callees && i < callees->count; i++) {
        Plan *callee = callees->items[i]->plan;
        double runs = routine->plan->runs * rounds * (callee == routine->plan ? ROUNDS_PER_LOOP : 1) /
                      (callees->count > 1 ? 2 : 1);
        if (runs > callee->runs && routine->plan->doubt <= callee->doubt + 1)
            callee->runs = runs < MOST_RUNS ? runs : MOST_RUNS;
    }
}

static void add_heat(Routine *routine, UNUSED uint32_t point, double rounds) {
    routine->plan->heat += routine->plan->runs * rounds / (double)routine->ops.count;
}

// By the runtime or a builtin, where no call shows.
static bool may_be_called_back(const Routine *routine) {
    static const char *const names[] = {"__invoke",     "__get",      "__set",     "__isset",   "__call",
                                        "__callStatic", "__toString", "offsetGet", "offsetSet", "offsetExists",
                                        "count",        "current",    "key",       "next",      "valid"};
    for (size_t i = 0; routine->class && i < COUNT_OF(names); i++)
        if (string_is_caseless(routine->code->function.name, names[i])) return true;
    return routine->code->flags & (CODE_CLOSURE | CODE_GENERATOR | CODE_HOOK);
}

// Popularity. The square roots keep a few deep loops, or one chain of popular callers, from outweighing all else.

static void pass_popularity_on(Routine *routine, uint32_t point, double rounds) {
    const Routines *callees = routine->plan->advice[point].possible_callees;
    double weight = likelihood(routine) * sqrt((1 + routine->plan->popularity) * rounds), total = 0;
    for (size_t i = 0; callees && i < callees->count; i++) total += likelihood(callees->items[i]);
    for (size_t i = 0; callees && i < callees->count; i++)
        callees->items[i]->plan->priority += weight * likelihood(callees->items[i]) / total;
}

// Each pass adds up the next values in `priority`.
static void find_popularity(const Routines *routines) {
    for (int pass = 0; pass < POPULARITY_PASSES; pass++) {
        VECTOR_FOR_EACH(routine, routines) (*routine)->plan->priority = 0;
        VECTOR_FOR_EACH(routine, routines) for_each_op_with_rounds(*routine, pass_popularity_on);
        VECTOR_FOR_EACH(routine, routines) (*routine)->plan->popularity = (*routine)->plan->priority;
    }
}

void estimate_heat(const Program *program, const Routines *routines) {
    estimate_doubt(program);
    find_popularity(routines);
    VECTOR_FOR_EACH(routine, routines) (*routine)->plan->runs = may_be_called_back(*routine) ? ROUNDS_PER_LOOP : 1;
    for (int pass = 0; pass < PASSES; pass++)
        VECTOR_FOR_EACH(routine, routines) for_each_op_with_rounds(*routine, pass_runs_on);
    VECTOR_FOR_EACH(routine, routines) {
        Plan *plan = (*routine)->plan;
        for_each_op_with_rounds(*routine, add_heat);
        plan->priority = (plan->popularity + CALLERS_THAT_LIKELIHOOD_IS_WORTH * likelihood(*routine)) *
                         fmin(plan->heat, MOST_RUNS) / cbrt((double)(*routine)->ops.count + SIZE_OF_ANY_ROUTINE);
        if (is_own_code(program, (*routine)->file)) plan->priority *= WORTH_OF_OWN_CODE;
    }
}
