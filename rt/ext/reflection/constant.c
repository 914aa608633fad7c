// rt/ext/reflection/constant.c: ReflectionClassConstant and ReflectionConstant.
#include "rt/ext/reflection/reflection.h"

static Object *point_at(Object *reflector, ClassConstant *constant) {
    return reflector_set(reflector, (Reflected){.subject = constant}, constant->declaration->name, constant->owner);
}

Object *reflect_class_constant(Class *reflector_class, ClassConstant *constant) {
    return point_at(object_new(reflector_class), constant);
}

void php_ReflectionClassConstant____construct(Object *self, Value object_or_class, String *name) {
    const Class *class = reflection_find_class(object_or_class, 0);
    ClassConstant *constant = class ? class_find_constant(class, name) : NULL;
    if (constant)
        point_at(self, constant);
    else if (class)
        throw_reflection("Constant %s::%s does not exist", class->name->bytes, name->bytes);
}

String *php_ReflectionClassConstant__getName(Object *self) {
    SUBJECT(ClassConstant, constant, NULL);
    Value name = value_deref(self->slots[SLOT_ReflectionClassConstant__name]);
    if (name.tag) return name.tag == TAG_STRING ? string_retain(name.string) : string_empty();
    throw_error(CLASS(Error),
                "Typed property ReflectionClassConstant::$name must not be accessed before initialization");
    return NULL;
}

String *php_ReflectionClassConstant____toString(Object *self) {
    string_release(php_ReflectionClassConstant__getName(self));
    Buffer text = {0};
    if (!has_thrown()) reflection_describe_class_constant(&text, reflected(self)->subject, 0);
    return buffer_finish(&text);
}

Value php_ReflectionClassConstant__getValue(Object *self) {
    SUBJECT(ClassConstant, constant, VALUE_NULL);
    return class_constant_value(constant) ? value_retain(constant->value) : VALUE_NULL;
}

bool php_ReflectionClassConstant__isPublic(Object *self) {
    SUBJECT(ClassConstant, constant, false);
    return constant->declaration->modifiers & MODIFIER_PUBLIC;
}

bool php_ReflectionClassConstant__isPrivate(Object *self) {
    SUBJECT(ClassConstant, constant, false);
    return constant->declaration->modifiers & MODIFIER_PRIVATE;
}

bool php_ReflectionClassConstant__isProtected(Object *self) {
    SUBJECT(ClassConstant, constant, false);
    return constant->declaration->modifiers & MODIFIER_PROTECTED;
}

bool php_ReflectionClassConstant__isFinal(Object *self) {
    SUBJECT(ClassConstant, constant, false);
    return constant->declaration->modifiers & MODIFIER_FINAL;
}

bool php_ReflectionClassConstant__isEnumCase(Object *self) {
    SUBJECT(ClassConstant, constant, false);
    return constant->declaration->modifiers & MODIFIER_ENUM_CASE;
}

bool php_ReflectionClassConstant__isDeprecated(Object *self) {
    SUBJECT(ClassConstant, constant, false);
    return attributes_find(&constant->declaration->attributes, "Deprecated");
}

int64_t php_ReflectionClassConstant__getModifiers(Object *self) {
    SUBJECT(ClassConstant, constant, 0);
    return constant->declaration->modifiers & (MODIFIER_VISIBILITY | MODIFIER_FINAL);
}

Object *php_ReflectionClassConstant__getDeclaringClass(Object *self) {
    SUBJECT(ClassConstant, constant, NULL);
    return reflect_class(constant->owner);
}

Value php_ReflectionClassConstant__getDocComment(Object *self) {
    SUBJECT(ClassConstant, constant, VALUE_NULL);
    return shared_or_false(constant->declaration->doc_comment);
}

bool php_ReflectionClassConstant__hasType(Object *self) {
    SUBJECT(ClassConstant, constant, false);
    return type_is_declared(&constant->declaration->type);
}

Object *php_ReflectionClassConstant__getType(Object *self) {
    SUBJECT(ClassConstant, constant, NULL);
    return reflect_type(&constant->declaration->type);
}

Array *php_ReflectionClassConstant__getAttributes(Object *self, String *name, int64_t flags) {
    SUBJECT(ClassConstant, constant, NULL);
    return reflect_attributes((AttributeHost){&constant->declaration->attributes,
                                              CONSTANT_Attribute__TARGET_CLASS_CONSTANT, constant->owner,
                                              constant->owner->declaration->file, false},
                              name, flags);
}

void php_ReflectionConstant____construct(Object *self, String *name) {
    Constant *constant = constant_find(name);
    if (constant)
        reflector_set(self, (Reflected){.subject = constant}, name, NULL);
    else
        throw_reflection("Constant \"%s\" does not exist", name->bytes);
}

String *php_ReflectionConstant____toString(Object *self) {
    SUBJECT(Constant, constant, NULL);
    Buffer text = {0};
    reflection_describe_constant(&text, constant, 0);
    return buffer_finish(&text);
}

String *php_ReflectionConstant__getName(Object *self) {
    SUBJECT(Constant, constant, NULL);
    return string_retain(constant->name);
}

String *php_ReflectionConstant__getNamespaceName(Object *self) {
    SUBJECT(Constant, constant, NULL);
    return reflection_namespace_of(constant->name);
}

String *php_ReflectionConstant__getShortName(Object *self) {
    SUBJECT(Constant, constant, NULL);
    return reflection_short_name_of(constant->name);
}

Value php_ReflectionConstant__getValue(Object *self) {
    SUBJECT(Constant, constant, VALUE_NULL);
    return value_retain(*constant_value(constant));
}

bool php_ReflectionConstant__isDeprecated(Object *self) {
    SUBJECT(Constant, constant, false);
    return constant_is_deprecated(constant);
}

Value php_ReflectionConstant__getFileName(Object *self) {
    SUBJECT(Constant, constant, VALUE_NULL);
    return shared_or_false(constant->file);
}

Object *php_ReflectionConstant__getExtension(Object *self) {
    SUBJECT(Constant, constant, NULL);
    return reflect_extension(constant->extension);
}

Value php_ReflectionConstant__getExtensionName(Object *self) {
    SUBJECT(Constant, constant, VALUE_NULL);
    return c_text_or_false(constant->extension);
}

Array *php_ReflectionConstant__getAttributes(Object *self, String *name, int64_t flags) {
    SUBJECT(Constant, constant, NULL);
    return reflect_attributes(
        (AttributeHost){&constant->attributes, CONSTANT_Attribute__TARGET_CONSTANT, NULL, constant->file, false}, name,
        flags);
}
