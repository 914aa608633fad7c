// sema/infer/likelihood.c: how likely each routine is to run at all. Most of a project's dependencies never do.
//
// This is rapid type analysis, with doubts that add up along the least doubtful path from the entry. A routine runs if
// something that runs mentions its class or loads its file, and something that runs may call it. Frameworks reach much
// of their code through strings, so those count as mentions and as calls too.
#include <math.h>

#include "base/memory.h"
#include "sema/infer/plan.h"
#include "sema/ir/constants.h"
#include "sema/program/inputs.h"

// What each kind of step adds to the doubt.
static const double BY_CALL = 0.1, BY_CLOSURE = 0.2, BY_IMPLICIT_CALL = 0.5, BY_STRING = 1, BY_DECLARATION = 1,
                    BY_OWNERSHIP = 1, BY_SCRIPT = 2, BY_COMPUTED_NAME = 4;
// The same for each halving of the chance of a branch, and each doubling of what may be called or included.
static const double BY_BRANCHING = 0.5, BY_CHOICE_OF_CALLEE = 0.15, BY_CHOICE_OF_FILE = 0.3;
// A project runs most of a small folder. A larger one, counted in operations, is more like a library that was copied
// in.
static const double SMALL_FOLDER = 10000, BY_SIZE_OF_FOLDER = 1.25;

enum { MOST_DOUBT = 16, STEPS_PER_DOUBT = 16 };
// A longer list, such as an autoloader's, says nothing of its members.
enum { LONGEST_TELLING_LIST = 200 };

typedef struct Evidence {
    double owner, call;  // the doubts that its class or file is there, and that it is called
    bool was_followed;
} Evidence;

typedef struct Search {
    const Program *program;
    Routines pending[MOST_DOUBT * STEPS_PER_DOUBT];
    Evidence *evidence;  // by the number of the routine
    Map doubts;          // from classes, files and strings to the least doubt so far
    Map files;           // by class
    Map by_short_name;   // classes; NULL where two share one
} Search;

static void weigh(Search *search, const Code *code, double owner, double call) {
    if (!code || (code->flags & CODE_BUILTIN)) return;
    Routine *routine = routine_of(code);
    Evidence *evidence = &search->evidence[routine->plan->number];
    evidence->owner = fmin(evidence->owner, owner);
    evidence->call = fmin(evidence->call, call);
    double doubt = fmax(evidence->owner, evidence->call);
    if (doubt >= routine->plan->doubt) return;
    routine->plan->doubt = doubt;
    VECTOR_PUSH(&search->pending[(size_t)(doubt * STEPS_PER_DOUBT)], routine);
}

static void reach(Search *search, const Code *code, double doubt) { weigh(search, code, doubt, doubt); }
static void call(Search *search, const Code *code, double doubt) { weigh(search, code, MOST_DOUBT, doubt); }

// False if it was known already, with no more doubt.
static bool lower_doubt(Search *search, const void *subject, double doubt) {
    double *known = map_get_pointer(&search->doubts, subject);
    if (doubt >= (known ? *known : MOST_DOUBT)) return false;
    if (!known) map_put_pointer(&search->doubts, subject, known = NEW(double));
    *known = doubt;
    return true;
}

static void offer_functions(Search *search, const File *file, double doubt) {
    if (!lower_doubt(search, file, doubt)) return;
    VECTOR_FOR_EACH(each, &file->routines) {
        if (routine_is_named_function(*each)) weigh(search, (*each)->code, doubt, doubt + BY_COMPUTED_NAME);
    }
}

static void load_file(Search *search, const File *file, double doubt) {
    reach(search, file->unit->top_level, doubt);
    offer_functions(search, file, doubt);
}

static double doubt_among(size_t callee_count) { return BY_CHOICE_OF_CALLEE * log2((double)callee_count); }

static void mention_value(Search *search, Value value, double doubt);

