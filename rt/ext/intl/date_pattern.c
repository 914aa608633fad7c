// rt/ext/intl/date_pattern.c: IntlDatePatternGenerator, which finds a locale's pattern for a set of fields.
#include <unicode/udatpg.h>

#include "rt/ext/intl/bridge.h"
#include "rt/ext/intl/intl.h"

static void destroy(Object *object) { udatpg_close(intl_take_handle(object)); }

static void clone_generator(Object *copy, Object *original) {
    const UDateTimePatternGenerator *generator = intl_handle_to_clone(original, "IntlDatePatternGenerator");
    UErrorCode status = U_ZERO_ERROR;
    if (generator) intl_object(copy)->handle = udatpg_clone(generator, &status);
}

const ObjectHandlers handlers_IntlDatePatternGenerator = {INTL_NATIVE(IntlObject), .destroy = destroy,
                                                          .clone = clone_generator};

void php_IntlDatePatternGenerator____construct(Object *self, String *locale) {
    if (intl_object(self)->handle) intl_fail(self, U_ILLEGAL_ARGUMENT_ERROR, "Cannot call constructor twice");
    const char *name = has_thrown() ? NULL : intl_checked_locale(locale);
    if (!name) return;
    UErrorCode status = icu_locale_is_well_formed(name) ? U_ZERO_ERROR : U_ILLEGAL_ARGUMENT_ERROR;
    intl_object(self)->handle = udatpg_open(name, &status);
    intl_check(self, U_FAILURE(status) ? status : U_ZERO_ERROR, "Error creating DateTimePatternGenerator");
}

Object *php_IntlDatePatternGenerator__create(UNUSED Class *called, String *locale) {
    Object *self = object_new(CLASS(IntlDatePatternGenerator));
    php_IntlDatePatternGenerator____construct(self, locale);
    return intl_if_constructed(self);
}

Value php_IntlDatePatternGenerator__getBestPattern(Object *self, String *skeleton) {
    UDateTimePatternGenerator *generator = intl_begin(self, "IntlDatePatternGenerator");
    SCOPED_UTF16 given = utf16_of(skeleton);
    if (!generator || !intl_accepts(self, given, "Skeleton is not a valid UTF-8 string")) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    String *cleaned = ICU_TEXT(status, udatpg_getSkeleton(NULL, given.units, given.length, target, capacity, &status));
    if (!intl_check(self, status, "Error getting cleaned skeleton")) return VALUE_FALSE;
    SCOPED_UTF16 fields = utf16_of(cleaned);
    string_release(cleaned);
    String *pattern =
        ICU_TEXT(status, udatpg_getBestPattern(generator, fields.units, fields.length, target, capacity, &status));
    return intl_result(self, pattern, &status, "Error retrieving pattern");
}
