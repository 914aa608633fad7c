#include "base/memory.h"

#include <gc.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { ARENA_BLOCK_SIZE = 32 << 10 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

static MemoryArena *current_arena;

#ifdef TUSK_SANITIZE
#include <sanitizer/lsan_interface.h>

// The collector must find the real stack, and only a PHP program looks for leaks.
const char *__asan_default_options(void) {  // NOLINT(bugprone-reserved-identifier)
    return "detect_stack_use_after_return=0:leak_check_at_exit=0:allocator_may_return_null=1:abort_on_error=1";
}

// No stack is used again after a call that does not return, and ASan complains when asked to clean a deep one.
void __wrap___asan_handle_no_return(void) {}  // NOLINT(bugprone-reserved-identifier)

// Classes and functions that were made at run time point to PHP's values.
static void *show_to_sanitizer(void *memory, size_t size) {
    enum { PAGE = 4096 };
    char *start = __builtin_align_down((char *)memory, PAGE);
    __lsan_register_root_region(start, (size_t)(__builtin_align_up((char *)memory + size + 1, PAGE) - start));
    return memory;
}
#else
static void *show_to_sanitizer(void *memory, __attribute__((unused)) size_t size) { return memory; }
#endif

#ifdef _WIN32
static void start_collector(void) { GC_INIT(); }
#else
// The linker defines these.
extern char data_start[] __asm__("__data_start"), data_end[] __asm__("_end");

// Left to find the variables by itself, the collector reads every page of a static executable, machine code included.
static void start_collector(void) {
    GC_set_no_dls(true);
    GC_INIT();
    GC_add_roots(data_start, data_end);
}
#endif

void memory_start(size_t period) {
    start_collector();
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
    return current_arena ? allocate_in_arena(current_arena, size)
                         : show_to_sanitizer(require_memory(GC_MALLOC(size)), size);
}

char *memory_allocate_bytes(size_t size) {
    return current_arena ? allocate_in_arena(current_arena, size) : require_memory(GC_MALLOC_ATOMIC(size));
}
