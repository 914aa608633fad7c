// rt/ext/date/period.c: DatePeriod. Its properties are read-only views of its native data.
#include "rt/core/library/internal_iterator.h"
#include "rt/ext/date/objects.h"

enum { RECURRENCE_LIMIT = INT32_MAX - 8 };

typedef struct Period {
    Moment start, current, end;  // each may be unset
    Class *date_class;
    Interval interval;    // set once the period is constructed; never has a text
    int64_t recurrences;  // the included start and end count too
    bool includes_start, includes_end;
} Period;

static Period *period_of(Object *object) {
    if (LIKELY(NATIVE(Period, object)->interval.is_set)) return NATIVE(Period, object);
    date_throw_unconstructed(object->class);
    return NULL;
}

static void finish_period(Object *self, Period period, int64_t options) {
    static const char *const bad_count = "Recurrence count must be greater or equal to 1 and lower than";
    if (!period.end.zone.kind && (period.recurrences < 1 || period.recurrences > RECURRENCE_LIMIT)) {
        date_refuse(CLASS(DateMalformedPeriodStringException), "%s %d", bad_count, RECURRENCE_LIMIT);
        return;
    }
    period.includes_start = !(options & CONSTANT_DatePeriod__EXCLUDE_START_DATE);
    period.includes_end = options & CONSTANT_DatePeriod__INCLUDE_END_DATE;
    period.recurrences += period.includes_start + period.includes_end;
    if (period.recurrences > RECURRENCE_LIMIT)
        date_refuse(CLASS(DateMalformedStringException), "%s %d (including options)", bad_count, RECURRENCE_LIMIT);
    else
        *NATIVE(Period, self) = period;
}

static void set_from_text(Object *self, const String *text, int64_t options, Class *date_class) {
    ParsedInterval parsed;
    if (!date_parse_interval(text, &parsed)) {
        throw_error(CLASS(DateMalformedPeriodStringException), "Unknown or bad format (%s)", text->bytes);
        return;
    }
    const char *missing = !parsed.start.zone.kind                           ? "a start date"
                          : !parsed.has_duration                            ? "an interval"
                          : !parsed.end.zone.kind && parsed.recurrences < 1 ? "an end date or a recurrence count"
                                                                            : NULL;
    Period period = {.start = parsed.start,
                     .end = parsed.end,
                     .date_class = date_class,
                     .interval = {parsed.duration, NULL, true},
                     .recurrences = parsed.recurrences};
    if (missing)
        date_refuse(CLASS(DateMalformedPeriodStringException), "ISO interval must contain %s, \"%s\" given", missing,
                    text->bytes);
    else
        finish_period(self, period, options);
}

Object *php_DatePeriod__createFromISO8601String(Class *called, String *text, int64_t options) {
    Object *period = object_new(called);
    if (period) set_from_text(period, text, options, CLASS(DateTimeImmutable));
    return period;
}

static bool is_date(Value value) {
    return value_is_instance(value, CLASS(DateTime)) || value_is_instance(value, CLASS(DateTimeImmutable));
}

// Coerces the running builtin's argument in place. One that was omitted is zero.
static bool coerce_argument(uint32_t position, Tag tag, Value *value) {
    *value = value_int(0);
    if (position >= builtin_argument_count()) return true;
    Value *argument = &request.frame->arguments[position];
    if (argument->tag <= TAG_NULL && tag == TAG_INT) return true;
    if (argument->tag != tag && !coerce_scalar(1U << tag, argument, false)) return false;
    *value = *argument;
    return true;
}

static void set_from_dates(Object *self, Object *start, Object *interval, Value end, int64_t options) {
    Period period = {.start = *NATIVE(Moment, start), .date_class = start->class};
    if (end.tag == TAG_INT)
        period.recurrences = end.integer;
    else
        period.end = *NATIVE(Moment, end.object);
    if (!period.start.zone.kind || (end.tag != TAG_INT && !period.end.zone.kind))
        date_throw_unconstructed(CLASS(DateTimeInterface));
    if (has_thrown() || !interval_of(interval)) return;
    period.interval = (Interval){NATIVE(Interval, interval)->shift, NULL, true};
    finish_period(self, period, options);
}

void php_DatePeriod____construct(Object *self, Value start, Value interval, Value end, Value options) {
    if (is_date(start) && value_is_instance(interval, CLASS(DateInterval)) && end.tag &&
        (is_date(end) || coerce_argument(2, TAG_INT, &end)) && coerce_argument(3, TAG_INT, &options)) {
        set_from_dates(self, start.object, interval.object, end, options.integer);
    } else if (builtin_argument_count() <= 2 && coerce_argument(0, TAG_STRING, &start) &&
               coerce_argument(1, TAG_INT, &options)) {
        raise_deprecated("Calling DatePeriod::__construct(string $isostr, int $options = 0) is deprecated, use "
                         "DatePeriod::createFromISO8601String() instead");
        if (!has_thrown()) set_from_text(self, start.string, options.integer, CLASS(DateTime));
    } else {
        throw_error(CLASS(TypeError),
                    "DatePeriod::__construct() accepts (DateTimeInterface, DateInterval, int [, int]), or "
                    "(DateTimeInterface, DateInterval, DateTime [, int]), or (string [, int]) as arguments");
    }
}

