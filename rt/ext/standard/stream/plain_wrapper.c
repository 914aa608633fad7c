// rt/ext/standard/stream/plain_wrapper.c: the wrapper of plain paths and file://.
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <unistd.h>

#include "rt/ext/standard/name_services.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/real_paths.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "standard_stubs.h"

enum { NEW_FILE_MODE = 0666 };

// The flags of open(2) for a mode of fopen(), or -1.
static int open_flags_for_mode(const char *mode) {
    int flags;
    switch (mode[0]) {
    case 'r': flags = 0; break;
    case 'w': flags = O_CREAT | O_TRUNC; break;
    case 'a': flags = O_CREAT | O_APPEND; break;
    case 'x': flags = O_CREAT | O_EXCL; break;
    case 'c': flags = O_CREAT; break;
    default: return -1;
    }
    flags |= strchr(mode, '+') ? O_RDWR : flags ? O_WRONLY : O_RDONLY;
    return flags | (strchr(mode, 'e') ? O_CLOEXEC : 0) | (strchr(mode, 'n') ? O_NONBLOCK : 0);
}

static Stream *open_file(const char *path, int flags, const char *mode) {
    const ShippedFile *shipped = NULL;
    int descriptor = disk_open(path, flags, NEW_FILE_MODE, &shipped);
    return shipped          ? stream_from_shipped_file(shipped, mode)
           : descriptor < 0 ? NULL
                            : stream_from_descriptor(descriptor, mode);
}

// PHP lets ".." cancel a folder that does not exist.
static Stream *open_leniently(const char *path, int flags, const char *mode) {
    Stream *stream = open_file(path, flags, mode);
    if (!stream && errno == ENAMETOOLONG && strlen(path) >= PATH_MAX - 1) errno = EINVAL;
    if (stream || errno != ENOENT || !strstr(path, "/../")) return stream;
    String *absolute = disk_absolute_path(path);
    if (absolute && basedir_allows_quietly(absolute->bytes)) stream = open_file(absolute->bytes, flags, mode);
    string_release(absolute);
    return stream;
}

static Stream *open_plain(Opening *opening) {
    const char *path = opening->path->bytes;
    int flags = open_flags_for_mode(opening->mode);
    if (flags < 0) return opening_fail(opening, "`%s' is not a valid mode for fopen", opening->mode);
    Stream *stream = basedir_allows(path) ? open_leniently(path, flags, opening->mode) : NULL;
    if (!stream) return NULL;
    stream->reads_fully = true;
    if (flags & O_CREAT) stat_cache_clear();
    if (!(opening->options & OPEN_FOR_INCLUDE)) return stream;
    struct stat status;
    if (stream_stat(stream, &status) && S_ISREG(status.st_mode)) {
        if (!(opening->options & OPEN_RESOLVED)) opening->opened_path = real_path_of(path);
        return stream;
    }
    stream_close(stream);
    errno = S_ISDIR(status.st_mode) ? EISDIR : 0;
    return NULL;
}

static Stream *open_plain_directory(Opening *opening) {
    return basedir_allows(opening->path->bytes) ? stream_of_directory(opening->path) : NULL;
}

static bool stat_plain(Target target, int flags, struct stat *status) {
    const char *path = wrapper_local_path(target.url->bytes);
    return basedir_allows(path) && (flags & CONSTANT_STREAM_URL_STAT_LINK ? disk_lstat : disk_stat)(path, status) == 0;
}

static bool conclude(int status, const char *detail) {
    if (status != 0) builtin_warning_about(detail, "%s", strerror(errno));
    stat_cache_clear();
    return status == 0;
}

static bool conclude_removal(int status, const char *detail) {
    if (status == 0) real_paths_forget();
    return conclude(status, detail);
}

static bool unlink_plain(Target target) {
    const char *path = wrapper_local_path(target.url->bytes);
    return basedir_allows(path) && conclude_removal(disk_unlink(path), path);
}

static bool remove_plain_directory(Target target) {
    const char *path = wrapper_local_path(target.url->bytes);
    return basedir_allows(path) && conclude_removal(disk_rmdir(path), path);
}

static int move_across_devices(String *from, String *to) {
    struct stat status;
    const char *source = wrapper_local_path(from->bytes), *target = wrapper_local_path(to->bytes);
    mode_t mask = umask(S_IRWXG | S_IRWXO);
    bool is_copied = file_copy(from, to, NULL);
    umask(mask);
    if (!is_copied) errno = EXDEV;
    if (!is_copied || disk_stat(source, &status) != 0) return -1;
    String *real = disk_system_path(target, true);
    bool is_alike =
        real && ((chown(real->bytes, status.st_uid, status.st_gid) == 0 && chmod(real->bytes, status.st_mode) == 0) ||
                 errno == EPERM);
    string_release(real);
    return is_alike ? disk_unlink(source) : -1;
}

