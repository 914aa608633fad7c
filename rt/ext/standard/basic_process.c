// rt/ext/standard/basic_process.c: what a program can learn of its process and machine.
#include <errno.h>
#include <stdlib.h>

#include "rt/core/library/offer.h"
#include "rt/ext/api.h"
#include "rt/ext/standard/basic_process.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/platform/file.h"
#include "rt/platform/machine.h"
#include "rt/platform/program.h"
#include "rt/platform/title.h"
#include "rt/platform/users.h"
#include "standard_stubs.h"

int64_t php_memory_get_usage(bool real_usage) { return (int64_t)(real_usage ? heap_reserved() : heap.used); }

int64_t php_memory_get_peak_usage(bool real_usage) {
    heap.peak = heap_peak();
    return (int64_t)(real_usage && heap_reserved() > heap.peak ? heap_reserved() : heap.peak);
}

void php_memory_reset_peak_usage(void) { heap.peak = heap.used; }

Array *usage_to_array(const Usage *usage) {
    Array *result = array_new_hashed(LENGTH_OF(usage->counts));
    for (const struct UsageCount *count = usage->counts; count->name; count++)
        array_set_c(result, count->name, value_int(count->value));
    return result;
}

Value php_getrusage(int64_t mode) {
    Usage usage;
    return platform_usage(mode == 1, &usage) ? value_array(usage_to_array(&usage)) : VALUE_FALSE;
}

Value php_sys_getloadavg(void) {
    double loads[3];
    if (!platform_load_averages(loads)) return VALUE_FALSE;
    Array *result = array_new(LENGTH_OF(loads));
    for (size_t i = 0; i < LENGTH_OF(loads); i++) array_append(result, value_float(loads[i]));
    return value_array(result);
}

String *php_php_uname(String *mode) {
    if (mode->length != 1) {
        throw_argument_error(CLASS(ValueError), 1, "must be a single character");
        return NULL;
    }
    MachineNames names;
    platform_machine_names(&names);
    switch (mode->bytes[0]) {
    case 'a':
        return string_format("%s %s %s %s %s", names.system, names.host, names.release, names.version, names.processor);
    case 'm': return string_from_c(names.processor);
    case 'n': return string_from_c(names.host);
    case 'r': return string_from_c(names.release);
    case 's': return string_from_c(names.system);
    case 'v': return string_from_c(names.version);
    default:
        throw_argument_error(CLASS(ValueError), 1, "must be one of \"a\", \"m\", \"n\", \"r\", \"s\", or \"v\"");
        return NULL;
    }
}

Value php_phpversion(String *extension) {
    if (!extension) return value_retain(constant_PHP_VERSION.value);
    return extension_find(extension) ? value_string(extension_version(extension_find(extension))) : VALUE_FALSE;
}

Value php_php_sapi_name(void) { return compute_PHP_SAPI(); }

Value php_getmypid(void) { return value_int(platform_process_id()); }

// Of the main script, or of the executable where the script is not on the disk.
static bool stat_script(FileStatus *status) {
    const Array *files = request.included_files;
    if (files && array_count(files) && disk_stat(array_key_at(files, array_seek(files, 0)).string->bytes, status) == 0)
        return true;
    return platform_status(platform_executable_path(), status);
}

Value php_getmyuid(void) {
    FileStatus status;
    return value_int(stat_script(&status) ? status.user : platform_real_identity().user);
}

String *php_get_current_user(void) {
    const UserAccount *user = platform_user_with_id((uint32_t)php_getmyuid().integer);
    return string_from_c(user ? user->name : "");
}

Value php_getmygid(void) {
    FileStatus status;
    return value_int(stat_script(&status) ? status.group : platform_real_identity().group);
}

Value php_getmyinode(void) {
    FileStatus status;
    return stat_script(&status) ? value_int((int64_t)status.inode) : VALUE_FALSE;
}

Value php_getlastmod(void) {
    FileStatus status;
    return stat_script(&status) ? value_int(status.modified) : VALUE_FALSE;
}

static void restore_title(UNUSED void *state) { platform_restore_title(); }

static StateKey title_key = {.size = sizeof(String *), .finish = restore_title};

bool php_cli_set_process_title(String *title) {
    String **kept = request_state(&title_key);
    if (!platform_set_title(title->bytes)) {
        builtin_warning("cli_set_process_title had an error: Too long");
        return false;
    }
    string_release(*kept);
    *kept = string_from_c(title->bytes);
    return true;
}

String *php_cli_get_process_title(void) {
    String *title = *(String **)request_state(&title_key);
    return title ? string_retain(title) : string_empty();
}

bool php_proc_nice(int64_t priority) {
    if (platform_lower_priority((int)priority)) return true;
    builtin_warning("Only a super user may attempt to increase the priority of a process");
    return false;
}

int64_t php_ftok(String *filename, String *project_id) {
    if (!filename->length) {
        throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    } else if (project_id->length != 1) {
        builtin_warning("Project identifier is invalid");
    } else if (basedir_allows(filename->bytes)) {
        String *real = disk_system_path(filename->bytes, true);
        int64_t key = real ? platform_sharing_key(real->bytes, project_id->bytes[0]) : -1;
        if (key == -1) builtin_warning("ftok() failed - %s", strerror(errno));
        string_release(real);
        return key;
    }
    return -1;
}
