// sema/infer/likelihood.c: how likely each routine is to run at all. Most of a project's dependencies never do.
//
// This is rapid type analysis, with doubts: a method runs if something that runs mentions its class, and something that
// runs calls a method of its name. Frameworks reach much of their code through strings, so those count as mentions too.
#include "base/memory.h"
#include "sema/infer/plan.h"
#include "sema/ir/constants.h"
#include "sema/program/inputs.h"

// What each kind of step adds to the doubt.
enum { BY_STRING = 1, BY_SCRIPT = 1, BY_OWNERSHIP = 1, BY_COMPUTED_NAME = 3, MOST_DOUBT = 8 };
// A longer list, such as an autoloader's, says nothing of its members.
enum { LONGEST_TELLING_LIST = 200 };

typedef struct Search {
    Routines pending[MOST_DOUBT];
    Map classes;        // to one more than their doubt
    Map called;         // the same for lower-case names of methods
    Map waiting;        // from those names to the Waiters, which lack only a call
    Map by_short_name;  // classes; NULL where two share one
} Search;

static void reach(Search *search, const Code *code, uint32_t doubt) {
    Routine *routine = code && !(code->flags & CODE_BUILTIN) ? routine_of(code) : NULL;
    if (!routine || routine->plan->doubt <= doubt) return;
    routine->plan->doubt = doubt;
    VECTOR_PUSH(&search->pending[doubt], routine);
}

// False if it was known already, with no more doubt.
static bool lower_doubt(Map *map, Text key, uint32_t doubt) {
    size_t known = (size_t)map_get(map, key);
    if (known && known - 1 <= doubt) return false;
    map_put(map, key, (void *)((size_t)doubt + 1));
    return true;
}

static uint32_t larger(uint32_t one, uint32_t other) { return one > other ? one : other; }

typedef struct Waiter {
    const Code *method;
    uint32_t doubt;
} Waiter;

typedef VECTOR(Waiter) Waiters;

static void offer_method(Search *search, const Code *method, uint32_t doubt) {
    Text name = text_lower(text_of_string(method->function.name));
    size_t called = (size_t)map_get(&search->called, name);
    bool is_implicit = text_starts_with(name, "__") || builtins_have_method(method->function.name, &(bool){false});
    reach(search, method, doubt + (is_implicit ? 0 : BY_COMPUTED_NAME));
    if (called) reach(search, method, larger(doubt, (uint32_t)called - 1));
    if (!map_has(&search->waiting, name)) map_put(&search->waiting, name, NEW(Waiters));
    VECTOR_PUSH((Waiters *)map_get(&search->waiting, name), (Waiter){method, doubt});
}

static void call_by_name(Search *search, const String *spelling, uint32_t doubt) {
    Text name = text_lower(text_of_string(spelling));
    const Waiters *waiters = lower_doubt(&search->called, name, doubt) ? map_get(&search->waiting, name) : NULL;
    for (size_t i = 0; waiters && i < waiters->count; i++)
        reach(search, waiters->items[i].method, larger(doubt, waiters->items[i].doubt));
}

static void mention_value(Search *search, Value value, uint32_t doubt);

static void mention_class(Search *search, const Class *class, uint32_t doubt) {
    if (!class || class->declaration->extension || doubt >= MOST_DOUBT ||
        !lower_doubt(&search->classes, text_format("%p", (const void *)class), doubt))
        return;
    const ClassDeclaration *declaration = class->declaration;
    mention_class(search, declaration->parent.expected, doubt);
    for (uint32_t i = 0; i < declaration->trait_count; i++)
        mention_class(search, declaration->traits[i].expected, doubt);
    for (uint32_t i = 0; i < declaration->method_count; i++) offer_method(search, declaration->methods[i], doubt);
    for (uint32_t i = 0; i < declaration->constant_count; i++)
        mention_value(search, declaration->constants[i].value.value, doubt + BY_STRING);
    for (uint32_t i = 0; i < declaration->property_count; i++) {
        mention_value(search, declaration->properties[i].default_value.value, doubt + BY_STRING);
        for (HookKind kind = 0; kind < HOOK_COUNT; kind++) reach(search, declaration->properties[i].hooks[kind], doubt);
    }
}

static void mention_value(Search *search, Value value, uint32_t doubt) {
    if (value.tag == TAG_ARRAY && array_count(value.array) <= LONGEST_TELLING_LIST)
        ARRAY_FOR_EACH(entry, value.array) mention_value(search, entry.value, doubt);
    if (value.tag != TAG_STRING || value.string->length > UINT8_MAX) return;
    const Class *class = class_named(value.string);
    mention_class(search, class ? class : map_get(&search->by_short_name, text_of_string(value.string)), doubt);
    if (program_declares_function(value.string)) reach(search, function_named(value.string), doubt);
    call_by_name(search, value.string, doubt);
}

static void follow(Search *search, const Routine *routine, uint32_t doubt) {
    for (uint32_t point = 0; point < routine->ops.count; point++) {
        const Op *op = &routine->ops.items[point];
        Value first = operand_constant(routine, op->operands[0]), second = operand_constant(routine, op->operands[1]);
        if (op->code == OP_CLOSURE) reach(search, op->description, doubt);
        if (op->code == OP_DECLARE_CLASS && (op->result.kind || doubt <= BY_SCRIPT))
            mention_class(search, op->description, doubt);
        if (op->code == OP_BEGIN_FUNCTION) reach(search, routine->plan->advice[point].callee, doubt);
        if ((op->code == OP_BEGIN_NEW || op->code == OP_BEGIN_STATIC) && first.tag == TAG_STRING)
            mention_class(search, class_named(first.string), doubt);
        if (op->code != OP_BEGIN_FUNCTION && op_action(op) == ACTION_BEGIN && second.tag == TAG_STRING)
            call_by_name(search, second.string, doubt);
        for (size_t i = 0; i < OPERAND_LIMIT; i++)
            if (op->code == OP_COPY || op_info[op->code].operands[i] == MODE_TAKE)
                mention_value(search, operand_constant(routine, op->operands[i]), doubt + BY_STRING);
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

static void start(Search *search, const Program *program) {
    VECTOR_FOR_EACH(file, &program->files) {
        VECTOR_FOR_EACH(routine, &(*file)->routines) (*routine)->plan->doubt = MOST_DOUBT;
        VECTOR_FOR_EACH(class, &(*file)->classes) {
            Text name = short_name((*class)->declaration->name);
            if (!map_add(&search->by_short_name, name, (*class)->storage)) map_put(&search->by_short_name, name, NULL);
        }
    }
    VECTOR_FOR_EACH(file, &program->files) {
        if (file == program->files.items || !is_named_after_class(*file))
            reach(search, (*file)->unit->top_level, file == program->files.items ? 0 : BY_SCRIPT);
        // A framework finds a project's classes by scanning its folders, or in its settings.
        if (is_own_code(program, *file))
            VECTOR_FOR_EACH(class, &(*file)->classes) mention_class(search, (*class)->storage, BY_OWNERSHIP);
    }
}

void estimate_doubt(const Program *program) {
    Search search = {0};
    start(&search, program);
    for (uint32_t doubt = 0; doubt < MOST_DOUBT; doubt++) {
        for (size_t i = 0; i < search.pending[doubt].count; i++) {
            const Routine *routine = search.pending[doubt].items[i];
            if (routine->plan->doubt == doubt) follow(&search, routine, doubt);
        }
    }
}
