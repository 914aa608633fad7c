// rt/core/classes/traits.c: copies the members of traits into a class, before it inherits anything.
#include "rt/core/classes/inheritance.h"
#include "rt/core/classes/link.h"
#include "rt/core/library/builtin.h"
#include "rt/core/memory/heap.h"
#include "rt/core/values/compare.h"

static Class *trait_named(const Class *class, String *name) {
    Class *trait = class_find(name);
    if (!trait) fatal_error("Could not find trait %s", name->bytes);
    if (trait->kind != KIND_TRAIT)
        fatal_error("Class %s is not a trait, Only traits may be used in 'as' and 'insteadof' statements",
                    trait->name->bytes);
    for (uint32_t i = 0; i < class->trait_count; i++)
        if (class->traits[i] == trait) return trait;
    fatal_error("Required Trait %s wasn't added to %s", trait->name->bytes, class->name->bytes);
}

static bool excludes(const TraitRule *rule, const Class *trait, const String *method) {
    return rule->excluded && string_equals_caseless(rule->method, method) && class_find(rule->excluded) == trait;
}

static void check_precedence(const Class *class, const TraitRule *rule) {
    const Class *trait = trait_named(class, rule->trait);
    const char *method = rule->method->bytes;
    if (!class_find_method(trait, rule->method))
        fatal_error("A precedence rule was defined for %s::%s but this method does not exist", trait->name->bytes,
                    method);
    const Class *excluded = trait_named(class, rule->excluded);
    for (const TraitRule *earlier = class->declaration->rules; earlier < rule; earlier++)
        if (excludes(earlier, excluded, rule->method))
            fatal_error("Failed to evaluate a trait precedence (%s). Method of trait %s was defined to be excluded "
                        "multiple times",
                        method, excluded->name->bytes);
    if (trait == excluded)
        fatal_error("Inconsistent insteadof definition. The method %s is to be used from %s, but %s is also on the "
                    "exclude list",
                    method, trait->name->bytes, trait->name->bytes);
}

static const Class *trait_of_alias(const Class *class, const TraitRule *rule) {
    const char *method = rule->method->bytes;
    const Class *found = rule->trait ? trait_named(class, rule->trait) : NULL;
    if (found && !class_find_method(found, rule->method))
        fatal_error("An alias was defined for %s::%s but this method does not exist", found->name->bytes, method);
    for (uint32_t i = 0; !rule->trait && i < class->trait_count; i++) {
        const Class *trait = class->traits[i];
        if (trait == found || !class_find_method(trait, rule->method)) continue;
        if (found)
            fatal_error("An alias was defined for method %s(), which exists in both %s and %s. Use %s::%s or %s::%s to "
                        "resolve the ambiguity",
                        method, found->name->bytes, trait->name->bytes, found->name->bytes, method, trait->name->bytes,
                        method);
        found = trait;
    }
    if (!found && rule->alias)
        fatal_error("An alias (%s) was defined for method %s(), but this method does not exist", rule->alias->bytes,
                    method);
    if (!found)
        fatal_error("The modifiers of the trait method %s() are changed, but this method does not exist. Error",
                    method);
    return found;
}

static bool comes_from_a_trait(const Class *class, const Function *method) { return method->scope != class; }

// A copied method keeps its trait as its scope until all are in, which tells it from the class's own.
static void add_method(Class *class, const Function *original, String *name, uint32_t modifiers) {
    Function *existing = class_find_method(class, name);
    if (existing && comes_from_a_trait(class, existing) && existing->code == original->code &&
        !((existing->modifiers ^ modifiers) & MODIFIER_VISIBILITY))
        return;
    if (existing && (modifiers & MODIFIER_ABSTRACT)) {
        check_method_override(class, existing, original, false);
        return;
    }
    if (existing && !comes_from_a_trait(class, existing)) return;
    if (existing && !(existing->modifiers & MODIFIER_ABSTRACT))
        fatal_error("Trait method %s::%s has not been applied as %s::%s, because of collision with %s::%s",
                    original->scope->name->bytes, original->name->bytes, class->name->bytes, name->bytes,
                    existing->scope->name->bytes, existing->name->bytes);
    enum { FINAL_PRIVATE = MODIFIER_FINAL | MODIFIER_PRIVATE };
    if ((modifiers & FINAL_PRIVATE) == FINAL_PRIVATE && !(original->modifiers & MODIFIER_FINAL) &&
        !string_is_caseless(name, "__construct"))
        raise_at(LEVEL_COMPILE_WARNING, current_location(),
                 "Private methods cannot be final as they are never overridden by other classes");
    Function *copy = heap_allocate(sizeof(Function));
    *copy = code_instantiate(original->code, class);
    copy->scope = original->scope;
    copy->name = name;
    copy->modifiers = modifiers & ~(uint32_t)MODIFIER_SHADOWS_PRIVATE;
    if (existing) check_method_override(class, copy, existing, false);
    link_add_method(class, copy);
}

static uint32_t apply_modifiers(uint32_t modifiers, const TraitRule *rule) {
    return (rule->modifiers & MODIFIER_VISIBILITY ? modifiers & ~(uint32_t)MODIFIER_VISIBILITY : modifiers) |
           rule->modifiers;
}

static void copy_method(Class *class, const Class *trait, const Function *method) {
    const ClassDeclaration *declaration = class->declaration;
    uint32_t modifiers = method->modifiers;
    bool is_excluded = false;
    for (uint32_t i = 0; i < declaration->rule_count; i++) {
        const TraitRule *rule = &declaration->rules[i];
        is_excluded |= excludes(rule, trait, method->name);
        if (rule->excluded || !string_equals_caseless(rule->method, method->name) ||
            trait_of_alias(class, rule) != trait)
            continue;
        if (rule->alias)
            add_method(class, method, rule->alias, apply_modifiers(method->modifiers, rule));
        else
            modifiers = apply_modifiers(method->modifiers, rule);
    }
    if (!is_excluded) add_method(class, method, method->name, modifiers);
}

