// rt/ext/exif/values.c: the values of tags, and what the section COMPUTED is worked out from.
#include <inttypes.h>
#include <math.h>

#include "base/byte_order.h"
#include "rt/ext/exif/reader.h"
#include "rt/ext/mbstring/mbstring.h"
#include "standard_stubs.h"

uint64_t exif_unsigned(ByteOrder order, const char *bytes, size_t size) {
    return load_number(bytes, size, order != ORDER_INTEL);
}

size_t exif_format_size(TagFormat format) {
    static const uint8_t sizes[FORMAT_DIRECTORY + 1] = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 1};
    return sizes[format];
}

static bool is_rational(TagFormat format) { return format == FORMAT_RATIONAL || format == FORMAT_SIGNED_RATIONAL; }

// The numerator is half 0, and the denominator half 1.
static int64_t rational_half(const Exif *exif, TagFormat format, const char *bytes, size_t half) {
    uint64_t bits = exif_unsigned(exif->order, bytes + 4 * half, 4);
    return format == FORMAT_RATIONAL ? (int64_t)bits : (int32_t)bits;
}

static Value element(const Exif *exif, TagFormat format, const char *bytes) {
    if (is_rational(format))
        return value_string(string_format("%" PRId64 "/%" PRId64, rational_half(exif, format, bytes, 0),
                                          rational_half(exif, format, bytes, 1)));
    // PHP reads floating-point numbers in the machine's byte order, whatever the file's is.
    union {
        float narrow;
        double wide;
    } real = {0};
    memcpy(&real, bytes, exif_format_size(format));
    uint64_t bits = exif_unsigned(exif->order, bytes, exif_format_size(format));
    switch (format) {
    case FORMAT_SIGNED_BYTE: return value_int((int8_t)bits);
    case FORMAT_SIGNED_SHORT: return value_int((int16_t)bits);
    case FORMAT_LONG:  // which PHP also shows with a sign
    case FORMAT_SIGNED_LONG: return value_int((int32_t)bits);
    case FORMAT_FLOAT: return value_float(real.narrow);
    case FORMAT_DOUBLE: return value_float(real.wide);
    default: return value_int((int64_t)bits);
    }
}

Value exif_tag_value(const Exif *exif, const TiffTag *tag) {
    size_t size = exif_format_size(tag->format);
    if (size == 1) {
        size_t length =
            tag->format == FORMAT_STRING || tag->number == EXIF_MAKER_NOTE ? strlen(tag->bytes->bytes) : tag->count;
        return length ? value_string(string_slice(tag->bytes, 0, length)) : VALUE_NULL;
    }
    if (tag->count <= 1) return tag->count ? element(exif, tag->format, tag->bytes->bytes) : VALUE_NULL;
    Array *list = array_new(tag->count);
    for (size_t i = 0; i < tag->count; i++)
        array_append(list, element(exif, tag->format, tag->bytes->bytes + i * size));
    return value_array(list);
}

// Of a tag that is not empty.
static double first_number(const Exif *exif, const TiffTag *tag) {
    if (tag->format == FORMAT_STRING || tag->format == FORMAT_UNDEFINED || tag->format == FORMAT_DIRECTORY) return 0;
    if (tag->format == FORMAT_LONG) return (double)exif_unsigned(exif->order, tag->bytes->bytes, 4);
    if (!is_rational(tag->format)) return value_to_float(element(exif, tag->format, tag->bytes->bytes));
    int64_t denominator = rational_half(exif, tag->format, tag->bytes->bytes, 1);
    return denominator ? (double)rational_half(exif, tag->format, tag->bytes->bytes, 0) / (double)denominator : 0;
}

static void replace(String **field, OWNED String *text) {
    string_release(*field);
    *field = text;
}

static const Encoding *encoding_of(const char *name) { return encoding_named(name, strlen(name)); }

