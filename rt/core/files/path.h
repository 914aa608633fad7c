// rt/core/files/path.h: rooted paths as text, in buffers of PATH_MAX bytes. None of this looks at the disk.
#pragma once

#include <limits.h>

#include "rt/core/values/string.h"
#include "rt/platform/path.h"

// False, with errno set, if the result is too long.
bool path_format(char path[PATH_MAX], const char *format, ...) PRINTF_LIKE(2);
// What follows `folder` in `path`: empty, or starting with a slash. NULL if the path lies elsewhere, or `folder` is
// NULL.
const char *path_after(const char *path, const char *folder);
// Removes ".", ".." and doubled slashes from an absolute path, and gives its new length.
size_t path_normalize(char *path);
// In the form that programs and libraries are given. NULL, with errno set, if it is too long.
String *path_shown(const char *path);
// Removes the last name. "/name" becomes empty.
INLINE void path_drop_last(char *path) { *strrchr(path, '/') = '\0'; }
