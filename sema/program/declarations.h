// sema/program/declarations.h: what the program's names are expected to mean, and its classes once linked.
//
// A name that is declared exactly once is predicted to mean that declaration, and a class whose ancestors are all
// predicted is linked now, by the runtime's own linker. Nothing is certain of a name. But whatever a linked Class says
// is certain for an object whose class is at that address. One that is not linked has no members and no supertypes.
#pragma once

#include "rt/core/calls/dispatch.h"
#include "rt/core/classes/property.h"
#include "sema/program/program.h"

void program_link_classes(Program *program);

// Each of these gives NULL where there is no prediction. Names may be in any case.
Class *class_named(const String *name);
// The scope that the routine's fast version runs in.
Class *routine_scope(const Routine *routine);
// A builtin, or the only function of this name that the program declares.
Code *function_named(const String *name);

static inline bool class_is_linked(const Class *class) { return class->flags & CLASS_LINKED; }
// By some class of the program's.
bool class_is_named_as_ancestor(const Class *class);
// Whether a class of the program's that is linked has another method of its name in its place.
bool method_is_overridden(const Function *method);
// Whether a class may come to extend one that it does not name, through an alias.
bool program_may_hide_parents(void);
// The nearest class or interface that both are.
const Class *common_supertype(const Class *left, const Class *right);

typedef VECTOR(const Property *) Properties;
typedef VECTOR(Code *) Codes;

// The program's own, of which a run can declare only one.
const Codes *functions_named(const String *name);
static inline bool program_declares_function(const String *name) { return functions_named(name)->count; }
// Throughout the program's own classes and traits, as they are written.
const Properties *properties_named(const String *name);
const Codes *methods_named(const String *name);  // those with a body
// Of the builtin methods of this name: whether there is any, and whether any takes a reference.
bool builtins_have_method(const String *name, bool *takes_reference);
