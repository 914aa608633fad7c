#include "rt/ext/libxml/modern.h"

bool element_is(const xmlNode *node, const char *names) {
    if (!node || node->type != XML_ELEMENT_NODE) return false;
    const char *name = (const char *)node->name;
    size_t length = strlen(name);
    for (const char *at = names; length && (at = strstr(at, name)); at++)
        if ((at == names || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return element_is_html(node);
    return false;
}

xmlNode *element_container(xmlNode *element) {
    if (!element_is(element, "template")) return element;
    if (!element->psvi) element->psvi = xmlNewDocFragment(element->doc);
    template_content(element)->parent = element;
    return template_content(element);
}

xmlNs *namespace_interned(xmlDoc *document, const xmlChar *uri, const xmlChar *prefix) {
    if (!uri || !*uri) return NULL;
    Array **table = &document_of((xmlNode *)document)->namespaces;
    String *key = string_format("%s %s", prefix ? (const char *)prefix : "", uri);
    xmlNs *namespace = table_find(*table, key);
    if (!namespace) {
        namespace = xmlNewNs(NULL, uri, NULL);  // it would refuse the prefix "xml"
        namespace->prefix = xmlStrdup(prefix);
        namespace_retire(document, namespace);
        table_set(table, key, namespace);
    }
    string_release(key);
    return namespace;
}

xmlNs **namespaces_in_scope(xmlNode *node) {
    if (node->type == XML_NAMESPACE_DECL || !node_is_modern(node)) return xmlGetNsList(node->doc, node);
    Array *found = NULL;
    xmlDoc *document = node->doc;
    for (; node; node = node->parent) {
        const xmlAttr *last = node->type == XML_ELEMENT_NODE ? node->properties : NULL;
        while (last && last->next) last = last->next;
        for (const xmlAttr *attribute = last; attribute; attribute = attribute->prev) {
            if (!attribute_is_declaration(attribute)) continue;
            String *prefix = string_from_xml(declared_prefix(attribute)), *uri = attribute_value(attribute);
            if (!found || !array_find_name(found, prefix))
                table_set(&found, prefix, namespace_interned(document, xml_of(uri), declared_prefix(attribute)));
            string_release(prefix);
            string_release(uri);
        }
    }
    if (!found) return NULL;
    xmlNs **list = (xmlNs **)xmlMalloc((array_count(found) + 1) * sizeof *list), **next = list;
    ARRAY_FOR_EACH(entry, found) {
        if (entry.value.pointer) *next++ = entry.value.pointer;
    }
    *next = NULL;
    array_release(found);
    return list;
}

xmlAttr *attribute_find(const xmlNode *element, const xmlChar *uri, const char *local) {
    xmlAttr *attribute = element->properties;
    while (attribute && !(xml_is(attribute->name, local) && xmlStrEqual(node_uri((xmlNode *)attribute), uri)))
        attribute = attribute->next;
    return attribute;
}

String *attribute_value(const xmlAttr *attribute) {
    const xmlNode *only = attribute->children;
    if (only && !only->next && only->type == XML_TEXT_NODE) return string_from_xml(only->content);
    return string_take_xml(xmlNodeGetContent((const xmlNode *)attribute));
}

bool attribute_is(const xmlAttr *attribute, const char *value) {
    String *own = attribute ? attribute_value(attribute) : NULL;
    bool is_same = own && strcmp(own->bytes, value) == 0;
    string_release(own);
    return is_same;
}

void attribute_link(xmlNode *element, xmlAttr *attribute, xmlAttr *next) {
    xmlAttr **link = &element->properties, *previous = NULL;
    for (; *link != next; link = &previous->next) previous = *link;
    *link = attribute;
    attribute->parent = element;
    attribute->prev = previous;
    attribute->next = next;
    if (next) next->prev = attribute;
    xml_node_note_change(element);
}

xmlAttr *attribute_new(xmlDoc *document, xmlNode *element, xmlNs *namespace, const xmlChar *local,
                       const xmlChar *value) {
    xmlAttr *attribute = xmlNewDocProp(document, local, NULL);
    attribute->ns = namespace;
    if (value) xml_node_link((xmlNode *)attribute, xmlNewDocText(document, value), NULL);
    if (element) attribute_link(element, attribute, NULL);
    return attribute;
}

void modern_convert_tree(xmlNode *root) {
    for (xmlNode *node = root; node; node = xml_node_after(node, root)) {
        if (node->type != XML_ELEMENT_NODE) continue;
        for (xmlAttr *first = node->properties; node->nsDef;) {
            xmlNs *declaration = node->nsDef;
            const xmlChar *xmlns = (const xmlChar *)"xmlns", *prefix = declaration->prefix;
            xmlNs *namespace = namespace_interned(node->doc, (const xmlChar *)XMLNS_NAMESPACE, prefix ? xmlns : NULL);
            attribute_link(node, attribute_new(node->doc, NULL, namespace, prefix ? prefix : xmlns, declaration->href),
                           first);
            node->nsDef = declaration->next;
            namespace_retire(node->doc, declaration);
        }
    }
}

void modern_convert(xmlDoc *document) {
    Document *own = document_of((xmlNode *)document);
    own->family = FAMILY_MODERN;
    if (!document->encoding && !own->has_classic_writer) document->encoding = xmlStrdup((const xmlChar *)"UTF-8");
    modern_convert_tree((xmlNode *)document);
}
