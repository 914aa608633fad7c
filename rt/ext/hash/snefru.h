// rt/ext/hash/snefru.h: RHash's Snefru. Its boxes come from a printed book of random digits, so cannot be computed.
//
// RHash's installed header offers only an interface that allocates, hides the state and links every algorithm. These
// are the functions beneath it, and tests/text/digest_states.phpt fails if their structure changes.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Snefru {
    uint32_t state[8];
    uint8_t block[48];
    uint64_t length;
    unsigned pending, digest_size;
} Snefru;

void rhash_snefru256_init(Snefru *snefru);
void rhash_snefru_update(Snefru *snefru, const uint8_t *bytes, size_t length);
void rhash_snefru_final(Snefru *snefru, uint8_t *result);
