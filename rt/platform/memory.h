// rt/platform/memory.h: pages from the system. All are private, start as zeros and take memory only once touched.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// These give NULL, with errno set, if the system refuses. The first is aligned to its size, a power of two.
void *platform_map_aligned(size_t size);
void *platform_map_stack(size_t size);
// The exception: processes that are forked later see the same pages.
void *platform_map_shared(size_t size);
// And the start of a file, to be read.
const void *platform_map_file(int descriptor, size_t size);
void platform_unmap(void *start, size_t size);
// Gives the memory back but keeps the addresses, whose contents are as they were when they were mapped.
void platform_discard(void *start, size_t size);
// The most that the process may map; SIZE_MAX if there is no limit.
size_t platform_address_space(void);

// One fault on a huge page replaces five hundred, but commits all of it.
void platform_prefer_huge_pages(void *start, size_t size);
// The same for a block from malloc.
void platform_prefer_huge_block(void *block);
// Has malloc keep freed blocks up to this size for reuse, rather than give each back and fault the next one in.
void platform_keep_freed_blocks(size_t size);
void platform_release_freed_blocks(void);
// How much malloc has given out and not got back. Finding that out takes a walk over what is free.
size_t platform_allocated_size(void);
// How much a block from malloc can hold; zero for NULL.
size_t platform_block_size(void *block);

// The executable's variables: those with initial values, and then the end of those without.
typedef struct StaticData {
    char *start, *initialized_end, *end;
} StaticData;

StaticData platform_static_data(void);
