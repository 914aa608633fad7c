#include "rt/sapi/site/command.h"

#include <stdio.h>
#include <stdlib.h>

#include "rt/core/files/disk.h"
#include "rt/core/files/path.h"
#include "rt/core/request/lifecycle.h"
#include "rt/platform/descriptor.h"
#include "rt/sapi/cli/console.h"
#include "rt/sapi/site/server.h"
#include "web_stubs.h"

enum { MISUSED = 2 };

PER_PROCESS Server server;

const char *const *server_defaults(void) {
    static const char *const settings[] = {"display_errors=0",
                                           "display_startup_errors=0",
                                           "log_errors=1",
                                           "html_errors=1",
                                           "implicit_flush=0",
                                           "max_execution_time=30",
                                           NULL};
    enum { FOR_PRODUCTION = 2, NOT_FOR_PHP = 3 };
    return settings + (server.kind == SERVER_OF_PHP      ? NOT_FOR_PHP
                       : server.kind == SERVER_OF_FOLDER ? FOR_PRODUCTION
                                                         : 0);
}

void server_log(const char *format, ...) {
    char line[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    size_t length = strlen(line);
    line[length] = '\n';
    platform_write_all(STANDARD_ERROR, line, length + 1);
}

// The process keeps it. NULL if there is none.
static const char *lasting_real_path(const char *path) {
    String *real = disk_realpath(path);
    const char *copy = real ? strdup(real->bytes) : NULL;
    string_release(real);
    return copy;
}

// Scripts are named as in the project, which is the root or a folder above it. Those of the site come first.
static const char *find_script(const char *name) {
    char folder[PATH_MAX], path[PATH_MAX];
    for (bool has_more = name[0] != '/' && path_format(folder, "%s", server.site.root); has_more && *folder;
         path_drop_last(folder)) {
        if (!path_format(path, "%s/%s", folder, name)) break;
        const ShippedFile *file = shipped_find(path, path_normalize(path));
        if (file && mode_is_regular(file->mode)) return file->path->bytes;
    }
    return lasting_real_path(name);
}

static void run_command_script(void) {
    Unit *unit = unit_load_script(console.script_path);
    if (unit) unit_run_as_main(unit, true);
}

static int run_command(char **arguments) {
    if (!*arguments) return server_log("--run needs a script, such as bin/console"), MISUSED;
    const char *script = find_script(*arguments);
    Host host = console_host;
    host.run_script = run_command_script;
    // Frameworks start `PHP_BINARY $argv[0]`, so that is the script's whole path.
    console = (Console){script ? script : *arguments, arguments + 1, script ? script : *arguments, .is_file = true};
    return console_run(&host);
}

static int obey(const char *command, char **arguments) {
    Action action;
    if (!options_read(&arguments, &action)) return MISUSED;
    switch (action) {
    case ACTION_HELP: options_print_usage(command); return 0;
    case ACTION_RUN: return run_command(arguments);
    case ACTION_CGI: return cgi_run();
    case ACTION_SERVE: break;
    }
    if (server.kind == SERVER_OF_BUILD) process_expect_many_requests();
    const char *name = server.loop_script;
    if (name && !(server.loop_script = find_script(name))) return server_log("there is no script %s", name), MISUSED;
    return supervisor_run();
}

int site_command_run(char **arguments) {
    server =
        (Server){SERVER_OF_BUILD, request.image->site, .configure = console_host.configure, .arguments = arguments};
    // A web server makes arguments of a query string, so under one they are a stranger's.
    if (getenv("GATEWAY_INTERFACE")) return cgi_run();
    return obey(*arguments ? *arguments : "", arguments + !!*arguments);
}

// For development.

// A command-line program must not seem to have the functions of a web server, so they are added only now.
static void add_web_extension(void) {
    static PER_PROCESS Image image;
    if (extension_find(LITERAL("web"))) return;
    image = *request.image;
    size_t size = image.extension_count * sizeof *image.extensions;
    image.extensions = (const Extension **)memcpy(server_allocate(size + sizeof *image.extensions),
                                                  (const void *)image.extensions, size);
    image.extensions[image.extension_count++] = &extension_web;
    request.image = &image;
}

static bool choose_site(const char *given) {
    static PER_PROCESS_ZEROED char other[PATH_MAX];
    FileStatus status;
    const char *real = lasting_real_path(given);
    bool is_found =
        real && disk_stat(real, &status) == 0 && (mode_is_folder(status.mode) || server.kind != SERVER_OF_PHP);
    if (!is_found) return server_log(real ? "%s is not a directory." : "Directory %s does not exist.", given), false;
    if (mode_is_folder(status.mode)) {
        server.site = (WebSite){real, .front_controller = other};
        return path_format(other, "%s/index.php", real);
    }
    path_format(other, "%s", real);
    path_drop_last(other);
    server.site = (WebSite){other, real, .has_only_controller = true};
    return true;
}

int development_server_run(const DevelopmentServer *development) {
    server = (Server){development->address ? SERVER_OF_PHP : SERVER_OF_FOLDER, .configure = development->configure,
                      .access_log = "-"};
    add_web_extension();
    process_expect_many_requests();
    if (!choose_site(development->root ? development->root : ".")) return EXIT_FAILURE;
    if (!development->address) return obey("tusk serve", development->arguments);
    const char *workers = getenv("PHP_CLI_SERVER_WORKERS"), *router = *development->arguments;
    long count = workers ? strtol(workers, NULL, 10) : 1;
    server.worker_count = count > 1 ? count : 1;
    server.addresses[SERVICE_HTTP] = development->address;
    server.router = router ? lasting_real_path(router) : NULL;
    if (!server.router) server.router = router;
    return supervisor_run();
}
