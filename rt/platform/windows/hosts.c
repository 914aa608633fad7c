#include "rt/platform/hosts.h"

#include "rt/platform/name_services.h"
#include "rt/platform/windows/network.h"

#include <iphlpapi.h>

void name_services_prepare(void) { network_start(); }

// Hosts.

const char *platform_resolve(const char *host, uint16_t port, SocketType type, Addresses *found) {
    char digits[sizeof "65535"];
    struct addrinfo *list, hints = {.ai_socktype = type == SOCKET_OF_BYTES ? SOCK_STREAM : SOCK_DGRAM};
    snprintf(digits, sizeof digits, "%d", port);
    *found = (Addresses){0};
    network_start();
    int error = getaddrinfo(host, digits, &hints, &list);
    if (error) return error == EAI_AGAIN ? "Temporary failure in name resolution" : "No such host is known";
    for (const struct addrinfo *entry = list; entry; entry = entry->ai_next) {
        Address *items = reallocarray(found->items, found->count + 1, sizeof *items);
        if (!items) break;
        found->items = items;
        items[found->count] = (Address){.size = (uint32_t)entry->ai_addrlen};
        memcpy(items[found->count++].opaque, entry->ai_addr, entry->ai_addrlen);
    }
    freeaddrinfo(list);
    return found->count ? NULL : strerror(ENOMEM);
}

void platform_each_ipv4_of(const char *host, void (*visit)(const char *ip, void *data), void *data) {
    char ip[IP_TEXT_SIZE];
    network_start();
    const struct hostent *found = *host ? gethostbyname(host) : NULL;
    for (char **packed = found ? found->h_addr_list : NULL; packed && *packed; packed++)
        visit(platform_spell_ip(FAMILY_IPV4, *packed, ip), data);
}

const char *platform_host_with_ip(const char *ip) {
    static char name[NI_MAXHOST];
    struct sockaddr_in four = {.sin_family = AF_INET};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6};
    bool is_four = platform_parse_ip(FAMILY_IPV4, ip, &four.sin_addr);
    if (!is_four && !platform_parse_ip(FAMILY_IPV6, ip, &six.sin6_addr)) return NULL;
    network_start();
    int error = getnameinfo(is_four ? (void *)&four : (void *)&six, is_four ? sizeof four : sizeof six, name,
                            sizeof name, NULL, 0, NI_NAMEREQD);
    return error ? NULL : name;
}

int platform_service_port(const char *name, const char *protocol) {
    network_start();
    const struct servent *found = getservbyname(name, protocol);
    return found ? ntohs((uint16_t)found->s_port) : -1;
}

const char *platform_service_name(uint16_t port, const char *protocol) {
    network_start();
    const struct servent *found = getservbyport(htons(port), protocol);
    return found ? found->s_name : NULL;
}

int platform_protocol_number(const char *name) {
    network_start();
    const struct protoent *found = getprotobyname(name);
    return found ? found->p_proto : -1;
}

const char *platform_protocol_name(int number) {
    network_start();
    const struct protoent *found = getprotobynumber(number);
    return found ? found->p_name : NULL;
}

// Interfaces.

static void describe_address(const IP_ADAPTER_UNICAST_ADDRESS *entry, InterfaceAddress *address) {
    const struct sockaddr *ip = entry->Address.lpSockaddr;
    Family family = ip->sa_family == AF_INET ? FAMILY_IPV4 : FAMILY_IPV6;
    unsigned char mask[IPV6_SIZE] = {0};
    for (unsigned bit = 0; bit < entry->OnLinkPrefixLength && bit < CHAR_BIT * sizeof mask; bit++)
        mask[bit / CHAR_BIT] |= 0x80 >> bit % CHAR_BIT;
    address->family = ip->sa_family;
    platform_spell_ip(family, mask, address->mask);
    platform_spell_ip(family,
                      family == FAMILY_IPV4 ? (const void *)&((const struct sockaddr_in *)ip)->sin_addr
                                            : (const void *)&((const struct sockaddr_in6 *)ip)->sin6_addr,
                      address->ip);
}

bool platform_each_interface(void (*visit)(const InterfaceAddress *address, void *data), void *data) {
    IP_ADAPTER_ADDRESSES *all = NULL;
    ULONG size = 0, error;
    while ((error = GetAdaptersAddresses(AF_UNSPEC, 0, NULL, all, &size)) == ERROR_BUFFER_OVERFLOW) {
        free(all);
        if (!(all = malloc(size))) return false;
    }
    for (const IP_ADAPTER_ADDRESSES *adapter = all; !error && adapter; adapter = adapter->Next) {
        for (const IP_ADAPTER_UNICAST_ADDRESS *entry = adapter->FirstUnicastAddress; entry; entry = entry->Next) {
            InterfaceAddress address = {adapter->AdapterName, adapter->OperStatus == IfOperStatusUp,
                                        .flags = entry->Flags};
            describe_address(entry, &address);
            visit(&address, data);
        }
    }
    free(all);
    return !error || fail_with(windows_errno_of(error));
}
