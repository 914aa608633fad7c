// rt/ext/libxml/anchor.h: how long libxml2's nodes live, for DOM and SimpleXML alike.
//
// An object holds a node through its counted Anchor, which holds the node's Document. A tree outside its document is
// freed once its root has no anchor; descendants that have one become trees of their own. Namespace declarations and
// DTDs, which other nodes point to, stay until the document goes. If libxml2 itself frees an anchored node, the anchor
// is left without one. Change a tree's shape only through the functions here.
#pragma once

#include "rt/ext/libxml/libxml.h"

typedef struct Anchor {
    xmlNode *node;
    uint32_t refs;
    Object *wrapper;            // borrowed: the node's DOM object, if it has one now
    struct Document *document;  // owned, unless this is the document's own anchor; NULL if the node has none
} Anchor;

typedef struct DocumentOptions {
    bool formats_output, validates, resolves_externals, drops_white_space, substitutes_entities, recovers;
    bool has_lenient_errors, is_quirky;
    Array *classes;  // owned: what registerNodeClass() was told, from a builtin class's name to a Class
} DocumentOptions;

// A document's nodes are those of one family of classes: DOMNode's, or Dom\Node's. See modern.h.
typedef enum DomFamily { FAMILY_UNCHOSEN, FAMILY_CLASSIC, FAMILY_MODERN } DomFamily;

typedef struct Document {
    Anchor anchor;
    DocumentOptions options;
    uint64_t version;   // changes with the tree, to a number that no document has had
    Array *retired;     // owned: the DTDs that were removed, as pointers keyed by their address
    Array *namespaces;  // owned: those that namespace_interned() has made
    DomFamily family;
    bool has_classic_writer;  // though it is modern, as in PHP for one that SimpleXML made
} Document;

void anchors_prepare(void);
// The node's anchor, with a new count.
Anchor *anchor_of(xmlNode *node);
// NULL is allowed.
void anchor_release(OWNED Anchor *anchor);

INLINE bool node_is_document(const xmlNode *node) {
    return node->type == XML_DOCUMENT_NODE || node->type == XML_HTML_DOCUMENT_NODE;
}
// NULL if it has none.
INLINE Document *document_of(const xmlNode *node) { return node->doc ? node->doc->_private : NULL; }
INLINE bool node_is_modern(const xmlNode *node) {
    return document_of(node) && document_of(node)->family == FAMILY_MODERN;
}
void xml_node_note_change(const xmlNode *node);
// The node after this one in document order, within `root`. It does not enter attributes, DTDs or entities.
xmlNode *xml_node_after(const xmlNode *node, const xmlNode *root);

// Takes a node out of its tree, to be linked elsewhere, anchored or discarded.
void xml_node_unlink(xmlNode *node);
// Unlinks it, and frees it unless it is anchored.
void xml_node_discard(xmlNode *node);
void xml_node_discard_children(xmlNode *parent);
// Puts an unlinked node that is not an attribute before `next`, or last for NULL. Text is never merged.
void xml_node_link(xmlNode *parent, xmlNode *node, xmlNode *next);
// Moves an unlinked tree, with its anchors, to a document.
void xml_node_adopt(xmlNode *node, xmlDoc *document);
// Keeps a declaration that is no longer in any element.
void namespace_retire(xmlDoc *document, xmlNs *declaration);
// Replaces the children with text, in which entity references count unless `is_literal`.
void xml_node_set_text(xmlNode *node, const String *text, bool is_literal);

// Lets getElementById() find its element.
void xml_attribute_mark_as_id(xmlAttr *attribute);

// The node of a DOMNode, a Dom\Node or a SimpleXMLElement, or NULL.
xmlNode *dom_node_of(Object *object);
xmlNode *simplexml_node_of(Object *object);
