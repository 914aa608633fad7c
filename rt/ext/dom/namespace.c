// rt/ext/dom/namespace.c: qualified names, the declarations that nodes need, and DOMNameSpaceNode.
#include <stdio.h>

#include "rt/ext/dom/properties.h"

int dom_qualified_name_split(const String *text, const String *uri, QualifiedName *name) {
    int length;
    const xmlChar *local = xmlSplitQName3(xml_of(text), &length);
    *name = (QualifiedName){local ? string_new(text->bytes, (size_t)length) : NULL, local ? local : xml_of(text)};
    bool has_uri = xml_unless_empty(uri);
    if (!text->length || (local && !has_uri) || ((local || has_uri) && xmlValidateQName(xml_of(text), 0)))
        return DOM_ERROR(NAMESPACE);
    return xmlValidateName(name->local, 0) ? DOM_ERROR(INVALID_CHARACTER) : 0;
}

// Gives an element that has no parent a namespace. Zero, or the code of the error.
static int element_set_namespace(xmlNode *element, const String *uri, const String *prefix) {
    if (!xml_unless_empty(uri)) return 0;
    if (element->doc && xmlStrEqual(xml_of(uri), XML_XML_NAMESPACE))
        element->ns = xmlSearchNsByHref(element->doc, element, XML_XML_NAMESPACE);
    else if (!prefix || string_is(prefix, "xmlns") == string_is(uri, XMLNS_NAMESPACE))
        element->ns = xmlNewNs(element, xml_of(uri), xml_of(prefix));
    return element->ns && (!prefix || !string_is(prefix, "xml") || string_is(uri, (const char *)XML_XML_NAMESPACE))
               ? 0
               : DOM_ERROR(NAMESPACE);
}

xmlNode *dom_element_new(xmlDoc *document, const String *uri, const String *text, int *error) {
    QualifiedName name;
    *error = dom_qualified_name_split(text, uri, &name);
    xmlNode *element = *error ? NULL : xmlNewDocNode(document, NULL, name.local, NULL);
    if (element) *error = element_set_namespace(element, uri, name.prefix);
    string_release(name.prefix);
    if (!*error) return element;
    xmlFreeNode(element);
    return NULL;
}

xmlNs *namespace_declared(const xmlNode *element, const xmlChar *prefix) {
    xmlNs *declaration = element->nsDef;
    while (declaration && !xmlStrEqual(declaration->prefix, prefix)) declaration = declaration->next;
    return declaration;
}

xmlNs *namespace_for_attribute(xmlNode *element, const xmlChar *uri, const xmlChar *prefix) {
    xmlNs *known = prefix ? xmlSearchNs(element->doc, element, prefix) : NULL;
    if (known && xmlStrEqual(known->href, uri)) return known;
    known = xmlSearchNsByHref(element->doc, element, uri);
    if (known && known->prefix) return known;
    for (known = known ? known->next : NULL; known; known = known->next)
        if (known->prefix && xmlStrEqual(known->href, uri)) return known;
    bool shadows = prefix && xmlSearchNs(element->doc, element, prefix);
    if (prefix && (known = xmlNewNs(element, uri, prefix))) {
        if (shadows) xmlReconciliateNs(element->doc, element);
        return known;
    }
    char invented[sizeof "default4294967295"] = "default";
    for (unsigned i = 1; xmlSearchNs(element->doc, element, (xmlChar *)invented); i++)
        snprintf(invented, sizeof invented, "default%u", i);
    return xmlNewNs(element, uri, (xmlChar *)invented);
}

static void namespace_unlink(xmlNode *element, xmlNs *declaration) {
    xmlNs **link = &element->nsDef;
    while (*link != declaration) link = &(*link)->next;
    *link = declaration->next;
    namespace_retire(element->doc, declaration);
}

