// rt/ext/standard/image.c: getimagesize(), and the names of image types.
#include "rt/ext/standard/image_formats.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "standard_stubs.h"

#define NAMES(type, mime, extension) [CONSTANT_IMAGETYPE_##type] = {mime, extension}
#define ANY_BYTES "application/octet-stream"

static const struct {
    const char *mime, *extension;
} names[CONSTANT_IMAGETYPE_COUNT] = {
    NAMES(UNKNOWN, ANY_BYTES, NULL),
    NAMES(GIF, "image/gif", ".gif"),
    NAMES(JPEG, "image/jpeg", ".jpeg"),
    NAMES(PNG, "image/png", ".png"),
    NAMES(SWF, "application/x-shockwave-flash", ".swf"),
    NAMES(PSD, "image/psd", ".psd"),
    NAMES(BMP, "image/bmp", ".bmp"),
    NAMES(TIFF_II, "image/tiff", ".tiff"),
    NAMES(TIFF_MM, "image/tiff", ".tiff"),
    NAMES(JPC, ANY_BYTES, ".jpc"),
    NAMES(JP2, "image/jp2", ".jp2"),
    NAMES(JPX, ANY_BYTES, ".jpx"),
    NAMES(JB2, ANY_BYTES, ".jb2"),
    NAMES(SWC, "application/x-shockwave-flash", ".swf"),
    NAMES(IFF, "image/iff", ".iff"),
    NAMES(WBMP, "image/vnd.wap.wbmp", ".bmp"),
    NAMES(XBM, "image/xbm", ".xbm"),
    NAMES(ICO, "image/vnd.microsoft.icon", ".ico"),
    NAMES(WEBP, "image/webp", ".webp"),
    NAMES(AVIF, "image/avif", ".avif"),
    NAMES(HEIF, "image/heif", ".heif"),
    NAMES(SVG, "image/svg+xml", ".svg"),
};

static size_t known(int64_t type) {
    return type > 0 && type < CONSTANT_IMAGETYPE_COUNT ? (size_t)type : CONSTANT_IMAGETYPE_UNKNOWN;
}

String *php_image_type_to_mime_type(int64_t image_type) { return string_from_c(names[known(image_type)].mime); }

Value php_image_type_to_extension(int64_t image_type, bool include_dot) {
    return known(image_type) ? value_from_c(names[image_type].extension + !include_dot) : VALUE_FALSE;
}

static Value unit_of(String *unit) { return value_string(string_retain(unit ? unit : LITERAL("px"))); }

static Array *describe(const Picture *picture) {
    Array *fields = array_new_hashed(0);
    array_append(fields, value_int(picture->width));
    array_append(fields, value_int(picture->height));
    array_append(fields, value_int(picture->type));
    if (!picture->width_unit && !picture->height_unit)
        array_append(fields,
                     value_string(string_format("width=\"%u\" height=\"%u\"", picture->width, picture->height)));
    if (picture->bits) array_set_c(fields, "bits", value_int(picture->bits));
    if (picture->channels) array_set_c(fields, "channels", value_int(picture->channels));
    array_set_c(fields, "mime", value_string(php_image_type_to_mime_type(picture->type)));
    array_set_c(fields, "width_unit", unit_of(picture->width_unit));
    array_set_c(fields, "height_unit", unit_of(picture->height_unit));
    return fields;
}

static Value examine(OWNED Stream *stream, const String *name, Reference *image_info) {
    Picture picture = {.segments = array_new(0)};
    bool is_read = stream && picture_read(stream, &picture);
    if (stream && picture.type == CONSTANT_IMAGETYPE_UNKNOWN) builtin_notice("Error reading from %s!", name->bytes);
    stream_close(stream);
    reference_assign(image_info, value_array(picture.segments));
    Value result = is_read ? value_array(describe(&picture)) : VALUE_FALSE;
    string_release(picture.width_unit);
    string_release(picture.height_unit);
    return result;
}

Value php_getimagesize(String *filename, Reference *image_info) {
    return examine(stream_open(filename, "rb", OPEN_REPORTING_ERRORS, NULL), filename, image_info);
}
Value php_getimagesizefromstring(String *string, Reference *image_info) {
    return examine(stream_of_data(string, "rb", NULL), string, image_info);
}
