// rt/ext/standard/stream/http_wrapper.c: sends requests and reads responses up to their body, following redirections.
#include <stdlib.h>
#include <strings.h>

#include "rt/ext/standard/stream/context.h"
#include "rt/ext/standard/stream/filter.h"
#include "rt/ext/standard/stream/http.h"
#include "rt/ext/standard/stream/socket.h"
#include "rt/ext/standard/text.h"
#include "standard_stubs.h"

enum { USUAL_REDIRECTION_LIMIT = 20, OPEN_FOR_HEADERS = 1 << 20 };
enum { LONGEST_STATUS_LINE = 126, LONGEST_LOCATION = 8182 };
enum {
    SWITCHING_PROTOCOLS = 101,
    OK = 200,
    SEE_OTHER = 303,
    TEMPORARY_REDIRECT = 307,
    PERMANENT_REDIRECT = 308,
    BAD_REQUEST = 400,
    FORBIDDEN = 403
};

typedef struct Response {
    int code;
    String *status_line, *location;  // owned; the latter may be NULL
    int64_t size;
    bool is_chunked;
} Response;

static bool ends_headers(const String *line) { return !line || string_is(line, "\n") || string_is(line, "\r\n"); }

// A refusal needs no test of its own, since no handshake can follow it.
static bool tunnel(SocketStream *proxy, const HttpRequest *request) {
    String *text = http_tunnel_text(request), *line;
    stream_write_string(&proxy->stream, text);
    string_release(text);
    while (!ends_headers(line = stream_read_line(&proxy->stream, UNLIMITED))) string_release(line);
    string_release(line);
    // Anything more would pass for the server's words.
    stream_drop_buffered(&proxy->stream);
    string_release(proxy->host);
    proxy->host = php_trim(request->url.host, LITERAL("[]."));
    return socket_encrypt(proxy, CONSTANT_STREAM_CRYPTO_METHOD_ANY_CLIENT, NULL) == HANDSHAKE_DONE;
}

static Stream *connect_to_server(Opening *opening, const HttpRequest *request) {
    Value timeout = http_option(request, "timeout");
    String *proxy = http_proxy(request);
    String *address = proxy ? string_retain(proxy)
                            : string_format("%s://%s:%d", http_is_secure(request) ? "ssl" : "tcp",
                                            request->url.host->bytes, http_port(request));
    Endpoint endpoint = {.role = ROLE_CONNECT,
                         .timeout = timeout.tag ? value_to_float(timeout) : (double)ini_int(INI_DEFAULT_SOCKET_TIMEOUT),
                         .context = request->context};
    Stream *stream = endpoint_open(&endpoint, address);
    if (stream) socket_of(stream)->timeout = endpoint.timeout;
    if (!stream && endpoint.problem) opening_fail(opening, "%s", endpoint.problem->bytes);
    if (stream && proxy && http_is_secure(request) && !tunnel(socket_of(stream), request)) {
        stream_close(stream);
        stream = opening_fail(opening, "Cannot connect to HTTPS server through proxy");
    }
    if (stream) context_notify(request->context, (Notification){.code = CONSTANT_STREAM_NOTIFY_CONNECT});
    string_release(endpoint.problem);
    string_release(address);
    return stream;
}

static const char *value_of(const String *line, const char *name) {
    const char *value = line->bytes + strlen(name);
    return strncasecmp(line->bytes, name, strlen(name)) == 0 ? value + strspn(value, " \t") : NULL;
}

