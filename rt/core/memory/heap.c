// rt/core/memory/heap.c: when the heap grows and shrinks, its large blocks, and the memory limit.
#include "rt/core/memory/heap.h"

#include <stdio.h>
#include <stdlib.h>

#include "rt/core/errors/errors.h"
#include "rt/core/memory/pages.h"
#include "rt/platform/memory.h"

enum {
    FIRST_COLLECTION = 8 << 20,
    SIZE_PREFIX = 16,
    SMALLEST_SWEEP = 4 << 20,
    SPARE_SIZE = 32 << 20,  // so much is kept for reuse, of empty pages and of freed large blocks
};

PER_REQUEST Heap heap = {.next_collection = FIRST_COLLECTION};

static PER_PROCESS struct {
    Heap other;  // the one that is not in use
    uint32_t depth;
} lasting = {.other.next_collection = SIZE_MAX};

static PER_REQUEST struct {
    size_t unswept;   // the idle bytes that the last sweep could not gather into pages
    size_t released;  // given to the system, and not yet taken again
    size_t retaken;   // a program that takes memory again is likely to go on so, and is left that much more
} history;

size_t heap_peak(void) { return heap.used > heap.peak ? heap.used : heap.peak; }
size_t heap_reserved(void) { return pages_resident() + heap.large; }

// The report needs memory too. If there is none even for that, the process ends.
static COLD _Noreturn void out_of_memory(size_t size) {
    enum { FAILURE_STATUS = 255 };
    static PER_REQUEST size_t reported_abort;
    if (reported_abort > request.abort_count) {
        fputs("PHP Fatal error:  Out of memory\n", stderr);
        _Exit(FAILURE_STATUS);
    }
    reported_abort = request.abort_count + 1;
    heap_abandon_lasting();
    heap.limit = 0;
    fatal_error("Out of memory (allocated %zu bytes) (tried to allocate %zu bytes)", heap_reserved(), size);
}

// Accounts for `size` more bytes, which `used` already includes.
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

void heap_note_outside(size_t size) {
    heap.next_collection -= size < heap.next_collection ? size : heap.next_collection;
    if (heap.used > heap.next_collection) request.interrupts |= INTERRUPT_COLLECT;
}

// Pages.

// Of the pages in use, the bytes that are not handed out.
static size_t idle_size(void) {
    size_t small = heap.used - heap.large;
    return pages_in_use() > small ? pages_in_use() - small : 0;
}

static void sweep(void) {
    pages_sweep(heap.free_blocks);
    history.unswept = idle_size();
}

// A sweep costs in proportion to the idle blocks, so at least half of them must be new to it.
static bool is_worth_sweeping(size_t smallest) {
    size_t idle = idle_size();
    if (idle < history.unswept) history.unswept = idle;
    return idle > smallest && idle > pages_in_use() / 4 && idle > 2 * history.unswept;
}

static size_t release_beyond(size_t kept) {
    size_t before = pages_resident();
    pages_release(kept);
    history.released += before - pages_resident();
    return before - pages_resident();
}

static void shrink_if_idle(void) {
    size_t kept = SPARE_SIZE + history.retaken;
    if (LIKELY(pages_resident() < heap.used - heap.large + 2 * kept) || lasting.depth || !is_worth_sweeping(kept))
        return;
    sweep();
    release_beyond(kept);
}

size_t heap_trim(void) {
    sweep();
    platform_release_freed_blocks();
    return release_beyond(0);
}

static char *take_page(size_t size_class) {
    char *page = pages_take(size_class);
    if (page) return page;
    if (is_worth_sweeping(SMALLEST_SWEEP)) {
        sweep();
        if ((page = pages_take(size_class))) return page;
    }
    if (!pages_resident()) platform_keep_freed_blocks(SPARE_SIZE);
    if (!pages_grow()) out_of_memory(CHUNK_SIZE);
    if (history.released >= CHUNK_SIZE) {
        history.released -= CHUNK_SIZE;
        history.retaken += CHUNK_SIZE;
    }
    return pages_take(size_class);
}

static void *require(void *block, size_t size) {
    if (!block) out_of_memory(size);
    return block;
}

// While the heap is small, a page is cut into blocks a part at a time, so that the rest of it is not touched.
enum { SMALL_HEAP = 1 << 20, CUT_SIZE = 4096 };

typedef struct Uncut {
    char *start;
    size_t count;
} Uncut;

static PER_PROCESS_ZEROED Uncut uncut[HEAP_CLASS_COUNT];

