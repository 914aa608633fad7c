// rt/ext/standard/stream/basedir.c: the open_basedir setting.
#include <errno.h>
#include <limits.h>

#include "rt/ext/standard/stream/plain.h"
#include "rt/platform/path.h"

enum { MOST_LINKS = 40 };

// What a running program last set, made absolute so that changing the working directory cannot widen it.
static StateKey narrowed_key = {.size = sizeof(String *)};

static const char *allowed_folders(void) {
    String *const *narrowed = narrowed_key.state;
    return narrowed ? (*narrowed)->bytes : ini_text(INI_OPEN_BASEDIR);
}

// Where a file is, or would be if it were created: the real path of as much as exists, and then the rest.
static String *resolve(const char *path, int links_left) {
    String *real = disk_realpath(path);
    if (real || !links_left) return real;
    size_t end = strlen(path);
    while (end > 1 && path_is_slash(path[end - 1])) end--;
    const char *slash = path_last_slash(path, end);
    String *parent = slash ? string_new(path, (size_t)(slash - path) + (slash == path + path_drive_length(path)))
                           : string_from_c(".");
    String *folder = string_is(parent, path) ? NULL : resolve(parent->bytes, links_left);
    string_release(parent);
    if (!folder) return NULL;
    String *target = disk_readlink(path), *joined;
    if (target && path_is_absolute(target->bytes))
        joined = string_retain(target);
    else if (target)
        joined = string_format("%s/%s", folder->bytes, target->bytes);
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
    bool is_inside = folder &&
                     (PLATFORM_IS_WINDOWS ? strncasecmp : strncmp)(path->bytes, folder->bytes, folder->length) == 0 &&
                     (path_is_slash(folder->bytes[folder->length - 1]) || path->length == folder->length ||
                      path_is_slash(path->bytes[folder->length]));
    string_release(folder);
    string_release(name);
    return is_inside;
}

bool basedir_allows_quietly(const char *path) {
    const char *base = allowed_folders();
    if (LIKELY(!*base)) return true;
    String *real = *path && strlen(path) < PATH_MAX ? resolve(path, MOST_LINKS) : NULL;
    bool is_allowed = false;
    for (const char *end; real && *base && !is_allowed; base = *end ? end + 1 : end) {
        end = strchrnul(base, *PATH_LIST_SEPARATOR);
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
                        allowed_folders());
    errno = is_too_long ? EINVAL : EPERM;
    return false;
}

// False if it reaches beyond what is allowed now.
static bool add_folder(Buffer *folders, const char *name, size_t length) {
    String *folder = string_new(name, length), *steps = string_format("/%s/", folder->bytes);
    path_use_forward_slashes(steps->bytes);
    String *absolute = path_is_absolute(folder->bytes) ? string_retain(folder) : disk_absolute_path(folder->bytes);
    bool is_allowed =
        absolute && (!*allowed_folders() || (!strstr(steps->bytes, "/../") && basedir_allows_quietly(absolute->bytes)));
    if (is_allowed) buffer_add_format(folders, "%s%s", folders->length ? PATH_LIST_SEPARATOR : "", absolute->bytes);
    string_release(absolute);
    string_release(steps);
    string_release(folder);
    return is_allowed;
}

// A running program may only narrow it.
bool ini_accept_OPEN_BASEDIR(String *value, IniStage stage) {
    if (stage == INI_STAGE_STARTUP) return true;
    Buffer folders = {0};
    bool is_narrower = value && value->length;
    for (const char *base = value ? value->bytes : "", *end; is_narrower && *base; base = *end ? end + 1 : end) {
        end = strchrnul(base, *PATH_LIST_SEPARATOR);
        is_narrower = add_folder(&folders, base, (size_t)(end - base));
    }
    if (is_narrower) {
        String **narrowed = request_state(&narrowed_key);
        string_release(*narrowed);
        *narrowed = buffer_finish(&folders);
    }
    buffer_discard(&folders);
    return is_narrower;
}
