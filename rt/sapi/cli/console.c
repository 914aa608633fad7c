#include "rt/sapi/cli/console.h"

#include <stdio.h>

#include "rt/core/request/image.h"
#include "rt/core/request/ini.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/program.h"

PER_PROCESS Console console;

static void apply_variable(void) {
    for (const char *line = platform_trusted_variable("TUSK_INI"); line && *line; line += strspn(line, "\r\n")) {
        size_t length = strcspn(line, "\r\n");
        if (length) ini_apply(line, length);
        line += length;
    }
}

static bool write_output(const char *bytes, size_t length) {
    return platform_write_all(STANDARD_OUTPUT, bytes, length);
}
static void write_log(const char *bytes, size_t length) { platform_write_all(STANDARD_ERROR, bytes, length); }

void console_rewind_input(void) { platform_seek(STANDARD_INPUT, 0, SEEK_SET); }

static Array *list_arguments(void) {
    Array *list = array_new(1);
    array_append(list, value_from_c(console.name));
    for (char **argument = console.arguments; *argument; argument++) array_append(list, value_from_c(*argument));
    return list;
}

static void add_variables(Array *server) {
    Value path = value_from_c(console.script_path);
    array_set(server, key_name(LITERAL("PHP_SELF")), value_from_c(console.name));
    array_set(server, key_name(LITERAL("SCRIPT_NAME")),
              console.is_file ? value_retain(path) : value_from_c(console.name));
    array_set(server, key_name(LITERAL("SCRIPT_FILENAME")), value_retain(path));
    array_set(server, key_name(LITERAL("PATH_TRANSLATED")), path);
    array_set(server, key_name(LITERAL("DOCUMENT_ROOT")), value_string(string_empty()));
}

const Host console_host = {.name = "cli",
                           .configure = apply_variable,
                           .run_script = unit_run_entry,
                           .write_output = write_output,
                           .write_log = write_log,
                           .arguments = list_arguments,
                           .add_variables = add_variables};
