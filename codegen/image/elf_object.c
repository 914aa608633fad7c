// codegen/image/elf_object.c: writes the data as a relocatable ELF file.
#include <elf.h>

#include "base/memory.h"
#include "codegen/image/blob.h"
#include "codegen/image/object.h"

// The sections of data have symbols of the same numbers, to which pointers are relative.
enum { SECTION_RELOCATIONS = DATA_SECTION_END, SECTION_SYMBOLS, SECTION_NAMES, SECTION_COUNT };
enum { FIRST_NAMED_SYMBOL = DATA_SECTION_END };

typedef unsigned Section;

typedef struct Writing {
    const CodegenOptions *options;
    SymbolList all;
    Elf64_Shdr sections[SECTION_COUNT];
    char *bytes;
} Writing;

// Stores a field of the structure that `at` stands for, which is in the target's byte order.
#define PUT(at, field, value) store_number(&(at)->field, value, sizeof(at)->field, writing->options->is_big_endian)

// Gives the size of the file.
static size_t place_sections(Writing *writing) {
    Elf64_Shdr *sections = writing->sections;
    VECTOR_FOR_EACH(each, &writing->all) {
        sections[SECTION_RELOCATIONS].sh_size += (*each)->pointer_count * sizeof(Elf64_Rela);
        if (!(*each)->name) continue;
        sections[SECTION_SYMBOLS].sh_size += sizeof(Elf64_Sym);
        sections[SECTION_NAMES].sh_size += strlen((*each)->name) + 1;
    }
    size_t size = sizeof(Elf64_Ehdr) + SECTION_COUNT * sizeof(Elf64_Shdr);
    for (Section i = SECTION_IMAGE; i < SECTION_COUNT; i++) {
        sections[i].sh_offset = size;
        if (i != SECTION_ZEROS) size += __builtin_align_up(sections[i].sh_size, DATA_ALIGNMENT);
    }
    return size;
}

static char *start_of(const Writing *writing, Section section) {
    return writing->bytes + writing->sections[section].sh_offset;
}

// From here on, the place of an external symbol is its number.
static void write_symbols(Writing *writing, size_t name_offset) {
    Elf64_Sym *table = (Elf64_Sym *)start_of(writing, SECTION_SYMBOLS), *entry = table + 1;
    for (; entry < table + FIRST_NAMED_SYMBOL; entry++) {
        PUT(entry, st_info, ELF64_ST_INFO(STB_LOCAL, STT_SECTION));
        PUT(entry, st_shndx, (size_t)(entry - table));
    }
    VECTOR_FOR_EACH(each, &writing->all) {
        Symbol *symbol = *each;
        if (!symbol->name) continue;
        Section section = section_of(symbol->items.shelf);
        PUT(entry, st_name, name_offset);
        PUT(entry, st_info, ELF64_ST_INFO(STB_GLOBAL, section ? STT_OBJECT : STT_NOTYPE));
        PUT(entry, st_other, STV_HIDDEN);
        PUT(entry, st_shndx, section);
        PUT(entry, st_value, symbol->place);
        PUT(entry, st_size, symbol_size(symbol));
        if (!section) symbol->place = (size_t)(entry - table);
        size_t size = strlen(symbol->name) + 1;
        memcpy(start_of(writing, SECTION_NAMES) + name_offset, symbol->name, size);
        name_offset += size;
        entry++;
    }
}

static void write_contents(const Writing *writing) {
    Elf64_Rela *relocation = (Elf64_Rela *)start_of(writing, SECTION_RELOCATIONS);
    VECTOR_FOR_EACH(each, &writing->all) {
        const Symbol *symbol = *each;
        Section own = section_of(symbol->items.shelf);
        if (symbol->bytes) memcpy(start_of(writing, own) + symbol->place, symbol->bytes, symbol_size(symbol));
        for (uint32_t i = 0; i < symbol->pointer_count; i++, relocation++) {
            const Pointer *pointer = &symbol->pointers[i];
            Section section = section_of(pointer->target->items.shelf);
            size_t place = pointer->target->place;
            assert(own == SECTION_IMAGE);
            PUT(relocation, r_offset, symbol->place + pointer->position);
            PUT(relocation, r_info, ELF64_R_INFO(section ? section : place, writing->options->elf.pointer_relocation));
            PUT(relocation, r_addend, (section ? place : 0) + pointer->offset);
        }
    }
}

