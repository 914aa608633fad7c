// rt/ext/simplexml/simplexml.h: a SimpleXMLElement is a view of a node: the node itself, or a list of what is in it.
#pragma once

#include "rt/ext/libxml/anchor.h"
#include "simplexml_stubs.h"

typedef enum ViewKind {
    VIEW_NODE,
    VIEW_NAMESAKES,  // its child elements of one name
    VIEW_CHILDREN,
    VIEW_ATTRIBUTES,  // all of them, or if there is a name, that one
} ViewKind;

typedef struct View {
    Anchor *anchor;  // NULL if it was never constructed
    ViewKind kind;
    String *name;
    String *namespace;  // the prefix or URI that members must have; NULL for those without a prefix
    bool is_prefix;
    Object *current;  // of the iteration
    xmlXPathContext *xpath;
} View;

INLINE View *view_of(Object *object) { return NATIVE(View, object); }
// An object of the class for the node, as the other fields of `shape` say, whose strings are borrowed.
Object *view_new(Class *class, xmlNode *node, View shape);
// One for a member of `self`, in the same namespace.
Value view_member(Object *self, xmlNode *node);

// The anchored node, or NULL after throwing.
xmlNode *view_base(const View *view);
// The first member at or after `node`, which may be NULL. The members of a VIEW_NODE are its child elements.
xmlNode *view_seek(const View *view, xmlNode *node);
xmlNode *view_first_member(const View *view);
// What the object stands for where one node is wanted: the node itself, or the first of a list. It may be NULL.
xmlNode *view_subject(const View *view);

String *view_text(const View *view);
Array *view_properties(Object *self, Purpose purpose);

typedef enum Access { BY_PROPERTY, BY_ELEMENT } Access;
Value view_read(Object *self, Value key, Access access, Fetch fetch);
void view_write(Object *self, Value key, Access access, Value value);
bool view_has(Object *self, Value key, Access access, Presence presence);
void view_unset(Object *self, Value key, Access access);
