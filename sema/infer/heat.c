// sema/infer/heat.c: guesses where a program spends its time, when there is no profile to say.
//
// A routine is called as often as all of its callers call it. So the calls are passed along the graph for a few rounds,
// each weighed by how likely its caller is and by the loops around it. A framework's helper, which is called from
// everywhere and never in a loop, comes out as hot as a program's inner loop does, and so does what either calls.
//
// Guesses multiply their errors, so each factor is damped by an exponent. docs/performance.md says how good they are.
#include <math.h>

#include "base/memory.h"
#include "sema/infer/plan.h"

enum { PASSES = 4, DEEPEST_COUNTED_LOOP = 3, SIZE_OF_ANY_ROUTINE = 16 };

static const double CALLS_PER_LOOP = 3, ROUNDS_PER_LOOP = 6, CALLS_OF_CALLBACK = 2, CALLS_OF_TEMPLATE = 8,
                    CALLS_OF_AUTOLOADER = 30;
static const double DAMPING_OF_CHANCE = 0.125, DAMPING_OF_CALLER = 0.4, DAMPING_OF_FAN_OUT = 0.2;
static const double WORTH_OF_TOP_LEVEL = 0.3;

typedef struct Edge {
    const Plan *caller, *callee;
    double weight;
} Edge;
typedef VECTOR(Edge) Edges;

static double likelihood(const Routine *routine) { return exp2(-routine->plan->doubt); }

static double times_per_loop(const Advice *advice, double times) {
    return pow(times, advice->loop_depth < DEEPEST_COUNTED_LOOP ? advice->loop_depth : DEEPEST_COUNTED_LOOP);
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

// The graph.

// Any callback that the routine makes or names may be the autoloader, which runs for each class.
static void add_autoloaders(Edges *edges, const Routine *routine) {
    VECTOR_FOR_EACH(op, &routine->ops) {
        if (op->code == OP_CLOSURE)
            VECTOR_PUSH(edges, (Edge){routine->plan, routine_of(op->description)->plan, CALLS_OF_AUTOLOADER});
    }
    VECTOR_FOR_EACH(constant, &routine->constants) {
        if (constant->tag != TAG_STRING) continue;
        VECTOR_FOR_EACH(method, methods_named(constant->string)) {
            if (routine_of(*method)->file == routine->file)
                VECTOR_PUSH(edges, (Edge){routine->plan, routine_of(*method)->plan, CALLS_OF_AUTOLOADER});
        }
    }
}

static void add_call(Edges *edges, const Routine *caller, const Routines *callees, double weight) {
    double total = 0;
    VECTOR_FOR_EACH(callee, callees) total += likelihood(*callee);
    VECTOR_FOR_EACH(callee, callees)
        VECTOR_PUSH(edges, (Edge){caller->plan, (*callee)->plan, weight * likelihood(*callee) / total});
}

static void add_edges(Edges *edges, const Routine *routine) {
    size_t first = edges->count;
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        const Advice *advice = &routine->plan->advice[point];
        if (op->code != OP_CLOSURE && !advice->possible_callees) continue;
        double weight = pow(advice->chance, DAMPING_OF_CHANCE) * times_per_loop(advice, CALLS_PER_LOOP);
        if (op->code == OP_CLOSURE)
            VECTOR_PUSH(edges, (Edge){routine->plan, routine_of(op->description)->plan, weight});
        else if (advice->callee && string_is(advice->callee->function.name, "spl_autoload_register"))
            add_autoloaders(edges, routine);
        else
            add_call(edges, routine, advice->possible_callees, weight);
    }
    double fan_out = 1;
    for (size_t i = first; i < edges->count; i++) fan_out += edges->items[i].weight;
    double scale = pow(likelihood(routine), DAMPING_OF_CALLER) / pow(fan_out, DAMPING_OF_FAN_OUT);
    for (size_t i = first; i < edges->count; i++) edges->items[i].weight *= scale;
}

// By the number of the routine.
static const double *count_calls(const Routines *routines) {
    Edges edges = {0};
    VECTOR_FOR_EACH(routine, routines) add_edges(&edges, *routine);
    double *calls = NEW_ARRAY(double, routines->count);
    for (int pass = 0; pass < PASSES; pass++) {
        double *next = NEW_ARRAY(double, routines->count);
        VECTOR_FOR_EACH(edge, &edges) next[edge->callee->number] += edge->weight * (1 + calls[edge->caller->number]);
        calls = next;
    }
    return calls;
}

// What a fast version would save, for what it costs.
static double priority_of(const Program *program, const Routine *routine, double calls) {
    double size = 1, operations_run = 0;
    for (const Advice *advice = routine->plan->advice; advice < routine->plan->advice + routine->ops.count; advice++) {
        size += advice->chance > 0;
        operations_run += sqrtf(advice->chance) * times_per_loop(advice, ROUNDS_PER_LOOP);
    }
    calls += likelihood(routine) * (routine_writes_output(routine) ? CALLS_OF_TEMPLATE
                                    : may_be_called_back(routine)  ? CALLS_OF_CALLBACK
                                                                   : 1);
    // A tool walks all of its input, where a site's request has little to walk.
    if (routine->plan->is_recursive && !program->options->web_root.bytes) calls *= ROUNDS_PER_LOOP;
    if (routine->code->flags & CODE_FILE) calls *= WORTH_OF_TOP_LEVEL;
    return calls * sqrt(likelihood(routine) * operations_run / size) / cbrt(size + SIZE_OF_ANY_ROUTINE);
}

// Repetition.

// Through a computed name, or from code that is made at run time.
static bool has_unseen_calls(const Program *program) {
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        VECTOR_FOR_EACH(op, &(*routine)->ops) {
            if (op->code == OP_BEGIN_METHOD && op->operands[1].kind != OPERAND_CONSTANT) return true;
        }
    }
    return program->runs_unknown_code || program->may_compute_names;
}

static void find_repeated(const Program *program, const Routines *routines, const double *calls) {
    bool are_calls_unseen = has_unseen_calls(program);
    Routines pending = {0};
    bool *is_repeated = NEW_ARRAY(bool, routines->count);
    VECTOR_FOR_EACH(routine, routines) {
        size_t number = (*routine)->plan->number;
        is_repeated[number] = may_be_called_back(*routine) || (*routine)->plan->is_recursive ||
                              (are_calls_unseen && !calls[number] && !((*routine)->code->flags & CODE_FILE));
        VECTOR_PUSH(&pending, *routine);
    }
    for (size_t next = 0; next < pending.count; next++) {
        const Routine *routine = pending.items[next];
        for (const Advice *advice = routine->plan->advice; advice < routine->plan->advice + routine->ops.count;
             advice++) {
            bool repeats = advice->loop_depth || is_repeated[routine->plan->number];
            routine->plan->may_repeat |= repeats;
            for (size_t i = 0; advice->possible_callees && i < advice->possible_callees->count; i++) {
                Routine *callee = advice->possible_callees->items[i];
                if (is_repeated[callee->plan->number] || !repeats) continue;
                is_repeated[callee->plan->number] = true;
                VECTOR_PUSH(&pending, callee);
            }
        }
    }
}

void estimate_heat(const Program *program, const Routines *routines) {
    estimate_doubt(program, routines);
    find_recursion(program, routines->count);
    const double *calls = count_calls(routines);
    find_repeated(program, routines, calls);
    VECTOR_FOR_EACH(routine, routines)
        (*routine)->plan->priority = priority_of(program, *routine, calls[(*routine)->plan->number]);
}
