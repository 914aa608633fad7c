#include "rt/sapi/front/connection.h"

#include <errno.h>
#include <stdlib.h>

#include "rt/platform/descriptor.h"
#include "rt/platform/events.h"
#include "rt/platform/socket.h"
#include "rt/sapi/front/tls.h"

enum { READ_SIZE = 64 << 10, MOST_INPUT = 128 << 10, MOST_OUTPUT = 128 << 10 };

// In milliseconds. docs/web.md states them.
enum {
    IDLE_TIME = 75000,
    REQUEST_TIME = 30000,
    STALL_TIME = 60000,
    LINGER_TIME = 3000,
    // A server that is finishing gives a client this long to send its next request, which may be on its way already.
    GRACE_TIME = 1000,
};

// The list runs from the one that began to wait longest ago.
static PER_PROCESS struct {
    Connection *first, *last;
    size_t count;
} all;

size_t connections_count(void) { return all.count; }

static void append(Connection *connection) {
    connection->next = NULL;
    connection->previous = all.last;
    *(all.last ? &all.last->next : &all.first) = connection;
    all.last = connection;
    all.count++;
}

static void detach(Connection *connection) {
    *(connection->previous ? &connection->previous->next : &all.first) = connection->next;
    *(connection->next ? &connection->next->previous : &all.last) = connection->previous;
    all.count--;
}

void connection_await(Connection *connection, Awaited awaited) {
    if (awaited == connection->awaited) return;
    connection->awaited = awaited;
    connection->since = front_now();
    detach(connection);
    append(connection);
}

size_t connection_room(const Connection *connection) {
    return bytes_size(&connection->output) < MOST_OUTPUT ? MOST_OUTPUT - bytes_size(&connection->output) : 0;
}

static void end_protocol(Connection *connection) {
    if (connection->protocol) connection->protocol->end(connection);
    connection->protocol = NULL;
}

void connection_switch(Connection *connection, const Protocol *protocol) {
    end_protocol(connection);
    connection->protocol = protocol;
    connection->state = protocol->start(connection);
    connection_wake(connection);
}

static void kill_connection(Connection *connection) {
    if (connection->is_dead) return;
    connection->is_dead = true;
    end_protocol(connection);
    tls_close(connection);
    platform_close(connection->descriptor);
    detach(connection);
    connection_wake(connection);  // to be freed
}

// Reading and writing.

static bool wants_input(const Connection *connection) {
    return (connection->party.events & (EVENT_READABLE | EVENT_HUNG_UP)) && !connection->has_input_ended &&
           bytes_size(&connection->input) < MOST_INPUT;
}

// False if the connection has failed.
static bool receive(Connection *connection) {
    char piece[READ_SIZE];
    if (!wants_input(connection)) return true;
    ptrdiff_t length = connection->tls ? tls_read(connection, piece, sizeof piece)
                                       : platform_read(connection->descriptor, piece, sizeof piece);
    if (length < 0) {
        connection->party.events &= ~(EVENT_READABLE | EVENT_HUNG_UP);
        return errno == EAGAIN;
    }
    // A short read has taken all there was.
    if (!connection->tls && (size_t)length < sizeof piece) connection->party.events &= ~EVENT_READABLE;
    connection->has_input_ended = !length;
    if (length && !connection->is_closing) bytes_add(&connection->input, piece, (size_t)length);
    if (connection->awaited == AWAITS_PROGRESS && !connection->is_closing) connection->since = front_now();
    return true;
}

static bool transmit(Connection *connection) {
    Bytes *output = &connection->output;
    if (!bytes_size(output)) connection->last_output = front_now();
    while (bytes_size(output) && (connection->party.events & EVENT_WRITABLE)) {
        ptrdiff_t length = connection->tls
                               ? tls_write(connection, bytes_text(output), bytes_size(output))
                               : platform_write(connection->descriptor, bytes_text(output), bytes_size(output));
        if (length < 0) {
            connection->party.events &= ~EVENT_WRITABLE;
            return errno == EAGAIN;
        }
        bytes_drop(output, (size_t)length);
        connection->last_output = front_now();
    }
    return true;
}

