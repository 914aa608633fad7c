#include "rt/core/values/convert.h"

#include <inttypes.h>
#include <math.h>

#include "core_stubs.h"
#include "rt/core/values/number.h"
#include "rt/core/values/resource.h"

static void warn_if_nan(Value value, const char *target) {
    if (value.tag == TAG_FLOAT && isnan(value.real)) raise_warning("unexpected NAN value was coerced to %s", target);
}

static bool cast_object(Object *object, uint32_t type, Value *result) {
    const ObjectHandlers *handlers = object->class->handlers;
    return handlers->cast && handlers->cast(object, type, result);
}

static Value object_to_number(Object *object, uint32_t type, const char *type_name) {
    Value number;
    if (cast_object(object, type, &number)) return number;
    raise_warning("Object of class %s could not be converted to %s", object->class->name->bytes, type_name);
    return value_int(1);
}

bool value_to_bool_slowly(Value value) {
    switch (value.tag) {
    case TAG_INT: return value.integer != 0;
    case TAG_FLOAT: warn_if_nan(value, "bool"); return value.real != 0;
    case TAG_STRING: return value.string->length > 1 || (value.string->length && value.string->bytes[0] != '0');
    case TAG_ARRAY: return array_count(value.array) != 0;
    case TAG_OBJECT: return !cast_object(value.object, TYPE_BOOL, &value) || value.tag == TAG_TRUE;
    case TAG_REFERENCE: return value_to_bool(value.reference->value);
    default: return value.tag >= TAG_TRUE;
    }
}

int64_t float_to_int(double real) {
    if (LIKELY(float_fits_int(real))) return (int64_t)real;
    if (!isfinite(real)) return 0;
    uint64_t magnitude = (uint64_t)fmod(fabs(real), 0x1p64);
    return (int64_t)(real < 0 ? -magnitude : magnitude);
}

static String *spell_float(double real) {
    Buffer buffer = {0};
    buffer_add_float(&buffer, real, SHORTEST_PRECISION);
    return buffer_finish(&buffer);
}

int64_t float_cast_to_int(double real) {
    if (LIKELY(float_fits_int(real))) return (int64_t)real;
    String *text = spell_float(real);
    raise_warning("The float %s is not representable as an int, cast occurred", text->bytes);
    string_release(text);
    return float_to_int(real);
}

void deprecate_lost_precision(double real) {
    String *text = spell_float(real);
    raise_deprecated("Implicit conversion from float %s to int loses precision", text->bytes);
    string_release(text);
}

int64_t float_to_int_implicitly(double real) {
    int64_t integer = float_cast_to_int(real);
    if (isnan(real) || (float_fits_int(real) && (double)integer != real)) deprecate_lost_precision(real);
    return integer;
}

int64_t float_to_int_saturating(double real) {
    if (float_fits_int(real) || !isfinite(real)) return float_to_int(real);
    return real > 0 ? INT64_MAX : INT64_MIN;
}

static Value string_to_number(const String *string) {
    Value number = parse_numeric_prefix(string->bytes, string->length).number;
    return number.tag ? number : value_int(0);
}

Value value_to_number(Value value) {
    switch (value.tag) {
    case TAG_INT:
    case TAG_FLOAT: return value;
    case TAG_STRING: return string_to_number(value.string);
    case TAG_OBJECT: return object_to_number(value.object, TYPE_NUMBER, "number");
    case TAG_RESOURCE: return value_int(value.resource->id);
    case TAG_REFERENCE: return value_to_number(value.reference->value);
    default: return value_int(value_to_bool(value));
    }
}

int64_t value_to_int(Value value) {
    value = value_deref(value);
    if (value.tag == TAG_FLOAT) return float_cast_to_int(value.real);
    Value number = value.tag == TAG_OBJECT ? object_to_number(value.object, TYPE_INT, "int") : value_to_number(value);
    return number.tag == TAG_FLOAT ? float_to_int_saturating(number.real) : number.integer;
}

double value_to_float(Value value) {
    value = value_deref(value);
    Value number =
        value.tag == TAG_OBJECT ? object_to_number(value.object, TYPE_FLOAT, "float") : value_to_number(value);
    if (value.tag == TAG_STRING && number.tag == TAG_INT && number.integer == 0)
        return strncmp(value.string->bytes, "-0", 2) == 0 ? -0.0 : 0.0;
    return number.tag == TAG_FLOAT ? number.real : (double)number.integer;
}

bool object_has_string_form(Object *object, Value *text) {
    if (cast_object(object, TYPE_STRING, text)) return true;
    if (!object->class->magic.to_string) return false;
    *text = function_call(object->class->magic.to_string, object_retain(object), NO_ARGUMENTS);
    object_release(object);
    if (text->tag != TAG_STRING) value_replace(text, value_string(string_empty()));
    return true;
}

static String *object_to_string(Object *object) {
    Value text;
    if (object_has_string_form(object, &text)) return text.string;
    throw_error(CLASS(Error), "Object of class %s could not be converted to string", object->class->name->bytes);
    return string_empty();
}

