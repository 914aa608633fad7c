#include "rt/core/values/dense.h"

#include "rt/core/memory/heap.h"

Array *dense_fill(size_t tags, int64_t count, uint64_t element) {
    if (count <= 0 || count > ARRAY_MAX_COUNT) return NULL;
    if (heap.limit && heap.used + sizeof(Array) + (size_t)count * sizeof(Value) > heap.limit) return NULL;
    Array *array = array_new((size_t)count);
    array->count = (uint32_t)count;
    uint64_t *payloads = (uint64_t *)array->values;
    if (tags == TYPE_BOOL)
        memset(array->values, (int)element, (size_t)count);
    else
        for (int64_t i = 0; i < count; i++) payloads[i] = element;
    return array;
}

// From the end, so that no element is overwritten before it is read.
void dense_inflate(size_t tags, Array *array) {
    const unsigned char *bytes = (const unsigned char *)array->values;
    for (size_t i = array->count; i-- > 0;) {
        Value value = {.tag = tags == TYPE_BOOL ? bytes[i] : tags == TYPE_INT ? TAG_INT : TAG_FLOAT};
        if (tags != TYPE_BOOL) memcpy(&value.bits, bytes + i * sizeof value.bits, sizeof value.bits);
        array->values[i] = value;
    }
    array->packed_used = array->used = array->count;
}
