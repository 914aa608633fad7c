// rt/ext/date/interval.c: DateInterval.
#include <inttypes.h>
#include <stdlib.h>

#include "rt/ext/date/objects.h"

Interval *interval_of(Object *interval) {
    if (LIKELY(NATIVE(Interval, interval)->is_set)) return NATIVE(Interval, interval);
    date_throw_unconstructed(interval->class);
    return NULL;
}

static void set_interval(Object *object, const Shift *shift, String *text) {
    Interval *interval = NATIVE(Interval, object);
    String *old = interval->text;
    *interval = (Interval){*shift, text ? string_retain(text) : NULL, true};
    string_release(old);
}

Object *interval_object_new(Class *class, const Interval *interval) {
    Object *object = object_new(class);
    if (object) set_interval(object, &interval->shift, interval->text);
    return object;
}

void php_DateInterval____construct(Object *self, String *text) {
    ParsedInterval parsed;
    bool is_valid = date_parse_interval(text, &parsed);
    if (!is_valid || !(parsed.has_duration || parsed.end.zone.kind)) {
        throw_error(CLASS(DateMalformedIntervalStringException), "%s (%s)",
                    is_valid ? "Failed to parse interval" : "Unknown or bad format", text->bytes);
        return;
    }
    Shift shift = parsed.has_duration ? parsed.duration : moments_difference(&parsed.start, &parsed.end);
    shift.counts_elapsed_time = true;
    set_interval(self, &shift, NULL);
}

static String *describe_bad_format(const String *text, const Problems *errors, const char *circumstance) {
    return string_format("Unknown or bad format (%s) at position %zu (%c)%s: %s", text->bytes, errors->position,
                         errors->byte ? errors->byte : ' ', circumstance, errors->message);
}

// NULL, with the *problem, if the text is anything but a relative date.
static Object *interval_from_text(String *text, String **problem) {
    Parsed parsed = date_parse_text(text);
    parsed_release(&parsed);
    if (parsed.errors.count)
        *problem = describe_bad_format(text, &parsed.errors, "");
    else if (parsed.has_date || parsed.time_count || parsed.zone_count)
        *problem = string_format("String '%s' contains non-relative elements", text->bytes);
    else
        return interval_object_new(CLASS(DateInterval), &(Interval){parsed.shift, text, true});
    return NULL;
}

Object *php_DateInterval__createFromDateString(UNUSED Class *called, String *text) {
    String *problem = NULL;
    Object *interval = interval_from_text(text, &problem);
    if (problem) throw_error(CLASS(DateMalformedIntervalStringException), "%s", problem->bytes);
    string_release(problem);
    return interval;
}

Value php_date_interval_create_from_date_string(String *text) {
    String *problem = NULL;
    Object *interval = interval_from_text(text, &problem);
    if (problem) builtin_warning("%s", problem->bytes);
    string_release(problem);
    return interval ? value_object(interval) : VALUE_FALSE;
}

// The amount that a property or a lower-case format letter names, or NULL.
static int64_t *amount_named(Civil *by, char letter) {
    switch (letter) {
    case 'y': return &by->year;
    case 'm': return &by->month;
    case 'd': return &by->day;
    case 'h': return &by->hour;
    case 'i': return &by->minute;
    case 's': return &by->second;
    case 'f': return &by->microsecond;
    default: return NULL;
    }
}

static void add_formatted(Buffer *text, Shift *shift, char letter) {
    const int64_t *amount = amount_named(&shift->by, ascii_lower(letter));
    int width = letter == ascii_lower(letter) ? 1 : letter == 'F' ? 6 : 2;
    if (amount)
        buffer_add_format(text, "%0*" PRId64, width, strchr("sSfF", letter) ? *amount : (int32_t)*amount);
    else if (letter == 'a' && shift->total_days != UNSET)
        buffer_add_int(text, (int32_t)shift->total_days);
    else if (letter == 'a')
        buffer_add_c(text, "(unknown)");
    else if (letter == 'r' || letter == 'R')
        buffer_add_c(text, shift->is_inverted ? "-" : letter == 'R' ? "+" : "");
    else
        buffer_add(text, (char[]){'%', letter}, letter == '%' ? 1 : 2);
}

