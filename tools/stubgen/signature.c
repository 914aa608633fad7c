// tools/stubgen/signature.c: from a builtin's PHP signature to its C one.
#include <ctype.h>

#include "base/memory.h"
#include "tools/stubgen/stubs.h"

static void add_mask(StubType *type, const char *name) { map_put(&type->masks, text_of(name), NULL); }

static void add_to_type(StubType *type, const Node *node) {
    if (node->kind == NODE_UNION_TYPE) {
        NODE_FOR_EACH(member, node) add_to_type(type, member);
    } else if (node->kind != NODE_NAME || (node->name_kind != NAME_BUILTIN_TYPE && node->name_kind != NAME_STATIC)) {
        VECTOR_PUSH(&type->classes, (Node *)node);
    } else if (text_is(node->text, "iterable")) {
        add_mask(type, "array");
        add_mask(type, "spelt_iterable");
        Node *traversable = node_new(NODE_NAME, node->span);
        traversable->name_kind = NAME_RESOLVED;
        traversable->text = text_of("Traversable");
        VECTOR_PUSH(&type->classes, traversable);
    } else {
        add_mask(type, node->text.bytes);
    }
    if (node->flags & AST_NULLABLE) add_mask(type, "null");
}

StubType read_stub_type(const Node *node) {
    StubType type = {0};
    if (node) add_to_type(&type, node);
    return type;
}

bool stub_type_has(const StubType *type, const char *mask) { return map_has(&type->masks, text_of(mask)); }

const char *c_type_mask(const StubType *type) {
    TextBuffer mask = {0};
    MAP_FOR_EACH(entry, &type->masks) {
        text_append_string(&mask, mask.length ? " | TYPE_" : "TYPE_");
        for (size_t i = 0; i < entry->key.length; i++) text_append_char(&mask, (char)toupper(entry->key.bytes[i]));
    }
    return mask.length ? text_finish(&mask).bytes : "0";
}

static Passing passing_of(const Node *node) {
    static const struct {
        const char *mask;
        Passing passing;
        bool may_be_null;
    } rules[] = {
        {"int", PASS_INT, false},       {"float", PASS_FLOAT, false},      {"bool", PASS_BOOL, false},
        {"string", PASS_STRING, true},  {"array", PASS_ARRAY, true},       {"object", PASS_OBJECT, true},
        {"static", PASS_OBJECT, true},  {"callable", PASS_CALLABLE, true}, {"void", PASS_NOTHING, false},
        {"never", PASS_NOTHING, false}, {"true", PASS_TRUE, false},
    };
    StubType type = read_stub_type(node);
    bool is_nullable = stub_type_has(&type, "null");
    if (type.masks.count + type.classes.count - is_nullable != 1) return PASS_VALUE;
    if (type.classes.count) return PASS_OBJECT;
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (stub_type_has(&type, rules[i].mask) && (rules[i].may_be_null || !is_nullable)) return rules[i].passing;
    return PASS_VALUE;
}

Passing parameter_passing(const Node *parameter) {
    if (parameter->flags & AST_SPREAD) return PASS_VARIADIC;
    if (parameter->flags & AST_BY_REFERENCE) return PASS_REFERENCE;
    if (is_unknown(parameter->parameter.default_value)) return PASS_VALUE;
    if (find_stub_attribute(parameter->parameter.attributes, "Unchecked")) return PASS_VALUE;
    Passing passing = passing_of(parameter->parameter.type);
    return passing == PASS_TRUE ? PASS_VALUE : passing;
}

Passing result_passing(const Stub *function) {
    if (text_is(function->own_name, "__construct") || text_is(function->own_name, "__destruct")) return PASS_NOTHING;
    if (function->node->flags & AST_BY_REFERENCE) return PASS_VALUE;
    Passing passing = passing_of(function->node->function.return_type);
    return passing == PASS_CALLABLE ? PASS_VALUE : passing;
}

uint32_t count_fixed_parameters(const Stub *function) {
    uint32_t count = 0;
    NODE_FOR_EACH(parameter, function->node->function.parameters) count += !(parameter->flags & AST_SPREAD);
    return count;
}

uint32_t count_required_parameters(const Stub *function) {
    uint32_t count = 0;
    NODE_FOR_EACH(parameter, function->node->function.parameters)
        if (!(parameter->flags & AST_SPREAD) && !parameter->parameter.default_value) count = parameter_index + 1;
    return count;
}

uint32_t count_pure_parameters(const Stub *function) {
    const Node *arguments = find_stub_attribute(function->attributes, "Pure")->attribute.arguments;
    return node_count(arguments) ? (uint32_t)evaluate_stub_expression(function, arguments->items[0]).integer
                                 : count_fixed_parameters(function);
}

bool is_abstract(const Stub *function) {
    return (function->node->flags & AST_ABSTRACT) ||
           (function->class && (function->class->node->flags & AST_INTERFACE));
}

const Stub *implementation_of(const Stub *function) {
    if (function->original) return implementation_of(function->original);
    const Node *alias = find_stub_attribute(function->attributes, "Alias");
    if (!alias) return function;
    const Node *arguments = alias->attribute.arguments;
    if (node_count(arguments) != 1 || arguments->items[0]->kind != NODE_STRING)
        stub_fail(function, alias, "Alias takes one string");
    const Stub *target = map_get(&function->library->functions, text_lower(arguments->items[0]->text));
    if (!target || is_abstract(target) || find_stub_attribute(target->attributes, "Alias"))
        stub_fail(function, alias, "an alias must name a builtin that has a C function of its own");
    return target;
}

Service service_of(const Stub *function) {
    const Node *attribute = find_stub_attribute(implementation_of(function)->attributes, "ServedBy");
    if (!attribute) return (Service){0};
    const Node *arguments = attribute->attribute.arguments;
    if (node_count(arguments) != 2 || arguments->items[0]->kind != NODE_STRING ||
        arguments->items[1]->kind != NODE_STRING)
        stub_fail(function, attribute, "ServedBy takes two strings");
    return (Service){arguments->items[0]->text, arguments->items[1]->text};
}

void write_prototype(TextBuffer *output, const Stub *function) {
    if (service_of(function).server.bytes) {
        text_append_format(output, "Value %s(Object *, Variadic, const char *);\n", service_of(function).server.bytes);
        return;
    }
    static const char *const c_types[] = {
        [PASS_VALUE] = "Value",
        [PASS_INT] = "int64_t",
        [PASS_FLOAT] = "double",
        [PASS_BOOL] = "bool",
        [PASS_STRING] = "String *",
        [PASS_ARRAY] = "Array *",
        [PASS_OBJECT] = "Object *",
        [PASS_NOTHING] = "void",
        [PASS_CALLABLE] = "const Callable *",
        [PASS_REFERENCE] = "Reference *",
        [PASS_VARIADIC] = "Variadic",
        [PASS_TRUE] = "void",
    };
    const Node *parameters = function->node->function.parameters;
    text_append_format(output, "%s php_%s(", c_types[result_passing(function)], function->c_name.bytes);
    if (function->class) text_append_string(output, function->node->flags & AST_STATIC ? "Class *" : "Object *");
    NODE_FOR_EACH(parameter, parameters)
        text_append_format(output, "%s%s /* $%s */", function->class || parameter_index ? ", " : "",
                           c_types[parameter_passing(parameter)], parameter->parameter.name->text.bytes);
    text_append_string(output, function->class || parameters->count ? ");\n" : "void);\n");
}