static Object *date_or_null(const Period *period, const Moment *moment) {
    return moment->zone.kind ? date_object_new(period->date_class, moment) : NULL;
}

Object *php_DatePeriod__getStartDate(Object *self) {
    const Period *period = NATIVE(Period, self);
    if (!period->start.zone.kind) date_throw_unconstructed(self->class);
    return date_or_null(period, &period->start);
}

Object *php_DatePeriod__getEndDate(Object *self) {
    return date_or_null(NATIVE(Period, self), &NATIVE(Period, self)->end);
}

Object *php_DatePeriod__getDateInterval(Object *self) {
    return period_of(self) ? interval_object_new(CLASS(DateInterval), &NATIVE(Period, self)->interval) : NULL;
}

Value php_DatePeriod__getRecurrences(Object *self) {
    const Period *period = NATIVE(Period, self);
    int64_t recurrences = period->recurrences - period->includes_start - period->includes_end;
    return recurrences ? value_int(recurrences) : VALUE_NULL;
}

// Iteration. The current date belongs to the period, and only the index to the loop.

typedef struct Loop {
    Iterator base;
    int64_t index;
} Loop;

static Period *period_in(const Iterator *loop) { return NATIVE(Period, loop->subject.object); }

static void loop_next(Iterator *loop) {
    Period *period = period_in(loop);
    ((Loop *)loop)->index++;
    if (period->current.zone.kind)
        moment_set(&period->current, moment_civil(&period->current), &period->interval.shift);
}

static void loop_rewind(Iterator *loop) {
    Period *period = period_in(loop);
    ((Loop *)loop)->index = 0;
    period->current = period->start;
    if (!period->start.zone.kind)
        date_throw_unconstructed(CLASS(DatePeriod));
    else if (!period->includes_start)
        loop_next(loop);
}

static bool loop_valid(Iterator *loop) {
    const Period *period = period_in(loop);
    if (period->end.zone.kind) return moments_compare(&period->current, &period->end) < period->includes_end;
    return ((Loop *)loop)->index < period->recurrences + !period->includes_start;
}

static Value loop_current(Iterator *loop) {
    const Period *period = period_in(loop);
    if (!period->current.zone.kind) return VALUE_NULL;
    Class *class = period->date_class->handlers == &handlers_DateTime ? CLASS(DateTime) : CLASS(DateTimeImmutable);
    return value_object(date_object_new(class, &period->current));
}

static Value loop_key(Iterator *loop) { return value_int(((Loop *)loop)->index); }

static Iterator *loop_new(Object *object) {
    static const IteratorMethods methods = {loop_rewind, loop_valid, loop_current, loop_key, loop_next, NULL};
    return iterator_allocate(sizeof(Loop), &methods, value_object(object_retain(object)));
}

static Iterator *iterate_period(Object *object, bool by_reference) {
    if (!function_is_builtin(class_find_method(object->class, LITERAL("getiterator")))) return NULL;
    if (by_reference) throw_error(CLASS(Error), "An iterator cannot be used with foreach by reference");
    return by_reference ? NULL : loop_new(object);
}

Object *php_DatePeriod__getIterator(Object *self) { return internal_iterator_new(loop_new(self)); }

// Fields and handlers.

typedef enum Field { START, CURRENT, END, INTERVAL, RECURRENCES, INCLUDES_START, INCLUDES_END, NOT_A_FIELD } Field;
static const char *const field_names[] = {
    "start", "current", "end", "interval", "recurrences", "include_start_date", "include_end_date", NULL};

static Field field_named(const String *name) {
    Field field = START;
    while (field < NOT_A_FIELD && !string_is(name, field_names[field])) field++;
    return field;
}

static Value read_field(const Period *period, Field field) {
    switch (field) {
    case START: return value_object_or_null(date_or_null(period, &period->start));
    case CURRENT: return value_object_or_null(date_or_null(period, &period->current));
    case END: return value_object_or_null(date_or_null(period, &period->end));
    case INTERVAL:
        return period->interval.is_set ? value_object(interval_object_new(CLASS(DateInterval), &period->interval))
                                       : VALUE_NULL;
    case RECURRENCES: return value_int(period->recurrences);
    case INCLUDES_START: return value_bool(period->includes_start);
    default: return value_bool(period->includes_end);
    }
}

