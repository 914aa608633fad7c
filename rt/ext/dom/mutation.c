// rt/ext/dom/mutation.c: adding, moving and removing children.
#include "rt/ext/dom/dom.h"

void dom_node_insert(xmlNode *parent, xmlNode *node, xmlNode *next) {
    if (node->type == XML_DOCUMENT_FRAG_NODE) {
        while (node->children) dom_node_insert(parent, node->children, next);
        return;
    }
    if (node == next) return;
    xml_node_unlink(node);
    xml_node_adopt(node, parent->doc);
    xml_node_link(parent, node, next);
    if (node->type == XML_ELEMENT_NODE && !node_is_modern(node)) namespaces_reconcile(node);
}

static bool suits_parent(const xmlNode *node, const xmlNode *parent) {
    if (node_is_document(node) || dom_node_contains(node, parent)) return false;
    if (node->type == XML_ENTITY_DECL || node->type == XML_ELEMENT_DECL || node->type == XML_NOTATION_NODE)
        return false;
    if (node->type == XML_DTD_NODE) return node_is_document(parent);
    if (node->type == XML_ATTRIBUTE_NODE) return parent->type == XML_ELEMENT_NODE;
    return parent->type != XML_ATTRIBUTE_NODE || node->type == XML_TEXT_NODE || node->type == XML_ENTITY_REF_NODE;
}

// Zero, or the code of the error.
static int check_insertion(const xmlNode *parent, const xmlNode *node) {
    if (dom_node_is_read_only(parent) || (node->parent && dom_node_is_read_only(node->parent)))
        return DOM_ERROR(NO_MODIFICATION_ALLOWED);
    if (node->doc && node->doc != parent->doc && !node_is_document(node)) return DOM_ERROR(WRONG_DOCUMENT);
    return suits_parent(node, parent) ? 0 : DOM_ERROR(HIERARCHY_REQUEST);
}

static bool is_second_doctype(const xmlNode *parent, const xmlNode *node, const xmlNode *leaving) {
    const xmlNode *present = (const xmlNode *)parent->doc->intSubset;
    if (node->type != XML_DTD_NODE || !present || present == node || present == leaving) return false;
    throw_error(CLASS(Error), "A document may only contain one document type");
    return true;
}

Value php_DOMNode__insertBefore(Object *self, Object *node_object, Object *next_object) {
    xmlNode *parent = dom_this_node(self), *node = dom_this_node(node_object),
            *next = next_object ? dom_this_node(next_object) : NULL;
    if (has_thrown() || !dom_node_may_have_children(parent)) return VALUE_FALSE;
    int error = check_insertion(parent, node);
    if (error) return dom_fail(parent, error);
    if (node->type == XML_DOCUMENT_FRAG_NODE && !node->children) {
        builtin_warning("Document Fragment is empty");
        return VALUE_FALSE;
    }
    if (next && next->parent != parent) return dom_fail(parent, DOM_ERROR(NOT_FOUND));
    if (is_second_doctype(parent, node, NULL)) return VALUE_FALSE;
    xmlNode *first = node->type == XML_DOCUMENT_FRAG_NODE ? node->children : node;
    if (node->type == XML_ATTRIBUTE_NODE)
        value_release(dom_attribute_attach(parent, (xmlAttr *)node, true));
    else if (next && next->type == XML_ATTRIBUTE_NODE)
        throw_error(CLASS(Error), "Cannot add newnode as the previous sibling of refnode");
    else
        dom_node_insert(parent, node, next);
    return dom_node_value(first);
}

Value php_DOMNode__appendChild(Object *self, Object *node) { return php_DOMNode__insertBefore(self, node, NULL); }

Value php_DOMNode__replaceChild(Object *self, Object *new_object, Object *old_object) {
    xmlNode *parent = dom_this_node(self), *node = dom_this_node(new_object), *old = dom_this_node(old_object);
    if (has_thrown() || !dom_node_may_have_children(parent)) return VALUE_FALSE;
    if (node->doc && node->doc != parent->doc) return dom_fail(parent, DOM_ERROR(WRONG_DOCUMENT));
    if (!parent->children) return VALUE_FALSE;
    int error = check_insertion(parent, node);
    if (!error && (node->type == XML_ATTRIBUTE_NODE) != (old->type == XML_ATTRIBUTE_NODE))
        error = DOM_ERROR(HIERARCHY_REQUEST);
    if (!error && old->parent != parent) error = DOM_ERROR(NOT_FOUND);
    if (error) return dom_fail(parent, error);
    if (node != old && !is_second_doctype(parent, node, old)) {
        if (node->type == XML_ATTRIBUTE_NODE)
            value_release(dom_attribute_attach(parent, (xmlAttr *)node, true));
        else
            dom_node_insert(parent, node, old);
        xml_node_unlink(old);
    }
    return value_object(object_retain(old_object));
}

