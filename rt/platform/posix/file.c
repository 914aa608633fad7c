#include "rt/platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

_Static_assert(MODE_TYPE == S_IFMT && MODE_FOLDER == S_IFDIR && MODE_REGULAR == S_IFREG && MODE_LINK == S_IFLNK,
               "modes are passed as they are");
_Static_assert(MAY_REACH == F_OK && MAY_EXECUTE == X_OK && MAY_WRITE == W_OK && MAY_READ == R_OK, "and so are uses");

// Looking.

static bool translate_status(int outcome, const struct stat *found, FileStatus *status) {
    if (outcome != 0) return false;
    *status = (FileStatus){.device = found->st_dev,
                           .inode = found->st_ino,
                           .link_count = found->st_nlink,
                           .special_device = found->st_rdev,
                           .mode = found->st_mode,
                           .user = found->st_uid,
                           .group = found->st_gid,
                           .modified_nanoseconds = (uint32_t)found->st_mtim.tv_nsec,
                           .accessed = found->st_atime,
                           .modified = found->st_mtime,
                           .changed = found->st_ctime,
                           .size = found->st_size,
                           .block_size = found->st_blksize,
                           .block_count = found->st_blocks};
    return true;
}

bool platform_status(const char *path, FileStatus *status) {
    struct stat found;
    return translate_status(stat(path, &found), &found, status);
}

bool platform_link_status(const char *path, FileStatus *status) {
    struct stat found;
    return translate_status(lstat(path, &found), &found, status);
}

bool platform_descriptor_status(int descriptor, FileStatus *status) {
    struct stat found;
    return translate_status(fstat(descriptor, &found), &found, status);
}

bool platform_allows(const char *path, int uses) { return access(path, uses) == 0; }
ptrdiff_t platform_read_link(const char *path, char *target, size_t room) { return readlink(path, target, room); }
bool platform_real_path(const char *path, char real[PATH_MAX]) { return realpath(path, real) != NULL; }

// A lease for reading is refused while there is a writer. One who comes while it is held causes a signal, which by
// default would end this process, so a harmless one is chosen.
bool platform_is_open_for_writing(const char *path) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return false;
    fcntl(descriptor, F_SETSIG, SIGURG);
    bool has_writer = fcntl(descriptor, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    close(descriptor);
    return has_writer;
}

bool platform_volume_space(const char *path, VolumeSpace *space) {
    struct statvfs volume;
    if (statvfs(path, &volume) != 0) return false;
    double unit = (double)volume.f_frsize;
    *space = (VolumeSpace){(double)volume.f_blocks * unit, (double)volume.f_bavail * unit};
    return true;
}

// Opening.

int platform_open(const char *path, int flags, uint32_t permissions) {
    int direction = !(flags & FILE_WRITES) ? O_RDONLY : flags & FILE_READS ? O_RDWR : O_WRONLY;
    int manner = (flags & FILE_APPENDS ? O_APPEND : 0) | (flags & FILE_TRUNCATES ? O_TRUNC : 0) |
                 (flags & FILE_CREATES ? O_CREAT : 0) | (flags & FILE_MUST_BE_NEW ? O_EXCL : 0) |
                 (flags & FILE_IS_INHERITED ? 0 : O_CLOEXEC) | (flags & FILE_NEVER_BLOCKS ? O_NONBLOCK : 0);
    return open(path, direction | manner, permissions);
}

int platform_open_unique(char *path) { return mkstemp(path); }
int platform_file_in_memory(void) { return memfd_create("shipped", MFD_CLOEXEC); }
int platform_open_null(void) { return open("/dev/null", O_RDWR | O_CLOEXEC); }

// Changing.

bool platform_make_folder(const char *path, uint32_t permissions) { return mkdir(path, permissions) == 0; }
bool platform_make_link(const char *target, const char *path) { return symlink(target, path) == 0; }
bool platform_make_hard_link(const char *target, const char *path) { return link(target, path) == 0; }
bool platform_remove_file(const char *path) { return unlink(path) == 0; }
bool platform_remove_folder(const char *path) { return rmdir(path) == 0; }
bool platform_rename(const char *from, const char *to) { return rename(from, to) == 0; }

// Network file systems lack the flag.
bool platform_rename_to_new(const char *from, const char *to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return true;
    if (errno != EINVAL) return false;
    if (lstat(to, &(struct stat){0}) != 0) return rename(from, to) == 0;
    errno = EEXIST;
    return false;
}

bool platform_set_permissions(const char *path, uint32_t permissions) { return chmod(path, permissions) == 0; }

bool platform_set_owner(const char *path, uint32_t user, uint32_t group, bool follows_link) {
    return (follows_link ? chown : lchown)(path, user, group) == 0;
}

bool platform_set_times(const char *path, const FileTimes *times) {
    if (!times) return utimensat(AT_FDCWD, path, NULL, 0) == 0;
    return utimensat(AT_FDCWD, path, (struct timespec[]){{times->accessed, 0}, {times->modified, 0}}, 0) == 0;
}

bool platform_stamp(int descriptor, const FileStatus *status) {
    struct timespec time = {status->modified, status->modified_nanoseconds};
    return fchmod(descriptor, status->mode & MODE_PERMISSIONS) == 0 &&
           futimens(descriptor, (struct timespec[]){time, time}) == 0;
}

void platform_flush_volume(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    syncfs(descriptor);
    close(descriptor);
}
