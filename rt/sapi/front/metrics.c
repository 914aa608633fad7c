#include "rt/sapi/front/metrics.h"

#include <inttypes.h>

#include "rt/sapi/front/connection.h"
#include "rt/sapi/front/pool.h"

enum { STATUS_LIMIT = 1000 };

// In milliseconds.
static const uint32_t bounds[] = {1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10000};

static PER_PROCESS_ZEROED struct {
    uint64_t by_status[STATUS_LIMIT], by_duration[LENGTH_OF(bounds) + 1];
    uint64_t microseconds, bytes;
} counts;

void metrics_count(const Exchange *exchange, uint64_t duration) {
    size_t bucket = 0;
    while (bucket < LENGTH_OF(bounds) && duration > (uint64_t)bounds[bucket] * 1000) bucket++;
    counts.by_duration[bucket]++;
    counts.by_status[exchange->status % STATUS_LIMIT]++;
    counts.microseconds += duration;
    counts.bytes += exchange->sent;
}

static void introduce(Bytes *text, const char *name, const char *type, const char *help) {
    bytes_add_format(text, "# HELP tusk_%s %s\n# TYPE tusk_%s %s\n", name, help, name, type);
}

static void add_figure(Bytes *text, const char *name, const char *type, const char *help, uint64_t value) {
    introduce(text, name, type, help);
    bytes_add_format(text, "tusk_%s %" PRIu64 "\n", name, value);
}

static void add_requests(Bytes *text) {
    introduce(text, "requests_total", "counter", "Requests by their status, which is 0 if the client left first.");
    for (int status = 0; status < STATUS_LIMIT; status++)
        if (counts.by_status[status])
            bytes_add_format(text, "tusk_requests_total{code=\"%d\"} %" PRIu64 "\n", status, counts.by_status[status]);
    introduce(text, "request_duration_seconds", "histogram", "From the head of a request to the end of its response.");
    uint64_t total = 0;
    for (size_t i = 0; i < LENGTH_OF(bounds); i++)
        bytes_add_format(text, "tusk_request_duration_seconds_bucket{le=\"%g\"} %" PRIu64 "\n", bounds[i] / 1e3,
                         total += counts.by_duration[i]);
    total += counts.by_duration[LENGTH_OF(bounds)];
    bytes_add_format(text,
                     "tusk_request_duration_seconds_bucket{le=\"+Inf\"} %" PRIu64
                     "\ntusk_request_duration_seconds_sum %.6f\n"
                     "tusk_request_duration_seconds_count %" PRIu64 "\n",
                     total, (double)counts.microseconds / 1e6, total);
}

static void answer_with_metrics(Exchange *exchange) {
    Bytes text = {0};
    PoolFigures pool = pool_figures();
    add_requests(&text);
    add_figure(&text, "response_bytes_total", "counter", "Bytes in the bodies of responses.", counts.bytes);
    add_figure(&text, "connections", "gauge", "Open connections.", connections_count());
    add_figure(&text, "workers", "gauge", "Workers.", pool.workers);
    add_figure(&text, "workers_busy", "gauge", "Workers that are not waiting for a request.", pool.workers - pool.idle);
    add_figure(&text, "requests_waiting", "gauge", "Requests that wait for a worker.", pool.waiting);
    add_figure(&text, "workers_lost_total", "counter", "Workers that died.", pool.lost);
    exchange_answer(exchange, STATUS_OK, "text/plain; version=0.0.4", bytes_text(&text));
    bytes_free(&text);
}

static bool asks_for(const Exchange *exchange, const char *path) {
    const char *target = bytes_text(&exchange->target);
    return strcspn(target, "?") == strlen(path) && strncmp(target, path, strlen(path)) == 0;
}

void metrics_answer(Exchange *exchange) {
    if (asks_for(exchange, "/metrics"))
        answer_with_metrics(exchange);
    else if (!asks_for(exchange, "/health") && !asks_for(exchange, "/healthz"))
        exchange_refuse(exchange, STATUS_NOT_FOUND);
    else if (pool_figures().workers)
        exchange_answer(exchange, STATUS_OK, "text/plain", "ok\n");
    else
        exchange_refuse(exchange, STATUS_UNAVAILABLE);
}
