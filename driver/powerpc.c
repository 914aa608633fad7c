// driver/powerpc.c: some libraries, such as libcrypt, are compiled with -fno-plt. They call through a sequence that
// loads the callee's PLT entry, with relocations that lld 19 does not know. The ABI marks every instruction of the
// sequence so that a linker may turn it into a plain call, and that is done here.
#include "driver/powerpc.h"

#include <ar.h>
#include <elf.h>
#include <endian.h>
#include <stdlib.h>

#include "driver/report.h"

enum { MARKS_SEQUENCE = 119, MARKS_CALL = 120 };  // R_PPC64_PLTSEQ and R_PPC64_PLTCALL
enum { NO_OPERATION = 0x60000000, BRANCH_AND_LINK = 0x48000001, INSTRUCTION_SIZE = 4 };

static void write_instruction(char *code, uint32_t instruction) {
    memcpy(code, &(uint32_t){htole32(instruction)}, INSTRUCTION_SIZE);
}

// The instruction after a call restores the TOC pointer, which the linker now does if it must.
static uint32_t adapt_instruction(char *code, uint32_t type) {
    if (type == MARKS_CALL) {
        write_instruction(code, BRANCH_AND_LINK);
        write_instruction(code + INSTRUCTION_SIZE, NO_OPERATION);
        return R_PPC64_REL24;
    }
    if (type != MARKS_SEQUENCE && type != R_PPC64_PLT16_HA && type != R_PPC64_PLT16_LO_DS) return type;
    write_instruction(code, NO_OPERATION);
    return R_PPC64_NONE;
}

// An archive aligns its members to two bytes only, so their structures are copied out.
static Elf64_Shdr section_at(const char *object, const Elf64_Ehdr *header, size_t index) {
    Elf64_Shdr section;
    memcpy(&section, object + le64toh(header->e_shoff) + index * sizeof section, sizeof section);
    return section;
}

static void adapt_section(char *relocations, size_t size, char *code) {
    Elf64_Rela entry;
    for (size_t offset = 0; offset < size; offset += sizeof entry) {
        memcpy(&entry, relocations + offset, sizeof entry);
        uint64_t info = le64toh(entry.r_info);
        entry.r_info = htole64(
            ELF64_R_INFO(ELF64_R_SYM(info), adapt_instruction(code + le64toh(entry.r_offset), ELF64_R_TYPE(info))));
        memcpy(relocations + offset, &entry, sizeof entry);
    }
}

// The objects come from signed packages, and are taken to be well formed.
static void adapt_object(char *object, size_t size) {
    Elf64_Ehdr header;
    if (size < sizeof header || memcmp(object, ELFMAG, SELFMAG) != 0) return;
    memcpy(&header, object, sizeof header);
    for (size_t i = 0; i < le16toh(header.e_shnum); i++) {
        Elf64_Shdr section = section_at(object, &header, i);
        if (le32toh(section.sh_type) == SHT_RELA)
            adapt_section(object + le64toh(section.sh_offset), le64toh(section.sh_size),
                          object + le64toh(section_at(object, &header, le32toh(section.sh_info)).sh_offset));
    }
}

static bool adapt_archive(Text path) {
    Text original = file_read(path), archive = text_copy(original.bytes, original.length);
    for (size_t offset = SARMAG, size; offset + sizeof(struct ar_hdr) <= archive.length; offset += size + size % 2) {
        size = strtoul(archive.bytes + offset + offsetof(struct ar_hdr, ar_size), NULL, 10);
        offset += sizeof(struct ar_hdr);
        if (size <= archive.length - offset) adapt_object((char *)archive.bytes + offset, size);
    }
    return text_equal(archive, original) || file_write_atomically(path, archive, 0666) ||
           report_cannot("write", path.bytes);
}

bool powerpc_adapt_archives(Text folder) {
    Paths names = folder_list(folder);
    VECTOR_FOR_EACH(name, &names) {
        Text path = path_join(folder, *name);
        if (text_ends_with(path, ".a") && file_starts_with(path, ARMAG) && !adapt_archive(path)) return false;
    }
    return true;
}
