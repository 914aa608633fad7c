// rt/core/classes/class.c: questions about linked classes, and the lazy evaluation of their constants and defaults.
#include "rt/core/classes/class.h"

#include "core_stubs.h"
#include "rt/core/classes/link.h"
#include "rt/core/errors/throwable.h"
#include "rt/core/values/convert.h"

static bool descends_from(const Class *class, const Class *ancestor) {
    if (ancestor->kind == KIND_INTERFACE) {
        for (uint32_t i = 0; i < class->interface_count; i++)
            if (class->interfaces[i] == ancestor) return true;
        return false;
    }
    while (class && class != ancestor) class = class->parent;
    return class != NULL;
}

bool class_is_subtype_slowly(const Class *class, const Class *ancestor) {
    const Class **known = (const Class **)&class->known_supertypes[known_supertype_index(ancestor)];
    if (*known != ancestor && descends_from(class, ancestor)) *known = ancestor;
    return *known == ancestor;
}

bool member_is_visible(uint32_t modifiers, const Class *owner, const Class *scope) {
    if (!(modifiers & (MODIFIER_PRIVATE | MODIFIER_PROTECTED)) || owner == scope) return true;
    return scope && (modifiers & MODIFIER_PROTECTED) &&
           (class_is_subtype(scope, owner) || class_is_subtype(owner, scope));
}

bool method_is_visible(const Function *method, const Class *scope) {
    const Function *root = method->prototype && (method->modifiers & MODIFIER_PROTECTED) ? method->prototype : method;
    return method->scope == scope || member_is_visible(method->modifiers, root->scope, scope);
}

bool property_is_visible(const Property *property, const Class *scope) {
    return property->owner == scope || member_is_visible(property->modifiers, property->prototype->owner, scope);
}

const char *visibility_name(uint32_t modifiers) {
    return modifiers & MODIFIER_PRIVATE ? "private" : modifiers & MODIFIER_PROTECTED ? "protected" : "public";
}

const char *class_kind_name(const Class *class, bool is_capitalized) {
    static const char *const names[][2] = {
        {"class", "Class"}, {"interface", "Interface"}, {"trait", "Trait"}, {"enum", "Enum"}};
    return names[class->kind][is_capitalized];
}

RelativeClass relative_class_named(const String *name) {
    if (string_is_caseless(name, "self")) return RELATIVE_SELF;
    if (string_is_caseless(name, "parent")) return RELATIVE_PARENT;
    return string_is_caseless(name, "static") ? RELATIVE_STATIC : RELATIVE_NONE;
}

bool name_is_qualified(const String *name, size_t *class_length) {
    const char *colon = memrchr(name->bytes, ':', name->length);
    if (!colon || colon == name->bytes || colon[-1] != ':') return false;
    *class_length = (size_t)(colon - 1 - name->bytes);
    return true;
}

Class *class_relative_to(RelativeClass relative, Class *scope) {
    static const char *const names[] = {"", "self", "parent", "static"};
    Class *class = relative == RELATIVE_STATIC ? current_called_class() : scope;
    if (!class) {
        throw_error(CLASS(Error), "Cannot access \"%s\" when no class scope is active", names[relative]);
        return NULL;
    }
    if (relative != RELATIVE_PARENT) return class;
    if (!class->parent) throw_error(CLASS(Error), "Cannot access \"parent\" when current class scope has no parent");
    return class->parent;
}

static bool admit_constant(const ClassConstant *constant, Value *value) {
    const Type *type = &constant->declaration->type;
    if (!type_is_declared(type) || type_admit(type, value, constant->owner, constant->owner, true)) return true;
    String *text = type_to_string(type, NULL);
    throw_error(CLASS(TypeError), "Cannot assign %s to class constant %s::%s of type %s", value_type_name(*value),
                constant->owner->name->bytes, constant->declaration->name->bytes, text->bytes);
    string_release(text);
    return false;
}

const Value *class_constant_value(ClassConstant *constant) {
    if (LIKELY(constant->value.tag != TAG_UNDEFINED)) return &constant->value;
    const ConstantDeclaration *declaration = constant->declaration;
    Value value = declaration->modifiers & MODIFIER_ENUM_CASE
                      ? enum_make_case(constant)
                      : initializer_evaluate(&declaration->value, constant->owner);
    if (has_thrown() || !admit_constant(constant, &value)) {
        value_release(value);
        return NULL;
    }
    UNDO_SAVE(constant->value);
    if (constant->value.tag == TAG_UNDEFINED)
        constant->value = value;
    else
        value_release(value);
    return &constant->value;
}

static void deprecate_constant(ClassConstant *constant) {
    const ConstantDeclaration *declaration = constant->declaration;
    if (constant->is_being_reported || !attributes_find(&declaration->attributes, "Deprecated")) return;
    const char *kind = declaration->modifiers & MODIFIER_ENUM_CASE ? "Enum case" : "Constant";
    String *subject = string_format("%s %s::%s", kind, constant->owner->name->bytes, declaration->name->bytes);
    UNDO_SAVE(constant->is_being_reported);
    constant->is_being_reported = true;
    raise_deprecated_use(subject->bytes, &declaration->attributes, constant->owner,
                         constant->owner->flags & CLASS_BUILTIN);
    constant->is_being_reported = false;
    string_release(subject);
}

