#include "rt/sapi/http/route.h"

#include <ctype.h>
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/core/files/path.h"
#include "rt/ext/standard/text.h"
#include "rt/platform/program.h"
#include "rt/sapi/http/proxies.h"
#include "rt/sapi/http/secrecy.h"
#include "rt/sapi/http/static_file.h"
#include "rt/sapi/http/syntax.h"
#include "rt/sapi/site/server.h"

static const char *root(void) { return strcmp(server.site.root, "/") == 0 ? "" : server.site.root; }

// Paths.

// Gives a status if it cannot.
static int decode(const char *path, size_t length, char url[PATH_MAX]) {
    char *out = url;
    for (const char *at = path; at < path + length; at++) {
        if (out == url + PATH_MAX - 1) return STATUS_URI_TOO_LONG;
        bool is_escape = *at == '%' && is_hex_pair(at + 1);
        if (*at == '%' && !is_escape && server.kind != SERVER_OF_PHP) return STATUS_BAD_REQUEST;
        if (!(*out++ = is_escape ? hex_pair_value(at + 1) : *at)) return STATUS_BAD_REQUEST;
        at += is_escape ? 2 : 0;
    }
    *out = '\0';
    return 0;
}

// Keeps a last slash. False if it climbs out of the root.
static bool normalize(char *url) {
    char *out = url;
    bool ends_in_slash = true;
    for (const char *at = url, *end; *(at += strspn(at, "/")); at = end) {
        size_t length = (size_t)((end = strchrnul(at, '/')) - at);
        bool is_dots = length <= 2 && strspn(at, ".") == length;
        ends_in_slash = is_dots || *end;
        if (is_dots && length == 2 && out == url) return false;
        if (is_dots && length == 2) out = memrchr(url, '/', (size_t)(out - url));
        if (is_dots) continue;
        *out++ = '/';
        out = (char *)memmove(out, at, length) + length;
    }
    if (ends_in_slash) *out++ = '/';
    *out = '\0';
    return true;
}

// Puts the first `length` bytes of the URL, and then `file`, under the root.
static bool set_path(Route *route, size_t length, const char *file) {
    size_t root_length = strlen(root());
    if (root_length + length + strlen(file) >= PATH_MAX) return false;
    memcpy(mempcpy(mempcpy(route->path, root(), root_length), route->url, length), file, strlen(file) + 1);
    route->name = route->path + root_length;
    return true;
}

// Zero if there is nothing.
static uint32_t mode_of(const char *path) {
    FileStatus status;
    size_t length = strlen(path);
    const ShippedFile *file = shipped_find(path, length - (length > 1 && path[length - 1] == '/'));
    if (file && mode_is_folder(file->mode)) return file->mode;
    return disk_stat(path, &status) == 0 ? status.mode : 0;
}

// Scripts.

static bool has_script_name(const char *start, const char *end) {
    return (size_t)(end - start) > strlen(".php") && strncasecmp(end - strlen(".php"), ".php", strlen(".php")) == 0;
}

// Follows the links that were shipped, and no others, so nothing that the site has written can lead to a script.
static bool is_shipped_script(const char *given, int links_left) {
    char path[PATH_MAX];
    for (const char *end = given + strlen(given); end && end > given;
         end = memrchr(given, '/', (size_t)(end - given))) {
        const ShippedFile *file = shipped_find(given, (size_t)(end - given));
        if (!file) continue;
        if (!mode_is_link(file->mode)) return !*end && file->unit;
        const char *folder = file->bytes[0] == '/' ? "" : shipped_parent(file)->path->bytes;
        return links_left && path_format(path, "%s/%s%s", folder, file->bytes, end) && path_normalize(path) &&
               is_shipped_script(path, links_left - 1);
    }
    return false;
}

static bool is_script(const char *path) {
    enum { MOST_LINKS = 8 };
    return server.kind == SERVER_OF_BUILD ? is_shipped_script(path, MOST_LINKS) : mode_is_regular(mode_of(path));
}

static RouteKind refuse(Route *route, int status) {
    route->status = status;
    return ROUTE_REFUSED;
}

