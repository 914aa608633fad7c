// sema/check/check.h: the errors, warnings and deprecations that PHP's compiler raises for one file.
// What needs another class, such as a broken inheritance, is left to the runtime's linker. The tree is not changed.
#pragma once

#include "base/diagnostic.h"
#include "frontend/ast.h"

// Needs resolve_names. Does nothing if an error has already been reported.
void check_file(const Source *source, Node *file, Diagnostics *diagnostics);

// Whether a constant left side decides this AND or OR. PHP does not compile the right side, so it is not checked and
// must not be lowered.
bool skips_right_side(const Node *logical);

// Whether this STATIC_CALL is `parent::$name::get(...)` or `parent::$name::set(...)`.
bool is_parent_hook_call(const Node *call);

// Whether a property with these hooks, a list that may be NULL, has no backing value.
bool is_virtual_property(Text name, const Node *hooks);

bool is_superglobal_name(Text name);
// Whether PHP compiles the call or `clone` to an operation of its own, whose result cannot be a reference.
bool is_compiled_to_operation(const Node *call);
