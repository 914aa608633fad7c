// rt/ext/sockets/options.c: socket_get_option() and socket_set_option().
#include <ifaddrs.h>
#include <limits.h>
#include <linux/sock_diag.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>

#include "rt/ext/sockets/structures.h"

typedef struct Option {
    Socket *socket;
    int level, name;
} Option;

static bool option_is(Option option, int level, int name) { return option.level == level && option.name == name; }
static bool is_timeout(Option option) {
    return option_is(option, SOL_SOCKET, SO_RCVTIMEO) || option_is(option, SOL_SOCKET, SO_SNDTIMEO);
}

// Getting.

static bool get(Option option, void *bytes, socklen_t size) {
    return !getsockopt(socket_descriptor(option.socket), option.level, option.name, bytes, &size) ||
           socket_fail(option.socket,
                       option_is(option, IPPROTO_IPV6, IPV6_PKTINFO) ? "unable to get socket option"
                                                                     : "Unable to retrieve socket option",
                       errno);
}

static Value two_fields(const char *first_name, int64_t first, const char *second_name, int64_t second) {
    Array *fields = array_new_hashed(2);
    array_set_c(fields, first_name, value_int(first));
    array_set_c(fields, second_name, value_int(second));
    return value_array(fields);
}

static Value get_congestion(Option option) {
    char name[32] = "";
    if (!get(option, name, sizeof name - 1)) return VALUE_FALSE;
    Array *fields = array_new_hashed(1);
    array_set_c(fields, "name", value_from_c(name));
    return value_array(fields);
}

static Value get_memory_use(Option option) {
    static const char *const names[] = {"rmem_alloc",  "rcvbuf", "wmem_alloc", "sndbuf", "fwd_alloc",
                                        "wmem_queued", "optmem", "backlog",    "drops"};
    uint32_t amounts[SK_MEMINFO_VARS] = {0};
    if (!get(option, amounts, sizeof amounts)) return VALUE_FALSE;
    Array *fields = array_new_hashed(LENGTH_OF(names));
    for (size_t i = 0; i < LENGTH_OF(names); i++) array_set_c(fields, names[i], value_int(amounts[i]));
    return value_array(fields);
}

static Value get_multicast_interface(Option option) {
    SocketAddress wanted = {.four.sin_family = AF_INET};
    if (!get(option, &wanted.four.sin_addr, sizeof wanted.four.sin_addr)) return VALUE_FALSE;
    if (wanted.four.sin_addr.s_addr == INADDR_ANY) return value_int(0);
    struct ifaddrs *all = NULL;
    unsigned index = 0;
    for (const struct ifaddrs *entry = getifaddrs(&all) ? NULL : all; entry && !index; entry = entry->ifa_next) {
        const struct sockaddr_in *own = (const struct sockaddr_in *)entry->ifa_addr;
        if (own && own->sin_family == AF_INET && own->sin_addr.s_addr == wanted.four.sin_addr.s_addr)
            index = if_nametoindex(entry->ifa_name);
    }
    freeifaddrs(all);
    if (index) return value_int(index);
    String *name = socket_address_name(&wanted);
    builtin_warning("The interface with IP address %s was not found", name->bytes);
    string_release(name);
    return VALUE_FALSE;
}

Value php_socket_get_option(Object *socket, int64_t level, int64_t name) {
    Option option = {socket_argument(socket), (int)level, (int)name};
    if (!option.socket) return VALUE_NULL;
    if (option_is(option, IPPROTO_IP, IP_MULTICAST_IF)) return get_multicast_interface(option);
    if (option_is(option, IPPROTO_TCP, TCP_CONGESTION)) return get_congestion(option);
    if (option_is(option, SOL_SOCKET, SO_MEMINFO)) return get_memory_use(option);
    if (option_is(option, IPPROTO_IPV6, IPV6_PKTINFO)) {
        struct in6_pktinfo info = {0};
        return get(option, &info, sizeof info) ? packet_info_to_value(&info) : VALUE_FALSE;
    }
    if (option_is(option, SOL_SOCKET, SO_LINGER)) {
        struct linger linger = {0};
        return get(option, &linger, sizeof linger) ? two_fields("l_onoff", linger.l_onoff, "l_linger", linger.l_linger)
                                                   : VALUE_FALSE;
    }
    if (is_timeout(option)) {
        struct timeval time = {0};
        return get(option, &time, sizeof time) ? two_fields("sec", time.tv_sec, "usec", time.tv_usec) : VALUE_FALSE;
    }
    int number = 0;
    return get(option, &number, sizeof number) ? value_int(number) : VALUE_FALSE;
}

