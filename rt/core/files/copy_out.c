// rt/core/files/copy_out.c: all the copies are staged under other names, then reach the disk, and only then are
// renamed.
#include "rt/core/files/copy_out.h"

#include <errno.h>

#include "rt/core/files/place.h"
#include "rt/core/files/state_folder.h"
#include "rt/core/files/taken.h"
#include "rt/core/memory/heap.h"
#include "rt/platform/descriptor.h"
#include "rt/platform/file.h"
#include "rt/platform/program.h"

// Past this many files, flushing the whole volume is quicker than flushing each.
enum { MOST_FLUSHED_SINGLY = 16 };

typedef struct Batch {
    const ShippedFile **staged;
    size_t count;
    bool flushes_each;
} Batch;

static bool is_private(const ShippedFile *file) { return file->flags & SHIPPED_PRIVATE; }

// A private one is staged under the lock, so its name need not be unique, and what a killed process left is reused.
static bool staged_path(const ShippedFile *file, char path[PATH_MAX]) {
    size_t number = (size_t)(file - shipped_files()->items);
    if (is_private(file)) return path_format(path, "%s/staging/%zu", state_folder_find(), number);
    return path_format(path, "%s/.tusk-%ld-%zu", shipped_parent(file)->path->bytes, platform_process_id(), number);
}

static bool write_copy(const ShippedFile *file, const char *path, bool flushes) {
    char target[PATH_MAX];
    platform_remove_file(path);
    if (mode_is_link(file->mode)) return place_system_path(file->bytes, target) && platform_make_link(target, path);
    int descriptor = platform_open(path, FILE_WRITES | FILE_CREATES | FILE_MUST_BE_NEW, MODE_PRIVATE_FILE);
    if (descriptor < 0) return false;
    FileStatus stamp = {.mode = file->mode, .modified = file->modified, .modified_nanoseconds = file->nanoseconds};
    bool is_whole = shipped_write_to(file, descriptor) && platform_stamp(descriptor, &stamp) &&
                    (!flushes || platform_flush(descriptor, false));
    return platform_close(descriptor) && is_whole;
}

// Files in place are mostly on the disk anyway, and only their removal needs a mark.
static bool begin_taking(const ShippedFile *file) { return !is_private(file) || taken_mark_pending(file); }
static bool end_taking(const ShippedFile *file) { return !is_private(file) || taken_confirm(file); }

// Gives the next file to stage, which skips what lies in a folder that is gone; or NULL on failure.
static const ShippedFile *stage(Batch *batch, const ShippedFile *file) {
    char real[PATH_MAX], staged[PATH_MAX];
    FileStatus status;
    if (!place_system_path(file->path->bytes, real)) return NULL;
    bool is_there = platform_link_status(real, &status);
    if (!is_there && errno != ENOENT) return NULL;
    const ShippedFile *next = !is_there || mode_is_folder(status.mode) ? file + 1 : shipped_end(file);
    if (taken_is_marked(file)) return is_there ? next : shipped_end(file);
    if (!begin_taking(file)) return NULL;
    if (!is_there && !mode_is_folder(file->mode)) {
        batch->staged[batch->count++] = file;
        return staged_path(file, staged) && write_copy(file, staged, batch->flushes_each) ? next : NULL;
    }
    if (!is_there && !platform_make_folder(real, file->mode & MODE_PERMISSIONS) && errno != EEXIST) return NULL;
    return end_taking(file) ? next : NULL;
}

static bool publish(const ShippedFile *file, bool is_wanted) {
    char real[PATH_MAX], staged[PATH_MAX];
    int error = errno;
    if (!staged_path(file, staged) || !place_system_path(file->path->bytes, real)) return false;
    if (is_wanted && platform_rename_to_new(staged, real)) return end_taking(file);
    if (is_wanted) error = errno;
    platform_remove_file(staged);
    errno = error;
    return is_wanted && error == EEXIST && end_taking(file);
}

static bool copy_range(const ShippedFile *file, const ShippedFile *end) {
    const ShippedFile *parent = shipped_parent(file);
    if (!parent) return true;
    if (parent->flags & SHIPPED_PRIVATE || !is_private(file))
        if (!copy_range(parent, parent + 1)) return false;
    size_t count = (size_t)(end - file);
    Batch batch = {heap_allocate(count * sizeof(void *)),
                   .flushes_each = count <= MOST_FLUSHED_SINGLY || PLATFORM_IS_WINDOWS};
    const ShippedFile *next = file;
    while (next && next < end) next = next > file && (next->flags & SHIPPED_WITHHELD) ? next + 1 : stage(&batch, next);
    char real[PATH_MAX];
    bool is_done = next != NULL;
    if (!PLATFORM_IS_WINDOWS && is_done && batch.count && !batch.flushes_each &&
        place_system_path(file->path->bytes, real))
        platform_flush_volume(real);
    for (size_t i = 0; i < batch.count; i++) is_done = publish(batch.staged[i], is_done);
    heap_free((void *)batch.staged);
    return is_done;
}

static bool copy_under_lock(const ShippedFile *file, const ShippedFile *end) {
    if (is_private(file) && !state_folder_make()) return false;
    state_folder_lock();
    bool is_done = copy_range(file, end);
    state_folder_unlock();
    return is_done;
}

bool copy_out(const ShippedFile *file) { return copy_under_lock(file, file + 1); }
bool copy_out_tree(const ShippedFile *file) { return copy_under_lock(file, shipped_end(file)); }

bool copy_out_whole_tree(const ShippedFile *file) {
    for (const ShippedFile *inner = file; inner < shipped_end(file); inner++)
        if ((inner->flags & SHIPPED_WITHHELD) && !copy_out(inner)) return false;
    return copy_out_tree(file);
}

bool copy_out_nothing(const ShippedFile *file) {
    if (taken_is_marked(file)) return true;
    const ShippedFile *parent = shipped_parent(file);
    if (!state_folder_make() || (parent && is_private(parent) && !copy_out(parent))) return false;
    state_folder_lock();
    bool is_done = taken_is_marked(file) || (taken_mark_pending(file) && taken_confirm(file));
    state_folder_unlock();
    return is_done;
}
