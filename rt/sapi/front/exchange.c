#include "rt/sapi/front/exchange.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/platform/clock.h"
#include "rt/sapi/front/access_log.h"
#include "rt/sapi/front/connection.h"
#include "rt/sapi/front/metrics.h"
#include "rt/sapi/front/pool.h"
#include "rt/sapi/http/route.h"
#include "rt/sapi/http/static_file.h"
#include "rt/sapi/http/syntax.h"

static uint64_t microseconds(void) {
    struct timespec now = platform_steady_time();
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static void wake(const Exchange *exchange) {
    if (exchange->connection) connection_wake(exchange->connection);
}

Exchange *exchange_start(Connection *connection) {
    Exchange *exchange = server_allocate(sizeof *exchange);
    exchange->connection = connection;
    exchange->version = "HTTP/1.1";
    exchange->start = microseconds();
    if (connection) memcpy(exchange->client, connection->peer.ip, IP_TEXT_SIZE);
    return exchange;
}

void exchange_end(Exchange *exchange) {
    pool_withdraw(exchange);
    if (exchange->connection->service != SERVICE_METRICS && (exchange->status || exchange->method[0])) {
        uint64_t duration = microseconds() - exchange->start;
        metrics_count(exchange, duration);
        access_log_add(exchange, duration);
    }
    Bytes *texts[] = {&exchange->target, &exchange->fields, &exchange->variables, &exchange->reason,
                      &exchange->response_fields};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) bytes_free(texts[i]);
    spool_free(&exchange->body);
    spool_free(&exchange->output);
    file_body_close(exchange->file);
    free(exchange);
}

// The request.

void exchange_add_field(Exchange *exchange, const char *name, size_t name_length, const char *value,
                        size_t value_length) {
    if (exchange->status) return;
    size_t start = bytes_size(&exchange->fields);
    if (++exchange->field_count > MOST_FIELDS || start + name_length + value_length > LARGEST_HEAD)
        return exchange_refuse(exchange, STATUS_HEADERS_TOO_LARGE);
    if (!name_length || memchr(name, '\0', name_length) || memchr(value, '\0', value_length))
        return exchange_refuse(exchange, STATUS_BAD_REQUEST);
    while (value_length && (value[value_length - 1] == ' ' || value[value_length - 1] == '\t')) value_length--;
    fields_add_part(&exchange->fields, name, name_length, value, value_length);
    for (char *at = bytes_text(&exchange->fields) + start; *at; at++) *at = ascii_lower(*at);
}

static bool is_named(const char *name, size_t length, const char *wanted) {
    return length == strlen(wanted) && memcmp(name, wanted, length) == 0;
}

// The headers among them are needed as such too, for static files and the log.
void exchange_add_variable(Exchange *exchange, const char *name, size_t name_length, const char *value,
                           size_t value_length) {
    if (exchange->status || !name_length || is_named(name, name_length, "HTTP_PROXY")) return;
    if (memchr(name, '\0', name_length) || memchr(value, '\0', value_length))
        return exchange_refuse(exchange, STATUS_BAD_REQUEST);
    fields_add_part(&exchange->variables, name, name_length, value, value_length);
    if (is_named(name, name_length, "REQUEST_METHOD"))
        snprintf(exchange->method, sizeof exchange->method, "%.*s", (int)value_length, value);
    if (is_named(name, name_length, "REMOTE_ADDR"))
        snprintf(exchange->client, sizeof exchange->client, "%.*s", (int)value_length, value);
    if (is_named(name, name_length, "REQUEST_URI")) bytes_add(&exchange->target, value, value_length);
    size_t start = bytes_size(&exchange->fields), prefix = strlen("HTTP_");
    if (name_length <= prefix || memcmp(name, "HTTP_", prefix) != 0) return;
    fields_add_part(&exchange->fields, name + prefix, name_length - prefix, value, value_length);
    for (char *at = bytes_text(&exchange->fields) + start; *at; at++) *at = *at == '_' ? '-' : ascii_lower(*at);
}

static bool has_one_host(const Exchange *exchange) {
    int count = 0;
    FOR_EACH_VARIABLE(name, value, bytes_text(&exchange->fields)) {
        if (strcmp(name, "host") == 0 && (count++ || !http_is_host(value))) return false;
    }
    return count || strcmp(exchange->version, "HTTP/1.0") == 0 || server.kind == SERVER_OF_PHP;
}

