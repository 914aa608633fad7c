// rt/ext/standard/ini_file.c: parse_ini_file() and parse_ini_string().
#include <stdlib.h>

#include "rt/ext/standard/ini_scanner.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// After an error every token is the end, so each rule returns at once.
typedef struct Parser {
    IniScanner scanner;
    int token;
    bool is_typed, has_sections;
    String *problem;
    Array *result, *section;  // the latter is borrowed
} Parser;

static void advance(Parser *parser) { parser->token = parser->problem ? INI_TOKEN_END : ini_scan(&parser->scanner); }

static void advance_in(Parser *parser, IniState state) {
    parser->scanner.state = state;
    advance(parser);
}

static String *token_text(const Parser *parser) { return string_between(parser->scanner.start, parser->scanner.end); }

// `expected` may be NULL.
static void fail(Parser *parser, const char *expected) {
    static const char *const names[] = {"TC_SECTION",      "TC_RAW",        "TC_CONSTANT",      "TC_NUMBER",
                                        "TC_STRING",       "TC_WHITESPACE", "TC_LABEL",         "TC_OFFSET",
                                        "TC_DOLLAR_CURLY", "TC_VARNAME",    "TC_QUOTED_STRING", "TC_FALLBACK",
                                        "BOOL_TRUE",       "BOOL_FALSE",    "NULL_NULL",        "END_OF_LINE"};
    if (parser->problem) return;
    char mark[] = {'\'', (char)parser->token, '\'', '\0'};
    const char *found = !parser->token                      ? "end of file"
                        : parser->token < INI_TOKEN_SECTION ? mark
                                                            : names[parser->token - INI_TOKEN_SECTION];
    parser->problem = string_format("syntax error, unexpected %s%s%s", found, expected ? ", expecting " : "",
                                    expected ? expected : "");
    parser->token = INI_TOKEN_END;
}

static void require(Parser *parser, int token, const char *expected) {
    if (parser->token != token) fail(parser, expected);
}

static bool add_pieces(Parser *parser, Buffer *text, bool expands_constants);

// variable: '${' name (':-' piece*)? '}'
static void add_variable(Parser *parser, Buffer *text) {
    IniState outer = parser->scanner.state;
    advance_in(parser, IN_VARIABLE);
    require(parser, INI_TOKEN_VARIABLE, "TC_VARNAME");
    if (parser->problem) return;
    String *name = token_text(parser), *configured = ini_configured(name);
    const char *value = configured ? configured->bytes : getenv(name->bytes);
    string_release(name);
    size_t start = text->length;
    advance(parser);
    bool has_fallback = parser->token == INI_TOKEN_FALLBACK;
    if (has_fallback) {
        advance(parser);
        add_pieces(parser, text, true);
    }
    require(parser, '}', has_fallback ? "'}'" : "TC_FALLBACK or '}'");
    if (value) {
        text->length = start;
        buffer_add_c(text, value);
    }
    advance_in(parser, outer);
}

static void add_unescaped(Parser *parser, Buffer *text) {
    for (const char *at = parser->scanner.start, *end = parser->scanner.end; at < end; at++) {
        if (*at == '\\' && at + 1 < end && byte_is_one_of(at[1], "\\\"$")) at++;
        buffer_add_byte(text, *at);
    }
    advance(parser);
}

// quoted: '"' (text | variable)* '"'
static void add_quoted(Parser *parser, Buffer *text) {
    IniState outer = parser->scanner.state;
    advance_in(parser, IN_QUOTES);
    while (parser->token == INI_TOKEN_QUOTED || parser->token == INI_TOKEN_DOLLAR_CURLY)
        (parser->token == INI_TOKEN_QUOTED ? add_unescaped : add_variable)(parser, text);
    require(parser, '"', "TC_DOLLAR_CURLY or TC_QUOTED_STRING or '\"'");
    advance_in(parser, outer);
}

static void add_word(Parser *parser, Buffer *text, bool expands_constants) {
    String *word = token_text(parser);
    Constant *constant = expands_constants && parser->token == INI_TOKEN_CONSTANT ? constant_find(word) : NULL;
    String *value = constant ? value_to_string(*constant_value(constant)) : string_retain(word);
    buffer_add_string(text, value);
    string_release(value);
    string_release(word);
    advance(parser);
}

// piece: variable | quoted | word. False if there is none.
static bool add_pieces(Parser *parser, Buffer *text, bool expands_constants) {
    stack_check();
    for (bool has_any = false;; has_any = true) {
        if (parser->token == INI_TOKEN_DOLLAR_CURLY)
            add_variable(parser, text);
        else if (parser->token == '"')
            add_quoted(parser, text);
        else if (parser->token >= INI_TOKEN_RAW && parser->token <= INI_TOKEN_WHITESPACE)
            add_word(parser, text, expands_constants);
        else
            return has_any;
    }
}

static int32_t take_int(OWNED Value value) {
    int32_t integer = (int32_t)(value.tag == TAG_STRING ? strtol(value.string->bytes, NULL, 10) : value_to_int(value));
    value_release(value);
    return integer;
}

static Value typed_number(OWNED String *text) {
    NumericPrefix prefix = parse_numeric_prefix(text->bytes, text->length);
    if (prefix.overflow) return value_string(text);
    string_release(text);
    return prefix.number;
}

