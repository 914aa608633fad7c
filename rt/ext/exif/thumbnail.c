// rt/ext/exif/thumbnail.c: takes the thumbnail out, as a file of its own.
#include "base/byte_order.h"
#include "rt/ext/exif/reader.h"
#include "standard_stubs.h"

enum { ENTRY_HEAD_SIZE = ENTRY_SIZE - INLINE_SIZE };

static void add_number(const Exif *exif, Buffer *buffer, uint64_t number, size_t size) {
    store_number(buffer_reserve(buffer, size), number, size, exif->order != ORDER_INTEL);
    buffer->length += size;
}

void thumbnail_note_tag(Exif *exif, const TiffTag *tag) {
    if (!exif->wants_thumbnail) return;
    Buffer *tags = &exif->thumbnail.tags;
    add_number(exif, tags, tag->number, 2);
    add_number(exif, tags, tag->format, 2);
    add_number(exif, tags, tag->count, 4);
    buffer_add_string(tags, tag->bytes);
}

static size_t values_size(const Exif *exif, const char *entry) {
    return exif_format_size((TagFormat)exif_unsigned(exif->order, entry + 2, 2)) *
           exif_unsigned(exif->order, entry + 4, 4);
}

// A header, the directory, the values that do not fit in it, and then the pixels.
static String *make_tiff(const Exif *exif, const String *tags, const String *pixels) {
    const char *end = tags->bytes + tags->length;
    size_t count = 0, outside_size = 0;
    for (const char *entry = tags->bytes; entry < end; entry += ENTRY_HEAD_SIZE + values_size(exif, entry), count++)
        outside_size += values_size(exif, entry) > INLINE_SIZE ? values_size(exif, entry) : 0;
    size_t outside_start = TIFF_HEADER_SIZE + 2 + count * ENTRY_SIZE + 4;

    Buffer file = {0}, outside = {0};
    buffer_add(&file, exif->order == ORDER_INTEL ? "II*\0\b\0\0\0" : "MM\0*\0\0\0\b", TIFF_HEADER_SIZE);
    add_number(exif, &file, count, 2);
    for (const char *entry = tags->bytes; entry < end; entry += ENTRY_HEAD_SIZE + values_size(exif, entry)) {
        uint64_t number = exif_unsigned(exif->order, entry, 2), size = values_size(exif, entry);
        size_t place = outside_start + outside.length;
        if (size > INLINE_SIZE) buffer_add(&outside, entry + ENTRY_HEAD_SIZE, size);
        if (number == TIFF_STRIP_OFFSETS || number == TIFF_JPEG_OFFSET) {
            add_number(exif, &file, number, 2);
            add_number(exif, &file, FORMAT_LONG, 2);
            add_number(exif, &file, 1, 4);
            add_number(exif, &file, outside_start + outside_size, INLINE_SIZE);
        } else if (size > INLINE_SIZE) {
            buffer_add(&file, entry, ENTRY_HEAD_SIZE);
            add_number(exif, &file, place, INLINE_SIZE);
        } else {
            buffer_add(&file, entry, ENTRY_HEAD_SIZE + size);
            buffer_add_repeated(&file, 0, INLINE_SIZE - size);
        }
    }
    add_number(exif, &file, 0, 4);
    if (outside.length) buffer_add(&file, outside.storage->bytes, outside.length);
    buffer_discard(&outside);
    buffer_add_string(&file, pixels);
    return buffer_finish(&file);
}

void thumbnail_extract(Exif *exif) {
    Thumbnail *thumbnail = &exif->thumbnail;
    if (!exif->wants_thumbnail || !thumbnail->type || !thumbnail->size || !thumbnail->offset) return;
    if (thumbnail->data) {
        if (exif->segment) exif_warn(exif, "Multiple possible thumbnails");
        return;
    }
    if (exif->segment && thumbnail->size > UINT16_MAX) {
        exif_warn(exif, "Illegal thumbnail size/offset");
        return;
    }
    String *data = exif_fetch(exif, thumbnail->offset, thumbnail->size);
    if (!data) exif_warn(exif, "Thumbnail goes IFD boundary or end of file reached");
    if (!data || thumbnail->type == CONSTANT_IMAGETYPE_JPEG) {
        thumbnail->data = data;
        return;
    }
    String *tags = buffer_finish(&thumbnail->tags);
    thumbnail->data = make_tiff(exif, tags, data);
    string_release(tags);
    string_release(data);
}

void thumbnail_measure(Exif *exif) {
    enum { PADDING = 0xFF, MARKER_END = 0xD9, MARKER_SCAN = 0xDA, FRAME_SIZE = 8 };
    Thumbnail *thumbnail = &exif->thumbnail;
    if (!thumbnail->data || (thumbnail->width && thumbnail->height)) return;
    if (strncmp(thumbnail->data->bytes, "\xFF\xD8\xFF", 3) != 0) {
        if (!thumbnail->width && !thumbnail->height) exif_warn(exif, "Thumbnail is not a JPEG image");
        return;
    }
    const unsigned char *bytes = (const unsigned char *)thumbnail->data->bytes;
    size_t size = thumbnail->data->length;
    for (size_t at = 2; at < size && bytes[at] == PADDING;) {
        while (bytes[at] == PADDING) at++;
        int marker = bytes[at++];
        if (at + FRAME_SIZE > size) return;
        if (marker == MARKER_SCAN || marker == MARKER_END) {
            exif_warn(exif, "Could not compute size of thumbnail");
            return;
        }
        if (jpeg_marker_starts_frame(marker)) {
            thumbnail->height = bytes[at + 3] << 8 | bytes[at + 4];
            thumbnail->width = bytes[at + 5] << 8 | bytes[at + 6];
            return;
        }
        at += (size_t)(bytes[at] << 8 | bytes[at + 1]);
    }
}
