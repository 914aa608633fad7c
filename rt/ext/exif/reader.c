// rt/ext/exif/reader.c: tells JPEG from TIFF, and walks the segments of a JPEG file.
#include "rt/ext/exif/reader.h"

#include <limits.h>

#include "standard_stubs.h"

enum {
    MARKER_END = 0xD9,
    MARKER_SCAN = 0xDA,
    MARKER_EXIF = 0xE1,
    MARKER_APP12 = 0xEC,
    MARKER_COMMENT = 0xFE,
    PADDING = 0xFF
};
enum { MOST_WARNINGS = 10, TIFF_MAGIC = 42 };

static void complain(Exif *exif, ErrorLevel level, OWNED String *text) {
    const char *name = exif->name ? exif->name->bytes : "";
    int earlier = has_thrown() ? INT_MAX : exif->warnings++;
    if (earlier < MOST_WARNINGS) builtin_raise(level, name, string_retain(text));
    if (earlier == MOST_WARNINGS) builtin_warning_about(name, "Further exif parsing errors have been suppressed");
    string_release(text);
}

void exif_warn(Exif *exif, const char *format, ...) { complain(exif, LEVEL_WARNING, FORMAT_REST(format)); }
void exif_notice(Exif *exif, const char *format, ...) { complain(exif, LEVEL_NOTICE, FORMAT_REST(format)); }

void exif_add(Exif *exif, Section section, const char *name, OWNED Value value) {
    exif->found |= 1U << section;
    if (!exif->sections[section]) exif->sections[section] = array_new(0);
    if (name)
        array_set_c(exif->sections[section], name, value);
    else
        array_append(exif->sections[section], value);
}

static String *read_bytes(Stream *stream, size_t size) {
    String *bytes = size ? stream_read_all(stream, size) : NULL;
    return bytes ? bytes : string_empty();
}

String *exif_fetch(Exif *exif, uint64_t offset, uint64_t size) {
    if (offset > exif_extent(exif) || size > exif_extent(exif) - offset || has_thrown()) return NULL;
    return exif->segment ? string_slice(exif->segment, offset, size) : exif_fetch_from_file(exif, offset, size);
}

String *exif_fetch_from_file(Exif *exif, uint64_t offset, uint64_t size) {
    int64_t position = exif->stream->position;
    String *bytes = read_bytes(exif->stream, stream_seek(exif->stream, (int64_t)offset, SEEK_SET) ? size : 0);
    if (exif->segment) stream_seek(exif->stream, position, SEEK_SET);
    if (bytes->length == size) return bytes;
    string_release(bytes);
    return NULL;
}

static ByteOrder order_of(const char *header) {
    return memcmp(header, "II", 2) == 0 ? ORDER_INTEL : memcmp(header, "MM", 2) == 0 ? ORDER_MOTOROLA : ORDER_UNKNOWN;
}

static void read_embedded_tiff(Exif *exif, const String *tiff) {
    if (tiff->length < 2 || !order_of(tiff->bytes)) {
        exif_warn(exif, "%s TIFF alignment marker", tiff->length < 2 ? "Missing" : "Invalid");
        return;
    }
    exif->order = order_of(tiff->bytes);
    if (tiff->length < TIFF_HEADER_SIZE || exif_unsigned(exif->order, tiff->bytes + 2, 2) != TIFF_MAGIC) {
        exif_warn(exif, "Invalid TIFF start (1)");
        return;
    }
    uint64_t offset = exif_unsigned(exif->order, tiff->bytes + 4, 4);
    if (offset >= tiff->length)
        exif_warn(exif, "Invalid IFD start");
    else
        exif_read_embedded(exif, offset);
}

static void read_exif_segment(Exif *exif, String *body) {
    static const char signature[] = "Exif\0";
    if (body->length < sizeof signature || memcmp(body->bytes, signature, sizeof signature) != 0) {
        exif_warn(exif, "Incorrect APP1 Exif Identifier Code");
        return;
    }
    exif->segment = string_slice(body, sizeof signature, body->length - sizeof signature);
    exif->segment_start = (uint64_t)exif->stream->position - exif->segment->length;
    read_embedded_tiff(exif, exif->segment);
    string_release(exif->segment);
    exif->segment = NULL;
}

