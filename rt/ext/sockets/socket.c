// rt/ext/sockets/socket.c: making and closing sockets, their errors, and sharing them with streams.
#include "rt/ext/sockets/socket.h"

#include <inttypes.h>
#include <limits.h>
#include <netdb.h>

#include "rt/ext/standard/stream/socket.h"

static PER_REQUEST int last_error;

static void release(Object *object) {
    Socket *socket = SOCKET_OF(object);
    if (!socket->is_open) return;
    socket->is_open = false;
    if (socket->stream)
        counted_release(&socket->stream->header);
    else
        platform_close(socket->descriptor);
    socket->stream = NULL;
    collector_note_closed();
}

static int compare(UNUSED Value left, UNUSED Value right) { return UNCOMPARABLE; }

const ObjectHandlers handlers_Socket = {NATIVE_SIZE(Socket), .destroy = release, .compare = compare,
                                        .holds_outside_memory = true,
                                        .refuses_new = "Cannot directly construct Socket, use socket_create() instead"};

Object *socket_new(int descriptor, int family) {
    Object *object = object_new(CLASS(Socket));
    *SOCKET_OF(object) = (Socket){descriptor, family, .is_open = true};
    collector_note_opened();
    return object;
}

Object *socket_adopt(int descriptor) {
    SocketAddress address = ADDRESS_TO_FILL;
    return getsockname(descriptor, &address.any, &address.size) ? NULL : socket_new(descriptor, address.any.sa_family);
}

Socket *socket_argument(Object *object) {
    if (SOCKET_OF(object)->is_open) return SOCKET_OF(object);
    throw_argument_error(CLASS(Error), 1, "has already been closed");
    return NULL;
}

static Stream *stream_of_socket(const Socket *socket) {
    return socket->stream ? stream_of(value_resource(socket->stream)) : NULL;
}

int socket_descriptor(const Socket *socket) {
    request_note_outside();
    return socket->is_open && (!socket->stream || stream_of_socket(socket)) ? socket->descriptor : -1;
}

// Errors.

static const char *describe_error(int error) { return error < -10000 ? hstrerror(-(error + 10000)) : strerror(error); }

void socket_set_last_error(int error) { last_error = error; }

bool socket_fail(Socket *socket, const char *action, int error) {
    last_error = error;
    if (socket) socket->error = error;
    if (error != EAGAIN && error != EINPROGRESS) builtin_warning("%s [%d]: %s", action, error, describe_error(error));
    return false;
}

bool argument_is_between(int64_t number, uint32_t position, int64_t lowest, int64_t highest) {
    if (number >= lowest && number <= highest) return true;
    throw_argument_error(CLASS(ValueError), position, "must be between %" PRId64 " and %" PRId64, lowest, highest);
    return false;
}

bool argument_is_not_negative(int64_t number, uint32_t position) {
    if (number < 0) throw_argument_error(CLASS(ValueError), position, "must be greater than or equal to 0");
    return number >= 0;
}

String *php_socket_strerror(int64_t error_code) {
    return argument_is_between(error_code, 1, INT_MIN, INT_MAX) ? string_from_c(describe_error((int)error_code)) : NULL;
}

int64_t php_socket_last_error(Object *socket) {
    return socket && socket_argument(socket) ? SOCKET_OF(socket)->error : last_error;
}

void php_socket_clear_error(Object *socket) {
    if (!socket)
        last_error = 0;
    else if (socket_argument(socket))
        SOCKET_OF(socket)->error = 0;
}

// Making and closing.

static bool is_kind(int64_t domain, int64_t type, bool allows_packets) {
    if (domain != AF_UNIX && domain != AF_INET && domain != AF_INET6 && !(allows_packets && domain == AF_PACKET))
        throw_argument_error(CLASS(ValueError), 1, "must be one of AF_UNIX, %sAF_INET6, or AF_INET",
                             allows_packets ? "AF_PACKET, " : "");
    else if ((type & ~(SOCK_CLOEXEC | SOCK_NONBLOCK)) > SOCK_PACKET)
        throw_argument_error(CLASS(ValueError), 2,
                             "must be one of SOCK_STREAM, SOCK_DGRAM, SOCK_SEQPACKET, SOCK_RAW, or SOCK_RDM "
                             "optionally OR'ed with SOCK_CLOEXEC, SOCK_NONBLOCK");
    return !has_thrown();
}

Value php_socket_create(int64_t domain, int64_t type, int64_t protocol) {
    if (!is_kind(domain, type, true)) return VALUE_NULL;
    int descriptor = socket((int)domain, (int)type, domain == AF_PACKET ? htons((uint16_t)protocol) : (int)protocol);
    if (descriptor < 0) return value_bool(socket_fail(NULL, "Unable to create socket", errno));
    return value_object(socket_new(descriptor, (int)domain));
}

bool php_socket_create_pair(int64_t domain, int64_t type, int64_t protocol, Reference *pair) {
    int ends[2];
    if (!is_kind(domain, type, false)) return false;
    if (socketpair((int)domain, (int)type, (int)protocol, ends))
        return socket_fail(NULL, "Unable to create socket pair", errno);
    Array *sockets = array_new(2);
    for (size_t i = 0; i < 2; i++) array_append(sockets, value_object(socket_new(ends[i], (int)domain)));
    return reference_assign(pair, value_array(sockets));
}

