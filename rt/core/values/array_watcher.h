// rt/core/values/array_watcher.h: what array*.c tell the watchers of an array that has ARRAY_WATCHED.
#pragma once

#include "rt/core/values/array.h"

bool watchers_remain(const Array *array);
INLINE bool array_has_watchers(const Array *array) {
    return UNLIKELY(array_is_watched(array)) && watchers_remain(array);
}

void watchers_forget(const Array *array);
void watchers_note_copy(const Array *array, Array *copy);
