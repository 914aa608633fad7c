// rt/ext/intl/locale_match.c: choosing among locales, as RFC 4647 describes.
#include <unicode/uloc.h>

#include "rt/ext/intl/locale_name.h"

// In lower case, with underscores. NULL after failing.
static String *comparable(const char *locale, bool canonicalizes, const char *role) {
    String *source = canonicalizes ? locale_canonical(locale) : string_from_c(locale);
    if (!source || !source->length) {
        string_release(source);
        intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "unable to canonicalize %s", role);
        return NULL;
    }
    String *text = string_allocate(source->length);
    for (size_t i = 0; i < source->length; i++)
        text->bytes[i] = source->bytes[i] == '-' ? (char)'_' : ascii_lower(source->bytes[i]);
    string_release(source);
    return text;
}

Value php_Locale__filterMatches(UNUSED Class *called, String *tag, String *locale, bool canonicalizes) {
    intl_clear(NULL);
    if (string_is(locale, "*")) return VALUE_TRUE;
    if (!intl_checked_locale(locale) || !intl_checked_locale(tag)) return VALUE_NULL;
    if (!tag->length && !canonicalizes) return VALUE_FALSE;
    String *range = comparable(intl_locale(locale), canonicalizes, "loc_range");
    String *whole = range ? comparable(tag->bytes, canonicalizes, "lang_tag") : NULL;
    bool matches = whole && strncmp(whole->bytes, range->bytes, range->length) == 0 &&
                   strchr(canonicalizes ? "_@" : "_", whole->bytes[range->length]);
    string_release(range);
    string_release(whole);
    return value_bool(matches);
}

// The length of a range without its last subtag, or a singleton that this would leave at the end.
static size_t shorten(const char *range, size_t length) {
    while (length--)
        if (range[length] == '_' || range[length] == '@')
            return length >= 2 && range[length - 2] == '_' ? length - 2 : length;
    return 0;
}

// From each tag in comparable form to what lookup() gives for it. NULL after failing.
static Array *index_tags(const Array *tags, bool canonicalizes) {
    Array *index = array_new_hashed(array_count(tags));
    ARRAY_FOR_EACH(entry, tags) {
        String *key = NULL;
        if (entry.value.tag != TAG_STRING)  // PHP blames the wrong argument
            throw_argument_error(CLASS(TypeError), 2, "must only contain string values");
        else if (argument_is_path(entry.value.string, 2))
            key = comparable(entry.value.string->bytes, canonicalizes && entry.value.string->length, "lang_tag");
        if (!key) {
            array_release(index);
            return NULL;
        }
        if (!array_find_name(index, key))
            array_add_name(index, key, value_retain(canonicalizes ? value_string(key) : entry.value));
        string_release(key);
    }
    return index;
}

String *php_Locale__lookup(UNUSED Class *called, Array *tags, String *locale, bool canonicalizes, String *fallback) {
    intl_clear(NULL);
    if (!intl_checked_locale(locale->length ? locale : fallback)) return NULL;
    if (!array_count(tags)) return string_empty();
    Array *index = index_tags(tags, canonicalizes);
    String *range =
        index ? comparable(intl_locale(locale->length ? locale : fallback), canonicalizes, "loc_range") : NULL;
    const Value *found = NULL;
    for (size_t length = range ? range->length : 0; length && !found; length = shorten(range->bytes, length))
        found = array_find_bytes(index, range->bytes, length);
    String *result = !range     ? NULL
                     : found    ? string_retain(found->string)
                     : fallback ? string_retain(fallback)
                                : string_empty();
    string_release(range);
    array_release(index);
    return result;
}

static bool has_overlong_item(const char *header) {
    for (size_t length; *header; header += length + (header[length] == ','))
        if ((length = strcspn(header, ",")) > ULOC_FULLNAME_CAPACITY) return true;
    return false;
}

Value php_Locale__acceptFromHttp(UNUSED Class *called, String *header) {
    intl_clear(NULL);
    if (has_overlong_item(header->bytes))
        return value_bool(intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "locale string too long"));
    const char **names = heap_allocate((size_t)(uloc_countAvailable() + 1) * sizeof *names);
    int32_t count = 0;
    for (int32_t i = 0; i < uloc_countAvailable(); i++)
        if (intl_has_locale(uloc_getAvailable(i))) names[count++] = uloc_getAvailable(i);
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *available = uenum_openCharStringsEnumeration(names, count, &status);
    UAcceptResult outcome = ULOC_ACCEPT_FAILED;
    char best[ULOC_FULLNAME_CAPACITY];
    int32_t length = uloc_acceptLanguageFromHTTP(best, sizeof best, &outcome, header->bytes, available, &status);
    uenum_close(available);
    heap_free((void *)names);
    if (!intl_check(NULL, status, "failed to find acceptable locale") || length < 0 || outcome == ULOC_ACCEPT_FAILED)
        return VALUE_FALSE;
    return value_from_bytes(best, (size_t)length);
}
