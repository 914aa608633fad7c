// rt/ext/standard/url_rewriter.c: an output handler that adds variables to the links and forms in HTML.
#include "rt/ext/standard/url_rewriter.h"

#include <strings.h>

#include "rt/core/request/host.h"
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
    Setting tags, hosts;
} Rewriter;

// There is one for output_add_rewrite_var(), and one for the session's id.
static Rewriter *rewriter_for(bool is_for_session) {
    static StateKey key = {.size = 2 * sizeof(Rewriter)};
    Rewriter *rewriter = (Rewriter *)request_state(&key) + is_for_session;
    rewriter->tags = is_for_session ? INI_SESSION_TRANS_SID_TAGS : INI_URL_REWRITER_TAGS;
    rewriter->hosts = is_for_session ? INI_SESSION_TRANS_SID_HOSTS : INI_URL_REWRITER_HOSTS;
    return rewriter;
}

static bool is_listed(const char *list, OWNED String *item) {
    String *padded_list = string_format(",%s,", list), *padded_item = string_format(",%s,", item->bytes);
    bool is_found = strcasestr(padded_list->bytes, padded_item->bytes) != NULL;
    string_release(padded_item);
    string_release(padded_list);
    string_release(item);
    return is_found;
}

static bool is_requested_host(const String *host) {
    const char *requested = request.host->web ? request.host->web->variable("HTTP_HOST") : NULL;
    return requested && !bytes_compare_caseless(requested, strcspn(requested, ":"), host->bytes, host->length);
}

// Variables go only to the program's own site. Where no hosts are listed, a form may still name that.
static bool is_own(const Rewriter *rewriter, const TagAttribute *link, bool is_form) {
    String *text = string_between(link->value, link->value_end);
    Url url;
    bool is_web = url_parse(text, &url) &&
                  (!url.scheme || string_is_caseless(url.scheme, "http") || string_is_caseless(url.scheme, "https"));
    bool is_own_site = is_web && (!url.host || is_listed(ini_text(rewriter->hosts), string_retain(url.host)) ||
                                  (is_form && !*ini_text(rewriter->hosts) && is_requested_host(url.host)));
    url_release(&url);
    string_release(text);
    return is_own_site;
}

static bool is_rewritten(const Rewriter *rewriter, const TagAttribute *tag, const char *name, const char *name_end) {
    return is_listed(ini_text(rewriter->tags), string_format("%.*s=%.*s", (int)(tag->name_end - tag->name), tag->name,
                                                             (int)(name_end - name), name));
}

static bool is_only_host(const TagAttribute *link) {
    String *text = string_between(link->value, link->value_end);
    Url url;
    bool is_bare = url_parse(text, &url) && url.host && !url.path && !url.query && !url.fragment;
    url_release(&url);
    string_release(text);
    return is_bare;
}

// Copies from *copied up to the link's fragment, and adds the variables.
static void extend_link(Rewriter *rewriter, Buffer *output, const char **copied, const TagAttribute *link) {
    const char *fragment = memchr(link->value, '#', (size_t)(link->value_end - link->value)),
               *end = fragment ? fragment : link->value_end;
    if (fragment == link->value || !is_own(rewriter, link, false)) return;
    buffer_add_between(output, *copied, end);
    if (is_only_host(link)) buffer_add_byte(output, '/');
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
    bool gets_fields = has_name && tag_attribute_is(&tag, "form") && is_rewritten(rewriter, &tag, at, at);
    while (has_name && tag_next_attribute(&at, &attribute)) {
        if (attribute.value && tag_attribute_is(&attribute, "action"))
            gets_fields &= is_own(rewriter, &attribute, true);
        if (attribute.value && is_rewritten(rewriter, &tag, attribute.name, attribute.name_end))
            extend_link(rewriter, output, &copied, &attribute);
    }
    at += *at == '>';
    buffer_add_between(output, copied, at);
    if (gets_fields) buffer_add(output, buffer_bytes(&rewriter->fields), rewriter->fields.length);
    return at;
}

static String *rewrite(Rewriter *rewriter, String *contents, int64_t phase) {
    if (phase & CONSTANT_PHP_OUTPUT_HANDLER_FINAL) rewriter->is_started = false;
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

static String *rewrite_for_program(String *contents, int64_t phase) {
    return rewrite(rewriter_for(false), contents, phase);
}
static String *rewrite_for_session(String *contents, int64_t phase) {
    return rewrite(rewriter_for(true), contents, phase);
}

static void add_variable(Rewriter *rewriter, OutputHandler *handler, String *name, String *value) {
    if (!rewriter->is_started) output_start_handler(LITERAL("URL-Rewriter"), handler, 0);
    rewriter->is_started = true;
    add_taking(&rewriter->query, rewriter->query.length ? ini_text(INI_ARG_SEPARATOR_OUTPUT) : "",
               php_rawurlencode(name));
    add_taking(&rewriter->query, "=", php_rawurlencode(value));
    add_taking(&rewriter->fields, "<input type=\"hidden\" name=\"", as_html(name));
    add_taking(&rewriter->fields, "\" value=\"", as_html(value));
    buffer_add_c(&rewriter->fields, "\" />");
}

bool php_output_add_rewrite_var(String *name, String *value) {
    add_variable(rewriter_for(false), rewrite_for_program, name, value);
    return true;
}

void url_rewriter_set_session(String *name, String *id) {
    Rewriter *rewriter = rewriter_for(true);
    rewriter->query.length = rewriter->fields.length = 0;
    if (name) add_variable(rewriter, rewrite_for_session, name, id);
}

static bool accept_deprecated(Setting setting, const String *value, const char *usual) {
    if (value && !string_is(value, usual))
        builtin_deprecated("Usage of %s INI setting is deprecated", ini_entries[setting].name);
    return true;
}

bool ini_accept_SESSION_TRANS_SID_TAGS(String *value, UNUSED IniStage stage) {
    return accept_deprecated(INI_SESSION_TRANS_SID_TAGS, value, "a=href,area=href,frame=src,form=");
}

bool ini_accept_SESSION_TRANS_SID_HOSTS(String *value, UNUSED IniStage stage) {
    return accept_deprecated(INI_SESSION_TRANS_SID_HOSTS, value, "");
}

bool php_output_reset_rewrite_vars(void) {
    Rewriter *rewriter = rewriter_for(false);
    rewriter->query.length = rewriter->fields.length = 0;
    return true;
}
