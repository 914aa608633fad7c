// rt/ext/redis/cluster_map.c: the life of a RedisCluster, its nodes and its map of slots.
#include <inttypes.h>
#include <stdlib.h>

#include "rt/ext/redis/cluster.h"
#include "rt/ext/standard/text.h"

ClusterNode *redis_cluster_node(Client *client, const char *host, size_t length, int64_t port) {
    String *name = string_format("%.*s:%" PRId64, (int)length, host, port);
    Value *place = array_place_name(client->cluster->nodes, name);
    string_release(name);
    if (place->tag == TAG_POINTER) return place->pointer;
    ClusterNode *node = heap_allocate(sizeof *node);
    *node = (ClusterNode){.link.address = client->link.address, .host = string_new(host, length)};
    RedisAddress *address = &node->link.address;
    address->host = string_concat(client->cluster->scheme, node->host);
    address->port = port;
    if (address->login) array_retain(address->login);
    if (address->tls_options) array_retain(address->tls_options);
    *place = value_pointer(node);
    return node;
}

ClusterNode *redis_cluster_node_at(Client *client, const char *address) {
    const char *colon = strrchr(address, ':');
    return colon ? redis_cluster_node(client, address, (size_t)(colon - address), strtol(colon + 1, NULL, 10)) : NULL;
}

// The map.

static void forget_map(Cluster *cluster) {
    while (cluster->range_count) array_release(cluster->ranges[--cluster->range_count].nodes);
}

// Its first and last slot, and then each server's host and port. A server that names no host has that of the `teller`.
static void add_range(Client *client, const Reply *range, const ClusterNode *teller) {
    Array *nodes = array_new(0);
    for (size_t i = 2; i < range->count && range->items[i]->count >= 2; i++) {
        Reply *const *server = range->items[i]->items;
        const String *host = server[0]->text->length ? server[0]->text : teller->host;
        ClusterNode *node = redis_cluster_node(client, host->bytes, host->length, server[1]->integer);
        node->link.address.is_replica = array_count(nodes) > 0;
        array_append(nodes, value_pointer(node));
    }
    Cluster *cluster = client->cluster;
    if (array_count(nodes))
        cluster->ranges[cluster->range_count++] =
            (SlotRange){range->items[0]->integer, range->items[1]->integer, nodes};
    else
        array_release(nodes);
}

static bool read_map_from(Client *client, ClusterNode *node) {
    Part question = {REDIS_COMMAND(LITERAL("CLUSTER"), LITERAL("SLOTS")), .node = node};
    bool is_told = redis_cluster_reach(client, &question, false) && redis_cluster_exchange((Parts){&question, 1}) &&
                   question.reply->count;
    object_release(exception_take());
    if (is_told) {
        forget_map(client->cluster);
        client->cluster->ranges = heap_resize(client->cluster->ranges, question.reply->count * sizeof(SlotRange));
        for (size_t i = 0; i < question.reply->count; i++) add_range(client, question.reply->items[i], node);
    }
    redis_reply_free(question.reply);
    array_release(question.words);
    return is_told;
}

// A node that watches keys is left alone, so that the loss of its socket cannot go unnoticed.
bool redis_cluster_read_map(Client *client) {
    ARRAY_FOR_EACH(entry, client->cluster->nodes) {
        ClusterNode *node = entry.value.pointer;
        if (node->link.is_watching || !read_map_from(client, node)) continue;
        client->cluster->is_stale = false;
        return true;
    }
    return false;
}

Array *redis_cluster_masters(const Cluster *cluster) {
    Array *masters = array_new_hashed(0);
    for (size_t i = 0; i < cluster->range_count; i++) {
        Value master = *array_find_int(cluster->ranges[i].nodes, 0);
        array_set(masters, key_int((intptr_t)master.pointer), master);
    }
    return masters;
}

Value php_RedisCluster___masters(Object *self) {
    const Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    Array *masters = redis_cluster_masters(client->cluster), *addresses = array_new(0);
    ARRAY_FOR_EACH(entry, masters) {
        const ClusterNode *node = entry.value.pointer;
        Array *address = REDIS_COMMAND(node->host);
        array_append(address, value_int(node->link.address.port));
        array_append(addresses, value_array(address));
    }
    array_release(masters);
    return value_array(addresses);
}

Value php_RedisCluster___redir(Object *self) {
    const Client *client = redis_client_connected(self);
    return value_retain(value_string_or_null(client ? client->cluster->last_redirection : NULL));
}

// Opening and closing.

