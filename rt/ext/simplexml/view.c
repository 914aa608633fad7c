// rt/ext/simplexml/view.c: which nodes a view stands for, and how its object behaves.
#include "rt/ext/simplexml/simplexml.h"

Object *view_new(Class *class, xmlNode *node, View shape) {
    Object *object = object_new(class);
    if (!object) return NULL;
    *view_of(object) = (View){
        .anchor = anchor_of(node),
        .kind = shape.kind,
        .name = shape.name ? string_retain(shape.name) : NULL,
        .namespace = shape.namespace && shape.namespace->length ? string_retain(shape.namespace) : NULL,
        .is_prefix = shape.is_prefix,
    };
    return object;
}

Value view_member(Object *self, xmlNode *node) {
    const View *view = view_of(self);
    return node ? value_object_or_null(
                      view_new(self->class, node, (View){.namespace = view->namespace, .is_prefix = view->is_prefix}))
                : VALUE_NULL;
}

xmlNode *view_base(const View *view) {
    if (view->anchor && view->anchor->node && !node_is_document(view->anchor->node)) return view->anchor->node;
    if (!has_thrown()) throw_error(CLASS(Error), "SimpleXMLElement is not properly initialized");
    return NULL;
}

static bool view_admits_namespace(const View *view, const xmlNode *node) {
    if (!view->namespace) return !node->ns || !node->ns->prefix;
    return node->ns && xmlStrEqual(view->is_prefix ? node->ns->prefix : node->ns->href, xml_of(view->namespace));
}

xmlNode *view_seek(const View *view, xmlNode *node) {
    xmlElementType type = view->kind == VIEW_ATTRIBUTES ? XML_ATTRIBUTE_NODE : XML_ELEMENT_NODE;
    while (node && !(node->type == type && (!view->name || xmlStrEqual(node->name, xml_of(view->name))) &&
                     view_admits_namespace(view, node)))
        node = node->next;
    return node;
}

xmlNode *view_first_member(const View *view) {
    xmlNode *base = view_base(view);
    if (!base || base->type != XML_ELEMENT_NODE) return NULL;
    return view_seek(view, view->kind == VIEW_ATTRIBUTES ? (xmlNode *)base->properties : base->children);
}

xmlNode *view_subject(const View *view) { return view->kind == VIEW_NODE ? view_base(view) : view_first_member(view); }
xmlNode *simplexml_node_of(Object *object) {
    return object_is(object, CLASS(SimpleXMLElement)) ? view_subject(view_of(object)) : NULL;
}

static String *text_in(const xmlNode *node) {
    const xmlNode *only = node->children;
    if (only && !only->next && only->type == XML_TEXT_NODE) return string_from_xml(only->content);
    return string_take_xml(xmlNodeListGetString(node->doc, node->children, 1));
}

String *view_text(const View *view) {
    const xmlNode *node = view_subject(view);
    if (!node) return string_empty();
    return node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE ? string_from_xml(node->content) : text_in(node);
}

static void add_attributes(Array *table, const View *view, const xmlNode *element) {
    View attributes = *view;
    attributes.kind = VIEW_ATTRIBUTES;
    if (view->kind != VIEW_ATTRIBUTES) attributes.name = NULL;
    xmlNode *first =
        element && element->type == XML_ELEMENT_NODE ? view_seek(&attributes, (xmlNode *)element->properties) : NULL;
    if (!first) return;
    Array *values = array_new_hashed(0);
    for (xmlNode *node = first; node; node = view_seek(&attributes, node->next))
        array_set_c(values, (const char *)node->name, value_string(text_in(node)));
    array_set_c(table, "@attributes", value_array(values));
}

static Value text_or_member(Object *self, xmlNode *node) {
    bool starts_with_text = node->children && node->children->type == XML_TEXT_NODE && !xmlIsBlankNode(node->children);
    return starts_with_text ? value_string(text_in(node)) : view_member(self, node);
}

// A name that is repeated becomes a list.
static void add_named(Array *table, const xmlChar *name, OWNED Value value) {
    String *key = string_from_xml(name);
    Value *place = array_place_name(table, key);
    string_release(key);
    if (place->tag == TAG_NULL) {
        *place = value;
        return;
    }
    if (place->tag != TAG_ARRAY) {
        Array *list = array_new(2);
        array_append(list, *place);
        *place = value_array(list);
    }
    array_append(place->array, value);
}

static void add_siblings(Array *table, Object *self, xmlNode *node) {
    for (; node; node = node->type == XML_ENTITY_DECL ? NULL : node->next) {
        if (node->type == XML_TEXT_NODE) {
            if (!node->prev && !node->next && !xmlIsBlankNode(node)) array_append(table, value_from_xml(node->content));
        } else if (node->name && (node->type != XML_ELEMENT_NODE || view_admits_namespace(view_of(self), node))) {
            add_named(table, node->name, text_or_member(self, node));
        }
    }
}

