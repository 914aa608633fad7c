// rt/ext/dom/modern/selector_parse.c: the grammar of Selectors Level 4.
#include <ctype.h>
#include <stdlib.h>

#include "rt/ext/dom/modern/selector.h"
#include "rt/ext/standard/utf8.h"

// After a mistake, parsing goes on harmlessly until a loop sees it.
typedef struct Parser {
    const char *cursor;  // the text ends at a NUL
    String *mistake;     // owned: the first
} Parser;

void selectors_free(SelectorList *list) {
    for (SelectorList *next; list; list = next) {
        for (Condition *condition = list->last, *previous; condition; condition = previous) {
            previous = condition->previous;
            string_release(condition->name);
            string_release(condition->value);
            selectors_free(condition->list);
            heap_free(condition);
        }
        next = list->next;
        heap_free(list);
    }
}

static void complain(Parser *parser, OWNED String *mistake) {
    if (parser->mistake)
        string_release(mistake);
    else
        parser->mistake = mistake;
}

static bool is_in_name(char byte) {
    return isalnum((unsigned char)byte) || byte == '-' || byte == '_' || byte == '\\' || byte & 0x80;
}

static void reject_token(Parser *parser) {
    int length = 1;
    while (is_in_name(*parser->cursor) && is_in_name(parser->cursor[length])) length++;
    complain(parser, *parser->cursor ? string_format("Unexpected token: %.*s", length, parser->cursor)
                                     : string_from_c("Unexpected token: END-OF-FILE"));
}

static bool take(Parser *parser, char byte) {
    if (*parser->cursor != byte) return false;
    parser->cursor++;
    return true;
}

// With comments. False if there is no white space.
static bool skip_spaces(Parser *parser) {
    for (bool has_any = false;;) {
        size_t length = strspn(parser->cursor, HTML_SPACES);
        has_any |= length > 0;
        parser->cursor += length;
        if (strncmp(parser->cursor, "/*", 2) != 0) return has_any;
        const char *end = strstr(parser->cursor + 2, "*/");
        parser->cursor = end ? end + 2 : strchr(parser->cursor, 0);
    }
}

// The end of the text closes whatever is open.
static void expect_closing(Parser *parser, char bracket) {
    skip_spaces(parser);
    if (!take(parser, bracket) && *parser->cursor) reject_token(parser);
}

static void read_character(Parser *parser, Buffer *text) {
    enum { MOST_DIGITS = 6, LAST_POINT = 0x10FFFF, REPLACEMENT = 0xFFFD };
    if (!take(parser, '\\') || (*parser->cursor && !isxdigit((unsigned char)*parser->cursor))) {
        buffer_add_byte(text, *parser->cursor++);
        return;
    }
    char digits[MOST_DIGITS + 1] = "";
    for (size_t i = 0; i < MOST_DIGITS && isxdigit((unsigned char)*parser->cursor); i++) digits[i] = *parser->cursor++;
    uint32_t point = (uint32_t)strtoul(digits, NULL, 16);
    buffer_add_utf8(text, point && point <= LAST_POINT ? point : REPLACEMENT);
    if (isspace((unsigned char)*parser->cursor)) parser->cursor++;
}

static bool starts_identifier(const char *at) {
    if (*at == '-') at++;
    return is_in_name(*at) && !isdigit((unsigned char)*at);
}

static String *read_name(Parser *parser) {
    Buffer name = {0};
    if (!is_in_name(*parser->cursor)) reject_token(parser);
    while (is_in_name(*parser->cursor)) read_character(parser, &name);
    return buffer_finish(&name);
}

static String *read_identifier(Parser *parser) {
    if (!starts_identifier(parser->cursor)) reject_token(parser);
    return read_name(parser);
}

static String *read_value(Parser *parser) {
    char quote = *parser->cursor;
    if (!take(parser, '"') && !take(parser, '\'')) return read_identifier(parser);
    Buffer text = {0};
    while (*parser->cursor && !take(parser, quote)) read_character(parser, &text);
    return buffer_finish(&text);
}

// NULL for an asterisk. No prefix can be declared, so PHP ignores one.
static String *read_qualified_name(Parser *parser) {
    String *name = *parser->cursor == '|' || take(parser, '*') ? NULL : read_identifier(parser);
    if (*parser->cursor != '|' || parser->cursor[1] == '=') return name;
    parser->cursor++;
    string_release(name);
    return take(parser, '*') ? NULL : read_identifier(parser);
}

