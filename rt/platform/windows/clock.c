#include "rt/platform/clock.h"

#include "rt/platform/windows/win32.h"

enum { NANOSECONDS = 1000000000, NANOSECONDS_PER_MILLISECOND = 1000000 };

struct timespec platform_now(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return time_since_epoch(now);
}

struct timespec platform_steady_time(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (struct timespec){count.QuadPart / frequency.QuadPart,
                             (long)(count.QuadPart % frequency.QuadPart * NANOSECONDS / frequency.QuadPart)};
}

uint64_t platform_tick(void) { return GetTickCount64(); }
uint64_t platform_coarse_milliseconds(void) { return GetTickCount64(); }

// Sleep() may end a little early.
static void sleep_until(struct timespec moment, struct timespec (*read_clock)(void)) {
    for (;;) {
        struct timespec now = read_clock();
        double left = (double)(moment.tv_sec - now.tv_sec) * 1000 +
                      (double)(moment.tv_nsec - now.tv_nsec) / NANOSECONDS_PER_MILLISECOND;
        if (left <= 0) return;
        Sleep(left < INT_MAX ? (DWORD)left + 1 : INT_MAX);
    }
}

bool platform_sleep(struct timespec *duration) {
    struct timespec now = platform_steady_time();
    time_t seconds = duration->tv_sec < INT_MAX ? duration->tv_sec : INT_MAX;
    sleep_until((struct timespec){now.tv_sec + seconds, now.tv_nsec + duration->tv_nsec}, platform_steady_time);
    return true;
}

void platform_sleep_until(struct timespec moment) { sleep_until(moment, platform_now); }

// It expires on another thread.
static HANDLE timer;

static void CALLBACK handle_expiry(void *expire, BOOLEAN has_fired) {
    (void)has_fired;
    ((void (*)(void))expire)();
}

static DWORD milliseconds_in(int64_t seconds) { return seconds < INT_MAX / 1000 ? (DWORD)seconds * 1000 : 0; }

void platform_start_timer(int64_t seconds, int64_t interval, void (*expire)(void)) {
    platform_stop_timer();
    if (milliseconds_in(seconds))
        CreateTimerQueueTimer(&timer, NULL, handle_expiry, (void *)expire, milliseconds_in(seconds),
                              milliseconds_in(interval), WT_EXECUTEINTIMERTHREAD);
}

void platform_stop_timer(void) {
    if (timer) DeleteTimerQueueTimer(NULL, timer, INVALID_HANDLE_VALUE);
    timer = NULL;
}
