// rt/ext/standard/stream/socket.c: reading and writing a socket, within its time limit.
#include "rt/ext/standard/stream/socket.h"

#include <errno.h>
#include <math.h>

#include "rt/core/library/offer.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/platform/socket.h"
#include "standard_stubs.h"

int descriptor_await(int descriptor, Readiness wanted, double timeout) {
    double deadline = seconds_since_epoch() + timeout;
    for (;;) {
        int count = platform_await(descriptor, wanted, timeout);
        if (count >= 0 || errno != EINTR) return count;
        if (timeout > 0) timeout = fmax(deadline - seconds_since_epoch(), 0);
    }
}

static bool await(SocketStream *socket, Readiness wanted) {
    int count = descriptor_await(socket->descriptor, wanted, socket->timeout);
    socket->has_timed_out = count == 0;
    return count > 0;
}

static void report(SocketStream *socket, int code, size_t count) {
    socket->transferred += (int64_t)count;
    context_notify(socket->stream.context,
                   (Notification){.code = code, .transferred = socket->transferred, .size = socket->expected});
}

void socket_report_progress(SocketStream *socket, int64_t expected) {
    socket->reports_progress = true;
    socket->expected = expected;
    report(socket, CONSTANT_STREAM_NOTIFY_PROGRESS, 0);
    if (stream_buffered(&socket->stream))
        report(socket, CONSTANT_STREAM_NOTIFY_PROGRESS, stream_buffered(&socket->stream));
}

// These two set *awaited, and errno to EAGAIN, where they would have to wait.
static ssize_t receive(SocketStream *socket, char *bytes, size_t size, Readiness *awaited) {
    *awaited = READY_TO_READ;
    return socket->is_encrypted
               ? socket->encryption->receive(socket, bytes, size, awaited)
               : platform_socket_receive(socket->descriptor, bytes, size, MESSAGE_WITHOUT_WAITING, NULL);
}

static ssize_t transmit(SocketStream *socket, const char *bytes, size_t size, Readiness *awaited) {
    *awaited = READY_TO_WRITE;
    return socket->is_encrypted ? socket->encryption->send(socket, bytes, size, awaited)
                                : platform_socket_send(socket->descriptor, bytes, size, MESSAGE_WITHOUT_WAITING, NULL);
}

static ssize_t read_socket(Stream *stream, char *bytes, size_t size) {
    SocketStream *socket = (SocketStream *)stream;
    bool waits = socket->is_blocking && !stream->has_partial_read;
    ssize_t count;
    Readiness awaited;
    while ((count = receive(socket, bytes, size, &awaited)) < 0 && errno == EAGAIN) {
        if (!waits) return 0;
        if (!await(socket, awaited)) return -1;
    }
    socket->has_timed_out = false;
    if (socket->reports_progress && count >= 0 && !stream->is_at_end)
        report(socket, count ? CONSTANT_STREAM_NOTIFY_PROGRESS : CONSTANT_STREAM_NOTIFY_COMPLETED, (size_t)count);
    if (count == 0 || (count < 0 && errno != EINTR)) stream->is_at_end = true;
    return count;
}

static ssize_t write_socket(Stream *stream, const char *bytes, size_t size) {
    SocketStream *socket = (SocketStream *)stream;
    ssize_t count;
    Readiness awaited;
    while ((count = transmit(socket, bytes, size, &awaited)) < 0 && errno == EAGAIN) {
        if (!socket->is_blocking) return 0;
        if (!await(socket, awaited)) break;
    }
    if (count < 0 && !socket->is_encrypted)
        builtin_notice("Send of %zu bytes failed with errno=%d %s", size, errno, strerror(errno));
    return count;
}

static void close_socket(Stream *stream) {
    SocketStream *socket = socket_of(stream);
    socket_stop_encrypting(socket);
    string_release(socket->host);
    if (socket->descriptor >= 0) platform_close(socket->descriptor);
}

// The body of a response has no status.
static bool stat_socket(Stream *stream, FileStatus *status) {
    return !stream->wrapper && platform_descriptor_status(socket_of(stream)->descriptor, status);
}
static int descriptor_of_socket(Stream *stream, DescriptorUse use, UNUSED bool is_quiet) {
    return use == DESCRIPTOR_FOR_IO && socket_of(stream)->is_encrypted ? -1 : socket_of(stream)->descriptor;
}

