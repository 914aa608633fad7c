#include "sema/program.h"

#include <stdlib.h>

#include "base/memory.h"
#include "rt/core/adaptor.h"
#include "rt/core/ini.h"
#include "sema/compile.h"
#include "sema/constants.h"

void compiler_start(const ProgramOptions *options) {
    static Image everything = {.extensions = (const Extension **)all_extensions};
    while (all_extensions[everything.extension_count]) everything.extension_count++;
    request.image = &everything;
    VECTOR_FOR_EACH(setting, &options->settings) {
        Text text = text_of(*setting);
        if (text_starts_with(text, "zend.assertions=") || text_starts_with(text, "short_open_tag=") ||
            text_starts_with(text, "include_path="))
            ini_apply(text.bytes, text.length);
    }
}

static Text real_path(Text path) {
    char *real = strlen(path.bytes) == path.length ? realpath(path.bytes, NULL) : NULL;
    Text copy = real ? text_copy(real, strlen(real)) : (Text){0};
    free(real);
    return copy;
}

static Text folder_of(Text path) {
    const char *slash = strrchr(path.bytes, '/');
    return !slash ? text_of(".") : text_slice(path, 0, slash == path.bytes ? 1 : (size_t)(slash - path.bytes));
}

static File *add_file(Program *program, Text path) {
    File *file = path.bytes ? map_get(&program->files_by_path, path) : NULL;
    const Source *source = path.bytes && !file ? source_read(path.bytes) : NULL;
    if (!source) return file;
    file = compile_source(source, program->files.count ? SOURCE_INCLUDED : SOURCE_ENTRY);
    map_put(&program->files_by_path, path, file);
    VECTOR_PUSH(&program->files, file);
    return file;
}

// Paths that can be worked out: literals, joined, and dirname() of them.

static Text static_path(const Node *node);

static Text static_dirname(const Node *call) {
    const Node *callee = call->call.callee, *arguments = call->call.arguments;
    if (callee->kind != NODE_NAME ||
        !text_is_caseless(callee->name_kind == NAME_WITH_FALLBACK ? callee->written : callee->text, "dirname"))
        return (Text){0};
    if (arguments->count == 0 || (arguments->count > 1 && arguments->items[1]->kind != NODE_INTEGER)) return (Text){0};
    Text path = static_path(arguments->items[0]);
    for (int64_t levels = arguments->count > 1 ? arguments->items[1]->integer : 1; path.length > 1 && levels > 0;
         levels--)
        path = folder_of(path);
    return path;
}

static Text static_path(const Node *node) {
    if (node->kind == NODE_STRING) return node->text;
    if (node->kind == NODE_CALL) return static_dirname(node);
    if (node->kind == NODE_CONSTANT && text_is(node->constant.name->written, "DIRECTORY_SEPARATOR"))
        return text_of("/");
    if (node->kind != NODE_BINARY || node->operation != OPERATOR_CONCAT) return (Text){0};
    Text left = static_path(node->binary.left), right = static_path(node->binary.right);
    return left.bytes && right.bytes ? text_concat(left, right) : (Text){0};
}

// A relative path may mean another file at run time, so it is compiled in but does not spare the program eval/.
static bool add_included(Program *program, const File *includer, Text path) {
    if (path.bytes[0] == '/')
        return add_file(program, real_path(path)) &&
               text_equal(real_path(path), text_of_string(path_normalize(path.bytes)));
    for (const char *folder = ini_text(INI_INCLUDE_PATH), *end; *folder; folder = *end ? end + 1 : end) {
        end = strchrnul(folder, ':');
        if (add_file(program, real_path(text_format("%.*s/%s", (int)(end - folder), folder, path.bytes)))) return false;
    }
    add_file(program, real_path(text_format("%s/%s", folder_of(includer->source->path).bytes, path.bytes)));
    return false;
}

static bool setting_names_a_file(const ProgramOptions *options) {
    VECTOR_FOR_EACH(setting, &options->settings) {
        if (text_starts_with(text_of(*setting), "auto_prepend_file=") ||
            text_starts_with(text_of(*setting), "auto_append_file="))
            return true;
    }
    return false;
}

static void describe_image(Program *program, const ProgramOptions *options) {
    Image *image = &program->image;
    image->units = NEW_ARRAY(Unit *, program->files.count);
    VECTOR_FOR_EACH(file, &program->files) image->units[image->unit_count++] = (*file)->unit;
    image->settings = options->settings.items;
    image->setting_count = (uint32_t)options->settings.count;
    image->script_name = options->entry;
}

Program *program_load(const ProgramOptions *options) {
    Program *program = NEW(Program);
    if (!add_file(program, real_path(text_of(options->entry)))) return NULL;
    program->may_load_code = setting_names_a_file(options);
    for (size_t i = 0; i < program->files.count; i++) {
        const File *file = program->files.items[i];
        VECTOR_FOR_EACH(node, &file->inclusions) {
            Text path = (*node)->operation == OPERATOR_EVAL ? (Text){0} : static_path((*node)->unary.operand);
            if (!path.bytes || !add_included(program, file, path)) program->may_load_code = true;
        }
    }
    program->may_load_code |= is_interned("spl_autoload") || is_interned("spl_autoload_extensions");
    if (options->eval == EVAL_NEVER) program->may_load_code = false;
    describe_image(program, options);
    program_choose_builtins(program);
    return program;
}
