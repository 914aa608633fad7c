#include "rt/ext/web/gateway.h"

#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/core/files/place.h"
#include "rt/core/library/offer.h"
#include "rt/core/request/lifecycle.h"
#include "rt/core/request/superglobals.h"
#include "rt/ext/standard/basic_headers.h"
#include "rt/ext/standard/http_status.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/standard/uploads.h"
#include "rt/ext/web/web.h"
#include "rt/platform/descriptor.h"
#include "spl_stubs.h"

static PER_REQUEST struct {
    const Responder *responder;
    WebRequest request;
    bool is_open;  // a response is owed
    bool has_awaited;
} gateway;

const char *variables_value(const char *list, const char *name) {
    FOR_EACH_VARIABLE(each, value, list) {
        if (*each == *name && strcmp(each, name) == 0) return value;
    }
    return NULL;
}

const WebRequest *web_request(void) { return gateway.request.variables ? &gateway.request : NULL; }

const char *web_variable(const char *name) {
    return web_request() ? variables_value(gateway.request.variables, name) : NULL;
}

#define TELL_LISTENERS(event)                                    \
    FOR_EACH_OFFER(offer, "request listener") {                  \
        const RequestListener *listener = offer->thing;          \
        if (listener->event && !has_thrown()) listener->event(); \
    }

// The response.

static void send_headers(void) {
    if (!gateway.is_open) return;
    response_complete();
    const Response *response = response_so_far();
    const char *status = response->status_line ? strchr(response->status_line->bytes, ' ') : NULL;
    // A script that was written for CGI may say it in a header.
    ARRAY_FOR_EACH(entry, response->lines) {
        if (!status && strncasecmp(entry.value.string->bytes, "Status:", strlen("Status:")) == 0)
            status = entry.value.string->bytes + strlen("Status:");
    }
    char *reason = NULL;
    int64_t code = status ? strtol(status, &reason, 10) : response->code;
    gateway.responder->send_head(code >= 100 && code <= 999 ? (int)code : STATUS_INTERNAL_ERROR,
                                 reason && *reason == ' ' ? reason + 1 : NULL, response->lines);
}

static void write_log(const char *bytes, size_t length) { platform_write_all(STANDARD_ERROR, bytes, length); }

static bool write_output(const char *bytes, size_t length) {
    if (!gateway.is_open) {
        if (!web_request()) write_log(bytes, length);  // between the rounds of a worker loop
        return true;
    }
    return gateway.responder->write(bytes, length) && (!ini_bool(INI_IMPLICIT_FLUSH) || gateway.responder->flush());
}

static void flush(void) {
    if (!gateway.is_open || request.has_lost_output) return;
    output_send_headers();
    if (!gateway.responder->flush()) output_note_lost();
}

static void note_fatal_error(void) {
    if (!output_start.has_happened && !ini_bool(INI_DISPLAY_ERRORS) && response_so_far()->code == STATUS_OK) {
        string_release(response_so_far()->status_line);
        response_so_far()->status_line = NULL;
        response_so_far()->code = STATUS_INTERNAL_ERROR;
    }
}

static bool finish_response(bool goes_on) {
    if (!gateway.is_open) return false;
    output_end_all();
    output_send_headers();
    gateway.is_open = false;
    gateway.responder->finish(goes_on);
    return true;
}

bool web_finish_response(void) { return finish_response(true); }

// Running scripts.

static void enter_folder_of(const char *script) {
    char folder[PATH_MAX];
    if (!path_format(folder, "%s", script) || !strchr(folder, '/')) return;
    path_drop_last(folder);
    if (!gateway.responder->folder || strcmp(folder, gateway.responder->folder) != 0)
        disk_chdir(*folder ? folder : "/");
}

static bool is_readable_script(const char *script) {
    String *path = string_from_c(script);
    bool is_readable = place_find_unchanged(path) || disk_access(script, MAY_READ) == 0;
    string_release(path);
    return is_readable;
}

