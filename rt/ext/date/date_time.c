// rt/ext/date/date_time.c: DateTime and DateTimeImmutable, whose native data is a Moment.
//
// They share their methods: one that changes the time works on a copy if the object is immutable.
#include <inttypes.h>
#include <math.h>

#include "rt/ext/date/objects.h"

Moment *moment_of(Object *date) {
    if (LIKELY(NATIVE(Moment, date)->zone.kind)) return NATIVE(Moment, date);
    date_throw_unconstructed(date->class);
    return NULL;
}

Object *date_object_new(Class *class, const Moment *moment) {
    Object *date = moment ? object_new(class) : NULL;
    if (date) *NATIVE(Moment, date) = *moment;
    return date;
}

// Making.

static StateKey last_problems_key = {.size = sizeof(Array *)};

static void remember_problems(const Parsed *parsed) {
    Array **last = request_state(&last_problems_key);
    array_release(*last);
    *last = parsed->warnings.count || parsed->errors.count ? array_new_hashed(4) : NULL;
    if (*last) date_describe_problems(*last, parsed);
}

Value php_date_get_last_errors(void) {
    return value_retain(value_array_or_false(*(Array **)request_state(&last_problems_key)));
}

Value php_DateTime__getLastErrors(UNUSED Class *called) { return php_date_get_last_errors(); }

// False if the text had errors, or after throwing. `zone` may be NULL.
static bool set_from(Moment *moment, OWNED Parsed *parsed, const Zone *zone, bool is_by_format) {
    remember_problems(parsed);
    parsed_release(parsed);
    if (parsed->errors.count) return false;
    if (zone && !zone->kind) {
        throw_error(CLASS(Error), "The DateTimeZone object has not been correctly initialized by its constructor");
        return false;
    }
    *moment = moment_now(zone ? zone : parsed->zone.kind == ZONE_NAMED ? &parsed->zone : date_default_zone());
    parsed_resolve(parsed, moment, is_by_format);
    return true;
}

static const Zone *zone_or_null(Object *time_zone) { return time_zone ? NATIVE(Zone, time_zone) : NULL; }

static bool set_from_text(Moment *moment, const String *text, const Zone *zone, bool throws) {
    bool is_now = text->length == 0 || string_is(text, "now");
    Parsed parsed = is_now ? parsed_new() : date_parse_text(text);
    if (set_from(moment, &parsed, zone, false)) {
        if (is_now) *moment = moment_now(&moment->zone);  // a clock reading may be ambiguous
        return true;
    }
    if (throws && !has_thrown())
        throw_error(CLASS(DateMalformedStringException), "Failed to parse time string (%s) at position %zu (%c): %s",
                    text->bytes, parsed.errors.position, parsed.errors.byte, parsed.errors.message);
    return false;
}

void php_DateTime____construct(Object *self, String *text, Object *time_zone) {
    set_from_text(NATIVE(Moment, self), text, zone_or_null(time_zone), true);
}

static Value date_or_false(Class *class, const Moment *moment, bool is_set) {
    return is_set ? value_object_or_null(date_object_new(class, moment)) : VALUE_FALSE;
}

Value php_date_create(String *text, Object *time_zone) {
    Moment moment;
    return date_or_false(CLASS(DateTime), &moment, set_from_text(&moment, text, zone_or_null(time_zone), false));
}

Value php_date_create_immutable(String *text, Object *time_zone) {
    Moment moment;
    return date_or_false(CLASS(DateTimeImmutable), &moment,
                         set_from_text(&moment, text, zone_or_null(time_zone), false));
}

Value php_DateTime__createFromFormat(Class *called, String *format, String *text, Object *time_zone) {
    Moment moment;
    Parsed parsed = date_parse_by_format(format, text);
    return date_or_false(called, &moment, set_from(&moment, &parsed, zone_or_null(time_zone), true));
}

Value php_date_create_from_format(String *format, String *text, Object *time_zone) {
    return php_DateTime__createFromFormat(CLASS(DateTime), format, text, time_zone);
}

Value php_date_create_immutable_from_format(String *format, String *text, Object *time_zone) {
    return php_DateTime__createFromFormat(CLASS(DateTimeImmutable), format, text, time_zone);
}

Object *php_DateTime__createFromInterface(Class *called, Object *date) {
    return date_object_new(called, moment_of(date));
}

COLD static void throw_timestamp_out_of_range(double timestamp) {
    Buffer given = {0};
    buffer_add_float(&given, timestamp, 6);
    String *text = buffer_finish(&given), *spelt = isfinite(timestamp) ? string_lower(text) : string_retain(text);
    throw_argument_error(CLASS(DateRangeError), 1,
                         "must be a finite number between %" PRId64 " and %" PRId64 ".999999, %s given", INT64_MIN,
                         INT64_MAX, spelt->bytes);
    string_release(spelt);
    string_release(text);
}

