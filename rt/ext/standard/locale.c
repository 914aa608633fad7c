// rt/ext/standard/locale.c: choosing a locale, and asking about it.
#include <inttypes.h>
#include <stdlib.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/current_locale.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

#define CATEGORY(name) [name] = #name
static const char *const categories[LOCALE_CATEGORY_COUNT] = {
    CATEGORY(LC_CTYPE),    CATEGORY(LC_NUMERIC),   CATEGORY(LC_TIME),        CATEGORY(LC_COLLATE),
    CATEGORY(LC_MONETARY), CATEGORY(LC_MESSAGES),  CATEGORY(LC_PAPER),       CATEGORY(LC_NAME),
    CATEGORY(LC_ADDRESS),  CATEGORY(LC_TELEPHONE), CATEGORY(LC_MEASUREMENT), CATEGORY(LC_IDENTIFICATION)};

static const char *name_in_environment(int category) {
    const char *variables[] = {"LC_ALL", categories[category], "LANG"};
    for (size_t i = 0; i < LENGTH_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name) return name;
    }
    return "C";
}

// What a name, which may be a list such as "LC_CTYPE=C;...", means for one category.
static String *resolve_name(const char *name, int category) {
    const char *entry = strstr(name, categories[category]);
    if (entry && entry[strlen(categories[category])] == '=') {
        name = strchr(entry, '=') + 1;
        return string_between(name, strchrnul(name, ';'));
    }
    if (!*name) name = name_in_environment(category);
    return string_from_c(strcmp(name, "POSIX") == 0 ? "C" : name);
}

static String *describe(int category) {
    if (category != LC_ALL) return string_retain(locale_name(category));
    Buffer list = {0};
    bool is_uniform = true;
    for (int i = 0; i < LOCALE_CATEGORY_COUNT; i++) {
        if (i == LC_ALL) continue;
        is_uniform &= string_equals(locale_name(i), locale_name(LC_CTYPE));
        buffer_add_format(&list, "%s%s=%s", i ? ";" : "", categories[i], locale_name(i)->bytes);
    }
    if (!is_uniform) return buffer_finish(&list);
    buffer_discard(&list);
    return string_retain(locale_name(LC_CTYPE));
}

static bool change_locale(int64_t category, const String *name) {
    enum { LONGEST_NAME = 254 };
    if (name->length > LONGEST_NAME) {
        builtin_warning("Specified locale name is too long");
        return false;
    }
    if ((uint64_t)category >= LOCALE_CATEGORY_COUNT) return false;
    if (string_is(name, "0")) return true;
    String *names[LOCALE_CATEGORY_COUNT] = {0};
    bool all_exist = true;
    for (int i = 0; all_exist && i < LOCALE_CATEGORY_COUNT; i++) {
        if (i == LC_ALL || (category != LC_ALL && category != i)) continue;
        names[i] = resolve_name(name->bytes, i);
        all_exist = locale_exists(i, names[i]);
    }
    if (all_exist) locale_change(names);
    for (int i = 0; i < LOCALE_CATEGORY_COUNT; i++) string_release(names[i]);
    return all_exist;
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
    return is_set ? value_string(describe((int)category)) : VALUE_FALSE;
}

// The C library marks a number that the locale leaves open in either of two ways.
static int64_t small_number(char byte) { return (unsigned char)byte == UINT8_MAX ? CONSTANT_CHAR_MAX : byte; }

static Value group_sizes(nl_item item) {
    const char *sizes = locale_information(item);
    Array *list = array_new(0);
    if (small_number(*sizes) == CONSTANT_CHAR_MAX) return value_array(list);
    for (; *sizes; sizes++) array_append(list, value_int(small_number(*sizes)));
    return value_array(list);
}

Array *php_localeconv(void) {
    static const struct {
        const char *name;
        nl_item item;
    } texts[] = {{"decimal_point", DECIMAL_POINT},         {"thousands_sep", THOUSANDS_SEP},
                 {"int_curr_symbol", INT_CURR_SYMBOL},     {"currency_symbol", CURRENCY_SYMBOL},
                 {"mon_decimal_point", MON_DECIMAL_POINT}, {"mon_thousands_sep", MON_THOUSANDS_SEP},
                 {"positive_sign", POSITIVE_SIGN},         {"negative_sign", NEGATIVE_SIGN}},
      numbers[] = {{"int_frac_digits", INT_FRAC_DIGITS}, {"frac_digits", FRAC_DIGITS},
                   {"p_cs_precedes", P_CS_PRECEDES},     {"p_sep_by_space", P_SEP_BY_SPACE},
                   {"n_cs_precedes", N_CS_PRECEDES},     {"n_sep_by_space", N_SEP_BY_SPACE},
                   {"p_sign_posn", P_SIGN_POSN},         {"n_sign_posn", N_SIGN_POSN}};
    Array *conventions = array_new_hashed(0);
    for (size_t i = 0; i < LENGTH_OF(texts); i++)
        array_set_c(conventions, texts[i].name, value_from_c(locale_information(texts[i].item)));
    for (size_t i = 0; i < LENGTH_OF(numbers); i++)
        array_set_c(conventions, numbers[i].name, value_int(small_number(*locale_information(numbers[i].item))));
    array_set_c(conventions, "grouping", group_sizes(GROUPING));
    array_set_c(conventions, "mon_grouping", group_sizes(MON_GROUPING));
    return conventions;
}

Value php_nl_langinfo(int64_t item) {
    if (item == CODESET) return value_from_c(locale_charset());
    if ((item >= CONSTANT_ABDAY_1 && item <= CONSTANT_ERA_T_FMT) ||
        (item >= INT_CURR_SYMBOL && item <= CONSTANT_CRNCYSTR) || (item >= RADIXCHAR && item <= GROUPING) ||
        (item >= CONSTANT_YESEXPR && item <= CONSTANT_NOSTR))
        return value_from_c(locale_information((nl_item)item));
    builtin_warning("Item '%" PRId64 "' is not valid", item);
    return VALUE_FALSE;
}
