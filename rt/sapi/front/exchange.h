// rt/sapi/front/exchange.h: one request and its response, whatever the protocol.
//
// The protocol owns it. It fills in the request and dispatches it, and then pulls the response as its connection has
// room. Whatever adds to the response wakes the connection. A response may start before the request is whole.
#pragma once

#include "rt/ext/standard/http_status.h"
#include "rt/ext/web/gateway.h"
#include "rt/platform/address.h"
#include "rt/sapi/site/channel.h"
#include "rt/sapi/site/spool.h"

// docs/web.md states these.
enum { LONGEST_TARGET = 16 << 10, LARGEST_HEAD = 64 << 10, MOST_FIELDS = 200, LONGEST_METHOD = 31 };
#define MOST_SPOOLED ((uint64_t)2 << 30)

#define UNKNOWN_LENGTH (-1)

typedef struct Exchange {
    struct Connection *connection;  // NULL under CGI
    uint64_t start;                 // in microseconds

    // The request.
    char method[LONGEST_METHOD + 1];
    const char *version;  // as "HTTP/1.1"
    Bytes target;
    Bytes fields;  // with names in lower case
    size_t field_count;
    Spool body;
    uint64_t body_size;
    bool has_body;              // though it may be empty
    char client[IP_TEXT_SIZE];  // as a trusted proxy gives it, or else the peer
    Bytes variables;            // for the script

    // Its way to a worker.
    struct Worker *worker;  // while that is at work on it
    WorkerKind worker_kind;
    bool is_waiting;
    uint64_t waiting_since;
    struct Exchange *next_waiting, *previous_waiting;

    // The response, of which there is none until it has a status.
    int status;
    Bytes reason, response_fields;
    int64_t length;  // that the head is to state
    Spool output;
    struct FileBody *file;  // in place of `output`
    uint64_t sent;          // of the body
    bool is_complete;       // no more will be added
    bool is_broken;         // nor will the rest ever come, and the client must be able to tell
} Exchange;

Exchange *exchange_start(struct Connection *connection);
// Logs it, tells its worker if that is still at work, and frees it.
void exchange_end(Exchange *exchange);

// The request. Each of these refuses it if it passes a limit, and does nothing once it has a response.

void exchange_add_field(Exchange *exchange, const char *name, size_t name_length, const char *value,
                        size_t value_length);
// For FastCGI and CGI, in place of that and of the method and target.
void exchange_add_variable(Exchange *exchange, const char *name, size_t name_length, const char *value,
                           size_t value_length);
void exchange_check_head(Exchange *exchange);
void exchange_add_body(Exchange *exchange, const char *bytes, size_t length);
// It is whole.
void exchange_dispatch(Exchange *exchange);
// The first of that name, or NULL.
INLINE const char *exchange_field(const Exchange *exchange, const char *name) {
    return variables_value(bytes_text(&exchange->fields), name);
}

// Making the response.

// Add to `response_fields` first. The length is zero or more, or UNKNOWN_LENGTH.
void exchange_respond(Exchange *exchange, int status, int64_t length);
void exchange_add_output(Exchange *exchange, const char *bytes, size_t length);
void exchange_complete(Exchange *exchange);
void exchange_answer(Exchange *exchange, int status, const char *type, const char *text);
// With a line that names the status. If the response is under way, it breaks that off.
void exchange_refuse(Exchange *exchange, int status);

// Sending it.

// False for HEAD, and for the statuses that have none.
bool exchange_sends_body(const Exchange *exchange);
// Points at what comes next, and gives its length: zero if there is nothing now.
size_t exchange_view(Exchange *exchange, const char **bytes);
void exchange_drop(Exchange *exchange, size_t length);
// Whether all has been dropped that ever will be.
bool exchange_is_over(const Exchange *exchange);
