// rt/ext/intl/normalizer.c: Unicode's normalization forms.
#include <stdlib.h>
#include <utf8proc.h>

#include "rt/ext/intl/intl.h"

// Zero if it is not a form.
static utf8proc_option_t options_of(int64_t form) {
    switch (form) {
    case CONSTANT_Normalizer__NFD: return UTF8PROC_STABLE | UTF8PROC_DECOMPOSE;
    case CONSTANT_Normalizer__NFC: return UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    case CONSTANT_Normalizer__NFKD: return options_of(CONSTANT_Normalizer__NFD) | UTF8PROC_COMPAT;
    case CONSTANT_Normalizer__NFKC: return options_of(CONSTANT_Normalizer__NFC) | UTF8PROC_COMPAT;
    case CONSTANT_Normalizer__NFKC_CF:
        return options_of(CONSTANT_Normalizer__NFKC) | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    default: return 0;
    }
}

// Below the combining marks at U+0300, whose first byte is 0xCC, all text is composed.
static bool is_surely_composed(const String *text) {
    for (size_t i = 0; i < text->length; i++)
        if ((unsigned char)text->bytes[i] >= 0xCC) return false;
    return true;
}

String *text_normalize(String *text, int64_t form) {
    if (string_is_ascii(text)) return form == CONSTANT_Normalizer__NFKC_CF ? string_lower(text) : string_retain(text);
    if (form == CONSTANT_Normalizer__NFC && is_surely_composed(text)) return string_retain(text);
    utf8proc_uint8_t *bytes;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)text->bytes, (utf8proc_ssize_t)text->length, &bytes, options_of(form));
    if (length < 0) fatal_error("%s", utf8proc_errmsg(length));
    String *normal = string_new((const char *)bytes, (size_t)length);
    free(bytes);
    return normal;
}

Value php_normalizer_normalize(String *text, int64_t form) {
    if (!options_of(form)) throw_argument_error(CLASS(ValueError), 2, "must be a a valid normalization form");
    return options_of(form) && intl_accepts(text) ? value_string(text_normalize(text, form)) : VALUE_FALSE;
}

bool php_normalizer_is_normalized(String *text, int64_t form) {
    Value normal = php_normalizer_normalize(text, form);
    bool is_same = normal.tag == TAG_STRING && string_equals(normal.string, text);
    value_release(normal);
    return is_same;
}

// utf8proc decomposes fully. One step of that has the last character apart, and the rest composed again.
static String *one_step(OWNED String *full, const String *whole) {
    const char *last = string_end(full) - 1;
    while (utf8_is_continuation(*last)) last--;
    String *head = string_between(full->bytes, last), *composed = text_normalize(head, CONSTANT_Normalizer__NFC);
    String *step = string_append(composed, last, (size_t)(string_end(full) - last));
    String *joined = text_normalize(full, CONSTANT_Normalizer__NFC);
    bool is_singleton = !string_equals(joined, whole) && utf8_count(joined->bytes, string_end(joined)) == 1;
    string_release(head);
    string_release(full);
    string_release(is_singleton ? step : joined);
    return is_singleton ? joined : step;
}

String *php_normalizer_get_raw_decomposition(String *text, int64_t form) {
    if (!intl_accepts(text)) return NULL;
    if (utf8_count(text->bytes, string_end(text)) != 1) {
        intl_error_set(CONSTANT_U_ILLEGAL_ARGUMENT_ERROR,
                       "Input string must be exactly one UTF-8 encoded code point long.");
        return NULL;
    }
    String *full = text_normalize(text, CONSTANT_Normalizer__NFD);
    if (!string_equals(full, text) && form != CONSTANT_Normalizer__NFKC_CF) return one_step(full, text);
    string_release(full);
    if (!(options_of(form) & UTF8PROC_COMPAT)) return NULL;
    full = text_normalize(text, form == CONSTANT_Normalizer__NFKC_CF ? form : CONSTANT_Normalizer__NFKC);
    if (!string_equals(full, text)) return full;
    string_release(full);
    return NULL;
}
