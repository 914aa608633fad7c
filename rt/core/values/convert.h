// rt/core/values/convert.h: PHP's casts. Each accepts a reference, and an undefined value as null.
// A conversion may warn or throw, and then still returns a valid value.
#pragma once

#include "rt/core/values/array.h"

bool value_to_bool_slowly(Value value);
INLINE bool value_to_bool(Value value) {
    return value.tag <= TAG_TRUE ? value.tag == TAG_TRUE : value_to_bool_slowly(value);
}
int64_t value_to_int(Value value);
double value_to_float(Value value);
Value value_to_number(Value value);  // an int or float, without warning about strings
String *value_to_string_slowly(Value value);
INLINE String *value_to_string(Value value) {
    return value.tag == TAG_STRING ? string_retain(value.string) : value_to_string_slowly(value);
}
// Whether the object converts to a string at all. If so, *text is that string, which is empty after a throw.
bool object_has_string_form(Object *object, Value *text);
Array *value_to_array(Value value);
Object *value_to_object(Value value);

INLINE bool float_fits_int(double real) { return real >= -0x1p63 && real < 0x1p63; }
int64_t float_to_int(double real);             // wraps around in silence
int64_t float_to_int_saturating(double real);  // as for a float that a string spells
int64_t float_cast_to_int(double real);        // as (int): warns if out of range
int64_t float_to_int_implicitly(double real);  // also deprecates a lost fraction
void deprecate_lost_precision(double real);

typedef enum KeyUse { KEY_FOR_ACCESS, KEY_FOR_ISSET, KEY_FOR_UNSET } KeyUse;
// Reads a value as an array key, with PHP's diagnostics. False after throwing.
bool value_to_key(Value value, Key *key, KeyUse use);

// Between an array and a property table, in which every key is a string.
Array *array_to_property_table(Array *array);
Array *property_table_to_array(Array *table);

// For messages. Borrowed. An object gives its class's name in both; a bool is "bool" as a type and "true" as a value.
const char *value_type_name(Value value);
const char *value_name(Value value);
