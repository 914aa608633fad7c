// rt/ext/reflection/class.c: what ReflectionClass says of a class as a whole, and ReflectionObject.
#include "rt/ext/reflection/reflection.h"

Object *reflect_class(Class *class) {
    Class *kind = class->kind == KIND_ENUM ? CLASS(ReflectionEnum) : CLASS(ReflectionClass);
    return reflector_new(kind, (Reflected){.subject = class}, class->name, NULL);
}

Object *reflect_class_or_null(Class *class) { return class ? reflect_class(class) : NULL; }

void php_ReflectionClass____construct(Object *self, Value object_or_class) {
    Class *class = reflection_find_class(object_or_class, -1);
    if (class) reflector_set(self, (Reflected){.subject = class}, class->name, NULL);
}

void php_ReflectionObject____construct(Object *self, Object *object) {
    reflector_set(self, (Reflected){object->class, .holder = value_object(object)}, object->class->name, NULL);
}

void php_ReflectionClass____clone(UNUSED Object *self) { throw_reflection("Cannot clone object using __clone()"); }

String *php_ReflectionClass____toString(Object *self) {
    SUBJECT(Class, class, NULL);
    Value object = reflected(self)->holder;
    Buffer text = {0};
    reflection_describe_class(&text, class, object.tag == TAG_OBJECT ? object.object : NULL, 0);
    return buffer_finish(&text);
}

static bool class_is_abstract(const Class *class) {
    ARRAY_FOR_EACH(entry, class->methods) {
        if (((Function *)entry.value.pointer)->modifiers & MODIFIER_ABSTRACT) return true;
    }
    ARRAY_FOR_EACH(entry, class->properties) {
        if (reflection_property_modifiers(entry.value.pointer) & MODIFIER_ABSTRACT) return true;
    }
    return class->flags & CLASS_ABSTRACT;
}

static bool is_concrete(const Class *class) { return class->kind == KIND_CLASS && !(class->flags & CLASS_ABSTRACT); }

static bool is_builtin(const Class *class) { return class->flags & CLASS_BUILTIN; }

static bool is_final(const Class *class) { return class->flags & CLASS_FINAL; }

static bool is_public_or_absent(const Function *method) { return !method || (method->modifiers & MODIFIER_PUBLIC); }

bool class_is_iterable(const Class *class) { return class_is_subtype(class, &class_Traversable); }

String *php_ReflectionClass__getName(Object *self) {
    SUBJECT(Class, class, NULL);
    return string_retain(class->name);
}

bool php_ReflectionClass__inNamespace(Object *self) {
    SUBJECT(Class, class, false);
    return memchr(class->name->bytes, '\\', class->name->length);
}

String *php_ReflectionClass__getNamespaceName(Object *self) {
    SUBJECT(Class, class, NULL);
    return reflection_namespace_of(class->name);
}

String *php_ReflectionClass__getShortName(Object *self) {
    SUBJECT(Class, class, NULL);
    return reflection_short_name_of(class->name);
}

bool php_ReflectionClass__isInternal(Object *self) {
    SUBJECT(Class, class, false);
    return is_builtin(class);
}

bool php_ReflectionClass__isUserDefined(Object *self) {
    SUBJECT(Class, class, false);
    return !is_builtin(class);
}

bool php_ReflectionClass__isAnonymous(Object *self) {
    SUBJECT(Class, class, false);
    return class->flags & CLASS_ANONYMOUS;
}

bool php_ReflectionClass__isInstantiable(Object *self) {
    SUBJECT(Class, class, false);
    return is_concrete(class) && is_public_or_absent(class->magic.construct);
}

bool php_ReflectionClass__isCloneable(Object *self) {
    SUBJECT(Class, class, false);
    return is_concrete(class) &&
           (class->magic.clone ? is_public_or_absent(class->magic.clone) : !(class->flags & CLASS_NOT_CLONEABLE));
}

bool php_ReflectionClass__isInterface(Object *self) {
    SUBJECT(Class, class, false);
    return class->kind == KIND_INTERFACE;
}

