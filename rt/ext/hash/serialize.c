// rt/ext/hash/serialize.c: a HashContext in PHP's serialized form.
#include "hash_stubs.h"
#include "rt/ext/hash/saved_state.h"

enum { BAD_FORMAT = -1 };

Array *php_HashContext____serialize(Object *self) {
    const Digest *digest = NATIVE(Digest, self);
    if (digest->is_keyed)
        throw_error(CLASS(Exception), "HashContext with HASH_HMAC option cannot be serialized");
    else if (!digest->algorithm || !saved_state_version(digest->algorithm))
        throw_error(CLASS(Exception), "HashContext for algorithm \"%s\" cannot be serialized",
                    digest->algorithm ? digest->algorithm->name : "");
    if (has_thrown()) return NULL;
    Array *data = array_new(5);
    array_append(data, value_from_c(digest->algorithm->name));
    array_append(data, value_int(0));
    array_append(data, value_array(saved_state_write(digest)));
    array_append(data, value_int(saved_state_version(digest->algorithm)));
    array_append(data, value_array(value_to_array(value_object(self))));
    return data;
}

static Value item_of(const Array *data, int64_t index) {
    return array_find_int(data, index) ? *array_find_int(data, index) : VALUE_UNDEFINED;
}

// NULL if there is none.
static const char *complaint_about(const Digest *digest, const Array *data) {
    if (digest->algorithm) return "HashContext::__unserialize called on initialized object";
    if (item_of(data, 0).tag != TAG_STRING || item_of(data, 1).tag != TAG_INT || !item_of(data, 2).tag ||
        item_of(data, 3).tag != TAG_INT || item_of(data, 4).tag != TAG_ARRAY)
        return "Incomplete or ill-formed serialization data";
    if (item_of(data, 1).integer & CONSTANT_HASH_HMAC) return "HashContext with HASH_HMAC option cannot be serialized";
    return algorithm_named(item_of(data, 0).string) ? NULL : "Unknown hash algorithm";
}

void php_HashContext____unserialize(Object *self, Array *data) {
    Digest *digest = NATIVE(Digest, self);
    const char *complaint = complaint_about(digest, data);
    if (complaint) {
        throw_error(CLASS(Exception), "%s", complaint);
        return;
    }
    digest_start(digest, algorithm_named(item_of(data, 0).string), &empty_array);
    int version = saved_state_version(digest->algorithm);
    bool is_readable = version && item_of(data, 3).integer == version && item_of(data, 2).tag == TAG_ARRAY;
    int error = is_readable ? saved_state_read(digest, item_of(data, 2).array) : BAD_FORMAT;
    if (!version)
        throw_error(CLASS(Exception), "Hash algorithm \"%s\" cannot be unserialized", digest->algorithm->name);
    else if (error)
        throw_error(CLASS(Exception), "Incomplete or ill-formed serialization data (\"%s\" code %d)",
                    digest->algorithm->name, error);
    if (error) digest_discard(digest);
}
