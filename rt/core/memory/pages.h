// rt/core/memory/pages.h: the pages that the heap's small blocks are cut from.
//
// A page has blocks of one size class, or is empty and may serve any. Taking and giving a block never touches its page,
// so which pages are empty is found out by a sweep of the free lists.
#pragma once

#include "rt/core/memory/heap.h"

enum { HEAP_PAGE_SIZE = 16 << 10, CHUNK_SIZE = 2 << 20 };

// NULL if none is empty.
char *pages_take(size_t size_class);
// Adds a chunk of empty pages, when there are none. False if the system refuses.
bool pages_grow(void);
// The bytes of the pages that are not empty, and of all that have memory.
size_t pages_in_use(void);
size_t pages_resident(void);

// Empties the pages whose blocks are all in these lists, one for each size class, and takes those blocks out.
// The rest are left page by page, so that blocks which are taken together lie together.
void pages_sweep(FreeBlock **lists);
void pages_empty_all(void);
// Gives the system the empty pages beyond so many bytes.
void pages_release(size_t kept);
