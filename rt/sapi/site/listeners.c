#include "rt/sapi/site/listeners.h"

#include <errno.h>
#include <stdlib.h>

#include "core_stubs.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/events.h"
#include "rt/platform/hosts.h"
#include "rt/sapi/front/access_log.h"

// Each gives the descriptor, or -1 and the problem.

static int listen_at_path(const char *path, const char **problem) {
    Address address;
    errno = ENAMETOOLONG;
    int descriptor =
        platform_local_address(path, strlen(path), &address) == strlen(path) ? platform_listen(&address) : -1;
    *problem = strerror(errno);
    return descriptor;
}

// Of the addresses of a name such as localhost, those of IPv4 come first, since more clients try them.
static int listen_at_host(const char *host, uint16_t port, const char **problem) {
    Addresses found;
    if ((*problem = platform_resolve(host, port, SOCKET_OF_BYTES, &found))) return -1;
    const Address *chosen = found.items;
    for (size_t i = found.count; i--;)
        if (platform_address_family(&found.items[i]) == FAMILY_IPV4) chosen = &found.items[i];
    int descriptor = platform_listen(chosen), error = errno;
    free(found.items);
    *problem = strerror(errno = error);
    return descriptor;
}

static int listen_at(const char *text, const char **problem) {
    if (strncmp(text, "unix:", strlen("unix:")) == 0) return listen_at_path(text + strlen("unix:"), problem);
    if (strchr(text, '/')) return listen_at_path(text, problem);
    const char *colon = strrchr(text, ':'), *digits = colon ? colon + 1 : text;
    char *end;
    long port = strtol(digits, &end, 10);
    if (end == digits || *end || port < 0 || port > UINT16_MAX) return *problem = "expected HOST:PORT", -1;
    if (!colon) return listen_at_host("127.0.0.1", (uint16_t)port, problem);
    if (colon == text) {
        int descriptor = listen_at_host("::", (uint16_t)port, problem);
        return descriptor >= 0 || errno == EADDRINUSE ? descriptor : listen_at_host("0.0.0.0", (uint16_t)port, problem);
    }
    size_t brackets = text[0] == '[' && colon[-1] == ']';
    char *host = strndup(text + brackets, (size_t)(colon - text) - 2 * brackets);
    int descriptor = host ? listen_at_host(host, (uint16_t)port, problem) : -1;
    free(host);
    return descriptor;
}

bool listeners_open(int listeners[SERVICE_COUNT]) {
    for (Service service = 0; service < SERVICE_COUNT; service++) {
        const char *address = server.addresses[service], *problem = "";
        listeners[service] = address ? listen_at(address, &problem) : -1;
        if (!address || listeners[service] >= 0) continue;
        if (server.kind == SERVER_OF_PHP)
            server_log("[%s] Failed to listen on %s (reason: %s)", access_log_php_time(), address, problem);
        else
            server_log("cannot listen on %s: %s", address, problem);
        return false;
    }
    return true;
}

static void announce_as_php(const Address *address) {
    char ip[IP_TEXT_SIZE];
    const char *given = server.addresses[SERVICE_HTTP], *colon = strrchr(given, ':');
    server_log("[%s] PHP %s Development Server (http://%.*s:%u) started", access_log_php_time(),
               constant_PHP_VERSION.value.string->bytes, colon ? (int)(colon - given) : 0, given,
               platform_split_address(address, ip));
}

void listeners_announce(const int listeners[SERVICE_COUNT], bool is_upgrade) {
    const char *const labels[SERVICE_COUNT] = {server.certificate ? "on https://" : "on http://", "FastCGI on ",
                                               "metrics on http://"};
    for (Service service = 0; service < SERVICE_COUNT; service++) {
        Address address;
        char text[ADDRESS_ROOM];
        if (listeners[service] < 0 || !platform_socket_address(listeners[service], false, &address)) continue;
        if (server.kind == SERVER_OF_PHP)
            announce_as_php(&address);
        else
            server_log("%s %s%.*s", is_upgrade ? "Upgraded, and serving" : "Serving", labels[service],
                       (int)platform_spell_address(&address, text), text);
    }
}

void listeners_close(const int listeners[SERVICE_COUNT]) {
    for (Service service = 0; service < SERVICE_COUNT; service++)
        if (listeners[service] >= 0) platform_close(listeners[service]);
}