String *php_DateInterval__format(Object *self, String *format) {
    Interval *interval = interval_of(self);
    if (!interval) return NULL;
    Buffer text = {0};
    for (size_t i = 0; i < format->length; i++) {
        if (format->bytes[i] != '%')
            buffer_add_byte(&text, format->bytes[i]);
        else if (++i < format->length)
            add_formatted(&text, &interval->shift, format->bytes[i]);
    }
    return buffer_finish(&text);
}

// Fields and handlers.

static const char *const field_names[] = {"y",
                                          "m",
                                          "d",
                                          "h",
                                          "i",
                                          "s",
                                          "f",
                                          "invert",
                                          "days",
                                          "from_string",
                                          "date_string",
                                          "weekday",
                                          "weekday_behavior",
                                          "first_last_day_of",
                                          "special_type",
                                          "special_amount",
                                          "have_weekday_relative",
                                          "have_special_relative",
                                          NULL};
enum { AMOUNT_FIELD_COUNT = 7, READABLE_FIELD_COUNT = 9 };

// Undefined if there is no such field.
static Value read_field(Shift *shift, const char *name) {
    const int64_t *amount = name[0] && !name[1] ? amount_named(&shift->by, name[0]) : NULL;
    if (amount == &shift->by.microsecond) return value_float((double)*amount / MICROSECONDS_PER_SECOND);
    if (amount) return value_int(*amount);
    if (strcmp(name, "invert") == 0) return value_int(shift->is_inverted);
    if (strcmp(name, "days") == 0) return shift->total_days == UNSET ? VALUE_FALSE : value_int(shift->total_days);
    return VALUE_UNDEFINED;
}

// False if there is no such field, or it cannot be written.
static bool write_field(Shift *shift, const char *name, Value value) {
    int64_t *amount = name[0] && !name[1] ? amount_named(&shift->by, name[0]) : NULL;
    if (amount == &shift->by.microsecond)
        *amount = float_cast_to_int(value_to_float(value) * MICROSECONDS_PER_SECOND);
    else if (amount)
        *amount = value_to_int(value);
    else if (strcmp(name, "invert") == 0)
        shift->is_inverted = value_to_int(value);
    else
        return false;
    return true;
}

static void add_fields(Object *object, Array *fields) {
    Interval *interval = NATIVE(Interval, object);
    if (!interval->is_set) return;
    for (size_t i = 0; i < READABLE_FIELD_COUNT && !interval->text; i++)
        array_set_c(fields, field_names[i], read_field(&interval->shift, field_names[i]));
    array_set_c(fields, "from_string", value_bool(interval->text));
    if (interval->text) array_set_c(fields, "date_string", value_string(string_retain(interval->text)));
}

// Any scalar is read by its spelling.
static int64_t stored_int(const Array *fields, const char *name, int64_t fallback) {
    const Value *field = array_find_c(fields, name);
    if (!field || field->tag > TAG_STRING) return fallback;
    String *text = value_to_string(*field);
    int64_t number = strtoll(text->bytes, NULL, 10);
    string_release(text);
    return number;
}

static void restore_from_text(Object *object, String *text) {
    Parsed parsed = date_parse_text(text);
    parsed_release(&parsed);
    if (!parsed.errors.count) {
        set_interval(object, &parsed.shift, text);
        return;
    }
    String *problem = describe_bad_format(text, &parsed.errors, " while unserializing");
    throw_error(CLASS(Error), "%s", problem->bytes);
    string_release(problem);
}

