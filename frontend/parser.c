// frontend/parser.c: feeds the grammar with tokens, and raises the errors that PHP finds while it reads them.
#include <string.h>

#include "base/memory.h"
#include "frontend/literal.h"
#include "frontend/parser_state.h"

void parser_fail(Parser *parser, Severity severity, const char *format, ...) {
    Span span = parser->token.span;
    span.line = parser->line;
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add(parser->diagnostics, severity, span, text_format_list(format, arguments));
    va_end(arguments);
}

static Text token_text(const Parser *parser) { return source_text_of(parser->source, parser->token.span); }

// Brackets

static void open_bracket(Parser *parser, char character) {
    VECTOR_PUSH(&parser->open_brackets,
                (OpenBracket){character, parser->line,
                              parser->token.kind == T_ATTRIBUTE ? parser_take_doc_comment(parser) : NULL});
}

static void fail_on_unclosed(Parser *parser, const char *ending) {
    OpenBracket open = VECTOR_LAST(&parser->open_brackets);
    const char *where = open.line == parser->line ? "" : text_format(" on line %u", open.line).bytes;
    parser_fail(parser, SEVERITY_PARSE_ERROR, "Unclosed '%c'%s%s", open.character, where, ending);
}

static void close_bracket(Parser *parser, char opening, char closing) {
    if (!parser->open_brackets.count)
        parser_fail(parser, SEVERITY_PARSE_ERROR, "Unmatched '%c'", closing);
    else if (VECTOR_LAST(&parser->open_brackets).character != opening)
        fail_on_unclosed(parser, text_format(" does not match '%c'", closing).bytes);
    else if (VECTOR_POP(&parser->open_brackets).doc_comment)
        parser->doc_comment = parser->open_brackets.items[parser->open_brackets.count].doc_comment;
}

static void match_brackets(Parser *parser) {
    switch ((int)parser->token.kind) {
    case '(': open_bracket(parser, '('); break;
    case '[':
    case T_ATTRIBUTE: open_bracket(parser, '['); break;
    case '{':
    case T_CURLY_OPEN:
    case T_DOLLAR_OPEN_CURLY_BRACES: open_bracket(parser, '{'); break;
    case ')': close_bracket(parser, '(', ')'); break;
    case ']': close_bracket(parser, '[', ']'); break;
    case '}':
        parser->doc_comment = NULL;
        close_bracket(parser, '{', '}');
        break;
    default: break;
    }
}

// Tokens

static void check_cast_spelling(Parser *parser) {
    static const char *const old_spellings[][2] = {
        {"integer", "int"}, {"double", "float"}, {"boolean", "bool"}, {"binary", "string"}};
    Text cast = token_text(parser);
    if (strcasestr(cast.bytes, "real"))
        parser_fail(parser, SEVERITY_PARSE_ERROR, "The (real) cast has been removed, use (float) instead");
    for (size_t i = 0; i < COUNT_OF(old_spellings); i++)
        if (strcasestr(cast.bytes, old_spellings[i][0]))
            parser_fail(parser, SEVERITY_DEPRECATED, "Non-canonical cast (%s) is deprecated, use the (%s) cast instead",
                        old_spellings[i][0], old_spellings[i][1]);
}

static void read_comment(Parser *parser) {
    Span span = parser->token.span;
    const char *start = parser->source->text.bytes + span.start;
    size_t length = span.end - span.start;
    if (start[0] == '/' && start[1] == '*' && (length < 4 || memcmp(start + length - 2, "*/", 2) != 0))
        diagnose(parser->diagnostics, SEVERITY_PARSE_ERROR, span, "Unterminated comment starting line %u", span.line);
    if (parser->token.kind == T_DOC_COMMENT) parser->doc_comment = node_new_string(token_text(parser), span);
}

static Node *string_after_prefix(const Parser *parser, const char *prefix) {
    Span span = parser->token.span;
    return node_new_string(text_slice(parser->source->text, span.start + strlen(prefix), span.end), span);
}

// The text of a heredoc is decoded once its indentation is known.
static Node *read_string_text(Parser *parser) {
    Node *string = string_after_prefix(parser, "");
    if (parser->lexer.mode == LEXER_IN_DOUBLE_QUOTES) decode_escapes(string, '"', parser->diagnostics);
    if (parser->lexer.mode == LEXER_IN_BACKTICKS) decode_escapes(string, '`', parser->diagnostics);
    return string;
}

