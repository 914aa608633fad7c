#include "rt/sapi/front/pool.h"

#include <errno.h>
#include <stdlib.h>

#include "rt/platform/descriptor.h"
#include "rt/platform/events.h"
#include "rt/sapi/front/front.h"
#include "rt/sapi/http/route.h"

// docs/web.md states the first three. A worker waits for its client only past the third.
enum {
    MOST_WAITING = 2048,
    LONGEST_WAIT = 30000,
    MOST_UNSENT = 64 << 20,
    READ_SIZE = 256 << 10,
    PIECE_SIZE = 64 << 10
};

struct Worker {
    Party party;
    int requests, responses;
    Bytes input, output;
    Spool body;  // what is left to send of it
    Exchange *exchange;
    WorkerKind kind;
    bool is_idle, owes_abort, watches_requests, is_paused, is_dead;
    Worker *next_idle;
};

// The worker that was busy last is taken first, since its memory is warm, and so the others need never touch theirs.
static PER_PROCESS struct {
    struct Queue {
        Worker *idle;
        Exchange *first, *last;
    } queues[WORKER_KIND_COUNT];
    PoolFigures figures;
} pool;

PoolFigures pool_figures(void) { return pool.figures; }

// Requests.

static void leave_queue(Exchange *exchange) {
    struct Queue *queue = &pool.queues[exchange->worker_kind];
    *(exchange->previous_waiting ? &exchange->previous_waiting->next_waiting : &queue->first) = exchange->next_waiting;
    *(exchange->next_waiting ? &exchange->next_waiting->previous_waiting : &queue->last) = exchange->previous_waiting;
    exchange->is_waiting = false;
    pool.figures.waiting--;
}

static void assign(Worker *worker, Exchange *exchange) {
    worker->exchange = exchange;
    exchange->worker = worker;
    worker->body = exchange->body;
    exchange->body = (Spool){0};
    channel_add(&worker->output, FRAME_REQUEST, exchange->body_size, bytes_text(&exchange->variables),
                bytes_size(&exchange->variables));
    party_wake(&worker->party);
}

void pool_submit(Exchange *exchange) {
    struct Queue *queue = &pool.queues[exchange->worker_kind];
    Worker *worker = queue->idle;
    if (worker) {
        queue->idle = worker->next_idle;
        worker->is_idle = false;
        pool.figures.idle--;
        return assign(worker, exchange);
    }
    if (pool.figures.waiting >= MOST_WAITING) return exchange_refuse(exchange, STATUS_UNAVAILABLE);
    exchange->is_waiting = true;
    exchange->waiting_since = front_now();
    exchange->next_waiting = NULL;
    exchange->previous_waiting = queue->last;
    *(queue->last ? &queue->last->next_waiting : &queue->first) = exchange;
    queue->last = exchange;
    pool.figures.waiting++;
}

static Exchange *release(Worker *worker) {
    Exchange *exchange = worker->exchange;
    if (exchange) exchange->worker = NULL;
    worker->exchange = NULL;
    return exchange;
}

void pool_withdraw(Exchange *exchange) {
    Worker *worker = exchange->worker;
    if (exchange->is_waiting) leave_queue(exchange);
    if (!worker) return;
    release(worker);
    worker->owes_abort = true;
    party_wake(&worker->party);
}

void pool_check_times(void) {
    for (struct Queue *queue = pool.queues; queue < pool.queues + WORKER_KIND_COUNT; queue++) {
        for (Exchange *exchange; (exchange = queue->first) && front_now() - exchange->waiting_since >= LONGEST_WAIT;) {
            leave_queue(exchange);
            exchange_refuse(exchange, STATUS_UNAVAILABLE);
        }
    }
}

// What a worker says.

static void note_ready(Worker *worker, WorkerKind kind) {
    struct Queue *queue = &pool.queues[worker->kind = kind];
    Exchange *next = queue->first;
    worker->owes_abort = false;
    if (next) return leave_queue(next), assign(worker, next);
    worker->is_idle = true;
    worker->next_idle = queue->idle;
    queue->idle = worker;
    pool.figures.idle++;
}

// The length of the body, if the input has all of it.
static int64_t length_ahead(const Bytes *input) {
    int64_t length = 0;
    ChannelFrame frame;
    for (Bytes rest = *input; channel_peek(&rest, &frame); rest.start += sizeof frame + frame.length) {
        if (frame.kind == FRAME_END) return length;
        if (frame.kind == FRAME_BODY) length += frame.length;
    }
    return UNKNOWN_LENGTH;
}

// How the message is framed is the server's business.
static bool is_about_connection(const char *name) {
    static const char *const names[] = {"Connection",        "Keep-Alive", "Proxy-Connection",
                                        "Transfer-Encoding", "Upgrade",    "TE"};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (ascii_upper(*name) == *names[i] && strcasecmp(name, names[i]) == 0) return true;
    return false;
}

static int64_t read_length(const char *text) {
    char *end;
    int64_t length = *text >= '0' && *text <= '9' ? strtoll(text, &end, 10) : UNKNOWN_LENGTH;
    return length != UNKNOWN_LENGTH && !*end ? length : UNKNOWN_LENGTH;
}

