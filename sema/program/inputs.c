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
#include "sema/program/paths.h"
#include "sema/program/root.h"

enum { LINK_DEPTH_LIMIT = 40 };

Text path_tidy(Text path) {
    char *copy = memcpy(memory_allocate_bytes(path.length + 2), path.bytes, path.length + 1);
    return (Text){copy, path_normalize(copy)};
}

bool path_is_own(const Program *program, Text path) {
    const ProgramOptions *options = program->options;
    Text rest = options->home.length > 1 ? path_within(path, options->home) : (Text){0};
    if (!rest.bytes)
        rest = path_within(path, path_folder(path_on_disk(options, program->files.items[0]->source->path)));
    return rest.bytes && !strstr(rest.bytes, "/vendor/") &&
           !(options->vendor.bytes && path_within(path, options->vendor).bytes);
}

static Input *add_input(Program *program, InputKind kind, Text disk_path, Text contents, Text reason) {
    Input *input = NEW(Input);
    *input = (Input){kind, path_as_seen(program->options, disk_path), disk_path, contents, .reason = reason};
    map_put(&program->inputs, disk_path, input);
    map_put(&program->consulted, disk_path, NULL);
    return input;
}

// Records the links on the way, so that the program can follow them where the files are absent.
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

static Text resolve(Program *program, Text path, Text reason) {
    Text real = path_real(path);
    if (real.bytes && !text_equal(real, path)) add_links(program, path, reason, 0);
    return real;
}

// A relative glob may start at any name below the project's folder, or below `outside` for what lies elsewhere.
static bool is_excluded(const ProgramOptions *options, Text path, Text outside) {
    Text rest = path_within(path, options->home);
    if (!rest.bytes && !(rest = path_within(path, outside)).bytes) rest = path;
    VECTOR_FOR_EACH(glob, &options->exclusions) {
        if (glob->bytes[0] == '/' && fnmatch(glob->bytes, path.bytes, FNM_LEADING_DIR) == 0) return true;
        for (const char *slash = rest.bytes; (slash = strchr(slash, '/')); slash++)
            if (fnmatch(glob->bytes, slash + 1, FNM_LEADING_DIR) == 0) return true;
    }
    return false;
}

static Input *add_file(Program *program, Text real, Text reason) {
    Input *input = map_get(&program->inputs, real);
    if (input && input->kind == INPUT_FILE) return input;
    const Source *source = source_read(real.bytes);
    if (!source && errno == EFBIG) program->oversized = real;
    if (!source) return NULL;
    input = add_input(program, INPUT_FILE, real, source->text, reason);
    struct stat status;
    input->is_executable = stat(real.bytes, &status) == 0 && (status.st_mode & S_IXUSR);
    return input;
}

static File *compile_input(Program *program, Input *input, Text reason) {
    if (input->file) return input->file;
    crash_note(input->path);
    input->file =
        compile_source(source_new(input->path, input->contents), program->files.count ? SOURCE_INCLUDED : SOURCE_ENTRY);
    input->reason = reason;
    VECTOR_PUSH(&program->files, input->file);
    return input->file;
}

File *program_add_source(Program *program, Text disk_path, Text reason) {
    bool is_entry = !program->files.count;
    if (!memchr(disk_path.bytes, 0, disk_path.length)) map_put(&program->consulted, disk_path, NULL);
    Text real = is_entry || path_is_file(disk_path) ? resolve(program, disk_path, reason) : (Text){0};
    if (is_entry && !real.bytes && access(disk_path.bytes, R_OK) == 0) real = disk_path;  // a pipe, such as /dev/stdin
    if (!real.bytes || (!is_entry && is_excluded(program->options, real, text_of("/")))) return NULL;
    Input *input = add_file(program, real, reason);
    return input ? compile_input(program, input, reason) : NULL;
}

// Folders.

typedef struct Walk {
    Program *program;
    const Root *root;
    Text top;  // the root's real path
    Map visited;
} Walk;

bool file_has_php_name(Text path) {
    return text_ends_with(path, ".php") || text_ends_with(path, ".inc") || text_ends_with(path, ".phtml");
}

