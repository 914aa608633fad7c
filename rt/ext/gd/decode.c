// rt/ext/gd/decode.c: images from files and strings. A file is read whole first, so that no stream runs inside libgd.
#include "rt/ext/gd/image.h"
#include "rt/ext/standard/stream/wrapper.h"

typedef struct Format {
    const char *name;
    gdImagePtr (*decode)(int size, void *bytes);
} Format;

static gdImagePtr decode_jpeg(int size, void *bytes) {
    return gdImageCreateFromJpegPtrEx(size, bytes, ini_bool(INI_GD_JPEG_IGNORE_WARNING));
}

static gdImagePtr decode_xbm(int size, void *bytes) {
    FILE *file = fmemopen(bytes, (size_t)size, "r");
    if (!file) return NULL;
    gdImagePtr canvas = gdImageCreateFromXbm(file);
    fclose(file);
    return canvas;
}

static const Format bmp = {"BMP", gdImageCreateFromBmpPtr}, gd = {"GD", gdImageCreateFromGdPtr},
                    gd2 = {"GD2", gdImageCreateFromGd2Ptr}, gif = {"GIF", gdImageCreateFromGifPtr},
                    jpeg = {"JPEG", decode_jpeg}, png = {"PNG", gdImageCreateFromPngPtr},
                    tga = {"TGA", gdImageCreateFromTgaPtr}, wbmp = {"WBMP", gdImageCreateFromWBMPPtr},
                    webp = {"WEBP", gdImageCreateFromWebpPtr}, xbm = {"XBM", decode_xbm}, avif = {"AVIF", avif_decode};

static bool is_decodable(const String *data) {
    library_enter();
    return data->length && data->length <= INT_MAX;
}

static Value decode(const Format *format, String *data) {
    return image_result(is_decodable(data) ? format->decode((int)data->length, data->bytes) : NULL);
}

// NULL after a warning.
static String *read_file(String *path) {
    Stream *stream = stream_open(path, "rb", OPEN_REPORTING_ERRORS, NULL);
    if (!stream) return NULL;
    String *data = stream_read_all(stream, UNLIMITED);
    stream_close(stream);
    return data ? data : string_empty();
}

static Value finish_file(Value image, OWNED String *data, const String *path, const char *format_name) {
    string_release(data);
    if (image.tag == TAG_FALSE && !has_thrown())
        builtin_warning("\"%s\" is not a valid %s file", path->bytes, format_name);
    return image;
}

static Value decode_file(const Format *format, String *path) {
    String *data = read_file(path);
    return data ? finish_file(decode(format, data), data, path, format->name) : VALUE_FALSE;
}

Value php_imagecreatefromavif(String *filename) { return decode_file(&avif, filename); }
Value php_imagecreatefrombmp(String *filename) { return decode_file(&bmp, filename); }
Value php_imagecreatefromgd(String *filename) { return decode_file(&gd, filename); }
Value php_imagecreatefromgd2(String *filename) { return decode_file(&gd2, filename); }
Value php_imagecreatefromgif(String *filename) { return decode_file(&gif, filename); }
Value php_imagecreatefromjpeg(String *filename) { return decode_file(&jpeg, filename); }
Value php_imagecreatefrompng(String *filename) { return decode_file(&png, filename); }
Value php_imagecreatefromtga(String *filename) { return decode_file(&tga, filename); }
Value php_imagecreatefromwbmp(String *filename) { return decode_file(&wbmp, filename); }
Value php_imagecreatefromwebp(String *filename) { return decode_file(&webp, filename); }
Value php_imagecreatefromxbm(String *filename) { return decode_file(&xbm, filename); }

Value php_imagecreatefromxpm(String *filename) {
    String *data = read_file(filename);
    if (!data) return VALUE_FALSE;
    return finish_file(image_result(is_decodable(data) ? xpm_decode(data) : NULL), data, filename, "XPM");
}

Value php_imagecreatefromgd2part(String *filename, int64_t x, int64_t y, int64_t width, int64_t height) {
    if (width < 1 || height < 1)
        throw_argument_error(CLASS(ValueError), width < 1 ? 4 : 5, "must be greater than or equal to 1");
    String *data = has_thrown() ? NULL : read_file(filename);
    if (!data) return VALUE_FALSE;
    gdImagePtr canvas = is_decodable(data) ? gdImageCreateFromGd2PartPtr((int)data->length, data->bytes, (int)x, (int)y,
                                                                         (int)width, (int)height)
                                           : NULL;
    return finish_file(image_result(canvas), data, filename, gd2.name);
}

static bool has_at(const String *data, size_t offset, const char *mark) {
    return memcmp(data->bytes + offset, mark, strlen(mark)) == 0;
}

static bool is_avif(const String *data) {
    enum { BRAND = 8, USUAL_BOX_SIZE = 64 };
    for (size_t offset = BRAND; offset < USUAL_BOX_SIZE && offset + 4 <= data->length; offset += 4)
        if (has_at(data, 4, "ftyp") && (has_at(data, offset, "avif") || has_at(data, offset, "avis"))) return true;
    return false;
}

// NULL after a warning.
static const Format *recognize(const String *data) {
    enum { SIGNATURE_SIZE = 12, RIFF_FORM = 8 };
    if (data->length >= SIGNATURE_SIZE) {
        if (has_at(data, 0, "\xFF\xD8\xFF")) return &jpeg;
        if (has_at(data, 0, "\x89PNG")) return &png;
        if (has_at(data, 0, "GIF")) return &gif;
        if (has_at(data, 0, "gd2")) return &gd2;
        if (has_at(data, 0, "BM")) return &bmp;
        if (has_at(data, 0, "RIFF") && has_at(data, RIFF_FORM, "WEBP")) return &webp;
        if (!data->bytes[0]) return is_avif(data) ? &avif : &wbmp;
    }
    builtin_warning("Data is not in a recognized format");
    return NULL;
}

Value php_imagecreatefromstring(String *data) {
    const Format *format = recognize(data);
    if (!format) return VALUE_FALSE;
    Value image = decode(format, data);
    if (image.tag == TAG_FALSE) {
        builtin_warning("Passed data is not in \"%s\" format", format->name);
        builtin_warning("Couldn't create GD Image Stream out of Data");
    }
    return image;
}
