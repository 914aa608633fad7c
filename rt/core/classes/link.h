// rt/core/classes/link.h: makes classes of their declarations.
//
// Each declaration has one Class in static storage, whose address compiled code compares objects with. The class is
// linked there only if its parent and traits are the ones that the compiler predicted, and otherwise on the heap.
#pragma once

#include "rt/core/classes/object.h"

extern const ObjectHandlers ordinary_handlers;

// Loads the ancestors, links the class and adds it to the request. NULL after throwing.
Class *class_declare(Class *storage);
// The same, if that can be done without loading or reporting anything early. Called when a unit is loaded.
void class_declare_early(Class *storage);

// Shared by the linker's parts.
Property *link_add_property(Class *class, const PropertyDeclaration *declaration);
void link_add_constant(Class *class, const ConstantDeclaration *declaration);
void link_add_method(Class *class, Function *method);
Function *link_instantiate_method(Class *class, Code *code);
void link_traits(Class *class);
void link_abstract_trait_methods(Class *class);
void link_enum_members(Class *class);
Value enum_make_case(const ClassConstant *constant);
