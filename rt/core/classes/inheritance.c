// rt/core/classes/inheritance.c: the rules on a class as a whole. Those on its members are in inheritance_members.c.
#include "rt/core/classes/inheritance.h"

#include "core_stubs.h"
#include "rt/core/classes/inheritance_types.h"

enum { ABSTRACT_METHODS_SHOWN = 3 };

void check_parent(Class *class, Class *parent) {
    const char *name = class->name->bytes, *parent_name = parent->name->bytes;
    bool is_readonly = class->flags & CLASS_READONLY;
    if (parent->kind != KIND_CLASS)
        INHERITANCE_ERROR(class, "Class %s cannot extend %s %s", name, class_kind_name(parent, false), parent_name);
    if (parent->flags & CLASS_FINAL)
        INHERITANCE_ERROR(class, "Class %s cannot extend final class %s", name, parent_name);
    if ((class->flags ^ parent->flags) & CLASS_READONLY)
        INHERITANCE_ERROR(class, "%s class %s cannot extend %s class %s", is_readonly ? "Readonly" : "Non-readonly",
                          name, is_readonly ? "non-readonly" : "readonly", parent_name);
}

void check_named_interface(Class *class, Class *interface, uint32_t position) {
    if (interface->kind != KIND_INTERFACE)
        INHERITANCE_ERROR(class, "%s cannot implement %s - it is not an interface", class->name->bytes,
                          interface->name->bytes);
    bool is_implied = (interface == &class_UnitEnum && class->kind == KIND_ENUM) ||
                      (interface == &class_BackedEnum && class->declaration->backing_tag);
    bool is_repeated = false;
    for (uint32_t i = 0; i < position; i++)
        is_repeated |= class_find(class->declaration->interfaces[i].name) == interface;
    if (is_implied || (is_repeated && !(class->parent && class_is_subtype(class->parent, interface))))
        INHERITANCE_ERROR(class, "%s %s cannot implement previously implemented interface %s",
                          class_kind_name(class, true), class->name->bytes, interface->name->bytes);
}

static void check_iteration_interfaces(Class *class) {
    bool is_iterator = class_is_subtype(class, &class_Iterator);
    bool is_aggregate = class_is_subtype(class, &class_IteratorAggregate);
    if (is_iterator && is_aggregate)
        INHERITANCE_ERROR(class, "Class %s cannot implement both Iterator and IteratorAggregate at the same time",
                          class->name->bytes);
    if (!is_iterator && !is_aggregate && !(class->flags & CLASS_ABSTRACT))
        raise_at(LEVEL_CORE_ERROR, (Location){0},
                 "%s %s must implement interface Traversable as part of either Iterator or IteratorAggregate",
                 class_kind_name(class, true), class->name->bytes);
}

static void check_builtin_interface(Class *class, const Class *interface) {
    const char *name = class->name->bytes;
    bool is_inherited = class->parent && class_is_subtype(class->parent, interface);
    if (interface == &class_Traversable) check_iteration_interfaces(class);
    if (interface == &class_Serializable) check_serializable(class);
    if (interface == &class_Throwable && !is_inherited)
        INHERITANCE_ERROR(class, "Class %s cannot implement interface Throwable, extend Exception or Error instead",
                          name);
    if ((interface == &class_UnitEnum || interface == &class_BackedEnum) && class->kind != KIND_ENUM)
        INHERITANCE_ERROR(class, "Non-enum class %s cannot implement interface %s", name, interface->name->bytes);
    if (interface == &class_BackedEnum && !class->declaration->backing_tag)
        INHERITANCE_ERROR(class, "Non-backed enum %s cannot implement interface BackedEnum", name);
    if (string_is(interface->name, "DateTimeInterface") && !is_inherited)
        INHERITANCE_ERROR(class, "DateTimeInterface can't be implemented by user classes");
}

static void list_if_abstract(Buffer *list, uint32_t *count, const Class *class, const Function *method) {
    if (!method || !(method->modifiers & MODIFIER_ABSTRACT)) return;
    if ((class->flags & CLASS_ABSTRACT) && !(method->modifiers & MODIFIER_PRIVATE)) return;
    if (*count < ABSTRACT_METHODS_SHOWN)
        buffer_add_format(list, "%s%s::%s", *count ? ", " : "", method->scope->name->bytes, method->name->bytes);
    if (++*count == ABSTRACT_METHODS_SHOWN + 1) buffer_add_c(list, ", ...");
}

