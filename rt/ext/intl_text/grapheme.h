// rt/ext/intl_text/grapheme.h: text as the characters that a reader sees. Boundaries do not depend on the locale.
#pragma once

#include "rt/ext/intl_text/intl.h"

const char *grapheme_end(const char *at, const char *end);
// Passes `count` graphemes, or as many as there are.
const char *graphemes_skip(const char *at, const char *end, size_t count);
bool has_grapheme_per_byte(const String *text);
