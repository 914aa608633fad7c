// rt/ext/sockets/messages.c: messages with control data, such as descriptors and credentials.
#include <inttypes.h>
#include <limits.h>

#include "rt/ext/sockets/structures.h"
#include "rt/ext/standard/stream/stream.h"

// The kinds of control data. `read` finds it in the field "data", and adds its bytes.
typedef struct ControlKind {
    int level, type;
    size_t size;
    bool is_list;  // `size` is then that of an element
    bool (*read)(const Place *place, const Array *entry, Buffer *bytes);
    Value (*to_value)(const void *bytes);
} ControlKind;

static bool read_int(const Place *place, const Array *entry, Buffer *bytes) {
    int number = 0;
    bool is_read = number_field_read(place, entry, "data", NUMBER_INT, &number);
    buffer_add(bytes, (char *)&number, sizeof number);
    return is_read;
}

static Value int_to_value(const void *bytes) { return value_int(*(const int *)bytes); }

static bool read_packet_info(const Place *place, const Array *entry, Buffer *bytes) {
    struct in6_pktinfo info = {0};
    Value data = field_of(entry, "data");
    bool is_read = !data.tag || packet_info_read(FIELD_OF(place, "data"), data, &info);
    buffer_add(bytes, (char *)&info, sizeof info);
    return is_read;
}

static Value packet_to_value(const void *bytes) { return packet_info_to_value(bytes); }

static bool read_identifier(const Place *place, const Array *fields, const char *key, NumberKind kind, void *number) {
    return field_is_given(place, fields, key) && number_field_read(place, fields, key, kind, number);
}

static bool read_credentials(const Place *outer, const Array *entry, Buffer *bytes) {
    struct ucred sender = {0};
    Value data = field_of(entry, "data");
    const Place *place = FIELD_OF(outer, "data");
    bool is_read = !data.tag || (place_has_array(place, data) &&
                                 read_identifier(place, data.array, "pid", NUMBER_PROCESS, &sender.pid) &&
                                 read_identifier(place, data.array, "uid", NUMBER_USER, &sender.uid) &&
                                 read_identifier(place, data.array, "gid", NUMBER_USER, &sender.gid));
    buffer_add(bytes, (char *)&sender, sizeof sender);
    return is_read;
}

static Value credentials_to_value(const void *bytes) {
    const struct ucred *sender = bytes;
    Array *fields = array_new_hashed(3);
    array_set_c(fields, "pid", value_int(sender->pid));
    array_set_c(fields, "uid", value_int(sender->uid));
    array_set_c(fields, "gid", value_int(sender->gid));
    return value_array(fields);
}

static bool read_descriptor(const Place *place, Value value, int *descriptor) {
    if (value_is_instance(value, CLASS(Socket)))
        return (*descriptor = socket_descriptor(SOCKET_OF(value.object))) >= 0 ||
               place_fail(place, "socket is already closed");
    if (value.tag != TAG_RESOURCE) return place_fail(place, "expected a Socket object or a stream resource");
    if (!stream_of(value)) return place_fail(place, "resource is not a stream");
    return (*descriptor = stream_descriptor(stream_of(value), DESCRIPTOR_FOR_IO, false)) >= 0 ||
           place_fail(place, "cast stream to file descriptor failed");
}

static bool read_descriptors(const Place *outer, const Array *entry, Buffer *bytes) {
    Value data = field_of(entry, "data");
    if (!data.tag) return place_fail(outer, "cmsghdr should have a 'data' element here");
    if (!place_has_array(outer, data)) return false;
    if (!array_count(data.array)) return place_fail(outer, "expected at least one element in this array");
    const Place *place = FIELD_OF(outer, "data");
    uint32_t number = 0;
    ARRAY_FOR_EACH(element, data.array) {
        int descriptor = -1;
        number++;
        if (!read_descriptor(ELEMENT_OF(place, number), element.value, &descriptor)) return false;
        buffer_add(bytes, (char *)&descriptor, sizeof descriptor);
    }
    return true;
}

static Value descriptor_to_value(const void *bytes) {
    int descriptor = *(const int *)bytes;
    Object *socket = socket_adopt(descriptor);
    return socket ? value_object(socket) : stream_to_value(stream_from_descriptor(descriptor, "rw"));
}

