// rt/ext/redis/client.h: what an object of the class Redis holds.
#pragma once

#include "redis_stubs.h"
#include "rt/ext/redis/link.h"

typedef struct Client {
    RedisLink link;
    String *prefix, *last_error;  // each may be NULL
    int64_t serializer, compression_level;
    bool retries_scans, prefixes_scans, shows_statuses, shows_nil_lists;
    bool is_in_pipeline, is_in_multi;
    // The commands whose results exec() will give, and a pointer to the Decoder of each. NULL if there are none.
    Array *queue, *decoders;
    uint32_t subscription;  // while subscribe() runs, one more than request.abort_count
} Client;

INLINE Client *client_of(Object *object) { return NATIVE(Client, object); }
INLINE bool client_is_subscribed(const Client *client) { return client->subscription == request.abort_count + 1; }

// NULL after throwing, if it has never connected.
Client *redis_client_connected(Object *object);
// Leaves a pipeline or transaction, without telling the server.
void redis_client_forget_queue(Client *client);

// packing.c

String *redis_prefixed(const Client *client, Value key);
// Through the serializer. It may throw.
String *redis_pack(const Client *client, Value value);
// Text that the serializer cannot read stands for itself.
Value redis_unpack(const Client *client, String *text);
