// rt/ext/dom/element.c: elements and their attributes. Namespace declarations pass for attributes here.

#include "rt/ext/dom/properties.h"

// At most one is set. The attribute may be a default that the DTD declares.
typedef struct Found {
    xmlAttr *attribute;
    xmlNs *declaration;
} Found;

static Found find_by_name(xmlNode *element, const String *name) {
    if (!element) return (Found){0};
    if (string_is(name, "xmlns")) return (Found){.declaration = namespace_declared(element, NULL)};
    int length;
    const xmlChar *local = xmlSplitQName3(xml_of(name), &length);
    if (local && !strncmp(name->bytes, "xmlns:", strlen("xmlns:")))
        return (Found){.declaration = namespace_declared(element, local)};
    String *prefix = local ? string_new(name->bytes, (size_t)length) : NULL;
    const xmlNs *namespace = prefix ? xmlSearchNs(element->doc, element, xml_of(prefix)) : NULL;
    string_release(prefix);
    return (Found){.attribute = namespace ? xmlHasNsProp(element, local, namespace->href)
                                          : xmlHasNsProp(element, xml_of(name), NULL)};
}

static Found find_in_namespace(xmlNode *element, const String *uri, const String *local) {
    xmlAttr *attribute = xmlHasNsProp(element, xml_of(local), xml_unless_empty(uri));
    if (attribute || !element || !uri || !string_is(uri, XMLNS_NAMESPACE)) return (Found){.attribute = attribute};
    return (Found){.declaration = namespace_declared(element, xml_unless_empty(local))};
}

static bool is_found(Found found) { return found.attribute || found.declaration; }
static xmlNode *actual(Found found) {
    return found.attribute && found.attribute->type == XML_ATTRIBUTE_NODE ? (xmlNode *)found.attribute : NULL;
}

static String *text_of(Found found) {
    if (!found.attribute) return string_from_xml(found.declaration ? found.declaration->href : NULL);
    if (!actual(found)) return string_from_xml(((xmlAttribute *)found.attribute)->defaultValue);
    const xmlNode *only = found.attribute->children;
    if (only && !only->next && only->type == XML_TEXT_NODE) return string_from_xml(only->content);
    return string_take_xml(xmlNodeListGetString(found.attribute->doc, only, 1));
}

static Value value_of(xmlNode *element, Found found) {
    return found.declaration ? namespace_value(element, found.declaration) : dom_node_value(actual(found));
}

static xmlNode *set_attribute(xmlNode *element, xmlNs *namespace, const xmlChar *name, const String *text) {
    xmlNode *present = actual((Found){.attribute = xmlHasNsProp(element, name, namespace ? namespace->href : NULL)});
    if (present) xml_node_set_text(present, text, true);
    return present ? present : (xmlNode *)xmlSetNsProp(element, namespace, name, xml_of(text));
}

void php_DOMElement____construct(Object *self, String *name, String *text, String *uri) {
    libxml_prepare();
    int error = DOM_ERROR(INVALID_CHARACTER);
    xmlNode *element = xmlValidateName(xml_of(name), 0) ? NULL : dom_element_new(NULL, uri, name, &error);
    if (!element) {
        dom_throw(error);
        return;
    }
    dom_node_bind(self, element);
    if (text && text->length) xml_node_set_text(element, text, false);
}

String *php_DOMElement__getAttribute(Object *self, String *name) {
    return text_of(find_by_name(dom_this_node(self), name));
}
String *php_DOMElement__getAttributeNS(Object *self, String *uri, String *local) {
    return text_of(find_in_namespace(dom_this_node(self), uri, local));
}
bool php_DOMElement__hasAttribute(Object *self, String *name) {
    return is_found(find_by_name(dom_this_node(self), name));
}
bool php_DOMElement__hasAttributeNS(Object *self, String *uri, String *local) {
    return is_found(find_in_namespace(dom_this_node(self), uri, local));
}
Value php_DOMElement__getAttributeNodeNS(Object *self, String *uri, String *local) {
    return value_of(dom_node_of(self), find_in_namespace(dom_this_node(self), uri, local));
}

Value php_DOMElement__getAttributeNode(Object *self, String *name) {
    Value node = value_of(dom_node_of(self), find_by_name(dom_this_node(self), name));
    return node.tag == TAG_NULL ? VALUE_FALSE : node;
}

Array *php_DOMElement__getAttributeNames(Object *self) {
    const xmlNode *element = dom_this_node(self);
    if (!element) return NULL;
    Array *names = array_new(0);
    for (const xmlNs *own = element->nsDef; own; own = own->next)
        array_append(names, own->prefix ? value_string(string_format("xmlns:%s", own->prefix)) : value_from_c("xmlns"));
    for (const xmlAttr *own = element->properties; own; own = own->next)
        array_append(names, value_string(dom_node_qualified_name((const xmlNode *)own)));
    return names;
}

