// rt/ext/random/generator.h: sources of random bits, and uniform choices made from them exactly as PHP makes them.
//
// Any draw may throw. It then still returns a value within its range.
#pragma once

#include "random_stubs.h"
#include "rt/ext/api.h"

typedef struct Draw {
    uint64_t bits;
    size_t size;  // in bytes, from 1 to 8
} Draw;

typedef struct RandomSource {
    Draw (*draw)(void *state);
    void *state;  // borrowed
} RandomSource;

// The system's generator, and the one behind mt_rand() and shuffle().
RandomSource random_secure_source(void);
RandomSource random_default_source(void);
// The source that a Random\Engine stands for.
RandomSource random_engine_source(Object *engine);

// False after throwing Random\RandomException.
bool random_secure_fill(void *bytes, size_t size);

// At least `size` bytes' worth of bits.
uint64_t random_bits(RandomSource source, size_t size);
// From zero to `most`, out of 64 bits even if fewer would do.
uint64_t random_wide(RandomSource source, uint64_t most);
int64_t random_between(RandomSource source, int64_t least, int64_t most);
// The same, but with the biased scaling of MT_RAND_PHP if the source is in that mode.
int64_t random_between_compatibly(RandomSource source, int64_t least, int64_t most);
// Counts a rejected draw. False after throwing, when there have been too many.
bool random_may_retry(int *failures);

Array *random_shuffle_array(RandomSource source, const Array *array);
String *random_shuffle_bytes(RandomSource source, const String *bytes);
// As array_rand(), but always a list. NULL after throwing.
Array *random_pick_keys(RandomSource source, const Array *array, int64_t count);
