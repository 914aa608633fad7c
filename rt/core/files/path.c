#include "rt/core/files/path.h"

#include <errno.h>
#include <stdio.h>

bool path_format(char path[PATH_MAX], const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool fits = vsnprintf(path, PATH_MAX, format, arguments) < PATH_MAX;
    va_end(arguments);
    if (!fits) errno = ENAMETOOLONG;
    return fits;
}

const char *path_after(const char *path, const char *folder) {
    size_t length = folder ? strlen(folder) : 0;
    return folder && strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/') ? path + length
                                                                                                  : NULL;
}

// ".." does not leave a drive or a share.
static bool is_only_volume(const char *path, size_t length) {
    return PLATFORM_IS_WINDOWS && !memchr(path + 1, '/', length - 1) && !windows_path_lacks_drive(path) && length > 2;
}

size_t path_normalize(char *path) {
    size_t length = 0;
    for (const char *name = path, *end; *name; name = *end ? end + 1 : end) {
        end = strchrnul(name, '/');
        size_t size = (size_t)(end - name);
        if (size == 2 && name[0] == '.' && name[1] == '.') {
            if (length && is_only_volume(path, length)) continue;
            while (length && path[--length] != '/') continue;
        } else if (size > 1 || (size && name[0] != '.')) {
            path[length++] = '/';
            memmove(path + length, name, size);
            length += size;
        }
    }
    if (!length) path[length++] = '/';
    path[length] = '\0';
    return length;
}

String *path_shown(const char *path) {
    char buffer[PATH_MAX];
    const char *native = path_to_native(path, buffer);
    return native ? string_from_c(native) : NULL;
}
