// rt/sapi/http/http1.c: HTTP/1.0 and 1.1, parsed by llhttp. A connection's requests are taken one at a time.
//
// A head is given to the parser only when it is whole, so each of its parts arrives in one piece.
#include <llhttp.h>
#include <stdlib.h>

#include "rt/sapi/front/connection.h"
#include "rt/sapi/front/exchange.h"
#include "rt/sapi/http/syntax.h"

#define HTTP2_PREFACE "PRI * HTTP/2.0\r\n\r\n"

typedef struct Session {
    llhttp_t parser;
    Exchange *exchange;  // from when the head is whole
    size_t searched;     // for the end of the head
    const char *name;    // of the header whose value comes next
    size_t name_length;
    size_t overhead;  // bytes since the last of the body: chunk sizes, their extensions, and trailers
    bool has_head, is_whole, keeps_alive, is_head_sent, is_chunked;
} Session;

// The request.

static int take_name(llhttp_t *parser, const char *name, size_t length) {
    Session *session = parser->data;
    session->name = name;
    session->name_length = length;
    return 0;
}

// Trailers are dropped.
static int take_value(llhttp_t *parser, const char *value, size_t length) {
    Session *session = parser->data;
    if (!session->has_head && session->name)
        exchange_add_field(session->exchange, session->name, session->name_length, value, length);
    session->name = NULL;
    return 0;
}

static int end_value(llhttp_t *parser) { return take_value(parser, "", 0); }

// Only `chunked` is known, and HTTP/1.0 has no such header.
static int status_of_coding(const Session *session) {
    const char *coding = NULL;
    FOR_EACH_VARIABLE(name, value, bytes_text(&session->exchange->fields)) {
        if (strcmp(name, "transfer-encoding") != 0) continue;
        if (coding) return STATUS_BAD_REQUEST;
        coding = value;
    }
    if (!coding) return 0;
    if (!session->parser.http_minor || exchange_field(session->exchange, "content-length") ||
        !(session->parser.flags & F_CHUNKED))
        return STATUS_BAD_REQUEST;
    return strcasecmp(coding, "chunked") == 0 ? 0 : STATUS_NOT_IMPLEMENTED;
}

static int end_head(llhttp_t *parser) {
    Session *session = parser->data;
    Exchange *exchange = session->exchange;
    session->has_head = true;
    session->keeps_alive = llhttp_should_keep_alive(parser);
    if (!parser->http_minor) exchange->version = "HTTP/1.0";
    parser->upgrade = false;  // an offer that is not taken up
    int status = parser->http_major == 1 ? status_of_coding(session) : STATUS_VERSION_NOT_SUPPORTED;
    if (status && !exchange->status) exchange_refuse(exchange, status);
    exchange->has_body = parser->flags & F_CHUNKED;
    exchange_check_head(exchange);
    if (!exchange->status && parser->http_minor && exchange_field(exchange, "expect"))
        bytes_add_c(&exchange->connection->output, "HTTP/1.1 100 Continue\r\n\r\n");
    return exchange->status ? -1 : 0;
}

static int take_body(llhttp_t *parser, const char *bytes, size_t length) {
    Session *session = parser->data;
    session->overhead = 0;
    exchange_add_body(session->exchange, bytes, length);
    return session->exchange->status ? -1 : 0;
}

static int end_message(llhttp_t *parser) {
    ((Session *)parser->data)->is_whole = true;
    return HPE_PAUSED;
}

static const llhttp_settings_t callbacks = {.on_header_field = take_name,
                                            .on_header_value = take_value,
                                            .on_header_value_complete = end_value,
                                            .on_headers_complete = end_head,
                                            .on_body = take_body,
                                            .on_message_complete = end_message};

// Gives how much it took.
static size_t parse(Session *session, const char *bytes, size_t length) {
    if (session->exchange->status) return 0;
    llhttp_errno_t outcome = llhttp_execute(&session->parser, bytes, length);
    if (outcome == HPE_PAUSED) return (size_t)(llhttp_get_error_pos(&session->parser) - bytes);
    if (!session->exchange->status && outcome != HPE_OK)
        exchange_refuse(session->exchange,
                        outcome == HPE_INVALID_VERSION ? STATUS_VERSION_NOT_SUPPORTED : STATUS_BAD_REQUEST);
    return length;
}

