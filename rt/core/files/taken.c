#include "rt/core/files/taken.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "rt/core/files/state_folder.h"
#include "rt/core/request/request.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"

static StateKey remembered_key = {.size = sizeof(Array *)};

// A private path is written from the project's folder, which a later release may show at another depth.
static bool lasting_name(const ShippedFile *file, char name[PATH_MAX]) {
    if (!(file->flags & SHIPPED_PRIVATE)) return path_format(name, "%s", file->path->bytes);
    char above[PATH_MAX], *end = stpcpy(name, ".");
    path_format(above, "%s", shipped_files()->project);
    for (; !path_after(file->path->bytes, above); path_drop_last(above)) end = stpcpy(end, "/..");
    const char *rest = path_after(file->path->bytes, above);
    return (size_t)(end - name) + strlen(rest) < PATH_MAX && stpcpy(end, rest);
}

static bool mark_path(const ShippedFile *file, const char *suffix, char path[PATH_MAX]) {
    char name[PATH_MAX];
    const char *folder = state_folder_find();
    return folder && lasting_name(file, name) &&
           path_format(path, "%s/taken/%016" PRIx64 "%s", folder, shipped_hash(name, strlen(name)), suffix);
}

bool taken_is_marked(const ShippedFile *file) {
    char path[PATH_MAX];
    const Array *remembered = *(Array **)request_state(&remembered_key);
    return table_find(remembered, file->path) || (mark_path(file, "", path) && platform_exists(path));
}

void taken_remember(const ShippedFile *file) { table_set(request_state(&remembered_key), file->path, file); }

bool taken_mark_pending(const ShippedFile *file) {
    char path[PATH_MAX], name[PATH_MAX];
    if (!mark_path(file, PENDING_SUFFIX, path) || !lasting_name(file, name)) return false;
    int descriptor = platform_open(path, FILE_WRITES | FILE_CREATES | FILE_TRUNCATES, MODE_PRIVATE_FILE);
    if (descriptor < 0) return false;
    char text[sizeof "0123456789abcdef " + PATH_MAX];
    int length = snprintf(text, sizeof text, "%016" PRIx64 " %s", file->hash, name);
    bool is_written = platform_write_all(descriptor, text, (size_t)length);
    return platform_close(descriptor) && is_written;
}

bool taken_confirm(const ShippedFile *file) {
    char pending[PATH_MAX], path[PATH_MAX];
    return mark_path(file, PENDING_SUFFIX, pending) && mark_path(file, "", path) && platform_rename(pending, path);
}

bool taken_read(const char *mark_path, Mark *mark) {
    char text[PATH_MAX], *name;
    if (!record_read(mark_path, text)) return false;
    mark->hash = strtoull(text, &name, 16);
    if (*name++ != ' ' || !path_format(mark->path, "%s/%s", *name == '/' ? "" : shipped_files()->project, name))
        return false;
    return path_normalize(mark->path);
}
