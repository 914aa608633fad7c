// rt/ext/standard/scan.h: PHP's scanf formats.
#pragma once

#include "rt/core/library/builtin.h"

// What sscanf() returns. `variables` are references, and there may be none. Null after throwing.
Value scan_text(const String *text, const String *format, Variadic variables);
