// sema/lint/reach.c: follows uses from the project's own code, to tell which of a dependency's faults matter.
//
// A fault that a chain of certain calls leads to keeps its gravity. One that depends on a branch in a dependency, or on
// which object a method is called on, is at most a warning, and any other is dropped.
#include <stdlib.h>

#include "sema/lint/state.h"
#include "sema/program/inputs.h"

typedef struct Search {
    Survey *survey;
    VECTOR(Entity *) pending;
    Map called_names;  // to the Reach of the best call so far
} Search;

static Reach weaker(Reach one, Reach other) { return one < other ? one : other; }

static void arrive(Search *search, Entity *entity, Reach reach) {
    if (!entity || reach <= entity->reach) return;
    entity->reach = reach;
    VECTOR_PUSH(&search->pending, entity);
}

// A call from the project's own code is as good as certain if only one class has such a method.
static void arrive_if_called(Search *search, Entity *method) {
    Text name = text_lower(method->name);
    Reach reach = text_starts_with(name, "__") ? REACH_POSSIBLE : (Reach)(size_t)map_get(&search->called_names, name);
    bool is_alone = map_get(&search->survey->methods, name) == method && !method->namesake;
    arrive(search, method, weaker(weaker(reach, method->owner->reach), is_alone ? REACH_DIRECT : REACH_POSSIBLE));
}

static void note_call(Search *search, Text name, Reach reach) {
    if ((size_t)map_get(&search->called_names, name) >= reach) return;
    map_put(&search->called_names, name, (void *)(size_t)reach);
    for (Entity *method = map_get(&search->survey->methods, name); method; method = method->namesake)
        arrive_if_called(search, method);
}

static void follow(Search *search, Entity *entity) {
    bool is_own = is_own_code(search->survey->program, entity->file);
    arrive(search, entity->owner, entity->reach);
    VECTOR_FOR_EACH(use, &entity->uses) arrive(search, use->target, weaker(entity->reach, use->reach));
    VECTOR_FOR_EACH(name, &entity->called_names) note_call(search, *name, is_own ? REACH_DIRECT : REACH_POSSIBLE);
    VECTOR_FOR_EACH(method, &entity->methods) arrive_if_called(search, *method);
}

static int order_findings(const void *left, const void *right) {
    const Finding *one = left, *other = right;
    int order = strcmp(one->file->source->path.bytes, other->file->source->path.bytes);
    if (!order) order = (one->span.start > other->span.start) - (one->span.start < other->span.start);
    return order ? order : strcmp(one->message.bytes, other->message.bytes);
}

// A dependency's warning is given once for each of its files.
static void add_findings(Findings *findings, Map *given, const Entity *entity, bool is_own) {
    VECTOR_FOR_EACH(original, &entity->findings) {
        Finding finding = *original;
        if (entity->reach == REACH_POSSIBLE && finding.gravity == GRAVITY_ERROR) finding.gravity = GRAVITY_WARNING;
        if (is_own || finding.gravity != GRAVITY_WARNING ||
            map_add(given, text_concat(finding.file->source->path, finding.message), NULL))
            VECTOR_PUSH(findings, finding);
    }
}

// A script is run for what it does. A file that declares a class, or returns a value, is there to be loaded.
static bool is_script(const Node *node, bool *acts) {
    if (!node) return true;
    if (node->kind == NODE_CLASS || node->kind == NODE_RETURN) return false;
    *acts |= node->kind == NODE_EXPRESSION_STATEMENT || node->kind == NODE_ECHO;
    if (node->kind != NODE_BLOCK && node->kind != NODE_NAMESPACE) return true;
    NODE_FOR_EACH(child, node) {
        if (!is_script(child, acts)) return false;
    }
    return true;
}

// The set of those that nothing includes. Any script of a web site may be asked for.
static Map stray_scripts(const Program *program) {
    Map included = {0}, strays = {0};
    MAP_FOR_EACH(entry, &program->included_by) {
        const Loadable *loadable = entry->value;
        VECTOR_FOR_EACH(file, &loadable->files) map_put_pointer(&included, *file, NULL);
    }
    for (size_t i = 1; i < program->files.count && !program->options->web_root.bytes; i++) {
        const File *file = program->files.items[i];
        bool acts = false;
        if (!map_has_pointer(&included, file) && is_script(file->tree, &acts) && acts)
            map_put_pointer(&strays, file, NULL);
    }
    return strays;
}

Findings survey_findings(Survey *survey, bool covers_all) {
    Search search = {.survey = survey};
    Map skipped = covers_all ? (Map){0} : stray_scripts(survey->program);
    VECTOR_FOR_EACH(entity, &survey->entities) {
        if (is_own_code(survey->program, (*entity)->file) && !map_has_pointer(&skipped, (*entity)->file))
            arrive(&search, *entity, REACH_DIRECT);
    }
    while (search.pending.count) follow(&search, VECTOR_POP(&search.pending));
    Findings findings = {0};
    Map given = {0};
    VECTOR_FOR_EACH(entity, &survey->entities) {
        if ((*entity)->reach) add_findings(&findings, &given, *entity, is_own_code(survey->program, (*entity)->file));
    }
    VECTOR_SORT(&findings, order_findings);
    return findings;
}
