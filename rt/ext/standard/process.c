// rt/ext/standard/process.c: proc_open(), and the process that it starts.
#include <errno.h>

#include "rt/ext/standard/launch.h"
#include "rt/ext/standard/process_channels.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/platform/child.h"
#include "rt/platform/system.h"
#include "standard_stubs.h"

typedef struct Process {
    ChildId id;
    String *command;
    Array *streams;
    ChildState state;  // as last seen
} Process;

static bool has_exited(const Process *process) { return process->state.phase == CHILD_EXITED; }

// An exit is remembered.
static ChildState update(Process *process, ChildState (*ask)(ChildId child)) {
    if (!has_exited(process)) process->state = ask(process->id);
    return process->state;
}

static void close_streams(const Process *process) {
    ARRAY_FOR_EACH(entry, process->streams) {
        if (stream_of(entry.value) && !stream_of(entry.value)->protection) resource_close(entry.value.resource);
    }
}

static void destroy(void *data) {
    Process *process = data;
    close_streams(process);
    update(process, platform_check_child);
    array_release(process->streams);
    string_release(process->command);
    heap_free(process);
}

static const ResourceKind process_resource = {"process", destroy};

static Array *command_words(Value command) {
    Array *words = array_new(0);
    if (command.tag == TAG_STRING) return words;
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

static int spawn(const Launch *launch, const Channels *channels, ChildId *id) {
    Redirection *redirections = heap_allocate(heap_checked_size(channels->count, sizeof(Redirection), 1));
    for (size_t i = 0; i < channels->count; i++)
        redirections[i] = (Redirection){channels->items[i].child, channels->items[i].target};
    int error = launch_spawn(launch, redirections, channels->count, id);
    heap_free(redirections);
    return error;
}

// A program that cannot be executed still gives a process, except on Windows.
static ChildId start(const Launch *launch, const Channels *channels) {
    ChildId id;
    int error = spawn(launch, channels, &id);
    if (!error) return id;
    if (PLATFORM_IS_WINDOWS) return builtin_warning("CreateProcess failed: %s", strerror(error)), -1;
    id = platform_start_failed_child();
    builtin_warning("%s failed: %s", id < 0 ? "Fork" : "Exec", strerror(id < 0 ? errno : error));
    return id;
}

Value php_proc_open(Value command, Array *descriptor_spec, Reference *pipes, String *cwd, Array *env_vars,
                    Array *options) {
    const Value *bypasses_shell = options ? array_find_c(options, "bypass_shell") : NULL;
    Array *words = command_words(command), *assignments = env_vars && !has_thrown() ? assignments_of(env_vars) : NULL;
    Launch launch = {command.tag == TAG_STRING ? command.string : NULL, words, assignments, cwd,
                     bypasses_shell && value_to_bool(value_deref(*bypasses_shell))};
    Channels channels = {0};
    Value result = VALUE_FALSE;
    if (channels_open(&channels, has_thrown() ? &empty_array : descriptor_spec) && !has_thrown()) {
        String *name = command.tag == TAG_STRING ? command.string : array_find_int(words, 0)->string;
        ChildId id = start(&launch, &channels);
        if (id > 0) {
            Process *process = heap_allocate(sizeof(Process));
            *process = (Process){id, string_retain(name), .streams = channels_take_streams(&channels)};
            result = value_resource(resource_new(&process_resource, process));
            reference_assign(pipes, value_array(array_retain(process->streams)));
        }
    }
    channels_close(&channels);
    array_release(assignments);
    array_release(words);
    return result;
}

int64_t php_proc_close(Value handle) {
    Process *process = resource_argument(handle, 1, &process_resource);
    if (process) close_streams(process);
    if (!process || !handle.resource->kind) return -1;
    int status = update(process, platform_await_child).status;
    resource_close(handle.resource);
    stat_cache_clear();
    return status;
}

bool php_proc_terminate(Value handle, int64_t signal) {
    const Process *process = resource_argument(handle, 1, &process_resource);
    return process && !has_exited(process) && platform_signal_child(process->id, (int)signal);
}

Array *php_proc_get_status(Value handle) {
    Process *process = resource_argument(handle, 1, &process_resource);
    if (!process) return NULL;
    ChildState state = update(process, platform_check_child);
    bool is_signaled = state.phase == CHILD_KILLED, is_stopped = state.phase == CHILD_STOPPED;
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "command", value_string(string_retain(process->command)));
    array_set_c(fields, "pid", value_int(process->id));
    array_set_c(fields, "cached", value_bool(has_exited(process)));
    array_set_c(fields, "running", value_bool(state.phase == CHILD_RUNNING || is_stopped));
    array_set_c(fields, "signaled", value_bool(is_signaled));
    array_set_c(fields, "stopped", value_bool(is_stopped));
    array_set_c(fields, "exitcode", value_int(has_exited(process) ? state.status : -1));
    array_set_c(fields, "termsig", value_int(is_signaled ? state.signal : 0));
    array_set_c(fields, "stopsig", value_int(is_stopped ? state.signal : 0));
    return fields;
}
