#include "rt/platform/hosts.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rt/platform/name_services.h"

static char found_name[NI_MAXHOST];

// The word at `position` (from 0) of the entry that only getent can find, for the key of this format.
__attribute__((format(printf, 3, 4))) static const char *other_word(const char *database, int position,
                                                                    const char *format, ...) {
    char *key;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&key, format, arguments);
    va_end(arguments);
    if (length < 0) return NULL;
    const char *entry = name_services_ask(database, database, key);
    free(key);
    for (int i = 0; i <= position; i++)
        if (!name_services_next_word(&entry, found_name, sizeof found_name)) return NULL;
    return found_name;
}

// Hosts.

// getent gives a line for each address and type of socket, as "192.0.2.1 STREAM name".
static bool next_other_ip(const char **answer, char ip[NI_MAXHOST]) {
    while (name_services_next_word(answer, ip, NI_MAXHOST)) {
        char next[sizeof "STREAM" + 1];
        const char *rest = *answer;
        if (name_services_next_word(&rest, next, sizeof next) && strcmp(next, "STREAM") == 0) return true;
    }
    return false;
}

static int add_addresses(const char *host, const char *port, const struct addrinfo *hints, Addresses *found) {
    struct addrinfo *list;
    int error = getaddrinfo(host, port, hints, &list);
    if (error) return error;
    for (const struct addrinfo *entry = list; entry; entry = entry->ai_next) {
        Address *items = reallocarray(found->items, found->count + 1, sizeof *items);
        if (!items) break;
        found->items = items;
        items[found->count] = (Address){.size = entry->ai_addrlen};
        memcpy(items[found->count++].opaque, entry->ai_addr, entry->ai_addrlen);
    }
    freeaddrinfo(list);
    return found->count ? 0 : EAI_MEMORY;
}

const char *platform_resolve(const char *host, uint16_t port, SocketType type, Addresses *found) {
    char digits[sizeof "65535"], ip[NI_MAXHOST];
    snprintf(digits, sizeof digits, "%d", port);
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV,
                             .ai_socktype = type == SOCKET_OF_BYTES ? SOCK_STREAM : SOCK_DGRAM};
    *found = (Addresses){0};
    name_services_prepare();
    int error = add_addresses(host, digits, &hints, found);
    if (!error) return NULL;
    hints.ai_flags |= AI_NUMERICHOST;
    for (const char *answer = name_services_ask("hosts", "ahosts", host); next_other_ip(&answer, ip);)
        add_addresses(ip, digits, &hints, found);
    return found->count ? NULL : gai_strerror(error);
}

void platform_each_ipv4_of(const char *host, void (*visit)(const char *ip, void *data), void *data) {
    char ip[NI_MAXHOST];
    name_services_prepare();
    const struct hostent *found = gethostbyname(host);
    if (found) {
        for (char **packed = found->h_addr_list; *packed; packed++)
            visit(platform_spell_ip(FAMILY_IPV4, *packed, ip), data);
        return;
    }
    for (const char *answer = name_services_ask("hosts", "ahostsv4", host); next_other_ip(&answer, ip);)
        visit(ip, data);
}

const char *platform_host_with_ip(const char *ip) {
    struct sockaddr_in four = {.sin_family = AF_INET};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6};
    bool is_four = platform_parse_ip(FAMILY_IPV4, ip, &four.sin_addr);
    if (!is_four && !platform_parse_ip(FAMILY_IPV6, ip, &six.sin6_addr)) return NULL;
    name_services_prepare();
    int error = getnameinfo(is_four ? (void *)&four : (void *)&six, is_four ? sizeof four : sizeof six, found_name,
                            sizeof found_name, NULL, 0, NI_NAMEREQD);
    return error ? other_word("hosts", 1, "%s", ip) : found_name;
}

// An entry for a service or a protocol is its name, its number, and its other names. getent would take a name that
// starts with a digit for a number.

static int number_in(const char *word) { return word ? (int)strtol(word, NULL, 10) : -1; }

int platform_service_port(const char *name, const char *protocol) {
    name_services_prepare();
    const struct servent *found = getservbyname(name, protocol);
    if (found) return ntohs((uint16_t)found->s_port);
    return isdigit((unsigned char)*name) ? -1 : number_in(other_word("services", 1, "%s/%s", name, protocol));
}

const char *platform_service_name(uint16_t port, const char *protocol) {
    name_services_prepare();
    const struct servent *found = getservbyport(htons(port), protocol);
    return found ? found->s_name : other_word("services", 0, "%d/%s", port, protocol);
}

int platform_protocol_number(const char *name) {
    name_services_prepare();
    const struct protoent *found = getprotobyname(name);
    if (found) return found->p_proto;
    return isdigit((unsigned char)*name) ? -1 : number_in(other_word("protocols", 1, "%s", name));
}

const char *platform_protocol_name(int number) {
    name_services_prepare();
    const struct protoent *found = getprotobynumber(number);
    return found ? found->p_name : other_word("protocols", 0, "%d", number);
}

// Interfaces.

static void spell_if_ip(const struct sockaddr *address, char text[IP_TEXT_SIZE]) {
    if (address && address->sa_family == AF_INET)
        platform_spell_ip(FAMILY_IPV4, &((const struct sockaddr_in *)address)->sin_addr, text);
    if (address && address->sa_family == AF_INET6)
        platform_spell_ip(FAMILY_IPV6, &((const struct sockaddr_in6 *)address)->sin6_addr, text);
}

bool platform_each_interface(void (*visit)(const InterfaceAddress *address, void *data), void *data) {
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0) return false;
    for (const struct ifaddrs *entry = all; entry; entry = entry->ifa_next) {
        InterfaceAddress address = {entry->ifa_name, entry->ifa_flags & IFF_UP, entry->ifa_flags,
                                    .family = entry->ifa_addr ? entry->ifa_addr->sa_family : -1};
        spell_if_ip(entry->ifa_addr, address.ip);
        spell_if_ip(entry->ifa_netmask, address.mask);
        if (entry->ifa_flags & IFF_BROADCAST) spell_if_ip(entry->ifa_broadaddr, address.broadcast);
        if (entry->ifa_flags & IFF_POINTOPOINT) spell_if_ip(entry->ifa_dstaddr, address.peer);
        visit(&address, data);
    }
    freeifaddrs(all);
    return true;
}
