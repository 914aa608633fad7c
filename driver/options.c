#include "driver/options.h"

#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "driver/profile.h"
#include "driver/report.h"
#include "rt/ext/intl/data.h"
#include "rt/platform/windows_path.h"
#include "standard_stubs.h"

typedef enum FlagId {
#define FLAG(id, ...) FLAG_##id,
#include "driver/flags.def"
} FlagId;

typedef struct Flag {
    FlagId id;
    const char *spelling, *value, *help;
} Flag;

static const Flag flags[] = {
#define FLAG(id, ...) {FLAG_##id, __VA_ARGS__},
#include "driver/flags.def"
};

#define INPUT_NAME "Standard input code"

enum { JOB_LIMIT = 1024 };

void options_print_help(FILE *stream) {
    fputs("tusk compiles PHP 8.5 to standalone executables.\n"
          "\n"
          "usage: tusk build [FILE] [flags]      make an executable; without FILE, of composer.json's `bin`\n"
          "       tusk run [flags] FILE [args]   build and run, as `php FILE` would; - is standard input\n"
          "       tusk build --web ROOT [flags]  make a web server of a site\n"
          "       tusk serve [ROOT] [flags]      serve a site in place, for development; see `tusk serve --help`\n"
          "       tusk check [FILE] [flags]      report faults without building\n"
          "       tusk profile FILE              show a profile's busiest functions and failed guards\n"
          "       tusk target list               show the architectures that can be built for\n"
          "       tusk target add FILE           install what --target needs, from a pack\n"
          "       tusk target add TRIPLE         fetch and build it instead\n"
          "       tusk target pack TRIPLE        make a pack of it, in the current folder\n"
          "       tusk target remove TRIPLE      delete that again\n"
          "       tusk cache clean               delete what is kept between builds\n"
          "\n"
          "flags:\n",
          stream);
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
        fprintf(stream, "  %-23s %s\n", text_format("%s %s", flag->spelling, flag->value ? flag->value : "").bytes,
                flag->help);
}

bool misuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_failure("%s\nTry `tusk --help`.", text_format_list(format, arguments).bytes);
    va_end(arguments);
    return false;
}

// Values.

static bool set_stage(Options *options, Text name) {
    static const char *const names[] = {"",      "tokens", "ast",  "files", "deps", "scopes", "ir",
                                        "types", "ssa",    "llvm", "asm",   "obj",  "size",   "licences"};
    for (Stage stage = STAGE_TOKENS; stage < COUNT_OF(names); stage++) {
        if (!text_is(name, names[stage])) continue;
        options->stage = stage;
        return true;
    }
    return misuse("unknown stage `%s` for --emit", name.bytes);
}

static bool set_jobs(Options *options, Text count) {
    char *end;
    long jobs = strtol(count.bytes, &end, 10);
    if (*end || jobs < 1 || jobs > JOB_LIMIT)
        return misuse("-j needs a number from 1 to %d, not `%s`", JOB_LIMIT, count.bytes);
    options->codegen.jobs = (int)jobs;
    return true;
}

static bool add_root(Options *options, RootKind kind, Text path, Text reason) {
    if (!path_real(path).bytes) return report_failure("cannot use %s: %s", reason.bytes, strerror(errno));
    VECTOR_PUSH(&options->program.roots, (Root){path, kind, .reason = reason});
    return true;
}

static bool add_mapping(Options *options, Text value, Text folder) {
    char rooted[PATH_MAX];
    const char *equals = strchr(value.bytes, '=');
    while (equals && equals[1] != '/' && !windows_drive_length(equals + 1)) equals = strchr(equals + 1, '=');
    if (!equals) return misuse("--map-path needs FROM=TO, where TO is an absolute path, not `%s`", value.bytes);
    Text from = text_copy(value.bytes, (size_t)(equals - value.bytes)), real = path_real(path_join(folder, from));
    if (!real.bytes) return report_failure("cannot map %s: %s", from.bytes, strerror(errno));
    const char *to =
        equals[1] != '/' && windows_path_to_rooted(equals + 1, rooted, sizeof rooted) ? rooted : equals + 1;
    VECTOR_PUSH(&options->program.mappings, (PathMapping){real, path_tidy(text_format("%s", to))});
    return true;
}

static void add_exclusion(Options *options, Text glob) {
    while (text_starts_with(glob, "./")) glob = text_of(glob.bytes + 2);
    while (text_ends_with(glob, "/")) glob = text_slice(glob, 0, glob.length - 1);
    VECTOR_PUSH(&options->program.exclusions, glob);
}

static void set_code(Options *options, const char *name, Text code, bool starts_in_code) {
    options->program.entry = name;
    options->program.entry_code = code;
    options->program.entry_starts_in_code = starts_in_code;
}

