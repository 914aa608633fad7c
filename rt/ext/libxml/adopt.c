// rt/ext/libxml/adopt.c: moving a tree to another document, so that nothing in it points into the old one.
//
// libxml2's own function for this leaves some names in the old document's dictionary, and loops on some attributes.
#include "rt/ext/libxml/modern.h"

static const xmlChar *own_text(const xmlDoc *source, const xmlChar *text) {
    return source && text && xmlDictOwns(source->dict, text) == 1 ? xmlStrdup(text) : text;
}

// An equal declaration that is in scope at `element`, which may be NULL, or else a new one.
static xmlNs *own_namespace(xmlDoc *target, xmlNode *element, const xmlNs *used) {
    if (!used) return NULL;
    if (node_is_modern((xmlNode *)target)) return namespace_interned(target, used->href, used->prefix);
    xmlNs *own = xmlSearchNs(target, element ? element : (xmlNode *)target, used->prefix);
    if (own && xmlStrEqual(own->href, used->href)) return own;
    if (element && (own = xmlNewNs(element, used->href, used->prefix))) return own;
    if ((own = xmlNewNs(NULL, used->href, used->prefix))) namespace_retire(target, own);
    return own;
}

static void move_node(xmlNode *node, xmlDoc *target) {
    xmlDoc *source = node->doc;
    bool is_id = node->type == XML_ATTRIBUTE_NODE && ((xmlAttr *)node)->atype == XML_ATTRIBUTE_ID;
    if (is_id) xmlRemoveID(source, (xmlAttr *)node);
    node->doc = target;
    if (is_id && node_is_modern(node)) xml_attribute_mark_as_id((xmlAttr *)node);
    node->name = own_text(source, node->name);
    if (node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE) {
        node->ns = own_namespace(target, node->type == XML_ELEMENT_NODE ? node : node->parent, node->ns);
    } else if (node->type == XML_ENTITY_REF_NODE) {
        node->children = node->last = (xmlNode *)xmlGetDocEntity(target, node->name);
        node->content = NULL;
    } else if (node->type != XML_DTD_NODE) {
        node->content = (xmlChar *)own_text(source, node->content);
    }
    Anchor *anchor = node->_private;
    if (!anchor) return;
    anchor_release((Anchor *)anchor->document);
    anchor->document = anchor_of((xmlNode *)target)->document;
}

static void move_tree(xmlNode *root, xmlDoc *target) {
    for (xmlNode *node = root; node; node = xml_node_after(node, root)) {
        if (template_content(node)) move_tree(template_content(node), target);
        move_node(node, target);
        for (xmlAttr *attribute = node->type == XML_ELEMENT_NODE ? node->properties : NULL; attribute;
             attribute = attribute->next)
            move_tree((xmlNode *)attribute, target);
    }
}

void xml_node_adopt(xmlNode *node, xmlDoc *document) {
    if (node->doc == document) return;
    Anchor *source = node->doc ? anchor_of((xmlNode *)node->doc) : NULL;
    move_tree(node, document);
    anchor_release(source);
}
