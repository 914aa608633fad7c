// rt/core/request/lifecycle.c: a program's run, from start-up to shutdown.
//
// The run is a list of steps. A fatal error goes on to the next step on a fresh stack. The stack that it leaves is
// kept, because the global variables still live in the frames there.
#include "rt/core/request/lifecycle.h"

#include <stdio.h>
#include <stdlib.h>

#include "rt/core/files/state_folder.h"
#include "rt/core/library/system.h"
#include "rt/core/memory/heap.h"
#include "rt/core/memory/sanitizers.h"
#include "rt/core/memory/stack.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/ini_core.h"
#include "rt/core/request/output.h"
#include "rt/core/values/resource.h"
#include "rt/platform/program.h"
#include "rt/platform/surroundings.h"
#include "rt/platform/system.h"

enum { SMALLEST_STACK = 4 << 20, FIRST_STACK_SHARE = 4, LATER_STACK_SHARE = 64, FAILURE_STATUS = 255 };
#define LARGEST_STACK ((size_t)4 << 30)

static void apply_settings(void) {
    ini_start_memory_limit();
    for (const char *const *setting = request.host->defaults; setting && *setting; setting++)
        ini_apply(*setting, strlen(*setting));
    for (uint32_t i = 0; i < request.image->setting_count; i++)
        ini_apply(request.image->settings[i], strlen(request.image->settings[i]));
    request.host->configure();
}

static void require_setting(Setting setting) {
    if (!*ini_text(setting) || request.host->skips_added_files) return;
    if (!unit_exists(ini_string(setting))) {
        raise_warning("Unknown: Failed to open stream: No such file or directory");
        fatal_error("Failed opening required '%s' (include_path='%s')", ini_text(setting), ini_text(INI_INCLUDE_PATH));
    }
    value_release(unit_include(ini_string(setting), REQUIRE));
}

static PER_REQUEST void (*before_script)(void);
static PER_REQUEST void (*after_output)(void);

void request_before_script(void (*run)(void)) { before_script = run; }
void request_after_output(void (*run)(void)) { after_output = run; }

static void run_scripts(void) {
    apply_settings();
    if (!request.host->web) output_start.has_happened = false;  // complaints about settings are not the script's output
    if (before_script) before_script();
    require_setting(INI_AUTO_PREPEND_FILE);
    if (exception_handle_uncaught()) request.host->run_script();
    if (exception_handle_uncaught()) require_setting(INI_AUTO_APPEND_FILE);
}

static void run_shutdown_functions(void) {
    if (request.run_shutdown_functions) request.run_shutdown_functions();
}

// Returns whether it removed any. Those that alone hold an object go first, the newest first.
static bool remove_object_globals(void) {
    bool has_removed = false;
    for (uint32_t position = array_end(request.globals);
         (position = array_seek_back(request.globals, position)) != NO_POSITION;) {
        const Value *slot = array_slot_at(request.globals, position);
        // One that is still indirect is in a frame that a fatal error cut short, which a fast version may have left
        // stale.
        if (slot->tag != TAG_OBJECT || counted_holders(slot->counted) != 1) continue;
        Key key = array_key_at(request.globals, position);
        String *name = key.string ? string_retain(key.string) : string_from_int(key.index);
        variables_unset(request.globals, name);
        string_release(name);
        if (!exception_handle_uncaught()) request_abort_destructors();
        has_removed = true;
    }
    return has_removed;
}

static void run_destructors(void) {
    while (request.globals && remove_object_globals()) {
    }
    // Objects that destructors make must come later in the order, so no id is reused.
    for (uint32_t id = 1; id < object_id_limit(); id++) {
        Object *object = object_with_id(id);
        if (!object || (!object->class->magic.destruct && !object->class->handlers->destruct)) continue;
        request.free_object_id = 0;
        object_run_destructor(object);
        if (!exception_handle_uncaught()) request_abort_destructors();
    }
}

// A step apart from the output's, since a client is owed a response even if an output handler ends in a fatal error.
static void send_headers(void) {
    if (output_start.announce || request.host->web) output_send_headers();
}

static void run_after_output(void) {
    if (after_output) after_output();
}

static PER_REQUEST bool must_clear_objects;

void request_clear_objects_at_end(void) { must_clear_objects = true; }

// No PHP code runs in this, since nothing is destructed and every resource has been closed.
static void free_outside_memory(void) {
    if (!undo_is_kept && !must_clear_objects) return;
    request.skips_destructors = true;
    for (uint32_t id = 1; id < object_id_limit(); id++) {
        Object *object = object_with_id(id);
        if (object && object->class->handlers->holds_outside_memory) object_clear(object_retain(object));
    }
}

static const struct {
    void (*run)(void);
    bool is_resumed;  // after a fatal error it goes on with what is left
} steps[] = {
    {run_scripts, false},          {run_shutdown_functions, false},
    {run_destructors, false},      {output_end_all, false},
    {send_headers, true},          {run_after_output, false},
    {resources_close_all, true},   {free_outside_memory, true},
    {request_states_finish, true},
};

static PER_REQUEST size_t next_step;
// By the number of fatal errors so far. The last serves for all further ones.
static PER_PROCESS Stack stacks[LENGTH_OF(steps)];

static void run_steps(void) {
    while (next_step < LENGTH_OF(steps)) {
        size_t step = next_step;
        next_step += !steps[step].is_resumed;
        steps[step].run();
        exception_handle_uncaught();
        next_step = step + 1;
    }
}

static void run_on_fresh_stack(void) {
    Stack *stack = &stacks[request.abort_count < LENGTH_OF(stacks) ? request.abort_count : LENGTH_OF(stacks) - 1];
    size_t share = request.abort_count ? LATER_STACK_SHARE : FIRST_STACK_SHARE;
    if (!stack->base && !stack_map(stack, LARGEST_STACK, SMALLEST_STACK, share)) {
        perror("Cannot allocate a stack");
        exit(FAILURE_STATUS);
    }
    stack_set_current(stack);
    stack_run(stack, run_steps);
}

void request_abort(void) {
    request.frame = NULL;
    request.exception = NULL;
    request.abort_count++;
    run_on_fresh_stack();
    abort();
}

void request_abort_destructors(void) {
    for (uint32_t id = 1; id < object_id_limit(); id++)
        if (object_with_id(id)) object_with_id(id)->header.flags |= OBJECT_DESTRUCTED;
    request_abort();
}

void process_start(const Image *image, const Host *host) {
    request.image = image;
    request.host = host;
    if (PLATFORM_IS_WINDOWS) system_become_windows();
    platform_survive_broken_pipes();
    if (image->files.has_contents || image->php_command) state_folder_choose();
}

int request_run(const Host *host) {
    request.host = host;
    request.start_time = seconds_since_epoch();
    if (collects_always()) heap.next_collection = 0;
    run_on_fresh_stack();
    check_for_leaks();
    return request.exit_status;
}

void process_expect_many_requests(void) {
    surroundings_keep();
    lifetime_keep_first_state();
}

void request_reset(void) {
    request_states_reset();
    stack_trim(&stacks[0]);
    for (size_t i = 0; request.abort_count && i < LENGTH_OF(stacks); i++)
        if (stacks[i].base) stack_unmap(&stacks[i]);  // with the frames that were abandoned
    surroundings_restore();
    size_t heap_size = heap.used;
    heap_reset();
    lifetime_restore_first_state(heap_size);
}
