// frontend/parser_state.h: what the grammar's actions work with. Private to the frontend.
// An action that finds an error records it and carries on; the parse then stops at the next token.
#pragma once

#include "frontend/lexer.h"

// A syntax error names what was expected only when there are this few choices.
enum { EXPECTED_TOKEN_LIMIT = 4 };

typedef struct OpenBracket {
    char character;
    uint32_t line;
    Node *doc_comment;  // one that stood before an attribute, and belongs to what follows it
} OpenBracket;

typedef struct Parser {
    const Source *source;
    Diagnostics *diagnostics;
    ParseOptions options;
    Lexer lexer;
    Token token;        // the last one read
    uint32_t line;      // PHP's current line, which depends on whether the parser has had to look ahead
    Node *doc_comment;  // the last one that no declaration has claimed
    bool has_yield;     // in the function being parsed
    VECTOR(OpenBracket) open_brackets;
    Tokens *recorded;  // NULL unless the caller wants the tokens
    Node *file;
} Parser;

// parser.c

// The next token that the grammar sees, with its value if it has one.
Token parser_read_token(Parser *parser, Node **value);
// The keyword at `span` is used as a name: returns it as a STRING.
Node *parser_keyword_as_identifier(Parser *parser, Span span);
Node *parser_take_doc_comment(Parser *parser);
// Returns the HALT_COMPILER, and ends the tokens.
Node *parser_halt(Parser *parser, Span span);
// Reports an error on the current line.
void parser_fail(Parser *parser, Severity severity, const char *format, ...) CHECK_FORMAT(3, 4);

// grammar.y

void parser_run(Parser *parser);

// syntax_error.c

void parser_fail_on_token(Parser *parser, const TokenKind *expected, size_t expected_count);

// build.c

typedef enum ModifierTarget {
    MODIFIES_CLASS,
    MODIFIES_ANONYMOUS_CLASS,
    MODIFIES_PROPERTY,
    MODIFIES_METHOD,
    MODIFIES_CONSTANT,
    MODIFIES_PARAMETER,
    MODIFIES_HOOK,
} ModifierTarget;

Node *build_node(Parser *parser, NodeKind kind, Span span, Node *const children[NODE_CHILD_LIMIT]);
Node *build_list(Parser *parser, NodeKind kind, Span span, Node *first);  // empty when `first` is NULL
Node *build_append(Node *list, Node *item, Span span);
Node *build_name(Node *string, NameKind kind);
Node *build_array(Node *items, uint32_t flags, Span span);
Node *build_heredoc(Parser *parser, Span opening, Node *parts, Span closing);
Node *build_class_constant(Parser *parser, Node *class, Node *name, Span span);
Node *build_builtin_call(Parser *parser, const char *function, Node *arguments, Span span);
// Finishes a function whose body was entered with `outer_has_yield` put aside.
Node *build_function(Parser *parser, Node *function, uint32_t flags, uint32_t line, bool outer_has_yield);
Node *build_attributed(Node *declaration, Node *attributes);
uint32_t build_modifier(Parser *parser, uint32_t flags, NodeFlag modifier, ModifierTarget target);
// `modifiers` is a list of nodes that each carry one flag, or NULL.
uint32_t build_modifiers(Parser *parser, const Node *modifiers, ModifierTarget target);
