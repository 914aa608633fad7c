// rt/sapi/front/fastcgi.c: FastCGI, for a web server in front. A connection carries one request at a time.
#include <stdlib.h>

#include "rt/sapi/front/connection.h"
#include "rt/sapi/front/exchange.h"
#include "rt/sapi/http/syntax.h"

enum {
    BEGIN_REQUEST = 1,
    ABORT_REQUEST,
    END_REQUEST,
    PARAMS,
    STDIN,
    STDOUT,
    GET_VALUES = 9,
    GET_VALUES_RESULT,
    UNKNOWN_TYPE
};
enum { REQUEST_COMPLETE, CANNOT_MULTIPLEX, UNKNOWN_ROLE = 3 };
enum {
    VERSION = 1,
    ROLE_RESPONDER = 1,
    KEEP_CONNECTION = 1,
    HEADER_SIZE = 8,
    LARGEST_CONTENT = 0xfff8,
    MOST_PARAMS = 2 * LARGEST_HEAD
};

typedef struct Record {
    uint8_t type;
    uint16_t id;
    const uint8_t *content;
    size_t length;
} Record;

typedef struct Session {
    Exchange *exchange;
    uint16_t id;
    Bytes params;
    bool keeps_connection, has_params, is_whole, is_head_sent;
} Session;

static void add_record(Connection *connection, uint8_t type, uint16_t id, const void *content, size_t length) {
    uint8_t header[HEADER_SIZE] = {VERSION,        type, (uint8_t)(id >> 8), (uint8_t)id, (uint8_t)(length >> 8),
                                   (uint8_t)length};
    bytes_add(&connection->output, header, sizeof header);
    bytes_add(&connection->output, content, length);
}

static void add_ending(Connection *connection, uint16_t id, uint8_t outcome) {
    add_record(connection, END_REQUEST, id, (uint8_t[HEADER_SIZE]){[4] = outcome}, HEADER_SIZE);
}

static void end_request(Connection *connection) {
    Session *session = connection->state;
    if (session->exchange) exchange_end(session->exchange);
    bytes_free(&session->params);
    *session = (Session){0};
}

static void finish_request(Connection *connection) {
    const Session *session = connection->state;
    // Nothing but a lost connection says that a response is not whole.
    if (!session->exchange->is_broken) add_ending(connection, session->id, REQUEST_COMPLETE);
    connection->has_more_coming = !session->is_whole;
    connection->is_closing = !session->keeps_connection || !session->is_whole || session->exchange->is_broken;
    end_request(connection);
}

// The request.

// It has one byte, or four with the top bit set.
static bool read_length(const uint8_t **at, const uint8_t *end, size_t *length) {
    enum { IS_LONG = 0x80 };
    size_t size = *at < end && (**at & IS_LONG) ? 4 : 1;
    if ((size_t)(end - *at) < size) return false;
    *length = *(*at)++ & ~IS_LONG;
    while (--size) *length = *length << 8 | *(*at)++;
    return true;
}

static void read_params(Session *session) {
    const uint8_t *at = (const uint8_t *)bytes_text(&session->params), *end = at + bytes_size(&session->params);
    for (size_t name, value; at < end; at += name + value) {
        if (!read_length(&at, end, &name) || !read_length(&at, end, &value) || name + value > (size_t)(end - at))
            return exchange_refuse(session->exchange, STATUS_BAD_REQUEST);
        exchange_add_variable(session->exchange, (const char *)at, name, (const char *)at + name, value);
    }
}

static void begin_request(Connection *connection, const Record *record) {
    Session *session = connection->state;
    if (session->exchange)
        add_ending(connection, record->id, CANNOT_MULTIPLEX);
    else if (record->length != HEADER_SIZE || record->content[0] || record->content[1] != ROLE_RESPONDER)
        add_ending(connection, record->id, UNKNOWN_ROLE);
    else
        *session =
            (Session){exchange_start(connection), record->id, .keeps_connection = record->content[2] & KEEP_CONNECTION};
}

