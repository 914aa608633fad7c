// rt/ext/intl/data.h: ICU's data, which lies compressed in the executable. ICU finds it there without being told.
#pragma once

#include <stdbool.h>

// Whether this executable has the locales of a language, such as "de". `tusk build --locales` leaves some out.
bool intl_data_has_language(const char *language);