void *heap_take_from_new_page(size_t size_class) {
    size_t size = size_class * HEAP_GRAIN;
    if (lasting.depth) return require(malloc(size), size);
    account_growth(size);
    Uncut *rest = &uncut[size_class];
    if (!rest->count) *rest = (Uncut){take_page(size_class), HEAP_PAGE_SIZE / size};
    size_t count = rest->count * size > CUT_SIZE && pages_in_use() < SMALL_HEAP ? CUT_SIZE / size : rest->count;
    char *first = rest->start;
    *rest = (Uncut){first + count * size, rest->count - count};
    FreeBlock *list = NULL;
    for (size_t index = count - 1; index > 0; index--) {
        FreeBlock *block = (FreeBlock *)(first + index * size);
        block->next = list;
        list = block;
    }
    heap.free_blocks[size_class] = list;
    return first;
}

// A request's large blocks are in a ring. Its links are inverted, or they would hide every leak from the sanitizer.

typedef struct LargeBlock {
    uintptr_t previous, next;
} LargeBlock;

static PER_REQUEST LargeBlock ring;

static LargeBlock *follow(uintptr_t link) { return link ? (LargeBlock *)~link : &ring; }

static void join(LargeBlock *first, LargeBlock *second) {
    first->next = ~(uintptr_t)second;
    second->previous = ~(uintptr_t)first;
}

void *heap_take_large(size_t size) { return heap_retake(NULL, 0, size); }

void heap_give_large(void *memory, size_t size) {
    LargeBlock *block = (LargeBlock *)memory - 1;
    if (!lasting.depth) join(follow(block->previous), follow(block->next));
    heap.used -= size;
    heap.large -= size;
    free(block);
    shrink_if_idle();
}

static void *resize_large(void *memory, size_t old_size, size_t new_size) {
    LargeBlock *block = memory ? (LargeBlock *)memory - 1 : NULL, links = block ? *block : (LargeBlock){0, ring.next};
    shrink_if_idle();
    heap.used += new_size - old_size;
    if (new_size > old_size) account_growth(new_size - old_size);
    block = require(new_size <= PTRDIFF_MAX ? realloc(block, sizeof(LargeBlock) + new_size) : NULL, new_size);
    heap.large += new_size - old_size;
    if (!lasting.depth) {
        join(follow(links.previous), block);
        join(block, follow(links.next));
    }
    if (new_size >= CHUNK_SIZE) platform_prefer_huge_block(block);
    return block + 1;
}

void *heap_retake(void *block, size_t old_size, size_t new_size) {
    if (block && (heap_is_small(old_size) || heap_is_small(new_size))) {
        void *moved = heap_take(new_size);
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
        heap_give(block, old_size);
        return moved;
    }
    return heap_is_small(new_size) ? heap_take(new_size) : resize_large(block, old_size, new_size);
}

// With the prefix, and never none, so that the pointer is within the block.
INLINE size_t prefixed_size(size_t size) { return heap_checked_size(1, size ? size : 1, SIZE_PREFIX); }

INLINE void *after_prefix(size_t *prefix, size_t total) {
    *prefix = total;
    return (char *)prefix + SIZE_PREFIX;
}

void *heap_allocate(size_t size) { return after_prefix(heap_take(prefixed_size(size)), prefixed_size(size)); }

void *heap_allocate_zeroed(size_t size) { return memset(heap_allocate(size), 0, size); }

void *heap_resize(void *block, size_t size) {
    if (!block) return heap_allocate(size);
    size_t *prefix = (size_t *)((char *)block - SIZE_PREFIX), total = prefixed_size(size);
    return after_prefix(heap_retake(prefix, *prefix, total), total);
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

// Lifetimes. The counts and lists are PER_REQUEST, and so are reset with all other such variables.

void heap_reset(void) {
    for (LargeBlock *block = follow(ring.next), *next; block != &ring; block = next) {
        next = follow(block->next);
        free(block);
    }
    pages_empty_all();
    memset(uncut, 0, sizeof uncut);
    if (pages_resident() > SPARE_SIZE) pages_release(SPARE_SIZE);
}

static void exchange_heaps(void) {
    Heap current = heap;
    heap = lasting.other;
    lasting.other = current;
}

void heap_begin_lasting(void) {
    if (lasting.depth++ == 0) exchange_heaps();
}

void heap_end_lasting(void) {
    if (--lasting.depth == 0) exchange_heaps();
}

void heap_abandon_lasting(void) {
    while (lasting.depth) heap_end_lasting();
}
