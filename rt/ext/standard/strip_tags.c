// rt/ext/standard/strip_tags.c: removing HTML and PHP tags from text.
#include <strings.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

typedef enum Context { IN_TEXT, IN_TAG, IN_PHP, IN_DECLARATION, IN_COMMENT } Context;

typedef struct Stripper {
    Buffer text;
    const char *start;
    const String *allowed;  // as "<a><b>", in lower case
    Context context;
    size_t tag_start;  // where `text` has the tag that is being read
    int depth, parentheses;
    char quote, php_quote;
    bool is_xml;
} Stripper;

static bool follows(const Stripper *stripper, const char *at, const char *text) {
    size_t length = strlen(text);
    return (size_t)(at - stripper->start) >= length && strncasecmp(at - length, text, length) == 0;
}

// Reduces "</A href=x>" to "<a>" and looks for that.
static bool is_allowed(const String *allowed, const char *tag) {
    Buffer name = {0};
    bool has_begun = false;
    for (const char *at = tag; *at != '>' && !(has_begun && byte_is_space(*at)); at++) {
        if (byte_is_space(*at)) continue;
        has_begun |= *at != '<';
        if (*at != '/' || (at[-1] != '<' && at[1] != '>')) buffer_add_byte(&name, ascii_lower(*at));
    }
    buffer_add_byte(&name, '>');
    bool is_listed = bytes_find(allowed->bytes, string_end(allowed), buffer_bytes(&name), name.length);
    buffer_discard(&name);
    return is_listed;
}

static void toggle_quote(Stripper *stripper, char quote) {
    if (!stripper->quote || stripper->quote == quote) stripper->quote ^= quote;
}

// Whether a ">" is neither nested nor quoted.
static bool may_close(Stripper *stripper) {
    if (!stripper->depth) return !stripper->quote;
    stripper->depth--;
    return false;
}

static void drop_tag(Stripper *stripper) {
    stripper->text.length = stripper->tag_start;
    stripper->context = IN_TEXT;
}

static void read_in_text(Stripper *stripper, const char *at) {
    if (*at == '<' && !byte_is_space(at[1])) {
        stripper->context = IN_TAG;
        stripper->tag_start = stripper->text.length;
        stripper->php_quote = '\0';
    }
    if (*at && (*at != '>' || may_close(stripper))) buffer_add_byte(&stripper->text, *at);
}

static void close_tag(Stripper *stripper) {
    buffer_add_byte(&stripper->text, '>');
    stripper->is_xml = false;
    stripper->context = IN_TEXT;
    if (!stripper->allowed->length ||
        !is_allowed(stripper->allowed, buffer_bytes(&stripper->text) + stripper->tag_start))
        drop_tag(stripper);
}

static void read_in_tag(Stripper *stripper, const char *at) {
    if (*at == '>') {
        if (may_close(stripper) && !(stripper->is_xml && at[-1] == '-')) close_tag(stripper);
    } else if (*at == '<' && (stripper->quote || !byte_is_space(at[1]))) {
        stripper->depth += !stripper->quote;
    } else if (at[-1] == '<' && (*at == '!' || *at == '?')) {
        stripper->context = *at == '!' ? IN_DECLARATION : IN_PHP;
        stripper->parentheses = 0;
    } else if (*at) {
        if (*at == '"' || *at == '\'') toggle_quote(stripper, *at);
        buffer_add_byte(&stripper->text, *at);
    }
}

static void read_in_php(Stripper *stripper, const char *at) {
    if (*at == '(' || *at == ')') {
        if (!stripper->php_quote) stripper->parentheses += *at == '(' ? 1 : -1;
    } else if (*at == '>') {
        if (may_close(stripper) && !stripper->parentheses && stripper->php_quote != '"' && at[-1] == '?')
            drop_tag(stripper);
    } else if ((*at == '"' || *at == '\'') && at[-1] != '\\') {
        stripper->php_quote = (char)(stripper->php_quote == *at ? '\0' : *at);
        toggle_quote(stripper, *at);
    } else if (at - stripper->start > 4 && follows(stripper, at + 1, "<?xml")) {
        stripper->context = IN_TAG;
        stripper->is_xml = true;
    }
}

static void read_in_declaration(Stripper *stripper, const char *at) {
    if (*at == '>') {
        if (may_close(stripper)) drop_tag(stripper);
    } else if ((*at == '"' || *at == '\'') && at[-1] != '\\') {
        toggle_quote(stripper, *at);
    } else if (follows(stripper, at + 1, "!--")) {
        stripper->context = IN_COMMENT;
    } else if (follows(stripper, at + 1, "doctype")) {
        stripper->context = IN_TAG;
    }
}

static String *strip(const String *string, const String *allowed) {
    Stripper stripper = {.start = string->bytes, .allowed = allowed};
    for (const char *at = string->bytes, *end = string_end(string); at < end; at++) {
        switch (stripper.context) {
        case IN_TEXT: read_in_text(&stripper, at); break;
        case IN_TAG: read_in_tag(&stripper, at); break;
        case IN_PHP: read_in_php(&stripper, at); break;
        case IN_DECLARATION: read_in_declaration(&stripper, at); break;
        case IN_COMMENT:
            if (*at == '>' && !stripper.quote && follows(&stripper, at, "--")) drop_tag(&stripper);
        }
    }
    if (stripper.context != IN_TEXT) drop_tag(&stripper);
    return buffer_finish(&stripper.text);
}

static String *list_tags(Value tags) {
    if (tags.tag != TAG_ARRAY) return value_to_string(tags);
    Buffer list = {0};
    ARRAY_FOR_EACH(entry, tags.array) {
        String *name = value_to_string(entry.value);
        buffer_add_format(&list, "<%s>", name->bytes);
        string_release(name);
    }
    return buffer_finish(&list);
}

String *php_strip_tags(String *string, Value allowed_tags) {
    String *list = list_tags(allowed_tags), *allowed = string_lower(list), *result = strip(string, allowed);
    string_release(list);
    string_release(allowed);
    return result;
}
