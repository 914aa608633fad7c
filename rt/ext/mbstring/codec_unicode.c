// rt/ext/mbstring/codec_unicode.c: UTF-8, UTF-16, UTF-32, UCS-2 and UCS-4.
#include "base/byte_order.h"
#include "rt/ext/mbstring/codec.h"

INLINE uint32_t take_utf8(Reader *reader) {
    const char *start = reader->cursor;
    uint32_t point = (unsigned char)*start;
    if (point < 0x80) return take_byte(reader);
    if (is_between(point, 0xC2, 0xDF) && bytes_left(reader) >= 2 && utf8_is_continuation(start[1])) {
        reader->cursor += 2;
        return (point & 0x1F) << 6 | (start[1] & 0x3F);
    }
    if (is_between(point, 0xE1, 0xEC) && bytes_left(reader) >= 3 && utf8_is_continuation(start[1]) &&
        utf8_is_continuation(start[2])) {
        reader->cursor += 3;
        return (point & 0x0F) << 12 | (start[1] & 0x3FU) << 6 | (start[2] & 0x3F);
    }
    point = utf8_read(&reader->cursor, reader->end);
    if (point == BAD_CHARACTER && reader_is_done(reader) && is_between((unsigned char)*start, 0xC2, 0xF4))
        reader->unfinished = start;
    return point;
}

static size_t utf8_length_of(unsigned char lead) {
    return lead < 0xC2 || lead > 0xF7 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

DEFINE_READ(read_utf8, *out++ = take_utf8(reader))
DEFINE_PLAIN_WRITE(write_utf8, point <= LAST_CODE_POINT ? utf8_write(target, point) : NULL)
const Codec codec_utf8 = {read_utf8, write_utf8, .length_of = utf8_length_of, .extends_ascii = true,
                          .is_unicode = true};

typedef enum Order { ORDER_MARKED, ORDER_BIG, ORDER_LITTLE } Order;
enum { BYTE_ORDER_MARK = 0xFEFF };

INLINE uint32_t peek_unit(const Reader *reader, size_t width, Order order) {
    return (uint32_t)load_number(reader->cursor, width, order != ORDER_LITTLE);
}

INLINE uint32_t take_wide(Reader *reader, size_t width, Order order, bool is_utf) {
    if (bytes_left(reader) < width) return cut_short(reader, 0);
    uint32_t unit = peek_unit(reader, width, order);
    reader->cursor += width;
    if (!is_utf || (unit <= LAST_CODE_POINT && !is_surrogate(unit))) return unit;
    if (width == 4 || !is_high_surrogate(unit)) return BAD_CHARACTER;
    if (!bytes_left(reader)) return cut_short(reader, width);
    if (bytes_left(reader) < width) return reader->is_partial ? cut_short(reader, width) : BAD_CHARACTER;
    uint32_t low = peek_unit(reader, width, order);
    if (!is_low_surrogate(low)) return BAD_CHARACTER;
    reader->cursor += width;
    return surrogates_join(unit, low);
}

static Order order_from_mark(Reader *reader, size_t width) {
    if (reader->shift.mode) return reader->shift.mode;
    if (bytes_left(reader) < width) return ORDER_BIG;
    Order order = peek_unit(reader, width, ORDER_LITTLE) == BYTE_ORDER_MARK ? ORDER_LITTLE : ORDER_BIG;
    if (peek_unit(reader, width, order) == BYTE_ORDER_MARK) reader->cursor += width;
    return reader->shift.mode = order;
}

INLINE char *put_unit(char *target, uint32_t unit, size_t width, Order order) {
    store_number(target, unit, width, order != ORDER_LITTLE);
    return target + width;
}

INLINE char *put_wide(char *target, uint32_t point, size_t width, Order order, bool is_utf) {
    if (LIKELY(point <= UINT16_MAX)) return put_unit(target, point, width, order);
    if (point > (is_utf ? LAST_CODE_POINT : width == 2 ? UINT16_MAX : BAD_CHARACTER - 1)) return NULL;
    if (width == 4) return put_unit(target, point, width, order);
    return put_unit(put_unit(target, high_surrogate_of(point), width, order), low_surrogate_of(point), width, order);
}

// The form without an order in its name is read by its mark, and written with the high byte first.
#define DEFINE_WIDE(name, size, is_utf, fixed_size)                                                          \
    DEFINE_READ(read_##name##_big, *out++ = take_wide(reader, size, ORDER_BIG, is_utf))                      \
    DEFINE_READ(read_##name##_little, *out++ = take_wide(reader, size, ORDER_LITTLE, is_utf))                \
    DEFINE_PLAIN_WRITE(write_##name##_big, put_wide(target, point, size, ORDER_BIG, is_utf))                 \
    DEFINE_PLAIN_WRITE(write_##name##_little, put_wide(target, point, size, ORDER_LITTLE, is_utf))           \
    static size_t read_##name(Reader *reader, uint32_t *points, size_t room) {                               \
        bool is_big = order_from_mark(reader, size) == ORDER_BIG;                                            \
        return (is_big ? read_##name##_big : read_##name##_little)(reader, points, room);                    \
    }                                                                                                        \
    const Codec codec_##name = {read_##name, write_##name##_big, .width = (fixed_size), .is_unicode = true}; \
    const Codec codec_##name##_big = {read_##name##_big, write_##name##_big, .width = (fixed_size),          \
                                      .is_unicode = true};                                                   \
    const Codec codec_##name##_little = {read_##name##_little, write_##name##_little, .width = (fixed_size), \
                                         .is_unicode = true};

DEFINE_WIDE(ucs2, 2, false, 2)
DEFINE_WIDE(ucs4, 4, false, 4)
DEFINE_WIDE(utf16, 2, true, 0)
DEFINE_WIDE(utf32, 4, true, 4)
