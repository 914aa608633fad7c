// <string.h>, with what the runtime uses of glibc's. See ../c_library.c.
#pragma once

#include_next <string.h>

void *memmem(const void *haystack, size_t haystack_size, const void *needle, size_t needle_size);
void *memrchr(const void *bytes, int byte, size_t size);
char *strchrnul(const char *text, int byte);
char *strcasestr(const char *haystack, const char *needle);
char *stpcpy(char *target, const char *text);
void explicit_bzero(void *bytes, size_t size);

// The system's does not know the errors of sockets and links.
#define strerror windows_error_text
char *strerror(int error);
