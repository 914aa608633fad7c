// rt/ext/gd/text.c: text in bitmap fonts, and through FreeType.
#include <gdfontg.h>
#include <gdfontl.h>
#include <gdfontmb.h>
#include <gdfonts.h>
#include <gdfontt.h>
#include <math.h>

#include "rt/core/files/disk.h"
#include "rt/ext/gd/image.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/wrapper.h"

typedef struct Font {
    gdFont font;
    String *glyphs;  // which `font` points into
} Font;

static void destroy(Object *object) { string_release(NATIVE(Font, object)->glyphs); }

const ObjectHandlers handlers_GdFont = {NATIVE_SIZE(Font), .destroy = destroy,
                                        .refuses_new =
                                            "You cannot initialize a GdFont object except through helper functions"};

// A font file starts with this, in the byte order of whatever wrote it. A byte for each pixel follows.
typedef struct FontHeader {
    int32_t count, first, width, height;
} FontHeader;

// -1 if it is out of range.
static int glyphs_size(FontHeader header) {
    int size;
    bool is_valid = header.count > 0 && header.width > 0 && header.height > 0 &&
                    !__builtin_mul_overflow(header.count, header.height, &size) &&
                    !__builtin_mul_overflow(size, header.width, &size);
    return is_valid ? size : -1;
}

static int32_t swapped(int32_t number) { return (int32_t)__builtin_bswap32((uint32_t)number); }

static Value font_from(String *contents) {
    FontHeader header;
    if (contents->length < sizeof header) {
        builtin_warning("End of file while reading header");
        return VALUE_FALSE;
    }
    memcpy(&header, contents->bytes, sizeof header);
    int64_t size = (int64_t)(contents->length - sizeof header);
    FontHeader other = {swapped(header.count), swapped(header.first), swapped(header.width), swapped(header.height)};
    if (glyphs_size(other) == size) header = other;
    if (glyphs_size(header) != size) {
        builtin_warning(glyphs_size(header) < 0 || glyphs_size(other) < 0 ? "Error reading font, invalid font header"
                                                                          : "Error reading font");
        return VALUE_FALSE;
    }
    Object *object = object_new(CLASS(GdFont));
    *NATIVE(Font, object) =
        (Font){{header.count, header.first, header.width, header.height, contents->bytes + sizeof header},
               string_retain(contents)};
    return value_object(object);
}

Value php_imageloadfont(String *filename) {
    String *contents = stream_read_file(filename, OPEN_REPORTING_ERRORS, NULL);
    Value font = contents ? font_from(contents) : VALUE_FALSE;
    string_release(contents);
    return font;
}

static gdFontPtr font_of(Value font) {
    if (font.tag == TAG_OBJECT) return &NATIVE(Font, font.object)->font;
    switch (font.integer) {
    case 2: return gdFontGetSmall();
    case 3: return gdFontGetMediumBold();
    case 4: return gdFontGetLarge();
    default: return font.integer < 2 ? gdFontGetTiny() : gdFontGetGiant();
    }
}

int64_t php_imagefontwidth(Value font) { return font_of(font)->w; }
int64_t php_imagefontheight(Value font) { return font_of(font)->h; }

void php_imagechar(Object *image, Value font, int64_t x, int64_t y, String *character, int64_t color) {
    gdImageChar(canvas_of(image), font_of(font), (int)x, (int)y, (unsigned char)character->bytes[0], (int)color);
}

void php_imagecharup(Object *image, Value font, int64_t x, int64_t y, String *character, int64_t color) {
    gdImageCharUp(canvas_of(image), font_of(font), (int)x, (int)y, (unsigned char)character->bytes[0], (int)color);
}

void php_imagestring(Object *image, Value font, int64_t x, int64_t y, String *string, int64_t color) {
    gdImageString(canvas_of(image), font_of(font), (int)x, (int)y, (unsigned char *)string->bytes, (int)color);
}

void php_imagestringup(Object *image, Value font, int64_t x, int64_t y, String *string, int64_t color) {
    gdImageStringUp(canvas_of(image), font_of(font), (int)x, (int)y, (unsigned char *)string->bytes, (int)color);
}

// What to give libgd for a font: the real path of a file that exists, or else the name, to seek along GDFONTPATH.
static String *font_path(String *name) {
    String *found = disk_realpath(name->bytes);
    String *path = found ? disk_system_path(found->bytes, true) : NULL;
    string_release(found);
    return path ? path : string_retain(name);
}

// With no canvas it only measures. `size_position` is that of the argument `size`.
static Value set_text(gdImagePtr canvas, uint32_t size_position, double size, double angle, gdPoint origin, int color,
                      String *font, const String *text, const Array *options) {
    enum { STEPS_PER_POINT = 64, BOX_NUMBERS = 8 };
    if (!isfinite(size)) throw_argument_error(CLASS(ValueError), size_position, "must be finite");
    if (!check_between(float_to_int_saturating(size), size_position, INT64_MIN / STEPS_PER_POINT,
                       INT64_MAX / STEPS_PER_POINT))
        return VALUE_NULL;
    const Value *spacing = array_find_c(options, "linespacing");
    gdFTStringExtra extra = {.flags = spacing ? gdFTEX_LINESPACE : 0,
                             .linespacing = spacing ? value_to_float(value_deref(*spacing)) : 0};
    if (!basedir_allows(font->bytes)) {
        builtin_warning("Invalid font filename");
        return VALUE_FALSE;
    }

    String *path = font_path(font);
    int box[BOX_NUMBERS];
    library_enter();
    const char *problem = gdImageStringFTEx(canvas, box, color, path->bytes, size, angle * (M_PI / 180), origin.x,
                                            origin.y, text->bytes, &extra);
    gdFontCacheShutdown();  // which would keep files open, and stale, from one request to the next
    string_release(path);
    library_report();
    if (problem) builtin_warning("%s", problem);
    return problem ? VALUE_FALSE : value_array(list_of_ints(box, BOX_NUMBERS));
}

Value php_imageftbbox(double size, double angle, String *font_filename, String *string, Array *options) {
    return set_text(NULL, 1, size, angle, (gdPoint){0}, -1, font_filename, string, options);
}

Value php_imagefttext(Object *image, double size, double angle, int64_t x, int64_t y, int64_t color,
                      String *font_filename, String *text, Array *options) {
    return set_text(canvas_of(image), 2, size, angle, (gdPoint){(int)x, (int)y}, (int)color, font_filename, text,
                    options);
}
