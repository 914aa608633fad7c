// eval/evaluator.c: reads and compiles source at run time.
#include <errno.h>
#include <gc.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "eval/eval.h"
#include "rt/core/api.h"
#include "rt/core/ini.h"
#include "sema/compile.h"
#include "sema/constants.h"

// The collector does not scan the PHP heap, so what the runtime points to is rooted here.
static VECTOR(File *) loaded_files;

// The program runs on stacks that the collector does not know. Compiling calls no PHP code, so it needs only the part
// below the caller.
static void collect_from(void *stack_bottom) {
    static bool is_started;
    struct GC_stack_base base = {.mem_base = stack_bottom};
    if (!is_started) GC_set_stackbottom(NULL, &base);
    if (!is_started) memory_start();
    GC_set_stackbottom(NULL, &base);
    is_started = true;
}

static __attribute__((noinline)) Unit *compile(const String *text, const String *name, SourceKind kind) {
    File *file =
        compile_source(source_new(text_copy(name->bytes, name->length), text_copy(text->bytes, text->length)), kind);
    VECTOR_FOR_EACH(routine, &file->routines) (*routine)->code->generic = interpret;
    file->tree = NULL;
    file->source = NULL;
    file->inclusions = (NodeVector){0};
    VECTOR_PUSH(&loaded_files, file);
    return file->unit;
}

static Unit *compile_text(String *source, String *name) {
    collect_from(__builtin_frame_address(0));
    return compile(source, name, SOURCE_EVAL);
}

static String *real_path(const char *folder, size_t length, const String *path) {
    String *joined = string_format("%.*s%s%s", (int)length, folder, length ? "/" : "", path->bytes);
    char *real = realpath(joined->bytes, NULL);
    String *result = real ? string_from_c(real) : NULL;
    free(real);
    string_release(joined);
    return result;
}

static String *resolve_path(String *path) {
    if (string_has_nul(path) || !path->length) return NULL;
    if (path->bytes[0] == '/' || !strncmp(path->bytes, "./", 2) || !strncmp(path->bytes, "../", 3))
        return real_path("", 0, path);
    for (const char *folder = ini_text(INI_INCLUDE_PATH), *end; *folder; folder = *end ? end + 1 : end) {
        end = strchrnul(folder, ':');
        String *found = real_path(folder, (size_t)(end - folder), path);
        if (found) return found;
    }
    const String *includer = current_location().file;
    const char *slash = includer ? strrchr(includer->bytes, '/') : NULL;
    String *found = slash ? real_path(includer->bytes, (size_t)(slash - includer->bytes), path) : NULL;
    return found ? found : real_path("", 0, path);
}

static String *read_file(const String *path) {
    FILE *stream = fopen(path->bytes, "rbe");
    if (!stream) return NULL;
    Buffer contents = {0};
    for (size_t count; (count = fread(buffer_reserve(&contents, BUFSIZ), 1, BUFSIZ, stream)) > 0;)
        contents.length += count;
    if (ferror(stream)) buffer_discard(&contents);
    String *text = ferror(stream) ? NULL : buffer_finish(&contents);
    fclose(stream);
    return text;
}

static void report_missing(const String *path, Inclusion inclusion, int error) {
    static const char *const names[] = {
        [INCLUDE] = "include", [INCLUDE_ONCE] = "include_once", [REQUIRE] = "require", [REQUIRE_ONCE] = "require_once"};
    const char *name = names[inclusion] ? names[inclusion] : "require", *folders = ini_text(INI_INCLUDE_PATH);
    if (!path->length)
        throw_error(CLASS(ValueError), "Path must not be empty");
    else if (string_has_nul(path))
        raise_warning("%s(): Filename cannot contain null bytes", name);
    else
        raise_warning("%s(%s): Failed to open stream: %s", name, path->bytes, strerror(error));
    if (has_thrown()) return;
    if (inclusion == INCLUDE || inclusion == INCLUDE_ONCE)
        raise_warning("%s(): Failed opening '%s' for inclusion (include_path='%s')", name, path->bytes, folders);
    else
        throw_error(CLASS(Error), "Failed opening required '%s' (include_path='%s')", path->bytes, folders);
}

static Unit *compile_file(String *path, String *resolved_path, Inclusion inclusion) {
    String *text = resolved_path ? read_file(resolved_path) : NULL;
    if (!text) {
        report_missing(path, inclusion, resolved_path ? errno : ENOENT);
        return NULL;
    }
    collect_from(__builtin_frame_address(0));
    Unit *unit = compile(text, resolved_path, SOURCE_INCLUDED);
    string_release(text);
    return unit;
}

const Evaluator evaluator = {compile_text, compile_file, resolve_path};
