// rt/ext/dom/document.c: a document's properties, and the nodes that it makes or takes in.

#include "rt/ext/dom/properties.h"

void php_DOMDocument____construct(Object *self, String *version, String *encoding) {
    libxml_prepare();
    xmlDoc *document = xmlNewDoc(xml_of(version));
    document->encoding = xmlStrdup(xml_unless_empty(encoding));
    dom_node_bind(self, (xmlNode *)document);
}

static void replace_text(const xmlChar **place, Value value) {
    xmlFree((xmlChar *)*place);
    *place = xmlStrdup(xml_of(value.tag == TAG_STRING ? value.string : LITERAL("")));
}

GETTER(doctype) { return dom_node_value((xmlNode *)xmlGetIntSubset(node->doc)); }
GETTER(implementation) { return value_object(object_new(CLASS(DOMImplementation))); }
GETTER(root) { return dom_node_value(xmlDocGetRootElement(node->doc)); }
GETTER(encoding) { return value_from_xml(node->doc->encoding); }
GETTER(standalone) { return value_bool(node->doc->standalone > 0); }
SETTER(standalone) { node->doc->standalone = value.tag == TAG_TRUE; }
GETTER(version) { return value_from_xml(node->doc->version); }
SETTER(version) { replace_text(&node->doc->version, value); }
GETTER(uri) { return value_from_xml(node->doc->URL); }
SETTER(uri) { replace_text(&node->doc->URL, value); }
GETTER(null) { return VALUE_NULL; }

SETTER(encoding) {
    xmlCharEncodingHandler *handler = value.tag == TAG_STRING ? xmlFindCharEncodingHandler(value.string->bytes) : NULL;
    if (handler)
        replace_text(&node->doc->encoding, value);
    else
        throw_error(CLASS(ValueError), "Invalid document encoding");
    xmlCharEncCloseFunc(handler);
}

#define OPTION(name, field, tag_when_set)                                                                 \
    GETTER(name) { return value_bool(document_of(node)->options.field == ((tag_when_set) == TAG_TRUE)); } \
    SETTER(name) { document_of(node)->options.field = value.tag == (tag_when_set); }

// clang-format off
OPTION(strict, has_lenient_errors, TAG_FALSE)
OPTION(format, formats_output, TAG_TRUE)
OPTION(validate, validates, TAG_TRUE)
OPTION(resolve, resolves_externals, TAG_TRUE)
OPTION(preserve, drops_white_space, TAG_FALSE)
OPTION(recover, recovers, TAG_TRUE)
OPTION(substitute, substitutes_entities, TAG_TRUE)
// clang-format on

SETTER(known_version) {
    if (string_is(value.string, "1.0") || string_is(value.string, "1.1"))
        set_version(self, node, value);
    else
        throw_error(CLASS(ValueError), "Invalid XML version");
}

const Accessor modern_xml_document_accessors[] = {READABLE("xmlEncoding", encoding),
                                                  WRITABLE("xmlStandalone", standalone),
                                                  {"xmlVersion", .get = get_version, .set = set_known_version},
                                                  WRITABLE("formatOutput", format),
                                                  {0}};

const Accessor dom_document_accessors[] = {
    READABLE("doctype", doctype),
    READABLE("implementation", implementation),
    READABLE("documentElement", root),
    DEPRECATED("actualEncoding", encoding),
    WRITABLE("encoding", encoding),
    READABLE("xmlEncoding", encoding),
    WRITABLE("standalone", standalone),
    WRITABLE("xmlStandalone", standalone),
    WRITABLE("version", version),
    WRITABLE("xmlVersion", version),
    WRITABLE("strictErrorChecking", strict),
    WRITABLE("documentURI", uri),
    DEPRECATED("config", null),
    WRITABLE("formatOutput", format),
    WRITABLE("validateOnParse", validate),
    WRITABLE("resolveExternals", resolve),
    WRITABLE("preserveWhiteSpace", preserve),
    WRITABLE("recover", recover),
    WRITABLE("substituteEntities", substitute),
    {0},
};

