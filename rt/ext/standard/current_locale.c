#include "rt/ext/standard/current_locale.h"

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"

typedef struct Locale {
    String *names[LOCALE_CATEGORY_COUNT];  // NULL for the one that PHP starts with
    locale_t handle;                       // made on first use
} Locale;

static void drop_handle(Locale *locale) {
    if (locale->handle) freelocale(locale->handle);
    locale->handle = NULL;
}

static void finish(void *state) {
    Locale *locale = state;
    for (int category = 0; category < LOCALE_CATEGORY_COUNT; category++) string_release(locale->names[category]);
    drop_handle(locale);
}

PER_REQUEST int locale_installed_categories;

static Locale *current(void) {
    static StateKey key = {.size = sizeof(Locale), .finish = finish};
    return request_state(&key);
}

String *locale_name(int category) {
    String *name = current()->names[category];
    return name ? name : category == LC_CTYPE ? LITERAL("C.UTF-8") : LITERAL("C");
}

static bool is_built_in(const String *name) {
    return string_is(name, "C") ||
           (name->bytes[0] == 'C' && words_include_caseless("C.UTF-8 C.UTF8", name->bytes, name->length));
}

bool locale_exists(int category, const String *name) {
    if (is_built_in(name)) return true;
    locale_t trial = newlocale(1 << category, name->bytes, NULL);
    if (trial) freelocale(trial);
    return trial;
}

void locale_change(String *const names[LOCALE_CATEGORY_COUNT]) {
    Locale *locale = current();
    for (int category = 0; category < LOCALE_CATEGORY_COUNT; category++) {
        if (!names[category]) continue;
        String *previous = locale->names[category];
        locale->names[category] = string_retain(names[category]);
        string_release(previous);
        locale_installed_categories &= ~(1 << category);
        locale_installed_categories |= !is_built_in(names[category]) << category;
    }
    drop_handle(locale);
}

// A machine may lack the files of C.UTF-8, and then that category stays "C".
locale_t locale_handle(void) {
    Locale *locale = current();
    if (locale->handle) return locale->handle;
    locale->handle = newlocale(LC_ALL_MASK, "C", NULL);
    for (int category = 0; category < LOCALE_CATEGORY_COUNT; category++) {
        locale_t changed =
            category == LC_ALL ? NULL : newlocale(1 << category, locale_name(category)->bytes, locale->handle);
        if (changed) locale->handle = changed;
    }
    return locale->handle;
}

// In a static executable, glibc's nl_langinfo_l() ignores its locale.
const char *locale_information(nl_item item) {
    locale_t previous = uselocale(locale_handle());
    const char *information = nl_langinfo(item);
    uselocale(previous);
    return information;
}

const char *locale_charset(void) {
    if (locale_handle_if_installed(LC_CTYPE)) return locale_information(CODESET);
    return string_is(locale_name(LC_CTYPE), "C") ? "ANSI_X3.4-1968" : "UTF-8";
}

char locale_decimal_point(void) {
    return locale_handle_if_installed(LC_NUMERIC) ? *locale_information(RADIXCHAR) : (char)'.';
}

int locale_compare(const String *left, const String *right) {
    locale_t handle = locale_handle_if_installed(LC_COLLATE);
    return handle ? strcoll_l(left->bytes, right->bytes, handle) : strcmp(left->bytes, right->bytes);
}

bool locale_has_high_byte(unsigned char byte, int (*is_member)(int, locale_t)) {
    locale_t handle = byte < 0x80 ? NULL : locale_handle_if_installed(LC_CTYPE);
    return handle && is_member(byte, handle);
}

static bool is_among(const char *charset, const char *names) {
    return words_include_caseless(names, charset, strlen(charset));
}

#define JAPANESE_SHIFTED "SHIFT_JIS SHIFT_JISX0213 WINDOWS-31J"

bool locale_hides_ascii(void) {
    return locale_handle_if_installed(LC_CTYPE) &&
           is_among(locale_charset(), JAPANESE_SHIFTED " GBK GB18030 BIG5 BIG5-HKSCS CP949 JOHAB");
}

// The length that a character's start announces, in a set that is neither ASCII nor UTF-8.
static size_t announced_length(const char *at, const char *charset) {
    unsigned char lead = *at;
    if (is_among(charset, JAPANESE_SHIFTED)) return lead >= 0xA1 && lead <= 0xDF ? 1 : 2;
    if (is_among(charset, "EUC-JP EUC-JP-MS EUC-JISX0213")) return lead == 0x8F ? 3 : 2;
    if (is_among(charset, "EUC-TW")) return lead == 0x8E ? 4 : 2;
    if (is_among(charset, "GB18030")) return byte_is_digit(at[1]) ? 4 : 2;
    return locale_hides_ascii() || is_among(charset, "EUC-KR GB2312") ? 2 : 1;
}

// Not mblen(), for which a static executable would load the machine's converters, made for another C library.
size_t locale_high_character_length(const char *at, const char *end) {
    const char *charset = locale_charset(), *next = at;
    if (!strcmp(charset, "UTF-8")) return utf8_read(&next, end) == BAD_CHARACTER ? 0 : (size_t)(next - at);
    if (!strcmp(charset, "ANSI_X3.4-1968")) return 0;
    size_t length = announced_length(at, charset);
    if (length > (size_t)(end - at)) return 0;
    bool hides_ascii = locale_hides_ascii();
    for (size_t i = 1; i < length; i++) {
        unsigned char lowest = !hides_ascii ? 0xA1 : length == 4 && i % 2 && byte_is_digit(at[i]) ? '0' : '@';
        if ((unsigned char)at[i] < lowest) return 0;
    }
    return length;
}
