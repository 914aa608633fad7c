// rt/ext/simplexml/access.c: $xml->child, $xml['attribute'] and $xml[0].
#include "rt/ext/simplexml/simplexml.h"

// What a key selects: some members of `list`, which looks into `owner`.
typedef struct Selection {
    View list;
    xmlNode *owner;  // NULL if there is none yet
    String *name;    // owned; NULL if the key is a position
    int64_t position;
    bool is_appending;
} Selection;

static Selection select_by(const View *view, Value key, Access access) {
    Selection selection = {.list = *view, .owner = view_base(view), .is_appending = !key.tag};
    key = value_deref(key);
    if (key.tag == TAG_INT || !key.tag) {
        selection.position = key.tag ? key.integer : INT64_MAX;
        return selection;
    }
    selection.list.name = selection.name = value_to_string(key);
    if (view->kind == VIEW_ATTRIBUTES) return selection;
    selection.list.kind = access == BY_ELEMENT ? VIEW_ATTRIBUTES : VIEW_NAMESAKES;
    if (view->kind == VIEW_NAMESAKES) selection.owner = view_first_member(view);
    if (view->kind == VIEW_CHILDREN && access == BY_ELEMENT) selection.owner = NULL;
    return selection;
}

static bool wants_attribute(const Selection *selection) { return selection->list.kind == VIEW_ATTRIBUTES; }

// The first node selected, or NULL. For a position, *count is then how many members there are.
static xmlNode *selected(const Selection *selection, int64_t *count) {
    xmlNode *owner = selection->owner;
    *count = 0;
    if (selection->list.kind == VIEW_NODE) return selection->position > 0 && !selection->is_appending ? NULL : owner;
    if (!owner || owner->type != XML_ELEMENT_NODE || has_thrown()) return NULL;
    xmlNode *node =
        view_seek(&selection->list, wants_attribute(selection) ? (xmlNode *)owner->properties : owner->children);
    for (; node && *count < selection->position; ++*count) node = view_seek(&selection->list, node->next);
    return node;
}

static bool is_root(const xmlNode *node) { return node && node->parent && node_is_document(node->parent); }

static bool may_append(const Selection *selection, const char *complaint) {
    if (selection->is_appending &&
        (wants_attribute(selection) || (selection->list.kind == VIEW_NODE && is_root(selection->owner))))
        throw_error(CLASS(ValueError), "%s", complaint);
    return !has_thrown();
}

static xmlNode *add_element(xmlNode *parent, xmlNs *namespace, const xmlChar *name) {
    if (!parent || parent->type != XML_ELEMENT_NODE) return NULL;
    xmlNode *element = xmlNewDocNode(parent->doc, namespace ? namespace : parent->ns, name, NULL);
    xml_node_link(parent, element, NULL);
    return element;
}

// Another element like those of the list, for a position past its end.
static xmlNode *add_positioned(const View *view, const Selection *selection, int64_t count) {
    if (wants_attribute(selection)) {
        builtin_warning("Cannot change attribute number %lld when only %lld attributes exist",
                        (long long)selection->position, (long long)count);
        return NULL;
    }
    const xmlNode *model = view_subject(view);
    const xmlChar *name = model ? model->name : xml_of(view->name);
    if (!name) return NULL;
    if (!selection->is_appending && count < selection->position) {
        builtin_warning("Cannot add element %s number %lld when only %lld such elements exist", name,
                        (long long)selection->position, (long long)count);
        if (has_thrown()) return NULL;
        if (view->kind == VIEW_NODE) return view_base(view);
        model = view_subject(view);  // an error handler may have changed the tree
        name = model ? model->name : xml_of(view->name);
    }
    return name ? add_element(model ? model->parent : view_base(view), model ? model->ns : NULL, name) : NULL;
}

