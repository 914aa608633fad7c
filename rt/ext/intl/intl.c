// rt/ext/intl/intl.c: handles, arguments and text, as intl.h declares them.
#include "rt/ext/intl/intl.h"

#include <unicode/uloc.h>
#include <unicode/ustring.h>

#include "rt/core/library/offer.h"
#include "rt/ext/intl/bridge.h"
#include "rt/ext/intl/data.h"
#include "rt/ext/web/gateway.h"

Value compute_INTL_ICU_VERSION(void) { return value_from_c(U_ICU_VERSION); }
Value compute_INTL_ICU_DATA_VERSION(void) { return value_from_c(U_ICU_DATA_VERSION); }
Value compute_U_FMT_PARSE_ERROR_LIMIT(void) { return value_int(U_FMT_PARSE_ERROR_LIMIT); }

// ICU reads these from the environment once, which must not be after some request has changed it.
static void settle_defaults(void) {
    uloc_getDefault();
    icu_zone_close(icu_zone_open_default());
}

static const RequestListener listener = {.prepare_server = settle_defaults};
const Offer offers_intl[] = {{"request listener", "intl", &listener}, {0}};

// Objects.

void *intl_begin(Object *self, const char *name) {
    intl_clear(self);
    void *handle = intl_object(self)->handle;
    if (!handle) throw_error(CLASS(Error), "Found unconstructed %s", name);
    return handle;
}

void *intl_handle_to_clone(Object *original, const char *name) {
    void *handle = intl_object(original)->handle;
    if (!handle) throw_error(CLASS(Error), "Cannot clone uninitialized %s", name);
    return handle;
}

void *intl_take_handle(Object *object) {
    IntlObject taken = *intl_object(object);
    *intl_object(object) = (IntlObject){0};
    string_release(taken.error.message);
    return taken.handle;
}

bool intl_begin_construction(Object *self, const char *name) {
    intl_clear(self);
    if (intl_object(self)->handle) throw_error(CLASS(Error), "%s object is already constructed", name);
    return !has_thrown();
}

Object *intl_wrap(Class *class, void *handle) {
    Object *object = object_new(class);
    intl_object(object)->handle = handle;
    return object;
}

Object *intl_if_constructed(Object *object) {
    if (intl_object(object)->handle && !has_thrown()) return object;
    object_release(object);
    return NULL;
}

Array *intl_list_words(UEnumeration *words, UErrorCode *status) {
    Array *list = array_new(0);
    int32_t length;
    for (const char *word; (word = uenum_next(words, &length, status));)
        array_append(list, value_from_bytes(word, (size_t)length));
    uenum_close(words);
    if (U_SUCCESS(*status)) return list;
    array_release(list);
    return NULL;
}

// Arguments.

uint32_t intl_position(uint32_t in_method) { return in_method + !request.frame->function->scope; }

bool intl_is_int32(int64_t number, uint32_t position) {
    if (number == (int32_t)number) return true;
    throw_argument_error(CLASS(ValueError), position, "must be between %d and %d", INT32_MIN, INT32_MAX);
    return false;
}

const char *intl_default_locale(void) {
    return *ini_text(INI_INTL_DEFAULT_LOCALE) ? ini_text(INI_INTL_DEFAULT_LOCALE) : uloc_getDefault();
}

const char *intl_locale(const String *locale) {
    return locale && locale->length ? locale->bytes : intl_default_locale();
}

const char *intl_checked_locale(const String *locale) {
    if (!locale || locale->length <= CONSTANT_INTL_MAX_LOCALE_LEN) return intl_locale(locale);
    intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "Locale string too long, should be no longer than %d characters",
              (int)CONSTANT_INTL_MAX_LOCALE_LEN);
    return NULL;
}

bool intl_is_known_locale(const char *locale) {
    if (*uloc_getISO3Language(locale)) return true;
    throw_argument_error(CLASS(ValueError), 1, "\"%s\" is invalid", locale);
    return false;
}

bool intl_has_locale(const char *locale) {
    char language[ULOC_LANG_CAPACITY] = "";
    size_t length = strcspn(locale, "_");
    if (length < sizeof language) memcpy(language, locale, length);
    return intl_data_has_language(language);
}

// Text.

Utf16 utf16_from_bytes(const char *bytes, size_t length) {
    if (length >= INT32_MAX) return (Utf16){0};
    Utf16 text = {.units = heap_allocate((length + 1) * sizeof(UChar))};
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(text.units, (int32_t)length + 1, &text.length, bytes, (int32_t)length, &status);
    if (U_SUCCESS(status)) return text;
    utf16_release(&text);
    return (Utf16){0};
}

bool intl_accepts(Object *self, Utf16 text, const char *message) {
    return text.units || intl_fail(self, U_INVALID_CHAR_FOUND, "%s", message);
}

String *utf16_to_string(const UChar *units, int32_t length, UErrorCode *status) {
    if (U_FAILURE(*status)) return NULL;
    if (length <= 0) return string_empty();
    UErrorCode outcome = U_ZERO_ERROR;
    int32_t size = 0;
    u_strToUTF8(NULL, 0, &size, units, length, &outcome);
    if (outcome != U_BUFFER_OVERFLOW_ERROR) {
        *status = U_INVALID_CHAR_FOUND;
        return NULL;
    }
    String *text = string_allocate((size_t)size);
    outcome = U_ZERO_ERROR;
    u_strToUTF8(text->bytes, size, NULL, units, length, &outcome);
    return text;
}

String *intl_bytes_to_string(const char *bytes, int32_t length, const UErrorCode *status) {
    return U_FAILURE(*status) ? NULL : string_new(bytes, length > 0 ? (size_t)length : 0);
}

Value intl_result(Object *self, String *text, const UErrorCode *status, const char *message) {
    intl_check(self, *status, message);
    return value_string_or_false(text);
}

Value intl_name_result(Object *self, const char *name, const UErrorCode *status, const char *message) {
    return intl_check(self, *status, message) && name ? value_from_c(name) : VALUE_FALSE;
}
