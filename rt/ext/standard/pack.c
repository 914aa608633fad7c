// rt/ext/standard/pack.c: binary records.
#include <endian.h>
#include <limits.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

typedef enum NumberKind { UNSIGNED, SIGNED, REAL } NumberKind;

typedef struct NumberFormat {
    uint8_t size;  // zero for a code that is not a number
    NumberKind kind;
    int byte_order;
} NumberFormat;

static NumberFormat number_format_of(char code) {
    static const NumberFormat formats[128] = {
        ['c'] = {1, SIGNED, BYTE_ORDER},      ['C'] = {1, UNSIGNED, BYTE_ORDER}, ['s'] = {2, SIGNED, BYTE_ORDER},
        ['S'] = {2, UNSIGNED, BYTE_ORDER},    ['n'] = {2, UNSIGNED, BIG_ENDIAN}, ['v'] = {2, UNSIGNED, LITTLE_ENDIAN},
        ['i'] = {4, SIGNED, BYTE_ORDER},      ['I'] = {4, UNSIGNED, BYTE_ORDER}, ['l'] = {4, SIGNED, BYTE_ORDER},
        ['L'] = {4, UNSIGNED, BYTE_ORDER},    ['N'] = {4, UNSIGNED, BIG_ENDIAN}, ['V'] = {4, UNSIGNED, LITTLE_ENDIAN},
        ['q'] = {8, SIGNED, BYTE_ORDER},      ['Q'] = {8, UNSIGNED, BYTE_ORDER}, ['J'] = {8, UNSIGNED, BIG_ENDIAN},
        ['P'] = {8, UNSIGNED, LITTLE_ENDIAN}, ['f'] = {4, REAL, BYTE_ORDER},     ['g'] = {4, REAL, LITTLE_ENDIAN},
        ['G'] = {4, REAL, BIG_ENDIAN},        ['d'] = {8, REAL, BYTE_ORDER},     ['e'] = {8, REAL, LITTLE_ENDIAN},
        ['E'] = {8, REAL, BIG_ENDIAN},
    };
    return formats[(unsigned char)code < LENGTH_OF(formats) ? (unsigned char)code : 0];
}

static int shift_of_byte(NumberFormat format, int index) {
    return CHAR_BIT * (format.byte_order == BIG_ENDIAN ? format.size - 1 - index : index);
}

typedef union Single {
    float real;
    uint32_t bits;
} Single;

static void add_number(Buffer *record, NumberFormat format, Value value) {
    uint64_t bits = format.kind != REAL            ? (uint64_t)value_to_int(value)
                    : format.size == sizeof(float) ? (Single){(float)value_to_float(value)}.bits
                                                   : value_float(value_to_float(value)).bits;
    for (int i = 0; i < format.size; i++) buffer_add_byte(record, (char)(bits >> shift_of_byte(format, i)));
}

static Value read_number(const char *bytes, NumberFormat format) {
    uint64_t bits = 0, sign = (uint64_t)1 << (CHAR_BIT * format.size - 1);
    for (int i = 0; i < format.size; i++) bits |= (uint64_t)(unsigned char)bytes[i] << shift_of_byte(format, i);
    if (format.kind != REAL) return value_int((int64_t)(format.kind == SIGNED ? (bits ^ sign) - sign : bits));
    return format.size == sizeof(float) ? value_float((Single){.bits = (uint32_t)bits}.real)
                                        : (Value){.bits = bits, .tag = TAG_FLOAT};
}

enum { REPEAT_ALL = -1 };

// More than INT_MAX if it is too large.
static int64_t read_repeat(const char **cursor) {
    if (**cursor == '*') {
        ++*cursor;
        return REPEAT_ALL;
    }
    int64_t count = byte_is_digit(**cursor) ? 0 : 1;
    for (; byte_is_digit(**cursor); ++*cursor)
        if (count <= INT_MAX) count = count * 10 + (**cursor - '0');
    return count;
}

