// rt/sapi/site/worker.c: a process that runs scripts for the front, one request at a time.
#include <errno.h>
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/core/memory/outside.h"
#include "rt/core/request/lifecycle.h"
#include "rt/ext/standard/http_status.h"
#include "rt/ext/web/gateway.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/memory.h"
#include "rt/platform/program.h"
#include "rt/platform/surroundings.h"
#include "rt/sapi/http/syntax.h"
#include "rt/sapi/site/channel.h"
#include "rt/sapi/site/server.h"
#include "rt/sapi/site/spool.h"

// Output is held back up to this size, so that most responses go in one piece, and have a Content-Length.
enum { MOST_HELD = 128 << 10, READ_SIZE = 16 << 10 };

static PER_PROCESS struct {
    WorkerKind kind;
    int requests, responses;
    long process;
    Bytes input, output, variables, held;
    RequestBody body;
    bool is_aborted, is_dismissed;
    size_t most_allocated;  // after a request that was cut short; zero until there has been one
    bool has_leaked;
} worker;

// Receiving.

static bool fill_input(void) {
    char *room = bytes_reserve(&worker.input, READ_SIZE);
    ptrdiff_t length;
    while ((length = platform_read(worker.requests, room, READ_SIZE)) < 0 && errno == EINTR) {
    }
    bytes_commit(&worker.input, length > 0 ? (size_t)length : 0);
    worker.is_dismissed |= length <= 0;
    return length > 0;
}

static ptrdiff_t read_body(char *bytes, size_t size) {
    if (!bytes_size(&worker.input) && !fill_input()) return -1;
    if (size > bytes_size(&worker.input)) size = bytes_size(&worker.input);
    memcpy(bytes, bytes_text(&worker.input), size);
    bytes_drop(&worker.input, size);
    return (ptrdiff_t)size;
}

// Sending.

static void frame_held(void) {
    if (bytes_size(&worker.held))
        channel_add(&worker.output, FRAME_BODY, 0, bytes_text(&worker.held), bytes_size(&worker.held));
    bytes_drop(&worker.held, bytes_size(&worker.held));
}

// A process that the script has forked shares the pipe, but has no say.
static void send_output(void) {
    if (platform_process_id() == worker.process &&
        !platform_write_all(worker.responses, bytes_text(&worker.output), bytes_size(&worker.output)))
        worker.is_aborted = worker.is_dismissed = true;
    bytes_drop(&worker.output, bytes_size(&worker.output));
}

void fields_add_header_lines(Bytes *fields, const Array *lines) {
    ARRAY_FOR_EACH(entry, lines) {
        const char *line = entry.value.string->bytes, *colon = line + http_token_length(line);
        if (colon == line || *colon != ':' || strncasecmp(line, "Status:", strlen("Status:")) == 0) continue;
        const char *value = colon + 1 + strspn(colon + 1, " \t");
        fields_add_part(fields, line, (size_t)(colon - line), value, strcspn(value, "\r\n"));
    }
}

static void send_head(int status, const char *reason, const Array *lines) {
    bytes_add(&worker.held, reason ? reason : "", reason ? strlen(reason) + 1 : 1);
    fields_add_header_lines(&worker.held, lines);
    bytes_add(&worker.held, "", 1);
    channel_add(&worker.output, FRAME_HEAD, (uint64_t)status, bytes_text(&worker.held), bytes_size(&worker.held));
    bytes_drop(&worker.held, bytes_size(&worker.held));
}

// While a request runs, all that the front can send is that its client has gone.
static bool flush(void) {
    frame_held();
    send_output();
    worker.is_aborted |= bytes_size(&worker.input) || platform_await(worker.requests, READY_TO_READ, 0) > 0;
    return !worker.is_aborted;
}

static bool write_body(const char *bytes, size_t length) {
    for (size_t room; !worker.is_aborted && length >= (room = MOST_HELD - bytes_size(&worker.held));
         bytes += room, length -= room) {
        bytes_add(&worker.held, bytes, room);
        flush();
    }
    if (!worker.is_aborted) bytes_add(&worker.held, bytes, length);
    return !worker.is_aborted;
}

