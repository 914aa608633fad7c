// sema/infer/heat.c: guesses where a program spends its time, when there is no profile to say.
//
// A routine runs as often as its callers do, times the rounds of the loops around each call. Most of a project's
// dependencies never run at all, so heat also fades with distance: how many classes lie between it and the entry.
#include "base/memory.h"
#include "sema/infer/plan.h"
#include "sema/ir/constants.h"

enum { ROUNDS_PER_LOOP = 8, DEEPEST_COUNTED_LOOP = 3, PASSES = 6, MOST_RUNS = 64 };
enum { FADING = 2, FARTHEST = 9 };

// Distance.

typedef struct Search {
    Routines queue;
    Map classes;
} Search;

static void reach(Search *search, const Code *code, uint32_t distance) {
    Routine *routine = code && !(code->flags & CODE_BUILTIN) ? routine_of(code) : NULL;
    if (!routine || routine->plan->distance <= distance) return;
    routine->plan->distance = distance;
    VECTOR_PUSH(&search->queue, routine);
}

static void reach_class(Search *search, const Class *class, uint32_t distance) {
    if (!class || !class_is_linked(class) || map_has_pointer(&search->classes, class)) return;
    map_put_pointer(&search->classes, class, NULL);
    ARRAY_FOR_EACH(entry, class->methods) reach(search, ((Function *)entry.value.pointer)->code, distance);
    ARRAY_FOR_EACH(entry, class->properties) {
        for (HookKind kind = 0; kind < HOOK_COUNT; kind++)
            reach(search, ((Property *)entry.value.pointer)->declaration->hooks[kind], distance);
    }
}

static void reach_from(Search *search, const Routine *routine) {
    uint32_t distance = routine->plan->distance;
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        Value name = operand_constant(routine, op->operands[0]);
        if (op->code == OP_CLOSURE) reach(search, op->description, distance);
        if (op->code == OP_DECLARE_CLASS && op->result.kind) reach_class(search, op->description, distance);
        if (op->code == OP_BEGIN_FUNCTION || op->code == OP_BEGIN_STATIC)
            reach(search, routine->plan->advice[point].callee, distance + 1);
        if (name.tag != TAG_STRING || (op->code != OP_BEGIN_NEW && op->code != OP_BEGIN_STATIC && op->code != OP_COPY))
            continue;
        reach_class(search, class_named(name.string), distance + 1);
        if (op->code == OP_COPY && program_declares_function(name.string))
            reach(search, function_named(name.string), distance + 1);
    }
}

// The project's own code is often found by name, where no search can follow.
static bool is_own(const Program *program, const File *file) {
    Text folder = path_folder(text_of_string(program->files.items[0]->unit->path));
    if (text_is(path_last_part(folder), "bin")) folder = path_folder(folder);
    Text rest = path_within(text_of_string(file->unit->path), folder);
    return rest.bytes && !strstr(rest.bytes, "/vendor/");
}

static void find_distances(const Program *program, const Routines *routines) {
    Search search = {0};
    VECTOR_FOR_EACH(routine, routines) (*routine)->plan->distance = FARTHEST;
    VECTOR_FOR_EACH(routine, &program->files.items[0]->routines) reach(&search, (*routine)->code, 0);
    VECTOR_FOR_EACH(file, &program->files) {
        if (is_own(program, *file))
            VECTOR_FOR_EACH(routine, &(*file)->routines) reach(&search, (*routine)->code, 1);
    }
    for (size_t next = 0; next < search.queue.count; next++) reach_from(&search, search.queue.items[next]);
}

// Runs.

static void for_each_op_with_rounds(Routine *routine, void (*visit)(Routine *routine, uint32_t point, double rounds)) {
    VECTOR(uint32_t) ends = {0};
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        double rounds = 1;
        while (ends.count && VECTOR_LAST(&ends) <= point) ends.count--;
        if (routine->ops.items[point].code == OP_LOOP) VECTOR_PUSH(&ends, routine->ops.items[point].target);
        for (size_t depth = 0; depth < ends.count && depth < DEEPEST_COUNTED_LOOP; depth++) rounds *= ROUNDS_PER_LOOP;
        visit(routine, point, rounds);
    }
}

static void pass_runs_on(Routine *routine, uint32_t point, double rounds) {
    const Routines *callees = routine->plan->advice[point].possible_callees;
    for (size_t i = 0; callees && i < callees->count; i++) {
        Plan *callee = callees->items[i]->plan;
        double runs = routine->plan->runs * rounds * (callee == routine->plan ? ROUNDS_PER_LOOP : 1) /
                      (callees->count > 1 ? 2 : 1);
        if (runs > callee->runs && routine->plan->distance <= callee->distance + 2)
            callee->runs = runs < MOST_RUNS ? runs : MOST_RUNS;
    }
}

static void add_heat(Routine *routine, UNUSED uint32_t point, double rounds) {
    routine->plan->heat += routine->plan->runs * rounds / (double)routine->ops.count;
}

static bool may_be_called_back(const Routine *routine) {
    const String *name = routine->code->function.name;
    return (routine->code->flags & (CODE_CLOSURE | CODE_GENERATOR | CODE_HOOK)) ||
           string_is_caseless(name, "__invoke") || string_is_caseless(name, "__get") ||
           string_is_caseless(name, "offsetGet") || string_is_caseless(name, "current");
}

void estimate_heat(const Program *program, const Routines *routines) {
    find_distances(program, routines);
    VECTOR_FOR_EACH(routine, routines) (*routine)->plan->runs = may_be_called_back(*routine) ? ROUNDS_PER_LOOP : 1;
    for (int pass = 0; pass < PASSES; pass++)
        VECTOR_FOR_EACH(routine, routines) for_each_op_with_rounds(*routine, pass_runs_on);
    VECTOR_FOR_EACH(routine, routines) {
        Plan *plan = (*routine)->plan;
        for_each_op_with_rounds(*routine, add_heat);
        plan->priority = plan->heat < MOST_RUNS ? plan->heat : MOST_RUNS;
        for (uint32_t step = 0; step < plan->distance; step++) plan->priority /= FADING;
    }
}
