// rt/ext/standard/stream/endpoint.c: resolves an address, and binds or connects a socket to it.
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/un.h>
#include <unistd.h>

#include "rt/core/files/disk.h"
#include "rt/core/files/place.h"
#include "rt/ext/standard/name_services.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/socket.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"

enum { DEFAULT_BACKLOG = 32 };

String *address_to_string(const Address *address) {
    char text[INET6_ADDRSTRLEN];
    const struct sockaddr_in *four = (const void *)address;
    const struct sockaddr_in6 *six = (const void *)address;
    const char *path = ((const struct sockaddr_un *)address)->sun_path;
    if (address->size <= sizeof(sa_family_t)) return string_empty();
    size_t room = address->size - sizeof(sa_family_t);
    switch (address->any.sa_family) {
    case AF_INET:
        return string_format("%s:%d", inet_ntop(AF_INET, &four->sin_addr, text, sizeof text), ntohs(four->sin_port));
    case AF_INET6:
        return string_format("[%s]:%d", inet_ntop(AF_INET6, &six->sin6_addr, text, sizeof text), ntohs(six->sin6_port));
    case AF_UNIX: return string_new(path, path[0] ? strnlen(path, room) : room);
    default: return string_empty();
    }
}

static PRINTF_LIKE(2) bool fail(Endpoint *endpoint, const char *format, ...) {
    string_release(endpoint->problem);
    endpoint->problem = FORMAT_REST(format);
    return false;
}

static bool fail_with(Endpoint *endpoint, int error) {
    endpoint->error = error;
    return fail(endpoint, "%s", strerror(error));
}

// The addresses for "host:port" or "[host]:port", for freeaddrinfo; NULL on failure.
static struct addrinfo *look_up(Endpoint *endpoint, const char *name, int family, int type) {
    bool is_bracketed = name[0] == '[' && name[1];
    const char *host_end = is_bracketed ? strstr(name, "]:") : strchr(name, ':');
    if (!host_end || !host_end[1]) {
        fail(endpoint, "Failed to parse %saddress \"%s\"", is_bracketed ? "IPv6 " : "", name);
        return NULL;
    }
    String *host = string_between(name + is_bracketed, host_end);
    String *port = string_from_int((uint16_t)strtol(host_end + is_bracketed + 1, NULL, 10));
    struct addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_family = family, .ai_socktype = type}, *found = NULL;
    int error = host_addresses(host->bytes, port->bytes, &hints, &found);
    if (error) {
        fail(endpoint, "php_network_getaddresses: getaddrinfo for %s failed: %s", host->bytes, gai_strerror(error));
        builtin_warning("%s", endpoint->problem->bytes);
    }
    string_release(port);
    string_release(host);
    return found;
}

bool address_resolve(const char *name, Address *address) {
    Endpoint endpoint = {0};
    struct addrinfo *found = look_up(&endpoint, name, AF_UNSPEC, SOCK_DGRAM);
    string_release(endpoint.problem);
    if (!found) {
        builtin_warning("Failed to parse `%s' into a valid network address", name);
        return false;
    }
    memcpy(address, found->ai_addr, address->size = found->ai_addrlen);
    freeaddrinfo(found);
    return true;
}

static Value option(const Endpoint *endpoint, const char *name) {
    return context_option(endpoint->context, "socket", name);
}

static void apply_options(const Endpoint *endpoint, int descriptor) {
    static const struct {
        const char *name;
        int level, number;
    } switches[] = {{"ipv6_v6only", IPPROTO_IPV6, IPV6_V6ONLY},
                    {"so_reuseport", SOL_SOCKET, SO_REUSEPORT},
                    {"so_broadcast", SOL_SOCKET, SO_BROADCAST},
                    {"tcp_nodelay", IPPROTO_TCP, TCP_NODELAY}};
    for (size_t i = 0; i < LENGTH_OF(switches); i++) {
        Value setting = option(endpoint, switches[i].name);
        if (setting.tag > TAG_NULL)
            setsockopt(descriptor, switches[i].level, switches[i].number, &(int){value_to_bool(setting)}, sizeof(int));
    }
}

static bool serve(Endpoint *endpoint, int descriptor, const struct addrinfo *address) {
    Value backlog = option(endpoint, "backlog");
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) != 0) return fail(endpoint, "%s", strerror(errno));
    return endpoint->role == ROLE_BIND ||
           listen(descriptor, backlog.tag ? (int)value_to_int(backlog) : DEFAULT_BACKLOG) == 0 ||
           fail(endpoint, "%s", strerror(errno));
}