static void add_padded(Buffer *record, char code, int64_t repeat, const String *text) {
    size_t size = repeat == REPEAT_ALL ? text->length + (code == 'Z') : (size_t)repeat;
    size_t room = size - (code == 'Z' && size), copied = text->length < room ? text->length : room;
    buffer_add(record, text->bytes, copied);
    buffer_add_repeated(record, code == 'A' ? ' ' : '\0', size - copied);
}

static void add_nibbles(Buffer *record, char code, int64_t repeat, const String *text) {
    size_t count = repeat == REPEAT_ALL ? text->length : (size_t)repeat;
    if (count > text->length) {
        builtin_warning("Type %c: not enough characters in string", code);
        count = text->length;
    }
    for (size_t i = 0; i < count; i++) {
        if (i % 2 == 0) buffer_add_byte(record, '\0');
        if (byte_is_hex(text->bytes[i]))
            buffer_bytes(record)[record->length - 1] |=
                (char)(digit_value(text->bytes[i]) << (i % 2 == (code == 'h') ? 4 : 0));
        else
            builtin_warning("Type %c: illegal hex digit %c", code, text->bytes[i]);
    }
}

static void move_output(Buffer *record, char code, int64_t repeat) {
    if (repeat == REPEAT_ALL) builtin_warning("Type %c: '*' ignored", code);
    size_t count = repeat == REPEAT_ALL ? 1 : (size_t)repeat;
    if (code == 'X' && count > record->length) {
        builtin_warning("Type X: outside of string");
        count = record->length;
    }
    size_t position = code == '@' ? count : code == 'x' ? record->length + count : record->length - count;
    if (position > record->length) buffer_add_repeated(record, '\0', position - record->length);
    record->length = position;
}

// Returns how many of the values it used.
static size_t pack_field(Buffer *record, char code, int64_t repeat, const Value *values, size_t available) {
    NumberFormat format = number_format_of(code);
    size_t count = repeat == REPEAT_ALL ? available : (size_t)repeat;
    if (format.size && count <= available) {
        for (size_t i = 0; i < count; i++) add_number(record, format, values[i]);
        return count;
    }
    if (format.size) {
        throw_error(CLASS(ValueError), "Type %c: too few arguments", code);
    } else if (!byte_is_one_of(code, "xX@aAZhH")) {
        throw_error(CLASS(ValueError), "Type %c: unknown format code", code);
    } else if (repeat > INT_MAX) {
        throw_error(CLASS(ValueError), "Type %c: integer overflow in format string", code);
    } else if (byte_is_one_of(code, "xX@")) {
        move_output(record, code, repeat);
    } else if (!available) {
        throw_error(CLASS(ValueError), "Type %c: not enough arguments", code);
    } else {
        String *text = value_to_string(*values);
        (ascii_lower(code) == 'h' ? add_nibbles : add_padded)(record, code, repeat, text);
        string_release(text);
        return 1;
    }
    return 0;
}

String *php_pack(String *format, Variadic values) {
    Buffer record = {0};
    size_t used = 0;
    for (const char *at = format->bytes; at < string_end(format) && !has_thrown();) {
        char code = *at++;
        used += pack_field(&record, code, read_repeat(&at), values.values + used, values.count - used);
    }
    if (used < values.count && !has_thrown()) builtin_warning("%zu arguments unused", values.count - used);
    return buffer_finish(&record);
}

typedef struct Unpacker {
    const char *start, *at, *end;
    Array *fields;
} Unpacker;

typedef struct Field {
    char code;
    int64_t repeat;
    const char *name;
    size_t name_length;
} Field;

// `number` is zero for a field that is not repeated.
static void set_field(Unpacker *unpacker, const Field *field, int64_t number, OWNED Value value) {
    enum { LONGEST_NAME = 200 };
    if (!field->name_length) {
        array_set(unpacker->fields, key_int(number ? number : 1), value);
        return;
    }
    String *name = string_new(field->name, field->name_length < LONGEST_NAME ? field->name_length : LONGEST_NAME);
    char digits[INT_TEXT_SIZE], *end = digits + sizeof digits, *start = number ? int_to_text(number, end) : end;
    if (number) name = string_append(name, start, (size_t)(end - start));
    array_set(unpacker->fields, key_string(name), value);
    string_release(name);
}