// Setting.

static bool set(Option option, const void *bytes, size_t size) {
    return !has_thrown() &&
           (!setsockopt(socket_descriptor(option.socket), option.level, option.name, bytes, (socklen_t)size) ||
            socket_fail(option.socket, "Unable to set socket option", errno));
}

static bool set_number(Option option, int64_t number) { return set(option, &(int){(int)number}, sizeof(int)); }

static bool refuse_type(Value value, const char *type, const char *option_name) {
    throw_argument_error(CLASS(TypeError), 4, "must be of type %s when argument #3 ($option) is %s, %s given", type,
                         option_name, value_name(value));
    return false;
}

static bool set_text(Option option, Value value, const char *option_name) {
    return value.tag == TAG_STRING ? set(option, value.string->bytes, value.string->length)
                                   : refuse_type(value, "string", option_name);
}

static bool set_from_fields(Option option, Value value, const char *option_name,
                            bool (*apply)(Option option, const Array *fields)) {
    if (value.tag != TAG_ARRAY && value.tag != TAG_OBJECT) return refuse_type(value, "array", option_name);
    Array *fields = value_to_array(value);
    bool is_set = apply(option, fields);
    array_release(fields);
    return is_set;
}

static bool read_number(const Array *fields, const char *key, int64_t *number) {
    const Value *value = array_find_c(fields, key);
    if (!value) throw_argument_error(CLASS(ValueError), 4, "must have key \"%s\"", key);
    *number = value ? value_to_int(*value) : 0;
    return value;
}

static bool set_linger(Option option, const Array *fields) {
    int64_t is_on, seconds;
    if (!read_number(fields, "l_onoff", &is_on) || !read_number(fields, "l_linger", &seconds)) return false;
    const char *wrong = (uint64_t)is_on > UINT16_MAX ? "l_onoff" : (uint64_t)seconds > UINT16_MAX ? "l_linger" : NULL;
    if (wrong) throw_argument_error(CLASS(ValueError), 4, "\"%s\" must be between 0 and %d", wrong, UINT16_MAX);
    return set(option, &(struct linger){(int)is_on, (int)seconds}, sizeof(struct linger));
}

static bool set_timeout(Option option, const Array *fields) {
    int64_t seconds, microseconds;
    return read_number(fields, "sec", &seconds) && read_number(fields, "usec", &microseconds) &&
           set(option, &(struct timeval){seconds, microseconds}, sizeof(struct timeval));
}

static bool read_interface(Value value, uint32_t *index) {
    if (value.tag == TAG_INT) {
        if (value.bits > UINT_MAX) throw_error(CLASS(ValueError), "Index must be between 0 and %u", UINT_MAX);
        *index = (uint32_t)value.integer;
        return !has_thrown();
    }
    String *name = value_to_string(value);
    *index = if_nametoindex(name->bytes);
    if (!*index) builtin_warning("No interface with name \"%s\" could be found", name->bytes);
    string_release(name);
    return *index;
}

static bool read_host(Socket *socket, const Array *fields, const char *key, struct sockaddr_storage *host) {
    const Value *value = array_find_c(fields, key);
    if (!value)
        throw_error(CLASS(ValueError), "No key \"%s\" passed in optval", key);
    else if (socket->family != AF_INET && socket->family != AF_INET6)
        throw_error(CLASS(ValueError), "IP address used in the context of an unexpected type of socket");
    if (!value || has_thrown()) return false;
    String *name = value_to_string(*value);
    SocketAddress address;
    bool is_found = socket_resolve(socket, socket->family, name->bytes, &address);
    string_release(name);
    if (is_found) memcpy(host, &address.room, address.size);
    return is_found;
}

