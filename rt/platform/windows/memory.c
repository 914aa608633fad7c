// rt/platform/windows/memory.c: no process is forked here, so nothing is shared.
#include "rt/platform/memory.h"

#include <malloc.h>

#include "rt/platform/windows/win32.h"

enum { PAGE = 4096 };

static void *map(void *start, size_t size, DWORD manner) {
    void *mapped = VirtualAlloc(start, size, manner, PAGE_READWRITE);
    return succeeds(mapped) ? mapped : NULL;
}

// Part of a mapping cannot be given back, so the addresses before and after it stay reserved.
void *platform_map_aligned(size_t size) {
    char *reserved = map(NULL, 2 * size, MEM_RESERVE);
    char *start = reserved ? map(__builtin_align_up(reserved, size), size, MEM_COMMIT) : NULL;
    if (reserved && !start) VirtualFree(reserved, 0, MEM_RELEASE);
    return start;
}

// What is committed counts against the machine's memory, touched or not. So only the top is, above a guard that the
// system moves down as the stack grows.
void *platform_map_stack(size_t size) {
    enum { FIRST_PART = 8 * PAGE };
    char *start = map(NULL, size, MEM_RESERVE);
    if (!start) return NULL;
    char *top = __builtin_align_down(start + size - FIRST_PART, PAGE);
    if (map(top, FIRST_PART, MEM_COMMIT) &&
        succeeds(VirtualAlloc(top - PAGE, PAGE, MEM_COMMIT, PAGE_READWRITE | PAGE_GUARD)))
        return start;
    VirtualFree(start, 0, MEM_RELEASE);
    return NULL;
}

void *platform_map_shared(size_t size) { return map(NULL, size, MEM_RESERVE | MEM_COMMIT); }

void platform_unmap(void *start, size_t size) {
    (void)size;
    MEMORY_BASIC_INFORMATION region;
    if (VirtualQuery(start, &region, sizeof region)) VirtualFree(region.AllocationBase, 0, MEM_RELEASE);
}

// Only the heap asks for this, since there is no reset. It does not mind what the pages then hold.
void platform_discard(void *start, size_t size) { VirtualAlloc(start, size, MEM_RESET, PAGE_READWRITE); }

size_t platform_address_space(void) { return SIZE_MAX; }

// Huge pages need a privilege, and the system's heap takes no advice.
void platform_prefer_huge_pages(void *start, size_t size) { (void)start, (void)size; }
void platform_prefer_huge_block(void *block) { (void)block; }
void platform_keep_freed_blocks(size_t size) { (void)size; }
void platform_release_freed_blocks(void) { _heapmin(); }

size_t platform_block_size(void *block) { return block ? _msize(block) : 0; }

// The linker does not name the ends of a section, but puts its parts in the order of what follows their `$`.
#define MARK(name, section_name) __attribute__((section(section_name))) void *name##_mark __asm__(#name)
MARK(__start_tusk_image_data, "tusk_image_data$a");
MARK(__stop_tusk_image_data, "tusk_image_data$z");

extern IMAGE_DOS_HEADER executable __asm__("__ImageBase");

// From the first section that can be written to the last.
StaticData platform_static_data(void) {
    static StaticData data;
    if (data.start) return data;
    const IMAGE_NT_HEADERS *header = (IMAGE_NT_HEADERS *)((char *)&executable + executable.e_lfanew);
    const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(header);
    for (int i = 0; i < header->FileHeader.NumberOfSections; i++, section++) {
        if (!(section->Characteristics & IMAGE_SCN_MEM_WRITE)) continue;
        if (!data.start) data.start = (char *)&executable + section->VirtualAddress;
        data.initialized_end = data.end = (char *)&executable + section->VirtualAddress + section->Misc.VirtualSize;
    }
    return data;
}