static bool is_alive(SocketStream *socket) {
    if (socket->is_encrypted) return socket->encryption->is_alive(socket);
    char byte;
    ssize_t count =
        platform_socket_receive(socket->descriptor, &byte, 1, MESSAGE_LEFT_UNREAD | MESSAGE_WITHOUT_WAITING, NULL);
    // A listening socket is not connected, and nothing has happened on it.
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EMSGSIZE ||
                                       !descriptor_await(socket->descriptor, READY_TO_READ, 0)));
}

static OptionResult set_socket_option(Stream *stream, StreamOption option, int64_t value, int64_t detail) {
    SocketStream *socket = socket_of(stream);
    switch (option) {
    case OPTION_IS_ALIVE: return is_alive(socket) ? OPTION_DONE : OPTION_FAILED;
    case OPTION_BLOCKING:
        if (!platform_set_blocking(socket->descriptor, value)) return OPTION_FAILED;
        socket->is_blocking = value;
        return OPTION_DONE;
    case OPTION_TIMEOUT:
        socket->timeout = (double)value + (double)detail / 1e6;
        socket->has_timed_out = false;
        return OPTION_DONE;
    default: return OPTION_UNKNOWN;
    }
}

static void describe_socket(Stream *stream, Array *fields) {
    const SocketStream *socket = socket_of(stream);
    if (socket->is_encrypted) array_set_c(fields, "crypto", value_array(socket->encryption->describe(socket)));
    stream_describe_state(fields, socket->has_timed_out, socket->is_blocking, stream->is_at_end);
}

#define SOCKET_KIND(label)               \
    {label,                              \
     read_socket,                        \
     write_socket,                       \
     .close = close_socket,              \
     .stat = stat_socket,                \
     .descriptor = descriptor_of_socket, \
     .set_option = set_socket_option,    \
     .describe = describe_socket}

const Transport socket_transports[TRANSPORT_COUNT] = {
    {"tcp", SOCKET_OF_BYTES, false, SOCKET_KIND("tcp_socket/ssl")},
    {"udp", SOCKET_OF_DATAGRAMS, false, SOCKET_KIND("udp_socket")},
    {"unix", SOCKET_OF_BYTES, true, SOCKET_KIND("unix_socket")},
    {"udg", SOCKET_OF_DATAGRAMS, true, SOCKET_KIND("udg_socket")},
};

SocketStream *socket_of(Stream *stream) { return stream->kind->read == read_socket ? (SocketStream *)stream : NULL; }

SocketStream *socket_stream_new(const StreamKind *kind, int descriptor) {
    SocketStream *socket = stream_allocate(sizeof(SocketStream), kind, "r+");
    socket->descriptor = descriptor;
    socket->timeout = socket->connect_timeout = (double)ini_int(INI_DEFAULT_SOCKET_TIMEOUT);
    socket->is_blocking = true;
    return socket;
}

Stream *stream_from_socket(int descriptor) {
    static const StreamKind kind = SOCKET_KIND("generic_socket");
    return &socket_stream_new(&kind, descriptor)->stream;
}

static bool begin_encrypting(SocketStream *socket, int64_t method, Stream *resumed) {
    const SecureTransport *tls = offer_find("transport", "tls", strlen("tls"));
    if (!tls || socket->stream.kind != &socket_transports[0].kind)
        builtin_warning("This stream does not support SSL/crypto");
    else if (socket->session && socket->is_blocking)
        builtin_warning("SSL/TLS already set-up for this stream");
    else
        return socket->session || (socket->encryption = tls->encryption)->begin(socket, method, resumed);
    return false;
}

Handshake socket_encrypt(SocketStream *socket, int64_t method, Stream *resumed) {
    socket->stream.protection++;
    if (resumed) resumed->protection++;
    Handshake outcome = begin_encrypting(socket, method, resumed) && !socket->is_encrypted
                            ? socket->encryption->shake_hands(socket)
                            : HANDSHAKE_FAILED;
    socket->is_encrypted |= outcome == HANDSHAKE_DONE;
    if (resumed) resumed->protection--;
    socket->stream.protection--;
    return outcome;
}

void socket_stop_encrypting(SocketStream *socket) {
    if (socket->session) socket->encryption->end(socket);
    socket->session = NULL;
    socket->is_encrypted = false;
}

bool socket_has_unread(Stream *stream) {
    const SocketStream *socket = socket_of(stream);
    return socket && socket->is_encrypted && socket->encryption->has_unread(socket);
}
