// rt/ext/intl_text/normalizer.c: Unicode's normalization forms.

#include <utf8proc.h>

#include "rt/ext/intl_text/intl.h"
#include "rt/ext/mbstring/unicode.h"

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

static void add_normalized(Buffer *result, const char *start, const char *end, int64_t form) {
    utf8proc_int32_t nearby[64], *points = nearby;
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)start, end - start, points, LENGTH_OF(nearby), options_of(form));
    if (count > (utf8proc_ssize_t)LENGTH_OF(nearby)) {
        points = heap_allocate(heap_checked_size((size_t)count, sizeof *points, 0));
        count = utf8proc_decompose((const utf8proc_uint8_t *)start, end - start, points, count, options_of(form));
    }
    if (count < 0) fatal_error("%s", utf8proc_errmsg(count));
    count = utf8proc_normalize_utf32(points, count, options_of(form));
    for (utf8proc_ssize_t i = 0; i < count; i++) buffer_add_utf8(result, (uint32_t)points[i]);
    if (points != nearby) heap_free(points);
}

// The first character from `at` on that is unsettled, or that is not. The forms' constants are multiples of their bits.
static const char *find_character(const char *at, const char *end, int64_t form, bool is_unsettled) {
    for (const char *next; (next = at = is_unsettled ? ascii_skip(at, end) : at) < end; at = next)
        if (!(character_of(utf8_read(&next, end))->unsettled & form / CONSTANT_Normalizer__NFD) != is_unsettled) break;
    return at;
}

// Only a run of unsettled characters, with the one before it, can change.
String *intl_normalize(String *text, int64_t form) {
    const char *done = text->bytes, *end = string_end(text);
    Buffer result = {0};
    if (form == CONSTANT_Normalizer__NFKC_CF) {
        add_normalized(&result, done, end, form);
        return buffer_finish(&result);
    }
    for (const char *start; (start = find_character(done, end, form, true)) < end;) {
        const char *stop = find_character(start, end, form, false);
        while (start > done && utf8_is_continuation(*--start)) {
        }
        buffer_add_between(&result, done, start);
        add_normalized(&result, start, done = stop, form);
    }
    if (done == text->bytes) return string_retain(text);
    buffer_add_between(&result, done, end);
    return buffer_finish(&result);
}

Value php_normalizer_normalize(String *text, int64_t form) {
    if (!options_of(form)) throw_argument_error(CLASS(ValueError), 2, "must be a a valid normalization form");
    return options_of(form) && intl_accepts(text) ? value_string(intl_normalize(text, form)) : VALUE_FALSE;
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
    String *head = string_between(full->bytes, last), *composed = intl_normalize(head, CONSTANT_Normalizer__NFC);
    String *step = string_append(composed, last, (size_t)(string_end(full) - last));
    String *joined = intl_normalize(full, CONSTANT_Normalizer__NFC);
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
    String *full = intl_normalize(text, CONSTANT_Normalizer__NFD);
    if (!string_equals(full, text) && form != CONSTANT_Normalizer__NFKC_CF) return one_step(full, text);
    string_release(full);
    if (!(options_of(form) & UTF8PROC_COMPAT)) return NULL;
    full = intl_normalize(text, form == CONSTANT_Normalizer__NFKC_CF ? form : CONSTANT_Normalizer__NFKC);
    if (!string_equals(full, text)) return full;
    string_release(full);
    return NULL;
}
