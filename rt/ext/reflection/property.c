// rt/ext/reflection/property.c: ReflectionProperty. Its holder is the name, and a dynamic property has a stand-in.
#include "rt/core/classes/property.h"

#include "rt/core/classes/lazy.h"
#include "rt/ext/reflection/reflection.h"

static const PropertyDeclaration undeclared = {0};
static PER_PROCESS Property dynamic_property = {
    .declaration = &undeclared, .modifiers = MODIFIER_PUBLIC, .slot = NO_SLOT};

static bool is_dynamic(const Property *property) { return property == &dynamic_property; }

static String *name_of(Object *self) { return reflected(self)->holder.string; }

static Class *declarer_of(Object *self) {
    const Property *property = reflected(self)->subject;
    return is_dynamic(property) ? reflected(self)->class : property->owner;
}

static Object *point_at(Object *reflector, Class *class, String *name, Property *property) {
    return reflector_set(reflector,
                         (Reflected){property ? property : &dynamic_property, class, .holder = value_string(name)},
                         name, property ? property->owner : class);
}

Object *reflect_property(Class *class, String *name, Property *property) {
    return point_at(object_new(CLASS(ReflectionProperty)), class, name, property);
}

static bool has_dynamic(Value object, String *name) {
    Array *present = object.tag == TAG_OBJECT ? object_properties(object.object, PURPOSE_VARIABLES) : array_empty();
    bool is_present = array_find_name(present, name);
    array_release(present);
    return is_present;
}

void php_ReflectionProperty____construct(Object *self, Value object_or_class, String *name) {
    Class *class = reflection_find_class(object_or_class, 0);
    if (!class) return;
    Property *property = reflection_find_property(class, name);
    if (property || has_dynamic(object_or_class, name))
        point_at(self, property ? property->owner : class, name, property);
    else
        throw_reflection("Property %s::$%s does not exist", class->name->bytes, name->bytes);
}

uint32_t reflection_property_modifiers(const Property *property) {
    uint32_t modifiers =
        property->modifiers & ~(uint32_t)(MODIFIER_PROMOTED | MODIFIER_SHADOWS_PRIVATE | MODIFIER_PUBLIC_SET);
    if (property->owner && property->owner->kind == KIND_INTERFACE) modifiers |= MODIFIER_ABSTRACT;
    return modifiers & MODIFIER_PRIVATE_SET ? modifiers | MODIFIER_FINAL : modifiers;
}

bool reflection_property_has_default(const Property *property) {
    if (is_dynamic(property) || (property->modifiers & MODIFIER_VIRTUAL)) return false;
    return !type_is_declared(&property->type) || initializer_exists(&property->declaration->default_value);
}

String *php_ReflectionProperty____toString(Object *self) {
    SUBJECT(Property, property, NULL);
    Buffer text = {0};
    reflection_describe_property(&text, is_dynamic(property) ? NULL : property, name_of(self), 0);
    return buffer_finish(&text);
}

String *php_ReflectionProperty__getName(Object *self) {
    SUBJECT(Property, property, NULL);
    return string_retain(name_of(self));
}

String *php_ReflectionProperty__getMangledName(Object *self) {
    SUBJECT(Property, property, NULL);
    return string_retain(is_dynamic(property) ? name_of(self) : property->mangled_name);
}

bool php_ReflectionProperty__isPublic(Object *self) {
    SUBJECT(Property, property, false);
    return property->modifiers & MODIFIER_PUBLIC;
}

bool php_ReflectionProperty__isPrivate(Object *self) {
    SUBJECT(Property, property, false);
    return property->modifiers & MODIFIER_PRIVATE;
}

bool php_ReflectionProperty__isProtected(Object *self) {
    SUBJECT(Property, property, false);
    return property->modifiers & MODIFIER_PROTECTED;
}

bool php_ReflectionProperty__isPrivateSet(Object *self) {
    SUBJECT(Property, property, false);
    return property->modifiers & MODIFIER_PRIVATE_SET;
}