static void take_part(Session *session, const Record *record) {
    if (record->type == PARAMS && !session->has_params) {
        if (bytes_size(&session->params) + record->length > MOST_PARAMS)
            return exchange_refuse(session->exchange, STATUS_HEADERS_TOO_LARGE);
        bytes_add(&session->params, record->content, record->length);
        if ((session->has_params = !record->length)) read_params(session);
    } else if (record->type == STDIN && !session->is_whole) {
        if (!session->has_params) return exchange_refuse(session->exchange, STATUS_BAD_REQUEST);
        if ((session->is_whole = !record->length)) return exchange_dispatch(session->exchange);
        exchange_add_body(session->exchange, (const char *)record->content, record->length);
    }
}

static void take_record(Connection *connection, const Record *record) {
    static const char values[] = "\x0f\x01"
                                 "FCGI_MPXS_CONNS"
                                 "0";
    Session *session = connection->state;
    if (!record->id && record->type == GET_VALUES)
        add_record(connection, GET_VALUES_RESULT, 0, values, sizeof values - 1);
    else if (!record->id)
        add_record(connection, UNKNOWN_TYPE, 0, (uint8_t[HEADER_SIZE]){record->type}, HEADER_SIZE);
    else if (record->type == BEGIN_REQUEST)
        begin_request(connection, record);
    else if (session->exchange && record->id == session->id && record->type == ABORT_REQUEST)
        finish_request(connection);
    else if (session->exchange && record->id == session->id)
        take_part(session, record);
}

static void receive(Connection *connection) {
    while (!connection->is_closing && connection_room(connection) && bytes_size(&connection->input) >= HEADER_SIZE) {
        const uint8_t *header = (const uint8_t *)bytes_text(&connection->input);
        Record record = {header[1], (uint16_t)(header[2] << 8 | header[3]), header + HEADER_SIZE,
                         (size_t)(header[4] << 8 | header[5])};
        size_t size = HEADER_SIZE + record.length + header[6];
        connection->is_closing = header[0] != VERSION;
        if (connection->is_closing || bytes_size(&connection->input) < size) return;
        take_record(connection, &record);
        bytes_drop(&connection->input, size);
    }
}

// The response.

static void add_output(Connection *connection, const char *bytes, size_t length) {
    for (size_t piece; length; bytes += piece, length -= piece)
        add_record(connection, STDOUT, ((Session *)connection->state)->id, bytes,
                   piece = length < LARGEST_CONTENT ? length : LARGEST_CONTENT);
}

static void respond(Connection *connection) {
    Session *session = connection->state;
    Exchange *exchange = session->exchange;
    if (!session->is_head_sent) {
        Bytes head = {0};
        if (exchange->length != UNKNOWN_LENGTH)
            fields_add_number(&exchange->response_fields, "Content-Length", (uint64_t)exchange->length);
        cgi_add_head(&head, exchange->status, bytes_text(&exchange->reason), bytes_text(&exchange->response_fields));
        add_output(connection, bytes_text(&head), bytes_size(&head));
        bytes_free(&head);
        session->is_head_sent = true;
    }
    const char *bytes;
    for (size_t length; connection_room(connection) && (length = exchange_view(exchange, &bytes));
         exchange_drop(exchange, length))
        add_output(connection, bytes, length);
    if (!exchange_is_over(exchange)) return;
    if (!exchange->is_broken) add_record(connection, STDOUT, session->id, "", 0);
    finish_request(connection);
}

static void advance(Connection *connection) {
    const Session *session = connection->state;
    receive(connection);
    if (session->exchange && session->exchange->status) respond(connection);
    connection_await(connection, !session->exchange                               ? AWAITS_REQUEST
                                 : session->is_whole || session->exchange->status ? AWAITS_RESPONSE
                                                                                  : AWAITS_PROGRESS);
}

static void *start(UNUSED Connection *connection) { return server_allocate(sizeof(Session)); }

static void time_out(UNUSED Connection *connection) {}

static void end(Connection *connection) {
    end_request(connection);
    free(connection->state);
}

const Protocol fastcgi_protocol = {start, advance, time_out, end};
