// rt/core/request/lifecycle.c: a program's run, from start-up to shutdown.
//
// The run is a list of steps. A fatal error goes on to the next step on a fresh stack. The stack that it leaves is
// kept, because the global variables still live in the frames there.
#include "rt/core/request/image.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/memory/heap.h"
#include "rt/core/memory/sanitizers.h"
#include "rt/core/memory/stack.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/output.h"
#include "rt/core/values/resource.h"

enum { SMALLEST_STACK = 4 << 20, FAILURE_STATUS = 255 };
#define LARGEST_STACK ((size_t)4 << 30)

static void apply_settings(void) {
    ini_accept_MEMORY_LIMIT(ini_string(INI_MEMORY_LIMIT), INI_STAGE_STARTUP);
    for (uint32_t i = 0; i < request.image->setting_count; i++)
        ini_apply(request.image->settings[i], strlen(request.image->settings[i]));
    for (const char *line = getenv("TUSK_INI"); line && *line; line += strspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        if (length) ini_apply(line, length);
        line += length;
    }
}

static void require_setting(Setting setting) {
    if (!*ini_text(setting)) return;
    if (!unit_exists(ini_string(setting))) {
        raise_warning("Unknown: Failed to open stream: No such file or directory");
        fatal_error("Failed opening required '%s' (include_path='%s')", ini_text(setting), ini_text(INI_INCLUDE_PATH));
    }
    value_release(unit_include(ini_string(setting), REQUIRE));
}

static void run_entry(void) {
    const Image *image = request.image;
    if (image->unit_count) {
        unit_run_as_main(image->units[0]);
        return;
    }
    String *path = string_from_c(image->script_name), *resolved = image->evaluator->resolve_path(path);
    Unit *unit = resolved ? image->evaluator->compile_file(path, resolved, INCLUDE_NONE) : NULL;
    string_release(resolved);
    string_release(path);
    if (unit) {
        unit_run_as_main(unit);
    } else if (!has_thrown()) {
        output_format("Could not open input file: %s\n", image->script_name);
        request.exit_status = 1;
    }
}

static void run_scripts(void) {
    apply_settings();
    require_setting(INI_AUTO_PREPEND_FILE);
    if (exception_handle_uncaught()) run_entry();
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
        Value *slot = array_slot_at(request.globals, position);
        if (slot->tag == TAG_INDIRECT) slot = slot->indirect;
        if (slot->tag != TAG_OBJECT || slot->counted->refs != 1) continue;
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

static void finish_states(void) {
    for (StateKey *key; (key = request.states);) {
        request.states = key->next;
        if (key->finish) key->finish(key->state);
    }
}

static void end_output(void) {
    output_end_all();
    if (output_start.announce) output_send_headers();
}

static void (*const steps[])(void) = {
    run_scripts, run_shutdown_functions, run_destructors, end_output, resources_close_all, finish_states,
};

static struct {
    size_t next_step;
    Stack stack;
} run;

static void run_steps(void) {
    while (run.next_step < LENGTH_OF(steps)) {
        steps[run.next_step++]();
        exception_handle_uncaught();
    }
}

static void run_on_fresh_stack(void) {
    if (!stack_map(&run.stack, LARGEST_STACK, SMALLEST_STACK)) {
        perror("Cannot allocate a stack");
        exit(FAILURE_STATUS);
    }
    stack_set_current(&run.stack);
    stack_run(&run.stack, run_steps);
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

int image_run(const Image *image, int argument_count, char **arguments) {
    request.image = image;
    request.argument_count = argument_count;
    request.arguments = arguments;
    request.start_time = seconds_since_epoch();
    if (collects_always()) heap.next_collection = 0;
    signal(SIGPIPE, SIG_IGN);
    run_on_fresh_stack();
    check_for_leaks();
    return request.exit_status;
}
