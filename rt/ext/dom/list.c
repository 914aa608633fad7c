// rt/ext/dom/list.c: lists and maps of nodes, in both families.
#include <libxml/entities.h>

#include "rt/core/library/internal_iterator.h"
#include "rt/ext/dom/modern/modern.h"

typedef struct List {
    ListKind kind;
    Object *owner;
    Array *values;       // of a fixed list, or the names of the classes as keys
    String *uri, *name;  // of the elements; `uri` is NULL if names include their prefixes
    bool is_modern;
    // What is known while the document's version stays the same, so that a loop over the list takes linear time.
    uint64_t version;
    xmlNode *latest;
    int64_t latest_index, count;  // the count is negative until needed
} List;

static Class *class_for(ListKind kind, bool is_modern) {
    if (!is_modern) return kind >= LIST_ATTRIBUTES ? CLASS(DOMNamedNodeMap) : CLASS(DOMNodeList);
    if (kind >= LIST_ATTRIBUTES) return kind == LIST_ATTRIBUTES ? CLASS(Dom_NamedNodeMap) : CLASS(Dom_DtdNamedNodeMap);
    return kind <= LIST_CHILDREN ? CLASS(Dom_NodeList) : CLASS(Dom_HTMLCollection);
}

static Object *list_new(List list) {
    if (list.owner) list.is_modern = dom_is_modern(list.owner);
    Object *object = object_new(class_for(list.kind, list.is_modern));
    *NATIVE(List, object) = list;
    return object;
}

Value dom_list_of(Object *owner, ListKind kind) {
    return value_object(list_new((List){kind, .owner = object_retain(owner)}));
}
Value dom_list_of_values(Array *values, bool is_modern) {
    return value_object(list_new((List){LIST_FIXED, .values = values, .is_modern = is_modern}));
}

Object *dom_list_of_elements(Object *owner, String *uri, String *name) {
    return list_new((List){LIST_ELEMENTS, object_retain(owner), .uri = uri ? string_retain(uri) : NULL,
                           .name = string_retain(name)});
}

Object *php_Dom_Element__getElementsByClassName(Object *self, String *names) {
    return list_new((List){LIST_CLASS_MEMBERS, object_retain(self), .values = dom_tokens_of(names)});
}

static bool has_classes(const xmlNode *element, const Array *names) {
    ARRAY_FOR_EACH(entry, names) {
        if (!element_has_class(element, entry.key.string)) return false;
    }
    return array_count(names);
}

static bool is_listed(const List *list, const xmlNode *node) {
    if (node->type != XML_ELEMENT_NODE) return false;
    if (list->kind == LIST_CLASS_MEMBERS) return has_classes(node, list->values);
    if (list->is_modern && !list->uri) return string_is(list->name, "*") || node_is_called(node, node, list->name);
    if (!string_is(list->name, "*") && !xmlStrEqual(node->name, xml_of(list->name))) return false;
    if (!list->uri || string_is(list->uri, "*")) return true;
    return xml_is(node->ns ? node->ns->href : (const xmlChar *)"", list->uri->bytes);
}

// The member after `node`, or for NULL the first.
static xmlNode *member_after(const List *list, xmlNode *node) {
    xmlNode *base = dom_node_of(list->owner);
    if (!base) return NULL;
    if (list->kind == LIST_CHILD_ELEMENTS) {
        for (node = node ? node->next : base->children; node && node->type != XML_ELEMENT_NODE;) node = node->next;
        return node;
    }
    if (list->kind == LIST_ELEMENTS || list->kind == LIST_CLASS_MEMBERS) {
        for (node = xml_node_after(node ? node : base, base); node && !is_listed(list, node);)
            node = xml_node_after(node, base);
        return node;
    }
    if (node) return base->type == XML_ENTITY_REF_NODE ? NULL : node->next;
    return list->kind == LIST_ATTRIBUTES      ? (xmlNode *)base->properties
           : dom_node_may_have_children(base) ? base->children
                                              : NULL;
}

