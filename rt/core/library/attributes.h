// rt/core/library/attributes.h: making objects of attributes.
#pragma once

#include "rt/core/calls/frame.h"

// Positional arguments, then named ones. NULL after throwing.
Array *attribute_arguments(const Attribute *attribute, Class *scope);
// Constructs `class` as if by a call on the attribute's line of `file`, which may be NULL. NULL after throwing.
Object *attribute_instantiate(const Attribute *attribute, Class *class, Class *scope, String *file);
