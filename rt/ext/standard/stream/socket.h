// rt/ext/standard/stream/socket.h: streams on sockets, and the addresses that name them.
#pragma once

#include "rt/ext/standard/stream/stream.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/socket.h"

typedef struct SocketStream {
    Stream stream;
    int descriptor;  // -1 until it is bound or connected
    double timeout;  // in seconds; negative for none
    bool is_blocking, has_timed_out, reports_progress;
    int64_t transferred, expected;
} SocketStream;

typedef struct Transport {
    const char *name;
    SocketType type;
    bool is_local;  // in the Unix domain
    StreamKind kind;
} Transport;

enum { TRANSPORT_COUNT = 4 };
extern const Transport socket_transports[TRANSPORT_COUNT];

SocketStream *socket_stream_new(const StreamKind *kind, OWNED int descriptor);
Stream *stream_from_socket(OWNED int descriptor);
// NULL for any other kind of stream.
SocketStream *socket_of(Stream *stream);
// From now on, tells the context of each read.
void socket_report_progress(SocketStream *socket, int64_t expected);
// As platform_await, but goes on after a signal, as PHP does for all but accepting.
int descriptor_await(int descriptor, Readiness wanted, double timeout);

// As "127.0.0.1:80", "[::1]:80" or a path; empty if it has no name.
String *address_to_string(const Address *address);
// The first address for "host:port". False after warning.
bool address_resolve(const char *name, Address *address);

typedef enum Role { ROLE_CONNECT, ROLE_CONNECT_LATER, ROLE_BIND, ROLE_LISTEN, ROLE_NONE } Role;

typedef struct Endpoint {
    Role role;
    double timeout;
    Resource *context;  // may be NULL
    int error;
    String *problem;  // owned; set on failure
} Endpoint;

// Opens "transport://address". NULL on failure.
Stream *endpoint_open(Endpoint *endpoint, String *url);
