// rt/ext/standard/basic_headers.c: HTTP headers. On a command line they are checked and listed, but never sent.
#include <stdlib.h>

#include "rt/ext/api.h"
#include "standard_stubs.h"

typedef struct Response {
    Array *lines;
    int64_t code;
    bool has_status_line;
    Callable callback;
} Response;

static void start_response(void *state) { ((Response *)state)->lines = array_new(0); }

static StateKey response_key = {.size = sizeof(Response), .start = start_response};

static Response *response(void) { return request_state(&response_key); }

// "headers already sent", and where if that is known.
static String *too_late(const char *joint) {
    Location start = output_start.location;
    if (!start.file) return string_from_c("headers already sent");
    return string_format("headers already sent %s(output started at %s:%u)", joint, start.file->bytes, start.line);
}

static bool may_modify(void) {
    if (!output_start.has_happened) return true;
    String *reason = too_late("by ");
    raise_warning("Cannot modify header information - %s", reason->bytes);
    string_release(reason);
    return false;
}

static bool starts_with(const char *line, const char *prefix, size_t length) {
    return bytes_compare_caseless(line, strnlen(line, length), prefix, length) == 0;
}

static void remove_named(const char *name, size_t length) {
    Array *lines = response()->lines;
    ARRAY_FOR_EACH(entry, lines) {
        const char *line = entry.value.string->bytes;
        if (starts_with(line, name, length) && line[length] == ':') array_remove(lines, entry.key);
    }
}

static void add_line(const char *line, size_t length, bool replaces) {
    enum { CREATED = 201, FOUND = 302, UNAUTHORIZED = 401 };
    int64_t *code = &response()->code;
    if (starts_with(line, "HTTP/", 5)) {
        *code = strtol(line + strcspn(line, " "), NULL, 10);
        response()->has_status_line = true;
        return;
    }
    if (starts_with(line, "Location:", 9) && *code / 100 != 3 && *code != CREATED) *code = FOUND;
    if (starts_with(line, "WWW-Authenticate:", 17)) *code = UNAUTHORIZED;
    if (replaces) remove_named(line, strcspn(line, ":"));
    array_append(response()->lines, value_from_bytes(line, length));
}

void php_header(String *header, bool replace, int64_t response_code) {
    size_t length = header->length;
    while (length && header->bytes[length - 1] && strchr(" \t\r\n\v\f", header->bytes[length - 1])) length--;
    if (!may_modify() || !length) return;
    size_t clean = strcspn(header->bytes, "\r\n");
    if (clean < length) {
        raise_warning(header->bytes[clean] ? "Header may not contain more than a single header, new line detected"
                                           : "Header may not contain NUL bytes");
        return;
    }
    add_line(header->bytes, length, replace);
    if (response_code) response()->code = response_code;
}

void php_header_remove(String *name) {
    if (!may_modify()) return;
    if (!name) {
        array_release(response()->lines);
        response()->lines = array_new(0);
    } else if (strchr(name->bytes, ':')) {
        raise_warning("Header to delete may not contain colon.");
    } else {
        remove_named(name->bytes, name->length);
    }
}

bool php_headers_sent(Reference *filename, Reference *line) {
    Location start = output_start.has_happened ? output_start.location : (Location){0};
    reference_assign(line, value_int(start.line));
    reference_assign(filename, value_string(start.file ? string_retain(start.file) : string_empty()));
    return output_start.has_happened;
}

Array *php_headers_list(void) {
    Array *list = array_new(0);
    ARRAY_FOR_EACH(entry, response()->lines) array_append(list, value_retain(entry.value));
    return list;
}

static void run_header_callback(void) { value_release(callable_call(&response()->callback, NO_ARGUMENTS)); }

bool php_header_register_callback(const Callable *callback) {
    if (output_start.has_happened) return true;
    callable_release(&response()->callback);
    response()->callback = callable_copy(callback);
    output_start.announce = run_header_callback;
    return true;
}

Value php_http_response_code(int64_t response_code) {
    int64_t old = response()->code;
    if (!response_code) return old ? value_int(old) : VALUE_FALSE;
    if (output_start.has_happened) {
        String *reason = too_late("");
        builtin_warning("Cannot set response code - %s", reason->bytes);
        string_release(reason);
        return VALUE_FALSE;
    }
    if (response()->has_status_line)
        builtin_warning("Calling http_response_code() after header('HTTP/...') has no effect");
    response()->code = response_code;
    return old ? value_int(old) : VALUE_TRUE;
}

int64_t php_connection_aborted(void) { return request.has_lost_output; }

int64_t php_connection_status(void) {
    return (request.has_lost_output ? CONSTANT_CONNECTION_ABORTED : 0) |
           (request.has_timed_out ? CONSTANT_CONNECTION_TIMEOUT : 0);
}

// Nothing is uploaded to a command line.
bool php_is_uploaded_file(UNUSED String *filename) { return false; }

bool php_move_uploaded_file(UNUSED String *from, UNUSED String *to) { return false; }

// A command line has no request.
Array *php_request_parse_body(UNUSED Array *options) {
    throw_error(CLASS(RequestParseBodyException), "Request does not provide a content type");
    return NULL;
}
