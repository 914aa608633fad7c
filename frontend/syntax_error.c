// frontend/syntax_error.c: PHP's wording of "unexpected X, expecting Y".
#include <string.h>

#include "frontend/parser_state.h"

enum { QUOTED_TEXT_LIMIT = 30 };

typedef struct TokenWording {
    const char *words;
    bool is_spelling;
} TokenWording;

static TokenWording wording_of(TokenKind kind) {
    static const TokenWording wordings[] = {
#define TOKEN(name, description) {description, false},
#define FIXED(name, spelling) {spelling, true},
#include "frontend/token.def"
    };
    if (kind == T_END) return (TokenWording){"end of file", false};
    if (kind < T_BEFORE_FIRST) return (TokenWording){text_format("%c", kind).bytes, true};
    return wordings[kind - T_BEFORE_FIRST - 1];
}

static bool is_quote(char character) { return character == '"' || character == '\''; }

// The token's first line, without its own quotes, and cut short when long.
static Text excerpt(Text text) {
    const char *newline = memchr(text.bytes, '\n', text.length);
    size_t end = newline ? (size_t)(newline - text.bytes) : text.length;
    size_t start = end > 0 && is_quote(text.bytes[0]);
    if (end > start && is_quote(text.bytes[end - 1])) end--;
    if (end - start <= QUOTED_TEXT_LIMIT + strlen("...")) return text_slice(text, start, end);
    return text_format("%.*s...", QUOTED_TEXT_LIMIT, text.bytes + start);
}

static Text describe_unexpected(TokenKind kind, Text text) {
    TokenWording wording = wording_of(kind);
    if (kind == T_END) return text_of(wording.words);
    if (kind == '"') return text_of("double-quote mark");
    if (kind == T_BAD_CHARACTER) return text_format("character 0x%02X", (unsigned char)text.bytes[0]);
    if (wording.is_spelling) return text_format("token \"%s\"", wording.words);
    if (kind == T_CONSTANT_ENCAPSED_STRING && is_quote(text.bytes[0]))
        wording.words = text.bytes[0] == '"' ? "double-quoted string" : "single-quoted string";
    return text_format("%s \"%s\"", wording.words, excerpt(text).bytes);
}

static Text describe_expected(TokenKind kind) {
    TokenWording wording = wording_of(kind);
    if (kind == T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG) return text_of("token \"&\"");
    return wording.is_spelling ? text_format("\"%s\"", wording.words) : text_of(wording.words);
}

// PHP lists the end of the file, then operators of one character, then longer tokens, then other punctuation.
static size_t listing_rank(TokenKind kind) {
    static const char operators[] = "=?:|^<>.+-*/%!~@";
    static const char punctuation[] = ",]();{}[`\"$";
    if (kind == T_END || kind > T_BEFORE_FIRST) return kind;
    const char *found = strchr(operators, (int)kind);
    if (found) return 1 + (size_t)(found - operators);
    return T_AFTER_LAST + (size_t)(strchr(punctuation, (int)kind) - punctuation);
}

void parser_fail_on_token(Parser *parser, const TokenKind *expected, size_t expected_count) {
    TokenKind sorted[EXPECTED_TOKEN_LIMIT];
    for (size_t i = 0; i < expected_count; i++) {
        size_t place = 0;
        for (size_t other = 0; other < expected_count; other++)
            place += listing_rank(expected[other]) < listing_rank(expected[i]);
        sorted[place] = expected[i];
    }
    TextBuffer message = {0};
    text_append(&message, describe_unexpected(parser->token.kind, source_text_of(parser->source, parser->token.span)));
    for (size_t i = 0; i < expected_count; i++)
        text_append_format(&message, i ? " or %s" : ", expecting %s", describe_expected(sorted[i]).bytes);
    parser_fail(parser, SEVERITY_PARSE_ERROR, "syntax error, unexpected %s", text_finish(&message).bytes);
}
