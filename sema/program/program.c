#include "sema/program/program.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/process.h"
#include "rt/core/library/adaptor.h"
#include "rt/core/library/system.h"
#include "rt/core/request/host.h"
#include "rt/core/request/ini.h"
#include "sema/ir/constants.h"
#include "sema/lower/compile.h"
#include "sema/program/file_table.h"
#include "sema/program/generated.h"
#include "sema/program/include_path.h"
#include "sema/program/inputs.h"
#include "sema/program/named_files.h"
#include "sema/program/packed.h"
#include "sema/program/paths.h"
#include "sema/program/walk.h"

// The runtime may complain of a setting that the compiler applies, but will do so again when the program starts.
static bool ignore_output(UNUSED const char *bytes, UNUSED size_t length) { return true; }
static void ignore_log(UNUSED const char *bytes, UNUSED size_t length) {}
static void ignore_event(void) {}

// The compiler sees the builtins that the program will.
static void pose_as(const ProgramOptions *options) {
    bool is_site = options->web_root.bytes;
    static const WebHost web = {.send_headers = ignore_event, .note_fatal_error = ignore_event};
    static Host silent_host = {"cli", .write_output = ignore_output, .write_log = ignore_log};
    static const Extension *extensions[MOST_EXTENSIONS];
    static Image everything = {.extensions = extensions};
    silent_host.web = is_site ? &web : NULL;
    everything.extension_count = 0;
    for (uint32_t i = 0, count = extensions_list(extensions, is_site, options->is_for_windows); i < count; i++)
        if (!map_has_pointer(&options->lacked_extensions, extensions[i]))
            extensions[everything.extension_count++] = extensions[i];
    request.host = &silent_host;
    request.image = &everything;
    if (options->is_for_windows) system_become_windows();
}

void compiler_start(void) { pose_as(&(ProgramOptions){0}); }

void compiler_apply_settings(const ProgramOptions *options) {
    static const char *const prefixes[] = {
        "zend.assertions=", "short_open_tag=",       "include_path=",        "disable_functions=",
        "zend.multibyte=",  "zend.script_encoding=", "zend.detect_unicode=", "internal_encoding=",
        "default_charset=", "phar.require_hash=",
    };
    VECTOR_FOR_EACH(setting, &options->settings) {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++)
            if (text_starts_with(text_of(*setting), prefixes[i])) ini_apply(*setting, strlen(*setting));
    }
}

void note_work_on(const Routine *routine) {
    crash_note(text_format("%s in %s", routine_name(routine).bytes, routine->file->source->path.bytes));
}

// Includes.

static char list_separator(void) { return system_is_windows ? ';' : ':'; }

static File *add_included_at(Program *program, Text seen_path, Text reason) {
    if (text_starts_with(seen_path, PACKED_SCHEME)) return packed_find(program, seen_path, reason);
    Text mapped = path_on_disk(program->options, seen_path);
    File *file = program_add_source(program, mapped, reason);
    if (file && text_equal(mapped, seen_path)) root_keep_path(program, seen_path);
    return file || text_equal(mapped, seen_path) ? file : program_add_source(program, seen_path, reason);
}

static File *add_included(Program *program, const File *includer, Text path, Text reason) {
    if (!path.length) return NULL;
    if (path.bytes[0] == '/' || text_starts_with(path, PACKED_SCHEME)) return add_included_at(program, path, reason);
    for (const char *folder = ini_text(INI_INCLUDE_PATH), *end; *folder; folder = *end ? end + 1 : end) {
        end = strchrnul(folder, list_separator());
        File *file = add_included_at(program, path_join(text_copy(folder, (size_t)(end - folder)), path), reason);
        if (file) return file;
    }
    return add_included_at(program, path_join(path_folder(includer->source->path), path), reason);
}

// The working folder is not searched, since what lies there now says little of where the program will run.
static void add_library_folder(Program *program, Text folder, Text reason) {
    for (const char *start = ini_text(INI_INCLUDE_PATH), *end; *start; start = *end ? end + 1 : end) {
        end = strchrnul(start, list_separator());
        Text path = path_tidy(path_join(text_copy(start, (size_t)(end - start)), folder));
        if (*start == '/' && path_real(path).bytes)
            program_add_root(program, &(Root){path, ROOT_CODE, reason, .ending = text_of(".php"), .is_reached = true});
    }
}

