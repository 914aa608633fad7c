// frontend/lexer.h: cuts source text into tokens.
// The lexer never fails and decodes nothing: a malformed literal is still a token, which the parser judges.
#pragma once

#include "frontend/parser.h"

typedef enum LexerMode {
    LEXER_IN_HTML,
    LEXER_IN_CODE,
    LEXER_AFTER_ARROW,  // where a keyword is a property's name
    LEXER_IN_DOUBLE_QUOTES,
    LEXER_IN_BACKTICKS,
    LEXER_IN_HEREDOC,
    LEXER_IN_NOWDOC,
    LEXER_AT_HEREDOC_END,
    LEXER_AFTER_DOLLAR_BRACE,
    LEXER_IN_OFFSET,  // between the brackets of "$a[0]"
} LexerMode;

typedef struct Lexer {
    const unsigned char *text;
    const unsigned char *cursor;
    const unsigned char *limit;
    const unsigned char *token_start;
    uint32_t line;  // at the cursor
    bool short_open_tag;
    LexerMode mode;
    VECTOR(LexerMode) outer_modes;
    VECTOR(Text) heredoc_labels;
} Lexer;

Lexer lexer_start(const Source *source, ParseOptions options);

// Returns T_END at the end of the text, and from then on.
Token lexer_next(Lexer *lexer);

// How many lines end in these bytes. The byte after them must be readable.
uint32_t lexer_count_line_ends(const char *bytes, size_t length);