static bool check_name(const String *name) {
    if (!name->length)
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (xmlValidateName(xml_of(name), 0))
        dom_throw(DOM_ERROR(INVALID_CHARACTER));
    return !has_thrown();
}

Value php_DOMElement__setAttribute(Object *self, String *name, String *text) {
    xmlNode *element = check_name(name) ? dom_this_node(self) : NULL;
    Found found = find_by_name(element, name);
    if (!element || found.declaration) return VALUE_FALSE;
    if (string_is(name, "xmlns")) return value_bool(xmlNewNs(element, xml_of(text), NULL));
    if (actual(found)) xml_node_set_text(actual(found), text, true);
    return dom_node_value(actual(found) ? actual(found) : (xmlNode *)xmlSetProp(element, xml_of(name), xml_of(text)));
}

static void declare_namespace(xmlNode *element, const xmlChar *prefix, const String *uri) {
    xmlNs *declaration = namespace_declared(element, prefix);
    if (declaration) {
        xmlFree((xmlChar *)declaration->href);
        declaration->href = xmlStrdup(xml_of(uri));
    } else if (xmlNewNs(element, xml_of(uri), prefix) && element->doc) {
        xmlReconciliateNs(element->doc, element);
    }
}

void php_DOMElement__setAttributeNS(Object *self, String *uri, String *qualified_name, String *text) {
    if (!qualified_name->length) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    xmlNode *element = has_thrown() ? NULL : dom_this_node(self);
    if (!element) return;
    QualifiedName name;
    int error = dom_qualified_name_split(qualified_name, uri, &name);
    if (error)
        dom_fail(element, error);
    else if (!xml_unless_empty(uri))
        set_attribute(element, NULL, name.local, text);
    else if (string_is(uri, XMLNS_NAMESPACE) && string_is(name.prefix ? name.prefix : qualified_name, "xmlns"))
        declare_namespace(element, name.prefix ? name.local : NULL, text);
    else if (string_is(uri, XMLNS_NAMESPACE))
        dom_fail(element, DOM_ERROR(NAMESPACE));
    else
        set_attribute(element, namespace_for_attribute(element, xml_of(uri), xml_of(name.prefix)), name.local, text);
    string_release(name.prefix);
}

static bool remove_found(xmlNode *element, Found found) {
    if (actual(found)) xml_node_discard(actual(found));
    if (found.declaration && element->doc) namespace_hand_down(element, found.declaration);
    return is_found(found);
}

bool php_DOMElement__removeAttribute(Object *self, String *name) {
    return remove_found(dom_node_of(self), find_by_name(dom_this_node(self), name));
}

void php_DOMElement__removeAttributeNS(Object *self, String *uri, String *local) {
    xmlNode *element = dom_this_node(self);
    if (!element) return;
    xmlNs *declaration = namespace_declared(element, xml_unless_empty(local));
    if (declaration && !xmlStrEqual(declaration->href, xml_of(uri))) return;
    xmlNode *attribute = actual(find_in_namespace(element, uri, local));
    if (declaration && element->doc) namespace_remove(element, declaration);
    if (attribute) xml_node_discard(attribute);
}

bool php_DOMElement__toggleAttribute(Object *self, String *name, Value force) {
    if (xmlValidateName(xml_of(name), 0)) dom_throw(DOM_ERROR(INVALID_CHARACTER));
    xmlNode *element = has_thrown() ? NULL : dom_this_node(self);
    if (!element) return false;
    name = element->doc && element->doc->type == XML_HTML_DOCUMENT_NODE && !element->ns ? string_lower(name)
                                                                                        : string_retain(name);
    Found found = find_by_name(element, name);
    bool is_wanted = force.tag == TAG_NULL ? !is_found(found) : force.tag == TAG_TRUE;
    if (!is_wanted)
        remove_found(element, found);
    else if (!is_found(found) && !strncmp(name->bytes, "xmlns:", strlen("xmlns:")))
        declare_namespace(element, xml_of(name) + strlen("xmlns:"), LITERAL(""));
    else if (!is_found(found))
        value_release(php_DOMElement__setAttribute(self, name, LITERAL("")));
    string_release(name);
    return is_wanted;
}

Value dom_attribute_attach(xmlNode *element, xmlAttr *attribute, bool matches_namespace) {
    const xmlChar *uri = attribute->ns ? attribute->ns->href : NULL;
    xmlNode *present = actual((Found){.attribute = matches_namespace ? xmlHasNsProp(element, attribute->name, uri)
                                                                     : xmlHasProp(element, attribute->name)});
    if (present == (xmlNode *)attribute) return VALUE_NULL;
    Value replaced = dom_node_value(present);
    if (present) xml_node_unlink(present);
    // libxml2 would free a namesake that remains.
    if ((present = actual((Found){.attribute = xmlHasNsProp(element, attribute->name, uri)})) &&
        present != (xmlNode *)attribute)
        xml_node_discard(present);
    xml_node_unlink((xmlNode *)attribute);
    xml_node_adopt((xmlNode *)attribute, element->doc);
    if (attribute->ns) attribute->ns = namespace_for_attribute(element, attribute->ns->href, attribute->ns->prefix);
    xmlAddChild(element, (xmlNode *)attribute);
    return replaced;
}