static Node *read_value(Parser *parser) {
    Span span = parser->token.span;
    switch (parser->token.kind) {
    case T_LNUMBER:
    case T_DNUMBER: return decode_number(token_text(parser), span, parser->diagnostics);
    case T_CONSTANT_ENCAPSED_STRING: return decode_quoted_string(token_text(parser), span, parser->diagnostics);
    case T_ENCAPSED_AND_WHITESPACE: return read_string_text(parser);
    case T_STRING:
    case T_NAME_QUALIFIED:
    case T_STRING_VARNAME:
    case T_NUM_STRING:
    case T_INLINE_HTML: return string_after_prefix(parser, "");
    case T_VARIABLE: return string_after_prefix(parser, "$");
    case T_NAME_FULLY_QUALIFIED: return string_after_prefix(parser, "\\");
    case T_NAME_RELATIVE: return string_after_prefix(parser, "namespace\\");
    case T_INT_CAST:
    case T_DOUBLE_CAST:
    case T_STRING_CAST:
    case T_BOOL_CAST: check_cast_spelling(parser); return NULL;
    case T_END:
        if (parser->open_brackets.count) fail_on_unclosed(parser, "");
        return NULL;
    default: return NULL;
    }
}

// PHP counts the newline that ends `?>` or a heredoc's text with the next token, and none in an unclosed 'string.
static uint32_t line_after(const Parser *parser, Token token) {
    if (token.kind == T_CLOSE_TAG) return token.span.line;
    if (token.kind != T_ENCAPSED_AND_WHITESPACE) return token.span.end_line;
    if (parser->lexer.mode == LEXER_IN_CODE) return token.span.line;
    return token.span.end_line - (parser->lexer.mode == LEXER_AT_HEREDOC_END);
}

static void advance(Parser *parser) {
    bool in_offset = parser->lexer.mode == LEXER_IN_OFFSET;
    Token token = parser->token = lexer_next(&parser->lexer);
    parser->line = line_after(parser, token);
    if (parser->recorded && token.kind != T_END) VECTOR_PUSH(parser->recorded, token);
    if (token.kind == T_COMMENT || token.kind == T_DOC_COMMENT) read_comment(parser);
    if (!in_offset) match_brackets(parser);
}

static bool is_literal_text(TokenKind kind) {
    return kind == T_CONSTANT_ENCAPSED_STRING || kind == T_ENCAPSED_AND_WHITESPACE || kind == T_INLINE_HTML;
}

Token parser_read_token(Parser *parser, Node **value) {
    bool names_builtin = parser->options.is_stub && parser->token.kind == T_FUNCTION;
    do advance(parser);
    while (token_kind_is_trivia(parser->token.kind));
    if (names_builtin && (parser->token.kind == T_CLONE || parser->token.kind == T_EXIT)) parser->token.kind = T_STRING;
    *value = read_value(parser);
    if (parser->options.literals && is_literal_text(parser->token.kind)) VECTOR_PUSH(parser->options.literals, *value);
    if (parser->token.kind == T_CLOSE_TAG) parser->token.kind = ';';
    if (parser->token.kind == T_OPEN_TAG_WITH_ECHO) parser->token.kind = T_ECHO;
    parser->token.span.end_line = parser->line;
    return parser->token;
}

Node *parser_keyword_as_identifier(Parser *parser, Span span) {
    Text text = source_text_of(parser->source, span);
    if (text_is(text, "<?=")) parser_fail(parser, SEVERITY_PARSE_ERROR, "Cannot use \"<?=\" as an identifier");
    if (parser->recorded) {
        Token *token = &VECTOR_LAST(parser->recorded);
        while (token->span.start != span.start) token--;
        token->kind = T_STRING;
    }
    return node_new_string(text, span);
}

Node *parser_take_doc_comment(Parser *parser) {
    Node *comment = parser->doc_comment;
    parser->doc_comment = NULL;
    return comment;
}

Node *parser_halt(Parser *parser, Span span) {
    Node *halt = node_new(NODE_HALT_COMPILER, span);
    halt->integer = span.end;
    parser->lexer.cursor = parser->lexer.limit;
    Span data = {span.end, (uint32_t)parser->source->text.length, parser->line, parser->line};
    if (parser->recorded && data.start < data.end) VECTOR_PUSH(parser->recorded, (Token){T_INLINE_HTML, data});
    return halt;
}

static Node *parse(const Source *source, ParseOptions options, Diagnostics *diagnostics, Tokens *recorded) {
    Parser parser = {.source = source, .diagnostics = diagnostics, .options = options, .recorded = recorded};
    parser.lexer = lexer_start(source, options);
    parser.line = parser.lexer.line;
    parser_run(&parser);
    return diagnostics_error(diagnostics) ? NULL : parser.file;
}

Node *parse_source(const Source *source, ParseOptions options, Diagnostics *diagnostics) {
    return parse(source, options, diagnostics, NULL);
}

Tokens parse_source_to_tokens(const Source *source, ParseOptions options, Diagnostics *diagnostics) {
    Tokens tokens = {0};
    parse(source, options, diagnostics, &tokens);
    return tokens;
}
