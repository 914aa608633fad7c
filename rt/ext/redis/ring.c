#include "rt/ext/redis/ring.h"

#include <stdlib.h>

#include "base/byte_order.h"
#include "hash_stubs.h"
#include "rt/core/errors/state.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

static Object *new_client(const String *host, const Array *options) {
    const char *colon = host->bytes[0] == '/' ? NULL : strrchr(host->bytes, ':');
    if (colon && colon[1] == '/') colon = NULL;  // a scheme's
    Object *client = object_new(CLASS(Redis));
    redis_client_aim(client,
                     (RedisAddress){string_between(host->bytes, colon ? colon : string_end(host)),
                                    colon                   ? strtol(colon + 1, NULL, 10)
                                    : host->bytes[0] == '/' ? -1
                                                            : REDIS_USUAL_PORT,
                                    value_to_float(redis_entry(options, "connect_timeout")),
                                    value_to_float(redis_entry(options, "read_timeout")),
                                    .login = redis_login_from(redis_entry(options, "auth")),
                                    .persists = value_to_bool(redis_entry(options, "pconnect"))},
                     value_to_int(redis_entry(options, "retry_interval")));
    return client;
}

static int compare_points(const void *left, const void *right) {
    uint32_t first = ((const RingPoint *)left)->value, second = ((const RingPoint *)right)->value;
    return (first > second) - (first < second);
}

// As in Ketama: each MD5 of "host-N" gives a server four points.
static void place_points(Ring *ring) {
    enum { DIGESTS = 40, POINTS_IN_DIGEST = 4 };
    ring->points =
        heap_allocate(heap_checked_size(array_count(ring->hosts), sizeof(RingPoint) * DIGESTS * POINTS_IN_DIGEST, 1));
    ARRAY_FOR_EACH(host, ring->hosts) {
        for (int i = 0; i < DIGESTS; i++) {
            String *name = string_format("%s-%d", host.value.string->bytes, i), *digest = php_md5(name, true);
            for (const char *at = digest->bytes; at < string_end(digest); at += sizeof(uint32_t))
                ring->points[ring->point_count++] =
                    (RingPoint){(uint32_t)load_little(at, sizeof(uint32_t)), (uint32_t)host.key.index};
            string_release(name);
            string_release(digest);
        }
    }
    qsort(ring->points, ring->point_count, sizeof(RingPoint), compare_points);
}

void redis_ring_fill(Ring *ring, const Array *hosts, const Array *options) {
    Ring filled = {.hosts = array_new(0), .clients = array_new(0)};
    ARRAY_FOR_EACH(entry, hosts) {
        String *host = value_to_string(entry.value);
        array_append(filled.hosts, value_string(host));
        array_append(filled.clients, value_object(new_client(host, options)));
    }
    if (value_to_bool(redis_entry(options, "consistent"))) place_points(&filled);
    *ring = filled;
}

void redis_ring_clear(Ring *ring) {
    Ring old = *ring;
    *ring = (Ring){0};
    array_release(old.hosts);
    array_release(old.clients);
    heap_free(old.points);
}

// Finding a key.

// What the `function` makes of it, or else its {tag}. NULL if the function gives no string.
static String *hashed_part(const Array *options, String *key) {
    Value function = redis_entry(options, "function");
    if (function.tag != TAG_NULL) {
        Value part = callback_call(function, ARGUMENTS(value_string(key)));
        if (part.tag == TAG_STRING) return part.string;
        return value_release(part), NULL;
    }
    const char *open = strchr(key->bytes, '{'), *close = open ? strchr(open, '}') : NULL;
    return close ? string_between(open + 1, close) : string_retain(key);
}

// By default, the register of a CRC-32 before its last inversion.
static uint32_t hash_of(const Array *options, String *part) {
    Value algorithm = redis_entry(options, "algorithm");
    if (algorithm.tag != TAG_STRING) return ~(uint32_t)php_crc32(part);
    String *digest = php_hash(algorithm.string, part, true, &empty_array);
    if (!digest) return 0;
    uint64_t number = load_little(digest->bytes, digest->length < sizeof number ? digest->length : sizeof number);
    string_release(digest);
    return (uint32_t)(number % UINT32_MAX);
}

static int64_t owner_of(const Ring *ring, uint32_t hash) {
    if (!ring->points)
        return (int64_t)((uint64_t)~hash * array_count(ring->hosts) / UINT32_MAX % array_count(ring->hosts));
    size_t low = 0;
    for (size_t high = ring->point_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (ring->points[middle].value < hash)
            low = middle + 1;
        else
            high = middle;
    }
    return ring->points[low % ring->point_count].index;
}

static int64_t find_by_text(const Ring *ring, const Array *options, String *key) {
    Value distributor = redis_entry(options, "distributor");
    if (distributor.tag != TAG_NULL) {
        Value index = callback_call(distributor, ARGUMENTS(value_string(key)));
        value_release(index);
        return index.tag == TAG_INT && index.integer < array_count(ring->hosts) ? index.integer : -1;
    }
    String *part = hashed_part(options, key);
    int64_t index = part ? owner_of(ring, hash_of(options, part)) : -1;
    string_release(part);
    return index;
}

int64_t redis_ring_find(const Ring *ring, const Array *options, Value key) {
    if (!ring->hosts || !array_count(ring->hosts) || (key.tag != TAG_STRING && key.tag != TAG_INT)) return -1;
    String *text = value_to_string(key);
    int64_t index = find_by_text(ring, options, text);
    string_release(text);
    return has_thrown() ? -1 : index;
}