static bool restore_fields(Object *object, Array *fields) {
    const Value *text = date_field_with_tag(fields, "date_string", TAG_STRING), *fraction = array_find_c(fields, "f");
    if (text) {
        restore_from_text(object, text->string);
        return !has_thrown();
    }
    Shift shift = {
        .is_inverted = stored_int(fields, "invert", 0),
        .total_days = date_field_with_tag(fields, "days", TAG_FALSE) ? UNSET : stored_int(fields, "days", -1),
        // Older versions of PHP stored these too.
        .has_weekday = stored_int(fields, "have_weekday_relative", 0),
        .weekday = (int)(stored_int(fields, "weekday", 0) % 8),
        .search = (WeekdaySearch)stored_int(fields, "weekday_behavior", 0),
        .month_end = (MonthEnd)stored_int(fields, "first_last_day_of", 0),
        .special = stored_int(fields, "have_special_relative", 0) ? (Special)stored_int(fields, "special_type", 0)
                                                                  : SPECIAL_NONE,
        .workdays = stored_int(fields, "special_amount", 0),
    };
    for (size_t i = 0; i + 1 < AMOUNT_FIELD_COUNT; i++)
        *amount_named(&shift.by, field_names[i][0]) = stored_int(fields, field_names[i], -1);
    if (fraction) write_field(&shift, "f", *fraction);
    set_interval(object, &shift, NULL);
    return true;
}

static const Fields interval_fields = {"DateInterval", field_names, add_fields, restore_fields};

Array *php_DateInterval____serialize(Object *self) {
    return interval_of(self) ? fields_serialize(&interval_fields, self) : NULL;
}
void php_DateInterval____unserialize(Object *self, Array *data) { fields_unserialize(&interval_fields, self, data); }
void php_DateInterval____wakeup(Object *self) { fields_wake_up(&interval_fields, self); }

Object *php_DateInterval____set_state(UNUSED Class *called, Array *data) {
    return fields_set_state(&interval_fields, CLASS(DateInterval), data);
}

static Value field_of(Object *object, const String *name) {
    Interval *interval = NATIVE(Interval, object);
    return interval->is_set ? read_field(&interval->shift, name->bytes) : VALUE_UNDEFINED;
}

static Value read_property(Object *object, String *name, Class *scope, Fetch fetch) {
    Value field = field_of(object, name);
    return field.tag ? field : ordinary_read_property(object, name, scope, fetch);
}

static void write_property(Object *object, String *name, Class *scope, Value value) {
    Interval *interval = NATIVE(Interval, object);
    if (!interval->is_set || !write_field(&interval->shift, name->bytes, value))
        ordinary_write_property(object, name, scope, value);
}

static Value *property_place(Object *object, String *name, Class *scope, Fetch fetch) {
    return field_of(object, name).tag ? NULL : ordinary_property_place(object, name, scope, fetch);
}

static bool has_property(Object *object, String *name, Class *scope, Presence presence) {
    Value field = field_of(object, name);
    if (!field.tag) return ordinary_has_property(object, name, scope, presence);
    return presence != PRESENCE_TRUTHY || value_to_bool(field);
}

static Array *list_properties(Object *object, Purpose purpose) {
    return fields_list(&interval_fields, object, purpose);
}
static void destroy_interval(Object *object) { string_release(NATIVE(Interval, object)->text); }

static void clone_interval(Object *copy, Object *original) {
    const Interval *interval = NATIVE(Interval, original);
    if (interval->is_set) set_interval(copy, &interval->shift, interval->text);
}

static int compare_intervals(Value left, Value right) {
    if (left.tag != right.tag || left.object->class->handlers != right.object->class->handlers)
        return ordinary_compare(left, right);
    raise_warning("Cannot compare DateInterval objects");
    return UNCOMPARABLE;
}

const ObjectHandlers handlers_DateInterval = {
    .native_size = NATIVE_SIZE(Interval),
    .destroy = destroy_interval,
    .clone = clone_interval,
    .read_property = read_property,
    .write_property = write_property,
    .property_place = property_place,
    .has_property = has_property,
    .properties = list_properties,
    .compare = compare_intervals,
};
