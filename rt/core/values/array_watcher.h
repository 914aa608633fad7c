// rt/core/values/array_watcher.h: what array.c tells the watchers of an array that has ARRAY_WATCHED.
#pragma once

#include "rt/core/values/array.h"

void watchers_forget(const Array *array);
void watchers_note_copy(const Array *array, Array *copy);