static Value set_attribute_node(Object *self, Object *attribute_object, bool matches_namespace) {
    xmlNode *element = dom_this_node(self), *attribute = dom_this_node(attribute_object);
    if (has_thrown()) return VALUE_NULL;
    if (attribute->doc && attribute->doc != element->doc) return dom_fail(element, DOM_ERROR(WRONG_DOCUMENT));
    return dom_attribute_attach(element, (xmlAttr *)attribute, matches_namespace);
}

Value php_DOMElement__setAttributeNode(Object *self, Object *attribute) {
    return set_attribute_node(self, attribute, false);
}
Value php_DOMElement__setAttributeNodeNS(Object *self, Object *attribute) {
    return set_attribute_node(self, attribute, true);
}

Value php_DOMElement__removeAttributeNode(Object *self, Object *attribute_object) {
    xmlNode *element = dom_this_node(self), *attribute = dom_this_node(attribute_object);
    if (has_thrown()) return VALUE_NULL;
    if (attribute->parent != element) return dom_fail(element, DOM_ERROR(NOT_FOUND));
    xml_node_unlink(attribute);
    return value_object(object_retain(attribute_object));
}

static void mark_as_id(xmlNode *element, xmlNode *node, bool is_id) {
    xmlAttr *attribute = (xmlAttr *)node;
    if (has_thrown()) return;
    if (!node || node->parent != element) {
        dom_fail(element, DOM_ERROR(NOT_FOUND));
    } else if (is_id && attribute->atype != XML_ATTRIBUTE_ID) {
        xml_attribute_mark_as_id(attribute);
    } else if (!is_id && attribute->atype == XML_ATTRIBUTE_ID) {
        xmlRemoveID(node->doc, attribute);
        attribute->atype = 0;
    }
}

void php_DOMElement__setIdAttribute(Object *self, String *name, bool is_id) {
    php_DOMElement__setIdAttributeNS(self, LITERAL(""), name, is_id);
}
void php_DOMElement__setIdAttributeNS(Object *self, String *uri, String *name, bool is_id) {
    mark_as_id(dom_node_of(self), actual(find_in_namespace(dom_this_node(self), uri, name)), is_id);
}
void php_DOMElement__setIdAttributeNode(Object *self, Object *attribute, bool is_id) {
    mark_as_id(dom_this_node(self), dom_this_node(attribute), is_id);
}

Object *php_DOMElement__getElementsByTagName(Object *self, String *name) {
    return dom_this_node(self) ? dom_list_of_elements(self, NULL, name) : NULL;
}
Object *php_DOMElement__getElementsByTagNameNS(Object *self, String *uri, String *name) {
    return dom_this_node(self) ? dom_list_of_elements(self, uri ? uri : LITERAL(""), name) : NULL;
}

GETTER(tag_name) { return value_string(dom_node_qualified_name(node)); }
GETTER(class_name) { return value_string(text_of(find_by_name(node, LITERAL("class")))); }
SETTER(class_name) { set_attribute(node, NULL, (const xmlChar *)"class", value.string); }
GETTER(id) { return value_string(text_of(find_by_name(node, LITERAL("id")))); }
SETTER(id) { mark_as_id(node, set_attribute(node, NULL, (const xmlChar *)"id", value.string), true); }
GETTER(null) { return VALUE_NULL; }

const Accessor dom_element_accessors[] = {READABLE("tagName", tag_name),
                                          WRITABLE("className", class_name),
                                          WRITABLE("id", id),
                                          READABLE("schemaTypeInfo", null),
                                          {0}};

void php_DOMAttr____construct(Object *self, String *name, String *text) {
    libxml_prepare();
    if (xmlValidateName(xml_of(name), 0))
        dom_throw(DOM_ERROR(INVALID_CHARACTER));
    else
        dom_node_bind(self,
                      (xmlNode *)xmlNewProp(NULL, xml_of(name), builtin_argument_count() > 1 ? xml_of(text) : NULL));
}

bool php_DOMAttr__isId(Object *self) {
    return dom_this_node(self) && ((xmlAttr *)dom_this_node(self))->atype == XML_ATTRIBUTE_ID;
}

GETTER(name) { return value_from_xml(node->name); }
GETTER(is_specified) { return VALUE_TRUE; }
GETTER(value) { return value_string(text_of((Found){.attribute = (xmlAttr *)node})); }
SETTER(value) { xml_node_set_text(node, value.string, false); }
GETTER(owner) { return dom_node_value(node->parent); }

const Accessor dom_attribute_accessors[] = {
    READABLE("name", name),          READABLE("specified", is_specified), WRITABLE("value", value),
    READABLE("ownerElement", owner), READABLE("schemaTypeInfo", null),    {0},
};