static Value read_text(Parser *parser) {
    size_t number_length =
        parser->token == INI_TOKEN_NUMBER ? (size_t)(parser->scanner.end - parser->scanner.start) : 0;
    IniScanner ahead = parser->scanner;
    int next = number_length ? ini_scan(&ahead) : 0;
    bool is_number = number_length && next != '"' && (next < INI_TOKEN_RAW || next > INI_TOKEN_DOLLAR_CURLY);
    Buffer text = {0};
    if (!add_pieces(parser, &text, true)) fail(parser, NULL);
    return parser->is_typed && is_number ? typed_number(buffer_finish(&text)) : value_string(buffer_finish(&text));
}

static Value computed(const Parser *parser, int32_t number) {
    return parser->is_typed ? value_int(number) : value_string(string_from_int(number));
}

static Value read_expression(Parser *parser);

// operand: '~' operand | '!' operand | '(' expression ')' | piece+
static Value read_operand(Parser *parser) {
    int mark = parser->token;
    if (mark != '~' && mark != '!' && mark != '(') return read_text(parser);
    stack_check();
    advance(parser);
    if (mark == '~') return computed(parser, ~take_int(read_operand(parser)));
    if (mark == '!') return computed(parser, !take_int(read_operand(parser)));
    Value inner = read_expression(parser);
    require(parser, ')', "'^' or '|' or '&' or ')'");
    advance(parser);
    return inner;
}

// expression: operand (('|' | '&' | '^') operand)*
static Value read_expression(Parser *parser) {
    Value result = read_operand(parser);
    for (int mark; (mark = parser->token) == '|' || mark == '&' || mark == '^';) {
        advance(parser);
        int32_t left = take_int(result), right = take_int(read_operand(parser));
        result = computed(parser, mark == '|' ? left | right : mark == '&' ? left & right : left ^ right);
    }
    return result;
}

// After '='.
static Value read_value(Parser *parser) {
    advance(parser);
    int word = parser->token;
    if (!word && !parser->problem) word = INI_TOKEN_END_OF_LINE;
    if (word < INI_TOKEN_TRUE) return read_expression(parser);
    advance(parser);
    if (!parser->is_typed || word == INI_TOKEN_END_OF_LINE) return value_from_c(word == INI_TOKEN_TRUE ? "1" : "");
    return word == INI_TOKEN_NULL ? VALUE_NULL : value_bool(word == INI_TOKEN_TRUE);
}

// After '['.
static String *read_bracketed(Parser *parser, bool expands_constants) {
    Buffer text = {0};
    advance(parser);
    add_pieces(parser, &text, expands_constants);
    require(parser, ']', "']'");
    advance(parser);
    return buffer_finish(&text);
}

static void read_section(Parser *parser) {
    String *name = read_bracketed(parser, false);
    if (parser->has_sections) array_set(parser->result, key_string(name), value_array(parser->section = array_new(0)));
    string_release(name);
}

static void read_entry(Parser *parser) {
    String *name = token_text(parser);
    advance(parser);
    if (parser->token == '=') array_set(parser->section, key_string(name), read_value(parser));
    string_release(name);
}

static void read_element(Parser *parser) {
    String *name = token_text(parser), *offset = read_bracketed(parser, true);
    require(parser, '=', "'='");
    Value value = read_value(parser), *list = array_place(parser->section, key_string(name));
    if (list->tag != TAG_ARRAY) value_replace(list, value_array(array_new(0)));
    if (offset->length)
        array_set(list->array, key_string(offset), value);
    else
        array_append(list->array, value);
    string_release(offset);
    string_release(name);
}

static void read_statement(Parser *parser) {
    switch (parser->token) {
    case INI_TOKEN_SECTION: read_section(parser); break;
    case INI_TOKEN_LABEL: read_entry(parser); break;
    case INI_TOKEN_OFFSET: read_element(parser); break;
    case INI_TOKEN_END_OF_LINE: advance(parser); break;
    default: fail(parser, NULL);
    }
}

static Value parse(const String *text, const char *name, bool has_sections, int64_t mode) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *start = text->bytes + (strncmp(text->bytes, byte_order_mark, 3) == 0 ? 3 : 0);
    Parser parser = {.scanner = {.cursor = start, .is_raw = mode == CONSTANT_INI_SCANNER_RAW, .line = 1},
                     .is_typed = mode == CONSTANT_INI_SCANNER_TYPED,
                     .has_sections = has_sections};
    parser.section = parser.result = array_new(0);
    for (advance(&parser); parser.token;) read_statement(&parser);
    if (!parser.problem) return value_array(parser.result);
    raise_warning("%s in %s on line %u\n", parser.problem->bytes, name, parser.scanner.line);
    string_release(parser.problem);
    array_release(parser.result);
    return VALUE_FALSE;
}

static bool is_valid_mode(int64_t mode) {
    if (mode >= CONSTANT_INI_SCANNER_NORMAL && mode <= CONSTANT_INI_SCANNER_TYPED) return true;
    raise_warning("Invalid scanner mode");
    return false;
}

Value php_parse_ini_string(String *text, bool process_sections, int64_t mode) {
    return is_valid_mode(mode) ? parse(text, "Unknown", process_sections, mode) : VALUE_FALSE;
}

Value php_parse_ini_file(String *filename, bool process_sections, int64_t mode) {
    if (!filename->length) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    if (!filename->length) return VALUE_NULL;
    String *text = stream_read_file(filename, OPEN_USING_INCLUDE_PATH | OPEN_FOR_INCLUDE | OPEN_FOR_COMPILER, NULL);
    Value result = text && is_valid_mode(mode) ? parse(text, filename->bytes, process_sections, mode) : VALUE_FALSE;
    string_release(text);
    return result;
}