Object *php_DateTime__createFromTimestamp(Class *called, Value timestamp) {
    Moment moment = {timestamp.integer, 0, zone_of_offset(0)};
    if (timestamp.tag == TAG_FLOAT) {
        if (!float_fits_int(timestamp.real)) {
            throw_timestamp_out_of_range(timestamp.real);
            return NULL;
        }
        int64_t microsecond = llround(fmod(timestamp.real, 1) * MICROSECONDS_PER_SECOND);
        moment.timestamp = (int64_t)timestamp.real;
        carry(&microsecond, MICROSECONDS_PER_SECOND, &moment.timestamp);
        moment.microsecond = (int32_t)microsecond;
    }
    return date_object_new(called, &moment);
}

// Reading.

String *php_DateTime__format(Object *self, String *format) {
    return moment_of(self) ? moment_format(NATIVE(Moment, self), format, false) : NULL;
}

Value php_DateTime__getTimezone(Object *self) {
    return moment_of(self) ? value_object(zone_object_new(&NATIVE(Moment, self)->zone)) : VALUE_NULL;
}

int64_t php_DateTime__getOffset(Object *self) {
    return moment_of(self) ? moment_phase(NATIVE(Moment, self)).offset : 0;
}
int64_t php_DateTime__getTimestamp(Object *self) { return moment_of(self) ? NATIVE(Moment, self)->timestamp : 0; }
int64_t php_DateTime__getMicrosecond(Object *self) { return moment_of(self) ? NATIVE(Moment, self)->microsecond : 0; }

Object *php_DateTime__diff(Object *self, Object *target, bool is_absolute) {
    if (!moment_of(self) || !moment_of(target)) return NULL;
    Interval difference = {moments_difference(NATIVE(Moment, self), NATIVE(Moment, target)), NULL, true};
    if (is_absolute) difference.shift.is_inverted = false;
    return interval_object_new(CLASS(DateInterval), &difference);
}

// Changing.

// Copies the object's time to *moment. False after throwing.
static bool start_change(Object *self, Moment *moment) {
    if (!moment_of(self)) return false;
    *moment = *NATIVE(Moment, self);
    return true;
}

static Object *finish_change(Object *self, const Moment *moment) {
    if (has_thrown()) return NULL;
    Object *changed = self->class->handlers == &handlers_DateTime ? object_retain(self) : object_copy(self);
    *NATIVE(Moment, changed) = *moment;
    return changed;
}

static void override_field(int64_t *field, int64_t given) {
    if (given != UNSET) *field = given;
}

static void modify(Moment *moment, const Parsed *parsed) {
    const Civil *given = &parsed->civil;
    Civil civil = moment_civil(moment);
    override_field(&civil.year, given->year);
    override_field(&civil.month, given->month);
    override_field(&civil.day, given->day);
    override_field(&civil.hour, given->hour);
    override_field(&civil.minute, given->minute);
    override_field(&civil.second, given->second);
    override_field(&civil.microsecond, given->microsecond);
    // Zones are ignored, except that of "@timestamp".
    bool is_epoch = memcmp(given, &(Civil){.year = 1970, .month = 1, .day = 1}, sizeof(Civil)) == 0;
    if (is_epoch && parsed->zone.kind && parsed->zone.offset == 0) moment->zone = zone_of_offset(0);
    moment_set(moment, civil, parsed->has_shift ? &parsed->shift : NULL);
}

Object *php_DateTime__modify(Object *self, String *text) {
    Moment moment;
    if (!start_change(self, &moment)) return NULL;
    Parsed parsed = date_parse_text(text);
    remember_problems(&parsed);
    parsed_release(&parsed);
    if (parsed.errors.count) {
        date_refuse(CLASS(DateMalformedStringException), "Failed to parse time string (%s) at position %zu (%c): %s",
                    text->bytes, parsed.errors.position, parsed.errors.byte ? parsed.errors.byte : ' ',
                    parsed.errors.message);
        return NULL;
    }
    modify(&moment, &parsed);
    return finish_change(self, &moment);
}

Value php_date_modify(Object *date, String *text) {
    Object *changed = php_DateTime__modify(date, text);
    return changed ? value_object(changed) : VALUE_FALSE;
}

static Object *add_interval(Object *self, Object *interval, int sign) {
    Moment moment;
    if (!start_change(self, &moment) || !interval_of(interval)) return NULL;
    const Shift *shift = &NATIVE(Interval, interval)->shift;
    if (sign < 0 && (shift->special || shift->has_weekday))
        date_refuse(CLASS(DateInvalidOperationException),
                    "Only non-special relative time specifications are supported for subtraction");
    else
        moment_add(&moment, shift, sign);
    return finish_change(self, &moment);
}

Object *php_DateTime__add(Object *self, Object *interval) { return add_interval(self, interval, 1); }
Object *php_DateTime__sub(Object *self, Object *interval) { return add_interval(self, interval, -1); }

Object *php_DateTime__setTimezone(Object *self, Object *time_zone) {
    Moment moment;
    if (!start_change(self, &moment) || !zone_of(time_zone)) return NULL;
    moment.zone = *NATIVE(Zone, time_zone);
    return finish_change(self, &moment);
}

