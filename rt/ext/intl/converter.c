// rt/ext/intl/converter.c: UConverter, which converts between encodings by way of UTF-16.
//
// ICU calls a subclass's methods back when it meets a fault, and when it resets, copies or closes a converter.
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include "rt/ext/intl/intl.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"

typedef struct Converters {
    IntlObject base;  // without a handle
    UConverter *source, *destination;
    bool is_busy;  // ICU is at work on one of them, and has called back
} Converters;

// The most units that may wait in a converter for room in its target, which ICU does not check.
enum { MOST_PENDING_UNITS = 16 };

static bool succeeds(Object *self, UErrorCode status) {
    return U_SUCCESS(status) || intl_fail(self, status, "returned error %d: %s", status, u_errorName(status));
}

// NULL after throwing, in a callback that would pull a converter from under ICU.
static Converters *idle_converters(Object *self) {
    if (!NATIVE(Converters, self)->is_busy) return NATIVE(Converters, self);
    throw_error(CLASS(Error), "Cannot use a UConverter from one of its own callbacks");
    return NULL;
}

// Callbacks.

// Takes over `source` and `subject`.
static Value call_back(Object *self, String *method, UConverterCallbackReason reason, OWNED Value source,
                       OWNED Value subject, UErrorCode *status) {
    Converters *converters = NATIVE(Converters, self);
    Value error = value_reference(reference_new(value_int(*status)));
    bool was_busy = converters->is_busy;
    converters->is_busy = true;
    Value result = method_call_by_name(self, method, ARGUMENTS(value_int(reason), source, subject, error));
    converters->is_busy = was_busy;
    if (value_deref(error).tag == TAG_INT) *status = (UErrorCode)value_deref(error).integer;
    value_release(error);
    value_release(source);
    value_release(subject);
    return result;
}

// A substitute is a number, a string, or an array of substitutes. A number is a code point or a byte.
static void add_substitute(Object *self, Buffer *text, Value substitute, bool is_unicode) {
    if (substitute.tag == TAG_STRING) {
        buffer_add_string(text, substitute.string);
    } else if (substitute.tag == TAG_INT && !is_unicode) {
        buffer_add_byte(text, (char)substitute.integer);
    } else if (substitute.tag == TAG_INT && (uint64_t)substitute.integer <= LAST_CODE_POINT) {
        buffer_add_utf8(text, (uint32_t)substitute.integer);
    } else if (substitute.tag == TAG_INT) {
        intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "Invalid codepoint U+%04llx", (unsigned long long)substitute.integer);
    } else if (substitute.tag == TAG_ARRAY && !(substitute.array->header.flags & COUNTED_VISITING)) {
        substitute.array->header.flags |= COUNTED_VISITING;
        ARRAY_FOR_EACH(entry, substitute.array) add_substitute(self, text, entry.value, is_unicode);
        substitute.array->header.flags &= ~COUNTED_VISITING;
    } else if (substitute.tag != TAG_NULL) {
        intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "%sUCallback() specified illegal type for substitution character",
                  is_unicode ? "to" : "from");
    }
}

static String *flatten(Object *self, OWNED Value substitute, bool is_unicode) {
    Buffer text = {0};
    add_substitute(self, &text, substitute, is_unicode);
    value_release(substitute);
    return buffer_finish(&text);
}

static bool has_room(Object *self, ptrdiff_t needed, ptrdiff_t available) {
    return needed <= available + MOST_PENDING_UNITS ||
           intl_fail(self, U_BUFFER_OVERFLOW_ERROR, "Buffer overrun %td bytes needed, %td available", needed,
                     available);
}

static void on_bad_bytes(const void *context, UConverterToUnicodeArgs *work, const char *bytes, int32_t length,
                         UConverterCallbackReason reason, UErrorCode *status) {
    Object *self = (Object *)context;
    Value rest = work->source ? value_string(string_between(work->source, work->sourceLimit)) : value_from_c("");
    Value faulty = value_from_bytes(bytes ? bytes : "", (size_t)length);
    String *text = flatten(self, call_back(self, LITERAL("toUCallback"), reason, rest, faulty, status), true);
    SCOPED_UTF16 units = utf16_of(text);
    string_release(text);
    if (reason <= UCNV_IRREGULAR && units.length && has_room(self, units.length, work->targetLimit - work->target))
        ucnv_cbToUWriteUChars(work, units.units, units.length, 0, status);
}