static bool bind_source(Endpoint *endpoint, int descriptor, const struct addrinfo *target) {
    Value name = option(endpoint, "bindto");
    if (!name.tag || target->ai_family == AF_UNIX) return true;
    if (name.tag != TAG_STRING) return fail(endpoint, "local_addr context option is not a string.");
    // "0:port" stands for any address, of whichever family.
    bool is_any = strncmp(name.string->bytes, "0:", 2) == 0 && target->ai_family == AF_INET6;
    String *text = is_any ? string_format("[::]%s", name.string->bytes + 1) : string_retain(name.string);
    struct addrinfo *source = look_up(endpoint, text->bytes, AF_UNSPEC, target->ai_socktype);
    if (source && source->ai_family == target->ai_family && bind(descriptor, source->ai_addr, source->ai_addrlen) != 0)
        builtin_warning("Failed to bind to '%s', system said: %s", text->bytes, strerror(errno));
    string_release(text);
    if (source) freeaddrinfo(source);
    return source != NULL;
}

static bool reach(Endpoint *endpoint, int descriptor, const struct addrinfo *address) {
    if (!bind_source(endpoint, descriptor, address)) return false;
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    int error = connect(descriptor, address->ai_addr, address->ai_addrlen) == 0 ? 0 : errno;
    if (error == EINPROGRESS && endpoint->role == ROLE_CONNECT_LATER) return true;
    if (error == EINPROGRESS && descriptor_await(descriptor, POLLOUT, endpoint->timeout) <= 0) error = ETIMEDOUT;
    if (error == EINPROGRESS) getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    fcntl(descriptor, F_SETFL, 0);
    return !error || fail_with(endpoint, error);
}

// A socket on the first of the addresses that works, or -1.
static int open_any(Endpoint *endpoint, const struct addrinfo *address) {
    for (; address; address = address->ai_next) {
        int descriptor = socket(address->ai_family, address->ai_socktype, 0);
        if (descriptor < 0) {
            fail_with(endpoint, errno);
            continue;
        }
        apply_options(endpoint, descriptor);
        if ((endpoint->role >= ROLE_BIND ? serve : reach)(endpoint, descriptor, address)) return descriptor;
        close(descriptor);
    }
    return -1;
}

static int open_system_local(Endpoint *endpoint, int type, const char *path, size_t length) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    size_t longest = sizeof name.sun_path - (length && !path[0] ? 0 : 1);
    if (length > longest) {
        builtin_notice("socket path exceeded the maximum allowed length of %zu bytes and was truncated", longest);
        length = longest;
    }
    memcpy(name.sun_path, path, length);
    return open_any(endpoint, &(struct addrinfo){.ai_family = AF_UNIX,
                                                 .ai_socktype = type,
                                                 .ai_addr = (void *)&name,
                                                 .ai_addrlen = (socklen_t)(sizeof(sa_family_t) + length)});
}

static int open_local(Endpoint *endpoint, int type, const char *path, size_t length) {
    // A relative name must stay so where it can, since it is shown, and a long one does not fit.
    bool may_be_private = shipped_files()->root && (path[0] == '/' || place_pretended_folder());
    String *real = may_be_private && length && strlen(path) == length ? disk_system_path(path, true) : NULL;
    int descriptor = open_system_local(endpoint, type, real ? real->bytes : path, real ? real->length : length);
    string_release(real);
    return descriptor;
}

static int open_descriptor(Endpoint *endpoint, const Transport *transport, const char *name, size_t length) {
    if (transport->is_local) return open_local(endpoint, transport->type, name, length);
    if (strlen(name) != length) {
        fail(endpoint, "The hostname must not contain null bytes");
        return -1;
    }
    struct addrinfo *found = look_up(endpoint, name, AF_UNSPEC, transport->type);
    int descriptor = open_any(endpoint, found);
    if (found) freeaddrinfo(found);
    return descriptor;
}

static const Transport *transport_named(Endpoint *endpoint, const char *name, size_t length) {
    enum { LONGEST_SHOWN = 31 };
    for (const Transport *transport = socket_transports; transport < socket_transports + TRANSPORT_COUNT; transport++)
        if (!length || bytes_compare(name, length, transport->name, strlen(transport->name)) == 0) return transport;
    fail(endpoint,
         "Unable to find the socket transport \"%.*s\" - did you forget to enable it when you configured PHP?",
         length < LONGEST_SHOWN ? (int)length : LONGEST_SHOWN, name);
    return NULL;
}

Stream *endpoint_open(Endpoint *endpoint, String *url) {
    size_t scheme = wrapper_scheme_length(url->bytes), start = scheme ? scheme + strlen("://") : 0;
    const Transport *transport = transport_named(endpoint, url->bytes, scheme);
    if (!transport) return NULL;
    SocketStream *socket = socket_stream_new(&transport->kind, -1);
    if (endpoint->role != ROLE_NONE)
        socket->descriptor = open_descriptor(endpoint, transport, url->bytes + start, url->length - start);
    if (endpoint->role != ROLE_NONE && socket->descriptor < 0) {
        stream_close(&socket->stream);
        return NULL;
    }
    socket->stream.uri = string_retain(url);
    if (endpoint->context) socket->stream.context = value_retain(value_resource(endpoint->context)).resource;
    return &socket->stream;
}