// False if the header is dealt with here, and is not shown to the program.
static bool note_header(const HttpRequest *request, Response *response, const String *line) {
    const char *value;
    Value decodes = http_option(request, "auto_decode");
    if ((value = value_of(line, "Location:"))) {
        string_release(response->location);
        response->location = string_from_c(value);
    } else if ((value = value_of(line, "Content-Type:"))) {
        context_notify(request->context, (Notification){.code = CONSTANT_STREAM_NOTIFY_MIME_TYPE_IS, .message = value});
    } else if ((value = value_of(line, "Content-Length:")) && byte_is_digit(*value)) {
        response->size = strtoll(value, NULL, 10);
        context_notify(request->context, (Notification){.code = CONSTANT_STREAM_NOTIFY_FILE_SIZE_IS,
                                                        .message = line->bytes,
                                                        .size = response->size});
    } else if ((value = value_of(line, "Transfer-Encoding:")) &&
               strncasecmp(value, "chunked", strlen("chunked")) == 0) {
        response->is_chunked = !decodes.tag || value_to_bool(decodes);
        return !response->is_chunked;
    }
    return true;
}

static bool is_well_formed(Opening *opening, const String *header) {
    const char *colon = memchr(header->bytes, ':', header->length), *location = value_of(header, "Location:");
    if (!colon)
        opening_fail(opening, "HTTP invalid response format (no colon in header line)!");
    else if (header->bytes + strcspn(header->bytes, " \t:") < colon)
        opening_fail(opening, "HTTP invalid response format (space in header name)!");
    else if (location && strlen(location) > LONGEST_LOCATION)
        opening_fail(opening, "HTTP Location header size is over the limit of %d bytes", LONGEST_LOCATION);
    else
        return true;
    return false;
}

static bool is_folded(const String *line) { return line && byte_is_one_of(line->bytes[0], " \t"); }

static bool may_start_header(Opening *opening, const String *line) {
    if (is_folded(line))
        opening_fail(opening, "HTTP invalid response format (folding header at the start)!");
    else if (!ends_headers(line) && line->bytes[0] == '\r')
        opening_fail(opening, "HTTP invalid header name (cannot start with CR character)!");
    else
        return true;
    return false;
}

// Joins *line with those after it that start with a blank. *line is then the first that does not, or NULL.
static String *unfold(Stream *stream, String **line) {
    Buffer header = {0};
    do {
        String *part = php_trim(*line, LITERAL(" \t\r\n"));
        if (header.length && part->length) buffer_add_byte(&header, ' ');
        buffer_add_string(&header, part);
        string_release(part);
        string_release(*line);
    } while (is_folded(*line = stream_read_line(stream, UNLIMITED)));
    return buffer_finish(&header);
}

// False at the first that is malformed.
static bool read_headers(Opening *opening, Stream *stream, const HttpRequest *request, Response *response,
                         Array *shown) {
    String *line = stream_read_line(stream, UNLIMITED);
    bool is_sound = may_start_header(opening, line);
    while (is_sound && !ends_headers(line)) {
        String *header = unfold(stream, &line);
        is_sound = may_start_header(opening, line) && is_well_formed(opening, header);
        if (is_sound && (note_header(request, response, header) || (opening->options & OPEN_FOR_HEADERS)))
            array_append(shown, value_string(string_retain(header)));
        string_release(header);
    }
    string_release(line);
    return is_sound;
}

// Takes the next line for the status line. False at the end of the stream.
static bool read_status_line(Stream *stream, Response *response) {
    String *line = stream_read_line(stream, UNLIMITED);
    if (!line) return false;
    string_release(response->status_line);
    response->status_line = line->length > LONGEST_STATUS_LINE ? string_resize(line, LONGEST_STATUS_LINE) : line;
    size_t code_start = strlen("HTTP/1.1 ");
    response->code = response->status_line->length > code_start ? atoi(response->status_line->bytes + code_start) : 0;
    return true;
}

// False if there is none. As in PHP, one interim response is skipped.
static bool read_status(Stream *stream, Response *response) {
    if (!read_status_line(stream, response)) return false;
    if (response->code / 100 == 1 && response->code != SWITCHING_PROTOCOLS)
        while (read_status_line(stream, response) && !value_of(response->status_line, "HTTP/1")) continue;
    return true;
}

static bool is_success(const Response *response) { return response->code >= OK && response->code < BAD_REQUEST; }

