// rt/ext/standard/html_entities.h: named character references, as tables that the build generates.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Entity {
    const char *name;
    uint32_t first, second;  // code points; `second` is zero unless the name stands for two
} Entity;

typedef struct EntitySet {
    const Entity *by_name;
    const uint16_t *by_character;  // indexes of the names that PHP writes, sorted by code points
    uint32_t name_count, character_count;
} EntitySet;

extern const EntitySet basic_entities, html4_entities, html5_entities;

// NULL if there is none.
const Entity *entity_named(const EntitySet *set, const char *name, size_t length);
const Entity *entity_for(const EntitySet *set, uint32_t first, uint32_t second);
// The first position in `by_character` that is not before these code points.
uint32_t entity_position(const EntitySet *set, uint32_t first, uint32_t second);
