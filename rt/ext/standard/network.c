// rt/ext/standard/network.c: the names and addresses of hosts, services and interfaces.
#include <endian.h>
#include <errno.h>

#include "rt/ext/api.h"
#include "rt/platform/address.h"
#include "rt/platform/hosts.h"
#include "rt/platform/machine.h"
#include "standard_stubs.h"

enum { LONGEST_HOST_NAME = 255 };

static String *spell_ip(Family family, const void *packed) {
    char text[IP_TEXT_SIZE];
    return string_from_c(platform_spell_ip(family, packed, text));
}

// Gives its size, or zero if it is no address.
static size_t pack_ip(const String *ip, char packed[IPV6_SIZE]) {
    if (platform_parse_ip(FAMILY_IPV4, ip->bytes, packed)) return IPV4_SIZE;
    return platform_parse_ip(FAMILY_IPV6, ip->bytes, packed) ? IPV6_SIZE : 0;
}

Value php_ip2long(String *ip) {
    uint32_t packed;
    return platform_parse_ip(FAMILY_IPV4, ip->bytes, &packed) ? value_int(be32toh(packed)) : VALUE_FALSE;
}

String *php_long2ip(int64_t ip) { return spell_ip(FAMILY_IPV4, &(uint32_t){htobe32((uint32_t)ip)}); }

Value php_inet_ntop(String *ip) {
    if (ip->length != IPV4_SIZE && ip->length != IPV6_SIZE) return VALUE_FALSE;
    return value_string(spell_ip(ip->length == IPV4_SIZE ? FAMILY_IPV4 : FAMILY_IPV6, ip->bytes));
}

Value php_inet_pton(String *ip) {
    char packed[IPV6_SIZE];
    size_t size = pack_ip(ip, packed);
    return size ? value_from_bytes(packed, size) : VALUE_FALSE;
}

Value php_gethostname(void) {
    MachineNames names;
    platform_machine_names(&names);
    return value_from_c(names.host);
}

Value php_gethostbyaddr(String *ip) {
    char packed[IPV6_SIZE];
    if (!pack_ip(ip, packed)) {
        builtin_warning("Address is not a valid IPv4 or IPv6 address");
        return VALUE_FALSE;
    }
    const char *name = platform_host_with_ip(ip->bytes);
    return name ? value_from_c(name) : value_string(string_retain(ip));
}

static void append_ip(const char *ip, void *list) { array_append(list, value_from_c(ip)); }

static Array *addresses_of(const String *name) {
    if (name->length > LONGEST_HOST_NAME) {
        builtin_warning("Host name cannot be longer than %d characters", LONGEST_HOST_NAME);
        return array_empty();
    }
    Array *list = array_new(0);
    platform_each_ipv4_of(name->bytes, append_ip, list);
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

static Value name_or_false(const char *name) { return name ? value_from_c(name) : VALUE_FALSE; }
static Value number_or_false(int number) { return number >= 0 ? value_int(number) : VALUE_FALSE; }

Value php_getservbyname(String *service, String *protocol) {
    return number_or_false(platform_service_port(service->bytes, protocol->bytes));
}

Value php_getservbyport(int64_t port, String *protocol) {
    return name_or_false(platform_service_name((uint16_t)port, protocol->bytes));
}

Value php_getprotobyname(String *protocol) { return number_or_false(platform_protocol_number(protocol->bytes)); }
Value php_getprotobynumber(int64_t protocol) { return name_or_false(platform_protocol_name((int)protocol)); }

static void add_ip(Array *fields, const char *name, const char *ip) {
    if (*ip) array_set_c(fields, name, value_from_c(ip));
}

static Array *describe_address(const InterfaceAddress *address) {
    Array *fields = array_new_hashed(0);
    array_set_c(fields, "flags", value_int(address->flags));
    if (address->family >= 0) array_set_c(fields, "family", value_int(address->family));
    add_ip(fields, "address", address->ip);
    add_ip(fields, "netmask", address->mask);
    add_ip(fields, "broadcast", address->broadcast);
    add_ip(fields, "ptp", address->peer);
    return fields;
}

static void add_to_interface(const InterfaceAddress *address, void *interfaces) {
    if (!array_find_c(interfaces, address->name)) {
        Array *fields = array_new_hashed(2);
        array_set_c(fields, "unicast", value_array(array_new(0)));
        array_set_c(fields, "up", value_bool(address->is_up));
        array_set_c(interfaces, address->name, value_array(fields));
    }
    array_append(array_find_c(array_find_c(interfaces, address->name)->array, "unicast")->array,
                 value_array(describe_address(address)));
}

Value php_net_get_interfaces(void) {
    Array *interfaces = array_new_hashed(0);
    if (platform_each_interface(add_to_interface, interfaces)) return value_array(interfaces);
    raise_warning("getifaddrs() failed %d: %s", errno, strerror(errno));
    array_release(interfaces);
    return VALUE_FALSE;
}
