// rt/ext/dom/modern/document.c: a document's properties, the nodes that it makes or takes in, and Implementation.
#include <libxml/HTMLtree.h>

#include "rt/ext/dom/modern/html.h"

Anchor *dom_document_new(bool is_html, const char *encoding) {
    libxml_prepare();
    xmlDoc *document = is_html ? htmlNewDocNoDtD(NULL, NULL) : xmlNewDoc(NULL);
    document->encoding = xmlStrdup((const xmlChar *)encoding);
    document->dict = xmlDictCreate();  // so that each name is stored once
    Anchor *anchor = anchor_of((xmlNode *)document);
    modern_convert(document);
    return anchor;
}

Object *dom_document_object(Anchor *document) {
    Object *object = has_thrown() ? NULL : node_object(document->node);
    anchor_release(document);
    return object;
}

// NULL after throwing. `name` may be NULL.
static xmlDoc *document_for(Object *self, const String *name) {
    return !name || dom_name_check(name) ? (xmlDoc *)dom_this_node(self) : NULL;
}

static String *local_name_in(const xmlDoc *document, String *name) {
    return document->type == XML_HTML_DOCUMENT_NODE ? string_lower(name) : string_retain(name);
}

static xmlNode *html_element_new(xmlDoc *document, const char *name) {
    return xmlNewDocNode(document, namespace_interned(document, (const xmlChar *)HTML_NAMESPACE, NULL),
                         (const xmlChar *)name, NULL);
}

Object *php_Dom_Document__createElement(Object *self, String *name) {
    xmlDoc *document = document_for(self, name);
    if (!document) return NULL;
    name = local_name_in(document, name);
    xmlNode *element = document->type == XML_HTML_DOCUMENT_NODE ? html_element_new(document, name->bytes)
                                                                : xmlNewDocNode(document, NULL, xml_of(name), NULL);
    string_release(name);
    return node_object(element);
}

Object *php_Dom_Document__createAttribute(Object *self, String *name) {
    xmlDoc *document = document_for(self, name);
    if (!document) return NULL;
    name = local_name_in(document, name);
    xmlAttr *attribute = attribute_new(document, NULL, NULL, xml_of(name), NULL);
    string_release(name);
    return node_object((xmlNode *)attribute);
}

// NULL after throwing.
static xmlNode *qualified_node_new(xmlDoc *document, const String *uri, const String *name, bool is_attribute) {
    xmlNs *namespace = NULL;
    const xmlChar *local;
    if (!document || !dom_name_extract(document, uri, name, &namespace, &local)) return NULL;
    return is_attribute ? (xmlNode *)attribute_new(document, NULL, namespace, local, NULL)
                        : xmlNewDocNode(document, namespace, local, NULL);
}

Object *php_Dom_Document__createElementNS(Object *self, String *uri, String *name) {
    return node_object(qualified_node_new(document_for(self, NULL), uri, name, false));
}
Object *php_Dom_Document__createAttributeNS(Object *self, String *uri, String *name) {
    return node_object(qualified_node_new(document_for(self, NULL), uri, name, true));
}

Object *php_Dom_Document__createCDATASection(Object *self, String *data) {
    if (object_is(self, CLASS(Dom_HTMLDocument)))
        dom_throw_because(DOM_ERROR(NOT_SUPPORTED), "This operation is not supported for HTML documents");
    else if (strstr(data->bytes, "]]>"))
        dom_throw_because(DOM_ERROR(INVALID_CHARACTER), "Invalid character sequence \"]]>\" in CDATA section");
    return has_thrown() ? NULL : object_or_null(php_DOMDocument__createCDATASection(self, data));
}

Object *php_Dom_Document__createProcessingInstruction(Object *self, String *name, String *data) {
    if (dom_name_check(name) && strstr(data->bytes, "?>"))
        dom_throw_because(DOM_ERROR(INVALID_CHARACTER), "Invalid character sequence \"?>\" in processing instruction");
    return has_thrown() ? NULL : object_or_null(php_DOMDocument__createProcessingInstruction(self, name, data));
}

