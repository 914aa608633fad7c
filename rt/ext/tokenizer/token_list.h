// rt/ext/tokenizer/token_list.h: the compiler's own lexer and parser, run on a program's string.
#pragma once

#include "base/memory.h"
#include "frontend/token.h"
#include "rt/ext/api.h"

// Borrows the code. The tokens live in the arena until token_list_free.
typedef struct TokenList {
    const String *code;
    Tokens tokens;
    MemoryArena arena;
} TokenList;

typedef enum TokenReading {
    READ_EVERYTHING,  // without a message, and past __halt_compiler();
    READ_AS_LEXER,    // as token_get_all()
    READ_AS_PARSER,   // as with TOKEN_PARSE
} TokenReading;

// May warn, and throw: the list must be freed even then.
TokenList token_list_read(const String *code, TokenReading reading);
static inline void token_list_free(TokenList *list) { memory_free_arena(&list->arena); }

static inline String *token_list_text(const TokenList *list, const Token *token) {
    return string_new(list->code->bytes + token->span.start, token->span.end - token->span.start);
}
