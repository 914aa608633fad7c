// rt/ext/reflection/enum.c: ReflectionEnum and the reflectors of cases.
#include "rt/ext/reflection/reflection.h"

static bool is_case(const ClassConstant *constant) {
    return constant && (constant->declaration->modifiers & MODIFIER_ENUM_CASE);
}

static Object *reflect_case(ClassConstant *constant) {
    bool is_backed = constant->owner->declaration->backing_tag;
    return reflect_class_constant(is_backed ? CLASS(ReflectionEnumBackedCase) : CLASS(ReflectionEnumUnitCase),
                                  constant);
}

void php_ReflectionEnum____construct(Object *self, Value object_or_class) {
    php_ReflectionClass____construct(self, object_or_class);
    const Class *class = reflected(self)->subject;
    if (!has_thrown() && class->kind != KIND_ENUM)
        throw_with_code(CLASS(ReflectionException), -1, "Class \"%s\" is not an enum", class->name->bytes);
}

bool php_ReflectionEnum__hasCase(Object *self, String *name) {
    SUBJECT(Class, class, false);
    return is_case(class_find_constant(class, name));
}

Object *php_ReflectionEnum__getCase(Object *self, String *name) {
    SUBJECT(Class, class, NULL);
    ClassConstant *constant = class_find_constant(class, name);
    if (is_case(constant)) return reflect_case(constant);
    throw_reflection(constant ? "%s::%s is not a case" : "Case %s::%s does not exist", class->name->bytes, name->bytes);
    return NULL;
}

Array *php_ReflectionEnum__getCases(Object *self) {
    SUBJECT(Class, class, NULL);
    Array *cases = array_new(0);
    ARRAY_FOR_EACH(entry, class->constants) {
        if (is_case(entry.value.pointer)) array_append(cases, value_object(reflect_case(entry.value.pointer)));
    }
    return cases;
}

bool php_ReflectionEnum__isBacked(Object *self) {
    SUBJECT(Class, class, false);
    return class->declaration->backing_tag;
}

Object *php_ReflectionEnum__getBackingType(Object *self) {
    SUBJECT(Class, class, NULL);
    return class->declaration->backing_tag ? reflect_type(&(Type){.mask = 1U << class->declaration->backing_tag})
                                           : NULL;
}

void php_ReflectionEnumUnitCase____construct(Object *self, Value class, String *name) {
    php_ReflectionClassConstant____construct(self, class, name);
    const ClassConstant *constant = reflected(self)->subject;
    if (!has_thrown() && !is_case(constant))
        throw_reflection("Constant %s::%s is not a case", constant->owner->name->bytes, name->bytes);
}

Object *php_ReflectionEnumUnitCase__getEnum(Object *self) {
    SUBJECT(ClassConstant, constant, NULL);
    return reflect_class(constant->owner);
}

Object *php_ReflectionEnumUnitCase__getValue(Object *self) {
    SUBJECT(ClassConstant, constant, NULL);
    return is_case(constant) && class_constant_value(constant) ? object_retain(constant->value.object) : NULL;
}

void php_ReflectionEnumBackedCase____construct(Object *self, Value class, String *name) {
    php_ReflectionEnumUnitCase____construct(self, class, name);
    const ClassConstant *constant = reflected(self)->subject;
    if (!has_thrown() && !constant->owner->declaration->backing_tag)
        throw_reflection("Enum case %s::%s is not a backed case", constant->owner->name->bytes, name->bytes);
}

Value php_ReflectionEnumBackedCase__getBackingValue(Object *self) {
    Object *object = php_ReflectionEnumUnitCase__getValue(self);
    Value value = object ? object_read(object, LITERAL("value"), NULL, FETCH_READ) : VALUE_NULL;
    object_release(object);
    return value;
}
