// rt/ext/dom/dom.c: the objects of nodes, and errors.
#include "rt/ext/dom/properties.h"

static const char *const error_messages[] = {
    [DOM_ERROR(INDEX_SIZE)] = "Index Size Error",
    [DOM_ERROR(HIERARCHY_REQUEST)] = "Hierarchy Request Error",
    [DOM_ERROR(WRONG_DOCUMENT)] = "Wrong Document Error",
    [DOM_ERROR(INVALID_CHARACTER)] = "Invalid Character Error",
    [DOM_ERROR(NO_MODIFICATION_ALLOWED)] = "No Modification Allowed Error",
    [DOM_ERROR(NOT_FOUND)] = "Not Found Error",
    [DOM_ERROR(NOT_SUPPORTED)] = "Not Supported Error",
    [DOM_ERROR(INVALID_STATE)] = "Invalid State Error",
    [DOM_ERROR(SYNTAX)] = "Syntax Error",
    [DOM_ERROR(NAMESPACE)] = "Namespace Error",
};

Value dom_throw(int code) {
    throw_with_code(CLASS(DOMException), code, "%s", error_messages[code]);
    return VALUE_FALSE;
}

Value dom_fail(const xmlNode *node, int code) {
    if (!document_of(node) || !document_of(node)->options.has_lenient_errors) return dom_throw(code);
    libxml_report(NULL, "%s\n", error_messages[code]);
    return VALUE_FALSE;
}

static Class *class_for(const xmlNode *node) {
    switch (node->type) {
    case XML_ELEMENT_NODE: return CLASS(DOMElement);
    case XML_ATTRIBUTE_NODE: return CLASS(DOMAttr);
    case XML_TEXT_NODE: return CLASS(DOMText);
    case XML_CDATA_SECTION_NODE: return CLASS(DOMCdataSection);
    case XML_ENTITY_REF_NODE: return CLASS(DOMEntityReference);
    case XML_PI_NODE: return CLASS(DOMProcessingInstruction);
    case XML_COMMENT_NODE: return CLASS(DOMComment);
    case XML_DOCUMENT_NODE:
    case XML_HTML_DOCUMENT_NODE: return CLASS(DOMDocument);
    case XML_DTD_NODE: return CLASS(DOMDocumentType);
    case XML_DOCUMENT_FRAG_NODE: return CLASS(DOMDocumentFragment);
    case XML_ENTITY_DECL:
    case XML_ELEMENT_DECL: return CLASS(DOMEntity);
    case XML_NOTATION_NODE: return CLASS(DOMNotation);
    default: return NULL;
    }
}

Value dom_node_value(xmlNode *node) {
    if (!node) return VALUE_NULL;
    const Anchor *anchor = node->_private;
    if (anchor && anchor->wrapper) return value_object(object_retain(anchor->wrapper));
    Class *class = class_for(node);
    if (!class) {
        throw_error(CLASS(Error), "Unsupported node type: %d", node->type);
        return VALUE_NULL;
    }
    Class *registered = document_of(node) ? table_find(document_of(node)->options.classes, class->name) : NULL;
    Object *object = object_new(registered ? registered : class);
    if (object) dom_node_bind(object, node);
    return value_object_or_null(object);
}

static void unbind(Object *self) {
    DomNode own = *NATIVE(DomNode, self);
    *NATIVE(DomNode, self) = (DomNode){0};
    if (own.anchor && own.anchor->wrapper == self) own.anchor->wrapper = NULL;
    anchor_release(own.anchor);
    object_release(own.origin);
}

void dom_node_bind(Object *self, xmlNode *node) {
    Anchor *anchor = anchor_of(node);
    unbind(self);
    anchor->wrapper = self;
    NATIVE(DomNode, self)->anchor = anchor;
}

xmlNode *dom_node_of(Object *object) {
    const Anchor *anchor = object->class->handlers == &handlers_DOMNode ? NATIVE(DomNode, object)->anchor : NULL;
    return anchor ? anchor->node : NULL;
}

xmlNode *dom_this_node(Object *self) {
    xmlNode *node = dom_node_of(self);
    if (!node && !has_thrown()) throw_error(CLASS(Error), "Couldn't fetch %s", self->class->name->bytes);
    return node;
}

void document_options_copy(DocumentOptions *target, const DocumentOptions *source) {
    *target = *source;
    if (source->classes) target->classes = array_duplicate(source->classes);
}

static void clone(Object *copy, Object *original) {
    xmlNode *node = dom_node_of(original), *twin = node ? xmlDocCopyNode(node, node->doc, 1) : NULL;
    if (twin) dom_node_bind(copy, twin);
    if (twin && node_is_document(node)) document_options_copy(&document_of(twin)->options, &document_of(node)->options);
}

const ObjectHandlers handlers_DOMNode = {.native_size = NATIVE_SIZE(DomNode),
                                         .destroy = unbind,
                                         .holds_outside_memory = true,
                                         .clone = clone,
                                         DOM_PROPERTY_HANDLERS};

Value php_dom_import_simplexml(Object *object) {
    xmlNode *node = dom_node_of(object) ? dom_node_of(object) : simplexml_node_of(object);
    if (node && (node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE)) return dom_node_value(node);
    if (!has_thrown()) throw_argument_error(CLASS(TypeError), 1, "is not a valid node type");
    return VALUE_NULL;
}

Array *php_DOMNode____sleep(Object *self) {
    throw_error(CLASS(Exception),
                "Serialization of '%s' is not allowed, unless serialization methods are implemented in a subclass",
                self->class->name->bytes);
    return NULL;
}

void php_DOMNode____wakeup(Object *self) {
    throw_error(CLASS(Exception),
                "Unserialization of '%s' is not allowed, unless unserialization methods are implemented in a subclass",
                self->class->name->bytes);
}
