// rt/ext/intl_text/intl.h: the last error, which each function of the extension first clears.
#pragma once

#include "intl_text_stubs.h"
#include "rt/ext/api.h"
#include "rt/ext/mbstring/encoding.h"

void intl_error_clear(void);
// `code` is a U_ constant.
void intl_error_set(int code, const char *message);
// Clears the error, or sets it and returns false if the text is not UTF-8.
bool intl_accepts(String *text);

// `form` is a constant of Normalizer, and the text is well formed.
String *intl_normalize(String *text, int64_t form);
