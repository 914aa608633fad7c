// base/name_index.h: a hash index of a fixed list of names, made at build time and the same on every machine.
// It ignores case, and only suggests positions: whoever searches compares the names. It needs no library.
#pragma once

#include <endian.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// A slot is zero, or has the top of a name's hash above one more than its position.
typedef struct NameIndex {
    uint32_t mask;
    const uint32_t *slots;  // NULL if there are no names
} NameIndex;

enum { NAME_POSITION_MASK = 0xFFFF };

static inline uint32_t name_hash(const char *bytes, size_t length) {
    uint64_t state = length, word = 0;
    for (size_t done = 0; done < length; done += sizeof word) {
        if (length >= sizeof word) {
            memcpy(&word, bytes + (done + sizeof word < length ? done : length - sizeof word), sizeof word);
            word = le64toh(word);
        }
        for (size_t i = 0; length < sizeof word && i < length; i++) word = word << 8 | (unsigned char)bytes[i];
        state = (state ^ (word | 0x2020202020202020U)) * 0x9E3779B97F4A7C15U;
        state ^= state >> 32;
    }
    return (uint32_t)state;
}

// How many slots there must be, which is one more than the mask.
static inline uint32_t name_index_size(size_t count) {
    uint32_t size = 2;
    while (size < 2 * count) size *= 2;
    return size;
}

static inline void name_index_add(uint32_t *slots, uint32_t size, uint32_t hash, size_t position) {
    uint32_t slot = hash % size;
    while (slots[slot]) slot = (slot + 1) % size;
    slots[slot] = (hash & ~(uint32_t)NAME_POSITION_MASK) | (uint32_t)(position + 1);
}

// Gives one more than the next position that may have the name, or zero. *cursor starts as the hash.
static inline uint32_t name_index_next(const NameIndex *index, uint32_t hash, uint32_t *cursor) {
    for (uint32_t slot; index->slots && (slot = index->slots[(*cursor)++ & index->mask]);)
        if ((slot ^ hash) <= NAME_POSITION_MASK) return slot & NAME_POSITION_MASK;
    return 0;
}