static void offer_method(Search *search, const Code *method, double doubt) {
    const String *name = method->function.name;
    bool is_implicit = text_starts_with(text_of_string(name), "__") || builtins_have_method(name, &(bool){false});
    weigh(search, method, doubt, doubt + (is_implicit ? BY_IMPLICIT_CALL : BY_COMPUTED_NAME));
}

static void mention_class(Search *search, const Class *class, double doubt) {
    if (!class || class->declaration->extension || !lower_doubt(search, class, doubt)) return;
    const ClassDeclaration *declaration = class->declaration;
    offer_functions(search, map_get_pointer(&search->files, class), doubt);
    mention_class(search, declaration->parent.expected, doubt);
    for (uint32_t i = 0; i < declaration->trait_count; i++)
        mention_class(search, declaration->traits[i].expected, doubt);
    for (uint32_t i = 0; i < declaration->method_count; i++) offer_method(search, declaration->methods[i], doubt);
    for (uint32_t i = 0; i < declaration->constant_count; i++)
        mention_value(search, declaration->constants[i].value.value, doubt);
    for (uint32_t i = 0; i < declaration->property_count; i++) {
        mention_value(search, declaration->properties[i].default_value.value, doubt);
        for (HookKind kind = 0; kind < HOOK_COUNT; kind++) reach(search, declaration->properties[i].hooks[kind], doubt);
    }
}

static void mention_value(Search *search, Value value, double doubt) {
    if (value.tag == TAG_ARRAY && array_count(value.array) <= LONGEST_TELLING_LIST)
        ARRAY_FOR_EACH(entry, value.array) mention_value(search, entry.value, doubt);
    if (value.tag != TAG_STRING || value.string->length > UINT8_MAX || !lower_doubt(search, value.string, doubt))
        return;
    const Class *class = class_named(value.string);
    mention_class(search, class ? class : map_get(&search->by_short_name, text_of_string(value.string)),
                  doubt + BY_STRING);
    VECTOR_FOR_EACH(function, functions_named(value.string)) call(search, *function, doubt + BY_STRING);
    const Codes *methods = methods_named(value.string);
    VECTOR_FOR_EACH(method, methods) call(search, *method, doubt + BY_STRING + doubt_among(methods->count));
}

static void follow_inclusion(Search *search, const File *file, uint32_t line, double doubt) {
    VECTOR_FOR_EACH(node, &file->inclusions) {
        const Loadable *loadable = (*node)->line == line ? map_get_pointer(&search->program->included_by, *node) : NULL;
        for (size_t i = 0; loadable && i < loadable->files.count; i++)
            load_file(search, loadable->files.items[i],
                      doubt + BY_CHOICE_OF_FILE * log2((double)loadable->files.count));
    }
}

static void follow_call(Search *search, const Routines *callees, double doubt) {
    VECTOR_FOR_EACH(callee, callees) call(search, (*callee)->code, doubt + BY_CALL + doubt_among(callees->count));
}

static void follow(Search *search, const Routine *routine) {
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        const Advice *advice = &routine->plan->advice[point];
        double doubt = routine->plan->doubt + fmin(BY_COMPUTED_NAME, -BY_BRANCHING * log2f(advice->chance));
        Value first = operand_constant(routine, op->operands[0]);
        if (op->code == OP_CLOSURE) reach(search, op->description, doubt + BY_CLOSURE);
        if (op->code == OP_INCLUDE) follow_inclusion(search, routine->file, op->line, doubt);
        if (op->code == OP_DECLARE_CLASS)
            mention_class(search, op->description, doubt + (op->result.kind ? 0 : BY_DECLARATION));
        if ((op->code == OP_BEGIN_NEW || op->code == OP_BEGIN_STATIC) && first.tag == TAG_STRING)
            mention_class(search, class_named(first.string), doubt);
        if (advice->possible_callees) follow_call(search, advice->possible_callees, doubt);
        for (size_t i = 0; i < OPERAND_LIMIT; i++)
            if (op->code == OP_COPY || op_info[op->code].operands[i] == MODE_TAKE)
                mention_value(search, operand_constant(routine, op->operands[i]), doubt);
    }
}

