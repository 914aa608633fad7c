#include "base/memory.h"

#include <gc.h>
#include <stdio.h>
#include <stdlib.h>

// Most compilations fit in this much, and so never pay for a collection.
enum { INITIAL_HEAP_SIZE = 32 << 20 };

void memory_start(void) {
    GC_INIT();
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_set_min_bytes_allocd(INITIAL_HEAP_SIZE);
    GC_expand_hp(INITIAL_HEAP_SIZE);
}

static void *require_memory(void *memory) {
    if (memory) return memory;
    fputs("tusk: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *memory_allocate(size_t size) { return require_memory(GC_MALLOC(size)); }

char *memory_allocate_bytes(size_t size) { return require_memory(GC_MALLOC_ATOMIC(size)); }
