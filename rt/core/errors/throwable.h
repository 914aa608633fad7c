// rt/core/errors/throwable.h: the properties of Exception and Error, which lie in the same slots in both.
#pragma once

#include "rt/core/classes/object.h"

// The property in one of the SLOT_Exception__ slots, as a string.
String *throwable_text(Object *throwable, uint32_t slot);
int64_t throwable_line(Object *throwable);

// Puts back what exception_take() gave, which may be NULL, behind any exception that has been thrown since.
void exception_restore(OWNED Object *taken);
