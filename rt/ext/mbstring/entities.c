// rt/ext/mbstring/entities.c: numeric character references, for the ranges that a program lists.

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

// If the ranges cover the character at `place`, writes those from `plain` up to it, and then its reference.
static bool put_encoded(Writer *writer, const uint32_t *plain, const uint32_t *place, Ranges ranges, bool is_hex) {
    uint32_t point = *place;
    for (const Range *range = ranges.items; range < ranges.items + ranges.count; range++) {
        if (point < range->first || point > range->last) continue;
        uint32_t text[sizeof "&#4294967295;"], *end = text + LENGTH_OF(text), *at = end;
        uint32_t number = (point + range->offset) & range->mask;
        *--at = ';';
        do *--at = is_hex ? (uint32_t)"0123456789ABCDEF"[number % 16] : '0' + number % 10;
        while ((number = is_hex ? number / 16 : number / 10));
        if (is_hex) *--at = 'x';
        *--at = '#';
        *--at = '&';
        writer_write(writer, plain, (size_t)(place - plain));
        writer_write(writer, at, (size_t)(end - at));
        return true;
    }
    return false;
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
    const uint32_t *plain = points.items, *end = plain ? plain + points.count : NULL;
    for (const uint32_t *at = plain; at < end;) {
        uint32_t point;
        size_t length = direction == DECODE ? read_reference(at, end, ranges, &point)
                                            : put_encoded(&writer, plain, at, ranges, direction == ENCODE_HEX);
        if (length && direction == DECODE) {
            writer_write(&writer, plain, (size_t)(at - plain));
            writer_put(&writer, point);
        }
        at += length ? length : 1;
        if (length) plain = at;
    }
    if (plain < end) writer_write(&writer, plain, (size_t)(end - plain));
    points_release(points);
    heap_free(ranges.items);
    return encoding ? writer_finish(&writer) : NULL;
}

String *php_mb_encode_numericentity(String *text, Array *map, String *name, bool is_hex) {
    return rewrite(text, map, name, is_hex ? ENCODE_HEX : ENCODE_DECIMAL);
}

String *php_mb_decode_numericentity(String *text, Array *map, String *name) { return rewrite(text, map, name, DECODE); }
