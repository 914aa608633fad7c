#include "rt/ext/sockets/structures.h"

#include <inttypes.h>
#include <limits.h>
#include <net/if.h>

static void add_path(Buffer *path, const Place *place) {
    if (place->parent) {
        add_path(path, place->parent);
        buffer_add_c(path, " > ");
    }
    if (place->name)
        buffer_add_c(path, place->name);
    else
        buffer_add_format(path, "element #%u", place->number);
}

bool place_fail(const Place *place, const char *format, ...) {
    Buffer steps = {0};
    add_path(&steps, place);
    String *path = buffer_finish(&steps), *problem = FORMAT_REST(format);
    builtin_warning("error converting user data (path: %s): %s", path->bytes, problem->bytes);
    string_release(path);
    string_release(problem);
    return false;
}

bool place_has_array(const Place *place, Value value) {
    return value.tag == TAG_ARRAY || place_fail(place, "expected an array here");
}

Value field_of(const Array *fields, const char *key) {
    const Value *value = array_find_c(fields, key);
    return value ? value_deref(*value) : VALUE_UNDEFINED;
}

bool field_is_given(const Place *place, const Array *fields, const char *key) {
    return array_find_c(fields, key) || place_fail(place, "The key '%s' is required", key);
}

static bool read_integer(const Place *place, Value value, int64_t *integer) {
    if (value_is_number(value)) {
        *integer = value_to_int(value);
        return true;
    }
    if (value.tag != TAG_STRING && value.tag != TAG_OBJECT)
        return place_fail(place, "expected an integer, either of a PHP integer type or of a convertible type");
    String *text = value_to_string(value);
    bool is_read =
        !has_thrown() &&
        (socket_text_is_number(text) ||
         place_fail(place, "expected an integer, but got a non numeric string (possibly from a converted object): '%s'",
                    text->bytes));
    *integer = value_to_int(value_string(text));
    string_release(text);
    return is_read;
}

bool number_field_read(const Place *place, const Array *fields, const char *key, NumberKind kind, void *number) {
    static const struct {
        int64_t lowest, highest;
        const char *name;
    } ranges[] = {
        [NUMBER_INT] = {INT_MIN, INT_MAX, "a native int"},
        [NUMBER_PORT] = {0, UINT16_MAX, "an unsigned 16-bit integer"},
        [NUMBER_UNSIGNED] = {0, UINT32_MAX, "an unsigned 32-bit integer"},
        [NUMBER_PROCESS] = {INT_MIN, INT_MAX, "a pid_t value"},
        [NUMBER_USER] = {0, UINT32_MAX, "a uid_t value"},
    };
    Value value = field_of(fields, key);
    int64_t integer = 0;
    if (value.tag == TAG_UNDEFINED) return true;
    if (!read_integer(FIELD_OF(place, key), value, &integer)) return false;
    if (integer < ranges[kind].lowest || integer > ranges[kind].highest)
        return place_fail(FIELD_OF(place, key), "given PHP integer is out of bounds for %s", ranges[kind].name);
    if (kind == NUMBER_PORT)
        *(uint16_t *)number = htons((uint16_t)integer);
    else
        *(uint32_t *)number = (uint32_t)integer;
    return true;
}

static bool read_host(const Place *place, const Array *fields, int family, SocketAddress *address) {
    *address = (SocketAddress){.six.sin6_family = (sa_family_t)family,
                               .size = family == AF_INET ? sizeof address->four : sizeof address->six};
    if (!array_find_c(fields, "addr")) return true;
    String *host = value_to_string(field_of(fields, "addr"));
    bool is_found = socket_resolve(place->socket, family, host->bytes, address) ||
                    place_fail(FIELD_OF(place, "addr"), "could not resolve address '%s' to get an AF_INET%s address",
                               host->bytes, family == AF_INET ? "" : "6");
    string_release(host);
    return is_found;
}

