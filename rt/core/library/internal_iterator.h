// rt/core/library/internal_iterator.h: what getIterator() gives for a builtin class that has an `iterate` handler.
#pragma once

#include "rt/core/classes/iterator.h"

// NULL for NULL.
Object *internal_iterator_new(OWNED Iterator *iterator);