static Condition *add_condition(Condition **chain, ConditionKind kind) {
    Condition *condition = heap_allocate_zeroed(sizeof *condition);
    *condition = (Condition){kind, .previous = *chain};
    return *chain = condition;
}

// '[' name (comparison value flag?)? ']'
static void read_attribute(Parser *parser, Condition *condition) {
    skip_spaces(parser);
    if (!(condition->name = read_qualified_name(parser))) reject_token(parser);
    skip_spaces(parser);
    if (*parser->cursor && strchr("~|^$*", *parser->cursor) && parser->cursor[1] == '=')
        condition->comparison = *parser->cursor++;
    if (take(parser, '=')) {
        if (!condition->comparison) condition->comparison = '=';
        skip_spaces(parser);
        condition->value = read_value(parser);
        skip_spaces(parser);
        char flag = ascii_lower(*parser->cursor);
        condition->ignores_case = flag == 'i';
        if (flag == 'i' || flag == 's') parser->cursor++;
    }
    expect_closing(parser, ']');
}

static bool take_word(Parser *parser, const char *word) {
    if (xmlStrncasecmp((const xmlChar *)parser->cursor, (const xmlChar *)word, (int)strlen(word))) return false;
    parser->cursor += strlen(word);
    return true;
}

static int64_t read_digits(Parser *parser) {
    if (!isdigit((unsigned char)*parser->cursor)) reject_token(parser);
    int64_t number = 0;
    for (; isdigit((unsigned char)*parser->cursor); parser->cursor++)
        if (number < INT32_MAX) number = 10 * number + *parser->cursor - '0';
    return number;
}

// Zero if there is none.
static int read_sign(Parser *parser) { return take(parser, '-') ? -1 : take(parser, '+'); }

// An+B
static void read_formula(Parser *parser, Condition *condition) {
    condition->offset = take_word(parser, "odd");
    condition->step = 2;
    if (condition->offset || take_word(parser, "even")) return;
    int sign = read_sign(parser) < 0 ? -1 : 1;
    int64_t number = sign * (ascii_lower(*parser->cursor) == 'n' ? 1 : read_digits(parser));
    bool has_step = take_word(parser, "n");
    condition->step = has_step ? number : 0;
    skip_spaces(parser);
    sign = has_step ? read_sign(parser) : 0;
    skip_spaces(parser);
    condition->offset = !has_step ? number : sign ? sign * read_digits(parser) : 0;
}

typedef enum ListStyle { STRICT, FORGIVING, RELATIVE } ListStyle;
static SelectorList *read_list(Parser *parser, ListStyle style);

// Whether the name is `start` followed by "child" or "of-type". If so, adds that condition for the first position.
static bool add_position(Condition **chain, const String *name, const char *start, bool counts_back) {
    const char *rest = strncmp(name->bytes, start, strlen(start)) ? "" : name->bytes + strlen(start);
    if (strcmp(rest, "child") != 0 && strcmp(rest, "of-type") != 0) return false;
    Condition *condition = add_condition(chain, CONDITION_POSITION);
    condition->offset = 1;
    condition->counts_back = counts_back;
    condition->counts_type = *rest == 'o';
    return true;
}

static void reject_pseudo_class(Parser *parser, const String *name) {
    static const char unsupported[] =
        " after before blank default dir first-letter first-line focus-visible focus-within fullscreen future in-range "
        "indeterminate invalid lang local-link nth-col nth-last-col out-of-range past scope target target-within "
        "user-invalid valid visited ";
    String *word = string_format(" %s ", name->bytes);
    complain(parser, string_format("%s: %s", strstr(unsupported, word->bytes) ? "Not supported" : "Unexpected token",
                                   name->bytes));
    string_release(word);
}

static void read_function(Parser *parser, Condition **chain, const String *name) {
    skip_spaces(parser);
    if (add_position(chain, name, "nth-", false) || add_position(chain, name, "nth-last-", true)) {
        read_formula(parser, *chain);
        skip_spaces(parser);
        if (!(*chain)->counts_type && take_word(parser, "of")) (*chain)->list = read_list(parser, STRICT);
    } else if (string_is(name, "is") || string_is(name, "where") || string_is(name, "current")) {
        add_condition(chain, CONDITION_IS)->list = read_list(parser, FORGIVING);
    } else if (string_is(name, "not") || string_is(name, "has")) {
        bool is_has = string_is(name, "has");
        if (*parser->cursor == ')')
            complain(parser, string_format("Pseudo function can't be empty: %s()", name->bytes));
        add_condition(chain, is_has ? CONDITION_HAS : CONDITION_NOT)->list =
            read_list(parser, is_has ? RELATIVE : STRICT);
    } else {
        reject_pseudo_class(parser, name);
    }
    if (!parser->mistake) expect_closing(parser, ')');
}

