// rt/ext/dom/modern/selector_match.c: finding the elements that selectors match.
#include "rt/ext/dom/modern/selector.h"

static bool has_local_name(const xmlNode *node, const xmlNode *element, const String *name) {
    return element_is_caseless(element) ? !xmlStrcasecmp(node->name, xml_of(name))
                                        : xmlStrEqual(node->name, xml_of(name));
}

// The attributes whose values HTML compares without regard to case.
static bool is_keyword_attribute(const xmlAttr *attribute) {
    String *name = string_from_xml(attribute->name);
    bool is_listed = dom_tokens_include(
        LITERAL("accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare "
                "defer dir direction disabled enctype face frame hreflang http-equiv lang language link media method "
                "multiple nohref noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target "
                "text type valign valuetype vlink"),
        name, false);
    string_release(name);
    return is_listed;
}

static bool compares(char comparison, const String *own, const String *wanted) {
    bool starts = own->length >= wanted->length && !memcmp(own->bytes, wanted->bytes, wanted->length);
    switch (comparison) {
    case '=': return string_equals(own, wanted);
    case '|': return starts && (own->length == wanted->length || own->bytes[wanted->length] == '-');
    case '~': return dom_tokens_include(own, wanted, false);
    case '^': return wanted->length && starts;
    case '$':
        return wanted->length && own->length >= wanted->length &&
               !strcmp(string_end(own) - wanted->length, wanted->bytes);
    default: return wanted->length && strstr(own->bytes, wanted->bytes);
    }
}

static bool value_matches(const xmlAttr *attribute, char comparison, String *wanted, bool is_caseless) {
    String *value = attribute_value(attribute), *own = is_caseless ? string_lower(value) : string_retain(value);
    wanted = is_caseless ? string_lower(wanted) : string_retain(wanted);
    bool matches = compares(comparison, own, wanted);
    string_release(value);
    string_release(own);
    string_release(wanted);
    return matches;
}

static bool has_attribute(const xmlNode *element, const Condition *condition) {
    const xmlAttr *attribute = element->properties;
    while (attribute && (attribute->ns || !has_local_name((const xmlNode *)attribute, element, condition->name)))
        attribute = attribute->next;
    if (!attribute || !condition->comparison) return attribute;
    bool is_caseless = condition->ignores_case || (element_is_caseless(element) && is_keyword_attribute(attribute));
    return value_matches(attribute, condition->comparison, condition->value, is_caseless);
}

static bool has_id(const xmlNode *element, String *id) {
    const xmlAttr *attribute = attribute_find(element, NULL, "id");
    return attribute && value_matches(attribute, '=', id, document_of(element)->options.is_quirky);
}

static bool matches_any(const xmlNode *element, const SelectorList *list, const xmlNode *anchor);

static bool is_at_position(const xmlNode *element, const Condition *condition, const xmlNode *anchor) {
    if (condition->list && !matches_any(element, condition->list, anchor)) return false;
    int64_t position = 0;
    for (const xmlNode *node = element; node; node = condition->counts_back ? node->next : node->prev) {
        if (node->type != XML_ELEMENT_NODE) continue;
        position += condition->counts_type
                        ? xmlStrEqual(node->name, element->name) && xmlStrEqual(node_uri(node), node_uri(element))
                        : !condition->list || matches_any(node, condition->list, anchor);
        if (condition->step <= 0 && position > condition->offset) return false;
    }
    int64_t distance = position - condition->offset;
    return condition->step ? distance % condition->step == 0 && distance / condition->step >= 0 : !distance;
}

static bool starts_with_sibling(const SelectorList *list) {
    for (; list; list = list->next)
        for (const Condition *condition = list->last; condition->previous; condition = condition->previous)
            if (condition->previous->kind == CONDITION_ANCHOR && strchr("+~", (int)condition->combinator)) return true;
    return false;
}

static bool has_relative(const xmlNode *element, const SelectorList *list) {
    bool looks_at_siblings = starts_with_sibling(list);
    for (const xmlNode *root = element; root; root = looks_at_siblings ? root->next : NULL)
        for (const xmlNode *node = root; node; node = xml_node_after(node, root))
            if (node->type == XML_ELEMENT_NODE && matches_any(node, list, element)) return true;
    return false;
}