static void on_bad_character(const void *context, UConverterFromUnicodeArgs *work, const UChar *units, int32_t length,
                             UChar32 point, UConverterCallbackReason reason, UErrorCode *status) {
    Object *self = (Object *)context;
    Array *points = array_new(1);
    for (int32_t i = 0; i < length;) {
        UChar32 next;
        U16_NEXT(units, i, length, next);
        array_append(points, value_int(next));
    }
    String *bytes = flatten(
        self, call_back(self, LITERAL("fromUCallback"), reason, value_array(points), value_int(point), status), false);
    if (reason <= UCNV_IRREGULAR && has_room(self, (ptrdiff_t)bytes->length, work->targetLimit - work->target))
        ucnv_cbFromUWriteBytes(work, bytes->bytes, (int32_t)bytes->length, 0, status);
    string_release(bytes);
}

// With NULL for `self`, ICU calls nothing back any more.
static void direct_callbacks(UConverter *converter, Object *self) {
    UErrorCode status = U_ZERO_ERROR;
    if (!converter || (self && self->class == CLASS(UConverter))) return;
    ucnv_setToUCallBack(converter, self ? on_bad_bytes : UCNV_TO_U_CALLBACK_STOP, self, NULL, NULL, &status);
    ucnv_setFromUCallBack(converter, self ? on_bad_character : UCNV_FROM_U_CALLBACK_STOP, self, NULL, NULL, &status);
}

static Value substitute_of(const UConverter *converter, UErrorCode *status) {
    char bytes[INT8_MAX];
    int8_t length = sizeof bytes;
    ucnv_getSubstChars(converter, bytes, &length, status);
    return value_string_or_false(intl_bytes_to_string(bytes, length, status));
}

static Value default_callback(Object *self, const UConverter *converter, const char *role, int64_t reason,
                              Reference *error) {
    if (reason < UCNV_UNASSIGNED || reason > UCNV_IRREGULAR) return VALUE_NULL;
    UErrorCode status = converter ? U_ZERO_ERROR : U_INVALID_STATE_ERROR;
    if (!converter) intl_fail(self, status, "%s Converter has not been initialized yet", role);
    Value substitute = converter ? substitute_of(converter, &status) : value_from_c("\x1A");
    reference_assign(error, value_int(status));
    return substitute;
}

Value php_UConverter__toUCallback(Object *self, int64_t reason, UNUSED String *source, UNUSED String *bytes,
                                  Reference *error) {
    return default_callback(self, NATIVE(Converters, self)->source, "Source", reason, error);
}

Value php_UConverter__fromUCallback(Object *self, int64_t reason, UNUSED Array *source, UNUSED int64_t point,
                                    Reference *error) {
    return default_callback(self, NATIVE(Converters, self)->destination, "Destination", reason, error);
}

// Handlers.

static void replace(UConverter **place, UConverter *converter) {
    UConverter *old = *place;
    *place = converter;
    ucnv_close(old);
}

static void destruct(Object *object) {
    if (object->class->magic.destruct)
        value_release(function_call(object->class->magic.destruct, object, NO_ARGUMENTS));
    if (NATIVE(Converters, object)->is_busy) return;
    replace(&NATIVE(Converters, object)->source, NULL);
    replace(&NATIVE(Converters, object)->destination, NULL);
}

static void destroy(Object *object) {
    Converters *converters = NATIVE(Converters, object);
    direct_callbacks(converters->source, NULL);
    direct_callbacks(converters->destination, NULL);
    replace(&converters->source, NULL);
    replace(&converters->destination, NULL);
    intl_take_handle(object);
}

static UConverter *copy_of(const UConverter *original, Object *owner) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *copy = original ? ucnv_clone(original, &status) : NULL;
    direct_callbacks(copy, owner);
    return copy;
}

