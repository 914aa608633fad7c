// base/byte_order.h: unsigned numbers as bytes in a stated order, at any alignment and on any processor.
//
// Of a number that has more than eight bytes, loading gives the lowest eight.
#pragma once

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t load_number(const void *bytes, size_t size, bool is_big_endian) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) number = number << 8 | ((const uint8_t *)bytes)[is_big_endian ? i : size - 1 - i];
    return number;
}

static inline void store_number(void *target, uint64_t number, size_t size, bool is_big_endian) {
    for (size_t i = 0; i < size; i++, number >>= 8)
        ((uint8_t *)target)[is_big_endian ? size - 1 - i : i] = (uint8_t)number;
}

static inline uint64_t load_little(const void *bytes, size_t size) { return load_number(bytes, size, false); }
static inline uint64_t load_big(const void *bytes, size_t size) { return load_number(bytes, size, true); }
static inline void store_little(void *target, uint64_t number, size_t size) {
    store_number(target, number, size, false);
}
static inline void store_big(void *target, uint64_t number, size_t size) { store_number(target, number, size, true); }

// These two are sure to be one instruction, for hashes.

static inline uint32_t load_little_32(const void *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return le32toh(word);
}

static inline uint64_t load_little_64(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return le64toh(word);
}