// A path that is relative or passes through a link may mean another file at run time.
static bool always_means(Text path, const File *file) {
    return path.bytes[0] == '/' && text_equal(file->source->path, path_tidy(path));
}

// What these include comes from the autoload rules, which have been followed.
static bool is_composer_loader(const File *file) {
    Text path = file->source->path;
    return text_ends_with(path, "/composer/ClassLoader.php") || text_ends_with(path, "/composer/autoload_real.php") ||
           text_ends_with(path, "/composer/InstalledVersions.php");
}

static void follow_inclusion(Program *program, const File *includer, const Definitions *definitions, Node *node) {
    PossiblePaths possible = {0};
    if (node->operation != OPERATOR_EVAL) possible = possible_paths(definitions, node->unary.operand);
    Text reason = text_format("included by %s:%u", includer->source->path.bytes, node->line);
    Loadable *loadable = map_get_pointer(&program->included_by, node);
    bool is_new = !loadable;
    if (is_new) map_put_pointer(&program->included_by, node, loadable = NEW(Loadable));
    *loadable = (Loadable){.certain_path = possible.is_certain ? possible.paths.items[0] : (Text){0}};
    VECTOR_FOR_EACH(path, &possible.paths) {
        File *file = add_included(program, includer, *path, reason);
        if (file) VECTOR_PUSH(&loadable->files, file);
    }
    Text folder = is_new && node->operation != OPERATOR_EVAL ? relative_folder_of(node->unary.operand) : (Text){0};
    if (folder.bytes) add_library_folder(program, folder, reason);
    // A library often includes another only if that is installed.
    loadable->is_unknown =
        !loadable->files.count && !is_composer_loader(includer) &&
        (!possible.paths.count || path_is_own(program, path_on_disk(program->options, includer->source->path)));
    if (is_new && !(possible.is_certain && loadable->files.count &&
                    always_means(loadable->certain_path, loadable->files.items[0])))
        VECTOR_PUSH(&program->open_inclusions, node);
}

typedef struct ClassSearch {
    const File *loader;  // of those so far, the one that loads most
    ClassLoading loading;
    Map tried;
} ClassSearch;

static void add_classes_by_name(Program *program, ClassSearch *search, size_t first_new, size_t count) {
    for (File **file = program->files.items + first_new; file < program->files.items + count; file++) {
        ClassLoading loading = is_composer_loader(*file) ? LOADS_NO_CLASSES : class_loading_of(*file);
        if (loading > search->loading) *search = (ClassSearch){*file, loading, search->tried};
    }
    if (!search->loader) return;
    Text reason = text_format("a class that %s may load", search->loader->source->path.bytes);
    Paths paths = paths_of_class_names(search->loading, &search->tried);
    VECTOR_FOR_EACH(path, &paths) {
        if (text_ends_with(*path, "/"))
            add_library_folder(program, *path, reason);
        else
            add_included(program, search->loader, *path, reason);
    }
}

// A path may be made from a constant that a file found later defines, so the search is repeated until it finds no more.
static void follow_paths(Program *program, bool adds_named_files) {
    Definitions definitions = {0};
    Map named = {0};
    ClassSearch classes = {0};
    for (size_t known = 0; known < program->files.count;) {
        size_t first_new = known;
        known = program->files.count;
        for (size_t i = first_new; i < known; i++)
            definitions_add_constants(&definitions, program->files.items[i]->tree);
        for (size_t i = 0; i < known; i++) {
            const File *file = program->files.items[i];
            if (file->inclusions.count) definitions_set_variables(&definitions, file->tree);
            VECTOR_FOR_EACH(node, &file->inclusions) follow_inclusion(program, file, &definitions, *node);
        }
        for (size_t i = 0; adds_named_files && i < known; i++) {
            const File *file = program->files.items[i];
            if (i < first_new && !path_is_own(program, path_on_disk(program->options, file->source->path))) continue;
            definitions_set_variables(&definitions, file->tree);
            program_add_named_files(program, file, &definitions, &named);
        }
        if (adds_named_files) add_classes_by_name(program, &classes, first_new, known);
    }
}

static void add_files_of_settings(Program *program) {
    VECTOR_FOR_EACH(setting, &program->options->settings) {
        Text text = text_of(*setting);
        if (!text_starts_with(text, "auto_prepend_file=") && !text_starts_with(text, "auto_append_file=")) continue;
        add_included(program, program->files.items[0], text_of(strchr(*setting, '=') + 1),
                     text_format("-d %s", *setting));
        program->may_load_code = program->options->eval != EVAL_NEVER;
    }
}

