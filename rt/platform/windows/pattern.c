// rt/platform/windows/pattern.c: fnmatch(), which the C library lacks. It matches bytes.
#include <ctype.h>
#include <string.h>

#include "rt/platform/search.h"

static int fold(char byte, int flags) {
    return flags & MATCH_IGNORES_CASE ? tolower((unsigned char)byte) : (unsigned char)byte;
}

static char read_literal(const char **pattern, int flags) {
    if (**pattern == '\\' && (*pattern)[1] && !(flags & MATCH_HAS_NO_ESCAPES)) ++*pattern;
    return *(*pattern)++;
}

// Reads a member such as "[:digit:]", if that is what comes.
static bool read_class(const char **pattern, char byte, bool *is_member) {
    static const struct {
        const char *name;
        int (*has)(int byte);
    } classes[] = {{"[:alnum:]", isalnum}, {"[:alpha:]", isalpha}, {"[:blank:]", isblank}, {"[:cntrl:]", iscntrl},
                   {"[:digit:]", isdigit}, {"[:graph:]", isgraph}, {"[:lower:]", islower}, {"[:print:]", isprint},
                   {"[:punct:]", ispunct}, {"[:space:]", isspace}, {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit}};
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        if (strncmp(*pattern, classes[i].name, strlen(classes[i].name)) != 0) continue;
        *pattern += strlen(classes[i].name);
        *is_member |= classes[i].has((unsigned char)byte) != 0;
        return true;
    }
    return false;
}

// From after its bracket. Gives what follows the set, or NULL if it has no end.
static const char *read_set(const char *pattern, char byte, int flags, bool *matches) {
    bool is_negated = *pattern == '!' || *pattern == '^', is_member = false;
    pattern += is_negated;
    do {
        if (!*pattern) return NULL;
        if (read_class(&pattern, byte, &is_member)) continue;
        char low = read_literal(&pattern, flags), high = low;
        if (pattern[0] == '-' && pattern[1] && pattern[1] != ']') pattern++, high = read_literal(&pattern, flags);
        is_member |= fold(low, flags) <= fold(byte, flags) && fold(byte, flags) <= fold(high, flags);
    } while (*pattern != ']');
    *matches = is_member != is_negated;
    return pattern + 1;
}

// Whether only itself can match the byte at this place.
static bool is_protected(const char *name, const char *at, int flags) {
    bool keeps_slashes = flags & MATCH_KEEPS_SLASHES;
    return (*at == '/' && keeps_slashes) ||
           (*at == '.' && (flags & MATCH_KEEPS_FIRST_DOT) && (at == name || (keeps_slashes && at[-1] == '/')));
}

// Gives the rest of the pattern if its first item matches the byte, or else NULL.
static const char *match_byte(const char *pattern, char byte, bool is_literal_only, int flags) {
    bool matches = true;
    const char *rest = *pattern == '?'   ? pattern + 1
                       : *pattern == '[' ? read_set(pattern + 1, byte, flags, &matches)
                                         : NULL;
    if (rest) return matches && !is_literal_only ? rest : NULL;
    return *pattern && fold(read_literal(&pattern, flags), flags) == fold(byte, flags) ? pattern : NULL;
}

// Only the last star need ever take more.
bool platform_name_matches(const char *pattern, const char *name, int flags) {
    const char *after_star = NULL, *star_end = NULL;
    for (const char *at = name; *at;) {
        bool is_literal_only = is_protected(name, at, flags);
        if (*pattern == '*') {
            if (is_literal_only && *at == '.') return false;
            after_star = ++pattern, star_end = at;
        } else if ((pattern = match_byte(pattern, *at, is_literal_only, flags))) {
            at++;
        } else if (after_star && !is_protected(name, star_end, flags)) {
            pattern = after_star, at = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}
