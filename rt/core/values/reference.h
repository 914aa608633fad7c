// rt/core/values/reference.h: PHP references, and the property types that constrain them.
#pragma once

#include "rt/core/values/value.h"

typedef struct TypeSources {
    uint32_t count;
    const Property *properties[];
} TypeSources;

Reference *reference_new(OWNED Value value);
void reference_destroy(Reference *reference);
// Turns the slot into a reference if it is not one, an undefined slot into a reference to null. Borrowed.
Reference *slot_make_reference(Value *slot);

// Assigns as `=` does: coerces to the types of the properties that hold the reference, or throws and returns false.
// This is how a builtin writes to a by-reference parameter. A NULL reference, an omitted one, drops the value.
bool reference_assign(Reference *reference, OWNED Value value);
// Assigns to a variable or element, through a reference if it is one.
INLINE void slot_assign(Value *slot, OWNED Value value) {
    if (slot->tag == TAG_REFERENCE)
        reference_assign(slot->reference, value);
    else
        value_replace(slot, value);
}

// Coerces *value to the types that constrain the reference, or throws and returns false.
bool reference_admit(const Reference *reference, Value *value, bool is_strict);
void reference_add_source(Reference *reference, const Property *property);
void reference_remove_source(Reference *reference, const Property *property);

// Calls `visit` for each live reference, for the cycle collector. It must not make or free any.
void references_for_each(void (*visit)(Reference *reference, void *context), void *context);
// Gives the heap the pools that are empty.
void references_trim(void);
// Leaves them to be found only through what holds them, for the check for leaks.
void references_unlist(void);
