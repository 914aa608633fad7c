// rt/ext/standard/locale.c: the locale functions. A static executable has only the C locale, under a few names.
#include <inttypes.h>
#include <langinfo.h>
#include <stdlib.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

// By the LC_ constants; LC_ALL leaves a gap.
static const char *const categories[] = {
    "LC_CTYPE", "LC_NUMERIC", "LC_TIME",    "LC_COLLATE",   "LC_MONETARY",    "LC_MESSAGES",      NULL,
    "LC_PAPER", "LC_NAME",    "LC_ADDRESS", "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION"};

typedef struct Locale {
    const char *names[LENGTH_OF(categories)];
} Locale;

static void locale_start(void *state) {
    for (size_t i = 0; i < LENGTH_OF(categories); i++)
        ((Locale *)state)->names[i] = i == CONSTANT_LC_CTYPE ? "C.UTF-8" : "C";
}

static Locale *current_locale(void) {
    static StateKey key = {.size = sizeof(Locale), .start = locale_start};
    return request_state(&key);
}

static const char *name_in_environment(size_t category) {
    const char *variables[] = {"LC_ALL", categories[category], "LANG"};
    for (size_t i = 0; i < LENGTH_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name) return name;
    }
    return "C";
}

// What a name, which may be a list such as "LC_CTYPE=C;...", means for one category. NULL if it is not available.
static const char *resolve_name(const char *name, size_t category) {
    static const char *const available[] = {"C", "C.UTF-8", "C.utf8", "C.utf-8", "C.UTF8"};
    const char *entry = strstr(name, categories[category]);
    if (entry && entry[strlen(categories[category])] == '=') name = strchr(entry, '=') + 1;
    if (!*name) name = name_in_environment(category);
    if (strcmp(name, "POSIX") == 0) return "C";
    size_t length = strcspn(name, ";");
    for (size_t i = 0; i < LENGTH_OF(available); i++)
        if (strlen(available[i]) == length && memcmp(name, available[i], length) == 0) return available[i];
    return NULL;
}

static String *describe(const Locale *locale, int64_t category) {
    if (category != CONSTANT_LC_ALL) return string_from_c(locale->names[category]);
    Buffer list = {0};
    bool is_uniform = true;
    for (size_t i = 0; i < LENGTH_OF(categories); i++) {
        if (!categories[i]) continue;
        is_uniform &= strcmp(locale->names[i], locale->names[0]) == 0;
        buffer_add_format(&list, "%s%s=%s", i ? ";" : "", categories[i], locale->names[i]);
    }
    if (!is_uniform) return buffer_finish(&list);
    buffer_discard(&list);
    return string_from_c(locale->names[0]);
}

static bool change_locale(int64_t category, const String *name) {
    enum { LONGEST_NAME = 254 };
    if (name->length > LONGEST_NAME) {
        builtin_warning("Specified locale name is too long");
        return false;
    }
    if ((uint64_t)category >= LENGTH_OF(categories)) return false;
    if (string_is(name, "0")) return true;
    Locale changed = *current_locale();
    for (size_t i = 0; i < LENGTH_OF(categories); i++) {
        bool is_affected = categories[i] && (category == CONSTANT_LC_ALL || (size_t)category == i);
        if (is_affected && !(changed.names[i] = resolve_name(name->bytes, i))) return false;
    }
    *current_locale() = changed;
    return true;
}

static bool try_name(int64_t category, Value value) {
    String *name = value_to_string(value);
    bool is_set = !has_thrown() && change_locale(category, name);
    string_release(name);
    return is_set;
}

static bool try_choice(int64_t category, Value choice) {
    if (choice.tag != TAG_ARRAY) return try_name(category, choice);
    ARRAY_FOR_EACH(entry, choice.array)
        if (try_name(category, entry.value)) return true;
    return false;
}

static bool check_choice(Value choice, uint32_t position) {
    const Frame *caller = request.frame->caller;
    Value text = value_retain(choice);
    bool is_valid = (TYPE_NULL | TYPE_STRING | TYPE_ARRAY) & 1 << choice.tag ||
                    coerce_scalar(TYPE_STRING, &text, caller && frame_code(caller)->flags & CODE_STRICT_TYPES);
    value_release(text);
    if (!is_valid)
        throw_argument_error(CLASS(TypeError), position, "must be of type array|string|null, %s given",
                             value_name(choice));
    return is_valid;
}

Value php_setlocale(int64_t category, Value first, Variadic rest) {
    if (!check_choice(first, 2)) return VALUE_FALSE;
    for (uint32_t i = 0; i < rest.count; i++)
        if (!check_choice(rest.values[i], i + 3)) return VALUE_FALSE;
    bool is_set = try_choice(category, first);
    for (size_t i = 0; !is_set && i < rest.count; i++) is_set = try_choice(category, rest.values[i]);
    return is_set ? value_string(describe(current_locale(), category)) : VALUE_FALSE;
}

Array *php_localeconv(void) {
    static const char *const texts[] = {"thousands_sep",     "int_curr_symbol", "currency_symbol", "mon_decimal_point",
                                        "mon_thousands_sep", "positive_sign",   "negative_sign"};
    static const char *const numbers[] = {"int_frac_digits", "frac_digits",    "p_cs_precedes", "p_sep_by_space",
                                          "n_cs_precedes",   "n_sep_by_space", "p_sign_posn",   "n_sign_posn"};
    Array *conventions = array_new_hashed(0);
    array_set_c(conventions, "decimal_point", value_from_c("."));
    for (size_t i = 0; i < LENGTH_OF(texts); i++) array_set_c(conventions, texts[i], value_from_c(""));
    for (size_t i = 0; i < LENGTH_OF(numbers); i++) array_set_c(conventions, numbers[i], value_int(CONSTANT_CHAR_MAX));
    array_set_c(conventions, "grouping", value_array(array_empty()));
    array_set_c(conventions, "mon_grouping", value_array(array_empty()));
    return conventions;
}

Value php_nl_langinfo(int64_t item) {
    if (item == CODESET && current_locale()->names[CONSTANT_LC_CTYPE][1]) return value_from_c("UTF-8");
    if (item == CODESET || (item >= ABDAY_1 && item <= ERA_T_FMT) || (item >= INT_CURR_SYMBOL && item <= CRNCYSTR) ||
        (item >= RADIXCHAR && item <= GROUPING) || (item >= YESEXPR && item <= NOSTR))
        return value_from_c(nl_langinfo((nl_item)item));
    builtin_warning("Item '%" PRId64 "' is not valid", item);
    return VALUE_FALSE;
}