static void refresh(List *list) {
    const xmlNode *base = dom_node_of(list->owner);
    uint64_t version = base && document_of(base) && list->kind != LIST_ATTRIBUTES ? document_of(base)->version : 0;
    if (version && version == list->version) return;
    list->version = version;
    list->latest = NULL;
    list->count = -1;
}

static xmlNode *member_at(List *list, int64_t index) {
    refresh(list);
    if (index < 0) return NULL;
    for (; list->kind == LIST_CHILDREN && list->latest && list->latest_index > index; list->latest_index--)
        list->latest = list->latest->prev;
    if (!list->latest || list->latest_index > index) {
        list->latest = member_after(list, NULL);
        list->latest_index = 0;
    }
    for (; list->latest && list->latest_index < index; list->latest_index++)
        list->latest = member_after(list, list->latest);
    return list->latest;
}

static xmlHashTable *declarations_of(const List *list) {
    const xmlDtd *dtd = (const xmlDtd *)dom_node_of(list->owner);
    return !dtd ? NULL : list->kind == LIST_ENTITIES ? dtd->entities : dtd->notations;
}

static Value declaration_named(const List *list, const xmlChar *name) {
    void *found = name ? xmlHashLookup(declarations_of(list), name) : NULL;
    if (!found || list->kind == LIST_ENTITIES) return dom_node_value(found);
    xmlNode *node = xmlNewDocNode(NULL, NULL, name, NULL);  // libxml2's notations are not nodes
    node->type = XML_NOTATION_NODE;
    Object *notation = object_new(list->is_modern ? CLASS(Dom_Notation) : CLASS(DOMNotation));
    dom_node_bind(notation, node);
    NATIVE(DomNode, notation)->origin = object_retain(list->owner);
    return value_object(notation);
}

typedef struct Countdown {
    int64_t remaining;
    const xmlChar *name;
} Countdown;

static void count_down(UNUSED void *declaration, void *context, const xmlChar *name) {
    Countdown *countdown = context;
    if (countdown->remaining-- == 0) countdown->name = name;
}

static Value item_at(Object *self, int64_t index) {
    List *list = NATIVE(List, self);
    if (list->kind == LIST_FIXED)
        return list->values && array_find_int(list->values, index) ? value_retain(*array_find_int(list->values, index))
                                                                   : VALUE_NULL;
    if (list->kind < LIST_ENTITIES) return dom_node_value(member_at(list, index));
    Countdown countdown = {.remaining = index};
    if (index >= 0) xmlHashScan(declarations_of(list), count_down, &countdown);
    return declaration_named(list, countdown.name);
}

int64_t php_DOMNodeList__count(Object *self) {
    List *list = NATIVE(List, self);
    if (list->kind == LIST_FIXED) return list->values ? array_count(list->values) : 0;
    if (list->kind >= LIST_ENTITIES) return declarations_of(list) ? xmlHashSize(declarations_of(list)) : 0;
    refresh(list);
    if (list->count >= 0) return list->count;
    list->count = 0;
    for (xmlNode *node = NULL; (node = member_after(list, node));) list->count++;
    return list->count;
}

Value php_DOMNodeList__item(Object *self, int64_t index) { return item_at(self, index); }

Object *php_Dom_NodeList__item(Object *self, int64_t index) { return object_or_null(item_at(self, index)); }

Object *php_DOMNamedNodeMap__item(Object *self, int64_t index) {
    if ((uint64_t)index > INT32_MAX) throw_argument_error(CLASS(ValueError), 1, "must be between 0 and %d", INT32_MAX);
    return has_thrown() ? NULL : object_or_null(item_at(self, index));
}

Object *php_Dom_HTMLCollection__namedItem(Object *self, String *name) {
    const List *list = NATIVE(List, self);
    for (xmlNode *node = NULL; list->owner && name->length && (node = member_after(list, node));)
        if (attribute_is(attribute_find(node, NULL, "id"), name->bytes) ||
            (element_is_html(node) && attribute_is(attribute_find(node, NULL, "name"), name->bytes)))
            return node_object(node);
    return NULL;
}

