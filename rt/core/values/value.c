// rt/core/values/value.c: frees counted blocks, depth first, which is the order in which PHP runs destructors.
#include "rt/core/classes/object.h"
#include "rt/core/memory/collector.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/reference.h"
#include "rt/core/values/release.h"
#include "rt/core/values/resource.h"

// Past this depth blocks wait in a list, so that freeing a long chain needs a bounded stack.
enum { DEEPEST_NESTING = 4096 };

static PER_REQUEST struct {
    uint32_t depth;
    size_t count, capacity;
    Counted **blocks;
} waiting;

INLINE void destroy_container(Counted *counted) {
    switch (counted->tag) {
    case TAG_ARRAY: array_destroy((Array *)counted); break;
    case TAG_OBJECT: object_destroy((Object *)counted); break;
    case TAG_RESOURCE: resource_destroy((Resource *)counted); break;
    case TAG_REFERENCE: reference_destroy((Reference *)counted); break;
    default: ((Box *)counted)->kind->destroy((Box *)counted); break;
    }
}

static COLD void postpone(Counted *counted) {
    if (waiting.count == waiting.capacity) {
        waiting.capacity = waiting.capacity * 2 + 16;
        waiting.blocks = heap_resize(waiting.blocks, waiting.capacity * sizeof(Counted *));
    }
    counted->refs = 1;  // the list's own, so that the cycle collector leaves it alone
    waiting.blocks[waiting.count++] = counted;
}

static COLD void destroy_waiting(void) {
    waiting.depth++;
    while (waiting.count) counted_release(waiting.blocks[--waiting.count]);
    waiting.depth--;
}

uint32_t release_depth_exchange(uint32_t depth) {
    uint32_t old = waiting.depth;
    waiting.depth = depth;
    return old;
}

static APART void destroy_deeper(Counted *counted) {
    if (UNLIKELY(waiting.depth >= DEEPEST_NESTING)) {
        postpone(counted);
        return;
    }
    waiting.depth++;
    destroy_container(counted);
    if (--waiting.depth == 0 && UNLIKELY(waiting.count)) destroy_waiting();
}

void counted_destroy_part(Counted *counted) {
    if (UNLIKELY(counted->refs) && !collector_wake(counted)) return;
    if (counted->tag == TAG_STRING)
        string_destroy((String *)counted);
    else
        destroy_deeper(counted);
}

// Arrays and simple objects count the depth for themselves, and only if something in them dies too.
void counted_destroy(Counted *counted) {
    if (UNLIKELY(counted->refs))
        counted_destroy_part(counted);
    else if (counted->tag == TAG_STRING)
        string_destroy((String *)counted);
    else if (counted->tag == TAG_ARRAY)
        array_destroy((Array *)counted);
    else if (counted->tag == TAG_OBJECT && object_is_simple((Object *)counted))
        object_destroy_simple((Object *)counted);
    else
        destroy_deeper(counted);
}
