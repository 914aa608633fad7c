// rt/ext/intl/grapheme.h: text as the characters that a reader sees. Boundaries do not depend on the locale.
#pragma once

#include "rt/ext/intl/intl.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/utf8.h"

// Clears the last error, and fails unless the text is UTF-8.
bool graphemes_accept(String *text);
// The end of the grapheme that starts at `at`, which is before `end`.
const char *grapheme_end(const char *at, const char *end);
const char *graphemes_skip(const char *at, const char *end, size_t count);
size_t grapheme_count(const String *text);
bool has_grapheme_per_byte(const String *text);
