// rt/ext/dom/dom.h: the objects that stand for nodes. A node has at most one at a time, which its anchor knows.
#pragma once

#include "dom_stubs.h"
#include "rt/ext/libxml/modern.h"

typedef struct DomNode {
    Anchor *anchor;  // NULL if it was never constructed
    Object *origin;  // of a DOMNotation, whose node is made for it: its DOMDocumentType
} DomNode;

INLINE bool dom_is_modern(const Object *object) { return object->class->handlers == &handlers_Dom_Node; }
INLINE bool dom_is_node(const Object *object) {
    return object->class->handlers == &handlers_DOMNode || dom_is_modern(object);
}

// The node's object; null for NULL.
Value dom_node_value(xmlNode *node);
INLINE Object *node_object(xmlNode *node) { return node ? dom_node_value(node).object : NULL; }
INLINE Object *object_or_null(Value value) { return value.tag == TAG_OBJECT ? value.object : NULL; }
// Makes the object stand for another node, which has no object yet.
void dom_node_bind(Object *self, xmlNode *node);
// NULL after throwing.
xmlNode *dom_this_node(Object *self);
// A DOMNameSpaceNode for a declaration that is in scope at `element`.
Value namespace_value(xmlNode *element, const xmlNs *namespace);
xmlNode *namespace_element(Object *self);
void document_options_copy(DocumentOptions *target, const DocumentOptions *source);

// These give false, for their callers to return. The second only warns if the node's document has lenient errors.
#define DOM_ERROR(name) CONSTANT_DOM_##name##_ERR
Value dom_throw(int code);
Value dom_fail(const xmlNode *node, int code);
Value dom_throw_because(int code, const char *message);

bool dom_node_is_read_only(const xmlNode *node);
// Whether its type lets it have children.
bool dom_node_may_have_children(const xmlNode *node);
bool dom_node_contains(const xmlNode *ancestor, const xmlNode *node);
// With its prefix. The second is in capitals where the standard wants that.
String *dom_node_qualified_name(const xmlNode *node);
String *dom_node_shown_name(const xmlNode *node);
// The element whose namespaces are in scope at the node, or NULL.
xmlNode *dom_scope_of(xmlNode *node);

// A copy in the same document, or of a document. The caller releases it; NULL if its type has none.
Anchor *dom_node_copy(xmlNode *node, bool is_deep);
// Links a node, or the children of a fragment, before `next`, and fits their namespaces to the place.
void dom_node_insert(xmlNode *parent, xmlNode *node, xmlNode *next);
// Puts an attribute on an element. Returns the object of the one that it replaces, or null.
Value dom_attribute_attach(xmlNode *element, xmlAttr *attribute, bool matches_namespace);

// The parts point into the text that was split; `prefix` is owned, and NULL if there is none.
typedef struct QualifiedName {
    String *prefix;
    const xmlChar *local;
} QualifiedName;

// Zero, or the code of the error. Release the prefix either way.
int dom_qualified_name_split(const String *text, const String *uri, QualifiedName *name);
// A new element; NULL, with *error set, if the name is not allowed.
xmlNode *dom_element_new(xmlDoc *document, const String *uri, const String *name, int *error);
// A declaration with a prefix that an attribute of `element` can use, made if need be.
xmlNs *namespace_for_attribute(xmlNode *element, const xmlChar *uri, const xmlChar *prefix);
xmlNs *namespace_declared(const xmlNode *element, const xmlChar *prefix);
// Takes a declaration off its element. Nodes that used it are left without a namespace.
void namespace_remove(xmlNode *element, xmlNs *declaration);
// The same, but those nodes declare it for themselves.
void namespace_hand_down(xmlNode *element, xmlNs *declaration);
// After an element has moved: drops the declarations that are in scope already, and adds those that are missing.
void namespaces_reconcile(xmlNode *element);

typedef enum ListKind {
    LIST_FIXED,
    LIST_CHILDREN,
    LIST_CHILD_ELEMENTS,
    LIST_ELEMENTS,
    LIST_CLASS_MEMBERS,
    LIST_ATTRIBUTES,
    LIST_ENTITIES,
    LIST_NOTATIONS
} ListKind;
// A live list or map, of the owner's family, of what is in the owner's node.
Value dom_list_of(Object *owner, ListKind kind);
Object *dom_list_of_elements(Object *owner, String *uri, String *name);
Value dom_list_of_values(OWNED Array *values, bool is_modern);

// Frees the parser, which may be NULL. NULL if the document is malformed.
xmlDoc *dom_parse_xml(xmlParserCtxt *parser, int flags, DocumentOptions options);
// What libxml2 is to be told for a path or URL: it works out other paths from this one.
String *dom_source_location(const String *path);
