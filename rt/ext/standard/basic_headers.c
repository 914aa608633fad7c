#include "rt/ext/standard/basic_headers.h"

#include <stdlib.h>

#include "rt/core/request/host.h"
#include "rt/ext/standard/http_status.h"
#include "standard_stubs.h"

static void start_response(void *state) {
    Response *fresh = state;
    *fresh = (Response){array_new(0), .code = request.host->web ? STATUS_OK : 0};
    if (request.host->web && ini_bool(INI_EXPOSE_PHP))
        array_append(fresh->lines,
                     value_string(string_concat(LITERAL("X-Powered-By: PHP/"), constant_PHP_VERSION.value.string)));
}

static StateKey response_key = {.size = sizeof(Response), .start = start_response};

Response *response_so_far(void) { return request_state(&response_key); }

void response_restart(void) {
    Response old = *response_so_far();
    start_response(response_so_far());
    array_release(old.lines);
    string_release(old.status_line);
    callable_release(&old.callback);
}

String *response_declared_type(void) {
    static const char prefix[] = "Content-Type:";
    String *type = NULL;
    ARRAY_FOR_EACH(entry, response_so_far()->lines) {
        const char *line = entry.value.string->bytes;
        if (type || strncasecmp(line, prefix, strlen(prefix)) != 0) continue;
        line += strlen(prefix) + strspn(line + strlen(prefix), " ");
        type = string_new(line, strcspn(line, ";"));
    }
    return type;
}

void response_complete(void) {
    Response *response = response_so_far();
    const char *type = ini_text(INI_DEFAULT_MIMETYPE), *charset = ini_text(INI_DEFAULT_CHARSET);
    if (!request.host->web || response->has_content_type || response->code == STATUS_NOT_MODIFIED || !*type) return;
    response->has_content_type = true;
    Buffer line = {0};
    buffer_add_c(&line, "Content-type: ");
    buffer_add_c(&line, type);
    if (*charset && strncasecmp(type, "text/", strlen("text/")) == 0) {
        buffer_add_c(&line, "; charset=");
        buffer_add_c(&line, charset);
    }
    array_append(response->lines, value_string(buffer_finish(&line)));
}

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
    Array *lines = response_so_far()->lines;
    ARRAY_FOR_EACH(entry, lines) {
        const char *line = entry.value.string->bytes;
        if (starts_with(line, name, length) && line[length] == ':') array_remove(lines, entry.key);
    }
}

static void set_code(int64_t code) {
    Response *response = response_so_far();
    if (code == response->code) return;
    string_release(response->status_line);
    response->status_line = NULL;
    response->code = code;
}

static String *with_charset(OWNED String *line) {
    const char *type = line->bytes + strlen("Content-Type:"), *charset = ini_text(INI_DEFAULT_CHARSET);
    type += strspn(type, " ");
    if (!*charset || strncmp(type, "text/", strlen("text/")) != 0 || strstr(type, "charset=")) return line;
    String *longer = string_format("Content-type: %s;charset=%s", type, charset);
    string_release(line);
    return longer;
}

static void add_line(OWNED String *line, bool replaces, int64_t code) {
    Response *response = response_so_far();
    const char *text = line->bytes;
    if (starts_with(text, "Location:", 9) && response->code / 100 != 3 && response->code != STATUS_CREATED)
        set_code(STATUS_FOUND);
    if (starts_with(text, "WWW-Authenticate:", 17)) set_code(STATUS_UNAUTHORIZED);
    // The program cannot know how long its output will be once compressed.
    if (starts_with(text, "Content-Length:", 15))
        ini_change(INI_ZLIB_OUTPUT_COMPRESSION, LITERAL("0"), INI_STAGE_RUNTIME);
    if (code) set_code(code);
    if (replaces) remove_named(text, strcspn(text, ":"));
    bool is_type = starts_with(text, "Content-Type:", 13);
    response->has_content_type |= is_type;
    array_append(response->lines, value_string(is_type ? with_charset(line) : line));
}

static void set_status_line(OWNED String *line, int64_t code) {
    set_code(code ? code : strchr(line->bytes, ' ') ? strtol(strchr(line->bytes, ' '), NULL, 10) : STATUS_OK);
    string_release(response_so_far()->status_line);
    response_so_far()->status_line = line;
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
    if (starts_with(header->bytes, "HTTP/", 5))
        set_status_line(string_slice(header, 0, length), response_code);
    else
        add_line(string_slice(header, 0, length), replace, response_code);
}

void php_header_remove(String *name) {
    if (!may_modify()) return;
    if (!name) {
        array_release(response_so_far()->lines);
        response_so_far()->lines = array_new(0);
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

// PHP's command line keeps none.
Array *php_headers_list(void) {
    Array *list = array_new(0);
    if (!request.host->web) return list;
    ARRAY_FOR_EACH(entry, response_so_far()->lines) array_append(list, value_retain(entry.value));
    return list;
}

static void run_header_callback(void) {
    response_complete();
    value_release(callable_call(&response_so_far()->callback, NO_ARGUMENTS));
}

bool php_header_register_callback(const Callable *callback) {
    if (output_start.has_happened) return true;
    callable_release(&response_so_far()->callback);
    response_so_far()->callback = callable_copy(callback);
    output_start.announce = run_header_callback;
    return true;
}

Value php_http_response_code(int64_t response_code) {
    int64_t old = response_so_far()->code;
    if (!response_code) return old ? value_int(old) : VALUE_FALSE;
    if (output_start.has_happened) {
        String *reason = too_late("");
        builtin_warning("Cannot set response code - %s", reason->bytes);
        string_release(reason);
        return VALUE_FALSE;
    }
    if (response_so_far()->status_line)
        builtin_warning("Calling http_response_code() after header('HTTP/...') has no effect");
    response_so_far()->code = response_code;
    return old ? value_int(old) : VALUE_TRUE;
}

int64_t php_connection_aborted(void) { return request.has_lost_output; }

int64_t php_connection_status(void) {
    return (request.has_lost_output ? CONSTANT_CONNECTION_ABORTED : 0) |
           (request.has_timed_out ? CONSTANT_CONNECTION_TIMEOUT : 0);
}

Array *php_request_parse_body(Array *options) {
    if (request.host->web) return request.host->web->parse_body(options);
    throw_error(CLASS(RequestParseBodyException), "Request does not provide a content type");
    return NULL;
}
