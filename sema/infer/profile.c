// sema/infer/profile.c: matches a profile with a program, and reports on one.
#include "sema/infer/profile.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"
#include "sema/infer/plan.h"
#include "sema/ir/constants.h"

// Matching.

static const Class *observed_class(const Observation *op) {
    const Class *common = NULL;
    MAP_FOR_EACH(name, &op->class_names) {
        const Class *class = class_named(literal_intern(name->key));
        if (!class || (common && !(class = common_supertype(common, class)))) return NULL;
        common = class;
    }
    return common;
}

// One for each operation.
static Observation *resolved_observations(const ProfiledRoutine *profiled, const Map *by_identity) {
    Observation *ops = NEW_ARRAY(Observation, profiled->op_count + 1);
    MAP_FOR_EACH(entry, &profiled->observations) {
        const Observation *listed = entry->value;
        Observation *op = &ops[listed->point];
        *op = *listed;
        const Routine *callee = op->callee_identity.bytes ? map_get(by_identity, op->callee_identity) : NULL;
        op->callee = callee && !(op->flags & OBSERVED_CALLEES) ? callee->code : NULL;
        op->class = observed_class(op);
    }
    return ops;
}

size_t profile_match(const Profile *profile, const Program *program) {
    Map by_identity = {0}, by_name = {0};
    size_t matched = 0;
    MAP_FOR_EACH(entry, &profile->routines) map_put(&by_name, ((ProfiledRoutine *)entry->value)->name, entry->value);
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        Text identity = routine_identity(*routine);
        if (!map_add(&by_identity, identity, *routine)) map_put(&by_identity, identity, NULL);
    }
    PROGRAM_FOR_EACH_ROUTINE(each, program) {
        Routine *routine = *each;
        const ProfiledRoutine *profiled = map_get(&profile->routines, routine_identity(routine));
        if (profiled && profiled->op_count == routine->ops.count) {
            routine->plan->observations = resolved_observations(profiled, &by_identity);
        } else if (!(routine->code->flags & CODE_FILE) || routine->file == program->files.items[0]) {
            profiled = map_get(&by_name, routine_name(routine));
        }
        if (profiled) routine->plan->work = (double)profiled->work, matched++;
    }
    return matched;
}

// The report.

typedef struct Row {
    uint64_t weight;
    const ProfiledRoutine *routine;
    uint32_t line;
} Row;

typedef VECTOR(Row) Rows;

static int heavier_first(const void *left, const void *right) {
    const Row *one = left, *other = right;
    return one->weight != other->weight ? (one->weight > other->weight ? -1 : 1)
                                        : strcmp(one->routine->name.bytes, other->routine->name.bytes);
}

static void keep_heaviest(Rows *rows) {
    enum { MOST_ROWS = 25 };
    VECTOR_SORT(rows, heavier_first);
    if (rows->count > MOST_ROWS) rows->count = MOST_ROWS;
}

typedef VECTOR(Observation) Observations;

static int earlier_first(const void *left, const void *right) {
    const Observation *one = left, *other = right;
    return (one->point > other->point) - (one->point < other->point);
}

static Observations observations_in_order(const ProfiledRoutine *routine) {
    Observations ops = {0};
    MAP_FOR_EACH(entry, &routine->observations) VECTOR_PUSH(&ops, *(const Observation *)entry->value);
    VECTOR_SORT(&ops, earlier_first);
    return ops;
}

static void add_failures(Rows *rows, const ProfiledRoutine *routine, const Observations *ops) {
    VECTOR_FOR_EACH(op, ops) {
        if (!op->failures) continue;
        if (!rows->count || VECTOR_LAST(rows).routine != routine || VECTOR_LAST(rows).line != op->line)
            VECTOR_PUSH(rows, (Row){.routine = routine, .line = op->line});
        VECTOR_LAST(rows).weight += op->failures;
    }
}

void profile_print(FILE *stream, const Profile *profile) {
    Rows functions = {0}, guards = {0};
    double total = 0;
    MAP_FOR_EACH(entry, &profile->routines) {
        const ProfiledRoutine *routine = entry->value;
        Observations ops = observations_in_order(routine);
        VECTOR_PUSH(&functions, (Row){routine->work, routine, ops.count ? ops.items[0].line : 0});
        add_failures(&guards, routine, &ops);
        total += (double)routine->work;
    }
    keep_heaviest(&functions);
    keep_heaviest(&guards);
    fprintf(stream, "The busiest functions in %zu run%s, by share of the operations run:\n", profile->run_count,
            profile->run_count == 1 ? "" : "s");
    VECTOR_FOR_EACH(row, &functions)
        fprintf(stream, "%9.1f%%  %s:%u  %s\n", total > 0 ? 100 * (double)row->weight / total : 0,
                row->routine->file.bytes, row->line, row->routine->name.bytes);
    fprintf(stream,
            guards.count ? "\nThe guards that failed most, in a sample of one call in %d:\n"
                         : "\nNo guard failed, in a sample of one call in %d.\n",
            PROFILE_SAMPLE_PERIOD);
    VECTOR_FOR_EACH(row, &guards)
        fprintf(stream, "%10" PRIu64 "  %s:%u  %s\n", row->weight, row->routine->file.bytes, row->line,
                row->routine->name.bytes);
}