enum { NAME, SEEDS, TIMEOUT, READ_TIMEOUT, PERSISTENT, AUTH, CONTEXT, ARGUMENT_COUNT };

// The constructor's arguments, which the settings give for a cluster that has only a name.
static Array *read_arguments(Variadic arguments) {
    static const char *const settings[ARGUMENT_COUNT] = {NULL,           "seeds",      "timeout",
                                                         "read_timeout", "persistent", "auth"};
    static const uint32_t types[ARGUMENT_COUNT] = {TYPE_STRING, TYPE_ARRAY, TYPE_FLOAT, TYPE_FLOAT,
                                                   TYPE_BOOL,   0,          TYPE_ARRAY};
    if (!redis_check_arguments(arguments, types, ARGUMENT_COUNT)) return NULL;
    Value name = redis_argument(arguments, NAME);
    bool is_named = arguments.count == 1 && name.tag == TAG_STRING;
    Array *values = array_new(ARGUMENT_COUNT);
    for (size_t i = 0; i < ARGUMENT_COUNT; i++)
        array_append(values, is_named && settings[i] ? redis_configured("clusters", settings[i], name.string)
                                                     : value_retain(redis_argument(arguments, i)));
    return values;
}

// The scheme of a seed holds for all nodes, so that none is reached without TLS.
static void add_seeds(Client *client, const Array *seeds) {
    ARRAY_FOR_EACH(seed, seeds) {
        if (seed.value.tag != TAG_STRING) continue;
        const char *address = seed.value.string->bytes, *mark = strstr(address, "://");
        const char *host = mark ? mark + strlen("://") : address;
        if (mark) {
            string_release(client->cluster->scheme);
            client->cluster->scheme = string_between(address, host);
        }
        redis_cluster_node_at(client, host);
    }
}

// Gives what is wrong, or NULL.
static const char *open_cluster(Client *client, Variadic given) {
    Value seeds = given.values[SEEDS], context = given.values[CONTEXT];
    double timeout = value_to_float(given.values[TIMEOUT]), read_timeout = value_to_float(given.values[READ_TIMEOUT]);
    if (seeds.tag != TAG_ARRAY) return "Couldn't find seeds for cluster";
    if (!(timeout >= 0 && timeout <= INT32_MAX)) return "Invalid timeout";
    if (!(read_timeout >= 0 && read_timeout <= INT32_MAX)) return "Invalid read timeout";
    client->link = (RedisLink){{.timeout = timeout,
                                .read_timeout = read_timeout,
                                .tls_options = context.tag == TAG_ARRAY ? array_retain(context.array) : NULL,
                                .login = redis_login_from(given.values[AUTH]),
                                .persists = value_to_bool(given.values[PERSISTENT])},
                               .backoff = BACKOFF_AT_FIRST(0)};
    client->cluster = heap_allocate(sizeof(Cluster));
    *client->cluster = (Cluster){array_new_hashed(0), .scheme = string_empty()};
    add_seeds(client, seeds.array);
    if (!array_count(client->cluster->nodes)) return "No valid seeds detected";
    return has_thrown() || redis_cluster_read_map(client) ? NULL
                                                          : "Couldn't map cluster keyspace using any provided seed";
}

Value redis_cluster_construct(Object *self, Variadic arguments, UNUSED const char *description) {
    Array *values = read_arguments(arguments);
    if (!values) return VALUE_NULL;
    Client *client = client_of(self);
    const char *problem =
        client->cluster ? "The cluster has been constructed already" : open_cluster(client, redis_variadic_of(values));
    if (problem) throw_error(CLASS(RedisClusterException), "%s", problem);
    array_release(values);
    return VALUE_NULL;
}

Value php_RedisCluster__close(Object *self) {
    Client *client = redis_client_connected(self);
    if (!client) return VALUE_FALSE;
    client->subscription = 0;
    ARRAY_FOR_EACH(entry, client->cluster->nodes) redis_link_drop(&((ClusterNode *)entry.value.pointer)->link);
    return VALUE_TRUE;
}

void redis_cluster_free(Cluster *cluster) {
    ARRAY_FOR_EACH(entry, cluster->nodes) {
        ClusterNode *node = entry.value.pointer;
        redis_link_clear(&node->link);
        string_release(node->host);
        heap_free(node);
    }
    forget_map(cluster);
    redis_parts_clear(&cluster->transaction);
    heap_free(cluster->ranges);
    array_release(cluster->nodes);
    string_release(cluster->scheme);
    string_release(cluster->last_redirection);
    heap_free(cluster);
}
