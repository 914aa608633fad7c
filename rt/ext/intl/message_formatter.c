// rt/ext/intl/message_formatter.c: messages with placeholders, such as "{count, plural, one {# file} other {# files}}".
#include "rt/ext/intl/instants.h"

// The kinds of a pattern's placeholders.
typedef struct Placeholders {
    Array *kinds;  // from a name or a number to an ArgumentKind
    bool has_names, has_dates, has_conflict;
} Placeholders;

typedef struct MessageFormatter {
    IntlObject base;
    String *pattern;
    Placeholders placeholders;
    bool has_zone;  // its dates are in the default zone as it was when the first was formatted
} MessageFormatter;

static void forget_pattern(MessageFormatter *formatter) {
    string_release(formatter->pattern);
    array_release(formatter->placeholders.kinds);
    *formatter = (MessageFormatter){.base = formatter->base};
}

static void destroy(Object *object) {
    forget_pattern(NATIVE(MessageFormatter, object));
    umsg_close(intl_take_handle(object));
}

static void clone_formatter(Object *copy, Object *original) {
    const UMessageFormat *format = intl_handle_to_clone(original, "MessageFormatter");
    if (!format) return;
    UErrorCode status = U_ZERO_ERROR;
    MessageFormatter *formatter = NATIVE(MessageFormatter, copy);
    *formatter = *NATIVE(MessageFormatter, original);
    formatter->base = (IntlObject){.handle = umsg_clone(format, &status)};
    string_retain(formatter->pattern);
    array_retain(formatter->placeholders.kinds);
}

const ObjectHandlers handlers_MessageFormatter = {INTL_NATIVE(MessageFormatter), .destroy = destroy,
                                                  .clone = clone_formatter};
ERROR_METHODS(MessageFormatter)

static UMessageFormat *format_of(Object *self) { return intl_begin(self, "MessageFormatter"); }

// Patterns.

static void note_placeholder(const MessageArgument *placeholder, void *context) {
    Placeholders *placeholders = context;
    UErrorCode status = U_ZERO_ERROR;
    String *name = utf16_to_string(placeholder->name, placeholder->name_length, &status);
    Key key = key_string(name);
    Value *kind = array_place(placeholders->kinds, key);
    placeholders->has_conflict |= kind->tag == TAG_INT && kind->integer != placeholder->kind;
    placeholders->has_names |= key.string != NULL;
    placeholders->has_dates |= placeholder->kind == ARGUMENT_DATE;
    *kind = value_int(placeholder->kind);
    string_release(name);
}

// The object is changed only on success.
static UErrorCode adopt_pattern(Object *self, const char *locale, String *pattern, Utf16 units, UParseError *error) {
    UErrorCode status = U_ZERO_ERROR;
    UMessageFormat *format = umsg_open(units.units, units.length, locale, error, &status);
    if (U_FAILURE(status)) {
        umsg_close(format);
        return status;
    }
    MessageFormatter *formatter = NATIVE(MessageFormatter, self);
    forget_pattern(formatter);
    umsg_close(formatter->base.handle);
    formatter->base.handle = format;
    formatter->pattern = string_retain(pattern);
    formatter->placeholders.kinds = array_new_hashed(0);
    icu_message_placeholders(units.units, units.length, note_placeholder, &formatter->placeholders, &status);
    return status;
}

static void construct(Object *self, const String *locale, String *pattern, const char *message) {
    intl_clear(self);
    const char *name = intl_checked_locale(locale);
    SCOPED_UTF16 units = utf16_of(pattern);
    if (!name || !intl_accepts(self, units, "error converting pattern to UTF-16")) return;
    UParseError error = {0};
    UErrorCode status = units.length ? adopt_pattern(self, name, pattern, units, &error) : U_ILLEGAL_ARGUMENT_ERROR;
    if (status != U_PATTERN_SYNTAX_ERROR) {
        intl_check(self, status, message);
        return;
    }
    String *description = intl_describe_parse_error(&error);
    intl_fail(self, status, "pattern syntax error (%s)", description->bytes);
    string_release(description);
}

