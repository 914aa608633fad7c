// rt/ext/standard/iptc.c: IPTC records, and the JPEG segment that holds them.
#include "base/byte_order.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

static void add_big_endian(Buffer *buffer, size_t number, size_t size) {
    store_big(buffer_reserve(buffer, size), number, size);
    buffer->length += size;
}

Value php_iptcparse(String *block) {
    enum { MARKER = 0x1C, SHORT_HEADER = 5, LONG_HEADER = 9, IS_LONG = 0x80 };
    const unsigned char *at = (const unsigned char *)block->bytes, *end = at + block->length;
    while (at < end && !(at[0] == MARKER && (at[1] == 1 || at[1] == 2))) at++;
    Array *fields = NULL;
    while (end - at >= SHORT_HEADER && *at == MARKER) {
        ptrdiff_t header = at[3] & IS_LONG ? LONG_HEADER : SHORT_HEADER;
        if (end - at < header) break;
        size_t size = header == LONG_HEADER ? load_big(at + SHORT_HEADER, 4) : load_big(at + 3, 2);
        if (size > (size_t)(end - at - header)) break;
        if (!fields) fields = array_new_hashed(0);
        String *name = string_format("%d#%03d", at[1], at[2]);
        Value *values = array_place_name(fields, name);
        if (values->tag != TAG_ARRAY) *values = value_array(array_new(1));
        array_append(values->array, value_from_bytes((const char *)at + header, size));
        string_release(name);
        at += (size_t)header + size;
    }
    return value_array_or_false(fields);
}

enum { MARK = 0xFF, START_OF_IMAGE = 0xFFD8, START_OF_SCAN = 0xDA, JFIF = 0xE0, EXIF = 0xE1, PHOTOSHOP = 0xED };

static void add_segment(Buffer *picture, const String *records) {
    static const char header[] = "Photoshop 3.0\0"
                                 "8BIM\4\4\0\0";
    size_t padded = records->length + records->length % 2;
    add_big_endian(picture, MARK << 8 | PHOTOSHOP, 2);
    add_big_endian(picture, 2 + (sizeof header - 1) + 4 + padded, 2);
    buffer_add(picture, header, sizeof header - 1);
    add_big_endian(picture, padded, 4);
    buffer_add(picture, records->bytes, padded);
}

// The new segment follows the first JFIF or Exif one, and any old one is dropped.
static String *embed(const String *jpeg, const String *records) {
    const unsigned char *bytes = (const unsigned char *)jpeg->bytes;
    if (jpeg->length < 2 || load_big(bytes, 2) != START_OF_IMAGE) return NULL;
    Buffer picture = {0};
    buffer_add(&picture, jpeg->bytes, 2);
    size_t at = 2;
    for (size_t size; jpeg->length - at >= 4 && bytes[at] == MARK && bytes[at + 1] != START_OF_SCAN; at += size) {
        if ((size = 2 + load_big(bytes + at + 2, 2)) > jpeg->length - at) break;
        if (bytes[at + 1] != PHOTOSHOP) buffer_add(&picture, jpeg->bytes + at, size);
        if (!records || (bytes[at + 1] != JFIF && bytes[at + 1] != EXIF)) continue;
        add_segment(&picture, records);
        records = NULL;
    }
    buffer_add(&picture, jpeg->bytes + at, jpeg->length - at);
    return buffer_finish(&picture);
}

Value php_iptcembed(String *iptc_data, String *filename, int64_t spool) {
    Stream *stream = filename->length ? stream_open(filename, "rb", 0, NULL) : NULL;
    String *jpeg = stream ? stream_read_all(stream, UNLIMITED) : NULL, *picture = jpeg ? embed(jpeg, iptc_data) : NULL;
    stream_close(stream);
    string_release(jpeg);
    if (picture && spool > 0) output_string(picture);
    if (!picture || spool < 2) return value_string_or_false(picture);
    string_release(picture);
    return VALUE_TRUE;
}
