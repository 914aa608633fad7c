// driver/build.c: output is made in memory and then takes the old file's place in one step, so a failure loses nothing.
#include "driver/build.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/process.h"
#include "codegen/cache.h"
#include "driver/composer.h"
#include "driver/elf.h"
#include "driver/licences.h"
#include "driver/link.h"
#include "driver/pe.h"
#include "driver/pe_map.h"
#include "driver/report.h"
#include "driver/site.h"
#include "driver/size.h"
#include "driver/train.h"
#include "frontend/print.h"
#include "rt/platform/windows_path.h"
#include "sema/check/script.h"
#include "sema/infer/plan.h"
#include "sema/lint/start.h"
#include "sema/lint/survey.h"
#include "sema/program/declarations.h"
#include "sema/program/root.h"

// A command that the system has installed expects the system's PHP, which finds the packaged libraries by itself.
static void add_system_include_path(ProgramOptions *options) {
    VECTOR_FOR_EACH(setting, &options->settings) {
        if (text_starts_with(text_of(*setting), "include_path=")) return;
    }
    if (path_is_of_system(text_of(options->entry))) VECTOR_PUSH(&options->settings, "include_path=.:/usr/share/php");
}

// The folders are named as they are on this machine, but listed as the target lists them.
static void adapt_include_path(ProgramOptions *options) {
    VECTOR_FOR_EACH(setting, &options->settings) {
        if (!options->is_for_windows || !text_starts_with(text_of(*setting), "include_path=")) continue;
        char *list = (char *)text_format("%s", *setting).bytes;
        for (char *colon = list; (colon = strchr(colon + 1, ':'));) {
            bool ends_drive = strchr("=;", colon[-2]) && windows_drive_length(colon - 1);
            if (!ends_drive && strncmp(colon, "://", strlen("://")) != 0) *colon = ';';
        }
        *setting = list;
    }
}

static Program *read_program(Options *options) {
    add_system_include_path(&options->program);
    adapt_include_path(&options->program);
    Program *program = program_load(&options->program);
    for (Vendors vendors; program && (vendors = composer_add_vendors(options, program)) != VENDORS_COMPLETE;) {
        if (vendors == VENDORS_FAILED) return NULL;
        program = program_load(&options->program);
    }
    const char *oversized = program ? program->oversized.bytes : errno == EFBIG ? options->program.entry : NULL;
    if (oversized)
        report_failure("%s is larger than %d MB, which is the most that a file of a program may be", oversized,
                       SOURCE_MEGABYTE_LIMIT);
    else if (!program)
        report_cannot("read", options->program.entry);
    return oversized ? NULL : program;
}

Text make_scratch_folder(const char *purpose) {
    const char *temporary = getenv("TMPDIR");
    Text folder = text_format("%s/tusk-%s-XXXXXX", temporary && *temporary == '/' ? temporary : "/tmp", purpose);
    if (mkdtemp((char *)folder.bytes)) return folder;
    report_cannot("make", folder.bytes);
    return (Text){0};
}

static bool add_project(Options *options) {
    target_note_extensions(options);
    if (!composer_add_project(options) || !target_has_wanted_extensions(options)) return false;
    return !options->program.is_for_windows || !options->program.is_in_place ||
           report_failure(
               "--in-place needs this machine's paths, which Windows does not have. Use --map-path FROM=C:\\TO");
}

Program *load_program(Options *options) { return add_project(options) ? read_program(options) : NULL; }

// An executable that records a profile spends its time recording, so a longer build would be wasted on it.
static void plan(Program *program, Options *options) {
    program_ship(program);
    if (options->codegen.profile_path) options->codegen.optimizes_at_link_time = options->plan.is_release = false;
    VECTOR_FOR_EACH(file, &program->files) (*file)->tree = NULL;  // which makes room for all that follows
    program_link_classes(program);
    if (!plan_program(program, options->plan)) report_failure("warning: nothing in the profile matches this program");
}

static Text compile_and_link(Program *program, Options *options, const char *map_path) {
    Toolchain toolchain;
    Objects objects = {0};
    if (!target_choose(options) || !target_find_toolchain(options, &toolchain)) return (Text){0};
    options->codegen.report_progress = report_progress;
    plan(program, options);
    if (!codegen_objects(program, &options->codegen, &objects)) return (Text){0};
    report_step("Linking");
    Text executable = link_executable(program, &objects, &toolchain, &options->codegen, map_path);
    if (objects.has_used_cache || objects.has_bitcode) cache_trim();
    report_end();
    return executable;
}

Text make_executable(Program *program, Options *options) { return compile_and_link(program, options, NULL); }

static bool is_free_of_errors(const Source *source, const Diagnostics *diagnostics) {
    const Diagnostic *error = diagnostics_error(diagnostics);
    if (error) diagnostic_print(stderr, source, error);
    return !error;
}

