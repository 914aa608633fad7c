// rt/ext/posix/posix.h: the last error, as posix_get_last_error() gives it.
#pragma once

#include "posix_stubs.h"
#include "rt/ext/api.h"

// Keeps errno as the last error unless `is_done`, which it returns.
bool posix_note(bool is_done);

// False, with the error kept, for a negative result.
INLINE Value posix_number(int64_t result) { return posix_note(result >= 0) ? value_int(result) : VALUE_FALSE; }
// The same for NULL.
INLINE Value posix_text(const char *result) { return posix_note(result != NULL) ? value_from_c(result) : VALUE_FALSE; }
