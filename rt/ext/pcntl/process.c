// rt/ext/pcntl/process.c: starting, replacing, awaiting and scheduling processes.
#include "rt/ext/standard/launch.h"

#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rt/ext/pcntl/pcntl.h"
#include "rt/ext/standard/basic_process.h"

static StateKey error_key = {.size = sizeof(int)};

bool pcntl_note(bool is_done) {
    int error = errno;
    if (!is_done) *(int *)request_state(&error_key) = error;
    return is_done;
}

int64_t php_pcntl_get_last_error(void) { return *(int *)request_state(&error_key); }
String *php_pcntl_strerror(int64_t error_code) { return string_from_c(strerror((int)error_code)); }

// Keeps errno, and warns, unless `is_done`.
static bool conclude(bool is_done) {
    if (!pcntl_note(is_done)) builtin_warning("Error %d: %s", errno, strerror(errno));
    return is_done;
}

int64_t php_pcntl_fork(void) {
    pid_t child = fork();
    conclude(child >= 0);
    return child;
}

static Array *describe_usage(const struct rusage *counted) {
    Usage usage;
    platform_translate_usage(counted, &usage);
    return usage_to_array(&usage);
}

int64_t php_pcntl_waitpid(int64_t process_id, Reference *status, int64_t flags, Reference *resource_usage) {
    int outcome = (int)value_to_int(status->value);
    struct rusage usage;
    request_note_outside();
    pid_t child = wait4((pid_t)process_id, &outcome, (int)flags, &usage);
    pcntl_note(child >= 0);
    reference_assign(resource_usage, value_array(child > 0 ? describe_usage(&usage) : array_empty()));
    reference_assign(status, value_int(outcome));
    return child;
}

int64_t php_pcntl_wait(Reference *status, int64_t flags, Reference *resource_usage) {
    return php_pcntl_waitpid(-1, status, flags, resource_usage);
}

bool php_pcntl_waitid(int64_t kind, Value id, Reference *info, int64_t flags, Reference *resource_usage) {
    siginfo_t details = {0};
    struct rusage usage = {0};
    // The C library's function leaves out the usage.
    request_note_outside();
    if (!pcntl_note(syscall(SYS_waitid, (int)kind, (pid_t)value_to_int(id), &details, (int)flags, &usage) == 0))
        return false;
    reference_assign(resource_usage, value_array(describe_usage(&usage)));
    return reference_assign(info, value_array(details.si_signo ? pcntl_signal_details(&details) : array_empty()));
}

bool php_pcntl_wifexited(int64_t status) { return WIFEXITED(status); }
bool php_pcntl_wifstopped(int64_t status) { return WIFSTOPPED(status); }
bool php_pcntl_wifcontinued(int64_t status) { return WIFCONTINUED(status); }
bool php_pcntl_wifsignaled(int64_t status) { return WIFSIGNALED(status); }
Value php_pcntl_wexitstatus(int64_t status) { return value_int(WEXITSTATUS(status)); }
Value php_pcntl_wtermsig(int64_t status) { return value_int(WTERMSIG(status)); }
Value php_pcntl_wstopsig(int64_t status) { return value_int(WSTOPSIG(status)); }

static void add_word(Array *words, OWNED String *word, uint32_t position, const char *what) {
    if (string_has_nul(word) && !has_thrown())
        throw_argument_error(CLASS(ValueError), position, "%s must not contain null bytes", what);
    array_append(words, value_string(word));
}

static String *assignment_of(Key key, Value value) {
    Buffer text = {0};
    String *name = key.string ? string_retain(key.string) : string_from_int(key.index),
           *contents = value_to_string(value);
    buffer_add_string(&text, name);
    buffer_add_byte(&text, '=');
    buffer_add_string(&text, contents);
    string_release(contents);
    string_release(name);
    return buffer_finish(&text);
}

