// rt/ext/intl/normalizer.c: Unicode's normalization forms.
#include <unicode/unorm2.h>

#include "rt/ext/intl/intl.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"

// NULL if there is no such form.
static const UNormalizer2 *normalizer_of(int64_t form) {
    UErrorCode status = U_ZERO_ERROR;
    switch (form) {
    case CONSTANT_Normalizer__NFC: return unorm2_getNFCInstance(&status);
    case CONSTANT_Normalizer__NFD: return unorm2_getNFDInstance(&status);
    case CONSTANT_Normalizer__NFKC: return unorm2_getNFKCInstance(&status);
    case CONSTANT_Normalizer__NFKD: return unorm2_getNFKDInstance(&status);
    case CONSTANT_Normalizer__NFKC_CF: return unorm2_getNFKCCasefoldInstance(&status);
    default: return NULL;
    }
}

static const UNormalizer2 *begin(int64_t form) {
    intl_clear(NULL);
    const UNormalizer2 *normalizer = normalizer_of(form);
    if (!normalizer) throw_argument_error(CLASS(ValueError), 2, "must be a a valid normalization form");
    return normalizer;
}

static bool is_plainly_normal(const String *text, int64_t form) {
    return form != CONSTANT_Normalizer__NFKC_CF && ascii_skip(text->bytes, string_end(text)) == string_end(text);
}

Value php_Normalizer__normalize(UNUSED Class *called, String *text, int64_t form) {
    const UNormalizer2 *normalizer = begin(form);
    if (!normalizer) return VALUE_NULL;
    if (is_plainly_normal(text, form)) return value_string(string_retain(text));
    SCOPED_UTF16 units = utf16_of(text);
    if (!intl_accepts(NULL, units, "Error converting input string to UTF-16")) return VALUE_FALSE;
    UErrorCode status = U_ZERO_ERROR;
    if (unorm2_spanQuickCheckYes(normalizer, units.units, units.length, &status) == units.length)
        return value_string(string_retain(text));
    String *normal =
        ICU_TEXT(status, unorm2_normalize(normalizer, units.units, units.length, target, capacity, &status));
    return intl_result(NULL, normal, &status, "Error normalizing string");
}

bool php_Normalizer__isNormalized(UNUSED Class *called, String *text, int64_t form) {
    const UNormalizer2 *normalizer = begin(form);
    if (!normalizer || is_plainly_normal(text, form)) return true;
    SCOPED_UTF16 units = utf16_of(text);
    UErrorCode status = U_ZERO_ERROR;
    return intl_accepts(NULL, units, "Error converting string to UTF-16.") &&
           unorm2_isNormalized(normalizer, units.units, units.length, &status);
}

String *php_Normalizer__getRawDecomposition(UNUSED Class *called, String *text, int64_t form) {
    intl_clear(NULL);
    const char *cursor = text->bytes;
    uint32_t point = text->length ? utf8_read(&cursor, string_end(text)) : 0;
    bool is_one = text->length && cursor == string_end(text);
    if (!is_one || point == BAD_CHARACTER) {
        intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "%s",
                  is_one ? "Code point out of range"
                         : "Input string must be exactly one UTF-8 encoded code point long.");
        return NULL;
    }
    const UNormalizer2 *normalizer = normalizer_of(form);
    if (!normalizer) return string_empty();
    UErrorCode status = U_ZERO_ERROR;
    UChar units[32];
    int32_t length = unorm2_getRawDecomposition(normalizer, (UChar32)point, units, LENGTH_OF(units), &status);
    return length < 0 ? NULL : utf16_to_string(units, length, &status);
}
