// rt/ext/gd/transform.c: copying, cropping, scaling and turning.
#include <math.h>

#include "rt/ext/gd/image.h"

enum { AFFINE_SIZE = 6 };

void php_imagecopy(Object *dst_image, Object *src_image, int64_t dst_x, int64_t dst_y, int64_t src_x, int64_t src_y,
                   int64_t src_width, int64_t src_height) {
    gdImageCopy(canvas_of(dst_image), canvas_of(src_image), (int)dst_x, (int)dst_y, (int)src_x, (int)src_y,
                (int)src_width, (int)src_height);
}

void php_imagecopymerge(Object *dst_image, Object *src_image, int64_t dst_x, int64_t dst_y, int64_t src_x,
                        int64_t src_y, int64_t src_width, int64_t src_height, int64_t pct) {
    gdImageCopyMerge(canvas_of(dst_image), canvas_of(src_image), (int)dst_x, (int)dst_y, (int)src_x, (int)src_y,
                     (int)src_width, (int)src_height, (int)pct);
}

void php_imagecopymergegray(Object *dst_image, Object *src_image, int64_t dst_x, int64_t dst_y, int64_t src_x,
                            int64_t src_y, int64_t src_width, int64_t src_height, int64_t pct) {
    gdImageCopyMergeGray(canvas_of(dst_image), canvas_of(src_image), (int)dst_x, (int)dst_y, (int)src_x, (int)src_y,
                         (int)src_width, (int)src_height, (int)pct);
}

void php_imagecopyresized(Object *dst_image, Object *src_image, int64_t dst_x, int64_t dst_y, int64_t src_x,
                          int64_t src_y, int64_t dst_width, int64_t dst_height, int64_t src_width, int64_t src_height) {
    const int sizes[] = {(int)dst_width, (int)dst_height, (int)src_width, (int)src_height};
    enum { FIRST_SIZE_ARGUMENT = 7 };
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++)
        if (!check_positive(sizes[i], FIRST_SIZE_ARGUMENT + i)) return;
    gdImageCopyResized(canvas_of(dst_image), canvas_of(src_image), (int)dst_x, (int)dst_y, (int)src_x, (int)src_y,
                       sizes[0], sizes[1], sizes[2], sizes[3]);
    library_report();
}

void php_imagecopyresampled(Object *dst_image, Object *src_image, int64_t dst_x, int64_t dst_y, int64_t src_x,
                            int64_t src_y, int64_t dst_width, int64_t dst_height, int64_t src_width,
                            int64_t src_height) {
    gdImageCopyResampled(canvas_of(dst_image), canvas_of(src_image), (int)dst_x, (int)dst_y, (int)src_x, (int)src_y,
                         (int)dst_width, (int)dst_height, (int)src_width, (int)src_height);
    library_report();
}

void php_imageflip(Object *image, int64_t mode) {
    if (mode < CONSTANT_IMG_FLIP_HORIZONTAL || mode > CONSTANT_IMG_FLIP_BOTH) {
        throw_argument_error(CLASS(ValueError), 2,
                             "must be one of IMG_FLIP_VERTICAL, IMG_FLIP_HORIZONTAL, or IMG_FLIP_BOTH");
        return;
    }
    if (mode & CONSTANT_IMG_FLIP_HORIZONTAL) gdImageFlipHorizontal(canvas_of(image));
    if (mode & CONSTANT_IMG_FLIP_VERTICAL) gdImageFlipVertical(canvas_of(image));
}

Value php_imagerotate(Object *image, double angle, int64_t background_color) {
    enum { STEPS_PER_DEGREE = 100 };  // libgd counts them in an int
    int64_t degrees = isnan(angle) ? INT64_MAX : float_to_int_saturating(angle);
    if (!check_between(degrees, 2, INT_MIN / STEPS_PER_DEGREE, INT_MAX / STEPS_PER_DEGREE)) return VALUE_NULL;
    return image_result(gdImageRotateInterpolated(canvas_of(image), (float)angle, (int)background_color));
}

Value php_imagescale(Object *image, int64_t width, int64_t height, int64_t mode) {
    gdImagePtr canvas = canvas_of(image);
    if (mode < GD_DEFAULT || mode >= GD_METHOD_COUNT)
        throw_argument_error(CLASS(ValueError), 4, "must be one of the GD_* constants");
    else if (width < 0 && height < 0)
        throw_error(CLASS(ValueError), "Argument #2 ($width) and argument #3 ($height) cannot be both negative");
    if (height < 0 && width <= INT_MAX && width >= 0) height = width * canvas->sy / canvas->sx;
    if (width < 0 && height <= INT_MAX && height >= 0) width = height * canvas->sx / canvas->sy;
    if (!check_between(width, 2, 1, INT_MAX) || !check_between(height, 3, 1, INT_MAX)) return VALUE_NULL;

    gdInterpolationMethod before = canvas->interpolation_id;
    gdImagePtr scaled = gdImageSetInterpolationMethod(canvas, (gdInterpolationMethod)mode)
                            ? gdImageScale(canvas, (unsigned)width, (unsigned)height)
                            : NULL;
    gdImageSetInterpolationMethod(canvas, before);
    return image_result(scaled);
}

// The element, or null after throwing.
static Value required_key(const Array *fields, const char *key, uint32_t position) {
    const Value *value = array_find_c(fields, key);
    if (value) return value_deref(*value);
    if (!has_thrown())
        throw_argument_error(CLASS(ValueError), position, "must have %s \"%s\" key", key[0] == 'x' ? "an" : "a", key);
    return VALUE_NULL;
}