static xmlNode *add_selected(const View *view, Selection *selection, int64_t count) {
    if (!selection->name) return add_positioned(view, selection, count);
    if (!selection->owner && view->kind == VIEW_NAMESAKES)
        selection->owner = add_element(view_base(view), NULL, xml_of(view->name));
    if (!selection->owner || selection->owner->type != XML_ELEMENT_NODE) return NULL;
    if (wants_attribute(selection)) return (xmlNode *)xmlNewProp(selection->owner, xml_of(selection->name), NULL);
    return add_element(selection->owner, NULL, xml_of(selection->name));
}

static Value read_selected(Object *self, Selection *selection, Fetch fetch) {
    bool writes = fetch == FETCH_WRITE || fetch == FETCH_UPDATE;
    bool wants_list = selection->list.kind == VIEW_NAMESAKES && selection->name;
    if (wants_list && fetch == FETCH_READ)
        return selection->owner ? value_object_or_null(view_new(self->class, selection->owner, selection->list))
                                : VALUE_NULL;
    int64_t count = 0;
    xmlNode *node = selected(selection, &count);
    if (node && wants_list) return read_selected(self, selection, FETCH_READ);
    // Past the only position of a single node, PHP warns and takes that node.
    if (!node && !has_thrown() && (selection->list.kind == VIEW_NODE || (writes && !wants_attribute(selection))))
        node = add_selected(view_of(self), selection, count);
    return view_member(self, node);
}

Value view_read(Object *self, Value key, Access access, Fetch fetch) {
    Selection selection = select_by(view_of(self), key, access);
    Value result =
        may_append(&selection, "Cannot create unnamed attribute") ? read_selected(self, &selection, fetch) : VALUE_NULL;
    string_release(selection.name);
    return result;
}

static void write_selected(const View *view, Selection *selection, const String *text) {
    int64_t count = 0;
    xmlNode *node = selected(selection, &count);
    if (node && selection->name && view_seek(&selection->list, node->next)) {
        builtin_warning("Cannot assign to an array of nodes (duplicate subnodes or attr detected)");
        return;
    }
    bool is_new = !node;
    if (is_new) node = add_selected(view, selection, count);
    if (node && (text->length || is_new))
        xml_node_set_text(node, text, true);
    else if (node)
        xml_node_discard_children(node);
}

// NULL after throwing.
static String *text_to_write(Value value, bool is_attribute) {
    if (value_is_instance(value, CLASS(SimpleXMLElement))) return view_text(view_of(value.object));
    if (value.tag <= TAG_STRING) return value_to_string(value);
    throw_error(CLASS(TypeError), "It's not possible to assign a complex type to %s, %s given",
                is_attribute ? "attributes" : "properties", value_name(value));
    return NULL;
}

void view_write(Object *self, Value key, Access access, Value value) {
    Selection selection = select_by(view_of(self), key, access);
    if (selection.name && !selection.name->length && !has_thrown())
        throw_error(CLASS(ValueError), "Cannot create %s with an empty name",
                    access == BY_ELEMENT ? "attribute" : "element");
    String *text = may_append(&selection, "Cannot append to an attribute list")
                       ? text_to_write(value, wants_attribute(&selection))
                       : NULL;
    if (!has_thrown()) write_selected(view_of(self), &selection, text);
    string_release(text);
    string_release(selection.name);
}

static bool holds_nothing(const xmlNode *node) {
    const xmlNode *only = node->children;
    return !only || (!only->next && only->type == XML_TEXT_NODE &&
                     (!only->content || !*only->content || xml_is(only->content, "0")));
}

bool view_has(Object *self, Value key, Access access, Presence presence) {
    Selection selection = select_by(view_of(self), key, access);
    const xmlNode *node = selected(&selection, &(int64_t){0});
    string_release(selection.name);
    return node && (presence != PRESENCE_TRUTHY || !holds_nothing(node));
}

void view_unset(Object *self, Value key, Access access) {
    Selection selection = select_by(view_of(self), key, access);
    for (xmlNode *node = selected(&selection, &(int64_t){0}), *next; node; node = next) {
        next = selection.name ? view_seek(&selection.list, node->next) : NULL;
        xml_node_discard(node);
    }
    string_release(selection.name);
}