void namespace_remove(xmlNode *element, xmlNs *declaration) {
    namespace_unlink(element, declaration);
    for (xmlNode *node = element; node; node = xml_node_after(node, element)) {
        if (node->type != XML_ELEMENT_NODE) continue;
        if (node->ns == declaration) node->ns = NULL;
        for (xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
            if (attribute->ns == declaration) attribute->ns = NULL;
    }
}

// The copy of a declaration that is in scope at `user`, which gets one if there is none.
static xmlNs *redeclared(xmlNode *user, const xmlNs *declaration) {
    xmlNs *known = xmlSearchNs(user->doc, user, declaration->prefix);
    return known && xmlStrEqual(known->href, declaration->href)
               ? known
               : xmlNewNs(user, declaration->href, declaration->prefix);
}

void namespace_hand_down(xmlNode *element, xmlNs *declaration) {
    namespace_unlink(element, declaration);
    for (xmlNode *node = element; node; node = xml_node_after(node, element)) {
        if (node->type != XML_ELEMENT_NODE) continue;
        if (node->ns == declaration) node->ns = redeclared(node, declaration);
        for (xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
            if (attribute->ns == declaration) attribute->ns = redeclared(node, declaration);
    }
}

void namespaces_reconcile(xmlNode *element) {
    for (xmlNs *own = element->nsDef, *next; own; own = next) {
        next = own->next;
        const xmlNs *outer = own->href ? xmlSearchNsByHref(element->doc, element->parent, own->href) : NULL;
        if (outer && (!own->prefix || xmlStrEqual(outer->prefix, own->prefix))) namespace_unlink(element, own);
    }
    xmlReconciliateNs(element->doc, element);
}

typedef struct NamespaceNode {
    Object *element;
    String *prefix, *uri;  // the prefix is empty for the default namespace
} NamespaceNode;

static void destroy(Object *self) {
    NamespaceNode *own = NATIVE(NamespaceNode, self);
    object_release(own->element);
    string_release(own->prefix);
    string_release(own->uri);
}

static void visit(Object *self, Visitor *visitor) {
    visit_value(visitor, value_object_or_null(NATIVE(NamespaceNode, self)->element));
}

static void clone(Object *copy, Object *original) {
    const NamespaceNode *own = NATIVE(NamespaceNode, original);
    if (own->element)
        *NATIVE(NamespaceNode, copy) =
            (NamespaceNode){object_retain(own->element), string_retain(own->prefix), string_retain(own->uri)};
}

const ObjectHandlers handlers_DOMNameSpaceNode = {.native_size = NATIVE_SIZE(NamespaceNode),
                                                  .destroy = destroy,
                                                  .holds_outside_memory = true,
                                                  .visit = visit,
                                                  .clone = clone,
                                                  DOM_PROPERTY_HANDLERS};

Value namespace_value(xmlNode *element, const xmlNs *namespace) {
    NamespaceNode own = {node_object(element), string_from_xml(namespace->prefix), string_from_xml(namespace->href)};
    Object *self = object_new(CLASS(DOMNameSpaceNode));
    *NATIVE(NamespaceNode, self) = own;
    return value_object(self);
}

xmlNode *namespace_element(Object *self) {
    Object *element = NATIVE(NamespaceNode, self)->element;
    if (!element) dom_throw(DOM_ERROR(INVALID_STATE));
    return element ? dom_this_node(element) : NULL;
}

static Value from_element(Object *self, String *name) {
    return namespace_element(self) ? dom_read_property(NATIVE(NamespaceNode, self)->element, name, NULL, FETCH_READ)
                                   : VALUE_NULL;
}

GETTER(uri) {
    return namespace_element(self) ? value_string(string_retain(NATIVE(NamespaceNode, self)->uri)) : VALUE_NULL;
}
GETTER(prefix) {
    return namespace_element(self) ? value_string(string_retain(NATIVE(NamespaceNode, self)->prefix)) : VALUE_NULL;
}
static bool has_prefix(Object *self) { return namespace_element(self) && NATIVE(NamespaceNode, self)->prefix->length; }
GETTER(name) {
    return has_prefix(self) ? value_string(string_concat(LITERAL("xmlns:"), NATIVE(NamespaceNode, self)->prefix))
                            : value_from_c("xmlns");
}
GETTER(local_name) { return has_prefix(self) ? get_prefix(self, node) : value_from_c("xmlns"); }
GETTER(type) { return value_int(XML_NAMESPACE_DECL); }
GETTER(is_connected) { return from_element(self, LITERAL("isConnected")); }
GETTER(document) { return from_element(self, LITERAL("ownerDocument")); }
GETTER(parent) { return dom_node_value(namespace_element(self)); }

const Accessor namespace_accessors[] = {
    READABLE("nodeName", name),
    READABLE("nodeValue", uri),
    READABLE("nodeType", type),
    READABLE("prefix", prefix),
    READABLE("localName", local_name),
    READABLE("namespaceURI", uri),
    READABLE("isConnected", is_connected),
    READABLE("ownerDocument", document),
    READABLE("parentNode", parent),
    READABLE("parentElement", parent),
    {0},
};