bool file_is_php(Text path) {
    static const char *const starts[] = {"<?php", "#!/usr/bin/env php", "#!/usr/bin/php"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (file_starts_with(path, starts[i])) return true;
    return file_has_php_name(path);
}

static bool is_earlier_build(Text path) { return path_is_file(path) && file_starts_with(path, "\177ELF"); }

// auth.json is where Composer keeps passwords.
static bool is_unpackaged(const Walk *walk, Text path) {
    static const char *const names[] = {"test", "tests", "Tests", "doc", "docs", "node_modules", "auth.json"};
    VECTOR_FOR_EACH(unpackaged, &walk->program->options->unpackaged) {
        if (text_equal(path, *unpackaged)) return true;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_is(path_last_part(path), names[i])) return text_equal(path_folder(path), walk->top);
    return text_equal(walk->top, walk->program->options->home) && is_earlier_build(path);
}

// Output often lies at the top of a project, where it would be taken for a data file, and then for a source.
static bool is_earlier_output(const Walk *walk, Text path) {
    const ProgramOptions *options = walk->program->options;
    if (!options->output.bytes || !text_equal(path, options->output)) return false;
    return is_earlier_build(path) ||
           (walk->root->kind == ROOT_PACKAGE && text_equal(path_folder(path), options->home) && !file_is_php(path) &&
            !text_starts_with(path_last_part(path), "composer."));
}

static bool is_left_out(const Walk *walk, Text path) {
    const ProgramOptions *options = walk->program->options;
    return path_last_part(path).bytes[0] == '.' || is_excluded(options, path, path_folder(walk->top)) ||
           is_earlier_output(walk, path) || (walk->root->kind == ROOT_PACKAGE && is_unpackaged(walk, path));
}

static void walk_file(const Walk *walk, Text real, bool is_code) {
    is_code &= walk->root->kind != ROOT_DATA;
    if (!is_code && !walk->program->options->embeds) return;
    Input *input = add_file(walk->program, real, walk->root->reason);
    if (!input)
        fprintf(stderr, "tusk: warning: leaving out %s: %s\n", real.bytes, strerror(errno));
    else if (is_code)
        compile_input(walk->program, input, walk->root->reason);
}

// A link to a folder above is kept as a link, but what it leads to is not part of the root.
static void walk_folder(Walk *walk, Text folder) {
    if (!map_add(&walk->visited, folder, NULL)) return;
    if (!map_has(&walk->program->inputs, folder))
        add_input(walk->program, INPUT_FOLDER, folder, text_of(""), walk->root->reason);
    Paths names = folder_list(folder);
    VECTOR_FOR_EACH(name, &names) {
        Text path = path_join(folder, *name), real = is_left_out(walk, path) ? (Text){0} : path_real(path);
        if (!real.bytes || (!text_equal(real, path) && is_left_out(walk, real))) continue;
        if (!text_equal(real, path)) add_links(walk->program, path, walk->root->reason, 0);
        if (path_is_file(real))
            walk_file(walk, real, file_has_php_name(path));
        else if (path_is_folder(real) && !path_within(folder, real).bytes && !path_within(walk->top, real).bytes)
            walk_folder(walk, real);
    }
}

// A file that is named is code if it looks like it, whatever it is called.
void program_add_root(Program *program, const Root *root) {
    map_put(&program->consulted, root->path, NULL);
    Walk walk = {program, root, .top = resolve(program, root->path, root->reason)};
    if (!walk.top.bytes || is_excluded(program->options, walk.top, path_folder(walk.top))) return;
    if (path_is_folder(walk.top))
        walk_folder(&walk, walk.top);
    else if (path_is_file(walk.top))
        walk_file(&walk, walk.top, file_is_php(root->path));
}

// Data that libraries name.

// The two must share two folders, such as /usr/share, below which the data's path has no dot file.
static bool is_near(Text data, Text file) {
    Text shared = path_folder(file);
    while (!path_within(data, shared).bytes) shared = path_folder(shared);
    return path_folder(shared).length > 1 && !path_within(file, data).bytes &&
           !strstr(data.bytes + shared.length, "/.");
}

static void add_named_data(Program *program, const File *file, const Node *node) {
    PossiblePaths possible = possible_paths(&(Definitions){0}, node);
    if (!possible.is_certain) return;
    Text path = possible.paths.items[0];
    if (text_starts_with(path, "file://")) path = text_slice(path, strlen("file://"), path.length);
    path = path_on_disk(program->options, path);
    Text real = path.bytes[0] == '/' ? path_real(path) : (Text){0};
    if (!real.bytes || path_is_own(program, real) || !is_near(real, path_on_disk(program->options, file->source->path)))
        return;
    if (!map_has(&program->inputs, real) && !is_excluded(program->options, real, text_of("/")))
        program_add_root(program,
                         &(Root){path, ROOT_DATA, text_format("named by %s:%u", file->source->path.bytes, node->line)});
}

// Returns whether the node holds __DIR__ or __FILE__.
static bool add_data_within(Program *program, const File *file, const Node *node) {
    if (!node) return false;
    if (node->kind == NODE_STRING)
        return node->written.bytes &&
               (text_is_caseless(node->written, "__DIR__") || text_is_caseless(node->written, "__FILE__"));
    bool is_anchored = false;
    NODE_FOR_EACH(child, node) is_anchored |= add_data_within(program, file, child);
    if (is_anchored && node->kind == NODE_BINARY) add_named_data(program, file, node);
    return is_anchored;
}

void program_add_library_data(Program *program, const File *file) {
    if (!path_is_own(program, path_on_disk(program->options, file->source->path)))
        add_data_within(program, file, file->tree);
}

void program_print_inputs(FILE *stream, const Program *program) {
    MAP_FOR_EACH(entry, &program->inputs) {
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
