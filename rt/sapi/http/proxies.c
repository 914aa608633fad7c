#include "rt/sapi/http/proxies.h"

#include <stdio.h>
#include <stdlib.h>

#include "rt/sapi/site/server.h"

// An IPv4 address is kept as the IPv6 one that stands for it.
typedef struct Network {
    uint8_t address[IPV6_SIZE];
    long bits;
} Network;

static PER_PROCESS Bytes networks;
static PER_PROCESS bool trusts_local_socket;

static bool parse_network(const char *text, Network *network) {
    char ip[IP_TEXT_SIZE], *end = "";
    size_t length = strcspn(text, "/");
    if (length >= sizeof ip) return false;
    snprintf(ip, sizeof ip, "%.*s", (int)length, text);
    *network = (Network){{[10] = 0xff, [11] = 0xff}, 8L * IPV6_SIZE};
    bool is_four = platform_parse_ip(FAMILY_IPV4, ip, network->address + IPV6_SIZE - IPV4_SIZE);
    long skipped = is_four ? 8L * (IPV6_SIZE - IPV4_SIZE) : 0;
    if (text[length]) network->bits = skipped + strtol(text + length + 1, &end, 10);
    return (is_four || platform_parse_ip(FAMILY_IPV6, ip, network->address)) && !*end && end != text + length + 1 &&
           network->bits >= skipped && network->bits <= 8L * IPV6_SIZE;
}

bool proxies_read(void) {
    for (const char *at = server.proxies ? server.proxies : ""; *(at += strspn(at, ", ")); at += strcspn(at, ", ")) {
        char item[2 * IP_TEXT_SIZE];
        Network network;
        snprintf(item, sizeof item, "%.*s", (int)strcspn(at, ", "), at);
        if (strcmp(item, "unix") == 0)
            trusts_local_socket = true;
        else if (parse_network(item, &network))
            bytes_add(&networks, &network, sizeof network);
        else
            return server_log("--trusted-proxy needs addresses such as 10.0.0.0/8, not `%s`", item), false;
    }
    return true;
}

static bool contains(const Network *network, const uint8_t *address) {
    size_t whole = (size_t)network->bits / 8;
    int rest = (int)(network->bits % 8);
    return memcmp(network->address, address, whole) == 0 &&
           (!rest || !((network->address[whole] ^ address[whole]) >> (8 - rest)));
}

bool proxy_is_trusted(const char *ip) {
    Network peer;
    const Network *all = (const Network *)bytes_text(&networks);
    if (!*ip) return trusts_local_socket;
    if (!bytes_size(&networks) || !parse_network(ip, &peer)) return false;
    for (size_t i = 0; i < bytes_size(&networks) / sizeof *all; i++)
        if (contains(&all[i], peer.address)) return true;
    return false;
}

// Some proxies add a port, as in "[::1]:80" or "10.0.0.1:80".
static bool read_hop(char *hop, char ip[IP_TEXT_SIZE]) {
    Network network;
    hop += strspn(hop, " \t[");
    hop[strcspn(hop, " \t]/")] = '\0';
    if (strchr(hop, '.') && strchr(hop, ':') > strchr(hop, '.')) *strchr(hop, ':') = '\0';
    return parse_network(hop, &network) && snprintf(ip, IP_TEXT_SIZE, "%s", hop);
}

void proxies_find_client(Exchange *exchange) {
    if (!proxy_is_trusted(exchange->client)) return;
    Bytes hops = {0};
    FOR_EACH_VARIABLE(name, value, bytes_text(&exchange->fields)) {
        if (strcmp(name, "x-forwarded-for") == 0) bytes_add_format(&hops, ",%s", value);
    }
    char *text = bytes_text(&hops), *comma = text + bytes_size(&hops);
    while ((comma = memrchr(text, ',', (size_t)(comma - text))) && read_hop(comma + 1, exchange->client) &&
           proxy_is_trusted(exchange->client))
        *comma = '\0';
    bytes_free(&hops);
}
