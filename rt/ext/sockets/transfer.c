// rt/ext/sockets/transfer.c: sending and receiving bytes, and waiting for that.
#include "rt/ext/sockets/socket.h"
#include "rt/platform/descriptor.h"

static Value count_or_failure(Socket *socket, ssize_t count, const char *action) {
    return count < 0 ? value_bool(socket_fail(socket, action, errno)) : value_int(count);
}

static size_t length_within(const String *data, int64_t length) {
    return (size_t)length < data->length ? (size_t)length : data->length;
}

Value php_socket_write(Object *object, String *data, Value length) {
    Socket *socket = socket_argument(object);
    int64_t limit = length.tag == TAG_INT ? length.integer : INT64_MAX;
    if (!socket || !argument_is_not_negative(limit, 3)) return VALUE_NULL;
    return count_or_failure(socket, platform_write(socket_descriptor(socket), data->bytes, length_within(data, limit)),
                            "unable to write to socket");
}

Value php_socket_send(Object *object, String *data, int64_t length, int64_t flags) {
    Socket *socket = socket_argument(object);
    if (!socket || !argument_is_not_negative(length, 3)) return VALUE_NULL;
    return count_or_failure(socket,
                            send(socket_descriptor(socket), data->bytes, length_within(data, length), (int)flags),
                            "Unable to write to socket");
}

Value php_socket_sendto(Object *object, String *data, int64_t length, int64_t flags, String *name, Value port) {
    Socket *socket = socket_argument(object);
    bool has_port = port.tag == TAG_INT;
    if (!socket || (has_port && !argument_is_between(port.integer, 6, 0, UINT16_MAX)) ||
        !argument_is_not_negative(length, 3))
        return VALUE_NULL;
    SocketAddress address;
    if (!socket_parse_address(socket, name, 5, has_port ? (int)port.integer : -1, &address)) return VALUE_FALSE;
    ssize_t count = sendto(socket_descriptor(socket), data->bytes, length_within(data, length), (int)flags,
                           &address.any, address.size);
    return count_or_failure(socket, count, "Unable to write to socket");
}

static bool is_readable_length(int64_t length) { return length > 0 && length < INT64_MAX - 1; }

// What a call has put in the buffer, or NULL if it failed. Under MSG_TRUNC the count may be more than that.
static String *received(OWNED String *buffer, ssize_t count, Socket *socket, const char *action) {
    if (count >= 0) return (size_t)count < buffer->length ? string_resize(buffer, (size_t)count) : buffer;
    int error = errno;
    string_release(buffer);
    socket_fail(socket, action, error);
    return NULL;
}

// Under MSG_TRUNC, TCP counts bytes that it does not write.
static String *buffer_for(int64_t length, int64_t flags) {
    String *buffer = string_allocate((size_t)length);
    if (flags & MSG_TRUNC) memset(buffer->bytes, 0, buffer->length);
    return buffer;
}

// A byte at a time, since what follows the line must stay in the socket.
static ssize_t receive_line(int descriptor, String *buffer) {
    size_t length = 0;
    while (length < buffer->length) {
        ssize_t count = recv(descriptor, &buffer->bytes[length], 1, 0);
        if (count < 0 && errno == EAGAIN && length) break;
        if (count == 0) errno = ECONNRESET;
        if (count <= 0) return -1;
        char byte = buffer->bytes[length++];
        if (byte == '\n' || byte == '\r') break;
    }
    return (ssize_t)length;
}

Value php_socket_read(Object *object, int64_t length, int64_t mode) {
    Socket *socket = socket_argument(object);
    if (!socket || !is_readable_length(length)) return VALUE_FALSE;
    String *buffer = buffer_for(length, 0);
    int descriptor = socket_descriptor(socket);
    ssize_t count = mode == CONSTANT_PHP_NORMAL_READ ? receive_line(descriptor, buffer)
                                                     : recv(descriptor, buffer->bytes, buffer->length, 0);
    return value_string_or_false(received(buffer, count, socket, "unable to read from socket"));
}

Value php_socket_recv(Object *object, Reference *data, int64_t length, int64_t flags) {
    Socket *socket = socket_argument(object);
    if (!socket || !is_readable_length(length)) return VALUE_FALSE;
    String *buffer = buffer_for(length, flags);
    ssize_t count = recv(socket_descriptor(socket), buffer->bytes, buffer->length, (int)flags);
    buffer = received(buffer, count, socket, "Unable to read from socket");
    if (!count) string_release(buffer);
    reference_assign(data, count > 0 ? value_string(buffer) : VALUE_NULL);
    return count < 0 ? VALUE_FALSE : value_int(count);
}

