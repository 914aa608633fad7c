// rt/ext/standard/current_locale.h: the locale that the program has chosen with setlocale().
//
// It belongs to the request, and the process's own stays "C". So the runtime and its libraries read and write numbers
// and names in one way, and only what PHP leaves to the locale asks here. "C" and "C.UTF-8" are built in; any other
// locale comes from the machine that runs the program.
#pragma once

#include <langinfo.h>
#include <locale.h>

#include "rt/core/values/string.h"

enum { LOCALE_CATEGORY_COUNT = LC_IDENTIFICATION + 1 };  // LC_ALL lies among them

// Borrowed. Not for LC_ALL.
String *locale_name(int category);
// `names` has an entry for each category: NULL to leave it, or a borrowed name for which locale_exists().
void locale_change(String *const names[LOCALE_CATEGORY_COUNT]);
bool locale_exists(int category, const String *name);

// For the C library's functions that end in _l, or for uselocale() around one that has no such form. It is valid until
// the locale changes.
locale_t locale_handle(void);
// The same, but NULL while the category has a built-in locale, so that the caller can take a quicker way.
extern int locale_installed_categories;  // a mask
INLINE locale_t locale_handle_if_installed(int category) {
    return UNLIKELY(locale_installed_categories & 1 << category) ? locale_handle() : NULL;
}

// As nl_langinfo().
const char *locale_information(nl_item item);
const char *locale_charset(void);
char locale_decimal_point(void);
// As strcoll().
int locale_compare(const String *left, const String *right);
// As isalpha() and its kin, given isalpha_l, for the bytes beyond ASCII. Those of ASCII are classed alike everywhere.
bool locale_has_high_byte(unsigned char byte, int (*is_member)(int, locale_t));

// Whether a character's later bytes can look like ASCII, as in Shift JIS, GBK and Big5.
bool locale_hides_ascii(void);
size_t locale_high_character_length(const char *at, const char *end);
// In bytes, or zero if it is malformed.
INLINE size_t locale_character_length(const char *at, const char *end) {
    return (unsigned char)*at < 0x80 ? 1 : locale_high_character_length(at, end);
}
