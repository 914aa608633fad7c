// rt/ext/reflection/class_members.c: the methods of ReflectionClass on methods, properties and constants.
#include "rt/core/classes/lazy.h"
#include "rt/core/classes/property.h"
#include "rt/ext/reflection/reflection.h"

static bool passes(Value filter, uint32_t modifiers) { return filter.tag == TAG_NULL || (filter.integer & modifiers); }

// Methods.

static bool is_invoke(const Class *class, const String *name) {
    return class == &class_Closure && string_is_caseless(name, "__invoke");
}

// Without a closure to take the signature from, __invoke has no parameters.
static Object *reflect_invoke(Object *self) {
    static PER_PROCESS Code blank = {.function = {.code = &blank, .modifiers = MODIFIER_PUBLIC}, .flags = CODE_BUILTIN};
    blank.function.name = LITERAL("__invoke");
    blank.function.scope = CLASS(Closure);
    Value object = reflected(self)->holder;
    Callable invoke =
        object.tag == TAG_OBJECT ? closure_invoke_method(object.object) : (Callable){.function = &blank.function};
    Object *reflector = reflect_method(CLASS(Closure), invoke.function, invoke.holder);
    callable_release(&invoke);
    return reflector;
}

Object *php_ReflectionClass__getConstructor(Object *self) {
    SUBJECT(Class, class, NULL);
    return class->magic.construct ? reflect_method(class, class->magic.construct, VALUE_UNDEFINED) : NULL;
}

bool php_ReflectionClass__hasMethod(Object *self, String *name) {
    SUBJECT(Class, class, false);
    return class_find_method(class, name) || is_invoke(class, name);
}

Object *php_ReflectionClass__getMethod(Object *self, String *name) {
    SUBJECT(Class, class, NULL);
    if (is_invoke(class, name)) return reflect_invoke(self);
    Function *method = reflection_find_method(class, VALUE_NULL, name, NULL);
    return method ? reflect_method(class, method, VALUE_UNDEFINED) : NULL;
}

Array *php_ReflectionClass__getMethods(Object *self, Value filter) {
    SUBJECT(Class, class, NULL);
    Array *methods = array_new(0);
    ARRAY_FOR_EACH(entry, class->methods) {
        Function *method = entry.value.pointer;
        bool is_hidden = (method->modifiers & MODIFIER_PRIVATE) && method->scope != class;
        if (!is_hidden && passes(filter, method->modifiers))
            array_append(methods, value_object(reflect_method(class, method, VALUE_UNDEFINED)));
    }
    if (class == &class_Closure && passes(filter, MODIFIER_PUBLIC))
        array_append(methods, value_object(reflect_invoke(self)));
    return methods;
}

// Properties.

Property *reflection_find_property(const Class *class, String *name) {
    Property *property = class_find_property(class, name);
    return property && (!(property->modifiers & MODIFIER_PRIVATE) || property->owner == class) ? property : NULL;
}

bool php_ReflectionClass__hasProperty(Object *self, String *name) {
    SUBJECT(Class, class, false);
    Value object = reflected(self)->holder;
    if (class_find_property(class, name)) return reflection_find_property(class, name);
    return object.tag == TAG_OBJECT && object_has(object.object, name, NULL, PRESENCE_EXISTS);
}

// Of the reflected object, if there is one.
static Array *all_properties(Object *self) {
    Value object = reflected(self)->holder;
    if (object.tag != TAG_OBJECT) return array_empty();
    return object_properties(object.object, lazy_is_pending(object.object) ? PURPOSE_CAST : PURPOSE_VARIABLES);
}

// For a name of the form Base::property.
static Object *reflect_qualified_property(Class *class, String *name, size_t class_length) {
    String *written = string_slice(name, 0, class_length), *class_name = string_lower(written);
    String *bare = string_slice(name, class_length + 2, name->length - class_length - 2);
    Class *base = reflection_find_class(value_string(class_name), -1);
    Property *property = base ? reflection_find_property(base, bare) : NULL;
    if (base && !class_is_subtype(class, base))
        throw_with_code(CLASS(ReflectionException), -1,
                        "Fully qualified property name %s::$%s does not specify a base class of %s", base->name->bytes,
                        bare->bytes, class->name->bytes);
    else if (base && !property)
        throw_reflection("Property %s::$%s does not exist", base->name->bytes, bare->bytes);
    string_release(written);
    string_release(class_name);
    string_release(bare);
    return property && !has_thrown() ? reflect_property(base, property->name, property) : NULL;
}

Object *php_ReflectionClass__getProperty(Object *self, String *name) {
    SUBJECT(Class, class, NULL);
    Property *property = reflection_find_property(class, name);
    if (property) return reflect_property(class, name, property);
    Array *present = all_properties(self);
    bool is_dynamic = array_find_name(present, name);
    array_release(present);
    if (is_dynamic) return reflect_property(class, name, NULL);
    const char *colons = strstr(name->bytes, "::");
    if (colons) return reflect_qualified_property(class, name, (size_t)(colons - name->bytes));
    throw_reflection("Property %s::$%s does not exist", class->name->bytes, name->bytes);
    return NULL;
}

