// rt/ext/gd/image.h: GdImage, which owns one of libgd's images for all its life.
#pragma once

#include <limits.h>

#include "gd_stubs.h"
#include "rt/ext/gd/library.h"

typedef struct Image {
    gdImagePtr canvas;
    Value brush, tile;  // the objects whose canvases `canvas` points to; may be undefined
} Image;

INLINE gdImagePtr canvas_of(Object *image) { return NATIVE(Image, image)->canvas; }
// A GdImage, or false for NULL. It raises libgd's complaints.
Value image_result(OWNED gdImagePtr canvas);
// `outcome`, after raising libgd's complaints.
INLINE bool reported(bool outcome) {
    library_report();
    return outcome;
}

// These throw PHP's ValueError for argument `position` (from 1). They are false if anything has been thrown.
bool check_between(int64_t value, uint32_t position, int64_t lowest, int64_t highest);
bool check_positive(int64_t value, uint32_t position);

Array *list_of_ints(const int *values, size_t count);
// avif.c. They work as libgd's own do: NULL on failure, and the bytes are for gdFree.
gdImagePtr avif_decode(int size, void *bytes);
void *avif_encode(gdImagePtr canvas, int *size, int quality, int speed);
// xpm.c. NULL if the text is not valid.
gdImagePtr xpm_decode(const String *text);