static bool check_input(const Unpacker *unpacker, char code, ptrdiff_t size) {
    ptrdiff_t left = unpacker->end - unpacker->at;
    if (size <= left) return true;
    builtin_warning("Type %c: not enough input values, need %td values but only %td %s provided", code, size, left,
                    left == 1 ? "was" : "were");
    return false;
}

static String *read_nibbles(const char *bytes, size_t count, char code) {
    String *text = string_allocate(count);
    for (size_t i = 0; i < count; i++)
        text->bytes[i] = LOWER_DIGITS[bytes[i / 2] >> (i % 2 == (code == 'h') ? 4 : 0) & 15];
    return text;
}

static bool unpack_text(Unpacker *unpacker, const Field *field) {
    int per_byte = ascii_lower(field->code) == 'h' ? 2 : 1;
    const char *start = unpacker->at;
    ptrdiff_t count = field->repeat == REPEAT_ALL ? (unpacker->end - start) * per_byte : field->repeat;
    ptrdiff_t size = (count + per_byte - 1) / per_byte;
    if (!check_input(unpacker, field->code, size)) return false;
    unpacker->at += size;
    size_t length = field->code == 'Z' ? strnlen(start, (size_t)count) : (size_t)count;
    while (field->code == 'A' && length && (!start[length - 1] || byte_is_one_of(start[length - 1], " \t\r\n")))
        length--;
    set_field(unpacker, field, 0,
              value_string(per_byte == 2 ? read_nibbles(start, length, field->code) : string_new(start, length)));
    return true;
}

static void move_input(Unpacker *unpacker, const Field *field) {
    if (field->repeat == REPEAT_ALL) builtin_warning("Type %c: '*' ignored", field->code);
    int64_t count = field->repeat == REPEAT_ALL ? field->code != 'X' || unpacker->at > unpacker->start : field->repeat;
    bool goes_back = field->code == 'X', fits = count <= (goes_back ? unpacker->at : unpacker->end) - unpacker->start;
    if (!fits) builtin_warning("Type %c: outside of string", field->code);
    if (goes_back)
        unpacker->at = fits ? unpacker->at - count : unpacker->start;
    else if (fits)
        unpacker->at = unpacker->start + count;
}

static bool unpack_field(Unpacker *unpacker, const Field *field) {
    if (field->repeat > INT_MAX) {
        builtin_warning("Type %c: integer overflow", field->code);
        return false;
    }
    if (byte_is_one_of(field->code, "aAZhH")) return unpack_text(unpacker, field);
    if (byte_is_one_of(field->code, "X@")) {
        move_input(unpacker, field);
        return true;
    }
    NumberFormat format = number_format_of(field->code);
    int size = field->code == 'x' ? 1 : format.size;
    if (!size) {
        throw_error(CLASS(ValueError), "Invalid format type %c", field->code);
        return false;
    }
    int64_t count = field->repeat == REPEAT_ALL ? (unpacker->end - unpacker->at) / size : field->repeat;
    for (int64_t i = 1; i <= count; i++, unpacker->at += size) {
        if (!check_input(unpacker, field->code, size)) return false;
        if (format.size) set_field(unpacker, field, field->repeat == 1 ? 0 : i, read_number(unpacker->at, format));
    }
    return true;
}

Value php_unpack(String *format, String *string, int64_t offset) {
    if ((uint64_t)offset > string->length) {
        throw_argument_error(CLASS(ValueError), 3, "must be contained in argument #2 ($data)");
        return VALUE_FALSE;
    }
    Unpacker unpacker = {string->bytes + offset, string->bytes + offset, string_end(string), array_new(0)};
    for (const char *at = format->bytes, *end = string_end(format); at < end; at++) {
        Field field = {.code = *at++};
        field.repeat = read_repeat(&at);
        for (field.name = at; at < end && *at != '/'; at++) field.name_length++;
        if (unpack_field(&unpacker, &field)) continue;
        array_release(unpacker.fields);
        return VALUE_FALSE;
    }
    return value_array(unpacker.fields);
}
