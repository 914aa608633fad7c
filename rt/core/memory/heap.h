// rt/core/memory/heap.h: the memory of a request, which is dropped whole at its end.
//
// Small blocks come from one free list per size class, large ones from malloc. Allocation never returns NULL and
// never collects: past `memory_limit` it ends in PHP's fatal error, and after much growth it asks for a collection.
// In a build for the sanitizers, every block comes from malloc.
#pragma once

#include "rt/core/memory/lifetime.h"

enum { HEAP_GRAIN = 16, HEAP_SMALL_LIMIT = 3072, HEAP_CLASS_COUNT = HEAP_SMALL_LIMIT / HEAP_GRAIN + 1 };

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

typedef struct Heap {
    size_t used;  // bytes handed out
    FreeBlock *free_blocks[HEAP_CLASS_COUNT];
    size_t large;            // the part of `used` that is in large blocks
    size_t peak;             // the most that `used` was seen to be; read it through heap_peak()
    size_t limit;            // zero for none
    size_t next_collection;  // when `used` passes this, a cycle collection is asked for
} Heap;

extern Heap heap;

// Above 256 bytes classes are spaced more widely, so that few lists hold idle blocks.
INLINE size_t heap_class_of(size_t size) {
    size_t grains = (size + HEAP_GRAIN - 1) / HEAP_GRAIN;
    return grains <= 16 ? grains : grains <= 64 ? (grains + 3) & ~(size_t)3 : (grains + 15) & ~(size_t)15;
}

void *heap_take_from_new_page(size_t size_class);
void *heap_take_large(size_t size);
void heap_give_large(void *block, size_t size);

INLINE bool heap_is_small(UNUSED size_t size) {
#ifdef TUSK_SANITIZE
    return false;
#else
    return size <= HEAP_SMALL_LIMIT;
#endif
}

// Blocks whose owner remembers their size, which is never zero.
INLINE void *heap_take(size_t size) {
    if (UNLIKELY(!heap_is_small(size))) return heap_take_large(size);
    size_t size_class = heap_class_of(size);
    FreeBlock *block = heap.free_blocks[size_class];
    heap.used += size_class * HEAP_GRAIN;
    if (UNLIKELY(!block)) return heap_take_from_new_page(size_class);
    heap.free_blocks[size_class] = block->next;
    __builtin_prefetch(block->next, 1);
    return block;
}

INLINE void heap_give(void *memory, size_t size) {
    if (UNLIKELY(!heap_is_small(size))) {
        heap_give_large(memory, size);
        return;
    }
    size_t size_class = heap_class_of(size);
    FreeBlock *block = memory;
    heap.used -= size_class * HEAP_GRAIN;
    block->next = heap.free_blocks[size_class];
    heap.free_blocks[size_class] = block;
}

void *heap_retake(void *block, size_t old_size, size_t new_size);

// Blocks that remember their own size, in the manner of malloc. NULL may be freed and resized.
void *heap_allocate(size_t size);
void *heap_allocate_zeroed(size_t size);
void *heap_resize(void *block, size_t size);
void heap_free(void *block);

// count * size + extra, or PHP's fatal error if that overflows.
size_t heap_checked_size(size_t count, size_t size, size_t extra);

size_t heap_peak(void);
// Bytes taken from the system.
size_t heap_reserved(void);
// Gives the system all that can be spared, and returns how many bytes that was.
size_t heap_trim(void);
// Brings the next collection nearer, for memory that a library has taken on behalf of some value.
void heap_note_outside(size_t size);
// Frees everything at once.
void heap_reset(void);

// Between these calls, which nest, all of the above work on a second heap that lasts as long as the process, and has
// no limit. A block must be changed and freed under the heap that it came from, so no PHP code may run meanwhile.
void heap_begin_lasting(void);
void heap_end_lasting(void);
// Ends any such calls that a fatal error has cut short.
void heap_abandon_lasting(void);
