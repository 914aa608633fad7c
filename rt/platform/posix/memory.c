#include "rt/platform/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static char *map(size_t size, int flags) {
    char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

void *platform_map_aligned(size_t size) {
    char *mapped = map(2 * size, 0);
    if (!mapped) return NULL;
    size_t skipped = -(uintptr_t)mapped % size;
    if (skipped) munmap(mapped, skipped);
    munmap(mapped + skipped + size, size - skipped);
    return mapped + skipped;
}

void *platform_map_stack(size_t size) {
    char *start = map(size, MAP_NORESERVE | MAP_STACK);
    if (start) madvise(start, size, MADV_NOHUGEPAGE);  // or the first touch would take megabytes
    return start;
}

void platform_unmap(void *start, size_t size) { munmap(start, size); }

// Pages may be larger than what is asked for.
void platform_discard(void *start, size_t size) {
    size_t page = (size_t)getpagesize();
    char *first = __builtin_align_up((char *)start, page), *end = __builtin_align_down((char *)start + size, page);
    if (first < end) madvise(first, (size_t)(end - first), MADV_DONTNEED);
}

size_t platform_address_space(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : SIZE_MAX;
}

void platform_prefer_huge_pages(void *start, size_t size) { madvise(start, size, MADV_HUGEPAGE); }

// The advice covers all of the block's pages, since realloc would have to copy a mapping that it had split.
void platform_prefer_huge_block(void *block) {
    size_t before = (uintptr_t)block % (size_t)getpagesize();
    platform_prefer_huge_pages((char *)block - before, before + malloc_usable_size(block));
}

void platform_keep_freed_blocks(size_t size) {
    mallopt(M_MMAP_THRESHOLD, (int)size);
    mallopt(M_TRIM_THRESHOLD, 2 * (int)size);
}

void platform_release_freed_blocks(void) { malloc_trim(0); }

size_t platform_allocated_size(void) {
    struct mallinfo2 figures = mallinfo2();
    return figures.uordblks + figures.hblkhd;
}

// The linker defines these.
extern char data_start[], edata[], end[];

StaticData platform_static_data(void) { return (StaticData){data_start, edata, end}; }

void *platform_map_shared(size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

const void *platform_map_file(int descriptor, size_t size) {
    void *start = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    return start == MAP_FAILED ? NULL : start;
}

size_t platform_block_size(void *block) { return malloc_usable_size(block); }