static Text short_name(const String *name) {
    const char *separator = strrchr(name->bytes, '\\');
    return text_of(separator ? separator + 1 : name->bytes);
}

// An autoloader finds it, so it runs only if its class is wanted. Any other file may be loaded by a computed path.
static bool is_named_after_class(const File *file) {
    VECTOR_FOR_EACH(class, &file->classes) {
        if (text_ends_with(file->source->path,
                           text_format("/%s.php", short_name((*class)->declaration->name).bytes).bytes))
            return true;
    }
    return false;
}

static void index_classes(Search *search, const File *file) {
    VECTOR_FOR_EACH(class, &file->classes) {
        Text name = short_name((*class)->declaration->name);
        if (!map_add(&search->by_short_name, name, (*class)->storage)) map_put(&search->by_short_name, name, NULL);
        map_put_pointer(&search->files, (*class)->storage, (void *)file);
    }
}

// Templates are counted apart from the rest of their folder. NULL bytes for a dependency.
static Text group_of(const Program *program, const File *file) {
    Text folder = own_top_folder(program, file);
    VECTOR_FOR_EACH(routine, &file->routines) {
        if (folder.bytes && routine_writes_output(*routine)) return text_format("%s//", folder.bytes);
    }
    return folder;
}

// A framework finds a project's classes and templates by scanning its folders, or in its settings.
static void mention_own_code(Search *search, const Program *program) {
    Map sizes = {0};
    Text *groups = NEW_ARRAY(Text, program->files.count);
    for (size_t i = 0; i < program->files.count; i++) {
        if (!(groups[i] = group_of(program, program->files.items[i])).bytes) continue;
        if (!map_has(&sizes, groups[i])) map_put(&sizes, groups[i], NEW(double));
        double *size = map_get(&sizes, groups[i]);
        VECTOR_FOR_EACH(routine, &program->files.items[i]->routines) *size += (double)(*routine)->ops.count;
    }
    for (size_t i = 0; i < program->files.count; i++) {
        const File *file = program->files.items[i];
        if (!groups[i].bytes) continue;
        double excess = fmax(1, *(double *)map_get(&sizes, groups[i]) / SMALL_FOLDER);
        double doubt = BY_OWNERSHIP + BY_SIZE_OF_FOLDER * log2(excess);
        VECTOR_FOR_EACH(class, &file->classes) mention_class(search, (*class)->storage, doubt);
        VECTOR_FOR_EACH(routine, &file->routines) {
            if (routine_writes_output(*routine)) reach(search, (*routine)->code, doubt);
        }
    }
}

static void start(Search *search, const Program *program) {
    VECTOR_FOR_EACH(file, &program->files) index_classes(search, *file);
    load_file(search, program->files.items[0], 0);
    VECTOR_FOR_EACH(file, &program->files) {
        if (!is_named_after_class(*file)) load_file(search, *file, BY_SCRIPT);
    }
    mention_own_code(search, program);
}

void estimate_doubt(const Program *program, const Routines *routines) {
    Search *search = NEW(Search);
    search->program = program;
    search->evidence = NEW_ARRAY(Evidence, routines->count);
    VECTOR_FOR_EACH(routine, routines) {
        (*routine)->plan->doubt = MOST_DOUBT;
        search->evidence[(*routine)->plan->number] = (Evidence){MOST_DOUBT, MOST_DOUBT, false};
    }
    start(search, program);
    for (Routines *pending = search->pending; pending < search->pending + COUNT_OF(search->pending); pending++) {
        for (size_t i = 0; i < pending->count; i++) {
            bool *was_followed = &search->evidence[pending->items[i]->plan->number].was_followed;
            if (!*was_followed) follow(search, pending->items[i]);
            *was_followed = true;
        }
    }
}
