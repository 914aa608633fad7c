// sema/infer/plan.c: chooses the routines that get a fast version, and their form.
#include "sema/infer/plan.h"

#include "base/memory.h"
#include "sema/infer/profile.h"

// LLVM's time grows faster than a function's size.
enum { MOST_OPERATIONS = 6000, MOST_SLOTS = 400, MOST_PARAMETERS = 24 };

bool plan_reenters_at(const Routine *routine, uint32_t point) {
    return fast_form(routine) && routine->plan->advice[point].is_outermost_loop;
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

static bool is_inlinable(const Routine *routine) {
    VECTOR_FOR_EACH(op, &routine->ops) {
        if (op->code == OP_LOOP) return false;
    }
    return !routine->plan->refusal && !routine->code->region_count && form_for(routine) == FAST_FUNCTION;
}

static void prepare(const Routine *routine, bool are_variables_observable) {
    routine->plan->is_exit = NEW_ARRAY(bool, routine->ops.count);
    find_live_variables(routine, are_variables_observable || routine->has_compact);
}

void plan_prepare_for_inlining(const Routine *routine) {
    if (!routine->plan->is_exit) prepare(routine, false);
}

static void mark_outermost_loops(Routine *routine) {
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        if (op->code != OP_LOOP || !op->is_reachable) continue;
        routine->plan->advice[point].is_outermost_loop = true;
        point = op->target - 1;
    }
}

bool plan_program(Program *program, PlanOptions options) {
    if (options.level == 0) return true;
    Routines routines = {0};
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        Plan *plan = (*routine)->plan = NEW(Plan);
        plan->number = routines.count;
        plan->is_favoured = true;
        plan->is_too_large = (*routine)->ops.count > MOST_OPERATIONS || (*routine)->code->slot_count > MOST_SLOTS;
        plan->refusal = find_refusal(*routine);
        plan->advice = NEW_ARRAY(Advice, (*routine)->ops.count);
        VECTOR_PUSH(&routines, *routine);
    }
    find_hazards(program);
    program->image.hides_variables = !plan_hazards().fibers;
    find_exposed_variables(program);
    bool is_profile_of_use = !options.profile || profile_match(options.profile, program);
    if (!is_profile_of_use) options.profile = NULL;
    infer_program(program);
    VECTOR_FOR_EACH(routine, &routines) {
        estimate_chances(*routine);
        (*routine)->plan->is_inlinable = is_inlinable(*routine);
    }
    if (options.level == 1) keep_the_hottest(program, &routines, options);
    bool is_one_file = program->files.count == 1 && !program->may_load_code;
    VECTOR_FOR_EACH(each, &routines) {
        Routine *routine = *each;
        if (routine->plan->refusal) continue;
        routine->plan->form = form_for(routine);
        if (routine->plan->is_favoured || routine->plan->form == FAST_BODY) mark_outermost_loops(routine);
        prepare(routine, (routine->code->flags & CODE_FILE) && !is_one_file);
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