Array *php_ReflectionClass__getProperties(Object *self, Value filter) {
    SUBJECT(Class, class, NULL);
    Array *properties = array_new(0), *present = passes(filter, MODIFIER_PUBLIC) ? all_properties(self) : array_empty();
    ARRAY_FOR_EACH(entry, class->properties) {
        Property *property = reflection_find_property(class, entry.key.string);
        if (property && passes(filter, reflection_property_modifiers(property)))
            array_append(properties, value_object(reflect_property(class, property->name, property)));
    }
    ARRAY_FOR_EACH(entry, present) {
        String *name = entry.key.string;
        if (name && (name->bytes[0] || !name->length) && !reflection_find_property(class, name))
            array_append(properties, value_object(reflect_property(class, name, NULL)));
    }
    array_release(present);
    return properties;
}

Array *php_ReflectionClass__getStaticProperties(Object *self) {
    SUBJECT(Class, class, NULL);
    if (!class_initialize(class)) return NULL;
    Array *values = array_new(0);
    ARRAY_FOR_EACH(entry, class->properties) {
        const Property *property = reflection_find_property(class, entry.key.string);
        if (property && property->static_value && property->static_value->tag)
            array_set(values, entry.key, value_copy(*property->static_value));
    }
    return values;
}

static const Property *find_static(Class *class, String *name) {
    const Property *property = class_initialize(class) ? reflection_find_property(class, name) : NULL;
    return property && property->static_value ? property : NULL;
}

Value php_ReflectionClass__getStaticPropertyValue(Object *self, String *name, Value fallback) {
    SUBJECT(Class, class, VALUE_NULL);
    const Property *property = find_static(class, name);
    if (has_thrown()) return VALUE_NULL;
    if (property && property->static_value->tag) return value_copy(*property->static_value);
    if (fallback.tag) return value_retain(fallback);
    if (property)
        throw_error(CLASS(Error), "Typed property %s::$%s must not be accessed before initialization",
                    property->owner->name->bytes, name->bytes);
    else
        throw_reflection("Property %s::$%s does not exist", class->name->bytes, name->bytes);
    return VALUE_NULL;
}

void php_ReflectionClass__setStaticPropertyValue(Object *self, String *name, Value value) {
    SUBJECT(Class, class, );
    const Property *property = find_static(class, name);
    if (property)
        property_store(property, property->static_value, value_retain(value), NULL);
    else if (!has_thrown())
        throw_reflection("Class %s does not have a property named %s", class->name->bytes, name->bytes);
}

static void add_defaults(Array *defaults, const Class *class, uint32_t static_modifier) {
    ARRAY_FOR_EACH(entry, class->properties) {
        const Property *property = reflection_find_property(class, entry.key.string);
        if (!property || (property->modifiers & MODIFIER_STATIC) != static_modifier ||
            !reflection_property_has_default(property))
            continue;
        const Initializer *initializer = &property->declaration->default_value;
        array_set(defaults, entry.key,
                  !static_modifier                  ? value_retain(class->defaults[property->slot])
                  : initializer_exists(initializer) ? initializer_evaluate(initializer, property->owner)
                                                    : VALUE_NULL);
    }
}

Array *php_ReflectionClass__getDefaultProperties(Object *self) {
    SUBJECT(Class, class, NULL);
    if (!class_initialize(class)) return NULL;
    Array *defaults = array_new(0);
    add_defaults(defaults, class, MODIFIER_STATIC);
    add_defaults(defaults, class, 0);
    return defaults;
}

// Constants.

bool php_ReflectionClass__hasConstant(Object *self, String *name) {
    SUBJECT(Class, class, false);
    return class_find_constant(class, name);
}

Array *php_ReflectionClass__getConstants(Object *self, Value filter) {
    SUBJECT(Class, class, NULL);
    Array *values = array_new(0);
    ARRAY_FOR_EACH(entry, class->constants) {
        ClassConstant *constant = entry.value.pointer;
        if (!class_constant_value(constant)) break;
        if (passes(filter, constant->declaration->modifiers))
            array_set(values, entry.key, value_retain(constant->value));
    }
    return values;
}

Array *php_ReflectionClass__getReflectionConstants(Object *self, Value filter) {
    SUBJECT(Class, class, NULL);
    Array *reflectors = array_new(0);
    ARRAY_FOR_EACH(entry, class->constants) {
        ClassConstant *constant = entry.value.pointer;
        if (passes(filter, constant->declaration->modifiers))
            array_append(reflectors, value_object(reflect_class_constant(CLASS(ReflectionClassConstant), constant)));
    }
    return reflectors;
}

Value php_ReflectionClass__getConstant(Object *self, String *name) {
    SUBJECT(Class, class, VALUE_NULL);
    ARRAY_FOR_EACH(entry, class->constants) {
        if (!class_constant_value(entry.value.pointer)) return VALUE_NULL;
    }
    const ClassConstant *constant = class_find_constant(class, name);
    if (constant) return value_retain(constant->value);
    raise_deprecated("ReflectionClass::getConstant() for a non-existent constant is deprecated, use "
                     "ReflectionClass::hasConstant() to check if the constant exists");
    return VALUE_FALSE;
}

Value php_ReflectionClass__getReflectionConstant(Object *self, String *name) {
    SUBJECT(Class, class, VALUE_NULL);
    ClassConstant *constant = class_find_constant(class, name);
    return constant ? value_object(reflect_class_constant(CLASS(ReflectionClassConstant), constant)) : VALUE_FALSE;
}
