// rt/ext/openssl/tls.c: the handshake, reading and writing, and the transports that the extension offers.
#include "rt/ext/openssl/tls.h"

#include <errno.h>
#include <math.h>

#include "openssl_stubs.h"
#include "rt/core/library/offer.h"
#include "rt/ext/standard/stream/ftp_wrapper.h"
#include "standard_stubs.h"

// The library reaches the socket through these, which never wait, whether or not the descriptor blocks.

static int descriptor_under(BIO *wire) { return ((const SocketStream *)BIO_get_data(wire))->descriptor; }

static int wire_read(BIO *wire, char *bytes, int size) {
    ptrdiff_t count =
        platform_socket_receive(descriptor_under(wire), bytes, (size_t)size, MESSAGE_WITHOUT_WAITING, NULL);
    BIO_clear_retry_flags(wire);
    if (count < 0 && errno == EAGAIN) BIO_set_retry_read(wire);
    if (count == 0) BIO_set_flags(wire, BIO_FLAGS_IN_EOF);
    return (int)count;
}

static int wire_write(BIO *wire, const char *bytes, int size) {
    ptrdiff_t count = platform_socket_send(descriptor_under(wire), bytes, (size_t)size, MESSAGE_WITHOUT_WAITING, NULL);
    BIO_clear_retry_flags(wire);
    if (count < 0 && errno == EAGAIN) BIO_set_retry_write(wire);
    return (int)count;
}

static long wire_control(BIO *wire, int command, UNUSED long number, UNUSED void *pointer) {
    return command == BIO_CTRL_FLUSH || (command == BIO_CTRL_EOF && BIO_test_flags(wire, BIO_FLAGS_IN_EOF));
}

static BIO *wire_for(SocketStream *socket) {
    static PER_PROCESS_ZEROED BIO_METHOD *method;
    if (!method) {
        method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "socket stream");
        BIO_meth_set_read(method, wire_read);
        BIO_meth_set_write(method, wire_write);
        BIO_meth_set_ctrl(method, wire_control);
    }
    BIO *wire = BIO_new(method);
    BIO_set_data(wire, socket);
    BIO_set_init(wire, true);
    return wire;
}

// Outcomes.

static void report_queue(int kind) {
    if (ERR_GET_REASON(ERR_peek_error()) == SSL_R_NO_SHARED_CIPHER) {
        ERR_clear_error();
        builtin_warning("SSL_R_NO_SHARED_CIPHER: no suitable shared cipher could be used.  This could be because the "
                        "server is missing an SSL certificate (local_cert context option)");
        return;
    }
    Buffer lines = {0};
    for (unsigned long code; (code = ERR_get_error());) {
        char line[256];
        ERR_error_string_n(code, line, sizeof line);
        buffer_add_format(&lines, "%s\n%s", lines.length ? "" : "OpenSSL Error messages:", line);
    }
    HELD(String) text = buffer_finish(&lines);
    builtin_warning("SSL operation failed with code %d. %s", kind, text->bytes);
}

// For a call that gave no positive result: true if it must be made again when the socket is ready. Otherwise the
// connection is over, and this says why unless the peer simply closed it.
static bool must_wait(TlsSession *session, int result, Readiness *awaited) {
    int error = errno, kind = SSL_get_error(session->connection, result);
    *awaited = kind == SSL_ERROR_WANT_READ ? READY_TO_READ : READY_TO_WRITE;
    if (kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_WANT_WRITE) return true;
    if (kind == SSL_ERROR_ZERO_RETURN && error != EPIPE && error != ECONNRESET) return false;
    session->has_failed = true;
    if (kind == SSL_ERROR_SSL || ERR_peek_error())
        report_queue(kind);
    else if (error)
        builtin_warning("SSL: %s", strerror(error));
    return false;
}

static void prepare_call(void) {
    openssl_enter();
    errno = 0;
}

// The life of a session.

