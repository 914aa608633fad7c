// rt/platform/windows/shared_lock.c: no process is forked here, so nobody else can want the lock.
#include "rt/platform/shared_lock.h"

struct SharedLock {
    bool is_held;
};

SharedLock *platform_shared_lock_new(void) {
    static SharedLock any;
    return &any;
}

bool platform_shared_lock_take(SharedLock *lock) { return lock->is_held = true; }
void platform_shared_lock_release(SharedLock *lock) { lock->is_held = false; }