Object *php_DateTime__setTime(Object *self, int64_t hour, int64_t minute, int64_t second, int64_t microsecond) {
    Moment moment;
    if (!start_change(self, &moment)) return NULL;
    Civil old = moment_civil(&moment);
    moment_set(&moment, (Civil){old.year, old.month, old.day, hour, minute, second, microsecond}, NULL);
    return finish_change(self, &moment);
}

static Object *set_date(Object *self, int64_t year, int64_t month, int64_t day, const Shift *shift) {
    Moment moment;
    if (!start_change(self, &moment)) return NULL;
    Civil old = moment_civil(&moment);
    moment_set(&moment, (Civil){year, month, day, old.hour, old.minute, old.second, old.microsecond}, shift);
    return finish_change(self, &moment);
}

Object *php_DateTime__setDate(Object *self, int64_t year, int64_t month, int64_t day) {
    return set_date(self, year, month, day, NULL);
}

Object *php_DateTime__setISODate(Object *self, int64_t year, int64_t week, int64_t day) {
    return set_date(self, year, 1, 1, &(Shift){.by.day = iso_week_day_of_year(year, week, day)});
}

Object *php_DateTime__setTimestamp(Object *self, int64_t timestamp) {
    return moment_of(self) ? finish_change(self, &(Moment){timestamp, 0, NATIVE(Moment, self)->zone}) : NULL;
}

Object *php_DateTime__setMicrosecond(Object *self, int64_t microsecond) {
    if (microsecond < 0 || microsecond >= MICROSECONDS_PER_SECOND) {
        throw_argument_error(CLASS(DateRangeError), 1, "must be between 0 and 999999, %" PRId64 " given", microsecond);
        return NULL;
    }
    Moment moment;
    if (!start_change(self, &moment)) return NULL;
    moment.microsecond = (int32_t)microsecond;
    return finish_change(self, &moment);
}

// Fields and handlers.

static void add_fields(Object *object, Array *fields) {
    const Moment *moment = NATIVE(Moment, object);
    if (!moment->zone.kind) return;
    array_set_c(fields, "date", value_string(moment_format(moment, LITERAL("x-m-d H:i:s.u"), false)));
    date_add_zone_fields(fields, &moment->zone);
}

static bool restore_fields(Object *object, Array *fields) {
    const Value *date = date_field_with_tag(fields, "date", TAG_STRING),
                *name = date_field_with_tag(fields, "timezone", TAG_STRING);
    const Value *kind = date_field_with_tag(fields, "timezone_type", TAG_INT);
    if (!date || !name || !kind || kind->integer < ZONE_OFFSET || kind->integer > ZONE_NAMED) return false;
    if (kind->integer == ZONE_NAMED) {
        Zone zone;
        return zone_find(name->string->bytes, name->string->length, &zone) &&
               set_from_text(NATIVE(Moment, object), date->string, &zone, false);
    }
    String *text = string_format("%s %s", date->string->bytes, name->string->bytes);
    bool is_set = set_from_text(NATIVE(Moment, object), text, NULL, false);
    string_release(text);
    return is_set;
}

static const char *const field_names[] = {"date", "timezone_type", "timezone", NULL};
static const Fields mutable_fields = {"DateTime", field_names, add_fields, restore_fields};
static const Fields immutable_fields = {"DateTimeImmutable", field_names, add_fields, restore_fields};

static const Fields *fields_of(const Class *class) {
    return class->handlers == &handlers_DateTime ? &mutable_fields : &immutable_fields;
}

Array *php_DateTime____serialize(Object *self) {
    return moment_of(self) ? fields_serialize(fields_of(self->class), self) : NULL;
}
void php_DateTime____unserialize(Object *self, Array *data) { fields_unserialize(fields_of(self->class), self, data); }
void php_DateTime____wakeup(Object *self) { fields_wake_up(fields_of(self->class), self); }

Object *php_DateTime____set_state(UNUSED Class *called, Array *data) {
    Class *class = request.frame->function->scope;
    return fields_set_state(fields_of(class), class, data);
}

static Array *list_properties(Object *object, Purpose purpose) {
    return purpose == PURPOSE_VARIABLES ? ordinary_properties(object, purpose)
                                        : fields_list(&mutable_fields, object, purpose);
}

static void clone_date(Object *copy, Object *original) { *NATIVE(Moment, copy) = *NATIVE(Moment, original); }

static int compare_dates(Value left, Value right) {
    if (left.tag != right.tag || left.object->class->handlers->compare != right.object->class->handlers->compare)
        return ordinary_compare(left, right);
    const Moment *first = NATIVE(Moment, left.object), *second = NATIVE(Moment, right.object);
    if (first->zone.kind && second->zone.kind) return moments_compare(first, second);
    throw_error(CLASS(DateObjectError), "Trying to compare an incomplete DateTime or DateTimeImmutable object");
    return UNCOMPARABLE;
}

#define DATE_HANDLERS \
    .native_size = NATIVE_SIZE(Moment), .clone = clone_date, .properties = list_properties, .compare = compare_dates

const ObjectHandlers handlers_DateTime = {DATE_HANDLERS};
const ObjectHandlers handlers_DateTimeImmutable = {DATE_HANDLERS};
