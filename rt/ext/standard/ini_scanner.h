// rt/ext/standard/ini_scanner.h: the tokens of an INI file. What a byte means depends on where in a statement it is.
#pragma once

#include "rt/core/values/array.h"

// A punctuation mark is its own byte.
typedef enum IniTokenKind {
    INI_TOKEN_END,
    INI_TOKEN_SECTION = 256,
    INI_TOKEN_RAW,
    INI_TOKEN_CONSTANT,
    INI_TOKEN_NUMBER,
    INI_TOKEN_STRING,
    INI_TOKEN_WHITESPACE,
    INI_TOKEN_LABEL,
    INI_TOKEN_OFFSET,
    INI_TOKEN_DOLLAR_CURLY,
    INI_TOKEN_VARIABLE,
    INI_TOKEN_QUOTED,
    INI_TOKEN_FALLBACK,
    INI_TOKEN_TRUE,
    INI_TOKEN_FALSE,
    INI_TOKEN_NULL,
    INI_TOKEN_END_OF_LINE,
} IniTokenKind;

typedef enum IniState {
    IN_STATEMENT,
    IN_VALUE,
    IN_RAW_VALUE,
    IN_SECTION,
    IN_RAW_SECTION,
    IN_OFFSET,
    IN_QUOTES,
    IN_VARIABLE,
    IN_FALLBACK
} IniState;

// The text ends at its first NUL. The parser changes `state` on entering and leaving quotes and variables.
typedef struct IniScanner {
    const char *cursor;
    IniState state;
    bool is_raw;
    uint32_t line;
    const char *start, *end;  // the text of the last token; escapes in a quoted one are still there
} IniScanner;

int ini_scan(IniScanner *scanner);
