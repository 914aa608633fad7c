#include "rt/ext/random/generator.h"

#include <limits.h>

#include "rt/ext/standard/text.h"
#include "rt/platform/random.h"

bool random_secure_fill(void *bytes, size_t size) {
    if (platform_random_bytes(bytes, size)) return true;
    throw_error(CLASS(Random_RandomException), "Could not gather sufficient random data");
    return false;
}

static Draw draw_securely(UNUSED void *state) {
    Draw draw = {.size = sizeof draw.bits};
    random_secure_fill(&draw.bits, draw.size);
    return draw;
}

RandomSource random_secure_source(void) { return (RandomSource){.draw = draw_securely}; }

uint64_t random_bits(RandomSource source, size_t size) {
    Draw all = source.draw(source.state);
    while (all.size < size && !has_thrown()) {
        Draw more = source.draw(source.state);
        all.bits |= more.bits << CHAR_BIT * all.size;
        all.size += more.size;
    }
    return all.bits;
}

bool random_may_retry(int *failures) {
    enum { MOST_FAILURES = 50 };
    if (++*failures > MOST_FAILURES && !has_thrown())
        throw_error(CLASS(Random_BrokenRandomEngineError),
                    "Failed to generate an acceptable random number in %d attempts", MOST_FAILURES);
    return !has_thrown();
}

// Rejects the last, incomplete run of remainders, which would bias the result. That run is shorter than the range.
INLINE uint64_t choose(RandomSource source, uint64_t most, uint64_t mask, size_t size) {
    uint64_t bits = random_bits(source, size) & mask, range = most + 1;
    if (!(range & most)) return bits & most;
    for (int failures = 0; bits > mask - range && bits >= mask - mask % range && random_may_retry(&failures);)
        bits = random_bits(source, size) & mask;
    return mask == UINT32_MAX ? (uint32_t)bits % (uint32_t)range : bits % range;
}

uint64_t random_wide(RandomSource source, uint64_t most) { return choose(source, most, UINT64_MAX, sizeof(uint64_t)); }

int64_t random_between(RandomSource source, int64_t least, int64_t most) {
    uint64_t span = (uint64_t)most - (uint64_t)least;
    uint64_t offset =
        span > UINT32_MAX ? random_wide(source, span) : choose(source, span, UINT32_MAX, sizeof(uint32_t));
    return (int64_t)((uint64_t)least + offset);
}

Array *random_shuffle_array(RandomSource source, const Array *array) {
    Array *list = array_new(array_count(array));
    ARRAY_FOR_EACH(entry, array) array_append(list, value_copy_element(*entry.slot));
    for (int64_t last = (int64_t)array_count(list) - 1; last > 0 && !has_thrown(); last--) {
        Value *chosen = array_find_int(list, random_between(source, 0, last)), *end = array_find_int(list, last),
              moved = *end;
        *end = *chosen;
        *chosen = moved;
    }
    return list;
}

String *random_shuffle_bytes(RandomSource source, const String *bytes) {
    String *result = string_duplicate(bytes);
    for (int64_t last = (int64_t)result->length - 1; last > 0 && !has_thrown(); last--) {
        char *chosen = result->bytes + random_between(source, 0, last), moved = result->bytes[last];
        result->bytes[last] = *chosen;
        *chosen = moved;
    }
    return result;
}

// Samples positions, which takes constant time while at least half of them are in use.
static void pick_by_position(RandomSource source, const Array *array, Array *keys) {
    int failures = 0;
    do {
        uint32_t position = (uint32_t)random_between(source, 0, array_end(array) - 1);
        if (array_slot_at(array, position)->tag != TAG_UNDEFINED)
            array_append(keys, key_to_value(array_key_at(array, position)));
    } while (!array_count(keys) && random_may_retry(&failures));
}

// Marks the chosen elements, or the others if those are fewer.
static void pick_by_marking(RandomSource source, const Array *array, uint32_t count, Array *keys) {
    uint32_t total = array_count(array), index = 0;
    bool marks_chosen = count <= total / 2 || count == 1, *is_marked = heap_allocate_zeroed(total);
    int failures = 0;
    for (uint32_t missing = marks_chosen ? count : total - count; missing;) {
        bool *mark = &is_marked[random_between(source, 0, total - 1)];
        if (*mark && !random_may_retry(&failures)) break;
        if (*mark) continue;
        *mark = true;
        failures = 0;
        missing--;
    }
    ARRAY_FOR_EACH(entry, array)
        if (is_marked[index++] == marks_chosen) array_append(keys, key_to_value(entry.key));
    heap_free(is_marked);
}

Array *random_pick_keys(RandomSource source, const Array *array, int64_t count) {
    if (!array_count(array))
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (count < 1 || count > array_count(array))
        throw_argument_error(CLASS(ValueError), 2,
                             "must be between 1 and the number of elements in argument #1 ($array)");
    if (has_thrown()) return NULL;
    Array *keys = array_new((size_t)count);
    if (count == 1 && 2 * array_count(array) >= array_end(array))
        pick_by_position(source, array, keys);
    else
        pick_by_marking(source, array, (uint32_t)count, keys);
    if (!has_thrown()) return keys;
    array_release(keys);
    return NULL;
}
