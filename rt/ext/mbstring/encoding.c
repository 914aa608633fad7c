// rt/ext/mbstring/encoding.c: the list of encodings, and what holds for all of them.
#include "rt/core/memory/heap.h"
#include "rt/ext/mbstring/codec.h"

const Encoding mb_encodings[ENCODING_COUNT] = {
#define ENCODING(id, name, mime_name, aliases, codec, table) {name, mime_name, aliases, &codec_##codec, table},
#include "rt/ext/mbstring/encoding.def"
#undef ENCODING
};

static bool is_named(const char *known, const char *name, size_t length) {
    return known && strlen(known) == length && bytes_compare_caseless(known, length, name, length) == 0;
}

const Encoding *encoding_named(const char *name, size_t length) {
    for (size_t i = 0; i < ENCODING_COUNT; i++)
        if (is_named(mb_encodings[i].name, name, length)) return &mb_encodings[i];
    for (size_t i = 0; i < ENCODING_COUNT; i++)
        if (is_named(mb_encodings[i].mime_name, name, length)) return &mb_encodings[i];
    for (size_t i = 0; length && i < ENCODING_COUNT; i++)
        if (words_include_caseless(mb_encodings[i].aliases, name, length)) return &mb_encodings[i];
    return NULL;
}

void writer_put_ascii(Writer *writer, const char *text) {
    while (*text) writer_put(writer, (unsigned char)*text++);
}

static void count_rejection(Writer *writer, UNUSED uint32_t point) { writer->rejected++; }

bool writer_try(Writer *writer, uint32_t point) {
    void (*reject)(Writer *, uint32_t) = writer->reject;
    size_t before = writer->rejected;
    writer->reject = count_rejection;
    writer_put(writer, point);
    bool is_written = writer->rejected == before;
    writer->reject = reject;
    writer->rejected = before;
    return is_written;
}

void writer_copy(Writer *writer, Reader *reader) {
    bool shares_ascii = writer->encoding->codec->extends_ascii && reader->encoding->codec->extends_ascii;
    uint32_t points[READ_BATCH];
    buffer_reserve(&writer->text, bytes_left(reader));
    while (!reader_is_done(reader)) {
        if (shares_ascii) {
            const char *start = reader->cursor;
            reader->cursor = ascii_skip(start, reader->end);
            buffer_add_between(&writer->text, start, reader->cursor);
        }
        writer_write(writer, points, reader_read(reader, points, READ_BATCH));
    }
}

String *writer_finish(Writer *writer) {
    writer_unshift(writer);
    return buffer_finish(&writer->text);
}

Points points_read(const Encoding *encoding, const String *text) {
    Points points = {0};
    Reader reader = reader_of(encoding, text->bytes, text->length);
    do {
        size_t room = bytes_left(&reader) + READ_STEP;
        points.items = heap_resize(points.items, heap_checked_size(points.count + room, sizeof *points.items, 0));
        points.count += reader_read(&reader, points.items + points.count, room);
    } while (!reader_is_done(&reader));
    return points;
}

void points_release(Points points) { heap_free(points.items); }

bool mb_text_is_valid(String *text, const Encoding *encoding) {
    if (encoding == ENCODING_OF(UTF_8)) return string_is_utf8(text);
    Reader reader = reader_of(encoding, text->bytes, text->length);
    reader.is_strict = true;
    if (encoding->codec->extends_ascii) reader.cursor = ascii_skip(reader.cursor, reader.end);
    for (uint32_t points[READ_BATCH]; !reader_is_done(&reader);)
        for (size_t i = reader_read(&reader, points, READ_BATCH); i--;)
            if (points[i] == BAD_CHARACTER) return false;
    return true;
}

size_t mb_text_length(String *text, const Encoding *encoding) {
    if (encoding == ENCODING_OF(UTF_8) && string_is_utf8(text)) return utf8_count(text->bytes, string_end(text));
    if (encoding->codec->width) return text->length / encoding->codec->width;
    Reader reader = reader_of(encoding, text->bytes, text->length);
    size_t count = 0;
    for (uint32_t points[READ_BATCH]; !reader_is_done(&reader);) count += reader_read(&reader, points, READ_BATCH);
    return count;
}

const char *utf8_skip(const char *start, const char *end, size_t count) {
    const uint64_t ones = 0x0101010101010101U;
    for (uint64_t word; count >= sizeof word && end - start >= (ptrdiff_t)sizeof word; start += sizeof word) {
        memcpy(&word, start, sizeof word);
        count -= ((~word >> 7 | word >> 6) & ones) * ones >> 56;  // the bytes that are not continuations
    }
    for (; start < end; start++)
        if (!utf8_is_continuation(*start) && !count--) break;
    return start;
}
