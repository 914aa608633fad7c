// rt/platform/shared_lock.h: a lock between processes, which the death of its holder releases.
#pragma once

#include <stdbool.h>

typedef struct SharedLock SharedLock;

// Processes that are forked later share it. It lasts as long as they do. NULL, with errno set, on failure.
SharedLock *platform_shared_lock_new(void);
// Waits for it. Gives false if its last holder died, so that what it guards may be half changed. It is held either way.
bool platform_shared_lock_take(SharedLock *lock);
void platform_shared_lock_release(SharedLock *lock);