static RouteKind to_front_controller(Route *route) {
    const char *script = server.site.front_controller;
    if (server.loop_script && !script) script = server.loop_script;
    if (!script || (server.kind != SERVER_OF_BUILD && !is_script(script))) return refuse(route, STATUS_NOT_FOUND);
    memcpy(route->path, script, strlen(script) + 1);
    route->name = strrchr(route->path, '/');
    const char *rest = path_after(route->url, route->name);
    route->rest = rest ? rest : "";
    return ROUTE_SCRIPT;
}

// The folder is the first `length` bytes of the URL.
static RouteKind to_index(Route *route, size_t length) {
    if (set_path(route, length, "/index.php") && is_script(route->path)) return ROUTE_SCRIPT;
    return set_path(route, length, "/index.html") && mode_is_regular(mode_of(route->path)) ? ROUTE_FILE : ROUTE_REFUSED;
}

// As `php -S` does: the index of the nearest folder that there is.
static RouteKind to_nearest_index(Route *route) {
    const char *end = route->url + strlen(route->url);
    if (end[-1] == '/') end--;
    while (end > route->url &&
           !(set_path(route, (size_t)(end - route->url), "") && mode_is_folder(mode_of(route->path))))
        end = memrchr(route->url, '/', (size_t)(end - route->url));
    route->rest = strcmp(end, "/") == 0 ? "" : end;
    route->status = STATUS_NOT_FOUND;
    return to_index(route, (size_t)(end - route->url));
}

static RouteKind to_folder(Route *route) {
    size_t length = strlen(route->url);
    bool has_slash = route->url[length - 1] == '/';
    RouteKind kind = to_index(route, length - has_slash);
    return kind == ROUTE_REFUSED ? to_front_controller(route) : has_slash ? kind : ROUTE_FOLDER;
}

static RouteKind find_kind(Route *route) {
    bool is_guarded = server.kind != SERVER_OF_PHP;
    if (server.site.has_only_controller) return to_front_controller(route);
    if (is_guarded && url_is_hidden(route->url)) return refuse(route, STATUS_NOT_FOUND);
    if (is_guarded && url_is_denied(route->url)) return refuse(route, STATUS_FORBIDDEN);
    for (const char *start = route->url, *end; *start; start = end) {
        end = strchrnul(start + 1, '/');
        if (!has_script_name(start, end) || !set_path(route, (size_t)(end - route->url), "")) continue;
        if (is_script(route->path)) return route->rest = end, ROUTE_SCRIPT;
        if (!mode_is_folder(mode_of(route->path))) break;  // or "/a.php/a.php/..." would take hundreds of searches
    }
    uint32_t mode = set_path(route, strlen(route->url), "") ? mode_of(route->path) : 0;
    if (mode_is_regular(mode)) return ROUTE_FILE;
    if (!is_guarded) return to_nearest_index(route);
    return mode_is_folder(mode) ? to_folder(route) : to_front_controller(route);
}

// `route->url` is decoded.
static void find_route(Route *route) {
    route->rest = "";
    route->kind = route->url[0] == '/' && normalize(route->url) ? find_kind(route) : refuse(route, STATUS_BAD_REQUEST);
    if (route->kind == ROUTE_FILE && server.kind != SERVER_OF_PHP && !file_is_public(route->path))
        route->kind = refuse(route, STATUS_NOT_FOUND);
}

// Answering.

