// rt/ext/standard/basic_getopt.c: PHP's getopt(), which skips what it does not know and stops at the first operand.
#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

typedef enum Need { NEED_UNKNOWN = -1, NEED_NOTHING, NEED_VALUE, NEED_OPTIONAL_VALUE } Need;

typedef struct Parser {
    Array *words;  // strings
    uint32_t next;
    Array *found;
} Parser;

static Need need_of_colons(const char *text) {
    return text[0] != ':' ? NEED_NOTHING : text[1] == ':' ? NEED_OPTIONAL_VALUE : NEED_VALUE;
}

static Need short_need(const String *options, char letter) {
    for (const char *next = options->bytes; byte_is_alphanumeric(*next); next += 1 + need_of_colons(next + 1))
        if (*next == letter) return need_of_colons(next + 1);
    return NEED_UNKNOWN;
}

static Need long_need(const Array *options, const char *name, size_t length) {
    ARRAY_FOR_EACH(entry, options) {
        const String *option = entry.value.string;
        if (option->length < length || memcmp(option->bytes, name, length) != 0) continue;
        Need need = need_of_colons(option->bytes + length);
        if (option->length == length + (size_t)need) return need;
    }
    return NEED_UNKNOWN;
}

static void record(Parser *parser, const char *name, size_t length, OWNED Value value) {
    String *key = string_new(name, length);
    Value *slot = array_place(parser->found, key_string(key));
    string_release(key);
    if (slot->tag == TAG_NULL) {
        *slot = value;
        return;
    }
    if (slot->tag != TAG_ARRAY) {
        Array *list = array_new(2);
        array_append(list, *slot);
        *slot = value_array(list);
    }
    array_append(slot->array, value);
}

// `attached` is the rest of the option's word, or NULL.
static void take_option(Parser *parser, const char *name, size_t length, Need need, const char *attached) {
    if (need != NEED_NOTHING && attached)
        record(parser, name, length, value_from_c(attached));
    else if (need != NEED_VALUE)
        record(parser, name, length, VALUE_FALSE);
    else if (parser->next < array_count(parser->words))
        record(parser, name, length, value_retain(*array_find_int(parser->words, parser->next++)));
}

static void read_long(Parser *parser, const Array *options, const char *name) {
    size_t length = strcspn(name, "=");
    Need need = long_need(options, name, length);
    if (need != NEED_UNKNOWN) take_option(parser, name, length, need, name[length] ? name + length + 1 : NULL);
}

static void read_short(Parser *parser, const String *options, const char *letter) {
    for (; *letter && *letter != ':'; letter++) {
        Need need = short_need(options, *letter);
        if (need == NEED_UNKNOWN) continue;
        take_option(parser, letter, 1, need, letter[1] ? letter + 1 + (letter[1] == '=') : NULL);
        if (need != NEED_NOTHING) return;
    }
}

static Array *as_strings(const Array *values) {
    Array *strings = array_new(array_count(values));
    ARRAY_FOR_EACH(entry, values) array_append(strings, value_string(value_to_string(entry.value)));
    return strings;
}

static Value command_line(void) {
    Value *server = variables_find(global_variables(), LITERAL("_SERVER"));
    Value *words =
        server && slot_deref(server)->tag == TAG_ARRAY ? array_find_c(slot_deref(server)->array, "argv") : NULL;
    if (!words) words = variables_find(global_variables(), LITERAL("argv"));
    return words ? value_deref(*words) : VALUE_NULL;
}

Value php_getopt(String *short_options, Array *long_options, Reference *rest_index) {
    if (!reference_assign(rest_index, value_int(1)) && has_thrown()) return VALUE_FALSE;
    Value words = command_line();
    if (words.tag != TAG_ARRAY) return VALUE_FALSE;
    Parser parser = {.words = as_strings(words.array), .next = 1, .found = array_new(0)};
    Array *options = as_strings(long_options);
    while (parser.next < array_count(parser.words)) {
        const char *word = array_find_int(parser.words, parser.next)->string->bytes;
        if (word[0] != '-' || !word[1]) break;
        parser.next++;
        if (strcmp(word, "--") == 0) break;
        if (word[1] == '-')
            read_long(&parser, options, word + 2);
        else
            read_short(&parser, short_options, word + 1);
    }
    array_release(options);
    array_release(parser.words);
    reference_assign(rest_index, value_int(parser.next));
    return value_array(parser.found);
}
