// rt/ext/sysvsem/semaphore.c: semaphores, each a set of three as PHP's is, so that both can share one.
#include <errno.h>
#include <inttypes.h>

#include "rt/ext/api.h"
#include "rt/platform/ipc.h"
#include "sysvsem_stubs.h"

// The semaphore itself; how many have it open; and a lock under which the first of them gives it its value.
enum { PERMITS, USERS, SETUP_LOCK, SET_SIZE };

typedef struct Semaphore {
    int id;
    unsigned key;
    int held;
    bool releases_itself;
} Semaphore;

static bool change(int id, unsigned short index, int amount, bool waits) {
    return platform_semaphores_change(id, &(SemaphoreStep){index, (short)amount}, 1, waits);
}

// It never waits, since a forked child's copy may have left already.
static void release(Object *object) {
    Semaphore *semaphore = NATIVE(Semaphore, object);
    if (!semaphore->releases_itself) return;
    semaphore->releases_itself = false;
    SemaphoreStep steps[] = {{USERS, -1}, {PERMITS, (short)semaphore->held}};
    platform_semaphores_change(semaphore->id, steps, semaphore->held ? 2 : 1, false);
}

static int compare(UNUSED Value left, UNUSED Value right) { return UNCOMPARABLE; }

const ObjectHandlers handlers_SysvSemaphore = {
    NATIVE_SIZE(Semaphore), .destroy = release, .compare = compare, .holds_outside_memory = true,
    .refuses_new = "Cannot directly construct SysvSemaphore, use sem_get() instead"};

static void warn(const char *what, int64_t key, int error) {
    builtin_warning("Failed %sfor key 0x%" PRIx64 ": %s", what, (uint64_t)key, strerror(error));
}

// Warnings wait until the lock is released, since a handler may never return.
static void join(int id, int64_t key, int permits) {
    static const SemaphoreStep enter[] = {{SETUP_LOCK, 0}, {SETUP_LOCK, 1}, {USERS, 1}};
    if (!platform_semaphores_change(id, enter, sizeof enter / sizeof *enter, true)) {
        warn("acquiring SYSVSEM_SETVAL ", key, errno);
        return;
    }
    int users = platform_semaphore_value(id, USERS);
    int error = users < 0 || (users == 1 && !platform_semaphore_set(id, PERMITS, permits)) ? errno : 0;
    if (!change(id, SETUP_LOCK, -1, true)) warn("releasing SYSVSEM_SETVAL ", key, errno);
    if (error) warn("", key, error);
}

Value php_sem_get(int64_t key, int64_t max_acquire, int64_t permissions, bool auto_release) {
    request_note_outside();
    int id = platform_semaphores_open(key, SET_SIZE, (int)permissions);
    if (id < 0) {
        warn("", key, errno);
        return VALUE_FALSE;
    }
    join(id, key, (int)max_acquire);
    Object *object = object_new(CLASS(SysvSemaphore));
    *NATIVE(Semaphore, object) = (Semaphore){id, (unsigned)key, .releases_itself = auto_release};
    return value_object(object);
}

static bool take(Semaphore *semaphore, int count, bool waits) {
    if (change(semaphore->id, PERMITS, -count, waits)) {
        semaphore->held += count;
        return true;
    }
    if (errno != EAGAIN)
        builtin_warning("Failed to %s key 0x%x: %s", count > 0 ? "acquire" : "release", semaphore->key,
                        strerror(errno));
    return false;
}

bool php_sem_acquire(Object *object, bool non_blocking) { return take(NATIVE(Semaphore, object), 1, !non_blocking); }

bool php_sem_release(Object *object) {
    Semaphore *semaphore = NATIVE(Semaphore, object);
    if (semaphore->held) return take(semaphore, -1, true);
    builtin_warning("SysV semaphore for key 0x%x is not currently acquired", semaphore->key);
    return false;
}

bool php_sem_remove(Object *object) {
    Semaphore *semaphore = NATIVE(Semaphore, object);
    if (!platform_semaphores_exist(semaphore->id)) {
        builtin_warning("SysV semaphore for key 0x%x does not (any longer) exist", semaphore->key);
        return false;
    }
    if (!platform_semaphores_remove(semaphore->id)) {
        builtin_warning("Failed for SysV semaphore for key 0x%x: %s", semaphore->key, strerror(errno));
        return false;
    }
    semaphore->releases_itself = false;
    semaphore->held = -1;  // so that a release reports that it is gone
    return true;
}
