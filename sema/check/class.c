// sema/check/class.c: the checks of a class's head, methods, constants, cases and traits.
#include "sema/check/names.h"
#include "sema/check/state.h"

static uint32_t class_flags(const Checker *checker) { return checker->class->node->flags; }

// Names of classes

void check_class_name_is_free(Checker *checker, Text name, const char *role) {
    if (is_reserved_class_name(name))
        CHECK_FAIL(checker, "Cannot use \"%s\" as %s as it is reserved", name.bytes, role);
    if (text_is(name, "_")) CHECK_DEPRECATE(checker, "Using \"_\" as %s is deprecated since 8.4", role);
}

bool is_class_scope_known(const Checker *checker) {
    const Node *function = checker->body->function;
    if (node_is(function, NODE_CLOSURE) || node_is(function, NODE_ARROW_FUNCTION)) return false;
    return checker->class ? !(class_flags(checker) & AST_TRAIT) : function != NULL;
}

void check_class_keyword(Checker *checker, const Node *name) {
    if (name->name_kind == NAME_RESOLVED || !is_class_scope_known(checker)) return;
    if (!checker->class)
        CHECK_FAIL(checker, "Cannot use \"%s\" when no class scope is active", name->text.bytes);
    else if (name->name_kind == NAME_PARENT && !checker->class->node->class.parent)
        CHECK_FAIL(checker, "Cannot use \"parent\" when current class scope has no parent");
}

static void check_is_plain_name(Checker *checker, const Node *name, const char *role) {
    if (name && name->name_kind != NAME_RESOLVED)
        CHECK_FAIL(checker, "Cannot use \"%s\" as %s name, as it is reserved", name->written.bytes, role);
}

// Methods

static void check_abstract_method_is_allowed(Checker *checker, const char *name) {
    const CheckedClass *class = checker->class;
    uint32_t flags = class_flags(checker);
    if (flags & (AST_ABSTRACT | AST_TRAIT)) return;
    if (!class->node->class.name)
        CHECK_FAIL(checker, "Anonymous class method %s() must not be abstract", name);
    else if (flags & (AST_ENUM | AST_INTERFACE))
        CHECK_FAIL(checker, "%s method %s::%s() must not be abstract", flags & AST_ENUM ? "Enum" : "Interface",
                   class->name.bytes, name);
    else
        CHECK_FAIL(checker, "Class %s declares abstract method %s() and must therefore be declared abstract",
                   class->name.bytes, name);
}

static void check_method_modifiers(Checker *checker, const Node *method) {
    Text name = method->function.name->text;
    const char *full_name = text_format("%s::%s", checker->class->name.bytes, name.bytes).bytes;
    uint32_t flags = method->flags;
    bool in_interface = class_flags(checker) & AST_INTERFACE;
    if ((flags & AST_PRIVATE) && (flags & AST_FINAL) && !text_is_caseless(name, "__construct"))
        CHECK_WARN(checker, "Private methods cannot be final as they are never overridden by other classes");
    if (flags & AST_ABSTRACT) check_abstract_method_is_allowed(checker, name.bytes);
    if (in_interface && (flags & (AST_PROTECTED | AST_PRIVATE)))
        CHECK_FAIL(checker, "Access type for interface method %s() must be public", full_name);
    if (in_interface && (flags & AST_FINAL)) CHECK_FAIL(checker, "Interface method %s() must not be final", full_name);
    if (in_interface || (flags & AST_ABSTRACT)) {
        const char *kind = in_interface ? "Interface" : "Abstract";
        if ((flags & AST_PRIVATE) && !(class_flags(checker) & AST_TRAIT))
            CHECK_FAIL(checker, "%s function %s() cannot be declared private", kind, full_name);
        if (method->function.body) CHECK_FAIL(checker, "%s function %s() cannot contain body", kind, full_name);
    } else if (!method->function.body) {
        CHECK_FAIL(checker, "Non-abstract method %s() must contain body", full_name);
    }
}

static void check_method(Checker *checker, const Node *method) {
    Text name = method->function.name->text;
    check_method_modifiers(checker, method);
    if (!map_add(&checker->class->methods, text_lower(name), NULL))
        CHECK_FAIL(checker, "Cannot redeclare %s::%s()", checker->class->name.bytes, name.bytes);
    const Node *return_type = method->function.return_type;
    check_function(checker, method,
                   !return_type && text_is_caseless(name, "__toString") ? implied_type("string") : return_type);
}

// Constants and cases

static void declare_constant(Checker *checker, Text name, uint32_t flags) {
    const char *class = checker->class->name.bytes;
    if ((class_flags(checker) & AST_INTERFACE) && (flags & (AST_PROTECTED | AST_PRIVATE)))
        CHECK_FAIL(checker, "Access type for interface constant %s::%s must be public", class, name.bytes);
    if (text_is_caseless(name, "class"))
        CHECK_FAIL(checker, "A class constant must not be called 'class'; it is reserved for class name fetching");
    if (!map_add(&checker->class->constants, name, NULL))
        CHECK_FAIL(checker, "Cannot redefine class constant %s::%s", class, name.bytes);
}