static bool has_source(Option option) { return option.name != MCAST_JOIN_GROUP && option.name != MCAST_LEAVE_GROUP; }

// A group_req is the start of a group_source_req.
static bool set_membership(Option option, const Array *fields) {
    struct group_source_req wanted = {0};
    const Value *interface = array_find_c(fields, "interface");
    return read_host(option.socket, fields, "group", &wanted.gsr_group) &&
           (!has_source(option) || read_host(option.socket, fields, "source", &wanted.gsr_source)) &&
           (!interface || read_interface(value_deref(*interface), &wanted.gsr_interface)) &&
           set(option, &wanted, has_source(option) ? sizeof wanted : sizeof(struct group_req));
}

static bool is_membership(Option option) {
    return (option.level == IPPROTO_IP || option.level == IPPROTO_IPV6) &&
           (!has_source(option) || option.name == MCAST_BLOCK_SOURCE || option.name == MCAST_UNBLOCK_SOURCE ||
            option.name == MCAST_JOIN_SOURCE_GROUP || option.name == MCAST_LEAVE_SOURCE_GROUP);
}

static bool set_multicast_interface(Option option, Value value) {
    uint32_t index;
    if (!read_interface(value, &index)) return false;
    if (option.level == IPPROTO_IPV6) return set_number(option, index);
    struct ifreq interface = {.ifr_ifindex = (int)index};
    int descriptor = socket_descriptor(option.socket);
    if (index && (ioctl(descriptor, SIOCGIFNAME, &interface) || ioctl(descriptor, SIOCGIFADDR, &interface))) {
        builtin_warning("Failed obtaining address for interface %u: error %d", index, errno);
        return false;
    }
    return set(option, &((struct sockaddr_in *)&interface.ifr_addr)->sin_addr, sizeof(struct in_addr));
}

static bool set_packet_info(Option option, Value value) {
    struct in6_pktinfo info = {0};
    return packet_info_read(&(Place){.name = "in6_pktinfo", .socket = option.socket}, value, &info) &&
           set(option, &info, sizeof info);
}

bool php_socket_set_option(Object *socket, int64_t level, int64_t name, Value value) {
    Option option = {socket_argument(socket), (int)level, (int)name};
    if (!option.socket) return false;
    if (is_membership(option))
        return set_from_fields(option, value, has_source(option) ? "MCAST_LEAVE_SOURCE_GROUP" : "MCAST_LEAVE_GROUP",
                               set_membership);
    if (is_timeout(option))
        return set_from_fields(option, value, name == SO_RCVTIMEO ? "SO_RCVTIMEO" : "SO_SNDTIMEO", set_timeout);
    if (option_is(option, SOL_SOCKET, SO_LINGER)) return set_from_fields(option, value, "SO_LINGER", set_linger);
    if (option_is(option, SOL_SOCKET, SO_BINDTODEVICE)) return set_text(option, value, "SO_BINDTODEVICE");
    if (option_is(option, IPPROTO_TCP, TCP_CONGESTION)) return set_text(option, value, "TCP_CONGESTION");
    if (option_is(option, IPPROTO_IPV6, IPV6_PKTINFO)) return set_packet_info(option, value);
    if (option_is(option, IPPROTO_IP, IP_MULTICAST_IF) || option_is(option, IPPROTO_IPV6, IPV6_MULTICAST_IF))
        return set_multicast_interface(option, value);
    if (option_is(option, IPPROTO_IP, IP_MULTICAST_LOOP) || option_is(option, IPPROTO_IPV6, IPV6_MULTICAST_LOOP))
        return set_number(option, value_to_bool(value));
    int64_t number = value_to_int(value);
    if (option_is(option, IPPROTO_IP, IP_MULTICAST_TTL) && !argument_is_between(number, 4, 0, UINT8_MAX)) return false;
    if (option_is(option, IPPROTO_IPV6, IPV6_MULTICAST_HOPS) && !argument_is_between(number, 4, -1, UINT8_MAX))
        return false;
    return set_number(option, number);
}
