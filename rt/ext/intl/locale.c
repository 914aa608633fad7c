// rt/ext/intl/locale.c: taking locale identifiers apart, putting them together, and naming them.
#include "rt/ext/intl/locale_name.h"

#include <strings.h>
#include <unicode/uloc.h>

#include "rt/ext/standard/text.h"

// Tags in IANA's registry that do not follow the grammar or are redundant, with what to use in their place.
static const struct {
    const char *tag, *preferred;
} grandfathered[] = {
    {"art-lojban", "jbo"},
    {"cel-gaulish", NULL},
    {"en-GB-oed", "en-GB-oxendict"},
    {"i-ami", "ami"},
    {"i-bnn", "bnn"},
    {"i-default", NULL},
    {"i-enochian", NULL},
    {"i-hak", "hak"},
    {"i-klingon", "tlh"},
    {"i-lux", "lb"},
    {"i-mingo", NULL},
    {"i-navajo", "nv"},
    {"i-pwn", "pwn"},
    {"i-tao", "tao"},
    {"i-tay", "tay"},
    {"i-tsu", "tsu"},
    {"no-bok", "nb"},
    {"no-nyn", "nn"},
    {"sgn-BE-FR", "sfb"},
    {"sgn-BE-NL", "vgt"},
    {"sgn-BR", "bzs"},
    {"sgn-CH-DE", "sgg"},
    {"sgn-CO", "csn"},
    {"sgn-DE", "gsg"},
    {"sgn-DK", "dsl"},
    {"sgn-ES", "ssp"},
    {"sgn-FR", "fsl"},
    {"sgn-GB", "bfi"},
    {"sgn-GR", "gss"},
    {"sgn-IE", "isg"},
    {"sgn-IT", "ise"},
    {"sgn-JP", "jsl"},
    {"sgn-MX", "mfs"},
    {"sgn-NI", "ncs"},
    {"sgn-NL", "dse"},
    {"sgn-NO", "nsl"},
    {"sgn-PT", "psr"},
    {"sgn-SE", "swl"},
    {"sgn-US", "ase"},
    {"sgn-ZA", "sfs"},
    {"zh-cmn", "cmn"},
    {"zh-cmn-Hans", "cmn-Hans"},
    {"zh-cmn-Hant", "cmn-Hant"},
    {"zh-gan", "gan"},
    {"zh-guoyu", "cmn"},
    {"zh-hakka", "hak"},
    {"zh-min", NULL},
    {"zh-min-nan", "nan"},
    {"zh-wuu", "wuu"},
    {"zh-xiang", "hsn"},
};

// NULL unless the locale is one of those.
static const char *preferred_for(const char *locale) {
    for (size_t i = 0; i < LENGTH_OF(grandfathered); i++)
        if (strcasecmp(locale, grandfathered[i].tag) == 0)
            return grandfathered[i].preferred ? grandfathered[i].preferred : locale;
    return NULL;
}

String *php_Locale__getDefault(UNUSED Class *called) { return string_from_c(intl_default_locale()); }

void php_Locale__setDefault(UNUSED Class *called, String *locale) {
    String *name = locale->length ? string_retain(locale) : string_from_c(uloc_getDefault());
    ini_set(INI_INTL_DEFAULT_LOCALE, name);
    string_release(name);
}

// Parts.

typedef int32_t (*PartReader)(const char *locale, char *target, int32_t capacity, UErrorCode *status);

static String *read_part(const char *locale, PartReader read) {
    UErrorCode status = U_ZERO_ERROR;
    return ICU_BYTES(status, read(locale, target, capacity, &status));
}

String *locale_canonical(const char *locale) { return read_part(locale, uloc_canonicalize); }

static const char *begin(const String *locale) {
    intl_clear(NULL);
    return intl_checked_locale(locale);
}

static String *get_part(const String *locale, PartReader read, const char *part) {
    const char *name = begin(locale);
    if (!name) return NULL;
    if (read != uloc_canonicalize && preferred_for(name)) return read == uloc_getLanguage ? string_from_c(name) : NULL;
    String *text = read_part(name, read);
    if (!text) intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "unable to get locale %s", part);
    return text;
}

