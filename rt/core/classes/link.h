// rt/core/classes/link.h: makes a class of a declaration and its ancestors. A broken rule is a fatal error.
#pragma once

#include "rt/core/classes/object.h"

extern const ObjectHandlers ordinary_handlers;

// The two steps, between which the class must be put where class_find() finds it.
void link_prepare(Class *class, const ClassDeclaration *declaration, Class *parent, Class *const *traits);
void link_members(Class *class, Class *const *interfaces);
INLINE uint64_t class_bit(const Class *class) { return (uint64_t)1 << string_hash(class->name) % 64; }

// What every enum has. The compiler's classes point to these.
extern const PropertyDeclaration enum_properties[];
extern Code builtin_enum_cases, builtin_enum_from, builtin_enum_tryFrom;
void enum_method_entry(Value *result, Function *function, void *receiver, Value *arguments, size_t count);

// Shared by the linker's parts.
Property *link_add_property(Class *class, const PropertyDeclaration *declaration);
void link_add_constant(Class *class, const ConstantDeclaration *declaration);
void link_add_method(Class *class, Function *method);
Function *link_instantiate_method(Class *class, Code *code);
void link_traits(Class *class);
void link_abstract_trait_methods(Class *class);
void link_enum_members(Class *class);
Value enum_make_case(const ClassConstant *constant);
