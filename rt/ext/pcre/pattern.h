// rt/ext/pcre/pattern.h: compiled regular expressions, and searching with them.
//
// Patterns are counted, and cached by their source for the life of the process. A failure of any kind sets what
// preg_last_error() gives.
#pragma once

#include "rt/core/values/array.h"

typedef struct Pattern {
    uint32_t refs;
    uint32_t group_count;  // the whole match included
    bool is_utf8, is_native;
    String **names;  // by group, with NULL for an unnamed one; NULL if none is named
    struct pcre2_real_code_8 *code;
    const uint8_t *tables;  // the byte classes of the locale that it was compiled in, unless that is built in
} Pattern;

// `source` has delimiters and modifiers. NULL after a warning.
Pattern *pattern_compile(String *source);
// For the runtime's own use: an expression over UTF-8, with any options inside it. NULL if it is malformed.
Pattern *pattern_compile_bare(String *expression);
void pattern_release(OWNED Pattern *pattern);
// False too if matching fails.
bool pattern_matches(const Pattern *pattern, String *subject);

int *pattern_last_error(void);

#define UNMATCHED SIZE_MAX

// Successive matches in one subject. Set the first three fields, and zero the others.
typedef struct Search {
    const Pattern *pattern;
    String *subject;
    size_t position;
    bool avoids_empty;  // an empty match at `position` is not wanted
    bool is_checked, has_failed;
    // The latest match: valid until anything searches again, so also until PHP code runs.
    uint32_t count;         // groups up to the last that took part
    const size_t *offsets;  // a start and an end for each, or UNMATCHED
    const char *mark;
} Search;

// False if there are no more matches, or `has_failed`.
bool search_next(Search *search);
// One group of the latest match, in the form that the PREG_OFFSET_CAPTURE and PREG_UNMATCHED_AS_NULL flags ask for.
Value search_group(const Search *search, uint32_t group, int64_t flags);
// All of them, as preg_match() gives them.
Array *search_groups(const Search *search, int64_t flags);
