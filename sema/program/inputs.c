#include "sema/program/inputs.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/process.h"
#include "rt/core/files/path.h"
#include "sema/ir/constants.h"
#include "sema/lower/compile.h"
#include "sema/program/generated.h"
#include "sema/program/packed.h"

enum { LINK_DEPTH_LIMIT = 40 };

Text path_tidy(Text path) {
    char *copy = memcpy(memory_allocate_bytes(path.length + 2), path.bytes, path.length + 1);
    return (Text){copy, path_normalize(copy)};
}

Text program_folder(const Program *program) {
    if (program->options->project.bytes) return program->options->project;
    Text entry = program->image.entry_is_file ? path_on_disk(program->options, program->files.items[0]->source->path)
                                              : (Text){0};
    return entry.bytes ? path_folder(entry) : program->options->home;
}

bool path_is_in_list(const Paths *folders, Text path, bool may_lie_within) {
    VECTOR_FOR_EACH(folder, folders) {
        Text rest = path_within(path, *folder);
        if (rest.bytes && (may_lie_within || !rest.length)) return true;
    }
    return false;
}

static Text path_in_project(const Program *program, Text path) {
    Text home = program->options->home, rest = home.length > 1 ? path_within(path, home) : (Text){0};
    return rest.bytes ? rest : path_within(path, program_folder(program));
}

bool path_is_own(const Program *program, Text path) {
    Text rest = path_in_project(program, path);
    return rest.bytes && !strstr(rest.bytes, "/vendor/") && !path_is_in_list(&program->options->vendors, path, true);
}

Text own_top_folder(const Program *program, const File *file) {
    if (!is_own_code(program, file)) return (Text){0};
    Text rest = path_in_project(program, path_on_disk(program->options, file->source->path));
    const char *end = rest.length ? strchr(rest.bytes + 1, '/') : NULL;
    return text_copy(rest.bytes, end ? (size_t)(end - rest.bytes) : 0);
}

bool is_own_code(const Program *program, const File *file) {
    return file == program->files.items[0] || path_is_own(program, path_on_disk(program->options, file->source->path));
}

static Input *add_input(Program *program, InputKind kind, Text disk_path, Text contents, Text reason) {
    Input *input = NEW(Input);
    *input = (Input){kind, path_as_seen(program->options, disk_path), disk_path, contents, .reason = reason};
    map_put(&program->inputs, disk_path, input);
    map_put(&program->consulted, disk_path, NULL);
    return input;
}

static void add_links(Program *program, Text path, Text reason, int depth) {
    Text folder = path_folder(path), name = path_last_part(path);
    if (depth > LINK_DEPTH_LIMIT || text_equal(folder, path)) return;
    add_links(program, folder, reason, depth);
    char target[PATH_MAX];
    ssize_t length = readlink(path.bytes, target, sizeof target);
    if (length <= 0 || !(folder = path_real(folder)).bytes || map_has(&program->inputs, path_join(folder, name)))
        return;
    add_input(program, INPUT_LINK, path_join(folder, name), path_as_seen(program->options, path_real(path)), reason);
    add_links(program, path_join(folder, text_copy(target, (size_t)length)), reason, depth + 1);
}

void program_add_links(Program *program, Text path, Text reason) {
    Text real = path_real(path);
    if (real.bytes && !text_equal(real, path)) add_links(program, path, reason, 0);
}

void program_add_folder(Program *program, Text real, Text reason) {
    if (!map_has(&program->inputs, real)) add_input(program, INPUT_FOLDER, real, text_of(""), reason);
}

bool path_is_excluded(const ProgramOptions *options, Text path, Text outside) {
    Text rest = path_within(path, options->home);
    if (!rest.bytes && !(rest = path_within(path, outside)).bytes) rest = path;
    VECTOR_FOR_EACH(glob, &options->exclusions) {
        if (glob->bytes[0] == '/' && fnmatch(glob->bytes, path.bytes, FNM_LEADING_DIR) == 0) return true;
        for (const char *slash = rest.bytes; (slash = strchr(slash, '/')); slash++)
            if (fnmatch(glob->bytes, slash + 1, FNM_LEADING_DIR) == 0) return true;
    }
    return false;
}

