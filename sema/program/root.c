#include "sema/program/root.h"

#include "base/memory.h"

static const char *const system_folders[] = {"/usr/bin",       "/usr/sbin",       "/usr/lib",       "/usr/lib64",
                                             "/usr/libexec",   "/usr/share",      "/usr/local/bin", "/usr/local/sbin",
                                             "/usr/local/lib", "/usr/local/share"};

// The longest prefix that matches decides. NULL bytes if none does.
static Text translate(const ProgramOptions *options, Text path, bool is_from_disk) {
    Text result = {0};
    size_t shortest_rest = SIZE_MAX;
    VECTOR_FOR_EACH(mapping, &options->mappings) {
        Text rest = path_within(path, is_from_disk ? mapping->from : mapping->to);
        if (!rest.bytes || rest.length >= shortest_rest) continue;
        Text prefix = is_from_disk ? mapping->to : mapping->from;
        result = rest.length ? path_join(prefix, text_of(rest.bytes + strspn(rest.bytes, "/"))) : prefix;
        shortest_rest = rest.length;
    }
    return result;
}

static Text or_else(Text text, Text fallback) { return text.bytes ? text : fallback; }

Text path_as_seen(const ProgramOptions *options, Text path) { return or_else(translate(options, path, true), path); }
Text path_on_disk(const ProgramOptions *options, Text path) { return or_else(translate(options, path, false), path); }

bool path_is_of_system(Text path) {
    for (size_t i = 0; i < COUNT_OF(system_folders); i++)
        if (path_within(path, text_of(system_folders[i])).bytes) return true;
    return false;
}

// It has only characters that are plain to a shell, since it is looked for in commands.
Text program_name(const ProgramOptions *options) {
    enum { LONGEST = 100 };
    Text name = options->package_name.bytes ? options->package_name : path_last_part(text_of(options->entry));
    const char *dot = options->package_name.bytes ? NULL : strrchr(name.bytes, '.');
    TextBuffer plain = {0};
    for (const char *at = name.bytes; *at && at != dot && plain.length < LONGEST; at++) {
        bool is_plain =
            (ascii_lower(*at) >= 'a' && ascii_lower(*at) <= 'z') || (*at >= '0' && *at <= '9') || *at == '_';
        if (is_plain || plain.length) text_append_char(&plain, is_plain ? *at : '-');
    }
    return plain.length ? text_finish(&plain) : text_of("app");
}

static Text common_folder(Text folder, Text path) {
    while (!path_within(path, folder).bytes) folder = path_folder(folder);
    return folder;
}

// What shares only "/" with the project is hardly reached by climbing, and would put the builder's path in the root.
static Text widen(const Program *program, Text project) {
    Text top = project;
    MAP_FOR_EACH(entry, &program->inputs) {
        const Input *input = entry->value;
        if (input->kind == INPUT_LINK || path_is_of_system(input->disk_path) ||
            translate(program->options, input->disk_path, true).bytes)
            continue;
        Text wider = common_folder(top, input->disk_path);
        if (wider.length > 1 || path_folder(project).length == 1) top = wider;
    }
    return top;
}

const ProgramOptions *root_choose(const Program *program) {
    const ProgramOptions *given = program->options;
    Text entry = path_real(text_of(given->entry));
    if (!given->embeds || given->is_in_place || !program->image.entry_is_file || translate(given, entry, true).bytes ||
        (!given->project.bytes && path_is_of_system(entry)))
        return NULL;
    ProgramOptions *options = NEW(ProgramOptions);
    *options = *given;
    options->project = or_else(given->project, path_folder(entry));
    options->root = text_format(PRIVATE_FOLDER "/%s", program_name(given).bytes);
    options->mappings.capacity = options->mappings.count;  // so that they are copied, not shared
    Text top = widen(program, options->project);
    VECTOR_PUSH(&options->mappings, (PathMapping){top, options->root});
    for (size_t i = 0; i < COUNT_OF(system_folders); i++) {
        Text folder = text_of(system_folders[i]);
        if (path_within(folder, top).length) VECTOR_PUSH(&options->mappings, (PathMapping){folder, folder});
    }
    return options;
}

void root_keep_path(Program *program, Text path) {
    const ProgramOptions *options = program->options;
    Text real = options->root.bytes && path.bytes[0] == '/' ? path_real(path) : (Text){0};
    Text seen = real.bytes ? path_as_seen(options, real) : real;
    if (seen.bytes && path_within(seen, options->root).bytes)
        map_put(&program->aliases, path_tidy(path), (void *)seen.bytes);
}

void root_keep_written_paths(Program *program, const Node *code) {
    if (node_is(code, NODE_STRING) && path_within(code->text, program->options->project).length > 1 &&
        strlen(code->text.bytes) == code->text.length)
        root_keep_path(program, code->text);
    NODE_FOR_EACH(child, code) root_keep_written_paths(program, child);
}
