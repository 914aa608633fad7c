// rt/ext/redis/packing.c: the prefix of keys, and the serializers of values.
#include "json_stubs.h"
#include "rt/ext/redis/command.h"
#include "rt/ext/standard/serialize.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

enum { JSON_DEPTH = 512 };

String *redis_prefixed(const Client *client, Value key) {
    String *name = value_to_string(key);
    if (!client->prefix) return name;
    String *whole = string_concat(client->prefix, name);
    string_release(name);
    return whole;
}

static String *serialize(const Client *client, Value value) {
    if (client->serializer == CONSTANT_Redis__SERIALIZER_PHP) {
        String *text = php_serialize(value);
        return text ? text : string_empty();
    }
    if (client->serializer == CONSTANT_Redis__SERIALIZER_JSON) {
        Value text =
            php_json_encode(value, CONSTANT_JSON_THROW_ON_ERROR | CONSTANT_JSON_PRESERVE_ZERO_FRACTION, JSON_DEPTH);
        return text.tag == TAG_STRING ? text.string : string_empty();
    }
    if (value.tag == TAG_ARRAY || value.tag == TAG_OBJECT)
        return string_from_c(value.tag == TAG_ARRAY ? "Array" : "Object");
    return value_to_string(value);
}

String *redis_pack(const Client *client, Value value) { return redis_compress(client, serialize(client, value)); }

static Value from_json(String *text) {
    Value value = php_json_decode(text, VALUE_TRUE, JSON_DEPTH, CONSTANT_JSON_THROW_ON_ERROR);
    if (!has_thrown()) return value;
    object_release(exception_take());
    return VALUE_UNDEFINED;
}

// Undefined if it cannot be read.
static Value unserialize(const Client *client, String *text) {
    if (has_thrown()) return VALUE_UNDEFINED;
    switch (client->serializer) {
    case CONSTANT_Redis__SERIALIZER_PHP: return unserialize_quietly(text);
    case CONSTANT_Redis__SERIALIZER_JSON: return from_json(text);
    default: return value_string(string_retain(text));
    }
}

Value redis_unpack(const Client *client, String *stored) {
    String *text = redis_uncompress(client, stored);
    if (!text) text = string_retain(stored);
    Value value = unserialize(client, text);
    if (value.tag == TAG_UNDEFINED) return value_string(text);
    string_release(text);
    return value;
}

// NULL after throwing.
static String *text_argument(Object *self) {
    return redis_client_connected(self) && redis_coerce(0, TYPE_STRING) ? request.frame->arguments[0].string : NULL;
}

Value php_Redis___prefix(Object *self, UNUSED Value key) {
    String *text = text_argument(self);
    return text ? value_string(redis_prefixed(client_of(self), value_string(text))) : VALUE_NULL;
}

Value php_Redis___serialize(Object *self, Value value) {
    return redis_client_connected(self) ? value_string(serialize(client_of(self), value)) : VALUE_NULL;
}

Value php_Redis___pack(Object *self, Value value) {
    return redis_client_connected(self) ? value_string(redis_pack(client_of(self), value)) : VALUE_NULL;
}

Value php_Redis___unserialize(Object *self, UNUSED Value value) {
    String *text = text_argument(self);
    Value result = text ? unserialize(client_of(self), text) : VALUE_NULL;
    if (result.tag != TAG_UNDEFINED) return result;
    throw_error(redis_exception_class(self), "Invalid serialized data, or unserialization error");
    return VALUE_NULL;
}

Value php_Redis___unpack(Object *self, UNUSED Value value) {
    String *text = text_argument(self);
    return text ? redis_unpack(client_of(self), text) : VALUE_NULL;
}

Value php_Redis___compress(Object *self, UNUSED Value value) {
    String *text = text_argument(self);
    return text ? value_string(redis_compress(client_of(self), string_retain(text))) : VALUE_NULL;
}

Value php_Redis___uncompress(Object *self, UNUSED Value value) {
    String *stored = text_argument(self), *text = stored ? redis_uncompress(client_of(self), stored) : NULL;
    if (stored && !text) throw_error(redis_exception_class(self), "Invalid compressed data or uncompression error");
    return value_string_or_null(text);
}
