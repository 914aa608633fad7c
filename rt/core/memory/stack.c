#include "rt/core/memory/stack.h"

#include "rt/core/errors/errors.h"
#include "rt/core/memory/heap.h"
#include "rt/core/memory/sanitizers.h"
#include "rt/platform/context.h"
#include "rt/platform/memory.h"

// A machine frame is up to this many times the size of PHP's. The sanitizer puts a gap around each variable.
#ifdef TUSK_SANITIZE
enum { STACK_PER_HEAP_BYTE = 8 };
#else
enum { STACK_PER_HEAP_BYTE = 4 };
#endif
enum { PHP_STACK_PAGE = 256 << 10 };

static PER_REQUEST const Stack *current;

bool stack_map(Stack *stack, size_t size, size_t smallest, size_t share) {
    size_t affordable = platform_address_space() / share;
    while (size > affordable && size / 2 >= smallest) size /= 2;
    for (; size >= smallest; size /= 2) {
        char *base = platform_map_stack(size);
        if (!base) continue;
        *stack = (Stack){base, size};
        return true;
    }
    return false;
}

void stack_unmap(Stack *stack) {
    platform_unmap(stack->base, stack->size);
    *stack = (Stack){0};
}

// Most requests stay shallow, and any that does not leaves return addresses just beyond the part that is kept.
__attribute__((no_sanitize("address"))) void stack_trim(const Stack *stack) {
    enum { WATCHED_WORDS = 1024 };
    const uintptr_t *kept = (const uintptr_t *)(stack->base + stack->size - STACK_RESERVE);
    uintptr_t traces = 0;
    for (const uintptr_t *word = kept - WATCHED_WORDS; word < kept; word++) traces |= *word;
    if (traces) platform_discard(stack->base, stack->size - STACK_RESERVE);
}

const Stack *stack_current(void) { return current; }

void stack_set_current(const Stack *stack) {
    current = stack;
    sanitizers_note_stack(stack);
    stack_fit_memory_limit();
}

void stack_fit_memory_limit(void) {
    if (!current) return;
    size_t depth = current->size - STACK_RESERVE;
    if (heap.limit && heap.limit < depth / STACK_PER_HEAP_BYTE) depth = heap.limit * STACK_PER_HEAP_BYTE;
    request.stack_limit = current->base + current->size - depth;
}

void stack_overflow(void) {
    size_t limit = heap.limit;
    request.stack_limit = NULL;
    heap.limit = 0;
    if (limit)
        fatal_error("Allowed memory size of %zu bytes exhausted (tried to allocate %d bytes)", limit, PHP_STACK_PAGE);
    fatal_error("Maximum call stack size of %zu bytes reached. Infinite recursion?", current->size - STACK_RESERVE);
}

void *context_new(const Stack *stack, void (*start)(Transfer from)) {
    return platform_context_new(stack->base, stack->size, start);
}

static PER_REQUEST void *outside;

static void start_function(Transfer from) {
    if (!outside) outside = from.context;
    (*(void (**)(void))from.data)();
    platform_context_switch(outside, NULL);
}

void stack_run(const Stack *stack, void (*function)(void)) {
    sanitizers_note_stack(stack);
    platform_context_switch(context_new(stack, start_function), (void *)&function);
    sanitizers_note_stack(NULL);
}
