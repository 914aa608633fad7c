#include "rt/ext/standard/charmap.h"

uint32_t charmap_decode(const Charmap *charmap, uint32_t code) {
    if (code < charmap->pair_count && charmap->pairs[code].code == code) return charmap->pairs[code].point;
    for (uint32_t low = 0, high = charmap->pair_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        CharmapPair pair = charmap->pairs[middle];
        if (pair.code == code) return pair.point;
        if (pair.code < code)
            low = middle + 1;
        else
            high = middle;
    }
    return BAD_CHARACTER;
}

uint32_t charmap_encode(const Charmap *charmap, uint32_t point) {
    if (point < 0x80 && charmap->pairs[point].point == point) return charmap->pairs[point].code;
    for (uint32_t low = 0, high = charmap->point_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        CharmapPair pair = charmap->pairs[charmap->by_point[middle]];
        if (pair.point == point) return pair.code;
        if (pair.point < point)
            low = middle + 1;
        else
            high = middle;
    }
    return BAD_CHARACTER;
}
