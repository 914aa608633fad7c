// rt/ext/redis/cluster_run.c: divides a call on a RedisCluster into parts, and joins their results.
//
// A transaction is gathered here until exec(), and then each node runs its share as one of its own.
#include "rt/ext/redis/cluster.h"
#include "rt/ext/standard/text.h"

static Part *add_part(Parts *parts, OWNED Part part) {
    bool is_full = !(parts->count & (parts->count - 1));  // the room is a power of two
    if (is_full) parts->items = heap_resize(parts->items, (parts->count ? 2 * parts->count : 1) * sizeof part);
    parts->items[parts->count] = part;
    return &parts->items[parts->count++];
}

void redis_parts_clear(Parts *parts) {
    for (size_t i = 0; i < parts->count; i++) {
        array_release(parts->items[i].words);
        redis_reply_free(parts->items[i].reply);
    }
    heap_free(parts->items);
    *parts = (Parts){0};
}

// Dividing.

// Neighbours of one slot stay together, so the results come in the order of the keys.
static void divide_by_keys(Parts *parts, const Command *command, size_t words_for_key) {
    Part *part = NULL;
    for (size_t i = 1; i < array_count(command->words); i += words_for_key) {
        int slot = redis_slot_of(redis_word(command->words, i));
        if (!part || part->slot != slot)
            part = add_part(parts, (Part){REDIS_COMMAND(redis_word(command->words, 0)), slot, .decode = command->decode,
                                          .continues = part != NULL});
        for (size_t word = i; word < i + words_for_key; word++)
            array_append(part->words, value_string(string_retain(redis_word(command->words, word))));
    }
}

static void copy_for_masters(Parts *parts, const Command *command) {
    Array *masters = redis_cluster_masters(command->client->cluster);
    size_t first = parts->count;
    ARRAY_FOR_EACH(master, masters)
        add_part(parts, (Part){array_retain(command->words), ANY_SLOT, master.value.pointer, .decode = command->decode,
                               .continues = parts->count > first});
    array_release(masters);
}

// It must be one that the cluster has named. NULL after warning.
static ClusterNode *node_at(const Cluster *cluster, const Array *address) {
    const Value *host = array_find_int(address, 0), *port = array_find_int(address, 1);
    if (!host || !port || value_deref(*host).tag != TAG_STRING || value_deref(*port).tag != TAG_INT)
        return builtin_warning("Directed commands must be passed a key or [host,port] array"), NULL;
    String *name = string_format("%s:%lld", value_deref(*host).string->bytes, (long long)value_deref(*port).integer);
    const Value *node = array_find_name(cluster->nodes, name);
    if (!node) builtin_warning("Unknown node %s", name->bytes);
    string_release(name);
    return node ? node->pointer : NULL;
}

static bool add_whole(Parts *parts, const Command *command) {
    ClusterNode *node = command->address ? node_at(command->client->cluster, command->address) : NULL;
    if (command->address && !node) return false;
    return add_part(parts, (Part){array_retain(command->words), command->slot, node, .decode = command->decode});
}

static bool has_verb(const Command *command, const char *verbs) {
    const String *verb = redis_word(command->words, 0);
    return !command->is_directed && words_include_caseless(verbs, verb->bytes, verb->length);
}

// False after warning.
static bool divide(Parts *parts, const Command *command) {
    if (has_verb(command, "MGET DEL UNLINK EXISTS WATCH"))
        divide_by_keys(parts, command, 1);
    else if (has_verb(command, "MSET MSETNX"))
        divide_by_keys(parts, command, 2);
    else if (has_verb(command, "KEYS UNWATCH"))
        copy_for_masters(parts, command);
    else if (command->spans_slots)
        return builtin_warning("Not all keys hash to the same slot"), false;
    else
        return add_whole(parts, command);
    return true;
}

// Joining.

// Lists are joined and counts are added. A failure stands for the whole.
static Value join(OWNED Value whole, OWNED Value more) {
    if (whole.tag == TAG_INT && more.tag == TAG_INT) return value_int((int64_t)(whole.bits + more.bits));
    if (whole.tag != more.tag)
        value_replace(&whole, VALUE_FALSE);
    else if (whole.tag == TAG_ARRAY)
        array_merge_in(array_separate(&whole.array), more.array);
    value_release(more);
    return whole;
}

// One for each call.
static Array *results_of(Client *client, Parts parts) {
    Array *results = array_new(0);
    for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
        Value result = part->reply ? redis_decode(client, part->decode, part->reply, part->words) : VALUE_FALSE;
        array_append(results, part->continues ? join(array_pop(results), result) : result);
    }
    return results;
}

// Running.

