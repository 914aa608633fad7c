// rt/ext/intl/transliterator.c: rewriting text by rules, as from one script to another.
#include <unicode/utrans.h>

#include "rt/ext/intl/intl.h"

static void destroy(Object *object) { utrans_close(intl_take_handle(object)); }

static void clone_transliterator(Object *copy, Object *original) {
    const UTransliterator *transliterator = intl_handle_to_clone(original, "Transliterator");
    UErrorCode status = U_ZERO_ERROR;
    if (transliterator) intl_object(copy)->handle = utrans_clone(transliterator, &status);
}

const ObjectHandlers handlers_Transliterator = {INTL_NATIVE(IntlObject), .destroy = destroy,
                                                .clone = clone_transliterator};
ERROR_METHODS(Transliterator)

void php_Transliterator____construct(UNUSED Object *self) {
    throw_error(CLASS(Exception), "An object of this type cannot be created with the new operator.");
}

static Object *adopt(UTransliterator *transliterator) {
    if (!transliterator) return NULL;
    Object *self = intl_wrap(CLASS(Transliterator), transliterator);
    UErrorCode status = U_ZERO_ERROR;
    int32_t length;
    const UChar *id = utrans_getUnicodeID(transliterator, &length);
    String *name = utf16_to_string(id, length, &status);
    self->slots[SLOT_Transliterator__id] = value_string(name ? name : string_empty());
    return self;
}

static bool begin_creation(int64_t direction) {
    intl_clear(NULL);
    if (direction != UTRANS_FORWARD && direction != UTRANS_REVERSE)
        throw_argument_error(CLASS(ValueError), 2, "must be either Transliterator::FORWARD or Transliterator::REVERSE");
    return !has_thrown();
}

Object *php_Transliterator__create(UNUSED Class *called, String *id, int64_t direction) {
    SCOPED_UTF16 units = utf16_of(id);
    if (!begin_creation(direction) || !intl_accepts(NULL, units, "String conversion of id to UTF-16 failed"))
        return NULL;
    UErrorCode status = U_ZERO_ERROR;
    UParseError error;
    UTransliterator *opened =
        utrans_openU(units.units, units.length, (UTransDirection)direction, NULL, -1, &error, &status);
    if (!opened) intl_fail(NULL, status, "unable to open ICU transliterator with id \"%s\"", id->bytes);
    return adopt(opened);
}

Object *php_Transliterator__createFromRules(UNUSED Class *called, String *rules, int64_t direction) {
    SCOPED_UTF16 units = utf16_of(rules);
    if (!begin_creation(direction) || !intl_accepts(NULL, units, "String conversion of rules to UTF-16 failed"))
        return NULL;
    UErrorCode status = U_ZERO_ERROR;
    UParseError error = {.offset = -1};
    UTransliterator *opened =
        utrans_openU(u"RulesTransPHP", -1, (UTransDirection)direction, units.units, units.length, &error, &status);
    if (opened) return adopt(opened);
    String *description = intl_describe_parse_error(&error);
    intl_fail(NULL, status, "unable to create ICU transliterator from rules (%s)", description->bytes);
    string_release(description);
    return NULL;
}

Object *php_Transliterator__createInverse(Object *self) {
    const UTransliterator *transliterator = intl_begin(self, "transliterator");
    if (!transliterator) return NULL;
    UErrorCode status = U_ZERO_ERROR;
    UTransliterator *inverse = utrans_openInverse(transliterator, &status);
    if (!inverse) intl_fail(NULL, status, "could not create inverse ICU transliterator");
    return adopt(inverse);
}

Value php_Transliterator__listIDs(UNUSED Class *called) {
    UErrorCode status = U_ZERO_ERROR;
    Array *ids = intl_list_words(utrans_openIDs(&status), &status);
    intl_check(NULL, status, "Failed to obtain registered transliterators");
    return value_array_or_false(ids);
}

static bool is_range(int64_t start, int64_t end) {
    if (end < -1)
        throw_argument_error(CLASS(ValueError), intl_position(3), "must be greater than or equal to -1");
    else if (start < 0)
        throw_argument_error(CLASS(ValueError), intl_position(2), "must be greater than or equal to 0");
    else if (end != -1 && start > end)
        throw_argument_error(CLASS(ValueError), intl_position(2), "must be less than or equal to argument #%u ($end)",
                             intl_position(3));
    return !has_thrown();
}

// ICU works in place, so each attempt starts from a new copy.
static int32_t transliterate(const UTransliterator *transliterator, Utf16 text, int32_t start, int32_t end,
                             UChar *target, int32_t capacity, UErrorCode *status) {
    if (text.length >= capacity) {
        *status = U_BUFFER_OVERFLOW_ERROR;
        return intl_clamp(2 * (int64_t)text.length);
    }
    memcpy(target, text.units, (size_t)text.length * sizeof *target);
    utrans_transUChars(transliterator, target, &text.length, capacity, start, &end, status);
    return text.length;
}

Value php_Transliterator__transliterate(Object *self, String *text, int64_t start, int64_t end) {
    const UTransliterator *transliterator = is_range(start, end) ? intl_begin(self, "transliterator") : NULL;
    SCOPED_UTF16 units = utf16_of(text);
    if (!transliterator || !intl_accepts(self, units, "String conversion of string to UTF-16 failed"))
        return VALUE_FALSE;
    if (start > units.length || end > units.length)
        return value_bool(intl_fail(
            self, U_ILLEGAL_ARGUMENT_ERROR,
            "Neither \"start\" nor the \"end\" arguments can exceed the number of UTF-16 code units (in this case, %d)",
            units.length));
    int32_t limit = end < 0 ? units.length : (int32_t)end;
    UErrorCode status = U_ZERO_ERROR;
    String *result =
        ICU_TEXT(status, transliterate(transliterator, units, (int32_t)start, limit, target, capacity, &status));
    return intl_result(self, result, &status, "transliteration failed");
}

Value php_transliterator_transliterate(Value given, String *text, int64_t start, int64_t end) {
    Object *self = given.tag == TAG_OBJECT ? object_retain(given.object)
                                           : php_Transliterator__create(NULL, given.string, UTRANS_FORWARD);
    if (!self && !has_thrown()) {
        String *reason = php_intl_get_error_message();
        builtin_warning("Could not create transliterator with ID \"%s\" (%s)", given.string->bytes, reason->bytes);
        string_release(reason);
    }
    Value result = self ? php_Transliterator__transliterate(self, text, start, end) : VALUE_FALSE;
    object_release(self);
    return result;
}
