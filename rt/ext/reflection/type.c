// rt/ext/reflection/type.c: ReflectionType and its three kinds. Each holds a copy of a Type, or of a part of one.
#include "rt/ext/reflection/reflection.h"

static uint32_t mask_without_null(const Type *type) {
    return type->mask & ~(uint32_t)(TYPE_NULL | TYPE_SPELT_ITERABLE);
}

static bool is_iterable(const Type *type) {
    return (type->mask & TYPE_SPELT_ITERABLE) && type->class_count == 1 && mask_without_null(type) == TYPE_ARRAY;
}

static bool is_mixed(const Type *type) { return (type->mask & TYPE_MIXED) == TYPE_MIXED; }

// The end of the intersection, or single class, that starts at `start`.
static uint32_t group_end(const Type *type, uint32_t start) {
    do start++;
    while (start < type->class_count && type->classes[start].joins_previous);
    return start;
}

static Class *reflector_class_for(const Type *type) {
    uint32_t mask = mask_without_null(type);
    if (type->class_count > 1)
        return !type->mask && group_end(type, 0) == type->class_count ? CLASS(ReflectionIntersectionType)
                                                                      : CLASS(ReflectionUnionType);
    bool is_named =
        type->class_count ? !mask || is_iterable(type) : mask == TYPE_BOOL || is_mixed(type) || !(mask & (mask - 1));
    return is_named ? CLASS(ReflectionNamedType) : CLASS(ReflectionUnionType);
}

Object *reflect_type(const Type *type) {
    if (!type_is_declared(type)) return NULL;
    Object *reflector = reflector_new(reflector_class_for(type), (Reflected){.type = *type}, NULL, NULL);
    reflected(reflector)->subject = &reflected(reflector)->type;
    return reflector;
}

static String *spell(Type type) {
    if (is_iterable(&type)) return string_from_c(type.mask & TYPE_NULL ? "?iterable" : "iterable");
    // A member that was taken out of an intersection joins nothing.
    if (type.class_count == 1 && !type.mask) return string_retain(type.classes[0].name);
    return type_to_string(&type, NULL);
}

bool php_ReflectionType__allowsNull(Object *self) {
    SUBJECT(Type, type, false);
    return type_has_tag(type, TAG_NULL);
}

String *php_ReflectionType____toString(Object *self) {
    SUBJECT(Type, type, NULL);
    return spell(*type);
}

String *php_ReflectionNamedType__getName(Object *self) {
    SUBJECT(Type, type, NULL);
    Type bare = *type;
    if (!is_mixed(type) && (type->class_count || type->mask != TYPE_NULL)) bare.mask &= ~(uint32_t)TYPE_NULL;
    return spell(bare);
}

bool php_ReflectionNamedType__isBuiltin(Object *self) {
    SUBJECT(Type, type, false);
    return is_iterable(type) || (!type->class_count && !(type->mask & TYPE_STATIC));
}

static void add_part(Array *parts, Type part) { array_append(parts, value_object(reflect_type(&part))); }

Array *php_ReflectionUnionType__getTypes(Object *self) {
    static const uint32_t order[] = {TYPE_STATIC, TYPE_CALLABLE, TYPE_OBJECT, TYPE_ARRAY, TYPE_STRING,
                                     TYPE_INT,    TYPE_FLOAT,    TYPE_BOOL,   TYPE_NULL};
    SUBJECT(Type, type, NULL);
    Array *parts = array_new(0);
    for (uint32_t start = 0; start < type->class_count; start = group_end(type, start))
        add_part(parts, (Type){0, group_end(type, start) - start, type->classes + start});
    for (size_t i = 0; i < LENGTH_OF(order); i++)
        if (type->mask & order[i]) add_part(parts, (Type){.mask = type->mask & order[i]});
    return parts;
}

Array *php_ReflectionIntersectionType__getTypes(Object *self) {
    SUBJECT(Type, type, NULL);
    Array *parts = array_new(type->class_count);
    for (uint32_t i = 0; i < type->class_count; i++) add_part(parts, (Type){0, 1, type->classes + i});
    return parts;
}
