// base/memory.h: memory for the compiler's own data.
// The Boehm collector owns all of it, so nothing is freed by hand. It does not scan memory from malloc, LLVM or the
// PHP heap: a pointer that is kept only there does not keep its target alive. Allocation never returns NULL.
#pragma once

#include <stddef.h>

#define NEW(type) ((type *)memory_allocate(sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)memory_allocate(sizeof(type) * (size_t)(count)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Most compilations fit in this much, and so never pay for a collection.
enum { COMPILER_COLLECTION_PERIOD = 32 << 20 };

// Starts the collector, which lets at least `period` bytes be allocated between collections. Call it once, from the
// main stack, before any allocation.
void memory_start(size_t period);

// Zeroed memory that may hold pointers.
void *memory_allocate(size_t size);

// Uninitialised memory that holds no pointers.
char *memory_allocate_bytes(size_t size);

// For work inside a running program, whose stacks the collector does not know. A zeroed arena is empty.
typedef struct MemoryArena {
    struct ArenaBlock *newest;
} MemoryArena;

// Until this is called again with NULL, all allocation comes from the arena, and the collector is not needed.
void memory_use_arena(MemoryArena *arena);
void memory_free_arena(MemoryArena *arena);
