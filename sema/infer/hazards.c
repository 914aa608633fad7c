// sema/infer/hazards.c: what other code may do behind a fast version's back. These are facts, not advice.
#include "base/memory.h"
#include "sema/infer/plan.h"
#include "sema/ir/constants.h"

static Hazards hazards;

Hazards plan_hazards(void) { return hazards; }

// As the name of a function or method may be written.
static bool is_mentioned(const char *name) {
    MAP_FOR_EACH(entry, interned_strings()) {
        if (string_is_caseless(entry->value, name)) return true;
    }
    return false;
}

// A stream that is freed tells its wrapper and filters.
static bool is_called_on_freeing(const String *method) {
    static const char *const methods[] = {"__destruct", "stream_open", "dir_opendir", "filter", "onclose"};
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (string_is_caseless(method, methods[i])) return true;
    return false;
}

// A generator or fiber runs its `finally` blocks when it is freed.
static bool may_run_on_freeing(const Code *code) {
    for (uint32_t i = 0; i < code->region_count; i++)
        if (code->regions[i].kind == REGION_FINALLY) return true;
    return code->lexical_scope && is_called_on_freeing(code->function.name);
}

static bool has_alias_called_on_freeing(const ClassDeclaration *class) {
    for (uint32_t i = 0; i < class->rule_count; i++)
        if (class->rules[i].alias && is_called_on_freeing(class->rules[i].alias)) return true;
    return false;
}

// A wrapper may leave all of its methods to __call().
static bool may_run_on_freeing_by_other_name(const Program *program) {
    VECTOR_FOR_EACH(file, &program->files) {
        VECTOR_FOR_EACH(class, &(*file)->classes) {
            if (has_alias_called_on_freeing((*class)->declaration)) return true;
        }
    }
    return is_mentioned("stream_wrapper_register") || is_mentioned("stream_register_wrapper");
}

static bool has_time_limit(const ProgramOptions *options) {
    if (options->web_root.bytes) return true;
    VECTOR_FOR_EACH(setting, &options->settings) {
        if (text_starts_with(text_of(*setting), "max_execution_time")) return true;
    }
    return false;
}

static bool suspends_fibers(const Program *program) {
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        VECTOR_FOR_EACH(op, &(*routine)->ops) {
            if (op->code != OP_BEGIN_STATIC) continue;
            Value class = operand_constant(*routine, op->operands[0]),
                  name = operand_constant(*routine, op->operands[1]);
            if (class.tag == TAG_STRING && name.tag == TAG_STRING && string_is_caseless(class.string, "fiber") &&
                string_is_caseless(name.string, "suspend"))
                return true;
        }
    }
    return false;
}

// Destructors that are left at the end run in the order of their objects' ids.
static bool may_see_object_ids(const Program *program, Hazards found) {
    static const char *const names[] = {"var_dump", "debug_zval_dump", "spl_object_id", "spl_object_hash", "gethash"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_mentioned(names[i])) return true;
    return found.destructors || program->may_compute_names;
}

static Hazards hazards_of(const Program *program) {
    if (program->may_load_code) return (Hazards){true, true, true, true, .object_ids = true};
    Hazards found = {.interrupts = has_time_limit(program->options) || is_interned("set_time_limit") ||
                                   is_interned("max_execution_time") || is_interned("pcntl_async_signals")};
    found.destructors = may_run_on_freeing_by_other_name(program);
    found.unknown_classes = program_may_hide_parents();
    PROGRAM_FOR_EACH_ROUTINE(routine, program) {
        found.destructors |= may_run_on_freeing((*routine)->code);
        found.hooks |= !!((*routine)->code->flags & CODE_HOOK);
    }
    found.object_ids = may_see_object_ids(program, found);
    return found;
}

void find_hazards(const Program *program) {
    hazards = hazards_of(program);
    hazards.fibers = is_interned("suspend") && suspends_fibers(program);
}

// Variables that other code can reach.

typedef struct Globals {
    Map names;
    bool are_all_reachable;
} Globals;

static void note_globals(Globals *globals, const Routine *routine) {
    VECTOR_FOR_EACH(op, &routine->ops) {
        bool is_by_name = op_subject(op) == SUBJECT_NAMED;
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

void find_exposed_variables(const Program *program) {
    Globals globals = {.are_all_reachable = program->may_load_code};
    PROGRAM_FOR_EACH_ROUTINE(routine, program) note_globals(&globals, *routine);
    PROGRAM_FOR_EACH_ROUTINE(routine, program) find_exposed(*routine, &globals);
}
