// rt/core/values/type.h: declared types, and checking values against them.
#pragma once

#include "rt/core/values/string.h"

// The low bits are 1 << tag, so that most checks are one test.
enum {
    TYPE_NULL = 1 << TAG_NULL,
    TYPE_FALSE = 1 << TAG_FALSE,
    TYPE_TRUE = 1 << TAG_TRUE,
    TYPE_INT = 1 << TAG_INT,
    TYPE_FLOAT = 1 << TAG_FLOAT,
    TYPE_STRING = 1 << TAG_STRING,
    TYPE_ARRAY = 1 << TAG_ARRAY,
    TYPE_OBJECT = 1 << TAG_OBJECT,
    TYPE_RESOURCE = 1 << TAG_RESOURCE,
    TYPE_CALLABLE = 1 << 16,
    TYPE_STATIC = 1 << 17,
    TYPE_VOID = 1 << 18,
    TYPE_NEVER = 1 << 19,
    TYPE_SPELT_ITERABLE = 1 << 20,  // `iterable` is TYPE_ARRAY and the class Traversable; this remembers the spelling
    TYPE_BOOL = TYPE_FALSE | TYPE_TRUE,
    TYPE_NUMBER = TYPE_INT | TYPE_FLOAT,
    TYPE_SCALAR = TYPE_BOOL | TYPE_NUMBER | TYPE_STRING,
    TYPE_MIXED = TYPE_NULL | TYPE_SCALAR | TYPE_ARRAY | TYPE_OBJECT | TYPE_RESOURCE,
};

typedef struct TypeClass {
    String *name;         // "self" and "parent" remain only where the class is unknown when compiling: traits, closures
    bool joins_previous;  // in an intersection with the one before
    Class *resolved;  // a cache, which may be of a class that this request has not declared, and so has no instances
} TypeClass;

// A union of the mask and of intersections of classes. All zero means that no type was declared.
typedef struct Type {
    uint32_t mask;
    uint32_t class_count;
    TypeClass *classes;
} Type;

INLINE bool type_is_declared(const Type *type) { return type->mask || type->class_count; }
INLINE bool type_has_tag(const Type *type, Tag tag) { return type->mask & (1U << tag); }

// Whether the value has the type as it stands. `scope` gives self and parent; `called` gives static, and may be NULL.
bool type_accepts(const Type *type, Value value, Class *scope, Class *called);
// Converts *value, which it owns, to a scalar in `mask` by the rules for arguments. May warn. False if none fits.
bool coerce_scalar(uint32_t mask, Value *value, bool is_strict);
// type_accepts, or else coerce_scalar. Throws nothing of its own.
bool type_admit(const Type *type, Value *value, Class *scope, Class *called, bool is_strict);
// As PHP prints it. Given a scope, self and parent are replaced by their classes.
String *type_to_string(const Type *type, const Class *scope);
// The same, with static replaced too.
String *type_to_string_for(const Type *type, const Class *scope, const Class *called);
