// driver/run.c: the cache holds two entries for a run. Under the command line are the paths that the last build looked
// at, and under what it found there is the executable. So an unchanged program starts without being parsed.
#include "driver/run.h"

#include <sys/mman.h>
#include <unistd.h>

#include "codegen/cache.h"
#include "driver/build.h"
#include "driver/report.h"
#include "driver/target.h"

static void append_field(TextBuffer *fields, Text text) { text_append_bytes(fields, text.bytes, text.length + 1); }

static Text command_key(const Options *options) {
    TextBuffer fields = {0};
    append_field(&fields, options->program.home);
    append_field(&fields, text_of(options->program.php_binary));
    append_field(&fields, text_of(options->program.entry));
    if (options->program.entry_code.bytes) append_field(&fields, options->program.entry_code);
    for (char **word = options->words; word <= options->operands; word++) append_field(&fields, text_of(*word));
    return cache_key(runtime_stamp(), text_finish(&fields));
}

static Text list_paths(const Program *program) {
    TextBuffer paths = {0};
    VECTOR_FOR_EACH(path, &program->options->consulted) append_field(&paths, *path);
    MAP_FOR_EACH(entry, &program->consulted) append_field(&paths, entry->key);
    return text_finish(&paths);
}

// What a program has read is taken from it, since the file may have been edited since.
static void describe_path(TextBuffer *state, Text path, const Program *program) {
    Text real = path_real(path);
    append_field(state, real.bytes ? real : text_of(""));
    if (!real.bytes) return;
    const Input *input = program ? map_get(&program->inputs, real) : NULL;
    Text contents = input && input->kind == INPUT_FILE ? input->contents
                    : path_is_file(real)               ? file_read(real)
                                                       : (Text){0};
    if (contents.bytes) append_field(state, hash_contents(contents));
    Paths names = contents.bytes ? (Paths){0} : folder_list(real);
    VECTOR_FOR_EACH(name, &names) {
        if (file_has_php_name(*name) || !path_is_file(path_join(real, *name))) append_field(state, *name);
    }
}

static Text executable_key(Text command, Text paths, const Program *program) {
    TextBuffer state = {0};
    for (const char *path = paths.bytes; path < paths.bytes + paths.length; path += strlen(path) + 1)
        describe_path(&state, text_of(path), program);
    return cache_key(text_concat(command, paths), text_finish(&state));
}

// A compile error is part of the program, which reports it as PHP would.
static Text build_and_keep(Options *options, Text command, bool is_kept) {
    Program *program = load_program(options);
    if (!program) return (Text){0};
    Text paths = list_paths(program), key = executable_key(command, paths, program);
    Text executable = make_executable(program, options);
    if (!executable.bytes || !is_kept) return executable;
    cache_put(command, paths);
    cache_put(key, executable);
    cache_trim();
    return executable;
}

static Text find_or_build(Options *options) {
    // A pipe can be read only once.
    bool is_kept = options->program.entry_code.bytes || path_is_file(text_of(options->program.entry));
    Text command = command_key(options), paths = is_kept ? cache_get(command) : (Text){0};
    Text executable = paths.bytes ? cache_get(executable_key(command, paths, NULL)) : (Text){0};
    return executable.bytes ? executable : build_and_keep(options, command, is_kept);
}

int command_run(Options *options) {
    const char *entry = options->program.entry;
    options->program.php_binary = interpreter_path().bytes;
    if (!options->program.entry_code.bytes && (access(entry, R_OK) != 0 || path_is_folder(text_of(entry)))) {
        printf("Could not open input file: %s\n", entry);
        return STATUS_FAILED;
    }
    Text executable = find_or_build(options);
    if (!executable.bytes) return STATUS_FAILED;
    int descriptor = memfd_create("tusk run", MFD_CLOEXEC);
    if (descriptor >= 0 && file_write_descriptor(descriptor, executable))
        fexecve(descriptor, options->operands, environ);
    report_cannot("run", entry);
    return STATUS_FAILED;
}
