#include "rt/core/stack.h"

#include <sys/mman.h>

#include "rt/core/errors.h"
#include "rt/core/heap.h"

enum {
    STACK_PER_HEAP_BYTE = 4,  // a machine frame is up to this many times the size of PHP's
    PHP_STACK_PAGE = 256 << 10,
};

static const Stack *current;

bool stack_map(Stack *stack, size_t size, size_t smallest) {
    for (; size >= smallest; size /= 2) {
        int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK;
        char *base = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, -1, 0);
        if (base == MAP_FAILED) continue;
        madvise(base, size, MADV_NOHUGEPAGE);  // or the first touch would take megabytes
        *stack = (Stack){base, size};
        return true;
    }
    return false;
}

void stack_unmap(Stack *stack) {
    munmap(stack->base, stack->size);
    *stack = (Stack){0};
}

const Stack *stack_current(void) { return current; }

void stack_set_current(const Stack *stack) {
    current = stack;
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
