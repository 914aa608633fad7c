// rt/ext/dom/modern/node.c: what any modern node has that a classic one lacks.
#include "rt/ext/dom/modern/modern.h"

// It is private, so only Reflection gets here.
void php_Dom_Node____construct(Object *self) {
    throw_error(CLASS(Error), "Cannot directly construct %s, use document methods instead", self->class->name->bytes);
}

Object *php_Dom_Node__cloneNode(Object *self, bool is_deep) {
    if (object_is(self, CLASS(Dom_DocumentType)))
        return object_copy(self);  // it may have no document to tell its family
    Object *copy = object_or_null(php_DOMNode__cloneNode(self, is_deep));
    if (!copy && !has_thrown()) dom_throw(DOM_ERROR(NOT_SUPPORTED));
    return copy;
}

bool php_Dom_Node__isSameNode(Object *self, Object *other) { return other && php_DOMNode__isSameNode(self, other); }
bool php_Dom_Node__contains(Object *self, Object *other) {
    return php_DOMNode__contains(self, value_object_or_null(other));
}

Value *dom_companion_slot(Object *self, String *name) {
    Class *class = self->class;
    while (!(class->flags & CLASS_BUILTIN)) class = class->parent;
    const Property *property = class_find_property(class, name);
    return property ? &self->slots[property->slot] : NULL;
}

void dom_forget_companions(Object *copy) {
    String *names[] = {LITERAL("children"), LITERAL("classList"), LITERAL("implementation")};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (dom_companion_slot(copy, names[i])) value_replace(dom_companion_slot(copy, names[i]), VALUE_UNDEFINED);
}

GETTER(children) {
    Value *slot = dom_companion_slot(self, LITERAL("children"));
    if (slot->tag != TAG_OBJECT) *slot = dom_list_of(self, LIST_CHILD_ELEMENTS);
    return value_retain(*slot);
}

const Accessor modern_parent_accessors[] = {READABLE("children", children), {0}};
