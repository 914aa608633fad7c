// rt/ext/dom/doctype.c: document types with what they declare, and DOMImplementation, which makes them.
#include <libxml/entities.h>

#include "rt/ext/dom/properties.h"

GETTER(name) { return value_string(string_from_xml(node->name)); }
GETTER(entities) { return dom_list_of(self, LIST_ENTITIES); }
GETTER(notations) { return dom_list_of(self, LIST_NOTATIONS); }
GETTER(public_id) { return value_string(string_from_xml(((xmlDtd *)node)->ExternalID)); }
GETTER(system_id) { return value_string(string_from_xml(((xmlDtd *)node)->SystemID)); }

GETTER(subset) {
    if (!node->doc || !node->children) return VALUE_NULL;
    Buffer text = {0};
    xmlOutputBuffer *output = xml_output_to_buffer(&text, NULL);
    for (xmlNode *declaration = node->children; declaration; declaration = declaration->next)
        xmlNodeDumpOutput(output, NULL, declaration, 0, 0, NULL);
    xmlOutputBufferClose(output);
    return value_string(buffer_finish(&text));
}

const Accessor dom_doctype_accessors[] = {
    READABLE("name", name),
    READABLE("entities", entities),
    READABLE("notations", notations),
    READABLE("publicId", public_id),
    READABLE("systemId", system_id),
    READABLE("internalSubset", subset),
    {0},
};

static const xmlEntity *unparsed(const xmlNode *node) {
    const xmlEntity *entity = (const xmlEntity *)node;
    return node->type == XML_ENTITY_DECL && entity->etype == XML_EXTERNAL_GENERAL_UNPARSED_ENTITY ? entity : NULL;
}

GETTER(entity_public_id) { return unparsed(node) ? value_from_xml(unparsed(node)->ExternalID) : VALUE_NULL; }
GETTER(entity_system_id) { return unparsed(node) ? value_from_xml(unparsed(node)->SystemID) : VALUE_NULL; }
GETTER(notation_name) { return unparsed(node) ? value_from_xml(unparsed(node)->content) : VALUE_NULL; }
GETTER(null) { return VALUE_NULL; }

const Accessor dom_entity_accessors[] = {
    READABLE("publicId", entity_public_id),
    READABLE("systemId", entity_system_id),
    READABLE("notationName", notation_name),
    {0},
};
const Accessor dom_obsolete_entity_accessors[] = {
    DEPRECATED("actualEncoding", null),
    DEPRECATED("encoding", null),
    DEPRECATED("version", null),
    {0},
};

static const xmlNotation *notation_of(Object *self, const xmlNode *node) {
    Object *doctype = NATIVE(DomNode, self)->origin;
    return doctype ? xmlGetDtdNotationDesc((xmlDtd *)dom_node_of(doctype), node->name) : NULL;
}

GETTER(notation_public_id) {
    return value_string(string_from_xml(notation_of(self, node) ? notation_of(self, node)->PublicID : NULL));
}
GETTER(notation_system_id) {
    return value_string(string_from_xml(notation_of(self, node) ? notation_of(self, node)->SystemID : NULL));
}

const Accessor dom_notation_accessors[] = {
    READABLE("publicId", notation_public_id), READABLE("systemId", notation_system_id), {0}};

bool php_DOMImplementation__hasFeature(UNUSED Object *self, String *feature, String *version) {
    if (string_is_caseless(feature, "Core")) return string_is(version, "1.0");
    return string_is_caseless(feature, "XML") &&
           (!version->length || string_is(version, "1.0") || string_is(version, "2.0"));
}

Value php_DOMImplementation__createDocumentType(UNUSED Object *self, String *name, String *public_id,
                                                String *system_id) {
    libxml_prepare();
    if (!name->length)
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (strstr(name->bytes, "%00"))
        builtin_warning("URI must not contain percent-encoded NUL bytes");
    else
        return dom_node_value((xmlNode *)xmlCreateIntSubset(NULL, xml_of(name), xml_unless_empty(public_id),
                                                            xml_unless_empty(system_id)));
    return VALUE_FALSE;
}

Object *php_DOMImplementation__createDocument(UNUSED Object *self, String *uri, String *name, Object *doctype_object) {
    libxml_prepare();
    xmlNode *doctype = doctype_object ? dom_this_node(doctype_object) : NULL;
    int error = doctype && doctype->doc ? DOM_ERROR(WRONG_DOCUMENT) : 0;
    xmlNode *root = !error && !has_thrown() && name->length ? dom_element_new(NULL, uri, name, &error) : NULL;
    if (error) dom_throw(error == DOM_ERROR(INVALID_CHARACTER) ? DOM_ERROR(NAMESPACE) : error);
    if (has_thrown()) return NULL;
    xmlNode *document = (xmlNode *)xmlNewDoc(NULL);
    Object *result = node_object(document);
    if (doctype) dom_node_insert(document, doctype, NULL);
    if (root) dom_node_insert(document, root, NULL);
    return result;
}
