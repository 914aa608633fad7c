// rt/ext/redis/ring.h: the servers of a RedisArray. A key lies on the one where phpredis would put it.
#pragma once

#include "rt/ext/redis/command.h"

typedef struct RingPoint {
    uint32_t value, index;
} RingPoint;

typedef struct Ring {
    Array *hosts, *clients;  // lists of "host:port", and of a Redis for each; NULL until it is filled
    RingPoint *points;       // in order, for consistent hashing; or NULL
    size_t point_count;
} Ring;

// `options` are those of the constructor. No server is reached before its first command.
void redis_ring_fill(Ring *ring, const Array *hosts, const Array *options);
void redis_ring_clear(Ring *ring);
// The index of the key's server. Negative if there is none, or after throwing.
int64_t redis_ring_find(const Ring *ring, const Array *options, Value key);
INLINE Object *redis_ring_client(const Ring *ring, int64_t index) {
    return array_find_int(ring->clients, index)->object;
}
