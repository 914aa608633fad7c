// rt/ext/intl/list_formatter.c: "a, b and c".
#include <unicode/ulistformatter.h>

#include "rt/ext/intl/intl.h"

static void destroy(Object *object) { ulistfmt_close(intl_take_handle(object)); }
const ObjectHandlers handlers_IntlListFormatter = {INTL_NATIVE(IntlObject), .destroy = destroy};
ERROR_METHODS(IntlListFormatter)

static bool accepts_arguments(const String *locale, int64_t type, int64_t width) {
    if (locale->length > CONSTANT_INTL_MAX_LOCALE_LEN)
        throw_argument_error(CLASS(ValueError), 1, "must be less than or equal to %d characters",
                             (int)CONSTANT_INTL_MAX_LOCALE_LEN);
    else if (!intl_is_known_locale(intl_locale(locale)))
        return false;
    else if (type < ULISTFMT_TYPE_AND || type > ULISTFMT_TYPE_UNITS)
        throw_argument_error(CLASS(ValueError), 2,
                             "must be one of IntlListFormatter::TYPE_AND, IntlListFormatter::TYPE_OR, or "
                             "IntlListFormatter::TYPE_UNITS");
    else if (width < ULISTFMT_WIDTH_WIDE || width > ULISTFMT_WIDTH_NARROW)
        throw_argument_error(CLASS(ValueError), 3,
                             "must be one of IntlListFormatter::WIDTH_WIDE, IntlListFormatter::WIDTH_SHORT, or "
                             "IntlListFormatter::WIDTH_NARROW");
    return !has_thrown();
}

void php_IntlListFormatter____construct(Object *self, String *locale, int64_t type, int64_t width) {
    if (!intl_begin_construction(self, "IntlListFormatter") || !accepts_arguments(locale, type, width)) return;
    UErrorCode status = U_ZERO_ERROR;
    intl_object(self)->handle =
        ulistfmt_openForType(intl_locale(locale), (UListFormatterType)type, (UListFormatterWidth)width, &status);
    if (U_FAILURE(status)) intl_fail(self, status, "Constructor failed");
}

Value php_IntlListFormatter__format(Object *self, Array *strings) {
    const UListFormatter *formatter = intl_begin(self, "IntlListFormatter");
    if (!formatter) return VALUE_NULL;
    const UChar **items = heap_allocate((array_count(strings) + 1) * sizeof *items);
    int32_t *lengths = heap_allocate((array_count(strings) + 1) * sizeof *lengths), count = 0;
    bool is_whole = true;
    ARRAY_FOR_EACH(entry, strings) {
        String *text = value_to_string(entry.value);
        Utf16 units = utf16_of(text);
        string_release(text);
        items[count] = units.units;
        lengths[count++] = units.length;
        if (!(is_whole = !has_thrown() && intl_accepts(self, units, "Failed to convert string to UTF-16"))) break;
    }
    Value result = VALUE_FALSE;
    if (is_whole) {
        UErrorCode status = U_ZERO_ERROR;
        String *text = ICU_TEXT(status, ulistfmt_format(formatter, items, lengths, count, target, capacity, &status));
        result = intl_result(self, text, &status, "Failed to format list");
    }
    while (count) heap_free((void *)items[--count]);
    heap_free((void *)items);
    heap_free(lengths);
    return result;
}
