// sema/program/paths.c: follows variables and constants with no regard to control flow. A path too many costs only a
// file that is compiled in vain, and one too few a file that is read at run time.
#include "sema/program/paths.h"

#include "base/memory.h"
#include "sema/check/file_names.h"
#include "sema/check/names.h"

// A list may be of any length. Only joining two lists, which multiplies them, has a limit.
enum { PRODUCT_LIMIT = 4096, LONGEST_PATH = 4096 };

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
    const Node *property =
        target->kind == NODE_PROPERTY || target->kind == NODE_STATIC_PROPERTY ? node_child(target, 1) : NULL;
    if (node_is(property, NODE_STRING)) define(&definitions->properties, property->text, value);
}

// An array stands for each of its elements, which serves both `foreach` and indexing.
static void add_variables(Definitions *definitions, const Node *node) {
    if (!node) return;
    if (node->kind == NODE_ASSIGN) define_variable(definitions, node->assign.target, node->assign.value);
    if (node->kind == NODE_FOREACH) define_variable(definitions, node->foreach.value, node->foreach.subject);
    if (node->kind == NODE_STATIC_VARIABLE)
        define(&definitions->variables, node->static_variable.name->text, node->static_variable.value);
    if (node->kind == NODE_PROPERTIES) {
        NODE_FOR_EACH(item, node->group.declarators)
            define(&definitions->properties, item->declarator.name->text, item->declarator.value);
    }
    NODE_FOR_EACH(child, node) add_variables(definitions, child);
}

void definitions_set_variables(Definitions *definitions, const Node *tree) {
    definitions->variables = definitions->properties = (Map){0};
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
    Map expanded;  // from a name's values to their Paths, which are empty while they are being worked out
    bool has_guessed, is_anchored;
} Search;

static void add_paths(Search *search, const Node *node, Paths *paths);

static void add_path(Paths *paths, Text path) {
    if (path.length < LONGEST_PATH) VECTOR_PUSH(paths, path);
}

static Paths product_of(const Paths *starts, const Paths *ends) {
    Paths joined = {0};
    Map known = {0};
    size_t limit = starts->count + ends->count + PRODUCT_LIMIT, tried = 0;
    VECTOR_FOR_EACH(start, starts) {
        for (size_t i = 0; i < ends->count && tried++ < limit; i++) {
            Text path = text_concat(*start, ends->items[i]);
            if (map_add(&known, path, NULL)) add_path(&joined, path);
        }
    }
    return joined;
}

static void add_joined(Search *search, const Node *node, Paths *paths) {
    Paths starts = {0};
    add_path(&starts, text_of(""));
    NODE_FOR_EACH(part, node) {
        Paths ends = {0};
        if (starts.count) add_paths(search, part, &ends);
        starts = product_of(&starts, &ends);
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
    if (!values) return;
    Paths *known = map_get_pointer(&search->expanded, values);
    if (!known) {
        Paths found = {0};
        Map distinct = {0};
        map_put_pointer(&search->expanded, values, known = NEW(Paths));
        VECTOR_FOR_EACH(value, values) add_paths(search, *value, &found);
        VECTOR_FOR_EACH(path, &found) {
            if (map_add(&distinct, *path, NULL)) VECTOR_PUSH(known, *path);
        }
    }
    VECTOR_FOR_EACH(path, known) add_path(paths, *path);
}

static void add_guesses(Search *search, const Node *node, Paths *paths) {
    const Definitions *definitions = search->definitions;
    search->has_guessed = true;
    switch (node->kind) {
    case NODE_VARIABLE: add_defined(search, &definitions->variables, node->variable.name, paths); break;
    case NODE_CONSTANT: add_defined(search, &definitions->constants, node->constant.name, paths); break;
    case NODE_CLASS_CONSTANT: add_defined(search, &definitions->constants, node->class_constant.name, paths); break;
    case NODE_PROPERTY:
    case NODE_STATIC_PROPERTY: add_defined(search, &definitions->properties, node_child(node, 1), paths); break;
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
    if (!node) return;
    search->is_anchored |= node->kind == NODE_STRING && node->written.bytes &&
                           (text_is_caseless(node->written, "__DIR__") || text_is_caseless(node->written, "__FILE__"));
    if (node->kind == NODE_STRING)
        add_path(paths, file_name_rooted(node->text));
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
    return (PossiblePaths){paths, paths.count == 1 && !search.has_guessed, search.is_anchored};
}

static void list_parts(const Node *node, NodeVector *parts) {
    if (node->kind == NODE_INTERPOLATION || (node->kind == NODE_BINARY && node->operation == OPERATOR_CONCAT)) {
        NODE_FOR_EACH(part, node) list_parts(part, parts);
    } else {
        VECTOR_PUSH(parts, (Node *)node);
    }
}

// A variable may hold more than its file assigns to it. A constant is taken at its word, and so is a slash.
static Text later_part(const Definitions *definitions, const Node *part) {
    bool is_fixed = part->kind == NODE_STRING || part->kind == NODE_CONSTANT || part->kind == NODE_CLASS_CONSTANT;
    Paths paths = is_fixed || part->kind == NODE_VARIABLE ? possible_paths(definitions, part).paths : (Paths){0};
    bool is_separator = paths.count == 1 && text_is(paths.items[0], "/");
    return paths.count == 1 && (is_fixed || is_separator) ? paths.items[0] : text_copy(WILDCARDS, 1);
}

PossiblePaths path_patterns(const Definitions *definitions, const Node *expression) {
    NodeVector parts = {0};
    list_parts(expression, &parts);
    size_t first = parts.count > 1 && node_is(parts.items[0], NODE_STRING) && text_is(parts.items[0]->text, "file://");
    PossiblePaths possible = parts.count ? possible_paths(definitions, parts.items[first]) : (PossiblePaths){0};
    bool is_absolute = possible.is_certain && possible.paths.items[0].bytes[0] == '/';
    if (!possible.is_anchored && !is_absolute) return (PossiblePaths){0};
    TextBuffer rest = {0};
    for (size_t i = first + 1; i < parts.count; i++) text_append(&rest, later_part(definitions, parts.items[i]));
    Text tail = text_finish(&rest);
    VECTOR_FOR_EACH(path, &possible.paths) *path = text_concat(*path, tail);
    return possible;
}