static void run_file(const char *script) {
    if (!script || !is_readable_script(script)) {
        response_so_far()->code = STATUS_NOT_FOUND;
        output_c("File not found.\n");
        return;
    }
    enter_folder_of(script);
    Unit *unit = unit_load_script(script);
    if (unit) unit_run_as_main(unit, true);
}

static bool router_answers(void) {
    String *path = string_from_c(gateway.responder->router);
    Value result = unit_include(path, REQUIRE);
    string_release(path);
    bool is_declined = result.tag == TAG_FALSE && !has_thrown();
    value_release(result);
    const char *script = web_variable("SCRIPT_FILENAME"), *dot = script ? strrchr(script, '.') : NULL;
    if (!is_declined || (dot && strcasecmp(dot, ".php") == 0 && strcmp(script, gateway.responder->router) != 0))
        return !is_declined;
    if (!output_start.has_happened) {
        gateway.is_open = false;
        gateway.responder->decline();
    }
    return true;
}

static void run_script(void) {
    if (gateway.responder->loop_script)
        run_file(gateway.responder->loop_script);
    else if (!gateway.responder->router || !router_answers())
        run_file(web_variable("SCRIPT_FILENAME"));
}

static void configure(void) {
    gateway.responder->configure();
    if (!web_request()) return;
    web_read_input();
    TELL_LISTENERS(start)
}

static void add_variables(Array *server) {
    if (gateway.responder->loop_script) array_set_c(server, "FRANKENPHP_WORKER", value_from_c("1"));
    if (web_request()) web_add_variables(server);
}

void gateway_run(const Responder *responder, const WebRequest *first) {
    static const WebHost web = {send_headers,     flush,          note_fatal_error, web_variable, web_input,
                                form_unread_body, form_parse_body};
    static PER_PROCESS Host host;
    host = (Host){responder->name,
                  &web,
                  responder->defaults,
                  configure,
                  run_script,
                  .write_output = write_output,
                  .write_log = write_log,
                  .arguments = web_arguments,
                  .add_variables = add_variables};
    gateway.responder = responder;
    gateway.request = first ? *first : (WebRequest){0};
    gateway.is_open = first != NULL;
    request_run(&host);
    // A loop script that fails to start is tried again for each request, and that request is told so.
    if (!first && !gateway.has_awaited && responder->await(&gateway.request)) {
        responder->send_head(STATUS_INTERNAL_ERROR, NULL, &empty_array);
        gateway.is_open = true;
    }
    if (gateway.is_open) responder->finish(false);
}

// The worker loop.

static void start_round(void) {
    gateway.is_open = true;
    request.start_time = seconds_since_epoch();
    request.has_lost_output = false;
    output_start = (OutputStart){0};
    response_restart();
    stat_cache_clear();
    ini_accept_MAX_EXECUTION_TIME(ini_string(INI_MAX_EXECUTION_TIME), INI_STAGE_RUNTIME);
    web_set_global(LITERAL("_SERVER"), server_variables());
    web_read_input();
    web_set_global(LITERAL("_REQUEST"), web_input(WEB_MERGED));
    TELL_LISTENERS(start)
}

bool web_answer_next(const Callable *callback) {
    if (!gateway.responder || !gateway.responder->loop_script || web_request()) {
        throw_error(CLASS(RuntimeException), "frankenphp_handle_request() called while not in worker mode");
        return false;
    }
    output_discard_all();
    gateway.has_awaited = true;
    if (!gateway.responder->await(&gateway.request)) return false;
    start_round();
    if (!has_thrown()) value_release(callable_call(callback, NO_ARGUMENTS));
    if (has_thrown() && !exception_is_unwind(request.exception)) exception_handle_uncaught();
    if (has_thrown()) return false;  // exit() ends the loop script too, and with it the response
    output_end_all();
    TELL_LISTENERS(end_round)
    web_finish_response();
    uploads_remove_all();
    gateway.request = (WebRequest){0};
    return true;
}
