// rt/ext/gd/color.c: colors and palettes.
#include <math.h>

#include "rt/ext/gd/image.h"

typedef int (*ColorSearch)(gdImagePtr canvas, int red, int green, int blue, int alpha);

// `position` is that of the argument `red`.
static bool check_color(uint32_t position, int64_t red, int64_t green, int64_t blue, int64_t alpha) {
    const int64_t parts[] = {red, green, blue, alpha};
    static const int limits[] = {gdRedMax, gdGreenMax, gdBlueMax, gdAlphaMax};
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i] >= 0 && parts[i] <= limits[i]) continue;
        throw_argument_error(CLASS(ValueError), position + i, "must be between 0 and %d (inclusive)", limits[i]);
        return false;
    }
    return true;
}

static int find(ColorSearch search, Object *image, int64_t red, int64_t green, int64_t blue, int64_t alpha) {
    if (!check_color(2, red, green, blue, alpha)) return -1;
    return search(canvas_of(image), (int)red, (int)green, (int)blue, (int)alpha);
}

Value php_imagecolorallocatealpha(Object *image, int64_t red, int64_t green, int64_t blue, int64_t alpha) {
    int color = find(gdImageColorAllocateAlpha, image, red, green, blue, alpha);
    return color < 0 ? VALUE_FALSE : value_int(color);
}

int64_t php_imagecolorresolvealpha(Object *image, int64_t red, int64_t green, int64_t blue, int64_t alpha) {
    return find(gdImageColorResolveAlpha, image, red, green, blue, alpha);
}

int64_t php_imagecolorclosestalpha(Object *image, int64_t red, int64_t green, int64_t blue, int64_t alpha) {
    return find(gdImageColorClosestAlpha, image, red, green, blue, alpha);
}

int64_t php_imagecolorexactalpha(Object *image, int64_t red, int64_t green, int64_t blue, int64_t alpha) {
    return find(gdImageColorExactAlpha, image, red, green, blue, alpha);
}

Value php_imagecolorallocate(Object *image, int64_t red, int64_t green, int64_t blue) {
    return php_imagecolorallocatealpha(image, red, green, blue, gdAlphaOpaque);
}

int64_t php_imagecolorresolve(Object *image, int64_t red, int64_t green, int64_t blue) {
    return php_imagecolorresolvealpha(image, red, green, blue, gdAlphaOpaque);
}

int64_t php_imagecolorclosest(Object *image, int64_t red, int64_t green, int64_t blue) {
    return php_imagecolorclosestalpha(image, red, green, blue, gdAlphaOpaque);
}

int64_t php_imagecolorexact(Object *image, int64_t red, int64_t green, int64_t blue) {
    return php_imagecolorexactalpha(image, red, green, blue, gdAlphaOpaque);
}

int64_t php_imagecolorclosesthwb(Object *image, int64_t red, int64_t green, int64_t blue) {
    if (!check_color(2, red, green, blue, gdAlphaOpaque)) return -1;
    return gdImageColorClosestHWB(canvas_of(image), (int)red, (int)green, (int)blue);
}

static bool is_in_palette(gdImagePtr canvas, int64_t color) { return color >= 0 && color < canvas->colorsTotal; }

void php_imagecolordeallocate(Object *image, int64_t color) {
    gdImagePtr canvas = canvas_of(image);
    if (canvas->trueColor) return;
    if (is_in_palette(canvas, color))
        gdImageColorDeallocate(canvas, (int)color);
    else
        throw_argument_error(CLASS(ValueError), 2, "must be between 0 and %d", canvas->colorsTotal);
}

Value php_imagecolorset(Object *image, int64_t color, int64_t red, int64_t green, int64_t blue, int64_t alpha) {
    gdImagePtr canvas = canvas_of(image);
    if (!check_color(3, red, green, blue, alpha) || !is_in_palette(canvas, color)) return VALUE_FALSE;
    canvas->red[color] = (int)red;
    canvas->green[color] = (int)green;
    canvas->blue[color] = (int)blue;
    canvas->alpha[color] = (int)alpha;
    return VALUE_NULL;
}

