// sema/program/paths.c: follows variables and constants with no regard to control flow. A path too many costs only a
// file that is compiled in vain, and one too few a file that is read at run time.
#include "sema/program/paths.h"

#include "base/memory.h"
#include "sema/check/names.h"

enum { PATH_COUNT_LIMIT = 256, STEP_LIMIT = 4096, NAME_DEPTH_LIMIT = 6 };

static void define(Map *names, Text name, Node *value) {
    const char *separator = strrchr(name.bytes, '\\');
    if (separator) name = text_of(separator + 1);
    if (!map_has(names, name)) map_put(names, name, NEW(NodeVector));
    NodeVector *values = map_get(names, name);
    if (value) VECTOR_PUSH(values, value);
}

static void define_variable(Definitions *definitions, const Node *target, Node *value) {
    if (target->kind == NODE_VARIABLE && target->variable.name->kind == NODE_STRING)
        define(&definitions->variables, target->variable.name->text, value);
}

// An array stands for each of its elements, which serves both `foreach` and indexing.
static void add_variables(Definitions *definitions, const Node *node) {
    if (!node) return;
    if (node->kind == NODE_ASSIGN) define_variable(definitions, node->assign.target, node->assign.value);
    if (node->kind == NODE_FOREACH) define_variable(definitions, node->foreach.value, node->foreach.subject);
    NODE_FOR_EACH(child, node) add_variables(definitions, child);
}

void definitions_set_variables(Definitions *definitions, const Node *tree) {
    definitions->variables = (Map){0};
    add_variables(definitions, tree);
}

void definitions_add_constants(Definitions *definitions, const Node *node) {
    if (!node) return;
    if (node->kind == NODE_CONSTANTS || node->kind == NODE_CLASS_CONSTANTS) {
        NODE_FOR_EACH(item, node->group.declarators)
            define(&definitions->constants, item->declarator.name->text, item->declarator.value);
    }
    if (node_calls(node, "define") && node->call.arguments->count > 1 &&
        node->call.arguments->items[0]->kind == NODE_STRING)
        define(&definitions->constants, node->call.arguments->items[0]->text, node->call.arguments->items[1]);
    NODE_FOR_EACH(child, node) definitions_add_constants(definitions, child);
}

typedef struct Search {
    const Definitions *definitions;
    int steps, name_depth;
    bool has_guessed;
} Search;

static void add_paths(Search *search, const Node *node, Paths *paths);

static void add_path(Paths *paths, Text path) {
    if (paths->count < PATH_COUNT_LIMIT && path.length < 4096) VECTOR_PUSH(paths, path);
}

static void add_joined(Search *search, const Node *node, Paths *paths) {
    Paths starts = {0};
    add_path(&starts, text_of(""));
    NODE_FOR_EACH(part, node) {
        Paths ends = {0}, joined = {0};
        if (starts.count) add_paths(search, part, &ends);
        VECTOR_FOR_EACH(start, &starts)
            VECTOR_FOR_EACH(end, &ends) add_path(&joined, text_concat(*start, *end));
        starts = joined;
    }
    VECTOR_FOR_EACH(path, &starts) add_path(paths, *path);
}

static void add_folders(Search *search, const Node *arguments, Paths *paths) {
    if (arguments->count > 1 && arguments->items[1]->kind != NODE_INTEGER) return;
    Paths inner = {0};
    add_paths(search, arguments->items[0], &inner);
    VECTOR_FOR_EACH(path, &inner) {
        for (int64_t levels = arguments->count > 1 ? arguments->items[1]->integer : 1; path->length > 1 && levels > 0;
             levels--)
            *path = path_folder(*path);
        add_path(paths, *path);
    }
}

static void add_defined(Search *search, const Map *names, const Node *name, Paths *paths) {
    if (name->kind != NODE_STRING && name->kind != NODE_NAME) return;
    const char *separator = strrchr(name->text.bytes, '\\');
    const NodeVector *values = map_get(names, separator ? text_of(separator + 1) : name->text);
    if (!values || search->name_depth == NAME_DEPTH_LIMIT) return;
    search->name_depth++;
    VECTOR_FOR_EACH(value, values) add_paths(search, *value, paths);
    search->name_depth--;
}

static void add_guesses(Search *search, const Node *node, Paths *paths) {
    const Definitions *definitions = search->definitions;
    search->has_guessed = true;
    switch (node->kind) {
    case NODE_VARIABLE: add_defined(search, &definitions->variables, node->variable.name, paths); break;
    case NODE_CONSTANT: add_defined(search, &definitions->constants, node->constant.name, paths); break;
    case NODE_CLASS_CONSTANT: add_defined(search, &definitions->constants, node->class_constant.name, paths); break;
    case NODE_ASSIGN: add_paths(search, node->assign.value, paths); break;
    case NODE_DIM: add_paths(search, node->dim.base, paths); break;
    case NODE_ARRAY_ITEM: add_paths(search, node->array_item.value, paths); break;
    case NODE_CALL:
        if (node_calls(node, "realpath") || node_calls(node, "stream_resolve_include_path"))
            add_paths(search, node->call.arguments->items[0], paths);
        break;
    case NODE_ARRAY:
    case NODE_CONDITIONAL:
    case NODE_COALESCE:
        NODE_FOR_EACH(child, node) add_paths(search, child, paths);
        break;
    default: break;
    }
}

static void add_paths(Search *search, const Node *node, Paths *paths) {
    if (!node || ++search->steps > STEP_LIMIT) return;
    if (node->kind == NODE_STRING)
        add_path(paths, node->text);
    else if (node->kind == NODE_CONSTANT && text_is(name_in_global_scope(node->constant.name), "DIRECTORY_SEPARATOR"))
        add_path(paths, text_of("/"));
    else if (node->kind == NODE_INTERPOLATION || (node->kind == NODE_BINARY && node->operation == OPERATOR_CONCAT))
        add_joined(search, node, paths);
    else if (node_calls(node, "dirname"))
        add_folders(search, node->call.arguments, paths);
    else
        add_guesses(search, node, paths);
}

PossiblePaths possible_paths(const Definitions *definitions, const Node *expression) {
    Search search = {.definitions = definitions};
    Paths paths = {0};
    add_paths(&search, expression, &paths);
    return (PossiblePaths){paths, paths.count == 1 && !search.has_guessed};
}