bool php_ReflectionProperty__isProtectedSet(Object *self) {
    SUBJECT(Property, property, false);
    return property->modifiers & MODIFIER_PROTECTED_SET;
}

bool php_ReflectionProperty__isStatic(Object *self) {
    SUBJECT(Property, property, false);
    return property->modifiers & MODIFIER_STATIC;
}

bool php_ReflectionProperty__isReadOnly(Object *self) {
    SUBJECT(Property, property, false);
    return property->modifiers & MODIFIER_READONLY;
}

bool php_ReflectionProperty__isDefault(Object *self) {
    SUBJECT(Property, property, false);
    return !is_dynamic(property);
}

bool php_ReflectionProperty__isDynamic(Object *self) {
    SUBJECT(Property, property, false);
    return is_dynamic(property);
}

bool php_ReflectionProperty__isAbstract(Object *self) {
    SUBJECT(Property, property, false);
    return reflection_property_modifiers(property) & MODIFIER_ABSTRACT;
}

bool php_ReflectionProperty__isFinal(Object *self) {
    SUBJECT(Property, property, false);
    return reflection_property_modifiers(property) & MODIFIER_FINAL;
}

bool php_ReflectionProperty__isVirtual(Object *self) {
    SUBJECT(Property, property, false);
    return property->modifiers & MODIFIER_VIRTUAL;
}

bool php_ReflectionProperty__isPromoted(Object *self) {
    SUBJECT(Property, property, false);
    return property->modifiers & MODIFIER_PROMOTED;
}

int64_t php_ReflectionProperty__getModifiers(Object *self) {
    SUBJECT(Property, property, 0);
    return reflection_property_modifiers(property);
}

Object *php_ReflectionProperty__getDeclaringClass(Object *self) {
    SUBJECT(Property, property, NULL);
    return reflect_class(declarer_of(self));
}

Value php_ReflectionProperty__getDocComment(Object *self) {
    SUBJECT(Property, property, VALUE_NULL);
    return shared_or_false(property->declaration->doc_comment);
}

void php_ReflectionProperty__setAccessible(UNUSED Object *self, UNUSED bool accessible) {}

bool php_ReflectionProperty__hasType(Object *self) {
    SUBJECT(Property, property, false);
    return type_is_declared(&property->type);
}

Object *php_ReflectionProperty__getType(Object *self) {
    SUBJECT(Property, property, NULL);
    return reflect_type(&property->type);
}

Object *php_ReflectionProperty__getSettableType(Object *self) {
    SUBJECT(Property, property, NULL);
    const Function *setter = property->hooks[HOOK_SET];
    if (setter) return reflect_type(&setter->code->parameters[0].type);
    return reflect_type(property->modifiers & MODIFIER_VIRTUAL ? &(Type){.mask = TYPE_NEVER} : &property->type);
}

bool php_ReflectionProperty__hasDefaultValue(Object *self) {
    SUBJECT(Property, property, false);
    return reflection_property_has_default(property);
}

Value php_ReflectionProperty__getDefaultValue(Object *self) {
    SUBJECT(Property, property, VALUE_NULL);
    const Initializer *initializer = &property->declaration->default_value;
    if (!reflection_property_has_default(property))
        raise_deprecated("ReflectionProperty::getDefaultValue() for a property without a default value is deprecated, "
                         "use ReflectionProperty::hasDefaultValue() to check if the default value exists");
    return initializer_exists(initializer) ? initializer_evaluate(initializer, property->owner) : VALUE_NULL;
}

Array *php_ReflectionProperty__getAttributes(Object *self, String *name, int64_t flags) {
    SUBJECT(Property, property, NULL);
    return reflect_attributes((AttributeHost){&property->declaration->attributes, CONSTANT_Attribute__TARGET_PROPERTY,
                                              declarer_of(self), declarer_of(self)->declaration->file, false},
                              name, flags);
}

// Hooks.

static Function *hook_of(const Property *property, Object *type) {
    return property->hooks[type == enum_case(CLASS(PropertyHookType), "Get") ? HOOK_GET : HOOK_SET];
}

