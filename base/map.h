// base/map.h: hash maps that remember the order of insertion.
// A zeroed Map is empty. One map is keyed either by Text or by pointer, never by both. Keys are shared, not copied.
// Entries move when the map grows, and are never removed.
#pragma once

#include <stdint.h>

#include "base/text.h"
#include "base/vector.h"

typedef struct MapEntry {
    union {
        Text key;
        const void *pointer;
    };
    void *value;
    uint64_t hash;
} MapEntry;

typedef struct Map {
    MapEntry *items;  // in order of insertion; the first three fields make a Map readable as a vector
    size_t count;
    size_t capacity;
    uint32_t *buckets;  // an entry's index plus one, or zero; twice `capacity` of them
} Map;

#define MAP_FOR_EACH(entry, map) VECTOR_FOR_EACH(entry, map)

void *map_get(const Map *map, Text key);  // NULL when absent
bool map_has(const Map *map, Text key);
void map_put(Map *map, Text key, void *value);
bool map_add(Map *map, Text key, void *value);  // false, and nothing changes, when the key is present

void *map_get_pointer(const Map *map, const void *key);
bool map_has_pointer(const Map *map, const void *key);
void map_put_pointer(Map *map, const void *key, void *value);
