#include "rt/platform/clock.h"

#include <errno.h>
#include <signal.h>
#include <sys/time.h>

static struct timespec read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now;
}

struct timespec platform_now(void) { return read_clock(CLOCK_REALTIME); }
struct timespec platform_steady_time(void) { return read_clock(CLOCK_MONOTONIC); }

uint64_t platform_tick(void) {
    struct timespec now = read_clock(CLOCK_MONOTONIC_COARSE);
    return (uint64_t)now.tv_sec << 32 | (uint64_t)now.tv_nsec;
}

bool platform_sleep(struct timespec *duration) { return nanosleep(duration, duration) == 0; }

void platform_sleep_until(struct timespec moment) {
    while (clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &moment, NULL) == EINTR) continue;
}

static void (*volatile on_expiry)(void);

static void handle_expiry(int signal) {
    (void)signal;
    on_expiry();
}

void platform_start_timer(int64_t seconds, int64_t interval, void (*expire)(void)) {
    on_expiry = expire;
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = handle_expiry, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds, .it_interval.tv_sec = interval}, NULL);
}

void platform_stop_timer(void) { setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL); }

uint64_t platform_coarse_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
