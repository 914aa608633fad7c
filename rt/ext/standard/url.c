// rt/ext/standard/url.c: parsing and escaping URLs.
#include <stdlib.h>

#include "rt/ext/api.h"
#include "rt/ext/standard/text.h"
#include "rt/ext/standard/url.h"
#include "standard_stubs.h"

static String *part_between(const char *start, const char *end) {
    String *part = string_allocate((size_t)(end - start));
    for (size_t i = 0; i < part->length; i++) part->bytes[i] = (char)(byte_is_control(start[i]) ? '_' : start[i]);
    return part;
}

static const char *find_any(const char *at, const char *end, const char *marks) {
    while (at < end && !byte_is_one_of(*at, marks)) at++;
    return at;
}

static bool starts_authority(const char *at) { return at[0] == '/' && at[1] == '/'; }

static bool parse_path(Url *url, const char *start, const char *end) {
    const char *fragment = find_any(start, end, "#"), *query = find_any(start, fragment, "?");
    if (fragment < end) url->fragment = part_between(fragment + 1, end);
    if (query < fragment) url->query = part_between(query + 1, fragment);
    if (start < query || start == end) url->path = part_between(start, query);
    return true;
}

enum { PORT_DIGITS = 5 };

static bool parse_port(Url *url, const char *start, const char *end) {
    char digits[PORT_DIGITS + 1] = {0}, *stop;
    if (end - start > PORT_DIGITS) return false;
    memcpy(digits, start, (size_t)(end - start));
    url->port = (int)strtol(digits, &stop, 10);
    return stop > digits && url->port >= 0 && url->port <= UINT16_MAX;
}

static bool parse_authority(Url *url, const char *start, const char *end) {
    const char *path = find_any(start, end, "/?#"), *sign = memrchr(start, '@', (size_t)(path - start));
    if (sign) {
        const char *colon = find_any(start, sign, ":");
        url->user = part_between(start, colon);
        if (colon < sign) url->password = part_between(colon + 1, sign);
        start = sign + 1;
    }
    const char *colon = *start == '[' && path[-1] == ']' ? NULL : memrchr(start, ':', (size_t)(path - start));
    if (colon && url->port <= 0 && colon + 1 < path && !parse_port(url, colon + 1, path)) return false;
    if ((colon ? colon : path) == start) return false;
    url->host = part_between(start, colon ? colon : path);
    return path == end || parse_path(url, path, end);
}

static bool parse_without_scheme(Url *url, const char *start, const char *end) {
    return starts_authority(start) ? parse_authority(url, start + 2, end) : parse_path(url, start, end);
}

// The number of digits after the colon, if they could be a port that ends the authority; otherwise -1.
static ptrdiff_t port_length(const char *colon, const char *end) {
    const char *after = colon + 1 + strspn(colon + 1, "0123456789");
    return (after == end || *after == '/') && after - colon - 1 <= PORT_DIGITS ? after - colon - 1 : -1;
}

// For a text whose first colon does not end a scheme, as in "host:80/path".
static bool parse_with_early_port(Url *url, const char *start, const char *colon, const char *end) {
    ptrdiff_t length = port_length(colon, end);
    if (length <= 0) return colon + 1 < end && parse_without_scheme(url, start, end);
    return parse_port(url, colon + 1, colon + 1 + length) &&
           parse_authority(url, starts_authority(start) ? start + 2 : start, end);
}

bool url_parse(const String *text, Url *url) {
    *url = (Url){.port = NO_PORT};
    const char *start = text->bytes, *end = string_end(text), *colon = find_any(start, end, ":"), *at = start;
    if (colon == end) return parse_without_scheme(url, start, end);
    if (colon == start) return parse_with_early_port(url, start, colon, end);
    while (byte_is_alphanumeric(*at) || byte_is_one_of(*at, "+.-")) at++;
    if (at < colon) {
        bool may_be_port = colon + 1 < end && colon < find_any(start, end, "?#");
        return may_be_port ? parse_with_early_port(url, start, colon, end) : parse_without_scheme(url, start, end);
    }
    if (port_length(colon, end) > 0) return parse_with_early_port(url, start, colon, end);
    url->scheme = part_between(start, colon);
    if (colon + 1 == end) return true;
    if (!starts_authority(colon + 1)) return parse_path(url, colon + 1, end);
    if (colon[3] != '/' || !string_is_caseless(url->scheme, "file")) return parse_authority(url, colon + 3, end);
    bool has_drive_letter = colon + 5 < end && colon[5] == ':';
    return parse_path(url, colon + 3 + has_drive_letter, end);
}

