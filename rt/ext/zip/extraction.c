// rt/ext/zip/extraction.c: extractTo().
//
// Nothing lands outside the folder: a name loses its ".." as if the folder were the root, and a link becomes a file.
#include <limits.h>

#include "rt/core/files/path.h"
#include "rt/ext/standard/stream/plain.h"
#include "rt/ext/zip/archive.h"
#include "standard_stubs.h"

static bool ensure_folder(String *path) {
    return file_fact(path, FACT_EXISTS).tag == TAG_TRUE || php_mkdir(path, 0777, true, VALUE_NULL);
}

// Opening the file or writing to it may run code that closes the archive, which libzip then reports.
static bool write_file(Object *self, const char *name, String *path) {
    zip_stat_t facts;
    zip_file_t *source =
        zip_of(self) && zip_stat(zip_of(self), name, 0, &facts) == 0 ? zip_fopen(zip_of(self), name, 0) : NULL;
    if (!source) return false;
    Stream *file = stream_open(path, "wb", OPEN_REPORTING_ERRORS, NULL);
    char piece[DEFAULT_CHUNK_SIZE];
    zip_int64_t count = -1;
    while (file && (count = zip_fread(source, piece, sizeof piece)) > 0 &&
           stream_write(file, piece, (size_t)count) == count)
        continue;
    stream_close(file);
    if (file && !wrapper_scheme_length(path->bytes)) php_touch(path, value_int(facts.mtime), VALUE_NULL);
    return zip_fclose(source) == 0 && count == 0;
}

static bool extract(Object *self, const String *folder, const char *name) {
    char tidy[PATH_MAX];
    if (!path_format(tidy, "/%s", name) || zip_name_locate(zip_of(self), name, 0) < 0) return false;
    path_use_forward_slashes(tidy);
    bool is_folder = tidy[strlen(tidy) - 1] == '/';
    if (path_normalize(tidy) <= 1) return is_folder;
    String *path = string_format("%s%s", folder->bytes, tidy), *own_name = string_from_c(name);
    String *parent =
        string_slice(path, 0, is_folder ? path->length : (size_t)(strrchr(path->bytes, '/') - path->bytes));
    if (path->length >= PATH_MAX) builtin_warning("Full extraction path exceed MAXPATHLEN (%d)", PATH_MAX);
    bool is_done =
        path->length < PATH_MAX && ensure_folder(parent) && (is_folder || write_file(self, own_name->bytes, path));
    string_release(parent);
    string_release(own_name);
    string_release(path);
    return is_done && zip_of(self);
}

bool php_ZipArchive__extractTo(Object *self, String *folder, Value names) {
    if (!zip_of(self) || !folder->length || !ensure_folder(folder) || !zip_of(self)) return false;
    if (names.tag == TAG_STRING) return extract(self, folder, names.string->bytes);
    if (names.tag == TAG_ARRAY) {
        ARRAY_FOR_EACH(entry, names.array) {
            if (entry.value.tag == TAG_STRING && !extract(self, folder, entry.value.string->bytes)) return false;
        }
        return array_count(names.array) > 0;
    }
    for (int64_t i = 0; i < php_ZipArchive__count(self); i++) {
        const char *name = zip_get_name(zip_of(self), (uint64_t)i, ZIP_FL_UNCHANGED);
        if (!name || !extract(self, folder, name)) return false;
    }
    return true;
}
