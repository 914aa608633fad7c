// rt/ext/standard/stream/plain_wrapper.c: the wrapper of plain paths and file://.
#include <errno.h>
#include <limits.h>

#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/stream/real_paths.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/platform/path.h"
#include "rt/platform/surroundings.h"
#include "rt/platform/users.h"
#include "standard_stubs.h"

enum { NEW_FILE_MODE = 0666 };

// The flags of disk_open for a mode of fopen(), or -1.
static int open_flags_for_mode(const char *mode) {
    int flags;
    switch (mode[0]) {
    case 'r': flags = 0; break;
    case 'w': flags = FILE_CREATES | FILE_TRUNCATES; break;
    case 'a': flags = FILE_CREATES | FILE_APPENDS; break;
    case 'x': flags = FILE_CREATES | FILE_MUST_BE_NEW; break;
    case 'c': flags = FILE_CREATES; break;
    default: return -1;
    }
    flags |= strchr(mode, '+') ? FILE_READS | FILE_WRITES : flags ? FILE_WRITES : FILE_READS;
    return flags | (strchr(mode, 'e') ? 0 : FILE_IS_INHERITED) | (strchr(mode, 'n') ? FILE_NEVER_BLOCKS : 0);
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
    if (!stream && errno == SHIPPED_WITHHELD_ERROR && shipped_files()->withholds_sources)
        return opening_fail(opening, "The program was built with --no-sources");
    if (!stream) return NULL;
    stream->reads_fully = true;
    if (flags & FILE_CREATES) stat_cache_clear();
    if (!(opening->options & OPEN_FOR_INCLUDE)) return stream;
    FileStatus status;
    if (stream_stat(stream, &status) && mode_is_regular(status.mode)) {
        if (!(opening->options & OPEN_RESOLVED)) opening->opened_path = real_path_of(path);
        return stream;
    }
    stream_close(stream);
    errno = mode_is_folder(status.mode) ? EISDIR : 0;
    return NULL;
}

static Stream *open_plain_directory(Opening *opening) {
    return basedir_allows(opening->path->bytes) ? stream_of_directory(opening->path) : NULL;
}

static bool stat_plain(Target target, int flags, FileStatus *status) {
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
    FileStatus status;
    const char *source = wrapper_local_path(from->bytes), *target = wrapper_local_path(to->bytes);
    uint32_t mask = platform_exchange_umask(MODE_ALL_BUT_OWNER);
    bool is_copied = file_copy(from, to, NULL);
    platform_exchange_umask(mask);
    if (!is_copied) errno = EXDEV;
    if (!is_copied || disk_stat(source, &status) != 0) return -1;
    String *real = disk_system_path(target, true);
    bool is_alike = real && ((platform_set_owner(real->bytes, status.user, status.group, true) &&
                              platform_set_permissions(real->bytes, status.mode)) ||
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

static int make_with_parents(char *path, uint32_t mode) {
    if (disk_mkdir(path, mode) == 0) return 0;
    char *slash = path_last_slash(path, strlen(path));
    if (errno != ENOENT || slash == path + path_drive_length(path) || !slash) return -1;
    *slash = '\0';
    int status = make_with_parents(path, mode);
    *slash = *PATH_SLASH;
    return status == 0 || errno == EEXIST ? disk_mkdir(path, mode) : -1;
}

static bool make_plain_directory(Target target, int mode, int options) {
    const char *path = wrapper_local_path(target.url->bytes);
    if (!(options & CONSTANT_STREAM_MKDIR_RECURSIVE))
        return basedir_allows(path) && conclude(disk_mkdir(path, (uint32_t)mode), "");
    String *absolute = *path ? disk_absolute_path(path) : NULL;
    char copy[PATH_MAX] = "";
    if (absolute && absolute->length < sizeof copy) memcpy(copy, absolute->bytes, absolute->length + 1);
    string_release(absolute);
    if (!*copy) builtin_warning("Invalid path");
    return *copy && basedir_allows(copy) && conclude(make_with_parents(copy, (uint32_t)mode), "");
}

static bool touch(const String *real, const char *name, const Array *times) {
    const char *path = real ? real->bytes : NULL;
    if (!path || !platform_exists(path)) {
        int descriptor = path ? platform_open(path, FILE_WRITES | FILE_CREATES, NEW_FILE_MODE) : -1;
        if (descriptor < 0) {
            builtin_warning("Unable to create file %s because %s", name, strerror(errno));
            return false;
        }
        platform_close(descriptor);
    }
    FileTimes given = {0};
    ARRAY_FOR_EACH(entry, times) *(entry.key.index ? &given.accessed : &given.modified) = entry.value.integer;
    if (platform_set_times(path, array_count(times) ? &given : NULL)) return true;
    builtin_warning("Utime failed: %s", strerror(errno));
    return false;
}

bool plain_change_owner(const char *path, bool is_group, Value owner, bool follows_links) {
    int64_t id = owner.integer;
    if (owner.tag == TAG_STRING) {
        const GroupAccount *group = is_group ? platform_group_named(owner.string->bytes) : NULL;
        const UserAccount *user = is_group ? NULL : platform_user_named(owner.string->bytes);
        if (!group && !user) {
            builtin_warning("Unable to find %s for %s", is_group ? "gid" : "uid", owner.string->bytes);
            return false;
        }
        id = group ? group->id : user->id;
    }
    if (!basedir_allows(path)) return false;
    String *real = disk_system_path(path, follows_links);
    uint32_t user = is_group ? SAME_OWNER : (uint32_t)id, group = is_group ? (uint32_t)id : SAME_OWNER;
    bool is_changed = conclude(real && platform_set_owner(real->bytes, user, group, follows_links) ? 0 : -1, "");
    string_release(real);
    return is_changed;
}

static bool change_plain_metadata(Target target, int option, Value value) {
    const char *path = wrapper_local_path(target.url->bytes);
    if (option != CONSTANT_STREAM_META_TOUCH && option != CONSTANT_STREAM_META_ACCESS)
        return plain_change_owner(path, option >= CONSTANT_STREAM_META_GROUP_NAME, value, true);
    if (!basedir_allows(path)) return false;
    String *real = disk_system_path(path, true);
    bool is_changed =
        option == CONSTANT_STREAM_META_TOUCH
            ? touch(real, path, value.array)
            : conclude(real && platform_set_permissions(real->bytes, (uint32_t)value.integer) ? 0 : -1, "");
    string_release(real);
    stat_cache_clear();
    return is_changed;
}

const Wrapper plain_wrapper = {"plainfile",           open_plain,        open_plain_directory, stat_plain,
                               unlink_plain,          rename_plain,      make_plain_directory, remove_plain_directory,
                               change_plain_metadata, .is_remote = false};
