// rt/ext/gd/encode.c: images to files, streams and the output. Each is encoded whole first, so that no stream runs
// inside libgd.
#include "rt/ext/gd/image.h"
#include "rt/ext/standard/stream/wrapper.h"

enum { BEST_QUALITY = 100, BEST_COMPRESSION = 9, WEBP_USUAL_QUALITY = 80 };

static gdIOCtx *start(void) {
    enum { FIRST_SIZE = 8192 };
    library_enter();
    return gdNewDynamicCtx(FIRST_SIZE, NULL);
}

static bool write_to_path(String *path, const String *data) {
    Stream *stream = stream_open(path, "wb", OPEN_REPORTING_ERRORS, NULL);
    bool is_written = stream && stream_write_string(stream, data) == (ssize_t)data->length;
    stream_close(stream);
    return is_written;
}

static bool write_to(Value file, const String *data) {
    if (file.tag == TAG_STRING) return write_to_path(file.string, data);
    if (file.tag == TAG_NULL) {
        output_write(data->bytes, data->length);
        return true;
    }
    if (file.tag != TAG_RESOURCE)
        throw_argument_error(CLASS(TypeError), 2, "must be a file name or a stream resource, %s given",
                             value_name(file));
    Stream *stream = has_thrown() ? NULL : stream_argument(file, 2);
    return stream && stream_write_string(stream, data) == (ssize_t)data->length;
}

// As in PHP, an image that the format cannot hold gives a warning, an empty file and true.
static bool deliver(Value file, OWNED void *bytes, int size) {
    String *data = bytes && size > 0 ? string_new(bytes, (size_t)size) : string_empty();
    gdFree(bytes);
    if (file.tag == TAG_STRING && string_has_nul(file.string))
        throw_argument_error(CLASS(TypeError), 2, "must not contain null bytes");
    bool is_written = library_report() && !has_thrown() && write_to(file, data);
    string_release(data);
    return is_written;
}

static bool finish(Value file, OWNED gdIOCtx *context) {
    int size = 0;
    void *bytes = context ? gdDPExtractData(context, &size) : NULL;
    if (context) context->gd_free(context);
    return deliver(file, bytes, size);
}

bool php_imagegif(Object *image, Value file) {
    gdIOCtx *context = start();
    if (context) gdImageGifCtx(canvas_of(image), context);
    return finish(file, context);
}

bool php_imagepng(Object *image, Value file, int64_t quality, UNUSED int64_t filters) {
    if (!check_between(quality, 3, -1, BEST_COMPRESSION)) return false;
    int size = 0;
    void *bytes = gdImagePngPtrEx(canvas_of(image), &size, (int)quality);
    return deliver(file, bytes, size);
}

bool php_imagejpeg(Object *image, Value file, int64_t quality) {
    if (!check_between(quality, 3, -1, BEST_QUALITY)) return false;
    int size = 0;
    void *bytes = gdImageJpegPtr(canvas_of(image), &size, (int)quality);
    return deliver(file, bytes, size);
}

bool php_imagewebp(Object *image, Value file, int64_t quality) {
    if (quality < -1) {
        throw_argument_error(CLASS(ValueError), 3, "must be greater than or equal to -1");
        return false;
    }
    int size = 0, level = quality > BEST_QUALITY ? gdWebpLossless : (int)quality;
    void *bytes = gdImageWebpPtrEx(canvas_of(image), &size, level < 0 ? WEBP_USUAL_QUALITY : level);
    return deliver(file, bytes, size);
}

bool php_imageavif(Object *image, Value file, int64_t quality, int64_t speed) {
    enum { USUAL_QUALITY = 30, USUAL_SPEED = 6, FASTEST = 10 };
    if (!check_between(quality, 3, -1, BEST_QUALITY) || !check_between(speed, 4, -1, FASTEST)) return false;
    int size = 0;
    library_enter();
    void *bytes = avif_encode(canvas_of(image), &size, quality < 0 ? USUAL_QUALITY : (int)quality,
                              speed < 0 ? USUAL_SPEED : (int)speed);
    if (!bytes && library_report()) builtin_warning("avif error - Could not encode image");
    return bytes && deliver(file, bytes, size);
}

bool php_imagebmp(Object *image, Value file, bool compressed) {
    int size = 0;
    void *bytes = gdImageBmpPtr(canvas_of(image), &size, compressed);
    return deliver(file, bytes, size);
}

// For formats with two colors. By default it is the first of the palette with no red in it.
static int foreground_of(gdImagePtr canvas, Value given) {
    if (given.tag == TAG_INT) return (int)given.integer;
    int color = 0;
    while (color < canvas->colorsTotal && gdImageRed(canvas, color)) color++;
    return color;
}

bool php_imagewbmp(Object *image, Value file, Value foreground_color) {
    gdIOCtx *context = start();
    if (context) gdImageWBMPCtx(canvas_of(image), foreground_of(canvas_of(image), foreground_color), context);
    return finish(file, context);
}

bool php_imagexbm(Object *image, String *filename, Value foreground_color) {
    gdImagePtr canvas = canvas_of(image);
    gdIOCtx *context = start();
    if (context)
        gdImageXbmCtx(canvas, filename ? filename->bytes : "", foreground_of(canvas, foreground_color), context);
    return finish(value_string_or_null(filename), context);
}

static Value path_or_output(String *path) { return path && path->length ? value_string(path) : VALUE_NULL; }

bool php_imagegd(Object *image, String *file) {
    int size = 0;
    void *bytes = gdImageGdPtr(canvas_of(image), &size);
    return deliver(path_or_output(file), bytes, size);
}

bool php_imagegd2(Object *image, String *file, int64_t chunk_size, int64_t mode) {
    int size = 0;
    void *bytes = gdImageGd2Ptr(canvas_of(image), (int)chunk_size, mode == -1 ? GD2_FMT_RAW : (int)mode, &size);
    return deliver(path_or_output(file), bytes, size);
}
