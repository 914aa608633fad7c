// rt/ext/dom/dom.c: the objects of nodes, and errors.
#include "rt/ext/dom/modern/modern.h"

static const char *const error_messages[] = {
    [DOM_ERROR(INDEX_SIZE)] = "Index Size Error",
    [DOM_ERROR(HIERARCHY_REQUEST)] = "Hierarchy Request Error",
    [DOM_ERROR(WRONG_DOCUMENT)] = "Wrong Document Error",
    [DOM_ERROR(INVALID_CHARACTER)] = "Invalid Character Error",
    [DOM_ERROR(NO_MODIFICATION_ALLOWED)] = "No Modification Allowed Error",
    [DOM_ERROR(NOT_FOUND)] = "Not Found Error",
    [DOM_ERROR(NOT_SUPPORTED)] = "Not Supported Error",
    [DOM_ERROR(INUSE_ATTRIBUTE)] = "Inuse Attribute Error",
    [DOM_ERROR(INVALID_MODIFICATION)] = "Invalid Modification Error",
    [DOM_ERROR(INVALID_STATE)] = "Invalid State Error",
    [DOM_ERROR(SYNTAX)] = "Syntax Error",
    [DOM_ERROR(NAMESPACE)] = "Namespace Error",
};

Value dom_throw_because(int code, const char *message) {
    throw_with_code(CLASS(DOMException), code, "%s", message);
    return VALUE_FALSE;
}

Value dom_throw(int code) { return dom_throw_because(code, error_messages[code]); }

Value dom_fail(const xmlNode *node, int code) {
    if (!document_of(node) || !document_of(node)->options.has_lenient_errors) return dom_throw(code);
    libxml_report(NULL, "%s\n", error_messages[code]);
    return VALUE_FALSE;
}

// By a node's type: the classic class, then the modern one.
static Class *const node_classes[][2] = {
    [XML_ELEMENT_NODE] = {&class_DOMElement, &class_Dom_Element},
    [XML_ATTRIBUTE_NODE] = {&class_DOMAttr, &class_Dom_Attr},
    [XML_TEXT_NODE] = {&class_DOMText, &class_Dom_Text},
    [XML_CDATA_SECTION_NODE] = {&class_DOMCdataSection, &class_Dom_CDATASection},
    [XML_ENTITY_REF_NODE] = {&class_DOMEntityReference, &class_Dom_EntityReference},
    [XML_PI_NODE] = {&class_DOMProcessingInstruction, &class_Dom_ProcessingInstruction},
    [XML_COMMENT_NODE] = {&class_DOMComment, &class_Dom_Comment},
    [XML_DOCUMENT_NODE] = {&class_DOMDocument, &class_Dom_XMLDocument},
    [XML_HTML_DOCUMENT_NODE] = {&class_DOMDocument, &class_Dom_HTMLDocument},
    [XML_DTD_NODE] = {&class_DOMDocumentType, &class_Dom_DocumentType},
    [XML_DOCUMENT_FRAG_NODE] = {&class_DOMDocumentFragment, &class_Dom_DocumentFragment},
    [XML_ELEMENT_DECL] = {&class_DOMEntity, &class_Dom_Entity},
    [XML_ENTITY_DECL] = {&class_DOMEntity, &class_Dom_Entity},
};

static Class *class_for(const xmlNode *node) {
    if (node_is_modern(node) && element_is_html(node)) return CLASS(Dom_HTMLElement);
    Class *class = node->type < LENGTH_OF(node_classes) ? node_classes[node->type][node_is_modern(node)] : NULL;
    return class ? class_builtin(class) : NULL;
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
    if (anchor->document && !anchor->document->family) anchor->document->family = FAMILY_CLASSIC;
    NATIVE(DomNode, self)->anchor = anchor;
}

xmlNode *dom_node_of(Object *object) {
    const Anchor *anchor = dom_is_node(object) ? NATIVE(DomNode, object)->anchor : NULL;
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
    xmlNode *node = dom_node_of(original);
    Anchor *twin = node ? dom_node_copy(node, true) : NULL;
    if (twin) dom_node_bind(copy, twin->node);
    anchor_release(twin);
    if (dom_is_modern(copy)) dom_forget_companions(copy);
}

#define NODE_HANDLERS                     \
    {.native_size = NATIVE_SIZE(DomNode), \
     .destroy = unbind,                   \
     .holds_outside_memory = true,        \
     .clone = clone,                      \
     DOM_PROPERTY_HANDLERS}
const ObjectHandlers handlers_DOMNode = NODE_HANDLERS, handlers_Dom_Node = NODE_HANDLERS;

static Value import(Object *object, DomFamily family) {
    xmlNode *node = dom_node_of(object) ? dom_node_of(object) : simplexml_node_of(object);
    if (!node || (node->type != XML_ELEMENT_NODE && node->type != XML_ATTRIBUTE_NODE)) {
        if (!has_thrown()) throw_argument_error(CLASS(TypeError), 1, "is not a valid node type");
        return VALUE_NULL;
    }
    DomFamily chosen = document_of(node) ? document_of(node)->family : FAMILY_CLASSIC;
    if (!chosen && family == FAMILY_MODERN) {
        document_of(node)->has_classic_writer = true;
        modern_convert(node->doc);
    }
    if (!chosen || chosen == family) return dom_node_value(node);
    throw_argument_error(CLASS(TypeError), 1, "must not be already imported as a %s",
                         chosen == FAMILY_MODERN ? "Dom\\Node" : "DOMNode");
    return VALUE_NULL;
}

Value php_dom_import_simplexml(Object *object) { return import(object, FAMILY_CLASSIC); }
Value php_Dom_import_simplexml(Object *object) { return import(object, FAMILY_MODERN); }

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
