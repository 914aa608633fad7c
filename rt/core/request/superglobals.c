// rt/core/request/superglobals.c: the global variables that a request starts with. A web host fills in its input.
#include "rt/core/request/superglobals.h"
#include "rt/core/calls/frame.h"
#include "rt/core/request/host.h"
#include "rt/core/request/ini.h"
#include "rt/core/request/request.h"
#include "rt/platform/surroundings.h"

bool is_in_variables_order(char letter) {
    const char *order = ini_text(INI_VARIABLES_ORDER);
    return strchr(order, letter) || strchr(order, ascii_lower(letter));
}

Array *environment_variables(void) {
    Array *variables = array_new_hashed(64);
    for (char **entry = platform_environment(); *entry; entry++) {
        size_t length = strcspn(*entry, "= .[");
        if (!length || (*entry)[length] != '=') continue;
        String *name = string_new(*entry, length);
        array_set(variables, key_string(name), value_from_c(*entry + length + 1));
        string_release(name);
    }
    return variables;
}

static void add_arguments(Array *variables, Array *arguments) {
    if (!arguments) return;
    array_set(variables, key_name(LITERAL("argv")), value_array(array_retain(arguments)));
    array_set(variables, key_name(LITERAL("argc")), value_int(array_count(arguments)));
}

Array *server_variables(void) {
    if (!is_in_variables_order('S')) return array_empty();
    Array *server = environment_variables(), *arguments = request.host->arguments();
    request.host->add_variables(server);
    array_set(server, key_name(LITERAL("REQUEST_TIME_FLOAT")), value_float(request.start_time));
    array_set(server, key_name(LITERAL("REQUEST_TIME")), value_int((int64_t)request.start_time));
    add_arguments(server, arguments);
    array_release(arguments);
    return server;
}

Array *global_variables(void) {
    if (LIKELY(request.globals)) return request.globals;
    Array *globals = request.globals = array_new_hashed(32);
    Array *arguments = request.host->web ? NULL : request.host->arguments();
    add_arguments(globals, arguments);
    array_release(arguments);
    array_set(globals, key_name(LITERAL("_GET")), value_array(array_empty()));
    array_set(globals, key_name(LITERAL("_POST")), value_array(array_empty()));
    array_set(globals, key_name(LITERAL("_COOKIE")), value_array(array_empty()));
    array_set(globals, key_name(LITERAL("_FILES")), value_array(array_empty()));
    array_set(globals, key_name(LITERAL("_SERVER")), value_array(server_variables()));
    return globals;
}

typedef struct Prepared {
    bool environment, request;
} Prepared;

static StateKey prepared_key = {.size = sizeof(Prepared)};

void superglobal_prepare(const String *name) {
    Prepared *prepared = request_state(&prepared_key);
    if (!prepared->environment && string_is(name, "_ENV")) {
        prepared->environment = true;
        Array *variables = is_in_variables_order('E') ? environment_variables() : array_empty();
        value_replace(variables_place(global_variables(), LITERAL("_ENV")), value_array(variables));
    } else if (!prepared->request && string_is(name, "_REQUEST")) {
        prepared->request = true;
        Array *variables = request.host->web ? request.host->web->input(WEB_MERGED) : array_empty();
        value_replace(variables_place(global_variables(), LITERAL("_REQUEST")), value_array(variables));
    }
}