// Stages.

static bool print_syntax(FILE *stream, const Options *options) {
    const Source *source = source_read(options->program.entry);
    if (!source) return report_cannot("read", options->program.entry);
    compiler_apply_settings(&options->program);
    Diagnostics diagnostics = {0};
    Script script = script_parse(source, SOURCE_ENTRY, &diagnostics);
    if (options->stage == STAGE_TOKENS) {
        Tokens tokens = tokenize_source(script.source, script.options);
        tokens_dump(stream, script.source, &tokens);
        return true;
    }
    if (script.tree) ast_dump(stream, script.tree);
    return is_free_of_errors(script.source, &diagnostics);
}

static bool print_files(FILE *stream, const Program *program, void (*print)(FILE *, const File *)) {
    VECTOR_FOR_EACH(file, &program->files) print(stream, *file);
    return true;
}

static bool print_code(FILE *stream, const Program *program, Options *options, OutputKind kind) {
    Text output = target_choose(options) ? codegen_single(program, &options->codegen, kind) : (Text){0};
    if (output.bytes) fwrite(output.bytes, 1, output.length, stream);
    return output.bytes != NULL;
}

static bool print_ssa(FILE *stream, const Program *program, Options *options) {
    if (!target_choose(options)) return false;
    codegen_print_ssa(stream, program, &options->codegen);
    return true;
}

// For the stages that are drawn from the linker's map.
static bool print_contents(FILE *stream, Program *program, Options *options) {
    Text folder = make_scratch_folder("map");
    if (!folder.bytes) return false;
    Text path = path_join(folder, text_of("map"));
    Text executable = compile_and_link(program, options, path.bytes), map = file_read(path);
    folder_remove(folder);
    if (!executable.bytes) return false;
    if (!map.bytes) return report_cannot("read", "the linker's map");
    if (options->codegen.is_for_windows) map = pe_map_in_common_form(map);
    Toolchain toolchain;
    if (options->stage == STAGE_LICENCES)
        return target_find_toolchain(options, &toolchain) && licences_print(stream, &toolchain, map);
    size_print(stream, program, map, executable.length);
    return true;
}

static bool print_stage(FILE *stream, Program *program, Options *options) {
    if (options->stage >= STAGE_SIZE) return print_contents(stream, program, options);
    if (options->stage >= STAGE_TYPES) plan(program, options);
    switch (options->stage) {
    case STAGE_FILES: program_print_inputs(stream, program); return true;
    case STAGE_DEPS: survey_print_graph(stream, survey_program(program)); return true;
    case STAGE_SCOPES: return print_files(stream, program, scopes_print);
    case STAGE_IR: return print_files(stream, program, ir_print);
    case STAGE_TYPES: return print_files(stream, program, plan_print);
    case STAGE_SSA: return print_ssa(stream, program, options);
    case STAGE_LLVM: return print_code(stream, program, options, OUTPUT_LLVM);
    case STAGE_ASM: return print_code(stream, program, options, OUTPUT_ASSEMBLY);
    case STAGE_OBJ: return print_code(stream, program, options, OUTPUT_OBJECT);
    default: return print_syntax(stream, options);
    }
}

static Text make_listing(Program *program, Options *options) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    bool is_printed = print_stage(stream, program, options);
    Text listing = fclose(stream) == 0 && is_printed ? text_copy(bytes, length) : (Text){0};
    free(bytes);
    return listing;
}

// The destination.

