#include "base/map.h"

#include <string.h>

#include "base/memory.h"

// FNV-1a, with the high half folded into the low one, which picks the bucket.
static uint64_t hash_text(Text text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < text.length; i++) hash = (hash ^ (unsigned char)text.bytes[i]) * 0x100000001b3;
    return hash ^ (hash >> 32);
}

static MapEntry entry_for_text(Text key) { return (MapEntry){.key = key, .hash = hash_text(key)}; }

// A pointer is kept as an empty Text. Its hash is one-to-one, so equal hashes mean equal pointers.
static MapEntry entry_for_pointer(const void *key) {
    uint64_t hash = (uint64_t)(uintptr_t)key * 0x9e3779b97f4a7c15;
    return (MapEntry){.key = {key, 0}, .hash = hash ^ (hash >> 32)};
}

// The bucket that holds the key, or the empty one where it belongs.
static uint32_t *find_bucket(const Map *map, const MapEntry *wanted) {
    size_t mask = map->capacity * 2 - 1;
    for (size_t i = wanted->hash & mask;; i = (i + 1) & mask) {
        if (!map->buckets[i]) return &map->buckets[i];
        const MapEntry *entry = &map->items[map->buckets[i] - 1];
        if (entry->hash == wanted->hash && text_equal(entry->key, wanted->key)) return &map->buckets[i];
    }
}

static MapEntry *find_entry(const Map *map, MapEntry wanted) {
    uint32_t position = map->count ? *find_bucket(map, &wanted) : 0;
    return position ? &map->items[position - 1] : NULL;
}

static void grow(Map *map) {
    map->items = vector_grow(map->items, &map->capacity, sizeof(MapEntry));
    size_t size = map->capacity * 2 * sizeof(uint32_t);
    map->buckets = memset(memory_allocate_bytes(size), 0, size);
    for (size_t i = 0; i < map->count; i++) *find_bucket(map, &map->items[i]) = (uint32_t)i + 1;
}

static MapEntry *find_or_add_entry(Map *map, MapEntry wanted) {
    if (map->count == map->capacity) grow(map);
    uint32_t *bucket = find_bucket(map, &wanted);
    if (!*bucket) {
        map->items[map->count++] = wanted;
        *bucket = (uint32_t)map->count;
    }
    return &map->items[*bucket - 1];
}

void *map_get(const Map *map, Text key) {
    const MapEntry *entry = find_entry(map, entry_for_text(key));
    return entry ? entry->value : NULL;
}

bool map_has(const Map *map, Text key) { return find_entry(map, entry_for_text(key)) != NULL; }

void map_put(Map *map, Text key, void *value) { find_or_add_entry(map, entry_for_text(key))->value = value; }

bool map_add(Map *map, Text key, void *value) {
    size_t count = map->count;
    MapEntry *entry = find_or_add_entry(map, entry_for_text(key));
    if (map->count == count) return false;
    entry->value = value;
    return true;
}

void *map_get_pointer(const Map *map, const void *key) {
    const MapEntry *entry = find_entry(map, entry_for_pointer(key));
    return entry ? entry->value : NULL;
}

bool map_has_pointer(const Map *map, const void *key) { return find_entry(map, entry_for_pointer(key)) != NULL; }

void map_put_pointer(Map *map, const void *key, void *value) {
    find_or_add_entry(map, entry_for_pointer(key))->value = value;
}
