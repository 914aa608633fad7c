// codegen/image/coff_object.c: writes the data as a COFF file for x86-64. Its records are packed, and little-endian.
#include "base/memory.h"
#include "codegen/image/blob.h"
#include "codegen/image/object.h"

enum { HEADER_SIZE = 20, SECTION_HEADER_SIZE = 40, SHORT_NAME_SIZE = 8, SECTION_COUNT = DATA_SECTION_END - 1 };
enum { MACHINE_AMD64 = 0x8664, RELOCATION_ADDRESS_64 = 1, CLASS_EXTERNAL = 2, CLASS_STATIC = 3 };

enum {
    HAS_DATA = 0x40,
    HAS_ZEROS = 0x80,
    ALIGNS_TO_8 = 0x400000,
    HAS_MANY_RELOCATIONS = 0x1000000,  // the first is then their count
    IS_READ = 0x40000000,
};
#define IS_WRITTEN 0x80000000U

static const struct {
    const char *name;
    uint32_t flags;
} sections[DATA_SECTION_END] = {
    [SECTION_IMAGE] = {COFF_IMAGE_SECTION, HAS_DATA | IS_READ | IS_WRITTEN},
    [SECTION_CONSTANT] = {".rdata", HAS_DATA | IS_READ},
    [SECTION_ZEROS] = {".bss", HAS_ZEROS | IS_READ | IS_WRITTEN},
};

typedef struct Tables {
    TextBuffer symbols, names, relocations;
    size_t symbol_count, relocation_count;
    size_t section_names[DATA_SECTION_END];  // their offsets
} Tables;

static void add_number(TextBuffer *output, size_t size, uint64_t value) {
    char bytes[sizeof value];
    store_little(bytes, value, size);
    text_append_bytes(output, bytes, size);
}

// Gives its offset in the table of names, which starts with its own size.
static size_t add_name(Tables *tables, const char *name) {
    size_t offset = sizeof(uint32_t) + tables->names.length;
    text_append_bytes(&tables->names, name, strlen(name) + 1);
    return offset;
}

// Gives its number.
static size_t add_symbol(Tables *tables, const char *name, DataSection section, size_t offset, int class) {
    add_number(&tables->symbols, 4, 0);
    add_number(&tables->symbols, 4, add_name(tables, name));
    add_number(&tables->symbols, 4, offset);
    add_number(&tables->symbols, 2, section);
    add_number(&tables->symbols, 2, 0);  // no type
    add_number(&tables->symbols, 1, (uint64_t)class);
    add_number(&tables->symbols, 1, 0);  // no more records
    return tables->symbol_count++;
}

// The first are those of the sections, to which pointers are relative.
static void add_symbols(Tables *tables, const DataLayout *layout) {
    for (DataSection section = SECTION_IMAGE; section < DATA_SECTION_END; section++) {
        tables->section_names[section] = add_name(tables, sections[section].name);
        add_symbol(tables, sections[section].name, section, 0, CLASS_STATIC);
    }
    VECTOR_FOR_EACH(each, &layout->all) {
        Symbol *symbol = *each;
        if (!symbol->name) continue;
        DataSection section = section_of(symbol->items.shelf);
        size_t number = add_symbol(tables, symbol->name, section, section ? symbol->place : 0, CLASS_EXTERNAL);
        if (!section) symbol->place = number;
    }
}

static void add_relocation(Tables *tables, size_t offset, size_t symbol, int type) {
    add_number(&tables->relocations, 4, offset);
    add_number(&tables->relocations, 4, symbol);
    add_number(&tables->relocations, 2, (uint64_t)type);
}

// What is added to a pointer's symbol lies in the place of the pointer.
static void write_contents(Tables *tables, const DataLayout *layout, char *const starts[DATA_SECTION_END]) {
    VECTOR_FOR_EACH(each, &layout->all) {
        const Symbol *symbol = *each;
        if (!symbol->bytes) continue;
        char *bytes =
            memcpy(starts[section_of(symbol->items.shelf)] + symbol->place, symbol->bytes, symbol_size(symbol));
        for (const Pointer *pointer = symbol->pointers; pointer < symbol->pointers + symbol->pointer_count; pointer++) {
            DataSection section = section_of(pointer->target->items.shelf);
            size_t place = pointer->target->place;
            store_little(bytes + pointer->position, (section ? place : 0) + pointer->offset, sizeof(void *));
            add_relocation(tables, symbol->place + pointer->position, section ? section - SECTION_IMAGE : place,
                           RELOCATION_ADDRESS_64);
        }
    }
}

static void add_section_header(TextBuffer *output, Tables *tables, DataSection section, size_t size, size_t offset,
                               size_t relocations_offset) {
    char name[SHORT_NAME_SIZE + 1] = {0};
    size_t count = section == SECTION_IMAGE ? tables->relocation_count : 0;
    snprintf(name, sizeof name, "/%zu", tables->section_names[section]);
    text_append_bytes(output, name, SHORT_NAME_SIZE);
    add_number(output, 8, 0);  // its size and address in memory
    add_number(output, 4, size);
    add_number(output, 4, section == SECTION_ZEROS ? 0 : offset);
    add_number(output, 4, count ? relocations_offset : 0);
    add_number(output, 4, 0);  // no line numbers
    add_number(output, 2, count < UINT16_MAX ? count : UINT16_MAX);
    add_number(output, 2, 0);
    add_number(output, 4, sections[section].flags | ALIGNS_TO_8 | (count < UINT16_MAX ? 0 : HAS_MANY_RELOCATIONS));
}

static void add_file_header(TextBuffer *output, const Tables *tables, size_t symbols_offset) {
    add_number(output, 2, MACHINE_AMD64);
    add_number(output, 2, SECTION_COUNT);
    add_number(output, 4, 0);  // no time
    add_number(output, 4, symbols_offset);
    add_number(output, 4, tables->symbol_count);
    add_number(output, 4, 0);  // no second header, and no flags
}

static char *zeros(size_t size) { return memset(memory_allocate_bytes(size + 1), 0, size); }

// The headers come first, then the contents, the relocations, the symbols and the names.
Text coff_object(const DataLayout *layout) {
    Tables tables = {0};
    const size_t *sizes = layout->sizes;
    size_t contents_size = sizes[SECTION_IMAGE] + sizes[SECTION_CONSTANT];
    char *contents = zeros(contents_size);
    VECTOR_FOR_EACH(each, &layout->all) tables.relocation_count += (*each)->pointer_count;
    if (tables.relocation_count >= UINT16_MAX) add_relocation(&tables, tables.relocation_count + 1, 0, 0);
    add_symbols(&tables, layout);
    write_contents(&tables, layout, (char *[DATA_SECTION_END]){NULL, contents, contents + sizes[SECTION_IMAGE]});

    TextBuffer output = {0};
    size_t offset = HEADER_SIZE + SECTION_COUNT * SECTION_HEADER_SIZE, relocations_offset = offset + contents_size;
    add_file_header(&output, &tables, relocations_offset + tables.relocations.length);
    for (DataSection section = SECTION_IMAGE; section < DATA_SECTION_END; offset += sizes[section++])
        add_section_header(&output, &tables, section, sizes[section], offset, relocations_offset);
    text_append_bytes(&output, contents, contents_size);
    text_append(&output, text_finish(&tables.relocations));
    text_append(&output, text_finish(&tables.symbols));
    add_number(&output, 4, sizeof(uint32_t) + tables.names.length);
    text_append(&output, text_finish(&tables.names));
    return text_finish(&output);
}
