// rt/ext/mbstring/regex.h: the expressions of mb_ereg() and its kin, which are translated for PCRE2 and run on UTF-8.
#pragma once

#include "rt/ext/mbstring/mbstring.h"
#include "rt/ext/pcre/pattern.h"

typedef struct RegexOptions {
    bool ignores_case, is_extended, dot_takes_newline, is_one_line, is_longest, avoids_empty;
    char syntax;  // its letter
} RegexOptions;

// False after throwing.
bool regex_options_read(const String *letters, RegexOptions *options);
String *regex_options_text(RegexOptions options);
// From Oniguruma's syntax, in UTF-8, to PCRE2's. What is malformed or has no translation is left for PCRE2 to refuse.
String *regex_translate(const String *text, RegexOptions options, bool is_anchored);
// NULL after a warning.
Pattern *regex_compile(String *source, RegexOptions options, const Encoding *encoding, bool is_anchored);
