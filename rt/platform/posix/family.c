#include "rt/platform/family.h"

#include "rt/platform/memory.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Cores.

static bool read_line(const char *path, const char *start, char line[PATH_MAX]) {
    FILE *file = fopen(path, "re");
    bool is_found = false;
    while (file && !is_found && fgets(line, PATH_MAX, file)) is_found = strncmp(line, start, strlen(start)) == 0;
    if (file) fclose(file);
    line[is_found ? strcspn(line, "\n") : 0] = '\0';
    return is_found;
}

static int limited_by(long quota, long period, int cores) {
    return quota > 0 && period > 0 && (quota + period - 1) / period < cores ? (int)((quota + period - 1) / period)
                                                                            : cores;
}

// Any group on the way up may have a quota, as "50000 100000" or "max 100000".
static int limited_by_groups(int cores) {
    char group[PATH_MAX], path[2 * PATH_MAX], line[PATH_MAX], *period;
    if (!read_line("/proc/self/cgroup", "0::/", group)) return cores;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "/sys/fs/cgroup%s/cpu.max", group + strlen("0::"));
        read_line(path, "", line);
        long quota = strtol(line, &period, 10);
        cores = limited_by(quota, strtol(period, NULL, 10), cores);
    }
    return cores;
}

int platform_usable_cores(void) {
    cpu_set_t set;
    char quota[PATH_MAX], period[PATH_MAX];
    int cores = limited_by_groups(sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1);
    read_line("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "", quota);  // the first version of control groups
    read_line("/sys/fs/cgroup/cpu/cpu.cfs_period_us", "", period);
    return limited_by(strtol(quota, NULL, 10), strtol(period, NULL, 10), cores);
}

void platform_raise_descriptor_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

// Signals.

static sigset_t notices(void) {
    static const int signals[] = {SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGUSR2, SIGCHLD};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) sigaddset(&set, signals[i]);
    return set;
}

// The linker defines these. Nothing between them can be written.
extern char constants_start[] __asm__("__executable_start"), code_end[] __asm__("etext");

void platform_forget_code(void) { platform_discard(constants_start, (size_t)(code_end - constants_start)); }

void platform_hold_notices(void) {
    sigset_t set = notices();
    signal(SIGCHLD, SIG_DFL);  // whoever started this may have ignored it, which would reap the children
    sigprocmask(SIG_BLOCK, &set, NULL);
}

Notice platform_await_notice(int milliseconds) {
    sigset_t set = notices();
    struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    switch (sigtimedwait(&set, NULL, milliseconds < 0 ? NULL : &limit)) {
    case -1: return NOTICE_NONE;
    case SIGCHLD: return NOTICE_CHILD_ENDED;
    case SIGHUP:
    case SIGUSR2: return NOTICE_UPGRADE;
    default: return NOTICE_STOP;
    }
}

// Members.

static pid_t supervisor;

ChildId platform_fork_member(void) {
    supervisor = getpid();
    pid_t child = fork();
    if (child) return child;
    sigset_t set = notices();
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    return 0;
}

bool platform_settle_member(const UserAccount *user) {
    bool changes = user && user->id != geteuid();
    if (changes &&
        !(platform_join_groups(user->name, user->group) && setgid(user->group) == 0 && setuid(user->id) == 0))
        return false;
    if (changes) prctl(PR_SET_DUMPABLE, 1);  // or else it could not read its own entries in /proc
    // A change of user clears this, so it comes last.
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != supervisor) _exit(EXIT_FAILURE);
    return true;
}

ChildId platform_reap_member(ChildState *state) {
    int status;
    pid_t child = waitpid(-1, &status, WNOHANG);
    if (child <= 0) return 0;
    *state = WIFSIGNALED(status) ? (ChildState){CHILD_KILLED, status, WTERMSIG(status)}
                                 : (ChildState){CHILD_EXITED, WEXITSTATUS(status), 0};
    return child;
}

void platform_kill_member(ChildId child) { kill((pid_t)child, SIGKILL); }

// Descriptors.

bool platform_set_inherited(int descriptor, bool is_inherited) {
    return fcntl(descriptor, F_SETFD, is_inherited ? 0 : FD_CLOEXEC) == 0;
}

bool platform_open_wide_pipe(int ends[2]) {
    enum { WIDTH = 256 << 10 };
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    fcntl(ends[0], F_SETPIPE_SZ, WIDTH);
    return true;
}

typedef struct Parcel {
    char byte;
    struct iovec part;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(2 * sizeof(int))];
} Parcel;

static struct msghdr message_in(Parcel *parcel) {
    *parcel = (Parcel){.part = {&parcel->byte, 1}};
    return (struct msghdr){.msg_iov = &parcel->part,
                           .msg_iovlen = 1,
                           .msg_control = parcel->control,
                           .msg_controllen = sizeof parcel->control};
}

bool platform_send_descriptors(int socket, const int pair[2]) {
    Parcel parcel;
    struct msghdr message = message_in(&parcel);
    struct cmsghdr *header = (struct cmsghdr *)parcel.control;
    *header =
        (struct cmsghdr){.cmsg_len = CMSG_LEN(2 * sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), pair, 2 * sizeof(int));
    return sendmsg(socket, &message, MSG_NOSIGNAL) == 1;
}

bool platform_receive_descriptors(int socket, int pair[2]) {
    Parcel parcel;
    struct msghdr message = message_in(&parcel);
    errno = 0;
    if (recvmsg(socket, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) != 1) return false;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (!header || header->cmsg_len != CMSG_LEN(2 * sizeof(int))) {
        if (header && header->cmsg_len == CMSG_LEN(sizeof(int))) close(*(const int *)CMSG_DATA(header));
        errno = EMFILE;
        return false;
    }
    memcpy(pair, CMSG_DATA(header), 2 * sizeof(int));
    return true;
}