Value php_socket_recvfrom(Object *object, Reference *data, int64_t length, int64_t flags, Reference *name,
                          Reference *port) {
    Socket *socket = socket_argument(object);
    if (!socket || !is_readable_length(length)) return VALUE_FALSE;
    if (socket->family == AF_PACKET)
        socket_refuse_family();
    else if (socket->family != AF_UNIX && !port)
        throw_error(CLASS(ArgumentCountError), "Wrong parameter count for socket_recvfrom()");
    if (has_thrown()) return VALUE_NULL;
    SocketAddress sender = ADDRESS_TO_FILL;
    String *buffer = buffer_for(length, flags);
    ssize_t count =
        recvfrom(socket_descriptor(socket), buffer->bytes, buffer->length, (int)flags, &sender.any, &sender.size);
    buffer = received(buffer, count, socket, socket->family == AF_INET6 ? "unable to recvfrom" : "Unable to recvfrom");
    if (!buffer) return VALUE_FALSE;
    sender.any.sa_family = (sa_family_t)socket->family;
    reference_assign(data, value_string(buffer));
    reference_assign(name, value_string(socket_address_name(&sender)));
    if (socket->family != AF_UNIX) reference_assign(port, value_int(socket_address_port(&sender)));
    return value_int(count);
}

bool php_socket_atmark(Object *object) {
    Socket *socket = socket_argument(object);
    int answer = socket ? sockatmark(socket_descriptor(socket)) : 0;
    return answer < 0 ? socket_fail(socket, "Unable to apply sockmark", errno) : answer;
}

// Waiting.

enum { SET_COUNT = 3 };  // in the order of Readiness

// False after throwing.
static bool watch_set(const Array *set, Readiness wanted, Watch **next) {
    ARRAY_FOR_EACH(entry, set) {
        if (!value_is_instance(entry.value, CLASS(Socket)))
            throw_argument_error(CLASS(TypeError), wanted + 1, "must only have elements of type Socket, %s given",
                                 value_name(entry.value));
        else if (!SOCKET_OF(entry.value.object)->is_open)
            throw_argument_error(CLASS(TypeError), wanted + 1, "contains a closed socket");
        if (has_thrown()) return false;
        *(*next)++ = (Watch){socket_descriptor(SOCKET_OF(entry.value.object)), wanted, false};
    }
    return true;
}

static Array *ready_part(const Array *set, Watch **next) {
    Array *ready = array_new(0);
    ARRAY_FOR_EACH(entry, set)
        if ((*next)++->is_ready) array_set(ready, entry.key, value_retain(entry.value));
    return ready;
}

static bool await(Watch *watches, size_t count, Value seconds, int64_t microseconds) {
    enum { MILLION = 1000000 };
    struct timespec limit = {.tv_nsec = microseconds % MILLION * 1000};
    bool is_limited =
        seconds.tag == TAG_INT && !__builtin_add_overflow(seconds.integer, microseconds / MILLION, &limit.tv_sec);
    return platform_await_any(watches, count, is_limited ? &limit : NULL) ||
           socket_fail(NULL, "Unable to select", errno);
}

// Replaces each array with the part of it that is ready, and gives how many that is.
static int64_t keep_ready(Reference *const variables[SET_COUNT], Array *const sets[SET_COUNT], Watch *next) {
    Array *ready[SET_COUNT];
    int64_t count = 0;
    for (size_t i = 0; i < SET_COUNT; i++) count += array_count(ready[i] = ready_part(sets[i], &next));
    for (size_t i = 0; i < SET_COUNT; i++)
        reference_assign(array_count(sets[i]) ? variables[i] : NULL, value_array(ready[i]));
    return count;
}

Value php_socket_select(Reference *read, Reference *write, Reference *except, Value seconds, int64_t microseconds) {
    Reference *const variables[SET_COUNT] = {read, write, except};
    Array *sets[SET_COUNT];
    size_t count = 0;
    for (uint32_t i = 0; i < SET_COUNT; i++) {
        Value set = variables[i]->value;
        if (set.tag != TAG_ARRAY && set.tag != TAG_NULL && !has_thrown())
            throw_argument_error(CLASS(TypeError), i + 1, "must be of type ?array, %s given", value_name(set));
        count += array_count(sets[i] = set.tag == TAG_ARRAY ? array_retain(set.array) : array_empty());
    }
    if (!count && !has_thrown())
        throw_error(CLASS(ValueError), "socket_select(): At least one array argument must be passed");
    Watch *watches = heap_allocate((count + 1) * sizeof *watches), *next = watches;
    for (size_t i = 0; i < SET_COUNT && !has_thrown(); i++) watch_set(sets[i], (Readiness)i, &next);
    Value result = !has_thrown() && await(watches, count, seconds, microseconds)
                       ? value_int(keep_ready(variables, sets, watches))
                       : VALUE_FALSE;
    heap_free(watches);
    for (size_t i = 0; i < SET_COUNT; i++) array_release(sets[i]);
    return result;
}
