// rt/ext/redis/results.c: the decoders, which make PHP values of replies. Each takes a reply of any shape.
#include <math.h>
#include <stdlib.h>

#include "rt/ext/redis/command.h"
#include "rt/ext/standard/text.h"

static void note_error(Client *client, String *message) {
    string_release(client->last_error);
    client->last_error = string_retain(message);
}

static Value as_list(Client *client, const Reply *reply, const Array *command, Decoder *decode_item) {
    Array *list = array_new(reply->count);
    for (size_t i = 0; i < reply->count; i++) array_append(list, decode_item(client, reply->items[i], command));
    return value_array(list);
}

static Value as_is(Client *client, const Reply *reply, const Array *command) {
    switch (reply->kind) {
    case REPLY_INTEGER: return value_int(reply->integer);
    case REPLY_TEXT: return value_string(string_retain(reply->text));
    case REPLY_STATUS: return client->shows_statuses ? value_string(string_retain(reply->text)) : VALUE_TRUE;
    case REPLY_LIST: return as_list(client, reply, command, as_is);
    case REPLY_NIL_LIST: return client->shows_nil_lists ? VALUE_NULL : value_array(array_empty());
    case REPLY_ERROR: note_error(client, reply->text); break;
    case REPLY_NIL: break;
    }
    return VALUE_FALSE;
}

static Value as_value(Client *client, const Reply *reply, const Array *command) {
    if (reply->kind == REPLY_LIST) return as_list(client, reply, command, as_value);
    return reply->kind == REPLY_TEXT ? redis_unpack(client, reply->text) : as_is(client, reply, command);
}

static Value as_ok(UNUSED Client *client, const Reply *reply, UNUSED const Array *command) {
    return value_bool(reply->kind == REPLY_STATUS);
}

static Value as_status(Client *client, const Reply *reply, const Array *command) {
    return reply->kind == REPLY_STATUS ? value_string(string_retain(reply->text)) : as_is(client, reply, command);
}

static Value as_for_each_pair(UNUSED Client *client, const Reply *reply, const Array *command) {
    Array *copies = array_new(0);
    array_append_copies(copies, value_int(reply->integer), array_count(command) / 2);
    return value_array(copies);
}

static Value as_bool(UNUSED Client *client, const Reply *reply, UNUSED const Array *command) {
    return value_bool(reply->integer == 1);
}

static Value as_number(Client *client, const Reply *reply, const Array *command) {
    if (reply->kind != REPLY_TEXT) return as_is(client, reply, command);
    const char *text = reply->text->bytes;
    return value_float(strstr(text, "inf") ? (*text == '-' ? -INFINITY : INFINITY) : parse_float(text, NULL));
}

static Value as_type(UNUSED Client *client, const Reply *reply, UNUSED const Array *command) {
    static const char *const names[] = {
        [CONSTANT_Redis__REDIS_STRING] = "string", [CONSTANT_Redis__REDIS_SET] = "set",
        [CONSTANT_Redis__REDIS_LIST] = "list",     [CONSTANT_Redis__REDIS_ZSET] = "zset",
        [CONSTANT_Redis__REDIS_HASH] = "hash",     [CONSTANT_Redis__REDIS_STREAM] = "stream"};
    int64_t type = LENGTH_OF(names) - 1;
    while (type != CONSTANT_Redis__REDIS_NOT_FOUND && !string_is(reply->text, names[type])) type--;
    return value_int(type);
}

// Names and values by turns.

static Value as_map(Client *client, const Reply *reply, const Array *command, Decoder *decode_name, Decoder *decode) {
    if (reply->kind != REPLY_LIST) return as_is(client, reply, command);
    Array *map = array_new_hashed(reply->count / 2);
    for (size_t i = 0; i + 1 < reply->count; i += 2) {
        Value decoded = decode_name(client, reply->items[i], command);
        String *name = decoded.tag <= TAG_STRING ? value_to_string(decoded) : string_retain(reply->items[i]->text);
        array_set(map, key_string(name), decode(client, reply->items[i + 1], command));
        string_release(name);
        value_release(decoded);
    }
    return value_array(map);
}

static Value as_pairs(Client *client, const Reply *reply, const Array *command) {
    return as_map(client, reply, command, as_is, as_is);
}

static Value as_records(Client *client, const Reply *reply, const Array *command) {
    return reply->kind == REPLY_LIST ? as_list(client, reply, command, as_pairs) : as_is(client, reply, command);
}

static Value as_access(Client *client, const Reply *reply, const Array *command) {
    const String *action = redis_word(command, 1);
    Decoder *decode = string_is_caseless(action, "GETUSER") ? as_pairs
                      : string_is_caseless(action, "LOG")   ? as_records
                                                            : as_is;
    return decode(client, reply, command);
}

static Value as_hash(Client *client, const Reply *reply, const Array *command) {
    return as_map(client, reply, command, as_is, as_value);
}

static Value as_scores(Client *client, const Reply *reply, const Array *command) {
    return as_map(client, reply, command, as_value, as_number);
}

static Value as_subscribers(Client *client, const Reply *reply, const Array *command) {
    return (string_is_caseless(redis_word(command, 1), "NUMSUB") ? as_pairs : as_is)(client, reply, command);
}