static Object *create(const String *locale, String *pattern, const char *message) {
    Object *self = object_new(CLASS(MessageFormatter));
    construct(self, locale, pattern, message);
    return intl_if_constructed(self);
}

void php_MessageFormatter____construct(Object *self, String *locale, String *pattern) {
    construct(self, locale, pattern, "message formatter creation failed");
}

Object *php_MessageFormatter__create(UNUSED Class *called, String *locale, String *pattern) {
    return create(locale, pattern, "message formatter creation failed");
}

bool php_MessageFormatter__setPattern(Object *self, String *pattern) {
    const UMessageFormat *format = format_of(self);
    SCOPED_UTF16 units = utf16_of(pattern);
    if (!format || !intl_accepts(self, units, "Error converting pattern to UTF-16")) return false;
    UParseError error = {0};
    UErrorCode status = adopt_pattern(self, umsg_getLocale(format), pattern, units, &error);
    return U_SUCCESS(status) ||
           intl_fail(self, status, "Error setting symbol value at line %d, offset %d", error.line, error.offset);
}

Value php_MessageFormatter__getPattern(Object *self) {
    return format_of(self) ? value_string(string_retain(NATIVE(MessageFormatter, self)->pattern)) : VALUE_NULL;
}

String *php_MessageFormatter__getLocale(Object *self) {
    const UMessageFormat *format = format_of(self);
    return format ? string_from_c(umsg_getLocale(format)) : NULL;
}

// Formatting. Each step is false after failing.

static bool read_text(Object *self, Value value, MessageArgument *argument) {
    String *text = value_to_string(value);
    Utf16 units = utf16_of(text);
    argument->text = units.units;
    argument->text_length = units.length;
    if (!units.units) intl_fail(self, U_INVALID_CHAR_FOUND, "Invalid UTF-8 data in string argument: '%s'", text->bytes);
    string_release(text);
    return units.units && !has_thrown();
}

// PHP has 32 bits for an integer in a pattern that has no names.
static bool read_integer(Object *self, Value value, MessageArgument *argument) {
    int bits = NATIVE(MessageFormatter, self)->placeholders.has_names ? 64 : 32;
    bool is_float = value.tag == TAG_FLOAT;
    argument->integer = is_float ? float_to_int(value.real) : value_to_int(value);
    if ((!is_float || float_fits_int(value.real)) && (bits == 64 || argument->integer == (int32_t)argument->integer))
        return true;
    return intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR,
                     "Found PHP %s with absolute value too large for %d bit integer argument",
                     is_float ? "float" : "integer", bits);
}

static bool read_date(Object *self, const String *name, Value value, MessageArgument *argument) {
    String *problem;
    if (intl_read_instant(value, &argument->real, &problem)) return true;
    string_release(problem);
    return intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "The argument for key '%s' cannot be used as a date or time",
                     name->bytes);
}

static bool read_value(Object *self, String *name, Value value, MessageArgument *argument) {
    const Value *kind = array_find(NATIVE(MessageFormatter, self)->placeholders.kinds, key_string(name));
    if (!kind && (value.tag == TAG_ARRAY || value.tag == TAG_RESOURCE))
        return intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR,
                         "No strategy to convert the value given for the argument with key '%s' is available",
                         name->bytes);
    argument->kind = kind ? (ArgumentKind)kind->integer : value.tag >= TAG_STRING ? ARGUMENT_TEXT : ARGUMENT_REAL;
    switch (argument->kind) {
    case ARGUMENT_TEXT: return read_text(self, value, argument);
    case ARGUMENT_INTEGER: return read_integer(self, value, argument);
    case ARGUMENT_DATE: return read_date(self, name, value, argument);
    default: argument->real = value_to_float(value); return !has_thrown();
    }
}