static void finish(bool goes_on) {
    frame_held();
    channel_add(&worker.output, FRAME_END, 0, "", 0);
    if (goes_on) send_output();
}

static void decline(void) { channel_add(&worker.output, FRAME_DECLINED, 0, "", 0); }

// Requests.

// A fatal error in a callback abandons what the library that called had allocated, as it does in PHP.
static void reset(void) {
    enum { LEEWAY = 64 << 20 };
    bool was_cut_short = request.abort_count;
    request_reset();
    if (!was_cut_short) return;
    size_t allocated = platform_allocated_size();
    if (!worker.most_allocated) worker.most_allocated = 2 * allocated + LEEWAY;
    worker.has_leaked = allocated > worker.most_allocated;
}

static void retire_if_unfit(void) {
    const char *reason = outside_has_failed() ? "a library has run out of memory"
                         : worker.has_leaked  ? "fatal errors have left much memory behind in libraries"
                                              : NULL;
    if (!reason || worker.is_dismissed) return;
    server_log("a worker (process %ld) retires, since %s", worker.process, reason);
    worker.is_dismissed = true;
}

// It sends the end of the last response too.
static void announce_ready(void) {
    if (platform_process_id() != worker.process) exit(request.exit_status);
    retire_if_unfit();
    if (!worker.is_dismissed) channel_add(&worker.output, FRAME_READY, worker.kind, "", 0);
    send_output();
}

static bool receive_request(WebRequest *next) {
    body_free(&worker.body);
    for (ChannelFrame frame; !worker.is_dismissed;) {
        if (!channel_peek(&worker.input, &frame)) {
            fill_input();
            continue;
        }
        bytes_drop(&worker.variables, bytes_size(&worker.variables));
        bytes_add(&worker.variables, bytes_text(&worker.input) + sizeof frame, frame.length);
        bytes_drop(&worker.input, sizeof frame + frame.length);
        if (frame.kind != FRAME_REQUEST) continue;
        worker.is_aborted = false;
        bool is_whole = body_receive(&worker.body, read_body, frame.number);
        *next = (WebRequest){bytes_text(&worker.variables), worker.body.bytes, worker.body.size};
        if (is_whole) return true;
        server_log("cannot keep the body of a request: %s", strerror(errno));
        send_head(STATUS_UNAVAILABLE, NULL, &empty_array);
        finish(false);
        announce_ready();
    }
    return false;
}

static bool await_request(WebRequest *next) {
    announce_ready();
    return receive_request(next);
}

// Most scripts lie there, and then need no change of folder.
static void enter_root(Responder *responder) {
    FileStatus status;
    bool is_real = !shipped_files()->root && platform_status(server.site.root, &status);
    if (is_real && server.kind != SERVER_OF_PHP && platform_enter_folder(server.site.root))
        responder->folder = server.site.root;
    surroundings_keep();
}

void worker_run(WorkerKind kind, int requests, int responses) {
    worker.kind = kind;
    worker.requests = requests;
    worker.responses = responses;
    worker.process = platform_process_id();
    Responder responder = {server.kind == SERVER_OF_PHP ? "cli-server" : "fpm-fcgi",
                           server_defaults(),
                           server.configure,
                           send_head,
                           write_body,
                           flush,
                           finish,
                           .router = server.router,
                           .decline = decline,
                           .loop_script = kind == WORKER_IN_LOOP ? server.loop_script : NULL,
                           .await = await_request};
    enter_root(&responder);
    if (kind == WORKER_PLAIN) announce_ready();
    for (WebRequest next; !worker.is_dismissed && (kind == WORKER_IN_LOOP || receive_request(&next));) {
        gateway_run(&responder, kind == WORKER_PLAIN ? &next : NULL);
        if (platform_process_id() != worker.process) exit(request.exit_status);
        // The response leaves before the reset, and the next request may come meanwhile.
        if (kind == WORKER_PLAIN)
            announce_ready();
        else
            send_output();
        if (!worker.is_dismissed) reset();
    }
    exit(EXIT_SUCCESS);
}
