// rt/ext/gd/image.c: making images, and their settings.
#include "rt/ext/gd/image.h"

#include <inttypes.h>

static void destroy(Object *object) {
    Image *image = NATIVE(Image, object);
    if (image->canvas) gdImageDestroy(image->canvas);
    value_release(image->brush);
    value_release(image->tile);
}

static void visit(Object *object, Visitor *visitor) {
    visit_value(visitor, NATIVE(Image, object)->brush);
    visit_value(visitor, NATIVE(Image, object)->tile);
}

static int compare(Value left, Value right) {
    return left.tag != TAG_OBJECT || right.tag != TAG_OBJECT || left.object != right.object;
}

const ObjectHandlers handlers_GdImage = {NATIVE_SIZE(Image),
                                         .destroy = destroy,
                                         .visit = visit,
                                         .compare = compare,
                                         .holds_outside_memory = true,
                                         .refuses_new =
                                             "You cannot initialize a GdImage object except through helper functions"};

Value image_result(OWNED gdImagePtr canvas) {
    Object *image = canvas ? object_new(CLASS(GdImage)) : NULL;
    if (image) {
        NATIVE(Image, image)->canvas = canvas;
        heap_note_outside((size_t)canvas->sx * (size_t)canvas->sy * (canvas->trueColor ? sizeof(int) : 1));
    }
    library_report();
    return image ? value_object(image) : VALUE_FALSE;
}

bool check_between(int64_t value, uint32_t position, int64_t lowest, int64_t highest) {
    if (!has_thrown() && (value < lowest || value > highest))
        throw_argument_error(CLASS(ValueError), position, "must be between %" PRId64 " and %" PRId64, lowest, highest);
    return !has_thrown();
}

bool check_positive(int64_t value, uint32_t position) {
    if (!has_thrown() && value <= 0) throw_argument_error(CLASS(ValueError), position, "must be greater than 0");
    return !has_thrown();
}

Array *list_of_ints(const int *values, size_t count) {
    Array *list = array_new(count);
    for (size_t i = 0; i < count; i++) array_append(list, value_int(values[i]));
    return list;
}

static bool check_side(int64_t length, uint32_t position) {
    if (check_positive(length, position) && length >= INT_MAX)
        throw_argument_error(CLASS(ValueError), position, "must be less than %d", INT_MAX);
    return !has_thrown();
}

static Value create(gdImagePtr (*make)(int width, int height), int64_t width, int64_t height) {
    library_enter();
    return check_side(width, 1) && check_side(height, 2) ? image_result(make((int)width, (int)height)) : VALUE_NULL;
}

Value php_imagecreate(int64_t width, int64_t height) { return create(gdImageCreate, width, height); }
Value php_imagecreatetruecolor(int64_t width, int64_t height) { return create(gdImageCreateTrueColor, width, height); }
void php_imagedestroy(UNUSED Object *image) {}

int64_t php_imagesx(Object *image) { return canvas_of(image)->sx; }
int64_t php_imagesy(Object *image) { return canvas_of(image)->sy; }
bool php_imageistruecolor(Object *image) { return canvas_of(image)->trueColor; }

void php_imagealphablending(Object *image, bool enable) { gdImageAlphaBlending(canvas_of(image), enable); }
void php_imagelayereffect(Object *image, int64_t effect) { gdImageAlphaBlending(canvas_of(image), (int)effect); }
void php_imagesavealpha(Object *image, bool enable) { gdImageSaveAlpha(canvas_of(image), enable); }
void php_imagesetthickness(Object *image, int64_t thickness) { gdImageSetThickness(canvas_of(image), (int)thickness); }

void php_imageantialias(Object *image, bool enable) {
    if (canvas_of(image)->trueColor) canvas_of(image)->AA = enable;
}

bool php_imageinterlace(Object *image, Value enable) {
    if (enable.tag != TAG_NULL) gdImageInterlace(canvas_of(image), enable.tag == TAG_TRUE);
    return canvas_of(image)->interlace;
}

