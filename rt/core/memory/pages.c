#include "rt/core/memory/pages.h"

#include "rt/platform/memory.h"

enum { PAGE_COUNT = CHUNK_SIZE / HEAP_PAGE_SIZE, EMPTY = 0, RELEASED = UINT8_MAX };
_Static_assert(HEAP_CLASS_COUNT <= RELEASED, "a page's state is a size class or one of the two above");

// It lies in its first page, and is aligned so that a block's address leads to it.
typedef struct Chunk {
    struct Chunk *next;
    uint8_t states[PAGE_COUNT];
    uint16_t free_counts[PAGE_COUNT];  // zero except during a sweep
} Chunk;

static PER_PROCESS struct {
    Chunk *first;
    Chunk *full;   // this one and those after it have no empty page
    Chunk *chunk;  // with `index`, where the search for one goes on
    size_t index;
    size_t used_count, resident_count;
} pages;

size_t pages_in_use(void) { return pages.used_count * HEAP_PAGE_SIZE; }
size_t pages_resident(void) { return pages.resident_count * HEAP_PAGE_SIZE; }

static bool is_in_use(uint8_t state) { return state != EMPTY && state != RELEASED; }
static char *page_at(Chunk *chunk, size_t index) { return (char *)chunk + index * HEAP_PAGE_SIZE; }

static void restart_search(void) {
    pages.chunk = pages.first;
    pages.full = NULL;
    pages.index = 1;
}

char *pages_take(size_t size_class) {
    for (; pages.chunk != pages.full; pages.chunk = pages.chunk->next, pages.index = 1) {
        for (; pages.index < PAGE_COUNT; pages.index++) {
            uint8_t *state = &pages.chunk->states[pages.index];
            if (is_in_use(*state)) continue;
            pages.resident_count += *state == RELEASED;
            pages.used_count++;
            *state = (uint8_t)size_class;
            return page_at(pages.chunk, pages.index++);
        }
    }
    return NULL;
}

// A small program has no huge pages.
bool pages_grow(void) {
    Chunk *chunk = platform_map_aligned(CHUNK_SIZE);
    if (!chunk) return false;
    if (pages.first) platform_prefer_huge_pages(chunk, CHUNK_SIZE);
    chunk->next = pages.first;
    pages.first = chunk;
    pages.resident_count += PAGE_COUNT;
    restart_search();
    pages.full = chunk->next;
    return true;
}

INLINE Chunk *chunk_of(const FreeBlock *block) { return (Chunk *)__builtin_align_down((char *)block, CHUNK_SIZE); }
INLINE size_t index_of(const FreeBlock *block) { return (uintptr_t)block % CHUNK_SIZE / HEAP_PAGE_SIZE; }

// Returns whether any page was emptied.
static bool count_free_blocks(const FreeBlock *list, size_t size_class) {
    size_t capacity = HEAP_PAGE_SIZE / (size_class * HEAP_GRAIN), used_before = pages.used_count;
    for (const FreeBlock *block = list; block; block = block->next) {
        if (++chunk_of(block)->free_counts[index_of(block)] < capacity) continue;
        chunk_of(block)->states[index_of(block)] = EMPTY;
        pages.used_count--;
    }
    return pages.used_count < used_before;
}

static void drop_blocks_of_empty_pages(FreeBlock **link) {
    for (FreeBlock *block = *link; block; block = block->next) {
        if (chunk_of(block)->states[index_of(block)] == EMPTY) continue;
        *link = block;
        link = &block->next;
    }
    *link = NULL;
}

void pages_sweep(FreeBlock **lists) {
    for (size_t size_class = 1; size_class < HEAP_CLASS_COUNT; size_class++)
        if (count_free_blocks(lists[size_class], size_class)) drop_blocks_of_empty_pages(&lists[size_class]);
    for (Chunk *chunk = pages.first; chunk; chunk = chunk->next)
        memset(chunk->free_counts, 0, sizeof chunk->free_counts);
    restart_search();
}

void pages_empty_all(void) {
    for (Chunk *chunk = pages.first; chunk; chunk = chunk->next)
        for (size_t i = 1; i < PAGE_COUNT; i++) chunk->states[i] = chunk->states[i] == RELEASED ? RELEASED : EMPTY;
    pages.used_count = 0;
    restart_search();
}

static size_t count_in_state(const Chunk *chunk, uint8_t state) {
    size_t count = 0;
    for (size_t i = 1; i < PAGE_COUNT; i++) count += chunk->states[i] == state;
    return count;
}

static void release_runs(Chunk *chunk) {
    for (size_t start = 1, end; start < PAGE_COUNT; start = end + 1) {
        for (end = start; end < PAGE_COUNT && chunk->states[end] == EMPTY; end++) chunk->states[end] = RELEASED;
        platform_discard(page_at(chunk, start), (end - start) * HEAP_PAGE_SIZE);
        pages.resident_count -= end - start;
    }
}

// Those that are kept come first, and so are the first to be taken again.
void pages_release(size_t kept) {
    size_t seen = 0;
    for (Chunk **link = &pages.first, *chunk; (chunk = *link);) {
        size_t empty_count = count_in_state(chunk, EMPTY);
        bool is_surplus = seen >= kept;
        seen += empty_count * HEAP_PAGE_SIZE;
        if (is_surplus && empty_count + count_in_state(chunk, RELEASED) == PAGE_COUNT - 1) {
            *link = chunk->next;
            pages.resident_count -= empty_count + 1;
            platform_unmap(chunk, CHUNK_SIZE);
            continue;
        }
        if (is_surplus) release_runs(chunk);
        link = &chunk->next;
    }
    restart_search();
}
