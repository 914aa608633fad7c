// rt/ext/sockets/addresses.c: naming the ends of a socket, and looking addresses up.
#include <limits.h>
#include <net/if.h>
#include <netdb.h>
#include <netpacket/packet.h>
#include <stdlib.h>

#include "rt/ext/sockets/socket.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/hosts.h"
#include "rt/platform/name_services.h"

static bool take_first_in_family(const Addresses *found, int family, SocketAddress *address) {
    for (size_t i = 0; i < found->count; i++) {
        memcpy(&address->room, found->items[i].opaque, address->size = found->items[i].size);
        if (address->any.sa_family == family) return true;
    }
    return false;
}

static void map_to_ipv6(SocketAddress *address) {
    struct sockaddr_in6 six = {AF_INET6,
                               .sin6_addr.s6_addr32 = {0, 0, htonl(UINT16_MAX), address->four.sin_addr.s_addr}};
    *address = (SocketAddress){.six = six, .size = sizeof six};
}

bool socket_resolve(Socket *socket, int family, const char *host, SocketAddress *address) {
    *address = (SocketAddress){.four.sin_family = AF_INET, .size = sizeof address->four};
    if (family == AF_INET && platform_parse_ip(FAMILY_IPV4, host, &address->four.sin_addr)) return true;
    Addresses found;
    h_errno = 0;
    platform_resolve(host, 0, SOCKET_OF_DATAGRAMS, &found);
    bool is_found = take_first_in_family(&found, family, address);
    if (!is_found && (is_found = take_first_in_family(&found, AF_INET, address))) map_to_ipv6(address);
    free(found.items);
    return is_found || socket_fail(socket, "Host lookup failed", -10000 - h_errno);
}

void socket_refuse_family(void) {
    throw_argument_error(CLASS(ValueError), 1, "must be one of AF_UNIX, AF_INET, or AF_INET6");
}

static bool parse_path(const String *path, uint32_t position, SocketAddress *address) {
    *address = (SocketAddress){.local.sun_family = AF_UNIX,
                               .size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + path->length)};
    if (path->length >= sizeof address->local.sun_path) {
        throw_argument_error(CLASS(ValueError), position, "must be less than %zu", sizeof address->local.sun_path);
        return false;
    }
    memcpy(address->local.sun_path, path->bytes, path->length);
    return true;
}

bool socket_parse_address(Socket *socket, const String *name, uint32_t position, int port, SocketAddress *address) {
    if (socket->family == AF_UNIX) return parse_path(name, position, address);
    if (socket->family != AF_INET && socket->family != AF_INET6)
        socket_refuse_family();
    else if (port < 0)
        throw_argument_error(CLASS(ValueError), position + 1, "cannot be null when the socket type is AF_INET%s",
                             socket->family == AF_INET ? "" : "6");
    if (has_thrown() || !socket_resolve(socket, socket->family, name->bytes, address)) return false;
    *(socket->family == AF_INET ? &address->four.sin_port : &address->six.sin6_port) = htons((uint16_t)port);
    return true;
}

String *socket_address_name(const SocketAddress *address) {
    char text[IP_TEXT_SIZE];
    switch (address->any.sa_family) {
    case AF_INET: return string_from_c(platform_spell_ip(FAMILY_IPV4, &address->four.sin_addr, text));
    case AF_INET6: return string_from_c(platform_spell_ip(FAMILY_IPV6, &address->six.sin6_addr, text));
    default:
        return string_new(address->local.sun_path, strnlen(address->local.sun_path, sizeof address->local.sun_path));
    }
}

int socket_address_port(const SocketAddress *address) {
    return ntohs(address->any.sa_family == AF_INET ? address->four.sin_port : address->six.sin6_port);
}

bool php_socket_bind(Object *object, String *name, int64_t port) {
    Socket *socket = socket_argument(object);
    if (!socket || !argument_is_between(port, 3, 0, UINT16_MAX)) return false;
    SocketAddress address = ADDRESS_TO_FILL;
    if (socket->family == AF_PACKET) {
        if (getsockname(socket_descriptor(socket), &address.any, &address.size))
            return socket_fail(socket, "invalid AF_PACKET socket", errno);
        ((struct sockaddr_ll *)&address.room)->sll_ifindex = (int)if_nametoindex(name->bytes);
        address.size = sizeof(struct sockaddr_ll);
    } else if (!socket_parse_address(socket, name, 2, (int)port, &address)) {
        return false;
    }
    return !bind(socket_descriptor(socket), &address.any, address.size) ||
           socket_fail(socket, "Unable to bind address", errno);
}

bool php_socket_connect(Object *object, String *name, Value port) {
    Socket *socket = socket_argument(object);
    SocketAddress address;
    return socket &&
           socket_parse_address(socket, name, 2, port.tag == TAG_INT ? (uint16_t)port.integer : -1, &address) &&
           (!connect(socket_descriptor(socket), &address.any, address.size) ||
            socket_fail(socket, "unable to connect", errno));
}

static bool assign_interface(const struct sockaddr_ll *link, Reference *name, Reference *index) {
    char text[IF_NAMESIZE];
    if (if_indextoname((unsigned)link->sll_ifindex, text))
        return reference_assign(name, value_from_c(text)) && reference_assign(index, value_int(link->sll_ifindex));
    throw_error(CLASS(Error), "invalid interface index");
    return false;
}

