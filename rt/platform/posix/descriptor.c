#include "rt/platform/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pty.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

_Static_assert(LOCKING_SHARED == LOCK_SH && LOCKING_EXCLUSIVE == LOCK_EX && LOCKING_WITHOUT_WAITING == LOCK_NB &&
                   LOCKING_RELEASE == LOCK_UN,
               "operations are passed as they are");

ptrdiff_t platform_read(int descriptor, void *bytes, size_t size) { return read(descriptor, bytes, size); }
ptrdiff_t platform_write(int descriptor, const void *bytes, size_t size) { return write(descriptor, bytes, size); }

bool platform_write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

int64_t platform_seek(int descriptor, int64_t offset, int whence) { return lseek(descriptor, offset, whence); }
bool platform_truncate(int descriptor, int64_t size) { return ftruncate(descriptor, size) == 0; }

bool platform_reserve_room(int descriptor, int64_t size) {
    return fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, size) == 0 || (errno != ENOSPC && errno != EDQUOT);
}

bool platform_flush(int descriptor, bool with_metadata) {
    return (with_metadata ? fsync(descriptor) : fdatasync(descriptor)) == 0;
}
bool platform_close(int descriptor) { return close(descriptor) == 0; }
bool platform_lock(int descriptor, int operation) { return flock(descriptor, operation) == 0; }

bool platform_is_terminal(int descriptor) { return isatty(descriptor); }
bool platform_is_blocking(int descriptor) { return !(fcntl(descriptor, F_GETFL) & O_NONBLOCK); }

bool platform_set_blocking(int descriptor, bool blocks) {
    return fcntl(descriptor, F_SETFL, (fcntl(descriptor, F_GETFL) & ~O_NONBLOCK) | (blocks ? 0 : O_NONBLOCK)) == 0;
}

int platform_descriptor_limit(void) { return getdtablesize(); }

FILE *platform_appending_stream(int descriptor) { return fdopen(dup(descriptor), "a"); }
int platform_duplicate_for_library(int descriptor) { return dup(descriptor); }
void platform_close_for_library(int copy) { close(copy); }
int platform_duplicate(int descriptor) { return dup(descriptor); }
int platform_duplicate_privately(int descriptor, int lowest) { return fcntl(descriptor, F_DUPFD_CLOEXEC, lowest); }
bool platform_open_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC) == 0; }
bool platform_open_duplex(int ends[2]) { return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0; }

bool platform_open_terminal(int *master, int *terminal) {
    if (openpty(master, terminal, NULL, NULL, NULL) != 0) return false;
    fcntl(*master, F_SETFD, FD_CLOEXEC);
    fcntl(*terminal, F_SETFD, FD_CLOEXEC);
    return true;
}

// Waiting is by poll(), which unlike select() has no limit on descriptors.

static const struct {
    short asked, accepted;
} events[] = {[READY_TO_READ] = {POLLIN, POLLIN | POLLHUP | POLLERR},
              [READY_TO_WRITE] = {POLLOUT, POLLOUT | POLLERR},
              [READY_WITH_URGENT_DATA] = {POLLPRI, POLLPRI}};

bool platform_await_any(Watch *watches, size_t count, const struct timespec *limit) {
    struct pollfd *entries = reallocarray(NULL, count + 1, sizeof *entries);
    if (!entries) return false;
    for (size_t i = 0; i < count; i++)
        entries[i] = (struct pollfd){watches[i].descriptor, events[watches[i].wanted].asked, 0};
    bool has_waited = ppoll(entries, count, limit, NULL) >= 0;
    for (size_t i = 0; i < count; i++) watches[i].is_ready = entries[i].revents & events[watches[i].wanted].accepted;
    free(entries);
    return has_waited;
}

static int milliseconds_rounded_up(double seconds) {
    double exact = seconds * 1000;
    return exact < INT_MAX ? (int)exact + ((int)exact < exact) : INT_MAX;
}

int platform_await(int descriptor, Readiness wanted, double seconds) {
    return poll(&(struct pollfd){descriptor, events[wanted].asked, 0}, 1,
                seconds < 0 ? -1 : milliseconds_rounded_up(seconds));
}
