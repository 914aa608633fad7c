#include "rt/platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Network file systems lack the flag.
bool platform_rename_to_new(const char *from, const char *to) {
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return true;
    if (errno != EINVAL) return false;
    if (lstat(to, &(struct stat){0}) != 0) return rename(from, to) == 0;
    errno = EEXIST;
    return false;
}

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

void platform_flush_volume(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    syncfs(descriptor);
    close(descriptor);
}

int platform_file_in_memory(void) { return memfd_create("shipped", MFD_CLOEXEC); }
