// rt/ext/exif/reader.h: what is learnt from one JPEG or TIFF file.
//
// Exif data is a TIFF structure: directories of tags, which point to their values and to further directories. Every
// offset comes from the file, so bytes are reached only by the fetching functions. An Exif owns its strings and arrays.
#pragma once

#include "rt/ext/exif/tags.h"
#include "rt/ext/standard/stream/stream.h"

// In the order that "SectionsFound" lists them.
typedef enum Section {
    SECTION_FILE,
    SECTION_COMPUTED,
    SECTION_ANY_TAG,
    SECTION_IFD0,
    SECTION_THUMBNAIL,
    SECTION_COMMENT,
    SECTION_EXIF,
    SECTION_GPS,
    SECTION_INTEROP,
    SECTION_APP12,
    SECTION_WINXP,
    SECTION_MAKERNOTE,
    SECTION_COUNT
} Section;

typedef enum TagFormat {
    FORMAT_BYTE = 1,
    FORMAT_STRING,
    FORMAT_SHORT,
    FORMAT_LONG,
    FORMAT_RATIONAL,
    FORMAT_SIGNED_BYTE,
    FORMAT_UNDEFINED,
    FORMAT_SIGNED_SHORT,
    FORMAT_SIGNED_LONG,
    FORMAT_SIGNED_RATIONAL,
    FORMAT_FLOAT,
    FORMAT_DOUBLE,
    FORMAT_DIRECTORY,
} TagFormat;

// Those that mean something to the reader.
enum {
    TIFF_WIDTH = 0x0100,
    TIFF_HEIGHT = 0x0101,
    TIFF_PHOTOMETRIC = 0x0106,
    TIFF_MAKE = 0x010F,
    TIFF_STRIP_OFFSETS = 0x0111,
    TIFF_STRIP_SIZES = 0x0117,
    TIFF_SUBDIRECTORY = 0x014A,
    TIFF_JPEG_OFFSET = 0x0201,
    TIFF_JPEG_SIZE = 0x0202,
    TIFF_COPYRIGHT = 0x8298,
    EXIF_EXPOSURE_TIME = 0x829A,
    EXIF_F_NUMBER = 0x829D,
    EXIF_POINTER = 0x8769,
    EXIF_GPS_POINTER = 0x8825,
    EXIF_SHUTTER_SPEED = 0x9201,
    EXIF_APERTURE = 0x9202,
    EXIF_MAX_APERTURE = 0x9205,
    EXIF_DISTANCE = 0x9206,
    EXIF_MAKER_NOTE = 0x927C,
    EXIF_USER_COMMENT = 0x9286,
    EXIF_FIRST_WINDOWS = 0x9C9B,
    EXIF_LAST_WINDOWS = 0x9C9F,
    EXIF_WIDTH = 0xA002,
    EXIF_HEIGHT = 0xA003,
    EXIF_INTEROP_POINTER = 0xA005,
    EXIF_SENSOR_RESOLUTION = 0xA20E,
    EXIF_SENSOR_UNIT = 0xA210,
};

enum { ENTRY_SIZE = 12, INLINE_SIZE = 4, TIFF_HEADER_SIZE = 8 };

typedef struct TiffTag {
    uint16_t number;
    TagFormat format;
    uint32_t count;
    uint64_t offset;  // of `bytes`
    String *bytes;    // the values
} TiffTag;

typedef struct Thumbnail {
    int type;  // an IMAGETYPE_ constant
    uint64_t offset, size;
    int64_t width, height;
    String *data;  // NULL unless it is wanted and was found
    Buffer tags;   // each an entry's first eight bytes and then its values, to give a TIFF thumbnail its own directory
} Thumbnail;

typedef struct Exif {
    Stream *stream;   // borrowed
    String *name;     // NULL unless it is a plain file
    String *segment;  // in a JPEG file, the TIFF structure that is being read
    uint64_t segment_start, file_size;
    int64_t file_time;
    int type;  // an IMAGETYPE_ constant
    ByteOrder order;
    bool wants_thumbnail, is_color;
    uint32_t found;  // a bit for each Section
    Array *sections[SECTION_COUNT];
    int depth, steps, warnings;

    int64_t width, height, exif_width;
    double exposure, aperture, distance, sensor_resolution, sensor_unit;
    String *make, *comment, *copyright, *photographer, *editor;
    const char *comment_encoding;
    Thumbnail thumbnail;
} Exif;

// reader.c
bool exif_read(Exif *exif);
void exif_release(Exif *exif);
void exif_warn(Exif *exif, const char *format, ...) PRINTF_LIKE(2);
void exif_notice(Exif *exif, const char *format, ...) PRINTF_LIKE(2);
// `name` is NULL for the next index.
void exif_add(Exif *exif, Section section, const char *name, OWNED Value value);
// The size of the TIFF structure, and some of its bytes; NULL if they lie outside it.
INLINE uint64_t exif_extent(const Exif *exif) { return exif->segment ? exif->segment->length : exif->file_size; }
String *exif_fetch(Exif *exif, uint64_t offset, uint64_t size);
// For values that a JPEG file keeps beyond the segment.
String *exif_fetch_from_file(Exif *exif, uint64_t offset, uint64_t size);

// directory.c. Both read the first directory and all that it leads to.
bool exif_read_embedded(Exif *exif, uint64_t offset);
bool exif_read_tiff(Exif *exif, uint64_t offset);

// values.c
uint64_t exif_unsigned(ByteOrder order, const char *bytes, size_t size);
size_t exif_format_size(TagFormat format);
Value exif_tag_value(const Exif *exif, const TiffTag *tag);
// Notes what the tag says of the picture, or of its thumbnail. False after a warning.
bool exif_interpret(Exif *exif, const TiffTag *tag, Section section, const char *name);

// thumbnail.c
void thumbnail_note_tag(Exif *exif, const TiffTag *tag);
void thumbnail_extract(Exif *exif);
// Finds the width and height in the data, if the tags did not give them.
void thumbnail_measure(Exif *exif);
INLINE bool jpeg_marker_starts_frame(int marker) {
    return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}
