// rt/ext/redis/cluster_route.c: takes a command to the node that has its slot.
//
// A command is sent again only when a node has refused it. One whose reply is lost may have run.
#include "rt/ext/redis/cluster.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/random.h"

// CRC-16/XMODEM of the key, or of its {tag}.
int redis_slot_of(const String *key) {
    enum { POLYNOMIAL = 0x1021, SLOT_COUNT = 1 << 14 };
    const char *at = key->bytes, *end = string_end(key), *open = memchr(at, '{', key->length);
    const char *close = open ? memchr(open, '}', (size_t)(end - open)) : NULL;
    if (close && close > open + 1) at = open + 1, end = close;
    uint16_t sum = 0;
    for (; at < end; at++) {
        sum ^= (uint16_t)((uint8_t)*at << 8);
        for (int bit = 0; bit < 8; bit++) sum = (uint16_t)(sum << 1 ^ (sum >> 15) * POLYNOMIAL);
    }
    return sum % SLOT_COUNT;
}

// Any failure of a link becomes the previous exception.
static bool fail(const char *message) {
    throw_error(CLASS(RedisClusterException), "%s", message);
    return false;
}

// Choosing a node.

static bool prepare(const Client *client, ClusterNode *node) {
    RedisLink *link = &node->link;
    const RedisLink *options = &client->link;
    if (link->address.read_timeout != options->address.read_timeout || link->keeps_alive != options->keeps_alive) {
        link->address.read_timeout = options->address.read_timeout;
        link->keeps_alive = options->keeps_alive;
        redis_link_tune(link);
    }
    link->backoff = options->backoff;
    link->has_failed = false;  // it may have come back
    return redis_link_prepare(link);
}

static const Array *nodes_for(const Cluster *cluster, int slot) {
    for (const SlotRange *range = cluster->ranges; range < cluster->ranges + cluster->range_count; range++)
        if (slot == ANY_SLOT || (slot >= range->first && slot <= range->last)) return range->nodes;
    return &empty_array;
}

static uint32_t first_choice(int64_t failover, uint32_t count) {
    uint32_t skipped = failover == CONSTANT_RedisCluster__FAILOVER_DISTRIBUTE_SLAVES, bits = 0;
    if (count < 2 || failover < CONSTANT_RedisCluster__FAILOVER_DISTRIBUTE) return 0;
    platform_random_bytes(&bits, sizeof bits);
    return skipped + bits % (count - skipped);
}

// It throws only for a node that was watching keys, since no other can stand in for that.
static ClusterNode *choose(const Client *client, int slot, int64_t failover) {
    const Array *nodes = nodes_for(client->cluster, slot);
    uint32_t count = array_count(nodes), first = first_choice(failover, count);
    for (uint32_t i = 0; i < count && (!i || failover != CONSTANT_RedisCluster__FAILOVER_NONE); i++) {
        ClusterNode *node = array_find_int(nodes, (first + i) % count)->pointer;
        bool was_watching = node->link.is_watching;
        if (prepare(client, node)) return node;
        if (was_watching) break;
        object_release(exception_take());
    }
    return NULL;
}

bool redis_cluster_reach(Client *client, Part *part, bool may_use_replica) {
    static const char problem[] = "Can't communicate with any node in the cluster";
    if (part->node) return prepare(client, part->node) || fail(problem);
    const String *verb = redis_word(part->words, 0);
    int64_t failover = may_use_replica && client->cluster->failover && redis_only_reads(verb)
                           ? client->cluster->failover
                           : CONSTANT_RedisCluster__FAILOVER_NONE;
    part->node = choose(client, part->slot, failover);
    // A replica may have taken the master's place.
    if (!part->node && !has_thrown() && redis_cluster_read_map(client))
        part->node = choose(client, part->slot, failover);
    return part->node || fail(problem);
}

// Asking.

bool redis_cluster_exchange(Parts parts) {
    for (Part *part = parts.items; part < parts.items + parts.count; part++)
        if (!redis_link_send_one(&part->node->link, part->words)) return fail("Unable to send command to a node");
    for (Part *part = parts.items; part < parts.items + parts.count; part++) {
        part->reply = redis_link_receive(&part->node->link);
        if (!part->reply) return fail("Error processing response from Redis node!");
    }
    return true;
}

static bool is_error(const Reply *reply, const char *start) {
    return reply->kind == REPLY_ERROR && strncmp(reply->text->bytes, start, strlen(start)) == 0;
}

bool redis_is_redirection(const Reply *reply) { return is_error(reply, "MOVED ") || is_error(reply, "ASK "); }

// "MOVED 12 host:port" holds for good. ASK holds for one command, which must announce itself with ASKING.
static bool follow_once(Client *client, Part *part) {
    const char *address = strrchr(part->reply->text->bytes, ' ') + 1;
    bool is_moved = is_error(part->reply, "MOVED ");
    Cluster *cluster = client->cluster;
    cluster->is_stale |= is_moved;
    string_release(cluster->last_redirection);
    cluster->last_redirection = string_format("%s%s", *address == ':' ? part->node->host->bytes : "", address);
    part->node = redis_cluster_node_at(client, cluster->last_redirection->bytes);
    redis_reply_free(part->reply);
    part->reply = NULL;
    if (!redis_cluster_reach(client, part, false)) return false;
    Part both[] = {{REDIS_COMMAND(LITERAL("ASKING")), .node = part->node}, *part};
    bool is_answered = redis_cluster_exchange((Parts){both + is_moved, LENGTH_OF(both) - is_moved});
    part->reply = both[1].reply;
    redis_reply_free(both[0].reply);
    array_release(both[0].words);
    return is_answered;
}

bool redis_cluster_follow(Client *client, Part *part) {
    enum { MOST_REDIRECTIONS = 16 };
    for (int count = 0; redis_is_redirection(part->reply); count++) {
        if (count == MOST_REDIRECTIONS) return fail("Timed out attempting to find data in the correct node!");
        if (!follow_once(client, part)) return false;
    }
    return !is_error(part->reply, "CLUSTERDOWN") || fail("The Redis Cluster is down (CLUSTERDOWN)");
}
