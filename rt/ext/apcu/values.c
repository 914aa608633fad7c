// rt/ext/apcu/values.c: PHP's values as the cache's bytes.
//
// A *plain* value has no object or reference in it. It is a tag, and then its payload in the machine's own order,
// which is much quicker to read than what serialize() makes of the others.
#include "rt/ext/apcu/cache.h"
#include "rt/ext/standard/serialize.h"
#include "rt/ext/standard/serialize_session.h"
#include "rt/ext/standard/text.h"

enum { TAG_LIST = TAG_BOX + 1 };  // an array whose keys go without saying

static void add_tagged(Buffer *bytes, int tag, uint64_t payload) {
    buffer_add_byte(bytes, (char)tag);
    buffer_add(bytes, (const char *)&payload, sizeof payload);
}

// False if it is not plain.
static bool add_plain(Buffer *bytes, Value value) {
    if (value.tag > TAG_ARRAY) return false;
    if (value.tag != TAG_ARRAY) {
        add_tagged(bytes, (int)value.tag, value.tag == TAG_STRING ? value.string->length : value.bits);
        if (value.tag == TAG_STRING) buffer_add_string(bytes, value.string);
        return true;
    }
    stack_check();
    bool is_list = array_is_list(value.array);
    add_tagged(bytes, is_list ? TAG_LIST : TAG_ARRAY, array_count(value.array));
    ARRAY_FOR_EACH(entry, value.array) {
        if (!is_list) add_plain(bytes, entry.key.string ? value_string(entry.key.string) : value_int(entry.key.index));
        if (!add_plain(bytes, *entry.slot)) return false;
    }
    return true;
}

static Value read_plain(const char **at);

static Array *read_array(const char **at, size_t count, bool is_list) {
    if (!count) return array_empty();
    stack_check();
    Array *array = is_list ? array_new(count) : array_new_hashed(count);
    while (count--) {
        Value key = is_list ? VALUE_NULL : read_plain(at), element = read_plain(at);
        if (is_list)
            array_append(array, element);
        else if (key.tag == TAG_STRING)
            array_add_name(array, key.string, element);
        else
            array_set(array, key_int(key.integer), element);
        value_release(key);
    }
    return array;
}

static Value read_plain(const char **at) {
    int tag = (unsigned char)**at;
    uint64_t payload;
    memcpy(&payload, *at + 1, sizeof payload);
    *at += 1 + sizeof payload;
    if (tag == TAG_LIST || tag == TAG_ARRAY) return value_array(read_array(at, payload, tag == TAG_LIST));
    if (tag != TAG_STRING) return (Value){.bits = payload, .tag = (Tag)tag};
    *at += payload;
    return value_from_bytes(*at - payload, payload);
}

// Each value stands alone, even one that is stored or fetched in the middle of another's serialization.
static void add_serialized(Buffer *bytes, Value value) {
    OpenSessions outer = sessions_suspend();
    Serializer *serializer = serializer_begin();
    serializer_add(serializer, bytes, value);
    serializer_end(serializer);
    sessions_resume(outer);
}

static Value read_serialized(const String *text) {
    OpenSessions outer = sessions_suspend();
    Unserializer *unserializer = unserializer_begin();
    const char *cursor = text->bytes;
    Value value;
    bool is_read = unserializer_read(unserializer, &cursor, string_end(text), &value);
    unserializer_end(unserializer);
    sessions_resume(outer);
    if (!is_read && !has_thrown())
        builtin_notice("Error at offset %td of %zu bytes", cursor - text->bytes, text->length);
    return is_read ? value : VALUE_UNDEFINED;
}

static bool store(String *key, Form form, const void *bytes, size_t length, int64_t ttl, bool replaces) {
    Storing outcome = cache_store(key, form, bytes, length, ttl, replaces);
    if (outcome == TOO_LARGE)
        builtin_warning("An entry of %zu bytes does not fit in apc.shm_size", key->length + length);
    return outcome == STORED;
}

bool apcu_put(String *key, Value value, int64_t ttl, bool replaces) {
    if (has_thrown() || !cache_is_ready()) return false;
    if (value.tag == TAG_INT) return store(key, FORM_INT, &value.integer, sizeof value.integer, ttl, replaces);
    if (value.tag == TAG_STRING)
        return store(key, FORM_STRING, value.string->bytes, value.string->length, ttl, replaces);
    Buffer bytes = {0};
    Form form = add_plain(&bytes, value) ? FORM_PLAIN : FORM_SERIALIZED;
    if (form == FORM_SERIALIZED) {
        bytes.length = 0;
        add_serialized(&bytes, value);
    }
    bool is_stored = !has_thrown() && store(key, form, buffer_bytes(&bytes), bytes.length, ttl, replaces);
    buffer_discard(&bytes);
    return is_stored;
}

Value apcu_get(String *key, bool counts) {
    Buffer bytes = {0};
    EntryFacts facts;
    Value value = VALUE_UNDEFINED;
    if (has_thrown() || !cache_is_ready() || !cache_fetch(key, &facts, &bytes, counts))
        return buffer_discard(&bytes), value;
    const char *at = buffer_bytes(&bytes);
    switch (facts.form) {
    case FORM_STRING: return value_string(buffer_finish(&bytes));
    case FORM_INT: value.tag = TAG_INT, memcpy(&value.integer, at, sizeof value.integer); break;
    case FORM_PLAIN: value = read_plain(&at); break;
    case FORM_SERIALIZED: {
        String *text = buffer_finish(&bytes);
        value = read_serialized(text);
        string_release(text);
    }
    }
    buffer_discard(&bytes);
    return value;
}