// A locale such as de_CH brings all of its language.
static bool add_languages(Options *options, Text locales) {
    for (const char *locale = locales.bytes;; locale++) {
        Text language = text_copy(locale, strcspn(locale, ",_-"));
        if (!intl_data_has_language(language.bytes))
            return report_failure("--locales: ICU has no language `%s`", language.bytes);
        VECTOR_PUSH(&options->program.languages, language);
        if (!(locale = strchr(locale, ','))) return true;
    }
}

static bool apply(Options *options, const Flag *flag, Text value, Text folder) {
    switch (flag->id) {
    case FLAG_OUTPUT: options->output = value.bytes; break;
    case FLAG_WEB: options->web = path_join(folder, value); break;
    case FLAG_LEVEL_0:
    case FLAG_LEVEL_1:
    case FLAG_LEVEL_2: options->plan.level = (int)(flag->id - FLAG_LEVEL_0); break;
    case FLAG_RELEASE: options->codegen.optimizes_at_link_time = options->plan.is_release = true; break;
    case FLAG_DEBUG: options->codegen.has_debug_info = true; break;
    case FLAG_TARGET:
        options->target = value.bytes;
        map_put(&options->targets, value, NULL);
        break;
    case FLAG_ONLY: options->only_extensions = value; break;
    case FLAG_CPU: options->codegen.cpu = value.bytes; break;
    case FLAG_PROFILE_GENERATE: options->codegen.profile_path = path_join(folder, value).bytes; break;
    case FLAG_PROFILE_USE:
        VECTOR_PUSH(&options->program.consulted, path_join(folder, value));
        return use_profile(options, path_join(folder, value).bytes);
    case FLAG_TRAIN: VECTOR_PUSH(&options->training, value); break;
    case FLAG_SETTING: VECTOR_PUSH(&options->program.settings, value.bytes); break;
    case FLAG_INCLUDE:
    case FLAG_EMBED:
        if (value.bytes[0] == '/') VECTOR_PUSH(&options->program.absolute_roots, path_tidy(value));
        return add_root(options, flag->id == FLAG_INCLUDE ? ROOT_CODE : ROOT_DATA, path_join(folder, value),
                        text_format("%s %s", flag->spelling, value.bytes));
    case FLAG_EXCLUDE: add_exclusion(options, value); break;
    case FLAG_MAP_PATH: return add_mapping(options, value, folder);
    case FLAG_IN_PLACE: options->program.is_in_place = true; break;
    case FLAG_STATE: options->program.state = value.bytes; break;
    case FLAG_CODE: set_code(options, "Command line code", value, true); break;
    case FLAG_WITH:
    case FLAG_WITHOUT:
        VECTOR_PUSH(flag->id == FLAG_WITH ? &options->program.extensions : &options->program.unwanted_extensions,
                    value);
        return extension_named(value) || report_failure("tusk has no extension `%s`", value.bytes);
    case FLAG_LOCALES: return add_languages(options, value);
    case FLAG_NO_SOURCES: options->program.withholds_sources = true; break;
    case FLAG_NO_EVAL: options->program.eval = EVAL_NEVER; break;
    case FLAG_JOBS: return set_jobs(options, value);
    case FLAG_EMIT: return set_stage(options, value);
    case FLAG_FORMAT:
        options->prints_json = text_is(value, "json");
        return options->prints_json || text_is(value, "text") || misuse("unknown format `%s`", value.bytes);
    case FLAG_ALL: options->checks_all = true; break;
    case FLAG_FAIL_GUARDS: options->codegen.fails_guards = true; break;
    case FLAG_HELP: options->command = COMMAND_HELP; break;
    case FLAG_VERSION: options->command = COMMAND_VERSION; break;
    }
    return true;
}

// Words.

// A value may be attached, as in -oOUT and --cpu=NAME. If it is not, `attached` is left alone.
static const Flag *find_flag(const char *word, const char **attached) {
    if (strcmp(word, "-h") == 0) return &flags[FLAG_HELP];
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (!text_starts_with(text_of(word), flag->spelling)) continue;
        const char *rest = word + strlen(flag->spelling);
        bool is_long = word[1] == '-';
        if (*rest && (!flag->value || (is_long && *rest != '='))) continue;
        if (*rest) *attached = rest + is_long;
        return flag;
    }
    return NULL;
}

bool options_apply(Options *options, Text flag, Text value, Text folder) {
    return apply(options, find_flag(flag.bytes, NULL), value, folder);
}

// Dashes are not compared, so that -web finds --web.
static bool refuse_flag(const char *word) {
    const char *name = word + strspn(word, "-");
    String *typed = string_new(name, strcspn(name, "="));
    const Flag *nearest = NULL;
    int64_t least = typed->length < 4 ? 2 : 3;
    for (const Flag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (flag->spelling[1] != '-') continue;
        int64_t distance = php_levenshtein(typed, string_from_c(flag->spelling + 2), 1, 1, 1);
        if (distance >= least) continue;
        least = distance;
        nearest = flag;
    }
    return nearest ? misuse("unknown flag `%s`. Did you mean `%s`?", word, nearest->spelling)
                   : misuse("unknown flag `%s`", word);
}