// Servers differ over a lone CR or LF, and over a line that goes on from the one before, so none is let through.
static bool has_plain_lines(const char *head, size_t length) {
    for (const char *at = head, *end = head + length, *stop; at < end; at = stop + 2) {
        stop = memchr(at, '\r', (size_t)(end - at));
        if (*at == ' ' || *at == '\t' || stop[1] != '\n' || memchr(at, '\n', (size_t)(stop - at))) return false;
    }
    return true;
}

// Any method is taken, and a target with bytes beyond ASCII, though llhttp's strict mode knows neither. So it is given
// stand-ins for those two. Gives their length, or zero.
static size_t read_method_and_target(Exchange *exchange, const char *head) {
    size_t method_length = http_token_length(head);
    const char *target = head + method_length + 1, *end = target;
    if (!method_length || method_length > LONGEST_METHOD || head[method_length] != ' ') return 0;
    while ((unsigned char)*end > ' ' && *end != '\x7f') end++;
    if (end == target || strncmp(end, " HTTP/", strlen(" HTTP/")) != 0) return 0;
    memcpy(exchange->method, head, method_length);
    bytes_add(&exchange->target, target, (size_t)(end - target));
    return (size_t)(end - head);
}

static void start_exchange(Connection *connection) {
    Session *session = connection->state;
    *session = (Session){.exchange = exchange_start(connection)};
    llhttp_init(&session->parser, HTTP_REQUEST, &callbacks);
    session->parser.data = session;
}

static void refuse_head(Connection *connection, int status) {
    start_exchange(connection);
    exchange_refuse(((Session *)connection->state)->exchange, status);
}

static void parse_head(Connection *connection, size_t length) {
    static const char stand_in[] = "POST /";
    Session *session = connection->state;
    const char *head = bytes_text(&connection->input);
    start_exchange(connection);
    size_t skipped = has_plain_lines(head, length) ? read_method_and_target(session->exchange, head) : 0;
    if (!skipped) exchange_refuse(session->exchange, STATUS_BAD_REQUEST);
    parse(session, stand_in, strlen(stand_in));
    parse(session, head + skipped, length - skipped);
    bytes_drop(&connection->input, length);
}

static void receive_head(Connection *connection) {
    Session *session = connection->state;
    Bytes *input = &connection->input;
    while (!session->searched && strncmp(bytes_text(input), "\r\n", 2) == 0) bytes_drop(input, 2);
    const char *head = bytes_text(input), *from = head + session->searched;
    size_t size = bytes_size(input), unsearched = size - session->searched;
    const char *end = memmem(from, unsearched, "\r\n\r\n", 4);
    size_t length = end ? (size_t)(end - head) + 4 : size;
    session->searched = size > 3 ? size - 3 : 0;
    if (length > LONGEST_TARGET &&
        !memchr(head, '\n',
                LONGEST_TARGET + 2 * LONGEST_METHOD < length ? LONGEST_TARGET + 2 * LONGEST_METHOD : length))
        refuse_head(connection, STATUS_URI_TOO_LONG);
    else if (length > LARGEST_HEAD)
        refuse_head(connection, STATUS_HEADERS_TOO_LARGE);
    else if (end)
        parse_head(connection, length);
    else if (memmem(from, unsearched, "\n\n", 2) || memmem(from, unsearched, "\n\r\n", 3) ||
             (size && *head != '\r' && !http_token_length(head)))
        refuse_head(connection, STATUS_BAD_REQUEST);
}

static void receive_body(Connection *connection) {
    Session *session = connection->state;
    size_t size = bytes_size(&connection->input);
    session->overhead += size;
    bytes_drop(&connection->input, parse(session, bytes_text(&connection->input), size));
    if (!session->is_whole && session->overhead > LARGEST_HEAD && !session->exchange->status)
        exchange_refuse(session->exchange, STATUS_HEADERS_TOO_LARGE);
}

// The response.

static void add_status_line(Bytes *output, const Exchange *exchange) {
    bytes_add_c(output, server.kind == SERVER_OF_PHP ? exchange->version : "HTTP/1.1");
    bytes_add(output, " ", 1);
    bytes_add_number(output, (uint64_t)exchange->status);
    bytes_add(output, " ", 1);
    bytes_add_c(output, bytes_size(&exchange->reason) ? bytes_text(&exchange->reason) : http_reason(exchange->status));
    bytes_add(output, "\r\n", 2);
}