static void end(SocketStream *socket) {
    TlsSession *session = socket->session;
    ERR_set_mark();
    if (socket->is_encrypted && !session->has_failed) SSL_shutdown(session->connection);
    ERR_pop_to_mark();
    SSL_free(session->connection);
    ARRAY_FOR_EACH(entry, session->virtual_hosts ? session->virtual_hosts : &empty_array)
        SSL_CTX_free(entry.value.pointer);
    array_release(session->virtual_hosts);
    string_release(session->protocols);
    heap_free(session);
    socket->session = NULL;
}

static void resume(const TlsSession *session, Stream *earlier) {
    const SocketStream *socket = socket_of(earlier);
    if (!socket)
        builtin_warning("Supplied session stream must be an SSL enabled stream");
    else if (!socket->session || !socket->session->connection)
        builtin_warning("Supplied SSL session stream is not initialized");
    else
        SSL_set_session(session->connection, SSL_get_session(socket->session->connection));
}

// RFC 6066 allows no address there.
static void announce_host(const TlsSession *session) {
    HELD(String) name = tls_flag(session, "SNI_enabled", true) ? tls_peer_name(session) : NULL;
    unsigned char packed[IPV6_SIZE];
    if (name && name->length && !platform_parse_ip(FAMILY_IPV4, name->bytes, packed) &&
        !platform_parse_ip(FAMILY_IPV6, name->bytes, packed))
        SSL_set_tlsext_host_name(session->connection, name->bytes);
}

static bool begin(SocketStream *socket, int64_t method, Stream *resumed) {
    openssl_enter();
    TlsSession *session = socket->session = heap_allocate(sizeof *session);
    *session = (TlsSession){.socket = socket, .is_client = method & CRYPTO_AS_CLIENT, .is_busy = true};
    HELD(SSL_CTX) settings = tls_configure(session, method);
    if (!settings || !(session->connection = SSL_new(settings))) {
        end(socket);
        return false;
    }
    BIO *wire = wire_for(socket);
    SSL_set_bio(session->connection, wire, wire);
    SSL_set_app_data(session->connection, session);
    (session->is_client ? SSL_set_connect_state : SSL_set_accept_state)(session->connection);
    if (session->is_client) announce_host(session);
    if (resumed) resume(session, resumed);
    session->is_busy = false;
    return true;
}

static Handshake exchange_greetings(TlsSession *session) {
    const SocketStream *socket = session->socket;
    double timeout = session->is_client ? socket->connect_timeout : socket->timeout,
           deadline = seconds_since_epoch() + timeout;
    for (;;) {
        prepare_call();
        int result = SSL_do_handshake(session->connection);
        Readiness awaited;
        if (result > 0) return HANDSHAKE_DONE;
        if (!must_wait(session, result, &awaited)) return HANDSHAKE_FAILED;
        if (!socket->is_blocking) return HANDSHAKE_UNDER_WAY;
        if (descriptor_await(socket->descriptor, awaited,
                             timeout > 0 ? fmax(deadline - seconds_since_epoch(), 0) : -1) > 0)
            continue;
        builtin_warning("SSL: Handshake timed out");
        return HANDSHAKE_FAILED;
    }
}

static Handshake shake_hands(SocketStream *socket) {
    TlsSession *session = socket->session;
    if (session->is_busy) return HANDSHAKE_FAILED;
    session->is_busy = true;
    Handshake outcome = exchange_greetings(session);
    if (outcome != HANDSHAKE_UNDER_WAY) tls_capture_peer(session);
    if (outcome == HANDSHAKE_DONE && (!tls_accept_peer(session) || has_thrown())) {
        SSL_shutdown(session->connection);
        outcome = HANDSHAKE_FAILED;
    }
    session->is_busy = outcome == HANDSHAKE_FAILED;
    return outcome;
}

// Reading and writing.