static bool meets(const xmlNode *element, const Condition *condition, const xmlNode *anchor) {
    switch (condition->kind) {
    case CONDITION_TYPE: return !condition->name || has_local_name(element, element, condition->name);
    case CONDITION_ID: return has_id(element, condition->name);
    case CONDITION_CLASS: return element_has_class(element, condition->name);
    case CONDITION_ATTRIBUTE: return has_attribute(element, condition);
    case CONDITION_STATE: return condition->is_in_state(element);
    case CONDITION_POSITION: return is_at_position(element, condition, anchor);
    case CONDITION_IS: return matches_any(element, condition->list, anchor);
    case CONDITION_NOT: return !matches_any(element, condition->list, anchor);
    case CONDITION_HAS: return has_relative(element, condition->list);
    case CONDITION_ANCHOR: return element == anchor;
    }
    return false;
}

// A failure says how far it reaches, so that no element is tried twice for one condition, as in browsers.
typedef enum Match { MATCHES, FAILS_HERE, FAILS_FOR_SIBLINGS, FAILS_FOR_ANCESTORS } Match;

static const xmlNode *related_element(const xmlNode *node, bool goes_up) {
    do node = goes_up ? node->parent : node->prev;
    while (node && node->type != XML_ELEMENT_NODE && !goes_up);
    return node && node->type == XML_ELEMENT_NODE ? node : NULL;
}

static Match match_chain(const xmlNode *element, const Condition *condition, const xmlNode *anchor) {
    for (;; condition = condition->previous) {
        if (!meets(element, condition, anchor)) return FAILS_HERE;
        if (!condition->previous) return MATCHES;
        if (condition->combinator) break;
    }
    Combinator combinator = condition->combinator;
    bool goes_up = combinator == CHILD || combinator == DESCENDANT;
    while ((element = related_element(element, goes_up))) {
        Match match = match_chain(element, condition->previous, anchor);
        if (match == MATCHES || match == FAILS_FOR_ANCESTORS || combinator == NEXT_SIBLING) return match;
        if (combinator == CHILD || (combinator == LATER_SIBLING && match == FAILS_FOR_SIBLINGS))
            return FAILS_FOR_SIBLINGS;
    }
    return goes_up ? FAILS_FOR_ANCESTORS : FAILS_FOR_SIBLINGS;
}

static bool matches_any(const xmlNode *element, const SelectorList *list, const xmlNode *anchor) {
    stack_check();
    while (list && match_chain(element, list->last, anchor) != MATCHES) list = list->next;
    return list;
}

// The first match after `node` within `root`, or NULL.
static xmlNode *next_match(xmlNode *node, const xmlNode *root, const SelectorList *list) {
    do node = xml_node_after(node, root);
    while (node && (node->type != XML_ELEMENT_NODE || !matches_any(node, list, NULL)));
    return node;
}

static SelectorList *selectors_for(Object *self, const String *text) {
    return dom_this_node(self) ? selectors_parse(text) : NULL;
}

Object *php_Dom_Element__querySelector(Object *self, String *text) {
    SelectorList *list = selectors_for(self, text);
    xmlNode *found = list ? next_match(dom_node_of(self), dom_node_of(self), list) : NULL;
    selectors_free(list);
    return node_object(found);
}

Object *php_Dom_Element__querySelectorAll(Object *self, String *text) {
    SelectorList *list = selectors_for(self, text);
    if (!list) return NULL;
    Array *found = array_new(0);
    for (xmlNode *root = dom_node_of(self), *node = root; (node = next_match(node, root, list));)
        array_append(found, dom_node_value(node));
    selectors_free(list);
    return dom_list_of_values(found, true).object;
}

bool php_Dom_Element__matches(Object *self, String *text) {
    SelectorList *list = selectors_for(self, text);
    bool matches = list && matches_any(dom_node_of(self), list, NULL);
    selectors_free(list);
    return matches;
}

Object *php_Dom_Element__closest(Object *self, String *text) {
    SelectorList *list = selectors_for(self, text);
    const xmlNode *element = list ? dom_node_of(self) : NULL;
    while (element && !matches_any(element, list, NULL)) element = related_element(element, true);
    selectors_free(list);
    return node_object((xmlNode *)element);
}
