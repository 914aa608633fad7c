// rt/ext/standard/stream_socket.c: fsockopen() and the stream_socket_ functions.
#include <errno.h>
#include <inttypes.h>
#include <math.h>

#include "rt/core/library/offer.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/socket.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/socket.h"
#include "standard_stubs.h"

// False after throwing.
static bool read_timeout(Value argument, uint32_t position, double *timeout) {
    *timeout = argument.tag == TAG_FLOAT ? argument.real : (double)ini_int(INI_DEFAULT_SOCKET_TIMEOUT);
    if (!isfinite(*timeout)) throw_argument_error(CLASS(ValueError), position, "must be a finite value");
    return !has_thrown();
}

// A connection that was asked to persist, if it is still alive.
static Value *persistent_place(String *url) {
    static StateKey key = {.size = sizeof(Array *)};
    Array **connections = request_state(&key);
    if (!*connections) *connections = array_new_hashed(0);
    Value *place = array_place_name(*connections, url);
    if (!stream_of(*place) || stream_is_at_end(stream_of(*place))) value_replace(place, VALUE_NULL);
    return place;
}

static Value open_endpoint(Endpoint endpoint, String *url, const String *shown, bool persists, Reference *error_code,
                           Reference *error_message) {
    Value handle = persists ? value_retain(*persistent_place(url)) : VALUE_NULL;
    if (handle.tag == TAG_NULL) handle = stream_to_value(endpoint_open(&endpoint, url));
    bool is_open = handle.tag == TAG_RESOURCE;
    if (is_open && persists) value_replace(persistent_place(url), value_retain(handle));
    if (!is_open)
        builtin_warning("Unable to connect to %s (%s)", shown->bytes,
                        endpoint.problem ? endpoint.problem->bytes : "Unknown error");
    reference_assign(error_code, value_int(is_open ? 0 : endpoint.error));
    if (is_open || endpoint.problem)
        reference_assign(error_message, value_string(is_open ? string_empty() : string_retain(endpoint.problem)));
    string_release(endpoint.problem);
    return handle;
}

Value php_stream_socket_client(String *address, Reference *error_code, Reference *error_message, Value timeout,
                               int64_t flags, Value context) {
    Endpoint endpoint = {.role = flags & CONSTANT_STREAM_CLIENT_ASYNC_CONNECT ? ROLE_CONNECT_LATER
                                 : flags & CONSTANT_STREAM_CLIENT_CONNECT     ? ROLE_CONNECT
                                                                              : ROLE_NONE,
                         .context = stream_context_unless_declined(context, 6, flags)};
    if (!read_timeout(timeout, 4, &endpoint.timeout)) return VALUE_NULL;
    reference_assign(error_message, value_string(string_empty()));
    String *shown = php_addslashes(address);
    Value handle =
        open_endpoint(endpoint, address, shown, flags & CONSTANT_STREAM_CLIENT_PERSISTENT, error_code, error_message);
    string_release(shown);
    return handle;
}

Value php_stream_socket_server(String *address, Reference *error_code, Reference *error_message, int64_t flags,
                               Value context) {
    Endpoint endpoint = {.role = !(flags & CONSTANT_STREAM_SERVER_BIND)  ? ROLE_NONE
                                 : flags & CONSTANT_STREAM_SERVER_LISTEN ? ROLE_LISTEN
                                                                         : ROLE_BIND,
                         .context = stream_context_unless_declined(context, 5, flags)};
    return has_thrown() ? VALUE_NULL : open_endpoint(endpoint, address, address, false, error_code, error_message);
}

static Value open_host(String *host, int64_t port, Reference *error_code, Reference *error_message, Value timeout,
                       bool persists) {
    Endpoint endpoint = {.role = ROLE_CONNECT};
    if (!read_timeout(timeout, 5, &endpoint.timeout)) return VALUE_NULL;
    String *suffix = string_format(":%" PRId64, port), *with_port = string_concat(host, suffix);
    Value handle = open_endpoint(endpoint, port > 0 ? with_port : host, with_port, persists, error_code, error_message);
    string_release(with_port);
    string_release(suffix);
    return handle;
}

Value php_fsockopen(String *hostname, int64_t port, Reference *error_code, Reference *error_message, Value timeout) {
    return open_host(hostname, port, error_code, error_message, timeout, false);
}

Value php_pfsockopen(String *hostname, int64_t port, Reference *error_code, Reference *error_message, Value timeout) {
    return open_host(hostname, port, error_code, error_message, timeout, true);
}

// The first argument; NULL if it is another kind of stream, or after throwing.
static SocketStream *socket_argument(Value handle) {
    Stream *stream = stream_argument(handle, 1);
    return stream ? socket_of(stream) : NULL;
}

Value php_stream_socket_accept(Value handle, Value timeout, Reference *peer_name) {
    const SocketStream *server = socket_argument(handle);
    double seconds;
    if (!read_timeout(timeout, 2, &seconds)) return VALUE_NULL;
    Address peer;
    int ready = server && server->descriptor >= 0 ? platform_await(server->descriptor, READY_TO_READ, seconds) : -1;
    int descriptor = ready > 0 ? platform_socket_accept(server->descriptor, &peer) : -1;
    if (descriptor < 0) {
        builtin_warning("Accept failed: %s", !server ? "Unknown error" : strerror(ready ? errno : ETIMEDOUT));
        return VALUE_FALSE;
    }
    SocketStream *client = socket_stream_new(server->stream.kind, descriptor);
    client->timeout = server->timeout;
    if (server->stream.context) client->stream.context = value_retain(value_resource(server->stream.context)).resource;
    if (server->accept_method &&
        socket_encrypt(client, server->accept_method & ~CRYPTO_AS_CLIENT, NULL) != HANDSHAKE_DONE) {
        builtin_warning("Failed to enable crypto");
        stream_close(&client->stream);
        builtin_warning("Accept failed: Cannot enable crypto");
        return VALUE_FALSE;
    }
    reference_assign(peer_name, value_string(address_to_string(&peer)));
    return stream_to_value(&client->stream);
}