const Source *program_read_file(Program *program, Text real) {
    const Input *input = map_get(&program->inputs, real);
    if (input && input->kind == INPUT_FILE) return source_new(real, input->contents);
    const Source *source = source_read(real.bytes);
    if (!source && errno == EFBIG) program->oversized = real;
    return source;
}

File *input_compile(Input *input, bool is_entry) {
    crash_note(input->path);
    return input->file = compile_source(source_new(input->path, input->stub.bytes ? input->stub : input->contents),
                                        is_entry ? SOURCE_ENTRY : SOURCE_INCLUDED);
}

static void compile_input(Program *program, Input *input, Text reason) {
    Inputs members = packed_unpack(program, input);
    File *file = input_compile(input, !program->files.count);
    input->reason = reason;
    VECTOR_PUSH(&program->files, file);
    VECTOR_FOR_EACH(member, &members) {
        file = input_compile(*member, false);
        VECTOR_PUSH(&program->files, file);
    }
}

Input *program_add_file(Program *program, const Source *source, bool is_code, Text reason) {
    Input *input = map_get(&program->inputs, source->path);
    struct stat status;
    if (!input || input->kind != INPUT_FILE) {
        input = add_input(program, INPUT_FILE, source->path, source->text, reason);
        input->is_executable = stat(source->path.bytes, &status) == 0 && (status.st_mode & S_IXUSR);
    }
    if (is_code && !input->file) compile_input(program, input, reason);
    return input;
}

File *program_add_source(Program *program, Text disk_path, Text reason) {
    bool is_entry = !program->files.count;
    if (!memchr(disk_path.bytes, 0, disk_path.length)) map_put(&program->consulted, disk_path, NULL);
    Text real = is_entry || path_is_file(disk_path) ? path_real(disk_path) : (Text){0};
    if (is_entry && !real.bytes && access(disk_path.bytes, R_OK) == 0) real = disk_path;  // a pipe, such as /dev/stdin
    if (!real.bytes || (!is_entry && path_is_excluded(program->options, real, text_of("/")))) return NULL;
    program_add_links(program, disk_path, reason);
    const Source *source = program_read_file(program, real);
    return source ? program_add_file(program, source, true, reason)->file : NULL;
}

bool file_has_php_name(Text path) {
    return text_ends_with(path, ".php") || text_ends_with(path, ".inc") || text_ends_with(path, ".phtml");
}

static const char *const php_starts[] = {"<?php", "#!/usr/bin/env php", "#!/usr/bin/php"};

bool text_starts_as_php(Text text) {
    for (size_t i = 0; i < COUNT_OF(php_starts); i++)
        if (text_starts_with(text, php_starts[i])) return true;
    return false;
}

bool file_is_php(Text path) {
    for (size_t i = 0; i < COUNT_OF(php_starts); i++)
        if (file_starts_with(path, php_starts[i])) return true;
    return file_has_php_name(path);
}

static void print_inputs(FILE *stream, const Map *inputs) {
    MAP_FOR_EACH(entry, inputs) {
        const Input *input = entry->value;
        if (input->kind == INPUT_FOLDER) continue;
        const Diagnostic *error = input->file ? diagnostics_error(&input->file->diagnostics) : NULL;
        fprintf(stream, "%s\t%s\t%s",
                input->kind == INPUT_LINK ? "link"
                : input->file             ? "compiled"
                                          : "embedded",
                input->path.bytes, input->reason.bytes);
        if (error) fprintf(stream, "; fails if loaded, on line %u", error->span.line);
        fputc('\n', stream);
    }
}

void program_print_inputs(FILE *stream, const Program *program) {
    print_inputs(stream, &program->inputs);
    print_inputs(stream, &program->members);
    VECTOR_FOR_EACH(source, &program->options->generated) {
        if (program_takes_generated(program, source))
            fprintf(stream, "compiled\t%s\tin the profile\n", source->name.bytes);
    }
}