static const ControlKind *control_kind(int64_t level, int64_t type) {
    static const ControlKind kinds[] = {
        {IPPROTO_IPV6, IPV6_PKTINFO, sizeof(struct in6_pktinfo), false, read_packet_info, packet_to_value},
        {IPPROTO_IPV6, IPV6_HOPLIMIT, sizeof(int), false, read_int, int_to_value},
        {IPPROTO_IPV6, IPV6_TCLASS, sizeof(int), false, read_int, int_to_value},
        {SOL_SOCKET, SCM_CREDENTIALS, sizeof(struct ucred), false, read_credentials, credentials_to_value},
        {SOL_SOCKET, SCM_RIGHTS, sizeof(int), true, read_descriptors, descriptor_to_value},
    };
    for (size_t i = 0; i < LENGTH_OF(kinds); i++)
        if (kinds[i].level == level && kinds[i].type == type) return &kinds[i];
    return NULL;
}

static bool is_int(int64_t number, uint32_t position) {
    return argument_is_between(number, position, INT_MIN, INT_MAX);
}

Value php_socket_cmsg_space(int64_t level, int64_t type, int64_t num) {
    if (!is_int(level, 1) || !is_int(type, 2) || !is_int(num, 3) || !argument_is_not_negative(num, 3))
        return VALUE_NULL;
    const ControlKind *kind = control_kind(level, type);
    if (kind) return value_int((int64_t)CMSG_SPACE(kind->size * (kind->is_list ? (size_t)num : 1)));
    throw_error(CLASS(ValueError), "Pair level %" PRId64 " and/or type %" PRId64 " is not supported", level, type);
    return VALUE_NULL;
}

// Sending.

static bool read_control_entry(const Place *place, Value entry, Buffer *control) {
    struct cmsghdr header = {0};
    if (!place_has_array(place, entry) ||
        !number_field_read(place, entry.array, "level", NUMBER_INT, &header.cmsg_level) ||
        !number_field_read(place, entry.array, "type", NUMBER_INT, &header.cmsg_type))
        return false;
    const ControlKind *kind = control_kind(header.cmsg_level, header.cmsg_type);
    if (!kind)
        return place_fail(place, "cmsghdr with level %d and type %d not supported", header.cmsg_level,
                          header.cmsg_type);
    size_t start = control->length;
    buffer_add_repeated(control, 0, CMSG_LEN(0));
    if (!kind->read(place, entry.array, control)) return false;
    header.cmsg_len = control->length - start;
    memcpy(control->storage->bytes + start, &header, sizeof header);
    buffer_add_repeated(control, 0, CMSG_ALIGN(header.cmsg_len) - header.cmsg_len);
    return true;
}

static bool read_control(const Place *place, Value entries, Buffer *control) {
    if (!entries.tag) return true;
    if (!place_has_array(place, entries)) return false;
    uint32_t number = 0;
    ARRAY_FOR_EACH(entry, entries.array) {
        if (!read_control_entry(ELEMENT_OF(place, number), entry.value, control)) return false;
        number++;
    }
    return true;
}

static bool read_pieces(const Place *place, Value pieces, Buffer *data) {
    if (!pieces.tag) return true;
    if (!place_has_array(place, pieces)) return false;
    ARRAY_FOR_EACH(piece, pieces.array) {
        String *text = value_to_string(piece.value);
        buffer_add_string(data, text);
        string_release(text);
    }
    return !has_thrown();
}

Value php_socket_sendmsg(Object *object, Array *message, int64_t flags) {
    if (!is_int(flags, 3) || !socket_argument(object)) return VALUE_NULL;
    const Place *place = &(Place){.name = "msghdr", .socket = SOCKET_OF(object)};
    SocketAddress target = {.size = 0};
    Buffer data = {0}, control = {0};
    Value name = field_of(message, "name"), result = VALUE_FALSE;
    if ((!name.tag || address_read(FIELD_OF(place, "name"), name, &target)) &&
        read_pieces(FIELD_OF(place, "iov"), field_of(message, "iov"), &data) &&
        read_control(FIELD_OF(place, "control"), field_of(message, "control"), &control)) {
        struct iovec piece = {data.length ? data.storage->bytes : NULL, data.length};
        struct msghdr header = {target.size ? &target.any : NULL,
                                target.size,
                                &piece,
                                1,
                                control.length ? control.storage->bytes : NULL,
                                control.length,
                                0};
        ssize_t count = sendmsg(socket_descriptor(place->socket), &header, (int)flags);
        result = count < 0 ? value_bool(socket_fail(place->socket, "Error in sendmsg", errno)) : value_int(count);
    }
    buffer_discard(&data);
    buffer_discard(&control);
    return result;
}