static bool read_path(const Place *place, const Array *fields, SocketAddress *address) {
    *address = (SocketAddress){.local.sun_family = AF_UNIX, .size = offsetof(struct sockaddr_un, sun_path)};
    if (!array_find_c(fields, "path")) return true;
    String *path = value_to_string(field_of(fields, "path"));
    size_t length = path->length, room = sizeof address->local.sun_path - 1;
    if (length <= room) memcpy(address->local.sun_path, path->bytes, length);
    string_release(path);
    address->size += (socklen_t)length;
    if (length > room)
        return place_fail(FIELD_OF(place, "path"), "the path is too long, the maximum permitted length is %zu", room);
    return length || place_fail(FIELD_OF(place, "path"), "the path is must not be empty");
}

bool address_read(const Place *place, Value value, SocketAddress *address) {
    int own = place->socket->family, family = own;
    if (!place_has_array(place, value) || !number_field_read(place, value.array, "family", NUMBER_INT, &family))
        return false;
    const Array *fields = value.array;
    switch (family) {
    case AF_INET:
        if (own != AF_INET && own != AF_INET6)
            return place_fail(place, "the specified family (number %d) is not supported on this socket", family);
        return read_host(place, fields, family, address) &&
               number_field_read(place, fields, "port", NUMBER_PORT, &address->four.sin_port);
    case AF_INET6:
        if (own != family) return place_fail(place, "the specified family (AF_INET6) is not supported on this socket");
        return read_host(place, fields, family, address) &&
               number_field_read(place, fields, "port", NUMBER_PORT, &address->six.sin6_port) &&
               number_field_read(place, fields, "flowinfo", NUMBER_UNSIGNED, &address->six.sin6_flowinfo) &&
               number_field_read(place, fields, "scope_id", NUMBER_UNSIGNED, &address->six.sin6_scope_id);
    case AF_UNIX:
        if (own != family) return place_fail(place, "the specified family (AF_UNIX) is not supported on this socket");
        return read_path(place, fields, address);
    default: return place_fail(place, "the only families currently supported are AF_INET, AF_INET6 and AF_UNIX");
    }
}

Value address_to_value(const SocketAddress *address) {
    int family = address->any.sa_family;
    if (!address->size || (family != AF_UNIX && family != AF_INET && family != AF_INET6)) return VALUE_NULL;
    Array *fields = array_new_hashed(5);
    array_set_c(fields, "family", value_int(family));
    array_set_c(fields, family == AF_UNIX ? "path" : "addr", value_string(socket_address_name(address)));
    if (family != AF_UNIX) array_set_c(fields, "port", value_int(socket_address_port(address)));
    if (family == AF_INET6) {
        array_set_c(fields, "flowinfo", value_int(address->six.sin6_flowinfo));
        array_set_c(fields, "scope_id", value_int(address->six.sin6_scope_id));
    }
    return value_array(fields);
}

static bool read_interface(const Place *place, Value value, unsigned *index) {
    if (value.tag == TAG_INT) {
        *index = (unsigned)value.integer;
        return value.bits <= UINT_MAX ||
               place_fail(place, "the interface index cannot be negative or larger than %u; given %" PRId64, UINT_MAX,
                          value.integer);
    }
    String *name = value_to_string(value);
    *index = if_nametoindex(name->bytes);
    if (!*index) place_fail(place, "no interface with name \"%s\" could be found", name->bytes);
    string_release(name);
    return *index;
}

bool packet_info_read(const Place *place, Value value, struct in6_pktinfo *info) {
    SocketAddress address;
    if (!place_has_array(place, value) || !field_is_given(place, value.array, "addr") ||
        !read_host(place, value.array, AF_INET6, &address))
        return false;
    info->ipi6_addr = address.six.sin6_addr;
    return field_is_given(place, value.array, "ifindex") &&
           read_interface(FIELD_OF(place, "ifindex"), field_of(value.array, "ifindex"), &info->ipi6_ifindex);
}

Value packet_info_to_value(const struct in6_pktinfo *info) {
    Array *fields = array_new_hashed(2);
    array_set_c(fields, "addr",
                value_string(socket_address_name(&(SocketAddress){.six = {AF_INET6, .sin6_addr = info->ipi6_addr}})));
    array_set_c(fields, "ifindex", value_int(info->ipi6_ifindex));
    return value_array(fields);
}

bool socket_text_is_number(const String *text) {
    NumericPrefix prefix = parse_numeric_prefix(text->bytes, text->length);
    return prefix.number.tag && prefix.is_whole;
}
