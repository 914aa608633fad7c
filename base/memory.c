#include "base/memory.h"

#include <gc.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

enum { ARENA_BLOCK_SIZE = 32 << 10 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

static MemoryArena *current_arena;

#if __has_feature(address_sanitizer)
// The collector must find the real stack, and a program's end frees nothing.
const char *__asan_default_options(void) {  // NOLINT(bugprone-reserved-identifier)
    return "detect_stack_use_after_return=0:detect_leaks=0:allocator_may_return_null=1:abort_on_error=1";
}
#endif

void memory_start(size_t period) {
    GC_INIT();
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_set_min_bytes_allocd(period);
    GC_expand_hp(period);
}

static void *require_memory(void *memory) {
    if (memory) return memory;
    fputs("tusk: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void memory_use_arena(MemoryArena *arena) { current_arena = arena; }

static void *allocate_in_arena(MemoryArena *arena, size_t size) {
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaBlock *block = arena->newest;
    if (!block || size > block->size - block->used) {
        size_t block_size = size > ARENA_BLOCK_SIZE ? size : ARENA_BLOCK_SIZE;
        block = require_memory(calloc(1, sizeof(ArenaBlock) + block_size));
        block->older = arena->newest;
        block->size = block_size;
        arena->newest = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

void memory_free_arena(MemoryArena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}

void *memory_allocate(size_t size) {
    return current_arena ? allocate_in_arena(current_arena, size) : require_memory(GC_MALLOC(size));
}

char *memory_allocate_bytes(size_t size) {
    return current_arena ? allocate_in_arena(current_arena, size) : require_memory(GC_MALLOC_ATOMIC(size));
}
