#include "frontend/token.h"

const char *token_kind_name(TokenKind kind) {
    static const char *const names[] = {
#define TOKEN(name, description) #name,
#include "frontend/token.def"
    };
    return kind > T_BEFORE_FIRST && kind < T_AFTER_LAST ? names[kind - T_BEFORE_FIRST - 1] : NULL;
}

bool token_kind_is_trivia(TokenKind kind) {
    return kind == T_WHITESPACE || kind == T_COMMENT || kind == T_DOC_COMMENT || kind == T_OPEN_TAG;
}
