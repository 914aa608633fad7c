// rt/core/request/ini_apply.c: reads "name=value" as `php -d` does.
#include <stdlib.h>

#include "rt/core/errors/state.h"
#include "rt/core/library/builtin.h"
#include "rt/core/request/ini.h"
#include "rt/core/values/convert.h"

static StateKey configured_key = {.size = sizeof(Array *)}, file_key = {.size = sizeof(String *)};

typedef struct Reader {
    const char *next, *end;
} Reader;

static char peek(Reader *reader) {
    while (reader->next < reader->end && (*reader->next == ' ' || *reader->next == '\t')) reader->next++;
    return reader->next < reader->end ? *reader->next : '\0';
}

static void add_quoted(Reader *reader, Buffer *text) {
    char quote = *reader->next++;
    for (; reader->next < reader->end && *reader->next != quote; reader->next++) {
        const char *following = reader->next + 1;
        if (quote == '"' && *reader->next == '\\' && following < reader->end && strchr("\"\\$", *following))
            reader->next++;
        buffer_add_byte(text, *reader->next);
    }
    if (reader->next < reader->end) reader->next++;
}

static void add_word(Reader *reader, Buffer *text) {
    const char *start = reader->next++;
    while (reader->next < reader->end && !strchr(" \t|&^~!()\"';=", *reader->next)) reader->next++;
    size_t length = (size_t)(reader->next - start);
    Constant *constant = builtin_constant_find(start, length);
    if (!constant) {
        buffer_add(text, start, length);
        return;
    }
    String *value = value_to_string(*constant_value(constant));
    buffer_add_string(text, value);
    string_release(value);
}

static int32_t to_int(OWNED String *text) {
    int32_t integer = (int32_t)strtol(text->bytes, NULL, 10);
    string_release(text);
    return integer;
}

static String *read_expression(Reader *reader);

// operand: '~' operand | '!' operand | '(' expression ')' | (word | quoted)*
static String *read_operand(Reader *reader) {
    stack_check();
    char first = peek(reader);
    if (first && strchr("~!(", first)) reader->next++;
    if (first == '~') return string_from_int(~to_int(read_operand(reader)));
    if (first == '!') return string_from_int(!to_int(read_operand(reader)));
    if (first == '(') {
        String *inner = read_expression(reader);
        if (peek(reader) == ')') reader->next++;
        return inner;
    }
    Buffer text = {0};
    for (const char *gap = reader->next; !strchr("|&^~!();=", peek(reader)); gap = reader->next) {
        bool is_quoted = *reader->next == '"' || *reader->next == '\'';
        if (!is_quoted) buffer_add(&text, gap, (size_t)(reader->next - gap));
        (is_quoted ? add_quoted : add_word)(reader, &text);
    }
    return buffer_finish(&text);
}

// expression: operand (('|' | '&' | '^') operand)*
static String *read_expression(Reader *reader) {
    String *result = read_operand(reader);
    for (char symbol; (symbol = peek(reader)) && strchr("|&^", symbol);) {
        reader->next++;
        int32_t left = to_int(result), right = to_int(read_operand(reader));
        result = string_from_int(symbol == '|' ? left | right : symbol == '&' ? left & right : left ^ right);
    }
    return result;
}

static String *read_value(const char *text, size_t length) {
    static const char *const keywords[] = {"on", "yes", "true", "off", "no", "false", "none", "null"};
    enum { TRUE_KEYWORD_COUNT = 3 };
    for (size_t i = 0; i < LENGTH_OF(keywords); i++)
        if (bytes_compare_caseless(text, length, keywords[i], strlen(keywords[i])) == 0)
            return i < TRUE_KEYWORD_COUNT ? string_of_byte('1') : string_empty();
    char first = length ? ascii_lower(text[0]) : '\0';
    bool is_syntax = (first >= 'a' && first <= 'z') || (first >= '0' && first <= '9') || first == '"' || first == '\'';
    return is_syntax ? read_expression(&(Reader){text, text + length}) : string_new(text, length);
}

void ini_apply(const char *assignment, size_t length) {
    const char *equals = memchr(assignment, '=', length);
    String *name = string_new(assignment, equals ? (size_t)(equals - assignment) : length);
    String *value = equals ? read_value(equals + 1, length - name->length - 1) : string_of_byte('1');
    ini_configure(name, value);
    string_release(value);
    string_release(name);
}

void ini_configure(String *name, String *value) {
    Setting setting = ini_find(name->bytes, name->length);
    error_state()->is_configuring = true;
    if (setting != INI_COUNT) ini_change(setting, value, INI_STAGE_STARTUP);
    error_state()->is_configuring = false;
    Array **configured = request_state(&configured_key);
    if (!*configured) *configured = array_new_hashed(0);
    array_set(*configured, key_name(name), value_string(string_retain(value)));
}

void ini_note_file(String *path) { *(String **)request_state(&file_key) = path; }
String *ini_file(void) { return *(String **)request_state(&file_key); }

String *ini_configured(String *name) {
    Array **configured = request_state(&configured_key);
    Value *found = *configured ? array_find_name(*configured, name) : NULL;
    return found ? found->string : NULL;
}
