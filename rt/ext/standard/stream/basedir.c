// rt/ext/standard/stream/basedir.c: the open_basedir setting.
#include <errno.h>
#include <limits.h>

#include "rt/ext/standard/stream/plain.h"

enum { MOST_LINKS = 40 };

// Where a file is, or would be if it were created: the real path of as much as exists, and then the rest.
static String *resolve(const char *path, int links_left) {
    String *real = disk_realpath(path);
    if (real || !links_left) return real;
    size_t end = strlen(path);
    while (end > 1 && path[end - 1] == '/') end--;
    const char *slash = memrchr(path, '/', end);
    String *parent = slash ? string_new(path, slash == path ? 1 : (size_t)(slash - path)) : string_from_c(".");
    String *folder = string_is(parent, path) ? NULL : resolve(parent->bytes, links_left);
    string_release(parent);
    if (!folder) return NULL;
    String *target = disk_readlink(path), *joined;
    if (target)
        joined = string_format("%s/%s", target->bytes[0] == '/' ? "" : folder->bytes, target->bytes);
    else
        joined = string_format("%s/%s", folder->bytes, slash ? slash + 1 : path);
    real = target ? resolve(joined->bytes, links_left - 1) : disk_absolute_path(joined->bytes);
    string_release(joined);
    string_release(target);
    string_release(folder);
    return real;
}

static bool is_under(const String *path, const char *base, size_t length) {
    String *name = string_new(base, length), *folder = length ? resolve(name->bytes, MOST_LINKS) : NULL;
    bool is_inside = folder && strncmp(path->bytes, folder->bytes, folder->length) == 0 &&
                     (folder->length == 1 || path->length == folder->length || path->bytes[folder->length] == '/');
    string_release(folder);
    string_release(name);
    return is_inside;
}

bool basedir_allows_quietly(const char *path) {
    const char *base = ini_text(INI_OPEN_BASEDIR);
    if (LIKELY(!*base)) return true;
    String *real = *path && strlen(path) < PATH_MAX ? resolve(path, MOST_LINKS) : NULL;
    bool is_allowed = false;
    for (const char *end; real && *base && !is_allowed; base = *end ? end + 1 : end) {
        end = strchrnul(base, ':');
        is_allowed = is_under(real, base, (size_t)(end - base));
    }
    string_release(real);
    return is_allowed;
}

bool basedir_allows(const char *path) {
    if (basedir_allows_quietly(path)) return true;
    bool is_too_long = strlen(path) >= PATH_MAX;
    if (is_too_long)
        builtin_warning("File name is longer than the maximum allowed path length on this platform (%d): %s", PATH_MAX,
                        path);
    else
        builtin_warning("open_basedir restriction in effect. File(%s) is not within the allowed path(s): (%s)", path,
                        ini_text(INI_OPEN_BASEDIR));
    errno = is_too_long ? EINVAL : EPERM;
    return false;
}

// A running program may only narrow it.
bool ini_accept_OPEN_BASEDIR(String *value, IniStage stage) {
    if (stage == INI_STAGE_STARTUP || !*ini_text(INI_OPEN_BASEDIR)) return true;
    bool is_narrower = value && value->length;
    for (const char *base = value ? value->bytes : "", *end; is_narrower && *base; base = *end ? end + 1 : end) {
        end = strchrnul(base, ':');
        String *folder = string_new(base, (size_t)(end - base)), *steps = string_format("/%s/", folder->bytes);
        is_narrower = !strstr(steps->bytes, "/../") && basedir_allows_quietly(folder->bytes);
        string_release(steps);
        string_release(folder);
    }
    return is_narrower;
}
