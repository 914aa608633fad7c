// rt/ext/mbstring/entities.c: numeric character references, for the ranges that a program lists.
#include <stdio.h>

#include "rt/ext/mbstring/mbstring.h"

typedef struct Range {
    uint32_t first, last, offset, mask;
} Range;

typedef struct Ranges {
    Range *items;
    size_t count;
} Ranges;

static bool is_like_int(Value value) {
    if (value.tag == TAG_STRING) return parse_numeric_prefix(value.string->bytes, value.string->length).number.tag;
    return !value_is_counted(value);
}

// Free the items either way.
static bool read_ranges(const Array *map, Ranges *ranges) {
    enum { FIELDS = sizeof(Range) / sizeof(uint32_t) };
    *ranges =
        (Ranges){heap_allocate(heap_checked_size(array_count(map), sizeof(uint32_t), 1)), array_count(map) / FIELDS};
    if (array_count(map) % FIELDS) throw_argument_error(CLASS(ValueError), 2, "must have a multiple of 4 elements");
    uint32_t *field = (uint32_t *)ranges->items;
    ARRAY_FOR_EACH(entry, map) {
        if (has_thrown()) break;
        if (is_like_int(entry.value))
            *field++ = (uint32_t)value_to_int(entry.value);
        else
            throw_argument_error(CLASS(ValueError), 2, "must only be composed of values of type int");
    }
    return !has_thrown();
}

static void put_encoded(Writer *writer, uint32_t point, Ranges ranges, bool is_hex) {
    for (const Range *range = ranges.items; range < ranges.items + ranges.count; range++) {
        if (point < range->first || point > range->last) continue;
        char text[sizeof "&#4294967295;"];
        snprintf(text, sizeof text, is_hex ? "&#x%X;" : "&#%u;", (point + range->offset) & range->mask);
        writer_put_ascii(writer, text);
        return;
    }
    writer_put(writer, point);
}

// How many points the reference at `start` takes, or zero if there is none that the ranges cover.
static size_t read_reference(const uint32_t *start, const uint32_t *end, Ranges ranges, uint32_t *point) {
    if (end - start < 3 || start[0] != '&' || start[1] != '#') return 0;
    bool is_hex = start[2] == 'x' || start[2] == 'X';
    const uint32_t *digits = start + 2 + is_hex, *at = digits;
    uint64_t number = 0;
    for (; at < end && *at < 0x80 && (is_hex ? byte_is_hex(*at) : byte_is_digit(*at)); at++)
        number = number * (is_hex ? 16 : 10) + (uint64_t)digit_value(*at);
    if (at == digits || at - digits > (is_hex ? 8 : 10) || number > UINT32_MAX) return 0;
    for (const Range *range = ranges.items; range < ranges.items + ranges.count; range++) {
        *point = (uint32_t)number - range->offset;
        if (*point >= range->first && *point <= range->last) return (size_t)(at - start) + (at < end && *at == ';');
    }
    return 0;
}

typedef enum Direction { DECODE, ENCODE_DECIMAL, ENCODE_HEX } Direction;

static String *rewrite(const String *text, const Array *map, String *name, Direction direction) {
    const Encoding *encoding = encoding_argument(name, 3);
    Ranges ranges = {0};
    Points points = encoding && read_ranges(map, &ranges) ? points_read(encoding, text) : (Points){0};
    Writer writer = substituting_writer(encoding);
    for (size_t i = 0, length; i < points.count; i += length ? length : 1) {
        uint32_t point = 0;
        length =
            direction == DECODE ? read_reference(points.items + i, points.items + points.count, ranges, &point) : 0;
        if (direction == DECODE)
            writer_put(&writer, length ? point : points.items[i]);
        else
            put_encoded(&writer, points.items[i], ranges, direction == ENCODE_HEX);
    }
    points_release(points);
    heap_free(ranges.items);
    return encoding ? writer_finish(&writer) : NULL;
}

String *php_mb_encode_numericentity(String *text, Array *map, String *name, bool is_hex) {
    return rewrite(text, map, name, is_hex ? ENCODE_HEX : ENCODE_DECIMAL);
}

String *php_mb_decode_numericentity(String *text, Array *map, String *name) { return rewrite(text, map, name, DECODE); }