static void add_fields(Object *object, Array *fields) {
    const Period *period = NATIVE(Period, object);
    for (Field field = START; field < NOT_A_FIELD && period->interval.is_set; field++)
        array_set_c(fields, field_names[field], read_field(period, field));
}

static bool restore_date(Period *period, Moment *moment, Value date) {
    if (!is_date(date)) return date.tag == TAG_NULL;
    *moment = *NATIVE(Moment, date.object);
    if (!period->date_class) period->date_class = date.object->class;
    return moment->zone.kind;
}

static bool restore_fields(Object *object, Array *fields) {
    Value values[NOT_A_FIELD];
    for (Field field = START; field < NOT_A_FIELD; field++) {
        const Value *found = array_find_c(fields, field_names[field]);
        if (!found) return false;
        values[field] = *found;
    }
    Value interval = values[INTERVAL], recurrences = values[RECURRENCES];
    Period period = {.recurrences = recurrences.integer,
                     .includes_start = values[INCLUDES_START].tag == TAG_TRUE,
                     .includes_end = values[INCLUDES_END].tag == TAG_TRUE};
    if (!restore_date(&period, &period.start, values[START]) || !restore_date(&period, &period.end, values[END]) ||
        !restore_date(&period, &period.current, values[CURRENT]) || interval.tag != TAG_OBJECT ||
        interval.object->class != &class_DateInterval || !NATIVE(Interval, interval.object)->is_set ||
        (period.end.zone.kind && !period.start.zone.kind) || recurrences.tag != TAG_INT ||
        recurrences.bits > INT32_MAX || !value_is_bool(values[INCLUDES_START]) || !value_is_bool(values[INCLUDES_END]))
        return false;
    period.interval = (Interval){NATIVE(Interval, interval.object)->shift, NULL, true};
    *NATIVE(Period, object) = period;
    return true;
}

static const Fields period_fields = {"DatePeriod", field_names, add_fields, restore_fields};

Array *php_DatePeriod____serialize(Object *self) {
    return period_of(self) ? fields_serialize(&period_fields, self) : NULL;
}
void php_DatePeriod____unserialize(Object *self, Array *data) { fields_unserialize(&period_fields, self, data); }
void php_DatePeriod____wakeup(Object *self) { fields_wake_up(&period_fields, self); }

Object *php_DatePeriod____set_state(UNUSED Class *called, Array *data) {
    return fields_set_state(&period_fields, CLASS(DatePeriod), data);
}

static void throw_read_only(const String *name) {
    throw_error(CLASS(Error), "Cannot modify readonly property DatePeriod::$%s", name->bytes);
}

static Value read_property(Object *object, String *name, Class *scope, Fetch fetch) {
    Field field = field_named(name);
    if (field == NOT_A_FIELD) return ordinary_read_property(object, name, scope, fetch);
    if (fetch == FETCH_READ || fetch == FETCH_QUIET) return read_field(NATIVE(Period, object), field);
    throw_read_only(name);
    return VALUE_NULL;
}

static void write_property(Object *object, String *name, Class *scope, Value value) {
    if (field_named(name) == NOT_A_FIELD)
        ordinary_write_property(object, name, scope, value);
    else
        throw_read_only(name);
}

static Value *property_place(Object *object, String *name, Class *scope, Fetch fetch) {
    return field_named(name) == NOT_A_FIELD ? ordinary_property_place(object, name, scope, fetch) : NULL;
}

static bool has_property(Object *object, String *name, Class *scope, Presence presence) {
    Field field = field_named(name);
    if (field == NOT_A_FIELD) return ordinary_has_property(object, name, scope, presence);
    if (presence == PRESENCE_EXISTS || !NATIVE(Period, object)->interval.is_set) return presence == PRESENCE_EXISTS;
    Value value = read_field(NATIVE(Period, object), field);
    bool is_present = presence == PRESENCE_TRUTHY ? value_to_bool(value) : value.tag != TAG_NULL;
    value_release(value);
    return is_present;
}

static void unset_property(Object *object, String *name, Class *scope) {
    if (field_named(name) == NOT_A_FIELD)
        ordinary_unset_property(object, name, scope);
    else
        throw_error(CLASS(Error), "Cannot unset %s::$%s", object->class->name->bytes, name->bytes);
}

static Array *list_properties(Object *object, Purpose purpose) { return fields_list(&period_fields, object, purpose); }
static void clone_period(Object *copy, Object *original) { *NATIVE(Period, copy) = *NATIVE(Period, original); }

const ObjectHandlers handlers_DatePeriod = {
    .native_size = NATIVE_SIZE(Period),
    .clone = clone_period,
    .read_property = read_property,
    .write_property = write_property,
    .property_place = property_place,
    .has_property = has_property,
    .unset_property = unset_property,
    .properties = list_properties,
    .iterate = iterate_period,
};
