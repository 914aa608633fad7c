#include "rt/ext/standard/html_entities.h"

#include <string.h>

const Entity *entity_named(const EntitySet *set, const char *name, size_t length) {
    for (uint32_t low = 0, high = set->name_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        const Entity *entity = &set->by_name[middle];
        int order = strncmp(entity->name, name, length);
        if (order == 0 && entity->name[length] == '\0') return entity;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

uint32_t entity_position(const EntitySet *set, uint32_t first, uint32_t second) {
    uint32_t low = 0;
    for (uint32_t high = set->character_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        const Entity *entity = &set->by_name[set->by_character[middle]];
        if (entity->first < first || (entity->first == first && entity->second < second))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Entity *entity_for(const EntitySet *set, uint32_t first, uint32_t second) {
    uint32_t position = entity_position(set, first, second);
    const Entity *entity = position < set->character_count ? &set->by_name[set->by_character[position]] : NULL;
    return entity && entity->first == first && entity->second == second ? entity : NULL;
}