// Receiving.

// Null for data of an unknown kind, or that was cut short.
static Value control_data(const struct cmsghdr *header) {
    const ControlKind *kind = control_kind(header->cmsg_level, header->cmsg_type);
    size_t count = kind ? (header->cmsg_len - CMSG_LEN(0)) / kind->size : 0;
    if (!count) return VALUE_NULL;
    if (!kind->is_list) return kind->to_value(CMSG_DATA(header));
    Array *list = array_new(count);
    for (size_t i = 0; i < count; i++) array_append(list, kind->to_value(CMSG_DATA(header) + i * kind->size));
    return value_array(list);
}

static Value control_to_value(struct msghdr *message) {
    Array *entries = array_new(0);
    for (struct cmsghdr *header = CMSG_FIRSTHDR(message); header; header = CMSG_NXTHDR(message, header)) {
        Array *entry = array_new_hashed(3);
        array_set_c(entry, "level", value_int(header->cmsg_level));
        array_set_c(entry, "type", value_int(header->cmsg_type));
        array_set_c(entry, "data", control_data(header));
        array_append(entries, value_array(entry));
    }
    return value_array(entries);
}

static Value message_to_value(struct msghdr *header, const SocketAddress *sender, size_t count) {
    Array *fields = array_new_hashed(4), *pieces = array_new(1);
    size_t length = count < header->msg_iov->iov_len ? count : header->msg_iov->iov_len;
    if (length) array_append(pieces, value_from_bytes(header->msg_iov->iov_base, length));
    array_set_c(fields, "name", address_to_value(sender));
    array_set_c(fields, "control", control_to_value(header));
    array_set_c(fields, "iov", value_array(pieces));
    array_set_c(fields, "flags", value_int(header->msg_flags));
    return value_array(fields);
}

typedef struct Room {
    int data_size;
    uint32_t control_size;
    bool wants_name;
} Room;

static bool read_room(const Place *place, const Array *fields, Room *room) {
    enum { USUAL_SIZE = 4096, LARGEST_SIZE = 100 << 20 };
    Value name = field_of(fields, "name");
    *room = (Room){.data_size = USUAL_SIZE, .wants_name = name.tag};
    if ((name.tag && !place_has_array(FIELD_OF(place, "name"), name)) ||
        !number_field_read(place, fields, "buffer_size", NUMBER_INT, &room->data_size))
        return false;
    if (room->data_size < 0 || room->data_size > LARGEST_SIZE)
        return place_fail(FIELD_OF(place, "buffer_size"), "the buffer size must be between 1 and %d; given %d",
                          LARGEST_SIZE, room->data_size);
    return read_identifier(place, fields, "controllen", NUMBER_UNSIGNED, &room->control_size) &&
           (room->control_size || place_fail(FIELD_OF(place, "controllen"), "controllen cannot be 0"));
}

Value php_socket_recvmsg(Object *object, Reference *message, int64_t flags) {
    if (!is_int(flags, 3) || !socket_argument(object)) return VALUE_NULL;
    Array *fields = array_retain(message->value.array);
    Room room;
    bool is_read = read_room(&(Place){.name = "msghdr", .socket = SOCKET_OF(object)}, fields, &room);
    array_release(fields);
    if (!is_read) return VALUE_FALSE;
    SocketAddress sender = ADDRESS_TO_FILL;
    struct iovec piece = {heap_allocate_zeroed((size_t)room.data_size + 1), (size_t)room.data_size};
    struct msghdr header = {
        &sender.any, sender.size, &piece, 1, heap_allocate_zeroed(room.control_size), room.control_size, 0};
    ssize_t count = recvmsg(socket_descriptor(SOCKET_OF(object)), &header, (int)flags);
    int error = errno;
    sender.size = room.wants_name ? header.msg_namelen : 0;
    if (count >= 0) reference_assign(message, message_to_value(&header, &sender, (size_t)count));
    heap_free(piece.iov_base);
    heap_free(header.msg_control);
    if (count >= 0) return value_int(count);
    socket_set_last_error(error);
    builtin_warning("Error in recvmsg [%d]: %s", error, strerror(error));
    return VALUE_FALSE;
}
