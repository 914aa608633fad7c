// rt/ext/openssl/tls.h: TLS on a socket stream.
//
// No PHP code runs inside the library. Its callbacks only look at the session and take notes, and warnings follow once
// it has returned, so that a fatal error or a switch of fibers never leaves it half way.
#pragma once

#include <openssl/ssl.h>

#include "rt/ext/openssl/objects.h"
#include "rt/ext/standard/stream/socket.h"

DEFINE_HELD(SSL_CTX, SSL_CTX_free)

typedef struct TlsSession {
    SocketStream *socket;
    SSL *connection;
    bool is_client, allows_self_signed;
    bool is_busy;     // no handshake can go on: a warning about it is being handled, or it has failed
    bool has_failed;  // the library must not be asked to read, or to say goodbye
    int64_t deepest_chain;
    String *protocols;     // for ALPN, as on the wire; may be NULL
    Array *virtual_hosts;  // from patterns of names to owned SSL_CTX pointers; may be NULL
    // A server's leaky bucket of the handshakes that a client asks for after the first.
    double handshake_limit, handshake_window, handshakes, last_handshake;
    bool is_flooded;
} TlsSession;

// An "ssl" option of the stream's context. Borrowed; undefined if it is not set.
Value tls_option(const TlsSession *session, const char *name);
bool tls_flag(const TlsSession *session, const char *name, bool otherwise);
// NULL if it is not set.
String *tls_text(const TlsSession *session, const char *name);

// tls_settings.c

// What the options ask for. Takes a STREAM_CRYPTO_METHOD_ constant. NULL on failure.
SSL_CTX *tls_configure(TlsSession *session, int64_t method);

// tls_peer.c

// The name that the peer should have, or NULL.
String *tls_peer_name(const TlsSession *session);
bool tls_name_matches(const char *name, const char *pattern);
// Puts the peer's certificates in the context, if that asks for them.
void tls_capture_peer(const TlsSession *session);
// After a handshake. False after warning.
bool tls_accept_peer(const TlsSession *session);