static gdRect rectangle_argument(const Array *fields, uint32_t position) {
    gdRect area;
    area.x = (int)value_to_int(required_key(fields, "x", position));
    area.y = (int)value_to_int(required_key(fields, "y", position));
    area.width = (int)value_to_int(required_key(fields, "width", position));
    area.height = (int)value_to_int(required_key(fields, "height", position));
    return area;
}

Value php_imagecrop(Object *image, Array *rectangle) {
    gdRect area = rectangle_argument(rectangle, 2);
    int far_edge;
    if (!has_thrown() && __builtin_add_overflow(area.x, area.width, &far_edge))
        throw_argument_error(CLASS(ValueError), 2, "overflow with \"x\" and \"width\" keys");
    if (!has_thrown() && __builtin_add_overflow(area.y, area.height, &far_edge))
        throw_argument_error(CLASS(ValueError), 2, "overflow with \"y\" and \"height\" keys");
    return has_thrown() ? VALUE_NULL : image_result(gdImageCrop(canvas_of(image), &area));
}

Value php_imagecropauto(Object *image, int64_t mode, double threshold, int64_t color) {
    gdImagePtr canvas = canvas_of(image);
    if (mode < -1 || mode > GD_CROP_THRESHOLD)
        throw_argument_error(CLASS(ValueError), 2, "must be a valid mode");
    else if (mode != GD_CROP_THRESHOLD)
        return image_result(gdImageCropAuto(canvas, mode < 0 ? GD_CROP_DEFAULT : (unsigned)mode));
    else if (color < 0 || (!canvas->trueColor && color >= canvas->colorsTotal))
        throw_argument_error(CLASS(ValueError), 4, "must be greater than or equal to 0 when using the threshold mode");
    else
        return image_result(gdImageCropThreshold(canvas, (unsigned)color, (float)threshold));
    return VALUE_NULL;
}

// `type_position` is the argument that PHP blames for an element of the wrong type.
static bool read_affine(const Array *elements, uint32_t position, uint32_t type_position, double matrix[AFFINE_SIZE]) {
    if (array_count(elements) != AFFINE_SIZE)
        throw_argument_error(CLASS(ValueError), position, "must have %d elements", AFFINE_SIZE);
    for (int i = 0; i < AFFINE_SIZE && !has_thrown(); i++) {
        const Value *slot = array_find_int(elements, i);
        Value element = slot ? value_deref(*slot) : value_int(0);
        if (value_is_number(element) || element.tag == TAG_STRING)
            matrix[i] = value_to_float(element);
        else
            throw_argument_error(CLASS(TypeError), type_position, "contains invalid type for element");
    }
    return !has_thrown();
}

static Value affine_result(bool is_made, const double matrix[AFFINE_SIZE]) {
    if (!is_made) return VALUE_FALSE;
    Array *elements = array_new(AFFINE_SIZE);
    for (int i = 0; i < AFFINE_SIZE; i++) array_append(elements, value_float(matrix[i]));
    return value_array(elements);
}

Value php_imageaffine(Object *image, Array *affine, Array *clip) {
    double matrix[AFFINE_SIZE] = {0};
    if (!read_affine(affine, 2, 3, matrix)) return VALUE_NULL;
    for (int i = 0; i < AFFINE_SIZE; i++)
        check_between(isfinite(matrix[i]) ? float_to_int_saturating(matrix[i]) : INT64_MAX, 2, INT_MIN, INT_MAX);
    gdRect area = clip ? rectangle_argument(clip, 2) : (gdRect){0};
    if (has_thrown()) return VALUE_NULL;
    gdImagePtr result = NULL;
    return image_result(gdTransformAffineGetImage(&result, canvas_of(image), clip ? &area : NULL, matrix) ? result
                                                                                                          : NULL);
}

Value php_imageaffinematrixget(int64_t type, Value options) {
    double matrix[AFFINE_SIZE];
    switch (type) {
    case GD_AFFINE_ROTATE: return affine_result(gdAffineRotate(matrix, value_to_float(options)), matrix);
    case GD_AFFINE_SHEAR_HORIZONTAL:
        return affine_result(gdAffineShearHorizontal(matrix, value_to_float(options)), matrix);
    case GD_AFFINE_SHEAR_VERTICAL: return affine_result(gdAffineShearVertical(matrix, value_to_float(options)), matrix);
    case GD_AFFINE_TRANSLATE:
    case GD_AFFINE_SCALE: break;
    default: throw_argument_error(CLASS(ValueError), 1, "must be a valid element type"); return VALUE_NULL;
    }
    if (options.tag != TAG_ARRAY) {
        throw_argument_error(CLASS(TypeError), 1, "must be of type array when using translate or scale");
        return VALUE_NULL;
    }
    double x = value_to_float(required_key(options.array, "x", 2));
    double y = value_to_float(required_key(options.array, "y", 2));
    return affine_result(!has_thrown() && (type == GD_AFFINE_SCALE ? gdAffineScale : gdAffineTranslate)(matrix, x, y),
                         matrix);
}

Value php_imageaffinematrixconcat(Array *matrix1, Array *matrix2) {
    double first[AFFINE_SIZE], second[AFFINE_SIZE], product[AFFINE_SIZE];
    return affine_result(read_affine(matrix1, 1, 3, first) && read_affine(matrix2, 1, 3, second) &&
                             gdAffineConcat(product, first, second),
                         product);
}