static File *add_entry(Program *program) {
    const ProgramOptions *options = program->options;
    program->image.entry_is_file = !options->entry_code.bytes && path_is_file(text_of(options->entry));
    if (!options->entry_code.bytes) return program_add_source(program, text_of(options->entry), text_of("the entry"));
    VECTOR_PUSH(&program->files, compile_source(source_new(text_of(options->entry), options->entry_code),
                                                options->entry_starts_in_code ? SOURCE_EVAL : SOURCE_ENTRY));
    return program->files.items[0];
}

// Any file that is included may have been changed by then, and a compiled file gives way to a changed one.
static bool may_load_code(const Program *program) {
    return program->may_load_code || program->included_by.count || program->options->is_in_place ||
           program->options->web_root.bytes || program->knows_php_binary || is_interned("spl_autoload") ||
           is_interned("spl_autoload_extensions");
}

static bool runs_unknown_code(const Program *program) {
    MAP_FOR_EACH(entry, &program->included_by) {
        if (((const Loadable *)entry->value)->is_unknown) return true;
    }
    return program->knows_php_binary;
}

static void note_lacked_names(Program *program) {
    compiler_start();
    program_find_lacked_names(program);
    pose_as(program->options);
}

Program *program_load(const ProgramOptions *options) {
    Program *program = NEW(Program);
    program->options = options;
    pose_as(options);
    compiler_apply_settings(options);
    clock_gettime(CLOCK_REALTIME, &program->start_time);
    if (!add_entry(program)) return NULL;
    VECTOR_FOR_EACH(root, &options->roots) program_add_root(program, root);
    add_files_of_settings(program);
    follow_paths(program, true);
    program->image.hides_releases = !is_interned("gc_collect_cycles");
    program->knows_php_binary = is_interned("PHP_BINARY");
    program->may_load_code = options->eval != EVAL_NEVER && may_load_code(program);
    program->runs_unknown_code = program->may_load_code && runs_unknown_code(program);
    crash_note((Text){0});
    if (options->lacked_extensions.count) note_lacked_names(program);
    program_choose_builtins(program);
    return program;
}

// Paths are constants in the code, so each file is compiled again.
static void move_to_root(Program *program, const ProgramOptions *options) {
    Map by_source = {0};  // and not by file, which would keep all the old ones alive beside the new
    program->options = options;
    program->included_by = (Map){0};
    program->open_inclusions = (NodeVector){0};
    MAP_FOR_EACH(entry, &program->inputs) {
        Input *input = entry->value;
        input->path = path_as_seen(options, input->disk_path);
        if (input->file) map_put_pointer(&by_source, input->file->source, input);
    }
    MAP_FOR_EACH(entry, &program->members) {
        Input *member = entry->value;
        member->path = packed_url(options, member->disk_path);
        map_put_pointer(&by_source, member->file->source, member);
    }
    VECTOR_FOR_EACH(file, &program->files) {
        Input *input = map_get_pointer(&by_source, (*file)->source);
        if (text_equal(input->path, (*file)->source->path)) continue;
        Text debug_path = (*file)->debug_path;
        *file = input_compile(input, file == program->files.items);
        input->file->debug_path = debug_path;
    }
    follow_paths(program, false);
    add_files_of_settings(program);
    VECTOR_FOR_EACH(file, &program->files) root_keep_written_paths(program, (*file)->tree);
    VECTOR_FOR_EACH(path, &options->absolute_roots) {
        if (!path_within(*path, options->project).bytes) root_keep_path(program, *path);
    }
}

void program_ship(Program *program) {
    const ProgramOptions *rooted = root_choose(program);
    if (rooted) move_to_root(program, rooted);
    program_add_generated(program);
    Image *image = &program->image;
    image->entry = program->files.items[0]->unit;
    image->settings = program->options->settings.items;
    image->setting_count = (uint32_t)program->options->settings.count;
    image->php_binary = program->options->php_binary;
    if (program->options->web_root.bytes)
        image->site = (WebSite){path_as_seen(program->options, program->options->web_root).bytes,
                                program->options->has_front_controller ? image->entry->path->bytes : NULL,
                                program->options->has_only_controller};
    file_table_build(program);
}
