// <locale.h> as glibc has it, and the functions of other headers that take a locale. There is only one, "C".
#pragma once

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LC_CTYPE,
    LC_NUMERIC,
    LC_TIME,
    LC_COLLATE,
    LC_MONETARY,
    LC_MESSAGES,
    LC_ALL,
    LC_PAPER,
    LC_NAME,
    LC_ADDRESS,
    LC_TELEPHONE,
    LC_MEASUREMENT,
    LC_IDENTIFICATION,
    LC_ALL_MASK = -1,
};

typedef const char *locale_t;

#define IGNORED __attribute__((unused))

static inline locale_t newlocale(IGNORED int mask, const char *name, IGNORED locale_t base) {
    return strcmp(name, "C") == 0 ? "C" : NULL;
}
static inline void freelocale(IGNORED locale_t locale) {}
static inline locale_t uselocale(locale_t locale) { return locale; }

static inline double strtod_l(const char *text, char **end, IGNORED locale_t locale) { return strtod(text, end); }
static inline int strcoll_l(const char *left, const char *right, IGNORED locale_t locale) {
    return strcmp(left, right);
}
char *strptime_l(const char *text, const char *format, struct tm *parts, locale_t locale);

#define IN_ANY_LOCALE(name) \
    static inline int name##_l(int byte, IGNORED locale_t locale) { return name(byte); }
IN_ANY_LOCALE(isalnum)
IN_ANY_LOCALE(isalpha)
IN_ANY_LOCALE(iscntrl)
IN_ANY_LOCALE(isdigit)
IN_ANY_LOCALE(isgraph)
IN_ANY_LOCALE(islower)
IN_ANY_LOCALE(isprint)
IN_ANY_LOCALE(ispunct)
IN_ANY_LOCALE(isspace)
IN_ANY_LOCALE(isupper)
IN_ANY_LOCALE(isxdigit)
IN_ANY_LOCALE(toupper)
#undef IN_ANY_LOCALE
#undef IGNORED
