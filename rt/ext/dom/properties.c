#include "rt/ext/dom/properties.h"

// In the order of var_dump(), which has a class's own properties before its parent's.
static const struct Group {
    Class *class;
    const Accessor *accessors;
} groups[] = {
    {&class_DOMElement, dom_element_accessors},
    {&class_DOMElement, dom_parent_accessors},
    {&class_DOMElement, dom_sibling_accessors},
    {&class_DOMDocument, dom_document_accessors},
    {&class_DOMDocument, dom_parent_accessors},
    {&class_DOMDocumentFragment, dom_parent_accessors},
    {&class_DOMAttr, dom_attribute_accessors},
    {&class_DOMText, dom_text_accessors},
    {&class_DOMCharacterData, dom_data_accessors},
    {&class_DOMCharacterData, dom_sibling_accessors},
    {&class_DOMProcessingInstruction, dom_instruction_accessors},
    {&class_DOMDocumentType, dom_doctype_accessors},
    {&class_DOMEntity, dom_entity_accessors},
    {&class_DOMEntity, dom_obsolete_entity_accessors},
    {&class_DOMNotation, dom_notation_accessors},
    {&class_DOMNode, dom_node_accessors},
    {&class_DOMNameSpaceNode, namespace_accessors},
    {&class_DOMNodeList, dom_list_accessors},
    {&class_DOMNamedNodeMap, dom_list_accessors},
    {&class_DOMXPath, dom_xpath_accessors},
    {&class_Dom_XMLDocument, modern_xml_document_accessors},
    {&class_Dom_Document, modern_document_accessors},
    {&class_Dom_Element, modern_name_accessors},
    {&class_Dom_Element, modern_element_accessors},
    {&class_Dom_Document, modern_parent_accessors},
    {&class_Dom_Element, modern_parent_accessors},
    {&class_Dom_DocumentFragment, modern_parent_accessors},
    {&class_Dom_Document, dom_parent_accessors},
    {&class_Dom_Element, dom_parent_accessors},
    {&class_Dom_DocumentFragment, dom_parent_accessors},
    {&class_Dom_Document, modern_page_accessors},
    {&class_Dom_Element, dom_sibling_accessors},
    {&class_Dom_Element, modern_markup_accessors},
    {&class_Dom_Attr, modern_name_accessors},
    {&class_Dom_Attr, modern_attribute_accessors},
    {&class_Dom_Text, dom_text_accessors},
    {&class_Dom_ProcessingInstruction, dom_instruction_accessors},
    {&class_Dom_CharacterData, dom_data_accessors},
    {&class_Dom_CharacterData, dom_sibling_accessors},
    {&class_Dom_DocumentType, dom_doctype_accessors},
    {&class_Dom_Entity, dom_entity_accessors},
    {&class_Dom_Notation, dom_notation_accessors},
    {&class_Dom_Node, modern_node_accessors},
    {&class_Dom_NodeList, dom_list_accessors},
    {&class_Dom_NamedNodeMap, dom_list_accessors},
    {&class_Dom_DtdNamedNodeMap, dom_list_accessors},
    {&class_Dom_HTMLCollection, dom_list_accessors},
    {&class_Dom_TokenList, modern_token_accessors},
    {&class_Dom_XPath, dom_xpath_accessors},
};

typedef struct Binding {
    const Accessor *accessor;
    Class *class;
    struct Binding *namesake;
} Binding;

static void index_accessors(void *table) {
    for (const struct Group *group = groups; group < groups + LENGTH_OF(groups); group++) {
        for (const Accessor *accessor = group->accessors; accessor->name; accessor++) {
            String *name = string_from_c(accessor->name);
            Binding *binding = heap_take(sizeof *binding);
            *binding = (Binding){accessor, class_builtin(group->class), table_find(*(Array **)table, name)};
            table_set(table, name, binding);
            string_release(name);
        }
    }
}

static const Binding *binding_for(const Object *self, String *name) {
    static StateKey key = {.size = sizeof(Array *), .start = index_accessors};
    const Binding *binding = table_find(*(Array **)request_state(&key), name);
    while (binding && !object_is(self, binding->class)) binding = binding->namesake;
    return binding;
}

// False after throwing.
static bool find_node(Object *self, xmlNode **node) {
    bool is_node = dom_is_node(self);
    *node = is_node ? dom_node_of(self) : NULL;
    if (is_node && !*node) dom_throw(DOM_ERROR(INVALID_STATE));
    return !has_thrown();
}

static Value get(Object *self, const Accessor *accessor) {
    xmlNode *node;
    return find_node(self, &node) ? accessor->get(self, node) : VALUE_NULL;
}

Value dom_read_property(Object *self, String *name, Class *scope, Fetch fetch) {
    const Binding *binding = binding_for(self, name);
    if (!binding) return ordinary_read_property(self, name, scope, fetch);
    if (binding->accessor->is_deprecated)
        raise_deprecated("Property %s::$%s is deprecated", binding->class->name->bytes, name->bytes);
    return get(self, binding->accessor);
}

void dom_write_property(Object *self, String *name, Class *scope, Value value) {
    const Binding *binding = binding_for(self, name);
    if (!binding) {
        ordinary_write_property(self, name, scope, value);
    } else if (!binding->accessor->set) {
        throw_error(CLASS(Error), "Cannot modify readonly property %s::$%s", self->class->name->bytes, name->bytes);
    } else {
        xmlNode *node;
        value = value_copy(value);
        if (property_admit(class_find_property(binding->class, name), &value, current_is_strict()) &&
            find_node(self, &node))
            binding->accessor->set(self, node, value);
        value_release(value);
    }
}

Value *dom_property_place(Object *self, String *name, Class *scope, Fetch fetch) {
    return binding_for(self, name) ? NULL : ordinary_property_place(self, name, scope, fetch);
}

bool dom_has_property(Object *self, String *name, Class *scope, Presence presence) {
    const Binding *binding = binding_for(self, name);
    if (!binding) return ordinary_has_property(self, name, scope, presence);
    if (presence == PRESENCE_EXISTS) return true;
    Value value = get(self, binding->accessor);
    bool is_present = value_has_presence(value, presence);
    value_release(value);
    return is_present;
}

void dom_unset_property(Object *self, String *name, Class *scope) {
    if (binding_for(self, name))
        throw_error(CLASS(Error), "Cannot unset %s::$%s", self->class->name->bytes, name->bytes);
    else
        ordinary_unset_property(self, name, scope);
}

Array *dom_properties(Object *self, Purpose purpose) {
    Array *table = ordinary_properties(self, purpose);
    if (purpose != PURPOSE_DEBUG || self->class->magic.debug_info) return table;
    array_separate(&table);
    for (const struct Group *group = groups; group < groups + LENGTH_OF(groups); group++) {
        for (const Accessor *accessor = group->accessors;
             accessor->name && object_is(self, class_builtin(group->class)); accessor++) {
            Value value = get(self, accessor);
            if (has_thrown()) return table;
            if (value.tag == TAG_OBJECT) value_replace(&value, value_from_c("(object value omitted)"));
            array_set_c(table, accessor->name, value);
        }
    }
    return table;
}
