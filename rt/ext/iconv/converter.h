// rt/ext/iconv/converter.h: conversion as iconv(3) does it, which stops at the first error, on mbstring's encodings.
#pragma once

#include "rt/ext/mbstring/encoding.h"

typedef enum Conversion { CONVERTED, ILLEGAL_CHARACTER, INCOMPLETE_CHARACTER } Conversion;

typedef struct Converter {
    Writer writer;  // its text is the result, which the user of the converter takes or discards
    const Encoding *from;
    Shift shift;
    bool ignores, transliterates;  // what the suffixes //IGNORE and //TRANSLIT ask for
    bool needs_mark;
    size_t good_length;  // of the text, when the writer first rejected something
} Converter;

// By iconv's names, whatever suffix follows. NULL if there is none.
const Encoding *charset_named(const char *name);
// False if either name is unknown.
bool converter_open(Converter *converter, const char *from, const char *to);
// Converts what one read of `room` places gives. An incomplete character is left at the cursor.
Conversion converter_step(Converter *converter, const char **cursor, const char *end, size_t room);
Conversion converter_run(Converter *converter, const char **cursor, const char *end);
// Writes code points that are read already.
Conversion converter_write(Converter *converter, const uint32_t *points, size_t count);

// Spellings in ASCII, sorted by code point. The build generates them.
typedef struct Transliteration {
    uint32_t point, offset;
} Transliteration;

extern const Transliteration transliterations[];
extern const size_t transliteration_count;
extern const char transliteration_spellings[];
