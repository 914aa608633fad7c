// sema/infer/hierarchy.h: what the program's classes and functions are expected to be once they are declared.
//
// A name that is declared exactly once is predicted to mean that declaration. A class is linked into its static storage
// only if the predictions for its ancestors hold, so whatever is said here of a Lineage is certain for an object whose
// class is at that address. Nothing is certain of a name.
#pragma once

#include "sema/program/program.h"

typedef struct Lineage Lineage;

// A declared property, shared by the subclasses that do not redeclare it.
typedef struct Field {
    const PropertyDeclaration *declaration;
    const Lineage *owner;
    uint32_t slot;  // NO_SLOT unless it can be accessed directly: not static, hooked or from a trait
} Field;

typedef struct Method {
    Code *code;
    const Lineage *owner;
    bool is_from_trait;  // so its instance is not the code's own
} Method;

struct Lineage {
    Class *class;
    const ClassDeclaration *declaration;
    Lineage *parent;
    uint32_t depth;
    bool is_complete;      // all of its ancestors and traits are known
    bool has_plain_slots;  // no builtin ancestor takes over its properties, and it is in its own display
    bool has_subtypes;     // in the program
    bool is_ordinary;      // no builtin ancestor has handlers at all
    Map fields;            // by name, with the private ones of ancestors
    Map methods;           // by lower-case name
    VECTOR(const PropertyDeclaration *) slots;  // NULL where only the runtime knows which it is
    VECTOR(Lineage *) supertypes;               // itself too
};

typedef VECTOR(const Field *) Fields;
typedef VECTOR(const Method *) Methods;

// Also tells each class declaration which ancestors to expect.
void hierarchy_build(Program *program);

// Each of these gives NULL where there is no prediction. Names may be in any case.
Lineage *lineage_named(const String *name);
Lineage *lineage_of_builtin(Class *class);
// The scope that the routine's fast version runs in.
Lineage *lineage_of_scope(const Routine *routine);
const Method *lineage_method(const Lineage *class, const String *name, const Lineage *scope);
const Field *lineage_field(const Lineage *class, const String *name, const Lineage *scope);
const ConstantDeclaration *lineage_constant(const Lineage *class, const String *name);
// The function of this name: a builtin, or the only one that the program declares.
Code *function_named(const String *name);
bool program_declares_function(const String *name);

bool lineage_is_subtype(const Lineage *class, const Lineage *supertype);
// The nearest class or interface that both are.
const Lineage *lineage_in_common(const Lineage *left, const Lineage *right);
bool lineage_sees(const Lineage *scope, const Lineage *owner, uint32_t modifiers);
bool field_is_writable_from(const Field *field, const Lineage *scope);

// Throughout the program's own classes.
const Fields *fields_named(const String *name);
const Methods *methods_named(const String *name);  // those with a body
// Of the builtin methods of this name: whether there is any, and whether any takes a reference.
bool builtins_have_method(const String *name, bool *takes_reference);