static bool read_argument(Object *self, Key key, Value value, MessageArgument *argument) {
    if (!key.string && (key.index < 0 || key.index > INT32_MAX))
        return intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "Found negative or too large array key");
    String *name = key.string ? string_retain(key.string) : string_from_int(key.index);
    Utf16 units = utf16_of(name);
    argument->name = units.units;
    argument->name_length = units.length;
    bool is_read = units.units
                       ? read_value(self, name, value, argument)
                       : intl_fail(self, U_INVALID_CHAR_FOUND, "Invalid UTF-8 data in argument key: '%s'", name->bytes);
    string_release(name);
    return is_read;
}

static bool settle_zone(Object *self) {
    MessageFormatter *formatter = NATIVE(MessageFormatter, self);
    if (formatter->has_zone || !formatter->placeholders.has_dates) return true;
    IcuZone *zone = intl_open_zone(self, VALUE_NULL);
    if (zone) icu_message_set_zone(formatter->base.handle, zone);
    icu_zone_close(zone);
    return formatter->has_zone = zone != NULL;
}

Value php_MessageFormatter__format(Object *self, Array *values) {
    if (!format_of(self)) return VALUE_NULL;
    if (NATIVE(MessageFormatter, self)->placeholders.has_conflict)
        return value_bool(intl_fail(self, U_ARGUMENT_TYPE_MISMATCH, "Inconsistent types declared for an argument"));
    MessageArgument *arguments = heap_allocate_zeroed((array_count(values) + 1) * sizeof *arguments);
    int32_t count = 0;
    bool is_read = true;
    ARRAY_FOR_EACH(entry, values) {
        if (!(is_read = read_argument(self, entry.key, entry.value, &arguments[count++]))) break;
    }
    Value result = VALUE_FALSE;
    if (is_read && settle_zone(self)) {
        const UMessageFormat *format = intl_object(self)->handle;  // __toString() may have set another pattern
        UErrorCode status = U_ZERO_ERROR;
        String *text = ICU_TEXT(status, icu_message_format(format, arguments, count, target, capacity, &status));
        if (!text) intl_fail(self, status, "Call to ICU MessageFormat::format() has failed");
        result = value_string_or_false(text);
    }
    for (int32_t i = 0; i < count; i++) {
        heap_free(arguments[i].name);
        heap_free(arguments[i].text);
    }
    heap_free(arguments);
    return result;
}

Value php_MessageFormatter__formatMessage(UNUSED Class *called, String *locale, String *pattern, Array *values) {
    Object *self = create(locale, pattern, "Creating message formatter failed");
    Value text = self ? php_MessageFormatter__format(self, values) : VALUE_FALSE;
    object_release(self);
    return text;
}

// Parsing.

static void add_parsed(const MessageArgument *argument, void *list) {
    UErrorCode status = U_ZERO_ERROR;
    switch (argument->kind) {
    case ARGUMENT_TEXT:
        array_append(list, value_string_or_false(utf16_to_string(argument->text, argument->text_length, &status)));
        break;
    case ARGUMENT_INTEGER: array_append(list, value_int(argument->integer)); break;
    case ARGUMENT_REAL: array_append(list, value_float(argument->real)); break;
    case ARGUMENT_DATE: array_append(list, value_float(argument->real / MILLISECONDS_PER_SECOND)); break;
    }
}

Value php_MessageFormatter__parse(Object *self, String *text) {
    const UMessageFormat *format = format_of(self);
    SCOPED_UTF16 units = utf16_of(text);
    if (!format || !intl_accepts(self, units, "Converting parse string failed")) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    Array *values = array_new(0);
    icu_message_parse(format, units.units, units.length, add_parsed, values, &status);
    if (intl_check(self, status, "Parsing failed")) return value_array(values);
    array_release(values);
    return VALUE_FALSE;
}

Value php_MessageFormatter__parseMessage(UNUSED Class *called, String *locale, String *pattern, String *text) {
    Object *self = create(locale, pattern, "Creating message formatter failed");
    Value values = self ? php_MessageFormatter__parse(self, text) : VALUE_FALSE;
    object_release(self);
    return values;
}
