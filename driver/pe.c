#include "driver/pe.h"

#include <stdint.h>
#include <string.h>

// Where things are: in the file, in its header, and in the header of a section.
enum { HEADER_POSITION = 0x3C };
enum { SECTION_COUNT = 6, SECOND_HEADER_SIZE = 20, HEADER_END = 24 };
enum { NAME_SIZE = 8, CONTENTS_SIZE = 16, CONTENTS_POSITION = 20, SECTION_END = 40 };

// Zero past the end.
static size_t read_number(Text contents, size_t offset, size_t size) {
    size_t number = 0;
    while (size && offset + size <= contents.length)
        number = number << 8 | (unsigned char)contents.bytes[offset + --size];
    return number;
}

// Gives how many there are, or zero if they are not all there.
static size_t find_sections(Text contents, size_t *table) {
    size_t header = read_number(contents, HEADER_POSITION, 4), count = read_number(contents, header + SECTION_COUNT, 2);
    *table = header + HEADER_END + read_number(contents, header + SECOND_HEADER_SIZE, 2);
    bool is_pe = text_starts_with(contents, "MZ") && *table + count * SECTION_END <= contents.length &&
                 memcmp(contents.bytes + header, "PE\0", 4) == 0;
    return is_pe ? count : 0;
}

bool pe_is_whole(Text contents) {
    size_t section, count = find_sections(contents, &section);
    for (size_t i = 0; i < count; i++, section += SECTION_END)
        if (read_number(contents, section + CONTENTS_POSITION, 4) + read_number(contents, section + CONTENTS_SIZE, 4) >
            contents.length)
            return false;
    return count;
}

bool pe_has_section(Text contents, const char *name) {
    size_t section, count = find_sections(contents, &section);
    for (size_t i = 0; i < count; i++, section += SECTION_END)
        if (strncmp(contents.bytes + section, name, NAME_SIZE) == 0) return true;
    return false;
}