Value php_pcntl_exec(String *path, Array *arguments, Array *variables) {
    Array *words = array_new(0), *assignments = array_new(0);
    array_append(words, value_string(string_retain(path)));
    ARRAY_FOR_EACH(entry, arguments) add_word(words, value_to_string(entry.value), 2, "individual argument");
    ARRAY_FOR_EACH(entry, variables) {
        bool is_name_bad = entry.key.string && string_has_nul(entry.key.string);
        add_word(assignments, assignment_of(entry.key, entry.value), 3,
                 is_name_bad ? "name for environment variable" : "value for environment variable");
    }
    Launch launch = {.words = words, .assignments = builtin_argument_count() > 2 ? assignments : NULL};
    if (!has_thrown() && !pcntl_note(!(errno = launch_in_place_of_this(&launch))))
        builtin_warning("Error has occurred: (errno %d) %s", errno, strerror(errno));
    array_release(assignments);
    array_release(words);
    return VALUE_FALSE;
}

static bool conclude_priority(bool is_done, uint32_t mode_position) {
    if (pcntl_note(is_done)) return true;
    if (errno == EINVAL)
        throw_argument_error(CLASS(ValueError), mode_position, "must be one of PRIO_PGRP, PRIO_USER, or PRIO_PROCESS");
    else
        builtin_warning("Error %d: %s", errno,
                        errno == ESRCH    ? "No process was located using the given parameters"
                        : errno == EACCES ? "Only a super user may attempt to increase the process priority"
                                          : "A process was located, but neither its effective nor real user ID matched "
                                            "the effective user ID of the caller");
    return false;
}

Value php_pcntl_getpriority(Value process_id, int64_t mode) {
    errno = 0;
    int priority = getpriority((int)mode, (id_t)value_to_int(process_id));
    return conclude_priority(!errno, 2) ? value_int(priority) : VALUE_FALSE;
}

bool php_pcntl_setpriority(int64_t priority, Value process_id, int64_t mode) {
    return conclude_priority(setpriority((int)mode, (id_t)value_to_int(process_id), (int)priority) == 0, 3);
}

bool php_pcntl_unshare(int64_t flags) {
    bool is_done = pcntl_note(unshare((int)flags) == 0);
    if (is_done || errno != EINVAL) return conclude(is_done);
    throw_argument_error(CLASS(ValueError), 1,
                         "must be a combination of CLONE_* flags, or at least one flag is unsupported by the kernel");
    return false;
}

static bool conclude_affinity(int status, Value process_id) {
    if (pcntl_note(status == 0) || errno != ESRCH) return conclude(status == 0);
    throw_argument_error(CLASS(ValueError), 1, "invalid process (%" PRId64 ")", value_to_int(process_id));
    return false;
}

Value php_pcntl_getcpuaffinity(Value process_id) {
    cpu_set_t set;
    if (!conclude_affinity(sched_getaffinity((pid_t)value_to_int(process_id), sizeof set, &set), process_id))
        return VALUE_FALSE;
    Array *processors = array_new(0);
    for (int processor = 0; processor < CPU_SETSIZE; processor++)
        if (CPU_ISSET(processor, &set)) array_append(processors, value_int(processor));
    return value_array(processors);
}

bool php_pcntl_setcpuaffinity(Value process_id, Array *processors) {
    cpu_set_t set;
    CPU_ZERO(&set);
    long total = sysconf(_SC_NPROCESSORS_CONF);
    if (!array_count(processors)) throw_argument_error(CLASS(ValueError), 2, "must not be empty");
    ARRAY_FOR_EACH(entry, processors) {
        Key key = entry.value.tag == TAG_STRING ? key_string(entry.value.string) : key_int(entry.value.integer);
        if (entry.value.tag != TAG_STRING && entry.value.tag != TAG_INT)
            throw_argument_error(CLASS(TypeError), 2, "value must be of type int|string, %s given",
                                 value_name(entry.value));
        else if (key.string)
            throw_argument_error(CLASS(ValueError), 2, "cpu id invalid value (%s)", key.string->bytes);
        else if (key.index < 0 || key.index >= total)
            throw_argument_error(CLASS(ValueError), 2, "cpu id must be between 0 and %ld (%" PRId64 ")", total,
                                 key.index);
        if (has_thrown()) return false;
        CPU_SET((size_t)key.index, &set);
    }
    return !has_thrown() &&
           conclude_affinity(sched_setaffinity((pid_t)value_to_int(process_id), sizeof set, &set), process_id);
}

int64_t php_pcntl_getcpu(void) { return sched_getcpu(); }
