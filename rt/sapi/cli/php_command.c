// rt/sapi/cli/php_command.c: the command line of `php`, which an executable takes when it is started as PHP_BINARY.
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "rt/core/files/disk.h"
#include "rt/core/files/place.h"
#include "rt/core/files/state_folder.h"
#include "rt/core/request/image.h"
#include "rt/core/request/lifecycle.h"
#include "rt/ext/api.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/platform/program.h"
#include "rt/sapi/cli/console.h"
#include "rt/sapi/site/command.h"
#include "standard_stubs.h"

#define INPUT_NAME "Standard input code"

enum { MISUSED = 1, LINT_FAILED = 255, OPTION_INI = 256, OPTION_SERVE };

static PER_PROCESS struct {
    void (*action)(void);
    const char *file, *code, *ini_path;
    const char *address, *root;  // of a server
    bool serves;
    char **settings;  // ends with NULL
} command;

// Settings.

static void apply_ini_file(const char *given) {
    FileStatus status;
    bool is_folder = disk_stat(given, &status) == 0 && mode_is_folder(status.mode);
    String *path = string_format("%s%s", given, is_folder ? "/php.ini" : ""), *text = disk_read_file(path->bytes);
    Value settings = text ? php_parse_ini_string(text, false, CONSTANT_INI_SCANNER_NORMAL) : VALUE_FALSE;
    if (text) ini_note_file(disk_realpath(path->bytes));
    ARRAY_FOR_EACH(entry, settings.tag == TAG_ARRAY ? settings.array : &empty_array) {
        if (entry.key.string && entry.value.tag == TAG_STRING) ini_configure(entry.key.string, entry.value.string);
    }
    value_release(settings);
    string_release(text);
    string_release(path);
}

static void configure(void) {
    console_host.configure();
    if (command.ini_path) apply_ini_file(command.ini_path);
    for (char **setting = command.settings; *setting; setting++) ini_apply(*setting, strlen(*setting));
}

// Running code.

static bool is_this_executable(const char *path) {
    FileStatus named, own;
    return disk_stat(path, &named) == 0 && platform_status(platform_executable_path(), &own) &&
           named.device == own.device && named.inode == own.inode;
}

// PHP_BINARY followed by $argv restarts the program, and $argv[0] may be a name that the shell found on PATH.
static bool names_program(const char *name) {
    if (!request.image->entry) return false;
    if (strpbrk(name, PATH_SLASHES) || disk_access(name, MAY_REACH) == 0) return is_this_executable(name);
    char path[PATH_MAX];
    for (const char *folder = getenv("PATH"), *end; folder && *folder; folder = *end ? end + 1 : end) {
        end = strchrnul(folder, *PATH_LIST_SEPARATOR);
        if (path_format(path, "%.*s/%s", (int)(end - folder), folder, name) && is_this_executable(path)) return true;
    }
    return false;
}

// NULL after saying why there is none.
static Unit *load_script(void) {
    if (command.file) return unit_load_script(command.file);
    String *text = command.code ? string_from_c(command.code) : descriptor_read_all(STANDARD_INPUT);
    Unit *unit = text ? unit_compile(text, command.code ? LITERAL("Command line code") : LITERAL(INPUT_NAME),
                                     command.code != NULL)
                      : NULL;
    string_release(text);
    return unit;
}

static void run_script(void) {
    Unit *unit = load_script();
    if (unit) unit_run_as_main(unit, console.is_file);
}

static void lint_script(void) {
    Unit *unit = load_script();
    if (unit) unit_declare(unit);
}

// Describing.

static void print_version(void) {
    String *engine = php_zend_version();
    output_format("PHP %s (cli) (tusk) (NTS)\nCompiled by tusk, with the behaviour of Zend Engine v%s\n",
                  constant_PHP_VERSION.value.string->bytes, engine->bytes);
    string_release(engine);
}

static int order_names(const void *left, const void *right) {
    return strcasecmp(*(const char *const *)left, *(const char *const *)right);
}

static void print_modules(void) {
    uint32_t count = request.image->extension_count;
    const char **names = (const char **)heap_allocate(count * sizeof *names);
    for (uint32_t i = 0; i < count; i++) names[i] = request.image->extensions[i]->name;
    qsort((void *)names, count, sizeof *names, order_names);
    output_c("[PHP Modules]\n");
    for (uint32_t i = 0; i < count; i++) output_format("%s\n", names[i]);
    output_c("\n[Zend Modules]\n\n");
    heap_free((void *)names);
}

static void print_information(void) { php_phpinfo(CONSTANT_INFO_ALL); }

static void print_ini_files(void) {
    output_format("Configuration File (php.ini) Path: \"\"\nLoaded Configuration File:         %s\n"
                  "Scan for additional .ini files in: (none)\nAdditional .ini files parsed:      (none)\n",
                  ini_file() ? ini_file()->bytes : "(none)");
}

