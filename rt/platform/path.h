// rt/platform/path.h: how the system spells paths. None of this looks at the disk.
//
// A path has two forms. The *native* one is what programs write and are shown. The *rooted* one has only forward
// slashes, and starts with one if it is absolute, so that rt/core/files can take any path apart in one way. The two
// differ only on Windows (windows_path.h). Functions of this folder take either form, and give rooted paths unless they
// say otherwise.
#pragma once

#include <limits.h>
#include <string.h>

#include "rt/platform/system.h"
#include "rt/platform/windows_path.h"

#ifdef _WIN32
#define PATH_SLASH "\\"
#define PATH_SLASHES "/\\"
#define PATH_LIST_SEPARATOR ";"
#else
#define PATH_SLASH "/"
#define PATH_SLASHES "/"
#define PATH_LIST_SEPARATOR ":"
#endif

static inline bool path_is_slash(char byte) { return byte == '/' || (PLATFORM_IS_WINDOWS && byte == '\\'); }

// Of the "C:" that it starts with, or zero.
static inline size_t path_drive_length(const char *path) {
    return PLATFORM_IS_WINDOWS ? windows_drive_length(path) : 0;
}

// As in PHP, that holds of any path that names a drive.
static inline bool path_is_absolute(const char *path) { return path_is_slash(path[0]) || path_drive_length(path); }

// Whether it starts with "./" or "../".
static inline bool path_starts_with_dots(const char *path) {
    return path[0] == '.' && path_is_slash(path[1 + (path[1] == '.')]);
}

// Gives the path.
static inline char *path_use_forward_slashes(char *path) {
    for (char *at = path; PLATFORM_IS_WINDOWS && (at = strchr(at, '\\'));) *at = '/';
    return path;
}

// NULL if there is none.
static inline char *path_last_slash(const char *path, size_t length) {
    while (length && !path_is_slash(path[length - 1])) length--;
    return length ? (char *)path + length - 1 : NULL;
}

// How much of the path names the folder that it lies in: zero for the working folder.
static inline size_t path_parent_length(const char *path, size_t length) {
    size_t drive = length ? path_drive_length(path) : 0;
    while (length > drive && path_is_slash(path[length - 1])) length--;
    while (length > drive && !path_is_slash(path[length - 1])) length--;
    while (length > drive && path_is_slash(path[length - 1])) length--;
    return length > drive ? length : drive + path_is_slash(path[drive]);
}

// Gives the path, or else the buffer, which may hold it already. NULL, with errno set, if it does not fit.
static inline const char *path_to_native(const char *path, char buffer[PATH_MAX]) {
    return !PLATFORM_IS_WINDOWS ? path : windows_path_to_native(path, buffer, PATH_MAX) ? buffer : NULL;
}