Value php_socket_create_listen(int64_t port, int64_t backlog) {
    if (!argument_is_between(port, 1, 0, UINT16_MAX)) return VALUE_NULL;
    SocketAddress address = {.four = {AF_INET, .sin_port = htons((uint16_t)port)}, .size = sizeof address.four};
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    const char *problem = descriptor < 0                                 ? "unable to create listening socket"
                          : bind(descriptor, &address.any, address.size) ? "unable to bind to given address"
                          : listen(descriptor, (int)backlog)             ? "unable to listen on socket"
                                                                         : NULL;
    if (!problem) return value_object(socket_new(descriptor, AF_INET));
    int error = errno;
    if (descriptor >= 0) platform_close(descriptor);
    return value_bool(socket_fail(NULL, problem, error));
}

bool php_socket_listen(Object *object, int64_t backlog) {
    Socket *socket = socket_argument(object);
    return socket && (!listen(socket_descriptor(socket), (int)backlog) ||
                      socket_fail(socket, "unable to listen on socket", errno));
}

Value php_socket_accept(Object *object) {
    const Socket *socket = socket_argument(object);
    if (!socket) return VALUE_NULL;
    int descriptor = accept4(socket_descriptor(socket), NULL, NULL, SOCK_CLOEXEC);
    if (descriptor < 0) return value_bool(socket_fail(NULL, "unable to accept incoming connection", errno));
    return value_object(socket_new(descriptor, socket->family));
}

static bool set_blocking(Object *object, bool blocks) {
    Socket *socket = socket_argument(object);
    if (!socket) return false;
    Stream *stream = stream_of_socket(socket);
    return (stream && stream_set_option(stream, OPTION_BLOCKING, blocks, 0) == OPTION_DONE) ||
           platform_set_blocking(socket_descriptor(socket), blocks) ||
           socket_fail(socket, blocks ? "unable to set blocking mode" : "unable to set nonblocking mode", errno);
}

bool php_socket_set_block(Object *socket) { return set_blocking(socket, true); }
bool php_socket_set_nonblock(Object *socket) { return set_blocking(socket, false); }

bool php_socket_shutdown(Object *object, int64_t mode) {
    Socket *socket = socket_argument(object);
    if (socket && (mode < SHUT_RD || mode > SHUT_RDWR))
        throw_argument_error(CLASS(ValueError), 2, "must be one of SHUT_RD, SHUT_WR or SHUT_RDWR");
    return !has_thrown() &&
           (!shutdown(socket_descriptor(socket), (int)mode) || socket_fail(socket, "Unable to shutdown socket", errno));
}

static Stream *open_stream_in(Value value) {
    if (stream_of(value)) return stream_of(value);
    if (value.tag != TAG_RESOURCE) return stream_argument(value, 1);
    throw_error(CLASS(TypeError), "%s(): supplied resource is not a valid stream resource",
                request.frame->function->name->bytes);
    return NULL;
}

void php_socket_close(Object *object) {
    const Socket *socket = socket_argument(object);
    if (!socket) return;
    Stream *stream = socket->stream ? open_stream_in(value_resource(socket->stream)) : NULL;
    if (stream && !stream->protection) {
        value_retain(stream_to_value(stream));
        stream_close(stream);
    }
    release(object);
}

// Streams.

Value php_socket_import_stream(Value handle) {
    Stream *stream = open_stream_in(handle);
    if (!stream) return VALUE_NULL;
    if (!socket_of(stream) || socket_of(stream)->is_encrypted) {
        builtin_warning("Cannot represent a stream of type %s as a Socket Descriptor", stream->kind->label);
        return VALUE_FALSE;
    }
    Object *object = socket_adopt(socket_of(stream)->descriptor);
    if (!object) return value_bool(socket_fail(NULL, "Unable to obtain socket family", errno));
    SOCKET_OF(object)->stream = value_retain(handle).resource;
    stream->is_unbuffered = true;
    return value_object(object);
}

static Stream *stream_for(const Socket *socket) {
    int type = 0;
    getsockopt(socket->descriptor, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type});
    for (size_t i = 0; i < TRANSPORT_COUNT && socket->family != AF_PACKET; i++) {
        const Transport *transport = &socket_transports[i];
        if (transport->is_local != (socket->family == AF_UNIX) ||
            type != (transport->type == SOCKET_OF_BYTES ? SOCK_STREAM : SOCK_DGRAM))
            continue;
        Stream *stream = &socket_stream_new(&transport->kind, socket->descriptor)->stream;
        stream->uri = string_format("%s://", transport->name);
        return stream;
    }
    return stream_from_socket(socket->descriptor);
}

Value php_socket_export_stream(Object *object) {
    Socket *socket = socket_argument(object);
    if (!socket) return VALUE_NULL;
    if (!socket->stream) {
        Stream *stream = stream_for(socket);
        socket_of(stream)->is_blocking = platform_is_blocking(socket->descriptor);
        socket->stream = stream->resource;
    }
    return value_retain(value_resource(socket->stream));
}
