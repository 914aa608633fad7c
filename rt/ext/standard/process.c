// rt/ext/standard/process.c: proc_open(), and the process that it starts.
#include "rt/ext/standard/process.h"

#include <errno.h>
#include <paths.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rt/ext/standard/process_channels.h"
#include "rt/ext/standard/stream/plain.h"
#include "standard_stubs.h"

enum { CANNOT_EXECUTE = 127 };

typedef struct Process {
    pid_t id;
    String *command;
    Array *streams;
    bool has_exited;  // and `status` is how
    int status;
} Process;

char **c_strings(const Array *strings) {
    char **vector = heap_allocate(heap_checked_size(array_count(strings), sizeof *vector, sizeof *vector)),
         **next = vector;
    ARRAY_FOR_EACH(entry, strings) *next++ = entry.value.string->bytes;
    *next = NULL;
    return vector;
}

// As waitpid(), but an exit is remembered.
static pid_t await(Process *process, int options) {
    if (process->has_exited) return process->id;
    pid_t id;
    while ((id = waitpid(process->id, &process->status, options)) < 0 && errno == EINTR) continue;
    process->has_exited = id > 0 && WIFEXITED(process->status);
    return id;
}

static void close_streams(const Process *process) {
    ARRAY_FOR_EACH(entry, process->streams) {
        if (stream_of(entry.value) && !stream_of(entry.value)->protection) resource_close(entry.value.resource);
    }
}

static void destroy(void *data) {
    Process *process = data;
    close_streams(process);
    await(process, WNOHANG);
    array_release(process->streams);
    string_release(process->command);
    heap_free(process);
}

static const ResourceKind process_resource = {"process", destroy};

static Array *command_words(Value command) {
    Array *words = array_new(0);
    if (command.tag == TAG_STRING) {
        array_append(words, value_from_c("sh"));
        array_append(words, value_from_c("-c"));
        array_append(words, value_retain(command));
        return words;
    }
    if (!array_count(command.array)) throw_argument_error(CLASS(ValueError), 1, "must not be empty");
    ARRAY_FOR_EACH(entry, command.array) {
        String *word = value_to_string(entry.value);
        array_append(words, value_string(word));
        if (has_thrown()) break;
        if (array_count(words) == 1 && !word->length)
            throw_error(CLASS(ValueError), "First element must contain a non-empty program name");
        else if (string_has_nul(word))
            throw_error(CLASS(ValueError), "Command array element %u contains a null byte", array_count(words));
        if (has_thrown()) break;
    }
    return words;
}

static Array *assignments_of(const Array *variables) {
    Array *assignments = array_new(0);
    ARRAY_FOR_EACH(entry, variables) {
        String *value = value_to_string(entry.value), *name = entry.key.string;
        if (value->length)
            array_append(assignments,
                         value_string(name && name->length ? string_format("%s=%s", name->bytes, value->bytes)
                                                           : string_retain(value)));
        string_release(value);
    }
    return assignments;
}

typedef struct Launch {
    const char *program;
    Array *words, *assignments;  // the latter is NULL to inherit the environment
    const String *directory;
    Channels channels;
} Launch;

static int spawn(const Launch *launch, pid_t *id) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    for (size_t i = 0; i < launch->channels.count && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, launch->channels.items[i].child,
                                                 launch->channels.items[i].target);
    // As in PHP, a directory that cannot be entered is ignored.
    if (!error && launch->directory && access(launch->directory->bytes, X_OK) == 0)
        error = posix_spawn_file_actions_addchdir_np(&actions, launch->directory->bytes);
    char **arguments = c_strings(launch->words),
         **environment = launch->assignments ? c_strings(launch->assignments) : NULL;
    if (!error)
        error = posix_spawnp(id, launch->program, &actions, NULL, arguments, environment ? environment : environ);
    heap_free(environment);
    heap_free(arguments);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// A program that cannot be executed still gives a process, which exits as a shell would.
static pid_t start(const Launch *launch) {
    pid_t id;
    int error = spawn(launch, &id);
    if (!error) return id;
    id = fork();
    if (!id) _exit(CANNOT_EXECUTE);
    builtin_warning("%s failed: %s", id < 0 ? "Fork" : "Exec", strerror(id < 0 ? errno : error));
    return id;
}

Value php_proc_open(Value command, Array *descriptor_spec, Reference *pipes, String *cwd, Array *env_vars,
                    UNUSED Array *options) {
    Launch launch = {.words = command_words(command), .directory = cwd};
    launch.assignments = env_vars && !has_thrown() ? assignments_of(env_vars) : NULL;
    Value result = VALUE_FALSE;
    if (channels_open(&launch.channels, has_thrown() ? &empty_array : descriptor_spec) && !has_thrown()) {
        String *name = command.tag == TAG_STRING ? command.string : array_find_int(launch.words, 0)->string;
        launch.program = command.tag == TAG_STRING ? _PATH_BSHELL : name->bytes;
        pid_t id = start(&launch);
        if (id > 0) {
            Process *process = heap_allocate(sizeof(Process));
            *process = (Process){id, string_retain(name), .streams = channels_take_streams(&launch.channels)};
            result = value_resource(resource_new(&process_resource, process));
            reference_assign(pipes, value_array(array_retain(process->streams)));
        }
    }
    channels_close(&launch.channels);
    array_release(launch.assignments);
    array_release(launch.words);
    return result;
}

int64_t php_proc_close(Value handle) {
    Process *process = resource_argument(handle, 1, &process_resource);
    if (process) close_streams(process);
    if (!process || !handle.resource->kind) return -1;
    int status = await(process, 0) < 0 ? -1 : process->has_exited ? WEXITSTATUS(process->status) : process->status;
    resource_close(handle.resource);
    stat_cache_clear();
    return status;
}

bool php_proc_terminate(Value handle, int64_t signal) {
    const Process *process = resource_argument(handle, 1, &process_resource);
    return process && !process->has_exited && kill(process->id, (int)signal) == 0;
}

Array *php_proc_get_status(Value handle) {
    Process *process = resource_argument(handle, 1, &process_resource);
    if (!process) return NULL;
    pid_t id = await(process, WNOHANG | WUNTRACED);
    bool is_signaled = id > 0 && WIFSIGNALED(process->status), is_stopped = id > 0 && WIFSTOPPED(process->status);
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "command", value_string(string_retain(process->command)));
    array_set_c(fields, "pid", value_int(process->id));
    array_set_c(fields, "cached", value_bool(process->has_exited));
    array_set_c(fields, "running", value_bool(!id || is_stopped));
    array_set_c(fields, "signaled", value_bool(is_signaled));
    array_set_c(fields, "stopped", value_bool(is_stopped));
    array_set_c(fields, "exitcode", value_int(process->has_exited ? WEXITSTATUS(process->status) : -1));
    array_set_c(fields, "termsig", value_int(is_signaled ? WTERMSIG(process->status) : 0));
    array_set_c(fields, "stopsig", value_int(is_stopped ? WSTOPSIG(process->status) : 0));
    return fields;
}
