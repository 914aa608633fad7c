// rt/ext/sysvmsg/queue.c: message queues.
#include <errno.h>
#include <inttypes.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/serialize.h"
#include "rt/platform/ipc.h"
#include "standard_stubs.h"
#include "sysvmsg_stubs.h"

typedef struct Queue {
    int id;
} Queue;

static int compare(UNUSED Value left, UNUSED Value right) { return UNCOMPARABLE; }

const ObjectHandlers handlers_SysvMessageQueue = {
    NATIVE_SIZE(Queue), .compare = compare,
    .refuses_new = "Cannot directly construct SysvMessageQueue, use msg_get_queue() instead"};

static int id_of(Object *queue) {
    request_note_outside();
    return NATIVE(Queue, queue)->id;
}

static int find(int64_t key) {
    request_note_outside();
    return key == PRIVATE_IPC_KEY ? -1 : platform_queue_open(key, OPEN_EXISTING, 0);
}

bool php_msg_queue_exists(int64_t key) { return find(key) >= 0; }
bool php_msg_remove_queue(Object *queue) { return platform_queue_remove(id_of(queue)); }

Value php_msg_get_queue(int64_t key, int64_t permissions) {
    int id = find(key);
    if (id < 0) id = platform_queue_open(key, OPEN_NEW, (int)permissions);
    if (id < 0) {
        builtin_warning("Failed for key 0x%" PRIx64 ": %s", (uint64_t)key, strerror(errno));
        return VALUE_FALSE;
    }
    Object *queue = object_new(CLASS(SysvMessageQueue));
    NATIVE(Queue, queue)->id = id;
    return value_object(queue);
}

// Messages.

// NULL after throwing.
static String *plain_text(Value message) {
    switch (message.tag) {
    case TAG_STRING: return string_retain(message.string);
    case TAG_INT: return string_from_int(message.integer);
    case TAG_FALSE:
    case TAG_TRUE: return string_from_int(message.tag == TAG_TRUE);
    case TAG_FLOAT: {
        String *format = string_from_c("%F");
        String *text = php_sprintf(format, (Variadic){&message, 1, NULL});
        string_release(format);
        return text;
    }
    default:
        throw_argument_error(CLASS(TypeError), 3, "must be of type string|int|float|bool, %s given",
                             value_name(message));
        return NULL;
    }
}

bool php_msg_send(Object *queue, int64_t message_type, Value message, bool serialize, bool blocking,
                  Reference *error_code) {
    String *text = serialize ? php_serialize(message) : plain_text(message);
    if (has_thrown()) {
        string_release(text);
        return false;
    }
    QueueMessage *packet = heap_allocate(sizeof *packet + text->length);
    packet->type = message_type;
    memcpy(packet->text, text->bytes, text->length);
    int error = platform_queue_send(id_of(queue), packet, text->length, blocking) ? 0 : errno;
    heap_free(packet);
    string_release(text);
    if (!error) return true;
    builtin_warning("msgsnd failed: %s", strerror(error));
    reference_assign(error_code, value_int(error));
    return false;
}

bool php_msg_receive(Object *queue, int64_t desired_message_type, Reference *received_message_type,
                     int64_t max_message_size, Reference *message, bool unserialize, int64_t flags,
                     Reference *error_code) {
    if (max_message_size <= 0) {
        throw_argument_error(CLASS(ValueError), 4, "must be greater than 0");
        return false;
    }
    Receiving how = {.waits = !(flags & CONSTANT_MSG_IPC_NOWAIT),
                     .truncates = flags & CONSTANT_MSG_NOERROR,
                     .excepts_type = flags & CONSTANT_MSG_EXCEPT};
    QueueMessage *packet = heap_allocate(sizeof *packet + (size_t)max_message_size);
    ptrdiff_t length =
        platform_queue_receive(id_of(queue), packet, (size_t)max_message_size, desired_message_type, how);
    int error = length < 0 ? errno : 0;
    int64_t type = length < 0 ? 0 : packet->type;
    String *text = string_new(packet->text, length < 0 ? 0 : (size_t)length);
    heap_free(packet);
    reference_assign(received_message_type, value_int(type));
    reference_assign(error_code, value_int(error));
    Value value = error ? VALUE_UNDEFINED : unserialize ? unserialize_quietly(text) : value_string(string_retain(text));
    string_release(text);
    bool is_received = value.tag != TAG_UNDEFINED;
    if (!is_received && !error) builtin_warning("Message corrupted");
    reference_assign(message, is_received ? value : VALUE_FALSE);
    return is_received;
}

// Status.

Value php_msg_stat_queue(Object *queue) {
    QueueStatus status;
    if (!platform_queue_status(id_of(queue), &status)) return VALUE_FALSE;
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "msg_perm.uid", value_int(status.user));
    array_set_c(fields, "msg_perm.gid", value_int(status.group));
    array_set_c(fields, "msg_perm.mode", value_int(status.mode));
    array_set_c(fields, "msg_stime", value_int(status.sent_at));
    array_set_c(fields, "msg_rtime", value_int(status.received_at));
    array_set_c(fields, "msg_ctime", value_int(status.changed_at));
    array_set_c(fields, "msg_qnum", value_int(status.count));
    array_set_c(fields, "msg_qbytes", value_int(status.capacity));
    array_set_c(fields, "msg_lspid", value_int(status.last_sender));
    array_set_c(fields, "msg_lrpid", value_int(status.last_receiver));
    return value_array(fields);
}

static void read_field(const Array *data, const char *name, int64_t *field) {
    const Value *value = array_find_c(data, name);
    if (value) *field = value_to_int(value_deref(*value));
}

bool php_msg_set_queue(Object *queue, Array *data) {
    QueueStatus status;
    if (!platform_queue_status(id_of(queue), &status)) return false;
    read_field(data, "msg_perm.uid", &status.user);
    read_field(data, "msg_perm.gid", &status.group);
    read_field(data, "msg_perm.mode", &status.mode);
    read_field(data, "msg_qbytes", &status.capacity);
    return platform_queue_set(id_of(queue), &status);
}
