// sema/check/attribute.c: the form of attributes' arguments, and where PHP's own attributes may stand.
#include "base/memory.h"
#include "sema/check/state.h"

typedef struct BuiltinAttribute {
    const char *name;
    uint32_t sites;
    uint32_t refused_classes;  // flags of the classes that it does not fit
} BuiltinAttribute;

// Stands for a class that is none of the other kinds.
enum { PLAIN_CLASS = AST_PUBLIC };

static const BuiltinAttribute builtin_attributes[] = {
    {"Attribute", SITE_CLASS, AST_TRAIT | AST_INTERFACE | AST_ENUM | AST_ABSTRACT},
    {"AllowDynamicProperties", SITE_CLASS, AST_TRAIT | AST_INTERFACE | AST_ENUM | AST_READONLY},
    {"Deprecated", SITE_CLASS | SITE_FUNCTION | SITE_METHOD | SITE_CLASS_CONSTANT | SITE_CONSTANT,
     AST_INTERFACE | AST_ENUM | PLAIN_CLASS},
    {"NoDiscard", SITE_FUNCTION | SITE_METHOD, 0},
    {"Override", SITE_METHOD | SITE_PROPERTY, 0},
    {"ReturnTypeWillChange", SITE_METHOD, 0},
    {"SensitiveParameter", SITE_PARAMETER, 0},
    {"DelayedTargetValidation", UINT32_MAX, 0},
};

static uint32_t count_attributes(const Node *attributes, const char *name) {
    uint32_t count = 0;
    NODE_FOR_EACH(attribute, attributes) count += text_is_caseless(attribute->attribute.name->text, name);
    return count;
}

bool has_attribute(const Node *attributes, const char *name) { return count_attributes(attributes, name) > 0; }

static void check_arguments(Checker *checker, const Node *arguments) {
    if (node_is(arguments, NODE_CALLABLE_PLACEHOLDER))
        CHECK_FAIL(checker, "Cannot create Closure as attribute argument");
    Map names = {0};
    NODE_FOR_EACH(argument, arguments) {
        if (argument->kind == NODE_SPREAD_ARGUMENT)
            CHECK_FAIL(checker, "Cannot use unpacking in attribute argument list");
        else if (argument->kind != NODE_NAMED_ARGUMENT && names.count)
            CHECK_FAIL(checker, "Cannot use positional argument after named argument");
        else if (argument->kind == NODE_NAMED_ARGUMENT && !map_add(&names, argument->named_argument.name->text, NULL))
            CHECK_FAIL(checker, "Duplicate named parameter $%s", argument->named_argument.name->text.bytes);
        check_constant_expression(checker, argument, true);
    }
}

static const char *sites_text(uint32_t sites) {
    static const char *const names[] = {"class",          "function",  "method",  "property",
                                        "class constant", "parameter", "constant"};
    TextBuffer text = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (sites & (1U << i)) text_append_format(&text, text.length ? ", %s" : "%s", names[i]);
    return text_finish(&text).bytes;
}

static void check_class_fits(Checker *checker, const BuiltinAttribute *builtin) {
    static const struct {
        uint32_t flag;
        const char *words;
    } kinds[] = {{AST_TRAIT, "trait"},   {AST_INTERFACE, "interface"},     {AST_ENUM, "enum"},
                 {PLAIN_CLASS, "class"}, {AST_ABSTRACT, "abstract class"}, {AST_READONLY, "readonly class"}};
    uint32_t flags = checker->class->node->flags;
    if (!(flags & (AST_TRAIT | AST_INTERFACE | AST_ENUM))) flags |= PLAIN_CLASS;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (flags & builtin->refused_classes & kinds[i].flag)
            CHECK_FAIL(checker, "Cannot apply #[\\%s] to %s %s", builtin->name, kinds[i].words,
                       checker->class->name.bytes);
}

static void check_builtin(Checker *checker, const Node *attributes, Text name, const BuiltinAttribute *builtin,
                          uint32_t sites) {
    bool is_delayed = has_attribute(attributes, "DelayedTargetValidation");
    if (!is_delayed && !(builtin->sites & sites))
        CHECK_FAIL(checker, "Attribute \"%s\" cannot target %s (allowed targets: %s)", name.bytes,
                   sites_text(sites & SITE_PARAMETER ? SITE_PARAMETER : sites), sites_text(builtin->sites));
    if (count_attributes(attributes, builtin->name) > 1)
        CHECK_FAIL(checker, "Attribute \"%s\" must not be repeated", name.bytes);
    if (!is_delayed && sites == SITE_CLASS) check_class_fits(checker, builtin);
}

void check_attributes(Checker *checker, const Node *attributes, uint32_t sites) {
    NODE_FOR_EACH(attribute, attributes) check_arguments(checker, attribute->attribute.arguments);
    NODE_FOR_EACH(attribute, attributes) {
        Text name = attribute->attribute.name->text;
        for (size_t i = 0; i < COUNT_OF(builtin_attributes); i++)
            if (text_is_caseless(name, builtin_attributes[i].name))
                check_builtin(checker, attributes, name, &builtin_attributes[i], sites);
    }
}
