// driver/elf.h: questions about an executable's bytes, which may be any bytes at all.
#pragma once

#include "base/text.h"

// Whether its table of sections, which a linker writes last, is all there.
bool elf_is_whole(Text contents);
bool elf_has_section(Text contents, const char *name);