static void write_headers(const Writing *writing) {
    Elf64_Ehdr *header = (Elf64_Ehdr *)writing->bytes;
    memcpy(header->e_ident, ELFMAG, SELFMAG);
    header->e_ident[EI_CLASS] = ELFCLASS64;
    header->e_ident[EI_DATA] = writing->options->is_big_endian ? ELFDATA2MSB : ELFDATA2LSB;
    header->e_ident[EI_VERSION] = EV_CURRENT;
    PUT(header, e_type, ET_REL);
    PUT(header, e_machine, writing->options->elf.machine);
    PUT(header, e_version, EV_CURRENT);
    PUT(header, e_shoff, sizeof *header);
    PUT(header, e_flags, writing->options->elf.flags);
    PUT(header, e_ehsize, sizeof *header);
    PUT(header, e_shentsize, sizeof(Elf64_Shdr));
    PUT(header, e_shnum, SECTION_COUNT);
    PUT(header, e_shstrndx, SECTION_NAMES);
    for (Section i = SECTION_IMAGE; i < SECTION_COUNT; i++) {
        const Elf64_Shdr *section = &writing->sections[i];
        Elf64_Shdr *written = (Elf64_Shdr *)(header + 1) + i;
        PUT(written, sh_name, section->sh_name);
        PUT(written, sh_type, section->sh_type);
        PUT(written, sh_flags, section->sh_flags);
        PUT(written, sh_offset, section->sh_offset);
        PUT(written, sh_size, section->sh_size);
        PUT(written, sh_link, section->sh_link);
        PUT(written, sh_info, section->sh_info);
        PUT(written, sh_addralign, DATA_ALIGNMENT);
        PUT(written, sh_entsize, section->sh_entsize);
    }
}

// Gives the start of the table of names, which has those of the sections.
static Text describe_sections(Elf64_Shdr *sections) {
    static const char *const names[SECTION_COUNT] = {
        "", IMAGE_SECTION, ".rodata", ".bss", (".rela" IMAGE_SECTION), ".symtab", ".strtab"};
    sections[SECTION_IMAGE] = (Elf64_Shdr){.sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC | SHF_WRITE};
    sections[SECTION_CONSTANT] = (Elf64_Shdr){.sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC};
    sections[SECTION_ZEROS] = (Elf64_Shdr){.sh_type = SHT_NOBITS, .sh_flags = SHF_ALLOC | SHF_WRITE};
    sections[SECTION_RELOCATIONS] = (Elf64_Shdr){
        .sh_type = SHT_RELA, .sh_link = SECTION_SYMBOLS, .sh_info = SECTION_IMAGE, .sh_entsize = sizeof(Elf64_Rela)};
    sections[SECTION_SYMBOLS] = (Elf64_Shdr){.sh_type = SHT_SYMTAB,
                                             .sh_size = FIRST_NAMED_SYMBOL * sizeof(Elf64_Sym),
                                             .sh_link = SECTION_NAMES,
                                             .sh_info = FIRST_NAMED_SYMBOL,
                                             .sh_entsize = sizeof(Elf64_Sym)};
    sections[SECTION_NAMES] = (Elf64_Shdr){.sh_type = SHT_STRTAB};
    TextBuffer table = {0};
    for (Section i = 0; i < SECTION_COUNT; i++) {
        sections[i].sh_name = (Elf64_Word)table.length;
        text_append_bytes(&table, names[i], strlen(names[i]) + 1);
    }
    sections[SECTION_NAMES].sh_size = table.length;
    return text_finish(&table);
}

Text elf_object(const DataLayout *layout, const CodegenOptions *options) {
    Writing writing = {options, .all = layout->all};
    Text names = describe_sections(writing.sections);
    for (Section i = SECTION_IMAGE; i < DATA_SECTION_END; i++) writing.sections[i].sh_size = layout->sizes[i];
    size_t size = place_sections(&writing);
    writing.bytes = memset(memory_allocate_bytes(size + 1), 0, size + 1);
    memcpy(start_of(&writing, SECTION_NAMES), names.bytes, names.length);
    write_symbols(&writing, names.length);
    write_contents(&writing);
    write_headers(&writing);
    return (Text){writing.bytes, size};
}
