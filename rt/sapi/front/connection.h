// rt/sapi/front/connection.h: a client's connection, as two queues of bytes that a protocol works on.
#pragma once

#include "rt/platform/address.h"
#include "rt/sapi/front/front.h"

typedef struct Connection Connection;

typedef struct Protocol {
    void *(*start)(Connection *connection);  // gives its state
    // Takes what it can of the input, adds output while there is room, and says what it now waits for.
    void (*advance)(Connection *connection);
    // The client has taken too long over a request. It may say so, and the connection is then closed.
    void (*time_out)(Connection *connection);
    void (*end)(Connection *connection);
} Protocol;

extern const Protocol http1_protocol, http2_protocol, fastcgi_protocol;

typedef enum Awaited {
    AWAITS_REQUEST,   // it is idle
    AWAITS_HEAD,      // the rest of one, which must come within a time
    AWAITS_PROGRESS,  // more from the client, with no long pause
    AWAITS_RESPONSE,
} Awaited;

typedef struct SocketEnd {
    char ip[IP_TEXT_SIZE];  // empty on a local socket
    uint16_t port;
} SocketEnd;

struct Connection {
    Party party;
    int descriptor;
    Service service;
    struct ssl_st *tls;  // may be NULL
    SocketEnd peer, local;
    const Protocol *protocol;
    void *state;
    Bytes input, output;
    Awaited awaited;
    uint64_t since;        // when that wait began, or last saw progress
    uint64_t last_output;  // when the client last took some, or there was none
    bool has_input_ended;
    bool is_closing;       // once the output has gone
    bool has_more_coming;  // from the client, even so: closing at once would destroy what it has not yet read
    bool is_lingering, is_dead;
    Connection *next, *previous;
};

void connection_open(OWNED int descriptor, Service service, const Address *peer);
INLINE void connection_wake(Connection *connection) { party_wake(&connection->party); }
void connection_await(Connection *connection, Awaited awaited);
// For a protocol that finds the input to be another's.
void connection_switch(Connection *connection, const Protocol *protocol);
// How much more output is welcome.
size_t connection_room(const Connection *connection);

size_t connections_count(void);
// If there are as many as can be, closes the one that has been idle longest. False if none is.
bool connections_make_room(void);
void connections_check_times(void);
void connections_wake_all(void);
