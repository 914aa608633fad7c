#include "driver/site.h"

#include <unistd.h>

#include "base/memory.h"
#include "driver/composer.h"
#include "driver/report.h"
#include "driver/target.h"

// The shallowest. NULL bytes if there is none.
static Text find_any_script(Text root) {
    Paths folders = {0};
    VECTOR_PUSH(&folders, root);
    for (size_t i = 0; i < folders.count; i++) {
        Paths names = folder_list(folders.items[i]);
        VECTOR_FOR_EACH(name, &names) {
            Text path = path_join(folders.items[i], *name);
            if (name->bytes[0] == '.' || !text_equal(path, path_real(path))) continue;
            if (path_is_file(path) && text_ends_with(path, ".php")) return path;
            if (path_is_folder(path)) VECTOR_PUSH(&folders, path);
        }
    }
    return (Text){0};
}

bool site_add(Options *options) {
    ProgramOptions *program = &options->program;
    Text real = path_real(options->web), index = path_join(real.bytes ? real : options->web, text_of("index.php"));
    if (!real.bytes) return report_cannot("serve", options->web.bytes);
    program->has_only_controller = !path_is_folder(real);
    program->web_root = program->has_only_controller ? path_folder(real) : real;
    if (program->has_only_controller && program->entry) return report_failure("--web names a script, so name no other");
    if (!program->entry)
        program->entry = program->has_only_controller ? real.bytes : path_is_file(index) ? index.bytes : NULL;
    program->has_front_controller = program->entry;
    if (program->has_only_controller) return true;
    VECTOR_PUSH(&program->roots, (Root){real, ROOT_WEB, .reason = text_of("in the web root")});
    if (!program->entry) program->entry = find_any_script(real).bytes;
    return program->entry || options->command == COMMAND_SERVE ||
           report_failure("there is no .php file under %s", real.bytes);
}

void site_add_commands(Options *options, Text project) {
    Text folders[] = {project, path_join(project, text_of("bin"))};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        Paths names = folder_list(folders[i]);
        VECTOR_FOR_EACH(name, &names) {
            Text path = path_join(folders[i], *name);
            if (!strchr(name->bytes, '.') && path_is_file(path) && file_is_php(path))
                VECTOR_PUSH(&options->program.roots,
                            (Root){path, ROOT_CODE, .reason = text_of("a command of the site")});
        }
    }
}

Text site_name(const ProgramOptions *options) {
    static const char *const plain_names[] = {"public", "public_html", "web", "www", "htdocs", "html"};
    Text folder = options->project.bytes ? options->project : options->web_root;
    for (size_t i = 0; i < COUNT_OF(plain_names); i++)
        if (text_is(path_last_part(folder), plain_names[i])) folder = path_folder(folder);
    return folder.length > 1 ? path_last_part(folder) : text_of("site");
}

// Nothing is built: the interpreter reads each file as it now is.
int command_serve(Options *options) {
    char **flags = options->operands;
    options->operands = NULL;
    if (!options->web.bytes && !composer_has_project(options))
        options->web = text_of(path_is_folder(text_of("public")) ? "public" : ".");
    if (!composer_add_project(options)) return STATUS_FAILED;
    if (!options->web.bytes) return misuse("name the site's root: tusk serve ROOT"), STATUS_MISUSED;
    VECTOR(const char *) words = {0};
    VECTOR_PUSH(&words, interpreter_path().bytes);
    VECTOR_FOR_EACH(setting, &options->program.settings) VECTOR_PUSH(&words, text_format("-d%s", *setting).bytes);
    VECTOR_PUSH(&words, text_format("--serve=%s", options->web.bytes).bytes);
    VECTOR_PUSH(&words, "--");
    do VECTOR_PUSH(&words, *flags);
    while (*flags++);
    execv(words.items[0], (char **)words.items);
    report_cannot("run", words.items[0]);
    return STATUS_FAILED;
}