Object *php_Dom_XMLDocument__createEntityReference(Object *self, String *name) {
    return object_or_null(php_DOMDocument__createEntityReference(self, name));
}
Object *php_Dom_Document__adoptNode(Object *self, Object *foreign) {
    return object_or_null(php_DOMDocument__adoptNode(self, foreign));
}

Object *php_Dom_Document__importLegacyNode(Object *self, Object *foreign, bool is_deep) {
    xmlNode *document = dom_this_node(self), *node = dom_this_node(foreign);
    if (has_thrown()) return NULL;
    xmlNode *copy = node->doc == document->doc ? node
                    : node_is_document(node)   ? NULL
                                               : xml_tree_copy(node, document->doc, is_deep);
    if (!copy || node_is_document(copy)) dom_throw(DOM_ERROR(NOT_SUPPORTED));
    return has_thrown() ? NULL : node_object(copy);
}

// PHP declares that it takes null, and then refuses it.
Object *php_Dom_Document__importNode(Object *self, Value foreign, bool is_deep) {
    if (value_is_instance(foreign, CLASS(Dom_Node)))
        return php_Dom_Document__importLegacyNode(self, foreign.object, is_deep);
    throw_argument_error(CLASS(TypeError), 1, "must be of type Dom\\Node, %s given", value_name(foreign));
    return NULL;
}

Object *php_Dom_Implementation__createDocumentType(UNUSED Object *self, String *name, String *public_id,
                                                   String *system_id) {
    libxml_prepare();
    if (xmlValidateQName(xml_of(name), 0)) dom_throw(DOM_ERROR(NAMESPACE));
    Object *doctype = has_thrown() ? NULL : object_new(CLASS(Dom_DocumentType));
    if (doctype)
        dom_node_bind(doctype, (xmlNode *)xmlCreateIntSubset(NULL, xml_of(name), xml_unless_empty(public_id),
                                                             xml_unless_empty(system_id)));
    return doctype;
}

Object *php_Dom_Implementation__createDocument(UNUSED Object *self, String *uri, String *name, Object *doctype) {
    Anchor *document = dom_document_new(false, "UTF-8");
    xmlNode *root = name->length ? qualified_node_new(document->node->doc, uri, name, false) : NULL;
    if (root) xml_node_link(document->node, root, NULL);
    if (doctype && !has_thrown() && dom_this_node(doctype))
        dom_node_insert(document->node, dom_this_node(doctype), root);
    return dom_document_object(document);
}

static xmlNode *add_html_element(xmlNode *parent, const char *name) {
    xml_node_link(parent, html_element_new(parent->doc, name), NULL);
    return parent->last;
}

Object *php_Dom_Implementation__createHTMLDocument(UNUSED Object *self, String *title) {
    Anchor *document = dom_document_new(true, "UTF-8");
    xmlCreateIntSubset(document->node->doc, (const xmlChar *)"html", NULL, NULL);
    xmlNode *root = add_html_element(document->node, "html"), *head = add_html_element(root, "head");
    if (title) xml_node_set_text(add_html_element(head, "title"), title, true);
    add_html_element(root, "body");
    return dom_document_object(document);
}

Value dom_document_url(const xmlDoc *document) {
    return document && document->URL ? value_from_xml(document->URL) : value_from_c("about:blank");
}

static void replace_text(const xmlChar **place, const char *text) {
    xmlFree((xmlChar *)*place);
    *place = xmlStrdup((const xmlChar *)text);
}

