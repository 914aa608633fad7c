// rt/ext/standard/ini_scanner.re: one scanner for each state. Of two matches of one length, the earlier rule wins.
#include "rt/ext/standard/ini_scanner.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = scanner->cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    blank = [ \t];
    newline = "\r\n" | "\r" | "\n";
    comment = blank* ";" [^\r\n\x00]*;
    constant = [a-zA-Z_] [a-zA-Z0-9_]*;
    number = "-"? [0-9]+ | [0-9]* "." [0-9]+ | [0-9]+ "." [0-9]*;
    label = [^=\n\r\t;&|^$~(){}!"[\]\x00]+;
    dollar = "$" ([^{\x00] | "\\" [^\x00]);
    true = ('true' | 'on' | 'yes') blank*;
    false = ('false' | 'off' | 'no' | 'none') blank*;
    null = 'null' blank*;
*/

/*!rules:re2c:pieces
    "'" [^'\x00]+ "'"  { return token_between(scanner, INI_TOKEN_RAW, scanner->start + 1, scanner->cursor - 1); }
    "${"               { return INI_TOKEN_DOLLAR_CURLY; }
    blank* "\""        { return '"'; }
    constant           { return token(scanner, INI_TOKEN_CONSTANT); }
    number             { return token(scanner, INI_TOKEN_NUMBER); }
*/

static bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }

static int token_between(IniScanner *scanner, int kind, const char *start, const char *end) {
    scanner->start = start;
    scanner->end = end;
    return kind;
}

static int token(IniScanner *scanner, int kind) { return token_between(scanner, kind, scanner->start, scanner->cursor); }

static int trimmed(IniScanner *scanner, int kind, const char *end) {
    while (scanner->start < end && is_blank(*scanner->start)) scanner->start++;
    while (end > scanner->start && is_blank(end[-1])) end--;
    return token_between(scanner, kind, scanner->start, end);
}

static int enter(IniScanner *scanner, IniState state, int kind) {
    scanner->state = state;
    return kind;
}

static int end_line(IniScanner *scanner, int kind) {
    scanner->line++;
    return enter(scanner, IN_STATEMENT, kind);
}

static int give_back(IniScanner *scanner, int kind) {
    scanner->cursor = scanner->start;
    return kind;
}

static int scan_statement(IniScanner *scanner) {
    const char *marker;
    /*!local:re2c
        "["                 { return enter(scanner, scanner->is_raw ? IN_RAW_SECTION : IN_SECTION, INI_TOKEN_SECTION); }
        label "[" blank*    { return enter(scanner, IN_OFFSET, trimmed(scanner, INI_TOKEN_OFFSET, strchr(scanner->start, '['))); }
        true                { return INI_TOKEN_TRUE; }
        false               { return INI_TOKEN_FALSE; }
        null                { return INI_TOKEN_NULL; }
        label               { return trimmed(scanner, INI_TOKEN_LABEL, scanner->cursor); }
        blank* "=" blank*   { return enter(scanner, scanner->is_raw ? IN_RAW_VALUE : IN_VALUE, '='); }
        ["&|^$~(){}!\]]     { return *scanner->start; }
        blank+              { return ini_scan(scanner); }
        (blank* | comment) newline { return end_line(scanner, INI_TOKEN_END_OF_LINE); }
        *                   { return give_back(scanner, INI_TOKEN_END); }
    */
}

static int scan_value(IniScanner *scanner) {
    const char *marker;
    /*!local:re2c
        true                { return INI_TOKEN_TRUE; }
        false               { return INI_TOKEN_FALSE; }
        null                { return INI_TOKEN_NULL; }
        !use:pieces;
        (blank* | comment) newline { return end_line(scanner, INI_TOKEN_END_OF_LINE); }
        [&|^~!()] blank*    { return *scanner->start; }
        [=\x00]             { return enter(scanner, IN_STATEMENT, give_back(scanner, INI_TOKEN_END_OF_LINE)); }
        ([^$= \t\n\r;&|^~()!"'\x00] | dollar)+ { return token(scanner, INI_TOKEN_STRING); }
        blank+              { return token(scanner, INI_TOKEN_WHITESPACE); }
        *                   { return give_back(scanner, INI_TOKEN_END); }
    */
}

// It runs to a comment or the end of the line. In a quoted value, a comment can start only after the last quote.
static int raw_value(IniScanner *scanner) {
    const char *start = scanner->start, *end = start + strcspn(start, "\r\n");
    const char *quote = *start == '"' ? memrchr(start, '"', (size_t)(end - start)) : start;
    const char *comment = memchr(quote, ';', (size_t)(end - quote));
    scanner->cursor = end;
    trimmed(scanner, INI_TOKEN_RAW, comment ? comment : end);
    bool is_quoted = scanner->end - start > 1 && *start == '"' && scanner->end[-1] == '"';
    return token_between(scanner, INI_TOKEN_RAW, start + is_quoted, scanner->end - is_quoted);
}

static int scan_raw_value(IniScanner *scanner) {
    const char *marker;
    /*!local:re2c
        comment? newline    { return end_line(scanner, INI_TOKEN_END_OF_LINE); }
        [\x00]              { return enter(scanner, IN_STATEMENT, give_back(scanner, INI_TOKEN_END_OF_LINE)); }
        ";"                 { return give_back(scanner, INI_TOKEN_END); }
        *                   { return raw_value(scanner); }
    */
}

static int scan_bracketed(IniScanner *scanner) {
    const char *marker;
    /*!local:re2c
        !use:pieces;
        ([^$\n\r;"'\]\\\x00] | "\\" [^\x00] | dollar)+ { return token(scanner, INI_TOKEN_STRING); }
        *                   { return give_back(scanner, INI_TOKEN_END); }
    */
}

static int scan_offset(IniScanner *scanner) {
    const char *after = scanner->cursor + strspn(scanner->cursor, " \t");
    if (*after != ']') return scan_bracketed(scanner);
    scanner->cursor = after + 1;
    return enter(scanner, IN_STATEMENT, ']');
}

static int raw_section(IniScanner *scanner) {
    const char *start = scanner->start, *end = scanner->cursor;
    bool is_quoted = end - start > 1 && *start == '"' && end[-1] == '"';
    return token_between(scanner, INI_TOKEN_RAW, start + is_quoted, end - is_quoted);
}

static int scan_section(IniScanner *scanner) {
    if (*scanner->cursor != ']' && !scanner->is_raw) return scan_bracketed(scanner);
    /*!local:re2c
        "]" blank* newline? { return end_line(scanner, ']'); }
        [^\]\n\r\x00]+      { return raw_section(scanner); }
        *                   { return give_back(scanner, INI_TOKEN_END); }
    */
}

static int scan_quoted(IniScanner *scanner) {
    const char *at = scanner->cursor;
    if (*at == '"' || strncmp(at, "${", 2) == 0) {
        scanner->cursor += *at == '"' ? 1 + strspn(at + 1, " \t") : 2;
        return *at == '"' ? '"' : INI_TOKEN_DOLLAR_CURLY;
    }
    for (; *at && *at != '"' && !(at[0] == '$' && at[1] == '{'); at++) {
        // A backslash before the last quote of a line is no escape, so that "C:\folder\" works.
        if (*at == '\\' && at[1] && !(at[1] == '"' && strchr("\r\n", at[2]))) at++;
        scanner->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    scanner->cursor = at;
    return token(scanner, at > scanner->start ? INI_TOKEN_QUOTED : INI_TOKEN_END);
}

static int variable_name(IniScanner *scanner) {
    const char *fallback = memmem(scanner->start, (size_t)(scanner->cursor - scanner->start), ":-", 2);
    if (fallback) scanner->cursor = fallback;
    if (fallback != scanner->start) return trimmed(scanner, INI_TOKEN_VARIABLE, scanner->cursor);
    scanner->cursor += 2;
    return enter(scanner, IN_FALLBACK, INI_TOKEN_FALLBACK);
}

static int scan_variable(IniScanner *scanner) {
    /*!local:re2c
        label               { return variable_name(scanner); }
        "}"                 { return '}'; }
        *                   { return give_back(scanner, INI_TOKEN_END); }
    */
}

static int scan_fallback(IniScanner *scanner) {
    const char *marker;
    /*!local:re2c
        !use:pieces;
        "}"                 { return '}'; }
        ([^$\n\r;"'}\\\x00] | "\\" [^\x00] | dollar)+ { return token(scanner, INI_TOKEN_STRING); }
        *                   { return give_back(scanner, INI_TOKEN_END); }
    */
}

int ini_scan(IniScanner *scanner) {
    static int (*const scanners[])(IniScanner *) = {
        [IN_STATEMENT] = scan_statement, [IN_VALUE] = scan_value,         [IN_RAW_VALUE] = scan_raw_value,
        [IN_SECTION] = scan_section,     [IN_RAW_SECTION] = scan_section, [IN_OFFSET] = scan_offset,
        [IN_QUOTES] = scan_quoted,       [IN_VARIABLE] = scan_variable,   [IN_FALLBACK] = scan_fallback,
    };
    scanner->start = scanner->cursor;
    return scanners[scanner->state](scanner);
}
