// rt/ext/standard/network.c: the names and addresses of hosts, services and interfaces.
#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <limits.h>
#include <net/if.h>
#include <netdb.h>
#include <stdlib.h>
#include <unistd.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/name_services.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

enum { LONGEST_HOST_NAME = 255 };

static String *spell_address(int family, const void *address) {
    char text[INET6_ADDRSTRLEN];
    return string_from_c(inet_ntop(family, address, text, sizeof text));
}

Value php_ip2long(String *ip) {
    struct in_addr address;
    return inet_pton(AF_INET, ip->bytes, &address) == 1 ? value_int(ntohl(address.s_addr)) : VALUE_FALSE;
}

String *php_long2ip(int64_t ip) { return spell_address(AF_INET, &(struct in_addr){htonl((uint32_t)ip)}); }

Value php_inet_ntop(String *ip) {
    if (ip->length != sizeof(struct in_addr) && ip->length != sizeof(struct in6_addr)) return VALUE_FALSE;
    return value_string(spell_address(ip->length == sizeof(struct in_addr) ? AF_INET : AF_INET6, ip->bytes));
}

Value php_inet_pton(String *ip) {
    char address[sizeof(struct in6_addr)];
    if (inet_pton(AF_INET, ip->bytes, address) == 1) return value_from_bytes(address, sizeof(struct in_addr));
    return inet_pton(AF_INET6, ip->bytes, address) == 1 ? value_from_bytes(address, sizeof address) : VALUE_FALSE;
}

Value php_gethostname(void) {
    char name[HOST_NAME_MAX + 1];
    return gethostname(name, sizeof name) == 0 ? value_from_c(name) : VALUE_FALSE;
}

Value php_gethostbyaddr(String *ip) {
    struct sockaddr_in four = {.sin_family = AF_INET};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6};
    bool is_four = inet_pton(AF_INET, ip->bytes, &four.sin_addr) == 1;
    if (!is_four && inet_pton(AF_INET6, ip->bytes, &six.sin6_addr) != 1) {
        builtin_warning("Address is not a valid IPv4 or IPv6 address");
        return VALUE_FALSE;
    }
    char name[NI_MAXHOST];
    name_services_prepare();
    int error = getnameinfo(is_four ? (void *)&four : (void *)&six, is_four ? sizeof four : sizeof six, name,
                            sizeof name, NULL, 0, NI_NAMEREQD);
    String *found = error ? other_entry_word("hosts", string_retain(ip), 1) : string_from_c(name);
    return value_string(found ? found : string_retain(ip));
}

static Array *addresses_of(const String *name) {
    if (name->length > LONGEST_HOST_NAME) {
        builtin_warning("Host name cannot be longer than %d characters", LONGEST_HOST_NAME);
        return array_empty();
    }
    name_services_prepare();
    const struct hostent *host = gethostbyname(name->bytes);
    if (!host) return other_host_addresses(name->bytes, AF_INET);
    Array *list = array_new(0);
    for (char **address = host->h_addr_list; *address; address++)
        array_append(list, value_string(spell_address(AF_INET, *address)));
    return list;
}

String *php_gethostbyname(String *hostname) {
    Array *addresses = addresses_of(hostname);
    String *first = string_retain(array_count(addresses) ? array_find_int(addresses, 0)->string : hostname);
    array_release(addresses);
    return first;
}

Value php_gethostbynamel(String *hostname) {
    Array *addresses = addresses_of(hostname);
    if (array_count(addresses)) return value_array(addresses);
    array_release(addresses);
    return VALUE_FALSE;
}

// An entry for a service or a protocol is its name, its number, and its other names.

static Value other_name(const char *database, OWNED String *key) {
    return value_string_or_false(other_entry_word(database, key, 0));
}

static Value other_number(const char *database, OWNED String *key) {
    bool is_name = !byte_is_digit(key->bytes[0]);  // getent would look a number up as one
    String *word = is_name ? other_entry_word(database, string_retain(key), 1) : NULL;
    Value number = word ? value_int(strtol(word->bytes, NULL, 10)) : VALUE_FALSE;
    string_release(word);
    string_release(key);
    return number;
}

Value php_getservbyname(String *service, String *protocol) {
    name_services_prepare();
    const struct servent *found = getservbyname(service->bytes, protocol->bytes);
    return found ? value_int(ntohs((uint16_t)found->s_port))
                 : other_number("services", string_format("%s/%s", service->bytes, protocol->bytes));
}

Value php_getservbyport(int64_t port, String *protocol) {
    name_services_prepare();
    const struct servent *found = getservbyport(htons((uint16_t)port), protocol->bytes);
    return found ? value_from_c(found->s_name)
                 : other_name("services", string_format("%d/%s", (uint16_t)port, protocol->bytes));
}

Value php_getprotobyname(String *protocol) {
    name_services_prepare();
    const struct protoent *found = getprotobyname(protocol->bytes);
    return found ? value_int(found->p_proto) : other_number("protocols", string_retain(protocol));
}

Value php_getprotobynumber(int64_t protocol) {
    name_services_prepare();
    const struct protoent *found = getprotobynumber((int)protocol);
    return found ? value_from_c(found->p_name) : other_name("protocols", string_from_int((int)protocol));
}

static void add_address(Array *fields, const char *name, const struct sockaddr *address) {
    if (address && address->sa_family == AF_INET)
        array_set_c(fields, name,
                    value_string(spell_address(AF_INET, &((const struct sockaddr_in *)address)->sin_addr)));
    if (address && address->sa_family == AF_INET6)
        array_set_c(fields, name,
                    value_string(spell_address(AF_INET6, &((const struct sockaddr_in6 *)address)->sin6_addr)));
}

static Array *describe_address(const struct ifaddrs *entry) {
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "flags", value_int(entry->ifa_flags));
    if (entry->ifa_addr) array_set_c(fields, "family", value_int(entry->ifa_addr->sa_family));
    add_address(fields, "address", entry->ifa_addr);
    add_address(fields, "netmask", entry->ifa_netmask);
    if (entry->ifa_flags & IFF_BROADCAST) add_address(fields, "broadcast", entry->ifa_broadaddr);
    if (entry->ifa_flags & IFF_POINTOPOINT) add_address(fields, "ptp", entry->ifa_dstaddr);
    return fields;
}

Value php_net_get_interfaces(void) {
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0) {
        raise_warning("getifaddrs() failed %d: %s", errno, strerror(errno));
        return VALUE_FALSE;
    }
    Array *interfaces = array_new_hashed(0);
    for (const struct ifaddrs *entry = all; entry; entry = entry->ifa_next) {
        if (!array_find_c(interfaces, entry->ifa_name)) {
            Array *fields = array_new_hashed(2);
            array_set_c(fields, "unicast", value_array(array_new(0)));
            array_set_c(fields, "up", value_bool(entry->ifa_flags & IFF_UP));
            array_set_c(interfaces, entry->ifa_name, value_array(fields));
        }
        array_append(array_find_c(array_find_c(interfaces, entry->ifa_name)->array, "unicast")->array,
                     value_array(describe_address(entry)));
    }
    freeifaddrs(all);
    return value_array(interfaces);
}
