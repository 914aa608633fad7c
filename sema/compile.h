// sema/compile.h: from one source file to its IR. The compiler and eval/ both start here.
#pragma once

#include "sema/ir.h"

typedef enum SourceKind {
    SOURCE_ENTRY,  // may start with a shebang
    SOURCE_INCLUDED,
    SOURCE_EVAL,  // starts in PHP code
} SourceKind;

// Parses, resolves, checks and lowers. After an error the file has no routines, and its unit raises that error when it
// is loaded. Obeys the INI settings `short_open_tag`, `zend.assertions`, `zend.multibyte` and `disable_functions`.
File *compile_source(const Source *source, SourceKind kind);
