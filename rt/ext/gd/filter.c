// rt/ext/gd/filter.c: imagefilter() and imageconvolution().
#include <math.h>

#include "rt/ext/gd/image.h"

enum { FIXED_ARGUMENTS = 2, MOST_EXTRA = 4, MATRIX_SIDE = 3 };

// What a filter takes after the image and its own number.
typedef struct Signature {
    uint32_t required;
    uint32_t types[MOST_EXTRA];
} Signature;

static const Signature signatures[CONSTANT_IMG_FILTER_SCATTER + 1] = {
    [CONSTANT_IMG_FILTER_BRIGHTNESS] = {1, {TYPE_INT}},
    [CONSTANT_IMG_FILTER_CONTRAST] = {1, {TYPE_INT}},
    [CONSTANT_IMG_FILTER_COLORIZE] = {3, {TYPE_INT, TYPE_INT, TYPE_INT, TYPE_INT}},
    [CONSTANT_IMG_FILTER_SMOOTH] = {1, {TYPE_FLOAT}},
    [CONSTANT_IMG_FILTER_PIXELATE] = {1, {TYPE_INT, TYPE_BOOL}},
    [CONSTANT_IMG_FILTER_SCATTER] = {2, {TYPE_INT, TYPE_INT, TYPE_ARRAY}},
};

// Coerces the arguments in place. A filter that takes none ignores any.
static bool bind(const Signature *signature, size_t count) {
    uint32_t most = 0;
    while (most < MOST_EXTRA && signature->types[most]) most++;
    bool lacks = count < signature->required;
    if (count > MOST_EXTRA) {
        throw_error(CLASS(ArgumentCountError), "Wrong parameter count for imagefilter()");
    } else if (most && (lacks || count > most)) {
        const char *bound = lacks ? "at least" : "at most";
        throw_error(CLASS(ArgumentCountError), "imagefilter() expects %s %u arguments, %zu given",
                    most == signature->required ? "exactly" : bound,
                    FIXED_ARGUMENTS + (lacks ? signature->required : most), FIXED_ARGUMENTS + count);
    }
    for (uint32_t i = 0; i < count && i < most && !has_thrown(); i++)
        builtin_coerce(request.frame, FIXED_ARGUMENTS + i, &(Type){.mask = signature->types[i]});
    return !has_thrown();
}

static bool scatter(gdImagePtr canvas, Variadic args) {
    int64_t below = args.values[0].integer, above = args.values[1].integer;
    if (!check_between(below, 3, 0, INT_MAX) || !check_between(above, 4, 0, INT_MAX)) return false;
    if (args.count < 3) return gdImageScatter(canvas, (int)below, (int)above);
    const Array *chosen = args.values[2].array;
    if (!array_count(chosen)) return true;
    int *colors = heap_allocate(array_count(chosen) * sizeof(int));
    unsigned count = 0;
    ARRAY_FOR_EACH(entry, chosen) colors[count++] = (int)value_to_int(entry.value);
    bool is_done = gdImageScatterColor(canvas, (int)below, (int)above, colors, count);
    heap_free(colors);
    return is_done;
}

static int int_at(Variadic args, size_t index) {
    return index < args.count ? (int)value_to_int(args.values[index]) : 0;
}

static bool apply(gdImagePtr canvas, int64_t filter, Variadic args) {
    switch (filter) {
    case CONSTANT_IMG_FILTER_NEGATE: return gdImageNegate(canvas);
    case CONSTANT_IMG_FILTER_GRAYSCALE: return gdImageGrayScale(canvas);
    case CONSTANT_IMG_FILTER_BRIGHTNESS: return gdImageBrightness(canvas, int_at(args, 0));
    case CONSTANT_IMG_FILTER_CONTRAST: return gdImageContrast(canvas, int_at(args, 0));
    case CONSTANT_IMG_FILTER_COLORIZE:
        return gdImageColor(canvas, int_at(args, 0), int_at(args, 1), int_at(args, 2), int_at(args, 3));
    case CONSTANT_IMG_FILTER_EDGEDETECT: return gdImageEdgeDetectQuick(canvas);
    case CONSTANT_IMG_FILTER_EMBOSS: return gdImageEmboss(canvas);
    case CONSTANT_IMG_FILTER_GAUSSIAN_BLUR: return gdImageGaussianBlur(canvas);
    case CONSTANT_IMG_FILTER_SELECTIVE_BLUR: return gdImageSelectiveBlur(canvas);
    case CONSTANT_IMG_FILTER_MEAN_REMOVAL: return gdImageMeanRemoval(canvas);
    case CONSTANT_IMG_FILTER_SMOOTH: return gdImageSmooth(canvas, (float)args.values[0].real);
    case CONSTANT_IMG_FILTER_PIXELATE: return gdImagePixelate(canvas, int_at(args, 0), (unsigned)int_at(args, 1));
    default: return scatter(canvas, args);
    }
}

bool php_imagefilter(Object *image, int64_t filter, Variadic args) {
    if (filter < 0 || filter >= (int64_t)COUNT_OF(signatures)) {
        throw_argument_error(CLASS(ValueError), 2, "must be one of the IMG_FILTER_* filter constants");
        return false;
    }
    return bind(&signatures[filter], args.count) && reported(apply(canvas_of(image), filter, args));
}

static void read_row(const Array *row, int index, float weights[MATRIX_SIDE]) {
    if (array_count(row) != MATRIX_SIDE)
        throw_argument_error(CLASS(ValueError), 2, "must be a 3x3 array, matrix[%d] only has %u elements", index,
                             array_count(row));
    for (int column = 0; column < MATRIX_SIDE && !has_thrown(); column++) {
        const Value *weight = array_find_int(row, column);
        if (weight)
            weights[column] = (float)value_to_float(value_deref(*weight));
        else
            throw_argument_error(CLASS(ValueError), 2,
                                 "must be a 3x3 array, matrix[%d][%d] cannot be found (missing integer key)", index,
                                 column);
    }
}

bool php_imageconvolution(Object *image, Array *matrix, double divisor, double offset) {
    float weights[MATRIX_SIDE][MATRIX_SIDE] = {0};
    if (array_count(matrix) != MATRIX_SIDE) throw_argument_error(CLASS(ValueError), 2, "must be a 3x3 array");
    for (int index = 0; index < MATRIX_SIDE && !has_thrown(); index++) {
        const Value *slot = array_find_int(matrix, index);
        Value row = slot ? value_copy(*slot) : VALUE_NULL;
        if (row.tag == TAG_ARRAY) read_row(row.array, index, weights[index]);
        value_release(row);
    }
    if (has_thrown()) return false;
    if (!isfinite(offset))
        throw_argument_error(CLASS(ValueError), 4, "must be finite");
    else if ((float)divisor == 0 || !isfinite(divisor))
        throw_argument_error(CLASS(ValueError), 3, isfinite(divisor) ? "must not be 0" : "must be finite");
    return !has_thrown() && reported(gdImageConvolution(canvas_of(image), weights, (float)divisor, (float)offset));
}
