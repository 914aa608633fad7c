// rt/ext/dom/list.c: DOMNodeList and DOMNamedNodeMap.
#include <libxml/entities.h>

#include "rt/core/library/internal_iterator.h"
#include "rt/ext/dom/properties.h"

typedef struct List {
    ListKind kind;
    Object *owner;
    Array *values;       // of a fixed list
    String *uri, *name;  // of the elements; `uri` is NULL if names include their prefixes
    // What is known while the document's version stays the same, so that a loop over the list takes linear time.
    uint64_t version;
    xmlNode *latest;
    int64_t latest_index, count;  // the count is negative until needed
} List;

static Object *list_new(List list) {
    Object *object = object_new(list.kind >= LIST_ATTRIBUTES ? CLASS(DOMNamedNodeMap) : CLASS(DOMNodeList));
    *NATIVE(List, object) = list;
    return object;
}

Value dom_list_of(Object *owner, ListKind kind) {
    return value_object(list_new((List){kind, .owner = object_retain(owner)}));
}
Value dom_list_of_values(Array *values) { return value_object(list_new((List){LIST_FIXED, .values = values})); }

Object *dom_list_of_elements(Object *owner, String *uri, String *name) {
    return list_new((List){LIST_ELEMENTS, object_retain(owner), .uri = uri ? string_retain(uri) : NULL,
                           .name = string_retain(name)});
}

static bool is_listed(const List *list, const xmlNode *node) {
    if (node->type != XML_ELEMENT_NODE) return false;
    if (!string_is(list->name, "*") && !xmlStrEqual(node->name, xml_of(list->name))) return false;
    if (!list->uri || string_is(list->uri, "*")) return true;
    return xml_is(node->ns ? node->ns->href : (const xmlChar *)"", list->uri->bytes);
}

// The member after `node`, or for NULL the first.
static xmlNode *member_after(const List *list, xmlNode *node) {
    xmlNode *base = dom_node_of(list->owner);
    if (!base) return NULL;
    if (list->kind == LIST_ELEMENTS) {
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
    Value notation = dom_node_value(node);
    NATIVE(DomNode, notation.object)->origin = object_retain(list->owner);
    return notation;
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

static Object *object_or_null(Value value) { return value.tag == TAG_OBJECT ? value.object : NULL; }

Object *php_DOMNamedNodeMap__item(Object *self, int64_t index) {
    if ((uint64_t)index > INT32_MAX) throw_argument_error(CLASS(ValueError), 1, "must be between 0 and %d", INT32_MAX);
    return has_thrown() ? NULL : object_or_null(item_at(self, index));
}

static Object *item_named(Object *self, const String *uri, const String *name, bool matches_namespace) {
    const List *list = NATIVE(List, self);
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

static Value read_element(Object *self, Value key, Fetch fetch) {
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
    visit_value(visitor, list->values ? value_array(list->values) : value_object_or_null(list->owner));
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
const ObjectHandlers handlers_DOMNodeList = LIST_HANDLERS, handlers_DOMNamedNodeMap = LIST_HANDLERS;

GETTER(length) { return value_int(php_DOMNodeList__count(self)); }
const Accessor dom_list_accessors[] = {READABLE("length", length), {0}};
