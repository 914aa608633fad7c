// driver/pe.h: reads just enough of an executable for Windows to check it. The contents may be anything.
#pragma once

#include "base/text.h"

// Whether it has all the bytes of its sections.
bool pe_is_whole(Text contents);
// An executable keeps only the first eight bytes of a section's name.
bool pe_has_section(Text contents, const char *name);
