// sema/lower/compile.h: from one source file to its IR. The compiler and eval/ both start here.
#pragma once

#include "sema/check/script.h"
#include "sema/ir/ir.h"

// Parses, resolves, checks and lowers. After an error the file has no routines, and its unit raises that error when it
// is loaded. Obeys the INI settings that compiler_apply_settings lists.
File *compile_source(const Source *source, SourceKind kind);
