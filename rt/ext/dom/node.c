// rt/ext/dom/node.c: what any node tells about itself and its place.
#include "rt/ext/dom/modern/modern.h"

static bool is_named_node(const xmlNode *node) {
    return node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE;
}
static bool has_content(const xmlNode *node) {
    return node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE || node->type == XML_COMMENT_NODE ||
           node->type == XML_PI_NODE;
}

bool dom_node_may_have_children(const xmlNode *node) {
    return !has_content(node) && node->type != XML_DTD_NODE && node->type != XML_NOTATION_NODE;
}

bool dom_node_is_read_only(const xmlNode *node) {
    return !node->doc || !(is_named_node(node) || has_content(node) || node_is_document(node) ||
                           node->type == XML_DOCUMENT_FRAG_NODE);
}

bool dom_node_contains(const xmlNode *ancestor, const xmlNode *node) {
    while (node && node != ancestor) node = node->parent;
    return node;
}

static xmlNode *root_of(xmlNode *node) {
    while (node->parent) node = node->parent;
    return node;
}

String *dom_node_qualified_name(const xmlNode *node) {
    return node_prefix(node) ? string_format("%s:%s", node_prefix(node), node->name) : string_from_xml(node->name);
}

String *dom_node_shown_name(const xmlNode *node) {
    String *name = dom_node_qualified_name(node);
    if (!node_is_modern(node) || !element_is_caseless(node)) return name;
    String *upper = string_upper(name);
    string_release(name);
    return upper;
}

GETTER(name) {
    switch (node->type) {
    case XML_TEXT_NODE: return value_from_c("#text");
    case XML_CDATA_SECTION_NODE: return value_from_c("#cdata-section");
    case XML_COMMENT_NODE: return value_from_c("#comment");
    case XML_DOCUMENT_FRAG_NODE: return value_from_c("#document-fragment");
    default: return node_is_document(node) ? value_from_c("#document") : value_string(dom_node_shown_name(node));
    }
}

GETTER(text) {
    const xmlNode *only = is_named_node(node) ? node->children : NULL;
    if (only && !only->next && only->type == XML_TEXT_NODE) return value_string(string_from_xml(only->content));
    return value_string(string_take_xml(xmlNodeGetContent(node)));
}

static void write_text(xmlNode *node, Value value, bool is_literal) {
    const String *text = value.tag == TAG_STRING ? value.string : LITERAL("");
    if (is_named_node(node) || has_content(node) || (is_literal && node->type == XML_DOCUMENT_FRAG_NODE))
        xml_node_set_text(node, text, is_literal);
}

GETTER(value) { return is_named_node(node) || has_content(node) ? get_text(self, node) : VALUE_NULL; }
SETTER(value) { write_text(node, value, false); }
SETTER(text) { write_text(node, value, true); }
GETTER(type) { return value_int(node->type == XML_DTD_NODE ? XML_DOCUMENT_TYPE_NODE : node->type); }
GETTER(parent) { return dom_node_value(node->parent); }
GETTER(parent_element) {
    return node->parent && node->parent->type == XML_ELEMENT_NODE ? dom_node_value(node->parent) : VALUE_NULL;
}
GETTER(children) { return dom_list_of(self, LIST_CHILDREN); }
GETTER(first) { return dom_node_may_have_children(node) ? dom_node_value(node->children) : VALUE_NULL; }
GETTER(last) { return dom_node_may_have_children(node) ? dom_node_value(node->last) : VALUE_NULL; }
GETTER(previous) { return dom_node_value(node->prev); }
GETTER(next) { return dom_node_value(node->next); }
GETTER(attributes) { return node->type == XML_ELEMENT_NODE ? dom_list_of(self, LIST_ATTRIBUTES) : VALUE_NULL; }
GETTER(is_connected) { return value_bool(node_is_document(root_of(node))); }
GETTER(document) { return node_is_document(node) ? VALUE_NULL : dom_node_value((xmlNode *)node->doc); }
GETTER(uri) { return value_from_xml(node_uri(node)); }
GETTER(prefix) { return value_string(string_from_xml(node_prefix(node))); }
GETTER(local_name) { return is_named_node(node) ? value_from_xml(node->name) : VALUE_NULL; }
GETTER(base) { return value_take_xml(xmlNodeGetBase(node->doc, node)); }

