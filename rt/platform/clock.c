#include "rt/platform/clock.h"

#include <time.h>

uint64_t platform_tick(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (uint64_t)now.tv_sec << 32 | (uint64_t)now.tv_nsec;
}