static void read_pseudo_class(Parser *parser, Condition **chain) {
    bool is_pseudo_element = take(parser, ':');
    String *written = read_identifier(parser), *name = string_lower(written);
    if (!is_pseudo_element && take(parser, '('))
        read_function(parser, chain, name);
    else if (!is_pseudo_element && selector_state_named(name))
        add_condition(chain, CONDITION_STATE)->is_in_state = selector_state_named(name);
    else if (!is_pseudo_element && add_position(chain, name, "only-", false))
        add_position(chain, name, "only-", true);
    else if (is_pseudo_element ||
             !(add_position(chain, name, "first-", false) || add_position(chain, name, "last-", true)))
        reject_pseudo_class(parser, name);
    string_release(written);
    string_release(name);
}

// type? (id | class | attribute | pseudo-class)*
static void read_compound(Parser *parser, Condition **chain, Combinator combinator) {
    const char *start = parser->cursor;
    add_condition(chain, CONDITION_TYPE)->combinator = combinator;
    if (*start == '*' || *start == '|' || starts_identifier(start)) (*chain)->name = read_qualified_name(parser);
    while (!parser->mistake) {
        if (take(parser, '#'))
            add_condition(chain, CONDITION_ID)->name = read_name(parser);
        else if (take(parser, '.'))
            add_condition(chain, CONDITION_CLASS)->name = read_identifier(parser);
        else if (take(parser, '['))
            read_attribute(parser, add_condition(chain, CONDITION_ATTRIBUTE));
        else if (take(parser, ':'))
            read_pseudo_class(parser, chain);
        else
            break;
    }
    if (parser->cursor == start) reject_token(parser);
}

// SAME_ELEMENT at the end of a complex selector.
static Combinator read_combinator(Parser *parser) {
    bool has_space = skip_spaces(parser);
    if (strchr(",)", *parser->cursor)) return SAME_ELEMENT;
    if (!strchr(">+~", *parser->cursor)) return has_space ? DESCENDANT : SAME_ELEMENT;
    Combinator combinator = (Combinator)*parser->cursor++;
    skip_spaces(parser);
    return combinator;
}

static Condition *read_complex(Parser *parser, bool is_relative) {
    enum { MOST_COMPOUNDS = 1000 };  // matching recurses for each
    Condition *chain = NULL;
    skip_spaces(parser);
    Combinator combinator = is_relative ? read_combinator(parser) : SAME_ELEMENT;
    if (is_relative) add_condition(&chain, CONDITION_ANCHOR);
    if (is_relative && !combinator) combinator = DESCENDANT;
    for (int count = 0; !parser->mistake && (!count || (combinator = read_combinator(parser))); count++) {
        if (count == MOST_COMPOUNDS) complain(parser, string_from_c("Too long"));
        read_compound(parser, &chain, combinator);
    }
    return chain;
}

static void forgive(Parser *parser, const char *start) {
    string_release(parser->mistake);
    parser->mistake = NULL;
    int depth = 0;
    for (parser->cursor = start; *parser->cursor && (depth || !strchr(",)", *parser->cursor)); parser->cursor++)
        depth += (*parser->cursor == '(') - (*parser->cursor == ')');
}

// complex (',' complex)*
static SelectorList *read_list(Parser *parser, ListStyle style) {
    stack_check();
    SelectorList *list = NULL;
    if (parser->mistake) return NULL;
    do {
        const char *start = parser->cursor;
        SelectorList *alternative = heap_allocate_zeroed(sizeof *alternative);
        alternative->last = read_complex(parser, style == RELATIVE);
        if (parser->mistake && style == FORGIVING) {
            selectors_free(alternative);
            forgive(parser, start);
        } else {
            alternative->next = list;
            list = alternative;
        }
    } while (!parser->mistake && take(parser, ','));
    return list;
}

SelectorList *selectors_parse(const String *text) {
    Parser parser = {.cursor = text->bytes};
    SelectorList *list = read_list(&parser, STRICT);
    if (parser.cursor != string_end(text)) reject_token(&parser);
    if (!parser.mistake) return list;
    throw_with_code(CLASS(DOMException), DOM_ERROR(SYNTAX), "Invalid selector (Selectors. %s)", parser.mistake->bytes);
    string_release(parser.mistake);
    selectors_free(list);
    return NULL;
}