bool php_ReflectionClass__isTrait(Object *self) {
    SUBJECT(Class, class, false);
    return class->kind == KIND_TRAIT;
}

bool php_ReflectionClass__isEnum(Object *self) {
    SUBJECT(Class, class, false);
    return class->kind == KIND_ENUM;
}

bool php_ReflectionClass__isAbstract(Object *self) {
    SUBJECT(Class, class, false);
    return class_is_abstract(class);
}

bool php_ReflectionClass__isFinal(Object *self) {
    SUBJECT(Class, class, false);
    return is_final(class);
}

bool php_ReflectionClass__isReadOnly(Object *self) {
    SUBJECT(Class, class, false);
    return class->flags & CLASS_READONLY;
}

bool php_ReflectionClass__isIterable(Object *self) {
    SUBJECT(Class, class, false);
    return (is_concrete(class) || class->kind == KIND_ENUM) && class_is_iterable(class);
}

int64_t php_ReflectionClass__getModifiers(Object *self) {
    SUBJECT(Class, class, 0);
    return (is_final(class) ? CONSTANT_ReflectionClass__IS_FINAL : 0) |
           (class->flags & CLASS_ABSTRACT ? CONSTANT_ReflectionClass__IS_EXPLICIT_ABSTRACT : 0) |
           (class->flags & CLASS_READONLY ? CONSTANT_ReflectionClass__IS_READONLY : 0);
}

Value php_ReflectionClass__getFileName(Object *self) {
    SUBJECT(Class, class, VALUE_NULL);
    return shared_or_false(class->declaration->file);
}

Value php_ReflectionClass__getStartLine(Object *self) {
    SUBJECT(Class, class, VALUE_NULL);
    return is_builtin(class) ? VALUE_FALSE : value_int(class->declaration->line);
}

Value php_ReflectionClass__getEndLine(Object *self) {
    SUBJECT(Class, class, VALUE_NULL);
    return is_builtin(class) ? VALUE_FALSE : value_int(class->declaration->end_line);
}

Value php_ReflectionClass__getDocComment(Object *self) {
    SUBJECT(Class, class, VALUE_NULL);
    return shared_or_false(class->declaration->doc_comment);
}

Object *php_ReflectionClass__getExtension(Object *self) {
    SUBJECT(Class, class, NULL);
    return reflect_extension(class->declaration->extension);
}

Value php_ReflectionClass__getExtensionName(Object *self) {
    SUBJECT(Class, class, VALUE_NULL);
    return c_text_or_false(class->declaration->extension);
}

Array *php_ReflectionClass__getAttributes(Object *self, String *name, int64_t flags) {
    SUBJECT(Class, class, NULL);
    return reflect_attributes((AttributeHost){&class->declaration->attributes, CONSTANT_Attribute__TARGET_CLASS, class,
                                              class->declaration->file, false},
                              name, flags);
}

// Ancestors.

static Array *reflectors_by_name(Class *const *classes, uint32_t count) {
    Array *reflectors = array_new(0);
    for (uint32_t i = 0; i < count; i++)
        array_set(reflectors, key_name(classes[i]->name), value_object(reflect_class(classes[i])));
    return reflectors;
}

static Array *names_of(Class *const *classes, uint32_t count) {
    Array *names = array_new(count);
    for (uint32_t i = 0; i < count; i++) array_append(names, value_string(string_retain(classes[i]->name)));
    return names;
}

Array *php_ReflectionClass__getInterfaces(Object *self) {
    SUBJECT(Class, class, NULL);
    return reflectors_by_name(class->interfaces, class->interface_count);
}

Array *php_ReflectionClass__getInterfaceNames(Object *self) {
    SUBJECT(Class, class, NULL);
    return names_of(class->interfaces, class->interface_count);
}

Array *php_ReflectionClass__getTraits(Object *self) {
    SUBJECT(Class, class, NULL);
    return reflectors_by_name(class->traits, class->trait_count);
}