void exchange_check_head(Exchange *exchange) {
    if (exchange->status) return;
    const char *length = exchange_field(exchange, "content-length"), *expectation = exchange_field(exchange, "expect");
    exchange->has_body |= length != NULL;
    if (bytes_size(&exchange->target) > LONGEST_TARGET)
        exchange_refuse(exchange, STATUS_URI_TOO_LONG);
    else if (!has_one_host(exchange))
        exchange_refuse(exchange, STATUS_BAD_REQUEST);
    else if (strcmp(exchange->method, "CONNECT") == 0)
        exchange_refuse(exchange, STATUS_NOT_IMPLEMENTED);
    else if (length && strtoull(length, NULL, 10) > (uint64_t)server.largest_body)
        exchange_refuse(exchange, STATUS_CONTENT_TOO_LARGE);
    else if (expectation && strcasecmp(expectation, "100-continue") != 0)
        exchange_refuse(exchange, STATUS_EXPECTATION_FAILED);
}

void exchange_add_body(Exchange *exchange, const char *bytes, size_t length) {
    if (exchange->status) return;
    exchange->has_body = true;
    if ((exchange->body_size += length) > (uint64_t)server.largest_body)
        return exchange_refuse(exchange, STATUS_CONTENT_TOO_LARGE);
    bool has_room = spools_disk_use() - exchange->body.file_end < MOST_SPOOLED;
    if (has_room && spool_add(&exchange->body, bytes, length)) return;
    server_log("cannot keep the body of a request: %s", has_room ? strerror(errno) : "too many others are waiting");
    exchange_refuse(exchange, STATUS_UNAVAILABLE);
}

void exchange_dispatch(Exchange *exchange) {
    if (exchange->status) return;
    Service service = exchange->connection->service;
    if (service == SERVICE_METRICS)
        metrics_answer(exchange);
    else if (service == SERVICE_FASTCGI ? route_gateway_request(exchange) : route_http_request(exchange))
        pool_submit(exchange);
}

// The response.

void exchange_respond(Exchange *exchange, int status, int64_t length) {
    exchange->status = status;
    exchange->length = status == STATUS_NO_CONTENT || status == STATUS_NOT_MODIFIED ? UNKNOWN_LENGTH : length;
    wake(exchange);
}

bool exchange_sends_body(const Exchange *exchange) {
    return exchange->status != STATUS_NO_CONTENT && exchange->status != STATUS_NOT_MODIFIED &&
           strcmp(exchange->method, "HEAD") != 0;
}

// What a script prints past the length that it gave would be taken for the next response.
void exchange_add_output(Exchange *exchange, const char *bytes, size_t length) {
    uint64_t room = (uint64_t)exchange->length - exchange->sent - spool_size(&exchange->output);
    if (exchange->length != UNKNOWN_LENGTH && length > room) length = room;
    if (!length || exchange->is_complete || !exchange_sends_body(exchange)) return;
    if (!spool_add(&exchange->output, bytes, length)) {
        server_log("cannot keep a response for a slow client: %s", strerror(errno));
        exchange->is_broken = exchange->is_complete = true;
    }
    wake(exchange);
}

void exchange_complete(Exchange *exchange) {
    exchange->is_complete = true;
    exchange->is_broken |= !exchange->file && exchange_sends_body(exchange) && exchange->length != UNKNOWN_LENGTH &&
                           exchange->sent + spool_size(&exchange->output) < (uint64_t)exchange->length;
    wake(exchange);
}

void exchange_answer(Exchange *exchange, int status, const char *type, const char *text) {
    fields_add(&exchange->response_fields, "Content-Type", type);
    exchange_respond(exchange, status, (int64_t)strlen(text));
    exchange_add_output(exchange, text, strlen(text));
    exchange_complete(exchange);
}

void exchange_refuse(Exchange *exchange, int status) {
    char text[64];
    if (exchange->status) {
        exchange->is_broken |= !exchange->is_complete;
        return exchange_complete(exchange);
    }
    spool_free(&exchange->body);
    if (status == STATUS_UNAVAILABLE) fields_add(&exchange->response_fields, "Retry-After", "1");
    snprintf(text, sizeof text, "%d %s\n", status, http_reason(status));
    exchange_answer(exchange, status, "text/plain", text);
}

static uint64_t size_left(const Exchange *exchange) {
    return exchange->file ? (uint64_t)exchange->length - exchange->sent : spool_size(&exchange->output);
}

size_t exchange_view(Exchange *exchange, const char **bytes) {
    if (!size_left(exchange)) return 0;
    size_t length =
        exchange->file ? file_body_view(exchange->file, exchange->sent, bytes) : spool_view(&exchange->output, bytes);
    if (length) return length < size_left(exchange) ? length : size_left(exchange);
    // A file has shrunk, or the disk has failed.
    file_body_close(exchange->file);
    exchange->file = NULL;
    spool_free(&exchange->output);
    exchange->is_broken = exchange->is_complete = true;
    return 0;
}

void exchange_drop(Exchange *exchange, size_t length) {
    exchange->sent += length;
    if (!exchange->file) spool_drop(&exchange->output, length);
    if (exchange->worker) pool_note_room(exchange->worker);
}

bool exchange_is_over(const Exchange *exchange) { return exchange->is_complete && !size_left(exchange); }
