// rt/ext/mysqlnd/row.c: from the bytes of a row to values, of the types that PHP gives them.
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

#include "rt/ext/mysqlnd/result.h"

enum {
    NUMBER_TEXT_SIZE = 400,  // more than any number that a server writes
    FLOATING_DECIMALS = 31,  // or more: the column has no fixed number of them
    MICROSECOND_DIGITS = 6,
    WIDEST_ZEROFILL = 255,
    NULL_MAP_OFFSET = 2,
};

Value my_unsigned_value(uint64_t number) {
    return number <= INT64_MAX ? value_int((int64_t)number) : value_string(string_format("%" PRIu64, number));
}

static Value bits_value(PacketText text) { return my_unsigned_value(load_big(text.bytes, text.length)); }

size_t my_integer_size(const MyColumn *column) {
    switch (column->type) {
    case MYSQL_TYPE_TINY: return 1;
    case MYSQL_TYPE_SHORT:
    case MYSQL_TYPE_YEAR: return 2;
    case MYSQL_TYPE_INT24:
    case MYSQL_TYPE_LONG: return 4;
    case MYSQL_TYPE_LONGLONG: return 8;
    default: return 0;
    }
}

// Rows of text.

static Value number_from_text(const MyColumn *column, PacketText text) {
    int64_t integer;
    if (my_integer_size(column) && !(column->flags & ZEROFILL_FLAG)) {
        if (bytes_spell_index(text.bytes, text.length, &integer)) return value_int(integer);
    } else if ((column->type == MYSQL_TYPE_FLOAT || column->type == MYSQL_TYPE_DOUBLE) &&
               text.length < NUMBER_TEXT_SIZE) {
        char digits[NUMBER_TEXT_SIZE];
        memcpy(digits, text.bytes, text.length);
        digits[text.length] = '\0';
        return value_float(parse_float(digits, NULL));
    }
    return value_from_bytes(text.bytes, text.length);
}

static Value text_value(const MyColumn *column, PacketText text, bool has_numbers) {
    if (UNLIKELY(column->type == MYSQL_TYPE_BIT)) {
        Value bits = bits_value(text);
        return has_numbers || bits.tag != TAG_INT ? bits : value_string(string_from_int(bits.integer));
    }
    return has_numbers ? number_from_text(column, text) : value_from_bytes(text.bytes, text.length);
}

static bool decode_text(MyResult *result, Packet row) {
    for (uint32_t i = 0; i < result->columns->count; i++) {
        if (row.at < row.end && *row.at == MARK_NULL) {
            row.at++;
            result->values[i] = VALUE_NULL;
        } else {
            PacketText text = packet_text(&row);
            result->values[i] = text_value(&result->columns->items[i], text, result->format != MY_ROWS_AS_TEXT);
        }
        result->lengths[i] = result->values[i].tag == TAG_STRING ? result->values[i].string->length : 0;
    }
    return !row.is_short;
}

// Binary rows.

static Value binary_integer(const MyColumn *column, Packet *row, size_t size) {
    uint64_t number = packet_fixed(row, size);
    if (column->flags & ZEROFILL_FLAG) {
        int width = column->length < WIDEST_ZEROFILL ? (int)column->length : WIDEST_ZEROFILL;
        return value_string(string_format("%0*" PRIu64, width, number));
    }
    if (column->flags & UNSIGNED_FLAG) return my_unsigned_value(number);
    uint64_t sign = 1ULL << (8 * size - 1);
    return value_int((int64_t)((number ^ sign) - sign));
}

// A FLOAT of 1.1 is to be the double 1.1, so it goes by way of the digits that the server would have written.
static double widen(float narrow, int decimals) {
    if (!__builtin_isfinite(narrow) || narrow == 0) return narrow;
    Decimal decimal;
    if (decimals >= FLOATING_DECIMALS)
        decimal_significant(&decimal, narrow, FLT_DIG);
    else
        decimal_fixed(&decimal, narrow, decimals);
    String *text = string_format("0.%se%d", decimal.digits, decimal.point);
    double magnitude = parse_float(text->bytes, NULL);
    string_release(text);
    return narrow < 0 ? -magnitude : magnitude;
}