static bool read_segment(Exif *exif, int marker, String *body) {
    enum { FRAME_HEADER_SIZE = 6 };
    size_t text_length = strlen(body->bytes);
    if (marker == MARKER_COMMENT) {
        exif_add(exif, SECTION_COMMENT, NULL, value_from_c(body->bytes));
    } else if (marker == MARKER_EXIF && !(exif->found & 1U << SECTION_IFD0)) {
        read_exif_segment(exif, body);
    } else if (marker == MARKER_APP12 && text_length) {
        exif_add(exif, SECTION_APP12, "Company", value_from_c(body->bytes));
        if (body->length > text_length + 1)
            exif_add(exif, SECTION_APP12, "Info", value_from_c(body->bytes + text_length + 1));
    } else if (jpeg_marker_starts_frame(marker)) {
        if (body->length < FRAME_HEADER_SIZE) return false;
        exif->height = (int64_t)exif_unsigned(ORDER_MOTOROLA, body->bytes + 1, 2);
        exif->width = (int64_t)exif_unsigned(ORDER_MOTOROLA, body->bytes + 3, 2);
        exif->is_color = body->bytes[FRAME_HEADER_SIZE - 1] == 3;
    }
    return true;
}

// -1 at the end.
static int read_byte(Stream *stream) {
    char byte;
    return stream_read(stream, &byte, 1) == 1 ? (unsigned char)byte : -1;
}

static int read_marker(Exif *exif, bool follows_comment) {
    // Some programs leave the two bytes of a comment's length out of that length.
    int marker = read_byte(exif->stream), strays = 0;
    for (; follows_comment && strays < 2 && marker >= 0 && marker != PADDING; strays++)
        marker = read_byte(exif->stream);
    while (marker == PADDING) marker = read_byte(exif->stream);
    return marker;
}

static bool read_jpeg(Exif *exif) {
    for (int marker = 0; !has_thrown();) {
        marker = read_marker(exif, marker == MARKER_COMMENT);
        int high = read_byte(exif->stream), low = read_byte(exif->stream);
        int size = marker < 0 || high < 0 || low < 0 ? -1 : (high << 8 | low) - 2;
        if (size < 0) {
            exif_warn(exif, "File structure corrupted");
            return false;
        }
        String *body = read_bytes(exif->stream, (size_t)size);
        size_t got = body->length;
        bool is_read = got == (size_t)size && read_segment(exif, marker, body);
        string_release(body);
        if (got != (size_t)size)
            exif_warn(exif, "Error reading from file: got=x%04zX(=%zu) != itemlen-2=x%04X(=%d)", got, got, size, size);
        if (!is_read || marker == MARKER_SCAN) return is_read;
        if (marker == MARKER_END) {
            exif_warn(exif, "No image in jpeg!");
            return exif->found;
        }
    }
    return false;
}

static bool read_by_type(Exif *exif, const String *header) {
    bool is_read = false;
    if (header->length >= 2 && memcmp(header->bytes, "\xFF\xD8", 2) == 0) {
        exif->type = CONSTANT_IMAGETYPE_JPEG;
        is_read = stream_seek(exif->stream, 2, SEEK_SET) && read_jpeg(exif);
        if (!is_read) exif_warn(exif, "Invalid JPEG file");
    } else if (header->length < TIFF_HEADER_SIZE) {
        return false;
    } else if (order_of(header->bytes) && exif_unsigned(order_of(header->bytes), header->bytes + 2, 2) == TIFF_MAGIC) {
        exif->order = order_of(header->bytes);
        exif->type = exif->order == ORDER_INTEL ? CONSTANT_IMAGETYPE_TIFF_II : CONSTANT_IMAGETYPE_TIFF_MM;
        is_read = exif_read_tiff(exif, exif_unsigned(exif->order, header->bytes + 4, 4));
        if (!is_read) exif_warn(exif, "Invalid TIFF file");
    } else {
        exif_warn(exif, "File not supported");
    }
    return is_read;
}

bool exif_read(Exif *exif) {
    if (exif->file_size < 2) {
        exif_warn(exif, "File too small (%d)", (int)exif->file_size);
        return false;
    }
    stream_seek(exif->stream, 0, SEEK_SET);
    String *header = read_bytes(exif->stream, TIFF_HEADER_SIZE);
    bool is_read = read_by_type(exif, header);
    string_release(header);
    return is_read;
}

void exif_release(Exif *exif) {
    for (int section = 0; section < SECTION_COUNT; section++) array_release(exif->sections[section]);
    String *strings[] = {exif->name,         exif->make,   exif->comment,       exif->copyright,
                         exif->photographer, exif->editor, exif->thumbnail.data};
    for (size_t i = 0; i < COUNT_OF(strings); i++) string_release(strings[i]);
    buffer_discard(&exif->thumbnail.tags);
}