static Object *item_named(Object *self, String *uri, String *name, bool matches_namespace) {
    const List *list = NATIVE(List, self);
    if (list->kind < LIST_ATTRIBUTES) return php_Dom_HTMLCollection__namedItem(self, name);
    if (list->kind == LIST_ATTRIBUTES && list->is_modern)
        return matches_namespace ? php_Dom_Element__getAttributeNodeNS(list->owner, uri, name)
                                 : php_Dom_Element__getAttributeNode(list->owner, name);
    if (list->kind != LIST_ATTRIBUTES)
        return list->owner ? object_or_null(declaration_named(list, xml_of(name))) : NULL;
    const xmlNode *element = dom_node_of(list->owner);
    xmlAttr *found =
        matches_namespace ? xmlHasNsProp(element, xml_of(name), xml_of(uri)) : xmlHasProp(element, xml_of(name));
    return found && found->type == XML_ATTRIBUTE_NODE ? node_object((xmlNode *)found) : NULL;
}

Object *php_DOMNamedNodeMap__getNamedItem(Object *self, String *name) { return item_named(self, NULL, name, false); }
Object *php_DOMNamedNodeMap__getNamedItemNS(Object *self, String *uri, String *name) {
    return item_named(self, uri, name, true);
}

Value php_Dom_DtdNamedNodeMap__item(Object *self, int64_t index) {
    return value_object_or_null(php_DOMNamedNodeMap__item(self, index));
}
Value php_Dom_DtdNamedNodeMap__getNamedItem(Object *self, String *name) {
    return value_object_or_null(item_named(self, NULL, name, false));
}
Value php_Dom_DtdNamedNodeMap__getNamedItemNS(Object *self, String *uri, String *name) {
    return value_object_or_null(item_named(self, uri, name, true));
}

static Value read_modern_element(Object *self, Value key) {
    int64_t index;
    if (key.tag == TAG_STRING && key_string(key.string).string && NATIVE(List, self)->kind > LIST_CHILDREN)
        return value_object_or_null(item_named(self, NULL, key.string, false));
    return dom_offset_to_index(self, key, &index) ? item_at(self, index) : VALUE_NULL;
}

bool dom_offset_to_index(const Object *self, Value key, int64_t *index) {
    if (!key.tag)
        throw_error(CLASS(Error), "Cannot append to %s", self->class->name->bytes);
    else if (key.tag == TAG_STRING ? key_string(key.string).string != NULL : key.tag != TAG_INT && key.tag != TAG_FLOAT)
        throw_error(CLASS(TypeError), "Cannot access offset of type %s on %s", value_type_name(key),
                    self->class->name->bytes);
    else
        *index = value_to_int(key);
    return !has_thrown();
}

static Value read_element(Object *self, Value key, Fetch fetch) {
    if (NATIVE(List, self)->is_modern) return read_modern_element(self, value_deref(key));
    bool is_map = object_is(self, CLASS(DOMNamedNodeMap));
    if (!key.tag) {
        throw_error(CLASS(Error), "Cannot access %s without offset", is_map ? "DOMNamedNodeMap" : "DOMNodeList");
        return VALUE_NULL;
    }
    key = value_deref(key);
    if (key.tag == TAG_STRING && !parse_numeric_prefix(key.string->bytes, key.string->length).number.tag)
        return is_map ? value_object_or_null(item_named(self, NULL, key.string, false)) : VALUE_NULL;
    int64_t index = value_to_int(key);
    if (is_map && fetch != FETCH_QUIET && (uint64_t)index > INT32_MAX)
        throw_error(CLASS(ValueError), "must be between 0 and %d", INT32_MAX);
    return has_thrown() ? VALUE_NULL : item_at(self, index);
}