static bool assign_end(Object *object, bool of_peer, Reference *name, Reference *port) {
    Socket *socket = socket_argument(object);
    if (!socket) return false;
    SocketAddress address = ADDRESS_TO_FILL;
    if ((of_peer ? getpeername : getsockname)(socket_descriptor(socket), &address.any, &address.size))
        return socket_fail(socket, of_peer ? "unable to retrieve peer name" : "unable to retrieve socket name", errno);
    if (socket->family == AF_PACKET) return assign_interface((struct sockaddr_ll *)&address.room, name, port);
    return reference_assign(name, value_string(socket_address_name(&address))) &&
           (socket->family == AF_UNIX || reference_assign(port, value_int(socket_address_port(&address))));
}

bool php_socket_getsockname(Object *socket, Reference *address, Reference *port) {
    return assign_end(socket, false, address, port);
}
bool php_socket_getpeername(Object *socket, Reference *address, Reference *port) {
    return assign_end(socket, true, address, port);
}

// AddressInfo.

typedef struct AddressInfo {
    int flags, type, protocol;
    SocketAddress address;
    String *canonical_name;  // may be NULL
} AddressInfo;

static void destroy_info(Object *object) { string_release(NATIVE(AddressInfo, object)->canonical_name); }
static int compare_infos(UNUSED Value left, UNUSED Value right) { return UNCOMPARABLE; }

const ObjectHandlers handlers_AddressInfo = {
    NATIVE_SIZE(AddressInfo), .destroy = destroy_info, .compare = compare_infos,
    .refuses_new = "Cannot directly construct AddressInfo, use socket_addrinfo_lookup() instead"};

static int *hint_named(struct addrinfo *hints, const String *name) {
    return !name                            ? NULL
           : string_is(name, "ai_flags")    ? &hints->ai_flags
           : string_is(name, "ai_socktype") ? &hints->ai_socktype
           : string_is(name, "ai_protocol") ? &hints->ai_protocol
           : string_is(name, "ai_family")   ? &hints->ai_family
                                            : NULL;
}

static bool read_hint(struct addrinfo *hints, const String *name, Value value) {
    int *hint = hint_named(hints, name);
    bool is_number = value.tag <= TAG_FLOAT || (value.tag == TAG_STRING && socket_text_is_number(value.string));
    int64_t number = is_number ? value_to_int(value) : 0;
    if (!hint)
        throw_argument_error(
            CLASS(ValueError), 3,
            "must only contain array keys \"ai_flags\", \"ai_socktype\", \"ai_protocol\", or \"ai_family\"");
    else if (!is_number)
        throw_argument_error(CLASS(TypeError), 3, "\"%s\" key must be of type int, %s given", name->bytes,
                             value_type_name(value));
    else if (hint == &hints->ai_family && number != AF_INET && number != AF_INET6)
        throw_argument_error(CLASS(ValueError), 3, "\"ai_family\" key must be AF_INET or AF_INET6");
    else if (number < 0 || number > INT_MAX)
        throw_argument_error(CLASS(ValueError), 3, "\"%s\" key must be between 0 and %d", name->bytes, INT_MAX);
    else
        *hint = (int)number;
    return !has_thrown();
}

Value php_socket_addrinfo_lookup(String *host, String *service, Array *hints) {
    struct addrinfo wanted = {0}, *found;
    ARRAY_FOR_EACH(entry, hints)
        if (!read_hint(&wanted, entry.key.string, entry.value)) return VALUE_NULL;
    name_services_prepare();
    if (getaddrinfo(host->bytes, service ? service->bytes : NULL, &wanted, &found)) return VALUE_FALSE;
    Array *list = array_new(0);
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
        Object *object = object_new(CLASS(AddressInfo));
        AddressInfo *info = NATIVE(AddressInfo, object);
        *info =
            (AddressInfo){entry->ai_flags, entry->ai_socktype, entry->ai_protocol, .address.size = entry->ai_addrlen};
        memcpy(&info->address.room, entry->ai_addr, entry->ai_addrlen);
        if (entry->ai_canonname) info->canonical_name = string_from_c(entry->ai_canonname);
        array_append(list, value_object(object));
    }
    freeaddrinfo(found);
    return value_array(list);
}

static Value open_at(Object *object, bool binds) {
    const AddressInfo *info = NATIVE(AddressInfo, object);
    int descriptor = socket(info->address.any.sa_family, info->type, info->protocol);
    if (descriptor < 0) return value_bool(socket_fail(NULL, "Unable to create socket", errno));
    if (!(binds ? bind : connect)(descriptor, &info->address.any, info->address.size))
        return value_object(socket_new(descriptor, info->address.any.sa_family));
    int error = errno;
    platform_close(descriptor);
    return value_bool(socket_fail(NULL, binds ? "Unable to bind address" : "Unable to connect address", error));
}

Value php_socket_addrinfo_bind(Object *address) { return open_at(address, true); }
Value php_socket_addrinfo_connect(Object *address) { return open_at(address, false); }

Array *php_socket_addrinfo_explain(Object *address) {
    const AddressInfo *info = NATIVE(AddressInfo, address);
    bool is_six = info->address.any.sa_family == AF_INET6;
    Array *fields = array_new_hashed(6), *end = array_new_hashed(2);
    array_set_c(fields, "ai_flags", value_int(info->flags));
    array_set_c(fields, "ai_family", value_int(info->address.any.sa_family));
    array_set_c(fields, "ai_socktype", value_int(info->type));
    array_set_c(fields, "ai_protocol", value_int(info->protocol));
    if (info->canonical_name) array_set_c(fields, "ai_canonname", value_string(string_retain(info->canonical_name)));
    array_set_c(end, is_six ? "sin6_port" : "sin_port", value_int(socket_address_port(&info->address)));
    array_set_c(end, is_six ? "sin6_addr" : "sin_addr", value_string(socket_address_name(&info->address)));
    array_set_c(fields, "ai_addr", value_array(end));
    return fields;
}