static void check_class_constant(Checker *checker, const Node *group, const Node *declarator) {
    const char *class = checker->class->name.bytes;
    Text name = declarator->declarator.name->text;
    CheckedType type = check_type(checker, group->group.type);
    if (type.keywords & (KEYWORD_VOID | KEYWORD_NEVER | KEYWORD_CALLABLE))
        CHECK_FAIL(checker, "Class constant %s::%s cannot have type %s", class, name.bytes,
                   checked_type_text(type).bytes);
    if ((group->flags & AST_PRIVATE) && (group->flags & AST_FINAL))
        CHECK_FAIL(checker, "Private constant %s::%s cannot be final as it is not visible to other classes", class,
                   name.bytes);
    check_constant_expression(checker, declarator->declarator.value, false);
    uint32_t given = folded_keyword(checker, declarator->declarator.value);
    if (!admits_folded(type, given))
        CHECK_FAIL(checker, "Cannot use %s as value for class constant %s::%s of type %s", folded_type_name(given),
                   class, name.bytes, checked_type_text(type).bytes);
    declare_constant(checker, name, group->flags);
    check_attributes(checker, group->group.attributes, SITE_CLASS_CONSTANT);
}

static void check_enum_case(Checker *checker, const Node *node) {
    const CheckedClass *class = checker->class;
    Text name = node->enum_case.name->text;
    if (!(class_flags(checker) & AST_ENUM)) CHECK_FAIL(checker, "Case can only be used in enums");
    if (class->node->class.backing_type && !node->enum_case.value)
        CHECK_FAIL(checker, "Case %s of backed enum %s must have a value", name.bytes, class->name.bytes);
    if (!class->node->class.backing_type && node->enum_case.value)
        CHECK_FAIL(checker, "Case %s of non-backed enum %s must not have a value", name.bytes, class->name.bytes);
    check_constant_expression(checker, node->enum_case.value, false);
    declare_constant(checker, name, 0);
    check_attributes(checker, node->enum_case.attributes, SITE_CLASS_CONSTANT);
}

// Traits

static void check_trait_use(Checker *checker, const Node *use) {
    NODE_FOR_EACH(trait, use->trait_use.traits) {
        if (class_flags(checker) & AST_INTERFACE)
            CHECK_FAIL(checker, "Cannot use traits inside of interfaces. %s is used in %s",
                       trait->written.bytes + (trait->written.bytes[0] == '\\'), checker->class->name.bytes);
        check_is_plain_name(checker, trait, "trait");
    }
    NODE_FOR_EACH(adaptation, use->trait_use.adaptations) {
        if (adaptation->flags & (AST_STATIC | AST_ABSTRACT))
            CHECK_FAIL(checker, "Cannot use \"%s\" as method modifier in trait alias",
                       modifier_spelling(adaptation->flags));
        check_is_plain_name(checker, node_child(adaptation, 0), "trait");
        if (adaptation->kind == NODE_TRAIT_PRECEDENCE)
            NODE_FOR_EACH(excluded, adaptation->trait_precedence.excluded)
                check_is_plain_name(checker, excluded, "trait");
    }
}

// The whole

static void check_member(Checker *checker, const Node *member) {
    checker_move_to(checker, member);
    switch (member->kind) {
    case NODE_METHOD: check_method(checker, member); break;
    case NODE_PROPERTIES: check_properties(checker, member); break;
    case NODE_ENUM_CASE: check_enum_case(checker, member); break;
    case NODE_TRAIT_USE: check_trait_use(checker, member); break;
    default: NODE_FOR_EACH(declarator, member->group.declarators) check_class_constant(checker, member, declarator);
    }
}

static Text display_name(const Node *class) {
    if (class->class.name) return class->class.name->text;
    const Node *interfaces = class->class.interfaces;
    const Node *base = class->class.parent ? class->class.parent : interfaces ? interfaces->items[0] : NULL;
    return text_format("%s@anonymous", base ? base->text.bytes : "class");
}

static const char *role_of_name(uint32_t flags) {
    if (flags & AST_INTERFACE) return "an interface name";
    if (flags & AST_TRAIT) return "a trait name";
    return flags & AST_ENUM ? "an enum name" : "a class name";
}

static void check_backing_type(Checker *checker, const Node *node) {
    CheckedType type = check_type(checker, node);
    if (node && (type.classes.count || (type.keywords != KEYWORD_INT && type.keywords != KEYWORD_STRING)))
        CHECK_FAIL(checker, "Enum backing type must be int or string, %s given", checked_type_text(type).bytes);
}

void check_class(Checker *checker, const Node *class) {
    CheckedClass *outer = checker->class;
    CheckedClass checked = {.node = class, .name = display_name(class)};
    checker_move_to(checker, class);
    if (class->class.name && outer) CHECK_FAIL(checker, "Class declarations may not be nested");
    if (class->class.name) check_class_name_is_free(checker, class->class.name->written, role_of_name(class->flags));
    check_is_plain_name(checker, class->class.parent, "class");

    checker->class = &checked;
    check_attributes(checker, class->class.attributes, SITE_CLASS);
    NODE_FOR_EACH(interface, class->class.interfaces) check_is_plain_name(checker, interface, "interface");
    check_backing_type(checker, class->class.backing_type);
    NODE_FOR_EACH(member, class->class.members) check_member(checker, member);
    checker->class = outer;
    checker_move_to(checker, class);
}
