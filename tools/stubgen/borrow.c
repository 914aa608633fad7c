// tools/stubgen/borrow.c: completes the declarations that refer to others, so that no signature is written twice.
#include <string.h>

#include "base/memory.h"
#include "tools/stubgen/stubs.h"

// An alias with no return type gets that of its target, and the parameters that it has not written.
static void complete_alias(Stub *alias) {
    const Stub *target = implementation_of(alias);
    if (target == alias || alias->node->function.return_type || text_is(alias->own_name, "__construct")) return;
    const Node *own = alias->node->function.parameters, *theirs = target->node->function.parameters;
    Node *node = NEW(Node), *parameters = node_new(own->kind, own->span);
    NODE_FOR_EACH(parameter, own) node_append(parameters, parameter);
    size_t self_count = target->class && !alias->class && !(target->node->flags & AST_STATIC);
    for (size_t i = own->count - self_count; i < theirs->count; i++) node_append(parameters, theirs->items[i]);
    *node = *alias->node;
    node->function.parameters = parameters;
    node->function.return_type = target->node->function.return_type;
    alias->node = node;
    if (parameters->count > own->count) alias->defaults_source = target->source;
}

static void borrow_member(StubLibrary *library, Stub *class, const Node *attribute, Text name) {
    Text whole = text_format("%s::%s", attribute->attribute.arguments->items[0]->text.bytes, name.bytes);
    const Stub *constant = map_get(&library->constants, whole);
    const Stub *original = constant ? constant : map_get(&library->functions, text_lower(whole));
    if (!original) stub_fail(class, attribute, "no stub declares %s", whole.bytes);
    Stub *member = NEW(Stub);
    *member = *original;
    member->original = original;
    name_stub(member, class, name);
    if (constant)
        enter_stub(&library->constants, member->name, &class->constants, member);
    else
        enter_stub(&library->functions, text_lower(member->name), &class->methods, member);
}

static void borrow_members(StubLibrary *library, Stub *class) {
    const Node *attribute = find_stub_attribute(class->attributes, "Borrows");
    if (!attribute) return;
    const Node *arguments = attribute->attribute.arguments;
    if (node_count(arguments) != 2 || arguments->items[0]->kind != NODE_STRING ||
        arguments->items[1]->kind != NODE_STRING)
        stub_fail(class, attribute, "Borrows takes two strings");
    for (const char *at = arguments->items[1]->text.bytes; *(at += strspn(at, " \n")); at += strcspn(at, " \n"))
        borrow_member(library, class, attribute, text_copy(at, strcspn(at, " \n")));
}

void complete_stubs(StubLibrary *library) {
    MAP_FOR_EACH(entry, &library->functions) complete_alias(entry->value);
    MAP_FOR_EACH(entry, &library->classes) borrow_members(library, entry->value);
}