static bool accept_encoding(const String *value) {
    if (!value || !value->length || encoding_of(value->bytes)) return true;
    builtin_warning("INI setting contains invalid encoding \"%s\"", value->bytes);
    builtin_warning("Illegal encoding ignored: '%s'", value->bytes);
    return false;
}

#define NAMES_ENCODING(id) \
    bool ini_accept_##id(String *value, UNUSED IniStage stage) { return accept_encoding(value); }
NAMES_ENCODING(EXIF_DECODE_JIS_INTEL)
NAMES_ENCODING(EXIF_DECODE_JIS_MOTOROLA)
NAMES_ENCODING(EXIF_DECODE_UNICODE_INTEL)
NAMES_ENCODING(EXIF_DECODE_UNICODE_MOTOROLA)
NAMES_ENCODING(EXIF_ENCODE_JIS)
NAMES_ENCODING(EXIF_ENCODE_UNICODE)

// What follows `start`, converted unless one of the encodings is not set.
static String *convert(String *bytes, size_t start, const char *from, Setting to) {
    String *text = string_slice(bytes, start, bytes->length - start);
    const Encoding *source = encoding_of(from), *target = encoding_of(ini_text(to));
    if (source && target) replace(&text, mb_text_convert(text, source, target));
    return text;
}

static const char *unicode_of(const Exif *exif) {
    return ini_text(exif->order == ORDER_INTEL ? INI_EXIF_DECODE_UNICODE_INTEL : INI_EXIF_DECODE_UNICODE_MOTOROLA);
}

// Its first eight bytes name its encoding.
static String *decode_comment(Exif *exif, String *bytes) {
    enum { LABEL_SIZE = 8, MARK_SIZE = 2 };
    const char *label = bytes->length >= LABEL_SIZE ? bytes->bytes : "unlabeled";
    exif->comment_encoding = NULL;
    if (memcmp(label, "UNICODE", LABEL_SIZE) == 0) {
        exif->comment_encoding = "UNICODE";
        if (strncmp(label + LABEL_SIZE, "\xFE\xFF", MARK_SIZE) == 0)
            return convert(bytes, LABEL_SIZE + MARK_SIZE, "UCS-2BE", INI_EXIF_ENCODE_UNICODE);
        if (strncmp(label + LABEL_SIZE, "\xFF\xFE", MARK_SIZE) == 0)
            return convert(bytes, LABEL_SIZE + MARK_SIZE, "UCS-2LE", INI_EXIF_ENCODE_UNICODE);
        return convert(bytes, LABEL_SIZE, unicode_of(exif), INI_EXIF_ENCODE_UNICODE);
    }
    if (memcmp(label, "JIS\0\0\0\0", LABEL_SIZE) == 0) {
        exif->comment_encoding = "JIS";
        return convert(bytes, LABEL_SIZE,
                       ini_text(exif->order == ORDER_INTEL ? INI_EXIF_DECODE_JIS_INTEL : INI_EXIF_DECODE_JIS_MOTOROLA),
                       INI_EXIF_ENCODE_JIS);
    }
    if (memcmp(label, "ASCII\0\0", LABEL_SIZE) == 0) exif->comment_encoding = "ASCII";
    if (memcmp(label, "\0\0\0\0\0\0\0", LABEL_SIZE) == 0) exif->comment_encoding = "UNDEFINED";
    size_t start = exif->comment_encoding ? LABEL_SIZE : 0, end = bytes->length;
    while (end > start + 1 && bytes->bytes[end - 1] == ' ') end--;
    return string_slice(bytes, start, strnlen(bytes->bytes + start, end - start));
}

// The photographer's may be followed by the editor's.
static void note_copyright(Exif *exif, const String *bytes) {
    size_t length = strlen(bytes->bytes);
    if (bytes->length <= 1 || !length) return;
    if (length + 1 >= bytes->length) {
        replace(&exif->copyright, string_from_c(bytes->bytes));
        return;
    }
    replace(&exif->photographer, string_from_c(bytes->bytes));
    replace(&exif->editor, string_from_c(bytes->bytes + length + 1));
    replace(&exif->copyright, string_format("%s, %s", exif->photographer->bytes, exif->editor->bytes));
}

