// rt/ext/intl/locale_name.h: locale identifiers, such as "de_CH" or "de-CH".
#pragma once

#include "rt/ext/intl/intl.h"

INLINE bool is_subtag_separator(char byte) { return byte == '_' || byte == '-'; }
// NULL if ICU cannot read it.
String *locale_canonical(const char *locale);