GETTER(implementation) {
    Value *slot = dom_companion_slot(self, LITERAL("implementation"));
    if (slot->tag != TAG_OBJECT) *slot = value_object(object_new(CLASS(Dom_Implementation)));
    return value_retain(*slot);
}
GETTER(url) { return dom_document_url(node->doc); }
SETTER(url) { replace_text(&node->doc->URL, value.string->bytes); }
GETTER(encoding) { return value_from_xml(node->doc->encoding); }
SETTER(encoding) {
    const char *name = string_has_nul(value.string) ? NULL : html_encoding_named(value.string->bytes);
    if (name)
        replace_text(&node->doc->encoding, name);
    else
        throw_error(CLASS(ValueError), "Invalid document encoding");
}
GETTER(doctype) { return dom_node_value((xmlNode *)xmlGetIntSubset(node->doc)); }
GETTER(root) { return dom_node_value(xmlDocGetRootElement(node->doc)); }

const Accessor modern_document_accessors[] = {
    READABLE("implementation", implementation),
    WRITABLE("URL", url),
    WRITABLE("documentURI", url),
    WRITABLE("characterSet", encoding),
    WRITABLE("charset", encoding),
    WRITABLE("inputEncoding", encoding),
    READABLE("doctype", doctype),
    READABLE("documentElement", root),
    {0},
};

// The parts of a page.

static xmlNode *section_of(const xmlNode *document, const char *names) {
    const xmlNode *root = xmlDocGetRootElement(document->doc);
    xmlNode *child = element_is(root, "html") ? root->children : NULL;
    while (child && !element_is(child, names)) child = child->next;
    return child;
}

static bool is_svg(const xmlNode *node, const char *name) {
    return node && xml_is(node_uri(node), SVG_NAMESPACE) && xml_is(node->name, name);
}

static xmlNode *title_of(xmlNode *document) {
    xmlNode *root = xmlDocGetRootElement(document->doc), *node = root;
    if (is_svg(root, "svg"))
        for (node = root->children; node && !is_svg(node, "title");) node = node->next;
    else
        while (node && !element_is(node, "title")) node = xml_node_after(node, root);
    return node;
}

GETTER(head) { return dom_node_value(section_of(node, "head")); }
GETTER(body) { return dom_node_value(section_of(node, "body frameset")); }

SETTER(body) {
    xmlNode *body = value.tag == TAG_OBJECT ? dom_node_of(value.object) : NULL;
    xmlNode *old = section_of(node, "body frameset"), *root = xmlDocGetRootElement(node->doc);
    if (!element_is(body, "body frameset")) {
        dom_throw_because(DOM_ERROR(HIERARCHY_REQUEST), "The new body must either be a body or a frameset tag");
    } else if (!root) {
        dom_throw_because(DOM_ERROR(HIERARCHY_REQUEST), "A body can only be set if there is a document element");
    } else if (body == root) {
        dom_throw(DOM_ERROR(HIERARCHY_REQUEST));
    } else if (body != old) {
        dom_node_insert(root, body, old);
        if (old) xml_node_discard(old);
    }
}

GETTER(title) {
    Buffer text = {0};
    bool owes_space = false;
    const xmlNode *title = title_of(node);
    for (const xmlNode *child = title ? title->children : NULL; child; child = child->next) {
        bool is_text = child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE;
        for (const xmlChar *at = is_text ? child->content : NULL; at && *at; at++) {
            bool is_space = strchr(HTML_SPACES, *at);
            if (!is_space && owes_space) buffer_add_byte(&text, ' ');
            if (!is_space) buffer_add_byte(&text, (char)*at);
            owes_space = is_space && text.length;
        }
    }
    return value_string(buffer_finish(&text));
}

SETTER(title) {
    xmlNode *root = xmlDocGetRootElement(node->doc), *title = title_of(node);
    if (!root || (!is_svg(root, "svg") && !element_is_html(root))) return;
    if (!title && is_svg(root, "svg")) {
        title = xmlNewDocNode(node->doc, namespace_interned(node->doc, node_uri(root), NULL), (const xmlChar *)"title",
                              NULL);
        xml_node_link(root, title, root->children);
    }
    if (!title && section_of(node, "head")) title = add_html_element(section_of(node, "head"), "title");
    if (title) xml_node_set_text(title, value.string, true);
}

const Accessor modern_page_accessors[] = {
    WRITABLE("body", body), READABLE("head", head), WRITABLE("title", title), {0}};