Value php_DOMNode__removeChild(Object *self, Object *child_object) {
    xmlNode *parent = dom_this_node(self), *child = dom_this_node(child_object);
    if (has_thrown()) return VALUE_FALSE;
    if (child->parent != parent || child->type == XML_ATTRIBUTE_NODE) return dom_fail(parent, DOM_ERROR(NOT_FOUND));
    if (dom_node_is_read_only(parent)) return dom_fail(parent, DOM_ERROR(NO_MODIFICATION_ALLOWED));
    xml_node_unlink(child);
    return value_object(object_retain(child_object));
}

static xmlNode *classic_copy(xmlNode *node, bool is_deep) {
    enum { COPY_DEEPLY = 1, COPY_WITH_ATTRIBUTES = 2 };
    if (node->type == XML_DTD_NODE) return xml_tree_copy(node, node->doc, true);
    xmlNode *copy = xmlDocCopyNode(node, node->doc,
                                   is_deep                  ? COPY_DEEPLY
                                   : node_is_document(node) ? 0
                                                            : COPY_WITH_ATTRIBUTES);
    if (copy && copy->type == XML_ATTRIBUTE_NODE) copy->ns = node->ns;  // declarations last as long as their document
    return copy;
}

Anchor *dom_node_copy(xmlNode *node, bool is_deep) {
    if (!node_is_document(node)) {
        xmlNode *copy = node_is_modern(node) ? xml_tree_copy(node, node->doc, is_deep) : classic_copy(node, is_deep);
        return copy ? anchor_of(copy) : NULL;
    }
    Anchor *anchor = node_is_modern(node) ? xml_document_copy(node->doc, FAMILY_MODERN, is_deep, NULL)
                                          : anchor_of(classic_copy(node, is_deep));
    document_options_copy(&anchor->document->options, &document_of(node)->options);
    return anchor;
}

Value php_DOMNode__cloneNode(Object *self, bool is_deep) {
    Anchor *copy = dom_this_node(self) ? dom_node_copy(dom_this_node(self), is_deep) : NULL;
    Value result = copy ? dom_node_value(copy->node) : VALUE_FALSE;
    anchor_release(copy);
    return result;
}

static void join_text(xmlNode *parent) {
    for (xmlNode *child = parent->children, *next; child; child = next) {
        while (child->type == XML_TEXT_NODE && child->next && child->next->type == XML_TEXT_NODE) {
            xmlNodeAddContent(child, child->next->content);
            xml_node_discard(child->next);
        }
        next = child->next;
        if (child->type == XML_TEXT_NODE && (!child->content || !*child->content)) xml_node_discard(child);
    }
}

void php_DOMNode__normalize(Object *self) {
    xmlNode *root = dom_this_node(self);
    for (xmlNode *node = root; node; node = xml_node_after(node, root)) {
        if (dom_node_may_have_children(node) && node->type != XML_ENTITY_REF_NODE) join_text(node);
        for (xmlAttr *attribute = node->type == XML_ELEMENT_NODE ? node->properties : NULL; attribute;
             attribute = attribute->next)
            join_text((xmlNode *)attribute);
    }
}

// The methods of DOMParentNode and DOMChildNode, which take any number of nodes and strings.

static bool check_types(Variadic items) {
    for (size_t i = 0; i < items.count && !has_thrown(); i++) {
        if (value_is_instance(items.values[i], CLASS(DOMNode)))
            dom_this_node(items.values[i].object);
        else if (items.values[i].tag != TAG_STRING)
            throw_argument_error(CLASS(TypeError), (uint32_t)i + 1, "must be of type DOMNode|string, %s given",
                                 value_type_name(items.values[i]));
    }
    return !has_thrown();
}

static xmlNode *node_among(Variadic items, size_t i) {
    return items.values[i].tag == TAG_OBJECT ? dom_node_of(items.values[i].object) : NULL;
}

static bool check_items(const xmlNode *context, const xmlNode *parent, Variadic items) {
    int error = !parent ? DOM_ERROR(HIERARCHY_REQUEST) : 0;
    for (size_t i = 0; !error && i < items.count; i++) {
        const xmlNode *node = node_among(items, i);
        if (node && node->doc != parent->doc)
            error = DOM_ERROR(WRONG_DOCUMENT);
        else if (node && (node->type == XML_ATTRIBUTE_NODE || !suits_parent(node, parent)))
            error = DOM_ERROR(HIERARCHY_REQUEST);
        else if (!parent->doc)
            error = DOM_ERROR(NO_MODIFICATION_ALLOWED);
    }
    if (error) dom_fail(context, error);
    return !error;
}

static bool is_among(Variadic items, const xmlNode *node) {
    for (size_t i = 0; i < items.count; i++)
        if (node_among(items, i) == node) return true;
    return false;
}

// Before the first node from `next` on that is not itself moving.
static void insert_items(xmlNode *parent, Variadic items, xmlNode *next) {
    while (next && is_among(items, next)) next = next->next;
    for (size_t i = 0; i < items.count; i++) {
        xmlNode *node = node_among(items, i);
        dom_node_insert(parent, node ? node : xmlNewDocText(parent->doc, xml_of(items.values[i].string)), next);
    }
}