String *php_Locale__getPrimaryLanguage(UNUSED Class *called, String *locale) {
    return get_part(locale, uloc_getLanguage, "language");
}
String *php_Locale__getScript(UNUSED Class *called, String *locale) {
    return get_part(locale, uloc_getScript, "script");
}
String *php_Locale__getRegion(UNUSED Class *called, String *locale) {
    return get_part(locale, uloc_getCountry, "region");
}
String *php_Locale__canonicalize(UNUSED Class *called, String *locale) {
    return get_part(locale, uloc_canonicalize, "canonicalize");
}

static Value rewrite(const String *locale, PartReader read) {
    intl_clear(NULL);
    UErrorCode status = U_ZERO_ERROR;
    String *text = ICU_BYTES(status, read(intl_locale(locale), target, capacity, &status));
    return intl_result(NULL, text, &status, "invalid locale");
}

Value php_Locale__addLikelySubtags(UNUSED Class *called, String *locale) {
    return rewrite(locale, uloc_addLikelySubtags);
}
Value php_Locale__minimizeSubtags(UNUSED Class *called, String *locale) {
    return rewrite(locale, uloc_minimizeSubtags);
}
bool php_Locale__isRightToLeft(UNUSED Class *called, String *locale) { return uloc_isRightToLeft(intl_locale(locale)); }

Value php_Locale__getKeywords(UNUSED Class *called, String *locale) {
    const char *name = begin(locale);
    UErrorCode status = U_ZERO_ERROR;
    UEnumeration *words = name ? uloc_openKeywords(name, &status) : NULL;
    Array *keywords = words ? intl_list_words(words, &status) : NULL;
    if (!keywords) return VALUE_NULL;
    Array *values = array_new_hashed(array_count(keywords));
    ARRAY_FOR_EACH(entry, keywords) {
        String *keyword = entry.value.string;
        String *value = ICU_BYTES(status, uloc_getKeywordValue(name, keyword->bytes, target, capacity, &status));
        if (value) array_set(values, key_string(keyword), value_string(value));
    }
    array_release(keywords);
    if (U_SUCCESS(status)) return value_array(values);
    array_release(values);
    return value_bool(intl_fail(NULL, status, "Error encountered while getting the keyword value for the keyword"));
}

// Adds the subtags to a list, or under "variant0" and so on. They end at a later subtag of one letter.
static void add_subtags(Array *parts, const char *key, const char *subtags) {
    for (int count = 0; *(subtags += strspn(subtags, "-_")); count++) {
        size_t length = strcspn(subtags, "-_");
        if (count && length == 1) return;
        String *name = key ? string_format("%s%d", key, count) : NULL;
        array_set(parts, name ? key_name(name) : key_int(count), value_from_bytes(subtags, length));
        string_release(name);
        subtags += length;
    }
}

Array *php_Locale__getAllVariants(UNUSED Class *called, String *locale) {
    const char *name = begin(locale);
    if (!name) return NULL;
    Array *variants = array_new(0);
    String *subtags = preferred_for(name) ? NULL : read_part(name, uloc_getVariant);
    if (subtags) add_subtags(variants, NULL, subtags->bytes);
    string_release(subtags);
    return variants;
}

// The first subtag of one letter that has more after it, which starts an extension; or NULL.
static const char *find_singleton(const char *subtags) {
    for (const char *at = subtags; at[0] && at[1]; at++)
        if ((at == subtags || is_subtag_separator(at[-1])) && is_subtag_separator(at[1])) return at;
    return NULL;
}

static void add_part(Array *parts, const char *key, const String *locale, PartReader read) {
    String *text = read_part(locale->bytes, read);
    if (text && read == uloc_getVariant)
        add_subtags(parts, key, text->bytes);
    else if (text && text->length)
        array_set_c(parts, key, value_string(string_retain(text)));
    string_release(text);
}

Array *php_Locale__parseLocale(UNUSED Class *called, String *locale) {
    const char *name = begin(locale);
    if (!name) return NULL;
    Array *parts = array_new_hashed(0);
    if (preferred_for(name)) {
        array_set_c(parts, "grandfathered", value_from_c(name));
        return parts;
    }
    const char *singleton = find_singleton(name);
    if (singleton != name) {
        String *head = singleton ? string_between(name, singleton - 1) : string_from_c(name);
        add_part(parts, "language", head, uloc_getLanguage);
        add_part(parts, "script", head, uloc_getScript);
        add_part(parts, "region", head, uloc_getCountry);
        add_part(parts, "variant", head, uloc_getVariant);
        string_release(head);
    }
    while (singleton && ascii_lower(*singleton) != 'x') singleton = find_singleton(singleton + 1);
    if (singleton) add_subtags(parts, "private", singleton + 2);
    return parts;
}

