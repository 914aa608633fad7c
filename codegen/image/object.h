// codegen/image/object.h: the program's data as an object file, in either of two formats. See data_object().
#pragma once

#include "codegen/image/symbols.h"
#include "rt/core/request/image.h"

// rt/platform/windows/memory.c marks the ends of this, with sections that sort before and after it.
#define COFF_IMAGE_SECTION IMAGE_SECTION "$m"

// Both formats number their sections from one.
typedef enum DataSection { SECTION_NULL, SECTION_IMAGE, SECTION_CONSTANT, SECTION_ZEROS, DATA_SECTION_END } DataSection;

enum { DATA_ALIGNMENT = sizeof(void *) };

// Each symbol's `place` is its offset in its section.
typedef struct DataLayout {
    SymbolList all;
    size_t sizes[DATA_SECTION_END];
} DataLayout;

// SECTION_NULL for what is external.
static inline DataSection section_of(Shelf shelf) {
    return shelf < SHELF_CONSTANT ? SECTION_IMAGE
           : shelf < SHELF_ZEROS  ? SECTION_CONSTANT
           : shelf == SHELF_ZEROS ? SECTION_ZEROS
                                  : SECTION_NULL;
}

// Each changes the place of an external symbol to its number.
Text elf_object(const DataLayout *layout, const CodegenOptions *options);
Text coff_object(const DataLayout *layout);
