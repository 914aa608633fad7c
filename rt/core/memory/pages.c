#include "rt/core/memory/pages.h"

#include "rt/platform/memory.h"

enum { PAGE_COUNT = CHUNK_SIZE / HEAP_PAGE_SIZE, EMPTY = 0, RELEASED = UINT8_MAX };
_Static_assert(HEAP_CLASS_COUNT <= RELEASED, "a page's state is a size class or one of the two above");

// The free blocks of one page, as a list.
typedef struct Gathered {
    FreeBlock *first, *last;
    size_t count;
} Gathered;

// It lies in its first page, and is aligned so that a block's address leads to it.
typedef struct Chunk {
    struct Chunk *next;
    uint8_t states[PAGE_COUNT];
    Gathered gathered[PAGE_COUNT];  // empty except during a sweep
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

INLINE void gather(FreeBlock *block) {
    Gathered *gathered = &chunk_of(block)->gathered[index_of(block)];
    if (!gathered->count++) gathered->last = block;
    block->next = gathered->first;
    gathered->first = block;
}

// Each step along a list waits on memory, so the lists take turns and wait together.
static void gather_all(FreeBlock **lists) {
    FreeBlock *walks[HEAP_CLASS_COUNT];
    size_t count = 0;
    for (size_t size_class = 1; size_class < HEAP_CLASS_COUNT; size_class++) {
        if (lists[size_class]) walks[count++] = lists[size_class];
        lists[size_class] = NULL;
    }
    while (count) {
        for (size_t i = count; i-- > 0;) {
            FreeBlock *block = walks[i];
            walks[i] = block->next ? block->next : walks[--count];
            gather(block);
        }
    }
}

static void settle_page(Chunk *chunk, size_t index, FreeBlock **lists) {
    Gathered gathered = chunk->gathered[index];
    size_t size_class = chunk->states[index];
    chunk->gathered[index] = (Gathered){0};
    if (gathered.count == HEAP_PAGE_SIZE / (size_class * HEAP_GRAIN)) {
        chunk->states[index] = EMPTY;
        pages.used_count--;
    } else {
        gathered.last->next = lists[size_class];
        lists[size_class] = gathered.first;
    }
}

void pages_sweep(FreeBlock **lists) {
    gather_all(lists);
    for (Chunk *chunk = pages.first; chunk; chunk = chunk->next)
        for (size_t index = PAGE_COUNT - 1; index > 0; index--)
            if (chunk->gathered[index].count) settle_page(chunk, index, lists);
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
