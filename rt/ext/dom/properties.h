// rt/ext/dom/properties.h: the properties of DOM objects, none of which is stored. The stubs have their types.
#pragma once

#include "rt/ext/dom/dom.h"

// `node` is that of a DOMNode, and otherwise NULL. A setter's value has the property's type.
typedef struct Accessor {
    const char *name;
    Value (*get)(Object *self, xmlNode *node);
    void (*set)(Object *self, xmlNode *node, Value value);  // NULL if it is read-only
    bool is_deprecated;
} Accessor;

#define GETTER(name) static Value get_##name(UNUSED Object *self, UNUSED xmlNode *node)
#define SETTER(name) static void set_##name(UNUSED Object *self, UNUSED xmlNode *node, Value value)
#define READABLE(text, id) {text, .get = get_##id}
#define WRITABLE(text, id) {text, .get = get_##id, .set = set_##id}
#define DEPRECATED(text, id) {text, .get = get_##id, .is_deprecated = true}

// Each list ends with an empty one.
extern const Accessor dom_node_accessors[], dom_parent_accessors[], dom_sibling_accessors[], dom_element_accessors[],
    dom_attribute_accessors[];
extern const Accessor dom_document_accessors[], dom_data_accessors[], dom_text_accessors[], dom_instruction_accessors[];
extern const Accessor dom_doctype_accessors[], dom_entity_accessors[], dom_notation_accessors[];
extern const Accessor namespace_accessors[], dom_list_accessors[], dom_xpath_accessors[];
extern const Accessor dom_obsolete_entity_accessors[];
extern const Accessor modern_xml_document_accessors[], modern_document_accessors[], modern_name_accessors[],
    modern_element_accessors[], modern_parent_accessors[], modern_page_accessors[], modern_markup_accessors[],
    modern_attribute_accessors[], modern_node_accessors[], modern_token_accessors[];

Value dom_read_property(Object *self, String *name, Class *scope, Fetch fetch);
void dom_write_property(Object *self, String *name, Class *scope, Value value);
Value *dom_property_place(Object *self, String *name, Class *scope, Fetch fetch);
bool dom_has_property(Object *self, String *name, Class *scope, Presence presence);
void dom_unset_property(Object *self, String *name, Class *scope);
Array *dom_properties(Object *self, Purpose purpose);

#define DOM_PROPERTY_HANDLERS                                                                                       \
    .read_property = dom_read_property, .write_property = dom_write_property, .property_place = dom_property_place, \
    .has_property = dom_has_property, .unset_property = dom_unset_property, .properties = dom_properties
