// rt/sapi/site/supervisor.c: the process that was started. It reads no client's bytes, and keeps the others running.
//
// To upgrade, it becomes the new executable, and so keeps its id and its children. The listening sockets stay open all
// along, and the old front is told to finish only as the new one starts.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/files/freshness.h"
#include "rt/core/library/offer.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/lifecycle.h"
#include "rt/ext/web/gateway.h"
#include "rt/platform/clock.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/family.h"
#include "rt/platform/program.h"
#include "rt/platform/surroundings.h"
#include "rt/sapi/cli/console.h"
#include "rt/sapi/front/front.h"
#include "rt/sapi/site/account.h"
#include "rt/sapi/site/channel.h"
#include "rt/sapi/site/listeners.h"
#include "rt/sapi/site/server.h"

// The first has the listeners, the old front's control socket and the old children. Under the second, it only checks
// that it could start.
#define HANDOVER_VARIABLE "TUSK_HANDOVER_1"
#define TRIAL_VARIABLE "TUSK_HANDOVER_TRIAL"

enum { SMALLEST_BODY_LIMIT = 32 << 20, RETRY_MILLISECONDS = 100, TRIAL_MILLISECONDS = 10000, TRIAL_PASSED = 86 };

typedef struct Member {
    ChildId id;  // zero while it is missing
    uint64_t start;
} Member;

static PER_PROCESS struct {
    int listeners[SERVICE_COUNT];
    int control;  // closing it tells the front to finish
    Member front, *workers;
    size_t worker_count;
    Bytes elders;  // the ChildIds of earlier executables
} family = {.control = -1};

// Starting members.

// A front that fails at once, or a worker, is not started again in a tight loop.
static bool is_due(const Member *member) {
    return !member->id && platform_coarse_milliseconds() >= member->start + RETRY_MILLISECONDS;
}

// True in the child.
static bool fork_member(Member *member) {
    *member = (Member){platform_fork_member(), platform_coarse_milliseconds()};
    if (member->id < 0) server_log("cannot start a process: %s", strerror(errno));
    if (member->id < 0) return member->id = 0, false;
    if (member->id) return false;
    platform_close(family.control);
    if (!account_enter()) _Exit(EXIT_FAILURE);
    return true;
}

static void start_front(void) {
    int ends[2];
    if (!platform_open_duplex(ends)) return;
    platform_close(family.control);
    family.control = ends[0];
    if (fork_member(&family.front)) front_run(family.listeners, ends[1]);
    platform_close(ends[1]);
}

// Under a worker script, the last one is for the site's other scripts.
static WorkerKind kind_of(const Member *worker) {
    return server.loop_script && worker < family.workers + server.worker_count ? WORKER_IN_LOOP : WORKER_PLAIN;
}

static void start_worker(Member *member) {
    int requests[2] = {-1, -1}, responses[2] = {-1, -1};
    if (platform_open_wide_pipe(requests) && platform_open_wide_pipe(responses) && fork_member(member)) {
        listeners_close(family.listeners);
        front_forget();
        platform_close(requests[1]);
        platform_close(responses[0]);
        worker_run(kind_of(member), requests[0], responses[1]);
    }
    if (member->id) platform_send_descriptors(family.control, (int[]){requests[1], responses[0]});
    for (int i = 0; i < 2; i++) platform_close(requests[i]), platform_close(responses[i]);
}

// False if some are still missing.
static bool start_missing(void) {
    if (is_due(&family.front)) start_front();
    bool is_whole = family.front.id;
    for (Member *worker = family.workers; family.front.id && worker < family.workers + family.worker_count; worker++) {
        if (is_due(worker)) start_worker(worker);
        is_whole &= worker->id != 0;
    }
    return is_whole;
}

// Ending.

static ChildId *elders(size_t *count) {
    *count = bytes_size(&family.elders) / sizeof(ChildId);
    return (ChildId *)bytes_text(&family.elders);
}

// Calls `visit` with the place of each child that lives, and gives their number.
static size_t each_child(void (*visit)(ChildId *child, void *data), void *data) {
    size_t count = 0, elder_count;
    ChildId *old = elders(&elder_count);
    for (size_t i = 0; i < 1 + family.worker_count + elder_count; i++) {
        ChildId *child = !i                         ? &family.front.id
                         : i <= family.worker_count ? &family.workers[i - 1].id
                                                    : &old[i - 1 - family.worker_count];
        if (*child && visit) visit(child, data);
        count += *child != 0;
    }
    return count;
}

typedef struct Ending {
    ChildId child;
    ChildState state;
} Ending;

static void note_ending(ChildId *child, void *data) {
    const Ending *ending = data;
    if (*child != ending->child) return;
    const char *role = child == &family.front.id ? "the front" : "a worker";
    if (ending->state.phase == CHILD_KILLED)
        server_log("%s (process %ld) was ended by signal %d", role, *child, ending->state.signal);
    else if (ending->state.status)
        server_log("%s (process %ld) exited with status %d", role, *child, ending->state.status);
    *child = 0;
}

// As the first process of a container, it also gets the orphans of others.
static void reap(void) {
    for (Ending ending; (ending.child = platform_reap_member(&ending.state));) each_child(note_ending, &ending);
}

static void kill_child(ChildId *child, UNUSED void *data) {
    platform_kill_member(*child);
    platform_await_child(*child);
}

