// rt/platform/clock.h: clocks, sleeping, and the one timer of a process.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

// Since the epoch.
struct timespec platform_now(void);
// Since some fixed moment. It never goes back.
struct timespec platform_steady_time(void);
// A number that changes every few milliseconds, and is very quick to read.
uint64_t platform_tick(void);
// The same as a steady time, which all processes share.
uint64_t platform_coarse_milliseconds(void);

// False if a signal cut it short. *duration is then what is left.
bool platform_sleep(struct timespec *duration);
// Until a time of platform_now(), whatever signals come.
void platform_sleep_until(struct timespec moment);

// Calls `expire` when the process has used this much more processor time (on Windows, as in PHP, real time), and then
// after each `interval`. Zero stands for never. It interrupts any code, so it can do only what a signal handler can.
void platform_start_timer(int64_t seconds, int64_t interval, void (*expire)(void));
void platform_stop_timer(void);