Array *php_imagecolorsforindex(Object *image, int64_t color) {
    gdImagePtr canvas = canvas_of(image);
    int index = (int)color;
    if (canvas->trueColor ? index < 0 : !is_in_palette(canvas, index)) {
        throw_argument_error(CLASS(ValueError), 2, "is out of range");
        return NULL;
    }
    Array *parts = array_new_hashed(4);
    array_set_c(parts, "red", value_int(gdImageRed(canvas, index)));
    array_set_c(parts, "green", value_int(gdImageGreen(canvas, index)));
    array_set_c(parts, "blue", value_int(gdImageBlue(canvas, index)));
    array_set_c(parts, "alpha", value_int(gdImageAlpha(canvas, index)));
    return parts;
}

Value php_imagecolorat(Object *image, int64_t x, int64_t y) {
    gdImagePtr canvas = canvas_of(image);
    if (x == (int)x && y == (int)y && gdImageBoundsSafe(canvas, (int)x, (int)y))
        return value_int(canvas->trueColor ? canvas->tpixels[y][x] : canvas->pixels[y][x]);
    builtin_notice("%lld,%lld is out of bounds", (long long)x, (long long)y);
    return VALUE_FALSE;
}

int64_t php_imagecolorstotal(Object *image) { return canvas_of(image)->colorsTotal; }

int64_t php_imagecolortransparent(Object *image, Value color) {
    if (color.tag == TAG_INT) gdImageColorTransparent(canvas_of(image), (int)color.integer);
    return canvas_of(image)->transparent;
}

void php_imagepalettecopy(Object *dst, Object *src) { gdImagePaletteCopy(canvas_of(dst), canvas_of(src)); }
bool php_imagepalettetotruecolor(Object *image) { return reported(gdImagePaletteToTrueColor(canvas_of(image))); }

bool php_imagetruecolortopalette(Object *image, bool dither, int64_t num_colors) {
    if (num_colors <= 0 || num_colors > INT_MAX) {
        throw_argument_error(CLASS(ValueError), 3, "must be greater than 0 and less than %d", INT_MAX);
        return false;
    }
    if (reported(gdImageTrueColorToPalette(canvas_of(image), dither, (int)num_colors))) return true;
    builtin_warning("Couldn't convert to palette");
    return false;
}

void php_imagecolormatch(Object *image1, Object *image2) {
    static const char *const problems[] = {"must be TrueColor", "must be Palette",
                                           "must be the same size as argument #1 ($im1)",
                                           "must have at least one color"};
    gdImagePtr first = canvas_of(image1), second = canvas_of(image2);
    int problem = -gdImageColorMatch(first, second);
    if (problem > 0 && problem <= (int)COUNT_OF(problems))
        throw_argument_error(CLASS(ValueError), problem == 1 ? 1 : 2, "%s", problems[problem - 1]);
}

static bool check_gamma(double gamma, uint32_t position) {
    if (gamma > 0 && isfinite(gamma)) return true;
    throw_argument_error(CLASS(ValueError), position, gamma <= 0 ? "must be greater than 0" : "must be finite");
    return false;
}

void php_imagegammacorrect(Object *image, double input_gamma, double output_gamma) {
    if (!check_gamma(input_gamma, 2) || !check_gamma(output_gamma, 3)) return;
    int corrected[gdRedMax + 1];
    for (int level = 0; level <= gdRedMax; level++)
        corrected[level] = (int)lround(pow(level / (double)gdRedMax, input_gamma / output_gamma) * gdRedMax);

    gdImagePtr canvas = canvas_of(image);
    for (int i = 0; !canvas->trueColor && i < canvas->colorsTotal; i++) {
        canvas->red[i] = corrected[canvas->red[i] & gdRedMax];
        canvas->green[i] = corrected[canvas->green[i] & gdGreenMax];
        canvas->blue[i] = corrected[canvas->blue[i] & gdBlueMax];
    }
    for (int y = 0; canvas->trueColor && y < canvas->sy; y++) {
        for (int x = 0; x < canvas->sx; x++) {
            int color = gdImageGetPixel(canvas, x, y);
            gdImageSetPixel(canvas, x, y,
                            gdTrueColorAlpha(corrected[gdTrueColorGetRed(color)], corrected[gdTrueColorGetGreen(color)],
                                             corrected[gdTrueColorGetBlue(color)], gdTrueColorGetAlpha(color)));
        }
    }
}