static bool reach_all(Client *client, Parts parts, bool may_use_replicas) {
    if (!redis_check_unsubscribed(client)) return false;
    if (client->cluster->is_stale) redis_cluster_read_map(client);
    for (size_t i = 0; i < parts.count; i++)
        if (!redis_cluster_reach(client, &parts.items[i], may_use_replicas)) return false;
    return true;
}

static bool ask_all(Client *client, Parts parts, bool may_use_replicas) {
    if (!reach_all(client, parts, may_use_replicas) || !redis_cluster_exchange(parts)) return false;
    for (size_t i = 0; i < parts.count; i++)
        if (!redis_cluster_follow(client, &parts.items[i])) return false;
    return true;
}

Value redis_cluster_run(Object *self, Command command) {
    Client *client = command.client;
    Parts parts = {0};
    Value result = VALUE_FALSE;
    if (client->is_in_multi && has_verb(&command, "WATCH")) {
        builtin_warning("WATCH command not allowed in MULTI mode");
    } else if (client->is_in_multi) {
        if (divide(&client->cluster->transaction, &command)) result = value_object(object_retain(self));
    } else if (divide(&parts, &command) && parts.count && ask_all(client, parts, !command.is_directed)) {
        Array *results = results_of(client, parts);
        result = array_pop(results);
        array_release(results);
    }
    redis_parts_clear(&parts);
    array_release(command.words);
    return result;
}

Reply *redis_cluster_call(const Command *command) {
    Parts parts = {0};
    Reply *reply = NULL;
    if (add_whole(&parts, command) && ask_all(command->client, parts, false))
        reply = parts.items->reply, parts.items->reply = NULL;
    redis_parts_clear(&parts);
    return reply;
}

RedisLink *redis_cluster_link(const Command *command) {
    Part part = {command->words, .slot = command->slot};
    return reach_all(command->client, (Parts){&part, 1}, false) ? &part.node->link : NULL;
}

// Transactions.

// A node that refuses any of its share, or whose watched keys have changed, runs none, and those parts get no reply.
static bool run_share(Client *client, Parts parts, ClusterNode *node) {
    Parts wire = {0};
    add_part(&wire, (Part){REDIS_COMMAND(LITERAL("MULTI")), .node = node});
    for (const Part *part = parts.items; part < parts.items + parts.count; part++)
        if (part->node == node) add_part(&wire, (Part){array_retain(part->words), .node = node});
    Part *last = add_part(&wire, (Part){REDIS_COMMAND(LITERAL("EXEC")), .node = node});
    bool is_answered = redis_cluster_exchange(wire);
    Reply **next = is_answered && last->reply->count == wire.count - 2 ? last->reply->items : NULL;
    for (Part *part = parts.items; part < parts.items + parts.count; part++) {
        if (part->node != node) continue;
        part->node = NULL;
        if (next) part->reply = *next, *next++ = NULL;
    }
    // Backwards, so that the last error is the first cause.
    for (size_t i = wire.count; is_answered && i--;) {
        const Reply *reply = wire.items[i].reply;
        if (reply->kind == REPLY_ERROR) redis_decode(client, NULL, reply, NULL);
        client->cluster->is_stale |= redis_is_redirection(reply);
    }
    redis_parts_clear(&wire);
    return is_answered;
}

Value php_RedisCluster__multi(Object *self) {
    Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    if (client->is_in_multi) return builtin_warning("RedisCluster is already in MULTI mode, ignoring"), VALUE_FALSE;
    client->is_in_multi = true;
    return value_object(object_retain(self));
}

// False after throwing or warning.
static bool take_transaction(Object *self, Parts *parts, const char *complaint) {
    Client *client = redis_client_connected(self);
    if (!client) return false;
    if (!client->is_in_multi) return builtin_warning("%s is not in MULTI mode", complaint), false;
    client->is_in_multi = false;
    *parts = client->cluster->transaction;
    client->cluster->transaction = (Parts){0};
    return true;
}

Value php_RedisCluster__exec(Object *self) {
    Parts parts = {0};
    Client *client = client_of(self);
    bool is_run = take_transaction(self, &parts, "RedisCluster") && reach_all(client, parts, false);
    for (size_t i = 0; is_run && i < parts.count; i++)
        is_run = !parts.items[i].node || run_share(client, parts, parts.items[i].node);
    Value results = is_run ? value_array(results_of(client, parts)) : VALUE_FALSE;
    redis_parts_clear(&parts);
    return results;
}

Value php_RedisCluster__discard(Object *self) {
    Parts parts = {0};
    if (!take_transaction(self, &parts, "Cluster")) return VALUE_FALSE;
    redis_parts_clear(&parts);
    // As DISCARD does, it ends any watch.
    ARRAY_FOR_EACH(entry, client_of(self)->cluster->nodes) {
        ClusterNode *node = entry.value.pointer;
        if (node->link.is_watching) redis_link_drop(&node->link);
    }
    return VALUE_TRUE;
}
