// rt/platform/windows/c_library.c: the functions that the headers in include/ add to MinGW's.
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *memmem(const void *haystack, size_t haystack_size, const void *needle, size_t needle_size) {
    if (!needle_size) return (void *)haystack;
    if (needle_size > haystack_size) return NULL;
    const char *end = (const char *)haystack + haystack_size - needle_size + 1;
    for (const char *at = haystack; (at = memchr(at, *(const char *)needle, (size_t)(end - at))); at++)
        if (memcmp(at, needle, needle_size) == 0) return (void *)at;
    return NULL;
}

void *memrchr(const void *bytes, int byte, size_t size) {
    for (const char *at = (const char *)bytes + size; at != bytes;)
        if (*--at == (char)byte) return (void *)at;
    return NULL;
}

char *strchrnul(const char *text, int byte) {
    while (*text && *text != (char)byte) text++;
    return (char *)text;
}

char *strcasestr(const char *haystack, const char *needle) {
    for (size_t length = strlen(needle); strncasecmp(haystack, needle, length) != 0; haystack++)
        if (!*haystack) return NULL;
    return (char *)haystack;
}

char *stpcpy(char *target, const char *text) { return (char *)mempcpy(target, text, strlen(text) + 1) - 1; }

void explicit_bzero(void *bytes, size_t size) {
    memset(bytes, 0, size);
    __asm__ volatile("" : : "r"(bytes) : "memory");
}

void *reallocarray(void *block, size_t count, size_t size) {
    size_t total;
    if (!__builtin_mul_overflow(count, size, &total)) return realloc(block, total);
    errno = ENOMEM;
    return NULL;
}

typedef struct Comparison {
    int (*compare)(const void *, const void *, void *);
    void *data;
} Comparison;

static int compare_with(void *context, const void *left, const void *right) {
    const Comparison *comparison = context;
    return comparison->compare(left, right, comparison->data);
}

void qsort_r(void *items, size_t count, size_t size, int (*compare)(const void *, const void *, void *), void *data) {
    qsort_s(items, count, size, compare_with, &(Comparison){compare, data});
}
