// rt/ext/standard/image_formats.h: reading the type and size of a picture from the start of its file.
#pragma once

#include "rt/ext/standard/stream/stream.h"

typedef struct Picture {
    int type;                                // an IMAGETYPE_ constant
    uint32_t width, height, bits, channels;  // the last two are zero if the format does not say
    String *width_unit, *height_unit;        // owned; NULL for pixels
    Array *segments;                         // borrowed; receives a JPEG's application segments
    bool wants_only_type;                    // set by the caller, to stop at a signature that leaves no doubt
} Picture;

// False if it is no picture that is known. The type is then IMAGETYPE_UNKNOWN if the file is too short to tell.
bool picture_read(Stream *stream, Picture *picture);
// rt/ext/standard/image_svg.c: false unless the text starts an SVG document that gives its size.
bool picture_read_svg(const char *text, Picture *picture);