Array *php_ReflectionClass__getTraitNames(Object *self) {
    SUBJECT(Class, class, NULL);
    return names_of(class->traits, class->trait_count);
}

Array *php_ReflectionClass__getTraitAliases(Object *self) {
    SUBJECT(Class, class, NULL);
    Array *aliases = array_new(0);
    for (uint32_t i = 0; i < class->declaration->rule_count; i++) {
        const TraitRule *rule = &class->declaration->rules[i];
        const String *trait = rule->trait;
        for (uint32_t j = 0; !trait && j < class->trait_count; j++)
            if (class_find_method(class->traits[j], rule->method)) trait = class->traits[j]->name;
        if (rule->alias && trait)
            array_set(aliases, key_name(rule->alias),
                      value_string(string_format("%s::%s", trait->bytes, rule->method->bytes)));
    }
    return aliases;
}

Value php_ReflectionClass__getParentClass(Object *self) {
    SUBJECT(Class, class, VALUE_NULL);
    return class->parent ? value_object(reflect_class(class->parent)) : VALUE_FALSE;
}

bool php_ReflectionClass__isInstance(Object *self, Object *object) {
    SUBJECT(Class, class, false);
    return object_is(object, class);
}

// The class that an argument names or reflects. NULL after throwing.
static Class *class_of_argument(Value argument, const char *kind, int64_t code) {
    Class *class = argument.tag == TAG_OBJECT ? reflected(argument.object)->subject : class_load(argument.string);
    if (class || has_thrown()) return class;
    if (argument.tag == TAG_OBJECT)
        throw_error(CLASS(Error), "Internal error: Failed to retrieve the argument's reflection object");
    else
        throw_with_code(CLASS(ReflectionException), code, "%s \"%s\" does not exist", kind, argument.string->bytes);
    return NULL;
}

bool php_ReflectionClass__isSubclassOf(Object *self, Value other) {
    const Class *ancestor = class_of_argument(other, "Class", -1), *class = ancestor ? reflected_subject(self) : NULL;
    return class && class != ancestor && class_is_subtype(class, ancestor);
}

bool php_ReflectionClass__implementsInterface(Object *self, Value interface) {
    const Class *ancestor = class_of_argument(interface, "Interface", 0),
                *class = ancestor ? reflected_subject(self) : NULL;
    if (class && ancestor->kind != KIND_INTERFACE) throw_reflection("%s is not an interface", ancestor->name->bytes);
    return class && class_is_subtype(class, ancestor);
}

// Making objects.

Object *php_ReflectionClass__newInstanceArgs(Object *self, Array *args) {
    SUBJECT(Class, class, NULL);
    Function *constructor = class->magic.construct;
    Object *object = object_new(class);
    if (!object) return NULL;
    if (class->handlers->refuses_new)
        throw_error(CLASS(Error), "%s", class->handlers->refuses_new);
    else if (!is_public_or_absent(constructor))
        throw_reflection("Access to non-public constructor of class %s", class->name->bytes);
    else if (constructor)
        value_release(function_call_with_array(constructor, object, args));
    else if (array_count(args))
        throw_reflection("Class %s does not have a constructor, so you cannot pass any constructor arguments",
                         class->name->bytes);
    if (has_thrown()) object->header.flags |= OBJECT_DESTRUCTED;
    return object;
}

Object *php_ReflectionClass__newInstance(Object *self, Variadic args) {
    Array *arguments = variadic_to_array(args);
    Object *object = php_ReflectionClass__newInstanceArgs(self, arguments);
    array_release(arguments);
    return object;
}

Object *php_ReflectionClass__newInstanceWithoutConstructor(Object *self) {
    SUBJECT(Class, class, NULL);
    if (!is_builtin(class) || !(class->flags & CLASS_FINAL) ||
        !(class->handlers->native_size || class->handlers->create))
        return object_new(class);
    throw_reflection(
        "Class %s is an internal class marked as final that cannot be instantiated without invoking its constructor",
        class->name->bytes);
    return NULL;
}
