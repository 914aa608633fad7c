// rt/ext/intl/spoofchecker.c: finding text that may be meant to pass for other text, by UTS #39.
#include <unicode/uspoof.h>

#include "rt/ext/intl/intl.h"

static void destroy(Object *object) {
    USpoofChecker *checker = intl_take_handle(object);
    if (checker) uspoof_close(checker);
}

static void clone_checker(Object *copy, Object *original) {
    const USpoofChecker *checker = intl_handle_to_clone(original, "SpoofChecker");
    UErrorCode status = U_ZERO_ERROR;
    if (checker) intl_object(copy)->handle = uspoof_clone(checker, &status);
}

const ObjectHandlers handlers_Spoofchecker = {INTL_NATIVE(IntlObject), .destroy = destroy, .clone = clone_checker};

static USpoofChecker *checker_of(Object *self) { return intl_begin(self, "Spoofchecker"); }
static int32_t length_of(const String *text) { return intl_clamp((int64_t)text->length); }

static bool succeeds_or_warns(UErrorCode status) {
    if (U_FAILURE(status)) builtin_warning("(%d) %s", status, u_errorName(status));
    return U_SUCCESS(status);
}

void php_Spoofchecker____construct(Object *self) {
    if (!intl_begin_construction(self, "Spoofchecker")) return;
    UErrorCode status = U_ZERO_ERROR;
    USpoofChecker *checker = intl_object(self)->handle = uspoof_open(&status);
    if (intl_check(self, status, "unable to open ICU Spoof Checker"))
        uspoof_setRestrictionLevel(checker, USPOOF_MODERATELY_RESTRICTIVE);
}

static bool report(int32_t failed_checks, const UErrorCode *status, Reference *code) {
    if (!succeeds_or_warns(*status)) return true;
    reference_assign(code, value_int(failed_checks));
    return failed_checks != 0;
}

bool php_Spoofchecker__isSuspicious(Object *self, String *text, Reference *code) {
    const USpoofChecker *checker = checker_of(self);
    UErrorCode status = U_ZERO_ERROR;
    return checker && report(uspoof_check2UTF8(checker, text->bytes, length_of(text), NULL, &status), &status, code);
}

bool php_Spoofchecker__areConfusable(Object *self, String *one, String *other, Reference *code) {
    const USpoofChecker *checker = checker_of(self);
    UErrorCode status = U_ZERO_ERROR;
    return checker && report(uspoof_areConfusableUTF8(checker, one->bytes, length_of(one), other->bytes,
                                                      length_of(other), &status),
                             &status, code);
}

void php_Spoofchecker__setAllowedLocales(Object *self, String *locales) {
    USpoofChecker *checker = checker_of(self);
    UErrorCode status = U_ZERO_ERROR;
    if (checker) uspoof_setAllowedLocales(checker, locales->bytes, &status);
    succeeds_or_warns(status);
}

void php_Spoofchecker__setChecks(Object *self, int64_t checks) {
    USpoofChecker *checker = checker_of(self);
    UErrorCode status = U_ZERO_ERROR;
    if (checker) uspoof_setChecks(checker, (int32_t)checks, &status);
    succeeds_or_warns(status);
}

void php_Spoofchecker__setRestrictionLevel(Object *self, int64_t level) {
    USpoofChecker *checker = checker_of(self);
    if (!checker) return;
    if (level >= USPOOF_ASCII && level <= USPOOF_UNRESTRICTIVE && level % USPOOF_ASCII == 0)
        uspoof_setRestrictionLevel(checker, (URestrictionLevel)level);
    else
        throw_argument_error(CLASS(ValueError), 1,
                             "must be one of Spoofchecker::ASCII, Spoofchecker::SINGLE_SCRIPT_RESTRICTIVE, "
                             "Spoofchecker::HIGHLY_RESTRICTIVE, Spoofchecker::MODERATELY_RESTRICTIVE, "
                             "Spoofchecker::MINIMALLY_RESTRICTIVE, or Spoofchecker::UNRESTRICTIVE");
}

void php_Spoofchecker__setAllowedChars(Object *self, String *pattern, int64_t options) {
    static const char requirement[] = "must be a valid regular expression character set pattern";
    USpoofChecker *checker = checker_of(self);
    if (!checker) return;
    SCOPED_UTF16 units = utf16_of(pattern);
    if (!units.length || units.units[0] != '[' || units.units[units.length - 1] != ']')
        throw_argument_error(CLASS(ValueError), 1, "%s", requirement);
    else if (options && options != USET_IGNORE_SPACE && options != (USET_IGNORE_SPACE | USET_CASE_INSENSITIVE) &&
             options != (USET_IGNORE_SPACE | USET_ADD_CASE_MAPPINGS))
        throw_argument_error(CLASS(ValueError), 2,
                             "must be a valid pattern option, 0 or (SpoofChecker::IGNORE_SPACE|(<none> or "
                             "SpoofChecker::CASE_INSENSITIVE or SpoofChecker::ADD_CASE_MAPPINGS))");
    if (has_thrown()) return;
    UErrorCode status = U_ZERO_ERROR;
    USet *allowed = uset_openPatternOptions(units.units, units.length, (uint32_t)options, &status);
    if (allowed) uspoof_setAllowedChars(checker, allowed, &status);
    uset_close(allowed);
    if (U_FAILURE(status))
        throw_argument_error(CLASS(ValueError), 1, "%s (%d) %s", requirement, status, u_errorName(status));
}
