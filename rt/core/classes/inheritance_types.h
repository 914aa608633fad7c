// rt/core/classes/inheritance_types.h: subtyping between declared types and between signatures.
//
// A scope is a declaration, because types may name classes that are not linked yet. Nothing here loads a class: a
// comparison that needs one is undecided, and lists its name.
#pragma once

#include "rt/core/classes/class.h"

// In this order, "or" is the greater of two verdicts and "and" the lesser.
typedef enum Verdict { VERDICT_NO, VERDICT_UNDECIDED, VERDICT_YES } Verdict;

typedef struct ScopedType {
    const Type *type;
    const ClassDeclaration *scope;
} ScopedType;

typedef struct Signature {
    const Code *code;
    const ClassDeclaration *scope;
} Signature;

// `missing` is a table, or NULL, to which the names of the classes needed are added as keys.
// An undeclared type is wider than any other.
Verdict compare_types(ScopedType narrow, ScopedType wide, Array **missing);
Verdict compare_parameters(Signature own, Signature inherited, Array **missing);
Verdict compare_return_types(Signature own, Signature inherited, Array **missing);

// As errors show it: "A::f(int $a = 1): void". `scope` gives self and parent.
String *signature_to_string(const Function *function, const Class *scope);

// Loads the classes that undecided comparisons of this class's members need, and decides them.
void decide_postponed_checks(Class *class);
void check_serializable(Class *class);
// The checks on a class's own hooked property that need its ancestors.
void check_hooked_property(Class *class, const Property *property);

#define INHERITANCE_ERROR(class, ...) \
    fatal_error_at((Location){(class)->declaration->file, (class)->declaration->line}, __VA_ARGS__)
