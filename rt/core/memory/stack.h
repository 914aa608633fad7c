// rt/core/memory/stack.h: the machine stacks that PHP code runs on. They are large, and take memory only as they are
// used.
#pragma once

#include "rt/core/values/value.h"
#include "rt/platform/context.h"

// Kept free below `request.stack_limit`, for C code that does not check and for reporting the overflow.
enum { STACK_RESERVE = 256 << 10 };

typedef struct Stack {
    char *base;  // the lowest address
    size_t size;
} Stack;

// Maps as much of `size` as the system allows, down to `smallest`. Under a limit on address space it keeps to one part
// in `share` of that. False, with errno set, if the system refuses even the smallest.
bool stack_map(Stack *stack, size_t size, size_t smallest, size_t share);
void stack_unmap(Stack *stack);
// Gives back the memory that a deep recursion took. The stack must not be in use.
void stack_trim(const Stack *stack);

// The stack in use. Changing it sets `request.stack_limit`.
const Stack *stack_current(void);
void stack_set_current(const Stack *stack);
// Frames are not on the heap, so the depth of recursion is bounded in proportion to `heap.limit` instead.
void stack_fit_memory_limit(void);

// Calls a function on the stack. It may leave that stack for good by calling this again, which then does not return:
// the first call does, when the last function is over.
void stack_run(const Stack *stack, void (*function)(void));

void *context_new(const Stack *stack, void (*start)(Transfer from));
