// rt/ext/web/functions.c: the functions that only a web server's PHP has.
#include "rt/ext/standard/basic_headers.h"
#include "rt/ext/web/web.h"
#include "web_stubs.h"

// From ACCEPT_LANGUAGE to Accept-Language.
static String *header_name(const char *variable) {
    String *name = string_allocate(strlen(variable));
    for (size_t i = 0; i < name->length; i++)
        name->bytes[i] = variable[i] == '_'            ? '-'
                         : i && variable[i - 1] != '_' ? ascii_lower(variable[i])
                                                       : variable[i];
    return name;
}

Array *php_getallheaders(void) {
    Array *headers = array_new_hashed(0);
    FOR_EACH_VARIABLE(variable, value, web_request() ? web_request()->variables : "") {
        bool is_prefixed = strncmp(variable, "HTTP_", strlen("HTTP_")) == 0;
        if (!is_prefixed && !(*value && (!strcmp(variable, "CONTENT_TYPE") || !strcmp(variable, "CONTENT_LENGTH"))))
            continue;
        String *name = header_name(is_prefixed ? variable + strlen("HTTP_") : variable);
        array_set(headers, key_string(name), value_from_c(value));
        string_release(name);
    }
    return headers;
}

Array *php_apache_response_headers(void) {
    Array *headers = array_new_hashed(0);
    ARRAY_FOR_EACH(entry, response_so_far()->lines) {
        const char *line = entry.value.string->bytes, *colon = strchr(line, ':');
        if (!colon) continue;
        String *name = string_new(line, (size_t)(colon - line));
        array_set(headers, key_string(name), value_from_c(colon + 1 + strspn(colon + 1, " \t")));
        string_release(name);
    }
    return headers;
}

bool php_fastcgi_finish_request(void) { return web_finish_response(); }

bool php_frankenphp_handle_request(const Callable *callback) { return web_answer_next(callback); }