const Value *class_constant_fetch_as(Class *class, const char *written, String *name, Class *scope) {
    ClassConstant *constant = class_find_constant(class, name);
    if (!constant)
        throw_error(CLASS(Error), "Undefined constant %s::%s", written, name->bytes);
    else if (!member_is_visible(constant->declaration->modifiers, constant->owner, scope))
        throw_error(CLASS(Error), "Cannot access %s constant %s::%s", visibility_name(constant->declaration->modifiers),
                    written, name->bytes);
    else if (class->kind == KIND_TRAIT)
        throw_error(CLASS(Error), "Cannot access trait constant %s::%s directly", written, name->bytes);
    else
        deprecate_constant(constant);
    if (has_thrown() || !constant) return NULL;
    // As in PHP, a cycle is noticed at the second use from within a constant expression.
    bool is_nested = request.frame && (frame_code(request.frame)->flags & CODE_INITIALIZER);
    if (!is_nested || constant->value.tag != TAG_UNDEFINED) return class_constant_value(constant);
    if (constant->is_evaluating) {
        throw_error(CLASS(Error), "Cannot declare self-referencing constant %s::%s", written, name->bytes);
        return NULL;
    }
    UNDO_SAVE(constant->is_evaluating);
    constant->is_evaluating = true;
    const Value *value = class_constant_value(constant);
    constant->is_evaluating = false;
    return value;
}

const Value *class_constant_if_settled(const Class *class, String *name, Class *scope) {
    const ClassConstant *constant = class_find_constant(class, name);
    bool is_settled = constant && constant->value.tag && !constant->declaration->attributes.count &&
                      class->kind == KIND_CLASS &&
                      member_is_visible(constant->declaration->modifiers, constant->owner, scope);
    return is_settled ? &constant->value : NULL;
}

const Value *class_constant_fetch(Class *class, String *name, Class *scope) {
    return class_constant_fetch_as(class, class->name->bytes, name, scope);
}

static bool evaluate_default(const Property *property, Value *target) {
    const Initializer *initializer = &property->declaration->default_value;
    if (target->tag != TAG_UNDEFINED) return true;
    if (property->static_value) UNDO_SAVE(*target);
    if (!initializer_exists(initializer)) {
        *target = type_is_declared(&property->type) ? (Value){.bits = SLOT_NEVER_SET} : VALUE_NULL;
        return true;
    }
    Value value = initializer_evaluate(initializer, property->owner);
    if (has_thrown() || !property_admit(property, &value, true)) {
        value_release(value);
        return false;
    }
    value_replace(target, value);
    return true;
}

static bool evaluate_members(Class *class) {
    ARRAY_FOR_EACH(entry, class->constants) {
        if (!class_constant_value(entry.value.pointer)) return false;
    }
    for (uint32_t slot = 0; slot < class->slot_count; slot++) {
        const Property *property = class->slot_properties[slot];
        if (property->owner != class)
            value_replace(&class->defaults[slot], value_retain(class->parent->defaults[slot]));
        else if (!evaluate_default(property, &class->defaults[slot]))
            return false;
    }
    ARRAY_FOR_EACH(entry, class->properties) {
        const Property *property = entry.value.pointer;
        if (property->static_value && property->owner == class && !evaluate_default(property, property->static_value))
            return false;
    }
    return true;
}

bool class_initialize(Class *class) {
    if (LIKELY(class->flags & CLASS_INITIALIZED)) return true;
    UNDO_SAVE(class->flags);
    (class->flags & CLASS_BUILTIN ? undo_save_lasting : undo_save)(class->defaults, class->slot_count * sizeof(Value));
    Object *pending = exception_take();  // the class of a second exception is first used while one is pending
    bool is_ready = (!class->parent || class_initialize(class->parent)) && evaluate_members(class);
    exception_restore(pending);
    if (!is_ready) return false;
    class->flags |= CLASS_INITIALIZED;
    if (class->kind != KIND_CLASS || (class->flags & CLASS_ABSTRACT)) return true;
    class->flags |= CLASS_INSTANTIABLE | (class->handlers == &ordinary_handlers ? CLASS_PLAIN : 0);
    return true;
}

Property *class_static_property(Class *class, String *name, Class *scope, bool is_quiet) {
    Property *property = class_find_property(class, name);
    if (property && !property_is_visible(property, scope)) {
        if (!is_quiet)
            throw_error(CLASS(Error), "Cannot access %s property %s::$%s", visibility_name(property->modifiers),
                        class->name->bytes, name->bytes);
        return NULL;
    }
    if (!property || !property->static_value) {
        if (!is_quiet)
            throw_error(CLASS(Error), "Access to undeclared static property %s::$%s", class->name->bytes, name->bytes);
        return NULL;
    }
    if (!class_initialize(class)) return NULL;
    if (class->kind == KIND_TRAIT)
        raise_deprecated("Accessing static trait property %s::$%s is deprecated, it should only be accessed on a class "
                         "using the trait",
                         property->owner->name->bytes, name->bytes);
    return property;
}