SETTER(prefix) {
    const xmlChar *prefix = xml_unless_empty(value.string), *uri = node_uri(node);
    xmlNode *holder = node->type == XML_ELEMENT_NODE ? node
                      : node->parent                 ? node->parent
                                                     : xmlDocGetRootElement(node->doc);
    if (!uri || !holder || xmlStrEqual(prefix, node_prefix(node))) return;
    bool is_attribute = node->type == XML_ATTRIBUTE_NODE;
    bool is_reserved =
        (xml_is(prefix, "xml") && !xmlStrEqual(uri, XML_XML_NAMESPACE)) ||
        (is_attribute && ((xml_is(prefix, "xmlns") && !xml_is(uri, XMLNS_NAMESPACE)) || xml_is(node->name, "xmlns")));
    xmlNs *declared = namespace_declared(holder, prefix);
    if (!declared && !is_reserved) declared = xmlNewNs(holder, uri, prefix);
    if (!is_reserved && declared && xmlStrEqual(declared->href, uri))
        node->ns = declared;
    else
        dom_fail(node, DOM_ERROR(NAMESPACE));
}

const Accessor dom_node_accessors[] = {
    READABLE("nodeName", name),
    WRITABLE("nodeValue", value),
    READABLE("nodeType", type),
    READABLE("parentNode", parent),
    READABLE("parentElement", parent_element),
    READABLE("childNodes", children),
    READABLE("firstChild", first),
    READABLE("lastChild", last),
    READABLE("previousSibling", previous),
    READABLE("nextSibling", next),
    READABLE("attributes", attributes),
    READABLE("isConnected", is_connected),
    READABLE("ownerDocument", document),
    READABLE("namespaceURI", uri),
    WRITABLE("prefix", prefix),
    READABLE("localName", local_name),
    READABLE("baseURI", base),
    WRITABLE("textContent", text),
    {0},
};

static bool has_value(const xmlNode *node) { return node->type == XML_ATTRIBUTE_NODE || has_content(node); }
static bool has_text(const xmlNode *node) {
    return has_value(node) || node->type == XML_ELEMENT_NODE || node->type == XML_DOCUMENT_FRAG_NODE;
}

static void write_modern_text(Object *self, xmlNode *node, Value value, const char *property, bool is_writable) {
    if (!is_writable)
        throw_error(CLASS(Error), "Cannot modify readonly property %s::$%s", self->class->name->bytes, property);
    else
        write_text(node, value, true);
}

GETTER(modern_value) { return has_value(node) ? get_text(self, node) : VALUE_NULL; }
SETTER(modern_value) { write_modern_text(self, node, value, "nodeValue", has_value(node)); }
GETTER(modern_text) { return has_text(node) ? get_text(self, node) : VALUE_NULL; }
SETTER(modern_text) { write_modern_text(self, node, value, "textContent", has_text(node)); }
GETTER(modern_prefix) { return value_from_xml(node_prefix(node)); }
GETTER(modern_base) {
    Value base = get_base(self, node);
    return base.tag == TAG_STRING ? base : dom_document_url(node->doc);
}

const Accessor modern_node_accessors[] = {
    READABLE("nodeType", type),
    READABLE("nodeName", name),
    READABLE("baseURI", modern_base),
    READABLE("isConnected", is_connected),
    READABLE("ownerDocument", document),
    READABLE("parentNode", parent),
    READABLE("parentElement", parent_element),
    READABLE("childNodes", children),
    READABLE("firstChild", first),
    READABLE("lastChild", last),
    READABLE("previousSibling", previous),
    READABLE("nextSibling", next),
    WRITABLE("nodeValue", modern_value),
    WRITABLE("textContent", modern_text),
    {0},
};
const Accessor modern_name_accessors[] = {
    READABLE("namespaceURI", uri), READABLE("prefix", modern_prefix), READABLE("localName", local_name), {0}};