static void take_head(Exchange *exchange, int status, const char *reason, const Bytes *input) {
    int64_t stated = UNKNOWN_LENGTH, found = length_ahead(input);
    if (status < STATUS_OK) return exchange_refuse(exchange, STATUS_BAD_GATEWAY);
    if (*reason) bytes_add_c(&exchange->reason, reason);
    FOR_EACH_VARIABLE(name, value, reason + strlen(reason) + 1) {
        if (strcasecmp(name, "Content-Length") == 0)
            stated = read_length(value);
        else if (server.kind == SERVER_OF_PHP ? strcasecmp(name, "Connection") != 0 : !is_about_connection(name))
            fields_add(&exchange->response_fields, name, value);
    }
    // A script that answers HEAD need print nothing, and PHP's own server does not count.
    bool is_counted =
        server.kind != SERVER_OF_PHP && found != UNKNOWN_LENGTH && (found || strcmp(exchange->method, "HEAD") != 0);
    exchange_respond(exchange, status, is_counted && (stated == UNKNOWN_LENGTH || found < stated) ? found : stated);
}

static void take_end(Exchange *exchange) {
    if (exchange->status) return exchange_complete(exchange);
    exchange_refuse(exchange, STATUS_BAD_GATEWAY);  // the worker had no memory left even for the head
}

static void take_frame(Worker *worker, const ChannelFrame *frame, const char *bytes) {
    Exchange *exchange = worker->exchange;
    if (frame->kind == FRAME_READY)
        return note_ready(worker, frame->number == WORKER_IN_LOOP ? WORKER_IN_LOOP : WORKER_PLAIN);
    if (!exchange) return;
    switch (frame->kind) {
    case FRAME_HEAD: take_head(exchange, (int)frame->number, bytes, &worker->input); break;
    case FRAME_BODY: exchange_add_output(exchange, bytes, frame->length); break;
    case FRAME_END: take_end(release(worker)); break;
    case FRAME_DECLINED: route_declined_request(release(worker)); break;
    default: break;
    }
}

// The pipes.

static bool is_far_ahead(const Worker *worker) {
    uint64_t spooled = worker->exchange ? worker->exchange->output.file_end : 0;
    return spooled > MOST_UNSENT || (spooled && spools_disk_use() > MOST_SPOOLED);
}

void pool_note_room(Worker *worker) {
    if (worker->is_paused && !is_far_ahead(worker)) party_wake(&worker->party);
}

// Both give false if the worker has gone.

static bool receive(Worker *worker) {
    if (!(worker->party.events & (EVENT_READABLE | EVENT_HUNG_UP)) || (worker->is_paused = is_far_ahead(worker)))
        return true;
    ptrdiff_t length = platform_read(worker->responses, bytes_reserve(&worker->input, READ_SIZE), READ_SIZE);
    if (length < READ_SIZE) worker->party.events &= ~EVENT_READABLE;
    if (length <= 0) return length < 0 && errno == EAGAIN;
    bytes_commit(&worker->input, (size_t)length);
    for (ChannelFrame frame; channel_peek(&worker->input, &frame);
         bytes_drop(&worker->input, sizeof frame + frame.length))
        take_frame(worker, &frame, bytes_text(&worker->input) + sizeof frame);
    if (worker->party.events & (EVENT_READABLE | EVENT_HUNG_UP)) party_wake(&worker->party);
    return true;
}

static bool refill_output(Worker *worker) {
    const char *bytes;
    if (bytes_size(&worker->output) < PIECE_SIZE && spool_size(&worker->body)) {
        size_t length = spool_view(&worker->body, &bytes);
        if (!length) return false;
        bytes_add(&worker->output, bytes, length);
        spool_drop(&worker->body, length);
        if (!spool_size(&worker->body)) spool_free(&worker->body);
    }
    if (worker->owes_abort && !spool_size(&worker->body)) {
        channel_add(&worker->output, FRAME_ABORT, 0, "", 0);
        worker->owes_abort = false;
    }
    return true;
}

// A pipe that is watched for room wakes the loop at each read from it, so that is put off until one has been full.
static bool transmit(Worker *worker) {
    if (!refill_output(worker)) return false;
    if (!bytes_size(&worker->output)) return true;
    ptrdiff_t length = platform_write(worker->requests, bytes_text(&worker->output), bytes_size(&worker->output));
    if (length < 0 && errno != EAGAIN) return false;
    if (length < 0)
        return worker->watches_requests ||
               (worker->watches_requests = party_watch(&worker->party, worker->requests, EVENT_WRITABLE));
    bytes_drop(&worker->output, (size_t)length);
    if (bytes_size(&worker->output) || spool_size(&worker->body)) party_wake(&worker->party);
    return true;
}

static void lose(Worker *worker) {
    for (Worker **link = &pool.queues[worker->kind].idle; worker->is_idle; link = &(*link)->next_idle) {
        if (*link != worker) continue;
        *link = worker->next_idle;
        worker->is_idle = false;
        pool.figures.idle--;
    }
    if (worker->exchange) exchange_refuse(release(worker), STATUS_BAD_GATEWAY);
    party_forget(worker->requests);
    party_forget(worker->responses);
    pool.figures.workers--;
    pool.figures.lost++;
    worker->is_dead = true;
    party_wake(&worker->party);  // to be freed
}

static void take_turn(Party *party) {
    Worker *worker = (Worker *)party;
    if (!worker->is_dead) {
        if (!receive(worker) || !transmit(worker)) lose(worker);
        return;
    }
    bytes_free(&worker->input);
    bytes_free(&worker->output);
    spool_free(&worker->body);
    free(worker);
}

void pool_add_worker(int requests, int responses) {
    Worker *worker = server_allocate(sizeof *worker);
    *worker = (Worker){{.take_turn = take_turn}, .requests = requests, .responses = responses};
    pool.figures.workers++;
    if (!platform_set_blocking(requests, false) || !platform_set_blocking(responses, false) ||
        !party_watch(&worker->party, responses, EVENT_READABLE))
        lose(worker);
}