static bool accepts_failure(const Opening *opening, const HttpRequest *request) {
    return (opening->options & OPEN_FOR_HEADERS) || value_to_bool(http_option(request, "ignore_errors"));
}

static bool read_response(Opening *opening, Stream *stream, const HttpRequest *request, Response *response,
                          Array *headers) {
    if (!read_status(stream, response)) {
        opening_fail(opening, "HTTP request failed!");
        return false;
    }
    array_append(headers, value_string(php_rtrim(response->status_line, LITERAL("\r\n"))));
    if (!is_success(response))
        context_notify(request->context, (Notification){response->code == FORBIDDEN ? CONSTANT_STREAM_NOTIFY_AUTH_RESULT
                                                                                    : CONSTANT_STREAM_NOTIFY_FAILURE,
                                                        CONSTANT_STREAM_NOTIFY_SEVERITY_ERR,
                                                        response->status_line->bytes, .detail = response->code});
    return read_headers(opening, stream, request, response, headers);
}

// *headers gathers those of every response. It is NULL until a request has been sent.
static Stream *exchange(Opening *opening, const HttpRequest *request, Response *response, Array **headers) {
    Stream *stream = connect_to_server(opening, request);
    if (!stream) return NULL;
    String *text = http_request_text(request);
    stream_write_string(stream, text);
    string_release(text);
    if (!*headers) *headers = array_new(0);
    if (read_response(opening, stream, request, response, *headers)) return stream;
    stream_close(stream);
    return NULL;
}

static bool redirects(const HttpRequest *request, const Response *response) {
    Value follows = http_option(request, "follow_location");
    bool is_redirection = (response->code / 100 == 3 && response->code <= SEE_OTHER) ||
                          response->code == TEMPORARY_REDIRECT || response->code == PERMANENT_REDIRECT;
    return response->location && (follows.tag ? value_to_bool(follows) : is_redirection);
}

static Stream *prepare_body(Stream *stream, const Opening *opening, const Response *response, Array *headers) {
    stream->position = 0;
    stream->wrapper_data = value_array(array_retain(headers));
    *(char *)mempcpy(stream->mode, opening->mode, strnlen(opening->mode, sizeof stream->mode - 1)) = '\0';
    if (response->is_chunked) filter_attach(dechunk_filter_create(NULL, VALUE_UNDEFINED), stream, true, false);
    socket_report_progress(socket_of(stream), response->size);
    return stream;
}

// NULL is allowed.
static bool hides_control(String *part) {
    String *decoded = part ? php_urldecode(part) : string_empty();
    bool has_any = false;
    for (size_t i = 0; i < decoded->length; i++) has_any |= byte_is_control(decoded->bytes[i]);
    string_release(decoded);
    return has_any;
}

static bool parse_location(Opening *opening, HttpRequest *request) {
    bool is_valid = url_parse(request->location, &request->url) && request->url.scheme && request->url.host;
    if (request->is_redirected &&
        (hides_control(request->url.user) || hides_control(request->url.password) || hides_control(request->url.path)))
        is_valid = false;
    if (!is_valid && request->is_redirected)
        opening_fail(opening, "Invalid redirect URL! %s", request->location->bytes);
    return is_valid && (string_is_caseless(request->url.scheme, "http") || http_is_secure(request));
}

