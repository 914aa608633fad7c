// rt/ext/standard/process.h: what proc_open() and pcntl_exec() share.
#pragma once

#include "rt/core/values/array.h"

// A list of strings as a vector that ends in NULL, for heap_free. It borrows the strings.
char **c_strings(const Array *strings);
