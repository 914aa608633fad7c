// rt/ext/libxml/copy.c: copying a tree within a modern document, into one, or out of one.
#include <stdio.h>

#include "rt/ext/libxml/modern.h"

typedef struct Copying {
    xmlDoc *target;
    const xmlNode *tracked;  // may be NULL
    xmlNode *tracked_copy;
} Copying;

// A declaration that is in scope at a classic element, which gets one if need be.
static xmlNs *declared_at(xmlNode *element, const xmlNs *used, bool needs_prefix) {
    xmlNs *known = xmlSearchNs(element->doc, element, used->prefix);
    if (used->prefix || !needs_prefix) {
        if (known && xmlStrEqual(known->href, used->href)) return known;
        if ((known = xmlNewNs(element, used->href, used->prefix))) return known;
    }
    char invented[sizeof "ns4294967295"] = "ns1";
    for (unsigned i = 2; xmlSearchNs(element->doc, element, (xmlChar *)invented); i++)
        snprintf(invented, sizeof invented, "ns%u", i);
    return xmlNewNs(element, used->href, (xmlChar *)invented);
}

static xmlNs *namespace_for(xmlDoc *target, xmlNode *element, const xmlNs *used, bool needs_prefix) {
    if (!used) return NULL;
    return node_is_modern((xmlNode *)target) ? namespace_interned(target, used->href, used->prefix)
                                             : declared_at(element, used, needs_prefix);
}

static xmlNode *copy_attribute(Copying *copying, const xmlAttr *attribute, xmlNode *element) {
    String *value = attribute_value(attribute);
    xmlNs *namespace = namespace_for(copying->target, element, attribute->ns, true);
    xmlAttr *copy = attribute_new(copying->target, element, namespace, attribute->name, xml_of(value));
    if (attribute->atype == XML_ATTRIBUTE_ID) xml_attribute_mark_as_id(copy);
    if ((const xmlNode *)attribute == copying->tracked) copying->tracked_copy = (xmlNode *)copy;
    string_release(value);
    return (xmlNode *)copy;
}

// Leaves out a declaration that contradicts the element's own name.
static void declare_from_attributes(xmlNode *copy, const xmlNode *element) {
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        if (!attribute_is_declaration(attribute)) continue;
        String *uri = attribute_value(attribute);
        if (!xmlStrEqual(declared_prefix(attribute), node_prefix(element)) ||
            xmlStrEqual(xml_unless_empty(uri), node_uri(element)))
            xmlNewNs(copy, xml_of(uri), declared_prefix(attribute));
        string_release(uri);
    }
    const xmlNs *inherited = element->ns ? NULL : xmlSearchNs(copy->doc, copy, NULL);
    if (inherited && inherited->href && *inherited->href) xmlNewNs(copy, (const xmlChar *)"", NULL);
}

static void fill_element(Copying *copying, xmlNode *copy, const xmlNode *element) {
    bool is_modern = node_is_modern(copy);
    copy->line = element->line;
    copy->nsDef = xmlCopyNamespaceList(element->nsDef);
    if (is_modern)
        modern_convert_tree(copy);
    else
        declare_from_attributes(copy, element);
    copy->ns = namespace_for(copy->doc, copy, element->ns, false);
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        if (is_modern || !attribute_is_declaration(attribute)) copy_attribute(copying, attribute, copy);
}

static xmlNode *copy_alone(xmlNode *node, xmlDoc *target) {
    if (node->type == XML_ELEMENT_NODE) return xmlNewDocNode(target, NULL, node->name, NULL);
    if (node->type != XML_DTD_NODE) return xmlDocCopyNode(node, target, false);
    xmlNode *copy = (xmlNode *)xmlCopyDtd((xmlDtd *)node);
    xmlSetTreeDoc(copy, target);
    return copy;
}

static void copy_children(Copying *copying, xmlNode *copy, const xmlNode *original);

// `parent` may be NULL.
static xmlNode *copy_node(Copying *copying, xmlNode *node, xmlNode *parent, bool is_deep) {
    xmlNode *copy = copy_alone(node, copying->target);
    if (!copy) return NULL;
    if (parent) xml_node_link(parent, copy, NULL);
    if (node == copying->tracked) copying->tracked_copy = copy;
    if (node->type == XML_ELEMENT_NODE) fill_element(copying, copy, node);
    if (is_deep && (node->type == XML_ELEMENT_NODE || node->type == XML_DOCUMENT_FRAG_NODE))
        copy_children(copying, copy, node);
    if (is_deep && template_content(node) && node_is_modern(copy))
        copy_children(copying, element_container(copy), template_content(node));
    return copy;
}

static void copy_children(Copying *copying, xmlNode *copy, const xmlNode *original) {
    stack_check();
    for (xmlNode *child = original->children; child; child = child->next) copy_node(copying, child, copy, true);
}

xmlNode *xml_tree_copy(xmlNode *node, xmlDoc *target, bool is_deep) {
    Copying copying = {.target = target};
    return node->type == XML_ATTRIBUTE_NODE ? copy_attribute(&copying, (xmlAttr *)node, NULL)
                                            : copy_node(&copying, node, NULL, is_deep);
}

Anchor *xml_document_copy(xmlDoc *document, DomFamily family, bool is_deep, xmlNode **tracked) {
    Copying copying = {xmlCopyDoc(document, false), .tracked = tracked ? *tracked : NULL};
    Anchor *anchor = anchor_of((xmlNode *)copying.target);
    anchor->document->family = family;
    anchor->document->has_classic_writer =
        document_of((xmlNode *)document) && document_of((xmlNode *)document)->has_classic_writer;
    if (is_deep) copy_children(&copying, anchor->node, (xmlNode *)document);
    if (tracked) *tracked = node_is_document(*tracked) ? anchor->node : copying.tracked_copy;
    return anchor;
}

Anchor *xml_document_as_classic(xmlNode **tracked) {
    xmlDoc *document = (*tracked)->doc;
    return node_is_modern(*tracked) ? xml_document_copy(document, FAMILY_CLASSIC, true, tracked)
                                    : anchor_of((xmlNode *)document);
}
