// sema/infer/budget.c: spends a build's time on the routines that seem hottest, and refuses the others a fast version.
#include "sema/infer/plan.h"

// In operations.
enum {
    OPERATION_BUDGET = 28000,
    LEAST_RELEASE_BUDGET = 170000,
    MOST_RELEASE_BUDGET = 260000,
    FAVOURED_BUDGET = 20000,
    UNPROFILED_BUDGET = 3000,
    COST_OF_ANY_VERSION = 16,
    SIZE_THAT_COSTS_DOUBLE = 1000,
    LONGEST_FAVOURED_BY_GUESS = 400,
    LONGEST_WORTH_BUILDING = 2000
};
// Below this many runs of its average operation, a profiled routine takes no time to speak of. But what a site does
// once, it does for every request.
enum { LEAST_PROFILED_HEAT = 30 };

static size_t plan_size(const Routine *routine) {
    size_t size = 1;
    for (uint32_t point = 0; point < routine->ops.count; point++) size += plan_builds(routine, point);
    return size;
}

// LLVM's time for each operation grows with the size of the function.
static size_t cost_of(const Routine *routine) {
    size_t size = plan_size(routine);
    return COST_OF_ANY_VERSION + size + size * size / SIZE_THAT_COSTS_DOUBLE;
}

static int hotter_first(const void *left, const void *right) {
    const Plan *one = (*(Routine *const *)left)->plan, *other = (*(Routine *const *)right)->plan;
    if (one->priority != other->priority) return one->priority > other->priority ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

// A larger program may take longer to build.
static size_t budget_for(size_t total, bool is_release) {
    if (!is_release) return OPERATION_BUDGET;
    return total / 2 < LEAST_RELEASE_BUDGET  ? LEAST_RELEASE_BUDGET
           : total / 2 > MOST_RELEASE_BUDGET ? MOST_RELEASE_BUDGET
                                             : total / 2;
}

// A `throw` leaves the fast version anyway, so it may as well do so before the exception is made.
static void leave_out_throws(const Routine *routine) {
    Advice *advice = routine->plan->advice;
    if (routine->plan->observations || !routine->ops.count || advice->leads_to_throw) return;
    for (uint32_t point = 0; point < routine->ops.count; point++)
        advice[point].is_unvisited = advice[point].leads_to_throw;
}

// What a profile never saw may be new, so a little of that is kept too.
void keep_the_hottest(const Program *program, Routines *routines, PlanOptions options) {
    size_t total = 0;
    VECTOR_FOR_EACH(routine, routines) total += (*routine)->ops.count;
    size_t budget = budget_for(total, options.is_release);
    size_t spent[2] = {0}, limits[2] = {options.profile ? UNPROFILED_BUDGET : budget, budget};
    bool is_site = program->options->web_root.bytes, is_lavish = !options.profile && total > UNPROFILED_BUDGET;
    estimate_heat(program, routines);
    VECTOR_FOR_EACH(routine, routines) {
        Plan *plan = (*routine)->plan;
        if (is_lavish) leave_out_throws(*routine);
        if (plan->work > 0) plan->priority = plan->work / (double)plan_size(*routine);
    }
    VECTOR_SORT(routines, hotter_first);
    VECTOR_FOR_EACH(routine, routines) {
        Plan *plan = (*routine)->plan;
        bool is_profiled = plan->work > 0;
        if (plan->refusal) continue;
        if (is_profiled && plan->priority < LEAST_PROFILED_HEAT && !is_site)
            plan->refusal = "the profile shows that it hardly runs";
        else if (!plan->may_repeat && !is_profiled && !(is_lavish && !((*routine)->code->flags & CODE_FILE)))
            plan->refusal = "it has no loop, and is not called from one";
        else if (plan_size(*routine) > LONGEST_WORTH_BUILDING)
            plan->refusal = "it would take too long to build";
        else if ((spent[is_profiled] += cost_of(*routine)) > limits[is_profiled])
            plan->refusal = "others seem to take more time";
        plan->is_favoured =
            spent[is_profiled] <= FAVOURED_BUDGET && !(is_lavish && plan_size(*routine) > LONGEST_FAVOURED_BY_GUESS);
    }
}
