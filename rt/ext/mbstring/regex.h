// rt/ext/mbstring/regex.h: the expressions of mb_ereg() and its kin, which Oniguruma compiles and runs.
//
// A request keeps what it has compiled, up to a limit, and frees all of it at its end. Until then a count of holders
// keeps an expression that is in use, as while a callback compiles others.
#pragma once

#include <oniguruma.h>

#include "rt/ext/mbstring/mbstring.h"

typedef struct RegexOptions {
    OnigOptionType flags;
    char syntax;  // its letter
} RegexOptions;

typedef struct RegexEncoding {
    EncodingId id;
    OnigEncoding onig;
} RegexEncoding;

typedef struct Regex {
    OnigRegex code;
    OnigRegion *groups;  // of its last search, so read them before any PHP code runs
    uint32_t holders;
} Regex;

// The one that serves for `encoding`, which may be NULL; or NULL.
const RegexEncoding *regex_encoding_for(const Encoding *encoding);
// False after throwing.
bool regex_options_read(const String *letters, RegexOptions *options);
String *regex_options_text(RegexOptions options);

// NULL after a warning.
Regex *regex_compile(const String *source, RegexOptions options, const RegexEncoding *encoding);
void regex_release(Regex *regex);  // NULL is allowed
// Zero or more for a match, ONIG_MISMATCH, or a lesser number for an error.
int regex_search(Regex *regex, const String *subject, size_t position, bool is_anchored);
// Warns, with Oniguruma's words after `context`, if `outcome` is an error; and says whether it is.
bool regex_report_failure(int outcome, const char *context);