static xmlNode *element_from(xmlNode *node, bool goes_back) {
    while (node && node->type != XML_ELEMENT_NODE) node = goes_back ? node->prev : node->next;
    return node;
}

GETTER(first_element) { return dom_node_value(element_from(node->children, false)); }
GETTER(last_element) { return dom_node_value(element_from(node->last, true)); }
GETTER(previous_element) { return dom_node_value(element_from(node->prev, true)); }
GETTER(next_element) { return dom_node_value(element_from(node->next, false)); }
GETTER(element_count) {
    int64_t count = 0;
    for (xmlNode *child = node->children; child; child = child->next) count += child->type == XML_ELEMENT_NODE;
    return value_int(count);
}

const Accessor dom_parent_accessors[] = {READABLE("firstElementChild", first_element),
                                         READABLE("lastElementChild", last_element),
                                         READABLE("childElementCount", element_count),
                                         {0}};
const Accessor dom_sibling_accessors[] = {
    READABLE("previousElementSibling", previous_element), READABLE("nextElementSibling", next_element), {0}};

int64_t php_DOMNode__getLineNo(Object *self) { return xmlGetLineNo(dom_this_node(self)); }

String *php_DOMNode__getNodePath(Object *self) {
    xmlChar *path = xmlGetNodePath(dom_this_node(self));
    return path ? string_take_xml(path) : NULL;
}

bool php_DOMNode__hasAttributes(Object *self) {
    const xmlNode *node = dom_this_node(self);
    return node && node->type == XML_ELEMENT_NODE && node->properties;
}

bool php_DOMNode__hasChildNodes(Object *self) {
    const xmlNode *node = dom_this_node(self);
    return node && dom_node_may_have_children(node) && node->children;
}

bool php_DOMNode__isSameNode(Object *self, Object *other) { return dom_this_node(self) == dom_this_node(other); }
bool php_DOMNode__isSupported(Object *self, String *feature, String *version) {
    return php_DOMImplementation__hasFeature(self, feature, version);
}
Object *php_DOMNode__getRootNode(Object *self, UNUSED Array *options) {
    return dom_this_node(self) ? node_object(root_of(dom_this_node(self))) : NULL;
}

bool php_DOMNode__contains(Object *self, Value other) {
    if (other.tag == TAG_NULL) return false;
    return dom_node_contains(dom_this_node(self),
                             dom_is_node(other.object) ? dom_this_node(other.object) : namespace_element(other.object));
}

xmlNode *dom_scope_of(xmlNode *node) {
    if (!node || node->type == XML_ELEMENT_NODE) return node;
    if (node_is_document(node)) return xmlDocGetRootElement(node->doc);
    return node->parent && node->parent->type == XML_ELEMENT_NODE ? node->parent : NULL;
}

String *php_DOMNode__lookupNamespaceURI(Object *self, String *prefix) {
    xmlNode *scope = dom_scope_of(dom_this_node(self));
    if (xml_is(xml_of(prefix), "xml")) return string_from_xml(XML_XML_NAMESPACE);
    const xmlNs *found = scope ? xmlSearchNs(scope->doc, scope, xml_of(prefix)) : NULL;
    return found && found->href ? string_from_xml(found->href) : NULL;
}

String *php_DOMNode__lookupPrefix(Object *self, String *uri) {
    xmlNode *scope = dom_scope_of(dom_this_node(self));
    const xmlNs *found = scope && uri->length ? xmlSearchNsByHref(scope->doc, scope, xml_of(uri)) : NULL;
    return found && found->prefix ? string_from_xml(found->prefix) : NULL;
}

bool php_DOMNode__isDefaultNamespace(Object *self, String *uri) {
    String *own = php_DOMNode__lookupNamespaceURI(self, NULL);
    bool is_same = own && uri->length && string_equals(own, uri);
    string_release(own);
    return is_same;
}

static size_t depth_of(const xmlNode *node) {
    size_t depth = 0;
    while ((node = node->parent)) depth++;
    return depth;
}

