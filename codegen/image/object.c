// codegen/image/object.c: lays the symbols out by shelf and by file.
#include "codegen/image/object.h"

#include "base/memory.h"
#include "codegen/image/data.h"

// A zero follows the contents of a file.
static size_t room_for(const Symbol *symbol) {
    return __builtin_align_up(symbol_size(symbol) + (symbol->items.shelf == SHELF_CONTENTS), DATA_ALIGNMENT);
}

static void place_symbols(DataLayout *layout, size_t file_count) {
    size_t *starts = NEW_ARRAY(size_t, (SHELF_EXTERNAL + 1) * file_count);
    VECTOR_FOR_EACH(each, &layout->all) starts[(*each)->items.shelf * file_count + (*each)->file] += room_for(*each);
    for (size_t i = 0; i < SHELF_EXTERNAL * file_count; i++) {
        size_t *size = &layout->sizes[section_of((Shelf)(i / file_count))];
        *size += starts[i];
        starts[i] = *size - starts[i];
    }
    VECTOR_FOR_EACH(each, &layout->all) {
        size_t *start = &starts[(*each)->items.shelf * file_count + (*each)->file];
        (*each)->place = *start;
        *start += room_for(*each);
    }
}

Text data_object(Symbols *symbols, const CodegenOptions *options) {
    DataLayout layout = {.all = symbols_finish(symbols)};
    place_symbols(&layout, symbols_program(symbols)->files.count);
    return options->is_for_windows ? coff_object(&layout) : elf_object(&layout, options);
}
