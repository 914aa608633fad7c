// sema/names.h: applies namespaces and imports to a file's tree, in place.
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
