// frontend/lexer.re: a scanning function for each mode. The NUL after the source text stops every pattern.
#include "frontend/lexer.h"

#include <string.h>
#include <strings.h>

#include "frontend/literal.h"

typedef const unsigned char *Cursor;

// What a scanning function returns when it has only changed the mode.
enum { SCAN_AGAIN = -1 };

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = "lexer->cursor";
    re2c:define:YYMARKER = "marker";
    re2c:define:YYCTXMARKER = "context";
    re2c:yyfill:enable = 0;

    label_start = [a-zA-Z_\x80-\xff];
    label = label_start (label_start | [0-9])*;
    newline = "\r\n" | [\r\n];
    blanks = [ \t]*;
    whitespace = [ \t\r\n]+;
    block_comment = "/" "*" ([^*\x00] | "*"+ [^/*\x00])* "*"+ "/";
    line_comment = ("//" [^\x00\r\n]* | "#" ([^[\x00\r\n] [^\x00\r\n]*)?) [\r\n];
    gap = (whitespace | block_comment | line_comment)+;
    punctuation = [;:,.|^&+/*=%!~$<>?@()[\]-];

    digits = [0-9]+ ("_" [0-9]+)*;
    integer = digits
        | '0x' [0-9a-fA-F]+ ("_" [0-9a-fA-F]+)*
        | '0b' [01]+ ("_" [01]+)*
        | '0o' [0-7]+ ("_" [0-7]+)*;
    fraction = digits? "." digits | digits "." digits?;
    float = fraction | (digits | fraction) 'e' [+-]? digits;
*/

static bool is_label_start(unsigned char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' || byte >= 0x80;
}

static bool is_label_part(unsigned char byte) { return is_label_start(byte) || (byte >= '0' && byte <= '9'); }
static bool is_line_end(unsigned char byte) { return byte == '\n' || byte == '\r'; }

static Cursor skip_blanks(Cursor cursor) {
    while (*cursor == ' ' || *cursor == '\t') cursor++;
    return cursor;
}

static int push_mode(Lexer *lexer, LexerMode mode, int kind) {
    VECTOR_PUSH(&lexer->outer_modes, lexer->mode);
    lexer->mode = mode;
    return kind;
}

static int pop_mode(Lexer *lexer, int kind) {
    if (lexer->outer_modes.count) lexer->mode = VECTOR_POP(&lexer->outer_modes);
    return kind;
}

static int set_mode(Lexer *lexer, LexerMode mode, int kind) {
    lexer->mode = mode;
    return kind;
}

// Gives back all of the match but its first bytes.
static int keep(Lexer *lexer, size_t length, int kind) {
    lexer->cursor = lexer->token_start + length;
    return kind;
}

// HTML

// The length of the open tag at the cursor, or zero.
static size_t measure_open_tag(const Lexer *lexer, Cursor cursor) {
    if (cursor[0] != '<' || cursor[1] != '?') return 0;
    if (cursor[2] == '=') return 3;
    if (strncasecmp((const char *)cursor + 2, "php", 3) == 0) {
        if (cursor + 5 == lexer->limit) return 5;
        if (cursor[5] == '\r' && cursor[6] == '\n') return 7;
        if (cursor[5] == ' ' || cursor[5] == '\t' || is_line_end(cursor[5])) return 6;
    }
    return lexer->short_open_tag ? 2 : 0;
}

static int scan_html(Lexer *lexer) {
    size_t tag_length = measure_open_tag(lexer, lexer->cursor);
    lexer->cursor += tag_length;
    if (tag_length) return set_mode(lexer, LEXER_IN_CODE, tag_length == 3 ? T_OPEN_TAG_WITH_ECHO : T_OPEN_TAG);
    while (lexer->cursor < lexer->limit && !measure_open_tag(lexer, lexer->cursor)) lexer->cursor++;
    return T_INLINE_HTML;
}

// Comments

static int finish_line_comment(Lexer *lexer) {
    Cursor cursor = lexer->cursor;
    while (cursor < lexer->limit && !is_line_end(*cursor) && !(cursor[0] == '?' && cursor[1] == '>')) cursor++;
    lexer->cursor = cursor;
    return T_COMMENT;
}

static int finish_block_comment(Lexer *lexer, TokenKind kind) {
    Cursor end = memmem(lexer->cursor, (size_t)(lexer->limit - lexer->cursor), "*/", 2);
    lexer->cursor = end ? end + 2 : lexer->limit;
    return (int)kind;
}

// Strings

static bool starts_interpolation(Cursor cursor) {
    if (cursor[0] == '$') return is_label_start(cursor[1]) || cursor[1] == '{';
    return cursor[0] == '{' && cursor[1] == '$';
}

// Where the text of a quoted string stops: at its quote, at the end of the source, or at an interpolation.
static Cursor skip_quoted_text(const Lexer *lexer, Cursor cursor, unsigned char quote) {
    while (cursor < lexer->limit && *cursor != quote && (quote == '\'' || !starts_interpolation(cursor)))
        cursor += *cursor == '\\' && cursor + 1 < lexer->limit ? 2 : 1;
    return cursor;
}

static int finish_single_quoted(Lexer *lexer) {
    lexer->cursor = skip_quoted_text(lexer, lexer->cursor, '\'');
    if (lexer->cursor == lexer->limit) return T_ENCAPSED_AND_WHITESPACE;
    lexer->cursor++;
    return T_CONSTANT_ENCAPSED_STRING;
}

static int finish_double_quoted(Lexer *lexer) {
    Cursor end = skip_quoted_text(lexer, lexer->cursor, '"');
    if (*end != '"') return set_mode(lexer, LEXER_IN_DOUBLE_QUOTES, '"');
    lexer->cursor = end + 1;
    return T_CONSTANT_ENCAPSED_STRING;
}

// Whether the line that starts here closes the heredoc. As in PHP, something must follow the label.
static bool closes_heredoc(const Lexer *lexer, Cursor line) {
    Text label = VECTOR_LAST(&lexer->heredoc_labels);
    Cursor word = skip_blanks(line);
    return label.length < (size_t)(lexer->limit - word) && memcmp(word, label.bytes, label.length) == 0 &&
           !is_label_part(word[label.length]);
}

static int open_heredoc(Lexer *lexer) {
    Cursor label = skip_blanks(lexer->token_start + (*lexer->token_start == '<' ? 3 : 4));
    lexer->mode = *label == '\'' ? LEXER_IN_NOWDOC : LEXER_IN_HEREDOC;
    if (!is_label_start(*label)) label++;
    size_t length = 0;
    while (is_label_part(label[length])) length++;
    VECTOR_PUSH(&lexer->heredoc_labels, text_copy((const char *)label, length));
    if (closes_heredoc(lexer, lexer->cursor)) lexer->mode = LEXER_AT_HEREDOC_END;
    return T_START_HEREDOC;
}

static int scan_heredoc_text(Lexer *lexer) {
    bool interpolates = lexer->mode == LEXER_IN_HEREDOC;
    while (lexer->cursor < lexer->limit && !(interpolates && starts_interpolation(lexer->cursor))) {
        unsigned char byte = *lexer->cursor++;
        if (is_line_end(byte) && closes_heredoc(lexer, lexer->cursor))
            return set_mode(lexer, LEXER_AT_HEREDOC_END, T_ENCAPSED_AND_WHITESPACE);
        if (byte == '\\' && interpolates && lexer->cursor < lexer->limit && !is_line_end(*lexer->cursor))
            lexer->cursor++;
    }
    return T_ENCAPSED_AND_WHITESPACE;
}

static int scan_heredoc_end(Lexer *lexer) {
    lexer->cursor = skip_blanks(lexer->cursor) + VECTOR_POP(&lexer->heredoc_labels).length;
    return set_mode(lexer, LEXER_IN_CODE, T_END_HEREDOC);
}

static int scan_string_text(Lexer *lexer) {
    if (lexer->mode == LEXER_IN_HEREDOC) return scan_heredoc_text(lexer);
    unsigned char quote = lexer->mode == LEXER_IN_BACKTICKS ? '`' : '"';
    if (*lexer->cursor == quote) return keep(lexer, 1, set_mode(lexer, LEXER_IN_CODE, quote));
    lexer->cursor = skip_quoted_text(lexer, lexer->cursor, quote);
    return T_ENCAPSED_AND_WHITESPACE;
}

static int scan_interpolated(Lexer *lexer) {
    Cursor marker;
    /*!re2c
        "${"                                 { return push_mode(lexer, LEXER_AFTER_DOLLAR_BRACE, T_DOLLAR_OPEN_CURLY_BRACES); }
        "{" / "$"                            { return push_mode(lexer, LEXER_IN_CODE, T_CURLY_OPEN); }
        "$" label / "["                      { return push_mode(lexer, LEXER_IN_OFFSET, T_VARIABLE); }
        "$" label / "->" label_start         { return push_mode(lexer, LEXER_AFTER_ARROW, T_VARIABLE); }
        "$" label / "?->" label_start        { return push_mode(lexer, LEXER_AFTER_ARROW, T_VARIABLE); }
        "$" label                            { return T_VARIABLE; }
        *                                    { lexer->cursor = lexer->token_start; return scan_string_text(lexer); }
    */
}

static int scan_after_dollar_brace(Lexer *lexer) {
    Cursor marker;
    lexer->mode = LEXER_IN_CODE;
    /*!re2c
        label / [[}]                         { return T_STRING_VARNAME; }
        *                                    { return keep(lexer, 0, SCAN_AGAIN); }
    */
}

static int scan_offset(Lexer *lexer) {
    Cursor marker;
    /*!re2c
        integer                              { return T_NUM_STRING; }
        "$" label                            { return T_VARIABLE; }
        label                                { return T_STRING; }
        "]"                                  { return pop_mode(lexer, ']'); }
        punctuation | [{}"`]                 { return *lexer->token_start; }
        [ \t\r\n\\'#]                        { return keep(lexer, 0, pop_mode(lexer, T_ENCAPSED_AND_WHITESPACE)); }
        *                                    { return T_BAD_CHARACTER; }
    */
}

// Code

static int scan_after_arrow(Lexer *lexer) {
    Cursor marker;
    /*!re2c
        whitespace                           { return T_WHITESPACE; }
        "#" | "//"                           { return finish_line_comment(lexer); }
        "/" "**" whitespace                  { return finish_block_comment(lexer, T_DOC_COMMENT); }
        "/" "*"                              { return finish_block_comment(lexer, T_COMMENT); }
        "->"                                 { return T_OBJECT_OPERATOR; }
        "?->"                                { return T_NULLSAFE_OBJECT_OPERATOR; }
        label                                { return pop_mode(lexer, T_STRING); }
        *                                    { return keep(lexer, 0, pop_mode(lexer, SCAN_AGAIN)); }
    */
}

static int classify_integer(const Lexer *lexer) {
    size_t length = (size_t)(lexer->cursor - lexer->token_start);
    return decode_integer_literal((const char *)lexer->token_start, length).overflows ? T_DNUMBER : T_LNUMBER;
}

static int scan_code(Lexer *lexer) {
    Cursor marker;
    Cursor context;
    /*!re2c
        whitespace                           { return T_WHITESPACE; }
        "#" | "//"                           { return finish_line_comment(lexer); }
        "/" "**" whitespace                  { return finish_block_comment(lexer, T_DOC_COMMENT); }
        "/" "*"                              { return finish_block_comment(lexer, T_COMMENT); }
        "?>" newline?                        { return set_mode(lexer, LEXER_IN_HTML, T_CLOSE_TAG); }

        '__CLASS__'                          { return T_CLASS_C; }
        '__DIR__'                            { return T_DIR; }
        '__FILE__'                           { return T_FILE; }
        '__FUNCTION__'                       { return T_FUNC_C; }
        '__LINE__'                           { return T_LINE; }
        '__METHOD__'                         { return T_METHOD_C; }
        '__NAMESPACE__'                      { return T_NS_C; }
        '__PROPERTY__'                       { return T_PROPERTY_C; }
        '__TRAIT__'                          { return T_TRAIT_C; }
        '__halt_compiler'                    { return T_HALT_COMPILER; }
        'abstract'                           { return T_ABSTRACT; }
        'and'                                { return T_LOGICAL_AND; }
        'array'                              { return T_ARRAY; }
        'as'                                 { return T_AS; }
        'break'                              { return T_BREAK; }
        'callable'                           { return T_CALLABLE; }
        'case'                               { return T_CASE; }
        'catch'                              { return T_CATCH; }
        'class'                              { return T_CLASS; }
        'clone'                              { return T_CLONE; }
        'const'                              { return T_CONST; }
        'continue'                           { return T_CONTINUE; }
        'declare'                            { return T_DECLARE; }
        'default'                            { return T_DEFAULT; }
        'do'                                 { return T_DO; }
        'echo'                               { return T_ECHO; }
        'else'                               { return T_ELSE; }
        'elseif'                             { return T_ELSEIF; }
        'empty'                              { return T_EMPTY; }
        'enddeclare'                         { return T_ENDDECLARE; }
        'endfor'                             { return T_ENDFOR; }
        'endforeach'                         { return T_ENDFOREACH; }
        'endif'                              { return T_ENDIF; }
        'endswitch'                          { return T_ENDSWITCH; }
        'endwhile'                           { return T_ENDWHILE; }
        'eval'                               { return T_EVAL; }
        'extends'                            { return T_EXTENDS; }
        'final'                              { return T_FINAL; }
        'finally'                            { return T_FINALLY; }
        'fn'                                 { return T_FN; }
        'for'                                { return T_FOR; }
        'foreach'                            { return T_FOREACH; }
        'function'                           { return T_FUNCTION; }
        'global'                             { return T_GLOBAL; }
        'goto'                               { return T_GOTO; }
        'if'                                 { return T_IF; }
        'implements'                         { return T_IMPLEMENTS; }
        'include'                            { return T_INCLUDE; }
        'include_once'                       { return T_INCLUDE_ONCE; }
        'instanceof'                         { return T_INSTANCEOF; }
        'insteadof'                          { return T_INSTEADOF; }
        'interface'                          { return T_INTERFACE; }
        'isset'                              { return T_ISSET; }
        'list'                               { return T_LIST; }
        'match'                              { return T_MATCH; }
        'namespace'                          { return T_NAMESPACE; }
        'new'                                { return T_NEW; }
        'or'                                 { return T_LOGICAL_OR; }
        'print'                              { return T_PRINT; }
        'private'                            { return T_PRIVATE; }
        'private(set)'                       { return T_PRIVATE_SET; }
        'protected'                          { return T_PROTECTED; }
        'protected(set)'                     { return T_PROTECTED_SET; }
        'public'                             { return T_PUBLIC; }
        'public(set)'                        { return T_PUBLIC_SET; }
        'readonly'                           { return T_READONLY; }
        'require'                            { return T_REQUIRE; }
        'require_once'                       { return T_REQUIRE_ONCE; }
        'return'                             { return T_RETURN; }
        'static'                             { return T_STATIC; }
        'switch'                             { return T_SWITCH; }
        'throw'                              { return T_THROW; }
        'trait'                              { return T_TRAIT; }
        'try'                                { return T_TRY; }
        'unset'                              { return T_UNSET; }
        'use'                                { return T_USE; }
        'var'                                { return T_VAR; }
        'while'                              { return T_WHILE; }
        'xor'                                { return T_LOGICAL_XOR; }
        'yield'                              { return T_YIELD; }
        'exit' | 'die'                       { return T_EXIT; }
        'yield' gap 'from' / [^a-zA-Z0-9_\x80-\xff] { return T_YIELD_FROM; }
        'enum' / gap ('extends' | 'implements') { return T_STRING; }
        'enum' / gap label_start             { return T_ENUM; }

        'namespace' ("\\" label)+            { return T_NAME_RELATIVE; }
        label ("\\" label)+                  { return T_NAME_QUALIFIED; }
        ("\\" label)+                        { return T_NAME_FULLY_QUALIFIED; }
        label                                { return T_STRING; }
        "$" label                            { return T_VARIABLE; }
        integer                              { return classify_integer(lexer); }
        float                                { return T_DNUMBER; }

        'b'? "'"                             { return finish_single_quoted(lexer); }
        'b'? ["]                             { return finish_double_quoted(lexer); }
        'b'? "<<<" blanks (label | "'" label "'" | ["] label ["]) newline { return open_heredoc(lexer); }
        "`"                                  { return set_mode(lexer, LEXER_IN_BACKTICKS, '`'); }

        "(" blanks ('int' | 'integer') blanks ")"           { return T_INT_CAST; }
        "(" blanks ('float' | 'double' | 'real') blanks ")" { return T_DOUBLE_CAST; }
        "(" blanks ('string' | 'binary') blanks ")"         { return T_STRING_CAST; }
        "(" blanks ('bool' | 'boolean') blanks ")"          { return T_BOOL_CAST; }
        "(" blanks 'array' blanks ")"                       { return T_ARRAY_CAST; }
        "(" blanks 'object' blanks ")"                      { return T_OBJECT_CAST; }
        "(" blanks 'unset' blanks ")"                       { return T_UNSET_CAST; }
        "(" blanks 'void' blanks ")"                        { return T_VOID_CAST; }

        "#["                                 { return T_ATTRIBUTE; }
        "+="                                 { return T_PLUS_EQUAL; }
        "-="                                 { return T_MINUS_EQUAL; }
        "*="                                 { return T_MUL_EQUAL; }
        "/="                                 { return T_DIV_EQUAL; }
        ".="                                 { return T_CONCAT_EQUAL; }
        "%="                                 { return T_MOD_EQUAL; }
        "&="                                 { return T_AND_EQUAL; }
        "|="                                 { return T_OR_EQUAL; }
        "^="                                 { return T_XOR_EQUAL; }
        "<<="                                { return T_SL_EQUAL; }
        ">>="                                { return T_SR_EQUAL; }
        "??="                                { return T_COALESCE_EQUAL; }
        "||"                                 { return T_BOOLEAN_OR; }
        "&&"                                 { return T_BOOLEAN_AND; }
        "=="                                 { return T_IS_EQUAL; }
        "==="                                { return T_IS_IDENTICAL; }
        "!=="                                { return T_IS_NOT_IDENTICAL; }
        "<="                                 { return T_IS_SMALLER_OR_EQUAL; }
        ">="                                 { return T_IS_GREATER_OR_EQUAL; }
        "<=>"                                { return T_SPACESHIP; }
        "<<"                                 { return T_SL; }
        ">>"                                 { return T_SR; }
        "++"                                 { return T_INC; }
        "--"                                 { return T_DEC; }
        "=>"                                 { return T_DOUBLE_ARROW; }
        "::"                                 { return T_DOUBLE_COLON; }
        "\\"                                 { return T_NS_SEPARATOR; }
        "..."                                { return T_ELLIPSIS; }
        "??"                                 { return T_COALESCE; }
        "**"                                 { return T_POW; }
        "**="                                { return T_POW_EQUAL; }
        "|>"                                 { return T_PIPE; }
        "!=" | "<>"                          { return T_IS_NOT_EQUAL; }
        "->"                                 { return push_mode(lexer, LEXER_AFTER_ARROW, T_OBJECT_OPERATOR); }
        "?->"                                { return push_mode(lexer, LEXER_AFTER_ARROW, T_NULLSAFE_OBJECT_OPERATOR); }
        "&" / gap? ("$" | "...")             { return T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG; }
        "&"                                  { return T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG; }
        "{"                                  { return push_mode(lexer, LEXER_IN_CODE, '{'); }
        "}"                                  { return pop_mode(lexer, '}'); }
        punctuation                          { return *lexer->token_start; }
        *                                    { return T_BAD_CHARACTER; }
    */
}

static int scan(Lexer *lexer) {
    if (lexer->cursor == lexer->limit) return T_END;
    switch (lexer->mode) {
    case LEXER_IN_HTML: return scan_html(lexer);
    case LEXER_IN_CODE: return scan_code(lexer);
    case LEXER_AFTER_ARROW: return scan_after_arrow(lexer);
    case LEXER_IN_DOUBLE_QUOTES:
    case LEXER_IN_BACKTICKS:
    case LEXER_IN_HEREDOC: return scan_interpolated(lexer);
    case LEXER_IN_NOWDOC: return scan_heredoc_text(lexer);
    case LEXER_AT_HEREDOC_END: return scan_heredoc_end(lexer);
    case LEXER_AFTER_DOLLAR_BRACE: return scan_after_dollar_brace(lexer);
    case LEXER_IN_OFFSET: return scan_offset(lexer);
    }
}

uint32_t lexer_count_line_ends(const char *bytes, size_t length) {
    uint32_t count = 0;
    for (size_t i = 0; i < length; i++) count += bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n');
    return count;
}

Lexer lexer_start(const Source *source, ParseOptions options) {
    Cursor text = (Cursor)source->text.bytes;
    Lexer lexer = {
        .text = text,
        .cursor = text,
        .limit = text + source->text.length,
        .line = 1,
        .short_open_tag = options.short_open_tag,
        .mode = options.starts_in_code ? LEXER_IN_CODE : LEXER_IN_HTML,
    };
    bool has_shebang = options.skip_shebang && text_starts_with(source->text, "#!");
    Cursor shebang_end = has_shebang ? memchr(text, '\n', source->text.length) : NULL;
    if (shebang_end) {
        lexer.cursor = shebang_end + 1;
        lexer.line++;
    }
    return lexer;
}

Token lexer_next(Lexer *lexer) {
    lexer->token_start = lexer->cursor;
    int kind = SCAN_AGAIN;
    while (kind == SCAN_AGAIN) kind = scan(lexer);
    Span span = {(uint32_t)(lexer->token_start - lexer->text), (uint32_t)(lexer->cursor - lexer->text), lexer->line, 0};
    lexer->line += lexer_count_line_ends((const char *)lexer->token_start, span.end - span.start);
    span.end_line = lexer->line;
    return (Token){(TokenKind)kind, span};
}

Tokens tokenize_source(const Source *source, ParseOptions options) {
    Tokens tokens = {0};
    Lexer lexer = lexer_start(source, options);
    for (Token token = lexer_next(&lexer); token.kind != T_END; token = lexer_next(&lexer)) VECTOR_PUSH(&tokens, token);
    return tokens;
}
