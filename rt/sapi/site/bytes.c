#include "rt/sapi/site/bytes.h"

#include <stdio.h>
#include <stdlib.h>

void server_run_out_of_memory(void) {
    fputs("The server is out of memory\n", stderr);
    _Exit(EXIT_FAILURE);
}

static void *checked(void *block) {
    if (!block) server_run_out_of_memory();
    return block;
}

void *server_allocate(size_t size) { return checked(calloc(1, size)); }

// The contents move to the front only when as much has been dropped, which keeps that cost constant for each byte.
char *bytes_reserve(Bytes *bytes, size_t extra) {
    enum { SMALLEST = 1000 };
    size_t size = bytes_size(bytes);
    if (bytes->end + extra >= bytes->capacity && bytes->start && bytes->start >= size) {
        memmove(bytes->storage, bytes->storage + bytes->start, size + 1);
        bytes->start = 0;
        bytes->end = size;
    }
    if (bytes->end + extra >= bytes->capacity) {
        size_t wanted = 2 * bytes->end + extra + 1;
        bytes->capacity = wanted < SMALLEST ? SMALLEST : wanted;
        bytes->storage = checked(realloc(bytes->storage, bytes->capacity));
        bytes->storage[bytes->end] = '\0';
    }
    return bytes->storage + bytes->end;
}

void bytes_commit(Bytes *bytes, size_t length) { bytes->storage[bytes->end += length] = '\0'; }

void bytes_add(Bytes *bytes, const void *more, size_t length) {
    bytes_copy(bytes_reserve(bytes, length), more, length);
    bytes_commit(bytes, length);
}

void bytes_add_number(Bytes *bytes, uint64_t number) {
    char digits[20], *first = digits + sizeof digits;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    bytes_add(bytes, first, (size_t)(digits + sizeof digits - first));
}

void bytes_add_format(Bytes *bytes, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    vsnprintf(bytes_reserve(bytes, length), length + 1, format, again);
    bytes_commit(bytes, length);
    va_end(again);
    va_end(arguments);
}

void bytes_drop(Bytes *bytes, size_t length) {
    bytes->start += length;
    if (bytes->storage && bytes->start == bytes->end) bytes->storage[bytes->start = bytes->end = 0] = '\0';
}

void bytes_free(Bytes *bytes) {
    free(bytes->storage);
    *bytes = (Bytes){0};
}

void fields_add_part(Bytes *fields, const char *name, size_t name_length, const char *value, size_t value_length) {
    char *room = bytes_reserve(fields, name_length + value_length + 2);
    bytes_copy(room, name, name_length);
    room[name_length] = '\0';
    bytes_copy(room + name_length + 1, value, value_length);
    room[name_length + 1 + value_length] = '\0';
    bytes_commit(fields, name_length + value_length + 2);
}

void fields_add_number(Bytes *fields, const char *name, uint64_t number) {
    bytes_add(fields, name, strlen(name) + 1);
    bytes_add_number(fields, number);
    bytes_add(fields, "", 1);
}
