#include "rt/ext/libxml/anchor.h"

#include "rt/ext/libxml/modern.h"

void xml_node_note_change(const xmlNode *node) {
    static PER_PROCESS uint64_t latest_version;
    if (document_of(node)) document_of(node)->version = ++latest_version;
}

static void on_free(xmlNode *node) {
    if (node->_private) ((Anchor *)node->_private)->node = NULL;
    if (template_content(node)) xmlFreeNode(template_content(node));
}

void anchors_prepare(void) { xmlDeregisterNodeDefault(on_free); }

static Document *document_retain(xmlDoc *document) {
    return document ? anchor_of((xmlNode *)document)->document : NULL;
}

Anchor *anchor_of(xmlNode *node) {
    Anchor *anchor = node->_private;
    if (!anchor) {
        anchor = node->_private = heap_allocate_zeroed(node_is_document(node) ? sizeof(Document) : sizeof(Anchor));
        anchor->node = node;
        anchor->document = node_is_document(node) ? (Document *)anchor : document_retain(node->doc);
        if (node_is_document(node)) xml_node_note_change(node);
    }
    anchor->refs++;
    return anchor;
}

static bool has_own_children(const xmlNode *node) {
    return node->children && (node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE ||
                              node->type == XML_DOCUMENT_FRAG_NODE || node_is_document(node));
}

static xmlNode *node_after_subtree(const xmlNode *node, const xmlNode *root) {
    while (node != root && !node->next) node = node->parent;
    return node == root ? NULL : node->next;
}

xmlNode *xml_node_after(const xmlNode *node, const xmlNode *root) {
    return has_own_children(node) ? node->children : node_after_subtree(node, root);
}

void namespace_retire(xmlDoc *document, xmlNs *declaration) {
    // libxml2 takes the first of this list for the prefix "xml", and makes it when that is looked up.
    xmlNs *first = xmlSearchNs(document, (xmlNode *)document, (const xmlChar *)"xml");
    declaration->next = first->next;
    first->next = declaration;
}

static void rescue_anchored(xmlNode *root);

static void rescue_from_element(xmlNode *element) {
    for (xmlAttr *attribute = element->properties, *next; attribute; attribute = next) {
        next = attribute->next;
        if (attribute->_private)
            xml_node_unlink((xmlNode *)attribute);
        else
            rescue_anchored((xmlNode *)attribute);
    }
    while (element->doc && element->nsDef) {
        xmlNs *declaration = element->nsDef;
        element->nsDef = declaration->next;
        namespace_retire(element->doc, declaration);
    }
}

static void rescue_anchored(xmlNode *root) {
    for (xmlNode *node = root, *next; node; node = next) {
        next = node->_private ? node_after_subtree(node, root) : xml_node_after(node, root);
        if (node->_private)
            xmlUnlinkNode(node);
        else if (node->type == XML_ELEMENT_NODE)
            rescue_from_element(node);
    }
}

static void free_tree(xmlNode *node) {
    Document *document = document_of(node);
    if (node->type == XML_DTD_NODE && document) {
        if (!document->retired) document->retired = array_new_hashed(1);
        array_set(document->retired, key_int((intptr_t)node), value_pointer(node));
        return;
    }
    rescue_anchored(node);
    xmlFreeNode(node);
}

static void free_document(Document *document) {
    ARRAY_FOR_EACH(entry, document->retired ? document->retired : &empty_array) xmlFreeDtd(entry.value.pointer);
    array_release(document->retired);
    array_release(document->namespaces);
    array_release(document->options.classes);
    xmlFreeDoc((xmlDoc *)document->anchor.node);
    heap_free(document);
}

void anchor_release(Anchor *anchor) {
    if (!anchor || --anchor->refs) return;
    Document *document = anchor->document;
    if (anchor == (Anchor *)document) {
        free_document(document);
        return;
    }
    if (anchor->node) anchor->node->_private = NULL;
    // The predefined entities, and those of a DTD, belong to tables of libxml2's.
    if (anchor->node && !anchor->node->parent && anchor->node->type != XML_ENTITY_DECL) free_tree(anchor->node);
    heap_free(anchor);
    anchor_release((Anchor *)document);
}

void xml_node_unlink(xmlNode *node) {
    if (node->type == XML_ATTRIBUTE_NODE && ((xmlAttr *)node)->atype == XML_ATTRIBUTE_ID)
        xmlRemoveID(node->doc, (xmlAttr *)node);
    xml_node_note_change(node);
    xmlUnlinkNode(node);
}

void xml_node_discard(xmlNode *node) {
    xml_node_unlink(node);
    if (!node->_private) free_tree(node);
}

void xml_node_discard_children(xmlNode *parent) {
    while (has_own_children(parent)) xml_node_discard(parent->children);
}

void xml_node_link(xmlNode *parent, xmlNode *node, xmlNode *next) {
    node->parent = parent;
    node->next = next;
    node->prev = next ? next->prev : parent->last;
    *(node->prev ? &node->prev->next : &parent->children) = node;
    *(next ? &next->prev : &parent->last) = node;
    xml_node_note_change(parent);
    if (node->type != XML_DTD_NODE) return;
    if (node_is_document(parent)) parent->doc->intSubset = (xmlDtd *)node;
    Array *retired = document_of(parent) ? document_of(parent)->retired : NULL;
    if (retired) array_remove(retired, key_int((intptr_t)node));
}

void xml_attribute_mark_as_id(xmlAttr *attribute) {
    xmlChar *id = xmlNodeGetContent((xmlNode *)attribute);
    if (id && *id) xmlAddID(NULL, attribute->doc, id, attribute);
    attribute->atype = XML_ATTRIBUTE_ID;  // also if another has that ID
    xmlFree(id);
}

void xml_node_set_text(xmlNode *node, const String *text, bool is_literal) {
    bool has_children =
        node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE || node->type == XML_DOCUMENT_FRAG_NODE;
    bool is_id = node->type == XML_ATTRIBUTE_NODE && ((xmlAttr *)node)->atype == XML_ATTRIBUTE_ID;
    if (is_id) xmlRemoveID(node->doc, (xmlAttr *)node);  // which finds it by its value
    xml_node_discard_children(node);
    xml_node_note_change(node);
    if (has_children && is_literal)
        xml_node_link(node, xmlNewDocText(node->doc, xml_of(text)), NULL);
    else if (!has_children || text->length)
        xmlNodeSetContentLen(node, xml_of(text), (int)text->length);
    if (is_id) xml_attribute_mark_as_id((xmlAttr *)node);
}