void url_release(Url *url) {
    String *parts[] = {url->scheme, url->host, url->user, url->password, url->path, url->query, url->fragment};
    for (size_t i = 0; i < LENGTH_OF(parts); i++) string_release(parts[i]);
}

static Value select_component(const Url *url, int64_t component) {
    const struct {
        String *name;
        Value value;
    } parts[] = {
        [CONSTANT_PHP_URL_SCHEME] = {LITERAL("scheme"), value_string_or_null(url->scheme)},
        [CONSTANT_PHP_URL_HOST] = {LITERAL("host"), value_string_or_null(url->host)},
        [CONSTANT_PHP_URL_PORT] = {LITERAL("port"), url->port == NO_PORT ? VALUE_NULL : value_int(url->port)},
        [CONSTANT_PHP_URL_USER] = {LITERAL("user"), value_string_or_null(url->user)},
        [CONSTANT_PHP_URL_PASS] = {LITERAL("pass"), value_string_or_null(url->password)},
        [CONSTANT_PHP_URL_PATH] = {LITERAL("path"), value_string_or_null(url->path)},
        [CONSTANT_PHP_URL_QUERY] = {LITERAL("query"), value_string_or_null(url->query)},
        [CONSTANT_PHP_URL_FRAGMENT] = {LITERAL("fragment"), value_string_or_null(url->fragment)},
    };
    if (component >= (int64_t)LENGTH_OF(parts)) {
        throw_argument_error(CLASS(ValueError), 2, "must be a valid URL component identifier, %lld given",
                             (long long)component);
        return VALUE_NULL;
    }
    if (component >= 0) return value_retain(parts[component].value);
    Array *all = array_new_hashed(LENGTH_OF(parts));
    for (size_t i = 0; i < LENGTH_OF(parts); i++)
        if (parts[i].value.tag != TAG_NULL) array_set(all, key_name(parts[i].name), value_retain(parts[i].value));
    return value_array(all);
}

Value php_parse_url(String *text, int64_t component) {
    Url url;
    Value result = url_parse(text, &url) ? select_component(&url, component) : VALUE_FALSE;
    url_release(&url);
    return result;
}

INLINE bool is_unreserved(unsigned char byte, bool is_raw) {
    return byte_is_alphanumeric(byte) || byte == '-' || byte == '.' || byte == '_' || (is_raw && byte == '~');
}

INLINE String *encode(String *string, bool is_raw) {
    const char *at = string->bytes, *end = string_end(string);
    while (is_unreserved(*at, is_raw)) at++;
    if (at == end) return string_retain(string);
    Buffer text = {0};
    for (buffer_add_between(&text, string->bytes, at); at < end; at++) {
        if (is_unreserved(*at, is_raw))
            buffer_add_byte(&text, *at);
        else if (*at == ' ' && !is_raw)
            buffer_add_byte(&text, '+');
        else
            buffer_add_hex_escape(&text, '%', *at);
    }
    return buffer_finish(&text);
}

INLINE String *decode(String *string, bool is_raw) {
    if (is_raw && !memchr(string->bytes, '%', string->length)) return string_retain(string);
    String *result = string_allocate(string->length);
    char *target = result->bytes;
    for (const char *at = string->bytes, *end = string_end(string); at < end; at++) {
        bool is_escape = *at == '%' && is_hex_pair(at + 1);
        *target++ = (char)(is_escape ? hex_pair_value(at + 1) : *at == '+' && !is_raw ? ' ' : *at);
        if (is_escape) at += 2;
    }
    return string_truncate(result, target);
}

String *php_urlencode(String *string) { return encode(string, false); }
String *php_rawurlencode(String *string) { return encode(string, true); }
String *php_urldecode(String *string) { return decode(string, false); }
String *php_rawurldecode(String *string) { return decode(string, true); }
