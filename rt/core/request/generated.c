#include "rt/core/request/generated.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

SourceDigest generated_digest(const char *bytes, size_t length, bool starts_in_code) {
    XXH128_hash_t hash = XXH3_128bits_withSeed(bytes, length, starts_in_code);
    return (SourceDigest){hash.low64, hash.high64};
}

int generated_compare(const void *left, const void *right) {
    SourceDigest one = ((const GeneratedUnit *)left)->digest, other = ((const GeneratedUnit *)right)->digest;
    if (one.high != other.high) return one.high < other.high ? -1 : 1;
    return (one.low > other.low) - (one.low < other.low);
}
