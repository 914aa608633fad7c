// rt/ext/standard/url_rewriter.c: an output handler that adds variables to the links and forms in HTML.
#include <strings.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/basic_output.h"
#include "rt/ext/standard/markup.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/url.h"
#include "standard_stubs.h"

typedef struct Rewriter {
    Buffer query, fields;
    Buffer unfinished;  // a tag whose end has not been printed yet
    bool is_started;
} Rewriter;

static StateKey rewriter_key = {.size = sizeof(Rewriter)};

static bool is_listed(const char *list, OWNED String *item) {
    String *padded_list = string_format(",%s,", list), *padded_item = string_format(",%s,", item->bytes);
    bool is_found = strcasestr(padded_list->bytes, padded_item->bytes) != NULL;
    string_release(padded_item);
    string_release(padded_list);
    string_release(item);
    return is_found;
}

// Variables go only to the program's own site.
static bool is_own(const TagAttribute *link) {
    String *text = string_between(link->value, link->value_end);
    Url url;
    bool is_web = url_parse(text, &url) &&
                  (!url.scheme || string_is_caseless(url.scheme, "http") || string_is_caseless(url.scheme, "https"));
    bool is_own_site = is_web && (!url.host || is_listed(ini_text(INI_URL_REWRITER_HOSTS), string_retain(url.host)));
    url_release(&url);
    string_release(text);
    return is_own_site;
}

static bool is_rewritten(const TagAttribute *tag, const char *name, const char *name_end) {
    return is_listed(ini_text(INI_URL_REWRITER_TAGS), string_format("%.*s=%.*s", (int)(tag->name_end - tag->name),
                                                                    tag->name, (int)(name_end - name), name));
}

// Copies from *copied up to the link's fragment, and adds the variables.
static void extend_link(Rewriter *rewriter, Buffer *output, const char **copied, const TagAttribute *link) {
    const char *fragment = memchr(link->value, '#', (size_t)(link->value_end - link->value)),
               *end = fragment ? fragment : link->value_end;
    if (fragment == link->value || !is_own(link)) return;
    buffer_add_between(output, *copied, end);
    buffer_add_c(output,
                 memchr(link->value, '?', (size_t)(end - link->value)) ? ini_text(INI_ARG_SEPARATOR_OUTPUT) : "?");
    buffer_add(output, buffer_bytes(&rewriter->query), rewriter->query.length);
    *copied = end;
}

// Copies a whole tag, and returns its end.
static const char *rewrite_tag(Rewriter *rewriter, Buffer *output, const char *copied) {
    const char *at = copied + 1;
    TagAttribute tag, attribute;
    bool has_name = byte_is_letter(*at) && tag_next_attribute(&at, &tag);
    bool gets_fields = has_name && tag_attribute_is(&tag, "form") && is_rewritten(&tag, at, at);
    while (has_name && tag_next_attribute(&at, &attribute)) {
        if (attribute.value && tag_attribute_is(&attribute, "action")) gets_fields &= is_own(&attribute);
        if (attribute.value && is_rewritten(&tag, attribute.name, attribute.name_end))
            extend_link(rewriter, output, &copied, &attribute);
    }
    at += *at == '>';
    buffer_add_between(output, copied, at);
    if (gets_fields) buffer_add(output, buffer_bytes(&rewriter->fields), rewriter->fields.length);
    return at;
}

static String *rewrite(String *contents, int64_t phase) {
    Rewriter *rewriter = request_state(&rewriter_key);
    buffer_add_string(&rewriter->unfinished, contents);
    String *text = buffer_finish(&rewriter->unfinished);
    if (!rewriter->query.length) return text;
    Buffer output = {0};
    const char *at = text->bytes, *end = string_end(text), *last_close = memrchr(at, '>', text->length), *open;
    while ((open = memchr(at, '<', (size_t)(end - at))) && last_close && open < last_close) {
        buffer_add_between(&output, at, open);
        at = rewrite_tag(rewriter, &output, open);
    }
    if (!open || (phase & CONSTANT_PHP_OUTPUT_HANDLER_FINAL)) open = end;
    buffer_add_between(&output, at, open);
    buffer_add_between(&rewriter->unfinished, open, end);
    string_release(text);
    return buffer_finish(&output);
}

static void add_taking(Buffer *buffer, const char *before, OWNED String *text) {
    buffer_add_c(buffer, before);
    buffer_add_string(buffer, text);
    string_release(text);
}

static String *as_html(String *text) {
    return php_htmlspecialchars(text, CONSTANT_ENT_QUOTES | CONSTANT_ENT_SUBSTITUTE, NULL, true);
}

bool php_output_add_rewrite_var(String *name, String *value) {
    Rewriter *rewriter = request_state(&rewriter_key);
    if (!rewriter->is_started) output_start_handler(LITERAL("URL-Rewriter"), rewrite, 0);
    rewriter->is_started = true;
    add_taking(&rewriter->query, rewriter->query.length ? ini_text(INI_ARG_SEPARATOR_OUTPUT) : "",
               php_rawurlencode(name));
    add_taking(&rewriter->query, "=", php_rawurlencode(value));
    add_taking(&rewriter->fields, "<input type=\"hidden\" name=\"", as_html(name));
    add_taking(&rewriter->fields, "\" value=\"", as_html(value));
    buffer_add_c(&rewriter->fields, "\" />");
    return true;
}

bool php_output_reset_rewrite_vars(void) {
    Rewriter *rewriter = request_state(&rewriter_key);
    rewriter->query.length = rewriter->fields.length = 0;
    return true;
}