// A second signal cuts the wait short.
static void stop(void) {
    uint64_t deadline = platform_coarse_milliseconds() + (uint64_t)server.stop_seconds * 1000;
    listeners_close(family.listeners);
    platform_close(family.control);
    for (uint64_t now; reap(), each_child(NULL, NULL) && (now = platform_coarse_milliseconds()) < deadline;)
        if (platform_await_notice((int)(deadline - now)) == NOTICE_STOP) break;
    if (each_child(kill_child, NULL) && server.stop_seconds) server_log("stopped with requests still under way");
}

// Upgrading.

static bool passes_trial(char *const *words) {
    ChildId child;
    setenv(TRIAL_VARIABLE, "1", true);
    int error = platform_start_child(&(ChildPlan){.words = words, .environment = platform_environment()}, &child);
    unsetenv(TRIAL_VARIABLE);
    if (error) return server_log("cannot start %s: %s", words[0], strerror(error)), false;
    uint64_t deadline = platform_coarse_milliseconds() + TRIAL_MILLISECONDS;
    ChildState state;
    while ((state = platform_check_child(child)).phase == CHILD_RUNNING && platform_coarse_milliseconds() < deadline)
        platform_sleep(&(struct timespec){.tv_nsec = 1000000});
    if (state.phase == CHILD_RUNNING || state.phase == CHILD_STOPPED) kill_child(&child, NULL);
    return state.phase == CHILD_EXITED && state.status == TRIAL_PASSED;
}

static void hand_over_child(ChildId *child, void *text) { bytes_add_format(text, " %ld", *child); }

static void set_inherited(bool is_inherited) {
    for (Service service = 0; service < SERVICE_COUNT; service++)
        platform_set_inherited(family.listeners[service], is_inherited);
    platform_set_inherited(family.control, is_inherited);
}

// It returns only if it fails, and then all goes on as before.
static void upgrade(void) {
    Bytes text = {0}, path = {0};
    if (!server.arguments) return;
    bytes_add_format(&path, "%s%s", strchr(platform_invoked_path(), '/') ? "" : "./", platform_invoked_path());
    char *first = server.arguments[0];
    server.arguments[0] = bytes_text(&path);
    if (passes_trial(server.arguments)) {
        for (Service service = 0; service < SERVICE_COUNT; service++)
            bytes_add_format(&text, "%d ", family.listeners[service]);
        bytes_add_format(&text, "%d", family.control);
        each_child(hand_over_child, &text);
        setenv(HANDOVER_VARIABLE, bytes_text(&text), true);
        set_inherited(true);
        platform_become(&(ChildPlan){.words = server.arguments, .environment = platform_environment()});
        set_inherited(false);
        unsetenv(HANDOVER_VARIABLE);
    }
    server_log("%s cannot take over, so the old executable goes on serving", bytes_text(&path));
    server.arguments[0] = first;
    bytes_free(&text);
    bytes_free(&path);
}

// The old front's control socket is closed when the new front's takes its place.
static void take_over(const char *text) {
    char *next = (char *)text;
    for (Service service = 0; service < SERVICE_COUNT; service++)
        family.listeners[service] = (int)strtol(next, &next, 10);
    family.control = (int)strtol(next, &next, 10);
    set_inherited(false);
    for (ChildId child; (child = strtol(next, &next, 10)) > 0;) bytes_add(&family.elders, &child, sizeof child);
    unsetenv(HANDOVER_VARIABLE);
}

// Preparing.

// It runs as a request, so that it sees the settings, and whatever is wrong with them is said once.
static void prepare_with_settings(void) {
    int64_t posted = ini_int(INI_POST_MAX_SIZE);
    if (!server.largest_body)
        server.largest_body = posted <= 0 || server.kind == SERVER_OF_PHP ? INT64_MAX
                              : posted > SMALLEST_BODY_LIMIT              ? posted
                                                                          : SMALLEST_BODY_LIMIT;
    FOR_EACH_OFFER(offer, "request listener") {
        const RequestListener *listener = offer->thing;
        if (listener->prepare_server) listener->prepare_server();
    }
}

// False if a setting caused a fatal error, as it then would in every request.
static bool prepare(void) {
    Host host = console_host;
    host.defaults = server_defaults();
    host.configure = server.configure;
    host.run_script = prepare_with_settings;
    host.skips_added_files = true;
    console = (Console){"", (char *[]){NULL}, "", .is_file = false};
    freshness_start();
    request_run(&host);
    bool is_sound = !request.abort_count;
    request_reset();
    return is_sound;
}

int supervisor_run(void) {
    const char *handover = getenv(HANDOVER_VARIABLE);
    platform_hold_notices();
    if (!account_find() || !front_prepare()) return EXIT_FAILURE;
    if (getenv(TRIAL_VARIABLE)) return prepare() ? TRIAL_PASSED : EXIT_FAILURE;
    bool is_upgrade = handover;
    if (is_upgrade) take_over(handover);
    if (!is_upgrade && !listeners_open(family.listeners)) return EXIT_FAILURE;
    if (!prepare()) return EXIT_FAILURE;
    family.worker_count = (size_t)server.worker_count + !!server.loop_script;
    family.workers = server_allocate(family.worker_count * sizeof(Member));
    bool is_whole = start_missing();
    listeners_announce(family.listeners, is_upgrade);
    platform_forget_code();
    for (Notice notice; (notice = platform_await_notice(is_whole ? -1 : RETRY_MILLISECONDS)) != NOTICE_STOP;) {
        if (notice == NOTICE_UPGRADE) upgrade();
        reap();
        is_whole = start_missing();
    }
    stop();
    return EXIT_SUCCESS;
}