// Whether the program wants to keep a client that has asked for too many handshakes.
static bool pardons_flood(TlsSession *session) {
    Value given = tls_option(session, "reneg_limit_callback");
    Callable callback;
    session->is_flooded = false;
    if (!given.tag) return REFUSE("SSL: client-initiated handshake rate limit exceeded by peer");
    if (!callable_resolve(given, &callback, NULL))
        return REFUSE("SSL: failed invoking reneg limit notification callback");
    Value verdict = callable_call(&callback, ARGUMENTS(value_resource(session->socket->stream.resource)));
    callable_release(&callback);
    value_release(verdict);
    return verdict.tag == TAG_TRUE;
}

static ssize_t conclude(TlsSession *session, bool has_moved, size_t count, Readiness *awaited) {
    ssize_t result = has_moved ? (ssize_t)count : must_wait(session, 0, awaited) ? -1 : 0;
    if (session->is_flooded && !pardons_flood(session)) {
        platform_socket_shut(session->socket->descriptor, true, true);
        session->has_failed = true;
        return 0;
    }
    errno = EAGAIN;
    return result;
}

static ssize_t receive(SocketStream *socket, char *bytes, size_t size, Readiness *awaited) {
    TlsSession *session = socket->session;
    if (session->has_failed) return 0;
    prepare_call();
    size_t count = 0;
    bool has_read = SSL_read_ex(session->connection, bytes, size, &count);
    return conclude(session, has_read, count, awaited);
}

static ssize_t transmit(SocketStream *socket, const char *bytes, size_t size, Readiness *awaited) {
    prepare_call();
    size_t count = 0;
    bool has_written = SSL_write_ex(socket->session->connection, bytes, size, &count);
    return conclude(socket->session, has_written, count, awaited);
}

static bool is_alive(SocketStream *socket) {
    SSL *connection = socket->session->connection;
    if (socket->session->has_failed) return false;
    prepare_call();
    char byte;
    int result = SSL_peek(connection, &byte, 1), kind = SSL_get_error(connection, result);
    return result > 0 || kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_WANT_WRITE;
}

static bool has_unread(const SocketStream *socket) { return SSL_pending(socket->session->connection) > 0; }

static Array *describe(const SocketStream *socket) {
    const SSL *connection = socket->session->connection;
    const SSL_CIPHER *cipher = SSL_get_current_cipher(connection);
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "protocol", value_from_c(SSL_get_version(connection)));
    array_set_c(fields, "cipher_name", value_from_c(SSL_CIPHER_get_name(cipher)));
    array_set_c(fields, "cipher_bits", value_int(SSL_CIPHER_get_bits(cipher, NULL)));
    array_set_c(fields, "cipher_version", value_from_c(SSL_CIPHER_get_version(cipher)));
    const unsigned char *protocol;
    unsigned length;
    SSL_get0_alpn_selected(connection, &protocol, &length);
    if (protocol) array_set_c(fields, "alpn_protocol", value_from_bytes((const char *)protocol, length));
    return fields;
}

static const Encryption encryption = {begin, shake_hands, end, receive, transmit, is_alive, has_unread, describe};

#define TRANSPORT(name, method, heeds_option)                                          \
    {                                                                                  \
        "transport", name, &(const SecureTransport) {                                  \
            &encryption, CONSTANT_STREAM_CRYPTO_METHOD_##method##_CLIENT, heeds_option \
        }                                                                              \
    }

const Offer offers_openssl[] = {
    {"wrapper", "https", &http_wrapper},  {"wrapper", "ftps", &ftp_wrapper},
    {"wrapper", "ftp", &ftp_wrapper},     TRANSPORT("ssl", ANY, true),
    TRANSPORT("tls", TLS, true),          TRANSPORT("tlsv1.0", TLSv1_0, false),
    TRANSPORT("tlsv1.1", TLSv1_1, false), TRANSPORT("tlsv1.2", TLSv1_2, false),
    TRANSPORT("tlsv1.3", TLSv1_3, false), {0},
};