// An abstract method gives way to the parent's, which is checked against it once it has been inherited.
static void copy_methods(Class *class, bool are_abstract) {
    for (uint32_t i = 0; i < class->trait_count; i++) {
        ARRAY_FOR_EACH(entry, class->traits[i]->methods) {
            const Function *method = entry.value.pointer;
            if (!(method->modifiers & MODIFIER_ABSTRACT) != are_abstract) copy_method(class, class->traits[i], method);
        }
    }
    ARRAY_FOR_EACH(entry, class->methods) {
        Function *method = entry.value.pointer;
        if (method->scope->kind == KIND_TRAIT) method->scope = class;
    }
}

static bool types_are_same(const Type *left, const Type *right) {
    String *first = type_to_string(left, NULL), *second = type_to_string(right, NULL);
    bool are_same = string_equals_caseless(first, second);
    string_release(first);
    string_release(second);
    return are_same;
}

static bool initializers_agree(Class *class, const Initializer *left, const Initializer *right, bool is_typed) {
    if (is_typed && initializer_exists(left) != initializer_exists(right)) return false;
    if ((class->flags & CLASS_LINKING_AHEAD) && (left->code || right->code)) return false;  // it cannot be run yet
    Value first = initializer_exists(left) ? initializer_evaluate(left, class) : VALUE_NULL;
    Value second = initializer_exists(right) ? initializer_evaluate(right, class) : VALUE_NULL;
    bool agree = values_identical(first, second);
    value_release(first);
    value_release(second);
    return agree;
}

static const char *definer_of_constant(const Class *class, const ClassConstant *constant) {
    for (uint32_t i = 0; i < class->trait_count; i++) {
        const ClassConstant *other = class_find_constant(class->traits[i], constant->declaration->name);
        if (other && other->declaration == constant->declaration) return class->traits[i]->name->bytes;
    }
    return class->name->bytes;
}

static void copy_constant(Class *class, const Class *trait, const ConstantDeclaration *added) {
    const ClassConstant *existing = class_find_constant(class, added->name);
    if (!existing) {
        link_add_constant(class, added);
        return;
    }
    const ConstantDeclaration *earlier = existing->declaration;
    if (earlier == added || (earlier->modifiers == added->modifiers && types_are_same(&earlier->type, &added->type) &&
                             initializers_agree(class, &earlier->value, &added->value, true)))
        return;
    fatal_error("%s and %s define the same constant (%s) in the composition of %s. However, the definition differs and "
                "is considered "
                "incompatible. Class was composed",
                definer_of_constant(class, existing), trait->name->bytes, added->name->bytes, class->name->bytes);
}

static const char *definer_of_property(const Class *class, const Property *property) {
    for (uint32_t i = 0; i < class->trait_count; i++) {
        const Property *other = class_find_property(class->traits[i], property->name);
        if (other && other->declaration == property->declaration) return class->traits[i]->name->bytes;
    }
    return class->name->bytes;
}

static bool has_hooks(const PropertyDeclaration *declaration) {
    return declaration->hooks[HOOK_GET] || declaration->hooks[HOOK_SET];
}

static void copy_property(Class *class, const Class *trait, const PropertyDeclaration *added) {
    const Property *existing = class_find_property(class, added->name);
    if (!existing) {
        if ((class->flags & CLASS_READONLY) && !(added->modifiers & MODIFIER_READONLY))
            fatal_error("Readonly class %s cannot use trait with a non-readonly property %s::$%s", class->name->bytes,
                        trait->name->bytes, added->name->bytes);
        link_add_property(class, added);
        return;
    }
    const PropertyDeclaration *earlier = existing->declaration;
    const char *definer = definer_of_property(class, existing);
    if (earlier == added) return;
    if (has_hooks(earlier) || has_hooks(added))
        fatal_error("%s and %s define the same hooked property ($%s) in the composition of %s. Conflict resolution "
                    "between hooked properties "
                    "is currently not supported. Class was composed",
                    definer, trait->name->bytes, added->name->bytes, class->name->bytes);
    if (!((earlier->modifiers ^ added->modifiers) & ~(uint32_t)MODIFIER_PROMOTED) &&
        types_are_same(&earlier->type, &added->type) &&
        initializers_agree(class, &earlier->default_value, &added->default_value, type_is_declared(&added->type)))
        return;
    fatal_error("%s and %s define the same property ($%s) in the composition of %s. However, the definition differs "
                "and is considered "
                "incompatible. Class was composed",
                definer, trait->name->bytes, added->name->bytes, class->name->bytes);
}

void link_traits(Class *class) {
    const ClassDeclaration *declaration = class->declaration;
    for (uint32_t i = 0; i < declaration->rule_count; i++)
        if (declaration->rules[i].excluded) check_precedence(class, &declaration->rules[i]);
    for (uint32_t i = 0; i < declaration->rule_count; i++)
        if (!declaration->rules[i].excluded) trait_of_alias(class, &declaration->rules[i]);
    copy_methods(class, false);
    for (uint32_t i = 0; i < class->trait_count; i++) {
        const Class *trait = class->traits[i];
        ARRAY_FOR_EACH(entry, trait->constants)
            copy_constant(class, trait, ((ClassConstant *)entry.value.pointer)->declaration);
        ARRAY_FOR_EACH(entry, trait->properties)
            copy_property(class, trait, ((Property *)entry.value.pointer)->declaration);
    }
}

void link_abstract_trait_methods(Class *class) { copy_methods(class, true); }