static void send_head(Connection *connection) {
    Session *session = connection->state;
    const Exchange *exchange = session->exchange;
    Bytes *output = &connection->output;
    const char *fields = bytes_text(&exchange->response_fields), *host = exchange_field(exchange, "host");
    bool is_php = server.kind == SERVER_OF_PHP, is_old = strcmp(exchange->version, "HTTP/1.0") == 0;
    bool is_unmeasured = exchange->length == UNKNOWN_LENGTH && exchange_sends_body(exchange);
    session->is_chunked = is_unmeasured && !is_old && !is_php;
    session->keeps_alive &=
        session->is_whole && !is_php && !front_is_finishing() && (session->is_chunked || !is_unmeasured);
    add_status_line(output, exchange);
    if (is_php && host) bytes_add_format(output, "Host: %s\r\n", host);
    if (!variables_value(fields, "Date")) {
        bytes_add_c(output, "Date: ");
        bytes_add_c(output, http_date_now());
        bytes_add(output, "\r\n", 2);
    }
    if (!session->keeps_alive || is_old)
        bytes_add_c(output, session->keeps_alive ? "Connection: keep-alive\r\n" : "Connection: close\r\n");
    http_add_fields(output, fields);
    if (exchange->length != UNKNOWN_LENGTH) {
        bytes_add_c(output, "Content-Length: ");
        bytes_add_number(output, (uint64_t)exchange->length);
        bytes_add(output, "\r\n", 2);
    }
    bytes_add_c(output, session->is_chunked ? "Transfer-Encoding: chunked\r\n\r\n" : "\r\n");
    session->is_head_sent = true;
}

static void respond(Connection *connection) {
    Session *session = connection->state;
    Exchange *exchange = session->exchange;
    const char *bytes;
    if (!session->is_head_sent) send_head(connection);
    for (size_t length; connection_room(connection) && (length = exchange_view(exchange, &bytes));
         exchange_drop(exchange, length)) {
        if (length > connection_room(connection)) length = connection_room(connection);
        if (session->is_chunked) bytes_add_format(&connection->output, "%zx\r\n", length);
        bytes_add(&connection->output, bytes, length);
        if (session->is_chunked) bytes_add(&connection->output, "\r\n", 2);
    }
    if (!exchange_is_over(exchange)) return;
    if (session->is_chunked && !exchange->is_broken) bytes_add_c(&connection->output, "0\r\n\r\n");
    connection->is_closing = !session->keeps_alive || exchange->is_broken;
    connection->has_more_coming = !session->is_whole || bytes_size(&connection->input);
    exchange_end(exchange);
    session->exchange = NULL;
    if (bytes_size(&connection->input)) connection_wake(connection);
}

// The protocol.

static Awaited awaited_by(const Connection *connection) {
    const Session *session = connection->state;
    if (!session->exchange)
        return bytes_size(&connection->input) ? connection_room(connection) ? AWAITS_HEAD : AWAITS_RESPONSE
                                              : AWAITS_REQUEST;
    return session->is_whole || session->exchange->status ? AWAITS_RESPONSE : AWAITS_PROGRESS;
}

static void advance(Connection *connection) {
    Session *session = connection->state;
    if (!session->exchange && server.kind != SERVER_OF_PHP &&
        strncmp(bytes_text(&connection->input), HTTP2_PREFACE, strlen(HTTP2_PREFACE)) == 0)
        return connection_switch(connection, &http2_protocol);
    bool was_whole = session->exchange && session->is_whole;
    if (!session->exchange && bytes_size(&connection->input) && connection_room(connection)) receive_head(connection);
    if (session->exchange && !session->is_whole && bytes_size(&connection->input)) receive_body(connection);
    if (session->exchange && session->is_whole && !was_whole) exchange_dispatch(session->exchange);
    if (session->exchange) connection_await(connection, awaited_by(connection));
    if (session->exchange && session->exchange->status) respond(connection);
    connection_await(connection, awaited_by(connection));
}

static void *start(UNUSED Connection *connection) { return server_allocate(sizeof(Session)); }

static void time_out(Connection *connection) {
    const Session *session = connection->state;
    if (connection->awaited == AWAITS_REQUEST) return;
    if (!session->exchange) start_exchange(connection);
    exchange_refuse(session->exchange, STATUS_REQUEST_TIMEOUT);
    respond(connection);
}

static void end(Connection *connection) {
    Session *session = connection->state;
    if (session->exchange) exchange_end(session->exchange);
    free(session);
}

const Protocol http1_protocol = {start, advance, time_out, end};
