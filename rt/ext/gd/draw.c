// rt/ext/gd/draw.c: lines, shapes and fills.
#include "rt/ext/gd/image.h"

enum { FULL_TURN = 360 };

// The color to draw an outline with, which heeds imageantialias().
static int pen(gdImagePtr canvas, int64_t color) {
    if (!canvas->AA) return (int)color;
    gdImageSetAntiAliased(canvas, (int)color);
    return gdAntiAliased;
}

void php_imagesetpixel(Object *image, int64_t x, int64_t y, int64_t color) {
    gdImageSetPixel(canvas_of(image), (int)x, (int)y, (int)color);
}

void php_imageline(Object *image, int64_t x1, int64_t y1, int64_t x2, int64_t y2, int64_t color) {
    gdImageLine(canvas_of(image), (int)x1, (int)y1, (int)x2, (int)y2, pen(canvas_of(image), color));
}

void php_imagedashedline(Object *image, int64_t x1, int64_t y1, int64_t x2, int64_t y2, int64_t color) {
    gdImageDashedLine(canvas_of(image), (int)x1, (int)y1, (int)x2, (int)y2, (int)color);
}

void php_imagerectangle(Object *image, int64_t x1, int64_t y1, int64_t x2, int64_t y2, int64_t color) {
    gdImageRectangle(canvas_of(image), (int)x1, (int)y1, (int)x2, (int)y2, (int)color);
}

void php_imagefilledrectangle(Object *image, int64_t x1, int64_t y1, int64_t x2, int64_t y2, int64_t color) {
    gdImageFilledRectangle(canvas_of(image), (int)x1, (int)y1, (int)x2, (int)y2, (int)color);
}

void php_imageellipse(Object *image, int64_t center_x, int64_t center_y, int64_t width, int64_t height, int64_t color) {
    gdImageEllipse(canvas_of(image), (int)center_x, (int)center_y, (int)width, (int)height, (int)color);
}

void php_imagefilledellipse(Object *image, int64_t center_x, int64_t center_y, int64_t width, int64_t height,
                            int64_t color) {
    if (!check_between(width, 4, 0, INT_MAX)) return;
    gdImageFilledEllipse(canvas_of(image), (int)center_x, (int)center_y, (int)width, (int)height, (int)color);
}

static int angle_of(int64_t degrees) { return (int)degrees < 0 ? (int)degrees % FULL_TURN : (int)degrees; }

void php_imagearc(Object *image, int64_t center_x, int64_t center_y, int64_t width, int64_t height, int64_t start_angle,
                  int64_t end_angle, int64_t color) {
    gdImageArc(canvas_of(image), (int)center_x, (int)center_y, (int)width, (int)height, angle_of(start_angle),
               angle_of(end_angle), (int)color);
}

void php_imagefilledarc(Object *image, int64_t center_x, int64_t center_y, int64_t width, int64_t height,
                        int64_t start_angle, int64_t end_angle, int64_t color, int64_t style) {
    gdImageFilledArc(canvas_of(image), (int)center_x, (int)center_y, (int)width, (int)height, angle_of(start_angle),
                     angle_of(end_angle), (int)color, (int)style);
    library_report();
}

void php_imagefill(Object *image, int64_t x, int64_t y, int64_t color) {
    gdImageFill(canvas_of(image), (int)x, (int)y, (int)color);
    library_report();
}

void php_imagefilltoborder(Object *image, int64_t x, int64_t y, int64_t border_color, int64_t color) {
    gdImageFillToBorder(canvas_of(image), (int)x, (int)y, (int)border_color, (int)color);
}

// Zero after throwing.
static int count_corners(const Array *points, int64_t given_count, bool is_count_given) {
    int64_t available = array_count(points) / 2, count = is_count_given ? given_count : available;
    if (is_count_given)
        builtin_deprecated("Using the $num_points parameter is deprecated");
    else if (array_count(points) % 2)
        throw_argument_error(CLASS(ValueError), 2, "must have an even number of elements");
    if (has_thrown()) return 0;
    if (count < 3)
        throw_argument_error(CLASS(ValueError), 3, "must be greater than or equal to 3");
    else if (count > available)
        throw_error(CLASS(ValueError), "Trying to use %d points in array with only %d points", (int)count,
                    (int)available);
    return has_thrown() ? 0 : (int)count;
}

static int coordinate(const Array *points, int64_t index) {
    const Value *value = array_find_int(points, index);
    return value ? (int)value_to_int(value_deref(*value)) : 0;
}

static bool draw_polygon(void (*draw)(gdImagePtr canvas, gdPointPtr corners, int count, int color), Object *image,
                         const Array *points, int64_t count_or_color, Value color) {
    int count = count_corners(points, count_or_color, color.tag == TAG_INT);
    if (!count) return false;
    gdPoint *corners = heap_allocate((size_t)count * sizeof(gdPoint));
    for (int64_t i = 0; i < count; i++)
        corners[i] = (gdPoint){coordinate(points, 2 * i), coordinate(points, 2 * i + 1)};
    draw(canvas_of(image), corners, count,
         pen(canvas_of(image), color.tag == TAG_INT ? color.integer : count_or_color));
    heap_free(corners);
    return reported(true);
}

bool php_imagepolygon(Object *image, Array *points, int64_t num_points_or_color, Value color) {
    return draw_polygon(gdImagePolygon, image, points, num_points_or_color, color);
}

bool php_imageopenpolygon(Object *image, Array *points, int64_t num_points_or_color, Value color) {
    return draw_polygon(gdImageOpenPolygon, image, points, num_points_or_color, color);
}

bool php_imagefilledpolygon(Object *image, Array *points, int64_t num_points_or_color, Value color) {
    return draw_polygon(gdImageFilledPolygon, image, points, num_points_or_color, color);
}