// Takes one step. If it leads on, the result is NULL and the request has a new location; otherwise it has none.
static Stream *fetch(Opening *opening, HttpRequest *request, bool is_last, Array **headers) {
    Response response = {0};
    Stream *stream = parse_location(opening, request) ? exchange(opening, request, &response, headers) : NULL;
    bool ignores_errors = accepts_failure(opening, request);
    bool goes_on = stream && redirects(request, &response) && !(is_last && ignores_errors);
    String *next = goes_on ? http_resolve(request, response.location->bytes) : NULL;
    if (goes_on)
        context_notify(request->context,
                       (Notification){.code = CONSTANT_STREAM_NOTIFY_REDIRECTED, .message = response.location->bytes});
    if (stream && (goes_on || !(ignores_errors || is_success(&response) || response.location))) {
        stream_close(stream);
        stream = opening_fail(opening, "HTTP request failed! %s", response.status_line->bytes);
    }
    if (stream) prepare_body(stream, opening, &response, *headers);
    url_release(&request->url);
    string_release(request->location);
    *request =
        (HttpRequest){request->context, next, .is_redirected = true,
                      .keeps_method = (response.code == TEMPORARY_REDIRECT || response.code == PERMANENT_REDIRECT)};
    string_release(response.status_line);
    string_release(response.location);
    return stream;
}

static StateKey last_headers_key = {.size = sizeof(Value)};

// NULL is allowed.
static void publish(Array *headers) {
    value_replace(request_state(&last_headers_key), headers ? value_array(array_retain(headers)) : VALUE_NULL);
    Frame *frame = headers ? user_frame() : NULL;
    for (uint32_t i = 0; frame && i < frame_code(frame)->variable_count; i++)
        if (string_is(frame_code(frame)->variable_names[i], "http_response_header"))
            slot_assign(&frame->slots[i], value_array(array_retain(headers)));
}

static Stream *open_http(Opening *opening) {
    if (strpbrk(opening->mode, "awx+"))
        return opening_fail(opening, "HTTP wrapper does not support writeable connections");
    HttpRequest request = {.context = opening->context, .location = string_retain(opening->path)};
    Value limit = http_option(&request, "max_redirects");
    int64_t left = limit.tag ? value_to_int(limit) : USUAL_REDIRECTION_LIMIT;
    Array *headers = NULL;
    Stream *stream;
    do stream = fetch(opening, &request, left <= 1, &headers);
    while (request.location && left-- > 1 && !has_thrown());
    if (request.location) opening_fail(opening, "Redirection limit reached, aborting");
    string_release(request.location);
    publish(headers);
    array_release(headers);
    return stream;
}

const Wrapper http_wrapper = {"http", .open = open_http, .is_remote = true};

Array *php_http_get_last_response_headers(void) {
    const Value *headers = request_state(&last_headers_key);
    return headers->tag == TAG_ARRAY ? array_retain(headers->array) : NULL;
}

void php_http_clear_last_response_headers(void) { value_replace(request_state(&last_headers_key), VALUE_NULL); }

static void add_by_name(Array *fields, String *line) {
    const char *colon = strchr(line->bytes, ':');
    if (!colon) {
        array_append(fields, value_string(string_retain(line)));
        return;
    }
    String *name = string_between(line->bytes, colon);
    Value *place = array_place(fields, key_string(name)), value = value_from_c(colon + 1 + strspn(colon + 1, " \t"));
    if (place->tag == TAG_STRING) value_replace(place, value_array(value_to_array(*place)));
    if (place->tag == TAG_ARRAY)
        array_append(place->array, value);
    else
        *place = value;
    string_release(name);
}

Value php_get_headers(String *url, bool associative, Value argument) {
    Resource *context = stream_context_argument(argument, 3);
    const Wrapper *wrapper = context ? wrapper_for(url, 0) : NULL;
    if (context && wrapper && !wrapper->is_remote) builtin_warning("This function may only be used against URLs");
    if (!context || (wrapper && !wrapper->is_remote)) return VALUE_FALSE;
    Stream *stream = stream_open(url, "r", OPEN_REPORTING_ERRORS | OPEN_FOR_HEADERS, context);
    Array *fields = stream && stream->wrapper_data.tag == TAG_ARRAY ? array_new(0) : NULL;
    ARRAY_FOR_EACH(entry, fields ? stream->wrapper_data.array : &empty_array) {
        if (associative)
            add_by_name(fields, entry.value.string);
        else
            array_append(fields, value_retain(entry.value));
    }
    stream_close(stream);
    return value_array_or_false(fields);
}