void php_imagesettile(Object *image, Object *tile) {
    gdImageSetTile(canvas_of(image), canvas_of(tile));
    value_replace(&NATIVE(Image, image)->tile, value_object(object_retain(tile)));
}

void php_imagesetbrush(Object *image, Object *brush) {
    gdImageSetBrush(canvas_of(image), canvas_of(brush));
    value_replace(&NATIVE(Image, image)->brush, value_object(object_retain(brush)));
}

bool php_imagesetstyle(Object *image, Array *style) {
    if (!array_count(style)) {
        throw_argument_error(CLASS(ValueError), 2, "must not be empty");
        return false;
    }
    int *colors = heap_allocate(array_count(style) * sizeof(int)), count = 0;
    ARRAY_FOR_EACH(entry, style) colors[count++] = (int)value_to_int(entry.value);
    gdImageSetStyle(canvas_of(image), colors, count);
    heap_free(colors);
    return reported(true);
}

void php_imagesetclip(Object *image, int64_t x1, int64_t y1, int64_t x2, int64_t y2) {
    gdImageSetClip(canvas_of(image), (int)x1, (int)y1, (int)x2, (int)y2);
}

Array *php_imagegetclip(Object *image) {
    int edges[4];
    gdImageGetClip(canvas_of(image), &edges[0], &edges[1], &edges[2], &edges[3]);
    return list_of_ints(edges, 4);
}

int64_t php_imagegetinterpolation(Object *image) { return gdImageGetInterpolationMethod(canvas_of(image)); }

bool php_imagesetinterpolation(Object *image, int64_t method) {
    if (method == -1) method = GD_BILINEAR_FIXED;
    return method >= 0 && method < GD_METHOD_COUNT &&
           gdImageSetInterpolationMethod(canvas_of(image), (gdInterpolationMethod)method);
}

Value php_imageresolution(Object *image, Value resolution_x, Value resolution_y) {
    gdImagePtr canvas = canvas_of(image);
    bool has_x = resolution_x.tag == TAG_INT, has_y = resolution_y.tag == TAG_INT;
    if (!has_x && !has_y) return value_array(list_of_ints((int[]){(int)canvas->res_x, (int)canvas->res_y}, 2));
    int64_t x = (has_x ? resolution_x : resolution_y).integer, y = has_y ? resolution_y.integer : x;
    if (check_between(x, has_x ? 2 : 3, 0, UINT_MAX) && check_between(y, 3, 0, UINT_MAX))
        gdImageSetResolution(canvas, (unsigned)x, (unsigned)y);
    return VALUE_TRUE;
}

int64_t php_imagetypes(void) {
    return CONSTANT_IMG_GIF | CONSTANT_IMG_JPEG | CONSTANT_IMG_PNG | CONSTANT_IMG_WBMP | CONSTANT_IMG_XPM |
           CONSTANT_IMG_WEBP | CONSTANT_IMG_BMP | CONSTANT_IMG_TGA | CONSTANT_IMG_AVIF;
}

Array *php_gd_info(void) {
    static const char *const formats[] = {"GIF Read Support", "GIF Create Support", "JPEG Support", "PNG Support",
                                          "WBMP Support",     "XPM Support",        "XBM Support",  "WebP Support",
                                          "BMP Support",      "AVIF Support"};
    Array *info = array_new_hashed(0);
    array_set_c(info, "GD Version", value_from_c(gdVersionString()));
    array_set_c(info, "FreeType Support", VALUE_TRUE);
    array_set_c(info, "FreeType Linkage", value_from_c("with freetype"));
    for (size_t i = 0; i < COUNT_OF(formats); i++) array_set_c(info, formats[i], VALUE_TRUE);
    array_set_c(info, "TGA Read Support", VALUE_TRUE);
    array_set_c(info, "JIS-mapped Japanese Font Support", VALUE_FALSE);
    return info;
}
