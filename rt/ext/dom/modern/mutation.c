// rt/ext/dom/modern/mutation.c: adding, moving and removing children by the standard's rules.
#include "rt/ext/dom/modern/modern.h"

static bool refuse(const char *reason) {
    dom_throw_because(DOM_ERROR(HIERARCHY_REQUEST), reason);
    return false;
}

// From `first` up to `end`, which may be NULL.
static size_t count_of_type(const xmlNode *first, const xmlNode *end, xmlElementType type, const xmlNode *leaving) {
    size_t count = 0;
    for (; first != end; first = first->next) count += first->type == type && first != leaving;
    return count;
}

static bool suits_document(const xmlNode *document, const xmlNode *node, const xmlNode *next, const xmlNode *leaving) {
    bool is_fragment = node->type == XML_DOCUMENT_FRAG_NODE;
    const xmlNode *first = is_fragment ? node->children : node, *end = is_fragment ? NULL : node->next;
    size_t elements = count_of_type(first, end, XML_ELEMENT_NODE, NULL);
    if (count_of_type(first, end, XML_TEXT_NODE, NULL) || count_of_type(first, end, XML_CDATA_SECTION_NODE, NULL))
        return refuse("Cannot insert text as a child of a document");
    if (elements && elements + count_of_type(document->children, NULL, XML_ELEMENT_NODE, leaving) > 1)
        return refuse("Cannot have more than one element child in a document");
    if (node->type == XML_DTD_NODE && count_of_type(document->children, NULL, XML_DTD_NODE, leaving))
        return refuse("Cannot have more than one document type");
    if ((elements && count_of_type(next, NULL, XML_DTD_NODE, leaving)) ||
        (node->type == XML_DTD_NODE && count_of_type(document->children, next, XML_ELEMENT_NODE, leaving)))
        return refuse("Document types must be the first child in a document");
    return true;
}

static bool may_be_child(const xmlNode *node) {
    return node->type == XML_DTD_NODE || node->type == XML_ENTITY_REF_NODE ||
           (!dom_node_is_read_only(node) && !node_is_document(node) && node->type != XML_ATTRIBUTE_NODE);
}

// `leaving` is the child that is to be replaced, or NULL. False after throwing.
static bool check_insertion(const xmlNode *parent, const xmlNode *node, const xmlNode *next, const xmlNode *leaving) {
    bool is_parent =
        parent->type == XML_ELEMENT_NODE || parent->type == XML_DOCUMENT_FRAG_NODE || node_is_document(parent);
    if (!is_parent || dom_node_contains(node, parent) || !may_be_child(node))
        dom_throw(DOM_ERROR(HIERARCHY_REQUEST));
    else if (node->doc && node->doc != parent->doc)
        dom_throw(DOM_ERROR(WRONG_DOCUMENT));
    else if (node->parent && dom_node_is_read_only(node->parent))
        dom_throw(DOM_ERROR(NO_MODIFICATION_ALLOWED));
    else if (next && (next->parent != parent || next->type == XML_ATTRIBUTE_NODE))
        dom_throw(DOM_ERROR(NOT_FOUND));
    else if (node_is_document(parent))
        return suits_document(parent, node, next, leaving);
    else if (node->type == XML_DTD_NODE)
        return refuse("Cannot insert a document type into anything other than a document");
    return !has_thrown();
}

bool dom_insert_checked(xmlNode *parent, xmlNode *node, xmlNode *next) {
    if (!check_insertion(parent, node, next, NULL)) return false;
    dom_node_insert(parent, node, next);
    return true;
}

static bool replace_checked(xmlNode *parent, xmlNode *node, xmlNode *old) {
    if (!check_insertion(parent, node, old, old)) return false;
    dom_node_insert(parent, node, old);
    if (node != old) xml_node_unlink(old);
    return true;
}

Object *php_Dom_Node__insertBefore(Object *self, Object *node_object, Object *next_object) {
    xmlNode *parent = dom_this_node(self), *node = dom_this_node(node_object),
            *next = next_object ? dom_this_node(next_object) : NULL;
    return !has_thrown() && dom_insert_checked(parent, node, next) ? object_retain(node_object) : NULL;
}

Object *php_Dom_Node__appendChild(Object *self, Object *node) { return php_Dom_Node__insertBefore(self, node, NULL); }

Object *php_Dom_Node__replaceChild(Object *self, Object *new_object, Object *old_object) {
    xmlNode *parent = dom_this_node(self), *node = dom_this_node(new_object), *old = dom_this_node(old_object);
    return !has_thrown() && replace_checked(parent, node, old) ? object_retain(old_object) : NULL;
}

