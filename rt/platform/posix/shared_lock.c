// rt/platform/posix/shared_lock.c: a robust mutex.
#include "rt/platform/shared_lock.h"

#include <errno.h>
#include <pthread.h>

#include "rt/platform/memory.h"

struct SharedLock {
    pthread_mutex_t mutex;
};

SharedLock *platform_shared_lock_new(void) {
    SharedLock *lock = platform_map_shared(sizeof *lock);
    if (!lock) return NULL;
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    int error = pthread_mutex_init(&lock->mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
    if (!error) return lock;
    platform_unmap(lock, sizeof *lock);
    errno = error;
    return NULL;
}

bool platform_shared_lock_take(SharedLock *lock) {
    if (pthread_mutex_lock(&lock->mutex) != EOWNERDEAD) return true;
    pthread_mutex_consistent(&lock->mutex);
    return false;
}

void platform_shared_lock_release(SharedLock *lock) { pthread_mutex_unlock(&lock->mutex); }
