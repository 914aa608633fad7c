// rt/ext/date/objects.h: the native data of the date classes, and what their methods share.
//
// A subclass's constructor may leave the native data unset, so methods reach it through functions that check.
#pragma once

#include "date_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/date/parse.h"

typedef struct Interval {
    Shift shift;
    String *text;  // what it was made from, if that was a relative date
    bool is_set;
} Interval;

// These give NULL after throwing.
Moment *moment_of(Object *date);
Zone *zone_of(Object *time_zone);
Interval *interval_of(Object *interval);
Object *date_object_new(Class *class, const Moment *moment);
Object *interval_object_new(Class *class, const Interval *interval);
Object *zone_object_new(const Zone *zone);

COLD void date_throw_unconstructed(const Class *class);
// Throws from a method and warns from a function, with the running builtin's name in front.
COLD void date_refuse(Class *exception, const char *format, ...) PRINTF_LIKE(2);

// Adds the entries of date_get_last_errors().
void date_describe_problems(Array *description, const Parsed *parsed);
// Adds `timezone_type` and `timezone`.
void date_add_zone_fields(Array *fields, const Zone *zone);

// How a class shows its native data as properties.
typedef struct Fields {
    const char *class_name;
    const char *const *names;  // ends in NULL
    void (*add)(Object *object, Array *fields);
    bool (*restore)(Object *object, Array *fields);
} Fields;

// The object's ordinary properties and then its fields, as a `properties` handler gives them.
Array *fields_list(const Fields *fields, Object *object, Purpose purpose);
// The bodies of __serialize(), __unserialize(), __wakeup() and __set_state().
Array *fields_serialize(const Fields *fields, Object *object);
void fields_unserialize(const Fields *fields, Object *object, Array *data);
void fields_wake_up(const Fields *fields, Object *object);
Object *fields_set_state(const Fields *fields, Class *class, Array *data);
// The field, if it is there and has this tag. Borrowed.
const Value *date_field_with_tag(const Array *fields, const char *name, Tag tag);