Object *php_Dom_Node__removeChild(Object *self, Object *child) {
    return object_or_null(php_DOMNode__removeChild(self, child));
}

// The methods of ParentNode and ChildNode, which take any number of nodes and strings.

// The only one, or else a fragment of all. The caller releases it; NULL after throwing.
static Anchor *gather(xmlDoc *document, Variadic items) {
    if (items.count == 1 && items.values[0].tag == TAG_OBJECT)
        return dom_this_node(items.values[0].object) ? anchor_of(dom_this_node(items.values[0].object)) : NULL;
    Anchor *fragment = anchor_of(xmlNewDocFragment(document));
    for (size_t i = 0; i < items.count && !has_thrown(); i++) {
        Value item = items.values[i];
        xmlNode *node =
            item.tag == TAG_OBJECT ? dom_this_node(item.object) : xmlNewDocText(document, xml_of(item.string));
        if (node) dom_insert_checked(fragment->node, node, NULL);
    }
    if (!has_thrown()) return fragment;
    anchor_release(fragment);
    return NULL;
}

static bool is_among(Variadic items, const xmlNode *node) {
    for (size_t i = 0; i < items.count; i++)
        if (items.values[i].tag == TAG_OBJECT && dom_node_of(items.values[i].object) == node) return true;
    return false;
}

// Before the first node from `next` on that is not itself moving.
static void insert_items(xmlNode *parent, Variadic items, xmlNode *next) {
    while (next && is_among(items, next)) next = next->next;
    Anchor *gathered = gather(parent->doc, items);
    if (gathered) dom_insert_checked(parent, gathered->node, next);
    anchor_release(gathered);
}

void php_Dom_Element__append(Object *self, Variadic items) {
    if (dom_this_node(self)) insert_items(dom_this_node(self), items, NULL);
}

void php_Dom_Element__prepend(Object *self, Variadic items) {
    if (dom_this_node(self)) insert_items(dom_this_node(self), items, dom_this_node(self)->children);
}

void php_Dom_Element__replaceChildren(Object *self, Variadic items) {
    xmlNode *parent = dom_this_node(self);
    Anchor *gathered = parent ? gather(parent->doc, items) : NULL;
    if (gathered && check_insertion(parent, gathered->node, NULL, NULL)) {
        xml_node_discard_children(parent);
        dom_node_insert(parent, gathered->node, NULL);
    }
    anchor_release(gathered);
}

void php_Dom_Element__before(Object *self, Variadic items) {
    xmlNode *node = dom_this_node(self);
    if (node && node->parent) insert_items(node->parent, items, node);
}

void php_Dom_Element__after(Object *self, Variadic items) {
    xmlNode *node = dom_this_node(self);
    if (node && node->parent) insert_items(node->parent, items, node->next);
}

void php_Dom_Element__replaceWith(Object *self, Variadic items) {
    xmlNode *node = dom_this_node(self);
    if (!node || !node->parent) return;
    if (is_among(items, node)) {
        insert_items(node->parent, items, node->next);
        return;
    }
    Anchor *gathered = gather(node->doc, items);
    if (gathered) replace_checked(node->parent, gathered->node, node);
    anchor_release(gathered);
}

Adjacent dom_adjacent_to(xmlNode *element, const Object *position) {
    const String *where = position->slots[1].string;
    if (string_is(where, "beforebegin")) return (Adjacent){element->parent, element};
    if (string_is(where, "afterend")) return (Adjacent){element->parent, element->next};
    return (Adjacent){element, string_is(where, "afterbegin") ? element->children : NULL};
}

Object *php_Dom_Element__insertAdjacentElement(Object *self, Object *position, Object *other) {
    xmlNode *element = dom_this_node(self), *node = dom_this_node(other);
    if (has_thrown()) return NULL;
    Adjacent place = dom_adjacent_to(element, position);
    if (!place.parent) return NULL;
    if (node->doc != element->doc) {
        xml_node_unlink(node);
        xml_node_adopt(node, element->doc);
    }
    return dom_insert_checked(place.parent, node, place.next) ? object_retain(other) : NULL;
}

void php_Dom_Element__insertAdjacentText(Object *self, Object *position, String *data) {
    Adjacent place = dom_this_node(self) ? dom_adjacent_to(dom_this_node(self), position) : (Adjacent){0};
    Value item = value_string(data);
    if (place.parent) insert_items(place.parent, (Variadic){&item, .count = 1}, place.next);
}