static bool is_same_file(const char *first, const char *second) {
    struct stat one, other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static const char *default_output(const ProgramOptions *options) {
    const char *entry = options->entry;
    bool is_site = options->web_root.bytes && !options->has_only_controller;
    Text name = is_site ? site_name(options) : path_last_part(text_of(entry));
    const char *dot = is_site ? NULL : strrchr(name.bytes, '.');
    if (dot && dot > name.bytes) name = text_slice(name, 0, (size_t)(dot - name.bytes));
    return is_same_file(name.bytes, entry) || path_is_folder(name) ? text_format("%s.out", name.bytes).bytes
                                                                   : name.bytes;
}

// Such as /dev/null or a pipe, which is written to and not replaced.
static bool is_device(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

// With several targets, each executable's name ends with its target's.
static const char *output_for(const char *target, const Options *options) {
    const char *output = options->output || options->stage ? options->output : default_output(&options->program);
    if (!target || !output || is_device(output)) return output;
    const char *ending = !options->stage && target_is_windows(target) ? ".exe" : "";
    if (options->targets.count > 1) return text_format("%s-%s%s", output, target, ending).bytes;
    return options->output ? output : text_format("%s%s", output, ending).bytes;
}

static void note_output(Options *options, const char *output) {
    Text real = output ? path_real(text_of(output)) : (Text){0};
    if (real.bytes) VECTOR_PUSH(&options->program.outputs, real);
}

// What is built for one target must not be shipped in another's executable.
static void note_outputs(Options *options) {
    note_output(options, output_for(NULL, options));
    MAP_FOR_EACH(target, &options->targets) note_output(options, output_for(target->key.bytes, options));
}

static bool is_source(const char *path, const Program *program, const Options *options) {
    Text real = path_real(text_of(path));
    return is_same_file(path, options->program.entry) || file_is_php(text_of(path)) ||
           (program && real.bytes && map_has(&program->inputs, real));
}

static bool was_made_by_tusk(Text contents) {
    return elf_has_section(contents, IMAGE_SECTION) || pe_has_section(contents, IMAGE_SECTION);
}

static bool can_write(const char *output, const Program *program, const Options *options) {
    if (is_device(output)) return true;
    if (path_is_folder(text_of(output))) return report_failure("cannot write %s: it is a folder", output);
    if (path_is_file(text_of(output)) && is_source(output, program, options))
        return report_failure("will not overwrite the source file %s", output);
    if (!options->output && path_is_file(text_of(output)) && !was_made_by_tusk(file_read(text_of(output))))
        return report_failure("will not replace %s, which tusk did not make. Choose the output with -o", output);
    return access(path_folder(text_of(output)).bytes, W_OK) == 0 || report_cannot("write", output);
}

// A link is followed, so that what is replaced is never the link itself, such as /dev/stdout.
static bool write_output(const char *output, Text contents, mode_t mode) {
    Text path = text_of(output), real = path_real(path);
    return (is_device(output) ? file_write(path, contents)
                              : file_write_atomically(real.bytes ? real : path, contents, mode)) ||
           report_cannot("write", output);
}

static bool write_standard_output(Text contents) {
    return (fwrite(contents.bytes, 1, contents.length, stdout) == contents.length && fflush(stdout) == 0) ||
           report_cannot("write", "the output");
}

static void warn_if_it_cannot_start(const Program *program) {
    Findings findings = survey_start(program);
    VECTOR_FOR_EACH(finding, &findings)
        report_failure("warning: the program cannot start: %s:%u: %s", finding->file->source->path.bytes,
                       finding->span.line, finding->message.bytes);
}

static bool build(Options *options) {
    bool needs_only_entry = options->program.entry && (options->stage == STAGE_TOKENS || options->stage == STAGE_AST);
    if (!needs_only_entry && !add_project(options)) return false;
    const char *output = output_for(options->target, options);
    Program *program = NULL;
    if (options->stage == STAGE_EXECUTABLE || options->stage > STAGE_AST) {
        note_outputs(options);
        if (!(program = read_program(options))) return false;
        if (!is_free_of_errors(program->files.items[0]->source, &program->files.items[0]->diagnostics)) return false;
    }
    if (output && !can_write(output, program, options)) return false;
    bool is_final = !options->stage && !options->is_for_training;
    if (is_final || options->stage == STAGE_FILES) report_left_out(program);
    if (is_final) report_lacked_extensions(program);
    if (is_final) warn_if_it_cannot_start(program);
    Text contents = options->stage ? make_listing(program, options) : make_executable(program, options);
    if (!contents.bytes) return false;
    if (!output) return write_standard_output(contents);
    if (!write_output(output, contents, options->stage ? 0666 : 0777)) return false;
    if (is_final) report_built(program, output, contents.length);
    return true;
}

// So that a missing one is known before the others have taken their time.
static bool has_targets(const Options *options) {
    Toolchain toolchain;
    MAP_FOR_EACH(target, &options->targets) {
        Options single = {.target = target->key.bytes};
        if (!target_choose(&single) || !target_find_toolchain(&single, &toolchain)) return false;
    }
    return true;
}

// The compiler's state is the process's, so each build has its own.
static bool build_for_each_target(Options *options) {
    MAP_FOR_EACH(target, &options->targets) {
        options->target = target->key.bytes;
        pid_t child = process_fork();
        if (child == 0) {
            report_start();
            _exit(!build(options));
        }
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0) return report_cannot("build for", options->target);
        if (WIFSIGNALED(status))
            return report_failure("the build for %s was stopped: %s", options->target, strsignal(WTERMSIG(status)));
        if (status) return false;
    }
    return true;
}

int command_build(Options *options) {
    signal(SIGXFSZ, SIG_IGN);  // so that a write past the limit fails like any other
    bool has_several = options->targets.count > 1;
    if (has_several && !has_targets(options)) return STATUS_FAILED;
    if (options->training.count && !train(options, build)) return STATUS_FAILED;
    return (has_several ? build_for_each_target(options) : build(options)) ? 0 : STATUS_FAILED;
}