static void note_text(Exif *exif, const TiffTag *tag, const char *name) {
    if (tag->number == TIFF_MAKE) replace(&exif->make, string_from_c(tag->bytes->bytes));
    if (tag->number == TIFF_COPYRIGHT) note_copyright(exif, tag->bytes);
    if (tag->number == EXIF_USER_COMMENT) replace(&exif->comment, decode_comment(exif, tag->bytes));
    if (tag->number < EXIF_FIRST_WINDOWS || tag->number > EXIF_LAST_WINDOWS) return;
    String *text = convert(tag->bytes, 0, unicode_of(exif), INI_EXIF_ENCODE_UNICODE);
    exif_add(exif, SECTION_WINXP, name, value_from_c(text->bytes));
    string_release(text);
}

// False if the tag is of no interest. So for the next.
static bool note_number(Exif *exif, int tag, double number) {
    static const double millimeters[] = {0, 25.4, 25.4, 10, 1, 0.001};
    switch (tag) {
    case EXIF_F_NUMBER: exif->aperture = (float)number; return true;
    case EXIF_APERTURE:
    case EXIF_MAX_APERTURE:
        if (exif->aperture == 0) exif->aperture = (float)exp2(number / 2);
        return true;
    case EXIF_SHUTTER_SPEED:
        if (exif->exposure == 0) exif->exposure = (float)exp2(-number);
        return true;
    case EXIF_WIDTH: exif->exif_width = float_to_int(number); return true;
    case EXIF_SENSOR_RESOLUTION: exif->sensor_resolution = number; return true;
    case EXIF_DISTANCE: exif->distance = (float)number; return true;
    case EXIF_SENSOR_UNIT:
        if (number >= 1 && (size_t)float_to_int(number) < COUNT_OF(millimeters))
            exif->sensor_unit = millimeters[float_to_int(number)];
        return true;
    default: return false;
    }
}

static bool note_thumbnail(Exif *exif, int tag, int64_t number) {
    Thumbnail *thumbnail = &exif->thumbnail;
    switch (tag) {
    case TIFF_WIDTH:
    case EXIF_WIDTH: thumbnail->width = (int)number; return true;
    case TIFF_HEIGHT:
    case EXIF_HEIGHT: thumbnail->height = (int)number; return true;
    case TIFF_STRIP_OFFSETS:
    case TIFF_JPEG_OFFSET: thumbnail->offset = (uint64_t)number; return true;
    case TIFF_STRIP_SIZES:
        thumbnail->type = exif->segment ? CONSTANT_IMAGETYPE_TIFF_MM : exif->type;
        thumbnail->size = (uint64_t)number;
        return true;
    case TIFF_JPEG_SIZE:
        if (thumbnail->type) return true;
        thumbnail->type = CONSTANT_IMAGETYPE_JPEG;
        thumbnail->size = (uint64_t)number;
        return true;
    default: return false;
    }
}

bool exif_interpret(Exif *exif, const TiffTag *tag, Section section, const char *name) {
    double number = tag->count ? first_number(exif, tag) : 0;
    bool needs_value;
    if (section == SECTION_THUMBNAIL) {
        needs_value =
            !exif->thumbnail.data && note_thumbnail(exif, tag->number, float_fits_int(number) ? (int64_t)number : 0);
    } else {
        if (tag->number == EXIF_EXPOSURE_TIME) exif->exposure = -1;  // so none need be worked out
        note_text(exif, tag, name);
        needs_value = note_number(exif, tag->number, number);
    }
    if (needs_value && !tag->count) exif_warn(exif, "Process tag(x%04X=%s): Cannot be empty", tag->number, name);
    return tag->count || !needs_value;
}