// Composing. Each step is false if it meets something that is not a string.

// *prefix goes before the first subtag of a kind.
static bool append_subtag(Buffer *locale, const char **prefix, const Value *subtag) {
    if (!subtag) return true;
    if (value_deref(*subtag).tag != TAG_STRING) return false;
    buffer_add_c(locale, *prefix);
    buffer_add_string(locale, value_deref(*subtag).string);
    *prefix = "_";
    return true;
}

static bool append_one(Buffer *locale, const Array *parts, const char *key, const char *prefix) {
    return append_subtag(locale, &prefix, array_find_c(parts, key));
}

// They are given as a string, as a list, or under numbered keys.
static bool append_several(Buffer *locale, const Array *parts, const char *key, const char *prefix, int most) {
    const Value *given = array_find_c(parts, key);
    if (given && value_deref(*given).tag != TAG_ARRAY) return append_subtag(locale, &prefix, given);
    ARRAY_FOR_EACH(entry, given ? value_deref(*given).array : &empty_array) {
        if (!append_subtag(locale, &prefix, entry.slot)) return false;
    }
    for (int i = 0; !given && i < most; i++) {
        String *name = string_format("%s%d", key, i);
        const Value *subtag = array_find_name(parts, name);
        string_release(name);
        if (!append_subtag(locale, &prefix, subtag)) return false;
    }
    return true;
}

static bool compose(Buffer *locale, const Array *parts) {
    enum { MOST_EXTLANGS = 3, MOST_SUBTAGS = 15 };
    if (array_find_c(parts, "grandfathered")) return append_one(locale, parts, "grandfathered", "");
    if (!array_find_c(parts, "language")) {
        throw_argument_error(CLASS(ValueError), 1, "must contain a \"language\" key");
        return true;
    }
    return append_one(locale, parts, "language", "") && append_several(locale, parts, "extlang", "_", MOST_EXTLANGS) &&
           append_one(locale, parts, "script", "_") && append_one(locale, parts, "region", "_") &&
           append_several(locale, parts, "variant", "_", MOST_SUBTAGS) &&
           append_several(locale, parts, "private", "_x_", MOST_SUBTAGS);
}

Value php_Locale__composeLocale(UNUSED Class *called, Array *parts) {
    intl_clear(NULL);
    if (!array_count(parts)) return VALUE_FALSE;
    Buffer locale = {0};
    if (compose(&locale, parts)) return value_string(buffer_finish(&locale));
    buffer_discard(&locale);
    return value_bool(intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "parameter array element is not a string"));
}

// Names for people.

typedef int32_t (*Namer)(const char *locale, const char *language, UChar *target, int32_t capacity, UErrorCode *status);

static Value display(const String *locale, const String *language, Namer namer, const char *part) {
    intl_clear(NULL);
    if (locale->length > ULOC_FULLNAME_CAPACITY || (language && language->length > ULOC_FULLNAME_CAPACITY))
        return value_bool(intl_fail(NULL, U_ILLEGAL_ARGUMENT_ERROR, "%sname too long",
                                    locale->length > ULOC_FULLNAME_CAPACITY ? "" : "display "));
    const char *name = intl_locale(locale), *preferred = namer == uloc_getDisplayName ? NULL : preferred_for(name);
    if (preferred && namer != uloc_getDisplayLanguage) return VALUE_FALSE;
    const char *reader = language ? language->bytes : intl_default_locale();
    UErrorCode status = U_ZERO_ERROR;
    String *text = ICU_TEXT(status, namer(preferred ? preferred : name, reader, target, capacity, &status));
    if (!text) intl_fail(NULL, status, "unable to get locale %s", part);
    return value_string_or_false(text);
}

#define DISPLAY_METHOD(method, namer, part)                                              \
    Value php_Locale__##method(UNUSED Class *called, String *locale, String *language) { \
        return display(locale, language, namer, part);                                   \
    }
DISPLAY_METHOD(getDisplayName, uloc_getDisplayName, "name")
DISPLAY_METHOD(getDisplayLanguage, uloc_getDisplayLanguage, "language")
DISPLAY_METHOD(getDisplayScript, uloc_getDisplayScript, "script")
DISPLAY_METHOD(getDisplayRegion, uloc_getDisplayCountry, "region")
DISPLAY_METHOD(getDisplayVariant, uloc_getDisplayVariant, "variant")