static void print_usage(void) {
    output_c("Usage: php [options] [-f] FILE [--] [args...]   run a script\n"
             "       php [options] -r CODE [--] [args...]     run code that has no <?php tag\n"
             "       php [options] [-- args...]               run the script on standard input\n"
             "       php [options] -l [FILE...]               check syntax\n"
             "       php [options] -S HOST:PORT [-t ROOT] [ROUTER]   serve a folder, for development\n"
             "       php -v | -m | -i | --ini                 show the version, extensions or settings\n\n"
             "  -d NAME=VALUE   change a setting\n"
             "  -c PATH         read settings from a file, or from the php.ini in a folder\n"
             "  -n              read no php.ini, which is the default\n");
}

// The command line.

static bool apply_option(int option, char ***next_setting) {
    switch (option) {
    case 'c': command.ini_path = optarg; break;
    case 'd': *(*next_setting)++ = optarg; break;
    case 'f': command.file = optarg; break;
    case 'r': command.code = optarg; break;
    case 'S':
        command.address = optarg;
        command.serves = true;
        break;
    case OPTION_SERVE: command.serves = true; __attribute__((fallthrough));  // what `tusk serve` starts
    case 't': command.root = optarg; break;
    case 'l': command.action = lint_script; break;
    case 'v': command.action = print_version; break;
    case 'm': command.action = print_modules; break;
    case 'i': command.action = print_information; break;
    case 'h': command.action = print_usage; break;
    case OPTION_INI: command.action = print_ini_files; break;
    default: return option != '?';  // the rest change nothing here
    }
    return true;
}

// Gives what follows the options and the script, or NULL after a message.
static char **parse(char **arguments, int count) {
    static const struct option long_options[] = {{"php-ini", 1, NULL, 'c'},      {"define", 1, NULL, 'd'},
                                                 {"file", 1, NULL, 'f'},         {"run", 1, NULL, 'r'},
                                                 {"version", 0, NULL, 'v'},      {"modules", 0, NULL, 'm'},
                                                 {"syntax-check", 0, NULL, 'l'}, {"info", 0, NULL, 'i'},
                                                 {"help", 0, NULL, 'h'},         {"no-php-ini", 0, NULL, 'n'},
                                                 {"ini", 2, NULL, OPTION_INI},   {"server", 1, NULL, 'S'},
                                                 {"docroot", 1, NULL, 't'},      {"serve", 1, NULL, OPTION_SERVE},
                                                 {"no-header", 0, NULL, 'q'},    {NULL, 0, NULL, 0}};
    char **next_setting = command.settings;
    for (int option; (option = getopt_long(count, arguments, "+c:d:f:r:S:t:lvmihnqCeH", long_options, NULL)) != -1;)
        if (!apply_option(option, &next_setting)) return NULL;
    char **rest = arguments + optind;
    if (*rest && !command.serves && !command.file && !command.code && strcmp(rest[-1], "--") != 0)
        command.file = *rest++;
    return rest;
}

// A parent gives a child real paths, and starts it in a real folder. This child knows them by the same names.
static void restore_private_paths(char **arguments) {
    char path[PATH_MAX];
    if (!shipped_files()->root || !state_folder_find()) return;
    for (; *arguments; arguments++)
        if (path_after(*arguments, state_folder_files()) && place_seen_path(*arguments, path))
            memcpy(*arguments, path, strlen(path) + 1);  // which is shorter
}

static int run(char **rest) {
    Host host = console_host;
    host.configure = configure;
    host.run_script = command.action;
    host.skips_added_files = command.action != run_script || command.code;
    console = (Console){command.file ? command.file : INPUT_NAME, rest, command.file ? command.file : "",
                        .is_file = command.file != NULL};
    if (command.action == run_script && command.file && names_program(command.file)) {
        host.run_script = unit_run_entry;
        console.script_path = request.image->entry->path->bytes;
    }
    return command.action == run_script ? console_run(&host) : request_run(&host);
}

static int lint(char **files) {
    int worst = 0;
    process_expect_many_requests();
    do {
        int status = run((char *[]){NULL});
        request_reset();
        const char *name = command.file ? command.file : INPUT_NAME;
        if (status != MISUSED) printf(status ? "Errors parsing %s\n" : "No syntax errors detected in %s\n", name);
        fflush(stdout);
        if (status) worst = status;
    } while ((command.file = *files++));
    return worst;
}

static int serve(char **rest) {
    if (request.image->php_server)
        return request.image->php_server(&(DevelopmentServer){command.address, command.root, rest, configure});
    fputs("This program was built without the web server: it never names PHP_BINARY, or its target has none.\n",
          stderr);
    return MISUSED;
}

int php_command_run(char **arguments) {
    if (platform_is_privileged()) {
        fputs("This program has raised privileges, and so does not act as php.\n", stderr);
        return MISUSED;
    }
    int count = 0;
    while (arguments[count]) count++;
    command.action = run_script;
    command.settings = (char **)calloc((size_t)count + 1, sizeof *command.settings);
    restore_private_paths(arguments);
    char **rest = parse(arguments, count);
    int status = !rest                           ? MISUSED
                 : command.serves                ? serve(rest)
                 : command.action == lint_script ? lint(rest)
                                                 : run(rest);
    free((void *)command.settings);
    return status;
}
