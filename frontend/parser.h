// frontend/parser.h: source text to syntax tree. The parser keeps no state between calls.
#pragma once

#include "base/diagnostic.h"
#include "frontend/ast.h"
#include "frontend/token.h"

typedef struct ParseOptions {
    bool short_open_tag;   // `<?` opens code
    bool skip_shebang;     // a first line that starts with `#!` is not output
    bool starts_in_code;   // as in eval()
    bool is_stub;          // may declare the functions `clone`, `exit` and `die`
    NodeVector *literals;  // optional: receives the nodes made of strings' text and inline HTML
} ParseOptions;

// Returns the file's BLOCK, or NULL after an error.
Node *parse_source(const Source *source, ParseOptions options, Diagnostics *diagnostics);

// Every token, whitespace and comments included. Mistakes in the source are not reported: lexing goes on after them.
Tokens tokenize_source(const Source *source, ParseOptions options);

// Every token as the parser understood it, so that a keyword used as a name is a T_STRING. Stops at an error.
Tokens parse_source_to_tokens(const Source *source, ParseOptions options, Diagnostics *diagnostics);
