// rt/platform/context.h: switching between machine stacks.
//
// A context is a place on a stack at which to go on. It serves once. The stacks come from memory.h.
#pragma once

#include <stddef.h>

typedef struct Transfer {
    void *context;  // that was left
    void *data;
} Transfer;

// One that calls `start`, which must not return.
void *platform_context_new(char *stack, size_t size, void (*start)(Transfer from));
Transfer platform_context_switch(void *context, void *data);
