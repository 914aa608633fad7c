// codegen/translate/constants.c: constants, which last as long as the request, and the classes that operands name.
#include "codegen/translate/operation.h"

// Classes.

static const Class *called_class(const Builder *builder) {
    const Ssa *receiver = *receiver_slot(builder);
    if (!is_method(builder)) return NULL;
    if (receiver->facts.relation == RELATION_EXACT) return receiver->facts.class;
    if (ssa_address(receiver, ADDRESS_CLASS)) return ssa_address(receiver, ADDRESS_CLASS);
    return builder->scope && class_has_no_subclass(builder->scope) ? builder->scope : NULL;
}

const Class *class_operand(const Builder *builder) {
    Value named = constant_operand(builder, 0);
    if (named.tag != TAG_INT) return named.tag == TAG_STRING ? class_named(named.string) : NULL;
    if (named.integer == RELATIVE_STATIC) return called_class(builder);
    return builder->scope && named.integer == RELATIVE_PARENT ? builder->scope->parent : builder->scope;
}

// The compiler may have set any flag but CLASS_LINKED.
void guard_class_ready(Builder *builder, const Class *class, uint32_t flags) {
    bool is_declared =
        constant_operand(builder, 0).tag == TAG_INT || (builder->scope && class_is_subtype(builder->scope, class));
    if (!is_declared) flags |= CLASS_LINKED;
    if (flags)
        guard_warm(builder, has_flags(builder, address(builder, ADDRESS_CLASS, class), offsetof(Class, flags), flags,
                                      MEMORY_DESCRIPTION));
}

bool guard_site_for_class(Builder *builder, uint32_t flags) {
    Value named = constant_operand(builder, 0);
    bool is_called_class = named.tag == TAG_INT && named.integer == RELATIVE_STATIC;
    if (builder->now.op->site == NO_INDEX || !named.tag || (is_called_class && !is_method(builder))) return false;
    Guard *how = is_called_class ? guard_or_slow_path : guard_warm;
    Ssa *class = site_pointer(builder, offsetof(Site, key));
    if (is_called_class) how(builder, PUT(builder, EQUAL, class, PUT(builder, CLASS_OF, *receiver_slot(builder))));
    class = is_called_class ? PUT(builder, CLASS_OF, *receiver_slot(builder)) : guard_not_null(builder, class, how);
    how(builder, has_flags(builder, class, offsetof(Class, flags), flags | CLASS_LINKED, MEMORY_DESCRIPTION));
    return true;
}

bool translate_class_name(Builder *builder) {
    Value named = constant_operand(builder, 0);
    if (named.tag != TAG_INT || named.integer != RELATIVE_STATIC || !is_method(builder)) return false;
    return set_borrowed_result(builder, class_name(builder, PUT(builder, CLASS_OF, *receiver_slot(builder))));
}

// Constants.

// One that a class has yet to evaluate in this request is undefined.
static Ssa *load_constant(Builder *builder, Ssa *base, int64_t offset, Facts facts) {
    uint32_t tags = facts.tags;
    facts.tags |= TAGS_UNDEFINED;
    Ssa *value = load_value(builder, base, offset, MEMORY_DESCRIPTION, facts, builder->now.advice->result);
    value->traits |= IS_LASTING;
    uint32_t expected = expected_tags(value) & tags;
    return guard_tags(builder, value, tags_are_worth_guarding(expected) ? expected : tags, guard_warm);
}

// A constant never changes, so one that is expected to be a certain number or array is looked at only once.
static void confirm_constant(Builder *builder, Value expected) {
    Value fallback = constant_operand(builder, 1);
    Ssa *site = operation_site(builder),
        *is_confirmed = load_unsigned(builder, site, FIELD_OF(Site, detail), MEMORY_SITE);
    Fork fork = fork_if(builder, PUT(builder, EQUAL, is_confirmed, integer(builder, 0)), RARELY);
    guard(builder, PUT_HELPER(builder, constant_confirm, constant(builder, constant_operand(builder, 0)),
                              fallback.tag ? constant(builder, fallback) : null_address(builder), site,
                              integer(builder, expected.tag), PUT(builder, BITS_OF, constant(builder, expected))));
    fork_end_or(builder, &fork, NULL, NULL);
}

bool translate_constant(Builder *builder) {
    Value expected = builder->now.advice->constant;
    if (value_is_number(expected) || (expected.tag == TAG_ARRAY && is_favoured(builder))) {
        confirm_constant(builder, expected);
        return set_borrowed_result(builder, constant(builder, expected));
    }
    Ssa *value = guard_not_null(builder, site_pointer(builder, offsetof(Site, target)), guard_warm);
    return set_borrowed_result(builder, load_constant(builder, value, 0, facts_of_tags(TYPE_MIXED)));
}

// NULL unless reading it has nothing to check or report.
static const ClassConstant *plain_constant(const Builder *builder, const Class *class) {
    Value name = constant_operand(builder, 1);
    if (!class || !class_is_linked(class) || class->kind == KIND_TRAIT || name.tag != TAG_STRING) return NULL;
    const ClassConstant *found = class_find_constant(class, name.string);
    if (!found || found->declaration->attributes.count || found->owner->declaration->extension) return NULL;
    uint32_t modifiers = found->declaration->modifiers;
    bool is_visible =
        builder->knows_scope ? member_is_visible(modifiers, found->owner, builder->scope) : modifiers & MODIFIER_PUBLIC;
    return is_visible ? found : NULL;
}

static Value literal_of(const ConstantDeclaration *declaration) {
    Value value = declaration->value.value;
    bool fits = !type_is_declared(&declaration->type) || type_has_tag(&declaration->type, value.tag);
    return fits && !declaration->value.code && !(declaration->modifiers & MODIFIER_ENUM_CASE) ? value : VALUE_UNDEFINED;
}

bool translate_class_constant(Builder *builder) {
    const Class *class = class_operand(builder);
    const ClassConstant *found = plain_constant(builder, class);
    if (!found) {
        if (!guard_site_for_class(builder, 0)) return false;
        Ssa *value = guard_not_null(builder, site_pointer(builder, offsetof(Site, target)), guard);
        return set_borrowed_result(builder, load_constant(builder, value, 0, facts_of_tags(TYPE_MIXED)));
    }
    Value literal = literal_of(found->declaration);
    bool is_case = found->declaration->modifiers & MODIFIER_ENUM_CASE;
    // A case cannot have been evaluated before its enum is declared.
    if (!is_case) guard_class_ready(builder, class, 0);
    if (literal.tag) return set_borrowed_result(builder, constant(builder, literal));
    Facts facts = is_case ? facts_of_instance(TYPE_OBJECT, class, RELATION_EXACT) : facts_of_tags(TYPE_MIXED);
    return set_borrowed_result(builder, load_constant(builder, address(builder, ADDRESS_CONSTANT, found),
                                                      offsetof(ClassConstant, value), facts));
}
