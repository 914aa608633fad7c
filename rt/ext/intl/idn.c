// rt/ext/intl/idn.c: international domain names, by UTS #46.
#include <unicode/uidna.h>

#include "rt/ext/intl/intl.h"

enum { LONGEST_ASCII_NAME = 254, LONGEST_UTF8_NAME = 1007 };

static bool accepts_arguments(const String *domain, int64_t variant) {
    if (!domain->length)
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    else if (domain->length >= INT32_MAX)
        throw_argument_error(CLASS(ValueError), 1, "must be less than %d bytes", INT32_MAX);
    else if (variant != CONSTANT_INTL_IDNA_VARIANT_UTS46)  // PHP blames the wrong argument
        throw_argument_error(CLASS(ValueError), 2, "must be INTL_IDNA_VARIANT_UTS46");
    return !has_thrown();
}

static Value convert(const String *domain, int64_t flags, int64_t variant, Reference *details, bool to_ascii) {
    intl_clear(NULL);
    if (!accepts_arguments(domain, variant) || (details && !reference_assign(details, value_array(array_empty()))))
        return VALUE_NULL;
    UErrorCode status = U_ZERO_ERROR;
    UIDNAInfo found = UIDNA_INFO_INITIALIZER;
    char name[LONGEST_UTF8_NAME];
    UIDNA *converter = uidna_openUTS46((uint32_t)flags, &status);
    int32_t length = (to_ascii ? uidna_nameToASCII_UTF8 : uidna_nameToUnicodeUTF8)(
        converter, domain->bytes, (int32_t)domain->length, name, to_ascii ? LONGEST_ASCII_NAME : LONGEST_UTF8_NAME,
        &found, &status);
    uidna_close(converter);
    if (!intl_check(NULL, status, "failed to convert name")) return VALUE_FALSE;
    if (details) {
        Array *fields = array_new_hashed(3);
        array_set_c(fields, "result", value_from_bytes(name, (size_t)length));
        array_set_c(fields, "isTransitionalDifferent", value_bool(found.isTransitionalDifferent));
        array_set_c(fields, "errors", value_int(found.errors));
        reference_assign(details, value_array(fields));
    }
    return found.errors ? VALUE_FALSE : value_from_bytes(name, (size_t)length);
}

Value php_idn_to_ascii(String *domain, int64_t flags, int64_t variant, Reference *details) {
    return convert(domain, flags, variant, details, true);
}

Value php_idn_to_utf8(String *domain, int64_t flags, int64_t variant, Reference *details) {
    return convert(domain, flags, variant, details, false);
}
