// rt/ext/standard/basic_process.c: what a program can learn of its process and machine.
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "rt/core/api.h"
#include "standard_stubs.h"

Value php_getenv(String *name, UNUSED bool local_only) {
    if (!name) return value_array(environment_variables());
    const char *value = getenv(name->bytes);
    return value ? value_from_c(value) : VALUE_FALSE;
}

bool php_putenv(String *assignment) {
    size_t length = strcspn(assignment->bytes, "=");
    if (!length) {
        throw_argument_error(CLASS(ValueError), 1, "must have a valid syntax");
        return false;
    }
    String *name = string_slice(assignment, 0, length);
    int status =
        assignment->bytes[length] ? setenv(name->bytes, assignment->bytes + length + 1, 1) : unsetenv(name->bytes);
    string_release(name);
    return status == 0;
}

int64_t php_memory_get_usage(bool real_usage) { return (int64_t)(real_usage ? heap.reserved : heap.used); }

int64_t php_memory_get_peak_usage(bool real_usage) {
    heap.peak = heap_peak();
    return (int64_t)(real_usage && heap.reserved > heap.peak ? heap.reserved : heap.peak);
}

void php_memory_reset_peak_usage(void) { heap.peak = heap.used; }

Value php_getrusage(int64_t mode) {
    struct rusage usage;
    if (getrusage(mode == 1 ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage) != 0) return VALUE_FALSE;
#define FIELD(name) {#name, usage.name}
    const struct {
        const char *name;
        int64_t value;
    } fields[] = {
        FIELD(ru_oublock),      FIELD(ru_inblock),       FIELD(ru_msgsnd),       FIELD(ru_msgrcv),
        FIELD(ru_maxrss),       FIELD(ru_ixrss),         FIELD(ru_idrss),        FIELD(ru_minflt),
        FIELD(ru_majflt),       FIELD(ru_nsignals),      FIELD(ru_nvcsw),        FIELD(ru_nivcsw),
        FIELD(ru_nswap),        FIELD(ru_utime.tv_usec), FIELD(ru_utime.tv_sec), FIELD(ru_stime.tv_usec),
        FIELD(ru_stime.tv_sec),
    };
#undef FIELD
    Array *result = array_new_hashed(LENGTH_OF(fields));
    for (size_t i = 0; i < LENGTH_OF(fields); i++) array_set_c(result, fields[i].name, value_int(fields[i].value));
    return value_array(result);
}

Value php_sys_getloadavg(void) {
    double loads[3];
    if (getloadavg(loads, LENGTH_OF(loads)) < 0) return VALUE_FALSE;
    Array *result = array_new(LENGTH_OF(loads));
    for (size_t i = 0; i < LENGTH_OF(loads); i++) array_append(result, value_float(loads[i]));
    return value_array(result);
}

String *php_php_uname(String *mode) {
    if (mode->length != 1) {
        throw_argument_error(CLASS(ValueError), 1, "must be a single character");
        return NULL;
    }
    struct utsname names;
    uname(&names);
    switch (mode->bytes[0]) {
    case 'a':
        return string_format("%s %s %s %s %s", names.sysname, names.nodename, names.release, names.version,
                             names.machine);
    case 'm': return string_from_c(names.machine);
    case 'n': return string_from_c(names.nodename);
    case 'r': return string_from_c(names.release);
    case 's': return string_from_c(names.sysname);
    case 'v': return string_from_c(names.version);
    default:
        throw_argument_error(CLASS(ValueError), 1, "must be one of \"a\", \"m\", \"n\", \"r\", \"s\", or \"v\"");
        return NULL;
    }
}

Value php_phpversion(String *extension) {
    return !extension || extension_find(extension) ? value_retain(constant_PHP_VERSION.value) : VALUE_FALSE;
}

Value php_php_sapi_name(void) { return value_retain(constant_PHP_SAPI.value); }

Value php_getmypid(void) { return value_int(getpid()); }

// Of the main script, or of the executable where the script is not on the disk.
static bool stat_script(struct stat *status) {
    const Array *files = request.included_files;
    if (files && array_count(files) && stat(array_key_at(files, array_seek(files, 0)).string->bytes, status) == 0)
        return true;
    return stat("/proc/self/exe", status) == 0;
}

Value php_getmyuid(void) {
    struct stat status;
    return value_int(stat_script(&status) ? status.st_uid : getuid());
}

Value php_getmygid(void) {
    struct stat status;
    return value_int(stat_script(&status) ? status.st_gid : getgid());
}

Value php_getmyinode(void) {
    struct stat status;
    return stat_script(&status) ? value_int((int64_t)status.st_ino) : VALUE_FALSE;
}

Value php_getlastmod(void) {
    struct stat status;
    return stat_script(&status) ? value_int(status.st_mtime) : VALUE_FALSE;
}
