// rt/ext/dom/modern/selector_states.c: the pseudo-classes that take no argument, as the HTML standard defines them.
#include "rt/ext/dom/modern/selector.h"

static bool has(const xmlNode *element, const char *attribute) { return attribute_find(element, NULL, attribute); }

static bool has_keyword(const xmlNode *element, const char *name, const char *keyword) {
    String *value = has(element, name) ? attribute_value(attribute_find(element, NULL, name)) : NULL;
    bool is_same = value && string_is_caseless(value, keyword);
    string_release(value);
    return is_same;
}

static bool is_root(const xmlNode *element) {
    return element->parent && (node_is_document(element->parent) || element->parent->type == XML_DOCUMENT_FRAG_NODE);
}

static bool is_empty(const xmlNode *element) {
    for (const xmlNode *child = element->children; child; child = child->next) {
        bool is_text = child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE;
        if (is_text ? child->content && *child->content : child->type != XML_COMMENT_NODE && child->type != XML_PI_NODE)
            return false;
    }
    return true;
}

static bool is_link(const xmlNode *element) { return element_is(element, "a area") && has(element, "href"); }

static bool is_checked(const xmlNode *element) {
    if (!element_is(element, "input")) return element_is(element, "option") && has(element, "selected");
    return has(element, "checked") &&
           (has_keyword(element, "type", "checkbox") || has_keyword(element, "type", "radio"));
}

static bool is_first_legend(const xmlNode *node) {
    if (!element_is(node, "legend")) return false;
    while ((node = node->prev))
        if (element_is(node, "legend")) return false;
    return true;
}

static bool is_disabled(const xmlNode *element) {
    if (!element_is(element, "button input select textarea optgroup fieldset")) return false;
    if (has(element, "disabled")) return true;
    for (const xmlNode *node = element; node->parent && !element_is(element, "optgroup"); node = node->parent)
        if (element_is(node->parent, "fieldset") && has(node->parent, "disabled") && !is_first_legend(node))
            return true;
    return false;
}

static bool is_enabled(const xmlNode *element) { return !is_disabled(element); }
static bool is_required(const xmlNode *element) {
    return element_is(element, "input select textarea") && has(element, "required");
}
static bool is_optional(const xmlNode *element) {
    return element_is(element, "input select textarea") && !has(element, "required");
}
static bool shows_placeholder(const xmlNode *element) {
    return element_is(element, "input textarea") && has(element, "placeholder");
}

static bool is_writable(const xmlNode *element) {
    if (element_is(element, "input textarea")) return !has(element, "readonly") && !has(element, "disabled");
    return element_is_html(element) && has(element, "contenteditable") &&
           !has_keyword(element, "contenteditable", "false");
}

static bool is_read_only(const xmlNode *element) { return !is_writable(element); }
static bool needs_a_user(UNUSED const xmlNode *element) { return false; }

static const struct {
    const char *name;
    bool (*test)(const xmlNode *element);
} states[] = {
    {"root", is_root},           {"empty", is_empty},
    {"link", is_link},           {"any-link", is_link},
    {"checked", is_checked},     {"disabled", is_disabled},
    {"enabled", is_enabled},     {"required", is_required},
    {"optional", is_optional},   {"placeholder-shown", shows_placeholder},
    {"read-write", is_writable}, {"read-only", is_read_only},
    {"active", needs_a_user},    {"focus", needs_a_user},
    {"hover", needs_a_user},
};

bool (*selector_state_named(const String *name))(const xmlNode *element) {
    for (size_t i = 0; i < LENGTH_OF(states); i++)
        if (string_is(name, states[i].name)) return states[i].test;
    return NULL;
}
