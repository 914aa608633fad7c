// <limits.h>, with the longest path that PHP allows on Windows in place of the system's 260 bytes.
#pragma once

#include_next <limits.h>

#undef PATH_MAX
#define PATH_MAX 2048
#define NAME_MAX (3 * 255)  // in UTF-8
