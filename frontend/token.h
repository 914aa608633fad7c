// frontend/token.h: tokens, with the names and numbers that PHP programs see.
// A file's tokens cover its text without gaps, apart from a skipped shebang line.
#pragma once

#include "base/source.h"
#include "base/vector.h"

// A token of one character has that character as its kind.
typedef enum TokenKind {
    T_END = 0,
    T_BEFORE_FIRST = 259,
#define TOKEN(name, description) name,
#include "frontend/token.def"
    T_AFTER_LAST,
} TokenKind;

typedef struct Token {
    TokenKind kind;
    Span span;
} Token;

typedef VECTOR(Token) Tokens;

// "T_STRING" and the like; NULL for a token of one character, and for a number that is no token's.
const char *token_kind_name(TokenKind kind);

// Whitespace, comments and the open tag, which the grammar never sees.
bool token_kind_is_trivia(TokenKind kind);
