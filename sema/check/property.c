// sema/check/property.c: the checks of properties, declared or promoted, and of their hooks.
#include "sema/check/state.h"

typedef struct CheckedProperty {
    Text name;
    const char *full_name;  // "Class::$name"
    uint32_t flags;
    const Node *type;
    const Node *default_value;
    const Node *hooks;
} CheckedProperty;

static uint32_t class_flags(const Checker *checker) { return checker->class->node->flags; }
static bool is_hook(const Node *hook, const char *kind) { return text_is_caseless(hook->function.name->text, kind); }

static const Node *find_hook(const Node *hooks, const char *kind) {
    NODE_FOR_EACH(hook, hooks)
        if (is_hook(hook, kind)) return hook;
    return NULL;
}

// Backing values

static bool touches_property(const Node *node, Text name) {
    if (!node) return false;
    switch (node->kind) {
    case NODE_FUNCTION:
    case NODE_CLOSURE:
    case NODE_ARROW_FUNCTION:
    case NODE_CLASS: return false;
    case NODE_PROPERTY:
    case NODE_NULLSAFE_PROPERTY:
        if (node_is_variable_named(node->property.object, "this") && node->property.name->kind == NODE_STRING &&
            text_equal(node->property.name->text, name))
            return true;
        break;
    default: break;
    }
    NODE_FOR_EACH(child, node)
        if (touches_property(child, name)) return true;
    return false;
}

bool is_virtual_property(Text name, const Node *hooks) {
    NODE_FOR_EACH(hook, hooks) {
        const Node *body = hook->function.body;
        bool stores_result = body && body->kind != NODE_BLOCK && is_hook(hook, "set");
        if (stores_result || touches_property(body, name)) return false;
    }
    return hooks != NULL;
}

// Hooks

static void check_hook_modifiers(Checker *checker, const CheckedProperty *property, const Node *hook) {
    bool is_final = hook->flags & AST_FINAL;
    bool is_private = property->flags & AST_PRIVATE;
    if (property->flags & AST_STATIC) CHECK_FAIL(checker, "Cannot declare hooks for static property");
    if (is_final && is_private) CHECK_FAIL(checker, "Property hook cannot be both final and private");
    if ((class_flags(checker) & AST_INTERFACE) || ((property->flags & AST_ABSTRACT) && !hook->function.body)) {
        if (hook->function.body) CHECK_FAIL(checker, "Abstract property hook cannot have body");
        if (is_private) CHECK_FAIL(checker, "Property hook cannot be both abstract and private");
        if (is_final) CHECK_FAIL(checker, "Property hook cannot be both abstract and final");
    } else if (!hook->function.body) {
        CHECK_FAIL(checker, "Non-abstract property hook must have a body");
    }
}

static void check_set_parameters(Checker *checker, const CheckedProperty *property, const Node *hook) {
    const Node *parameters = hook->function.parameters;
    if (parameters->count != 1) {
        CHECK_FAIL(checker, "%s hook of property %s must accept exactly one parameters",
                   hook->function.name->text.bytes, property->full_name);
        return;
    }
    const Node *parameter = parameters->items[0];
    const char *name = parameter->parameter.name->text.bytes;
    const char *problem = parameter->flags & AST_BY_REFERENCE  ? "be pass-by-reference"
                          : parameter->flags & AST_SPREAD      ? "be variadic"
                          : parameter->parameter.default_value ? "have a default value"
                                                               : NULL;
    if (problem)
        CHECK_FAIL(checker, "Parameter $%s of %s hook %s must not %s", name, hook->function.name->text.bytes,
                   property->full_name, problem);
    if (!parameter->parameter.type != !property->type)
        CHECK_FAIL(checker, "Type of parameter $%s of hook %s::set must be compatible with property type", name,
                   property->full_name);
}

