#include "rt/platform/address.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include "rt/platform/windows/network.h"
#else
#include <arpa/inet.h>
#include <sys/un.h>
#endif

_Static_assert(sizeof(struct sockaddr_storage) <= ADDRESS_ROOM, "any address fits");

typedef union SystemAddress {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
    struct sockaddr_un local;
} SystemAddress;

static SystemAddress system_address(const Address *address) {
    SystemAddress copy;
    memcpy(&copy, address->opaque, sizeof copy);
    return copy;
}

static int system_family(Family family) { return family == FAMILY_IPV4 ? AF_INET : AF_INET6; }

bool platform_parse_ip(Family family, const char *text, void *packed) {
    return inet_pton(system_family(family), text, packed) == 1;
}

const char *platform_spell_ip(Family family, const void *packed, char text[IP_TEXT_SIZE]) {
    return inet_ntop(system_family(family), packed, text, IP_TEXT_SIZE);
}

Family platform_address_family(const Address *address) {
    switch (system_address(address).any.sa_family) {
    case AF_INET: return FAMILY_IPV4;
    case AF_INET6: return FAMILY_IPV6;
    case AF_UNIX: return FAMILY_LOCAL;
    default: return FAMILY_OTHER;
    }
}

size_t platform_spell_address(const Address *address, char text[ADDRESS_ROOM]) {
    if (address->size <= sizeof(sa_family_t)) return 0;
    SystemAddress system = system_address(address);
    char ip[IP_TEXT_SIZE];
    size_t room = address->size - sizeof(sa_family_t);
    switch (system.any.sa_family) {
    case AF_INET:
        return (size_t)snprintf(text, ADDRESS_ROOM, "%s:%d", platform_spell_ip(FAMILY_IPV4, &system.four.sin_addr, ip),
                                ntohs(system.four.sin_port));
    case AF_INET6:
        return (size_t)snprintf(text, ADDRESS_ROOM, "[%s]:%d",
                                platform_spell_ip(FAMILY_IPV6, &system.six.sin6_addr, ip), ntohs(system.six.sin6_port));
    case AF_UNIX:
        memcpy(text, (const char *)address->opaque + sizeof(sa_family_t), room);
        return text[0] ? strnlen(text, room) : room;
    default: return 0;
    }
}

// A name that starts with a null byte is in no folder, and is not terminated.
size_t platform_local_address(const char *path, size_t length, Address *address) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    size_t longest = sizeof name.sun_path - (length && !path[0] ? 0 : 1), kept = length < longest ? length : longest;
    memcpy(name.sun_path, path, kept);
    memcpy(address->opaque, &name, sizeof name);
    address->size = (uint32_t)(sizeof(sa_family_t) + kept);
    return kept;
}