static Value binary_float(const MyColumn *column, Packet *row) {
    uint32_t bits = (uint32_t)packet_fixed(row, sizeof bits);
    float narrow;
    memcpy(&narrow, &bits, sizeof narrow);
    return value_float(widen(narrow, column->decimals));
}

static void add_digits(Buffer *text, char separator, uint64_t number, size_t width) {
    char digits[INT_TEXT_SIZE], *end = digits + sizeof digits, *start = int_to_text((int64_t)number, end);
    if (separator) buffer_add_byte(text, separator);
    for (size_t length = (size_t)(end - start); length < width; length++) buffer_add_byte(text, '0');
    buffer_add(text, start, (size_t)(end - start));
}

// The server leaves out the parts at the end that are zero, which is how a Packet reads them.
static void add_time_of_day(Buffer *text, Packet *parts, uint64_t days, int decimals) {
    add_digits(text, 0, 24 * days + packet_fixed(parts, 1), 2);
    add_digits(text, ':', packet_fixed(parts, 1), 2);
    add_digits(text, ':', packet_fixed(parts, 1), 2);
    if (!decimals || decimals > MICROSECOND_DIGITS) return;
    add_digits(text, '.', packet_fixed(parts, 4), MICROSECOND_DIGITS);
    text->length -= (size_t)(MICROSECOND_DIGITS - decimals);
}

static Value binary_moment(const MyColumn *column, Packet *row) {
    PacketText bytes = packet_text(row);
    Packet parts = {.at = (const uint8_t *)bytes.bytes, .end = (const uint8_t *)bytes.bytes + bytes.length};
    Buffer text = {0};
    uint64_t days = 0;
    if (column->type == MYSQL_TYPE_TIME) {
        if (packet_fixed(&parts, 1)) buffer_add_byte(&text, '-');
        days = packet_fixed(&parts, 4);
    } else {
        add_digits(&text, 0, packet_fixed(&parts, 2), 4);
        add_digits(&text, '-', packet_fixed(&parts, 1), 2);
        add_digits(&text, '-', packet_fixed(&parts, 1), 2);
        if (column->type != MYSQL_TYPE_DATE) buffer_add_byte(&text, ' ');
    }
    if (column->type != MYSQL_TYPE_DATE) add_time_of_day(&text, &parts, days, column->decimals);
    return value_string(buffer_finish(&text));
}

static Value binary_value(const MyColumn *column, Packet *row) {
    size_t size = my_integer_size(column);
    if (size) return binary_integer(column, row, size);
    switch (column->type) {
    case MYSQL_TYPE_NULL: return VALUE_NULL;
    case MYSQL_TYPE_FLOAT: return binary_float(column, row);
    case MYSQL_TYPE_DOUBLE: return (Value){.bits = packet_fixed(row, sizeof(double)), .tag = TAG_FLOAT};
    case MYSQL_TYPE_BIT: return bits_value(packet_text(row));
    case MYSQL_TYPE_DATE:
    case MYSQL_TYPE_TIME:
    case MYSQL_TYPE_DATETIME:
    case MYSQL_TYPE_TIMESTAMP: return binary_moment(column, row);
    default: {
        PacketText text = packet_text(row);
        return value_from_bytes(text.bytes, text.length);
    }
    }
}

static bool decode_binary(MyResult *result, Packet row) {
    uint32_t count = result->columns->count;
    packet_take(&row, 1);
    const uint8_t *nulls = (const uint8_t *)packet_take(&row, (count + NULL_MAP_OFFSET + 7) / 8).bytes;
    for (uint32_t i = 0; i < count && !row.is_short; i++) {
        uint32_t bit = i + NULL_MAP_OFFSET;
        bool is_null = nulls[bit / 8] >> (bit % 8) & 1;
        result->values[i] = is_null ? VALUE_NULL : binary_value(&result->columns->items[i], &row);
    }
    return !row.is_short;
}

bool my_row_decode(MyResult *result, Packet row) {
    return result->format == MY_ROWS_BINARY ? decode_binary(result, row) : decode_text(result, row);
}
