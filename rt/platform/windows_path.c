#include "rt/platform/windows_path.h"

#include <errno.h>
#include <string.h>

static bool is_slash(char byte) { return byte == '/' || byte == '\\'; }
static bool is_share(const char *path) {
    return is_slash(path[0]) && is_slash(path[1]) && path[2] && !is_slash(path[2]);
}

// Whether it is rooted, and names a drive or a share.
static bool has_rooted_volume(const char *path) {
    return path[0] == '/' && (windows_drive_length(path + 1) || (path[1] == '\\' && is_share(path + 1)));
}

bool windows_path_lacks_drive(const char *path) {
    return is_slash(path[0]) && !is_share(path) && !has_rooted_volume(path);
}

static bool join(const char *start, const char *rest, char *joined, size_t room) {
    size_t start_length = strlen(start), rest_size = strlen(rest) + 1;
    if (start_length + rest_size > room) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(joined + start_length, rest, rest_size);
    memcpy(joined, start, start_length);  // NOLINT(bugprone-not-null-terminated-result)
    return true;
}

static void replace_slashes(char *path, char slash) {
    for (; *path; path++)
        if (is_slash(*path)) *path = slash;
}

bool windows_path_to_native(const char *path, char *native, size_t room) {
    bool is_top_of_drive = has_rooted_volume(path) && windows_drive_length(path + 1) && !path[3];
    if (!join(windows_path_lacks_drive(path) ? SHIPPED_DRIVE : "", path + has_rooted_volume(path), native, room))
        return false;
    if (is_top_of_drive) memcpy(native + 2, "/", 2);
    replace_slashes(native, '\\');
    return true;
}

// A share's two names make one of the rooted path's, since ".." does not leave it.
bool windows_path_to_rooted(const char *path, char *rooted, size_t room) {
    path += has_rooted_volume(path);
    bool has_drive = windows_drive_length(path), has_share = is_share(path);
    if (has_drive && (path[0] & ~' ') == SHIPPED_DRIVE[0]) {
        if (!join(is_slash(path[2]) ? "" : "/", path + 2, rooted, room)) return false;
        has_drive = false;
    } else if (!join(has_drive || has_share ? "/" : "", path, rooted, room)) {
        return false;
    }
    replace_slashes(rooted, '/');
    if (has_drive) rooted[1] &= ~' ';
    if (!has_share) return true;
    char *after_server = strchr(rooted + strlen("///"), '/');
    rooted[1] = rooted[2] = '\\';
    if (after_server) *after_server = '\\';
    return true;
}
