// rt/ext/dom/modern/markup.c: reading and replacing parts of a tree as markup, in the language of their document.
#include <libxml/entities.h>

#include "rt/ext/dom/modern/html.h"

static Value markup_of(xmlNode *element, bool omits_root) {
    String *text =
        node_is_in_html_document(element)
            ? html_encode(html_serialize(element, omits_root), "UTF-8")
            : modern_xml_serialize(element, (SaveOptions){.must_be_well_formed = true, .omits_root = omits_root});
    return text ? value_string(text)
                : dom_throw_because(DOM_ERROR(SYNTAX), "The resulting XML serialization is not well-formed");
}

static void add_declaration(Buffer *text, const xmlNs *namespace) {
    xmlChar *uri = xmlEncodeSpecialChars(NULL, namespace->href);
    buffer_add_format(text, " xmlns%s%s=\"%s\"", namespace->prefix ? ":" : "",
                      namespace->prefix ? (const char *)namespace->prefix : "", uri);
    xmlFree(uri);
}

// The text, in an element that declares the namespaces of `context`, which may be NULL.
static String *wrapped(const String *markup, xmlNode *context) {
    Buffer text = {0};
    xmlNs **namespaces = context ? namespaces_in_scope(context) : NULL;
    const xmlNs *own = context ? context->ns : NULL;
    buffer_add_c(&text, "<context");
    if (own) add_declaration(&text, own);
    for (xmlNs **next = namespaces; next && *next; next++)
        if (!own || !xmlStrEqual((*next)->prefix, own->prefix)) add_declaration(&text, *next);
    xmlFree((void *)namespaces);
    buffer_add_c(&text, ">");
    buffer_add_string(&text, markup);
    buffer_add_c(&text, "</context>");
    return buffer_finish(&text);
}

static void parse_xml_fragment(xmlNode *fragment, const String *markup, xmlNode *context) {
    String *text = wrapped(markup, context);
    xmlDoc *parsed = text->length <= INT32_MAX ? xmlReadMemory(text->bytes, (int)text->length, NULL, "UTF-8",
                                                               XML_PARSE_NOERROR | XML_PARSE_NOWARNING)
                                               : NULL;
    string_release(text);
    if (!parsed) dom_throw_because(DOM_ERROR(SYNTAX), "XML fragment is not well-formed");
    namespace_uris_after_parsing((xmlNode *)parsed);
    for (xmlNode *child = parsed ? parsed->children->children : NULL; child; child = child->next)
        xml_node_link(fragment, xml_tree_copy(child, fragment->doc, true), NULL);
    xmlFreeDoc(parsed);
}

// Puts the markup's nodes before `next`, which may be NULL, and reads it as if it stood in `context`, or for NULL in a
// <body>. False after throwing.
static bool insert_markup(xmlNode *parent, xmlNode *next, const String *markup, xmlNode *context, bool replaces_all) {
    Anchor *fragment = anchor_of(xmlNewDocFragment(parent->doc));
    if (!node_is_in_html_document(parent))
        parse_xml_fragment(fragment->node, markup, context);
    else
        html_parse_fragment(fragment->node, markup, context ? context->name : (const xmlChar *)"body",
                            context ? node_uri(context) : NULL);
    if (!has_thrown() && replaces_all) xml_node_discard_children(parent);
    if (!has_thrown()) dom_node_insert(parent, fragment->node, next);
    anchor_release(fragment);
    return !has_thrown();
}

static xmlNode *element_or_null(xmlNode *node) { return node->type == XML_ELEMENT_NODE ? node : NULL; }

void php_Dom_Element__insertAdjacentHTML(Object *self, Object *position, String *markup) {
    if (!dom_this_node(self)) return;
    Adjacent place = dom_adjacent_to(dom_this_node(self), position);
    if (!place.parent || node_is_document(place.parent)) {
        dom_throw(DOM_ERROR(NO_MODIFICATION_ALLOWED));
        return;
    }
    bool is_root = node_is_in_html_document(place.parent) && element_is(place.parent, "html");
    insert_markup(place.parent, place.next, markup, is_root ? NULL : element_or_null(place.parent), false);
}

GETTER(inner) { return markup_of(node, true); }
SETTER(inner) { insert_markup(element_container(node), NULL, value.string, node, true); }
GETTER(outer) { return markup_of(node, false); }
SETTER(outer) {
    if (node->parent && node_is_document(node->parent))
        dom_throw(DOM_ERROR(INVALID_MODIFICATION));
    else if (node->parent && insert_markup(node->parent, node, value.string, element_or_null(node->parent), false))
        xml_node_unlink(node);
}
GETTER(substituted) { return value_string(string_take_xml(xmlNodeGetContent(node))); }
SETTER(substituted) { xml_node_set_text(node, value.string, false); }

const Accessor modern_markup_accessors[] = {
    WRITABLE("innerHTML", inner), WRITABLE("outerHTML", outer), WRITABLE("substitutedNodeValue", substituted), {0}};