// The names are those that followed the key.
static Value as_fields(Client *client, const Reply *reply, const Array *command) {
    Array *map = array_new_hashed(reply->count);
    for (size_t i = 0; i < reply->count; i++)
        array_set(map, key_string(redis_word(command, i + 2)), as_value(client, reply->items[i], command));
    return value_array(map);
}

// Streams.

static void add_named(Array *map, Client *client, const Reply *pair, Decoder *decode) {
    if (pair->count == 2)
        array_set(map, key_string(pair->items[0]->text),
                  pair->items[1]->kind == REPLY_LIST ? decode(client, pair->items[1], &empty_array) : VALUE_NULL);
    else if (pair->kind == REPLY_TEXT)  // an id alone
        array_append(map, value_string(string_retain(pair->text)));
}

static Value as_named(Client *client, const Reply *reply, Decoder *decode) {
    if (reply->kind != REPLY_LIST) return as_is(client, reply, &empty_array);
    Array *map = array_new(0);
    for (size_t i = 0; i < reply->count; i++) add_named(map, client, reply->items[i], decode);
    return value_array(map);
}

static Value as_entries(Client *client, const Reply *reply, UNUSED const Array *command) {
    return as_named(client, reply, as_hash);
}

static Value as_streams(Client *client, const Reply *reply, UNUSED const Array *command) {
    return as_named(client, reply, as_entries);
}

// A list that starts with a name is a map.
static Value as_facts(Client *client, const Reply *reply, const Array *command) {
    if (reply->kind == REPLY_NIL) return VALUE_NULL;
    if (!reply->count) return as_is(client, reply, command);
    if (reply->items[0]->kind == REPLY_TEXT) return as_map(client, reply, command, as_is, as_facts);
    return as_list(client, reply, command, as_facts);
}

// Text with fields in it.

static Array *split_fields(const char *at, const char *end, const char *separators, char joint) {
    Array *fields = array_new_hashed(0);
    for (const char *stop; at < end; at = stop + 1) {
        stop = at + strcspn(at, separators);
        const char *middle = memchr(at, joint, (size_t)(stop - at));
        if (!middle || *at == '#') continue;
        String *name = string_between(at, middle++);
        int64_t integer;
        bool is_int = byte_is_digit(*middle) && bytes_spell_index(middle, (size_t)(stop - middle), &integer);
        array_set(fields, key_string(name), is_int ? value_int(integer) : value_string(string_between(middle, stop)));
        string_release(name);
    }
    return fields;
}

static Value as_info(UNUSED Client *client, const Reply *reply, UNUSED const Array *command) {
    return value_array(split_fields(reply->text->bytes, string_end(reply->text), "\r\n", ':'));
}

static Value as_clients(Client *client, const Reply *reply, const Array *command) {
    if (!string_is_caseless(redis_word(command, 1), "LIST")) return as_is(client, reply, command);
    Array *clients = array_new(0);
    for (const char *at = reply->text->bytes, *end; (end = strchr(at, '\n')); at = end + 1)
        array_append(clients, value_array(split_fields(at, end, " \n", '=')));
    return value_array(clients);
}

// What a new socket must be told again.

static Value as_selected(Client *client, UNUSED const Reply *reply, const Array *command) {
    client->link.address.database = strtoll(redis_word(command, 1)->bytes, NULL, 10);
    return VALUE_TRUE;
}

static Value as_logged_in(Client *client, UNUSED const Reply *reply, const Array *command) {
    array_release(client->link.address.login);
    client->link.address.login = array_duplicate(command);
    return VALUE_TRUE;
}

Decoder *redis_decoder_named(const char *name) {
    static const struct {
        const char *name;
        Decoder *decode;
    } decoders[] = {
        {"", as_is},
        {"value", as_value},
        {"ok", as_ok},
        {"status", as_status},
        {"for-each-pair", as_for_each_pair},
        {"bool", as_bool},
        {"number", as_number},
        {"type", as_type},
        {"pairs", as_pairs},
        {"records", as_records},
        {"access", as_access},
        {"hash", as_hash},
        {"scores", as_scores},
        {"fields", as_fields},
        {"entries", as_entries},
        {"streams", as_streams},
        {"facts", as_facts},
        {"info", as_info},
        {"clients", as_clients},
        {"subscribers", as_subscribers},
        {"selected", as_selected},
        {"logged-in", as_logged_in},
    };
    size_t index = 0;
    while (strcmp(decoders[index].name, name) != 0) index++;
    return decoders[index].decode;
}

Value redis_decode(Client *client, Decoder *decode, const Reply *reply, const Array *command) {
    static const char everyday[] = "ERR NOSCRIPT NOQUORUM NOGOODSLAVE WRONGTYPE BUSYGROUP NOGROUP";
    if (reply->kind != REPLY_ERROR) return decode(client, reply, command);
    const char *message = reply->text->bytes;
    note_error(client, reply->text);
    bool is_everyday = words_include_caseless(everyday, message, strcspn(message, " ")) &&
                       strncmp(message, "ERR AUTH", strlen("ERR AUTH")) != 0;
    if (!is_everyday && !client->cluster && !has_thrown()) throw_error(CLASS(RedisException), "%s", message);
    return VALUE_FALSE;
}