// The document, if `name` is NULL or is a name. NULL after a diagnostic.
static xmlDoc *document_for(Object *self, const String *name) {
    xmlNode *node = dom_this_node(self);
    if (!node || !name || !xmlValidateName(xml_of(name), 0)) return (xmlDoc *)node;
    dom_fail(node, DOM_ERROR(INVALID_CHARACTER));
    return NULL;
}

static const xmlChar *if_given(const String *text, uint32_t position) {
    return builtin_argument_count() >= position ? xml_of(text) : NULL;
}

Value php_DOMDocument__createElement(Object *self, String *name, String *text) {
    xmlDoc *document = document_for(self, name);
    return document ? dom_node_value(xmlNewDocNode(document, NULL, xml_of(name), xml_unless_empty(text))) : VALUE_FALSE;
}

Value php_DOMDocument__createAttribute(Object *self, String *name) {
    xmlDoc *document = document_for(self, name);
    return document ? dom_node_value((xmlNode *)xmlNewDocProp(document, xml_of(name), NULL)) : VALUE_FALSE;
}

Value php_DOMDocument__createEntityReference(Object *self, String *name) {
    xmlDoc *document = document_for(self, name);
    return document ? dom_node_value(xmlNewReference(document, xml_of(name))) : VALUE_FALSE;
}

Value php_DOMDocument__createProcessingInstruction(Object *self, String *name, String *data) {
    xmlDoc *document = document_for(self, name);
    return document ? dom_node_value(xmlNewDocPI(document, xml_of(name), if_given(data, 2))) : VALUE_FALSE;
}

Value php_DOMDocument__createCDATASection(Object *self, String *data) {
    xmlDoc *document = document_for(self, NULL);
    return document ? dom_node_value(xmlNewCDataBlock(document, xml_of(data), (int)data->length)) : VALUE_FALSE;
}

Object *php_DOMDocument__createComment(Object *self, String *data) {
    return dom_this_node(self) ? node_object(xmlNewDocComment(dom_this_node(self)->doc, xml_of(data))) : NULL;
}
Object *php_DOMDocument__createTextNode(Object *self, String *data) {
    return dom_this_node(self) ? node_object(xmlNewDocText(dom_this_node(self)->doc, xml_of(data))) : NULL;
}
Object *php_DOMDocument__createDocumentFragment(Object *self) {
    return dom_this_node(self) ? node_object(xmlNewDocFragment(dom_this_node(self)->doc)) : NULL;
}

Value php_DOMDocument__createElementNS(Object *self, String *uri, String *name, String *text) {
    xmlNode *document = dom_this_node(self);
    int error = 0;
    xmlNode *element = document ? dom_element_new(document->doc, uri, name, &error) : NULL;
    if (!element) return error ? dom_fail(document, error) : VALUE_FALSE;
    if (text->length) xml_node_set_text(element, text, false);
    return dom_node_value(element);
}

static bool misuses_reserved_name(const String *uri, const String *qualified_name, const String *prefix) {
    bool is_xmlns = string_is(prefix ? prefix : qualified_name, "xmlns");
    return is_xmlns != string_is(uri, XMLNS_NAMESPACE) ||
           (prefix && string_is(prefix, "xml") && !xmlStrEqual(xml_of(uri), XML_XML_NAMESPACE));
}

Value php_DOMDocument__createAttributeNS(Object *self, String *uri, String *qualified_name) {
    xmlNode *document = dom_this_node(self), *root = document ? xmlDocGetRootElement(document->doc) : NULL;
    if (document && !root) builtin_warning("Document Missing Root Element");
    if (!root) return VALUE_FALSE;
    QualifiedName name;
    int error = dom_qualified_name_split(qualified_name, uri, &name);
    if (!error && xml_unless_empty(uri) && misuses_reserved_name(uri, qualified_name, name.prefix))
        error = DOM_ERROR(NAMESPACE);
    xmlAttr *attribute = error ? NULL : xmlNewDocProp(document->doc, name.local, NULL);
    if (attribute && xml_unless_empty(uri) && !string_is(qualified_name, "xmlns"))
        attribute->ns = namespace_for_attribute(root, xml_of(uri), xml_of(name.prefix));
    string_release(name.prefix);
    return error ? dom_fail(document, error) : dom_node_value((xmlNode *)attribute);
}

