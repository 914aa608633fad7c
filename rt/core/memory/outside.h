// rt/core/memory/outside.h: memory for libraries.
//
// A library sets itself up once, and may remember for good that it could not. So a process in which one of its
// allocations has failed is not trusted with another request. Blocks are released with free().
#pragma once

#include <stdbool.h>
#include <stddef.h>

// As realloc.
void *outside_resize(void *block, size_t size);
// For a library that cannot go on without the block. A failure is a fatal error.
void *outside_resize_or_fail(void *block, size_t size);

void outside_note_failure(void);
bool outside_has_failed(void);
