// rt/ext/standard/stream/http_request.c: the text of a request, from its URL and the context's options.
#include <strings.h>

#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/http.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

enum { HTTP_PORT = 80, HTTPS_PORT = 443 };

Value http_option(const HttpRequest *request, const char *name) {
    return context_option(request->context, "http", name);
}

static String *text_option(const HttpRequest *request, const char *name) {
    Value value = http_option(request, name);
    return value.tag == TAG_STRING && value.string->length ? value.string : NULL;
}

bool http_is_secure(const HttpRequest *request) { return string_is_caseless(request->url.scheme, "https"); }
static int usual_port(const HttpRequest *request) { return http_is_secure(request) ? HTTPS_PORT : HTTP_PORT; }
int http_port(const HttpRequest *request) { return request->url.port > 0 ? request->url.port : usual_port(request); }
String *http_proxy(const HttpRequest *request) { return text_option(request, "proxy"); }

static bool sends_body(const HttpRequest *request) { return !request->is_redirected || request->keeps_method; }

static const char *method_of(const HttpRequest *request) {
    const String *method = text_option(request, "method");
    return method && (sends_body(request) || string_is(method, "HEAD")) ? method->bytes : "GET";
}

static void add_authority(Buffer *text, const HttpRequest *request) {
    buffer_add_string(text, request->url.host);
    if (http_port(request) != usual_port(request)) buffer_add_format(text, ":%d", request->url.port);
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

static String *take_trimmed(Buffer *buffer) {
    String *text = buffer_finish(buffer), *trimmed = php_trim(text, LITERAL(" \t\r\n\v\0"));
    string_release(text);
    return trimmed;
}

static String *header_option(const HttpRequest *request) {
    Value given = http_option(request, "header");
    Buffer lines = {0};
    if (given.tag == TAG_STRING) buffer_add_string(&lines, given.string);
    ARRAY_FOR_EACH(entry, given.tag == TAG_ARRAY ? given.array : &empty_array) {
        if (entry.value.tag != TAG_STRING) continue;
        buffer_add_string(&lines, entry.value.string);
        buffer_add_c(&lines, "\r\n");
    }
    return take_trimmed(&lines);
}

// The program's own headers, as it wrote them, with no ending after the last.
static String *given_headers(const HttpRequest *request) {
    String *given = header_option(request);
    Buffer kept = {0};
    for (const char *line = given->bytes, *end; *line; line = end) {
        end = strchrnul(line, '\n');
        if (*end) end++;
        bool describes_body = is_named(line, "Content-Length:") || is_named(line, "Content-Type:");
        bool went_to_proxy = is_named(line, "Proxy-Authorization:") && http_is_secure(request) && http_proxy(request);
        if ((sends_body(request) || !describes_body) && !went_to_proxy) buffer_add_between(&kept, line, end);
    }
    string_release(given);
    return take_trimmed(&kept);
}

static bool has_header(const String *headers, const char *name) {
    for (const char *line = headers->bytes; !is_named(line, name); line += strlen("\r\n"))
        if (!(line = strstr(line, "\r\n"))) return false;
    return true;
}

static void add_credentials(Buffer *text, const HttpRequest *request) {
    const Url *url = &request->url;
    String *pair = string_format("%s:%s", url->user->bytes, url->password ? url->password->bytes : "");
    String *decoded = php_urldecode(pair), *encoded = php_base64_encode(decoded);
    buffer_add_format(text, "Authorization: Basic %s\r\n", encoded->bytes);
    string_release(encoded);
    string_release(decoded);
    string_release(pair);
    context_notify(request->context, (Notification){.code = CONSTANT_STREAM_NOTIFY_AUTH_REQUIRED});
}

static void add_usual_headers(Buffer *text, const HttpRequest *request, const String *given) {
    if (request->url.user && !has_header(given, "Authorization:")) add_credentials(text, request);
    if (ini_string(INI_FROM) && !has_header(given, "From:"))
        buffer_add_format(text, "From: %s\r\n", ini_text(INI_FROM));
    if (!has_header(given, "Host:")) {
        buffer_add_c(text, "Host: ");
        add_authority(text, request);
        buffer_add_c(text, "\r\n");
    }
    if (!has_header(given, "Connection:")) buffer_add_c(text, "Connection: close\r\n");
    Value agent = http_option(request, "user_agent");
    const char *agent_name = agent.tag == TAG_STRING ? agent.string->bytes : ini_text(INI_USER_AGENT);
    if (*agent_name && !has_header(given, "User-Agent:")) buffer_add_format(text, "User-Agent: %s\r\n", agent_name);
}

String *http_tunnel_text(const HttpRequest *request) {
    Buffer text = {0};
    buffer_add_format(&text, "CONNECT %s:%d HTTP/1.0\r\n", request->url.host->bytes, http_port(request));
    String *given = header_option(request);
    for (const char *line = given->bytes; *line; line += strspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        if (is_named(line, "Proxy-Authorization:")) buffer_add_format(&text, "%.*s\r\n", (int)length, line);
        line += length;
    }
    string_release(given);
    buffer_add_c(&text, "\r\n");
    return buffer_finish(&text);
}

String *http_request_text(const HttpRequest *request) {
    Buffer text = {0};
    String *given = given_headers(request);
    add_request_line(&text, request);
    add_usual_headers(&text, request, given);
    const String *body = sends_body(request) ? text_option(request, "content") : NULL;
    bool lacks_type = body && !has_header(given, "Content-Type:");
    if (body && !has_header(given, "Content-Length:"))
        buffer_add_format(&text, "Content-Length: %zu\r\n", body->length);
    if (given->length) buffer_add_format(&text, "%s\r\n", given->bytes);
    if (lacks_type) buffer_add_c(&text, "Content-Type: application/x-www-form-urlencoded\r\n");
    buffer_add_c(&text, "\r\n");
    if (body) buffer_add_string(&text, body);
    string_release(given);
    if (lacks_type) builtin_notice("Content-type not specified assuming application/x-www-form-urlencoded");
    return buffer_finish(&text);
}

// Servers see what PHP asks for, so a relative location is joined as PHP does it rather than by RFC 3986: with a
// doubled slash, or to the root if it is one byte long.
String *http_resolve(const HttpRequest *request, const char *location) {
    if (wrapper_scheme_length(location) &&
        words_include_caseless("http https ftp ftps", location, wrapper_scheme_length(location)))
        return string_from_c(location);
    Buffer url = {0};
    buffer_add_format(&url, "%s://", request->url.scheme->bytes);
    add_authority(&url, request);
    if (location[0] != '/') {
        const char *path = request->url.path ? request->url.path->bytes : "", *slash = strrchr(path, '/');
        if (slash && slash != path && strlen(location) != 1) buffer_add_between(&url, path, slash + 1);
        buffer_add_byte(&url, '/');
    }
    buffer_add_c(&url, location);
    return buffer_finish(&url);
}
