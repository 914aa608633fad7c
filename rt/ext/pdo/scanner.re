// rt/ext/pdo/scanner.re: one scanner for each dialect. A quote that is never closed is plain text.
#include "rt/ext/pdo/scanner.h"

/*!re2c
    re2c:api = custom;
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYPEEK = "(unsigned char)*scanner->cursor";
    re2c:define:YYSKIP = "scanner->cursor++;";
    re2c:define:YYBACKUP = "marker = scanner->cursor;";
    re2c:define:YYRESTORE = "scanner->cursor = marker;";
    re2c:define:YYLESSTHAN = "scanner->cursor >= scanner->limit";
    re2c:yyfill:enable = 0;
    re2c:eof = 0;

    letter = [a-zA-Z_\x80-\xff];
    single_quoted = "'" [^']* "'";
    double_quoted = ["] [^"]* ["];
    single_escaped = "'" ([^'\\] | "''" | "\\" [^])* "'";
    double_escaped = ["] ([^"\\] | "\\" [^])* ["];
    dollar_quote = "$" (letter (letter | [0-9])*)? "$";
*/

/*!rules:re2c:common
    $                  { return SQL_END; }
    ":" [a-zA-Z0-9_]+  { return SQL_NAME; }
    "?"                { return SQL_QUESTION_MARK; }
    "/*"               { return skip_comment(scanner); }
    ":"{2,}            { return SQL_TEXT; }
    *                  { return SQL_TEXT; }
*/

/*!rules:re2c:mysql
    !use:common;
    "`" [^`]* "`" | ("#" | "--" [ \t\v\f\r]) [^\n]* | "?"{2,}  { return SQL_TEXT; }
*/

/*!rules:re2c:pgsql
    !use:common;
    double_quoted | [eE] single_escaped | "--" [^\r\n]* | letter (letter | [0-9$])*  { return SQL_TEXT; }
    "??"          { return SQL_ESCAPED_MARK; }
    dollar_quote  { return SQL_DOLLAR_QUOTE; }
*/

// PostgreSQL's comments nest.
static SqlToken skip_comment(SqlScanner *scanner) {
    bool nests = scanner->dialect == DIALECT_PGSQL || scanner->dialect == DIALECT_PGSQL_BACKSLASHES;
    for (size_t depth = 1; depth && scanner->cursor < scanner->limit;) {
        const char *at = scanner->cursor;
        bool closes = at[0] == '*' && at[1] == '/', opens = nests && at[0] == '/' && at[1] == '*';
        depth = depth + opens - closes;
        scanner->cursor += opens || closes ? 2 : 1;
    }
    return SQL_TEXT;
}

static SqlToken scan(SqlScanner *scanner) {
    const char *marker;
    switch (scanner->dialect) {
        case DIALECT_MYSQL: {
            /*!use:re2c:mysql
                single_escaped | double_escaped  { return SQL_TEXT; }
            */
        }
        case DIALECT_MYSQL_NO_BACKSLASHES: {
            /*!use:re2c:mysql
                single_quoted | double_quoted  { return SQL_TEXT; }
            */
        }
        case DIALECT_PGSQL: {
            /*!use:re2c:pgsql
                single_quoted  { return SQL_TEXT; }
            */
        }
        case DIALECT_PGSQL_BACKSLASHES: {
            /*!use:re2c:pgsql
                single_escaped  { return SQL_TEXT; }
            */
        }
    }
    return SQL_END;
}

// Without the flags, each quote of '\'\'\'... would start a search to the end.
SqlToken pdo_scan(SqlScanner *scanner) {
    const char *start = scanner->cursor;
    if (*start != '\'' && *start != '"') return scan(scanner);
    bool *is_unclosed = *start == '"' ? &scanner->has_unclosed_double : &scanner->has_unclosed_single;
    if (*is_unclosed) scanner->cursor++;
    else scan(scanner);
    *is_unclosed = scanner->cursor == start + 1;
    return SQL_TEXT;
}

SqlToken pdo_scan_dollar_quoted(SqlScanner *scanner) {
    const char *marker;
    /*!re2c
        $             { return SQL_END; }
        "??"          { return SQL_ESCAPED_MARK; }
        dollar_quote  { return SQL_DOLLAR_QUOTE; }
        *             { return SQL_TEXT; }
    */
}
