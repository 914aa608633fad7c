// rt/core/values/release.h: how deeply blocks are being freed within one another. Past a limit they wait their turn.
#pragma once

#include "rt/core/values/value.h"

// Returns the depth that it replaces. PHP code that runs in the midst of freeing starts again from zero.
uint32_t release_depth_exchange(uint32_t depth);

// For an array or object that is being freed, in place of counted_destroy() and value_release() on what it held.
void counted_destroy_part(Counted *counted);

INLINE void value_release_part(OWNED Value value) {
    if (value_is_counted(value) && counted_drop(value.counted)) counted_destroy_part(value.counted);
}
