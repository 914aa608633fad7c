// rt/ext/phar/running.c: what paths mean to code that runs from an archive.
#include "phar_stubs.h"
#include "rt/core/files/disk.h"
#include "rt/core/files/redirect.h"
#include "rt/ext/phar/registry.h"
#include "rt/ext/standard/text.h"

typedef struct Running {
    String *folder;  // within the archive; NULL for its top
    bool has_started, intercepts;
} Running;

static Running *running(void) {
    static StateKey key = {.size = sizeof(Running)};
    return request_state(&key);
}

static PharUrl running_url(void) {
    const String *file = current_location().file;
    return file && phar_is_url(file->bytes) ? phar_url_split(file->bytes, NAME_OF_EITHER, MUST_EXIST) : (PharUrl){0};
}

Archive *phar_running(void) {
    SCOPED_URL url = running_url();
    return url.archive ? phar_find(url.archive) : NULL;
}

String *php_Phar__running(UNUSED Class *called, bool as_url) {
    SCOPED_URL url = running_url();
    return url.archive ? string_concat(as_url ? LITERAL(PHAR_SCHEME) : LITERAL(""), url.archive) : string_empty();
}

// The archive's working folder goes before include_path.
static String *find_included(Archive *archive, const String *path) {
    if (!running()->folder) return NULL;
    SCOPED String *joined =
        string_format(path->bytes[0] == '.' ? "%.0s%s" : "%s/%s", running()->folder->bytes, path->bytes);
    SCOPED String *name = phar_name_tidy(joined->bytes, running()->folder);
    return archive_look_up(archive, name->bytes, WANT_EITHER, true) ? phar_url_of(archive, name->bytes) : NULL;
}

bool phar_is_intercepting(void) {
    static const char *const names[] = {"fopen",       "file_get_contents", "readfile",  "opendir",   "stat",
                                        "lstat",       "is_file",           "is_link",   "is_dir",    "file_exists",
                                        "fileperms",   "fileinode",         "filesize",  "fileowner", "filegroup",
                                        "fileatime",   "filemtime",         "filectime", "filetype",  "is_writable",
                                        "is_readable", "is_executable"};
    const String *name = running()->intercepts && request.frame ? request.frame->function->name : NULL;
    for (size_t i = 0; name && i < LENGTH_OF(names); i++)
        if (string_is(name, names[i])) return true;
    return false;
}

static String *redirect(String *path, PathUse use) {
    if (path_is_absolute(path->bytes) || strstr(path->bytes, "://") ||
        (use != PATH_TO_INCLUDE && !phar_is_intercepting()))
        return NULL;
    Archive *archive = phar_running();
    if (!archive) return NULL;
    if (use == PATH_TO_INCLUDE) return find_included(archive, path);
    SCOPED String *name = phar_name_tidy(path->bytes, running()->folder);
    if (use == PATH_TO_LIST || archive_find(archive, name->bytes) ||
        (use == PATH_TO_EXAMINE && archive_has_folder(archive, name->bytes)))
        return phar_url_of(archive, name->bytes);
    if (use != PATH_TO_EXAMINE) return NULL;
    SCOPED String *from_top = phar_name_tidy(path->bytes, NULL);
    return archive_find(archive, from_top->bytes) || archive_has_folder(archive, from_top->bytes)
               ? phar_url_of(archive, from_top->bytes)
               : NULL;
}

void phar_note_included(const String *name) {
    path_redirector = redirect;
    if (running()->has_started || string_is(name, STUB_ENTRY)) return;
    const char *slash = strrchr(name->bytes, '/');
    running()->has_started = true;
    running()->folder = slash ? string_between(name->bytes, slash) : NULL;
}

void php_Phar__interceptFileFuncs(UNUSED Class *called) { running()->intercepts = true; }

String *phar_script_of(String *path) {
    if (!strstr(path->bytes, ".phar") || strstr(path->bytes, "://")) return NULL;
    const Archive *archive = phar_open(path, NULL);
    bool is_packed = archive && !archive->is_data && (archive->form != FORM_PHAR || archive->compression);
    return is_packed ? archive_stub(archive) : NULL;
}
