#include "rt/platform/title.h"

#include <stdlib.h>
#include <string.h>

static struct {
    char *shown, *copy;
    size_t size;
} area;

// The size of the area with those of the strings that follow on from it.
static size_t extend(size_t size, char *const *strings) {
    for (; *strings == area.shown + size; strings++) size += strlen(*strings) + 1;
    return size;
}

static void point_at_copy(char **strings) {
    for (; *strings; strings++)
        if (*strings >= area.shown && *strings < area.shown + area.size) *strings = area.copy + (*strings - area.shown);
}

// The C library gives a constructor the arguments of main().
__attribute__((constructor)) static void vacate_area(int count, char **arguments, char **environment) {
    if (!count) return;
    area.shown = arguments[0];
    size_t size = extend(extend(0, arguments), environment);
    if (!size || !(area.copy = malloc(size))) return;
    area.size = size;
    memcpy(area.copy, area.shown, size);
    point_at_copy(arguments);
    point_at_copy(environment);
}

bool platform_set_title(const char *title) {
    size_t length = strlen(title);
    if (length >= area.size) return false;
    memset(mempcpy(area.shown, title, length), 0, area.size - length);
    return true;
}

void platform_restore_title(void) {
    if (area.size) memcpy(area.shown, area.copy, area.size);
}
