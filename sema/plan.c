// sema/plan.c: chooses the routines that get a fast version, and their form.
#include "sema/plan.h"

#include <stdlib.h>

#include "base/memory.h"
#include "rt/core/ini.h"
#include "sema/constants.h"
#include "sema/profile.h"

// LLVM's time grows faster than a function's size. The budget keeps a large program's default build short.
enum {
    MOST_OPERATIONS = 6000,
    MOST_SLOTS = 400,
    MOST_PARAMETERS = 24,
    LARGEST_LEAF = 16,
    OPERATION_BUDGET = 28000,
    RELEASE_BUDGET = 250000,
    UNPROFILED_BUDGET = 3000,
    COST_OF_ANY_VERSION = 16,
    LONGEST_WORTH_BUILDING = 2000
};
// Below this many runs of its average operation, a profiled routine takes no time to speak of.
enum { LEAST_PROFILED_HEAT = 30, FAVOURED_WORK = 1000000 };

static Hazards hazards;

Hazards plan_hazards(void) { return hazards; }

bool plan_reenters_at(const Routine *routine, uint32_t point) {
    return fast_form(routine) && routine->plan->advice[point].is_outermost_loop;
}

// Variables that other code can reach.

typedef struct Globals {
    Map names;
    bool are_all_reachable;
} Globals;

static void note_globals(Globals *globals, const Routine *routine) {
    VECTOR_FOR_EACH(op, &routine->ops) {
        bool is_by_name = op->code == OP_READ_NAMED || op->code == OP_PLACE_NAMED || op->code == OP_UNSET_NAMED;
        if (op->code == OP_GLOBALS) globals->are_all_reachable = true;
        if (op->code != OP_BIND_GLOBAL && !(is_by_name && (op->detail & FETCH_GLOBAL))) continue;
        Value name = operand_constant(routine, op->operands[op->code == OP_BIND_GLOBAL]);
        if (name.tag == TAG_STRING)
            map_put(&globals->names, text_of_string(name.string), NULL);
        else
            globals->are_all_reachable = true;
    }
}

static void find_exposed(Routine *routine, const Globals *globals) {
    const Code *code = routine->code;
    routine->plan->is_exposed = NEW_ARRAY(bool, code->variable_count);
    for (uint32_t i = 0; i < code->variable_count; i++) {
        bool is_global =
            globals->are_all_reachable || map_has(&globals->names, text_of_string(code->variable_names[i]));
        // Opening a URL sets this one in the caller.
        routine->plan->is_exposed[i] = routine->uses_variables_by_name ||
                                       string_is(code->variable_names[i], "http_response_header") ||
                                       ((code->flags & CODE_FILE) && is_global);
    }
}

// Forms.

static bool is_built(const Routine *routine, uint32_t point) {
    return routine->ops.items[point].is_reachable && !routine->plan->advice[point].is_unvisited;
}

static size_t plan_size(const Routine *routine) {
    size_t size = 1;
    for (uint32_t point = 0; point < routine->ops.count; point++) size += is_built(routine, point);
    return size;
}

static const char *find_refusal(const Routine *routine) {
    const Code *code = routine->code;
    if (code->flags & CODE_INITIALIZER) return "it is a constant expression";
    if ((code->function.modifiers & MODIFIER_ABSTRACT) ||
        (routine->class && routine->class->declaration->kind == KIND_INTERFACE))
        return "it has no body";
    // Every exit stores each parameter that is still borrowed, so the code grows as the square of their number.
    if (code->parameter_count > MOST_PARAMETERS) return "it has too many parameters";
    return routine->plan->is_too_large ? "it is too large" : NULL;
}

static FastForm form_for(const Routine *routine) {
    const Code *code = routine->code;

    uint32_t awkward = CODE_FILE | CODE_GENERATOR | CODE_VARIADIC | CODE_DEPRECATED | CODE_RETURNS_REFERENCE;
    for (uint32_t i = 0; i < code->variable_count; i++)
        if (routine->plan->is_exposed[i]) return FAST_BODY;
    return (code->flags & awkward) || routine->uses_arguments || routine->uses_variables_by_name ? FAST_BODY
                                                                                                 : FAST_FUNCTION;
}

bool op_needs_frame(const Op *op, const Advice *advice) {
    bool is_call = op_info[op->code].result == RESULT_PAIR;
    if (advice->is_unvisited) return false;
    return op->code == OP_LOOP || op->code == OP_ECHO ||
           (is_call && !(op->code == OP_BEGIN_FUNCTION && advice->callee && (advice->callee->flags & CODE_PURE)));
}

static bool is_leaf(const Routine *routine) {
    size_t size = 0;
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        if (is_built(routine, point) && op_needs_frame(op, &routine->plan->advice[point])) return false;
        size += is_built(routine, point) && op->code != OP_PARAMETER && op->code != OP_COPY;
    }
    return routine->plan->form == FAST_FUNCTION && size <= LARGEST_LEAF;
}

static void mark_outermost_loops(Routine *routine) {
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        if (op->code != OP_LOOP || !op->is_reachable) continue;
        routine->plan->advice[point].is_outermost_loop = true;
        point = op->target - 1;
    }
}

// Choosing.

static int hotter_first(const void *left, const void *right) {
    const Plan *one = (*(Routine *const *)left)->plan, *other = (*(Routine *const *)right)->plan;
    if (one->priority != other->priority) return one->priority > other->priority ? -1 : 1;
    return one->number < other->number ? -1 : 1;
}

