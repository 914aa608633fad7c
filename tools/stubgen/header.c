// tools/stubgen/header.c: NAME_stubs.h, which is what an extension's own C code sees of its stubs.
#include "tools/stubgen/stubs.h"

static void declare_function(TextBuffer *output, const Stub *function) {
    if (!function->class) text_append_format(output, "extern Code builtin_%s;\n", function->c_name.bytes);
    if (!is_abstract(function) && implementation_of(function) == function) write_prototype(output, function);
}

static void declare_constant(TextBuffer *output, const Stub *constant) {
    if (constant->node->kind == NODE_ENUM_CASE) return;
    const char *name = constant->c_name.bytes;
    StubValue value = evaluate_stub_expression(constant, constant->node->declarator.value);
    if (!constant->class) text_append_format(output, "extern Constant constant_%s;\n", name);
    if (value.kind == STUB_UNKNOWN) text_append_format(output, "Value compute_%s(void);\n", name);
    if (value.kind == STUB_INT || value.kind == STUB_FLOAT)
        text_append_format(output, "#define CONSTANT_%s %s\n", name, c_number(value));
}

static bool has_slot(const Stub *property) {
    return !(property->group->flags & AST_STATIC) && !find_stub_attribute(property->attributes, "Virtual");
}

static size_t slot_of(const StubVector *slots, const Stub *property) {
    size_t slot = 0;
    for (; slot < slots->count; slot++) {
        const Stub *holder = slots->items[slot];
        bool is_visible = holder == property || !(holder->group->flags & AST_PRIVATE);
        if (is_visible && text_equal(holder->own_name, property->own_name)) break;
    }
    return slot;
}

// As the linker lays them out: the parent's come first, and a redeclared property keeps its place.
static StubVector lay_out_slots(const Stub *class) {
    const Node *parent = class->node->class.parent;
    StubVector slots = parent ? lay_out_slots(require_stub_class(class, parent)) : (StubVector){0};
    VECTOR_FOR_EACH(property, &class->properties)
        if (has_slot(*property) && slot_of(&slots, *property) == slots.count) VECTOR_PUSH(&slots, *property);
    return slots;
}

static void declare_class(TextBuffer *output, const Stub *class) {
    text_append_format(output, "\nextern Class class_%s;\n", class->c_name.bytes);
    if (find_stub_attribute(class->attributes, "Handlers"))
        text_append_format(output, "extern const ObjectHandlers handlers_%s;\n", class->c_name.bytes);
    VECTOR_FOR_EACH(constant, &class->constants) declare_constant(output, *constant);
    StubVector slots = lay_out_slots(class);
    VECTOR_FOR_EACH(property, &class->properties)
        if (has_slot(*property))
            text_append_format(output, "#define SLOT_%s %zu\n", (*property)->c_name.bytes, slot_of(&slots, *property));
    VECTOR_FOR_EACH(method, &class->methods) declare_function(output, *method);
}

Text generate_header(const StubExtension *extension) {
    TextBuffer output = {0};
    text_append_format(
        &output, "#pragma once\n\n#include \"rt/core/library/builtin.h\"\n\nextern const Extension extension_%s;\n",
        extension->folder.bytes);
    if (extension->has_offers)
        text_append_format(&output, "#include \"rt/core/library/offer.h\"\nextern const Offer offers_%s[];\n",
                           extension->folder.bytes);
    if (extension->conceals)
        text_append_format(&output, "void conceal_%s(Object *exception);\n", extension->folder.bytes);
    VECTOR_FOR_EACH(constant, &extension->constants) declare_constant(&output, *constant);
    VECTOR_FOR_EACH(function, &extension->functions) declare_function(&output, *function);
    VECTOR_FOR_EACH(class, &extension->classes) declare_class(&output, *class);
    return text_finish(&output);
}