Value php_stream_socket_get_name(Value handle, bool remote) {
    const SocketStream *socket = socket_argument(handle);
    Address address;
    if (!socket || !platform_socket_address(socket->descriptor, remote, &address)) return VALUE_FALSE;
    String *name = address_to_string(&address);
    if (name->length) return value_string(name);
    string_release(name);
    return VALUE_FALSE;
}

Value php_stream_socket_recvfrom(Value handle, int64_t length, int64_t flags, Reference *address) {
    const SocketStream *socket = socket_argument(handle);
    if (!has_thrown() && length <= 0) throw_argument_error(CLASS(ValueError), 2, "must be greater than 0");
    if (has_thrown() || !reference_assign(address, VALUE_NULL) || !socket) return VALUE_FALSE;
    String *data = string_allocate((size_t)length);
    Address sender;
    ssize_t count = platform_socket_receive(socket->descriptor, data->bytes, data->length,
                                            (flags & CONSTANT_STREAM_OOB ? MESSAGE_URGENT : 0) |
                                                (flags & CONSTANT_STREAM_PEEK ? MESSAGE_LEFT_UNREAD : 0),
                                            &sender);
    if (count >= 0) reference_assign(address, value_string(address_to_string(&sender)));
    Value result = count < 0 ? VALUE_FALSE : value_from_bytes(data->bytes, (size_t)count);
    string_release(data);
    return result;
}

Value php_stream_socket_sendto(Value handle, String *data, int64_t flags, String *address) {
    Address target = {0};
    if (!stream_argument(handle, 1) || (address->length && !address_resolve(address->bytes, &target)))
        return VALUE_FALSE;
    const SocketStream *socket = socket_argument(handle);
    bool is_urgent = flags & CONSTANT_STREAM_OOB;
    if (!socket) return value_int(-1);
    if ((is_urgent || target.size) && socket->stream.write_filters) {
        builtin_warning("Cannot write OOB data, or data to a targeted address on a filtered stream");
        return value_int(-1);
    }
    ssize_t count = platform_socket_send(socket->descriptor, data->bytes, data->length, is_urgent ? MESSAGE_URGENT : 0,
                                         target.size ? &target : NULL);
    if (count < 0) builtin_warning("%s\n", strerror(errno));
    return value_int(count);
}

Value php_stream_socket_enable_crypto(Value handle, bool enable, Value method, Value session_stream) {
    Stream *stream = stream_argument(handle, 1);
    if (!stream) return VALUE_FALSE;
    if (method.tag == TAG_NULL) method = context_option(stream->context, "ssl", "crypto_method");
    if (enable && !method.tag) throw_argument_error(CLASS(ValueError), 3, "must be specified when enabling encryption");
    Stream *resumed =
        enable && session_stream.tag != TAG_NULL && !has_thrown() ? stream_argument(session_stream, 4) : NULL;
    SocketStream *socket = socket_of(stream);
    if (!has_thrown() && !socket) builtin_warning("This stream does not support SSL/crypto");
    if (has_thrown() || !socket) return VALUE_FALSE;
    if (!enable) {
        // The session is in use while its own warnings are being handled.
        if (socket->is_encrypted && !stream->protection) socket_stop_encrypting(socket);
        return VALUE_FALSE;  // as in PHP, even when it has stopped
    }
    Handshake outcome = socket_encrypt(socket, value_to_int(method), resumed);
    return outcome == HANDSHAKE_UNDER_WAY ? value_int(0) : value_bool(outcome == HANDSHAKE_DONE);
}

bool php_stream_socket_shutdown(Value handle, int64_t mode) {
    const SocketStream *socket = socket_argument(handle);
    if (!has_thrown() && (mode < CONSTANT_STREAM_SHUT_RD || mode > CONSTANT_STREAM_SHUT_RDWR))
        throw_argument_error(CLASS(ValueError), 2,
                             "must be one of STREAM_SHUT_RD, STREAM_SHUT_WR, or STREAM_SHUT_RDWR");
    return socket && !has_thrown() &&
           platform_socket_shut(socket->descriptor, mode != CONSTANT_STREAM_SHUT_WR, mode != CONSTANT_STREAM_SHUT_RD);
}

Value php_stream_socket_pair(int64_t domain, int64_t type, int64_t protocol) {
    int ends[2];
    if (!platform_socket_pair((int)domain, (int)type, (int)protocol, ends)) {
        builtin_warning("Failed to create sockets: [%d]: %s", errno, strerror(errno));
        return VALUE_FALSE;
    }
    Array *pair = array_new(2);
    for (size_t i = 0; i < LENGTH_OF(ends); i++) array_append(pair, stream_to_value(stream_from_socket(ends[i])));
    return value_array(pair);
}

Array *php_stream_get_transports(void) {
    Array *names = array_new(TRANSPORT_COUNT);
    for (size_t i = 0; i < TRANSPORT_COUNT; i++) array_append(names, value_from_c(socket_transports[i].name));
    FOR_EACH_OFFER(offer, "transport") array_append(names, value_from_c(offer->name));
    return names;
}