static void check_hook(Checker *checker, const CheckedProperty *property, const Node *hook) {
    const char *name = hook->function.name->text.bytes;
    checker_move_to(checker, hook);
    check_hook_modifiers(checker, property, hook);
    bool is_get = is_hook(hook, "get");
    if (!is_get && !is_hook(hook, "set"))
        CHECK_FAIL(checker, "Unknown hook \"%s\" for property %s, expected \"get\" or \"set\"", name,
                   property->full_name);
    if (is_get && hook->function.parameters)
        CHECK_FAIL(checker, "get hook of property %s must not have a parameter list", property->full_name);
    if (!is_get && hook->function.parameters) check_set_parameters(checker, property, hook);
    checker->class->hooked_property = property->name;
    check_function(checker, hook, is_get ? property->type : implied_type("void"));
    if (find_hook(property->hooks, name) != hook) CHECK_FAIL(checker, "Cannot redeclare property hook \"%s\"", name);
}

// With a parent, the property may inherit hooks or a backing value, so the linker makes these checks instead.
static void check_hooks_together(Checker *checker, const CheckedProperty *property) {
    const Node *get = find_hook(property->hooks, "get");
    const Node *set = find_hook(property->hooks, "set");
    bool is_virtual = is_virtual_property(property->name, property->hooks);
    if (is_virtual && property->default_value)
        CHECK_FAIL(checker, "Cannot specify default value for virtual hooked property %s", property->full_name);
    if (!is_virtual && get && set && (get->flags & AST_BY_REFERENCE))
        CHECK_FAIL(checker, "Get hook of backed property %s::%s with set hook may not return by reference",
                   checker->class->name.bytes, property->name.bytes);
    if ((property->flags & AST_ABSTRACT) && (!get || get->function.body) && (!set || set->function.body))
        CHECK_FAIL(checker, "Abstract property %s must specify at least one abstract hook", property->full_name);
    if (is_virtual && (property->flags & AST_SET_VISIBILITY) && (!get || !set))
        CHECK_FAIL(checker, "%s-only virtual property %s must not specify asymmetric visibility",
                   get ? "Read" : "Write", property->full_name);
}

static void check_hooks(Checker *checker, const CheckedProperty *property) {
    if (property->flags & AST_READONLY) CHECK_FAIL(checker, "Hooked properties cannot be readonly");
    if (!property->hooks->count) CHECK_FAIL(checker, "Property hook list must not be empty");
    NODE_FOR_EACH(hook, property->hooks) check_hook(checker, property, hook);
    if (!checker->class->node->class.parent) check_hooks_together(checker, property);
}

// Properties

static CheckedProperty describe_property(const Checker *checker, Text name, uint32_t flags, const Node *type,
                                         const Node *hooks) {
    const char *full_name = text_format("%s::$%s", checker->class->name.bytes, name.bytes).bytes;
    return (CheckedProperty){name, full_name, flags | (class_flags(checker) & AST_READONLY), type, NULL, hooks};
}

static void check_is_new_and_storable(Checker *checker, const CheckedProperty *property, CheckedType type) {
    if (type.keywords & (KEYWORD_VOID | KEYWORD_NEVER | KEYWORD_CALLABLE))
        CHECK_FAIL(checker, "Property %s cannot have type %s", property->full_name, checked_type_text(type).bytes);
    if (!map_add(&checker->class->properties, property->name, NULL))
        CHECK_FAIL(checker, "Cannot redeclare %s", property->full_name);
}

static void check_default(Checker *checker, const CheckedProperty *property, CheckedType type) {
    check_constant_expression(checker, property->default_value, false);
    uint32_t given = folded_keyword(checker, property->default_value);
    if (admits_folded(type, given)) return;
    const char *declared = checked_type_text(type).bytes;
    type.keywords |= KEYWORD_NULL;
    if (given == KEYWORD_NULL && property->type->kind != NODE_INTERSECTION_TYPE)
        CHECK_FAIL(checker,
                   "Default value for property of type %s may not be null. Use the nullable type %s to allow null "
                   "default value",
                   declared, checked_type_text(type).bytes);
    CHECK_FAIL(checker, "Cannot use %s as default value for property %s of type %s", keywords_text(given),
               property->full_name, declared);
}

