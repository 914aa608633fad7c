#include "rt/ext/standard/charmap.h"

uint32_t charmap_decode(const Charmap *charmap, uint32_t code) {
    for (const CharmapRun *run = charmap->runs; run < charmap->runs + charmap->run_count; run++)
        if (code - run->code < run->count) return charmap_point(charmap, run, code - run->code);
    return BAD_CHARACTER;
}

uint32_t charmap_encode(const Charmap *charmap, uint32_t point) {
    for (const CharmapRun *run = charmap->runs; run < charmap->runs + charmap->run_count; run++) {
        if (run->is_one_way) continue;
        uint32_t offset = point - charmap_point(charmap, run, 0);
        if (run->has_consecutive_points && offset < run->count) return run->code + offset;
        for (uint32_t i = 0; !run->has_consecutive_points && i < run->count; i++)
            if (charmap_point(charmap, run, i) == point) return run->code + i;
    }
    return BAD_CHARACTER;
}
