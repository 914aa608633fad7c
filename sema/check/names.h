// sema/check/names.h: applies namespaces and imports to a file's tree, in place.
// Afterwards every NAME has a `name_kind` from NAME_RESOLVED on, and the name of each declared class, function and
// constant includes its namespace. `true`, `false`, `null`, __LINE__, __FILE__, __DIR__, __NAMESPACE__ and
// __COMPILER_HALT_OFFSET__ are literals. NAMESPACE and USE nodes stay, and mean nothing more than their bodies.
#pragma once

#include "base/diagnostic.h"
#include "frontend/ast.h"

void resolve_names(const Source *source, Node *file, Diagnostics *diagnostics);

// What follows the last backslash.
Text unqualified_name(Text name);

// Whether the last part of the name is one that no class may have, such as `int` or `self`.
bool is_reserved_class_name(Text name);

// Whether only `declare` statements and empty ones stand before this one at the top of the file.
bool is_first_statement(const Node *file, const Node *statement);

// For a resolved NAME of a function or constant: what it means if its namespace has nothing of that name.
static inline Text name_in_global_scope(const Node *name) {
    return name->name_kind == NAME_WITH_FALLBACK ? name->written : name->text;
}

// Whether the node is a call, with at least one argument, of the global function of that name.
static inline bool node_calls(const Node *node, const char *function) {
    return node->kind == NODE_CALL && node->call.callee->kind == NODE_NAME && node_count(node->call.arguments) > 0 &&
           text_is_caseless(name_in_global_scope(node->call.callee), function);
}
