// rt/ext/standard/stream/endpoint.c: resolves an address, and binds or connects a socket to it.
#include <errno.h>
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/core/files/place.h"
#include "rt/core/library/offer.h"
#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/socket.h"
#include "rt/ext/standard/stream/wrapper.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/address.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/hosts.h"
#include "rt/platform/socket.h"

enum { DEFAULT_BACKLOG = 32 };

String *address_to_string(const Address *address) {
    char text[ADDRESS_ROOM];
    return string_new(text, platform_spell_address(address, text));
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

// The addresses for "host:port" or "[host]:port", or none on failure.
static Addresses look_up(Endpoint *endpoint, const char *name, SocketType type) {
    Addresses found = {0};
    bool is_bracketed = name[0] == '[' && name[1];
    const char *host_end = is_bracketed ? strstr(name, "]:") : strchr(name, ':');
    if (!host_end || !host_end[1]) {
        fail(endpoint, "Failed to parse %saddress \"%s\"", is_bracketed ? "IPv6 " : "", name);
        return found;
    }
    String *host = string_between(name + is_bracketed, host_end);
    uint16_t port = (uint16_t)strtol(host_end + is_bracketed + 1, NULL, 10);
    const char *problem = platform_resolve(host->bytes, port, type, &found);
    if (problem) {
        fail(endpoint, "php_network_getaddresses: getaddrinfo for %s failed: %s", host->bytes, problem);
        builtin_warning("%s", endpoint->problem->bytes);
    }
    string_release(host);
    return found;
}

bool address_resolve(const char *name, Address *address) {
    Endpoint endpoint = {0};
    Addresses found = look_up(&endpoint, name, SOCKET_OF_DATAGRAMS);
    string_release(endpoint.problem);
    if (!found.count) {
        builtin_warning("Failed to parse `%s' into a valid network address", name);
        return false;
    }
    *address = found.items[0];
    free(found.items);
    return true;
}

static Value option(const Endpoint *endpoint, const char *name) {
    return context_option(endpoint->context, "socket", name);
}

static void apply_options(const Endpoint *endpoint, int descriptor) {
    static const struct {
        const char *name;
        SocketSwitch which;
    } switches[] = {{"ipv6_v6only", SOCKET_IS_ONLY_IPV6},
                    {"so_reuseport", SOCKET_SHARES_PORT},
                    {"so_broadcast", SOCKET_BROADCASTS},
                    {"tcp_nodelay", SOCKET_SENDS_AT_ONCE}};
    for (size_t i = 0; i < LENGTH_OF(switches); i++) {
        Value setting = option(endpoint, switches[i].name);
        if (setting.tag > TAG_NULL) platform_socket_switch(descriptor, switches[i].which, value_to_bool(setting));
    }
}

static bool serve(Endpoint *endpoint, int descriptor, const Address *address) {
    Value backlog = option(endpoint, "backlog");
    platform_socket_switch(descriptor, SOCKET_REUSES_ADDRESS, true);
    if (!platform_socket_bind(descriptor, address)) return fail(endpoint, "%s", strerror(errno));
    return endpoint->role == ROLE_BIND ||
           platform_socket_listen(descriptor, backlog.tag ? (int)value_to_int(backlog) : DEFAULT_BACKLOG) ||
           fail(endpoint, "%s", strerror(errno));
}

static bool bind_source(Endpoint *endpoint, int descriptor, Family family, SocketType type) {
    Value name = option(endpoint, "bindto");
    if (!name.tag || family == FAMILY_LOCAL) return true;
    if (name.tag != TAG_STRING) return fail(endpoint, "local_addr context option is not a string.");
    // "0:port" stands for any address, of whichever family.
    bool is_any = strncmp(name.string->bytes, "0:", 2) == 0 && family == FAMILY_IPV6;
    String *text = is_any ? string_format("[::]%s", name.string->bytes + 1) : string_retain(name.string);
    Addresses sources = look_up(endpoint, text->bytes, type);
    if (sources.count && platform_address_family(sources.items) == family &&
        !platform_socket_bind(descriptor, sources.items))
        builtin_warning("Failed to bind to '%s', system said: %s", text->bytes, strerror(errno));
    string_release(text);
    free(sources.items);
    return sources.count > 0;
}

static bool reach(Endpoint *endpoint, int descriptor, const Address *address, SocketType type) {
    if (!bind_source(endpoint, descriptor, platform_address_family(address), type)) return false;
    platform_set_blocking(descriptor, false);
    int error = platform_socket_connect(descriptor, address);
    if (error == EINPROGRESS && endpoint->role == ROLE_CONNECT_LATER) return true;
    if (error == EINPROGRESS && descriptor_await(descriptor, READY_TO_WRITE, endpoint->timeout) <= 0) error = ETIMEDOUT;
    if (error == EINPROGRESS) error = platform_socket_outcome(descriptor);
    platform_set_blocking(descriptor, true);
    return !error || fail_with(endpoint, error);
}

// A socket on the first of the addresses that works, or -1.
static int open_any(Endpoint *endpoint, Addresses addresses, SocketType type) {
    for (size_t i = 0; i < addresses.count; i++) {
        const Address *address = &addresses.items[i];
        int descriptor = platform_socket_open(address, type);
        if (descriptor < 0) {
            fail_with(endpoint, errno);
            continue;
        }
        apply_options(endpoint, descriptor);
        if (endpoint->role >= ROLE_BIND ? serve(endpoint, descriptor, address)
                                        : reach(endpoint, descriptor, address, type))
            return descriptor;
        platform_close(descriptor);
    }
    return -1;
}

static int open_system_local(Endpoint *endpoint, SocketType type, const char *path, size_t length) {
    Address address;
    size_t kept = platform_local_address(path, length, &address);
    if (kept < length)
        builtin_notice("socket path exceeded the maximum allowed length of %zu bytes and was truncated", kept);
    return open_any(endpoint, (Addresses){&address, 1}, type);
}

static int open_local(Endpoint *endpoint, SocketType type, const char *path, size_t length) {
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
    Addresses found = look_up(endpoint, name, transport->type);
    int descriptor = open_any(endpoint, found, transport->type);
    free(found.items);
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

// Of "host:port" or "[host]:port", as a certificate would name it.
static String *host_in(const char *name) {
    bool is_bracketed = name[0] == '[';
    const char *end = strchrnul(name, is_bracketed ? ']' : ':');
    while (end > name && end[-1] == '.') end--;
    return string_between(name + is_bracketed, end);
}

static bool secure(Endpoint *endpoint, SocketStream *socket, const SecureTransport *transport) {
    Value chosen = context_option(endpoint->context, "ssl", "crypto_method");
    int64_t method =
        transport->heeds_option && chosen.tag ? value_to_int(chosen) | CRYPTO_AS_CLIENT : transport->method;
    if (endpoint->role >= ROLE_BIND) socket->accept_method = method;
    if (endpoint->role >= ROLE_BIND || socket_encrypt(socket, method, NULL) == HANDSHAKE_DONE) return true;
    builtin_warning("Failed to enable crypto");
    string_release(endpoint->problem);
    endpoint->problem = NULL;
    endpoint->error = 0;
    return false;
}

Stream *endpoint_open(Endpoint *endpoint, String *url) {
    size_t scheme = wrapper_scheme_length(url->bytes), start = scheme ? scheme + strlen("://") : 0;
    const SecureTransport *secured = offer_find("transport", url->bytes, scheme);
    const Transport *transport = transport_named(endpoint, url->bytes, secured ? 0 : scheme);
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
    socket->host = host_in(url->bytes + start);
    if (endpoint->role < ROLE_BIND) socket->connect_timeout = endpoint->timeout;
    if (!secured || secure(endpoint, socket, secured)) return &socket->stream;
    stream_close(&socket->stream);
    return NULL;
}
