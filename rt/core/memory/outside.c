#include "rt/core/memory/outside.h"

#include <stdlib.h>

#include "rt/core/errors/errors.h"
#include "rt/core/memory/lifetime.h"

static PER_PROCESS bool has_failed;

void *outside_resize(void *block, size_t size) {
    void *resized = block ? realloc(block, size) : malloc(size);
    if (!resized && size) has_failed = true;
    return resized;
}

void *outside_resize_or_fail(void *block, size_t size) {
    void *resized = outside_resize(block, size);
    if (!resized && size) fatal_error("Out of memory (tried to allocate %zu bytes)", size);
    return resized;
}

void outside_note_failure(void) { has_failed = true; }
bool outside_has_failed(void) { return has_failed; }
