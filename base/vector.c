#include "base/vector.h"

#include <string.h>

#include "base/memory.h"

void *vector_grow(const void *items, size_t *capacity, size_t item_size) {
    size_t count = *capacity;
    *capacity = count ? count * 2 : 4;
    void *grown = memory_allocate(*capacity * item_size);
    if (count) memcpy(grown, items, count * item_size);
    return grown;
}
