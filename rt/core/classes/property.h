// rt/core/classes/property.h: the rules of property access that the operations share with the ordinary handlers.
#pragma once

#include "rt/core/classes/object.h"

typedef struct PropertyLookup {
    Property *property;  // NULL for a dynamic one
    bool is_hidden;      // the scope may not see it, or the name is not allowed
} PropertyLookup;

// Unless `is_quiet`, throws if the property is hidden, and notes a static one being used as an instance's.
PropertyLookup property_look_up(const Class *class, String *name, const Class *scope, bool is_quiet);
INLINE bool property_has_hooks(const Property *property) {
    return property->hooks[HOOK_GET] || property->hooks[HOOK_SET];
}
// By its name, whichever class it is of.
bool hook_is_for(const Function *hook, const Property *property);

// What the ordinary handlers do once they have looked the property up. The read may give a reference, and the value
// that is assigned is borrowed.
Value property_read_found(Object *object, String *name, Class *scope, PropertyLookup found, Fetch fetch);
void property_assign_found(Object *object, String *name, Class *scope, PropertyLookup found, Value value,
                           Value *stored);

// Whether its set-visibility lets `scope` write it.
bool property_is_writable_from(const Property *property, const Class *scope);
COLD void throw_not_writable(const Property *property, const Class *scope, const char *verb);

// Where the property is stored, or NULL if it must be read and written instead, or after throwing.
Value *object_place(Object *object, String *name, Class *scope, Fetch fetch);
// The declared property stored at `place`, or NULL.
const Property *property_at(const Object *object, const Value *place);
// Coerces and stores, through a reference if `slot` is one. Gives an owned copy of what it stored in *stored, if
// wanted.
bool property_store(const Property *property, Value *slot, OWNED Value value, Value *stored);
// object_write, giving the value as it was coerced.
void object_assign(Object *object, String *name, Class *scope, OWNED Value value, Value *stored);

// The declared properties in the order of `foreach` and get_object_vars(): a table of Property, virtual ones included.
Array *class_properties_in_order(const Class *class);
// Whether a walk over the object's properties from `scope` meets this one.
bool property_is_listed(const Object *object, const Property *property, const Class *scope);
