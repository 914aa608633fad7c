// rt/ext/standard/stream/http_request.c: the text of a request, from its URL and the context's options.
#include <strings.h>

#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/http.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

enum { HTTP_PORT = 80 };

Value http_option(const HttpRequest *request, const char *name) {
    return context_option(request->context, "http", name);
}

static String *text_option(const HttpRequest *request, const char *name) {
    Value value = http_option(request, name);
    return value.tag == TAG_STRING && value.string->length ? value.string : NULL;
}

static bool sends_body(const HttpRequest *request) { return !request->is_redirected || request->keeps_method; }

static const char *method_of(const HttpRequest *request) {
    const String *method = text_option(request, "method");
    return method && (sends_body(request) || string_is(method, "HEAD")) ? method->bytes : "GET";
}

static void add_authority(Buffer *text, const Url *url) {
    buffer_add_string(text, url->host);
    if (url->port > 0 && url->port != HTTP_PORT) buffer_add_format(text, ":%d", url->port);
}

static void add_request_line(Buffer *text, const HttpRequest *request) {
    const Url *url = &request->url;
    Value version = http_option(request, "protocol_version");
    buffer_add_format(text, "%s ", method_of(request));
    if (value_to_bool(http_option(request, "request_fulluri")))
        buffer_add_string(text, request->location);
    else
        buffer_add_format(text, "%s%s%s", url->path && url->path->length ? url->path->bytes : "/",
                          url->query ? "?" : "", url->query ? url->query->bytes : "");
    buffer_add_format(text, " HTTP/%.1f\r\n", version.tag ? value_to_float(version) : 1.1);
}

static bool is_named(const char *line, const char *name) { return strncasecmp(line, name, strlen(name)) == 0; }

static void add_given_lines(Buffer *headers, const HttpRequest *request, Value lines) {
    for (const char *at = lines.tag == TAG_STRING ? lines.string->bytes : "", *end; *(at += strspn(at, "\r\n"));
         at = end) {
        end = at + strcspn(at, "\r\n");
        if (!sends_body(request) && (is_named(at, "Content-Length:") || is_named(at, "Content-Type:"))) continue;
        buffer_add_between(headers, at, end);
        buffer_add_c(headers, "\r\n");
    }
}

// Each line comes after a line feed.
static String *given_headers(const HttpRequest *request) {
    Value given = http_option(request, "header");
    Buffer headers = {0};
    buffer_add_byte(&headers, '\n');
    add_given_lines(&headers, request, given);
    ARRAY_FOR_EACH(entry, given.tag == TAG_ARRAY ? given.array : &empty_array)
        add_given_lines(&headers, request, entry.value);
    return buffer_finish(&headers);
}

static void add_credentials(Buffer *text, const Url *url) {
    String *pair = string_format("%s:%s", url->user->bytes, url->password ? url->password->bytes : "");
    String *decoded = php_urldecode(pair), *encoded = php_base64_encode(decoded);
    buffer_add_format(text, "Authorization: Basic %s\r\n", encoded->bytes);
    string_release(encoded);
    string_release(decoded);
    string_release(pair);
}

static void add_usual_headers(Buffer *text, const HttpRequest *request, const char *given) {
    Value agent = http_option(request, "user_agent");
    const char *agent_name = agent.tag == TAG_STRING ? agent.string->bytes : ini_text(INI_USER_AGENT);
    if (request->url.user && !strcasestr(given, "\nAuthorization:")) add_credentials(text, &request->url);
    if (*ini_text(INI_FROM) && !strcasestr(given, "\nFrom:"))
        buffer_add_format(text, "From: %s\r\n", ini_text(INI_FROM));
    if (!strcasestr(given, "\nHost:")) {
        buffer_add_c(text, "Host: ");
        add_authority(text, &request->url);
        buffer_add_c(text, "\r\n");
    }
    if (!strcasestr(given, "\nConnection:")) buffer_add_c(text, "Connection: close\r\n");
    if (*agent_name && !strcasestr(given, "\nUser-Agent:")) buffer_add_format(text, "User-Agent: %s\r\n", agent_name);
}

String *http_request_text(const HttpRequest *request) {
    Buffer text = {0};
    String *given = given_headers(request);
    const String *body = sends_body(request) ? text_option(request, "content") : NULL;
    bool expects_body = words_include_caseless("POST PUT PATCH", method_of(request), strlen(method_of(request)));
    bool lacks_type = body && !strcasestr(given->bytes, "\nContent-Type:");
    add_request_line(&text, request);
    add_usual_headers(&text, request, given->bytes);
    if ((body || expects_body) && !strcasestr(given->bytes, "\nContent-Length:"))
        buffer_add_format(&text, "Content-Length: %zu\r\n", body ? body->length : 0);
    buffer_add_c(&text, given->bytes + 1);
    if (lacks_type) buffer_add_c(&text, "Content-Type: application/x-www-form-urlencoded\r\n");
    buffer_add_c(&text, "\r\n");
    if (body) buffer_add_string(&text, body);
    string_release(given);
    if (lacks_type) builtin_notice("Content-type not specified assuming application/x-www-form-urlencoded");
    return buffer_finish(&text);
}

String *http_resolve(const HttpRequest *request, const char *location) {
    if (scheme_length(location)) return string_from_c(location);
    Buffer url = {0};
    buffer_add_format(&url, "%s://", request->url.scheme->bytes);
    add_authority(&url, &request->url);
    const char *path = request->url.path ? request->url.path->bytes : "", *slash = strrchr(path, '/');
    if (location[0] != '/') buffer_add_format(&url, "%.*s/", slash ? (int)(slash - path) : 0, path);
    buffer_add_c(&url, location);
    return buffer_finish(&url);
}