// Namesakes show as a list if the first holds a single leaf and is not alone, and otherwise as that first one.
static bool shows_as_list(const View *view, const xmlNode *first) {
    return view->kind == VIEW_NAMESAKES && first->children && !first->children->next && !first->children->children &&
           (view_seek(view, first->next) ||
            (first->children->type == XML_CDATA_SECTION_NODE && (first->prev || first->next)));
}

Array *view_properties(Object *self, Purpose purpose) {
    const View *view = view_of(self);
    if (purpose == PURPOSE_DEBUG && self->class->magic.debug_info->scope != CLASS(SimpleXMLElement) &&
        request.frame->function->scope != CLASS(SimpleXMLElement))
        return ordinary_properties(self, purpose);
    Array *table = array_new_hashed(0);
    xmlNode *first = view_subject(view);
    if (!has_thrown() && (purpose == PURPOSE_DEBUG || view->kind != VIEW_CHILDREN))
        add_attributes(table, view, view->kind == VIEW_NAMESAKES ? first : view_base(view));
    if (!first || view->kind == VIEW_ATTRIBUTES) return table;
    if (first->type == XML_ATTRIBUTE_NODE)
        array_append(table, value_string(text_in(first)));
    else if (shows_as_list(view, first))
        for (xmlNode *node = first; node; node = view_seek(view, node->next))
            array_append(table, text_or_member(self, node));
    else
        add_siblings(table, self, view->kind == VIEW_CHILDREN ? first : first->children);
    return table;
}

static bool is_truthy(Object *self) {
    if (view_of(self)->kind != VIEW_NODE && view_first_member(view_of(self))) return true;
    Array *properties = view_properties(self, PURPOSE_CAST);
    bool has_any = array_count(properties);
    array_release(properties);
    return has_any;
}

static bool cast(Object *self, uint32_t type, Value *result) {
    if (type == TYPE_STRING) return false;
    if (type == TYPE_BOOL) {
        *result = value_bool(is_truthy(self));
        return true;
    }
    Value text = value_string(view_text(view_of(self)));
    *result = type == TYPE_INT     ? value_int(value_to_int(text))
              : type == TYPE_FLOAT ? value_float(value_to_float(text))
                                   : value_to_number(text);
    value_release(text);
    return true;
}

static int compare(Value left, Value right) {
    if (!value_is_instance(left, CLASS(SimpleXMLElement)) || !value_is_instance(right, CLASS(SimpleXMLElement)))
        return ordinary_compare(left, right);
    return view_of(left.object)->anchor == view_of(right.object)->anchor ? 0 : UNCOMPARABLE;
}

static void destroy(Object *self) {
    View view = *view_of(self);
    *view_of(self) = (View){0};
    xmlXPathFreeContext(view.xpath);
    object_release(view.current);
    string_release(view.name);
    string_release(view.namespace);
    anchor_release(view.anchor);
}

static void visit(Object *self, Visitor *visitor) {
    visit_value(visitor, value_object_or_null(view_of(self)->current));
}

// The root is copied with its whole document.
static void clone(Object *copy, Object *original) {
    View view = *view_of(original);
    xmlNode *node = view.anchor ? view.anchor->node : NULL;
    if (!node) return;
    node = node->parent && node_is_document(node->parent) ? xmlDocGetRootElement(xmlCopyDoc(node->doc, 1))
                                                          : xmlDocCopyNode(node, node->doc, 1);
    *view_of(copy) = (View){anchor_of(node), view.kind, view.name ? string_retain(view.name) : NULL,
                            view.namespace ? string_retain(view.namespace) : NULL, .is_prefix = view.is_prefix};
}

static Value read_property(Object *self, String *name, UNUSED Class *scope, Fetch fetch) {
    return view_read(self, value_string(name), BY_PROPERTY, fetch);
}
static void write_property(Object *self, String *name, UNUSED Class *scope, Value value) {
    view_write(self, value_string(name), BY_PROPERTY, value);
}
static bool has_property(Object *self, String *name, UNUSED Class *scope, Presence presence) {
    return view_has(self, value_string(name), BY_PROPERTY, presence);
}
static void unset_property(Object *self, String *name, UNUSED Class *scope) {
    view_unset(self, value_string(name), BY_PROPERTY);
}
static Value read_element(Object *self, Value key, Fetch fetch) { return view_read(self, key, BY_ELEMENT, fetch); }
static void write_element(Object *self, Value key, Value value) { view_write(self, key, BY_ELEMENT, value); }
static bool has_element(Object *self, Value key, Presence presence) {
    return view_has(self, key, BY_ELEMENT, presence);
}
static void unset_element(Object *self, Value key) { view_unset(self, key, BY_ELEMENT); }

const ObjectHandlers handlers_SimpleXMLElement = {
    .native_size = NATIVE_SIZE(View),
    .destroy = destroy,
    .holds_outside_memory = true,
    .clone = clone,
    .visit = visit,
    .read_property = read_property,
    .write_property = write_property,
    .has_property = has_property,
    .unset_property = unset_property,
    .properties = view_properties,
    .read_element = read_element,
    .write_element = write_element,
    .has_element = has_element,
    .unset_element = unset_element,
    .compare = compare,
    .cast = cast,
};