static Object *reflect_hook(Function *hook) { return hook ? reflect_method(hook->scope, hook, VALUE_UNDEFINED) : NULL; }

bool php_ReflectionProperty__hasHooks(Object *self) {
    SUBJECT(Property, property, false);
    return property_has_hooks(property);
}

bool php_ReflectionProperty__hasHook(Object *self, Object *type) {
    SUBJECT(Property, property, false);
    return hook_of(property, type);
}

Object *php_ReflectionProperty__getHook(Object *self, Object *type) {
    SUBJECT(Property, property, NULL);
    return reflect_hook(hook_of(property, type));
}

Array *php_ReflectionProperty__getHooks(Object *self) {
    SUBJECT(Property, property, NULL);
    Array *hooks = array_new(0);
    for (HookKind kind = 0; kind < HOOK_COUNT; kind++)
        if (property->hooks[kind])
            array_set_c(hooks, kind == HOOK_GET ? "get" : "set", value_object(reflect_hook(property->hooks[kind])));
    return hooks;
}

// Values.

static bool suits(Object *self, const Object *object) {
    if (!object)
        throw_argument_error(CLASS(TypeError), 1, "must be provided for instance properties");
    else if (!object_is(object, declarer_of(self)))
        throw_reflection("Given object is not an instance of the class this property was declared in");
    return !has_thrown();
}

Value php_ReflectionProperty__getValue(Object *self, Object *object) {
    SUBJECT(Property, property, VALUE_NULL);
    if (!property->static_value)
        return suits(self, object) ? object_read(object, name_of(self), reflected(self)->class, FETCH_READ)
                                   : VALUE_NULL;
    if (!class_initialize(reflected(self)->class)) return VALUE_NULL;
    if (property->static_value->tag) return value_copy(*property->static_value);
    throw_error(CLASS(Error), "Typed static property %s::$%s must not be accessed before initialization",
                property->owner->name->bytes, property->name->bytes);
    return VALUE_NULL;
}

static void set_static(Object *self, const Property *property, Value first, Value second) {
    if (!second.tag)
        raise_deprecated("Calling ReflectionProperty::setValue() with a single argument is deprecated");
    else if (first.tag != TAG_NULL && first.tag != TAG_OBJECT)
        raise_deprecated(
            "Calling ReflectionProperty::setValue() with a 1st argument which is not null or an object is deprecated");
    if (!has_thrown() && class_initialize(reflected(self)->class))
        property_store(property, property->static_value, value_retain(second.tag ? second : first), NULL);
}

void php_ReflectionProperty__setValue(Object *self, Value object_or_value, Value value) {
    SUBJECT(Property, property, );
    if (property->static_value)
        set_static(self, property, object_or_value, value);
    else if (!value.tag)
        throw_error(CLASS(ArgumentCountError), "ReflectionProperty::setValue() expects exactly 2 arguments, 1 given");
    else if (object_or_value.tag != TAG_OBJECT)
        throw_argument_error(CLASS(TypeError), 1, "must be of type object, %s given", value_name(object_or_value));
    else
        object_write(object_or_value.object, name_of(self), reflected(self)->class, value_retain(value));
}

bool php_ReflectionProperty__isInitialized(Object *self, Object *object) {
    SUBJECT(Property, property, false);
    if (property->static_value) return class_initialize(reflected(self)->class) && property->static_value->tag;
    return suits(self, object) && object_has(object, name_of(self), reflected(self)->class, PRESENCE_EXISTS);
}

// The property as the object's class has it, which may have gained hooks. NULL if it is dynamic there.
static const Property *effective(Object *self, const Object *object) {
    const Property *property = reflected(self)->subject;
    return property->modifiers & MODIFIER_PRIVATE ? property : reflection_find_property(object->class, name_of(self));
}

// Inside its own hook a property means its backing value, so raw access is made under a frame that is that hook's.
static void enter_hook(Frame *frame, Code *code, const Property *property, HookKind kind, Object *object) {
    *frame = (Frame){.caller = request.frame, .function = &code->function, .receiver = object};
    if (!property || !property->hooks[kind]) return;
    *code = (Code){.function = {.code = code, .name = property->hooks[kind]->name, .scope = property->owner},
                   .flags = CODE_BUILTIN | CODE_HOOK | CODE_FILE};
    request.frame = frame;
}