static void redirect_to_folder(Exchange *exchange, const Route *route) {
    Bytes location = {0};
    for (const unsigned char *at = (const unsigned char *)route->url; *at; at++)
        bytes_add_format(&location, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    const char *query = strchrnul(bytes_text(&exchange->target), '?');
    bytes_add_format(&location, "/%.*s", (int)strcspn(query, "\r\n"), query);
    fields_add(&exchange->response_fields, "Location", bytes_text(&location));
    bytes_free(&location);
    exchange_refuse(exchange, STATUS_MOVED);
}

// True if it is left for a worker.
static bool follow(Exchange *exchange, const Route *route) {
    if (route->kind == ROUTE_REFUSED) exchange_refuse(exchange, route->status);
    if (route->kind == ROUTE_FOLDER) redirect_to_folder(exchange, route);
    if (route->kind == ROUTE_FILE) static_file_send(exchange, route->path);
    if (route->kind != ROUTE_SCRIPT) return false;
    const char *controller = server.site.front_controller;
    bool is_for_loop = server.loop_script &&
                       (!strcmp(route->path, server.loop_script) || (controller && !strcmp(route->path, controller)));
    exchange->worker_kind = is_for_loop ? WORKER_IN_LOOP : WORKER_PLAIN;
    return true;
}

// A client that takes the server for a proxy sends "http://host/path".
static void drop_authority(Bytes *target) {
    const char *text = bytes_text(target), *separator = *text == '/' ? NULL : strstr(text, "://");
    if (!separator || (size_t)(separator - text) != http_token_length(text)) return;
    char *rest = (char *)separator + strlen("://") + strcspn(separator + strlen("://"), "/?");
    if (*rest != '/') *--rest = '/';
    bytes_drop(target, (size_t)(rest - text));
}

static void find_http_route(Exchange *exchange, Route *route) {
    drop_authority(&exchange->target);
    const char *target = bytes_text(&exchange->target);
    route->kind = refuse(route, decode(target, strcspn(target, "?#"), route->url));
    if (!route->status) find_route(route);
}

bool route_http_request(Exchange *exchange) {
    Route route;
    proxies_find_client(exchange);
    if (strcmp(bytes_text(&exchange->target), "*") == 0 && strcmp(exchange->method, "OPTIONS") == 0)
        return exchange_answer(exchange, STATUS_OK, "text/plain", ""), false;
    find_http_route(exchange, &route);
    bool is_routed = server.router && (route.kind != ROUTE_REFUSED || route.status == STATUS_NOT_FOUND);
    if (!is_routed && !follow(exchange, &route)) return false;
    if (route.kind == ROUTE_REFUSED) {
        path_format(route.path, "%s", server.router);
        route.name = route.url;
        route.rest = "";
    }
    variables_describe(exchange, &route);
    return true;
}

void route_declined_request(Exchange *exchange) {
    Route route;
    find_http_route(exchange, &route);
    if (follow(exchange, &route)) exchange_refuse(exchange, STATUS_NOT_FOUND);
}

// Behind another web server.

static const char *given(const Exchange *exchange, const char *name) {
    const char *value = variables_value(bytes_text(&exchange->variables), name);
    return value ? value : "";
}

// That server's root need not be this one, which may be private. If what it ran is this executable, the site is below
// it.
static const char *script_name_of(const Exchange *exchange) {
    const char *file = given(exchange, "SCRIPT_FILENAME"), *its_root = given(exchange, "DOCUMENT_ROOT");
    const char *name = path_after(file, root());
    String *real = exchange->connection ? NULL : disk_realpath(file);
    bool is_itself = real && string_is(real, platform_executable_path());
    string_release(real);
    if (!name && *its_root) name = path_after(file, its_root);
    return is_itself ? NULL : name ? name : given(exchange, "SCRIPT_NAME");
}

static void replace_variables(Exchange *exchange, const Route *route, bool is_named) {
    Bytes variables = {0};
    bool is_same = is_named && strcmp(route->url, route->name) == 0;
    FOR_EACH_VARIABLE(name, value, bytes_text(&exchange->variables)) {
        bool is_replaced =
            !strcmp(name, "SCRIPT_FILENAME") || !strcmp(name, "DOCUMENT_ROOT") ||
            (is_named && !is_same && (!strcmp(name, "SCRIPT_NAME") || (*route->rest && !strcmp(name, "PATH_INFO"))));
        if (!is_replaced) fields_add(&variables, name, value);
    }
    fields_add(&variables, "SCRIPT_FILENAME", route->path);
    if (*given(exchange, "DOCUMENT_ROOT")) fields_add(&variables, "DOCUMENT_ROOT", server.site.root);
    if (is_named && !is_same) fields_add(&variables, "SCRIPT_NAME", route->name);
    if (is_named && !is_same && *route->rest) fields_add(&variables, "PATH_INFO", route->rest);
    bytes_free(&exchange->variables);
    exchange->variables = variables;
}

bool route_gateway_request(Exchange *exchange) {
    Route route;
    const char *name = script_name_of(exchange), *path = name ? name : given(exchange, "PATH_INFO");
    if (exchange->status) return false;
    if (path_format(route.url, "%s", *path ? path : "/"))
        find_route(&route);
    else
        route.kind = refuse(&route, STATUS_URI_TOO_LONG);
    if (!follow(exchange, &route)) return false;
    replace_variables(exchange, &route, name && *given(exchange, "SCRIPT_NAME"));
    return true;
}
