// rt/ext/standard/basic_process.h: facts about a process, as PHP shows them.
#pragma once

#include <sys/resource.h>

#include "rt/core/values/array.h"

// As getrusage().
Array *usage_to_array(const struct rusage *usage);