static bool parse_flag(Options *options, char ***next) {
    const char *word = *(*next)++, *value = NULL;
    const Flag *flag = find_flag(word, &value);
    if (!flag) return refuse_flag(word);
    if (flag->value && !value && **next) value = *(*next)++;
    if (flag->value && (!value || (!*value && flag->id != FLAG_CODE && flag->id != FLAG_TRAIN)))
        return misuse("%s needs a value: %s", flag->spelling, flag->value);
    return apply(options, flag, text_of(value ? value : ""), options->program.home);
}

static bool parse_command(Options *options, const char *word) {
    static const char *const names[] = {"build", "run",     "check", "serve",  "target",
                                        "cache", "profile", "help",  "version"};
    for (options->command = 0; options->command < COUNT_OF(names); options->command++)
        if (strcmp(word, names[options->command]) == 0) return true;
    return misuse("unknown command `%s`", word);
}

static bool fits_command(const Options *options) {
    if (options->command >= COMMAND_HELP) return true;
    if (options->command != COMMAND_BUILD && (options->output || options->stage))
        return misuse("-o and --emit go with `tusk build`");
    if (options->targets.count > 1 && (options->command != COMMAND_BUILD || options->stage || options->codegen.cpu))
        return misuse("several targets go with `tusk build`, without --emit and --cpu");
    if (options->training.count &&
        (options->command != COMMAND_BUILD || options->plan.profile || options->codegen.profile_path))
        return misuse("--train goes with `tusk build`, in place of --profile-generate and --profile-use");
    if (options->command != COMMAND_RUN && options->program.entry_code.bytes) return misuse("-r goes with `tusk run`");
    if (options->command == COMMAND_RUN && options->web.bytes) return misuse("to run a web site, use `tusk serve`");
    if (options->command != COMMAND_TARGET && options->only_extensions.bytes)
        return misuse("--only goes with `tusk target add TRIPLE`");
    if (options->command != COMMAND_CHECK && options->prints_json) return misuse("--format goes with `tusk check`");
    if (options->command != COMMAND_CHECK && options->checks_all) return misuse("--all goes with `tusk check`");
    return options->command != COMMAND_RUN || options->program.entry || misuse("expected a PHP file");
}

static int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Code that is in no file has a name of PHP's choosing in $argv[0]. It takes the place of the word before the
// arguments.
static bool take_code_arguments(Options *options, char **next, bool is_input) {
    if (is_input) {
        Text code = file_read_descriptor(STDIN_FILENO, SOURCE_SIZE_LIMIT);
        if (!code.bytes) return report_cannot("read", "standard input");
        set_code(options, INPUT_NAME, code, false);
        next++;
    }
    if (*next && strcmp(*next, "--") == 0) next++;
    options->operands = next - 1;
    *options->operands = INPUT_NAME;
    return true;
}

// Settings are tusk's, and the other flags the server's, each of which may have a value.
static bool parse_serve(Options *options, char **next) {
    char **kept = options->operands = next;
    for (bool may_be_value = false; *next;) {
        bool is_flag = **next == '-';
        if (text_starts_with(text_of(*next), "-d")) {
            if (!parse_flag(options, &next)) return false;
        } else if (is_flag || may_be_value || options->web.bytes) {
            *kept++ = *next++;
        } else {
            options->web = path_join(options->program.home, text_of(*next++));
        }
        may_be_value = is_flag && kept > options->operands && kept[-1] == next[-1] && !strchr(kept[-1], '=');
    }
    *kept = NULL;
    return true;
}

bool options_parse(Options *options, char **arguments) {
    *options = (Options){.plan.level = 1, .program.home = path_real(text_of(".")), .codegen.jobs = core_count()};
    if (!options->program.home.bytes) options->program.home = text_of("/");
    char **next = arguments + 1;
    if (!*next) return misuse("expected a command");
    if (**next != '-' && !parse_command(options, *next++)) return false;
    options->words = next;
    if (options->command == COMMAND_SERVE) return parse_serve(options, next);
    options->program.embeds = options->command == COMMAND_BUILD;
    while (*next && !(options->command == COMMAND_RUN && options->operands)) {
        bool is_input = options->command == COMMAND_RUN && !options->program.entry && strcmp(*next, "-") == 0;
        if (is_input || (options->program.entry_code.bytes && (**next != '-' || strcmp(*next, "--") == 0))) {
            if (!take_code_arguments(options, next, is_input)) return false;
        } else if (**next == '-') {
            if (!parse_flag(options, &next)) return false;
        } else if (!options->operands) {
            options->operands = next;
            options->program.entry = *next++;
        } else if (options->command <= COMMAND_CHECK) {
            return misuse("expected one file, but got `%s` and `%s`", options->program.entry, *next);
        } else {
            next++;
        }
    }
    if (options->program.entry_code.bytes && !options->operands) take_code_arguments(options, next, false);
    return fits_command(options);
}