// Of two different nodes with one parent. Attributes come before children.
static bool comes_before(const xmlNode *node, const xmlNode *other) {
    if ((node->type == XML_ATTRIBUTE_NODE) != (other->type == XML_ATTRIBUTE_NODE))
        return node->type == XML_ATTRIBUTE_NODE;
    while (node && node != other) node = node->next;
    return node;
}

#define POSITION(name) CONSTANT_DOMNode__DOCUMENT_POSITION_##name

int64_t php_DOMNode__compareDocumentPosition(Object *self, Object *other_object) {
    xmlNode *node = dom_this_node(self), *other = dom_this_node(other_object);
    if (has_thrown() || node == other) return 0;
    if (root_of(node) != root_of(other))
        return POSITION(DISCONNECTED) | POSITION(IMPLEMENTATION_SPECIFIC) |
               ((uintptr_t)root_of(other) < (uintptr_t)root_of(node) ? POSITION(PRECEDING) : POSITION(FOLLOWING));
    if (dom_node_contains(other, node)) return POSITION(CONTAINS) | POSITION(PRECEDING);
    if (dom_node_contains(node, other)) return POSITION(CONTAINED_BY) | POSITION(FOLLOWING);
    bool share_element = node->type == XML_ATTRIBUTE_NODE && other->type == node->type && node->parent == other->parent;
    size_t depth = depth_of(node), other_depth = depth_of(other);
    for (; depth > other_depth; depth--) node = node->parent;
    for (; other_depth > depth; other_depth--) other = other->parent;
    while (node->parent != other->parent) node = node->parent, other = other->parent;
    return (share_element ? POSITION(IMPLEMENTATION_SPECIFIC) : 0) |
           (comes_before(other, node) ? POSITION(PRECEDING) : POSITION(FOLLOWING));
}

static bool nodes_equal(const xmlNode *left, const xmlNode *right);

// Whether each attribute and declaration of `left` is on `right` too.
static bool has_attributes_within(const xmlNode *left, const xmlNode *right) {
    for (const xmlAttr *own = left->properties; own; own = own->next) {
        const xmlAttr *twin = right->properties;
        while (twin && !nodes_equal((const xmlNode *)own, (const xmlNode *)twin)) twin = twin->next;
        if (!twin) return false;
    }
    for (const xmlNs *own = left->nsDef; own; own = own->next) {
        const xmlNs *twin = namespace_declared(right, own->prefix);
        if (!twin || !xmlStrEqual(twin->href, own->href)) return false;
    }
    return true;
}

static bool children_equal(const xmlNode *left, const xmlNode *right) {
    stack_check();
    for (left = left->children, right = right->children; left && right; left = left->next, right = right->next)
        if (!nodes_equal(left, right)) return false;
    return left == right;
}

static bool contents_equal(const xmlNode *left, const xmlNode *right) {
    xmlChar *own = xmlNodeGetContent(left), *other = xmlNodeGetContent(right);
    bool is_same = xmlStrEqual(own, other);
    xmlFree(own);
    xmlFree(other);
    return is_same;
}

static bool nodes_equal(const xmlNode *left, const xmlNode *right) {
    if (left->type != right->type) return false;
    if (node_is_document(left) || left->type == XML_DOCUMENT_FRAG_NODE) return children_equal(left, right);
    if (!xmlStrEqual(left->name, right->name) || !xmlStrEqual(node_uri(left), node_uri(right))) return false;
    const xmlDtd *dtd = (const xmlDtd *)left, *other_dtd = (const xmlDtd *)right;
    if (left->type == XML_DTD_NODE)
        return xmlStrEqual(dtd->ExternalID, other_dtd->ExternalID) && xmlStrEqual(dtd->SystemID, other_dtd->SystemID);
    if (left->type != XML_ELEMENT_NODE) return left->type == XML_ENTITY_REF_NODE || contents_equal(left, right);
    return xmlStrEqual(node_prefix(left), node_prefix(right)) && has_attributes_within(left, right) &&
           has_attributes_within(right, left) && children_equal(left, right);
}

bool php_DOMNode__isEqualNode(Object *self, Object *other) {
    const xmlNode *left = dom_node_of(self), *right = other ? dom_node_of(other) : NULL;
    return other && (left && right ? nodes_equal(left, right) : left == right);
}
