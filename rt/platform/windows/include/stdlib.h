// <stdlib.h>, with what the runtime uses of glibc's. See ../c_library.c.
#pragma once

#include_next <stdlib.h>

void *reallocarray(void *block, size_t count, size_t size);
void qsort_r(void *items, size_t count, size_t size, int (*compare)(const void *, const void *, void *), void *data);

// The system's are not in UTF-8.
#define getenv windows_variable
#define secure_getenv windows_variable
char *getenv(const char *name);
int unsetenv(const char *name);
