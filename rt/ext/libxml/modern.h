// rt/ext/libxml/modern.h: trees as the DOM standard has them, for the classes in the namespace Dom.
//
// In a modern document a node's namespace is a name and no more: it belongs to the document, and nothing need declare
// it. A declaration is an ordinary attribute in the xmlns namespace, so no element has an `nsDef`. Those parts of
// libxml2 that resolve prefixes are given a classic copy. What is in a <template> is in a fragment that no object can
// reach.
#pragma once

#include "rt/ext/libxml/anchor.h"

#define HTML_NAMESPACE "http://www.w3.org/1999/xhtml"
#define MATHML_NAMESPACE "http://www.w3.org/1998/Math/MathML"
#define SVG_NAMESPACE "http://www.w3.org/2000/svg"
#define XLINK_NAMESPACE "http://www.w3.org/1999/xlink"
#define XMLNS_NAMESPACE "http://www.w3.org/2000/xmlns/"

INLINE const xmlNs *node_namespace(const xmlNode *node) {
    return node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE ? node->ns : NULL;
}
INLINE const xmlChar *node_prefix(const xmlNode *node) { return node_namespace(node) ? node->ns->prefix : NULL; }
INLINE const xmlChar *node_uri(const xmlNode *node) { return node_namespace(node) ? node->ns->href : NULL; }
INLINE bool element_is_html(const xmlNode *node) {
    return node->type == XML_ELEMENT_NODE && xml_is(node_uri(node), HTML_NAMESPACE);
}
// Whether the node, which may be NULL, is an HTML element with one of these names, which spaces separate.
bool element_is(const xmlNode *node, const char *names);
INLINE bool element_is_void(const xmlNode *node) {
    return element_is(
        node, "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr");
}

// NULL if it has none. The fragment's parent is the template.
INLINE xmlNode *template_content(const xmlNode *node) {
    return node->type == XML_ELEMENT_NODE && node->psvi && node_is_modern(node) ? node->psvi : NULL;
}
// Where an element's markup goes: in itself, or in a template's content, which is made if need be.
xmlNode *element_container(xmlNode *element);

// NULL for a URI that is NULL or empty.
xmlNs *namespace_interned(xmlDoc *document, const xmlChar *uri, const xmlChar *prefix);
INLINE bool attribute_is_declaration(const xmlAttr *attribute) {
    return attribute->ns && xml_is(attribute->ns->href, XMLNS_NAMESPACE);
}
// The prefix that a declaration is for; NULL for the default namespace.
INLINE const xmlChar *declared_prefix(const xmlAttr *attribute) {
    return attribute->ns->prefix ? attribute->name : NULL;
}
// As xmlGetNsList(), in either family: the innermost first, for the caller to free.
xmlNs **namespaces_in_scope(xmlNode *node);

// `uri` may be NULL. Defaults in a DTD do not count.
xmlAttr *attribute_find(const xmlNode *element, const xmlChar *uri, const char *local);
String *attribute_value(const xmlAttr *attribute);
// False for NULL.
bool attribute_is(const xmlAttr *attribute, const char *value);
// Puts an unlinked attribute before `next`, or last for NULL.
void attribute_link(xmlNode *element, xmlAttr *attribute, xmlAttr *next);
// A new one, which is linked last unless `element` is NULL.
xmlAttr *attribute_new(xmlDoc *document, xmlNode *element, xmlNs *namespace, const xmlChar *local,
                       const xmlChar *value);

// Makes an anchored document modern, or a tree that libxml2 has parsed into one that is.
void modern_convert(xmlDoc *document);
void modern_convert_tree(xmlNode *root);

// A copy of anything but a document, in the form of the target's family. NULL if its type has none.
xmlNode *xml_tree_copy(xmlNode *node, xmlDoc *target, bool is_deep);
// The caller releases these. If `tracked` is not NULL, the node there is replaced by its copy, or by NULL for none.
Anchor *xml_document_copy(xmlDoc *document, DomFamily family, bool is_deep, xmlNode **tracked);
// The document of *tracked, or a classic copy if that is modern.
Anchor *xml_document_as_classic(xmlNode **tracked);

// By the algorithm of "DOM Parsing and Serialization". NULL on failure.
String *modern_xml_serialize(xmlNode *node, SaveOptions options);
