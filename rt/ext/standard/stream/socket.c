// rt/ext/standard/stream/socket.c: reading and writing a socket, within its time limit.
#include "rt/ext/standard/stream/socket.h"

#include <errno.h>
#include <math.h>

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

static ssize_t read_socket(Stream *stream, char *bytes, size_t size) {
    SocketStream *socket = (SocketStream *)stream;
    bool waits = socket->is_blocking && !stream->has_partial_read;
    ssize_t count;
    while ((count = platform_socket_receive(socket->descriptor, bytes, size, MESSAGE_WITHOUT_WAITING, NULL)) < 0 &&
           errno == EAGAIN) {
        if (!waits) return 0;
        if (!await(socket, READY_TO_READ)) return -1;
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
    while ((count = platform_socket_send(socket->descriptor, bytes, size, MESSAGE_WITHOUT_WAITING, NULL)) < 0 &&
           errno == EAGAIN) {
        if (!socket->is_blocking) return 0;
        if (!await(socket, READY_TO_WRITE)) break;
    }
    if (count < 0) builtin_notice("Send of %zu bytes failed with errno=%d %s", size, errno, strerror(errno));
    return count;
}

static void close_socket(Stream *stream) {
    if (socket_of(stream)->descriptor >= 0) platform_close(socket_of(stream)->descriptor);
}

// The body of a response has no status.
static bool stat_socket(Stream *stream, FileStatus *status) {
    return !stream->wrapper && platform_descriptor_status(socket_of(stream)->descriptor, status);
}
static int descriptor_of_socket(Stream *stream, UNUSED DescriptorUse use, UNUSED bool is_quiet) {
    return socket_of(stream)->descriptor;
}

static bool is_alive(const SocketStream *socket) {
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
    stream_describe_state(fields, socket_of(stream)->has_timed_out, socket_of(stream)->is_blocking, stream->is_at_end);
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
    {"tcp", SOCKET_OF_BYTES, false, SOCKET_KIND("tcp_socket")},
    {"udp", SOCKET_OF_DATAGRAMS, false, SOCKET_KIND("udp_socket")},
    {"unix", SOCKET_OF_BYTES, true, SOCKET_KIND("unix_socket")},
    {"udg", SOCKET_OF_DATAGRAMS, true, SOCKET_KIND("udg_socket")},
};

SocketStream *socket_of(Stream *stream) { return stream->kind->read == read_socket ? (SocketStream *)stream : NULL; }

SocketStream *socket_stream_new(const StreamKind *kind, int descriptor) {
    SocketStream *socket = stream_allocate(sizeof(SocketStream), kind, "r+");
    socket->descriptor = descriptor;
    socket->timeout = (double)ini_int(INI_DEFAULT_SOCKET_TIMEOUT);
    socket->is_blocking = true;
    return socket;
}

Stream *stream_from_socket(int descriptor) {
    static const StreamKind kind = SOCKET_KIND("generic_socket");
    return &socket_stream_new(&kind, descriptor)->stream;
}
