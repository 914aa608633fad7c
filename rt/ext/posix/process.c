// rt/ext/posix/process.c: processes, their limits, and the system.
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "rt/ext/posix/posix.h"
#include "rt/platform/surroundings.h"

static StateKey error_key = {.size = sizeof(int)};

bool posix_note(bool is_done) {
    int error = errno;
    if (!is_done) *(int *)request_state(&error_key) = error;
    return is_done;
}

int64_t php_posix_get_last_error(void) { return *(int *)request_state(&error_key); }
String *php_posix_strerror(int64_t error_code) { return string_from_c(strerror((int)error_code)); }

static bool is_process_id(int64_t id, int64_t lowest, uint32_t position) {
    if (id < lowest || id > INT_MAX)
        throw_argument_error(CLASS(ValueError), position, "must be between %" PRId64 " and %d", lowest, INT_MAX);
    return !has_thrown();
}

bool php_posix_kill(int64_t process_id, int64_t signal) {
    return is_process_id(process_id, INT_MIN, 1) && posix_note(kill((pid_t)process_id, (int)signal) == 0);
}

int64_t php_posix_getpid(void) { return getpid(); }
int64_t php_posix_getppid(void) { return getppid(); }
int64_t php_posix_getpgrp(void) { return getpgrp(); }
int64_t php_posix_setsid(void) { return setsid(); }
Value php_posix_getpgid(int64_t process_id) { return posix_number(getpgid((pid_t)process_id)); }
Value php_posix_getsid(int64_t process_id) {
    return is_process_id(process_id, 0, 1) ? posix_number(getsid((pid_t)process_id)) : VALUE_NULL;
}

bool php_posix_setpgid(int64_t process_id, int64_t group_id) {
    return is_process_id(process_id, 0, 1) && is_process_id(group_id, 0, 2) &&
           posix_note(setpgid((pid_t)process_id, (pid_t)group_id) == 0);
}

Value php_posix_uname(void) {
    struct utsname names;
    if (!posix_note(uname(&names) == 0)) return VALUE_FALSE;
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "sysname", value_from_c(names.sysname));
    array_set_c(fields, "nodename", value_from_c(names.nodename));
    array_set_c(fields, "release", value_from_c(names.release));
    array_set_c(fields, "version", value_from_c(names.version));
    array_set_c(fields, "machine", value_from_c(names.machine));
    array_set_c(fields, "domainname", value_from_c(names.domainname));
    return value_array(fields);
}

Value php_posix_times(void) {
    struct tms spent;
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "ticks", value_int(times(&spent)));
    array_set_c(fields, "utime", value_int(spent.tms_utime));
    array_set_c(fields, "stime", value_int(spent.tms_stime));
    array_set_c(fields, "cutime", value_int(spent.tms_cutime));
    array_set_c(fields, "cstime", value_int(spent.tms_cstime));
    return value_array(fields);
}

int64_t php_posix_sysconf(int64_t name) { return sysconf((int)name); }

static Value limit_value(rlim_t limit) {
    return limit == RLIM_INFINITY ? value_from_c("unlimited") : value_int((int64_t)limit);
}

static Array *all_limits(void) {
#define LIMIT(resource, name) {RLIMIT_##resource, "soft " name, "hard " name}
    static const struct {
        int resource;
        const char *soft, *hard;
    } limits[] = {LIMIT(CORE, "core"),      LIMIT(DATA, "data"),       LIMIT(STACK, "stack"),     LIMIT(AS, "totalmem"),
                  LIMIT(RSS, "rss"),        LIMIT(NPROC, "maxproc"),   LIMIT(MEMLOCK, "memlock"), LIMIT(CPU, "cpu"),
                  LIMIT(FSIZE, "filesize"), LIMIT(NOFILE, "openfiles")};
#undef LIMIT
    Array *fields = array_new_hashed(2 * LENGTH_OF(limits));
    for (size_t i = 0; i < LENGTH_OF(limits); i++) {
        struct rlimit limit;
        getrlimit(limits[i].resource, &limit);
        array_set_c(fields, limits[i].soft, limit_value(limit.rlim_cur));
        array_set_c(fields, limits[i].hard, limit_value(limit.rlim_max));
    }
    return fields;
}

Value php_posix_getrlimit(Value resource) {
    if (resource.tag != TAG_INT) return value_array(all_limits());
    struct rlimit limit;
    if (!posix_note(getrlimit((int)resource.integer, &limit) == 0)) return VALUE_FALSE;
    Array *pair = array_new(2);
    array_append(pair, limit_value(limit.rlim_cur));
    array_append(pair, limit_value(limit.rlim_max));
    return value_array(pair);
}

bool php_posix_setrlimit(int64_t resource, int64_t soft_limit, int64_t hard_limit) {
    if (soft_limit < -1 || hard_limit < -1)
        throw_argument_error(CLASS(ValueError), soft_limit < -1 ? 2 : 3, "must be greater or equal to -1");
    else if (hard_limit > -1 && soft_limit > hard_limit)
        throw_argument_error(CLASS(ValueError), 2, "must be lower or equal to %" PRId64, hard_limit);
    surroundings_note_change(SURROUNDING_LIMITS);
    return !has_thrown() &&
           posix_note(setrlimit((int)resource, &(struct rlimit){(rlim_t)soft_limit, (rlim_t)hard_limit}) == 0);
}
