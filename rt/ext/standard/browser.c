// rt/ext/standard/browser.c: get_browser(), from the INI file that the browscap setting names.
#include <stdlib.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

static void load_sections(void *state) {
    *(Value *)state = php_parse_ini_file(ini_string(INI_BROWSCAP), true, CONSTANT_INI_SCANNER_RAW);
}

static StateKey sections_key = {.size = sizeof(Value), .start = load_sections};

// With "*" and "?", whatever the case.
static bool matches(const char *pattern, const char *text) {
    const char *star = NULL, *resumed = NULL;
    while (*text) {
        if (*pattern == '*') {
            star = ++pattern;
            resumed = text;
        } else if (*pattern == '?' || ascii_lower(*pattern) == ascii_lower(*text)) {
            pattern++;
            text++;
        } else if (star) {
            pattern = star;
            text = ++resumed;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

// The matching pattern that leaves the least to wildcards, or NULL.
static String *best_pattern(const Array *sections, const char *agent) {
    String *best = NULL;
    size_t most = 0;
    ARRAY_FOR_EACH(entry, sections) {
        if (!entry.key.string || entry.value.tag != TAG_ARRAY || !matches(entry.key.string->bytes, agent)) continue;
        size_t literal = 1;
        for (const char *at = entry.key.string->bytes; *at; at++) literal += *at != '*' && *at != '?';
        if (literal > most) best = entry.key.string;
        if (literal > most) most = literal;
    }
    return best;
}

static String *as_regular_expression(const String *pattern) {
    Buffer text = {0};
    buffer_add_c(&text, "~^");
    for (const char *at = pattern->bytes; *at; at++) {
        buffer_add_c(&text, *at == '*' ? "." : byte_is_one_of(*at, ".\\()~+") ? "\\" : "");
        buffer_add_byte(&text, *at == '?' ? '.' : ascii_lower(*at));
    }
    buffer_add_c(&text, "$~");
    return buffer_finish(&text);
}

static Value interpreted(String *text) {
    if (words_include_caseless("on yes true", text->bytes, text->length)) return value_from_c("1");
    return value_string(words_include_caseless("no off none false", text->bytes, text->length) ? string_empty()
                                                                                               : string_retain(text));
}

// Adds what the fields lack, and gives the name of the section's parent, borrowed, or NULL.
static String *inherit(Array *fields, const Array *section) {
    String *parent = NULL;
    ARRAY_FOR_EACH(entry, section) {
        if (!entry.key.string || entry.value.tag != TAG_STRING) continue;
        String *name = string_lower(entry.key.string);
        if (string_is(name, "parent")) parent = entry.value.string;
        if (!array_find_name(fields, name)) array_set(fields, key_name(name), interpreted(entry.value.string));
        string_release(name);
    }
    return parent;
}

static Array *describe(const Array *sections, String *pattern) {
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "browser_name_regex", value_string(as_regular_expression(pattern)));
    array_set_c(fields, "browser_name_pattern", value_string(string_retain(pattern)));
    const Value *section;
    for (uint32_t left = array_count(sections);
         left && pattern && (section = array_find_name(sections, pattern)) && section->tag == TAG_ARRAY; left--)
        pattern = inherit(fields, section->array);
    return fields;
}

Value php_get_browser(String *user_agent, bool return_array) {
    const char *agent = user_agent ? user_agent->bytes : getenv("HTTP_USER_AGENT");
    if (!*ini_text(INI_BROWSCAP) || !agent) {
        builtin_warning("%s", *ini_text(INI_BROWSCAP)
                                  ? "HTTP_USER_AGENT variable is not set, cannot determine user agent name"
                                  : "browscap ini directive not set");
        return VALUE_FALSE;
    }
    const Value *sections = request_state(&sections_key);
    String *pattern = sections->tag == TAG_ARRAY ? best_pattern(sections->array, agent) : NULL;
    if (!pattern) return VALUE_FALSE;
    Value fields = value_array(describe(sections->array, pattern));
    if (!return_array) value_replace(&fields, value_object(value_to_object(fields)));
    return fields;
}