static void clone_converters(Object *copy, Object *original) {
    const Converters *converters = idle_converters(original);
    if (!converters) return;
    NATIVE(Converters, copy)->source = copy_of(converters->source, copy);
    NATIVE(Converters, copy)->destination = copy_of(converters->destination, copy);
}

const ObjectHandlers handlers_UConverter = {INTL_NATIVE(Converters), .destruct = destruct, .destroy = destroy,
                                            .clone = clone_converters};
ERROR_METHODS(UConverter)

// Encodings.

// `self` may be NULL.
static UConverter *open_converter(Object *self, const char *encoding) {
    UErrorCode status = U_ZERO_ERROR, ignored = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(encoding, &status);
    if (self && status == U_AMBIGUOUS_ALIAS_WARNING)
        intl_fail(NULL, status, "Ambiguous encoding specified, using %s", ucnv_getName(converter, &ignored));
    if (self && succeeds(NULL, status))
        direct_callbacks(converter, self);
    else if (!self && !converter)
        intl_fail(NULL, status, "Error setting encoding: %d - %s", status, u_errorName(status));
    return converter;
}

static bool set_encoding(Object *self, UConverter **place, const String *encoding) {
    if (!idle_converters(self)) return false;
    intl_clear(self);
    UConverter *converter = open_converter(self, encoding ? encoding->bytes : "utf-8");
    if (converter) replace(place, converter);
    return converter != NULL;
}

bool php_UConverter__setSourceEncoding(Object *self, String *encoding) {
    return set_encoding(self, &NATIVE(Converters, self)->source, encoding);
}

bool php_UConverter__setDestinationEncoding(Object *self, String *encoding) {
    return set_encoding(self, &NATIVE(Converters, self)->destination, encoding);
}

void php_UConverter____construct(Object *self, String *destination, String *source) {
    if (php_UConverter__setSourceEncoding(self, source)) php_UConverter__setDestinationEncoding(self, destination);
}

static Value name_of(const UConverter *converter) {
    UErrorCode status = U_ZERO_ERROR;
    return converter ? value_from_c(ucnv_getName(converter, &status)) : VALUE_NULL;
}

static Value type_of(const UConverter *converter) {
    return converter ? value_int(ucnv_getType(converter)) : VALUE_NULL;
}

Value php_UConverter__getSourceEncoding(Object *self) { return name_of(NATIVE(Converters, self)->source); }
Value php_UConverter__getDestinationEncoding(Object *self) { return name_of(NATIVE(Converters, self)->destination); }
Value php_UConverter__getSourceType(Object *self) { return type_of(NATIVE(Converters, self)->source); }
Value php_UConverter__getDestinationType(Object *self) { return type_of(NATIVE(Converters, self)->destination); }

Value php_UConverter__getSubstChars(Object *self) {
    const UConverter *converter = NATIVE(Converters, self)->source;
    UErrorCode status = U_ZERO_ERROR;
    return converter ? substitute_of(converter, &status) : VALUE_NULL;
}

static bool set_substitute(Object *self, UConverter *converter, const char *role, const String *bytes) {
    if (!converter) return intl_fail(self, U_INVALID_STATE_ERROR, "%s Converter has not been initialized yet", role);
    UErrorCode status = bytes->length > INT8_MAX ? U_ILLEGAL_ARGUMENT_ERROR : U_ZERO_ERROR;
    ucnv_setSubstChars(converter, bytes->bytes, (int8_t)bytes->length, &status);
    return succeeds(self, status);
}

bool php_UConverter__setSubstChars(Object *self, String *bytes) {
    intl_clear(self);
    bool suits_source = set_substitute(self, NATIVE(Converters, self)->source, "Source", bytes);
    return set_substitute(self, NATIVE(Converters, self)->destination, "Destination", bytes) && suits_source;
}

// Converting. As in PHP, each half is run once to measure and once to write, which callbacks can see.

static bool has_measured(UErrorCode *status) {
    if (*status == U_BUFFER_OVERFLOW_ERROR) *status = U_ZERO_ERROR;
    return U_SUCCESS(*status);
}

