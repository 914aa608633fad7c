#include "sema/program/named_files.h"

#include "sema/program/inputs.h"
#include "sema/program/walk.h"

typedef struct Naming {
    Program *program;
    const Definitions *definitions;
    Map *seen;
    const File *file;
    Text file_path;  // on disk
    bool is_own;
    bool loads_any;  // the file has an include whose path cannot be worked out
} Naming;

static size_t depth_of(Text path) { return path.length > 1 ? 1 + depth_of(path_folder(path)) : 0; }

static Text shared_folder(Text path, Text file) {
    Text shared = path_folder(file);
    while (!path_within(path, shared).bytes) shared = path_folder(shared);
    return shared;
}

// A packager writes out the path of a library's own folder, such as /usr/share/php/dompdf, or of a neighbour's.
static bool is_packagers_path(const Naming *naming, Text path) {
    enum { LIBRARIES_DEPTH = 3 };
    return !naming->is_own && path_is_of_system(path) && depth_of(path) > LIBRARIES_DEPTH &&
           depth_of(shared_folder(path, naming->file_path)) >= LIBRARIES_DEPTH;
}

// Never a dot file, nor a folder that holds the naming file. A library's data shares two folders with it, such as
// /usr/share, and is no part of the project.
static bool may_ship(const Naming *naming, Text path) {
    Text shared = shared_folder(path, naming->file_path);
    if (path_within(naming->file_path, path).bytes || path_within(program_folder(naming->program), path).bytes ||
        strstr(path.bytes + shared.length - 1, "/."))
        return false;
    if (naming->is_own) return depth_of(shared) >= 1 || depth_of(program_folder(naming->program)) <= 1;
    return depth_of(shared) >= 2 && !path_is_own(naming->program, path);
}

// What a pattern ends in, such as ".phtml".
static Text ending_of(Text pattern) {
    const char *dot = strrchr(pattern.bytes, '.');
    return dot && !strpbrk(dot, WILDCARDS "/}") ? text_of(dot) : (Text){0};
}

static void add_pattern(const Naming *naming, Text pattern, bool is_anchored, const Node *node, bool is_included) {
    Program *program = naming->program;
    if (text_starts_with(pattern, "file://")) pattern = text_slice(pattern, strlen("file://"), pattern.length);
    if (pattern.bytes[0] != '/' || strlen(pattern.bytes) != pattern.length) return;
    if (!map_add(naming->seen,
                 text_format("%d%d%d%d%s", naming->is_own, naming->loads_any, is_anchored, is_included, pattern.bytes),
                 NULL))
        return;
    Text path = path_on_disk(program->options, pattern), ending = {0};
    size_t known = strcspn(path.bytes, WILDCARDS);
    if (known < path.length && !path_real(path).bytes) {
        ending = ending_of(path);
        path = path_folder(text_slice(path, 0, known));
    }
    bool exists = path_real(path).bytes;
    // The folder of a file that is yet to be written must be there.
    Text tidy = path_tidy(exists ? path : path_folder(path));
    if (!(is_anchored ? may_ship(naming, tidy) : is_packagers_path(naming, tidy)) || !path_real(tidy).bytes) return;
    Text reason = text_format("named by %s:%u", naming->file->source->path.bytes, node->line);
    bool may_be_code = is_included || naming->loads_any || (naming->is_own && program->open_inclusions.count);
    if (exists)
        program_add_root(
            program, &(Root){path, may_be_code ? ROOT_CODE : ROOT_DATA, reason, .ending = ending, .is_reached = true});
    else if (naming->is_own && text_equal(path_real(tidy), tidy) &&
             !path_is_excluded(program->options, tidy, text_of("/")))
        program_add_folder(program, tidy, reason);
}

static void add_within(const Naming *naming, const Node *node, bool is_included, bool is_part) {
    if (!node) return;
    bool is_joined =
        node->kind == NODE_INTERPOLATION || (node->kind == NODE_BINARY && node->operation == OPERATOR_CONCAT);
    if (!is_part && (is_joined || (node->kind == NODE_STRING && text_starts_with(node->text, "/usr/")))) {
        PossiblePaths possible = path_patterns(naming->definitions, node);
        VECTOR_FOR_EACH(pattern, &possible.paths)
            add_pattern(naming, *pattern, possible.is_anchored, node, is_included);
    }
    is_included |= node->kind == NODE_INCLUDE;
    NODE_FOR_EACH(child, node) add_within(naming, child, is_included, is_joined);
}

static bool has_unknown_inclusion(const Program *program, const File *file) {
    VECTOR_FOR_EACH(node, &file->inclusions) {
        const Loadable *loadable = map_get_pointer(&program->included_by, *node);
        if (loadable && !loadable->files.count && !loadable->certain_path.bytes && (*node)->operation != OPERATOR_EVAL)
            return true;
    }
    return false;
}

void program_add_named_files(Program *program, const File *file, const Definitions *definitions, Map *seen) {
    Text path = path_on_disk(program->options, file->source->path);
    if (path.bytes[0] != '/') return;
    bool is_own = file == program->files.items[0] || path_is_own(program, path);
    add_within(&(Naming){program, definitions, seen, file, path, is_own, has_unknown_inclusion(program, file)},
               file->tree, false, false);
}
