// sema/check/script.h: reads a source as the INI settings say, which with `zend.multibyte` includes changing its
// encoding.
#pragma once

#include "frontend/parser.h"

typedef enum SourceKind {
    SOURCE_ENTRY,  // may start with a shebang
    SOURCE_INCLUDED,
    SOURCE_EVAL,  // starts in PHP code
} SourceKind;

typedef struct Script {
    const Source *source;  // what the tree's spans point into
    ParseOptions options;
    Node *tree;  // NULL after an error
} Script;

Script script_parse(const Source *source, SourceKind kind, Diagnostics *diagnostics);
// Whether `declare(encoding=...)` may name it.
bool script_knows_encoding(Text name);