static bool allows_raw_access(Object *self, const Object *object, const char *method) {
    SUBJECT(Property, property, false);
    if (!suits(self, object)) return false;
    const Property *actual = property->static_value ? property : effective(self, object);
    if (actual && actual->static_value) throw_reflection("May not use %s on static properties", method);
    return !has_thrown();
}

Value php_ReflectionProperty__getRawValue(Object *self, Object *object) {
    if (!allows_raw_access(self, object, "getRawValue")) return VALUE_NULL;
    Frame frame;
    Code code;
    enter_hook(&frame, &code, effective(self, object), HOOK_GET, object);
    Value value = object_read(object, name_of(self), reflected(self)->class, FETCH_READ);
    request.frame = frame.caller;
    return value;
}

static void write_raw(Object *self, Object *object, Value value) {
    Frame frame;
    Code code;
    enter_hook(&frame, &code, effective(self, object), HOOK_SET, object);
    object_write(object, name_of(self), reflected(self)->class, value_retain(value));
    request.frame = frame.caller;
}

void php_ReflectionProperty__setRawValue(Object *self, Object *object, Value value) {
    if (allows_raw_access(self, object, "setRawValue")) write_raw(self, object, value);
}

// Lazy objects.

static bool is_of_reflected_class(Object *self, const Object *object) {
    const Class *class = reflected(self)->class;
    if (!object_is(object, class))
        throw_argument_error(CLASS(TypeError), 1, "must be of type %s, %s given", class->name->bytes,
                             object->class->name->bytes);
    return !has_thrown();
}

// The property, if it has a slot that can be lazy. NULL after throwing.
static const Property *lazy_capable(Object *self, const Object *object, const char *method) {
    if (!reflected_subject(self) || !is_of_reflected_class(self, object)) return NULL;
    const Class *class = reflected(self)->class;
    const Property *property = effective(self, object);
    const char *kind = !property                   ? "dynamic"
                       : property->static_value    ? "static"
                       : property->slot == NO_SLOT ? "virtual"
                                                   : NULL;
    if (kind)
        throw_reflection("Can not use %s on %s property %s::$%s", method, kind,
                         (property ? property->owner : class)->name->bytes, name_of(self)->bytes);
    else if (object->class->handlers->write_property)
        throw_reflection("Can not use %s on internal class %s", method, object->class->name->bytes);
    return has_thrown() ? NULL : property;
}

void php_ReflectionProperty__setRawValueWithoutLazyInitialization(Object *self, Object *object, Value value) {
    const Property *property = lazy_capable(self, object, "setRawValueWithoutLazyInitialization");
    if (!property) return;
    object = object_retain(lazy_follow(object));
    Value *slot = &object->slots[property->slot];
    bool was_lazy = lazy_intercepts(object, slot);
    if (was_lazy) slot->bits = SLOT_NEVER_SET;
    write_raw(self, object, value);
    if (was_lazy && !slot->tag && lazy_is_pending(object)) slot->bits |= SLOT_LAZY;
    lazy_settle_if_complete(object);
    object_release(object);
}

void php_ReflectionProperty__skipLazyInitialization(Object *self, Object *object) {
    const Property *property = lazy_capable(self, object, "skipLazyInitialization");
    object = lazy_follow(object);
    if (!property || !lazy_intercepts(object, &object->slots[property->slot])) return;
    object->slots[property->slot] = value_retain(object->class->defaults[property->slot]);
    lazy_settle_if_complete(object);
}

bool php_ReflectionProperty__isLazy(Object *self, Object *object) {
    SUBJECT(Property, property, false);
    if (!is_of_reflected_class(self, object)) return false;
    object = lazy_follow(object);
    return property->slot != NO_SLOT && object_is(object, property->owner) &&
           lazy_intercepts(object, &object->slots[property->slot]);
}
