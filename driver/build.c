// driver/build.c: output is made in a scratch folder beside its destination and renamed, so a failure loses nothing.
#include "driver/build.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/link.h"
#include "driver/scratch.h"
#include "frontend/parser.h"
#include "frontend/print.h"
#include "rt/core/ini.h"
#include "sema/plan.h"

static bool complain(const char *action, const char *path) {
    fprintf(stderr, "tusk: cannot %s %s: %s\n", action, path, strerror(errno));
    return false;
}

static bool report_error(const Source *source, const Diagnostics *diagnostics) {
    const Diagnostic *error = diagnostics_error(diagnostics);
    if (error) diagnostic_print(stderr, source, error);
    return !error;
}

static bool make_executable(Program *program, const Options *options, const char *folder, const char *path) {
    Paths objects = {0};
    plan_program(program, options->level);
    return codegen_objects(program, &options->codegen, folder, &objects) && link_executable(&objects, path);
}

// Stages.

static bool print_syntax(FILE *stream, const Options *options) {
    const Source *source = source_read(options->program.entry);
    if (!source) return complain("read", options->program.entry);
    ParseOptions parse_options = {.short_open_tag = ini_bool(INI_SHORT_OPEN_TAG), .skip_shebang = true};
    if (options->stage == STAGE_TOKENS) {
        Tokens tokens = tokenize_source(source, parse_options);
        tokens_dump(stream, source, &tokens);
        return true;
    }
    Diagnostics diagnostics = {0};
    const Node *tree = parse_source(source, parse_options, &diagnostics);
    if (tree) ast_dump(stream, tree);
    return report_error(source, &diagnostics);
}

static bool print_stage(FILE *stream, Program *program, const Options *options) {
    if (options->stage <= STAGE_AST) return print_syntax(stream, options);
    if (options->stage >= STAGE_TYPES) plan_program(program, options->level);
    if (options->stage <= STAGE_TYPES) {
        VECTOR_FOR_EACH(file, &program->files)
            (options->stage == STAGE_SCOPES ? scopes_print
             : options->stage == STAGE_IR   ? ir_print
                                            : plan_print)(stream, *file);
        return true;
    }
    Text output = codegen_single(program, &options->codegen,
                                 options->stage == STAGE_LLVM  ? OUTPUT_LLVM
                                 : options->stage == STAGE_ASM ? OUTPUT_ASSEMBLY
                                                               : OUTPUT_OBJECT);
    if (output.bytes) fwrite(output.bytes, 1, output.length, stream);
    return output.bytes != NULL;
}

static bool write_stage(const char *path, Program *program, const Options *options) {
    FILE *stream = path ? fopen(path, "wb") : stdout;
    if (!stream) return complain("write", path);
    bool is_printed = print_stage(stream, program, options), has_failed = ferror(stream);
    return fclose(stream) != 0 || has_failed ? complain("write", path ? path : "the output") : is_printed;
}

// The destination.

static Text folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? text_copy(path, (size_t)(slash - path) + 1) : text_of(".");
}

static const char *default_output(const char *entry) {
    const char *slash = strrchr(entry, '/'), *name = slash ? slash + 1 : entry, *dot = strrchr(name, '.');
    return dot && dot > name ? text_copy(name, (size_t)(dot - name)).bytes : text_format("%s.out", name).bytes;
}

static bool is_same_file(const char *first, const char *second) {
    struct stat one, other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static bool spares_sources(const char *output, const Program *program, const Options *options) {
    bool is_source = is_same_file(output, options->program.entry);
    for (size_t i = 0; program && i < program->files.count; i++)
        is_source |= is_same_file(output, program->files.items[i]->source->path.bytes);
    if (is_source) fprintf(stderr, "tusk: will not overwrite the source file %s\n", output);
    return !is_source;
}

static bool is_device(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

static bool build(const Options *options) {
    Program *program = NULL;
    if (options->stage == STAGE_EXECUTABLE || options->stage > STAGE_AST) {
        if (!(program = program_load(&options->program))) return complain("read", options->program.entry);
        if (!report_error(program->files.items[0]->source, &program->files.items[0]->diagnostics)) return false;
    }
    if (options->stage && (!options->output || is_device(options->output)))
        return write_stage(options->output, program, options);
    const char *output = options->output ? options->output : default_output(options->program.entry);
    bool is_discarded = is_device(output);
    const char *folder = spares_sources(output, program, options)
                             ? scratch_create(is_discarded ? P_tmpdir : folder_of(output).bytes)
                             : NULL;
    if (!folder) return false;
    const char *fresh = text_format("%s/output", folder).bytes;
    if (!(options->stage ? write_stage(fresh, program, options) : make_executable(program, options, folder, fresh)))
        return false;
    return is_discarded || rename(fresh, output) == 0 || complain("write", output);
}

int command_build(const Options *options) { return build(options) ? 0 : STATUS_FAILED; }

// A compile error is part of the program, which reports it as PHP would.
int command_run(const Options *options) {
    Program *program = program_load(&options->program);
    if (!program) {
        printf("Could not open input file: %s\n", options->program.entry);
        return STATUS_FAILED;
    }
    const char *folder = scratch_create(getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir);
    const char *path = folder ? text_format("%s/program", folder).bytes : NULL;
    if (!path || !make_executable(program, options, folder, path)) return STATUS_FAILED;
    int executable = open(path, O_RDONLY | O_CLOEXEC);
    scratch_remove();
    fexecve(executable, options->program_arguments, environ);
    complain("run", options->program.entry);
    return STATUS_FAILED;
}
