// rt/ext/pdo/scanner.h: splits SQL just far enough to find its placeholders.
#pragma once

#include "rt/ext/pdo/driver.h"

typedef enum SqlToken {
    SQL_END,
    SQL_TEXT,
    SQL_NAME,           // :name
    SQL_QUESTION_MARK,  // ?
    SQL_ESCAPED_MARK,   // ??, which stands for a question mark that is no placeholder
    SQL_DOLLAR_QUOTE,   // $tag$, at either end of a string
} SqlToken;

// The text must have a NUL at `limit`, and may have others.
typedef struct SqlScanner {
    const char *cursor, *limit;
    PdoDialect dialect;
    bool has_unclosed_single, has_unclosed_double;  // a quote of that kind, which means that all the later ones are too
} SqlScanner;

// Moves the cursor past one token.
SqlToken pdo_scan(SqlScanner *scanner);
// The same inside a string in dollar quotes, where no other quote or comment begins.
SqlToken pdo_scan_dollar_quoted(SqlScanner *scanner);
