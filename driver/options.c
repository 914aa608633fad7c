#include "driver/options.h"

#include <stdarg.h>
#include <unistd.h>

#include "base/memory.h"
#include "driver/runtime_files.h"

void options_print_help(FILE *stream) {
    fputs("tusk compiles PHP 8.5 to standalone executables.\n"
          "\n"
          "usage: tusk build FILE [flags]        make an executable\n"
          "       tusk run [flags] FILE [args]   build and run, as `php FILE` would\n"
          "       tusk --help | --version\n"
          "\n"
          "flags:\n"
          "  -o OUT           where to write; the default is FILE without its extension\n"
          "  -O0, -O1, -O2    fast versions of no function, of the likely hot ones (default), of all\n"
          "  -d NAME=VALUE    build in a php.ini setting\n"
          "  --no-eval        leave out the interpreter for eval() and for files unknown at build time\n"
          "  --emit=STAGE     write tokens, ast, scopes, ir, types, llvm, asm or obj to OUT or standard output\n"
          "  --fail-guards    for testing: make the guesses of fast versions fail now and then\n",
          stream);
}

static CHECK_FORMAT(1, 2) bool misuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "tusk: %s\nTry `tusk --help`.\n", text_format_list(format, arguments).bytes);
    va_end(arguments);
    return false;
}

static bool parse_stage(Options *options, const char *name) {
    static const char *const names[] = {"", "tokens", "ast", "scopes", "ir", "types", "llvm", "asm", "obj"};
    for (Stage stage = STAGE_TOKENS; stage < COUNT_OF(names); stage++)
        if (strcmp(name, names[stage]) == 0) options->stage = stage;
    return options->stage != STAGE_EXECUTABLE || misuse("unknown stage `%s` for --emit", name);
}

// The value of a one-letter flag, attached or in the next word.
static const char *take_value(char ***next) {
    const char *flag = (*next)[-1];
    return flag[2] ? flag + 2 : **next ? *(*next)++ : NULL;
}

static bool parse_flag(Options *options, char ***next) {
    Text flag = text_of(*(*next)++);
    if (text_starts_with(flag, "-o") || text_starts_with(flag, "-d")) {
        const char *value = take_value(next);
        if (!value) return misuse("%s needs a value", flag.bytes);
        if (flag.bytes[1] == 'o')
            options->output = value;
        else
            VECTOR_PUSH(&options->program.settings, value);
    } else if (text_is(flag, "-O0") || text_is(flag, "-O1") || text_is(flag, "-O2")) {
        options->level = flag.bytes[2] - '0';
    } else if (text_starts_with(flag, "--emit=")) {
        return parse_stage(options, flag.bytes + strlen("--emit="));
    } else if (text_is(flag, "--no-eval")) {
        options->program.eval = EVAL_NEVER;
    } else if (text_is(flag, "--fail-guards")) {
        options->codegen.fails_guards = true;
    } else if (text_is(flag, "--help") || text_is(flag, "-h")) {
        options->command = COMMAND_HELP;
    } else if (text_is(flag, "--version")) {
        options->command = COMMAND_VERSION;
    } else {
        return misuse("unknown flag `%s`", flag.bytes);
    }
    return true;
}

bool options_parse(Options *options, char **arguments) {
    *options = (Options){.level = 1,
                         .codegen = {.triple = HOST_TRIPLE, .cpu = "", .jobs = (int)sysconf(_SC_NPROCESSORS_ONLN)}};
    char **next = arguments + 1;
    if (!*next) return misuse("expected a command");
    if (**next != '-') {
        Text command = text_of(*next++);
        if (!text_is(command, "build") && !text_is(command, "run") && !text_is(command, "help"))
            return misuse("unknown command `%s`", command.bytes);
        options->command = text_is(command, "build") ? COMMAND_BUILD
                           : text_is(command, "run") ? COMMAND_RUN
                                                     : COMMAND_HELP;
    }
    while (*next && !(options->command == COMMAND_RUN && options->program.entry)) {
        if (**next == '-') {
            if (!parse_flag(options, &next)) return false;
        } else if (options->program.entry) {
            return misuse("expected one file, but got `%s` and `%s`", options->program.entry, *next);
        } else {
            options->program_arguments = next;
            options->program.entry = *next++;
        }
    }
    if (options->command == COMMAND_HELP || options->command == COMMAND_VERSION) return true;
    if (options->command == COMMAND_RUN && (options->output || options->stage))
        return misuse("-o and --emit go with `tusk build`");
    return options->program.entry || misuse("expected a PHP file");
}
