// rt/ext/spl/spl.h: what SPL's classes share.
#pragma once

#include "rt/ext/api.h"
#include "spl_stubs.h"

// A method that must exist, by its name in lower case.
#define METHOD_OF(object, name) ((Function *)table_find((object)->class->methods, LITERAL(name)))
#define CALL_METHOD(object, name, ...) function_call(METHOD_OF(object, name), object, __VA_ARGS__)
// The method if PHP code has overridden it, or else NULL.
#define OVERRIDE_OF(object, name) \
    ((object)->class->flags & CLASS_BUILTIN ? NULL : method_if_overridden(METHOD_OF(object, name)))
INLINE Function *method_if_overridden(Function *method) { return function_is_builtin(method) ? NULL : method; }

// Whether `foreach` must call the object's methods rather than read its native data.
bool spl_overrides_iteration(const Object *object);
// Throws and returns false if `by_reference`.
bool spl_require_iteration_by_value(bool by_reference);

INLINE bool take_truth(OWNED Value value) {
    bool truth = value_to_bool(value);
    value_release(value);
    return truth;
}

INLINE int64_t take_int(OWNED Value value) {
    int64_t integer = value_to_int(value);
    value_release(value);
    return integer;
}

INLINE Value copy_or_null(Value value) { return value.tag ? value_copy(value) : VALUE_NULL; }

// Coerces the running builtin's first argument, which its signature leaves untyped. False after throwing.
bool spl_coerce_first_argument(uint32_t mask, const char *type_name, Value *value);
// `$array[$key] = $value`. False after throwing.
bool store_under(Array *array, Value key, Value value);
COLD void spl_warn_undefined_key(Key key);
// A list of these values, which it takes over.
Array *spl_list_taking(size_t count, OWNED const Value *values);

// The object's ordinary properties as an array of the caller's own, and back.
Array *spl_members_of(Object *object);
void spl_load_members(Object *object, const Array *members);
// Shows native data to var_dump() as a private property of `owner`.
void spl_add_private_member(Array *members, const Class *owner, const char *name, OWNED Value value);
// Copies to `fields` the elements numbered from 0, which must have these tags (any, for TAG_UNDEFINED). Borrowed.
bool spl_read_fields(const Array *data, size_t count, const Tag *tags, Value *fields);
COLD void spl_throw_ill_typed_data(void);
