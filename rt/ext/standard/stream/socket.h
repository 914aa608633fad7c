// rt/ext/standard/stream/socket.h: streams on sockets, and the addresses that name them.
#pragma once

#include "rt/ext/standard/stream/stream.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/socket.h"

typedef struct Encryption Encryption;

typedef struct SocketStream {
    Stream stream;
    int descriptor;  // -1 until it is bound or connected
    double timeout;  // in seconds; negative for none
    bool is_blocking, has_timed_out, reports_progress;
    int64_t transferred, expected;
    String *host;                  // owned; the name that the peer must prove. May be NULL
    double connect_timeout;        // which a client's handshake has too
    int64_t accept_method;         // of a server that encrypts each connection at once, or else zero
    const Encryption *encryption;  // with `session`, from the start of a handshake until encryption is turned off
    struct TlsSession *session;
    bool is_encrypted;  // the handshake is over, and the peer was accepted
} SocketStream;

enum { CRYPTO_AS_CLIENT = 1 };  // a bit of a method
typedef enum Handshake { HANDSHAKE_FAILED, HANDSHAKE_UNDER_WAY, HANDSHAKE_DONE } Handshake;

// TLS, which the extension openssl supplies. Each function gives its own warnings.
struct Encryption {
    // Sets `session` from the context's options. Takes a STREAM_CRYPTO_METHOD_ constant. `resumed` may be NULL.
    bool (*begin)(SocketStream *socket, int64_t method, Stream *resumed);
    // Waits only if the socket blocks.
    Handshake (*shake_hands)(SocketStream *socket);
    void (*end)(SocketStream *socket);
    // These never wait. They give -1 and set *awaited where they would have to, and zero when the connection is over.
    ssize_t (*receive)(SocketStream *socket, char *bytes, size_t size, Readiness *awaited);
    ssize_t (*send)(SocketStream *socket, const char *bytes, size_t size, Readiness *awaited);
    bool (*is_alive)(SocketStream *socket);
    bool (*has_unread)(const SocketStream *socket);
    Array *(*describe)(const SocketStream *socket);
};

// What is offered as a "transport": TCP that is encrypted from the start.
typedef struct SecureTransport {
    const Encryption *encryption;
    int64_t method;     // a client's
    bool heeds_option;  // the context's crypto_method overrides that
} SecureTransport;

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
// Goes on with the handshake if one is under way. `resumed` may be NULL.
Handshake socket_encrypt(SocketStream *socket, int64_t method, Stream *resumed);
void socket_stop_encrypting(SocketStream *socket);
// Whether there are bytes to read that waiting for the descriptor would not show.
bool socket_has_unread(Stream *stream);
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
    String *problem;  // owned; set on failure, unless a warning has told the reason
} Endpoint;

// Opens "transport://address". NULL on failure.
Stream *endpoint_open(Endpoint *endpoint, String *url);
