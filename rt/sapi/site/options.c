// rt/sapi/site/options.c: a site's command line, and the variables that stand for it.
#include <stdio.h>
#include <stdlib.h>

#include "rt/platform/family.h"
#include "rt/platform/program.h"
#include "rt/sapi/site/server.h"

typedef enum OptionId {
#define OPTION(id, ...) OPTION_##id,
#include "rt/sapi/site/options.def"
} OptionId;

typedef struct Option {
    OptionId id;
    const char *variable, *spelling, *value, *help;
} Option;

static const Option options[] = {
#define OPTION(id, ...) {OPTION_##id, "TUSK_" #id, __VA_ARGS__},
#include "rt/sapi/site/options.def"
};

#define FOR_EACH_OPTION(option) for (const Option *option = options; option < options + LENGTH_OF(options); option++)

enum { WORKERS_FOR_CORE = 4, MOST_WORKERS = 1024, USUAL_STOP_SECONDS = 14, MOST_STOP_SECONDS = 86400 };

void options_print_usage(const char *command) {
    printf("usage: %s [flags]             serve this web site\n"
           "       %s --run SCRIPT [args]  run one of its console commands\n\nflags:\n",
           command, command);
    FOR_EACH_OPTION(option) {
        int width = printf("  %s %s", option->spelling, option->value ? option->value : "");
        printf("%*s%s\n", 27 - width, "", option->help);
    }
    puts("\nAn ADDRESS is HOST:PORT, :PORT for all addresses, PORT for this machine only, or the path of a socket.\n"
         "A flag can be given as a variable: TUSK_WORKERS=8 stands for --workers 8. TUSK_INI holds php.ini settings.\n"
         "SIGTERM finishes what is under way and stops. SIGHUP switches to the executable that is now at this path.");
}

static bool read_count(const Option *option, const char *text, int64_t least, int64_t most, int64_t *count) {
    char *end;
    *count = strtoll(text, &end, 10);
    if (!*end && *count >= least && *count <= most) return true;
    server_log("%s needs a number from %d to %d, not `%s`", option->spelling, (int)least, (int)most, text);
    return false;
}

static bool read_size(const char *text) {
    static const char units[] = "kmg";
    char *end;
    int64_t count = strtoll(text, &end, 10);
    const char *unit = *end && !end[1] ? strchr(units, ascii_lower(*end)) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (count <= 0 || count > INT64_MAX >> shift || (*end && !unit))
        return server_log("--max-body needs a size such as 100M, not `%s`", text), false;
    server.largest_body = count << shift;
    return true;
}

static bool apply(const Option *option, const char *value, Action *action) {
    switch (option->id) {
    case OPTION_LISTEN: server.addresses[SERVICE_HTTP] = value; break;
    case OPTION_FASTCGI: server.addresses[SERVICE_FASTCGI] = value; break;
    case OPTION_METRICS: server.addresses[SERVICE_METRICS] = value; break;
    case OPTION_CGI: *action = ACTION_CGI; break;
    case OPTION_RUN: *action = ACTION_RUN; break;
    case OPTION_HELP: *action = ACTION_HELP; break;
    case OPTION_WORKER_SCRIPT: server.loop_script = value; break;
    case OPTION_TLS_CERT: server.certificate = value; break;
    case OPTION_TLS_KEY: server.key = value; break;
    case OPTION_USER: server.user = value; break;
    case OPTION_TRUSTED_PROXY: server.proxies = value; break;
    case OPTION_ACCESS_LOG: server.access_log = value; break;
    case OPTION_WORKERS: return read_count(option, value, 1, MOST_WORKERS, &server.worker_count);
    case OPTION_STOP_TIMEOUT: return read_count(option, value, 0, MOST_STOP_SECONDS, &server.stop_seconds);
    case OPTION_MAX_BODY: return read_size(value);
    case OPTION_LOG_FORMAT:
        server.logs_json = strcmp(value, "json") == 0;
        if (server.logs_json || strcmp(value, "plain") == 0) break;
        return server_log("--log-format is plain or json, not `%s`", value), false;
    }
    return true;
}

static bool read_flag(char ***arguments, Action *action) {
    const char *word = *(*arguments)++;
    size_t length = strcspn(word, "=");
    FOR_EACH_OPTION(option) {
        if (strlen(option->spelling) != length || strncmp(word, option->spelling, length) != 0) continue;
        const char *value = !option->value ? "" : word[length] ? word + length + 1 : **arguments ? *(*arguments)++ : "";
        if (*value || !option->value) return apply(option, value, action);
        return server_log("%s needs a value: %s", option->spelling, option->value), false;
    }
    return server_log("unknown flag `%s`. Try --help", word), false;
}

static void choose_defaults(void) {
    static PER_PROCESS Bytes address;
    const char *port = getenv("PORT");
    if (!server.worker_count) {
        int count = WORKERS_FOR_CORE * platform_usable_cores();
        server.worker_count = count < MOST_WORKERS ? count : MOST_WORKERS;
    }
    if (server.addresses[SERVICE_HTTP] || server.addresses[SERVICE_FASTCGI]) return;
    if (port && *port) bytes_add_format(&address, ":%s", port);
    server.addresses[SERVICE_HTTP] = port && *port ? bytes_text(&address) : "127.0.0.1:8000";
}

bool options_read(char ***arguments, Action *action) {
    *action = ACTION_SERVE;
    server.stop_seconds = USUAL_STOP_SECONDS;
    FOR_EACH_OPTION(option) {
        const char *value = platform_trusted_variable(option->variable);
        bool is_switch = option->id == OPTION_CGI && value && strcmp(value, "0") != 0;
        if (value && *value && (option->value || is_switch) && !apply(option, value, action)) return false;
    }
    while (**arguments && *action != ACTION_RUN)
        if (!read_flag(arguments, action)) return false;
    if (server.key && !server.certificate) return server_log("--tls-key goes with --tls-cert"), false;
    if (*action == ACTION_SERVE) choose_defaults();
    return true;
}