Object *php_DOMDocument__getElementById(Object *self, String *id) {
    xmlNode *document = dom_this_node(self);
    const xmlAttr *attribute = document ? xmlGetID(document->doc, xml_of(id)) : NULL;
    if (attribute && dom_node_contains(document, attribute->parent)) return node_object(attribute->parent);
    // libxml2 knows only the first attribute that had this ID, and forgets it with that one.
    for (xmlNode *node = document && document->doc->ids ? document : NULL; node; node = xml_node_after(node, document))
        for (attribute = node->type == XML_ELEMENT_NODE ? node->properties : NULL; attribute;
             attribute = attribute->next)
            if (attribute->atype == XML_ATTRIBUTE_ID && attribute_is(attribute, id->bytes)) return node_object(node);
    return NULL;
}

Value php_DOMDocument__importNode(Object *self, Object *foreign, bool is_deep) {
    enum { COPY_DEEPLY = 1, COPY_WITH_ATTRIBUTES = 2 };
    xmlNode *document = dom_this_node(self), *node = dom_this_node(foreign);
    if (has_thrown()) return VALUE_FALSE;
    if (node_is_document(node)) {
        builtin_warning("Cannot import: Node Type Not Supported");
        return VALUE_FALSE;
    }
    if (node->doc == document->doc) return value_object(object_retain(foreign));
    xmlNode *copy = xmlDocCopyNode(node, document->doc, is_deep ? COPY_DEEPLY : COPY_WITH_ATTRIBUTES);
    if (copy && copy->type == XML_ATTRIBUTE_NODE && node->ns) {
        xmlNode *root = xmlDocGetRootElement(document->doc);
        copy->ns = root ? namespace_for_attribute(root, node->ns->href, node->ns->prefix)
                        : xmlNewNs(NULL, node->ns->href, node->ns->prefix);
        if (!root && copy->ns) namespace_retire(document->doc, copy->ns);
    }
    return copy ? dom_node_value(copy) : VALUE_FALSE;
}

Value php_DOMDocument__adoptNode(Object *self, Object *foreign) {
    xmlNode *document = dom_this_node(self), *node = dom_this_node(foreign);
    if (has_thrown()) return VALUE_FALSE;
    if (node_is_document(node) || node->type == XML_DTD_NODE || node->type == XML_NOTATION_NODE ||
        node->type == XML_ENTITY_DECL || node->type == XML_ELEMENT_DECL)
        return dom_fail(document, DOM_ERROR(NOT_SUPPORTED));
    xml_node_unlink(node);
    xml_node_adopt(node, document->doc);
    return value_object(object_retain(foreign));
}

void php_DOMDocument__registerNodeClass(Object *self, String *base_name, String *extended_name) {
    Class *base = class_load(base_name), *extended = extended_name && !has_thrown() ? class_load(extended_name) : NULL;
    if (has_thrown()) return;
    const Class *root = dom_is_modern(self) ? CLASS(Dom_Node) : CLASS(DOMNode);
    if (!base || !class_is_subtype(base, root))
        throw_argument_error(CLASS(TypeError), 1, "must be a class name derived from %s, %s given", root->name->bytes,
                             base_name->bytes);
    else if (base->flags & CLASS_ABSTRACT)
        throw_argument_error(CLASS(ValueError), 1, "must not be an abstract class");
    else if (extended_name && !extended)
        throw_argument_error(CLASS(TypeError), 2, "must be a valid class name or null, %s given", extended_name->bytes);
    else if (extended && !class_is_subtype(extended, base))
        throw_argument_error(CLASS(Error), 2, "must be a class name derived from %s or null, %s given",
                             base->name->bytes, extended->name->bytes);
    else if (extended && extended->flags & CLASS_ABSTRACT)
        throw_argument_error(CLASS(ValueError), 2, "must not be an abstract class");
    else if (dom_this_node(self))
        table_set(&document_of(dom_this_node(self))->options.classes, base->name, extended);
}
