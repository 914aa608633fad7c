// rt/sapi/http/variables.c: describes an HTTP request in CGI's variables, as nginx does for PHP.
#include <stdlib.h>

#include "core_stubs.h"
#include "rt/sapi/front/connection.h"
#include "rt/sapi/http/proxies.h"
#include "rt/sapi/http/route.h"
#include "rt/sapi/http/syntax.h"

enum { HTTP_PORT = 80, HTTPS_PORT = 443, HOST_SIZE = 300 };

// Where the client believes that it is.
typedef struct Origin {
    char host[HOST_SIZE];  // with its port, if it gave one
    bool is_secure;
    uint64_t port;
} Origin;

// A proxy adds its own word after any that it was given.
static const char *last_forwarded(const Exchange *exchange, const char *wanted) {
    const char *last = NULL;
    FOR_EACH_VARIABLE(name, value, bytes_text(&exchange->fields)) {
        if (strcmp(name, wanted) == 0) last = strrchr(value, ',') ? strrchr(value, ',') + 1 : value;
    }
    return last ? last + strspn(last, " \t") : NULL;
}

static const char *port_in(const char *host) {
    const char *colon = strrchr(host, ':');
    return colon && !strchr(colon, ']') ? colon : host + strlen(host);
}

static void find_origin(const Exchange *exchange, bool is_proxied, Origin *origin) {
    const char *scheme = is_proxied ? last_forwarded(exchange, "x-forwarded-proto") : NULL;
    const char *port = is_proxied ? last_forwarded(exchange, "x-forwarded-port") : NULL;
    const char *host = is_proxied ? last_forwarded(exchange, "x-forwarded-host") : NULL;
    if (!host || !http_is_host(host)) host = exchange_field(exchange, "host");
    *(char *)mempcpy(origin->host, host ? host : "", host ? strnlen(host, HOST_SIZE - 1) : 0) = '\0';
    origin->is_secure = scheme ? strcasecmp(scheme, "https") == 0 : exchange->connection->tls != NULL;
    if (!port && scheme && *port_in(origin->host)) port = port_in(origin->host) + 1;
    origin->port = port                ? strtoul(port, NULL, 10)
                   : !scheme           ? exchange->connection->local.port
                   : origin->is_secure ? HTTPS_PORT
                                       : HTTP_PORT;
}

// A name with an underscore could pass for the one with a dash, which a proxy has checked. Proxy would become
// HTTP_PROXY, which libraries take for a setting.
static bool is_withheld(const char *name, bool is_proxied) {
    if (strcmp(name, "host") == 0 || strcmp(name, "proxy") == 0) return true;
    if (server.kind == SERVER_OF_PHP) return false;
    return strpbrk(name, "_.") || strcmp(name, "transfer-encoding") == 0 ||
           (!is_proxied &&
            (strncmp(name, "x-forwarded-", strlen("x-forwarded-")) == 0 || strcmp(name, "forwarded") == 0));
}

// Headers of one name are joined.
static void add_header(Exchange *exchange, const char *header, const char *first_value) {
    Bytes *variables = &exchange->variables;
    size_t length = strlen(header) + 1;
    bytes_add_c(variables, "HTTP_");
    char *name = bytes_reserve(variables, length);
    for (size_t i = 0; i < length; i++) name[i] = header[i] == '-' ? '_' : ascii_upper(header[i]);
    bytes_commit(variables, length);
    bytes_add_c(variables, first_value);
    FOR_EACH_VARIABLE(other, value, first_value + strlen(first_value) + 1) {
        if (*other != *header || strcmp(other, header) != 0) continue;
        bytes_add_c(variables, strcmp(header, "cookie") == 0 ? "; " : ", ");
        bytes_add_c(variables, value);
    }
    bytes_add(variables, "", 1);
}

static void describe_server(Exchange *exchange, const Origin *origin) {
    Bytes *variables = &exchange->variables;
    const char *name = *origin->host && server.kind != SERVER_OF_PHP ? origin->host : exchange->connection->local.ip;
    fields_add(variables, "DOCUMENT_ROOT", server.site.root);
    fields_add(variables, "REMOTE_ADDR", *exchange->client ? exchange->client : "unix:");
    fields_add_number(variables, "REMOTE_PORT", exchange->connection->peer.port);
    fields_add(variables, "SERVER_PROTOCOL", exchange->version);
    if (server.kind == SERVER_OF_PHP) {
        bytes_add_format(variables, "SERVER_SOFTWARE%cPHP/%s (Development Server)%c", 0,
                         constant_PHP_VERSION.value.string->bytes, 0);
        name = server.addresses[SERVICE_HTTP];
    } else {
        fields_add(variables, "SERVER_SOFTWARE", "tusk");
        fields_add(variables, "GATEWAY_INTERFACE", "CGI/1.1");
        fields_add(variables, "SERVER_ADDR", exchange->connection->local.ip);
        fields_add(variables, "REQUEST_SCHEME", origin->is_secure ? "https" : "http");
    }
    fields_add_part(variables, "SERVER_NAME", strlen("SERVER_NAME"), name, (size_t)(port_in(name) - name));
    fields_add_number(variables, "SERVER_PORT", origin->port);
    if (origin->is_secure) fields_add(variables, "HTTPS", "on");
}

void variables_describe(Exchange *exchange, const Route *route) {
    Bytes *variables = &exchange->variables;
    const char *target = bytes_text(&exchange->target), *query = strchr(target, '?'),
               *type = exchange_field(exchange, "content-type");
    bool is_proxied = proxy_is_trusted(exchange->connection->peer.ip);
    Origin origin;
    find_origin(exchange, is_proxied, &origin);
    describe_server(exchange, &origin);
    fields_add(variables, "REQUEST_URI", target);
    fields_add(variables, "REQUEST_METHOD", exchange->method);
    fields_add(variables, "SCRIPT_NAME", route->name);
    fields_add(variables, "SCRIPT_FILENAME", route->path);
    if (*route->rest) fields_add(variables, "PATH_INFO", route->rest);
    if (query || server.kind != SERVER_OF_PHP) fields_add(variables, "QUERY_STRING", query ? query + 1 : "");
    if (type) fields_add(variables, "CONTENT_TYPE", type);
    if (exchange->has_body) fields_add_number(variables, "CONTENT_LENGTH", exchange->body_size);
    if (exchange_field(exchange, "host")) fields_add(variables, "HTTP_HOST", origin.host);
    FOR_EACH_VARIABLE(name, value, bytes_text(&exchange->fields)) {
        if (!is_withheld(name, is_proxied) && exchange_field(exchange, name) == value)
            add_header(exchange, name, value);
    }
}
