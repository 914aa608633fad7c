// driver/pe_map.h: reads the map that the linker writes of an executable for Windows.
#pragma once

#include "base/text.h"

// Gives it in the form of an ELF file's, as far as size.c reads that. This map has only symbols, so what has none is
// counted with the one before it.
Text pe_map_in_common_form(Text map);
