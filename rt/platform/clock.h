// rt/platform/clock.h: time.
#pragma once

#include <stdint.h>

// A number that changes every few milliseconds, and is very quick to read.
uint64_t platform_tick(void);
