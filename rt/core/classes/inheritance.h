// rt/core/classes/inheritance.h: the rules that a class must obey towards its ancestors. A broken rule is a fatal
// error.
//
// The linker (link.c) builds the tables and calls these as it goes, for user classes only. While it does, the
// class has CLASS_LINKING, its parent and interfaces are set, and class_find() finds it.
#pragma once

#include "rt/core/classes/class.h"

// Before anything is inherited: final, readonly, enum, interface and trait misuse.
void check_parent(Class *class, Class *parent);
// Before an interface that the class names is added: that it is an interface, and named once.
void check_named_interface(Class *class, Class *interface, uint32_t position);

// `inherited` is a member of the parent or an interface, or an abstract method of a trait; none is private, except
// such an abstract method. `own` may itself be inherited, when it is the parent's and meets an interface's.
// A trait's method still has the trait as its scope, so read `self` there as `class`. Hooks are checked as methods too.
void check_method_override(Class *class, const Function *own, const Function *inherited, bool checks_visibility);
void check_property_override(Class *class, const Property *own, const Property *inherited);
void check_constant_override(Class *class, const ClassConstant *own, const ClassConstant *inherited);

// When the tables are whole: abstract methods and hooks left over, #[\Override], the rules of special interfaces and of
// enums, and comparisons of types that had to wait for classes to be autoloaded.
void check_linked_class(Class *class);

typedef enum CheckKind {
    CHECK_SIGNATURES,
    CHECK_PROPERTY_TYPES,
    CHECK_INHERITED_SETTER,
    CHECK_OWN_SETTER,
    CHECK_CONSTANT_TYPES,
    CHECK_SERIALIZABLE,
} CheckKind;

// A check with all that it needs to be made again later, once more classes are loaded.
typedef struct Check {
    struct Check *next;
    Class *class;
    CheckKind kind;
    const void *own, *inherited;            // properties or constants
    Function own_method, inherited_method;  // copies, because the linker goes on to change a trait's
} Check;

// Empties the list of those that wait.
Check *take_postponed_checks(void);
void run_open_checks(Class *class);

// Whether linking the declaration under `parent`, which may be NULL, would have to compare a class that is not loaded.
// PHP declares such a class when execution reaches it, not when its file is loaded.
bool inheritance_needs_autoloading(const ClassDeclaration *declaration, Class *parent);

// While a class waits for its ancestors to load, their methods' types may already name it. Calls nest.
void inheritance_announce(const ClassDeclaration *declaration);
void inheritance_withdraw(const ClassDeclaration *declaration);
bool inheritance_is_announced(const char *name, size_t length);
