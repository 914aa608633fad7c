// rt/sapi/site/cgi.c: one request, which the environment describes, answered on standard output.
#include <errno.h>
#include <stdlib.h>

#include "rt/ext/web/gateway.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/surroundings.h"
#include "rt/sapi/front/exchange.h"
#include "rt/sapi/http/route.h"
#include "rt/sapi/http/syntax.h"
#include "rt/sapi/site/channel.h"
#include "rt/sapi/site/server.h"

enum { MOST_HELD = 64 << 10 };

static PER_PROCESS Bytes output;

static bool flush(void) {
    bool is_written = platform_write_all(STANDARD_OUTPUT, bytes_text(&output), bytes_size(&output));
    bytes_drop(&output, bytes_size(&output));
    return is_written;
}

static PER_PROCESS bool wants_body;

static bool write_body(const char *bytes, size_t length) {
    if (wants_body) bytes_add(&output, bytes, length);
    return bytes_size(&output) < MOST_HELD || flush();
}

static void send_head(int status, const char *reason, const Array *lines) {
    Bytes fields = {0};
    fields_add_header_lines(&fields, lines);
    cgi_add_head(&output, status, reason, bytes_text(&fields));
    bytes_free(&fields);
}

static void finish(UNUSED bool goes_on) { flush(); }

static ptrdiff_t read_input(char *bytes, size_t size) { return platform_read(STANDARD_INPUT, bytes, size); }

static void run_script(Exchange *exchange) {
    const char *length = variables_value(bytes_text(&exchange->variables), "CONTENT_LENGTH");
    RequestBody body;
    if (!body_receive(&body, read_input, length ? strtoull(length, NULL, 10) : 0)) {
        exchange_refuse(exchange, STATUS_BAD_REQUEST);
    } else {
        Responder responder = {"cgi-fcgi", server_defaults(), server.configure, send_head, write_body,
                               flush,      .finish = finish};
        gateway_run(&responder, &(WebRequest){bytes_text(&exchange->variables), body.bytes, body.size});
    }
    body_free(&body);
}

static void send_answer(Exchange *exchange) {
    const char *bytes;
    cgi_add_head(&output, exchange->status, NULL, bytes_text(&exchange->response_fields));
    for (size_t length; (length = exchange_view(exchange, &bytes)) && write_body(bytes, length);)
        exchange_drop(exchange, length);
    flush();
}

int cgi_run(void) {
    Exchange *exchange = exchange_start(NULL);
    for (char **entry = platform_environment(); *entry; entry++) {
        const char *equals = strchr(*entry, '=');
        if (equals) exchange_add_variable(exchange, *entry, (size_t)(equals - *entry), equals + 1, strlen(equals + 1));
    }
    unsetenv("HTTP_PROXY");         // which a client can set, with a Proxy header
    unsetenv("GATEWAY_INTERFACE");  // so that this executable is itself again when a script starts it
    bool runs = route_gateway_request(exchange);
    wants_body = strcmp(exchange->method, "HEAD") != 0;
    if (runs) run_script(exchange);
    if (exchange->status) send_answer(exchange);
    return EXIT_SUCCESS;
}