// What a profile never saw may be new, so a little of that is kept too.
static void keep_the_hottest(const Program *program, Routines *routines, PlanOptions options) {
    size_t budget = options.is_release ? RELEASE_BUDGET : OPERATION_BUDGET, total = 0;
    size_t spent[2] = {0}, limits[2] = {options.profile ? UNPROFILED_BUDGET : budget, budget};
    estimate_heat(program, routines);
    VECTOR_FOR_EACH(routine, routines) {
        Plan *plan = (*routine)->plan;
        if (plan->work > 0) plan->priority = plan->heat = plan->work / (double)plan_size(*routine);
    }
    qsort((void *)routines->items, routines->count, sizeof *routines->items, hotter_first);
    VECTOR_FOR_EACH(routine, routines) total += (*routine)->ops.count;
    VECTOR_FOR_EACH(routine, routines) {
        Plan *plan = (*routine)->plan;
        bool is_profiled = plan->work > 0, is_lavish = !options.profile && total > UNPROFILED_BUDGET;
        if (plan->refusal) continue;
        if (is_profiled && plan->heat < LEAST_PROFILED_HEAT)
            plan->refusal = "the profile shows that it hardly runs";
        else if (plan->heat < 1.01 && !(is_lavish && !((*routine)->code->flags & CODE_FILE)))
            plan->refusal = "it has no loop, and is not called from one";
        else if (plan_size(*routine) > LONGEST_WORTH_BUILDING)
            plan->refusal = "it would take too long to build";
        else if ((spent[is_profiled] += plan_size(*routine) + COST_OF_ANY_VERSION) > limits[is_profiled])
            plan->refusal = "others seem to take more time";
    }
}

// Hazards.

// A generator or fiber runs its `finally` blocks when it is freed, and a stream tells its wrapper and filters.
static bool may_run_on_freeing(const Code *code) {
    static const char *const methods[] = {"__destruct", "stream_open", "dir_opendir", "filter", "onclose"};
    for (uint32_t i = 0; i < code->region_count; i++)
        if (code->regions[i].kind == REGION_FINALLY) return true;
    for (size_t i = 0; code->lexical_scope && i < COUNT_OF(methods); i++)
        if (string_is_caseless(code->function.name, methods[i])) return true;
    return false;
}

static Hazards find_hazards(const Program *program) {
    if (program->may_load_code) return (Hazards){true, true, true, true};
    Hazards found = {.interrupts = ini_int(INI_MAX_EXECUTION_TIME) || is_interned("set_time_limit") ||
                                   is_interned("max_execution_time") || is_interned("pcntl_async_signals")};
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        found.destructors |= may_run_on_freeing((*routine)->code);
        found.hooks |= !!((*routine)->code->flags & CODE_HOOK);
    }
    return found;
}

bool plan_program(Program *program, PlanOptions options) {
    if (options.level == 0) return true;
    Routines routines = {0};
    Globals globals = {.are_all_reachable = program->may_load_code};
    hazards = find_hazards(program);
    hierarchy_build(program);
    PROGRAM_FOR_EACH_ROUTINE(routine, program) note_globals(&globals, *routine);
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        Plan *plan = (*routine)->plan = NEW(Plan);
        plan->number = routines.count;
        plan->is_too_large = (*routine)->ops.count > MOST_OPERATIONS || (*routine)->code->slot_count > MOST_SLOTS;
        plan->refusal = find_refusal(*routine);
        plan->advice = NEW_ARRAY(Advice, (*routine)->ops.count);
        find_exposed(*routine, &globals);
        VECTOR_PUSH(&routines, *routine);
    }
    bool is_profile_of_use = !options.profile || profile_match(options.profile, program);
    if (!is_profile_of_use) options.profile = NULL;
    infer_program(program);
    if (options.level == 1) keep_the_hottest(program, &routines, options);
    bool is_one_file = program->files.count == 1 && !program->may_load_code;
    VECTOR_FOR_EACH(each, &routines) {
        Routine *routine = *each;
        if (routine->plan->refusal) continue;
        routine->plan->form = form_for(routine);
        routine->plan->is_exit = NEW_ARRAY(bool, routine->ops.count);
        routine->plan->is_leaf = is_leaf(routine);
        routine->plan->is_favoured = routine->plan->distance <= 1 || routine->plan->work > FAVOURED_WORK;
        mark_outermost_loops(routine);
        find_live_variables(routine, (routine->code->flags & CODE_FILE) && !is_one_file);
    }
    return is_profile_of_use;
}

void plan_print(FILE *stream, const File *file) {
    VECTOR_FOR_EACH(each, &file->routines) {
        const Routine *routine = *each;
        const Plan *plan = routine->plan;
        const char *refusal = plan ? plan->refusal : "-O0 makes none";
        fprintf(stream, "%s, line %u: %s%s\n", routine_name(routine).bytes, routine->code->line,
                refusal ? "no fast version, as " : "fast version", refusal ? refusal : "");
        if (!plan || !plan->variables) continue;
        for (uint32_t i = 0; i < routine->code->variable_count; i++)
            fprintf(stream, "    $%s: %s%s\n", routine->code->variable_names[i]->bytes,
                    guess_to_text(plan->variables[i]).bytes, plan->is_exposed[i] ? ", kept in memory" : "");
        fprintf(stream, "    returns %s\n", guess_to_text(plan->returned).bytes);
    }
}