static bool rename_plain(Target target, String *new_url) {
    const char *from = wrapper_local_path(target.url->bytes), *to = wrapper_local_path(new_url->bytes);
    if (!basedir_allows(from) || !basedir_allows(to)) return false;
    String *detail = string_format("%s,%s", from, to);
    int status = disk_rename(from, to);
    if (status != 0 && errno == EXDEV) status = move_across_devices(target.url, new_url);
    bool is_renamed = conclude_removal(status, detail->bytes);
    string_release(detail);
    return is_renamed;
}

static int make_with_parents(char *path, mode_t mode) {
    if (disk_mkdir(path, mode) == 0) return 0;
    char *slash = strrchr(path, '/');
    if (errno != ENOENT || slash == path) return -1;
    *slash = '\0';
    int status = make_with_parents(path, mode);
    *slash = '/';
    return status == 0 || errno == EEXIST ? disk_mkdir(path, mode) : -1;
}

static bool make_plain_directory(Target target, int mode, int options) {
    const char *path = wrapper_local_path(target.url->bytes);
    if (!(options & CONSTANT_STREAM_MKDIR_RECURSIVE))
        return basedir_allows(path) && conclude(disk_mkdir(path, (mode_t)mode), "");
    String *absolute = *path ? disk_absolute_path(path) : NULL;
    char copy[PATH_MAX] = "";
    if (absolute && absolute->length < sizeof copy) memcpy(copy, absolute->bytes, absolute->length + 1);
    string_release(absolute);
    if (!*copy) builtin_warning("Invalid path");
    return *copy && basedir_allows(copy) && conclude(make_with_parents(copy, (mode_t)mode), "");
}

static bool touch(const String *real, const char *name, const Array *times) {
    const char *path = real ? real->bytes : NULL;
    if (!path || access(path, F_OK) != 0) {
        int descriptor = path ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, NEW_FILE_MODE) : -1;
        if (descriptor < 0) {
            builtin_warning("Unable to create file %s because %s", name, strerror(errno));
            return false;
        }
        close(descriptor);
    }
    struct timespec moments[] = {{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_NOW}};
    ARRAY_FOR_EACH(entry, times) moments[1 - entry.key.index] = (struct timespec){.tv_sec = entry.value.integer};
    if (utimensat(AT_FDCWD, path, moments, 0) == 0) return true;
    builtin_warning("Utime failed: %s", strerror(errno));
    return false;
}

bool plain_change_owner(const char *path, bool is_group, Value owner, bool follows_links) {
    int64_t id = owner.integer;
    if (owner.tag == TAG_STRING) {
        const struct group *group = is_group ? group_named(owner.string->bytes) : NULL;
        const struct passwd *user = is_group ? NULL : user_named(owner.string->bytes);
        if (!group && !user) {
            builtin_warning("Unable to find %s for %s", is_group ? "gid" : "uid", owner.string->bytes);
            return false;
        }
        id = group ? group->gr_gid : user->pw_uid;
    }
    if (!basedir_allows(path)) return false;
    String *real = disk_system_path(path, follows_links);
    uid_t user = (uid_t)(is_group ? -1 : id);
    gid_t group = (gid_t)(is_group ? id : -1);
    bool is_changed = conclude(real ? (follows_links ? chown : lchown)(real->bytes, user, group) : -1, "");
    string_release(real);
    return is_changed;
}

static bool change_plain_metadata(Target target, int option, Value value) {
    const char *path = wrapper_local_path(target.url->bytes);
    if (option != CONSTANT_STREAM_META_TOUCH && option != CONSTANT_STREAM_META_ACCESS)
        return plain_change_owner(path, option >= CONSTANT_STREAM_META_GROUP_NAME, value, true);
    if (!basedir_allows(path)) return false;
    String *real = disk_system_path(path, true);
    bool is_changed = option == CONSTANT_STREAM_META_TOUCH
                          ? touch(real, path, value.array)
                          : conclude(real ? chmod(real->bytes, (mode_t)value.integer) : -1, "");
    string_release(real);
    stat_cache_clear();
    return is_changed;
}

const Wrapper plain_wrapper = {"plainfile",           open_plain,        open_plain_directory, stat_plain,
                               unlink_plain,          rename_plain,      make_plain_directory, remove_plain_directory,
                               change_plain_metadata, .is_remote = false};
