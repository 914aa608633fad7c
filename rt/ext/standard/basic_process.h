// rt/ext/standard/basic_process.h: facts about a process, as PHP shows them.
#pragma once

#include "rt/core/values/array.h"
#include "rt/platform/machine.h"

// As getrusage().
Array *usage_to_array(const Usage *usage);
