#include "sema/program/include_path.h"

#include <ctype.h>

#include "base/memory.h"
#include "rt/core/request/symbols.h"
#include "sema/check/names.h"
#include "sema/ir/constants.h"

typedef struct Signs {
    bool includes, replaces_separator, adds_ending, names_folder;
} Signs;

static bool holds_separator(const Node *node) {
    if (!node) return false;
    NODE_FOR_EACH(child, node) {
        if (holds_separator(child)) return true;
    }
    return node->kind == NODE_STRING && node->text.length && strspn(node->text.bytes, "\\_") == node->text.length;
}

// By something that may be a slash.
static bool replaces_separator(const Node *node) {
    bool translates = node_calls(node, "strtr");
    if ((!translates && !node_calls(node, "str_replace")) || node->call.arguments->count < 3) return false;
    const Node *replacement = node->call.arguments->items[translates + 1];
    return holds_separator(node->call.arguments->items[translates]) &&
           (replacement->kind != NODE_STRING || replacement->text.bytes[0] == '/');
}

static bool is_absolute_path(const Node *node) {
    return node->kind == NODE_STRING && node->text.bytes[0] == '/' && isalpha((unsigned char)node->text.bytes[1]);
}

// True once a function has the signs.
static bool gather_signs(const Node *node, Signs *signs) {
    if (!node) return false;
    bool is_function = node->kind == NODE_FUNCTION || node->kind == NODE_METHOD || node->kind == NODE_CLOSURE ||
                       node->kind == NODE_ARROW_FUNCTION;
    Signs own = {0};
    if (is_function) signs = &own;
    signs->includes |= node->kind == NODE_INCLUDE && node->operation != OPERATOR_EVAL;
    signs->replaces_separator |= replaces_separator(node);
    signs->adds_ending |= node->kind == NODE_STRING && file_has_php_name(node->text);
    signs->names_folder |= is_absolute_path(node);
    NODE_FOR_EACH(child, node) {
        if (gather_signs(child, signs)) return true;
    }
    return own.includes && own.replaces_separator && own.adds_ending && !own.names_folder;
}

static bool registers_autoloader(const Node *node) {
    if (!node) return false;
    NODE_FOR_EACH(child, node) {
        if (registers_autoloader(child)) return true;
    }
    return node_calls(node, "spl_autoload_register");
}

ClassLoading class_loading_of(const File *file) {
    if (!file->inclusions.count || !gather_signs(file->tree, &(Signs){0})) return LOADS_NO_CLASSES;
    return registers_autoloader(file->tree) ? LOADS_ANY_CLASS : LOADS_UNDERSCORED_CLASSES;
}

// NULL bytes unless it may be the name of a class of the program's. An underscore counts only after the namespace.
static Text path_of_class(Text name) {
    if (!isupper((unsigned char)name.bytes[0]) || builtin_class_find(name.bytes, name.length)) return (Text){0};
    size_t namespace_length = name.length - unqualified_name(name).length;
    TextBuffer path = {0};
    for (size_t i = 0; i < name.length; i++) {
        char byte = name.bytes[i];
        if (!isalnum((unsigned char)byte) && byte != '_' && byte != '\\') return (Text){0};
        text_append_format(&path, "%c", byte == '\\' || (byte == '_' && i >= namespace_length) ? '/' : byte);
    }
    Text start = text_finish(&path);
    if (!text_ends_with(start, "/")) return text_concat(start, text_of(".php"));
    return strchr(start.bytes, '/') < start.bytes + start.length - 1 ? start : (Text){0};  // not a whole vendor's
}

Paths paths_of_class_names(ClassLoading loading, Map *tried) {
    Paths paths = {0};
    MAP_FOR_EACH(entry, interned_strings()) {
        if (loading != LOADS_ANY_CLASS && (!strchr(entry->key.bytes, '_') || strchr(entry->key.bytes, '\\'))) continue;
        Text path = map_add(tried, entry->key, NULL) ? path_of_class(name_without_backslash(entry->key)) : (Text){0};
        if (path.bytes) VECTOR_PUSH(&paths, path);
    }
    return paths;
}

Text relative_folder_of(const Node *path) {
    const Node *start = path;
    while (start->kind == NODE_INTERPOLATION || (start->kind == NODE_BINARY && start->operation == OPERATOR_CONCAT))
        start = node_child(start, 0);
    const char *slash = start != path && start->kind == NODE_STRING ? strrchr(start->text.bytes, '/') : NULL;
    if (!slash || !isalpha((unsigned char)start->text.bytes[0]) || strchr(start->text.bytes, ':')) return (Text){0};
    return text_copy(start->text.bytes, (size_t)(slash + 1 - start->text.bytes));
}
