// rt/platform/windows/waiting.c: the system waits only for sockets. Pipes and the console are asked again and again.
#include "rt/platform/clock.h"
#include "rt/platform/windows/handles.h"
#include "rt/platform/windows/network.h"

#include <winternl.h>

enum { PAUSE_MILLISECONDS = 2, LONGEST_WAIT_MILLISECONDS = 1000 * 1000 };

// The room that is reported is zero also while the other end waits to read. The loop below pauses before it believes
// that, and then says that there is some.
static bool pipe_has_room(HANDLE pipe) {
    FILE_PIPE_LOCAL_INFORMATION state;
    return NtQueryInformationFile(pipe, &(IO_STATUS_BLOCK){0}, &state, sizeof state, FilePipeLocalInformation) != 0 ||
           state.WriteQuotaAvailable;
}

static bool pipe_has_input(HANDLE pipe) {
    DWORD count;
    return !PeekNamedPipe(pipe, NULL, 0, NULL, &count, NULL) || count;
}

static bool is_ready(const Handle *handle, Readiness wanted, bool has_paused) {
    if (wanted == READY_WITH_URGENT_DATA) return false;
    if (handle->kind == HANDLE_PIPE)
        return wanted == READY_TO_READ ? pipe_has_input(handle->system) : has_paused || pipe_has_room(handle->system);
    return handle->kind != HANDLE_CONSOLE || wanted == READY_TO_WRITE || console_has_input(handle->system);
}

// As fd_set, which has room for only 64.
typedef struct SocketSet {
    u_int count;
    SOCKET sockets[HANDLE_LIMIT];
} SocketSet;

static bool set_has(const SocketSet *set, SOCKET socket) { return FD_ISSET(socket, (fd_set *)set); }

static SOCKET watched_socket(const Watch *watch) {
    const Handle *handle = handle_of(watch->descriptor);
    return handle && handle->kind == HANDLE_SOCKET ? (SOCKET)handle->system : INVALID_SOCKET;
}

static void set_add(SocketSet *set, SOCKET socket) {
    if (!set_has(set, socket)) set->sockets[set->count++] = socket;
}

// A connection that has failed is reported with urgent data. Gives how many are ready, or -1.
static int await_sockets(Watch *watches, size_t count, int milliseconds) {
    static SocketSet sets[READY_WITH_URGENT_DATA + 1];
    bool has_sockets = false;
    for (size_t i = 0; i < COUNT_OF(sets); i++) sets[i].count = 0;
    for (Watch *watch = watches; watch < watches + count; watch++) {
        if (watched_socket(watch) == INVALID_SOCKET) continue;
        set_add(&sets[watch->wanted], watched_socket(watch));
        if (watch->wanted == READY_TO_WRITE) set_add(&sets[READY_WITH_URGENT_DATA], watched_socket(watch));
        has_sockets = true;
    }
    if (!has_sockets) return Sleep((DWORD)milliseconds), 0;
    int ready =
        select(0, (fd_set *)&sets[READY_TO_READ], (fd_set *)&sets[READY_TO_WRITE],
               (fd_set *)&sets[READY_WITH_URGENT_DATA], &(TIMEVAL){milliseconds / 1000, milliseconds % 1000 * 1000});
    for (Watch *watch = watches; ready > 0 && watch < watches + count; watch++) {
        SOCKET socket = watched_socket(watch);
        watch->is_ready |= set_has(&sets[watch->wanted], socket) ||
                           (watch->wanted == READY_TO_WRITE && set_has(&sets[READY_WITH_URGENT_DATA], socket));
    }
    return succeeds(ready >= 0) ? ready : -1;
}

// Gives how long the sockets may be waited for.
static int check_others(Watch *watches, size_t count, bool has_paused) {
    int patience = LONGEST_WAIT_MILLISECONDS;
    for (Watch *watch = watches; watch < watches + count; watch++) {
        const Handle *handle = handle_of(watch->descriptor);
        bool is_other = handle && handle->kind != HANDLE_SOCKET;
        watch->is_ready = is_other && is_ready(handle, watch->wanted, has_paused);
        if (is_other && patience) patience = watch->is_ready ? 0 : PAUSE_MILLISECONDS;
    }
    return patience;
}

static double steady_milliseconds(void) {
    struct timespec now = platform_steady_time();
    return (double)now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// The time is negative for no limit. Gives as platform_await does.
static int await(Watch *watches, size_t count, double milliseconds) {
    double end = steady_milliseconds() + milliseconds;
    for (bool has_paused = false;; has_paused = true) {
        int patience = check_others(watches, count, has_paused);
        double left = milliseconds < 0 ? patience : end - steady_milliseconds();
        int ready = await_sockets(watches, count, left >= patience ? patience : left > 0 ? (int)left + 1 : 0);
        if (ready || !patience) return ready < 0 ? -1 : 1;
        if (left <= 0) return 0;
    }
}

bool platform_await_any(Watch *watches, size_t count, const struct timespec *limit) {
    return await(watches, count, limit ? (double)limit->tv_sec * 1e3 + limit->tv_nsec / 1e6 : -1) >= 0;
}

int platform_await(int descriptor, Readiness wanted, double seconds) {
    return handle_of(descriptor) ? await(&(Watch){descriptor, wanted, false}, 1, seconds * 1e3) : 1;
}

bool handle_is_ready(int descriptor, Readiness wanted) { return platform_await(descriptor, wanted, 0) != 0; }
