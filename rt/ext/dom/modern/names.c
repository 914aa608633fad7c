// rt/ext/dom/modern/names.c: checking and changing names, and finding what a prefix stands for.
#include "rt/ext/dom/modern/modern.h"

// Gives what follows in `text`, or NULL if it does not start so.
static const char *skip_name(const char *text, const xmlChar *name, bool lowers) {
    for (; *name; name++, text++)
        if ((char)*name != (lowers ? ascii_lower(*text) : *text)) return NULL;
    return text;
}

bool node_is_called(const xmlNode *node, const xmlNode *element, const String *name) {
    bool lowers = element_is_caseless(element);
    const char *rest = node_prefix(node) ? skip_name(name->bytes, node_prefix(node), lowers) : name->bytes;
    if (node_prefix(node) && (!rest || *rest++ != ':')) return false;
    return skip_name(rest, node->name, lowers) == string_end(name);
}

bool dom_name_check(const String *name) {
    if (string_has_nul(name) || xmlValidateName(xml_of(name), 0)) dom_throw(DOM_ERROR(INVALID_CHARACTER));
    return !has_thrown();
}

bool dom_name_extract(xmlDoc *document, const String *uri_text, const String *qualified_name, xmlNs **namespace,
                      const xmlChar **local) {
    const char *colon = strchr(qualified_name->bytes, ':');
    const xmlChar *uri = xml_unless_empty(uri_text);
    String *prefix = colon ? string_between(qualified_name->bytes, colon) : NULL;
    *local = colon ? (const xmlChar *)colon + 1 : xml_of(qualified_name);
    if (xmlValidateQName(xml_of(qualified_name), 0))
        dom_throw(DOM_ERROR(INVALID_CHARACTER));
    else if ((prefix && !uri) || (xml_is(xml_of(prefix), "xml") && !xmlStrEqual(uri, XML_XML_NAMESPACE)) ||
             string_is(prefix ? prefix : qualified_name, "xmlns") != xml_is(uri, XMLNS_NAMESPACE))
        dom_throw(DOM_ERROR(NAMESPACE));
    else
        *namespace = namespace_interned(document, uri, xml_of(prefix));
    string_release(prefix);
    return !has_thrown();
}

#define TIED_TO_CLASS " the HTML namespace because the HTML namespace is tied to the HTMLElement class"

// NULL if there is none.
static const char *objection_to_renaming(const xmlNode *node, const xmlChar *uri, const xmlChar *local) {
    if (node->type == XML_ATTRIBUTE_NODE) {
        const xmlAttr *namesake = node->parent ? attribute_find(node->parent, uri, (const char *)local) : NULL;
        return namesake && namesake != (const xmlAttr *)node
                   ? "An attribute with the given name in the given namespace already exists"
                   : NULL;
    }
    if (element_is_html(node) != xml_is(uri, HTML_NAMESPACE))
        return element_is_html(node) ? "It is not possible to move an element out of" TIED_TO_CLASS
                                     : "It is not possible to move an element into" TIED_TO_CLASS;
    return element_is(node, "template") && !xml_is(local, "template")
               ? "It is not possible to rename the template element because it hosts a document fragment"
               : NULL;
}

void php_Dom_Element__rename(Object *self, String *uri, String *qualified_name) {
    xmlNode *node = dom_this_node(self);
    xmlNs *namespace = NULL;
    const xmlChar *local;
    if (!node || !dom_name_extract(node->doc, uri, qualified_name, &namespace, &local)) return;
    const char *objection = objection_to_renaming(node, xml_unless_empty(uri), local);
    if (objection) {
        dom_throw_because(DOM_ERROR(INVALID_MODIFICATION), objection);
        return;
    }
    node->ns = namespace;
    xmlNodeSetName(node, local);
    xml_node_note_change(node);
}

// The standard's "locate a namespace".
static String *namespace_at(const xmlNode *element, const xmlChar *prefix) {
    if (element && xml_is(prefix, "xml")) return string_from_xml(XML_XML_NAMESPACE);
    if (element && xml_is(prefix, "xmlns")) return string_from_c(XMLNS_NAMESPACE);
    for (; element && element->type == XML_ELEMENT_NODE; element = element->parent) {
        if (element->ns && xmlStrEqual(element->ns->prefix, prefix)) return string_from_xml(element->ns->href);
        const xmlAttr *declaration =
            attribute_find(element, (const xmlChar *)XMLNS_NAMESPACE, prefix ? (const char *)prefix : "xmlns");
        if (declaration) return attribute_is(declaration, "") ? NULL : attribute_value(declaration);
    }
    return NULL;
}

String *php_Dom_Node__lookupNamespaceURI(Object *self, String *prefix) {
    return namespace_at(dom_scope_of(dom_this_node(self)), xml_unless_empty(prefix));
}

bool php_Dom_Node__isDefaultNamespace(Object *self, String *uri) {
    String *own = php_Dom_Node__lookupNamespaceURI(self, NULL);
    bool is_same = xmlStrEqual(xml_of(own), xml_unless_empty(uri));
    string_release(own);
    return is_same;
}

String *php_Dom_Node__lookupPrefix(Object *self, String *uri) {
    const xmlNode *element = xml_unless_empty(uri) ? dom_scope_of(dom_this_node(self)) : NULL;
    for (; element && element->type == XML_ELEMENT_NODE; element = element->parent) {
        if (node_prefix(element) && xmlStrEqual(node_uri(element), xml_of(uri)))
            return string_from_xml(node_prefix(element));
        for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
            if (attribute_is_declaration(attribute) && declared_prefix(attribute) &&
                attribute_is(attribute, uri->bytes))
                return string_from_xml(attribute->name);
    }
    return NULL;
}

static void add_namespaces_of(Array *list, xmlNode *element) {
    xmlNs **namespaces = namespaces_in_scope(element);
    size_t count = 0;
    while (namespaces && namespaces[count]) count++;
    while (count--) {
        Object *info = object_new(CLASS(Dom_NamespaceInfo));
        info->slots[SLOT_Dom_NamespaceInfo__prefix] = value_from_xml(namespaces[count]->prefix);
        info->slots[SLOT_Dom_NamespaceInfo__namespaceURI] = value_from_xml(namespaces[count]->href);
        info->slots[SLOT_Dom_NamespaceInfo__element] = dom_node_value(element);
        array_append(list, value_object(info));
    }
    xmlFree((void *)namespaces);
}

Array *php_Dom_Element__getInScopeNamespaces(Object *self) {
    Array *list = array_new(0);
    if (dom_this_node(self)) add_namespaces_of(list, dom_this_node(self));
    return list;
}

Array *php_Dom_Element__getDescendantNamespaces(Object *self) {
    Array *list = array_new(0);
    for (xmlNode *root = dom_this_node(self), *node = root; node; node = xml_node_after(node, root))
        if (node->type == XML_ELEMENT_NODE) add_namespaces_of(list, node);
    return list;
}