static bool has_element(Object *self, Value key, UNUSED Presence presence) {
    Value item = read_element(self, key, FETCH_QUIET);
    value_release(item);
    return item.tag == TAG_OBJECT;
}

typedef struct ListIterator {
    Iterator iterator;
    int64_t index;
    Value current;
} ListIterator;

static void rewind_list(Iterator *iterator) {
    ListIterator *own = (ListIterator *)iterator;
    value_replace(&own->current, item_at(iterator->subject.object, own->index = 0));
}

// Children and attributes are followed by their links, so removing the current one ends the loop, as in PHP.
static void advance(Iterator *iterator) {
    ListIterator *own = (ListIterator *)iterator;
    const List *list = NATIVE(List, iterator->subject.object);
    if (own->current.tag != TAG_OBJECT) return;
    xmlNode *node = dom_node_of(own->current.object);
    own->index++;
    if (list->kind == LIST_CHILDREN || list->kind == LIST_ATTRIBUTES)
        value_replace(&own->current, dom_node_value(node ? member_after(list, node) : NULL));
    else
        value_replace(&own->current, item_at(iterator->subject.object, own->index));
}

static bool is_valid(Iterator *iterator) { return ((ListIterator *)iterator)->current.tag == TAG_OBJECT; }
static Value current_item(Iterator *iterator) { return value_retain(((ListIterator *)iterator)->current); }
static void destroy_iterator(Iterator *iterator) { value_release(((ListIterator *)iterator)->current); }

static Value current_key(Iterator *iterator) {
    const ListIterator *own = (ListIterator *)iterator;
    if (NATIVE(List, iterator->subject.object)->kind < LIST_ATTRIBUTES) return value_int(own->index);
    const xmlNode *node = is_valid(iterator) ? dom_node_of(own->current.object) : NULL;
    if (node && node_is_modern(node)) return value_string(dom_node_qualified_name(node));
    return value_from_xml(node ? node->name : NULL);
}

static Iterator *list_iterator(Object *self) {
    static const IteratorMethods methods = {rewind_list, is_valid, current_item,
                                            current_key, advance,  destroy_iterator};
    Iterator *iterator = iterator_allocate(sizeof(ListIterator), &methods, value_object(object_retain(self)));
    rewind_list(iterator);
    return iterator;
}

static Iterator *iterate(Object *self, bool by_reference) {
    if (by_reference) throw_error(CLASS(Error), "An iterator cannot be used with foreach by reference");
    return by_reference || !(self->class->flags & CLASS_BUILTIN) ? NULL : list_iterator(self);
}

Object *php_DOMNodeList__getIterator(Object *self) { return internal_iterator_new(list_iterator(self)); }

static void destroy(Object *self) {
    List *list = NATIVE(List, self);
    object_release(list->owner);
    array_release(list->values);
    string_release(list->uri);
    string_release(list->name);
}

static void visit(Object *self, Visitor *visitor) {
    const List *list = NATIVE(List, self);
    visit_value(visitor, value_array_or_false(list->values));
    visit_value(visitor, value_object_or_null(list->owner));
}

#define LIST_HANDLERS                  \
    {.native_size = NATIVE_SIZE(List), \
     .destroy = destroy,               \
     .holds_outside_memory = true,     \
     .visit = visit,                   \
     .read_element = read_element,     \
     .has_element = has_element,       \
     .iterate = iterate,               \
     DOM_PROPERTY_HANDLERS}
const ObjectHandlers handlers_DOMNodeList = LIST_HANDLERS, handlers_DOMNamedNodeMap = LIST_HANDLERS,
                     handlers_Dom_NodeList = LIST_HANDLERS, handlers_Dom_NamedNodeMap = LIST_HANDLERS,
                     handlers_Dom_DtdNamedNodeMap = LIST_HANDLERS, handlers_Dom_HTMLCollection = LIST_HANDLERS;

GETTER(length) { return value_int(php_DOMNodeList__count(self)); }
const Accessor dom_list_accessors[] = {READABLE("length", length), {0}};
