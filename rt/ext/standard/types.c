// rt/ext/standard/types.c: asking for a value's type, and converting it.
#include <stdlib.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

String *php_gettype(Value value) {
    switch (value.tag) {
    case TAG_FALSE:
    case TAG_TRUE: return string_retain(LITERAL("boolean"));
    case TAG_INT: return string_retain(LITERAL("integer"));
    case TAG_FLOAT: return string_retain(LITERAL("double"));
    case TAG_STRING: return string_retain(LITERAL("string"));
    case TAG_ARRAY: return string_retain(LITERAL("array"));
    case TAG_OBJECT: return string_retain(LITERAL("object"));
    case TAG_RESOURCE: return string_retain(value.resource->kind ? LITERAL("resource") : LITERAL("resource (closed)"));
    default: return string_retain(LITERAL("NULL"));
    }
}

String *php_get_debug_type(Value value) {
    if (value.tag == TAG_RESOURCE)
        return string_format("resource (%s)", value.resource->kind ? resource_type_name(value.resource) : "closed");
    if (value.tag != TAG_OBJECT) return string_from_c(value_type_name(value));
    String *name = value.object->class->name;
    return string_slice(name, 0, strlen(name->bytes));
}

// Undefined if there is no such type.
static Value convert_to_named_type(Value value, const String *type) {
    if (string_is_caseless(type, "int") || string_is_caseless(type, "integer")) return value_int(value_to_int(value));
    if (string_is_caseless(type, "float") || string_is_caseless(type, "double"))
        return value_float(value_to_float(value));
    if (string_is_caseless(type, "bool") || string_is_caseless(type, "boolean"))
        return value_bool(value_to_bool(value));
    if (string_is_caseless(type, "string")) return value_string(value_to_string(value));
    if (string_is_caseless(type, "array")) return value_array(value_to_array(value));
    if (string_is_caseless(type, "object")) return value_object(value_to_object(value));
    if (!string_is_caseless(type, "null")) return VALUE_UNDEFINED;
    if (value.tag == TAG_FLOAT && value.real != value.real) raise_warning("unexpected NAN value was coerced to null");
    return VALUE_NULL;
}

// An error handler may change the variable when it is told of a NAN, and the new value is the one to be wrapped.
static void rewrap(Value wrapper, Value content) {
    Array *table = wrapper.tag == TAG_ARRAY ? wrapper.array : wrapper.object->dynamic;
    ARRAY_FOR_EACH(entry, table) value_replace(entry.slot, value_retain(content));
}

bool php_settype(Reference *variable, String *type) {
    Value original = value_retain(variable->value), converted = convert_to_named_type(original, type);
    if (original.tag == TAG_FLOAT && (converted.tag == TAG_ARRAY || converted.tag == TAG_OBJECT))
        rewrap(converted, variable->value);
    if (converted.tag != TAG_UNDEFINED)
        reference_assign(variable, converted);
    else if (string_is_caseless(type, "resource"))
        throw_error(CLASS(ValueError), "Cannot convert to resource type");
    else
        throw_argument_error(CLASS(ValueError), 2, "must be a valid type");
    value_release(original);
    return true;
}

// strtoll, with the prefix "0b" too.
static int64_t parse_in_base(const char *text, int base) {
    const char *sign = text;
    while (byte_is_space(*sign)) sign++;
    const char *zero = sign + byte_is_one_of(*sign, "+-");
    if (zero[0] != '0' || ascii_lower(zero[1]) != 'b' || (base != 0 && base != 2)) return strtoll(text, NULL, base);
    String *plain = string_format("%.*s%s", (int)(zero - sign), sign, zero + 2);
    int64_t integer = strtoll(plain->bytes, NULL, 2);
    string_release(plain);
    return integer;
}

int64_t php_intval(Value value, int64_t base) {
    return base == 10 || value.tag != TAG_STRING ? value_to_int(value) : parse_in_base(value.string->bytes, (int)base);
}

double php_floatval(Value value) { return value_to_float(value); }
bool php_boolval(Value value) { return value_to_bool(value); }
String *php_strval(Value value) { return value_to_string(value); }

bool php_is_null(Value value) { return value.tag == TAG_NULL; }
bool php_is_resource(Value value) { return value.tag == TAG_RESOURCE && value.resource->kind; }
bool php_is_bool(Value value) { return value_is_bool(value); }
bool php_is_int(Value value) { return value.tag == TAG_INT; }
bool php_is_float(Value value) { return value.tag == TAG_FLOAT; }
bool php_is_string(Value value) { return value.tag == TAG_STRING; }
bool php_is_array(Value value) { return value.tag == TAG_ARRAY; }
bool php_is_object(Value value) { return value.tag == TAG_OBJECT; }
bool php_is_scalar(Value value) { return TYPE_SCALAR & 1 << value.tag; }
bool php_is_iterable(Value value) { return value.tag == TAG_ARRAY || value_is_instance(value, CLASS(Traversable)); }

bool php_is_numeric(Value value) {
    if (value.tag != TAG_STRING) return value_is_number(value);
    NumericPrefix prefix = parse_numeric_prefix(value.string->bytes, value.string->length);
    return prefix.number.tag != TAG_UNDEFINED && prefix.is_whole;
}

bool php_is_countable(Value value) {
    if (value.tag != TAG_OBJECT) return value.tag == TAG_ARRAY;
    return value.object->class->handlers->count || object_is(value.object, CLASS(Countable));
}

static bool has_callable_shape(Value value) {
    if (value.tag == TAG_OBJECT) return value_is_callable(value);
    if (value.tag != TAG_ARRAY) return value.tag == TAG_STRING;
    const Value *target = array_find_int(value.array, 0), *method = array_find_int(value.array, 1);
    if (array_count(value.array) != 2 || !target || !method) return false;
    return (TYPE_STRING | TYPE_OBJECT) & 1 << value_deref(*target).tag && value_deref(*method).tag == TAG_STRING;
}

bool php_is_callable(Value value, bool syntax_only, Reference *name) {
    bool is_callable = syntax_only ? has_callable_shape(value) : value_is_callable(value);
    if (name) reference_assign(name, value_string(callable_name(value)));
    return is_callable;
}
