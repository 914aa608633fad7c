#include "driver/elf.h"
#include "base/byte_order.h"

#include <elf.h>
#include <string.h>

// Zero past the end.
static uint64_t read_number(Text contents, uint64_t offset, size_t size) {
    if (offset > contents.length || size > contents.length - offset) return 0;
    return load_number(contents.bytes + offset, size, contents.bytes[EI_DATA] == ELFDATA2MSB);
}

#define FIELD(start, Structure, name) \
    read_number(contents, (start) + offsetof(Structure, name), sizeof((Structure){0}.name))

bool elf_is_whole(Text contents) {
    if (contents.length < sizeof(Elf64_Ehdr) || !text_starts_with(contents, ELFMAG)) return false;
    uint64_t table = FIELD(0, Elf64_Ehdr, e_shoff), count = FIELD(0, Elf64_Ehdr, e_shnum);
    return count && table <= contents.length && count * sizeof(Elf64_Shdr) <= contents.length - table;
}

bool elf_has_section(Text contents, const char *name) {
    if (!elf_is_whole(contents)) return false;
    uint64_t table = FIELD(0, Elf64_Ehdr, e_shoff);
    uint64_t names = FIELD(table + FIELD(0, Elf64_Ehdr, e_shstrndx) * sizeof(Elf64_Shdr), Elf64_Shdr, sh_offset);
    for (uint64_t i = 0; i < FIELD(0, Elf64_Ehdr, e_shnum); i++) {
        uint64_t offset = names + FIELD(table + i * sizeof(Elf64_Shdr), Elf64_Shdr, sh_name);
        if (offset < contents.length && strcmp(contents.bytes + offset, name) == 0) return true;
    }
    return false;
}
