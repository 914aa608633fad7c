// rt/ext/json/json.h: JSON text to and from PHP values. Errors are the JSON_ERROR_ constants; zero means none.
#pragma once

#include "json_stubs.h"
#include "rt/ext/api.h"

// Returns the last error met. The text is whole only if there is none, or the flags ask for partial output.
int json_write(Buffer *text, Value value, int64_t flags, int64_t depth);
// With a NULL `result`, only checks the text.
int json_read(const String *text, int64_t flags, int64_t depth, Value *result);
