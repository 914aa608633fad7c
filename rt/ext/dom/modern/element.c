// rt/ext/dom/modern/element.c: elements and their attributes.
#include "rt/ext/dom/modern/modern.h"

static xmlAttr *find_by_name(Object *self, const String *name) {
    const xmlNode *element = dom_this_node(self);
    xmlAttr *attribute = element ? element->properties : NULL;
    while (attribute && !node_is_called((xmlNode *)attribute, element, name)) attribute = attribute->next;
    return attribute;
}

static xmlAttr *find_in_namespace(Object *self, const String *uri, const String *local) {
    return dom_this_node(self) ? attribute_find(dom_this_node(self), xml_unless_empty(uri), local->bytes) : NULL;
}

static String *value_or_null(const xmlAttr *attribute) { return attribute ? attribute_value(attribute) : NULL; }

String *php_Dom_Element__getAttribute(Object *self, String *name) { return value_or_null(find_by_name(self, name)); }
String *php_Dom_Element__getAttributeNS(Object *self, String *uri, String *local) {
    return value_or_null(find_in_namespace(self, uri, local));
}
bool php_Dom_Element__hasAttribute(Object *self, String *name) { return find_by_name(self, name); }
bool php_Dom_Element__hasAttributeNS(Object *self, String *uri, String *local) {
    return find_in_namespace(self, uri, local);
}
Object *php_Dom_Element__getAttributeNode(Object *self, String *name) {
    return node_object((xmlNode *)find_by_name(self, name));
}
Object *php_Dom_Element__getAttributeNodeNS(Object *self, String *uri, String *local) {
    return node_object((xmlNode *)find_in_namespace(self, uri, local));
}

static void mark_if_id(xmlAttr *attribute) {
    if (!attribute->ns && xml_is(attribute->name, "id") && attribute->atype != XML_ATTRIBUTE_ID)
        xml_attribute_mark_as_id(attribute);
}

void dom_attribute_set(xmlNode *element, xmlNs *namespace, const xmlChar *local, const String *value) {
    xmlAttr *attribute = attribute_find(element, namespace ? namespace->href : NULL, (const char *)local);
    if (attribute)
        xml_node_set_text((xmlNode *)attribute, value, true);
    else
        attribute = attribute_new(element->doc, element, namespace, local, xml_of(value));
    mark_if_id(attribute);
}

void php_Dom_Element__setAttribute(Object *self, String *name, String *value) {
    xmlNode *element = dom_name_check(name) ? dom_this_node(self) : NULL;
    if (!element) return;
    const xmlAttr *present = find_by_name(self, name);
    name = element_is_caseless(element) ? string_lower(name) : string_retain(name);
    dom_attribute_set(element, present ? present->ns : NULL, present ? present->name : xml_of(name), value);
    string_release(name);
}

void php_Dom_Element__setAttributeNS(Object *self, String *uri, String *qualified_name, String *value) {
    xmlNode *element = dom_this_node(self);
    xmlNs *namespace = NULL;
    const xmlChar *local;
    if (!element || !dom_name_extract(element->doc, uri, qualified_name, &namespace, &local)) return;
    dom_attribute_set(element, namespace, local, value);
}

static void discard(xmlAttr *attribute) {
    if (attribute) xml_node_discard((xmlNode *)attribute);
}

void php_Dom_Element__removeAttribute(Object *self, String *name) { discard(find_by_name(self, name)); }
void php_Dom_Element__removeAttributeNS(Object *self, String *uri, String *local) {
    discard(find_in_namespace(self, uri, local));
}

bool php_Dom_Element__toggleAttribute(Object *self, String *name, Value force) {
    if (!dom_name_check(name)) return false;
    xmlAttr *present = find_by_name(self, name);
    bool is_wanted = force.tag == TAG_NULL ? !present : force.tag == TAG_TRUE;
    if (!is_wanted) discard(present);
    if (is_wanted && !present) php_Dom_Element__setAttribute(self, name, LITERAL(""));
    return is_wanted;
}

Object *php_Dom_Element__setAttributeNode(Object *self, Object *attribute_object) {
    xmlNode *element = dom_this_node(self), *node = dom_this_node(attribute_object);
    if (!has_thrown() && node->parent && node->parent != element) dom_throw(DOM_ERROR(INUSE_ATTRIBUTE));
    if (has_thrown() || node->parent) return NULL;
    xmlAttr *present = attribute_find(element, node_uri(node), (const char *)node->name);
    Object *replaced = node_object((xmlNode *)present);
    xml_node_adopt(node, element->doc);
    attribute_link(element, (xmlAttr *)node, present);
    discard(present);
    mark_if_id((xmlAttr *)node);
    return replaced;
}

Object *php_Dom_Element__removeAttributeNode(Object *self, Object *attribute) {
    return object_or_null(php_DOMElement__removeAttributeNode(self, attribute));
}

void php_Dom_Element__setIdAttribute(Object *self, String *name, bool is_id) {
    php_DOMElement__setIdAttribute(self, name, is_id);
}

static Value reflected(const xmlNode *element, const char *name) {
    const xmlAttr *attribute = attribute_find(element, NULL, name);
    return value_string(attribute ? attribute_value(attribute) : string_empty());
}

GETTER(tag_name) { return value_string(dom_node_shown_name(node)); }
GETTER(id) { return reflected(node, "id"); }
SETTER(id) { dom_attribute_set(node, NULL, (const xmlChar *)"id", value.string); }
GETTER(class_name) { return reflected(node, "class"); }
SETTER(class_name) { dom_attribute_set(node, NULL, (const xmlChar *)"class", value.string); }
GETTER(attributes) { return dom_list_of(self, LIST_ATTRIBUTES); }
GETTER(class_list) {
    Value *slot = dom_companion_slot(self, LITERAL("classList"));
    if (slot->tag != TAG_OBJECT) *slot = dom_token_list_of(self);
    return value_retain(*slot);
}

const Accessor modern_element_accessors[] = {READABLE("tagName", tag_name),      WRITABLE("id", id),
                                             WRITABLE("className", class_name),  READABLE("classList", class_list),
                                             READABLE("attributes", attributes), {0}};

GETTER(value) { return value_string(attribute_value((xmlAttr *)node)); }
SETTER(value) { xml_node_set_text(node, value.string, true); }
GETTER(owner) { return dom_node_value(node->parent); }
GETTER(is_specified) { return VALUE_TRUE; }

const Accessor modern_attribute_accessors[] = {READABLE("name", tag_name),
                                               WRITABLE("value", value),
                                               READABLE("ownerElement", owner),
                                               READABLE("specified", is_specified),
                                               {0}};
