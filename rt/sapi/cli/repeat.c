// rt/sapi/cli/repeat.c: runs a program several times in one process, as a server would, to test and time the reset.
#include <stdlib.h>

#include "rt/core/request/image.h"
#include "rt/core/request/lifecycle.h"
#include "rt/platform/program.h"
#include "rt/platform/system.h"
#include "rt/sapi/cli/console.h"

static PER_PROCESS const char *interlude_path, *separator;

static void run_interlude(void) {
    Unit *unit = unit_load_script(interlude_path);
    if (unit) unit_run_as_main(unit, true);
}

static bool discard_output(UNUSED const char *bytes, UNUSED size_t length) { return true; }

static void run_between(const Host *host) {
    Host other = *host;
    other.run_script = run_interlude;
    other.write_output = discard_output;
    other.configure = console_host.configure;
    if (interlude_path) {
        request_run(&other);
        request_reset();
    }
    if (!separator) return;
    host->write_output(separator, strlen(separator));
    console_rewind_input();
}

// Neither the program nor its children see it.
static const char *take_variable(const char *name) {
    const char *value = platform_trusted_variable(name);
    if (value) unsetenv(name);
    return value;
}

int console_run(const Host *host) {
    const char *count_text = take_variable("TUSK_REPEAT");
    long count = count_text ? strtol(count_text, NULL, 10) : 1;
    if (count <= 1 || PLATFORM_IS_WINDOWS) return request_run(host);
    interlude_path = take_variable("TUSK_REPEAT_BETWEEN");
    separator = take_variable("TUSK_REPEAT_SEPARATOR");
    process_expect_many_requests();
    for (long process = platform_process_id(); --count;) {
        int status = request_run(host);
        if (platform_process_id() != process) return status;  // a child that the program forked
        request_reset();
        run_between(host);
    }
    return request_run(host);
}