// The object's node, if the items may go into it or beside it. NULL after a diagnostic.
static xmlNode *receiver_of(Object *self, Variadic items, bool is_beside) {
    xmlNode *node = check_types(items) ? dom_this_node(self) : NULL;
    return node && check_items(node, is_beside ? node->parent : node, items) ? node : NULL;
}

void php_DOMElement__append(Object *self, Variadic items) {
    xmlNode *parent = receiver_of(self, items, false);
    if (parent) insert_items(parent, items, NULL);
}

void php_DOMElement__prepend(Object *self, Variadic items) {
    xmlNode *parent = receiver_of(self, items, false);
    if (parent) insert_items(parent, items, parent->children);
}

void php_DOMElement__replaceChildren(Object *self, Variadic items) {
    xmlNode *parent = receiver_of(self, items, false);
    if (!parent) return;
    xml_node_discard_children(parent);
    insert_items(parent, items, NULL);
}

static xmlNode *sibling_of(Object *self, Variadic items) {
    const xmlNode *node = dom_node_of(self);
    if (!node || node->parent) return receiver_of(self, items, true);
    check_types(items);
    return NULL;
}

void php_DOMElement__after(Object *self, Variadic items) {
    xmlNode *node = sibling_of(self, items);
    if (node) insert_items(node->parent, items, node->next);
}

void php_DOMElement__before(Object *self, Variadic items) {
    xmlNode *node = sibling_of(self, items);
    if (node) insert_items(node->parent, items, node);
}

void php_DOMElement__replaceWith(Object *self, Variadic items) {
    xmlNode *node = sibling_of(self, items);
    if (!node) return;
    xmlNode *parent = node->parent, *next = node->next;
    xml_node_unlink(node);
    insert_items(parent, items, next);
}

void php_DOMElement__remove(Object *self) {
    xmlNode *node = dom_this_node(self);
    if (!node) return;
    if (dom_node_is_read_only(node) || (node->parent && dom_node_is_read_only(node->parent)))
        dom_fail(node, DOM_ERROR(NO_MODIFICATION_ALLOWED));
    else if (!node->parent)
        dom_fail(node, DOM_ERROR(NOT_FOUND));
    else
        xml_node_unlink(node);
}

// False if there is no such place, or after a diagnostic.
static bool insert_adjacent(xmlNode *element, const String *where, xmlNode *node) {
    bool is_before = string_is_caseless(where, "beforebegin"), is_first = string_is_caseless(where, "afterbegin");
    bool is_beside = is_before || string_is_caseless(where, "afterend");
    xmlNode *parent = is_beside ? element->parent : element;
    int error = !is_beside && !is_first && !string_is_caseless(where, "beforeend") ? DOM_ERROR(SYNTAX)
                : parent && !suits_parent(node, parent)                            ? DOM_ERROR(HIERARCHY_REQUEST)
                : parent && !parent->doc                                           ? DOM_ERROR(NO_MODIFICATION_ALLOWED)
                                                                                   : 0;
    if (error) dom_fail(element, error);
    if (error || !parent) return false;
    dom_node_insert(parent, node,
                    is_before   ? element
                    : is_beside ? element->next
                    : is_first  ? element->children
                                : NULL);
    return true;
}

Object *php_DOMElement__insertAdjacentElement(Object *self, String *where, Object *other) {
    xmlNode *element = dom_this_node(self), *node = dom_this_node(other);
    return !has_thrown() && insert_adjacent(element, where, node) ? object_retain(other) : NULL;
}

void php_DOMElement__insertAdjacentText(Object *self, String *where, String *data) {
    xmlNode *element = dom_this_node(self), *text = element ? xmlNewDocText(element->doc, xml_of(data)) : NULL;
    if (text && !insert_adjacent(element, where, text)) xmlFreeNode(text);
}

void php_DOMDocumentFragment____construct(Object *self) {
    libxml_prepare();
    dom_node_bind(self, xmlNewDocFragment(NULL));
}

bool php_DOMDocumentFragment__appendXML(Object *self, String *text) {
    xmlNode *fragment = dom_this_node(self), *parsed = NULL;
    if (fragment && dom_node_is_read_only(fragment)) dom_fail(fragment, DOM_ERROR(NO_MODIFICATION_ALLOWED));
    if (!fragment || dom_node_is_read_only(fragment) ||
        xmlParseBalancedChunkMemory(fragment->doc, NULL, NULL, 0, xml_of(text), &parsed))
        return false;
    for (xmlNode *node = parsed; node; node = node->next) namespace_uris_after_parsing(node);
    for (xmlNode *next; parsed; parsed = next) {
        next = parsed->next;
        xmlSetTreeDoc(parsed, fragment->doc);
        xml_node_link(fragment, parsed, NULL);
    }
    if (node_is_modern(fragment)) modern_convert_tree(fragment);
    return true;
}
