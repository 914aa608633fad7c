// rt/ext/redis/client.h: what an object of the class Redis, RedisCluster or RedisSentinel holds.
#pragma once

#include "redis_stubs.h"
#include "rt/ext/redis/link.h"

typedef struct Cluster Cluster;

typedef struct Client {
    RedisLink link;               // in a cluster it has no host, and is the pattern for those of the nodes
    Cluster *cluster;             // NULL unless it is one
    String *prefix, *last_error;  // each may be NULL
    int64_t serializer, compression, compression_level;
    bool retries_scans, prefixes_scans, shows_statuses, shows_nil_lists;
    bool is_in_pipeline, is_in_multi;
    // The commands whose results exec() will give, and a pointer to the Decoder of each. NULL if there are none.
    Array *queue, *decoders;
    uint32_t subscription;  // while subscribe() runs, one more than request.abort_count
    RedisLink *listener;    // and the link that it reads
} Client;

INLINE Client *client_of(Object *object) { return NATIVE(Client, object); }
INLINE bool client_is_subscribed(const Client *client) { return client->subscription == request.abort_count + 1; }
INLINE Class *redis_exception_class(Object *object) {
    return client_of(object)->cluster ? CLASS(RedisClusterException) : CLASS(RedisException);
}

// NULL after throwing, if it has never connected.
Client *redis_client_connected(Object *object);
// Starts afresh with this address, to which the first command will connect.
void redis_client_aim(Object *object, OWNED RedisAddress address, int64_t retry_interval);
// False after throwing.
bool redis_check_unsubscribed(const Client *client);
// Leaves a pipeline or transaction, without telling the server.
void redis_client_forget_queue(Client *client);

// packing.c

String *redis_prefixed(const Client *client, Value key);
// Through the serializer and the compression. It may throw.
String *redis_pack(const Client *client, Value value);
// Text that the serializer cannot read stands for itself.
Value redis_unpack(const Client *client, String *stored);

// compression.c

String *redis_compress(const Client *client, OWNED String *text);
// NULL if it is not of the client's method.
String *redis_uncompress(const Client *client, String *stored);

// settings.c

// Borrowed; null if there is none.
Value redis_entry(const Array *options, const char *name);
// `query` may be NULL.
Array *redis_parse_query(String *query);
// What a setting such as redis.clusters.seeds="main[]=a:7000&main[]=b:7000" has for a name; null if nothing.
Value redis_configured(const char *group, const char *setting, const String *name);