static void check_access(Checker *checker, const CheckedProperty *property) {
    uint32_t flags = property->flags;
    const char *name = property->full_name;
    if (flags & AST_READONLY) {
        if (!property->type) CHECK_FAIL(checker, "Readonly property %s must have type", name);
        if (property->default_value) CHECK_FAIL(checker, "Readonly property %s cannot have default value", name);
        if (flags & AST_STATIC) CHECK_FAIL(checker, "Static property %s cannot be readonly", name);
    }
    if ((flags & AST_SET_VISIBILITY) && !property->type)
        CHECK_FAIL(checker, "Property with asymmetric visibility %s must have type", name);
    if (((flags & AST_PUBLIC_SET) && (flags & (AST_PROTECTED | AST_PRIVATE))) ||
        ((flags & AST_PROTECTED_SET) && (flags & AST_PRIVATE)))
        CHECK_FAIL(checker, "Visibility of property %s must not be weaker than set visibility", name);
    if (property->hooks) check_hooks(checker, property);
}

static void check_group_modifiers(Checker *checker, uint32_t flags) {
    if (class_flags(checker) & AST_ENUM)
        CHECK_FAIL(checker, "Enum %s cannot include properties", checker->class->name.bytes);
    if ((flags & AST_FINAL) && (flags & AST_PRIVATE)) CHECK_FAIL(checker, "Property cannot be both final and private");
    if (!(class_flags(checker) & AST_INTERFACE)) return;
    if (flags & AST_FINAL) CHECK_FAIL(checker, "Property in interface cannot be final");
    if (flags & (AST_PROTECTED | AST_PRIVATE))
        CHECK_FAIL(checker, "Property in interface cannot be protected or private");
    if (flags & AST_ABSTRACT)
        CHECK_FAIL(
            checker,
            "Property in interface cannot be explicitly abstract. All interface members are implicitly abstract");
}

void check_properties(Checker *checker, const Node *group) {
    check_group_modifiers(checker, group->flags);
    NODE_FOR_EACH(declarator, group->group.declarators) {
        CheckedProperty property = describe_property(checker, declarator->declarator.name->text, group->flags,
                                                     group->group.type, declarator->declarator.hooks);
        property.default_value = declarator->declarator.value;
        if (!property.hooks && (class_flags(checker) & AST_INTERFACE))
            CHECK_FAIL(checker, "Interfaces may only include hooked properties");
        if (!property.hooks && (group->flags & AST_ABSTRACT))
            CHECK_FAIL(checker, "Only hooked properties may be declared abstract");
        CheckedType type = check_type(checker, property.type);
        check_is_new_and_storable(checker, &property, type);
        check_default(checker, &property, type);
        check_access(checker, &property);
        check_attributes(checker, group->group.attributes, SITE_PROPERTY);
    }
}

void check_promoted_property(Checker *checker, const Node *parameter, CheckedType type) {
    const Node *function = checker->body->function;
    if (function->kind != NODE_METHOD || !text_is_caseless(function->function.name->text, "__construct")) {
        CHECK_FAIL(checker, "Cannot declare promoted property outside a constructor");
        return;
    }
    if (!function->function.body) CHECK_FAIL(checker, "Cannot declare promoted property in an abstract constructor");
    if (parameter->flags & AST_SPREAD) CHECK_FAIL(checker, "Cannot declare variadic promoted property");
    CheckedProperty property = describe_property(checker, parameter->parameter.name->text, parameter->flags,
                                                 parameter->parameter.type, parameter->parameter.hooks);
    check_is_new_and_storable(checker, &property, type);
    check_access(checker, &property);
}