String *value_to_string_slowly(Value value) {
    switch (value.tag) {
    case TAG_TRUE: return string_of_byte('1');
    case TAG_INT: return string_from_int(value.integer);
    case TAG_FLOAT: warn_if_nan(value, "string"); return string_from_float(value.real);
    case TAG_STRING: return string_retain(value.string);
    case TAG_ARRAY: raise_warning("Array to string conversion"); return string_retain(LITERAL("Array"));
    case TAG_OBJECT: return object_to_string(value.object);
    case TAG_RESOURCE: return string_format("Resource id #%" PRId64, value.resource->id);
    case TAG_REFERENCE: return value_to_string(value.reference->value);
    default: return string_empty();
    }
}

Array *value_to_array(Value value) {
    value = value_deref(value);
    if (value.tag == TAG_ARRAY) return array_retain(value.array);
    if (value.tag <= TAG_NULL) return array_empty();
    if (value.tag == TAG_OBJECT && value.object->class != &class_Closure) {
        Array *table = object_properties(value.object, PURPOSE_CAST);
        Array *array = property_table_to_array(table);
        array_release(table);
        return array;
    }
    Array *array = array_new(1);
    array_append(array, value_retain(value));
    warn_if_nan(value, "array");
    return array;
}

Object *value_to_object(Value value) {
    value = value_deref(value);
    if (value.tag == TAG_OBJECT) return object_retain(value.object);
    warn_if_nan(value, "object");
    Object *object = object_new(CLASS(stdClass));
    if (value.tag == TAG_ARRAY)
        object->dynamic = array_to_property_table(value.array);
    else if (value.tag > TAG_NULL)
        array_set_c(object_dynamic_properties(object), "scalar", value_retain(value));
    return object;
}

bool value_to_key(Value value, Key *key, KeyUse use) {
    static const char *const phrases[] = {"access offset of type %s on array",
                                          "access offset of type %s in isset or empty",
                                          "unset offset of type %s on array"};
    value = value_deref(value);
    switch (value.tag) {
    case TAG_INT: *key = key_int(value.integer); return true;
    case TAG_STRING: *key = key_string(value.string); return true;
    case TAG_FALSE:
    case TAG_TRUE: *key = key_int(value.tag == TAG_TRUE); return true;
    case TAG_FLOAT: *key = key_int(float_to_int_implicitly(value.real)); break;
    case TAG_RESOURCE:
        *key = key_int(value.resource->id);
        raise_warning("Resource ID#%" PRId64 " used as offset, casting to integer (%" PRId64 ")", key->index,
                      key->index);
        break;
    case TAG_UNDEFINED:
    case TAG_NULL:
        *key = key_name((String *)&empty_string);
        if (use != KEY_FOR_UNSET)
            raise_deprecated("Using null as an array offset is deprecated, use an empty string instead");
        break;
    default: {
        String *phrase = string_format(phrases[use], value_type_name(value));
        throw_error(CLASS(TypeError), "Cannot %s", phrase->bytes);
        string_release(phrase);
    }
    }
    return !has_thrown();
}

// Shares the array unless `respell` changes one of its keys.
INLINE Array *respell_keys(Array *array, bool (*must_change)(Key key), Key (*respell)(Key key, String **made)) {
    bool is_unchanged = true;
    ARRAY_FOR_EACH(entry, array) is_unchanged &= !must_change(entry.key);
    if (is_unchanged) return array_retain(array);
    Array *result = array_new_hashed(array_count(array));
    ARRAY_FOR_EACH(entry, array) {
        String *made = NULL;
        array_set(result, must_change(entry.key) ? respell(entry.key, &made) : entry.key,
                  value_copy_element(*entry.slot));
        string_release(made);
    }
    return result;
}

static bool is_int_key(Key key) { return !key.string; }
INLINE bool spells_int_key(Key key) { return key.string && key.string->bytes[0] && !key_string(key.string).string; }
static Key as_name(Key key, String **made) { return key_name(*made = string_from_int(key.index)); }
static Key as_index(Key key, UNUSED String **made) { return key_string(key.string); }

Array *array_to_property_table(Array *array) { return respell_keys(array, is_int_key, as_name); }
Array *property_table_to_array(Array *table) { return respell_keys(table, spells_int_key, as_index); }

const char *value_type_name(Value value) {
    static const char *const names[] = {
        [TAG_UNDEFINED] = "null", [TAG_NULL] = "null",   [TAG_FALSE] = "bool",
        [TAG_TRUE] = "bool",      [TAG_INT] = "int",     [TAG_FLOAT] = "float",
        [TAG_STRING] = "string",  [TAG_ARRAY] = "array", [TAG_RESOURCE] = "resource",
    };
    value = value_deref(value);
    return value.tag == TAG_OBJECT ? value.object->class->name->bytes : names[value.tag];
}

const char *value_name(Value value) {
    value = value_deref(value);
    return value.tag == TAG_TRUE ? "true" : value.tag == TAG_FALSE ? "false" : value_type_name(value);
}