static void check_abstract_members(Class *class) {
    Buffer list = {0};
    uint32_t count = 0;
    ARRAY_FOR_EACH(entry, class->methods) list_if_abstract(&list, &count, class, entry.value.pointer);
    ARRAY_FOR_EACH(entry, class->properties) {
        const Property *property = entry.value.pointer;
        for (HookKind kind = 0; kind < HOOK_COUNT; kind++)
            list_if_abstract(&list, &count, class, property->hooks[kind]);
    }
    if (!count) return;
    const char *plural = count == 1 ? "" : "s", *names = buffer_finish(&list)->bytes;
    if (class->kind == KIND_ENUM || (class->flags & (CLASS_ABSTRACT | CLASS_ANONYMOUS)))
        INHERITANCE_ERROR(class, "%s %s must implement %u abstract method%s (%s)", class_kind_name(class, true),
                          class->name->bytes, count, plural, names);
    INHERITANCE_ERROR(class,
                      "Class %s contains %u abstract method%s and must therefore be declared abstract or implement the "
                      "remaining method%s (%s)",
                      class->name->bytes, count, plural, plural, names);
}

static void check_enum(Class *class) {
    static const char *const forbidden[] = {"__construct",   "__destruct", "__clone",    "__get",       "__set",
                                            "__unset",       "__isset",    "__toString", "__debugInfo", "__serialize",
                                            "__unserialize", "__sleep",    "__wakeup",   "__set_state"};
    if (array_count(class->properties) > (class->declaration->backing_tag ? 2U : 1U))
        INHERITANCE_ERROR(class, "Enum %s cannot include properties", class->name->bytes);
    for (size_t i = 0; i < LENGTH_OF(forbidden); i++)
        if (table_find_caseless(class->methods, forbidden[i], strlen(forbidden[i])))
            INHERITANCE_ERROR(class, "Enum %s cannot include magic method %s", class->name->bytes, forbidden[i]);
    if (class_is_subtype(class, &class_Serializable))
        INHERITANCE_ERROR(class, "Enum %s cannot implement the Serializable interface", class->name->bytes);
}

static bool implements_trait_method(const Class *class, const Function *method) {
    for (uint32_t i = 0; i < class->trait_count; i++) {
        const Function *required = class_find_method(class->traits[i], method->name);
        if (required && required->code != method->code && (required->modifiers & MODIFIER_ABSTRACT)) return true;
    }
    return false;
}

static void check_override_attribute(const Class *class, const Function *method) {
    if (!method || method->scope != class || method->prototype) return;
    if (!attributes_find(&method->code->attributes, "Override") || implements_trait_method(class, method)) return;
    fatal_error_at((Location){method->code->file, method->code->line},
                   "%s::%s() has #[\\Override] attribute, but no matching parent method exists", class->name->bytes,
                   method->name->bytes);
}

static void check_own_property(Class *class, const Property *property) {
    if (property->hooks[HOOK_GET] || property->hooks[HOOK_SET]) check_hooked_property(class, property);
    if (class->kind == KIND_TRAIT) return;
    bool overrides = property->prototype != property;
    if (!overrides && attributes_find(&property->declaration->attributes, "Override"))
        INHERITANCE_ERROR(class, "%s::$%s has #[\\Override] attribute, but no matching parent property exists",
                          class->name->bytes, property->name->bytes);
    // A stored property has both hooks by implication.
    const Property *inherited = overrides && class->parent ? class_find_property(class->parent, property->name) : NULL;
    if (inherited && inherited->slot != NO_SLOT) return;
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++) check_override_attribute(class, property->hooks[kind]);
}

void check_linked_class(Class *class) {
    bool is_concrete = class->kind == KIND_CLASS || class->kind == KIND_ENUM;
    for (uint32_t i = 0; is_concrete && i < class->interface_count; i++)
        if (class->interfaces[i]->flags & CLASS_BUILTIN) check_builtin_interface(class, class->interfaces[i]);
    if (is_concrete) check_abstract_members(class);
    if (class->kind == KIND_ENUM) check_enum(class);
    ARRAY_FOR_EACH(entry, class->properties) {
        if (((Property *)entry.value.pointer)->owner == class) check_own_property(class, entry.value.pointer);
    }
    decide_postponed_checks(class);
    if (class->kind == KIND_TRAIT) return;
    ARRAY_FOR_EACH(entry, class->methods) check_override_attribute(class, entry.value.pointer);
}
