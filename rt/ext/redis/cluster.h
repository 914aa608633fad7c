// rt/ext/redis/cluster.h: the servers of a RedisCluster, and which of them has which keys.
//
// A key hashes to a *slot*, and each range of slots has a master and its replicas. A node lives as long as its cluster,
// whatever becomes of the map. Whatever fails here throws a RedisClusterException.
#pragma once

#include "rt/ext/redis/command.h"

typedef struct ClusterNode {
    RedisLink link;
    String *host;  // with no scheme
} ClusterNode;

// A command for one node. That of a call such as mget() is one of several.
typedef struct Part {
    Array *words;
    int slot;           // or ANY_SLOT, for any node
    ClusterNode *node;  // NULL while the slot is to choose it
    Reply *reply;       // NULL while there is none
    Decoder *decode;
    bool continues;  // the call of the part before it
} Part;

typedef struct Parts {
    Part *items;
    size_t count;
} Parts;

typedef struct SlotRange {
    int64_t first, last;
    Array *nodes;  // pointers, the master's first
} SlotRange;

struct Cluster {
    Array *nodes;    // pointers, by "host:port"
    String *scheme;  // such as "tls://", or empty
    SlotRange *ranges;
    size_t range_count;
    bool is_stale;  // the map is to be read again
    int64_t failover;
    String *last_redirection;  // may be NULL
    Parts transaction;
};

// cluster_map.c

// It is made if it is new.
ClusterNode *redis_cluster_node(Client *client, const char *host, size_t length, int64_t port);
// The same for "host:port". NULL if it is not that.
ClusterNode *redis_cluster_node_at(Client *client, const char *address);
// Asks the nodes in turn until one answers. It does not throw.
bool redis_cluster_read_map(Client *client);
// Pointers, each once.
Array *redis_cluster_masters(const Cluster *cluster);
void redis_cluster_free(OWNED Cluster *cluster);

// cluster_route.c

// Chooses its node if it has none, and makes sure of a live socket to that.
bool redis_cluster_reach(Client *client, Part *part, bool may_use_replica);
// Sends all, and then fills in the replies. Each must have been reached.
bool redis_cluster_exchange(Parts parts);
// Asks again for as long as its reply names another node.
bool redis_cluster_follow(Client *client, Part *part);
bool redis_is_redirection(const Reply *reply);

// cluster_run.c

void redis_parts_clear(Parts *parts);
// Takes over the words.
Value redis_cluster_run(Object *self, Command command);
// For a command of one part. These give NULL after throwing or warning.
Reply *redis_cluster_call(const Command *command);
RedisLink *redis_cluster_link(const Command *command);
