// rt/core/request/symbols.h: the declared functions, classes and constants, user and builtin.
// A name given to a lookup may start with a backslash. Everything returned is borrowed.
#pragma once

#include "rt/core/errors/errors.h"

typedef struct Constant {
    String *name;
    Value value;             // undefined until `compute` has run
    Value (*compute)(void);  // for a builtin one that is known only at run time
    Attributes attributes;
    String *file;           // NULL for a builtin
    const char *extension;  // NULL for a user's
} Constant;

Function *function_find(String *name);
Class *class_find(String *name);     // without autoloading
Class *class_load(String *name);     // NULL if autoloading does not declare it
Class *class_require(String *name);  // the same, but throws `Class "X" not found`
Constant *constant_find(String *name);
const Value *constant_value(Constant *constant);
// As constant(): also "Class::NAME", and with deprecations. NULL after throwing, or if `is_quiet` and it is undefined.
const Value *constant_fetch(String *name, Class *scope, bool is_quiet);

bool constant_is_deprecated(const Constant *constant);
// The value, after the deprecation if there is one. NULL after throwing.
const Value *constant_use(Constant *constant);

// Whether the disable_functions setting names it.
bool function_is_disabled(const String *name);
Code *builtin_function_find(const char *name, size_t length);
Class *builtin_class_find(const char *name, size_t length);
void class_note_linked_builtin(Class *class);
Constant *builtin_constant_find(const char *name, size_t length);

// Ends in a fatal error at `location` if the name is taken.
void function_declare(Code *code, Location location);
// False after warning that the name is taken.
bool constant_define(String *name, OWNED Value value, const Attributes *attributes);
// False, silently, if the name is taken. The first does not look among the builtins.
bool class_add(Class *class);
bool class_add_alias(String *name, Class *class);
// As array_place_name, in one of the request's tables of what it has declared or included.
Value *request_table_place(Array **table, String *name);