// False if it is over.
static bool wind_down(Connection *connection) {
    if (bytes_size(&connection->output)) return true;
    if (!connection->has_more_coming || connection->has_input_ended) return false;
    if (connection->is_lingering) return true;
    connection->is_lingering = true;
    connection->since = front_now();
    bytes_free(&connection->input);
    end_protocol(connection);
    tls_close(connection);
    return platform_socket_shut(connection->descriptor, false, true);
}

static bool make_progress(Connection *connection) {
    // TLS may have to write in order to read, and the reverse.
    if (connection->tls && connection->party.events & (EVENT_READABLE | EVENT_WRITABLE) && tls_is_crossed(connection))
        connection->party.events |= EVENT_READABLE | EVENT_WRITABLE;
    if ((connection->party.events & EVENT_BROKEN) || !receive(connection)) return false;
    if (!bytes_size(&connection->output)) connection->last_output = front_now();
    if (!connection->is_closing) connection->protocol->advance(connection);
    // A client that has only stopped sending still gets its response.
    connection->is_closing |=
        connection->has_input_ended && connection->awaited != AWAITS_RESPONSE && !connection->party.is_awake;
    bool was_full = !connection_room(connection);
    if (!transmit(connection) || (connection->is_closing && !wind_down(connection))) return false;
    if ((was_full && connection_room(connection)) || wants_input(connection)) connection_wake(connection);
    if (!bytes_size(&connection->input)) bytes_free(&connection->input);
    if (!bytes_size(&connection->output)) bytes_free(&connection->output);
    return true;
}

static void take_turn(Party *party) {
    Connection *connection = (Connection *)party;
    if (!connection->is_dead) {
        if (!make_progress(connection)) kill_connection(connection);
        return;
    }
    bytes_free(&connection->input);
    bytes_free(&connection->output);
    free(connection);
}

void connection_open(int descriptor, Service service, const Address *peer) {
    Connection *connection = server_allocate(sizeof *connection);
    *connection = (Connection){
        {take_turn, .events = EVENT_WRITABLE}, descriptor, service, .since = front_now(), .last_output = front_now()};
    Address local;
    connection->peer.port = platform_split_address(peer, connection->peer.ip);
    if (platform_socket_address(descriptor, false, &local))
        connection->local.port = platform_split_address(&local, connection->local.ip);
    append(connection);
    connection_switch(connection, service == SERVICE_FASTCGI ? &fastcgi_protocol : &http1_protocol);
    if (!party_watch(&connection->party, descriptor, EVENT_READABLE | EVENT_WRITABLE) ||
        (service == SERVICE_HTTP && !tls_open(connection)))
        kill_connection(connection);
}

// Limits.

// Each may need a second descriptor, for a file or a spool, and the workers need theirs.
static size_t most_connections(void) {
    enum { SPARE = 32, MOST = 100000 };
    static PER_PROCESS int64_t most;
    if (!most) most = (platform_descriptor_limit() - SPARE - 2 * server.worker_count) * 3 / 4;
    return most < 1 ? 1 : most < MOST ? (size_t)most : MOST;
}

bool connections_make_room(void) {
    for (Connection *connection = all.first; connection && all.count >= most_connections();
         connection = connection->next) {
        bool is_spare = connection->awaited <= AWAITS_HEAD && !bytes_size(&connection->output) &&
                        front_now() >= connection->since + GRACE_TIME;
        if (is_spare) return kill_connection(connection), true;
    }
    return all.count < most_connections();
}

static void check_time(Connection *connection) {
    uint64_t waited = front_now() - connection->since;
    if (connection->is_lingering
            ? waited >= LINGER_TIME
            : bytes_size(&connection->output) && front_now() - connection->last_output >= STALL_TIME)
        return kill_connection(connection);
    uint64_t limit = connection->awaited != AWAITS_REQUEST ? REQUEST_TIME
                     : front_is_finishing()                ? GRACE_TIME
                                                           : IDLE_TIME;
    if (connection->is_closing || connection->awaited == AWAITS_RESPONSE || waited < limit ||
        bytes_size(&connection->output))
        return;
    connection->protocol->time_out(connection);
    connection->is_closing = true;
    connection_wake(connection);
}

// Those that are moved meanwhile are seen again, or next time.
void connections_check_times(void) {
    for (Connection *connection = all.first, *next; connection; connection = next) {
        next = connection->next;
        check_time(connection);
    }
}

void connections_wake_all(void) {
    for (Connection *connection = all.first; connection; connection = connection->next) connection_wake(connection);
}