static Value convert(Object *self, UConverter *to, UConverter *from, const String *text) {
    if (!to || !from) return value_bool(intl_fail(self, U_INVALID_STATE_ERROR, "Internal converters not initialized"));
    UErrorCode status = text->length > INT32_MAX / 8 ? U_INDEX_OUTOFBOUNDS_ERROR : U_ZERO_ERROR;
    int32_t length = ucnv_toUChars(from, NULL, 0, text->bytes, (int32_t)text->length, &status);
    SCOPED_UTF16 units = {has_measured(&status) ? heap_allocate(((size_t)length + 1) * sizeof(UChar)) : NULL, 0};
    units.length = ucnv_toUChars(from, units.units, length + 1, text->bytes, (int32_t)text->length, &status);
    if (!succeeds(self, status)) return VALUE_FALSE;
    int32_t size = ucnv_fromUChars(to, NULL, 0, units.units, units.length, &status);
    char *bytes = has_measured(&status) ? heap_allocate((size_t)size + 1) : NULL;
    size = ucnv_fromUChars(to, bytes, size + 1, units.units, units.length, &status);
    String *result = intl_bytes_to_string(bytes, size, &status);
    heap_free(bytes);
    succeeds(self, status);
    return value_string_or_false(result);
}

Value php_UConverter__convert(Object *self, String *text, bool is_reverse) {
    const Converters *converters = idle_converters(self);
    if (!converters) return VALUE_NULL;
    intl_clear(self);
    return is_reverse ? convert(self, converters->source, converters->destination, text)
                      : convert(self, converters->destination, converters->source, text);
}

static bool apply_option(UConverter *converter, const Array *options, const char *name) {
    const Value *found = options ? array_find_c(options, name) : NULL;
    return !found || value_deref(*found).tag != TAG_STRING ||
           set_substitute(NULL, converter, name, value_deref(*found).string);
}

Value php_UConverter__transcode(UNUSED Class *called, String *text, String *to_encoding, String *from_encoding,
                                Array *options) {
    intl_clear(NULL);
    UConverter *from = open_converter(NULL, from_encoding->bytes);
    UConverter *to = from ? open_converter(NULL, to_encoding->bytes) : NULL;
    bool is_ready = to && apply_option(from, options, "from_subst") && apply_option(to, options, "to_subst");
    Value result = is_ready ? convert(NULL, to, from, text) : VALUE_FALSE;
    ucnv_close(from);
    ucnv_close(to);
    return result;
}

// Lists.

Array *php_UConverter__getAvailable(UNUSED Class *called) {
    Array *names = array_new(0);
    for (int32_t i = 0; i < ucnv_countAvailable(); i++) array_append(names, value_from_c(ucnv_getAvailableName(i)));
    return names;
}

Value php_UConverter__getAliases(UNUSED Class *called, String *name) {
    intl_clear(NULL);
    UErrorCode status = U_ZERO_ERROR;
    uint16_t count = ucnv_countAliases(name->bytes, &status);
    if (!succeeds(NULL, status)) return VALUE_FALSE;
    Array *aliases = array_new(count);
    for (uint16_t i = 0; i < count; i++) array_append(aliases, value_from_c(ucnv_getAlias(name->bytes, i, &status)));
    return value_array(aliases);
}

Array *php_UConverter__getStandards(UNUSED Class *called) {
    UErrorCode status = U_ZERO_ERROR;
    Array *names = array_new(0);
    for (uint16_t i = 0; i < ucnv_countStandards(); i++)
        array_append(names, value_from_c(ucnv_getStandard(i, &status)));
    return names;
}

String *php_UConverter__reasonText(UNUSED Class *called, int64_t reason) {
    static const char *const names[] = {"UNASSIGNED", "ILLEGAL", "IRREGULAR", "RESET", "CLOSE", "CLONE"};
    if ((uint64_t)reason < LENGTH_OF(names)) return string_format("REASON_%s", names[reason]);
    throw_argument_error(CLASS(ValueError), 1, "must be a UConverter::REASON_* constant");
    return NULL;
}
