// rt/core/memory/heap.c: slabs, large blocks and the memory limit.
#include "rt/core/memory/heap.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "rt/core/errors/errors.h"

enum { SLAB_SIZE = 16 << 10, CHUNK_SIZE = 2 << 20, FIRST_COLLECTION = 8 << 20, SIZE_PREFIX = 16 };

Heap heap = {.next_collection = FIRST_COLLECTION};

static COLD _Noreturn void out_of_memory(size_t size) {
    heap.limit = 0;
    fatal_error("Out of memory (allocated %zu bytes) (tried to allocate %zu bytes)", heap.reserved, size);
}

// Accounts for `size` more bytes from the system. `used` already includes them.
static void account_growth(size_t size) {
    if (heap.limit && (heap.used > heap.limit || size > heap.limit)) {
        size_t limit = heap.limit;
        heap.limit = 0;  // reporting the error and shutting down need memory too
        heap.used -= size < heap.used ? size : heap.used;
        fatal_error("Allowed memory size of %zu bytes exhausted (tried to allocate %zu bytes)", limit, size);
    }
    heap.peak = heap_peak();
    if (heap.used > heap.next_collection) request.interrupts |= INTERRUPT_COLLECT;
}

// One fault on a huge page replaces five hundred, but commits all of it. So a small program has none. The advice
// covers all of the block's pages, since realloc would have to copy a mapping that it had split.
static void ask_for_huge_pages(char *block, size_t size) {
    if (heap.reserved < CHUNK_SIZE) return;
    size_t before = (uintptr_t)block % (size_t)getpagesize();
    madvise(block - before, before + size, MADV_HUGEPAGE);
}

static char *map_chunk(void) {
    char *mapped = mmap(NULL, 2 * (size_t)CHUNK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) out_of_memory(CHUNK_SIZE);
    size_t skipped = -(uintptr_t)mapped % CHUNK_SIZE;
    if (skipped) munmap(mapped, skipped);
    munmap(mapped + skipped + CHUNK_SIZE, CHUNK_SIZE - skipped);
    ask_for_huge_pages(mapped + skipped, CHUNK_SIZE);
    return mapped + skipped;
}

// By default malloc gives a large block back to the system at once, and the next one is faulted in all over again.
static void keep_freed_blocks(void) {
    enum { LARGEST_KEPT = 32 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_KEPT);
}

static char *take_slab(void) {
    if (heap.chunk_next == heap.chunk_end) {
        if (!heap.chunk_end) keep_freed_blocks();
        char *chunk = map_chunk();
        heap.reserved += CHUNK_SIZE;
        heap.chunk_next = chunk;
        heap.chunk_end = chunk + CHUNK_SIZE;
    }
    heap.chunk_next += SLAB_SIZE;
    return heap.chunk_next - SLAB_SIZE;
}

void *heap_take_from_new_slab(size_t size_class) {
    size_t size = size_class * HEAP_GRAIN;
    account_growth(size);
    char *slab = take_slab();
    FreeBlock *list = NULL;
    for (size_t index = SLAB_SIZE / size - 1; index > 0; index--) {
        FreeBlock *block = (FreeBlock *)(slab + index * size);
        block->next = list;
        list = block;
    }
    heap.free_blocks[size_class] = list;
    return slab;
}

void *heap_take_large(size_t size) { return heap_retake(NULL, 0, size); }

void heap_give_large(void *block, size_t size) {
    heap.used -= size;
    heap.reserved -= size;
    free(block);
}

void *heap_retake(void *block, size_t old_size, size_t new_size) {
    if (block && (heap_is_small(old_size) || heap_is_small(new_size))) {
        void *moved = heap_take(new_size);
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
        heap_give(block, old_size);
        return moved;
    }
    if (heap_is_small(new_size)) return heap_take(new_size);
    heap.used += new_size - old_size;
    if (new_size > old_size) account_growth(new_size - old_size);
    void *resized = realloc(block, new_size);
    if (!resized) out_of_memory(new_size);
    heap.reserved += new_size - old_size;
    if (new_size >= CHUNK_SIZE) ask_for_huge_pages(resized, malloc_usable_size(resized));
    return resized;
}

void *heap_allocate(size_t size) { return heap_resize(NULL, size); }

void *heap_allocate_zeroed(size_t size) { return memset(heap_allocate(size), 0, size); }

void *heap_resize(void *block, size_t size) {
    size_t *prefix = block ? (size_t *)((char *)block - SIZE_PREFIX) : NULL;
    size_t total = heap_checked_size(1, size ? size : 1, SIZE_PREFIX);  // so that the pointer is within the block
    prefix = prefix ? heap_retake(prefix, *prefix, total) : heap_take(total);
    *prefix = total;
    return (char *)prefix + SIZE_PREFIX;
}

void heap_free(void *block) {
    if (!block) return;
    size_t *prefix = (size_t *)((char *)block - SIZE_PREFIX);
    heap_give(prefix, *prefix);
}

size_t heap_checked_size(size_t count, size_t size, size_t extra) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || __builtin_add_overflow(total, extra, &total))
        fatal_error("Possible integer overflow in memory allocation (%zu * %zu + %zu)", count, size, extra);
    return total;
}

size_t heap_peak(void) { return heap_shown() > heap.peak ? heap_shown() : heap.peak; }
