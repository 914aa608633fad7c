#include "rt/core/values/type.h"

#include <math.h>

#include "rt/core/library/builtin.h"
#include "rt/core/values/convert.h"
#include "rt/core/values/number.h"

// The class that a member of a type names, or NULL if it is not loaded. Never autoloads.
static Class *type_class_resolve(TypeClass *member, Class *scope) {
    if (member->resolved && (member->resolved->flags & (CLASS_LINKED | CLASS_LINKING))) return member->resolved;
    if (string_is_caseless(member->name, "self")) return scope;
    if (string_is_caseless(member->name, "parent")) return scope ? scope->parent : NULL;
    Class *class = class_find(member->name);
    if (class && !(class_lasts(class) && string_equals(class->name, member->name))) UNDO_SAVE(member->resolved);
    return class ? member->resolved = class : NULL;
}

static bool has_one_of_the_classes(const Type *type, const Class *class, Class *scope) {
    bool fits_intersection = false;
    for (uint32_t i = 0; i < type->class_count; i++) {
        TypeClass *member = &type->classes[i];
        if (!member->joins_previous && fits_intersection) return true;
        if (member->joins_previous && !fits_intersection) continue;
        const Class *wanted = type_class_resolve(member, scope);
        fits_intersection = wanted && class_is_subtype(class, wanted);
    }
    return fits_intersection;
}

bool type_accepts(const Type *type, Value value, Class *scope, Class *called) {
    if (type_has_tag(type, value.tag)) return true;
    if (value.tag == TAG_OBJECT) {
        if (has_one_of_the_classes(type, value.object->class, scope)) return true;
        if ((type->mask & TYPE_STATIC) && called && object_is(value.object, called)) return true;
    }
    return (type->mask & TYPE_CALLABLE) && value_is_callable(value);
}

// The number that a scalar stands for, or undefined.
static Value weak_number(Value value) {
    if (value.tag <= TAG_FLOAT) return value_to_number(value);
    if (value.tag != TAG_STRING) return VALUE_UNDEFINED;
    NumericPrefix parsed = parse_numeric_prefix(value.string->bytes, value.string->length);
    return parsed.is_whole ? parsed.number : VALUE_UNDEFINED;
}

static Value weak_int(Value value, Value number) {
    if (number.tag != TAG_FLOAT) return number;
    if (!float_fits_int(number.real)) return VALUE_UNDEFINED;
    int64_t integer = (int64_t)number.real;
    if ((double)integer == number.real) return value_int(integer);

    if (value.tag == TAG_FLOAT)
        float_to_int_implicitly(number.real);
    else
        raise_deprecated("Implicit conversion from float-string \"%s\" to int loses precision", value.string->bytes);
    return value_int(integer);
}

static Value coerce_weakly(uint32_t mask, Value value) {
    Value result = VALUE_UNDEFINED;
    if (value.tag == TAG_OBJECT && (mask & TYPE_STRING)) object_has_string_form(value.object, &result);
    if (value.tag <= TAG_NULL || value.tag > TAG_STRING) return result;
    Value number = mask & TYPE_NUMBER ? weak_number(value) : VALUE_UNDEFINED;
    if (number.tag && value.tag == TAG_STRING && (mask & TYPE_NUMBER) == TYPE_NUMBER) return number;
    if (number.tag && (mask & TYPE_INT) && (result = weak_int(value, number)).tag) return result;
    if (number.tag && (mask & TYPE_FLOAT)) return value_float(value_to_float(number));
    if (mask & TYPE_STRING) return value_string(value_to_string(value));
    return (mask & TYPE_BOOL) == TYPE_BOOL ? value_bool(value_to_bool(value)) : VALUE_UNDEFINED;
}

bool coerce_scalar(uint32_t mask, Value *value, bool is_strict) {
    if (value->tag == TAG_INT && (mask & TYPE_FLOAT)) {
        *value = value_float((double)value->integer);
        return true;
    }
    Value coerced = is_strict ? VALUE_UNDEFINED : coerce_weakly(mask, *value);
    if (!coerced.tag || has_thrown()) {
        value_release(coerced);
        return false;
    }
    value_replace(value, coerced);
    return true;
}

bool type_admit(const Type *type, Value *value, Class *scope, Class *called, bool is_strict) {
    return type_accepts(type, *value, scope, called) || coerce_scalar(type->mask, value, is_strict);
}

static void add_member(Buffer *buffer, const char *name) {
    if (buffer->length) buffer_add_byte(buffer, '|');
    buffer_add_c(buffer, name);
}

static const char *class_member_name(const TypeClass *member, const Class *scope) {
    if (scope && string_is_caseless(member->name, "self")) return scope->name->bytes;
    if (scope && scope->parent && string_is_caseless(member->name, "parent")) return scope->parent->name->bytes;
    return member->name->bytes;
}

static void add_classes(Buffer *buffer, const Type *type, const Class *scope) {
    bool is_union = type->mask;
    for (uint32_t i = 1; i < type->class_count; i++) is_union |= !type->classes[i].joins_previous;
    for (uint32_t i = 0; i < type->class_count; i++) {
        const TypeClass *member = &type->classes[i];
        bool joins_next = i + 1 < type->class_count && member[1].joins_previous;
        if (member->joins_previous)
            buffer_add_byte(buffer, '&');
        else
            add_member(buffer, joins_next && is_union ? "(" : "");
        buffer_add_c(buffer, class_member_name(member, scope));
        if (member->joins_previous && !joins_next && is_union) buffer_add_byte(buffer, ')');
    }
}

String *type_to_string(const Type *type, const Class *scope) { return type_to_string_for(type, scope, NULL); }

String *type_to_string_for(const Type *type, const Class *scope, const Class *called) {
    static const struct {
        uint32_t mask;
        const char *name;
    } members[] = {
        {TYPE_MIXED, "mixed"}, {TYPE_STATIC, "static"}, {TYPE_CALLABLE, "callable"}, {TYPE_OBJECT, "object"},
        {TYPE_ARRAY, "array"}, {TYPE_STRING, "string"}, {TYPE_INT, "int"},           {TYPE_FLOAT, "float"},
        {TYPE_BOOL, "bool"},   {TYPE_FALSE, "false"},   {TYPE_TRUE, "true"},         {TYPE_VOID, "void"},
        {TYPE_NEVER, "never"},
    };
    Buffer buffer = {0};
    add_classes(&buffer, type, scope);
    uint32_t mask = type->mask;
    for (size_t i = 0; i < LENGTH_OF(members); i++) {
        if ((mask & members[i].mask) != members[i].mask) continue;
        add_member(&buffer, called && members[i].mask == TYPE_STATIC ? called->name->bytes : members[i].name);
        mask &= ~members[i].mask;
    }
    String *text = buffer_finish(&buffer);
    if (!(mask & TYPE_NULL)) return text;
    String *nullable = string_format(!text->length                ? "null%s"
                                     : strpbrk(text->bytes, "|&") ? "%s|null"
                                                                  : "?%s",
                                     text->bytes);
    string_release(text);
    return nullable;
}
